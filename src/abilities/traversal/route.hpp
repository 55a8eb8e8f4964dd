#pragma once

#include <cstdint>

#include "abilities/traversal/ledge_search.hpp"

// The way from under a ledge to its top, in the ledge's WallFrame.
namespace surefoot::traversal {

/// A position in whole millimetres, because a character's state has no room for more precision.
struct RoutePoint {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t z = 0;

  static RoutePoint near(Vec3 local);
  [[nodiscard]] Vec3 metres() const { return Vec3{1.0 * x, 1.0 * y, 1.0 * z} / 1000; }
};

/// A path that goes from `aligned` straight up to the crest, then horizontally to above the landing, and then
/// down on to it.
struct Route {
  RoutePoint aligned{};
  RoutePoint landing{};
  std::int16_t crest_millimetres = 0;

  [[nodiscard]] double crest() const { return crest_millimetres / 1000.0; }
  /// The feet after a share of the way, from 0 to 1.
  [[nodiscard]] Vec3 at(double share) const;
};

struct RoutePlan {
  /// `no_landing`, or `no_clearance` with the route that would be taken if there were room.
  Refusal refusal{};
  Route route{};
};

/// Finds a place to stand on the ledge, and sweeps the hull there from where the character is. It aligns as
/// near to `aligned` as there is room for. `debug` may be null.
RoutePlan plan_route(const Context& context, const Ledge& ledge, const Hull& hull, Vec3 aligned,
                     const DebugSink* debug);

/// Fits the heights of a route to a ledge that has tilted since it was planned. False when the top under the
/// landing is gone, or can no longer be stood on.
bool follow_tilt(const Context& context, const Handhold& grip, Route& route);

}  // namespace surefoot::traversal
