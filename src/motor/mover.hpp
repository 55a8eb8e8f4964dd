#pragma once

#include <optional>

#include "collision/collider_motion.hpp"
#include "collision/in_id_order.hpp"
#include "motor/body.hpp"
#include "motor/half_spaces.hpp"

namespace surefoot::detail {

/// A straight move of the feet in part of a tick.
struct Leg {
  Vec3 from{};
  Vec3 to{};
  double start = 0;
  double end = 1;

  [[nodiscard]] Vec3 at(double share) const { return share == 1 ? to : from + (to - from) * share; }
  [[nodiscard]] double time_at(double part) const { return part == 1 ? end : start + (end - start) * part; }
};

/// A surface that is in the way of a leg.
struct Obstacle {
  /// The share of the leg at which the hull hits the surface, and the share up to which the normal holds.
  double share = 0;
  double valid_until = 1;
  /// The shifts of the leg's end that clear the surface.
  HalfSpace limit;
  /// How far the hull moves relative to the surface's collider in the whole leg (m).
  double travel = 0;
};

/// Tests a hull against movers. The world has each mover at its pose for the end of the tick, so the hull is
/// taken into the mover's own space, where the mover stands still and the hull moves and turns.
class MoverSweep {
 public:
  MoverSweep(Probe& probe, const MotorBody& body) : probe_{probe}, body_{body} {}

  /// The most that a mover may turn in one straight sweep (radians).
  [[nodiscard]] double max_turn() const;
  [[nodiscard]] bool overlaps(const Mover& mover, Vec3 feet, double time) const;
  /// The first surface of the mover that the hull hits. A mover that the hull is deep inside is no obstacle.
  [[nodiscard]] std::optional<Obstacle> sweep(const Mover& mover, const Leg& leg);
  /// Whether the last sweep came to a place where the mover left the hull no room.
  [[nodiscard]] bool was_wedged() const { return was_wedged_; }

  /// Calls `visit(mover)` for each mover that may touch a leg during the tick, in rising order of id.
  template <class Visit>
  void for_each_near(const Leg& leg, Visit visit) const {
    NearSet& set = body_.set();
    const Box around = body_.shape().swept_bounds(set.direction_to_local(leg.to - leg.from));
    for_each_in_id_order<Mover>(set, leg.from, around, {.movers = true}, [&](const Mover& mover) {
      visit(mover);
      return true;
    });
  }

 private:
  [[nodiscard]] std::optional<Obstacle> sweep_straight(const Mover& mover, const Leg& leg);

  Probe& probe_;
  const MotorBody& body_;
  bool was_wedged_ = false;
};

/// Whether a collider that touches the hull moves with the reference frame, given the frame's velocity at the
/// feet.
inline bool moves_with_frame(const MotorBody& body, ColliderId id, Float3 feet, Vec3 frame_velocity,
                             double dt) {
  NearSet& set = body.set();
  bool found = false;
  set.describe(body.at(feet).swept_bounds({}), {.only = id}, [&](const Collider& mover) {
    found = length(velocity_at(mover, set.to_world(feet), dt) - frame_velocity) < same_frame_speed;
  });
  return found;
}

}  // namespace surefoot::detail
