#include "character/riding/riding.hpp"

#include <algorithm>

#include "character/input_checks.hpp"
#include "character/kinematics.hpp"
#include "character/riding/saddle.hpp"
#include "character/tick.hpp"

namespace surefoot {
namespace detail {
namespace {

/// A rider gets off with this much room between its hull and its mount's (m).
constexpr double exit_gap = 0.05;
/// A seat's height is a difference of sums, and so may be this much too low (m).
constexpr double seat_rounding = 1e-9;

const Saddle& saddle_of(const Body& body) {
  return static_cast<const Saddle&>(*body.resolved.abilities[highest(body.compiled->saddles)]);
}

/// The `ride` that is running, or null.
const Ability* running_ride(const Body& body) {
  const AbilityMask rides = body.state.active & body.compiled->rides;
  return rides != 0 ? body.resolved.abilities[highest(rides)] : nullptr;
}

/// The seat comes down if need be, so that the rider stays inside a hull that has had no room to grow.
double seat_height_of(const Body& mount) {
  const Saddle& saddle = saddle_of(mount);
  const CharacterState& state = mount.state;
  const Hull own = mount.compiled->hull_for(state.active, state.requested_overlays);
  return std::min(saddle.seat_height(View{mount}, own),
                  state.hull_height - saddle.recall(View{mount}).height);
}

Vec3 seat_at(const Body& mount, Vec3 position, const Quat& frame, const Attitude& attitude) {
  const Hull hull = mount.state.hull();
  return position + rotate(frame, front_offset(hull, attitude) * saddle_of(mount).station(hull) +
                                      Vec3{0, seat_height_of(mount), 0});
}

bool holds_its_rider(const Body& mount, const Hull& rider) {
  const Load load = saddle_of(mount).recall(View{mount});
  return rider.shape != HullShape::box && mount.state.hull_shape == HullShape::capsule &&
         full_height(rider) <= load.height && rider.radius <= mount.state.hull_radius &&
         seat_height_of(mount) >= mount.state.hull_radius - seat_rounding;
}

/// Leaves out the buttons that only the other character has, so that they do not raise `unknown_button`.
ButtonSet buttons_for(const Compiled& own, const Compiled& other, const ButtonSet& buttons,
                      bool keeps_unknown) {
  ButtonSet kept;
  for (const Name button : buttons) {
    if (own.button_names.find(button) || (keeps_unknown && !other.button_names.find(button))) {
      static_cast<void>(kept.insert(button));
    }
  }
  return kept;
}

void share_controls(const Compiled& own, const Compiled& other, bool keeps_unknown, Input& input) {
  input.buttons = buttons_for(own, other, input.buttons, keeps_unknown);
  for (Axis& axis : input.axes) {
    axis = buttons_for(own, other, {axis.name}, keeps_unknown).empty() ? Axis{} : axis;
  }
}

}  // namespace

Hull loaded_hull(const Body& body, const Hull& own) {
  const Saddle& saddle = saddle_of(body);
  return saddle.loaded(View{body}, own, saddle.recall(View{body}).height);
}

ColliderId Riding::mount_of(const Character& character) {
  const Ability* ride = running_ride(character.body_);
  const Seat seat = ride != nullptr ? ride->recall<Seat>(character.view()) : Seat{};
  return seat.side != 0 ? seat.hold.collider : no_collider;
}

bool Riding::may_mount(const Character& character, const Input& input) {
  const Body& body = character.body_;
  const bool has_request = std::any_of(input.requests.begin(), input.requests.end(),
                                       [](const Request& request) { return request.target; });
  for (const AbilityId id : Each{body.compiled->rides & body.resolved.enabled & ~body.state.active}) {
    const Ability& ride = *body.resolved.abilities[id];
    const AbilityMask unasked =
        body.resolved.automatic | body.resolved.by_zone | body.resolved.automatic_in_others;
    if (has_request || (unasked & bit(id)) != 0 || (ride.links.buttons & body.state.buttons) != 0) {
      return true;
    }
    for (const std::size_t button : Each{ride.links.buttons}) {
      const Name name = body.compiled->button_names.names[button];
      if (input.buttons.contains(name) ||
          std::any_of(input.axes.begin(), input.axes.end(), [&](Axis axis) { return axis.name == name; })) {
        return true;
      }
    }
  }
  return false;
}

Input Riding::input_of_mount(const Character& mount, const Input& own, const Character& rider,
                             const Input& controls) {
  // The rider's tick will be refused, so the mount's must be too, or it would leave the rider behind.
  if (!is_usable(controls)) {
    return controls;
  }
  Input input = controls;
  share_controls(*mount.body_.compiled, *rider.body_.compiled, false, input);
  if (!input.yaw && mount.state().view_yaw != rider.state().view_yaw) {
    input.yaw = rider.state().view_yaw;
  }
  input.requests = own.requests;
  input.root_motion = own.root_motion;
  input.clip_time = own.clip_time;
  input.end_caps.reset();
  return input;
}

void Riding::step_rider(Character& rider, const GeometrySource& around, const Input& input, double dt,
                        Mounts& mounts) {
  const ColliderId mount_id = mount_of(rider);
  Character* mount = mounts.member(mount_id);
  mount = mount != nullptr && mount->rider() == mounts.rider_id() ? mount : nullptr;
  Input own = input;
  if (mount != nullptr && is_usable(input)) {
    share_controls(*rider.body_.compiled, *mount->body_.compiled, true, own);
    // The mount has applied the input to the view already, along with the turn of any mover.
    own.yaw = mount->state().view_yaw;
    own.turn = 0;
    own.root_motion.reset();
    own.end_caps.reset();
  }
  rider.body_.mounts = &mounts;
  rider.step_awake(around, own, dt);
  rider.body_.mounts = nullptr;
  if (mount != nullptr && mount_of(rider) != mount_id) {
    request_late(*mount, mounts.world(), {Action::force_stop, saddle_of(mount->body_).links.name});
  }
}

void Riding::unload(Character& mount, const GeometrySource& world) {
  mount.request(world, {Action::force_stop, saddle_of(mount.body_).links.name});
}

void Riding::request_late(Character& mount, const GeometrySource& world, const Request& request) {
  mount.request(world, request);
  mount.body_.report.delivered = static_cast<std::uint8_t>(mount.events().size());
}

/// The rider counts at its standing height, so that it may leave a stance while it rides.
Request Riding::load_request(const Context& context, const Character& mount) {
  const Hull hull = context.hull();
  const Hull standing = context.hull_with(nullptr);
  return {.action = Action::start,
          .target = saddle_of(mount.body_).links.name,
          .number = std::max(full_height(hull), full_height(standing)),
          .collider = context.body_->mounts->rider_id(),
          .radius = std::max(hull.radius, standing.radius)};
}

Refusal Riding::test_load(const Context& context, const Character& mount) {
  if ((mount.body_.compiled->saddles & mount.body_.resolved.enabled) == 0) {
    return {Reason::no_mount};
  }
  if (mount.rider() != no_collider) {
    return {Reason::mount_taken, mount.rider()};
  }
  if (context.hull().shape == HullShape::box) {
    return {Reason::too_large};
  }
  Body copy = mount.body_;
  const Input none;
  const Refusal refusal =
      Tick{copy, context.body_->mounts->world(), none, 0}.request(load_request(context, mount));
  // A refusal's text belongs to the mount's settings, which may not live as long as the rider's.
  return refusal.reason == Reason::blocked_by ? Refusal{Reason::no_mount} : refusal;
}

void Riding::load(const Context& context, Character& mount) {
  request_late(mount, context.body_->mounts->world(), load_request(context, mount));
}

Vec3 Riding::seat_on(const Character& mount) {
  const CharacterState& state = mount.state();
  return seat_at(mount.body_, state.position, state.frame, state.attitude());
}

const Character* Riding::sit(Context& context) {
  Body& body = *context.body_;
  const Ability* ride = running_ride(body);
  Seat seat = ride != nullptr ? ride->recall<Seat>(context) : Seat{};
  if (seat.side == 0) {
    return nullptr;
  }
  const Character* mount = body.mounts != nullptr ? body.mounts->member(seat.hold.collider) : nullptr;
  if (mount == nullptr || mount->rider() != body.mounts->rider_id() ||
      !holds_its_rider(mount->body_, context.hull())) {
    seat.is_lost = 1;
    ride->remember(context, seat);
    return nullptr;
  }
  CharacterState& state = body.state;
  const CharacterState& under = mount->state();
  state.position = seat.hold.point = seat_on(*mount);
  state.frame = under.frame;
  state.yaw = under.yaw;
  state.foothold = {};
  state.step_offset = under.step_offset;
  state.ground_velocity = narrow(mount->world_velocity());
  state.mark(CharacterState::drifting, false);
  state.mark(CharacterState::sensed, true);
  seat.hold.yaw = static_cast<float>(under.yaw);
  seat.exit_distance = static_cast<float>(under.hull_radius + state.hull_radius + exit_gap * context.scale());
  seat.exit_drop = static_cast<float>(seat_height_of(mount->body_));
  ride->remember(context, seat);
  return mount;
}

std::optional<Vec3> Riding::follow_mount(Context& context) {
  Body& body = *context.body_;
  const Character* mount = sit(context);
  if (mount == nullptr) {
    return std::nullopt;
  }
  // The rider is drawn between the same two poses as its mount, so a teleport of the mount is not blended.
  const Report& moved = mount->body_.report;
  const Vec3 before = seat_at(mount->body_, moved.previous_position, moved.previous_frame,
                              {moved.previous_yaw, moved.previous_body_pitch});
  if (length(before - body.report.previous_position) > full_height(mount->hull())) {
    ++body.state.presentation.teleports;
    body.report.previous_position = before;
    body.report.previous_frame = moved.previous_frame;
    body.report.previous_yaw = moved.previous_yaw;
  }
  return body.state.position - before;
}

}  // namespace detail

ColliderId Character::seat() const {
  const Ability* ride = detail::running_ride(body_);
  return ride != nullptr ? ride->recall<Handhold>(view()).collider : no_collider;
}

ColliderId Character::rider() const {
  const bool is_ridden = (state().active & body_.compiled->saddles) != 0;
  return is_ridden ? detail::saddle_of(body_).recall(view()).rider : no_collider;
}

}  // namespace surefoot
