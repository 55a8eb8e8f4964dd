#include "formats/scene.hpp"

#include "formats/scene_motion.hpp"
#include "formats/scene_style.hpp"
#include "level/builder.hpp"
#include "level/hints.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Kind = TomlNode::Kind;

/// The allowed range of a radius, a height or a side (m).
constexpr Range sizes{0.001, 1e6};
constexpr Range scales{1e-6, 1e6};

Quat rotation_of(const Field& table) { return rotation_from_degrees(table["rotation"].vector_or({})); }

Pose pose_of(const Field& table) { return {table["position"].vector_or({}), rotation_of(table)}; }

/// The box that a shape fills before it is rotated about its centre.
struct Block {
  Pose pose;
  Vec3 half;
};

Block block_of(const Field& table) {
  if (table["size"] || table["position"]) {
    if (table["min"] || table["max"]) {
      table.refuse("takes min and max, or position and size, but not both");
    }
    return {pose_of(table), table["size"].vector(sizes) * 0.5};
  }
  const Bounds box{table["min"].vector(), table["max"].vector()};
  if (!(box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z)) {
    table["max"].must_be("greater than min on every axis");
  }
  return {{centre_of(box), rotation_of(table)}, (box.max - box.min) * 0.5};
}

/// The horizontal direction in which a ramp or stairs rise.
Vec3 rise_of(const Field& table) {
  constexpr std::array<Vec3, 6> directions{
      {{0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 0}}};
  return directions[table["rises"] ? table["rises"].choice({"-z", "+z", "-x", "+x", "z", "x"}) : 0];
}

UpAxis up_axis_of(const Field& field) { return field.choice({"y", "z"}) == 0 ? UpAxis::y : UpAxis::z; }

std::vector<Vec3> points_of(const Field& field) {
  std::vector<Vec3> points;
  for (const Field& point : field.items("a list of [x, y, z]")) {
    points.push_back(point.vector());
  }
  return points;
}

class SceneReader {
 public:
  SceneReader(Level base, LevelLoader& loader) : out_{std::move(base)}, loader_{&loader} {}

  Level finish() {
    for (const std::string& hint : movers_.hints()) {
      out_.add_hint(hint);
    }
    return out_.finish();
  }

  void mover(const Field& table) { movers_.add(table); }

  void box(const Field& table) {
    table.allow(with_style_keys({"min", "max", "position", "size"}));
    const Block block = block_of(table);
    add(table, {.kind = ShapeKind::box, .half_extents = block.half}, block.pose, block.pose.position);
  }

  void ramp(const Field& table) {
    table.allow(with_style_keys({"min", "max", "position", "size", "rises"}));
    const Block block = block_of(table);
    Part part{.kind = ShapeKind::convex_hull};
    for (const Vec3 corner : corners_of({-block.half, block.half})) {
      if (corner.y < 0 || dot(corner, rise_of(table)) > 0) {
        part.vertices.push_back(narrow(corner));
      }
    }
    add(table, std::move(part), block.pose, block.pose.position);
  }

  void stairs(const Field& table) {
    table.allow(with_style_keys({"min", "max", "position", "size", "rises", "steps"}));
    const Block block = block_of(table);
    const Vec3 rise = rise_of(table);
    const int steps = table["steps"].integer({1, 1000});
    const double run = std::abs(dot(block.half, rise));
    for (int step = 0; step < steps; ++step) {
      Vec3 half = block.half;
      (rise.x != 0 ? half.x : half.z) /= steps;
      half.y = half.y * (step + 1) / steps;
      const Vec3 centre = rise * (run * (2 * step + 1 - steps) / steps) + Vec3{0, half.y - block.half.y, 0};
      add(table, {.kind = ShapeKind::box, .half_extents = half},
          {to_world(block.pose, centre), block.pose.rotation}, block.pose.position);
    }
  }

  void sphere(const Field& table) {
    table.allow(with_style_keys({"position", "radius"}));
    const Pose pose = pose_of(table);
    add(table, {.kind = ShapeKind::sphere, .radius = table["radius"].number(sizes)}, pose, pose.position);
  }

  void capsule(const Field& table) {
    table.allow(with_style_keys({"position", "radius", "height"}));
    const Pose pose = pose_of(table);
    const double radius = table["radius"].number(sizes);
    const double height = table["height"].number({2 * radius, 2 * sizes.max});
    add(table, {.kind = ShapeKind::capsule, .radius = radius, .height = height}, pose, pose.position);
  }

  void cylinder(const Field& table) {
    table.allow(with_style_keys({"position", "radius", "height", "sides"}));
    const Pose pose = pose_of(table);
    const double radius = table["radius"].number(sizes);
    const Vec3 half{0, table["height"].number(sizes) / 2, 0};
    const int sides = table["sides"] ? table["sides"].integer({3, 64}) : 24;
    Part part{.kind = ShapeKind::convex_hull};
    for (int side = 0; side < sides; ++side) {
      const Vec3 out = forward_of(360.0 * side / sides) * radius;
      part.vertices.insert(part.vertices.end(), {narrow(out - half), narrow(out + half)});
    }
    add(table, std::move(part), pose, pose.position);
  }

