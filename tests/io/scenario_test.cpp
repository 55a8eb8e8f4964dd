#include <algorithm>
#include <filesystem>

#include "io/support.hpp"
#include "surefoot/io/plot.hpp"

namespace surefoot::io {
namespace {

const std::string floor_text = R"(spawn = [0, 0, 0]
box = [{min = [-50, -1, -50], max = [50, 0, 50], name = "floor"}]
goal = [{position = [0, 0, -5], name = "near"}, {position = [40, 0, 0], name = "far"}]
)";

Result<Runner> try_start(const std::string& text) {
  MemoryFiles files;
  files.add("s.toml", text).add("floor.obj", "v -9 2 -9\nv -9 2 30\nv 30 2 -9\nf 1 2 3\n");
  const Result<Scenario> scenario = load_scenario("s.toml", files);
  return scenario ? Runner::start(*scenario, files) : scenario.error();
}

Runner played(const std::string& text) {
  Runner runner = must(try_start(text));
  play(runner);
  return runner;
}

/// Of a walk along -Z at 5 m/s for 3 s, with a jump from 1 s to 2 s and a crouch refused in the air.
Verdict verdict(const std::string& expectation) {
  Runner runner = must(try_start(floor_text + R"(seconds = 3
input = [{move = [0, 1]}, {at = 1, press = "jump"}, {at = 1.5, press = "crouch"}]
[[expect]]
)" + replaced(expectation + ";", ";", "\n")));
  return play(runner).at(0);
}

TEST(Scenario, AnInputActsFromItsTickAndKeysLeftOutKeepTheirValue) {
  const Runner runner = played(floor_text + R"(hz = 10
seconds = 2
input = [{at = 1.04, yaw = 90}, {at = 0.46, move = [0, 1]}, {at = 1.5, hold = ["run"]}])");
  EXPECT_EQ(runner.tick(), 20);
  EXPECT_TRUE(near(runner.character().position(), {-2.5 - 5, 0, -2.5}, 0.002));
}

TEST(Scenario, ANameThatALegacyEncodingDamagedMatchesIfOnlyOneNameFits) {
  const std::string run = "spawn = [0, 0, 0]\nexpect = [{reached = 'T\xfcr'}]\n";
  const std::string door = "{position = [0, 0, 0], name = 'Tür'}";
  Runner runner = must(try_start(run + "goal = [" + door + "]"));
  EXPECT_TRUE(play(runner).at(0).passed);
  EXPECT_TRUE(refused(try_start(run + "goal = [" + door + ", {position = [9, 0, 0], name = 'Tör'}]"),
                      {"s.toml:2", "no goal", "as UTF-8"}));
}

TEST(Scenario, ExpectationsInAnyOrderEachSeeTheirOwnTime) {
  std::string text = floor_text + "seconds = 3\ninput = [{move = [0, 1]}]\n";
  for (int tenth = 30; tenth > 0; --tenth) {
    text +=
        "[[expect]]\nat = " + std::to_string(tenth / 10.0) + "\nz = " + std::to_string(tenth * -0.5) + "\n";
  }
  // The goal, of radius 1, is touched from 0.8 s to 1.2 s.
  text +=
      "[[expect]]\nduring = [1.1, 3]\nreached = 'near'\n[[expect]]\nduring = [1.3, 3]\nnot_reached = 'near'\n"
      "[[expect]]\nduring = [0, 0.7]\nnot_reached = 'near'\n";
  Runner runner = must(try_start(text));
  const std::vector<Verdict> verdicts = play(runner);
  ASSERT_EQ(verdicts.size(), 33U);
  for (const Verdict& verdict : verdicts) {
    EXPECT_TRUE(verdict.passed) << verdict.origin << ": " << verdict.problem;
  }
  EXPECT_EQ(verdicts[0].tick, 180);
  EXPECT_EQ(verdicts[29].tick, 6);
}

TEST(Scenario, TowardArrivesWhicheverWayTheViewTurns) {
  const Runner runner = played(floor_text + "seconds = 2\ninput = [{toward = [3, 0, 4], turn = 200}]");
  EXPECT_TRUE(near(runner.character().position(), {3, 0, 4}, 0.021));
  EXPECT_NEAR(runner.character().state().view_yaw, 40, 1e-6);
}

TEST(Scenario, StartsAtTheLevelsSpawnOrSomewhereToStand) {
  const Runner named = played("seconds = 0\nspawn = [{position = [1, 2, 3], yaw = 30}]");
  EXPECT_TRUE(near(named.character().position(), {1, 2, 3}));
  EXPECT_EQ(named.character().yaw(), 30);
  const Runner found = played("level = 'floor.obj'\nscale = 2");
  EXPECT_TRUE(found.character().grounded());
  EXPECT_NEAR(found.character().position().y, 4, 0.005);
}

TEST(Scenario, EachKindOfCheckPassesWhenTrueAndFailsWhenFalse) {
  const std::vector<std::array<std::string, 2>> pairs{
      {"at = 1.5; position = [0, 3.75, -7.5]", "at = 1.5; position = [0, 3.73, -7.5]"},
      {"z = -14.5; tolerance = 0.6", "z = -14.5; tolerance = 0.4"},
      {"z = {min = -15.1, max = -14.9}", "z = {max = -15.1}"},
      {"position.min = [-1, -1, -16]", "position.min = [1, -1, -16]"},
      {"velocity = [0, 0, -5]; speed = 5; yaw = 360", "vertical_speed = 1"},
      {"during = [0, 1]; grounded = true", "during = [0, 1.02]; grounded = true"},
      {"within = [0, 3]; y.min = 3.7; z.max = -7", "within = [0, 3]; y.min = 3.7; z.max = -9"},
      {"ground = 'Floor'; hull.shape = 'capsule'", "at = 1.5; ground = 'floor'"},
      {"at = 1.2; active = 'jump'; inactive = 'fall'", "at = 1.2; inactive = 'jump'"},
      {"no_overlays = 'run'; no_zones = 'water'", "overlays = 'run'"},
      {"at = 1.2; animator.ability_index = 1", "animator.moving = false"},
      {"events = ['jumped', 'ability_started fall', 'landed']", "events = ['landed', 'jumped']"},
      {"at = 1.9; no_events = 'landed'", "no_events = 'landed'"},
      {"event = {type = 'landed', value = 15, count = 1}; tolerance = 0.5",
       "event = {type = 'landed', value.max = 9}"},
      {"event = {type = 'crushed', count = 0}", "event = {type = 'jumped', count.min = 2}"},
      {"within = [0.9, 1.1]; event = 'jumped'", "within = [1.1, 3]; event = 'jumped'"},
      {"refused.crouch = 'not_grounded'", "refused.crouch = 'no_clearance'"},
      {"refused.jump = 'none'", "refused.crouch = 'none'"},
      {"reached = 'near'; not_reached = 'far'", "reached = 'far'"}};
  for (const auto& [right, wrong] : pairs) {
    EXPECT_EQ(verdict(right).problem, "") << right;
    EXPECT_FALSE(verdict(wrong).passed) << wrong;
  }
}

TEST(Scenario, AFailureSaysWhereWhenAndWhatWasFound) {
  const Verdict failed = verdict("during = [0.5, 2]; grounded = true");
  EXPECT_EQ(failed.origin, "s.toml:6");
  EXPECT_EQ(failed.tick, 61);
  EXPECT_TRUE(has_all(failed.problem, {"tick 61", "grounded is false, not true"}));
}

TEST(Scenario, NamesTheFileLineAndKeyOfAFault) {
  const std::vector<std::vector<std::string>> cases{
      {"secnds = 1", "s.toml:1: secnds", "did you mean 'seconds'"},
      {"", "s.toml: the file is empty"},
      {"hz = '60'", "s.toml:1: hz", "no quotes"},
      {"hz = 0", "s.toml:1: hz", "from 1 to 10000"},
      {"seconds = -1", "s.toml:1: seconds"},
      {"seconds = 1e9", "s.toml:1: seconds"},
      {"spawn = [0, nan, 0]", "s.toml:1: spawn", "3 numbers"},
      {"\ncharacter = 'defalt'", "s.toml:2: character", "did you mean 'default'"},
      {"\nlevel = 'gone.glb'", "s.toml:2: level: gone.glb: no such file"},
      {"[set]\n'ground.foting' = 'flat'", "s.toml:2: ground.foting", "ground.footing"},
      {"[[input]]\nmove = 1", "s.toml:2: input.move", "2 numbers"},
      {"[[input]]\nhold = ['jmup']", "s.toml:1: hold", "did you mean 'jump'"},
      {"[[input]]\nstart = 'cruoch'", "s.toml:1: start", "did you mean 'crouch'"},
      {"[[input]]\nreact = 'flinch'", "s.toml:1: react", "flinch"},
      {"[[expect]]\nat = 1", "s.toml:1", "checks nothing"},
      {"[[expect]]\ngronded = true", "s.toml:2: gronded", "did you mean 'grounded'"},
      {"[[expect]]\ngrounded = 1", "s.toml:2: grounded", "true or false"},
      {"[[expect]]\ninactive = 'jmup'", "s.toml:2: inactive", "did you mean 'jump'"},
      {"[[expect]]\nno_events = 'fell_off'", "s.toml:2", "did you mean 'fell_out'"},
      {"[[expect]]\nrefused.crouch = 'no_clearence'", "s.toml:2", "did you mean 'no_clearance'"},
      {"[[expect]]\nduring = [2, 1]\ny = 0", "s.toml:2", "the earlier first"},
      {"seconds = 1\n[[expect]]\nat = 2\ny = 0", "s.toml:2", "after the end"}};
  for (const std::vector<std::string>& words : cases) {
    EXPECT_TRUE(refused(try_start(words[0]), {words.begin() + 1, words.end()}));
  }
}

TEST(Scenario, ARewindOrALateStartMeetsTheMoversWhereTheyWere) {
  const Scenario scenario = must(load_scenario("scenarios/turntable.toml"));
  Runner runner = must(Runner::start(scenario));
  CharacterState saved;
  play(runner, [&](const Runner& now) { saved = now.tick() == 100 ? now.character().state() : saved; });
  const std::uint64_t end = hash(runner.character().state());
  runner.restore(100, saved);
  while (!runner.finished()) {
    runner.step();
  }
  EXPECT_EQ(hash(runner.character().state()), end);

  const Runner late = played(
      "seconds = 1\nstart_tick = 120\nspawn = [0, 2, 0]\n"
      "box = [{min = [-1, -1, -1], max = [1, 0, 1], velocity = [0, 1, 0]}]");
  EXPECT_TRUE(near(late.character().position(), {0, 3, 0}, 0.005));
}

TEST(Plot, KeepsNamesAsTextAndDrawsTheProbes) {
  Runner runner = must(try_start(replaced(floor_text, "\"floor\"", R"("</text><script>&\u0001")") +
                                 "input = [{move = [0, 1], press = 'jump'}]\nseconds = 2"));
  Plot plot;
  const DebugSink sink = [&](const DebugShape& shape) { plot.draw(shape); };
  runner.character().set_debug(&sink);
  play(runner, [&](const Runner& now) { plot.observe(now); });
  const std::string svg = plot.svg(runner);
  EXPECT_TRUE(
      has_all(svg, {"From above", "From the side", "&#60;script&#62;&#38; ", "class=\"probe\"", "lands at"}));
  EXPECT_EQ(svg.find("<script"), std::string::npos);
  EXPECT_EQ(svg.find("nan"), std::string::npos);
}

std::vector<std::string> shipped_scenarios() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{SUREFOOT_SOURCE_DIR "/scenarios"}) {
    if (entry.path().extension() == ".toml") {
      paths.push_back(entry.path().lexically_relative(SUREFOOT_SOURCE_DIR).generic_string());
    }
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

class Shipped : public testing::TestWithParam<std::string> {};

TEST_P(Shipped, MeetsItsExpectationsAndWritesBackToTheSameRun) {
  const std::string& path = GetParam();
  if (bytes_of(path).find("[[expect]]") == std::string::npos) {
    EXPECT_TRUE(load_character(path) || load_level(path)) << "it is no scenario, settings file or scene";
    return;
  }
  const Scenario scenario = must(load_scenario(path));
  if (scenario.level.starts_with("../..") && !std::filesystem::exists(path_beside(path, scenario.level))) {
    GTEST_SKIP() << scenario.level << " is absent";
  }
  Runner runner = must(Runner::start(scenario));
  for (const Verdict& verdict : play(runner)) {
    EXPECT_TRUE(verdict.passed) << verdict.origin << ": " << verdict.problem;
  }

  const std::string written = must(write_scenario(scenario));
  const Scenario copy = must(load_scenario(path, MemoryFiles{}.add(path, written)));
  EXPECT_EQ(must(write_scenario(copy)), written);
  Runner again = must(Runner::start(copy));
  EXPECT_EQ(play(again).size(), scenario.expectations.size());
  EXPECT_EQ(trace_line(again), trace_line(runner));
}

INSTANTIATE_TEST_SUITE_P(Scenarios, Shipped, testing::ValuesIn(shipped_scenarios()));

}  // namespace
}  // namespace surefoot::io
