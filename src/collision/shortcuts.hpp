#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "collision/mesh_tree.hpp"
#include "math/float3.hpp"

namespace surefoot::detail {

// The core module of the JavaScript package has a size limit.
#ifdef SUREFOOT_WEB_CORE
inline constexpr bool has_shortcuts = false;
#else
inline constexpr bool has_shortcuts = true;
#endif

/// The deepest branches of a mesh's tree that cover one cell of a grid between them. Their boxes are cut down
/// to the cell and held in whole steps, a byte for each face, so that all are compared at once.
struct alignas(64) Shortcut {
  static constexpr unsigned capacity = 31;
  static constexpr float max_step = 126;

  /// The three lower faces, and then the three upper faces. Upper faces are counted down from `max_step`, so
  /// a smaller byte always means a larger box. Unused columns hold a byte that is above every step.
  std::array<std::array<std::uint8_t, capacity + 1>, 6> faces;
  /// One bit a child, set when it is a leaf.
  std::uint32_t leaf_columns;
  std::array<std::uint32_t, capacity> child;
};

/// A grid over a mesh, which takes a small query all or most of the way down the mesh's tree in one step.
class Shortcuts {
 public:
  Shortcuts() = default;
  /// Builds the finest useful grid that fits in `bytes`.
  Shortcuts(const MeshTree& tree, const Box& bounds, std::size_t bytes);

  /// A branch may touch the query only if its lower faces are at most `lower`, and its upper faces at most
  /// `upper`.
  struct Search {
    const Shortcut* cell;
    Float3 lower;
    Float3 upper;
  };

  /// Whether a query is small enough for `search`.
  [[nodiscard]] SUREFOOT_INLINE static bool can_answer(const Box& box) {
    return contains({{}, overhang}, {{}, box.max - box.min});
  }
  /// The cell whose branches hold every triangle that touches the box. The grid must not be empty.
  [[nodiscard]] SUREFOOT_INLINE Search search(const Box& box) const {
    const Float3 place = place_of(box.min);
    const Float3 cell = truncated(place);
    return {&cell_at(place), steps_of(box.max, cell), uniform(Shortcut::max_step) - steps_of(box.min, cell)};
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] std::size_t memory_bytes() const { return cells_.capacity() * sizeof(Shortcut); }

 private:
  /// A query's lowest corner selects its cell, so a cell covers this much beyond its upper faces. A larger
  /// query starts at the root (m).
  static constexpr Float3 overhang{1.6F, 3, 1.6F};

  /// The nearest place in the grid, in cells along each axis.
  [[nodiscard]] SUREFOOT_INLINE Float3 place_of(Float3 point) const {
    return min(max((point - origin_) * per_metre_, {}), last_cell_);
  }
  [[nodiscard]] SUREFOOT_INLINE const Shortcut& cell_at(Float3 place) const {
    const auto whole = [](float part) { return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(part)); };
    return cells_[whole(place.x()) * column_size_ + whole(place.z()) * layers_ + whole(place.y())];
  }
  /// Rounding keeps order, so boxes that touch still do.
  [[nodiscard]] SUREFOOT_INLINE Float3 steps_of(Float3 point, Float3 cell) const {
    const Float3 steps{((point - origin_) * per_metre_ - cell).v * steps_per_cell_.v};
    return min(max(steps, {}), uniform(Shortcut::max_step));
  }
  [[nodiscard]] Shortcut shortcut_for(const MeshTree& tree, const Box& region, Float3 cell) const;

  Float3 origin_{};
  Float3 last_cell_{};
  Float3 steps_per_cell_{};
  float per_metre_ = 0;
  /// The number of cells with the same x, and with the same x and z.
  std::size_t column_size_ = 0;
  std::size_t layers_ = 0;
  std::vector<Shortcut> cells_;
};

}  // namespace surefoot::detail
