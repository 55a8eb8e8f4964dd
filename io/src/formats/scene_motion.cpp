#include "formats/scene_motion.hpp"

#include "formats/scene_style.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t max_stops = 10'000;
constexpr std::size_t max_sways = 16;
/// The allowed ranges of a sway (m, degrees and s).
constexpr Range sway_offsets{-1e6, 1e6};
constexpr Range sway_angles{-180, 180};
constexpr Range sway_periods{0.001, 1e6};

bool has_own_motion(const Field& table) {
  return table["velocity"] || table["spin"] || table["path"] || table["sway"];
}

bool turns(const PartMotion& motion) {
  return motion.spin != 0 || std::any_of(motion.sway.begin(), motion.sway.end(),
                                         [](const Sway& sway) { return sway.angle != Vec3{}; });
}

void read_path(const Field& table, PartMotion& motion) {
  for (const char* key : {"speed", "wait", "loop"}) {
    only_with(table, key, static_cast<bool>(table["path"]), "a path");
  }
  if (!table["path"]) {
    return;
  }
  motion.path.clear();
  for (const Field& stop : table["path"].items("a list of [x, y, z]")) {
    motion.path.push_back(stop.vector());
  }
  if (motion.path.size() > max_stops) {
    table["path"].refuse(fmt::format("has more than {} stops", max_stops));
  }
  motion.speed = table["speed"].number_or(1, {0.001, speeds.max});
  motion.wait = table["wait"].number_or(0, at_least(0));
  motion.loop = table["loop"].flag_or(false);
}

std::vector<Sway> read_sways(const Field& field) {
  std::vector<Sway> sways;
  for (const Field& table : field.tables()) {
    table.allow({"offset", "angle", "period", "phase"});
    if (!table["offset"] && !table["angle"]) {
      table.refuse("needs an offset or an angle");
    }
    sways.push_back({table["offset"] ? table["offset"].vector(sway_offsets) : Vec3{},
                     table["angle"] ? table["angle"].vector(sway_angles) : Vec3{},
                     table["period"].number(sway_periods), table["phase"].number_or(0, {-360, 360})});
  }
  if (sways.size() > max_sways) {
    field.refuse(fmt::format("has more than {} tables", max_sways));
  }
  return sways;
}

std::string mover_name(const Field& field) {
  std::string name = lower_case(trimmed(field.text()));
  if (name.empty()) {
    field.must_be("a name");
  }
  return name;
}

}  // namespace

Words with_motion_keys(Words keys) {
  keys.insert(keys.end(), {"velocity", "spin", "pivot", "path", "speed", "wait", "loop", "sway"});
  return keys;
}

bool states_motion(const Field& table) { return has_own_motion(table) || table["mover"]; }

void read_motion(const Field& table, Vec3 centre, PartMotion& motion) {
  if (table["velocity"]) {
    motion.velocity = table["velocity"].vector(speeds);
  }
  motion.spin = table["spin"].number_or(motion.spin, speeds);
  only_with(table, "pivot", table["spin"] || table["sway"], "spin or sway");
  if (has_own_motion(table)) {
    motion.pivot = table["pivot"].vector_or(centre);
  }
  read_path(table, motion);
  if (table["sway"]) {
    motion.sway = read_sways(table["sway"]);
  }
}

void NamedMovers::add(const Field& table) {
  table.allow(with_motion_keys({"name"}));
  const std::string name = mover_name(table["name"]);
  Mover mover{.origin = table.origin()};
  read_motion(table, {}, mover.motion);
  if (turns(mover.motion) && !table["pivot"]) {
    table["pivot"].must_be("the point that the mover turns about");
  }
  if (const auto [first, is_new] = movers_.try_emplace(name, std::move(mover)); !is_new) {
    table["name"].refuse(
        fmt::format("\"{}\" is already the name of the mover at {}", excerpt(name), first->second.origin));
  }
}

void NamedMovers::join(const Field& table, Vec3 centre, Part& part) {
  const Field field = table["mover"];
  if (!field) {
    return;
  }
  const std::string name = mover_name(field);
  const auto found = movers_.find(name);
  if (found == movers_.end()) {
    Words names;
    for (const auto& mover : movers_) {
      names.push_back(mover.first);
    }
    field.refuse(
        fmt::format("this file has no [[mover]] named \"{}\"{}", excerpt(name), suggestion(name, names)));
  }
  if (has_own_motion(table)) {
    field.refuse("a shape that joins a mover cannot have a velocity, spin, path or sway of its own");
  }
  if (part.motion.moves()) {
    field.refuse("the file of this mesh has moving parts, which cannot join a mover");
  }
  part.motion = found->second.motion;
  if (!turns(part.motion)) {
    // A moving mesh stores its vertices as floats relative to the pivot, so the pivot should be near them.
    part.motion.pivot = centre;
  }
  found->second.joined = true;
}

std::vector<std::string> NamedMovers::hints() const {
  std::vector<std::string> hints;
  for (const auto& [name, mover] : movers_) {
    if (!mover.joined) {
      hints.push_back(fmt::format("{}: no shape has mover = {}, so that mover moves nothing", mover.origin,
                                  toml_string(name)));
    }
  }
  return hints;
}

}  // namespace surefoot::io
