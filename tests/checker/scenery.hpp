#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "checker/distance.hpp"
#include "surefoot/hull.hpp"
#include "surefoot/world.hpp"

namespace surefoot::checker {

/// One solid thing, in world space.
struct Piece {
  enum class Kind : std::uint8_t { triangle, capsule, cylinder, interior };

  Bounds bounds{};
  Kind kind = Kind::triangle;
  ColliderId collider = no_collider;
  /// A triangle's corners, or in the first two the ends of a capsule or a cylinder.
  Corners corners{};
  Vec3 normal{};
  double radius = 0;
  /// The faces of a convex solid's interior. They are triangle pieces too.
  std::vector<Plane> planes{};
};

/// A copy of a world's solids as they stand now, in a plain grid. Triggers and one-way colliders are left
/// out. Any number of threads may read it.
class Scenery {
 public:
  /// `layers` are the solid ones; empty means all.
  explicit Scenery(const World& world, const NameSet& layers = {}, std::span<const ColliderId> left_out = {});
  /// One shape in its own space, whether its collider is solid or not.
  Scenery(const Shape& shape, ColliderId id);

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  /// Replaces `out` with the pieces that may touch the box.
  void find(const Bounds& box, std::vector<const Piece*>& out) const;

 private:
  void add(const Shape& shape, const Collider& collider);
  void file(std::uint32_t index);

  std::vector<Piece> pieces_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
  /// Pieces that would fill too many cells. Every search looks at them.
  std::vector<std::uint32_t> huge_;
};

/// A hull in a place. `frame` turns +Y to its up.
struct Body {
  Hull hull{};
  Vec3 feet{};
  Quat frame{};
  /// It matters only for a long body.
  Attitude attitude{};
};

/// From the position of a long body to the feet of its front end. It is zero for an upright hull.
Vec3 front_of(const Body& body);
/// The upright capsule at the front of a long body, with `end` at 1, or at its back, with `end` at -1.
Body end_of(const Body& body, double end);

/// For a long body, this is the centre of its trunk.
Vec3 centre_of(const Body& body);
/// The largest ball about a hull's centre. It stands for the hull wherever the hull may turn.
Body core_of(const Body& body);
/// The same body, in the space of something that has this pose.
Body seen_from(const Pose& pose, const Body& body);

struct Clearance {
  /// To the nearest solid (m). Negative: that deep inside it.
  double distance = 0;
  ColliderId collider = no_collider;
};

/// Measures hulls against a scenery. It remembers the pieces around the last place, so use one a thread.
class Gauge {
 public:
  explicit Gauge(const Scenery& scenery) : scenery_{&scenery} {}

  /// Looks no further than `limit`, and answers `limit` when nothing is nearer.
  Clearance clearance(const Body& body, double limit = 0.01);

  /// Whether the hull can get from where it is to `to` by some way no longer than about `reach`. The way may
  /// bend, and may cut half a radius into solids, which is too little to pass through any.
  bool has_passage(const Body& body, Vec3 to, double reach);

  bool has_straight_passage(const Body& body, Vec3 to);

 private:
  bool fits(Body body, Vec3 feet);

  const Scenery* scenery_;
  Bounds covered_{};
  std::vector<const Piece*> near_;
};

}  // namespace surefoot::checker
