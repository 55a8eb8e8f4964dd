#include "collision/convex_hull.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "math/bounds.hpp"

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
    for (std::size_t settled = 0; settled < faces_.size();) {
      const HullFace face = faces_[settled];
      const std::uint32_t point = furthest([&](std::uint32_t i) { return height(face, i); });
      if (height(face, point) > 0) {
        add(point);
      } else {
        ++settled;
      }
    }
    return faces_;
  }

 private:
  [[nodiscard]] std::int64_t height(const HullFace& face, std::uint32_t point) const {
    const GridPoint area = area_vector(grid_[face[0]], grid_[face[1]], grid_[face[2]]);
    const GridPoint offset = difference(grid_[point], grid_[face[0]]);
    return area[0] * offset[0] + area[1] * offset[1] + area[2] * offset[2];
  }

  /// Ties go to the greater point, which is always a corner.
  template <class Measure>
  [[nodiscard]] std::uint32_t furthest(Measure measure) const {
    std::uint32_t best = 0;
    std::int64_t most = measure(0);
    for (std::uint32_t i = 1; i < grid_.size(); ++i) {
      const std::int64_t amount = measure(i);
      if (amount > most || (amount == most && grid_[i] > grid_[best])) {
        best = i;
        most = amount;
      }
    }
    return best;
  }

  bool start() {
    const std::uint32_t a = furthest([&](std::uint32_t i) { return grid_[i][0]; });
    std::uint32_t b = furthest([&](std::uint32_t i) { return extent(difference(grid_[i], grid_[a])); });
    std::uint32_t c =
        furthest([&](std::uint32_t i) { return extent(area_vector(grid_[a], grid_[b], grid_[i])); });
    const std::uint32_t d = furthest([&](std::uint32_t i) { return std::abs(height({a, b, c}, i)); });
    if (height({a, b, c}, d) > 0) {
      std::swap(b, c);
    }
    faces_ = {{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}};
    return height({a, b, c}, d) != 0;
  }

  /// Replaces the faces that the point can see by a fan from it to their rim.
  void add(std::uint32_t point) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::erase_if(faces_, [&](const HullFace& face) {
      const bool visible = height(face, point) > 0;
      for (std::size_t i = 0; visible && i < 3; ++i) {
        edges.emplace_back(face[i], face[(i + 1) % 3]);
      }
      return visible;
    });
    std::sort(edges.begin(), edges.end());
    for (const auto& [from, to] : edges) {
      if (!std::binary_search(edges.begin(), edges.end(), std::pair{to, from})) {
        faces_.push_back({from, to, point});
      }
    }
  }

  std::vector<GridPoint> grid_;
  std::vector<HullFace> faces_;
};

}  // namespace

std::vector<HullFace> convex_hull_faces(std::span<const Vec3f> points) {
  return points.size() < 4 ? std::vector<HullFace>{} : Builder{points}.build();
}

}  // namespace surefoot::detail
