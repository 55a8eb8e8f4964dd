#include "navigation/steering.hpp"

#include <algorithm>

#include "navigation/lattice.hpp"
#include "surefoot/movement.hpp"

namespace surefoot::detail::nav {
namespace {

/// How fast the view turns (degrees/s).
constexpr double view_turn_speed = 900;
/// In the air and in water, the stick is pushed further by this many times the error in velocity.
constexpr double air_gain = 4;
constexpr double water_gain = 2;
/// Swimming straight up or down would leave the yaw undefined (degrees).
constexpr double steepest_swim = 85;

void hold_gait(const Repertoire& repertoire, const CharacterState& state, std::size_t wanted, Input& input) {
  for (std::size_t index = 1; index < repertoire.gaits.size(); ++index) {
    const NavGait& gait = repertoire.gaits[index];
    const bool is_on = (state.active & ~state.stopping & repertoire.gait_masks[index]) != 0;
    // A toggle needs a new press each time. A stance that replaces another needs no press for the old one.
    const bool toggles_now = (wanted == index ? !is_on : is_on && wanted == 0) && state.buttons == 0;
    if (gait.button && (gait.toggles ? toggles_now : wanted == index)) {
      input.hold(gait.button);
    }
  }
}

std::size_t present_gait(const Repertoire& repertoire, const CharacterState& state) {
  std::size_t gait = repertoire.gaits.size() - 1;
  while (gait > 0 && (state.active & repertoire.gait_masks[gait]) == 0) {
    --gait;
  }
  return gait;
}

/// The velocity to ask of the movement model, so that the character reaches the wanted one soon.
Vec3 demand(const Repertoire& repertoire, const View& view, Vec3 wanted) {
  if (!view.movement().inertial) {
    return wanted - flat(view.state().momentum) * (wanted != Vec3{} || !view.grounded() ? 1 : 0);
  }
  const Vec3 error = wanted - flat(view.velocity());
  const bool coasts_to_rest = view.grounded() && wanted == Vec3{} && length(error) < repertoire.top_speed / 4;
  return coasts_to_rest ? Vec3{} : wanted + error * (view.grounded() ? repertoire.ground_gain : air_gain);
}

/// The stick for a body with gaits, which only moves along its length. A full stick turns it round and a
/// gentle one backs it up. It slows down for a turn, so that its turning circle stays small.
Vec3 stick_for_gaits(const View& view, Vec3 wanted, double top_speed) {
  // The cosine of the angle to the path at which the body has slowed to a stop.
  constexpr double stopping_cosine = 0.9;
  constexpr double gentlest_stick = 0.05;
  const Vec3 direction = normalized(wanted);
  const double alignment = dot(direction, view.forward());
  const double speed = dot(view.velocity(), view.forward());
  if (alignment < 0 && speed < top_speed / 8) {
    return direction;
  }
  const double allowed =
      length(wanted) * std::max((alignment - stopping_cosine) / (1 - stopping_cosine), 0.0);
  return direction * std::clamp((allowed + (allowed - speed) * air_gain) / top_speed, gentlest_stick, 1.0);
}

/// The velocity to ask of a swimmer, which is left to float at its own height unless it should rise or dive.
Vec3 stroke_for(const View& view, Vec3 wanted) {
  const Vec3 stroke = wanted + (wanted - view.velocity()) * water_gain;
  return wanted.y != 0 ? stroke : flat(stroke);
}

}  // namespace

bool is_floating(const Character& character) {
  const Ability* current = character.state().active != 0 ? character.view().current() : nullptr;
  return current != nullptr && current->traits.floats_in;
}

bool is_clinging(const Character& character) { return character.view().held() && !is_floating(character); }

bool is_supported(const Character& character) {
  return (character.grounded() && !character.view().held()) || is_floating(character);
}

double grip_of(const Character& character) {
  return std::clamp(character.state().ground_friction, 0.05F, 1.0F);
}

CharacterProbe::CharacterProbe(const Character& character, const GeometrySource& world)
    : Probe{
          world, character.position(), {}, {character.view().settings().solid_layers, character.ignored()}} {
  if (character.hull().length > 0) {
    set_attitude(character.state().attitude());
  }
}

Vec3 sidestep(const Motor& motor, Probe& probe, const MoveResult& move, Vec3 heading, double cell) {
  // A wall that is met at a shallower angle than this cosine turns the hull aside by itself.
  constexpr double head_on = 0.75;
  const auto is_head_on = [&](const Contact& contact) {
    return dot(normalized(flat(contact.normal)), heading) < -head_on;
  };
  const auto wall = std::find_if(move.contacts().begin(), move.contacts().end(), is_head_on);
  if (wall == move.contacts().end() || !move.ground.grounded) {
    return {};
  }
  const Vec3 right = right_of(normalized(flat(wall->normal)));
  const Vec3 along = dot(right, heading) >= 0 ? right : -right;
  for (const double cells : {0.2, -0.2, 0.5, -0.5, 1.0, -1.0}) {
    const MoveResult aside = motor.move(probe, {move.position, along * (cells * cell), move.ground});
    const MoveResult on = motor.move(probe, {aside.position, heading * (cell / 2), aside.ground});
    if (aside.ground.grounded && on.ground.grounded &&
        dot(on.position - aside.position, heading) > cell / 3) {
      return cells > 0 ? along : -along;
    }
  }
  return {};
}

Input steer(const Repertoire& repertoire, const Character& character, const Intent& intent, double dt) {
  const View view = character.view();
  const CharacterState& state = view.state();
  const bool floats = !character.grounded() && is_floating(character);
  const bool clings = view.held() && is_clinging(character);
  Input input;
  if (!floats && !clings) {
    hold_gait(repertoire, state, intent.gait, input);
  }
  const std::size_t gait = floats ? repertoire.gaits.size() - 1 : present_gait(repertoire, state);
  // A sprint button that is down would keep a toggle from seeing a new press.
  const bool sprints = intent.sprints && gait == 0 && intent.gait == 0 && repertoire.sprint;
  if (sprints) {
    input.hold(repertoire.sprint);
  }

  const Vec3 stroke = floats ? stroke_for(view, intent.velocity) : Vec3{};
  const Vec3 facing = stroke.y != 0 ? stroke : intent.facing;
  double yaw = state.view_yaw;
  if (flat(facing) != Vec3{}) {
    const double turn = wrap_degrees(atan2_degrees(-facing.x, -facing.z) - yaw);
    yaw = wrap_degrees(yaw + std::clamp(turn, -view_turn_speed * dt, view_turn_speed * dt));
    input.yaw = yaw;
  }
  const double speed = (sprints ? repertoire.top_speed : repertoire.gaits[gait].speed) * view.speed_factor();
  Vec3 stick = normalized(flat(intent.facing));
  input.pitch = 0;
  if (floats) {
    const double level = length(flat(stroke));
    input.pitch = std::clamp(atan2_degrees(stroke.y, level), -steepest_swim, steepest_swim);
    // Only the forward part of the stick follows the pitch.
    stick = level > std::fabs(stroke.y) ? flat(stroke) / level : view.from_local({0, 0, -1}, yaw);
    stick *= speed > length(stroke) ? length(stroke) / speed : 1;
  } else if (!clings && repertoire.turning_time > 0 && character.grounded()) {
    stick = stick_for_gaits(view, flat(intent.velocity), speed);
  } else if (!clings) {
    const Vec3 asked = demand(repertoire, view, flat(intent.velocity));
    stick = length(asked) < speed ? asked / speed : normalized(asked);
  }
  if (stick != Vec3{}) {
    const auto [sin, cos] = sin_cos_degrees(yaw);
    input.move = {stick.x * cos - stick.z * sin, -stick.x * sin - stick.z * cos};
  }
  return input;
}

}  // namespace surefoot::detail::nav
