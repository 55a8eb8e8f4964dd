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
};

/// The turn to the up that a gravity zone, the host or the settings ask for. Empty when up is right already.
std::optional<UpTurn> wanted_turn(const Context& context, const GeometrySource& world);

}  // namespace surefoot::detail
