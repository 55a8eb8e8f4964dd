#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "collision/batch.hpp"
#include "collision/mesh_tree.hpp"
#include "collision/shortcuts.hpp"
#include "math/paged_list.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::detail {

class NearSet;

/// More than the error of a few float operations on a point.
SUREFOOT_INLINE Float3 rounding_at(Float3 point) {
  constexpr float share = 4 * std::numeric_limits<float>::epsilon();
  return abs(point) * share;
}

/// A mesh, how its vertices become local ones, and which of them are wanted.
struct Placement {
  const Node* nodes;
  const Leaf* leaves;
  /// Null unless the leaves are packed.
  const std::uint32_t* packed;
  /// Null unless the mesh has shortcuts.
  const Shortcuts* shortcuts;
  /// The local origin in the mesh's space, as the sum of two floats, so that subtracting it loses nothing.
  Float3 origin_high;
  Float3 origin_low;
  bool rotated;
  /// Where the mesh's X, Y and Z axes point. Set only when rotated.
  std::array<Float3, 3> axes;
  /// All that is within `radius` of this box is wanted, in the mesh's space. The centre and half are of the
  /// same box.
  Box box;
  float radius;
  /// The box around all that is wanted.
  Box bounds;
  Float3 centre;
  Float3 half;
  /// Whether even a leaf that is not wide could touch the box and have a vertex beyond
  /// `tolerance::far_vertex`.
  bool may_reach_far;
  /// Whether all that is wanted lies within `tolerance::close_range`.
  bool is_close;
};

/// A walk of a tree pauses once it has found this many leaves.
inline constexpr unsigned found_at_once = 32;

/// A search of a `ColliderTree` that is in progress. It has no default values, so it costs nothing to make.
struct TreeSearch {
  /// Each level of the tree tells its children apart by at least one more bit of their keys.
  static constexpr unsigned max_depth = 160;

  Box box;
  unsigned pending_count;
  /// The node that was visited last.
  const Node* last_node;
  std::array<std::uint32_t, found_at_once + 2 * tree_width> found;
  /// The nodes that are still to be visited.
  std::array<std::uint32_t, tree_width*(max_depth + 2)> pending;
};

/// A level triangle of a batch that a volume rests on.
struct LevelFloor {
  /// The middle of the bottom of the volume's box. The caller sets it.
  Float3 sole;
  /// It points straight up, and has the signed zeros that a sweep would report.
  Float3 normal;
  unsigned column;
};

/// An upright triangle of a batch whose face a volume touches, as a sweep into it would report it.
struct TouchedWall {
  Float3 normal;
  Float3 point;
  float gap;
  unsigned column;
};
struct TouchedWalls {
  static constexpr unsigned capacity = 6;

  std::array<TouchedWall, capacity> list;
  unsigned count = 0;
};

/// The loops that are built once for each instruction set.
struct Kernels {
  Simd simd;
  /// Goes on with a search, and returns how many items it put in `found`.
  unsigned (*search)(const PagedList<Node>& nodes, TreeSearch& search);
  /// Adds to the set a mesh's wanted triangles.
  void (*collect)(const Placement& placement, NearSet& set, Batch& batch);
  /// Pads the last set of lanes with NaN, which fails every test.
  void (*close)(Batch& batch);
  /// Each replaces `best` if a triangle of the batch beats it.
  void (*sweep)(const Batch& batch, const Cast& cast, LocalHit& best);
  void (*overlap)(const Batch& batch, const Volume& volume, LocalOverlap& best);
  /// Lists the columns of the triangles that touch a box and are at least this level, and returns how many.
  unsigned (*list)(const Batch& batch, const Box& box, float min_upright, std::uint16_t* columns);
  /// True only if a hull, stretched down by `stretch`, hits nothing during a move and touches nothing but
  /// upright walls. Otherwise it may fill `walls`, unless that is null. It then lists all the faces that the
  /// hull touches but level floor, and they are all upright and solid from both sides.
  bool (*is_flight_clear)(const Batch& batch, const Volume& hull, float stretch, const Float3& move,
                          TouchedWalls* walls);
  /// The same for a level move, which may also touch level floor, and must end on a standable face of that
  /// floor.
  bool (*is_walk_clear)(const Batch& batch, const Volume& hull, const Float3& move, LevelFloor& floor,
                        TouchedWalls* walls);
  /// Does what `collect` does for a small box, and reads nothing of its tree.
  void (*collect_box)(const Float3& half_extents, Placement& placement, NearSet& set, Batch& batch);
};

/// Null when this build or this processor lacks the instruction set.
const Kernels* kernels_for(Simd simd);
const Kernels& active_kernels();

// What `collect` asks of the set.
void make_room(NearSet& set);
void add_far_triangle(NearSet& set, const Leaf& leaf, unsigned column);

}  // namespace surefoot::detail
