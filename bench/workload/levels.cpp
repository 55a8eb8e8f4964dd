#include "workload/levels.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "workload/random.hpp"

namespace surefoot::workload {
namespace {

double wave(double metres, double period) { return sin_cos_degrees(360 * metres / period).sin; }

Quat heading(double yaw) { return rotation_about({0, 1, 0}, yaw); }

void add_part(io::Level& level, io::Part part, const Pose& pose = {}) {
  part.collider.id = static_cast<ColliderId>(level.parts.size());
  part.collider.pose = pose;
  level.parts.push_back(std::move(part));
}

/// A square mesh about the origin.
template <class Height>
io::Part grid_mesh(int cells, double cell_size, Height height_at) {
  io::Part mesh;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const double x = (column - cells / 2.0) * cell_size;
      const double z = (row - cells / 2.0) * cell_size;
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      const auto next_row = here + static_cast<std::uint32_t>(cells) + 1;
      mesh.vertices.push_back(narrow({x, height_at(x, z), z}));
      if (row < cells && column < cells) {
        mesh.indices.insert(mesh.indices.end(), {here, next_row, here + 1, here + 1, next_row, next_row + 1});
      }
    }
  }
  return mesh;
}

/// A level of one grid mesh, with a spawn every 8 m at a height of `drop` above it.
template <class Height>
io::Level ground(int cells, double cell_size, double drop, Height height_at) {
  constexpr double spawn_spacing = 8;
  io::Level level;
  add_part(level, grid_mesh(cells, cell_size, height_at));
  const double side = cells * cell_size;
  for (int row = 1; row * spawn_spacing < side; ++row) {
    for (int column = 1; column * spawn_spacing < side; ++column) {
      const double x = column * spawn_spacing - side / 2;
      const double z = row * spawn_spacing - side / 2;
      level.spawns.push_back({{x, height_at(x, z) + drop, z}});
    }
  }
  return level;
}

io::Level level_ground(int cells, double cell_size, double drop) {
  return ground(cells, cell_size, drop, [](double /*x*/, double /*z*/) { return 0.0; });
}

io::Part rock(Random& random) {
  constexpr int point_count = 24;
  const double radius = random.between(0.3, 0.9);
  io::Part part{.kind = ShapeKind::convex_hull};
  for (int point = 0; point < point_count; ++point) {
    const Vec3 direction{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    part.vertices.push_back(narrow(normalized(direction) * radius));
  }
  return part;
}

/// Returns a prop, and the height of its centre above the floor.
std::pair<io::Part, double> prop(std::size_t number, Random& random) {
  switch (number % 4) {
    case 0: {
      const Vec3 half{random.between(0.2, 0.8), random.between(0.1, 0.8), random.between(0.2, 0.8)};
      return {{.kind = ShapeKind::box, .half_extents = half}, half.y};
    }
    case 1: {
      const double radius = random.between(0.2, 0.7);
      return {{.kind = ShapeKind::sphere, .radius = radius}, radius * random.between(0.3, 1)};
    }
    case 2:
      return {
          {.kind = ShapeKind::capsule, .radius = random.between(0.1, 0.3), .height = random.between(2, 4)},
          0.7};
    default:
      return {rock(random), random.between(0, 0.3)};
  }
}

/// Adds the twelve triangles of a box to a mesh.
void add_block(io::Part& mesh, Vec3 min, Vec3 max) {
  for (const Triangle& triangle : io::surface_of({.kind = ShapeKind::box, .half_extents = (max - min) / 2})) {
    for (const Vec3f corner : triangle.corners) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(narrow(corner + (min + max) / 2));
    }
  }
}

io::Part blocks(std::initializer_list<Bounds> boxes) {
  io::Part mesh;
  for (const Bounds& box : boxes) {
    add_block(mesh, box.min, box.max);
  }
  return mesh;
}

/// A room on a raised floor, with a doorway, two steps, a table and a flat roof.
io::Part house(double half, double height) {
  return blocks({{{-half, 0, -half}, {half, 0.45, half}},
                 {{-0.9, 0, half}, {0.9, 0.3, half + 0.35}},
                 {{-0.9, 0, half + 0.35}, {0.9, 0.15, half + 0.7}},
                 {{-half, 0.45, -half}, {half, height, 0.2 - half}},
                 {{-half, 0.45, -half}, {0.2 - half, height, half}},
                 {{half - 0.2, 0.45, -half}, {half, height, half}},
                 {{-half, 0.45, half - 0.2}, {-0.7, height, half}},
                 {{0.7, 0.45, half - 0.2}, {half, height, half}},
                 {{-0.7, 2.6, half - 0.2}, {0.7, height, half}},
                 {{-0.8, 0.45, -1.5}, {0.8, 1.2, -0.7}},
                 {{-half - 0.3, height, -half - 0.3}, {half + 0.3, height + 0.2, half + 0.3}}});
}

io::Part fence() {
  io::Part mesh = blocks({{{-1.5, 0.3, -0.02}, {1.5, 0.4, 0.02}}, {{-1.5, 0.8, -0.02}, {1.5, 0.9, 0.02}}});
  for (int post = -2; post <= 2; ++post) {
    add_block(mesh, {post * 0.75 - 0.05, 0, -0.05}, {post * 0.75 + 0.05, 1.1, 0.05});
  }
  return mesh;
}

