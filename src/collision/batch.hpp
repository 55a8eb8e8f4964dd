#pragma once

#include <array>
#include <cstdint>

#include "collision/mesh_tree.hpp"
#include "collision/region.hpp"
#include "collision/shortcuts.hpp"
#include "collision/tolerances.hpp"
#include "math/float3.hpp"
#include "math/hints.hpp"
#include "math/prefetch.hpp"
#include "surefoot/collider.hpp"

// The plain data that the kernels work on. Everything is in the near set's local space, where Y is up.
namespace surefoot::detail {

/// What queries need to know of a collider. It has no default values, so arrays of it cost nothing to make.
struct Owner {
  ColliderId id;
  std::uint32_t layer;
  std::array<std::uint32_t, NameSet::capacity> tags;
  float friction;
  bool standable;
  bool one_way;
  bool moved;
  bool one_sided : 1;
  bool dynamic : 1;
};

SUREFOOT_INLINE_LARGE void set_owner(Owner& owner, const Collider& collider) {
  owner.id = collider.id;
  owner.layer = collider.layer.hash();
  owner.tags = __builtin_bit_cast(decltype(owner.tags), collider.tags);
  owner.friction = static_cast<float>(collider.friction);
  owner.standable = collider.standable;
  owner.one_way = collider.one_way && !collider.trigger;
  owner.moved = collider.moved;
  owner.one_sided = collider.one_sided && !collider.trigger;
  owner.dynamic = collider.dynamic;
}

/// A sphere, a capsule or a cylinder. It is stored in doubles, because a sphere may be as large as a planet.
struct Rounded {
  std::array<double, 3> end_a;
  std::array<double, 3> end_b;
  double radius;
  /// It contains the shape, rounding included.
  Region region;
  std::uint32_t owner;
  bool is_cylinder;
};

/// Parts of the world that a fetch read. The same character's next fetch will most likely need them again.
/// They are only ever prefetched, never read.
using Trail = std::array<const void*, 8>;
/// The places in a trail. Those with a plural name take all up to the next.
enum TrailPlace : std::uint8_t {
  mesh_shortcut = 0,
  mesh_node = 1,
  mesh_leaves = 2,
  world_list = 4,  ///< The node or the cell in which the colliders were found.
  world_colliders = 5
};

SUREFOOT_INLINE void leave_trail(Trail& trail, unsigned place, const void* part) {
  if (has_prefetch) {
    trail[place] = part;
  }
}

SUREFOOT_INLINE void prefetch_trail(const Trail& trail) {
  const auto fetch = [&trail](unsigned place, std::size_t size) {
    if (trail[place] != nullptr) {
      prefetch(trail[place], 0, size - cache_line + 1);
    }
  };
  fetch(mesh_shortcut, sizeof(Shortcut));
  fetch(mesh_node, sizeof(Node));
  fetch(mesh_leaves, sizeof(Leaf));
  fetch(mesh_leaves + 1, sizeof(Leaf));
  if (trail[world_list] != nullptr) {
    for (unsigned place = world_list; place < trail.size(); ++place) {
      fetch(place, 3 * cache_line);
    }
  }
}

/// Some or all of the geometry near a hull. Triangles are stored one a column.
struct Batch {
  static constexpr unsigned max_triangles = 256;
  static constexpr unsigned max_rounded = 64;
  static constexpr unsigned max_owners = 96;
  /// Kernels read and write whole sets of lanes, so each row has room for one more.
  static constexpr unsigned row_length = max_triangles + tree_width;

  alignas(32) std::array<std::array<float, row_length>, row_count> rows;
  /// The normal and the offset of a plane in front of each triangle, if `has_separators` is set. They only
  /// save work: see kernels/separators.hpp.
  alignas(32) mutable std::array<std::array<float, max_triangles>, 4> separators;
  std::array<std::uint32_t, row_length> index;
  std::array<std::uint32_t, row_length> material;
  std::array<std::uint8_t, row_length> owner;
  std::array<Rounded, max_rounded> rounded;
  std::array<Owner, max_owners> owners;
  unsigned triangle_count;
  unsigned rounded_count;
  unsigned owner_count;
  /// The last set of lanes is already padded with NaN.
  bool is_padded;
  mutable bool has_separators;
  Trail trail{};

  [[nodiscard]] SUREFOOT_INLINE Float3 at(unsigned row, unsigned column) const {
    return {rows[row][column], rows[row + 1][column], rows[row + 2][column]};
  }
};

#ifdef SUREFOOT_WEB_CORE
inline constexpr bool has_long_bodies = false;
#else
inline constexpr bool has_long_bodies = true;
#endif

/// An upright box, rounded by a radius. A capsule's box is its axis, and a ray's is a point.
struct Volume {
  Float3 centre;
  Float3 half;
  float radius;
  /// For a long body, the distance in plan from its middle to the axis of each end. The other members
  /// describe an end's capsule as if it stood at the middle. The kernels never see a long body: see
  /// long_body/.
  float spine = 0;