  void hull(const Field& table) {
    table.allow(with_style_keys({"points", "position"}));
    const std::vector<Vec3> points = points_of(table["points"]);
    const Vec3 middle = centre_of(bounds_of(points));
    Part part{.kind = ShapeKind::convex_hull};
    for (const Vec3 point : points) {
      part.vertices.push_back(narrow(point - middle));
    }
    const Vec3 centre = to_world(pose_of(table), middle);
    add(table, std::move(part), {centre, rotation_of(table)}, centre);
  }

  /// A capsule from each point to the next.
  void line(const Field& table) {
    constexpr double usual_radius = 0.05;
    table.allow(with_style_keys({"points", "position", "radius"}));
    const std::vector<Vec3> points = points_of(table["points"]);
    const double radius = table["radius"].number_or(usual_radius, sizes);
    const auto is_short = [radius](Vec3 from, Vec3 to) { return length(to - from) < 2 * radius; };
    if (points.size() < 2 || std::adjacent_find(points.begin(), points.end(), is_short) != points.end()) {
      table["points"].must_be("at least 2 points, each at least twice the radius from the one before");
    }
    const Pose pose = pose_of(table);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec3 way = points[i] - points[i - 1];
      add(table, {.kind = ShapeKind::capsule, .radius = radius, .height = length(way)},
          {to_world(pose, points[i] - way / 2), pose.rotation * rotation_between({0, 1, 0}, way)},
          to_world(pose, centre_of(bounds_of(points))));
    }
  }

  void height_field(const Field& table) {
    table.allow(with_style_keys({"heights", "cell_size", "position"}));
    const std::vector<Field> rows = table["heights"].items("a list of rows of numbers");
    Part part{.kind = ShapeKind::height_field, .cell_size = table["cell_size"].number_or(1, sizes)};
    part.columns = rows.empty() ? 0 : rows[0].node().children.size();
    if (rows.size() < 2 || part.columns < 2) {
      table["heights"].must_be("at least 2 rows of at least 2 numbers");
    }
    for (const Field& row : rows) {
      for (const double height : row.numbers(part.columns, {-sizes.max, sizes.max})) {
        part.heights.push_back(static_cast<float>(height));
      }
    }
    if (table["zone"] || table["trigger"].flag_or(false)) {
      table.refuse("has no inside, so it cannot be a trigger or a zone");
    }
    const Vec3 cells{static_cast<double>(part.columns - 1), 0, static_cast<double>(rows.size() - 1)};
    const Vec3 centre = to_world(pose_of(table), cells * (part.cell_size / 2));
    add(table, std::move(part), pose_of(table), centre);
  }

  void mesh(const Field& table) {
    table.allow(with_style_keys({"file", "map", "up_axis", "vertices", "triangles", "position", "scale"}));
    const Field scale = table["scale"];
    const Vec3 factors = scale.is(Kind::list) ? scale.vector() : Vec3{1, 1, 1} * scale.number_or(1, scales);
    if (factors.x * factors.y * factors.z == 0) {
      scale.must_be("three numbers that are not 0");
    }
    Level level = table["vertices"] || table["triangles"] ? written_mesh(table) : included_file(table);
    level = at(table, [&] { return transformed(std::move(level), Affine::from(pose_of(table), factors)); });
    const std::optional<Bounds> box = states_motion(table) ? solid_bounds(level) : std::nullopt;
    const Vec3 centre = box ? centre_of(*box) : pose_of(table).position;
    for (Part& part : level.parts) {
      apply_style(table, centre, part);
      movers_.join(table, centre, part);
    }
    at(table, [&] { out_.add_level(std::move(level)); });
  }

  void goal(const Field& table) {
    table.allow({"position", "radius", "name"});
    out_.add_goal(
        {table["position"].vector(), table["radius"].number_or(1, sizes), table["name"].text_or("goal")});
  }

  void spawn(const Field& table) {
    table.allow({"position", "yaw", "name"});
    out_.add_spawn({table["position"].vector(), table["yaw"].number_or(0), table["name"].text_or("")});
  }

 private:
  template <class Work>
  static auto at(const Field& field, Work work) -> decltype(work()) {
    try {
      return work();
    } catch (const BadInput& problem) {
      field.refuse(problem.what());
    }
  }

  void add(const Field& table, Part part, const Pose& pose, Vec3 centre) {
    part.collider.pose = pose;
    apply_style(table, centre, part);
    movers_.join(table, centre, part);
    at(table, [&] { out_.add_part(std::move(part)); });
  }

  static Level written_mesh(const Field& table) {
    if (table["file"]) {
      table.refuse("takes a file, or vertices and triangles, but not both");
    }
    Mesh mesh{points_of(table["vertices"])};
    const Range indices{0, static_cast<double>(mesh.vertices.size()) - 1};
    for (const Field& triangle : table["triangles"].items("a list of [a, b, c]")) {
      static_cast<void>(triangle.numbers(3, indices));
      for (const Field& corner : triangle.items("")) {
        mesh.indices.push_back(corner.integer(indices));
      }
    }
    LevelBuilder builder;
    at(table, [&] { builder.add_mesh(std::move(mesh), {}); });
    return builder.finish();
  }

  Level included_file(const Field& table) {
    LevelOptions options{.map = table["map"].text_or("")};
    options.up = table["up_axis"] ? std::optional{up_axis_of(table["up_axis"])} : std::nullopt;
    // As for a level, a scale is the number of metres in one unit of the file.
    options.scale = table["scale"] ? std::optional{1.0} : std::nullopt;
    const std::string path = path_beside(table.path(), table["file"].text());
    return at(table["file"], [&] { return loader_->load(path, options); });
  }

  LevelBuilder out_;
  LevelLoader* loader_;
  NamedMovers movers_;
};

