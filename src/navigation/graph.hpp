#pragma once

#include <span>
#include <vector>

#include "collision/id_map.hpp"
#include "navigation/lattice.hpp"
#include "navigation/repertoire.hpp"

namespace surefoot::detail::nav {

using NodeId = std::uint32_t;
using PatchId = std::uint32_t;
inline constexpr NodeId no_node = 0xffffffffU;

/// What is stored of a place. Its column is known from where it is stored.
struct Sample {
  enum Flag : std::uint8_t {
    brink = 1,      ///< One step from here leads to a drop or a hazard.
    submerged = 2,  ///< The place is below the level at which the character floats.
    explored = 4,   ///< The place can be reached from a seed, and its links have been searched for.
  };
  /// An offset of this many units is one cell.
  static constexpr double offset_units = 254;

  float y = 0;
  /// The offset from the column's centre, at which the hull did not fit.
  std::int8_t dx = 0;
  std::int8_t dz = 0;
  std::uint8_t gait = 0;
  std::uint8_t flags = 0;
  /// The index in `Graph::areas` of the ground's tags and the zones around the place.
  std::uint16_t area = 0;
  /// A bit for each neighbour that the character can walk or swim to.
  std::uint16_t edges = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  /// Whether the character can walk on in all eight directions.
  [[nodiscard]] bool is_open() const { return (edges & 0xffU) == 0xffU; }
};

struct Node : Sample {
  PatchId patch = 0;
  Vec3 position{};
  Cell column{};
  std::array<NodeId, neighbours> next{};

  [[nodiscard]] bool is_like(const Node& other) const { return gait == other.gait && area == other.area; }
};

/// A half-open range of indices.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
    return std::span{items}.subspan(first, end - first);
  }
};

/// A square of columns. It is the unit of a rebake.
struct Block {
  Cell index{};
  /// Where each column's nodes start. Within a column they are in order of falling height.
  std::array<NodeId, block_columns + 1> first{};
  /// The space that the search for this block's links depended on.
  std::optional<Bounds> reach{};
};

/// Nodes of one block, gait and area, each of which can walk to all the others.
struct Patch {
  Run nodes{};
  Run portals{};
  Run links{};
  /// The node that is nearest to the middle.
  NodeId centre = 0;
};

/// A walk from one patch into another, at the middle of their border.
struct Portal {
  PatchId to = 0;
  NodeId entry = 0;
};

/// The nodes at a link's positions.
struct LinkNodes {
  NodeId start = 0;
  NodeId take_off = 0;
  NodeId aim = 0;
  NodeId landing = 0;
};

struct Graph {
  Repertoire repertoire;
  std::vector<NameSet> areas{NameSet{}};
  /// These are in the order of their indices, and the nodes follow that order.
  std::vector<Block> blocks{};
  std::vector<Node> nodes{};
  /// Two parallel lists, in the order of the patches in which the links start.
  std::vector<NavLink> links{};
  std::vector<LinkNodes> link_nodes{};

  // The rest is derived from the above.
  IdMap block_numbers{};
  double lowest = 0;
  std::vector<Patch> patches{};
  std::vector<NodeId> patch_nodes{};
  std::vector<Portal> portals{};
  std::uint64_t hash = 0;

  [[nodiscard]] double cell() const { return repertoire.cell; }
  [[nodiscard]] Vec3 position(NodeId node) const { return nodes[node].position; }
  [[nodiscard]] Cell column_at(Vec3 point) const;
  [[nodiscard]] Vec3 position_of(Cell column, const Sample& sample) const;
  [[nodiscard]] Run column(Cell index) const;
  /// The node in a column that is nearest to a height.
  [[nodiscard]] NodeId nearest_in(Cell index, double y) const;
  /// The node that an edge from this one would lead to, whether or not there is such an edge.
  [[nodiscard]] NodeId beside(NodeId node, unsigned direction) const;

  /// The node nearest to a point, of those up to `rings` columns to the side, `above` m over it and `below` m
  /// under it. With `only_explored`, it ignores the nodes that no seed leads to.
  [[nodiscard]] NodeId locate(Vec3 point, int rings, double above, double below,
                              bool only_explored = false) const;
  /// The node that stands for the start or the goal of a path, which may be in the air.
  [[nodiscard]] NodeId snap(Vec3 point, bool only_explored = false) const {
    constexpr int rings = 3;
    return locate(point, rings, repertoire.height() / 2, 2 * repertoire.height(), only_explored);
  }
  /// The node on which a character with its feet here stands or floats.
  [[nodiscard]] NodeId node_under(Vec3 feet, int rings) const;
  /// Whether two nodes are in one patch, or the character can walk from the first's patch into the second's.
  [[nodiscard]] bool leads_into(NodeId from, NodeId to) const;

  /// A link with the positions and gaits of these nodes. Its run-up is along one of the lattice's directions.
  [[nodiscard]] NavLink link_between(const LinkNodes& ends, unsigned direction,
                                     const LinkInputs& inputs) const;

  /// Appends a block, which must come after all the others. `counts` has the number of samples in each
  /// column.
  void add_block(Cell index, std::span<const std::uint8_t> counts, std::span<const Sample> samples);
  /// Derives the neighbours, patches and portals from the edges. Returns false if an edge leads nowhere.
  bool connect();
  /// Sorts the links into their patches, and computes the hash.
  void index_links();
};

/// A finished graph, without the ground that no seed leads to.
Graph pruned(const Graph& graph);

}  // namespace surefoot::detail::nav
