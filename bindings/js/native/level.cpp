#include <array>
#include <cstring>

#include "bridge.hpp"
#include "surefoot/io/navigation.hpp"

namespace surefoot::js {
namespace {

Json describe(const io::Part& part) {
  constexpr std::array kinds{"mesh",        "box",          "sphere",   "capsule",
                             "convex_hull", "height_field", "cylinder", "plane"};
  return {{"id", part.collider.id},
          {"kind", kinds.at(static_cast<std::size_t>(part.kind))},
          {"radius", part.radius},
          {"name", part.name},
          {"label", part.label},
          {"color", part.color},
          {"layer", part.layer},
          {"tags", part.tags},
          {"trigger", part.collider.trigger},
          {"zone", part.zone},
          {"friction", part.collider.friction},
          {"moves", part.motion.moves()}};
}

Json describe(const io::Level& level) {
  Json out{
      {"parts", Json::array()}, {"spawns", Json::array()}, {"goals", Json::array()}, {"hints", level.hints}};
  for (const io::Part& part : level.parts) {
    out["parts"].push_back(describe(part));
  }
  for (const io::Spawn& spawn : level.spawns) {
    out["spawns"].push_back(
        {{"position", to_json(spawn.position)}, {"yaw", spawn.yaw}, {"name", spawn.name}});
  }
  for (const io::Goal& goal : level.goals) {
    out["goals"].push_back(
        {{"position", to_json(goal.position)}, {"radius", goal.radius}, {"name", goal.name}});
  }
  if (const std::optional<Bounds> bounds = io::solid_bounds(level)) {
    out["bounds"] = {{"min", to_json(bounds->min)}, {"max", to_json(bounds->max)}};
  }
  return out;
}

Json describe(const NavLift& lift) {
  Json stops = Json::array();
  for (const auto& [position, q] : lift.stops) {
    stops.push_back(
        {{"position", to_json(position)}, {"rotation", {{"x", q.x}, {"y", q.y}, {"z", q.z}, {"w", q.w}}}});
  }
  return {{"collider", lift.collider}, {"stops", stops}, {"speed", lift.speed}, {"meanWait", lift.mean_wait}};
}

Json nav_options_of(const io::Level& level) {
  const io::NavLevel prepared = must(io::prepare_navigation(level));
  Json out{{"seeds", Json::array()}, {"lifts", Json::array()}, {"ignored", Json::array()}};
  for (const Vec3 seed : prepared.options.seeds) {
    out["seeds"].push_back(to_json(seed));
  }
  for (const NavLift& lift : prepared.options.lifts) {
    out["lifts"].push_back(describe(lift));
  }
  for (const io::Part& part : level.parts) {
    if (prepared.world.collider(part.collider.id) == nullptr) {
      out["ignored"].push_back(part.collider.id);
    }
  }
  return out;
}

/// Between sfjs_part_surface, which gives the count, and sfjs_take_surface.
std::vector<Triangle> waiting_surface;

}  // namespace

const char* keep_reply(const Json& reply) {
  static std::string text;
  // A name from a level may be any bytes.
  text = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}

Json to_json(Vec3 v) { return {{"x", v.x}, {"y", v.y}, {"z", v.z}}; }

Vec3 vector_of(const Json& json) { return {json.at("x"), json.at("y"), json.at("z")}; }

io::LevelOptions level_options_from(const char* json) {
  const Json given = Json::parse(json);
  io::LevelOptions options{.map = given.value("map", "")};
  if (given.contains("scale")) {
    options.scale = given["scale"].get<double>();
  }
  if (given.contains("up")) {
    options.up = given["up"] == "z" ? io::UpAxis::z : io::UpAxis::y;
  }
  return options;
}

SFJS_API const char* sfjs_level_load(const char* path, const char* options) {
  return reply([&] {
    io::Level level = must(io::load_level(path, level_options_from(options), HostFiles{}));
    return address_of(std::make_unique<SharedLevel>(std::make_shared<const io::Level>(std::move(level))));
  });
}

SFJS_API void sfjs_level_destroy(const SharedLevel* level) { delete level; }

SFJS_API const char* sfjs_list_maps(const char* path) {
  return reply([&] { return must(io::list_maps(path, HostFiles{})); });
}

SFJS_API const char* sfjs_level_describe(const SharedLevel* level) {
  return reply([&] { return describe(**level); });
}

SFJS_API const char* sfjs_level_world(const SharedLevel* level) {
  return reply([&] { return address_of(c::new_handle(must(io::build_world(**level)))); });
}

SFJS_API const char* sfjs_level_nav_options(const SharedLevel* level) {
  return reply([&] { return nav_options_of(**level); });
}

SFJS_API const char* sfjs_level_move(const SharedLevel* level, sf_world* world, double tick, double hz) {
  return reply([&] {
    must(io::move_parts(**level, c::object_of(*world), static_cast<std::int64_t>(tick), hz));
    return nullptr;
  });
}

SFJS_API sf_status sfjs_part_pose(const SharedLevel* level, std::size_t part, double seconds, sf_pose* out) {
  *out = c::to_c(io::pose_at((*level)->parts[part], seconds));
  return SF_OK;
}

SFJS_API std::size_t sfjs_part_surface(const SharedLevel* level, std::size_t part) {
  waiting_surface = io::surface_of((*level)->parts[part]);
  return waiting_surface.size();
}

SFJS_API void sfjs_take_surface(std::array<Vec3f, 3>* out) {
  for (const Triangle& triangle : std::exchange(waiting_surface, {})) {
    *out++ = triangle.corners;
  }
}

}  // namespace surefoot::js
