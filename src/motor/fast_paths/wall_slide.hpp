#pragma once

#include "motor/move_state.hpp"
#include "motor/planes.hpp"
#include "motor/slide.hpp"

namespace surefoot::detail {

/// Collide and slide for a hull that starts against upright walls. Each sweep would hit one of them before
/// the hull has moved at all, so the walls are found once, and no sweep is needed.
class WallSlide {
 public:
  SUREFOOT_INLINE WallSlide(const MotorBody& body, const Batch& batch, bool grounded)
      : body_{body}, batch_{batch}, grounded_{grounded} {}

  /// For a kernel to fill.
  SUREFOOT_INLINE TouchedWalls* walls() { return &walls_; }

  /// Replaces a move by the one that the walls leave of it. Returns false if it hits none of them, or if one
  /// might be a step from `floor_height`.
  SUREFOOT_INLINE bool run(float floor_height, Float3& move) {
    const Float3 wish = move;
    while (const TouchedWall* wall = first_hit(move)) {
      if (unlikely(wall->point.y() <= floor_height + body_.step_height()) ||
          unlikely(!planes_.add(wall->normal))) {
        return false;
      }
      hits_[planes_.size() - 1] = wall;
      move = grounded_ ? along_floor(wish) : clip_in_air(body_, planes_, wish, body_.min_walkable_y());
      if (is_negligible(move)) {
        move = {};
        break;
      }
      // The move now runs along this wall.
      if (walls_.count == 1) {
        break;
      }
    }
    return !planes_.empty();
  }

  /// Records the contacts, and takes from both velocities what the walls stop.
  SUREFOOT_INLINE void report(const MoveRequest& request, MoveResult& result) const {
    const NearSet& set = body_.set();
    result.hit_wall = true;
    for (unsigned i = 0; i < planes_.size(); ++i) {
      const TouchedWall& wall = *hits_[i];
      record_contact(set, request, {wall.point, wall.normal}, owner_of(wall), result);
    }
    const Float3 velocity = set.direction_to_local(request.velocity);
    const Float3 momentum = set.direction_to_local(request.momentum);
    const Float3 slid = deflected(velocity);
    apply_change(set, slid, result.velocity);
    apply_change(set, have_same_bits(velocity, momentum) ? slid : deflected(momentum), result.momentum);
  }

 private:
  [[nodiscard]] SUREFOOT_INLINE Float3 along_floor(Float3 v) const { return at_height(planes_.slide(v), 0); }
  [[nodiscard]] SUREFOOT_INLINE Float3 deflected(Float3 v) const {
    return grounded_ ? along_floor(v) : deflect_in_air(body_, planes_, v, body_.min_walkable_y());
  }
  [[nodiscard]] SUREFOOT_INLINE const Owner& owner_of(const TouchedWall& wall) const {
    return batch_.owners[batch_.owner[wall.column]];
  }

  /// The wall that a sweep would report, or null.
  [[nodiscard]] SUREFOOT_INLINE const TouchedWall* first_hit(Float3 move) const {
    const TouchedWall* best = nullptr;
    float best_rate = min_rate_of(move);
    for (const TouchedWall& wall : std::span{walls_.list.data(), walls_.count}) {
      const float rate = -dot(wall.normal, move);
      const bool wins_tie = unlikely(rate == best_rate) && best != nullptr &&
                            ranks_before(owner_of(wall).id, batch_.index[wall.column], wall.normal,
                                         piece_at(batch_, best->column), best->normal);
      if ((rate > best_rate || wins_tie) && wall.gap - rate <= -tolerance::touch) {
        best = &wall;
        best_rate = rate;
      }
    }
    return best;
  }

  const MotorBody& body_;
  const Batch& batch_;
  bool grounded_;
  TouchedWalls walls_;
  Planes planes_;
  /// The wall of each plane.
  std::array<const TouchedWall*, TouchedWalls::capacity> hits_;
  static_assert(TouchedWalls::capacity < max_slides, "the stages would give up first");
};

}  // namespace surefoot::detail
