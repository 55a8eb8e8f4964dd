#pragma once

#include "navigation/graph.hpp"
#include "surefoot/follower.hpp"

namespace surefoot::detail::nav {

/// A waypoint has been reached within this many cells.
inline constexpr double reached_cells = 0.5;

/// The direction and the speed with which a character follows its waypoints.
class PathSteering {
 public:
  PathSteering(const Graph& graph, const Pursuit& pursuit, const Character& character)
      : graph_{graph},
        own_{pursuit},
        character_{character},
        position_{character.position()},
        cell_{graph.cell()} {}

  /// On land and at the surface it is horizontal, because the height takes care of itself.
  [[nodiscard]] Vec3 way_to(const Waypoint& waypoint) const;
  /// The distance along the waypoints to the last of them.
  [[nodiscard]] double distance_left() const;
  /// The index of the waypoint to steer for.
  [[nodiscard]] std::uint32_t first_not_passed() const;

  [[nodiscard]] double cruising_speed(std::size_t gait) const;
  [[nodiscard]] double braking() const;
  /// The direction to the next waypoint. With `keeps_line`, it also steers back onto the path.
  [[nodiscard]] Vec3 heading(bool keeps_line) const;
  /// The velocity along the heading, or along a wall that the character has met head on.
  [[nodiscard]] Vec3 velocity(const GeometrySource& world, double dt, bool keeps_line) const;

 private:
  /// A character with `motor.ramp_launch` flies from the crest of a ramp. This lowers a speed to one at which
  /// it comes down before the next drop, even if the ground falls as steeply as it rose.
  [[nodiscard]] double safe_on_ramp(double speed) const;
  /// Such a character may also fly down a slope to a waypoint beside a drop, and cannot brake for this long.
  [[nodiscard]] double flight_time(const Waypoint& target) const;

  const Graph& graph_;
  const Pursuit& own_;
  const Character& character_;
  Vec3 position_;
  double cell_;
};

}  // namespace surefoot::detail::nav
