#pragma once

// The sizes that the motor can work with, in metres. Settings take their ranges from this table, so whatever
// compiles also moves.
namespace surefoot::limits {

/// A smaller hull would be lost in the motor's tolerances.
inline constexpr double min_hull_radius = 0.005;
inline constexpr double min_hull_height = 2 * min_hull_radius;
/// A larger hull would not fit in the range within which floats are exact enough.
inline constexpr double max_hull_height = 24;
inline constexpr double max_hull_radius = max_hull_height / 2;
/// A long body is at most this long.
inline constexpr double max_hull_length = 12;
/// The highest `slope_limit` of a long body, and the most that it ever pitches (degrees).
inline constexpr double max_long_slope_limit = 60;
inline constexpr double max_body_pitch = 65;
/// The most for `step_height`, `min_tread` and `probe_distance`, each of which is the length of one query.
inline constexpr double max_reach = 8;

}  // namespace surefoot::limits
