#include "surefoot/context.hpp"

#include <algorithm>

#include "character/buttons.hpp"
#include "character/compiled.hpp"
#include "character/kinematics.hpp"
#include "character/long_body/body.hpp"
#include "character/riding/riding.hpp"
#include "character/scheduler.hpp"

namespace surefoot {

using detail::bit;
using detail::Each;

Vec3 View::up() const { return detail::up_of(state()); }
Vec3 View::forward() const { return from_local({0, 0, -1}, state().yaw); }
double View::vertical_speed() const { return dot(velocity(), up()); }
Vec3 View::outside_velocity() const { return detail::outside_velocity(state()); }

/// It is inlined where every tick calls it, because passing the vectors through memory would stall.
SUREFOOT_INLINE static Vec3 turned(Vec3 local, const SinCos& turn, const Quat& frame) {
  return rotate(frame,
                {local.x * turn.cos + local.z * turn.sin, local.y, local.z * turn.cos - local.x * turn.sin});
}

Vec3 View::from_local(Vec3 local, double yaw) const {
  const detail::Heading& known = read_->report.heading;
  return turned(local, yaw == known.yaw ? known.turn : sin_cos_degrees(yaw), state().frame);
}

double View::yaw_of(Vec3 direction) const {
  const Vec3 local = rotate(inverse(state().frame), direction);
  return atan2_degrees(-local.x, -local.z);
}

bool View::supported_within(double seconds) const {
  return grounded() || held() || (seconds > 0 && state().air_age <= detail::milliseconds(seconds));
}

bool View::in_zone(Name kind) const {
  if (detail::has_fast_paths && state().triggers[0].collider == no_collider) [[likely]] {
    return false;
  }
  const auto visits = state().visits();
  return kind && std::any_of(visits.begin(), visits.end(),
                             [kind](const TriggerVisit& visit) { return visit.zone == kind; });
}

bool View::running(const Ability& ability) const { return (state().active & bit(ability.links.id)) != 0; }
double View::age(const Ability& ability) const { return state().ability_ages[ability.links.id] / 1000.0; }

const Ability* View::current() const {
  const AbilityMask exclusive = state().active & read_->compiled->exclusive;
  return exclusive != 0 ? read_->resolved.abilities[detail::highest(exclusive)] : nullptr;
}

const Ability* View::last() const {
  return state().last_ability < max_abilities ? read_->resolved.abilities[state().last_ability] : nullptr;
}

const Ability* View::ability(Name name) const {
  const auto id = read_->compiled->ability_names.find(name);
  return id ? read_->resolved.abilities[*id] : nullptr;
}

const Ability* View::ability_of_kind(Name kind) const {
  for (const AbilityId id : Each{read_->resolved.enabled}) {
    if (read_->resolved.abilities[id]->links.kind == kind) {
      return read_->resolved.abilities[id];
    }
  }
  return nullptr;
}

const char* View::text_of(const Ability& ability) const {
  return read_->compiled->ability_names.texts[ability.links.id].c_str();
}

Context::Context(detail::Body& body, Probe& probe, const Input& input, double dt)
    : View{body}, body_{&body}, probe_{&probe}, input_{&input}, dt_{dt}, active_after_{body.state.active} {}

void Context::read_wish() {
  const Vec3 stick{input_->move.right, 0, -input_->move.forward};
  if (const double size = length_squared(stick); size > 0) {
    const double scale = size > 1 ? std::sqrt(size) : 1;
    detail::Heading& heading = body_->report.heading;
    if (heading.yaw != state().view_yaw) {
      heading = {state().view_yaw, sin_cos_degrees(state().view_yaw)};
    }
    wish_ = turned(scale > 1 ? stick / scale : stick, heading.turn, state().frame);
  }
}

bool Context::down(const Ability& ability) const { return (state().buttons & ability.links.buttons) != 0; }
bool Context::pressed(const Ability& ability) const {
  return Buttons::unused(state(), pressed_ & ability.links.buttons) != 0;
}
void Context::use_press(const Ability& ability) {
  Buttons::use(body_->state, ability.links.buttons, ability.links.id);
}

double Context::axis(Name name) const {
  for (const Axis& given : input_->axes) {
    if (given.name == name) {
      return given.value;
    }
  }
  return input_->buttons.contains(name) ? 1 : 0;
}

const Ability* Context::successor() const {
  const AbilityMask entering = active_after_ & ~state().active;
  return entering != 0 ? body_->resolved.abilities[detail::highest(entering)] : nullptr;
}

std::optional<Collider> Context::zone(Name kind) const {
  return in_zone(kind) ? probe_->zone(kind, hull(), position()) : std::nullopt;
}

Hull Context::hull_after() const { return detail::hull_for(*body_, active_after_); }

Hull Context::hull_with(const Ability* stance) const {
  const AbilityMask others = state().active & (~body_->resolved.resizers | body_->compiled->saddles);
  return detail::hull_for(*body_, others | (stance != nullptr ? bit(stance->links.id) : 0));
}

Refusal Context::clearance(const Hull& hull, Vec3 feet) const {
  const MotorSettings& rules = settings().motor.settings;
  if (!rules.detect_horizontal_collisions || !rules.detect_vertical_collisions) {
    return {};
  }
  const auto test = [this](const Hull& shape, Vec3 base) -> Refusal {
    const auto blocker = probe_->overlap(shape, base);
    if (debug() != nullptr) {
      (*debug())({"clearance", DebugShape::Form::hull, blocker ? Colour::red : Colour::green,
                  blocker.has_value(), base, base, shape});
    }
    return blocker ? Refusal{Reason::no_clearance, blocker->surface.collider} : Refusal{};
  };
  Refusal refusal = test(hull, feet);
  // An extra shape is lowered with the top of the hull, but never into the floor.
  const double sunk = settings().motor.hull.height - full_height(hull);
  for (const ExtraShape& extra : settings().extra) {
    const Vec3 base{extra.offset.x, std::max(0.0, extra.offset.y - extra.hull.height / 2 - sunk),
                    extra.offset.z};
    refusal = refusal ? refusal : test(extra.hull, feet + from_local(base, state().yaw));
  }
  return refusal;
}

SUREFOOT_ONE_COPY void Context::set_velocity(Vec3 velocity) {
  detail::set_velocity(body_->state, velocity, settings().motor.ground.leave_speed);
}
void Context::add_velocity(Vec3 change) {
  const bool keeps_apart = state().has(CharacterState::thrown) && movement().inertial;
  drive(velocity() + change, state().momentum + (keeps_apart ? up() * dot(change, up()) : change));
  detail::take_off_if_thrown(body_->state, settings().motor.ground.leave_speed);
}
void Context::add_impulse(Vec3 change) { detail::throw_by(*body_, change); }

void Context::set_vertical_speed(double speed) {
  drive(detail::with_part(velocity(), up(), speed), detail::with_part(state().momentum, up(), speed));
  body_->state.mark(CharacterState::thrown_up, false);
  detail::take_off_if_thrown(body_->state, settings().motor.ground.leave_speed);
}

void Context::leave_ground() { detail::take_off(body_->state); }
void Context::set_position(Vec3 feet) { body_->state.position = feet; }
void Context::set_yaw(double degrees) {
  if (detail::is_long(state())) {
    detail::turn_long_body(*body_, *probe_, degrees);
  } else {
    body_->state.yaw = wrap_degrees(degrees);
  }
}

void Context::count_for_presentation(const Event& event) {
  Presentation& shown = body_->state.presentation;
  const auto speed = static_cast<float>(detail::usable(event.value) ? event.value : 0);
  if (event.type == EventType::jumped) {
    const Ability* jumper = ability(event.name);
    shown.jumper = jumper != nullptr ? jumper->links.id : no_ability;
    shown.jump_speed = speed;
    ++shown.jumps;
  } else if (event.type == EventType::landed) {
    shown.landing_speed = speed;
    ++shown.landings;
  } else if (event.type == EventType::respawned) {
    ++shown.respawns;
  } else if (event.type == EventType::killed) {
    ++shown.kills;
  } else if (event.type == EventType::launched) {
    ++shown.launches;
  } else if (event.type == EventType::move_ended) {
    shown.ended_move = event.name;
    ++shown.ended_moves;
  }
}

void Context::raise(const Event& event) {
  body_->report.events.add(event);
  count_for_presentation(event);
  // Reactions have a queue of their own, because the list of events may be full of earlier calls' events.
  const std::vector<detail::Reaction>& reactions = body_->compiled->reactions;
  for (std::size_t i = 0; i < reactions.size(); ++i) {
    const detail::Reaction& reaction = reactions[i];
    if (reaction.on != event.type || (reaction.of && reaction.of != event.name) ||
        !(event.value >= reaction.at_least)) {
      continue;
    }
    if (reactions_queued_ < max_reactions) {
      reaction_queue_[reactions_queued_++] = static_cast<std::uint16_t>(i);
    } else if (!std::exchange(reactions_overflowed_, true)) {
      body_->report.events.add({EventType::limit_reached, "reactions", max_reactions});
    }
  }
}

Refusal Context::request(const Request& request) { return Scheduler{*this}.request(request); }

}  // namespace surefoot