  [[nodiscard]] SUREFOOT_INLINE bool is_long() const { return has_long_bodies && unlikely(spine > 0); }
  [[nodiscard]] SUREFOOT_INLINE bool is_box() const { return unlikely(half.x() > 0); }
  [[nodiscard]] SUREFOOT_INLINE bool is_point() const { return unlikely(radius + half.x() <= 0); }
  [[nodiscard]] SUREFOOT_INLINE Volume shifted(Float3 by) const { return {by + centre, half, radius, spine}; }
  [[nodiscard]] SUREFOOT_INLINE Volume stretched_down(float by) const {
    return {centre - vertical(by / 2), half + vertical(by / 2), radius};
  }
  /// Scales the volume about the origin.
  [[nodiscard]] SUREFOOT_INLINE Volume scaled(float by) const {
    return {centre * by, half * by, radius * by, spine * by};
  }
  /// From the centre to the furthest point along a unit vector.
  [[nodiscard]] SUREFOOT_INLINE float reach(Float3 along) const { return dot(abs(along), half) + radius; }
  /// The bounds of a long body hold it at any yaw and pitch.
  [[nodiscard]] SUREFOOT_INLINE Box swept_bounds(Float3 move, float margin = tolerance::margin) const {
    margin += has_long_bodies ? spine * tolerance::max_spine_gradient : 0;
    return grown({min(centre, centre + move), max(centre, centre + move)}, half + uniform(radius + margin));
  }
  [[nodiscard]] SUREFOOT_INLINE_LARGE Region swept_region(Float3 move,
                                                          float margin = tolerance::margin) const {
    return {grown({min(centre, centre + move), max(centre, centre + move)}, half), radius + margin};
  }
};

/// A volume and the displacement along which it is swept.
struct Cast {
  Volume volume;
  Float3 move;
  /// A surface is hit only if the absolute vertical part of its normal is in this range.
  float min_upright = 0;
  float max_upright = 2;

  [[nodiscard]] SUREFOOT_INLINE bool filters_by_slope() const {
    return unlikely(min_upright > 0) || unlikely(max_upright < 2);
  }
};

/// A move that nears a surface by less than this runs along it.
SUREFOOT_INLINE float min_rate_of(Float3 move) { return dot(abs(move), uniform(tolerance::parallel)); }

/// A triangle or a rounded shape of the world.
struct Piece {
  Owner owner;
  std::uint32_t index;
  std::uint32_t material;
};

SUREFOOT_INLINE Piece piece_at(const Batch& batch, unsigned column) {
  return {batch.owners[batch.owner[column]], batch.index[column], batch.material[column]};
}

struct LocalHit {
  /// No hit has an order above 1.
  static constexpr float none = 2;

  /// The time by which hits are sorted. On an edge it is later than `fraction`, because of
  /// `tolerance::edge_slop`.
  float order;
  float fraction;
  /// The distance to the face before the move, which is slightly negative if the volume has sunk in. Set only
  /// when `on_face` is true.
  float gap;
  /// The volume's foremost point met the inside of a face, and `point` is that point. Otherwise it met an
  /// edge or a corner.
  bool on_face;
  /// The face is a curved one, of a sphere, a capsule or a cylinder.
  bool on_rounded;
  Float3 normal;
  Float3 face_normal;
  Float3 point;
  /// The triangle's corners. Set only when `on_face` is false. On a cylinder, all three are `point`.
  std::array<Float3, 3> corners;
  Piece piece;
  /// Set only for a long body: 1 if its front end was hit, -1 for its back end, and 0 for its trunk.
  float end;

  SUREFOOT_INLINE explicit operator bool() const { return order < none; }
  /// Whether the volume lies flat against the triangle, wherever on it they touch.
  [[nodiscard]] SUREFOOT_INLINE bool flush() const {
    return likely(on_face) || dot(normal, face_normal) > 0.99999F;
  }
};

struct LocalOverlap {
  /// The depth is 0 if there is no overlap.
  float depth;
  Float3 normal;
  Piece piece;
  /// The volume's centre is inside a solid, and this is the shortest way out.
  bool buried;

  SUREFOOT_INLINE explicit operator bool() const { return depth > 0; }
};

/// The last tie-break, which makes every answer independent of the order in which the world gave it.
SUREFOOT_INLINE bool ranks_before(ColliderId id, std::uint32_t index, Float3 normal, const Piece& other,
                                  Float3 other_normal) {
  if (id != other.owner.id) {
    return id < other.owner.id;
  }
  if (normal.y() != other_normal.y()) {
    return normal.y() > other_normal.y();
  }
  if (normal.x() != other_normal.x()) {
    return normal.x() > other_normal.x();
  }
  return normal.z() != other_normal.z() ? normal.z() > other_normal.z() : index < other.index;
}

/// The earliest hit wins. In a tie, a face beats an edge, and then the surface that is hit most squarely
/// wins.
SUREFOOT_INLINE bool beats(const LocalHit& best, float order, bool on_face, Float3 normal, Float3 move,
                           ColliderId id, std::uint32_t index) {
  if (order != best.order) [[likely]] {
    return order < best.order;
  }
  if (on_face != best.on_face) {
    return on_face;
  }
  const float along = dot(normal, move);
  const float best_along = dot(best.normal, move);
  return along != best_along ? along < best_along : ranks_before(id, index, normal, best.piece, best.normal);
}

/// The deepest overlap wins, and then the one that pushes up most.
SUREFOOT_INLINE bool beats(const LocalOverlap& best, float depth, Float3 normal, ColliderId id,
                           std::uint32_t index) {
  if (depth != best.depth) {
    return depth > best.depth;
  }
  return normal.y() != best.normal.y() ? normal.y() > best.normal.y()
                                       : ranks_before(id, index, normal, best.piece, best.normal);
}

/// Whether a cast is stopped by a surface at all. A one-way surface stops only a hull that comes down on
/// its front from clear above it.
SUREFOOT_INLINE bool stops(const Cast& cast, const Owner& owner, Float3 normal, Float3 front, float gap) {
  constexpr float min_one_way_rise = 0.3F;
  if (min(abs(normal.y()), abs(front.y())) < cast.min_upright ||
      max(abs(normal.y()), abs(front.y())) > cast.max_upright) {
    return false;
  }
  return !owner.one_way ||
         (front.y() > min_one_way_rise && normal.y() > min_one_way_rise && gap > -tolerance::inside);
}

}  // namespace surefoot::detail
