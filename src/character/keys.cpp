// The settings that every character has. Each ability and movement model declares its own in its file.
#include "character/long_body/settings.hpp"
#include "character/sections.hpp"
#include "collision/batch.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {
namespace {

constexpr Range hull_radius{2 * limits::min_hull_radius, limits::max_hull_radius};
constexpr Range hull_height{limits::min_hull_height, limits::max_hull_height};
constexpr Range motor_reach{0, limits::max_reach};
/// An Age holds a little over a minute.
constexpr Range age_range{0, 60};

void declare_hull(Fields& fields, const std::string& prefix, Hull& hull) {
  fields.choice(prefix + "shape", hull.shape, {"capsule", "sphere", "box"},
                "The hull's shape. A box stays aligned with the up frame, and does not turn with yaw.");
  fields.number(prefix + "radius", hull.radius, "m", hull_radius,
                "The hull's radius. For a box, half its width.");
  fields.number(prefix + "height", hull.height, "m", hull_height,
                "The hull's height. A capsule must be taller than twice its radius. A sphere ignores this.");
}

Status check_hull(const std::string& prefix, Hull& hull) {
  if (hull.shape == HullShape::capsule && hull.height <= 2 * hull.radius) {
    return Error{prefix + "height: a capsule must be taller than twice its radius (" +
                 to_string(2 * hull.radius) + " m), not " + to_string(hull.height)};
  }
  if (hull.shape == HullShape::sphere) {
    hull.height = 2 * hull.radius;
  }
  return {};
}

void declare_motor(Fields& fields, MotorSettings& motor) {
  fields.number("motor.slope_limit", motor.slope_limit, "degrees", {0, 89},
                "Steepest walkable ground. A slope at the limit is walkable.");
  fields.number(
      "motor.step_height", motor.step_height, "m", motor_reach,
      "Highest ledge climbed without a jump, floor to floor. Keep it under half the hull's height.");
  fields.number(
      "motor.min_tread", motor.min_tread, "m", motor_reach,
      "The shallowest ledge that counts as a step. If it is too low, a rough wall becomes a staircase.");
  fields.number("motor.snap_distance", motor.snap_distance, "m", {0, 100},
                "The character stays on ground that drops by up to this much. If it is too low, the "
                "character bounces down stairs.");
  fields.flag("motor.ramp_launch", motor.ramp_launch,
              "The character keeps its upward speed at the top of a ramp, and leaves the ground.");
  fields.flag("motor.air_step", motor.air_step,
              "Step up in the air too, while falling or within a step of the ground, as Quake 3 does.");
  fields.flag("motor.detect_horizontal_collisions", motor.detect_horizontal_collisions,
              "If false, the hull passes through walls.");
  fields.flag("motor.detect_vertical_collisions", motor.detect_vertical_collisions,
              "If false, the hull passes through floors and ceilings.");
}

void declare_ground(Fields& fields, GroundSettings& ground) {
  fields.number("ground.probe_distance", ground.probe_distance, "m", {0.001, limits::max_reach},
                "How far below the feet the ground is detected. If it is too high, landings come early.");
  fields.choice("ground.footing", ground.footing, {"round", "flat", "point"},
                "How the hull behaves at the edge of a drop.");
  fields.flag("ground.use_surface_normal", ground.use_surface_normal,
              "For round footing: on a corner, use the normal of the floor beside it, and not the corner's "
              "slanted normal.");
  fields.number("ground.leave_speed", ground.leave_speed, "m/s", at_least(0),
                "The character leaves the ground when it moves up and away from it faster than this.");
}

}  // namespace

void ExtraShape::declare(Fields& fields) {
  declare_hull(fields, "", hull);
  fields.vector(
      "offset", offset, "m",
      "The shape's centre, relative to the standing character's feet: +X right, +Y up, -Z forward.");
}

void CoreSettings::declare(Fields& fields) {
  fields.number("body.scale", scale, "", {0.05, 13},
                "Scales the whole character, so that it moves alike at any size. Every length, speed and "
                "acceleration in the "
                "settings is multiplied by it, and the weight by its cube. Times and angles stay the same.");
  fields.number(
      "body.weight", weight, "kg", {0.001, Range::limit},
      "In a crowd, a character is not blocked by one of at most half its weight, and pushes that one aside.");
  fields.flag("body.gives_way", gives_way,
              "In a crowd, the character blocks nobody and steps aside while it has no move input.");
  declare_hull(fields, "hull.", motor.hull);
  fields.number("hull.length", motor.hull.length, "m", {0, limits::max_hull_length},
                detail::has_long_bodies ? "A long body's length from nose to tail. It must be more than "
                                          "twice the radius. 0 is an upright hull."
                                        : "");
  fields.groups("hull.extra", extra);
  declare_motor(fields, motor.settings);
  fields.number("motor.gravity", gravity, "m/s²", at_least(0),
                "The downward acceleration while the character is not grounded.");
  fields.number("motor.max_fall_speed", max_fall_speed, "m/s", at_least(0),
                "The terminal speed of a fall. 0 is no limit.");
  fields.vector("motor.up", up, "", "The up direction, unless a gravity zone or `set_up` changes it.");
  fields.names(
      "motor.solid_layers", solid_layers,
      "The layers that the character collides with. An empty list means all. A trigger is never solid.");
  fields.number("motor.kill_height", kill_height, "auto", "m", {},
                "The height below which `fell_out` is raised. `auto` is 20 m under the built-in world, and "
                "no limit in a host's world.");
  fields.flag("motor.respawn", respawn,
              "Return to the spawn point after falling out or entering a `kill` zone.");
  fields.choice("motor.inherit_velocity", inherit_velocity, {"all", "up", "none"},
                "How much of a mover's velocity is kept on leaving it.");
  declare_ground(fields, motor.ground);
  fields.number("view.eye_level", eye_level, "", {0, 1},
                "The height of the eyes, as a fraction of the hull's height.");
  fields.number(
      "view.step_smoothing", step_smoothing, "1/s", at_least(0),
      "How fast the step offset fades. If it is too low, the view lags on stairs. 0 gives no offset.");
  fields.number("camera.distance", camera.distance, "m", at_least(0),
                "How far the camera is behind the character. 0 is first person.");
  fields.number("camera.shoulder", camera.shoulder, "m", {}, "The camera's offset to the right.");
  fields.number("camera.tilt", camera.tilt, "degrees", {0, 89}, "How far a third-person camera looks down.");
  fields.number("camera.fov", camera.fov, "degrees", {1, 170}, "The vertical field of view.");
  fields.number("camera.smoothing", camera.smoothing, "1/s", at_least(0),
                "How fast the camera follows a change. 0 is instant.");
  fields.number("input.long_press_time", long_press_time, "s", {0.001, age_range.max},
                "A button held this long is a `long_press`.");
  fields.number("input.tap_time", tap_time, "s", age_range, "A button released within this time is a `tap`.");
  fields.number("input.double_press_time", double_press_time, "s", age_range,
                "Two presses within this time are a `double_press`.");
}

