#include "formats/bsp_entities.hpp"

#include <cmath>
#include <set>

#include "level/geometry.hpp"
#include "text/text.hpp"

namespace surefoot::io::bsp {
namespace {

/// Damage that kills a new player at one touch.
constexpr double lethal_damage = 100;
constexpr double default_gravity = 800;
constexpr double default_push_speed = 1000;
/// A jump pad is defined by the apex of its arc, so a horizontal push becomes a hop of this height.
constexpr double min_push_rise = 4;

constexpr unsigned hurt_starts_off = 1;
constexpr unsigned spectators_only = 1;
constexpr unsigned one_team_only = 1 | 2;

bool has_spawn_flag(const Entity& entity, unsigned flags) {
  const double number = std::clamp(numbers_of(entity, "spawnflags").x, -2e9, 2e9);
  return (static_cast<unsigned>(static_cast<int>(number)) & flags) != 0;
}

/// The direction that an entity points in. A yaw of -1 means up, and -2 means down.
Vec3 direction_of(const Entity& entity) {
  const Vec3 angles = angles_of(entity);
  if (angles == Vec3{0, -1, 0} || angles == Vec3{0, -2, 0}) {
    return {0, 0, angles.y == -1 ? 1.0 : -1.0};
  }
  const SinCos pitch = sin_cos_degrees(angles.x);
  const SinCos yaw = sin_cos_degrees(angles.y);
  return {pitch.cos * yaw.cos, pitch.cos * yaw.sin, -pitch.sin};
}

}  // namespace

std::string text_of(const Entity& entity, const std::string& key) {
  const auto found = entity.find(key);
  return found == entity.end() ? "" : found->second;
}

Vec3 numbers_of(const Entity& entity, const std::string& key) {
  const std::string text = text_of(entity, key);
  std::vector<std::string_view> words = split(text);
  words.resize(3);
  return {parse_number(words[0]).value_or(0), parse_number(words[1]).value_or(0),
          parse_number(words[2]).value_or(0)};
}

std::string class_of(const Entity& entity) { return lower_case(text_of(entity, "classname")); }

Vec3 angles_of(const Entity& entity) {
  return entity.contains("angle") ? Vec3{0, numbers_of(entity, "angle").x, 0} : numbers_of(entity, "angles");
}

bool is_in_play(const Entity& entity) {
  return numbers_of(entity, "notfree").x == 0 && numbers_of(entity, "notq3a").x == 0 &&
         (!entity.contains("gametype") || text_of(entity, "gametype").find("ffa") != std::string::npos);
}

bool is_solid_class(const std::string& kind) {
  // The game removes every class that it does not know, such as Quake's func_illusionary and func_wall.
  static const std::set<std::string> solid{"func_bobbing",  "func_button", "func_pendulum", "func_plat",
                                           "func_rotating", "func_static", "func_train"};
  return solid.contains(kind);
}

Part zone_style(const std::string& zone, const std::string& name, Vec3 vector) {
  Part style;
  style.name = name;
  style.zone = zone;
  style.collider.trigger = true;
  style.collider.zone.vector = vector;
  return style;
}

EntityLinks::EntityLinks(const std::vector<Entity>& entities)
    : gravity_{entities.empty() ? 0 : numbers_of(entities[0], "gravity").x} {
  gravity_ = gravity_ > 0 ? gravity_ : default_gravity;
  for (const Entity& entity : entities) {
    if (entity.contains("targetname") && is_in_play(entity)) {
      by_name_.emplace(lower_case(text_of(entity, "targetname")), &entity);
    }
  }
}

const Entity* EntityLinks::target_of(const Entity& entity) const {
  const std::string name = lower_case(text_of(entity, "target"));
  const auto found = by_name_.lower_bound(name);
  return entity.contains("target") && found != by_name_.end() && found->first == name ? found->second
                                                                                      : nullptr;
}

std::vector<const Entity*> EntityLinks::path_of(const Entity& train) const {
  std::vector<const Entity*> corners;
  std::set<const Entity*> visited;
  for (const Entity* next = target_of(train); next != nullptr && visited.insert(next).second;
       next = target_of(*next)) {
    corners.push_back(next);
  }
  return corners;
}

std::vector<const Entity*> EntityLinks::fired_by(const Entity& trigger) const {
  std::vector<const Entity*> fired{&trigger};
  std::set<std::string> names;
  for (std::size_t next = 0; next < fired.size(); ++next) {
    const Entity& entity = *fired[next];
    const std::string kind = class_of(entity);
    const bool relays = kind == "target_delay" || ((kind == "trigger_multiple" || kind == "target_relay") &&
                                                   !has_spawn_flag(entity, one_team_only));
    const std::string name = lower_case(text_of(entity, "target"));
    if (relays && entity.contains("target") && names.insert(name).second) {
      for (auto [it, end] = by_name_.equal_range(name); it != end; ++it) {
        fired.push_back(it->second);
      }
    }
  }
  return fired;
}

std::optional<Vec3> EntityLinks::throw_of_target_push(const Entity& push) const {
  if (push.contains("target")) {
    const Entity* target = target_of(push);
    const Vec3 to_apex =
        target != nullptr ? numbers_of(*target, "origin") - numbers_of(push, "origin") : Vec3{};
    return to_apex.z > 0 ? std::optional{to_apex} : std::nullopt;
  }
  const double speed = numbers_of(push, "speed").x;
  Vec3 velocity = direction_of(push) * (speed != 0 ? speed : default_push_speed);
  if (velocity.z < 0) {
    return std::nullopt;
  }
  velocity.z = std::max(velocity.z, std::sqrt(2 * gravity_ * min_push_rise));
  return Vec3{velocity.x, velocity.y, velocity.z / 2} * (velocity.z / gravity_);
}

/// The game gives every player the same velocity, and gives it again on each frame until the player has left
/// the trigger. The free flight starts only there, so a tall trigger throws higher than a flat one.
Part EntityLinks::jump_pad(const TriggerPlace& place, Vec3 to_apex, const std::string& name) const {
  const Vec3 velocity{to_apex.x, to_apex.y, 2 * to_apex.z};
  // The feet are still in the trigger after `inside` of the time to the apex, and are out after `outside`.
  double inside = 0;
  double outside = (place.box.max.z - place.feet.z) / velocity.z;
  for (int halving = 0; halving < 24; ++halving) {
    const double middle = (inside + outside) / 2;
    const Vec3 feet = place.feet + velocity * middle;
    const bool touches =
        std::any_of(place.brushes.begin(), place.brushes.end(), [&](const ConvexBrush& brush) {
          return brush.overlaps({feet + player_box.min, feet + player_box.max});
        });
    (touches ? inside : outside) = middle;
  }
  return zone_style("jump_pad", name, place.feet + velocity * outside + to_apex);
}

std::optional<Part> EntityLinks::teleport_to_target(const Entity& entity, const std::string& name) const {
  const Entity* target = target_of(entity);
  if (target == nullptr) {
    return std::nullopt;
  }
  // The game puts the player's origin at the target, and a zone's vector is for the feet.
  return zone_style("teleport", name, numbers_of(*target, "origin") - Vec3{0, 0, origin_height});
}

std::vector<Part> EntityLinks::zones_of(const Entity& trigger, const TriggerPlace& place) const {
  const std::string kind = class_of(trigger);
  // One zone of each kind. Of two pushes or two teleports, the later one wins.
  std::map<std::string, Part> zones;
  const auto note = [&](const std::optional<Part>& style) {
    if (style) {
      zones[style->zone] = *style;
    }
  };
  if (kind == "trigger_hurt" && !has_spawn_flag(trigger, hurt_starts_off)) {
    note(zone_style(numbers_of(trigger, "dmg").x >= lethal_damage ? "kill" : "hurt", kind));
  } else if (kind == "trigger_teleport" && !has_spawn_flag(trigger, spectators_only)) {
    note(teleport_to_target(trigger, kind));
  } else if (const Entity* target = target_of(trigger); kind == "trigger_push" && target != nullptr) {
    if (const Vec3 to_apex = numbers_of(*target, "origin") - centre_of(place.box); to_apex.z > 0) {
      note(jump_pad(place, to_apex, kind));
    }
  }
  for (const Entity* fired : kind == "trigger_multiple" ? fired_by(trigger) : std::vector<const Entity*>{}) {
    if (class_of(*fired) == "target_kill") {
      note(zone_style("kill", kind));
    } else if (class_of(*fired) == "target_teleporter") {
      note(teleport_to_target(*fired, kind));
    } else if (const auto to_apex =
                   class_of(*fired) == "target_push" ? throw_of_target_push(*fired) : std::nullopt) {
      note(jump_pad(place, *to_apex, kind));
    }
  }
  std::vector<Part> styles;
  styles.reserve(zones.size());
  for (auto& zone : zones) {
    styles.push_back(std::move(zone.second));
  }
  return styles;
}

}  // namespace surefoot::io::bsp
