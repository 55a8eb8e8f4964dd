#include "character/long_body/body.hpp"

#include <algorithm>

#include "character/kinematics.hpp"
#include "collision/collider_motion.hpp"
#include "collision/near_set.hpp"

namespace surefoot::detail {
namespace {

Vec3 front_of(const CharacterState& state, const Attitude& attitude) {
  return rotate(state.frame, front_offset(state.hull(), attitude));
}

double pitch_along(Vec3 direction, Vec3 up) {
  const double pitch = atan2_degrees(dot(direction, up), length(without(direction, up)));
  return std::clamp(pitch, -limits::max_body_pitch, limits::max_body_pitch);
}

double depth_at(Probe& probe, const CharacterState& state, Vec3 feet) {
  const std::optional<Overlap> overlap = probe.overlap(state.hull(), feet);
  return overlap ? overlap->depth : 0;
}

}  // namespace

void set_attitude(Body& body, Probe& probe, const Attitude& attitude) {
  CharacterState& state = body.state;
  const Attitude before = state.attitude();
  state.yaw = attitude.yaw;
  state.body_pitch = static_cast<float>(attitude.pitch);
  if (state.attitude() != before) {
    body.report.rest = {};
    probe.set_attitude(state.attitude());
  }
}

void turn_long_body(Body& body, Probe& probe, double yaw) {
  CharacterState& state = body.state;
  if (wrap_degrees(yaw) != state.yaw) {
    const TurnResult turned = View{body}.motor().turn(probe, state.position, yaw, state.foothold.grounded);
    state.foothold.offset = narrow(state.foothold.offset + (state.position - turned.position));
    state.position = turned.position;
    set_attitude(body, probe, turned.attitude);
  }
}

void turn_with_the_ground(Body& body, Probe& probe) {
  const CharacterState& state = body.state;
  const std::optional<Collider> ground =
      probe.collider(state.foothold.collider, state.position + state.foothold.offset);
  if (!ground || !ground->moved || ground->teleported ||
      ground->pose.rotation == ground->previous_pose.rotation) {
    return;
  }
  const Vec3 up = up_of(state);
  const Attitude before = state.attitude();
  const Vec3 front = front_of(state, before);
  const Attitude after{wrap_degrees(before.yaw + yaw_change_of(*ground, up)),
                       tilts(*ground, up) ? pitch_along(rotate(turn_of(*ground), front), up) : before.pitch};
  // A larger swing could take an end through something. The ride and the swept turn after it deal with that.
  if (length(front_of(state, after) - front) > state.hull_radius / 2) {
    return;
  }
  set_attitude(body, probe, after);
  probe.set().ask({.without_movers = true});
  const bool is_blocked = probe.overlap(state.hull(), state.position).has_value();
  probe.set().ask({});
  if (is_blocked) {
    set_attitude(body, probe, before);
  }
}

void pitch_to_the_ground(Body& body, Probe& probe) {
  const CharacterState& state = body.state;
  const double depth = depth_at(probe, state, state.position);
  if (depth == 0) {
    return;
  }
  const Vec3 up = up_of(state);
  const Attitude before = state.attitude();
  const Vec3 front = front_of(state, {state.yaw, 0});
  const SinCos limit = sin_cos_degrees(body.resolved.core->motor.settings.slope_limit);
  const Vec3 range = up * (length(front) * limit.sin / limit.cos + state.hull_radius);
  const std::optional<Hit> ahead = probe.ray(state.position + front + range, range * -2);
  const std::optional<Hit> behind = probe.ray(state.position - front + range, range * -2);
  if (ahead && behind) {
    set_attitude(body, probe, {state.yaw, pitch_along(ahead->point - behind->point, up)});
    if (depth_at(probe, state, state.position) >= depth) {
      set_attitude(body, probe, before);
    }
  }
}

Vec3 free_place_toward(const Context& context, Vec3 feet) {
  Probe& probe = context.probe();
  const bool is_blocked =
      probe.overlap(context.hull(), feet) && !probe.overlap(context.hull(), context.position());
  return is_blocked ? context.motor().slide(probe, context.position(), feet) : feet;
}

}  // namespace surefoot::detail
