#include "surefoot/io/settings_file.hpp"

#include <locale>

#include "io/support.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::io {
namespace {

Result<Blueprint> character(const std::string& text, const std::vector<Assignment>& overrides = {}) {
  MemoryFiles files;
  files.add("cast/hero.toml", text);
  files.add("cast/shared/base.toml", "[hull]\nradius = 0.4\nheight = 2\n");
  return load_character("cast/hero.toml", overrides, files);
}

Value value_at(const Result<Blueprint>& blueprint, const std::string& key) {
  return must(must(blueprint).settings().get(key));
}

TEST(SettingsFile, TheNearestLayerWins) {
  const auto hero = character("extends = 'shared/base.toml'\nhull.height = 2.2\nmovement.speed = 6",
                              {must(parse_assignment("movement.speed=7"))});
  EXPECT_EQ(value_at(hero, "hull.radius"), Value{0.4});
  EXPECT_EQ(value_at(hero, "hull.height"), Value{2.2});
  EXPECT_EQ(value_at(hero, "movement.speed"), Value{7});
  EXPECT_EQ(value_at(hero, "abilities.jump.speed"), Value{15});
}

TEST(SettingsFile, AddsAndRemovesAbilities) {
  const Blueprint hero = must(character(R"(remove = ["abilities.death"]
[overlays.crawl]
"abilities.crawl.height" = 3
[abilities.crawl]
inputs = "crawl"
type = "height_change"
[abilities.quick_turn])"));
  EXPECT_TRUE(hero.ability("crawl") && hero.ability("quick_turn") && hero.ability("jump"));
  EXPECT_FALSE(hero.ability("death"));
  EXPECT_TRUE(must(character("extends = 'none'")).abilities().empty());
}

TEST(SettingsFile, GroupsKeepTheOrderOfTheFile) {
  const Blueprint hero =
      must(character("extends = 'none'\n[hull.extra.pack]\nradius = 0.2\n[hull.extra.head]\nradius = 0.1"));
  EXPECT_EQ(hero.settings().entries().at(0).key, "hull.extra.pack.radius");
}

TEST(SettingsFile, HintsWhenANewLedgeProfileReplacesTheInheritedOne) {
  const std::string high = "[abilities.ledge_grab.profiles.high]\nheight = 2.4\n";
  const auto hints = [](const std::string& text) {
    return settings_hints("hero.toml", MemoryFiles{}.add("hero.toml", text));
  };
  const auto has_ledge = [](const std::string& text) {
    return static_cast<bool>(
        must(character(text)).settings().get("abilities.ledge_grab.profiles.ledge.height"));
  };
  EXPECT_FALSE(has_ledge(high));
  ASSERT_EQ(hints(high).size(), 1U);
  EXPECT_TRUE(hints(high)[0].starts_with("hero.toml:2: "));
  EXPECT_NE(hints(high)[0].find("[abilities.ledge_grab.profiles.ledge]"), std::string::npos);

  const std::string kept = "[abilities.ledge_grab.profiles.ledge]\n" + high;
  EXPECT_TRUE(has_ledge(kept));
  const std::string dropped = "remove = ['abilities.ledge_grab.profiles.ledge']\n" + high;
  EXPECT_FALSE(has_ledge(dropped));
  for (const std::string& text :
       {kept, dropped, "extends = 'none'\n" + high, "extends = 'retro_platformer'\n" + high}) {
    EXPECT_TRUE(character(text) && hints(text).empty()) << text;
  }
}

TEST(SettingsFile, AnOverrideFromCodeHasNoPlaceInItsError) {
  EXPECT_TRUE(
      character("hull.height = 2", {{"hull.radius", -1, ""}}).error().message.starts_with("hull.radius: "));
  EXPECT_TRUE(
      character("hull.radius = 0.3", {{"hull.height", 0.2, ""}}).error().message.starts_with("hull."));
}

TEST(SettingsFile, LoadsTheSameHoweverItWasSaved) {
  const auto hero = character(
      "\xef\xbb\xbf# h\xe9ros\r\n\r\nExtends\t=\xc2\xa0\"Shared\\BASE.toml\"\r\n[Ground]\r\n\tFooting = "
      "\"Flat\"\r\n");
  EXPECT_EQ(value_at(hero, "ground.footing"), Value{"flat"});
  EXPECT_EQ(value_at(hero, "hull.height"), Value{2.0});
}

TEST(SettingsFile, NumbersIgnoreTheLocale) {
  struct Comma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale{std::locale::classic(), new Comma});
  const auto hero = character("hull.radius = 0.25");
  const std::string written = to_toml(0.25);
  std::locale::global(before);
  EXPECT_EQ(value_at(hero, "hull.radius"), Value{0.25});
  EXPECT_EQ(written, "0.25");
}

TEST(SettingsFile, NamesTheFileLineKeyAndWhatIsAllowed) {
  EXPECT_TRUE(refused(character("[motor]\n\nstep_hieght = 1"),
                      {"hero.toml:3: motor.step_hieght", "motor.step_height"}));
  EXPECT_TRUE(
      refused(character("motor.slope_limit = 120"), {"hero.toml:1: motor.slope_limit", "from 0 to 89"}));
  EXPECT_TRUE(refused(character("hull.radius = 'big'"), {"hero.toml:1: hull.radius", "a number"}));
  EXPECT_TRUE(refused(character("hull.radius = inf"), {"hero.toml:1: hull.radius", "a number"}));
  EXPECT_TRUE(refused(character("ground.footing = 'flta'"), {"round, flat, point", "did you mean 'flat'"}));
  EXPECT_TRUE(refused(character("motor.gravity = 9\n[hull]\nradius = 1"),
                      {"hero.toml:3: hull.height", "twice its radius"}));
  EXPECT_TRUE(
      refused(character("\nextends = 'defualt'"), {"hero.toml:2: extends", "did you mean 'default'"}));
  EXPECT_TRUE(refused(character("extend = 'default'"), {"hero.toml:1", "did you mean 'extends'"}));
  EXPECT_TRUE(refused(character("extends = 'hero.toml'"), {"hero.toml:1", "extends itself"}));
  EXPECT_TRUE(refused(character("extends = './hero.toml'"), {"extends itself"}));
  EXPECT_TRUE(
      refused(character("remove = 'abilities.rnu'"), {"hero.toml:1", "did you mean 'abilities.run'"}));
  EXPECT_TRUE(refused(character(" \n"), {"hero.toml: the file is empty"}));
  EXPECT_TRUE(refused(character("version = 2"), {"version", "update"}));
  EXPECT_TRUE(refused(character("# No change.", {must(parse_assignment("hull.radus=1"))}),
                      {"--set: hull.radus", "hull.radius"}));
}

TEST(SettingsFile, AnAssignmentTakesWhatAShellLeaves) {
  const auto value = [](const char* text) { return must(parse_assignment(text)).value; };
  EXPECT_EQ(value("a=flat"), Value{"flat"});
  EXPECT_EQ(value("a = \"flat\""), Value{"flat"});
  EXPECT_EQ(value("a=.5"), Value{0.5});
  EXPECT_EQ(value("a=True"), Value{true});
  EXPECT_EQ(value("a=[jump,run]"), Value::list({"jump", "run"}));
  EXPECT_EQ(value("a=0,0,1"), Value::list({0, 0, 1}));
  EXPECT_EQ(value("a=[[0, 1]]"), Value::list({Value::list({0, 1})}));
  EXPECT_TRUE(refused(parse_assignment("flat"), {"KEY=VALUE"}));
}

TEST(SettingsFile, EveryPresetReadsBackAsItWasWritten) {
  for (const std::string& name : presets::names()) {
    const Settings preset = must(presets::find(name));
    const std::vector<Setting> rows = preset.table();
    const std::vector<Setting> copy = must(character(write_settings(preset))).settings().table();
    ASSERT_EQ(copy.size(), rows.size()) << name;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      EXPECT_EQ(copy[row].key, rows[row].key) << name;
      EXPECT_EQ(copy[row].value, rows[row].value) << name << " " << rows[row].key;
    }
  }
}

}  // namespace
}  // namespace surefoot::io
