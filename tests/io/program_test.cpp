// The surefoot program, as a script would use it.
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/support.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

class Program : public testing::Test {
 protected:
  void SetUp() override {
    put("jump.toml", R"(seconds = 1.5
spawn = [0, 0, 0]
box = [{min = [-9, -1, -9], max = [9, 0, 9]}]
input = [{move = [0.3, 1], hold = ["jump"]}, {at = 0.1, hold = ["crouch"]}]
expect = [{at = 0.5, y = 3.75}])");
  }
  void TearDown() override { fs::remove_all(folder); }

  void put(const std::string& name, const std::string& text) const {
    ASSERT_TRUE(write_file(folder + name, text));
  }

  /// Gives the exit status.
  int run(const std::string& arguments, const std::string& before = "") {
    const std::string line =
        "cd '" + folder + "' && " + before + " '" SUREFOOT_PROGRAM "' >out 2>err " + arguments;
    const int status = std::system(line.c_str());
    out = bytes_of(folder + "out");
    err = bytes_of(folder + "err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string folder =
      (fs::temp_directory_path() / ("surefoot é " + std::to_string(getpid()))).string() + "/";
  std::string out;
  std::string err;
};

TEST_F(Program, TracesTheCameraAndThePoseWithView) {
  ASSERT_EQ(run("run jump.toml --trace -"), 0);
  const std::string plain = out;
  ASSERT_EQ(run("run jump.toml --view --trace -"), 0);
  const auto first = nlohmann::json::parse(out.substr(0, out.find('\n')));
  EXPECT_NEAR(first["camera"]["position"][2].get<double>(), 4 * sin_cos_degrees(12).cos, 1e-6);
  EXPECT_EQ(first["pose"]["feet"][0]["planted"], true);
  EXPECT_NEAR(first["pose"]["feet"][1]["position"][1].get<double>(), 0, 1e-4);
  EXPECT_EQ(first["pose"]["hands"].size(), 2U);
  EXPECT_NE(out.find(R"("state":"jump")"), std::string::npos);
  EXPECT_NE(out.find(plain.substr(plain.rfind("\"hash\""), 25)), std::string::npos)
      << "the last hash is the same";
}

TEST_F(Program, HintsAtALedgeProfileThatReplacesTheInheritedOne) {
  put("hero.toml", "[abilities.ledge_grab.profiles.high]\nheight = 2.4");
  for (const char* command : {"run jump.toml --character hero.toml", "measure hero.toml"}) {
    EXPECT_EQ(run(command), 0) << out << err;
    EXPECT_TRUE(has_all(err, {"hint: ", "hero.toml:2", "[abilities.ledge_grab.profiles.ledge]"})) << command;
  }
}

TEST_F(Program, LeavesNoTemporaryFileWhenASignalEndsIt) {
  put("long.toml", "seconds = 100000\nbox = [{min = [-9, -1, -9], max = [9, 0, 9]}]");
  const std::string scenario = folder + "long.toml";
  const std::string trace = folder + "traces/long.jsonl";
  const auto is_writing = [&] { return fs::exists(folder + "traces") && !fs::is_empty(folder + "traces"); };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl(SUREFOOT_PROGRAM, "surefoot", "run", scenario.c_str(), "--trace", trace.c_str(), nullptr);
      _exit(1);
    }
    int status = 0;
    while (!is_writing()) {
      ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
      usleep(1000);
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    ASSERT_FALSE(is_writing());
  }
}

TEST_F(Program, ExitsWithWhatHappened) {
  EXPECT_EQ(run("run jump.toml"), 0);
  EXPECT_TRUE(has_all(out, {"jumps at 15.0 m/s", "crouch is refused", "PASS jump.toml"}));
  EXPECT_EQ(err, "");
  EXPECT_EQ(run("run --set abilities.jump.speed=10 jump.toml"), 1);
  EXPECT_TRUE(has_all(out, {"jump.toml:5", "y is 1.25, not 3.75", "FAIL"}));
  EXPECT_EQ(run("run jump.toml --hz 20"), 0);
  EXPECT_EQ(run("run gone.toml jump.toml"), 2);
  EXPECT_TRUE(has_all(out, {"PASS jump.toml"}));
  EXPECT_TRUE(has_all(err, {"gone.toml: no such file"}));
  for (const char* usage :
       {"", "rnu", "run", "run jump.toml --hz 0", "run jump.toml --set x", "info jump.toml --jsno"}) {
    EXPECT_EQ(run(usage), 2) << usage;
    EXPECT_EQ(out, "") << usage;
    EXPECT_NE(err, "") << usage;
  }
  EXPECT_TRUE(has_all(err, {"error: ", "did you mean '--json'"}));
  EXPECT_EQ(run("run --help"), 0);
}

TEST_F(Program, AnAuditFailsUntilItsFindingIsAcceptedAndItsScenarioRuns) {
  put("levels/hero.toml", "extends = 'default'\nabilities.jump.speed = 3");
  put("levels/raft.toml", "character = 'hero.toml'\nbox = [{min = [-1, -1, -1], max = [1, 0, 1]}]");
  ASSERT_EQ(run("audit levels/raft.toml --json --out 'a b/c'"), 1) << err;
  const Json findings = Json::parse(out).at("findings");
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].at("kind"), "fall_out");
  EXPECT_TRUE(fs::exists(folder + "a b/c/report.html"));
  EXPECT_EQ(run("run '" + findings[0].at("scenario").get<std::string>() + "'"), 0) << err;
  EXPECT_TRUE(has_all(out, {"1 of 1 expectations met"}));

  EXPECT_EQ(run("audit levels/raft.toml --baseline known.toml --accept"), 0) << err;
  EXPECT_EQ(run("audit levels/raft.toml --baseline known.toml --seed 2"), 0) << err;
  for (const char* usage :
       {"--accept", "--baseline gone.toml", "--effort 0", "--threads -1", "--character defualt"}) {
    EXPECT_EQ(run(std::string{"audit levels/raft.toml "} + usage), 2) << usage;
  }
}

