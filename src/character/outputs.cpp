// A character's outputs for a camera, a model and the game. Each is computed only when it is asked for.
#include <algorithm>

#include "character/compiled.hpp"
#include "character/tick.hpp"
#include "surefoot/character.hpp"

namespace surefoot {
namespace {

using detail::bit;

Pose pose_of(Vec3 position, const Quat& frame, double yaw) {
  return {position, frame * rotation_about({0, 1, 0}, yaw)};
}

template <class Visit>
void lowest_first(const detail::Body& body, const Visit& visit) {
  for (AbilityMask left = body.state.active; left != 0; left &= ~bit(detail::lowest(left))) {
    visit(*body.resolved.abilities[detail::lowest(left)]);
  }
}

}  // namespace

Pose Character::pose() const { return pose_of(position(), state().frame, yaw()); }

Pose Character::previous_pose() const {
  return pose_of(body_.report.previous_position, body_.report.previous_frame, body_.report.previous_yaw);
}

Pose Character::pose_at(double fraction) const {
  const Pose from = previous_pose();
  const Pose to = pose();
  const Quat& a = from.rotation;
  const Quat& b = to.rotation;
  // q and -q are one rotation: blend toward the nearer, which is the short way round.
  const double share = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -fraction : fraction;
  const double rest = 1 - fraction;
  return {from.position + (to.position - from.position) * fraction,
          normalized(Quat{a.x * rest + b.x * share, a.y * rest + b.y * share, a.z * rest + b.z * share,
                          a.w * rest + b.w * share})};
}

double Character::step_offset_at(double fraction) const {
  const double before = body_.report.previous_step_offset;
  return before + (step_offset() - before) * fraction;
}

double Character::body_pitch_at(double fraction) const {
  const double before = body_.report.previous_body_pitch;
  return before + (body_pitch() - before) * fraction;
}

Vec3 Character::velocity() const {
  return state().has(CharacterState::drifting) ? world_velocity() : state().velocity;
}

Vec3 Character::world_velocity() const { return state().velocity + state().ground_velocity; }

double Character::eye_height() const { return state().hull_height * body_.resolved.core->eye_level; }

Animator Character::animator() const {
  const View read = view();
  const detail::Report& report = body_.report;
  const Presentation& shown = state().presentation;
  const Vec3 stick{shown.move_right, 0, -shown.move_forward};
  const Vec3 own = rotate(rotation_about({0, 1, 0}, state().view_yaw - yaw()), stick) *
                   (shown.speed_scale / std::max(1.0, length(stick)));
  Animator animator{.forward = 0 - own.z,
                    .sideways = own.x,
                    .speed = shown.has(Presentation::layered) ? shown.layered_speed
                                                              : length(without(read.velocity(), read.up())),
                    .moving = stick != Vec3{},
                    .yaw = yaw(),
                    .pitch = state().pitch,
                    .ability_changed = report.ability_changed};
  lowest_first(body_, [&](const Ability& ability) {
    if (ability.keys.index != -1) {
      animator.ability_index = ability.keys.index;
      animator.ability_int_data = ability.keys.int_data;
      animator.ability_float_data = 0;
    }
    animator.state = ability.keys.state != -1 ? ability.keys.state : animator.state;
    ability.animate(read, animator);
  });
  return animator;
}

Condition Character::condition() const {
  Condition condition;
  // A pool such as stamina keeps its level while its ability is stopped, as it is just after a change.
  for (const AbilityId id : detail::Each{body_.resolved.observers & ~state().active}) {
    if (const Ability& ability = *body_.resolved.abilities[id]; ability.traits.memory_outlasts_change) {
      ability.describe(view(), condition);
    }
  }
  lowest_first(body_, [&](const Ability& ability) { ability.describe(view(), condition); });
  return condition;
}

AnimalGait Character::gait() const { return view().movement().present_gait(view()); }

const char* to_string(AnimalGait gait) {
  constexpr std::array names{"none", "stand", "walk", "trot", "gallop", "back"};
  return gait <= AnimalGait::back ? names[static_cast<std::size_t>(gait)] : "";
}

Refusal Character::refusal(Name ability) const {
  const auto id = blueprint_.ability(ability);
  if (!id) {
    return {Reason::unknown_name};
  }
  return (body_.report.refused & bit(*id)) != 0 ? body_.report.refusals[*id] : Refusal{};
}

bool Character::active(Name ability) const {
  const auto id = blueprint_.ability(ability);
  return id && (state().active & bit(*id)) != 0;
}

bool Character::overlay_on(Name overlay) const {
  const auto place = body_.compiled->overlay_names.find(overlay);
  return place && (state().overlays & bit(*place)) != 0;
}

}  // namespace surefoot
