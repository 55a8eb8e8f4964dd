#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// What setting the keys and compiling has to say.
std::string error_of(const std::vector<Settings::Entry>& entries) {
  Settings settings = must(presets::find("default"));
  const Status status = settings.set(entries);
  return status ? settings.compile().error().message : status.error().message;
}

TEST(Settings, AnErrorNamesTheKeyWhatIsAllowedAndTheNearestName) {
  EXPECT_EQ(error_of({{"motor.step_hieght", 1}}),
            "motor.step_hieght: there is no such setting; did you mean 'motor.step_height'?");
  EXPECT_EQ(error_of({{"motor.slope_limit", 91}}),
            "motor.slope_limit: must be a number from 0 to 89 (degrees), not 91");
  EXPECT_EQ(error_of({{"ground.footing", "falt"}}),
            "ground.footing: must be one of round, flat, point, not \"falt\"; did you mean 'flat'?");
  EXPECT_EQ(
      error_of({{"abilities.jump.blocked_by", "crouhc"}}),
      "abilities.jump.blocked_by: there is no ability or overlay named 'crouhc'; did you mean 'crouch'?");
  EXPECT_EQ(
      error_of({{"overlays.fat.hull.radius", 1}}),
      "hull.height: a capsule must be taller than twice its radius (2 m), not 1.8 (with overlay fat on)");
  EXPECT_EQ(error_of({{"reactions.ouch.target", "deth"}}),
            "reactions.ouch.target: there is no ability named 'deth'; did you mean 'death'?");
  EXPECT_EQ(error_of({{"motor.up", Value::list({0, 0, 0})}}), "motor.up: must be a direction, not zero");
  EXPECT_EQ(error_of({{"Ground.Footing", "Flat"}}), "");
}

TEST(Settings, AFailedChangeKeepsThemAsTheyWere) {
  Settings settings;
  EXPECT_FALSE(settings.set({{"hull.radius", 0.5}, {"hull.height", std::nan("")}}));
  EXPECT_TRUE(settings.entries().empty());
}

TEST(Settings, CapacitiesAreCheckedWhenCompiling) {
  const auto many = [](int count, const std::string& before, const std::string& after, const Value& value) {
    Settings settings;
    for (int i = 0; i < count; ++i) {
      must(settings.set(before + std::to_string(i) + after, value));
    }
    const Result<Blueprint> compiled = settings.compile();
    return compiled ? "" : compiled.error().message;
  };
  EXPECT_EQ(many(64, "abilities.a", ".type", "idle"), "");
  EXPECT_NE(many(65, "abilities.a", ".type", "idle").find("65 abilities, and the most is 64"),
            std::string::npos);
  EXPECT_EQ(many(32, "overlays.o", ".priority", 1), "");
  EXPECT_NE(many(33, "overlays.o", ".priority", 1).find("33 overlays, and the most is 32"),
            std::string::npos);
  // The default character has three buttons already.
  std::vector<Value> buttons;
  for (int i = 4; i <= 33; ++i) {
    buttons.emplace_back("b" + std::to_string(i));
  }
  EXPECT_EQ(error_of({{"abilities.idle.inputs", buttons}}),
            "abilities.idle.inputs: 'b33' is one button too many: the most is 32");
}

TEST(Settings, EveryPresetsTableHasHelpAndGivesTheSameTableBack) {
  for (const std::string& name : presets::names()) {
    const std::vector<Setting> table = must(presets::find(name)).table();
    std::vector<Settings::Entry> entries;
    for (const Setting& row : table) {
      EXPECT_TRUE(row.help.ends_with('.')) << row.key;
      entries.push_back({row.key, row.value});
    }
    Settings copy;
    must(copy.set(entries));
    EXPECT_TRUE(copy.compile()) << name;
    const std::vector<Setting> again = copy.table();
    EXPECT_TRUE(std::equal(table.begin(), table.end(), again.begin(), again.end(),
                           [](const auto& a, const auto& b) { return a.key == b.key && a.value == b.value; }))
        << name;
  }
}

TEST(Settings, TheReferencePageIsCurrent) {
  const char* path = "docs/reference/settings.md";
  if (std::getenv("SUREFOOT_UPDATE_DOCS") != nullptr) {
    std::ofstream{path, std::ios::binary} << settings_reference();
  }
  std::ostringstream page;
  page << std::ifstream{path}.rdbuf();
  EXPECT_TRUE(page.str() == settings_reference())
      << "run this test with SUREFOOT_UPDATE_DOCS=1 to rewrite " << path;
}

TEST(State, ItsFieldsCoverEveryByteOnce) {
  std::size_t next = 0;
  for (const StateField& field : state_fields()) {
    EXPECT_EQ(field.offset, next) << field.name;
    next += field.bytes();
  }
  EXPECT_EQ(next, sizeof(CharacterState));
}

}  // namespace
}  // namespace surefoot::test
