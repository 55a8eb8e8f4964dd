#include "formats/brush.hpp"

#include <cmath>
#include <numeric>

#include "level/builder.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Polygon = std::vector<Vec3>;

/// A point this near a plane is on it (map units: a quarter of a millimetre). The planes are floats.
constexpr double on_plane = 0.01;
/// A distance larger than any map (map units).
constexpr double map_extent = 1 << 20;
/// How far a patch's triangles may stray from its curve (map units). Quake 3's own collision is coarser.
constexpr double patch_error = 2;
constexpr double max_patch_steps = 16;
/// A face is kept if proving it hidden would take more fragments than this. Keeping a face is always safe.
constexpr std::size_t max_fragments = 64;
constexpr std::size_t max_neighbours = 256;

double height_over(const Plane& plane, Vec3 point) { return dot(plane.normal, point) - plane.offset; }

struct Halves {
  Polygon front;
  Polygon back;
};

/// Splits a polygon by a plane. A polygon that lies in the plane counts as behind it.
Halves cut(Polygon polygon, const Plane& plane) {
  const auto in_front = [&](Vec3 p) { return height_over(plane, p) > on_plane; };
  const auto behind = [&](Vec3 p) { return height_over(plane, p) < -on_plane; };
  if (std::none_of(polygon.begin(), polygon.end(), in_front)) {
    return {{}, std::move(polygon)};
  }
  if (std::none_of(polygon.begin(), polygon.end(), behind)) {
    return {std::move(polygon), {}};
  }
  Halves halves;
  for (std::size_t at = 0; at < polygon.size(); ++at) {
    const Vec3 a = polygon[at];
    const Vec3 b = polygon[(at + 1) % polygon.size()];
    if (!behind(a)) {
      halves.front.push_back(a);
    }
    if (!in_front(a)) {
      halves.back.push_back(a);
    }
    if ((in_front(a) && behind(b)) || (behind(a) && in_front(b))) {
      const Vec3 crossing = a + (b - a) * (height_over(plane, a) / dot(plane.normal, a - b));
      halves.front.push_back(crossing);
      halves.back.push_back(crossing);
    }
  }
  return halves;
}

Polygon whole_plane(const Plane& plane) {
  const Vec3 axis = std::abs(plane.normal.z) > 0.5 ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 u = normalized(cross(plane.normal, axis)) * (4 * map_extent);
  const Vec3 v = cross(plane.normal, u);
  const Vec3 middle = plane.normal * plane.offset;
  return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

/// Mappers build on a grid. Snapping to it gives the faces that share a corner exactly the same vertex.
double snapped(double value) {
  const double nearest = std::floor(value * 8 + 0.5) / 8;
  return std::abs(value - nearest) < on_plane / 2 ? nearest : value;
}

Polygon tidied(const Polygon& polygon) {
  Polygon kept;
  for (const Vec3 p : polygon) {
    if (length(p) > 2 * map_extent) {
      fail("a brush is not closed on all sides");
    }
    const Vec3 corner{snapped(p.x), snapped(p.y), snapped(p.z)};
    if (kept.empty() || (length(corner - kept.back()) > on_plane && length(corner - kept[0]) > on_plane)) {
      kept.push_back(corner);
    }
  }
  return kept;
}

bool lies_in(const Polygon& polygon, const Plane& plane) {
  return std::all_of(polygon.begin(), polygon.end(),
                     [&](Vec3 p) { return std::abs(height_over(plane, p)) <= on_plane; });
}

/// Adds to `exposed` the pieces of a face that the brush does not cover.
void subtract(const Polygon& piece, Vec3 normal, const ConvexBrush& brush, std::vector<Polygon>& exposed) {
  const std::size_t before = exposed.size();
  Polygon inside = piece;
  for (const Plane& plane : brush.planes) {
    // True if the face is coplanar with a side of the brush, and faces the same way.
    const bool flush = lies_in(inside, plane) && dot(plane.normal, normal) > -0.99;
    Halves halves = cut(std::move(inside), plane);
    if (flush || halves.back.empty()) {
      exposed.resize(before);
      exposed.push_back(piece);
      return;
    }
    if (!halves.front.empty()) {
      exposed.push_back(std::move(halves.front));
    }
    inside = std::move(halves.back);
  }
}

bool is_hidden(const Polygon& face, Vec3 normal, const std::vector<const ConvexBrush*>& neighbours) {
  const Bounds box = bounds_of(face);
  std::vector<Polygon> exposed{face};
  for (const ConvexBrush* neighbour : neighbours) {
    if (!touch(box, neighbour->bounds, on_plane)) {
      continue;
    }
    for (const Polygon& piece : std::exchange(exposed, {})) {
      subtract(piece, normal, *neighbour, exposed);
    }
    if (exposed.empty() || exposed.size() > max_fragments) {
      break;
    }
  }
  return exposed.empty();
}

/// For each brush, the brushes whose bounding boxes touch its own.
std::vector<std::vector<const ConvexBrush*>> find_neighbours(std::span<const ConvexBrush> brushes) {
  std::vector<std::size_t> order(brushes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return brushes[a].bounds.min.x < brushes[b].bounds.min.x;
  });
  std::vector<std::vector<const ConvexBrush*>> neighbours(brushes.size());
  const auto introduce = [&](std::size_t a, std::size_t b) {
    if (neighbours[a].size() < max_neighbours && !brushes[b].faces.empty()) {
      neighbours[a].push_back(&brushes[b]);
    }
  };
  for (auto a = order.begin(); a != order.end(); ++a) {
    const Bounds& box = brushes[*a].bounds;
    for (auto b = a + 1; b != order.end() && brushes[*b].bounds.min.x <= box.max.x + on_plane; ++b) {
      if (touch(box, brushes[*b].bounds, on_plane)) {
        introduce(*a, *b);
        introduce(*b, *a);
      }
    }
  }
  return neighbours;
}

