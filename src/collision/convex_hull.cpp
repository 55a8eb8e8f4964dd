#include "collision/convex_hull.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <utility>

#include "math/bounds.hpp"
#include "math/sort.hpp"

namespace surefoot::detail {
namespace {

/// The points are snapped to a grid with this many cells across, on which the side test below is exact in
/// 64-bit integers. Coplanar points, which are the rule in level geometry, then cannot tear the surface.
constexpr double grid_cells = 1 << 20;

using GridPoint = std::array<std::int64_t, 3>;

GridPoint difference(const GridPoint& a, const GridPoint& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

GridPoint area_vector(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
  const GridPoint u = difference(b, a);
  const GridPoint v = difference(c, a);
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

std::int64_t extent(const GridPoint& v) { return std::max({v[0], -v[0], v[1], -v[1], v[2], -v[2]}); }

/// An incremental hull with conflict lists, after Clarkson and Shor: a new face tests only the points that
/// could see one of the two old faces at its horizon edge.
class Builder {
 public:
  explicit Builder(std::span<const Vec3f> points) {
    Bounds bounds{points[0], points[0]};
    for (const Vec3f point : points) {
      bounds = merged(bounds, Bounds{point, point});
    }
    const double size = largest_part(bounds.max - bounds.min);
    for (const Vec3f point : points) {
      const Vec3 cell = (point - bounds.min) * (size > 0 ? grid_cells / size : 0);
      grid_.push_back({std::llround(cell.x), std::llround(cell.y), std::llround(cell.z)});
    }
  }

  std::vector<HullFace> build() {
    if (!start()) {
      return {};
    }
    // Taking the furthest point first leaves out those that lie within a face or along an edge.
    std::vector<HullFace> hull;
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].conflicts.empty()) {
        const HullFace corners = faces_[face].corners;
        add(furthest(faces_[face].conflicts, [&](std::uint32_t i) { return height(corners, i); }), face);
      } else if (!faces_[face].removed) {
        hull.push_back(faces_[face].corners);
      }
    }
    return hull;
  }

 private:
  using Points = std::vector<std::uint32_t>;

  struct Face {
    HullFace corners;
    /// The face across the edge from each corner to the next.
    std::array<std::uint32_t, 3> neighbours;
    /// The points above the face, in ascending order.
    Points conflicts;
    bool removed = false;
  };

  struct HorizonEdge {
    std::uint32_t from;
    std::uint32_t to;
    /// The faces on the two sides of the edge: one that the new point sees, and one that stays.
    std::uint32_t visible;
    std::uint32_t hidden;
  };

  [[nodiscard]] std::int64_t height(const HullFace& face, std::uint32_t point) const {
    const GridPoint area = area_vector(grid_[face[0]], grid_[face[1]], grid_[face[2]]);
    const GridPoint offset = difference(grid_[point], grid_[face[0]]);
    return area[0] * offset[0] + area[1] * offset[1] + area[2] * offset[2];
  }

  /// Ties go to the greater point, which is always a corner.
  template <class Measure>
  [[nodiscard]] std::uint32_t furthest(const Points& among, Measure measure) const {
    std::uint32_t best = among[0];
    std::int64_t max_amount = measure(best);
    for (const std::uint32_t i : among) {
      const std::int64_t amount = measure(i);
      if (amount > max_amount || (amount == max_amount && grid_[i] > grid_[best])) {
        best = i;
        max_amount = amount;
      }
    }
    return best;
  }

  void add_face(const HullFace& corners, const std::array<std::uint32_t, 3>& neighbours,
                const Points& candidates) {
    Face& face = faces_.emplace_back(Face{corners, neighbours, {}});
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(face.conflicts),
                 [&](std::uint32_t point) { return height(corners, point) > 0; });
  }

  bool start() {
    Points all(grid_.size());
    std::iota(all.begin(), all.end(), 0U);
    const std::uint32_t a = furthest(all, [&](std::uint32_t i) { return grid_[i][0]; });
    std::uint32_t b = furthest(all, [&](std::uint32_t i) { return extent(difference(grid_[i], grid_[a])); });
    std::uint32_t c =
        furthest(all, [&](std::uint32_t i) { return extent(area_vector(grid_[a], grid_[b], grid_[i])); });
    const std::uint32_t d = furthest(all, [&](std::uint32_t i) { return std::abs(height({a, b, c}, i)); });
    if (height({a, b, c}, d) > 0) {
      std::swap(b, c);
    }
    add_face({a, b, c}, {1, 2, 3}, all);
    add_face({b, a, d}, {0, 3, 2}, all);
    add_face({c, b, d}, {0, 1, 3}, all);
    add_face({a, c, d}, {0, 2, 1}, all);
    return height({a, b, c}, d) != 0;
  }

  /// Marks the faces that the point sees as removed, starting from one of them, and returns their rim.
  std::vector<HorizonEdge> remove_visible(std::uint32_t point, std::vector<std::uint32_t>& visible) {
    std::vector<HorizonEdge> horizon;
    faces_[visible[0]].removed = true;
    for (std::size_t next = 0; next < visible.size(); ++next) {
      const Face& face = faces_[visible[next]];
      for (std::size_t i = 0; i < 3; ++i) {
        Face& other = faces_[face.neighbours[i]];
        if (height(other.corners, point) <= 0) {
          horizon.push_back({face.corners[i], face.corners[(i + 1) % 3], visible[next], face.neighbours[i]});
        } else if (!std::exchange(other.removed, true)) {
          visible.push_back(face.neighbours[i]);
        }
      }
    }
    sort_items(horizon.begin(), horizon.end(),
               [](const HorizonEdge& a, const HorizonEdge& b) { return a.from < b.from; });
    return horizon;
  }

  /// Replaces the faces that the point can see, of which `seen` is one, by a fan from it to their rim.
  void add(std::uint32_t point, std::uint32_t seen) {
    std::vector<std::uint32_t> visible{seen};
    const std::vector<HorizonEdge> horizon = remove_visible(point, visible);
    const auto first = static_cast<std::uint32_t>(faces_.size());
    Points candidates;
    for (const HorizonEdge& edge : horizon) {
      Face& hidden = faces_[edge.hidden];
      for (std::size_t i = 0; i < 3; ++i) {
        if (hidden.corners[i] == edge.to) {
          hidden.neighbours[i] = static_cast<std::uint32_t>(faces_.size());
        }
      }
      const Points& old = faces_[edge.visible].conflicts;
      candidates.clear();
      std::set_union(old.begin(), old.end(), hidden.conflicts.begin(), hidden.conflicts.end(),
                     std::back_inserter(candidates));
      const auto next = std::partition_point(horizon.begin(), horizon.end(),
                                             [&](const HorizonEdge& other) { return other.from < edge.to; });
      add_face({edge.from, edge.to, point},
               {edge.hidden, first + static_cast<std::uint32_t>(next - horizon.begin()), 0}, candidates);
    }
    for (std::uint32_t face = first; face < faces_.size(); ++face) {
      faces_[faces_[face].neighbours[1]].neighbours[2] = face;
    }
    for (const std::uint32_t face : visible) {
      faces_[face].conflicts = Points{};
    }
  }

  std::vector<GridPoint> grid_;
  std::vector<Face> faces_;
};

}  // namespace

std::vector<HullFace> convex_hull_faces(std::span<const Vec3f> points) {
  return points.size() < 4 ? std::vector<HullFace>{} : Builder{points}.build();
}

}  // namespace surefoot::detail
