// Saved runs, snapshots and recordings that release 0.1.0 wrote, and the hashes that today's code gives.
#include <gmock/gmock.h>

#include <iomanip>
#include <map>
#include <sstream>

#include "release/samples.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::release {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string runs = "tests/release/v1/runs/";
const std::string pinned_path = "tests/release/pinned_hashes.txt";
/// How far a run may stray from where the release had it (m).
constexpr double trajectory_tolerance = 0.001;

std::string text_of(const std::string& path) { return value_of(io::DiskFiles{}.read(path)); }

Bytes bytes_of(const std::string& path) {
  const std::string text = text_of(path);
  return {text.begin(), text.end()};
}

std::map<std::int64_t, Vec3> trajectory_of(const std::string& run) {
  std::map<std::int64_t, Vec3> trajectory;
  std::istringstream lines{text_of(runs + run + ".trajectory")};
  std::int64_t tick = 0;
  for (Vec3 feet; lines >> tick >> feet.x >> feet.y >> feet.z;) {
    trajectory[tick] = feet;
  }
  return trajectory;
}

/// Plays to the end of the run, and names the first place at which it leaves the release's trajectory.
testing::AssertionResult follows_trajectory(io::Runner& runner, const std::string& run) {
  const std::map<std::int64_t, Vec3> trajectory = trajectory_of(run);
  for (;; runner.step()) {
    if (runner.tick() % trajectory_interval == 0) {
      const Vec3 off = runner.character().position() - trajectory.at(runner.tick());
      if (!(length(off) <= trajectory_tolerance)) {
        return testing::AssertionFailure()
               << runs << run << ".toml: at tick " << runner.tick() << " the feet are (" << off.x << ", "
               << off.y << ", " << off.z << ") m from where release 0.1.0 had them";
      }
    }
    if (runner.finished()) {
      return testing::AssertionSuccess();
    }
  }
}

/// The verdict on a saved run's one expectation, which is its hash.
io::Verdict verdict_of(io::Runner runner) { return io::play(runner).at(0); }

io::Runner start_text(const std::string& toml) {
  io::MemoryFiles files;
  files.add("run.toml", toml);
  return value_of(io::Runner::start(value_of(io::load_scenario("run.toml", files)), files));
}

std::string hex(std::uint64_t number) {
  std::ostringstream text;
  text << std::hex << std::setw(16) << std::setfill('0') << number;
  return text.str();
}

TEST(SavedRunsV1, StayWithinAMillimetreOfTheRelease) {
  ASSERT_EQ(toml_files_in(runs).size(), 15U);
  for (const std::string& run : toml_files_in(runs)) {
    io::Runner runner = start_run(runs + run + ".toml");
    EXPECT_TRUE(follows_trajectory(runner, run));
  }
}

TEST(SavedRunsV1, MatchTheirHashOrSayThatAnEarlierReleaseSavedThem) {
  for (const std::string& run : toml_files_in(runs)) {
    if (const io::Verdict verdict = verdict_of(start_run(runs + run + ".toml")); !verdict.passed) {
      EXPECT_THAT(verdict.problem, HasSubstr("an earlier release saved")) << run;
    }
  }
}

// No tick has run in this sample, so no correction of the motion can excuse a difference.
TEST(SavedRunsV1, TheHashCoversOnlyWhatTheReleaseKnew) {
  const auto verdict_with = [](auto change) {
    io::Runner runner = start_run(runs + "start.toml");
    CharacterState state = runner.character().state();
    change(state);
    runner.restore(0, state);
    return verdict_of(runner);
  };
  EXPECT_EQ(verdict_with([](CharacterState& /*state*/) {}).problem, "");
  EXPECT_EQ(verdict_with([](CharacterState& state) { state.flags |= 0x8000U; }).problem, "");
  EXPECT_THAT(verdict_with([](CharacterState& state) { state.position.x += 1e-9; }).problem,
              HasSubstr("an earlier release saved"));
}

TEST(SavedRuns, SayWhichReleaseSavedThem) {
  EXPECT_STREQ(io::release_version, SUREFOOT_VERSION);
  io::Scenario scenario;
  EXPECT_THAT(value_of(io::write_scenario(scenario)), Not(HasSubstr("saved_by")));
  scenario.expectations = {{.checks = {{"hash", hex(0)}}}};
  const std::string saved = value_of(io::write_scenario(scenario));
  EXPECT_THAT(saved, HasSubstr("saved_by = \"" SUREFOOT_VERSION "\""));
  EXPECT_THAT(verdict_of(start_text(saved)).problem, AllOf(HasSubstr("hash is"), Not(HasSubstr("release"))));

  // Writing an old run again does not pass it off as a new one.
  EXPECT_THAT(value_of(io::write_scenario(value_of(io::load_scenario(runs + "start.toml")))),
              Not(HasSubstr("saved_by")));
}

