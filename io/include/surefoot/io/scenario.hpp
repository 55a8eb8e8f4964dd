#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "surefoot/input.hpp"
#include "surefoot/io/level.hpp"
#include "surefoot/io/settings_file.hpp"

namespace surefoot::io {

/// The newest `version` of settings files, scenes, scenarios, traces and `info --json`.
inline constexpr int format_version = 1;
/// This release, as a saved run names it in `saved_by`.
inline constexpr const char* release_version = "0.1.0";
inline constexpr std::int64_t max_ticks = 100'000'000;

/// An `[[input]]`. It acts from tick round(at * hz) on.
struct InputKey {
  double at = 0;

  // These last until another key replaces them.
  std::optional<Move> move;
  /// Steers to this point and stops there, in place of `move`. A later `move` ends it.
  std::optional<Vec3> toward;
  std::optional<std::vector<std::string>> hold;
  /// Degrees a second, positive to the left.
  std::optional<double> turn;
  /// An empty inner value lets go.
  std::optional<std::optional<Vec3>> lock_on;
  std::optional<std::vector<std::pair<std::string, double>>> axes;
  /// What a clip moves in one second. An empty inner value ends it.
  std::optional<std::optional<RootMotion>> root_motion;
  std::optional<std::optional<std::array<Vec3, 2>>> end_caps;

  // These act once.
  std::optional<double> yaw;
  std::optional<double> pitch;
  std::optional<double> clip_time;
  /// Buttons that are down for this one tick.
  std::vector<std::string> press;
  std::vector<std::pair<Action, std::string>> requests;
  std::optional<Vec3> teleport;
  std::optional<Vec3> velocity;
  std::optional<Vec3> impulse;
  std::optional<Vec3> up;
  bool respawn = false;

  /// For messages.
  std::string origin;
};

/// An `[[expect]]`. docs/tools/scenarios.md lists the checks.
struct Expectation {
  enum class When : std::uint8_t {
    end,     ///< The last tick.
    at,      ///< The tick at `to`.
    during,  ///< Every tick from `from` to `to`.
    within,  ///< Some tick from `from` to `to`.
  };

  std::string name;
  When when = When::end;
  double from = 0;
  double to = 0;
  /// How far a number may be off, in its own unit.
  double tolerance = 0.01;
  /// By dotted key: {"grounded", true}, {"y.min", 2}, {"event", "fell_out"}.
  std::vector<Assignment> checks;
  std::string origin;
};

/// A scenario file as plain data.
struct Scenario {
  /// Where the file is, or will be. The paths in it are relative to this.
  std::string path;
  std::string description;

  std::string level;
  LevelOptions level_options;
  /// TOML whose `[[box]]`, `[[mesh]]` and other scene tables add to the level. Its other keys are ignored.
  std::string scene;

  std::string character = "default";
  std::vector<Assignment> set;

  double hz = 60;
  double seconds = 1;
  /// Where the movers' clock starts, for a run that was saved in mid-play. Inputs still count from 0.
  std::int64_t start_tick = 0;
  /// Unset: those of the level's first spawn point, or of a place to stand.
  std::optional<Vec3> spawn;
  std::optional<double> yaw;
  Vec3 velocity{};

  std::vector<InputKey> inputs;
  std::vector<Expectation> expectations;

  /// False: a button or ability that the character lacks is no error, so that any character can try.
  bool check_names = true;

  /// The release that computed its `hash` checks. It is empty for a file that does not say.
  std::string saved_by = release_version;
};

/// Reads the file alone. `Runner::start` loads what it names.
Result<Scenario> load_scenario(const std::string& path, const FileSource& files = DiskFiles{});

/// The TOML to save at `scenario.path`. It runs to the same bits.
Result<std::string> write_scenario(const Scenario& scenario);

/// The scenario's level and scene together.
Result<Level> load_level(const Scenario& scenario, const FileSource& files = DiskFiles{});

}  // namespace surefoot::io
