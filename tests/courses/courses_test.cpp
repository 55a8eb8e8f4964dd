// The presets as files, in their courses.
#include <gtest/gtest.h>

#include <sstream>

#include "courses/scaled_run.hpp"
#include "support/scene.hpp"
#include "surefoot/io/measure.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::test {
namespace {

io::Scenario course(const std::string& preset) {
  return must(io::load_scenario("scenarios/presets/" + preset + ".toml"));
}

/// The expectations that fail.
std::string failures(const io::Scenario& scenario) {
  io::Runner runner = must(io::Runner::start(scenario));
  std::string found;
  for (const io::Verdict& verdict : io::play(runner)) {
    found += verdict.passed ? "" : verdict.name + ": " + verdict.problem + '\n';
  }
  return found;
}

bool finishes(const io::Scenario& scenario) {
  return failures(scenario).find("Reaches the finish") == std::string::npos;
}

struct Course {
  const char* preset;
  /// Each takes one move away.
  std::vector<const char*> handicaps;
};
void PrintTo(const Course& given, std::ostream* out) { *out << given.preset; }

class Courses : public testing::TestWithParam<Course> {};
INSTANTIATE_TEST_SUITE_P(
    Presets, Courses,
    testing::Values(
        Course{"arena_shooter", {"movement.air_acceleration=0", "abilities.crouch.enabled=false"}},
        Course{"competitive_shooter", {"abilities.crouch.air_tuck=false", "movement.air_acceleration=0"}},
        Course{"surf", {"movement.air_acceleration=0", "abilities.jump.start=button_down"}},
        Course{"retro_platformer",
               {"abilities.long_jump.enabled=false", "abilities.jump.chain_time=0",
                "abilities.backflip.enabled=false", "abilities.side_flip.enabled=false",
                "abilities.wall_kick.enabled=false"}},
        Course{"modern_platformer",
               {"abilities.jump.air_jumps=0", "abilities.dash.enabled=false",
                "abilities.wall_jump.enabled=false"}},
        Course{"traversal_adventure",
               {"abilities.ledge_grab.enabled=false", "abilities.hang.enabled=false",
                "abilities.crawl.enabled=false", "abilities.climb.enabled=false",
                "abilities.underwater.enabled=false"}},
        Course{"action_rpg", {"abilities.sprint.enabled=false", "abilities.roll.invulnerable_until=0.05"}},
        Course{"parkour",
               {"abilities.vault.enabled=false", "abilities.sprint_slide.enabled=false",
                "abilities.wall_run.enabled=false", "abilities.swing.enabled=false",
                "abilities.zip_line.enabled=false", "abilities.glide.enabled=false"}},
        Course{"horse",
               {"abilities.run.enabled=false", "abilities.crouch.enabled=false",
                "abilities.swim.enabled=false", "abilities.ledge_grab.enabled=false"}},
        Course{"wolf",
               {"abilities.run.enabled=false", "abilities.crouch.enabled=false",
                "abilities.swim.enabled=false", "abilities.ledge_grab.enabled=false"}}));

TEST_P(Courses, TheScriptedRunFinishes) { EXPECT_EQ(failures(course(GetParam().preset)), ""); }

TEST_P(Courses, TheScriptedRunFinishesAtOtherScales) {
  const io::Scenario scenario = course(GetParam().preset);
  for (const double scale : {0.1, 5.0}) {
    io::Runner runner = scaled_run(scenario, scale);
    const std::vector<io::Verdict> verdicts = io::play(runner);
    const auto finish = std::find_if(verdicts.begin(), verdicts.end(),
                                     [](const io::Verdict& one) { return one.name == "Reaches the finish"; });
    ASSERT_NE(finish, verdicts.end());
    EXPECT_TRUE(finish->passed) << "at scale " << scale << ": " << finish->problem;
  }
}

TEST(Course, TheDefaultCharacterTakesTheSameWayAtOtherScales) {
  const io::Scenario scenario = must(io::load_scenario("scenarios/course.toml"));
  for (const double scale : {0.1, 5.0}) {
    io::Runner plain = must(io::Runner::start(scenario));
    io::Runner scaled = scaled_run(scenario, scale);
    while (!plain.finished()) {
      plain.step();
      scaled.step();
      ASSERT_LT(length(scaled.character().position() / scale - plain.character().position()), 0.05)
          << "at scale " << scale << ", tick " << plain.tick();
    }
  }
}

TEST_P(Courses, ItDoesNotWithoutThePresetsOwnMoves) {
  for (const char* handicap : GetParam().handicaps) {
    io::Scenario scenario = course(GetParam().preset);
    scenario.set.push_back(must(io::parse_assignment(handicap)));
    EXPECT_FALSE(finishes(scenario)) << handicap;
  }
  io::Scenario scenario = course(GetParam().preset);
  scenario.character = "default";
  scenario.check_names = false;
  EXPECT_FALSE(finishes(scenario));
}

TEST_P(Courses, ThePrintedPresetGivesTheSameHashes) {
  const io::Scenario scenario = course(GetParam().preset);
  io::MemoryFiles files;
  files.add("printed.toml", io::write_settings(must(presets::find(GetParam().preset))));
  io::Runner built_in = must(io::Runner::start(scenario));
  io::Runner printed = must(io::Runner::start(scenario, std::make_shared<io::Level>(built_in.level()),
                                              must(io::load_character("printed.toml", {}, files))));
  while (!built_in.finished()) {
    built_in.step();
    printed.step();
    ASSERT_EQ(hash(built_in.character().state()), hash(printed.character().state())) << built_in.tick();
  }
}

TEST(Course, AFollowerFindsItsOwnWayThroughTheParkourCourse) {
  io::Scenario scenario = course("parkour");
  scenario.inputs = {{.go_to = must(io::load_level(scenario)).goals.at(0).position}};
  scenario.seconds = 45;
  EXPECT_TRUE(finishes(scenario));
}

TEST(Course, PushedBlocksReturnWithARestore) {
  const io::Scenario scenario = must(io::load_scenario("scenarios/traversal/push.toml"));
  io::Runner runner = must(io::Runner::start(scenario));
  std::vector<CharacterState> states{runner.character().state()};
  while (!runner.finished()) {
    runner.step();
    states.push_back(runner.character().state());
  }
  for (const std::size_t tick : {200U, 90U, 0U}) {
    runner.restore(static_cast<std::int64_t>(tick), states.at(tick));
    while (!runner.finished()) {
      runner.step();
    }
    EXPECT_EQ(hash(runner.character().state()), hash(states.back())) << tick;
  }
}

io::Measurements measured(const char* preset, double hz, const std::vector<const char*>& changes = {}) {
  std::vector<io::Assignment> set;
  set.reserve(changes.size());
  for (const char* change : changes) {
    set.push_back(must(io::parse_assignment(change)));
  }
  return must(io::measure(must(io::load_character(preset, set)), hz));
}

TEST(Measure, FindsWhatGeometryGivesForABoxWithFlatFooting) {
  const io::Measurements found = measured("arena_shooter", 125);
  EXPECT_NEAR(found.jump_height.value_or(0), 1.157, 0.001);
  // It steps up in the air, so a jump may end a step below the floor that it reaches.
  EXPECT_NEAR(found.ledge.value_or(0), 1.157 + 0.4572, 0.003);
  // The flight, and half a hull, whose front edge is enough to land on.
  const double flight = (6.858 + std::sqrt(6.858 * 6.858 + 2 * 20.32 * 0.4572)) / 20.32;
  EXPECT_NEAR(found.gap.value_or(0), 8.128 * flight + 0.381, 0.01);
  EXPECT_NEAR(found.step, 0.4572, 0.002);
  EXPECT_NEAR(found.crouch_height, 1.016, 1e-9);
  EXPECT_NEAR(found.top_speed, 8.128, 1e-6);
  EXPECT_NEAR(found.stopping_distance.value_or(0), 1.088, 0.001);
}

TEST(Measure, FollowsTheSettingsWhateverTheButtonsAndTheUp) {
  const io::Measurements found = measured(
      "default", 60,
      {"abilities.jump.inputs=a", "abilities.jump.speed=9", "abilities.run.inputs=b",
       "abilities.run.multiplier=3", "motor.up=[1,0,0]", "motor.solid_layers=rock", "motor.step_height=0.5"});
  EXPECT_NEAR(found.jump_height.value_or(0), 9.0 * 9 / 60, 0.001);
  EXPECT_NEAR(found.top_speed, 15, 1e-9);
  EXPECT_NEAR(found.walk_speed, 5, 1e-9);
  EXPECT_NEAR(found.step, 0.5, 0.002);
  EXPECT_EQ(found.stopping_distance, 0);
}

TEST(Measure, FindsTheBestMoves) {
  const io::Measurements retro = measured("retro_platformer", 60);
  EXPECT_NEAR(retro.best_jump_height.value_or(io::Feat{}).metres, 20.7 * 20.7 / 72, 0.002);
  EXPECT_EQ(retro.best_gap.value_or(io::Feat{}).moves, (std::vector<std::string>{"crouch", "long_jump"}));
  const io::Measurements modern = measured("modern_platformer", 60);
  EXPECT_NEAR(modern.best_jump_height.value_or(io::Feat{}).metres, 2 * 2.5, 0.01);
  EXPECT_NEAR(modern.top_speed, 8, 1e-9);
}

TEST(Measure, FindsTheReachOfTheParkourMoves) {
  const io::Measurements found = measured("parkour", 60);
  EXPECT_NEAR(found.vault_height.value_or(0), 1.25, 0.003);
  EXPECT_NEAR(found.vault_depth.value_or(0), 0.6, 0.003);
  EXPECT_NEAR(found.slide_height.value_or(0), 0.9, 1e-9);
  EXPECT_NEAR(found.slide_distance.value_or(0), (7 * 7 - 2 * 2) / (2 * 4.5), 0.04);
  EXPECT_NEAR(found.glide_ratio.value_or(0), 5, 0.001);
  // The rise slows to 4 m/s in 0.125 s and 0.656 m. The rest of the flight has a gravity of 7.5 m/s².
  const double level_gap = 7 * (0.125 + (4 + std::sqrt(4 * 4 + 2 * 7.5 * 0.656)) / 7.5);
  const io::Measurements no_hands =
      measured("parkour", 240, {"abilities.hang.enabled=false", "abilities.ledge_grab.enabled=false"});
  EXPECT_NEAR(no_hands.wall_gap.value_or(0), level_gap + 0.3, 0.3);
  const io::Measurements plain = measured("traversal_adventure", 60);
  EXPECT_FALSE(plain.vault_height || plain.wall_gap || plain.slide_height || plain.glide_ratio);
}

TEST(Measure, TheTableInTheDocsIsWhatItFinds) {
  const std::string page = must(io::DiskFiles{}.read("docs/getting-started/presets.md"));
  for (const std::string& preset : presets::names()) {
    const std::string head = "| `" + preset + "` |";
    const std::size_t start = page.find(head);
    ASSERT_NE(start, std::string::npos) << preset;
    std::istringstream row{page.substr(start + head.size())};
    const auto next_cell = [&row] {
      double figure = -1;
      char bar = 0;
      row >> figure >> bar;
      return figure;
    };
    const io::Measurements found = measured(preset.c_str(), next_cell());
    for (const double figure :
         {found.jump_height.value_or(0), found.gap.value_or(0), found.step, found.ledge.value_or(0),
          found.crouch_height, found.top_speed, found.stopping_distance.value_or(0),
          found.best_jump_height.value_or(io::Feat{}).metres, found.best_gap.value_or(io::Feat{}).metres}) {
      EXPECT_NEAR(next_cell(), figure, 0.01) << preset;
    }
  }
}

TEST(Measure, SaysWhatHasNoEndAndWhatCannotBeMeasured) {
  EXPECT_FALSE(measured("default", 60, {"motor.gravity=0"}).jump_height);
  EXPECT_FALSE(measured("action_rpg", 60, {"movement.deceleration=0"}).stopping_distance);
  EXPECT_EQ(measured("default", 60, {"abilities.jump.enabled=false"}).jump_height, 0);
  EXPECT_THROW(measured("default", 60, {"motor.detect_vertical_collisions=false"}), std::runtime_error);
  EXPECT_THROW(measured("default", 0), std::runtime_error);
}

}  // namespace
}  // namespace surefoot::test
