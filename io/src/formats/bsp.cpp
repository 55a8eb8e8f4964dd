#include <set>

#include "formats/brush.hpp"
#include "formats/bsp_file.hpp"
#include "formats/formats.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using bsp::Entity;

/// Quake 3's player, from its feet (map units). A spawn's origin is at its waist.
constexpr Bounds player_box{{-15, -15, 0}, {15, 15, 56}};
constexpr double origin_height = 24;
/// Quake 3 lifts a new player by this much, so mappers may sink a spawn that far into the floor (map units).
constexpr int spawn_lift = 9;
/// Damage that kills a new player at one touch.
constexpr double lethal_damage = 100;
/// A player can still push off on a slick surface, with a tenth of the usual acceleration.
constexpr double slick_friction = 0.1;
/// What a lift has unless it says otherwise: units left showing at the bottom, units a second, and seconds.
constexpr double lift_lip = 8;
constexpr double lift_speed = 200;
constexpr double lift_wait = 1;
constexpr std::uint32_t blocks_players = bsp::solid_contents | bsp::player_clip_contents;
constexpr std::uint32_t liquids = bsp::water_contents | bsp::slime_contents | bsp::lava_contents;

std::string text_of(const Entity& entity, const std::string& key) {
  const auto found = entity.find(key);
  return found == entity.end() ? "" : found->second;
}

/// The game reads what is missing or malformed as 0, and maps rely on that.
Vec3 numbers_of(const Entity& entity, const std::string& key) {
  const std::string text = text_of(entity, key);
  std::vector<std::string_view> words = split(text);
  words.resize(3);
  return {parse_number(words[0]).value_or(0), parse_number(words[1]).value_or(0),
          parse_number(words[2]).value_or(0)};
}

std::string class_of(const Entity& entity) { return lower_case(text_of(entity, "classname")); }

Part zone_style(const std::string& zone, const std::string& name, Vec3 vector = {}) {
  Part style;
  style.name = name;
  style.zone = zone;
  style.collider.trigger = true;
  style.collider.zone.vector = vector;
  return style;
}

/// A lift is built at the top of its travel. In the game it waits below for a rider; here it keeps going.
Motion lift_motion(const Entity& entity, const bsp::Model& model, Vec3 origin) {
  const auto number = [&entity](const char* key, double usual) {
    return entity.contains(key) ? numbers_of(entity, key).x : usual;
  };
  const std::array<float, 6>& box = model.bounds;
  const double travel = number("height", box[5] - box[2] - number("lip", lift_lip));
  const double speed = number("speed", lift_speed);
  const Vec3 corner = origin + Vec3{box[0], box[1], box[2]};
  if (!(travel > 0 && travel < max_coordinate && speed > 0 && length(corner) < max_coordinate)) {
    return {};
  }
  return {.pivot = corner, .path = {{0, 0, -travel}}, .speed = speed, .wait = lift_wait};
}

class MapReader {
 public:
  MapReader(std::string_view bytes, LevelBuilder& out) : file_{bsp::parse(bytes)}, out_{&out} {
    for (const Entity& entity : file_.entities) {
      if (entity.contains("targetname")) {
        targets_.emplace(lower_case(text_of(entity, "targetname")), &entity);
      }
    }
  }

  void read() {
    add_solid_model(file_.models[0], {}, {});
    for (const Entity& entity : file_.entities) {
      if (text_of(entity, "model").starts_with('*')) {
        within(excerpt(class_of(entity)), [&] { add_brush_entity(entity); });
      }
    }
    for (const char* kind : {"info_player_start", "info_player_deathmatch", "team_ctf_redplayer",
                             "team_ctf_blueplayer", "team_ctf_redspawn", "team_ctf_bluespawn"}) {
      for (const Entity& entity : file_.entities) {
        if (class_of(entity) == kind) {
          add_spawn(entity);
        }
      }
    }
  }

 private:
  [[nodiscard]] ConvexBrush shape_of(const bsp::Brush& brush, Vec3 origin) const {
    std::vector<Plane> planes;
    for (const bsp::Side& side : items(file_.sides, brush.sides)) {
      const bsp::FilePlane& plane = file_.planes[side.plane];
      planes.push_back(
          {normalized(plane.normal), (plane.offset + dot(plane.normal, origin)) / length(plane.normal)});
    }
    return ConvexBrush{std::move(planes)};
  }

  std::uint32_t material_of(const bsp::Shader& shader) {
    const std::string_view name{shader.name.data(), shader.name.size()};
    return out_->material(as_utf8(name.substr(0, name.find('\0'))));
  }

  void add_surface(Mesh mesh, bool slick, Part style) {
    if (slick) {
      style.tags.emplace_back("slick");
      style.collider.friction = slick_friction;
    }
    out_->add_mesh(std::move(mesh), std::move(style));
  }

  void add_volume(const ConvexBrush& brush, const Part& style) {
    if (brush.faces.size() >= 4) {
      out_->add_convex(brush.corners(), style);
    }
  }

  void add_liquid(const ConvexBrush& brush, std::uint32_t contents) {
    const bool lava = (contents & bsp::lava_contents) != 0;
    const std::string name = lava ? "lava" : (contents & bsp::slime_contents) != 0 ? "slime" : "water";
    Part style = zone_style(lava ? "kill" : "water", name);
    style.tags = {name};
    add_volume(brush, style);
  }

