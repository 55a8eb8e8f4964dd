#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "motor/body.hpp"

namespace surefoot::detail {

/// How a collider moves in this tick. Time runs from 0 at the tick's start to 1 at its end. In between, the
/// collider's origin goes in a straight line, and it turns the short way about one axis.
struct Mover {
  ColliderId id = no_collider;
  bool one_way = false;
  Pose from{};
  Pose to{};

  Mover() = default;
  /// A teleported collider has stood at its new pose for the whole tick.
  explicit Mover(const Collider& collider)
      : id{collider.id},
        one_way{collider.one_way},
        from{collider.moved && !collider.teleported ? collider.previous_pose : collider.pose},
        to{collider.pose} {}

  [[nodiscard]] Pose pose_at(double time) const;
  /// Where a point that is fixed to the collider goes between two times.
  [[nodiscard]] Vec3 carry(Vec3 point, double start, double end) const;
  /// About how far it turns in the tick (radians).
  [[nodiscard]] double turn() const;
};

/// A straight move of the feet in part of a tick.
struct Leg {
  Vec3 from{};
  Vec3 to{};
  double start = 0;
  double end = 1;

  [[nodiscard]] Vec3 at(double share) const { return share == 1 ? to : from + (to - from) * share; }
  [[nodiscard]] double time_at(double share) const {
    return share == 1 ? end : start + (end - start) * share;
  }
};

/// A surface that is in the way of a leg.
struct Obstacle {
  /// The share of the leg at which the two meet, and the share up to which the normal holds.
  double share = 0;
  double valid_until = 1;
  Vec3 normal{};
  /// The leg's end must move this far along the normal to clear the surface (m).
  double depth = 0;
  /// How far the hull moves against the surface's collider in the whole leg (m).
  double travel = 0;
};

/// Tests a hull against movers. The world has each at the end of the tick, so the hull is taken into the
/// mover's own space, where the mover stands still and the hull moves and turns.
class MoverSweep {
 public:
  MoverSweep(Probe& probe, const MotorBody& body, const Hull& hull)
      : probe_{probe}, body_{body}, hull_{hull} {}

  /// The most that a mover may turn in one straight sweep (radians).
  [[nodiscard]] double max_turn() const;
  [[nodiscard]] bool overlaps(const Mover& mover, Vec3 feet, double time) const;
  /// The first surface of the mover that the hull meets. A mover that the hull is deep inside is no obstacle.
  [[nodiscard]] std::optional<Obstacle> sweep(const Mover& mover, const Leg& leg) const;

  /// Calls `visit(mover)` for each mover that may touch a leg during the tick, in rising order of id.
  template <class Visit>
  void for_each_near(const Leg& leg, Visit visit) const {
    // The world cannot be asked a second question while it answers one, so the movers are taken in pages.
    std::array<Mover, 8> page;
    std::optional<ColliderId> last;
    for (std::size_t count = page.size(); count == page.size(); last = page.back().id) {
      count = list_near(leg, last, page);
      std::for_each_n(page.begin(), count, visit);
    }
  }

 private:
  std::size_t list_near(const Leg& leg, std::optional<ColliderId> after, std::span<Mover> out) const;
  [[nodiscard]] std::optional<Obstacle> sweep_straight(const Mover& mover, const Leg& leg) const;

  Probe& probe_;
  const MotorBody& body_;
  const Hull& hull_;
};

}  // namespace surefoot::detail
