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
/// Quake 3's player, from its feet.
inline constexpr Bounds player_box{{-15, -15, 0}, {15, 15, 56}};

std::string text_of(const Entity& entity, const std::string& key);
/// The game reads what is missing or malformed as 0, and maps rely on that.
Vec3 numbers_of(const Entity& entity, const std::string& key);
/// In lower case.
std::string class_of(const Entity& entity);
/// Pitch, yaw and roll (degrees).
Vec3 angles_of(const Entity& entity);

/// False for an entity that is only for other kinds of game.
bool is_in_play(const Entity& entity);
/// Whether the brushes of an entity of this class block a player. A door does not: it opens.
bool is_solid_class(const std::string& kind);

Part zone_style(const std::string& zone, const std::string& name, Vec3 vector = {});

/// Where a trigger is.
struct TriggerPlace {
  std::span<const ConvexBrush> brushes;
  /// Around its brushes.
  Bounds box{};
  /// Of a player who stands in the middle of it.
  Vec3 feet{};
};

/// Follows the `target` keys that link a map's entities.
class EntityLinks {
 public:
  /// The entities must outlive this.
  explicit EntityLinks(const std::vector<Entity>& entities);

  /// A style for each way in which the trigger bears on movement.
  [[nodiscard]] std::vector<Part> zones_of(const Entity& trigger, const TriggerPlace& place) const;
  /// The corners of a train's path, from its first up to the one that ends it or closes it.
  [[nodiscard]] std::vector<const Entity*> path_of(const Entity& train) const;
  /// The first of the entity's targets, if it has any.
  [[nodiscard]] const Entity* target_of(const Entity& entity) const;

 private:
  /// Every entity that is used when a player sets off the trigger, directly or through relays.
  [[nodiscard]] std::vector<const Entity*> fired_by(const Entity& trigger) const;
  /// From where a throw starts to its top.
  [[nodiscard]] std::optional<Vec3> throw_of_target_push(const Entity& push) const;
  [[nodiscard]] std::optional<Part> teleport_to_target(const Entity& entity, const std::string& name) const;
  [[nodiscard]] Part jump_pad(const TriggerPlace& place, Vec3 to_apex, const std::string& name) const;

  std::multimap<std::string, const Entity*> by_name_;
  double gravity_;
};

}  // namespace surefoot::io::bsp
