// The settings that every character has. Each ability and movement model declares its own in its file.
#include "character/sections.hpp"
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
                "A box stays aligned with the up frame and does not turn with yaw.");
  fields.number(prefix + "radius", hull.radius, "m", hull_radius, "For a box, half its width.");
  fields.number(prefix + "height", hull.height, "m", hull_height,
                "A capsule must be taller than twice its radius. A sphere ignores it.");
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
  fields.number("motor.min_tread", motor.min_tread, "m", motor_reach,
                "A shallower ledge is no step. Too low, and a rough wall becomes a staircase.");
  fields.number("motor.snap_distance", motor.snap_distance, "m", {0, 100},
                "Ground that falls away by this much is followed. Too low, and it bounces down stairs.");
  fields.flag("motor.ramp_launch", motor.ramp_launch,
              "Keep the speed gained along a ramp at its crest, and fly.");
  fields.flag("motor.air_step", motor.air_step,
              "Step up in the air too, while falling or within a step of the ground, as Quake 3 does.");
  fields.flag("motor.detect_horizontal_collisions", motor.detect_horizontal_collisions,
              "Off lets the hull through walls.");
  fields.flag("motor.detect_vertical_collisions", motor.detect_vertical_collisions,
              "Off lets the hull through floors and ceilings.");
}

void declare_ground(Fields& fields, GroundSettings& ground) {
  fields.number("ground.probe_distance", ground.probe_distance, "m", {0.001, limits::max_reach},
                "Ground this far below the feet still counts. Too high, and landings come early.");
  fields.choice("ground.footing", ground.footing, {"round", "flat", "point"},
                "What happens at the edge of a drop.");
  fields.flag(
      "ground.use_surface_normal", ground.use_surface_normal,
      "Round footing only: on a corner, judge by the floor beside it, not by the corner's slanted normal.");
  fields.number("ground.leave_speed", ground.leave_speed, "m/s", at_least(0),
                "Moving up and away from the ground faster than this leaves it.");
}

}  // namespace

void ExtraShape::declare(Fields& fields) {
  declare_hull(fields, "", hull);
  fields.vector("offset", offset, "m",
                "Of its centre from the standing character's feet: +X right, +Y up, -Z forward.");
}

void CoreSettings::declare(Fields& fields) {
  declare_hull(fields, "hull.", motor.hull);
  fields.groups("hull.extra", extra);
  declare_motor(fields, motor.settings);
  fields.number("motor.gravity", gravity, "m/s²", at_least(0), "Along down, while it is not grounded.");
  fields.number("motor.max_fall_speed", max_fall_speed, "m/s", at_least(0), "0 is no limit.");
  fields.vector("motor.up", up, "", "Up, unless a gravity zone or `set_up` says otherwise.");
  fields.names("motor.solid_layers", solid_layers,
               "The layers that it collides with. Empty: all. A trigger is never solid.");
  fields.number(
      "motor.kill_height", kill_height, "auto", "m", {},
      "Below it, `fell_out` is raised. `auto` is 20 m under the built-in world, and none over a host's.");
  fields.flag("motor.respawn", respawn,
              "Return to the spawn point after falling out or entering a `kill` zone.");
  fields.choice("motor.inherit_velocity", inherit_velocity, {"all", "up", "none"},
                "How much of a mover's velocity is kept on leaving it.");
  declare_ground(fields, motor.ground);
  fields.number("view.eye_level", eye_level, "", {0, 1}, "The eyes' height, as a share of the hull's.");
  fields.number("view.step_smoothing", step_smoothing, "1/s", at_least(0),
                "How fast the step offset fades. Too low, and the view lags on stairs. 0 gives no offset.");
  fields.number("input.long_press_time", long_press_time, "s", {0.001, age_range.max},
                "A button held this long is a `long_press`.");
  fields.number("input.tap_time", tap_time, "s", age_range, "A button let go within this time is a `tap`.");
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
  return check_hull("hull.", motor.hull);
}

void MovementKeys::declare(Fields& fields) {
  fields.number("speed", speed, "m/s", at_least(0), "Horizontal, at full input. A diagonal is no faster.");
  fields.choice("facing", facing, {"view", "travel"},
                "What the body turns toward when it has no lock-on target.");
  fields.number("turn_speed", turn_speed, "degrees/s", at_least(0), "How fast the body turns. 0 is at once.");
  fields.flag("root_motion", root_motion,
              "Move and turn by the input's root motion instead of the move input, when it has any.");
}

void AbilityKeys::declare(Fields& fields) {
  fields.flag("enabled", enabled, "Off, it never starts.");
  fields.integer("priority", priority, {}, "The higher is tried first. A tie goes by name.");
  fields.flag("concurrent", concurrent, "Runs beside others. Of those that do not, one runs at a time.");
  fields.text("group", group,
              "Two abilities of one group never run together: the newcomer replaces the other.");
  fields.names("inputs", inputs, "Its buttons. A press goes to the highest ability that can use it.");
  fields.choice(
      "start", start,
      {"automatic", "manual", "button_down", "button_held", "double_press", "long_press", "tap", "axis"},
      "What starts it.");
  fields.choice("stop", stop,
                {"automatic", "manual", "button_up", "button_down", "button_toggle", "long_press", "axis"},
                "What stops it.");
  fields.text("overlay", overlay, "Switched on while it runs.");
  fields.integer("index", index, at_least(-1), "The animator's `ability_index`. -1 supplies none.");
  fields.integer("int_data", int_data, {}, "The animator's `ability_int_data`, while it supplies the index.");
  fields.integer("state", state, at_least(-1), "The animator's `state`. -1 supplies none.");
  fields.names("blocked_by", blocked_by, "Abilities or overlays during which it cannot start.");
  fields.names("automatic_in", automatic_in,
               "Abilities during which it is tried on every tick, whatever their rank.");
  fields.names("zones", zones, "Kinds of zone inside which it is tried on every tick.");
  fields.number("cooldown", cooldown, "s", age_range, "How long after stopping it cannot start.");
}

namespace detail {

void OverlayKeys::declare(Fields& fields) {
  fields.integer("priority", priority, {}, "The highest overlay wins, key by key. A tie goes by name.");
  fields.names("blocked_by", blocked_by, "Overlays that keep it off while they are asked for.");
}

void ReactionKeys::declare(Fields& fields) {
  std::vector<std::string> causes{"code"};
  for (int type = 0; type <= static_cast<int>(EventType::custom); ++type) {
    causes.emplace_back(to_string(static_cast<EventType>(type)));
  }
  fields.choice("on", on, causes, "The event that fires it. Code can fire any reaction by name.");
  fields.text("of", of, "Only events with this name: an ability, an overlay or a kind of zone.");
  fields.number("at_least", at_least, "", {},
                "Only events with at least this value, such as a landing's speed.");
  fields.choice("action", action, {"start", "force_start", "stop", "force_stop", "overlay_on", "overlay_off"},
                "What it asks for.");
  fields.text("target", target, "The ability or overlay.");
}

}  // namespace detail
}  // namespace surefoot
