#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shared.hpp"
#include "surefoot/io/scenario.hpp"
#include "surefoot/io/spawn.hpp"

namespace surefoot::cli {
namespace {

using Json = nlohmann::ordered_json;
/// How many colliders have each name.
using Tally = std::map<std::string, std::size_t>;

struct Facts {
  std::size_t triangles = 0;
  std::size_t movers = 0;
  std::optional<Bounds> bounds;
  std::optional<io::Spawn> start;
  Tally layers;
  Tally tags;
  Tally zones;
};

Facts facts_of(const io::Level& level) {
  Facts facts{.bounds = io::solid_bounds(level),
              .start = io::place_to_stand(level, must(io::build_world(level)))};
  for (const io::Part& part : level.parts) {
    const bool round = part.kind == ShapeKind::sphere || part.kind == ShapeKind::capsule;
    facts.triangles += part.collider.trigger || round ? 0 : io::surface_of(part).size();
    facts.movers += part.motion.moves() ? 1 : 0;
    ++facts.layers[part.layer];
    for (const std::string& tag : part.tags) {
      ++facts.tags[tag];
    }
    if (!part.zone.empty()) {
      ++facts.zones[part.zone];
    }
  }
  return facts;
}

Json json_of(Vec3 v) { return {v.x, v.y, v.z}; }

Json json_of(const io::Spawn& spawn) {
  return {{"position", json_of(spawn.position)}, {"yaw", spawn.yaw}, {"name", spawn.name}};
}

void print_json(const io::Level& level, const Facts& facts) {
  Json spawns = Json::array();
  for (const io::Spawn& spawn : level.spawns) {
    spawns.push_back(json_of(spawn));
  }
  Json goals = Json::array();
  for (const io::Goal& goal : level.goals) {
    goals.push_back({{"position", json_of(goal.position)}, {"radius", goal.radius}, {"name", goal.name}});
  }
  const Json all{
      {"version", io::format_version},
      {"triangles", facts.triangles},
      {"dropped_triangles", level.dropped_triangles},
      {"bounds", facts.bounds ? Json{json_of(facts.bounds->min), json_of(facts.bounds->max)} : Json{}},
      {"colliders", level.parts.size()},
      {"movers", facts.movers},
      {"spawns", spawns},
      {"start", facts.start ? json_of(*facts.start) : Json{}},
      {"goals", goals},
      {"layers", facts.layers},
      {"tags", facts.tags},
      {"zones", facts.zones},
      {"hints", level.hints}};
  fmt::print("{}\n", all.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_row(std::string_view key, const std::string& text) {
  fmt::print("{:<19}{}\n", key, printable(text));
}

void print_row(std::string_view key, const Tally& tally) {
  std::vector<std::string> entries;
  for (const auto& [name, count] : tally) {
    entries.push_back(fmt::format("{} ({})", name, count));
  }
  print_row(key, entries.empty() ? "none" : fmt::to_string(fmt::join(entries, ", ")));
}

void print_text(const io::Level& level, const Facts& facts) {
  print_row("triangles", fmt::to_string(facts.triangles));
  print_row("dropped_triangles", fmt::to_string(level.dropped_triangles));
  const Bounds box = facts.bounds.value_or(Bounds{});
  const Vec3 size = box.max - box.min;
  print_row("bounds", !facts.bounds ? "none"
                                    : fmt::format("{} to {}: {:.2f} x {:.2f} x {:.2f} m", point_text(box.min),
                                                  point_text(box.max), size.x, size.y, size.z));
  print_row("colliders", fmt::format("{}, of which {} move", level.parts.size(), facts.movers));
  print_row("layers", facts.layers);
  print_row("tags", facts.tags);
  print_row("zones", facts.zones);
  const std::string instead =
      facts.start ? "; a character starts at " + point_text(facts.start->position) : ", and nowhere to stand";
  print_row("spawns", level.spawns.empty() ? "none" + instead : fmt::to_string(level.spawns.size()));
  for (const io::Spawn& spawn : level.spawns) {
    print_row("", fmt::format("{} yaw {:g} {}", point_text(spawn.position), spawn.yaw, spawn.name));
  }
  print_row("goals", fmt::to_string(level.goals.size()));
  for (const io::Goal& goal : level.goals) {
    print_row("", fmt::format("{} {}", point_text(goal.position), goal.name));
  }
}

class Info final : public Command {
 public:
  std::vector<Option> options() override {
    return level_flags_.after({{"LEVEL", &path_, "A .gltf, .glb, .obj, .bsp, .pk3 or .toml file"},
                               {"--json", &json_, "Print JSON"}});
  }

  int run() override {
    const io::Level level = must(io::load_level(path_, level_flags_.options()));
    print_hints(level);
    (json_ ? print_json : print_text)(level, facts_of(level));
    return exit_done;
  }

 private:
  std::string path_;
  bool json_ = false;
  LevelFlags level_flags_;
};

const Register<Info> info_command{"info", "Say what a level holds"};

}  // namespace
}  // namespace surefoot::cli