/// A position along one direction of a patch: the first of three control lines, and the Bézier parameter.
struct PatchStep {
  std::size_t first = 0;
  double t = 0;
};

/// Each line has `count` control points, `along` apart, and the lines start `across` apart.
std::vector<PatchStep> patch_steps(std::span<const Vec3> controls, std::size_t count, std::size_t along,
                                   std::size_t across) {
  std::vector<PatchStep> steps{{0, 0}};
  for (std::size_t first = 0; first + 2 < count; first += 2) {
    double bulge = 0;
    for (std::size_t line = 0; line < controls.size() / count; ++line) {
      const std::size_t at = line * across + first * along;
      bulge = std::max(bulge, length(controls[at] - controls[at + along] * 2 + controls[at + 2 * along]) / 4);
    }
    const int pieces =
        static_cast<int>(std::clamp(std::ceil(std::sqrt(bulge / patch_error)), 1.0, max_patch_steps));
    for (int piece = 1; piece <= pieces; ++piece) {
      steps.push_back({first, static_cast<double>(piece) / pieces});
    }
  }
  return steps;
}

/// The curve is evaluated from differences, so that it is exact when the three points coincide.
Vec3 bezier(Vec3 a, Vec3 b, Vec3 c, double t) {
  const Vec3 first = a + (b - a) * t;
  return first + (b + (c - b) * t - first) * t;
}

}  // namespace

ConvexBrush::ConvexBrush(std::vector<Plane> sides) : planes{std::move(sides)} {
  for (std::size_t side = 0; side < planes.size(); ++side) {
    Polygon polygon = whole_plane(planes[side]);
    for (std::size_t other = 0; other < planes.size() && !polygon.empty(); ++other) {
      const bool repeated = other < side && planes[other].normal == planes[side].normal &&
                            planes[other].offset == planes[side].offset;
      polygon = repeated ? Polygon{} : cut(std::move(polygon), planes[other]).back;
    }
    polygon = tidied(polygon);
    const Bounds box = bounds_of(polygon);
    if (length(area_vector(polygon)) > 2 * on_plane * length(box.max - box.min)) {
      faces.push_back({side, std::move(polygon)});
    }
  }
  bounds = bounds_of(corners());
}

std::vector<Vec3> ConvexBrush::corners() const {
  std::vector<Vec3> all;
  for (const BrushFace& face : faces) {
    all.insert(all.end(), face.corners.begin(), face.corners.end());
  }
  return all;
}

bool ConvexBrush::overlaps(const Bounds& box) const {
  const Vec3 half = (box.max - box.min) / 2;
  return touch(bounds, box, -on_plane) && std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) {
           const Vec3 n = plane.normal;
           const double reach = std::abs(n.x) * half.x + std::abs(n.y) * half.y + std::abs(n.z) * half.z;
           return height_over(plane, centre_of(box)) < reach - on_plane;
         });
}

void remove_hidden_faces(std::span<ConvexBrush> brushes) {
  const auto neighbours = find_neighbours(brushes);
  for (std::size_t at = 0; at < brushes.size(); ++at) {
    std::erase_if(brushes[at].faces, [&](const BrushFace& face) {
      return is_hidden(face.corners, brushes[at].planes[face.side].normal, neighbours[at]);
    });
  }
}

Mesh tessellate_patch(std::span<const Vec3> controls, std::size_t columns) {
  const std::vector<PatchStep> across = patch_steps(controls, columns, 1, columns);
  const std::vector<PatchStep> down = patch_steps(controls, controls.size() / columns, columns, 1);
  check_triangle_count(std::uint64_t{2} * across.size() * down.size());
  Mesh mesh;
  for (const PatchStep row : down) {
    for (const PatchStep column : across) {
      const auto line = [&](std::size_t offset) {
        const Vec3* points = &controls[(row.first + offset) * columns + column.first];
        return bezier(points[0], points[1], points[2], column.t);
      };
      mesh.vertices.push_back(bezier(line(0), line(1), line(2), row.t));
    }
  }
  const auto width = static_cast<std::uint32_t>(across.size());
  for (std::uint32_t at = 0; at + width < mesh.vertices.size(); ++at) {
    if (at % width != width - 1) {
      mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + width, at + 1, at + width + 1, at + width});
    }
  }
  return mesh;
}

}  // namespace surefoot::io
