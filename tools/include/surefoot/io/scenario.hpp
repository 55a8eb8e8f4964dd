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

/// This release, as a saved run names it in `saved_by`.
inline constexpr const char* release_version = "0.1.0";
inline constexpr std::int64_t max_ticks = 100'000'000;

/// An `[[input]]`. It acts from tick round(at * hz) on.
struct InputKey {
  double at = 0;

  // The following values last until another key replaces them.
  std::optional<Move> move;
  /// Steers to this point and stops there, in place of `move`. A later `move` ends it.
  std::optional<Vec3> toward;
  std::optional<std::vector<std::string>> hold;
  /// Degrees a second, positive to the left.
  std::optional<double> turn;
  /// An empty inner value releases the lock.
  std::optional<std::optional<Vec3>> lock_on;
  std::optional<std::vector<std::pair<std::string, double>>> axes;
  /// The root motion per second. An empty inner value ends it.
  std::optional<std::optional<RootMotion>> root_motion;
  std::optional<std::optional<std::array<Vec3, 2>>> end_caps;

  // The following values apply on one tick only.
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

  /// The file and line, for messages.
  std::string origin;

  /// Navigates to this point, in place of `move`. It lasts until a later `move`, `toward` or `go_to`.
  std::optional<Vec3> go_to{};
};

/// Calls `visit(name, key_member, input_member)` for each `[[input]]` key whose value goes unchanged into a
/// field of Input. Reading, writing and running a scenario all follow this list. A key of type `optional<T>`
/// acts for one tick. A key of type `optional<optional<T>>` lasts until it is replaced, and `false` in the
/// file ends it.
template <class Visit>
void for_each_plain_key(const Visit& visit) {
  visit("yaw", &InputKey::yaw, &Input::yaw);
  visit("pitch", &InputKey::pitch, &Input::pitch);
  visit("lock_on", &InputKey::lock_on, &Input::lock_on);
  visit("clip_time", &InputKey::clip_time, &Input::clip_time);
  visit("end_caps", &InputKey::end_caps, &Input::end_caps);
}
static_assert(input_field_count == 11, "give the new field of Input a member in InputKey, and list it above");

/// Whether a member of InputKey with this type lasts until it is replaced.
template <class Member>
inline constexpr bool is_lasting_key = false;
template <class T>
inline constexpr bool is_lasting_key<std::optional<std::optional<T>> InputKey::*> = true;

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
  /// The largest error allowed in a number, in that number's unit.
  double tolerance = 0.01;
  /// The checks, by dotted key: {"grounded", true}, {"y.min", 2}, {"event", "fell_out"}.
  std::vector<Assignment> checks;
  std::string origin;
};

/// A scenario file as plain data.
struct Scenario {
  /// The path of the scenario file. Other paths in the scenario are relative to it.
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
  /// The tick at which the movers start, for a run that was saved during play. Inputs still count from 0.
  std::int64_t start_tick = 0;
  /// If unset, the position and yaw come from the level's first spawn point, or from `place_to_stand`.
  std::optional<Vec3> spawn;
  std::optional<double> yaw;
  Vec3 velocity{};

  std::vector<InputKey> inputs;
  std::vector<Expectation> expectations;

  /// If false, the scenario may name buttons and abilities that the character lacks, so any character can run
  /// it.
  bool check_names = true;

  /// The release that computed its `hash` checks. It is empty for a file that does not say.
  std::string saved_by = release_version;

  /// The file of the navigation graph for `go_to`. If it is empty, the graph is baked when the run starts.
  std::string nav{};
};

/// Reads only the scenario file. `Runner::start` loads the level and the character.
Result<Scenario> load_scenario(const std::string& path, const FileSource& files = DiskFiles{});

/// Returns the TOML to save at `scenario.path`. The saved scenario gives bit-identical results.
Result<std::string> write_scenario(const Scenario& scenario);

/// Loads the scenario's level, and adds its scene tables.
Result<Level> load_level(const Scenario& scenario, const FileSource& files = DiskFiles{});

}  // namespace surefoot::io
