#include <set>

#include "formats/brush.hpp"
#include "formats/bsp_entities.hpp"
#include "formats/formats.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using bsp::class_of;
using bsp::Entity;
using bsp::numbers_of;
using bsp::text_of;

/// Quake 3 lifts a new player by this much, so mappers may sink a spawn that far into the floor (map units).
constexpr int spawn_lift = 9;
/// On a slick surface a player has a tenth of the normal acceleration.
constexpr double slick_friction = 0.1;
/// The defaults of a lift: its lip (map units), its speed (map units/s) and its wait (s).
constexpr double lift_lip = 8;
constexpr double lift_speed = 200;
constexpr double lift_wait = 1;
constexpr double train_speed = 100;
constexpr std::uint32_t blocks_players = bsp::solid_contents | bsp::player_clip_contents;
constexpr std::uint32_t liquids = bsp::water_contents | bsp::slime_contents | bsp::lava_contents;

/// A lift is modelled at the top of its travel. In the game it waits at the bottom for a rider, but here it
/// runs continuously.
PartMotion lift_motion(const Entity& entity, const bsp::Model& model, Vec3 origin) {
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

/// A train's origin moves from corner to corner, and loops if the last corner targets the first.
PartMotion train_motion(const Entity& entity, const std::vector<const Entity*>& corners, bool closed) {
  const Vec3 start = numbers_of(*corners[0], "origin");
  const double speed = numbers_of(entity, "speed").x;
  PartMotion motion{
      .pivot = start, .speed = speed >= 1 && speed < max_coordinate ? speed : train_speed, .loop = closed};
  for (const Entity* corner : std::span{corners}.subspan(1)) {
    motion.path.push_back(numbers_of(*corner, "origin") - start);
    if (!(length(start) + length(motion.path.back()) < max_coordinate)) {
      fail("its path goes more than {:g} units out", max_coordinate);
    }
  }
  return motion;
}

class MapReader {
 public:
  MapReader(std::string_view bytes, LevelBuilder& out)
      : file_{bsp::parse(bytes)}, links_{file_.entities}, out_{&out} {}

  void read() {
    add_solid_model(file_.models[0], {}, {});
    for (const Entity& entity : file_.entities) {
      if (text_of(entity, "model").starts_with('*') && bsp::is_in_play(entity)) {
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
    Part style = bsp::zone_style(lava ? "kill" : "water", name);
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

  void add_solid_entity(const Entity& entity, const bsp::Model& model) {
    Vec3 origin = numbers_of(entity, "origin");
    Part style;
    style.name = class_of(entity);
    if (style.name == "func_plat") {
      style.motion = lift_motion(entity, model, origin);
    } else if (style.name == "func_train") {
      // The game removes a train that has no target, and starts any other train at its first corner.
      if (!entity.contains("target")) {
        return;
      }
      if (const std::vector<const Entity*> corners = links_.path_of(entity); !corners.empty()) {
        origin = numbers_of(*corners[0], "origin");
        style.motion = train_motion(entity, corners, links_.target_of(*corners.back()) == corners[0]);
      }
    }
    add_solid_model(model, origin, style);
  }

  /// A trigger is often sunk into its pad, so the feet go at the lowest height in it where a player fits.
  [[nodiscard]] bsp::TriggerPlace place_of_trigger(std::span<const ConvexBrush> brushes) const {
    std::vector<Vec3> corners;
    for (const ConvexBrush& brush : brushes) {
      const std::vector<Vec3> own = brush.corners();
      corners.insert(corners.end(), own.begin(), own.end());
    }
    const Bounds box = bounds_of(corners);
    constexpr int heights = 64;
    const Vec3 rise{0, 0, box.max.z - box.min.z};
    const Vec3 bottom = centre_of(box) - rise / 2;
    std::vector<const ConvexBrush*> nearby;
    for (const ConvexBrush& solid : solids_) {
      if (touch(solid.bounds, {bottom + bsp::player_box.min, bottom + rise + bsp::player_box.max})) {
        nearby.push_back(&solid);
      }
    }
    for (int step = 0; step < heights; ++step) {
      const Vec3 feet = bottom + rise * step / heights;
      if (std::none_of(nearby.begin(), nearby.end(), [&](const ConvexBrush* solid) {
            return solid->overlaps({feet + bsp::player_box.min, feet + bsp::player_box.max});
          })) {
        return {brushes, box, feet};
      }
    }
    return {brushes, box, centre_of(box)};
  }

  void add_trigger(const Entity& entity, const bsp::Model& model) {
    std::vector<ConvexBrush> brushes;
    for (const bsp::Brush& brush : items(file_.brushes, model.brushes)) {
      brushes.push_back(shape_of(brush, numbers_of(entity, "origin")));
    }
    for (const Part& style : links_.zones_of(entity, place_of_trigger(brushes))) {
      for (const ConvexBrush& brush : brushes) {
        add_volume(brush, style);
      }
    }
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
    if (bsp::is_solid_class(class_of(entity))) {
      add_solid_entity(entity, model);
    } else if (class_of(entity).starts_with("trigger_")) {
      add_trigger(entity, model);
    }
  }

  void add_spawn(const Entity& entity) {
    Vec3 feet = numbers_of(entity, "origin") - Vec3{0, 0, bsp::origin_height};
    const auto is_buried = [&](const ConvexBrush& brush) {
      return brush.overlaps({feet + bsp::player_box.min, feet + bsp::player_box.max});
    };
    for (int lift = 0; lift < spawn_lift && std::any_of(solids_.begin(), solids_.end(), is_buried); ++lift) {
      feet.z += 1;
    }
    // An angle of 0 faces +X, which is a quarter turn to the right of a yaw of 0.
    out_->add_spawn({feet, wrap_degrees(bsp::angles_of(entity).y - 90), class_of(entity)});
  }

  bsp::File file_;
  bsp::EntityLinks links_;
  LevelBuilder* out_;
  std::set<std::size_t> used_models_;
  std::vector<ConvexBrush> solids_;
};

}  // namespace

void read_bsp(std::string_view bytes, LevelBuilder& out) { MapReader{bytes, out}.read(); }

}  // namespace surefoot::io
