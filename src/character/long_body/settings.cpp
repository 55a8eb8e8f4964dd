#include "character/long_body/settings.hpp"

#include <cmath>

#include "surefoot/limits.hpp"

namespace surefoot::detail {
namespace {

/// This tolerance makes 1.2 count as equal to 3 * 0.4, however the two round (m).
constexpr double size_rounding = 1e-9;
/// A longer body would take too long to slip off a drop (radii).
constexpr double max_length_in_radii = 20;

Status check_size(const Hull& hull) {
  if (hull.shape != HullShape::capsule) {
    return Error{"hull.shape: a hull with a length must be a capsule"};
  }
  if (hull.length <= 2 * hull.radius || hull.length > max_length_in_radii * hull.radius + size_rounding) {
    return Error{"hull.length: must be 0, or more than twice the radius (" + to_string(2 * hull.radius) +
                 " m) and at most 20 times the radius (" + to_string(max_length_in_radii * hull.radius) +
                 " m), not " + to_string(hull.length)};
  }
  if (hull.height < min_long_height(hull) - size_rounding) {
    return Error{"hull.height: a long body must be at least three times as tall as its radius (" +
                 to_string(min_long_height(hull)) + " m), not " + to_string(hull.height)};
  }
  return {};
}

Status check_motor(const MotorSettings& motor) {
  if (motor.slope_limit > limits::max_long_slope_limit) {
    return Error{"motor.slope_limit: a long body walks on at most " +
                 to_string(limits::max_long_slope_limit) + " degrees, not " + to_string(motor.slope_limit)};
  }
  if (motor.ramp_launch || motor.air_step) {
    return Error{std::string{motor.ramp_launch ? "motor.ramp_launch" : "motor.air_step"} +
                 ": is not supported for a long body"};
  }
  return {};
}

Status check_ability(const Ability& ability, const Hull& hull) {
  if (!ability.keys.enabled) {
    return {};
  }
  if (ability.traits.family == parkour_family || ability.traits.needs_upright_hull) {
    return Error{"enabled: this ability needs an upright hull, and hull.length is not 0"};
  }
  if (ability.traits.has_handhold && ability.traits.family != Name{"top_out"}) {
    return Error{
        "enabled: a long body cannot use an ability that holds on to something, other than Ledge Grab"};
  }
  if (const double height = hull.height + ability.traits.height_adjustment;
      height < min_long_height(hull) - size_rounding) {
    return Error{"height_adjustment: leaves the hull " + to_string(height) +
                 " m tall, and a long body must be at least three times as tall as its radius (" +
                 to_string(min_long_height(hull)) + " m)"};
  }
  return {};
}

}  // namespace

Status prepare_long_body(Motor& motor) {
  Hull& hull = motor.hull;
  if (hull.length == 0) {
    return {};
  }
  const Status status = check_size(hull);
  // The state holds the length as a float. It is rounded up if need be, so that it stays over the width.
  const auto rounded = static_cast<float>(hull.length);
  hull.length = rounded > 2 * hull.radius ? rounded : std::nextafter(rounded, 2 * rounded);
  return status ? check_motor(motor.settings) : status;
}

Status check_long_body(const Compiled& compiled) {
  const bool is_long = compiled.core.under(0).motor.hull.length > 0;
  for (const auto& core : compiled.core.objects) {
    if ((core->motor.hull.length > 0) != is_long) {
      return Error{"overlays: one changes hull.length to or from 0; use Character::change for that"};
    }
  }
  for (const auto& core : compiled.core.objects) {
    if (compiled.saddles != 0 && core->motor.hull.shape != HullShape::capsule &&
        compiled.abilities[highest(compiled.saddles)].under(0).keys.enabled) {
      return Error{"hull.shape: a character with a saddle must be a capsule"};
    }
  }
  for (std::size_t id = 0; is_long && id < compiled.abilities.size(); ++id) {
    for (const auto& ability : compiled.abilities[id].objects) {
      const Status status = check_ability(*ability, compiled.core.under(ability->links.overlay).motor.hull);
      if (!status) {
        return Error{"abilities." + compiled.ability_names.texts[id] + '.' + status.error().message};
      }
    }
  }
  return {};
}

}  // namespace surefoot::detail
