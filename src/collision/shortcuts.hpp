#pragma once

#include <cstddef>
#include <vector>

#include "collision/mesh_tree.hpp"
#include "math/float3.hpp"

namespace surefoot::detail {

/// A grid over a mesh, which takes a small query most of the way down the mesh's tree in one step. Each cell
/// has a node of its own, whose children are the deepest parts of the tree that cover the cell between them.
class Shortcuts {
 public:
  Shortcuts() = default;
  /// Builds the finest useful grid that fits in `bytes`.
  Shortcuts(const MeshTree& tree, const Box& bounds, std::size_t bytes);

  /// A node whose subtree holds every triangle that touches the box.
  [[nodiscard]] SUREFOOT_INLINE const Node* start_for(const Box& box, const Node* root) const {
    if (cells_.empty() || !contains({{}, overhang}, {{}, box.max - box.min})) [[unlikely]] {
      return root;
    }
    const Float3 place = min(max((box.min - origin_) * per_metre_, {}), last_cell_);
    return &cells_[(static_cast<int>(place.x()) * rows_ + static_cast<int>(place.z())) * layers_ +
                   static_cast<int>(place.y())];
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] std::size_t memory_bytes() const { return cells_.capacity() * sizeof(Node); }

 private:
  /// A query's lowest corner selects its cell, so a cell covers this much beyond its upper faces. A larger
  /// query starts at the root (m).
  static constexpr Float3 overhang{1.6F, 3, 1.6F};

  Float3 origin_{};
  Float3 last_cell_{};
  float per_metre_ = 0;
  int rows_ = 0;
  int layers_ = 0;
  std::vector<Node> cells_;
};

}  // namespace surefoot::detail
