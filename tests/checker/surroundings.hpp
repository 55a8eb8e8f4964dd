#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "checker/scenery.hpp"

namespace surefoot::checker {

/// One collider in its own space, with the poses that it had at the last two looks.
class Tracked {
 public:
  Tracked(const Shape& shape, const Collider& description);

  /// As it was when it was first seen.
  Collider collider;
  Pose from;
  Pose to;
  bool teleported = false;

  [[nodiscard]] Pose pose_at(double time) const;
  /// The angle that it turned by (radians).
  [[nodiscard]] double turn() const;
  /// How far the point of it that started here has moved.
  [[nodiscard]] Vec3 displacement(Vec3 point) const;
  /// To a hull in the world, with the collider at a pose. It looks no further than `limit`.
  double clearance(const Body& body, const Pose& pose, double limit);
  /// Measures in the collider's own space.
  [[nodiscard]] Gauge& gauge() { return gauge_; }

 private:
  Bounds bounds_;
  std::unique_ptr<Scenery> scenery_;
  Gauge gauge_;
};

/// The most that movers can have done to a hull in one tick.
struct Influence {
  /// How far its support took it.
  Vec3 carry{};
  /// How far anything within its reach moved against its support, or against the world in the air (m).
  double push = 0;
  /// How far its support's turning can have shifted it (m).
  double lean = 0;
  /// The greatest speed of anything that it stood on or could touch (m/s).
  double speed = 0;
  /// Its support, or something that it could touch, was teleported.
  bool teleported = false;
  /// Its support is a conveyor, which takes it over the surface and so may change its height.
  bool conveyed = false;
};

/// The solids around a character, those that move included. It keeps its own record of their poses, and
/// trusts only the present pose of each collider and whether it was teleported.
class Surroundings {
 public:
  explicit Surroundings(const Scenery& scenery) : fixed_{scenery} {}
  explicit Surroundings(const World& world);

  /// Looks at the world again. What moved since the last look is what moved in the tick.
  void update();

  /// What has never moved.
  [[nodiscard]] Gauge& fixed() { return fixed_; }
  /// To what has moved at any time.
  Clearance mover_clearance(const Body& body, double limit = 0.01);
  Clearance clearance(const Body& body, double limit = 0.01);
  /// The same, with each mover where it was at a time of the last tick, from 0 to 1.
  Clearance clearance_at(double time, const Body& body, double limit = 0.01);
  [[nodiscard]] bool is_one_way(ColliderId id) const;

  Influence influence(const Body& start, const Body& end, ColliderId support, double dt);
  /// A mover that the hull can only have got past by going through it, or `no_collider`. The hull may have
  /// strayed from the straight way by `detour` metres.
  ColliderId crossed_mover(const Body& start, const Body& end, Vec3 carry, double detour);

 private:
  struct Seen {
    ColliderId id = no_collider;
    const Collider* collider = nullptr;
    Pose pose{};
  };

  void list_colliders();
  void copy_fixed();

  const World* world_ = nullptr;
  std::uint64_t revision_ = 0;
  std::vector<Seen> still_;
  std::vector<Tracked> movers_;
  /// The one-way colliders that stand still. The scenery leaves them out.
  std::vector<Tracked> one_way_;
  std::unique_ptr<Scenery> scenery_;
  Gauge fixed_;
};

}  // namespace surefoot::checker
