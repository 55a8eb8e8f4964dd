#include "surefoot/io/level.hpp"

#include <string_view>
#include <unordered_map>

#include "level/geometry.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

std::vector<Triangle> facets_of_capsule(double radius, double height) {
  constexpr int rings = 6;  // In each cap.
  constexpr int sectors = 4 * rings;
  const auto at = [&](int ring, int sector) {
    const bool upper = ring > rings;
    const SinCos latitude = sin_cos_degrees((ring - rings - (upper ? 1 : 0)) * 90.0 / rings);
    const SinCos longitude = sin_cos_degrees(sector * 360.0 / sectors);
    const Vec3 centre{0, (height / 2 - radius) * (upper ? 1 : -1), 0};
    return narrow(centre +
                  Vec3{latitude.cos * longitude.sin, latitude.sin, latitude.cos * longitude.cos} * radius);
  };
  std::vector<Triangle> facets;
  const auto add = [&](Vec3f a, Vec3f b, Vec3f c) {
    if (a != b && b != c && c != a) {
      facets.push_back({{a, b, c}, static_cast<std::uint32_t>(facets.size())});
    }
  };
  for (int ring = 0; ring <= 2 * rings; ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      add(at(ring, sector), at(ring, sector + 1), at(ring + 1, sector + 1));
      add(at(ring, sector), at(ring + 1, sector + 1), at(ring + 1, sector));
    }
  }
  return facets;
}

/// Only a sway with a phase starts away from the collider's pose.
Pose start_pose(const Part& part) { return part.motion.sway.empty() ? part.collider.pose : pose_at(part, 0); }

void for_each_solid_triangle(const Level& level, auto visit) {
  for (const Part& part : level.parts) {
    if (part.collider.trigger) {
      continue;
    }
    const Pose pose = start_pose(part);
    for (const Triangle& triangle : surface_of(part)) {
      const auto& [a, b, c] = triangle.corners;
      visit(std::array{to_world(pose, a), to_world(pose, b), to_world(pose, c)});
    }
  }
}

/// Builds each mesh or hull once, however many parts are instances of it.
class SharedShapes {
 public:
  Shape shape_of(const Part& part) {
    if (part.kind != ShapeKind::mesh && part.kind != ShapeKind::convex_hull) {
      return must(make_shape(part));
    }
    const auto known = shapes_.find(&part);
    return (known != shapes_.end() ? known : shapes_.emplace(&part, must(make_shape(part))).first)->second;
  }

 private:
  struct SameGeometry {
    std::size_t operator()(const Part* part) const {
      const auto bytes = std::as_bytes(std::span{part->vertices});
      return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    bool operator()(const Part* a, const Part* b) const {
      return a->kind == b->kind && a->vertices == b->vertices && a->indices == b->indices &&
             a->materials == b->materials;
    }
  };

  std::unordered_map<const Part*, Shape, SameGeometry, SameGeometry> shapes_;
};

}  // namespace

Result<Shape> make_shape(const Part& part) {
  switch (part.kind) {
    case ShapeKind::box:
      return Shape::box(part.half_extents);
    case ShapeKind::sphere:
      return Shape::sphere(part.radius);
    case ShapeKind::capsule:
      return Shape::capsule(part.radius, part.height);
    case ShapeKind::cylinder:
      return Shape::cylinder(part.radius, part.height);
    case ShapeKind::plane:
      return Shape::plane();
    case ShapeKind::convex_hull:
      return Shape::convex_hull(part.vertices);
    case ShapeKind::height_field:
      return Shape::height_field(part.heights, part.columns, part.cell_size);
    case ShapeKind::mesh:
      break;
  }
  return Shape::mesh(part.vertices, part.indices, part.materials);
}

Result<World> build_world(const Level& level) {
  return guarded([&] {
    World world;
    SharedShapes shapes;
    for (const Part& part : level.parts) {
      within(fmt::format("collider {} \"{}\"", part.collider.id, part.name), [&] {
        const ColliderId id = must(world.add(shapes.shape_of(part), part.collider));
        if (const Pose start = start_pose(part); start != part.collider.pose) {
          must(world.move(id, start, start));
        }
      });
    }
    return world;
  });
}

std::vector<Triangle> surface_of(const Part& part) {
  if (part.kind == ShapeKind::sphere || part.kind == ShapeKind::capsule) {
    return facets_of_capsule(part.radius, part.kind == ShapeKind::sphere ? 2 * part.radius : part.height);
  }
  if (part.kind == ShapeKind::cylinder) {
    constexpr int sides = 24;
    Part prism{.kind = ShapeKind::convex_hull};
    for (int side = 0; side < sides; ++side) {
      const Vec3 rim = forward_of(360.0 * side / sides) * part.radius;
      const Vec3 half{0, part.height / 2, 0};
      prism.vertices.insert(prism.vertices.end(), {narrow(rim - half), narrow(rim + half)});
    }
    return surface_of(prism);
  }
  if (part.kind != ShapeKind::mesh) {
    const Result<Shape> shape = make_shape(part);
    return shape ? shape->triangles() : std::vector<Triangle>{};
  }
  std::vector<Triangle> triangles(part.indices.size() / 3);
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const auto corner = [&](std::size_t which) { return part.vertices[part.indices[index * 3 + which]]; };
    triangles[index] = {
        {corner(0), corner(1), corner(2)}, index, part.materials.empty() ? 0 : part.materials[index]};
  }
  return triangles;
}

std::vector<std::array<Vec3, 3>> solid_triangles(const Level& level) {
  std::vector<std::array<Vec3, 3>> triangles;
  for_each_solid_triangle(level, [&](const std::array<Vec3, 3>& corners) { triangles.push_back(corners); });
  return triangles;
}

std::optional<Bounds> solid_bounds(const Level& level) {
  std::optional<Bounds> box;
  for_each_solid_triangle(level, [&](const std::array<Vec3, 3>& corners) {
    for (const Vec3 corner : corners) {
      box = grown(box.value_or(Bounds{corner, corner}), corner);
    }
  });
  return box;
}

}  // namespace surefoot::io
