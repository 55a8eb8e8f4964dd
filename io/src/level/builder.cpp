#include "level/builder.hpp"

#include <cmath>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// Static meshes are split into cubes of this size, each with its own origin (m). A float is accurate to 0.03
/// mm anywhere in such a cube.
constexpr double region_size = 1024;
/// A flat trigger or collider is thickened to this, so that it has an inside (m).
constexpr double min_thickness = 0.02;

Vec3 checked(Vec3 p) {
  if (!(std::abs(p.x) <= max_coordinate && std::abs(p.y) <= max_coordinate &&
        std::abs(p.z) <= max_coordinate)) {
    fail("the point ({}, {}, {}) is not finite, or is more than {:g} m out", p.x, p.y, p.z, max_coordinate);
  }
  return p;
}

Vec3f offset_of(Vec3 corner, Vec3 origin) {
  constexpr double max_reach = 5e6;  // m. Well inside what a Shape takes.
  if (length(corner - origin) > max_reach) {
    fail("a triangle reaches to ({}, {}, {}), more than {:g} km from its middle", corner.x, corner.y,
         corner.z, max_reach / 1000);
  }
  return narrow(corner - origin);
}

Vec3 region_of(Vec3 p) {
  return Vec3{std::floor(p.x / region_size + 0.5), std::floor(p.y / region_size + 0.5),
              std::floor(p.z / region_size + 0.5)} *
         region_size;
}

bool has_area(const std::array<Vec3, 3>& corners, Vec3 origin) {
  constexpr double rounding = 1e-12;  // Height over length, for corners that were in line before a transform.
  const Vec3 a = narrow(corners[0] - origin);
  const Vec3 b = narrow(corners[1] - origin);
  const Vec3 c = narrow(corners[2] - origin);
  const double size = length_squared(corners[1] - corners[0]) + length_squared(corners[2] - corners[0]);
  return cross(b - a, c - a) != Vec3{} && length(area_vector(corners)) > rounding * size;
}

/// A key that is equal for two styles exactly when they behave and look the same.
std::string describe(const Part& style) {
  const Collider& c = style.collider;
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{} {} {} {} {} {}", style.layer, joined(style.tags, "\t"),
                     style.zone, style.label, style.color, c.standable, c.one_way, c.one_sided, c.friction,
                     c.conveyor.x, c.conveyor.y, c.conveyor.z);
}

bool are_box_corners(const std::vector<Vec3>& points, const Bounds& box) {
  const std::vector<Vec3> corners = corners_of(box);
  return std::all_of(corners.begin(), corners.end(), [&](Vec3 corner) {
    return std::find(points.begin(), points.end(), corner) != points.end();
  });
}

Vec3 furthest(const std::vector<Vec3>& points, auto distance) {
  return *std::max_element(points.begin(), points.end(), [&](Vec3 a, Vec3 b) {
    return distance(a - points[0]) < distance(b - points[0]);
  }) - points[0];
}

void thicken_if_flat(std::vector<Vec3>& points) {
  const Vec3 along = normalized(furthest(points, [](Vec3 v) { return length(v); }));
  const Vec3 across = furthest(points, [&](Vec3 v) { return length(cross(v, along)); });
  const Vec3 normal = normalized(cross(along, across));
  const Vec3 out = furthest(points, [&](Vec3 v) { return std::abs(dot(v, normal)); });
  if (normal == Vec3{}) {
    fail("its points lie on one line, so it has no inside");
  }
  if (std::abs(dot(out, normal)) < min_thickness / 100) {
    for (const Vec3 p : std::exchange(points, {})) {
      points.insert(points.end(), {p + normal * (min_thickness / 2), p - normal * (min_thickness / 2)});
    }
  }
}

void clear_geometry(Part& part) {
  part.vertices = {};
  part.indices = {};
  part.materials = {};
  part.heights = {};
  part.collider.pose = {};
}

Mesh take_mesh(Part& part) {
  Mesh mesh;
  if (part.kind == ShapeKind::mesh || part.kind == ShapeKind::convex_hull) {
    mesh = {{part.vertices.begin(), part.vertices.end()}, std::move(part.indices), std::move(part.materials)};
  } else {
    for (const Triangle& triangle : surface_of(part)) {
      mesh.add_fan(std::array<Vec3, 3>{triangle.corners[0], triangle.corners[1], triangle.corners[2]});
    }
  }
  mesh.transform(Affine::from(part.collider.pose));
  clear_geometry(part);
  return mesh;
}

}  // namespace

