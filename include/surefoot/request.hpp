#pragma once

#include <cstdint>

#include "surefoot/collider.hpp"
#include "surefoot/math.hpp"
#include "surefoot/name.hpp"

// Control of a character at run time. docs/guides/control.md explains each kind of request.
namespace surefoot {

enum class Action : std::uint8_t {
  start,
  force_start,
  stop,
  force_stop,
  overlay_on,
  overlay_off,
  react,  ///< Fires one of the character's `reactions`.
  // These two apply a modifier.
  multiply,
  add,
  // These four start a layered move.
  move_to,
  jump_to,
  move_at,
  radial_push,
  remove,  ///< Ends every modifier and layered move of this name.
};

/// What a modifier changes.
enum class Stat : std::uint8_t {
  speed,
  acceleration,
  deceleration,
  air_acceleration,
  turn_speed,
  gravity,
  max_fall_speed,
  jump_speed,
};

/// Whether a layered move replaces the character's own movement, or is added to it.
enum class Blend : std::uint8_t { replace, add };

/// What code, a zone or a reaction asks of a character, as data.
struct Request {
  Action action = Action::start;
  /// An ability, overlay or reaction. For a modifier or a layered move, it is any name that you choose.
  Name target{};

  // An ability reads these from `Context::current_request`. The functions below fill them in for the other
  // actions.
  Vec3 point{};
  Vec3 direction{};
  double number = 0;
  ColliderId collider = no_collider;

  Stat stat = Stat::speed;
  Blend blend = Blend::replace;
  /// How long a modifier or a layered move lasts. 0 is until it is removed.
  double seconds = 0;
  double radius = 0;
};

namespace requests {

/// Multiplies a stat. Modifiers with different names stack, and one with the same name is renewed.
constexpr Request multiply(Name name, Stat stat, double factor, double seconds = 0) {
  return {.action = Action::multiply, .target = name, .number = factor, .stat = stat, .seconds = seconds};
}

/// Adds to a stat, in the unit of its setting. All sums are taken before any product.
constexpr Request add(Name name, Stat stat, double amount, double seconds = 0) {
  return {.action = Action::add, .target = name, .number = amount, .stat = stat, .seconds = seconds};
}

/// Moves the feet to a point in the given time, and turns the body to `facing` unless that is zero. If the
/// point is on a mover, name it as `collider`.
constexpr Request move_to(Name name, Vec3 point, double seconds, Vec3 facing = {},
                          ColliderId collider = no_collider) {
  return {.action = Action::move_to,
          .target = name,
          .point = point,
          .direction = facing,
          .collider = collider,
          .seconds = seconds};
}

/// Jumps to a point. The apex is `height` above the start or the point, whichever is higher.
constexpr Request jump_to(Name name, Vec3 point, double height, ColliderId collider = no_collider) {
  return {.action = Action::jump_to, .target = name, .point = point, .number = height, .collider = collider};
}

/// Moves at a velocity for a time.
constexpr Request move_at(Name name, Vec3 velocity, double seconds, Blend blend = Blend::add) {
  return {
      .action = Action::move_at, .target = name, .direction = velocity, .blend = blend, .seconds = seconds};
}

/// Pushes away from a centre, at a speed that falls from `speed` there to zero at `radius`. A negative speed
/// pulls, and a radius of 0 has no falloff.
constexpr Request radial_push(Name name, Vec3 centre, double speed, double radius, double seconds,
                              Blend blend = Blend::add) {
  return {.action = Action::radial_push,
          .target = name,
          .point = centre,
          .number = speed,
          .blend = blend,
          .seconds = seconds,
          .radius = radius};
}

constexpr Request remove(Name name) { return {.action = Action::remove, .target = name}; }

}  // namespace requests
}  // namespace surefoot
