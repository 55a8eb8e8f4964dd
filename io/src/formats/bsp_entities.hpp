#pragma once

#include <optional>

#include "formats/brush.hpp"
#include "formats/bsp_file.hpp"
#include "surefoot/io/level.hpp"

// What a Quake 3 map's entities mean to a player in a free-for-all game. All of it is in map units, with Z
// up.
namespace surefoot::io::bsp {

/// A player's origin is this far above its feet.
inline constexpr double origin_height = 24;
/// The bounding box of Quake 3's player, relative to its feet.
inline constexpr Bounds player_box{{-15, -15, 0}, {15, 15, 56}};

std::string text_of(const Entity& entity, const std::string& key);
/// The game reads a missing or malformed number as 0, and maps rely on that.
Vec3 numbers_of(const Entity& entity, const std::string& key);
/// The entity's class name, in lower case.
std::string class_of(const Entity& entity);
/// Pitch, yaw and roll (degrees).
Vec3 angles_of(const Entity& entity);

/// Returns false for an entity that exists only in other game modes.
bool is_in_play(const Entity& entity);
/// Whether the brushes of an entity of this class block a player. Doors do not, because they open.
bool is_solid_class(const std::string& kind);

Part zone_style(const std::string& zone, const std::string& name, Vec3 vector = {});

/// Where a trigger is.
struct TriggerPlace {
  std::span<const ConvexBrush> brushes;
  /// The bounding box of the trigger's brushes.
  Bounds box{};
  /// The feet of a player who stands in the middle of the trigger.
  Vec3 feet{};
};

/// Follows the `target` keys that link a map's entities.
class EntityLinks {
 public:
  /// The entities must outlive this.
  explicit EntityLinks(const std::vector<Entity>& entities);

  /// Returns a zone style for each effect that the trigger has on movement.
  [[nodiscard]] std::vector<Part> zones_of(const Entity& trigger, const TriggerPlace& place) const;
  /// The corners of a train's path, from the first to the one that ends the path or closes the loop.
  [[nodiscard]] std::vector<const Entity*> path_of(const Entity& train) const;
  /// The first of the entity's targets, if it has any.
  [[nodiscard]] const Entity* target_of(const Entity& entity) const;

 private:
  /// Every entity that is used when a player sets off the trigger, directly or through relays.
  [[nodiscard]] std::vector<const Entity*> fired_by(const Entity& trigger) const;
  /// The displacement from the start of the push to the apex of its arc.
  [[nodiscard]] std::optional<Vec3> throw_of_target_push(const Entity& push) const;
  [[nodiscard]] std::optional<Part> teleport_to_target(const Entity& entity, const std::string& name) const;
  [[nodiscard]] Part jump_pad(const TriggerPlace& place, Vec3 to_apex, const std::string& name) const;

  std::multimap<std::string, const Entity*> by_name_;
  double gravity_;
};

}  // namespace surefoot::io::bsp