TEST_F(Program, TheTraceIsOneExactLineATick) {
  ASSERT_EQ(run("run jump.toml --trace -"), 0);
  Runner runner = must(Runner::start(must(load_scenario(folder + "jump.toml"))));
  std::vector<Json> ticks;
  std::istringstream lines{out};
  for (std::string line; std::getline(lines, line); runner.step()) {
    const Json& tick = ticks.emplace_back(Json::parse(line));
    const Vec3 feet = runner.character().position();
    ASSERT_EQ(tick.at("tick"), runner.tick());
    ASSERT_EQ(tick.at("position"), Json({feet.x, feet.y, feet.z}));
  }
  ASSERT_EQ(ticks.size(), 91U);
  for (const char* key :
       {"time", "velocity", "yaw", "walkable", "ground_normal", "overlays", "hash", "version"}) {
    EXPECT_TRUE(ticks[0].contains(key)) << key;
  }
  EXPECT_EQ(ticks[0]["grounded"], true);
  EXPECT_EQ(ticks[0]["hull"], Json({{"shape", "capsule"}, {"radius", 0.3}, {"height", 1.8}}));
  EXPECT_EQ(ticks[1]["active"], Json::array({"jump"}));
  EXPECT_EQ(ticks[1]["animator"]["ability_index"].dump(), "1");
  EXPECT_TRUE(has_all(ticks[1]["events"].dump(), {R"("type":"jumped")"}));
  EXPECT_EQ(ticks[7]["refused"], Json({{"crouch", "not_grounded"}}));
}

