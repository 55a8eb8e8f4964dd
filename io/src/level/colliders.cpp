#include "level/colliders.hpp"

#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

/// For each vertex, the first one at the same position. Exporters split a vertex for each normal that it has.
std::vector<std::uint32_t> welded(const std::vector<Vec3>& vertices) {
  std::map<std::array<double, 3>, std::uint32_t> first_at;
  std::vector<std::uint32_t> firsts;
  firsts.reserve(vertices.size());
  for (const Vec3 vertex : vertices) {
    const auto index = static_cast<std::uint32_t>(firsts.size());
    firsts.push_back(is_finite(vertex)
                         ? first_at.try_emplace({vertex.x, vertex.y, vertex.z}, index).first->second
                         : index);
  }
  return firsts;
}

bool has_eight_corners(const Mesh& mesh) {
  std::vector<std::uint32_t> corners = welded(mesh.vertices);
  std::sort(corners.begin(), corners.end());
  return std::unique(corners.begin(), corners.end()) - corners.begin() == 8;
}

/// The points of each connected component of the mesh.
std::map<std::uint32_t, std::vector<Vec3>> connected_pieces(const Mesh& mesh) {
  std::vector<std::uint32_t> parents = welded(mesh.vertices);
  const auto root = [&](std::uint32_t vertex) {
    for (; parents[vertex] != vertex; vertex = parents[vertex]) {
      parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
  };
  for (std::size_t at = 0; at < mesh.indices.size(); ++at) {
    const std::uint32_t first = root(mesh.indices[at - at % 3]);
    parents[root(mesh.indices[at])] = first;
  }
  std::map<std::uint32_t, std::vector<Vec3>> pieces;
  for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    pieces[root(vertex)].push_back(mesh.vertices[vertex]);
  }
  return pieces;
}

/// The direction in which points spread most: the first eigenvector of their covariance, by power iteration.
Vec3 principal_axis(const std::vector<Vec3>& points, Vec3 centre) {
  constexpr int rounds = 64;
  const auto is_nearer = [centre](Vec3 a, Vec3 b) { return length(a - centre) < length(b - centre); };
  Vec3 axis = normalized(*std::max_element(points.begin(), points.end(), is_nearer) - centre);
  for (int round = 0; round < rounds; ++round) {
    Vec3 next{};
    for (const Vec3 point : points) {
      next += (point - centre) * dot(point - centre, axis);
    }
    axis = normalized(next);
  }
  return axis;
}

void add_fitted_capsule(LevelBuilder& out, Mesh mesh, bool is_sphere, const Affine& place,
                        const Part& style) {
  const Bounds box = bounds_of(mesh.vertices);
  const Vec3 size = box.max - box.min;
  const std::array sides{place.y * size.y, place.x * size.x, place.z * size.z};
  const Vec3 longest =
      *std::max_element(sides.begin(), sides.end(), [](Vec3 a, Vec3 b) { return length(a) < length(b); });
  const Vec3 centre = place.point(centre_of(box));
  mesh.transform(place);
  const auto radius_about = [&](Vec3 axis) {
    double radius = 0;
    for (const Vec3 vertex : mesh.vertices) {
      radius = std::max(radius, length(without(vertex - centre, axis)));
    }
    return radius;
  };
  // A capsule that was turned in its mesh, and not by its node, lies along none of the mesh's axes.
  constexpr double clearly_thinner = 0.99;
  const Vec3 principal = principal_axis(mesh.vertices, centre);
  const bool is_turned = radius_about(principal) < radius_about(normalized(longest)) * clearly_thinner;
  const Vec3 axis = is_turned ? principal : normalized(longest);
  double half_length = 0;
  for (const Vec3 vertex : mesh.vertices) {
    half_length = std::max(half_length, std::abs(dot(vertex - centre, axis)));
  }
  const double radius = is_sphere ? length(longest) / 2 : radius_about(axis);
  if (radius > 0) {
    const Quat turn = is_sphere ? Quat{} : rotation_between({0, 1, 0}, axis);
    add_capsule(out, radius, 2 * std::max(is_sphere ? 0 : half_length, radius), Affine::from({centre, turn}),
                style);
  }
}

/// Whether the axes are orthogonal and equally long, to the precision of an exporter's floats.
bool is_uniform(const Affine& place) {
  constexpr double tolerance = 1e-4;  // Relative.
  const double square = length_squared(place.y);
  return std::max({std::abs(length_squared(place.x) - square), std::abs(length_squared(place.z) - square),
                   std::abs(dot(place.x, place.y)), std::abs(dot(place.y, place.z)),
                   std::abs(dot(place.z, place.x))}) < tolerance * square;
}

std::vector<Vec3> facet_corners(const Part& part, const Affine& place) {
  std::vector<Vec3> points;
  for (const Triangle& triangle : surface_of(part)) {
    for (const Vec3f corner : triangle.corners) {
      points.push_back(place.point(corner));
    }
  }
  return points;
}

}  // namespace

std::vector<Vec3> sphere_points(Vec3 centre, double radius) {
  return facet_corners({.kind = ShapeKind::sphere, .radius = 1},
                       Affine::from({centre, {}}, {radius, radius, radius}));
}

void add_capsule(LevelBuilder& out, double radius, double height, const Affine& place, Part style) {
  if (!(height <= max_coordinate)) {
    fail("a sphere or capsule is not finite, or is more than {:g} m long", max_coordinate);
  }
  const ShapeKind kind = height > 2 * radius ? ShapeKind::capsule : ShapeKind::sphere;
  if (!is_uniform(place)) {
    out.add_convex(facet_corners({.kind = kind, .radius = radius, .height = height}, place),
                   std::move(style));
    return;
  }
  style.kind = kind;
  style.radius = radius * length(place.y);
  style.height = height * length(place.y);
  style.collider.pose = {place.origin, rotation_between({0, 1, 0}, normalized(place.y))};
  style.collider.conveyor = rotate(inverse(style.collider.pose.rotation), style.collider.conveyor);
  out.add_part(std::move(style));
}

void add_collider(LevelBuilder& out, Mesh mesh, ColliderForm form, const Affine& place, const Part& style) {
  if (form == ColliderForm::none || mesh.vertices.empty()) {
    return;
  }
  if (form == ColliderForm::sphere || form == ColliderForm::capsule) {
    add_fitted_capsule(out, std::move(mesh), form == ColliderForm::sphere, place, style);
    return;
  }
  if (form == ColliderForm::box || (form == ColliderForm::oriented_box && !has_eight_corners(mesh))) {
    mesh = {corners_of(bounds_of(mesh.vertices))};
  }
  mesh.transform(place);
  if (form == ColliderForm::mesh) {
    out.add_mesh(std::move(mesh), style);
  } else if (form == ColliderForm::convex_pieces) {
    for (auto& piece : connected_pieces(mesh)) {
      out.add_convex(std::move(piece.second), style);
    }
  } else {
    out.add_convex(std::move(mesh.vertices), style);
  }
}

}  // namespace surefoot::io
