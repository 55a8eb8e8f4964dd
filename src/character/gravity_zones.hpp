#pragma once

#include <optional>

#include "surefoot/context.hpp"

namespace surefoot::detail {

inline constexpr Name gravity_zone{"gravity"};

/// A change of up, before the hull has been tested for room.
struct UpTurn {
  Quat rotation{};
  /// The frame and the feet afterwards.
  Quat frame{};
  Vec3 feet{};
  bool pivots_on_centre = false;
  /// The gravity zone that asks for it, if any, and that zone's centre if it is a planet.
  ColliderId zone = no_collider;
  std::optional<Vec3> planet{};
};

/// The same turn, with the hull's centre kept in place if the turn is not a small one.
UpTurn about_the_centre(const CharacterState& state, UpTurn turn);

/// After a large turn, the next one waits for 0.2 to 0.3 s. Otherwise input that leads out of a zone when the
/// character is turned, and into it when it is not, would flip it on every tick.
bool must_wait(const CharacterState& state, const UpTurn& turn);
void start_turn_wait(CharacterState& state, const UpTurn& turn);
/// Counts the wait down. Call it after the state's clock has advanced by `dt`.
void count_down_turn_wait(CharacterState& state, double dt);

/// The turn to the up direction that a gravity zone, the host or the settings ask for. It is empty if up is
/// already correct.
std::optional<UpTurn> wanted_turn(const Context& context, const GeometrySource& world);

/// Whether a turn that leaves the feet at this place would be undone by the next. Making room for the
/// hull can take it out of the zone, or round a planet.
bool would_turn_back(const Context& context, const GeometrySource& world, UpTurn turn, Vec3 feet);

}  // namespace surefoot::detail
