#pragma once

#include "collision/near_set.hpp"
#include "math/angles.hpp"
#include "math/assert.hpp"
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
/// A normal with no greater vertical part than this is that of an upright surface (a share of its length).
inline constexpr float upright = 0.01F;
/// A shorter move is rounding error.
inline constexpr float min_move = 1e-7F;

}  // namespace tolerance

/// Whether walls, floors and ceilings are all solid. If not, the hull may be inside a solid, and is left
/// there.
inline bool collides_fully(const MotorSettings& settings) {
  return settings.detect_horizontal_collisions && settings.detect_vertical_collisions;
}

/// A hull and its limits in a near set. Every stage of the motor queries the world through this class.
class MotorBody {
 public:
  SUREFOOT_INLINE MotorBody(NearSet& set, const Motor& motor)
      : set_{set}, motor_{motor}, shape_{volume_of(motor.hull, {})} {
    min_walkable_y_ =
        rough_cos_degrees(min(static_cast<float>(motor_.settings.slope_limit), 89)) - cosine_margin;
    min_upright_ = motor.settings.detect_horizontal_collisions ? 0 : min_walkable_y_;
    max_upright_ = motor.settings.detect_vertical_collisions ? 2 : min_walkable_y_;
  }

  [[nodiscard]] NearSet& set() const { return set_; }
  [[nodiscard]] const Hull& hull() const { return motor_.hull; }
  [[nodiscard]] bool is_long() const { return shape_.is_long(); }
  [[nodiscard]] const MotorSettings& settings() const { return motor_.settings; }
  [[nodiscard]] const GroundSettings& sensor() const { return motor_.ground; }
  [[nodiscard]] float radius() const { return shape_.half.x() + shape_.radius; }
  /// The hull's volume, with its feet at the origin.
  [[nodiscard]] const Volume& shape() const { return shape_; }
  [[nodiscard]] float step_height() const {
    return static_cast<float>(motor_.settings.step_height) + tolerance::step_margin;
  }
  [[nodiscard]] float probe_distance() const { return static_cast<float>(motor_.ground.probe_distance); }

  /// The vertical part of the normal of the steepest walkable slope.
  [[nodiscard]] float min_walkable_y() const { return min_walkable_y_; }
  /// The rise over run of the steepest walkable slope.
  [[nodiscard]] float max_gradient() const {
    const float cosine = min_walkable_y_ + cosine_margin;
    return sqrt(max(1 - cosine * cosine, 0)) / cosine;
  }
  /// The walkability test: whether a plane is within the slope limit.
  [[nodiscard]] bool walkable(Float3 normal) const { return normal.y() >= min_walkable_y_; }
  /// Whether a query hit a walkable plane of a standable collider.
  [[nodiscard]] bool is_floor(const LocalHit& hit) const {
    return hit && hit.piece.owner.standable && walkable(hit.normal);
  }

  [[nodiscard]] Volume at(Float3 feet) const { return shape_.shifted(feet); }
  [[nodiscard]] SUREFOOT_INLINE LocalHit sweep(Float3 feet, Float3 move) const {
    return set_.sweep({at(feet), move, min_upright_, max_upright_});
  }
  [[nodiscard]] LocalHit ray(Float3 from, Float3 move) const {
    return set_.sweep({{from, {}, 0}, move, min_upright_, max_upright_});
  }

  [[nodiscard]] float height() const { return 2 * shape_.centre.y(); }
  /// Changes the hull's height and leaves the feet in place. Only a box may be shorter than it is wide.
  void set_height(float height) {
    shape_.centre = vertical(height / 2);
    shape_.half = at_height(shape_.half, shape_.centre.y() - shape_.radius);
  }
  /// Scales the whole hull, feet in place.
  void scale(float factor) { shape_ = shape_.scaled(factor); }

 private:
  /// Float normals are not exact, and a slope at the limit must be walkable.
  static constexpr float cosine_margin = 5e-5F;

  NearSet& set_;
  const Motor& motor_;
  Volume shape_;
  float min_walkable_y_;
  float min_upright_;
  float max_upright_;
};

inline bool is_negligible(Float3 move) {
  return length_squared(move) < tolerance::min_move * tolerance::min_move;
}

/// Whether a unit normal points straight up, to within rounding.
inline bool is_level(Float3 normal) { return normal.y() >= 0.999999F; }

}  // namespace surefoot::detail