Status CoreSettings::prepare() {
  up = normalized(up);
  if (up == Vec3{}) {
    return Error{"motor.up: must be a direction, not zero"};
  }
  for (ExtraShape& shape : extra) {
    if (Status status = check_hull("hull.extra." + shape.name + '.', shape.hull); !status) {
      return status;
    }
  }
  if (!detail::has_long_bodies && motor.hull.length > 0) {
    return Error{"hull.length: this module has no long bodies"};
  }
  const Status status = check_hull("hull.", motor.hull);
  return detail::has_long_bodies && status ? detail::prepare_long_body(motor) : status;
}

void MovementKeys::declare(Fields& fields) {
  fields.number("speed", speed, "m/s", at_least(0),
                "The horizontal speed at full input. A diagonal is no faster.");
  fields.choice("facing", facing, {"view", "travel"},
                "What the body turns toward when it has no lock-on target.");
  fields.number("turn_speed", turn_speed, "degrees/s", at_least(0), "How fast the body turns. 0 is instant.");
  fields.flag("root_motion", root_motion,
              "Move and turn by the input's root motion instead of the move input, when it has any.");
}

void AbilityKeys::declare(Fields& fields) {
  fields.flag("enabled", enabled, "If false, the ability never starts.");
  fields.integer("priority", priority, {},
                 "An ability with a higher priority is tried first. A tie is broken by name.");
  fields.flag(
      "concurrent", concurrent,
      "The ability can run alongside others. Only one ability that is not concurrent runs at a time.");
  fields.text("group", group,
              "Two abilities of one group never run together: the new one replaces the other.");
  fields.names("inputs", inputs,
               "The ability's buttons. A press goes to the highest-priority ability that can use it.");
  fields.choice(
      "start", start,
      {"automatic", "manual", "button_down", "button_held", "double_press", "long_press", "tap", "axis"},
      "What starts the ability.");
  fields.choice("stop", stop,
                {"automatic", "manual", "button_up", "button_down", "button_toggle", "long_press", "axis"},
                "What stops the ability.");
  fields.text("overlay", overlay, "The overlay that is on while the ability runs.");
  fields.integer("index", index, at_least(-1), "The animator's `ability_index`. -1 supplies none.");
  fields.integer("int_data", int_data, {},
                 "The animator's `ability_int_data`, while this ability supplies the index.");
  fields.integer("state", state, at_least(-1), "The animator's `state`. -1 supplies none.");
  fields.names("blocked_by", blocked_by,
               "The ability cannot start while any of these abilities or overlays is active.");
  fields.names(
      "automatic_in", automatic_in,
      "The ability is tried on every tick while any of these abilities runs, whatever their priority.");
  fields.names("zones", zones, "The ability is tried on every tick inside these kinds of zone.");
  fields.number("cooldown", cooldown, "s", age_range,
                "The ability cannot start for this long after it stops.");
}

namespace detail {

void OverlayKeys::declare(Fields& fields) {
  fields.integer("priority", priority, {},
                 "For each key, the overlay with the highest priority wins. A tie is broken by name.");
  fields.names("blocked_by", blocked_by, "This overlay stays off while any of these overlays is requested.");
}

void ReactionKeys::declare(Fields& fields) {
  std::vector<std::string> causes{"code"};
  for (int type = 0; type <= static_cast<int>(EventType::move_ended); ++type) {
    causes.emplace_back(to_string(static_cast<EventType>(type)));
  }
  fields.choice("on", on, causes, "The event that fires the reaction. Code can fire any reaction by name.");
  fields.text("of", of,
              "Only events with this name fire the reaction: an ability, an overlay or a kind of zone.");
  fields.number("at_least", at_least, "", {},
                "Only events with at least this value, such as a landing's speed, fire the reaction.");
  fields.choice("action", action, {"start", "force_start", "stop", "force_stop", "overlay_on", "overlay_off"},
                "The request that the reaction makes.");
  fields.text("target", target, "The ability or overlay that the request applies to.");
}

}  // namespace detail
}  // namespace surefoot