  void add_solid_model(const bsp::Model& model, Vec3 origin, const Part& style) {
    std::vector<ConvexBrush> shapes;
    std::vector<bsp::Range> sides;
    for (const bsp::Brush& brush : items(file_.brushes, model.brushes)) {
      if ((file_.shaders[brush.shader].contents & blocks_players) != 0) {
        shapes.push_back(shape_of(brush, origin));
        sides.push_back(brush.sides);
      }
    }
    remove_hidden_faces(shapes);
    Mesh ordinary;
    Mesh slick;
    for (std::size_t at = 0; at < shapes.size(); ++at) {
      for (const BrushFace& face : shapes[at].faces) {
        const bsp::Shader& shader = file_.shaders[file_.sides[sides[at].first + face.side].shader];
        Mesh& mesh = (shader.surface_flags & bsp::slick_surface) != 0 ? slick : ordinary;
        mesh.add_fan(face.corners, material_of(shader));
      }
    }
    add_surface(std::move(ordinary), false, style);
    add_surface(std::move(slick), true, style);
    std::move(shapes.begin(), shapes.end(), std::back_inserter(solids_));

    for (const bsp::DrawSurface& surface : items(file_.surfaces, model.surfaces)) {
      if (surface.type == bsp::patch_type && (file_.shaders[surface.shader].contents & blocks_players) != 0) {
        add_patch(surface, origin, style);
      }
    }
    for (const bsp::Brush& brush : items(file_.brushes, model.brushes)) {
      const std::uint32_t contents = file_.shaders[brush.shader].contents;
      if ((contents & blocks_players) == 0 && (contents & liquids) != 0) {
        add_liquid(shape_of(brush, origin), contents);
      }
    }
  }

  void add_patch(const bsp::DrawSurface& patch, Vec3 origin, const Part& style) {
    std::vector<Vec3> controls;
    for (const bsp::Vertex& vertex : items(file_.vertices, patch.vertices)) {
      if (!is_finite(vertex.position)) {
        fail("a patch has a control point that is not finite");
      }
      controls.push_back(origin + vertex.position);
    }
    const bsp::Shader& shader = file_.shaders[patch.shader];
    Mesh mesh = tessellate_patch(controls, patch.columns);
    mesh.materials.assign(mesh.indices.size() / 3, material_of(shader));
    add_surface(std::move(mesh), (shader.surface_flags & bsp::slick_surface) != 0, style);
  }

  [[nodiscard]] const Entity* target_of(const Entity& entity) const {
    const auto found = targets_.find(lower_case(text_of(entity, "target")));
    return found == targets_.end() ? nullptr : found->second;
  }

  /// Nothing for a trigger that has no bearing on movement.
  [[nodiscard]] std::optional<Part> trigger_style(const Entity& entity) const {
    const std::string kind = class_of(entity);
    const Entity* target = target_of(entity);
    if (kind == "trigger_hurt") {
      const bool starts_off = std::fmod(numbers_of(entity, "spawnflags").x, 2) == 1;
      const bool lethal = numbers_of(entity, "dmg").x >= lethal_damage;
      return starts_off ? std::nullopt : std::optional{zone_style(lethal ? "kill" : "hurt", kind)};
    }
    if (target == nullptr) {
      return std::nullopt;
    }
    if (kind == "trigger_push" || kind == "trigger_teleport") {
      // The game brings the player's origin to the target, and a zone's vector is for the feet.
      const Vec3 feet = numbers_of(*target, "origin") - Vec3{0, 0, origin_height};
      return zone_style(kind == "trigger_push" ? "jump_pad" : "teleport", kind, feet);
    }
    return class_of(*target) == "target_kill" ? std::optional{zone_style("kill", kind)} : std::nullopt;
  }

  void add_brush_entity(const Entity& entity) {
    const std::string name = text_of(entity, "model");
    const double number = parse_number(name.substr(1)).value_or(0);
    if (number < 1 || number >= static_cast<double>(file_.models.size())) {
      fail("it uses model \"{}\", but there are only {}", excerpt(name), file_.models.size());
    }
    if (!used_models_.insert(static_cast<std::size_t>(number)).second) {
      return;
    }
    const bsp::Model& model = file_.models[static_cast<std::size_t>(number)];
    const std::string kind = class_of(entity);
    const Vec3 origin = numbers_of(entity, "origin");
    // A door opens for whoever comes near, so it is left out. Of the other movers, only lifts move.
    if (kind.starts_with("func_") && kind != "func_door") {
      Part style;
      style.name = kind;
      if (kind == "func_plat") {
        style.motion = lift_motion(entity, model, origin);
      }
      add_solid_model(model, origin, style);
    } else if (const std::optional<Part> style = trigger_style(entity)) {
      for (const bsp::Brush& brush : items(file_.brushes, model.brushes)) {
        add_volume(shape_of(brush, origin), *style);
      }
    }
  }

  void add_spawn(const Entity& entity) {
    Vec3 feet = numbers_of(entity, "origin") - Vec3{0, 0, origin_height};
    const auto is_buried = [&](const ConvexBrush& brush) {
      return brush.overlaps({feet + player_box.min, feet + player_box.max});
    };
    for (int lift = 0; lift < spawn_lift && std::any_of(solids_.begin(), solids_.end(), is_buried); ++lift) {
      feet.z += 1;
    }
    // An angle of 0 faces +X, which is a quarter turn to the right of a yaw of 0.
    const double angle =
        entity.contains("angle") ? numbers_of(entity, "angle").x : numbers_of(entity, "angles").y;
    out_->add_spawn({feet, wrap_degrees(angle - 90), class_of(entity)});
  }

  bsp::File file_;
  LevelBuilder* out_;
  std::map<std::string, const Entity*> targets_;
  std::set<std::size_t> used_models_;
  std::vector<ConvexBrush> solids_;
};

}  // namespace

void read_bsp(std::string_view bytes, LevelBuilder& out) { MapReader{bytes, out}.read(); }

}  // namespace surefoot::io