void check_triangle_count(std::uint64_t count) {
  if (count > Shape::max_triangles) {
    fail("it has at least {} triangles, and the limit is {}", count, Shape::max_triangles);
  }
}

LevelBuilder::LevelBuilder(Level level) : level_{std::move(level)} {
  for (std::uint32_t number = 0; number < level_.materials.size(); ++number) {
    material_numbers_.emplace(level_.materials[number], number);
  }
  for (const Part& part : level_.parts) {
    count_triangles(part.indices.size() / 3);
  }
}

void LevelBuilder::count_triangles(std::uint64_t more) { check_triangle_count(triangles_ += more); }

std::uint32_t LevelBuilder::material(const std::string& name) {
  const auto [entry, fresh] =
      material_numbers_.try_emplace(name, static_cast<std::uint32_t>(level_.materials.size()));
  if (fresh) {
    level_.materials.push_back(name);
  }
  return entry->second;
}

void LevelBuilder::convert_style(Part& style) const {
  Vec3& vector = style.collider.zone.vector;
  const Name zone{style.zone};
  if (zone == Name{"jump_pad"} || zone == Name{"teleport"}) {
    vector = checked(to_level_.point(vector));
  } else if (zone == Name{"gravity"}) {
    vector = normalized(to_level_.vector(vector));
  }
  PartMotion& motion = style.motion;
  motion.velocity = to_level_.vector(motion.velocity);
  motion.pivot = to_level_.point(motion.pivot);
  motion.speed *= length(to_level_.x);
  for (Vec3& stop : motion.path) {
    stop = to_level_.vector(stop);
  }
  for (Sway& sway : motion.sway) {
    sway.offset = to_level_.vector(sway.offset);
    // An angle keeps its size under any scale, and a mirror reverses its sense.
    sway.angle = normalized(to_level_.vector(sway.angle)) *
                 (to_level_.mirrors() ? -length(sway.angle) : length(sway.angle));
  }
}

std::size_t LevelBuilder::store(Part part) {
  if (level_.parts.size() == max_parts) {
    fail("it has more than {} colliders", max_parts);
  }
  Collider& collider = part.collider;
  collider.id = static_cast<ColliderId>(level_.parts.size());
  collider.layer = Name{part.layer};
  collider.zone.kind = Name{part.zone};
  collider.tags = {};
  for (const std::string& tag : part.tags) {
    if (!collider.tags.insert(Name{tag})) {
      fail("it has {} tags, and a collider holds {}", part.tags.size(), NameSet::capacity);
    }
  }
  checked(collider.pose.position);
  level_.parts.push_back(std::move(part));
  return level_.parts.size() - 1;
}

std::size_t LevelBuilder::mesh_part(const Part& style, const std::string& kind, Vec3 origin) {
  const auto [entry, fresh] = merged_.try_emplace({kind, {origin.x, origin.y, origin.z}});
  if (fresh) {
    entry->second = store(style);
    level_.parts.back().collider.pose = {origin, {}};
  } else if (Part& part = level_.parts[entry->second]; part.name != style.name) {
    part.name.clear();
  }
  return entry->second;
}

void LevelBuilder::add_mesh(Mesh mesh, Part style) {
  if (style.collider.trigger) {
    std::vector<Vec3> used;
    for (const std::uint32_t index : mesh.indices) {
      used.push_back(mesh.vertices[index]);
    }
    add_convex(std::move(used), std::move(style));
    return;
  }
  count_triangles(mesh.indices.size() / 3);
  mesh.transform(to_level_);
  convert_style(style);
  style.kind = ShapeKind::mesh;
  style.collider.conveyor =
      normalized(to_level_.vector(style.collider.conveyor)) * length(style.collider.conveyor);
  const bool moves = style.motion.moves();
  const std::string kind = moves ? fmt::format("mover {}", level_.parts.size()) : describe(style);

  // For each vertex, the part that it was added to and its index there.
  constexpr std::size_t nowhere = max_parts;
  std::vector<std::pair<std::size_t, std::uint32_t>> placed(mesh.vertices.size(), {nowhere, 0});
  std::size_t current = nowhere;
  for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
    const std::span indices{&mesh.indices[triangle * 3], 3};
    const std::array corners{checked(mesh.vertices[indices[0]]), checked(mesh.vertices[indices[1]]),
                             checked(mesh.vertices[indices[2]])};
    const Vec3 origin = moves ? style.motion.pivot : region_of((corners[0] + corners[1] + corners[2]) / 3);
    if (!has_area(corners, origin)) {
      ++level_.dropped_triangles;
      continue;
    }
    if (current == nowhere || level_.parts[current].collider.pose.position != origin) {
      current = mesh_part(style, kind, origin);
    }
    Part& part = level_.parts[current];
    for (const std::uint32_t index : indices) {
      if (placed[index].first != current) {
        placed[index] = {current, static_cast<std::uint32_t>(part.vertices.size())};
        part.vertices.push_back(offset_of(mesh.vertices[index], origin));
      }
      part.indices.push_back(placed[index].second);
    }
    part.materials.push_back(mesh.materials.empty() ? 0 : mesh.materials[triangle]);
  }
}