using TableReader = void (SceneReader::*)(const Field&);

const std::map<std::string, TableReader>& table_readers() {
  static const std::map<std::string, TableReader> readers{
      {"box", &SceneReader::box},         {"ramp", &SceneReader::ramp},
      {"stairs", &SceneReader::stairs},   {"sphere", &SceneReader::sphere},
      {"capsule", &SceneReader::capsule}, {"cylinder", &SceneReader::cylinder},
      {"hull", &SceneReader::hull},       {"height_field", &SceneReader::height_field},
      {"mesh", &SceneReader::mesh},       {"goal", &SceneReader::goal},
      {"spawn", &SceneReader::spawn},     {"mover", &SceneReader::mover},
      {"line", &SceneReader::line}};
  return readers;
}

}  // namespace

bool is_scene_table(const Field& member) {
  const TomlNode& node = member.node();
  const bool holds_tables =
      member.is(Kind::table) || (!node.children.empty() && node.children[0].kind == Kind::table);
  return table_readers().contains(node.key) && (node.key != "spawn" || holds_tables);
}

void check_scenario_keys(const Field& root) {
  check_version(root);
  Words keys{"version",    "description", "level",    "map", "scale", "up_axis", "character", "hz", "seconds",
             "start_tick", "yaw",         "velocity", "set", "input", "expect",  "saved_by",  "nav"};
  for (const auto& reader : table_readers()) {
    keys.push_back(reader.first);
  }
  root.allow(keys);
}

LevelOptions level_options_of(const Field& root) {
  for (const char* key : {"map", "scale", "up_axis"}) {
    if (root[key] && !root["level"]) {
      root[key].refuse("has a meaning only beside a level");
    }
  }
  return {root["scale"].optional_number(scales),
          root["up_axis"] ? std::optional{up_axis_of(root["up_axis"])} : std::nullopt,
          root["map"].text_or("")};
}

std::vector<SceneTable> scene_tables(const Field& root) {
  std::vector<SceneTable> tables;
  for (const Field& member : root.members()) {
    for (const Field& table : is_scene_table(member) ? member.tables() : std::vector<Field>{}) {
      tables.push_back({member.node().key, table});
    }
  }
  std::stable_sort(tables.begin(), tables.end(), [](const SceneTable& a, const SceneTable& b) {
    return a.field.node().line < b.field.node().line;
  });
  return tables;
}

Level add_scene(Level base, const Field& root, LevelLoader& loader) {
  SceneReader reader{std::move(base), loader};
  std::vector<SceneTable> tables = scene_tables(root);
  // Movers are read first, so that a shape can join a mover that is defined later in the file.
  std::stable_partition(tables.begin(), tables.end(),
                        [](const SceneTable& table) { return table.kind == "mover"; });
  for (const SceneTable& table : tables) {
    (reader.*table_readers().at(table.kind))(table.field);
  }
  Level level = reader.finish();
  for (const std::string& hint : name_hints(level)) {
    // An included file may have given the same hint already.
    if (std::none_of(level.hints.begin(), level.hints.end(),
                     [&](const std::string& given) { return given.ends_with(hint); })) {
      level.hints.push_back(root.origin() + ": " + hint);
    }
  }
  return level;
}

Level read_scene(std::string_view bytes, const std::string& path, LevelLoader& loader) {
  const TomlNode tree = parse_toml_file(bytes, path);
  const Field root{tree, path};
  check_scenario_keys(root);
  const LevelOptions options = level_options_of(root);
  Level level;
  if (const std::string file = root["level"].text_or(""); !file.empty()) {
    level = within(root["level"].origin() + ": level",
                   [&] { return loader.load(path_beside(path, file), options); });
  }
  level = add_scene(std::move(level), root, loader);
  if (root["spawn"] && !is_scene_table(root["spawn"])) {
    level.spawns.insert(level.spawns.begin(), {root["spawn"].vector(), 0, "spawn"});
  }
  if (!level.spawns.empty()) {
    level.spawns[0].yaw = root["yaw"].number_or(level.spawns[0].yaw);
  }
  return level;
}

}  // namespace surefoot::io