TEST(SavedRuns, AMismatchNamesAnotherRelease) {
  const auto problem = [](const std::string& release) {
    return verdict_of(start_text("saved_by = '" + release + "'\nexpect = [{ hash = '0' }]")).problem;
  };
  EXPECT_THAT(problem("0.0.10"), HasSubstr("an earlier release saved this run (0.0.10)"));
  EXPECT_THAT(problem("10.0.0"), HasSubstr("a later release saved this run (10.0.0)"));
  EXPECT_THAT([&] { problem("1.x"); }, testing::ThrowsMessage<std::runtime_error>(
                                           HasSubstr("run.toml:1: saved_by: must be a release, such as")));
}

TEST(SavedRuns, AHashCopiedFromTodaysTraceNeedsNoSavedBy) {
  io::Runner runner = start_text("seconds = 0");
  CharacterState state = runner.character().state();
  state.flags |= 0x8000U;
  runner = start_text("seconds = 0\nexpect = [{ hash = '" + hex(hash(state)) + "' }]");
  runner.restore(0, state);
  EXPECT_EQ(verdict_of(runner).problem, "");
}

TEST(SnapshotsV1, PlayOnAsTheyDidInTheRelease) {
  for (const Moment& moment : moments) {
    SCOPED_TRACE(moment.name);
    io::Runner runner = start_run(runs + moment.run + ".toml");
    const Result<CharacterState> state =
        read_snapshot(bytes_of("tests/release/v1/snapshots/" + std::string{moment.name} + ".snapshot"),
                      runner.character().blueprint());
    ASSERT_TRUE(state) << state.error().message;
    runner.restore(moment.tick, *state);
    EXPECT_TRUE(runner.character().active(Name{moment.ability}));
    EXPECT_TRUE(follows_trajectory(runner, moment.run));
  }
}

// A replay stops at the first bit that differs, which a corrected fault may cause.
TEST(RecordingsV1, OpenWholeAndRun) {
  for (const std::string run : recorded_runs) {
    SCOPED_TRACE(run);
    const std::map<std::int64_t, Vec3> trajectory = trajectory_of(run);
    std::uint64_t replayed = 0;
    const auto watch = [&](std::uint64_t tick, const Character& hero, const World& /*world*/) {
      replayed = tick;
      if (tick % trajectory_interval == 0) {
        EXPECT_LE(length(hero.position() - trajectory.at(tick)), trajectory_tolerance) << tick;
      }
    };
    const ReplayReport report =
        value_of(replay(bytes_of("tests/release/v1/recordings/" + run + ".recording"), {.watch = watch}));
    EXPECT_EQ(report.ticks, static_cast<std::uint64_t>(trajectory.rbegin()->first));
    EXPECT_LE(length(report.end - trajectory.rbegin()->second), trajectory_tolerance);
    EXPECT_EQ(replayed, report.difference ? report.difference->tick : report.ticks);
  }
}

/// Counts ticks in each of its `Size` bytes of memory.
template <std::size_t Size>
class Counter final : public Ability {
 public:
  Counter() {
    keys.start = Start::manual;
    traits.observes = true;
    traits.memory = Size;
  }
  void observe(Context& context) const override {
    auto counts = recall<std::array<std::uint8_t, Size>>(context);
    counts.fill(static_cast<std::uint8_t>(counts[0] + 1));
    remember(context, counts);
  }
};

TEST(Recordings, MemoryThatAnAbilityHasGainedIsNotCompared) {
  Settings before;
  before.add_kind(ability_kind<Counter<1>>("counter", ""));
  ASSERT_TRUE(before.add("abilities.counter"));
  const World world;
  Character hero{value_of(before.compile())};
  Recorder recorder{hero, world};
  for (int tick = 0; tick < 3; ++tick) {
    recorder.step(hero, world, {}, 0.1);
  }
  ReplayOptions options;
  options.kinds.add_kind(ability_kind<Counter<4>>("counter", ""));
  EXPECT_FALSE(value_of(replay(value_of(recorder.bytes()), options)).difference);
}

/// One line for each run: its name, and a hash of its state on every tick.
std::string todays_hashes() {
  std::string text;
  for (const std::string& run : toml_files_in(runs)) {
    io::Runner runner = start_run(runs + run + ".toml");
    std::uint64_t all = 0;
    io::play(runner, [&all](const io::Runner& now) { all = all * 31 + hash(now.character().state()); });
    text += run + ' ' + hex(all) + '\n';
  }
  return text;
}

TEST(PinnedHashes, AreUnchanged) {
  EXPECT_EQ(todays_hashes(), text_of(pinned_path))
      << "The simulation has changed. If that is deliberate, run `./run pin-hashes` and commit "
      << pinned_path << " with the change.";
}

TEST(PinnedHashes, DISABLED_Renew) { EXPECT_TRUE(io::write_file(pinned_path, todays_hashes())); }

}  // namespace
}  // namespace surefoot::release
