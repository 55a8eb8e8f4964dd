#pragma once

#include <array>

#include "motor/long_body/contacts.hpp"
#include "motor/support.hpp"

namespace surefoot::detail {

/// One end of a long body. Its value is its station on the spine.
using End = float;
inline constexpr End front_end = 1;
inline constexpr End back_end = -1;

/// A value for each end.
template <class T>
struct PerEnd {
  T front{};
  T back{};

  T& operator[](End end) { return end > 0 ? front : back; }
  const T& operator[](End end) const { return end > 0 ? front : back; }
};

/// A long body whose yaw and pitch are being changed, in local space. The ends keep their distance in plan,
/// so each can rise or fall without moving the other. The near set always has the present attitude.
class Spine {
 public:
  struct Place {
    Float3 feet;
    /// A level unit vector.
    Float3 forward;
    /// The height of the front feet above `feet`.
    float rise;
  };

  Spine(NearSet& set, const Motor& motor, Vec3 position);
  Spine(const Spine&) = delete;
  Spine(Spine&&) = delete;
  Spine& operator=(const Spine&) = delete;
  Spine& operator=(Spine&&) = delete;
  ~Spine() = default;

  [[nodiscard]] const MotorBody& body() const { return body_; }
  /// The upright capsule of one end.
  [[nodiscard]] const MotorBody& leg() const { return leg_; }
  /// The distance in plan from the middle to each end's axis.
  [[nodiscard]] float half_length() const { return body_.shape().spine; }

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] Float3 feet(End end) const {
    return place_.feet + at_height(place_.forward * half_length(), place_.rise) * end;
  }
  [[nodiscard]] Volume volume() const { return body_.at(place_.feet); }
  // These two keep their bits unless the body has been moved.
  [[nodiscard]] Vec3 position() const;
  [[nodiscard]] double pitch() const;

  // These move the body without a collision test.
  void put(const Place& place);
  void shift(Float3 by) { place_.feet += by; }
  void raise(End end, float by);
  /// How far an end may be lowered before the pitch reaches its limit.
  [[nodiscard]] float room_to_lower(End end) const;

  /// Lowers each end toward the ground under it, but not below `lowest`. A smaller gap than `min_gap` is
  /// left. An end may go lower by `slope_drop` if its ground is within a step of `lowest`.
  void settle(const PerEnd<float>& lowest, float min_gap, float slope_drop = 0);
  /// What `settle` found under an end. Its `drop` is the gap that is left.
  [[nodiscard]] const Support& ground(End end) const { return ground_[end]; }
  /// Whether an end stands on its ground or is coming down to it.
  [[nodiscard]] bool is_supported(End end) const;

  /// Turns the pitch toward level by at most this many degrees, if there is room.
  void level_out(double degrees);

 private:
  [[nodiscard]] Support sense(End end) const;
  void lower(End end, float distance, bool may_pivot);
  bool clear_the_trunk(End end, bool may_pivot);

  MotorBody body_;
  Motor leg_motor_;
  MotorBody leg_;
  Vec3 origin_;
  double first_pitch_;
  Place first_;
  Place place_;
  PerEnd<Support> ground_;
  /// The trunk has kept the end from coming down.
  PerEnd<bool> is_held_up_;
};

/// Gives a near set its attitude back, so that a call of the motor changes nothing.
class AttitudeKeeper {
 public:
  explicit AttitudeKeeper(NearSet& set) : set_{set}, attitude_{set.attitude()}, heading_{set.heading()} {}
  AttitudeKeeper(const AttitudeKeeper&) = delete;
  AttitudeKeeper(AttitudeKeeper&&) = delete;
  AttitudeKeeper& operator=(const AttitudeKeeper&) = delete;
  AttitudeKeeper& operator=(AttitudeKeeper&&) = delete;
  ~AttitudeKeeper() { set_.set_attitude(attitude_, heading_); }

 private:
  NearSet& set_;
  Attitude attitude_;
  Float3 heading_;
};

}  // namespace surefoot::detail
