#pragma once

#include <cmath>

#include "measure/test_character.hpp"
#include "surefoot/io/measure.hpp"

// What the measurements have in common.
namespace surefoot::io {

/// Half the length of the test floor (m).
inline constexpr double floor_extent = 4000;
/// A binary search stops when its interval is this narrow (m).
inline constexpr double resolution = 0.0002;
/// This many sizes are scanned before the binary search, because a smaller obstacle is not always easier.
inline constexpr int search_steps = 48;
/// A more complex technique must beat a simpler one by this much (m).
inline constexpr double min_improvement = 0.02;

/// Returns the largest size up to `limit` that passes, or 0. It is rounded down to a millimetre, so a level
/// can safely use it.
template <class Passes>
double largest(double limit, const Passes& passes) {
  const double increment = limit / search_steps;
  int steps = search_steps;
  while (steps > 0 && !passes(steps * increment)) {
    --steps;
  }
  double good = steps * increment;
  for (double bad = good + increment; bad - good > resolution;) {
    const double middle = (good + bad) / 2;
    (passes(middle) ? good : bad) = middle;
  }
  return std::floor(good * 1000) / 1000;
}

/// A character that has run up to its top speed on an endless floor.
struct RunUp {
  TestCharacter runner;
  World floor;
  /// A collider that is solid for the character.
  Collider solid;
  Name jump;
};

/// Adds the figures of a vault, a wall run, a slide and a glide to the others, which must be there already.
void measure_parkour(const RunUp& run_up, Measurements& found);

}  // namespace surefoot::io
