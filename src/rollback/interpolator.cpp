#include "surefoot/interpolator.hpp"

#include <algorithm>
#include <utility>

#include "character/compiled.hpp"
#include "rollback/display_space.hpp"

namespace surefoot {
namespace {

/// The most updates that wait to be drawn. More arrive only if `advance` is not being called.
constexpr std::size_t max_waiting = 256;
/// While updates come in good time, the delay shrinks by this share of the time that passes.
constexpr double delay_decay = 0.01;
/// The drawn time runs at most this much faster or slower than real time, and closes its error at this rate
/// (1/s).
constexpr double max_slew = 0.25;
constexpr double slew_rate = 2;
/// With a greater error, the drawn time jumps (s).
constexpr double max_time_error = 1;

/// A display state in world space.
struct Placed {
  Vec3 feet;
  double yaw;
};

Hull hull_of(const DisplayState& display, const Blueprint& blueprint) {
  return detail::with_height(blueprint.compiled().core.under(0).motor.hull, display.height);
}

/// The result is empty if the state is relative to a mover that the client does not have.
std::optional<Placed> placed(const DisplayState& display, const Blueprint& blueprint,
                             const ColliderPoses& poses) {
  const std::optional<Pose> mover = display.mover != no_collider ? poses(display.mover) : Pose{};
  if (!mover) {
    return std::nullopt;
  }
  const Vec3 lift =
      detail::floor_to_feet(hull_of(display, blueprint), display.up, rotate(mover->rotation, display.floor));
  return Placed{to_world(*mover, display.position) + lift,
                display.yaw + detail::heading_of(*mover, display.up)};
}

bool has_warped(const DisplayState& from, const DisplayState& to) {
  return from.counts.teleports != to.counts.teleports || from.counts.respawns != to.counts.respawns;
}

/// A state with just the parts that `events_between` can be given.
CharacterState outline_of(const DisplayState& display, const detail::Compiled& compiled) {
  CharacterState state;
  state.active = display.active & detail::first_bits(compiled.abilities.size());
  state.overlays = compiled.overlays_for(state.active, 0);
  state.mark(CharacterState::was_grounded, display.grounded);
  state.foothold.collider = display.grounded ? display.mover : no_collider;
  Presentation& shown = state.presentation;
  const AbilityMask exclusive = state.active & compiled.exclusive;
  shown.jumper = exclusive != 0 ? detail::highest(exclusive) : no_ability;
  shown.landing_speed = static_cast<float>(display.landing_speed);
  shown.jumps = display.counts.jumps;
  shown.landings = display.counts.landings;
  shown.respawns = display.counts.respawns;
  return state;
}

}  // namespace

Interpolator::Interpolator(Blueprint blueprint, double dt, InterpolationSettings settings)
    : blueprint_{std::move(blueprint)}, dt_{dt > 0 && dt <= 1 ? dt : 1.0 / 60}, settings_{settings} {}

void Interpolator::add(const DisplayState& update) {
  const auto later = std::partition_point(
      waiting_.begin(), waiting_.end(), [&](const DisplayState& other) { return other.tick < update.tick; });
  // An update between the two that are being drawn would make the character jump.
  const bool is_too_old = ready_ && (update.tick <= from_.tick || (in_segment_ && later == waiting_.begin()));
  if (is_too_old || (later != waiting_.end() && later->tick == update.tick)) {
    return;
  }
  waiting_.insert(later, update);
  if (waiting_.size() > max_waiting) {
    waiting_.erase(waiting_.begin());
    in_segment_ = false;
  }
}

void Interpolator::advance_clock(double seconds) {
  const double newest = waiting_.empty() ? from_.tick : waiting_.back().tick;
  const double ticks = seconds / dt_;
  safe_time_ = std::min(safe_time_ + ticks * (1 + delay_decay), newest);
  // After a long silence, the wait is not taken as the new normal.
  if (const double longest_wait = max_time_error / dt_ / 2; newest - safe_time_ > longest_wait) {
    safe_time_ = newest - longest_wait / 2;
  }
  const double error = (safe_time_ - time_) * dt_ - settings_.spare_time - seconds;
  time_ += error > max_time_error ? ticks + error / dt_
                                  : ticks * (1 + std::clamp(error * slew_rate, -max_slew, max_slew));
  // The character waits at the latest update, because a guess beyond it could put it through a floor.
  time_ = std::min(time_, newest);
}

void Interpolator::pass_update(const ColliderPoses& poses) {
  if (!in_segment_) {
    begin_segment(poses);
  }
  const DisplayState& next = waiting_.front();
  const detail::Compiled& compiled = blueprint_.compiled();
  for (const Event& event :
       events_between(outline_of(from_, compiled), outline_of(next, compiled), blueprint_)) {
    events_.add(event);
  }
  animator_.ability_changed =
      animator_.ability_changed || next.counts.ability_changes != from_.counts.ability_changes;
  offset_ = has_warped(from_, next) ? Vec3{} : offset_;
  from_ = next;
  waiting_.erase(waiting_.begin());
  in_segment_ = false;
}

/// The client draws movers ahead of the updates, so a step from a moving ship to a quay is far longer than it
/// really was. The part that the character's speed cannot explain is faded out, and not run in one interval.
void Interpolator::begin_segment(const ColliderPoses& poses) {
  in_segment_ = true;
  const DisplayState& next = waiting_.front();
  const std::optional<Placed> start = placed(from_, blueprint_, poses);
  const std::optional<Placed> end = placed(next, blueprint_, poses);
  if (!start || !end || has_warped(from_, next)) {
    return;
  }
  const double seconds = (next.tick - from_.tick) * dt_;
  const Vec3 travel = end->feet - start->feet;
  constexpr double max_speed_gain = 1.5;
  const double explained =
      std::max({speed_, from_.animator.speed, next.animator.speed}) * max_speed_gain * seconds;
  if (from_.mover == next.mover || length(travel) <= explained) {
    speed_ = length(travel) / seconds;
    return;
  }
  const Vec3 excess = travel - normalized(travel) * explained;
  const Pose mover = poses(next.mover).value_or(Pose{});
  offset_ -= excess;
  from_.mover = next.mover;
  from_.floor = {};
  from_.position = to_local(mover, start->feet + excess);
  from_.yaw = start->yaw - detail::heading_of(mover, from_.up);
}

void Interpolator::draw(const ColliderPoses& poses) {
  const bool blends = in_segment_ && !has_warped(from_, waiting_.front());
  const DisplayState& to = blends ? waiting_.front() : from_;
  const double share = blends ? (time_ - from_.tick) / (to.tick - from_.tick) : 0;
  const auto blend = [share](auto a, auto b) { return a + (b - a) * share; };
  const std::optional<Placed> start = placed(from_, blueprint_, poses);
  const std::optional<Placed> end = placed(to, blueprint_, poses);
  const bool changed = animator_.ability_changed;
  const double last_yaw = animator_.yaw;
  animator_ = from_.animator;
  animator_.ability_changed = changed;
  animator_.yaw = last_yaw;
  for (double Animator::*value :
       {&Animator::forward, &Animator::sideways, &Animator::speed, &Animator::pitch}) {
    animator_.*value = blend(from_.animator.*value, to.animator.*value);
  }
  if (from_.counts.ability_changes == to.counts.ability_changes &&
      from_.animator.state == to.animator.state) {
    animator_.ability_float_data = blend(from_.animator.ability_float_data, to.animator.ability_float_data);
  }
  body_pitch_ = blend(from_.body_pitch, to.body_pitch);
  // If the client does not have the mover, the character stays where it was last drawn.
  if (start && end) {
    const Vec3 up = normalized(blend(from_.up, to.up));
    animator_.yaw = wrap_degrees(start->yaw + wrap_degrees(end->yaw - start->yaw) * share);
    pose_ = {blend(start->feet, end->feet) + offset_,
             detail::body_rotation(up != Vec3{} ? up : to.up, animator_.yaw)};
  }
  hand_ = from_.hand ? std::optional{to_world(pose_, blend(*from_.hand, to.hand.value_or(*from_.hand)))}
                     : std::nullopt;
}

const Events& Interpolator::advance(double seconds, const ColliderPoses& poses) {
  seconds = seconds > 0 && is_finite(seconds) ? seconds : 0;
  events_.drop_first(events_.size());
  animator_.ability_changed = false;
  if (!ready_ && (waiting_.empty() || !placed(waiting_.back(), blueprint_, poses))) {
    return events_;
  }
  if (!std::exchange(ready_, true)) {
    from_ = waiting_.back();
    waiting_.clear();
    time_ = safe_time_ = from_.tick;
    // The game hears of the abilities that are running already.
    DisplayState idle = from_;
    idle.active = 0;
    events_ = events_between(outline_of(idle, blueprint_.compiled()),
                             outline_of(from_, blueprint_.compiled()), blueprint_);
  }
  advance_clock(seconds);
  constexpr double min_offset = 1e-5;  // m
  offset_ = length(offset_) > min_offset && settings_.smoothing > 0
                ? offset_ * decay(settings_.smoothing * seconds)
                : Vec3{};
  while (!waiting_.empty() && waiting_.front().tick <= time_) {
    pass_update(poses);
  }
  if (!in_segment_ && !waiting_.empty() && time_ > from_.tick) {
    begin_segment(poses);
  }
  draw(poses);
  return events_;
}

bool Interpolator::active(Name ability) const {
  const std::optional<AbilityId> id = blueprint_.ability(ability);
  return id && (from_.active & detail::bit(*id)) != 0;
}

CharacterCollider Interpolator::collider(const Member& member) const {
  return {member.id,
          member.layer,
          hull_of(from_, blueprint_),
          pose_.position,
          detail::frame_for(rotate(pose_.rotation, {0, 1, 0})),
          {animator_.yaw, body_pitch_}};
}

}  // namespace surefoot
