#pragma once

#include "collision/near_set.hpp"
#include "surefoot/motor.hpp"

namespace surefoot::detail {

inline constexpr Float3 up{0, 1, 0};

// The motor's own distances, in metres.
namespace tolerance {

/// A ledge this much over the step height is still a step, so that one exactly at the limit is climbed.
inline constexpr float step_margin = 1e-3F;
/// How far behind an edge a ray looks for the floor that it bounds. A 2 cm beam has room for it.
inline constexpr float edge_inset = 2e-3F;
/// How far in front of an edge a ray looks for the floor below it. It clears a riser that leans a little.
inline constexpr float edge_outset = 0.01F;
/// A hull this near a surface rests on it.
inline constexpr float resting = 1e-3F;
/// A shorter move is rounding.
inline constexpr float least_move = 1e-7F;

}  // namespace tolerance

/// A hull and its limits in a near set: what every part of the motor works with.
class MotorBody {
 public:
  SUREFOOT_INLINE MotorBody(NearSet& set, const Motor& motor)
      : set_{set}, motor_{motor}, shape_{volume_of(motor.hull, {})} {
    least_ground_rise_ = limit_cosine() - cosine_margin;
    least_upright_ = motor.settings.detect_horizontal_collisions ? 0 : least_ground_rise_;
    most_upright_ = motor.settings.detect_vertical_collisions ? 2 : least_ground_rise_;
  }

  [[nodiscard]] NearSet& set() const { return set_; }
  [[nodiscard]] const MotorSettings& settings() const { return motor_.settings; }
  [[nodiscard]] const GroundSettings& sensor() const { return motor_.ground; }
  [[nodiscard]] float radius() const { return shape_.half.x() + shape_.radius; }
  [[nodiscard]] bool is_box() const { return shape_.is_box(); }
  [[nodiscard]] float step_height() const {
    return static_cast<float>(motor_.settings.step_height) + tolerance::step_margin;
  }
  [[nodiscard]] float probe_distance() const { return static_cast<float>(motor_.ground.probe_distance); }

  /// The vertical part of the normal, and the rise over run, of the steepest walkable slope.
  [[nodiscard]] float least_ground_rise() const { return least_ground_rise_; }
  [[nodiscard]] float steepest_gradient() const {
    const float cosine = least_ground_rise_ + cosine_margin;
    return sqrt(max(1 - cosine * cosine, 0)) / cosine;
  }
  [[nodiscard]] bool walkable(Float3 normal) const { return normal.y() >= least_ground_rise_; }
  [[nodiscard]] bool walkable(const LocalHit& hit) const {
    return hit && hit.piece.owner.standable && walkable(hit.normal);
  }

  [[nodiscard]] Volume at(Float3 feet) const { return {feet + shape_.centre, shape_.half, shape_.radius}; }
  [[nodiscard]] SUREFOOT_INLINE LocalHit sweep(Float3 feet, Float3 move) const {
    return set_.sweep({at(feet), move, least_upright_, most_upright_});
  }
  [[nodiscard]] LocalHit ray(Float3 from, Float3 move) const {
    return set_.sweep({{from, {}, 0}, move, least_upright_, most_upright_});
  }

  [[nodiscard]] float height() const { return 2 * shape_.centre.y(); }
  /// Changes the hull's height, feet in place. It must not be made shorter than it is wide, unless it is a
  /// box.
  void set_height(float height) {
    shape_.centre = vertical(height / 2);
    shape_.half = at_height(shape_.half, shape_.centre.y() - shape_.radius);
  }
  /// Scales the whole hull, feet in place.
  void scale(float factor) { shape_ = {shape_.centre * factor, shape_.half * factor, shape_.radius * factor}; }

 private:
  /// Float normals are not exact, and a slope at the limit must be walkable.
  static constexpr float cosine_margin = 5e-5F;

  /// By its power series, which up to 89 degrees is right to 5e-7 and far quicker than `sin_cos_degrees`.
  [[nodiscard]] SUREFOOT_INLINE float limit_cosine() const {
    const float angle = min(static_cast<float>(motor_.settings.slope_limit), 89) * 0.017453292F;
    const float square = angle * angle;
    const float fourth = square * square;
    return (1 - square / 2) + fourth * (1 / 24.0F - square * (1 / 720.0F)) +
           fourth * fourth * (1 / 40320.0F - square * (1 / 3628800.0F));
  }

  NearSet& set_;
  const Motor& motor_;
  Volume shape_;
  float least_ground_rise_;
  float least_upright_;
  float most_upright_;
};

/// How much a plane rises over a level move.
inline float rise_along(Float3 normal, Float3 move) {
  return -(normal.x() * move.x() + normal.z() * move.z()) / normal.y();
}

/// The velocity in this tick of the point of a mover that is now at `point`.
inline Vec3 velocity_at(const Collider& mover, Vec3 point, double dt) {
  if (!mover.moved || mover.teleported || !(dt > 0)) {
    return {};
  }
  return (point - to_world(mover.previous_pose, to_local(mover.pose, point))) / dt;
}

}  // namespace surefoot::detail