io::Part stairs() {
  io::Part mesh;
  for (int step = 0; step < 6; ++step) {
    add_block(mesh, {-0.8, 0, step * 0.3 - 0.9}, {0.8, 0.18 * (step + 1), step * 0.3 - 0.6});
  }
  return mesh;
}

io::Part bench() {
  return blocks({{{-0.9, 0.4, -0.25}, {0.9, 0.45, 0.25}},
                 {{-0.9, 0.45, -0.25}, {0.9, 0.9, -0.2}},
                 {{-0.85, 0, -0.25}, {-0.75, 0.4, 0.25}},
                 {{0.75, 0, -0.25}, {0.85, 0.4, 0.25}}});
}

io::Part barrel() {
  constexpr int staves = 16;
  io::Part hull{.kind = ShapeKind::convex_hull};
  for (int stave = 0; stave < staves; ++stave) {
    const SinCos turn = sin_cos_degrees(360.0 * stave / staves);
    for (const auto& [radius, height] : {std::pair{0.3, 0.0}, {0.38, 0.45}, {0.3, 0.9}}) {
      hull.vertices.push_back(narrow({turn.cos * radius, height, turn.sin * radius}));
    }
  }
  io::Part mesh;
  for (const Triangle& triangle : io::surface_of(hull)) {
    for (const Vec3f corner : triangle.corners) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(corner);
    }
  }
  return mesh;
}

/// A cart that goes up and down a street, a lift, or a turntable.
io::Part mover(std::size_t number, Vec3 place, Random& random) {
  if (number % 3 == 0) {
    io::Part cart = blocks({{{-1, 0.25, -0.6}, {1, 0.9, 0.6}}, {{-0.3, 0, -0.7}, {0.3, 0.6, 0.7}}});
    cart.motion = {.path = {{8, 0, 0}}, .speed = random.between(1, 3)};
    return cart;
  }
  io::Part platform{.kind = ShapeKind::box, .half_extents = {1.2, 0.15, 1.2}};
  platform.motion = number % 3 == 1
                        ? io::PartMotion{.path = {{0, 3, 0}}, .speed = random.between(0.5, 1.5), .wait = 2}
                        : io::PartMotion{.spin = random.between(20, 60), .pivot = place};
  return platform;
}

}  // namespace

io::Level terrain(int cells) {
  // The slopes reach about 40 degrees.
  return ground(cells, 1, 0.5, [](double x, double z) {
    return 3 * wave(x, 61) * wave(z, 47) + 0.6 * wave(x + z, 17) + 0.12 * wave(x, 4.3) * wave(z, 5.1);
  });
}

io::Level bumpy_ground(double cell_size) {
  Random random{1};
  return ground(static_cast<int>(std::lround(100 / cell_size)), cell_size, 0.5, [&](double x, double z) {
    const double grit = random.between(-0.05, 0.05) * cell_size;
    return 0.3 * wave(x, 13) * wave(z, 11) + 0.06 * wave(x + z / 3, 1.9) * wave(z, 2.3) + grit;
  });
}

io::Level bare_floor() { return level_ground(2, 200, 0.5); }

io::Level props(std::size_t count) {
  constexpr double area_each = 4.5;
  const double side = std::sqrt(static_cast<double>(count) * area_each);
  // The characters drop in from above the highest prop.
  io::Level level = level_ground(static_cast<int>(std::ceil(side / 10)), 10.0, 3.0);
  Random random{1};
  for (std::size_t number = 0; number < count; ++number) {
    auto [part, height] = prop(number, random);
    const Vec3 place{random.between(-side / 2, side / 2), height, random.between(-side / 2, side / 2)};
    add_part(level, std::move(part), {place, heading(random.between(-180, 180))});
  }
  return level;
}

io::Level town() {
  constexpr int columns = 25;
  constexpr int rows = 20;
  constexpr double lot = 16;
  constexpr int furniture_per_lot = 9;
  const std::array houses{house(3, 3), house(3.5, 3.4), house(4, 6)};
  const std::array furniture{fence(), stairs(), bench(), barrel(),
                             blocks({{{-0.5, 0, -0.5}, {0.5, 1, 0.5}}})};
  io::Level level = level_ground(columns + 1, lot, 0);
  level.spawns.clear();
  Random random{1};
  for (int number = 0; number < columns * rows; ++number) {
    const auto [row, column] = std::div(number, columns);
    const Vec3 centre{(column - (columns - 1) / 2.0) * lot, 0, (row - (rows - 1) / 2.0) * lot};
    add_part(level, random.pick(houses), {centre, heading(90 * (number % 4) + random.between(-5, 5))});
    for (int piece = 0; piece < furniture_per_lot; ++piece) {
      const Vec3 offset =
          rotate(heading(360.0 * piece / furniture_per_lot), {random.between(5.5, 6.5), 0, 0});
      add_part(level, random.pick(furniture), {centre + offset, heading(random.between(-180, 180))});
    }
    const Vec3 crossing = centre + Vec3{lot / 2, 0, lot / 2};
    add_part(level, mover(static_cast<std::size_t>(number), crossing, random), {crossing});
    level.spawns.push_back({centre + Vec3{lot / 2, 1.5, 2}});
  }
  return level;
}

}  // namespace surefoot::workload
