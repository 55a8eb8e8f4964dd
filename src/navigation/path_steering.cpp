#include "navigation/path_steering.hpp"

#include <algorithm>

#include "navigation/steering.hpp"

namespace surefoot::detail::nav {
namespace {

/// A swimmer is assumed to need this long to stop (s).
constexpr double swimmer_stopping_time = 0.6;
/// The follower steers for the point on its path that is this far ahead (s), plus one cell.
constexpr double look_ahead_time = 0.08;
/// The share of the measured braking that a follower relies on.
constexpr double braking_share = 0.7;

}  // namespace

Vec3 PathSteering::way_to(const Waypoint& waypoint) const {
  const Vec3 way = waypoint.position - position_;
  const bool swims = graph_.repertoire.gaits[waypoint.gait].swims;
  return swims && (waypoint.submerged || way.y > cell_ / 2) ? way : flat(way);
}

double PathSteering::distance_left() const {
  double distance = length(way_to(own_.waypoints[own_.next]));
  for (std::size_t at = own_.next + 1; at < own_.count; ++at) {
    distance += length(own_.waypoints[at].position - own_.waypoints[at - 1].position);
  }
  return distance;
}

std::uint32_t PathSteering::first_not_passed() const {
  std::uint32_t next = own_.next;
  for (; next + 1 < own_.count; ++next) {
    const Waypoint& target = own_.waypoints[next];
    const Vec3 way = way_to(target);
    const Vec3 stretch = target.position - own_.waypoints[next - 1].position;
    const bool is_behind = dot(way, stretch) < 0 && length(way) < 2 * cell_;
    if (!is_behind && length(way) > reached_cells * cell_ * (target.exposed ? 0.5 : 1)) {
      break;
    }
  }
  return next;
}

double PathSteering::cruising_speed(std::size_t gait) const {
  const double top = graph_.repertoire.speed_in(gait) * character_.view().speed_factor();
  return own_.options.max_speed > 0 ? std::min(top, own_.options.max_speed) : top;
}

double PathSteering::braking() const {
  if (!character_.grounded() && is_floating(character_)) {
    return graph_.repertoire.gaits.back().speed / swimmer_stopping_time;
  }
  return graph_.repertoire.braking * braking_share * grip_of(character_);
}

double PathSteering::safe_on_ramp(double speed) const {
  const Vec3 now = character_.velocity();
  const double gravity = character_.view().gravity();
  NodeId node = now.y > 0 && flat(now) != Vec3{} && gravity > 0 && character_.grounded()
                    ? graph_.snap(position_)
                    : no_node;
  if (node == no_node) {
    return speed;
  }
  // The flight and the stop together take this many metres for each unit of the speed's square.
  const double reach = 4 * now.y / length(flat(now)) / gravity + 1 / (2 * braking());
  const Vec3 onward = normalized(flat(now));
  for (double room = 0; room < reach * speed * speed && node != no_node; room += cell_) {
    const Node& here = graph_.nodes[node];
    node = here.next[direction_along(flat(position_ + onward * (room + 1.5 * cell_) - here.position))];
    if (node == no_node && here.has(Sample::brink)) {
      return std::min(speed, std::max(std::sqrt(room / reach), graph_.repertoire.top_speed / 5));
    }
  }
  return speed;
}

double PathSteering::flight_time(const Waypoint& target) const {
  const View view = character_.view();
  const double drop = position_.y - target.position.y;
  const bool may_fly =
      target.exposed && drop > 0 && view.gravity() > 0 && view.settings().motor.settings.ramp_launch;
  return may_fly ? std::sqrt(2 * drop / view.gravity()) : 0;
}

Vec3 PathSteering::heading(bool keeps_line) const {
  const Waypoint& target = own_.waypoints[own_.next];
  const Vec3 way = way_to(target);
  const Vec3 along = normalized(flat(target.position - own_.waypoints[own_.next - 1].position));
  const double beyond = dot(way, along) - cell_ - length(character_.velocity()) * look_ahead_time;
  return normalized(keeps_line && way.y == 0 && beyond > 0 ? way - along * beyond : way);
}

Vec3 PathSteering::velocity(const GeometrySource& world, double dt, bool keeps_line) const {
  const Waypoint& target = own_.waypoints[own_.next];
  const double distance = length(way_to(target));
  const double lost = braking() * flight_time(target);
  const double stoppable =
      std::sqrt(lost * lost + 1.0 * target.speed * target.speed + 2 * braking() * distance) - lost;
  // The last term keeps a character that can stop at once from stepping past its waypoint.
  const double speed =
      safe_on_ramp(std::min({cruising_speed(target.gait), std::max(stoppable, 1.0 * target.speed),
                             target.speed + distance / (2 * dt)}));
  const Vec3 direction = heading(keeps_line);
  if (!character_.last_move().hit_wall) {
    return direction * speed;
  }
  CharacterProbe probe{character_, world};
  const Vec3 aside = sidestep(character_.view().motor(), probe, character_.last_move(), direction, cell_);
  return aside != Vec3{} ? normalized(aside + direction) * std::max(speed, cruising_speed(0) / 2)
                         : direction * speed;
}

}  // namespace surefoot::detail::nav
