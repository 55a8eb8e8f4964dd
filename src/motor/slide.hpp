#pragma once

#include "motor/body.hpp"

// The collide-and-slide stage.
namespace surefoot::detail {

/// A move is taken in substeps of at most this length in the air, and a hull's radius on the ground (m).
inline constexpr float max_air_substep = 4;
inline constexpr float min_ground_substep = 0.1F;
/// The most substeps that one move may take.
inline constexpr int max_substeps = 2048;
/// The most sweeps that one substep may take to get around its obstacles.
inline constexpr int max_slides = 10;

struct SlideResult {
  /// The share of the wish that was left after the last hit.
  float left = 1;
  /// The loop reached `max_slides`.
  bool limited = false;
};

/// The motor's only slide loop. It sweeps the hull, advances the feet to the first hit, and tries again with
/// what is left. The rules supply what differs between kinds of move:
///
///     Float3 next_move(float left);      // The next displacement to sweep. Zero ends the loop.
///     bool on_hit(const LocalHit& hit);  // Reacts to a hit, and may move the feet. False ends the loop.
template <class Rules>
SUREFOOT_INLINE SlideResult collide_and_slide(const MotorBody& body, Float3& feet, Rules& rules) {
  float left = 1;
  for (int slide = 0; slide < max_slides; ++slide) {
    const Float3 move = rules.next_move(left);
    if (is_negligible(move)) {
      return {left};
    }
    const LocalHit hit = body.sweep(feet, move);
    SUREFOOT_ASSERT(hit.fraction >= 0 && hit.fraction <= 1);
    feet += move * hit.fraction;
    if (!hit) {
      return {left};
    }
    left *= 1 - hit.fraction;
    if (!rules.on_hit(hit)) {
      return {left};
    }
  }
  return {left, true};
}

/// Slides the hull toward a place in the world, with no steps and no ground, and returns where the feet end.
/// With nothing in the way the result is exactly `to`, so that a rider never creeps across its platform.
Vec3 slide_toward(const MotorBody& body, Vec3 from, Vec3 to);

}  // namespace surefoot::detail
