#pragma once

#include <algorithm>
#include <cmath>

#include "surefoot/math.hpp"

// Interpolation, easing and rotations.
namespace surefoot::presentation {

inline constexpr Vec3 body_right{1, 0, 0};
inline constexpr Vec3 body_up{0, 1, 0};
inline constexpr Vec3 body_forward{0, 0, -1};

/// -1 for the left limb of a pair, and 1 for the right.
inline double side_sign(std::size_t side) { return side == 0 ? -1 : 1; }

inline double mix(double from, double to, double share) { return from + (to - from) * share; }
inline Vec3 mix(Vec3 from, Vec3 to, double share) { return from + (to - from) * share; }

inline double dot(const Quat& a, const Quat& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

/// Adds a weighted rotation to a sum, with the sign that takes the short way round.
inline void accumulate(Quat& sum, const Quat& q, double weight) {
  const double share = dot(sum, q) < 0 ? -weight : weight;
  sum = {sum.x + q.x * share, sum.y + q.y * share, sum.z + q.z * share, sum.w + q.w * share};
}

SUREFOOT_INLINE Quat unit(const Quat& q) {
  const double squared = dot(q, q);
  const double factor = squared > 0 ? 1 / std::sqrt(squared) : 0;
  return squared > 0 ? Quat{q.x * factor, q.y * factor, q.z * factor, q.w * factor} : Quat{};
}

SUREFOOT_INLINE Quat mix(const Quat& from, const Quat& to, double share) {
  Quat sum{0, 0, 0, 0};
  accumulate(sum, from, 1 - share);
  accumulate(sum, to, share);
  return unit(sum);
}

/// How far a value is from `low` to `high`, from 0 to 1.
inline double ramp(double value, double low, double high) {
  return std::clamp((value - low) / (high - low), 0.0, 1.0);
}
inline double smoothstep(double t) { return t * t * (3 - 2 * t); }
/// Rises from 0 to 1 and falls again, as `t` goes from 0 to 1.
inline double arc(double t) { return 4 * t * (1 - t); }
inline double cycle(double phase) { return phase - std::floor(phase); }
inline SinCos wave(double phase) { return sin_cos_degrees(360 * phase); }

inline Vec3 limited(Vec3 v, double max_length) {
  const double size = length(v);
  return size > max_length ? v * (max_length / size) : v;
}

/// Moves a value toward a goal by `max_step` at most.
inline double approach(double value, double goal, double max_step) {
  return std::clamp(goal, value - max_step, value + max_step);
}

/// Tips the body's up toward its front.
inline Quat pitched(double degrees) { return degrees == 0 ? Quat{} : rotation_about(body_right, -degrees); }

SUREFOOT_INLINE Pose compose(const Pose& outer, const Pose& inner) {
  return {to_world(outer, inner.position), outer.rotation * inner.rotation};
}

/// The rotation that takes -Z to `forward`, and +Y as near as it can to `up`.
inline Quat look_rotation(Vec3 forward, Vec3 up) {
  const Vec3 z = normalized(-forward);
  const Vec3 x = normalized(cross(up, z));
  if (x == Vec3{}) {
    return z == Vec3{} ? Quat{} : rotation_between(body_forward, forward);
  }
  const Vec3 y = cross(z, x);
  if (z.z < 0) {
    return unit(x.x > y.y ? Quat{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                          : Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  }
  return unit(x.x < -y.y ? Quat{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}
                         : Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
}

/// The yaw that faces along a direction in a space with +Y up (degrees).
inline double yaw_along(Vec3 direction) { return atan2_degrees(-direction.x, -direction.z); }

/// Follows a heading that can turn at once, at a rate that the eye can follow.
class TurnLag {
 public:
  /// Returns the turn from `heading` to the heading to draw, about its own +Y.
  Quat follow(const Quat& heading, double dt) {
    constexpr double max_turn_rate = 1080;
    if (started_ && heading != last_) {
      lag_ = wrap_degrees(lag_ + yaw_along(rotate(inverse(heading) * last_, body_forward)));
    }
    lag_ = approach(lag_, 0, max_turn_rate * dt);
    last_ = heading;
    started_ = true;
    return lag_ == 0 ? Quat{} : rotation_about(body_up, lag_);
  }

 private:
  Quat last_{};
  double lag_ = 0;
  bool started_ = false;
};

}  // namespace surefoot::presentation