TEST_F(Program, OutputAppearsWholeOrNotAtAll) {
  ASSERT_EQ(run("run jump.toml --trace new/t.jsonl --plot new/p.svg"), 0);
  const std::string whole = bytes_of(folder + "new/t.jsonl");
  EXPECT_TRUE(bytes_of(folder + "new/p.svg").ends_with("</svg>\n"));
  EXPECT_EQ(run("run jump.toml --hz 240 --trace new/t.jsonl", "trap '' XFSZ; ulimit -f 16;"), 2);
  EXPECT_TRUE(has_all(err, {"new/t.jsonl: cannot be written"}));
  EXPECT_EQ(run("run jump.toml gone.toml --hz 240 --trace new/t.jsonl"), 2);
  EXPECT_EQ(bytes_of(folder + "new/t.jsonl"), whole);
  EXPECT_EQ(std::distance(fs::directory_iterator{folder + "new"}, {}), 2);
  EXPECT_EQ(run("run jump.toml --plot new"), 2);
  EXPECT_EQ(run("run jump.toml --trace jump.toml"), 2);
  EXPECT_EQ(run("run jump.toml"), 0) << "the scenario is still there";
}

TEST_F(Program, InfoGivesALevelsFacts) {
  put("Höhle.OBJ", "g a\"b\nv 0 0 0\nv 0 0 400\nv 200 0 0\nf 1 2 3\nf 1 1 2\n");
  ASSERT_EQ(run("info Höhle.OBJ --json --scale 0.01"), 0);
  const Json facts = Json::parse(out);
  EXPECT_EQ(facts["triangles"], 1);
  EXPECT_EQ(facts["dropped_triangles"], 1);
  EXPECT_EQ(facts["bounds"], Json::parse("[[0, 0, 0], [2, 0, 4]]"));
  EXPECT_EQ(facts["spawns"], Json::array());
  EXPECT_EQ(facts["tags"], Json({{"a\"b", 1}}));
}

TEST_F(Program, BakesAGraphThatAScenarioThenFollows) {
  const std::string level = R"(character = "arena_shooter"
spawn = [0, 0, 0]
box = [{min = [-3, -1, -2], max = [3, 0, 2]}, {min = [6, -1, -2], max = [12, 0, 2]}]
input = [{go_to = [10, 0, 0]}]
expect = [{at = 3, x = 10, tolerance = 0.3, nav.status = "arrived"}]
)";
  put("gap.toml", "nav = 'gap.nav'\n" + level);
  EXPECT_EQ(run("run gap.toml"), 2);
  EXPECT_TRUE(has_all(err, {"gap.toml:5", "gap.nav"}));
  ASSERT_EQ(run("nav gap.toml --out gap.nav --json"), 0) << err;
  const Json graph = Json::parse(out);
  const std::size_t links = graph["links"].size();
  ASSERT_GE(links, 2U);
  EXPECT_EQ(graph["links"][0]["button"], "jump");
  EXPECT_EQ(graph["detour"]["offMeshConVerts"].size(), 6 * links);
  EXPECT_EQ(graph["godot"][links - 1]["end_position"], graph["links"][links - 1]["landing"]);
  EXPECT_NEAR(graph["area"].get<double>(), 48, 8);

  EXPECT_EQ(run("run gap.toml --record gap.sfrec"), 0) << out << err;
  EXPECT_TRUE(has_all(out, {"takes a jump link", "arrives at its goal"}));
  EXPECT_EQ(run("replay gap.sfrec"), 0) << out << err;
  EXPECT_EQ(run("run gap.toml --set abilities.jump.speed=3"), 2);
  EXPECT_TRUE(has_all(err, {"stale", "abilities.jump.speed"}));
  put("gap.toml", "nav = 'gap.nav'\n" + replaced(level, "[6, -1", "[7, -1"));
  EXPECT_EQ(run("run gap.toml"), 2);
  EXPECT_TRUE(has_all(err, {"stale", "level"}));
  put("gap.toml", level);
  EXPECT_EQ(run("run gap.toml --set abilities.jump.speed=1"), 1);
  EXPECT_TRUE(has_all(out, {"finds no path"}));
  EXPECT_EQ(run("nav gap.toml --out gap.toml"), 2);
}

}  // namespace
}  // namespace surefoot::io
#endif