void LevelBuilder::add_convex(std::vector<Vec3> points, Part style) {
  if (points.empty()) {
    return;
  }
  count_triangles(std::max<std::size_t>(points.size() / 3, 12));
  for (Vec3& point : points) {
    point = checked(to_level_.point(point));
  }
  thicken_if_flat(points);
  convert_style(style);
  const Bounds box = bounds_of(points);
  style.collider.pose = {centre_of(box), {}};
  if (are_box_corners(points, box)) {
    style.kind = ShapeKind::box;
    style.half_extents = (box.max - box.min) * 0.5;
  } else {
    style.kind = ShapeKind::convex_hull;
    std::sort(points.begin(), points.end(),
              [](Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    for (const Vec3 point : points) {
      style.vertices.push_back(narrow(point - centre_of(box)));
    }
  }
  must(make_shape(style));
  store(std::move(style));
}

void LevelBuilder::add_part(Part part) {
  const bool sheet = part.kind == ShapeKind::mesh || part.kind == ShapeKind::height_field;
  if (part.kind == ShapeKind::mesh || !to_level_.keeps_shape()) {
    part.collider.conveyor = rotate(part.collider.pose.rotation, part.collider.conveyor);
    Mesh mesh = take_mesh(part);
    sheet ? add_mesh(std::move(mesh), std::move(part))
          : add_convex(std::move(mesh.vertices), std::move(part));
    return;
  }
  count_triangles(std::max<std::size_t>(part.heights.size() * 2, 12));
  convert_style(part);
  const double scale = length(to_level_.x);
  Pose& pose = part.collider.pose;
  pose = {to_level_.point(pose.position), to_level_.rotation() * pose.rotation};
  part.half_extents = checked(part.half_extents * scale);
  part.radius *= scale;
  part.height *= scale;
  part.cell_size *= scale;
  for (Vec3f& vertex : part.vertices) {
    vertex = narrow(checked(vertex * scale));
  }
  for (float& height : part.heights) {
    height = narrow(checked({0, height * scale, 0})).y;
  }
  must(make_shape(part));
  store(std::move(part));
}

void LevelBuilder::add_spawn(Spawn spawn) {
  spawn.position = checked(to_level_.point(spawn.position));
  level_.spawns.push_back(std::move(spawn));
}

void LevelBuilder::add_goal(Goal goal) {
  goal.position = checked(to_level_.point(goal.position));
  level_.goals.push_back(std::move(goal));
}

void LevelBuilder::add_hint(const std::string& hint) {
  if (std::find(level_.hints.begin(), level_.hints.end(), hint) == level_.hints.end()) {
    level_.hints.push_back(hint);
  }
}

void LevelBuilder::add_level(Level level) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(level.materials.size());
  for (const std::string& name : level.materials) {
    numbers.push_back(material(name));
  }
  for (Part& part : level.parts) {
    for (std::uint32_t& number : part.materials) {
      number = numbers[number];
    }
    add_part(std::move(part));
  }
  const bool turns = to_level_.x != Vec3{length(to_level_.x), 0, 0} || to_level_.z.z < 0;
  for (Spawn& spawn : level.spawns) {
    spawn.yaw = turns ? yaw_of(to_level_.vector(forward_of(spawn.yaw))) : spawn.yaw;
    add_spawn(std::move(spawn));
  }
  for (Goal& goal : level.goals) {
    add_goal(std::move(goal));
  }
  for (const std::string& hint : level.hints) {
    add_hint(hint);
  }
  count_triangles(level.spawns.size() + level.goals.size());
  level_.dropped_triangles += level.dropped_triangles;
}

}  // namespace surefoot::io
