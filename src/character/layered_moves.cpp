#include "character/layered_moves.hpp"

#include <algorithm>

#include "character/kinematics.hpp"
#include "collision/collider_motion.hpp"
#include "surefoot/ability.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

/// The duration of a move that lasts until it is removed (s).
constexpr double endless = 1e12;
/// A move that has been held up makes up the time at no more than this multiple of its planned speed.
constexpr double max_catch_up = 2;
/// The body turns to its final facing in this last part of a move (s).
constexpr double facing_time = 0.25;
/// A jump that lands with more than this time left has been stopped short (s).
constexpr double max_early_landing = 0.1;

/// The lowest limit on the speed of a fall. A limit of 0 means that there is none (m/s).
constexpr double no_fall = 1e-9;

bool has_destination(const LayeredMove& move) {
  return move.action == Action::move_to || move.action == Action::jump_to;
}

/// A move that is added to the character's own cannot know where the sum will lead, so it keeps its first
/// velocity.
bool steers(const LayeredMove& move) { return has_destination(move) && move.blend == Blend::replace; }

Refusal bad_request(const char* cause) { return {Reason::bad_request, no_collider, cause}; }

}  // namespace

double distance_left(const LayeredMove& move, const CharacterState& state) {
  const Vec3 gap = has_destination(move) ? move.point - state.position : Vec3{};
  // On a slope, a hull rests above the mark that it stands on, by less than its width.
  const Vec3 up = detail::up_of(state);
  const bool is_at_its_height = state.foothold.grounded && std::abs(dot(gap, up)) < 2 * state.hull_radius;
  return length(is_at_its_height ? without(gap, up) : gap);
}

bool View::has_layered_move(Name name) const {
  const std::span all{state().layered_moves.data(), state().layered_move_count};
  return std::any_of(all.begin(), all.end(), [name](const LayeredMove& move) { return move.name == name; });
}

const LayeredMove* LayeredMoves::leader() const {
  const LayeredMove* found = nullptr;
  for (const LayeredMove& move : all()) {
    found = move.blend == Blend::replace ? &move : found;
  }
  return found;
}

/// The running ability that places the hull by itself, if there is one. A swimmer is held too, but moves by
/// its velocity.
const Ability* LayeredMoves::holder() const {
  const Ability* current = context_.current();
  return current != nullptr && (current->traits.has_handhold || current->traits.kinematic) ? current
                                                                                           : nullptr;
}

Vec3 LayeredMoves::gap_of(const LayeredMove& move) const {
  const Vec3 gap = move.point - state_.position;
  return move.walks != 0 ? without(gap, context_.up()) : gap;
}

Refusal LayeredMoves::plan_walk(const Request& request, LayeredMove& move) const {
  if (request.seconds == 0 && !(request.number > 0)) {
    return bad_request("`move_to` needs `seconds`, or a speed in `number`");
  }
  const Vec3 gap = gap_of(move);
  move.seconds_left = std::clamp(request.seconds > 0 ? request.seconds : length(gap) / request.number,
                                 detail::duration_rounding, endless);
  const Vec3 velocity = gap / move.seconds_left;
  move.speed =
      std::min(std::max(length(velocity) * max_catch_up, context_.movement().keys.speed), Range::limit);
  move.vector = steers(move) ? normalized(request.direction)
                             : normalized(velocity) * std::min(length(velocity), Range::limit);
  return {};
}

Refusal LayeredMoves::plan_jump(const Request& request, LayeredMove& move) const {
  const Vec3 up = context_.up();
  const Vec3 gap = move.point - state_.position;
  const double gravity = context_.gravity();
  if (request.seconds == 0 && !(request.number > 0 && gravity > 0)) {
    return bad_request("`jump_to` needs `seconds`, or gravity and a height in `number`");
  }
  const double rise = dot(gap, up);
  const auto time_to_fall = [&](double drop) {
    return std::sqrt(2 * (request.number + std::max(drop, 0.0)) / gravity);
  };
  const double seconds = request.seconds > 0 ? request.seconds : time_to_fall(rise) + time_to_fall(-rise);
  move.seconds_left = std::clamp(seconds, detail::duration_rounding, endless);
  move.speed = std::min((length(gap) / move.seconds_left + gravity * move.seconds_left / 2) * max_catch_up,
                        Range::limit);
  const Vec3 level = without(gap, up) / move.seconds_left;
  move.vector = steers(move) ? normalized(request.direction)
                             : normalized(level) * std::min(length(level), Range::limit);
  move.walks = 0;
  return {};
}

Refusal LayeredMoves::start(const Request& request) {
  if (const Ability* held = holder()) {
    return {Reason::blocked_by, no_collider, context_.text_of(*held)};
  }
  const bool has_point = request.action != Action::move_at;
  if (has_point && request.collider != no_collider &&
      !context_.probe().collider(request.collider, request.point)) {
    return {Reason::bad_request, request.collider, "the point is not within a metre of its collider"};
  }
  const double rise = has_point ? 0 : dot(request.direction, context_.up());
  const bool walks = context_.grounded() && rise <= context_.settings().motor.ground.leave_speed;
  LayeredMove move{.point = request.point,
                   .vector = request.direction,
                   .speed = request.number,
                   .radius = request.radius,
                   .seconds_left = request.seconds > 0 ? request.seconds : endless,
                   .name = request.target,
                   .collider = has_point ? request.collider : no_collider,
                   .action = request.action,
                   .blend = request.blend,
                   .walks = static_cast<std::uint8_t>(walks ? 1 : 0)};
  if (has_destination(move)) {
    if (const Refusal refusal =
            move.action == Action::move_to ? plan_walk(request, move) : plan_jump(request, move)) {
      return refusal;
    }
  }
  // A move takes the place of an earlier one of the same name.
  detail::erase_entries(state_.layered_moves, state_.layered_move_count,
                        [&](const LayeredMove& old) { return old.name == move.name; });
  if (state_.layered_move_count == max_layered_moves) {
    context_.raise({EventType::limit_reached, "layered_moves", max_layered_moves});
    return {Reason::limit_reached, no_collider, "layered moves"};
  }
  state_.layered_moves[state_.layered_move_count++] = move;
  if (move.action == Action::jump_to) {
    const double lift =
        dot(gap_of(move), context_.up()) / move.seconds_left + context_.gravity() * move.seconds_left / 2;
    context_.set_vertical_speed(std::clamp(lift, -move.speed, move.speed));
    context_.leave_ground();
  }
  return {};
}

template <class Test>
bool LayeredMoves::end_if(Test has_ended) {
  return detail::erase_entries(state_.layered_moves, state_.layered_move_count, [&](const LayeredMove& move) {
    if (!has_ended(move)) {
      return false;
    }
    context_.raise({EventType::move_ended, move.name, distance_left(move, state_)});
    return true;
  });
}

bool LayeredMoves::remove(Name name) {
  return end_if([name](const LayeredMove& move) { return move.name == name; });
}

void LayeredMoves::end_all() {
  end_if([](const LayeredMove& /*move*/) { return true; });
}

void LayeredMoves::follow_movers() {
  for (LayeredMove& move : all()) {
    if (const std::optional<Collider> mover = context_.probe().collider(move.collider, move.point)) {
      move.point = detail::carried_by(*mover, move.point);
      move.vector = rotate(detail::turn_of(*mover), move.vector);
    }
  }
}

Vec3 LayeredMoves::velocity_of(const LayeredMove& move) const {
  const Vec3 up = context_.up();
  if (move.action == Action::radial_push) {
    const Vec3 away = detail::centre_of(state_) - move.point;
    const double share = move.radius > 0 ? std::max(1 - length(away) / move.radius, 0.0) : 1;
    // On the ground the push is horizontal, or a blast at the feet would make the character hop. A pull stops
    // at the centre.
    const Vec3 way = move.walks != 0 ? without(away, up) : away;
    if (way == Vec3{} && move.speed > 0) {
      return context_.forward() * (-move.speed * share);
    }
    return normalized(way) * std::max(move.speed * share, -length(way) / context_.dt());
  }
  if (!steers(move)) {
    return move.vector;
  }
  const double seconds = std::max(move.seconds_left, context_.dt());
  Vec3 velocity = gap_of(move) / seconds;
  if (move.walks == 0) {
    // In the ticks to come, the destination and the character's frame may move apart.
    const Collider mover = context_.probe().collider(move.collider, move.point).value_or(Collider{});
    const Vec3 apart = detail::velocity_at(mover, move.point, context_.dt()) - context_.frame_velocity();
    velocity += apart * (1 - context_.dt() / seconds);
  }
  if (move.action == Action::jump_to) {
    velocity =
        context_.grounded() ? without(velocity, up) : velocity + up * (context_.gravity() * seconds / 2);
  }
  const double limit = move.speed + length(context_.frame_velocity());
  return length(velocity) > limit ? normalized(velocity) * limit : velocity;
}

std::optional<Vec3> LayeredMoves::wish() const {
  const LayeredMove* move = leader();
  if (move == nullptr) {
    return std::nullopt;
  }
  // The abilities and the animator see a walk to a mark as move input.
  if (move->action != Action::move_to || move->walks == 0) {
    return Vec3{};
  }
  const Vec3 velocity = velocity_of(*move);
  const double full_speed = std::max(length(velocity), context_.movement().keys.speed);
  return full_speed > 0 ? velocity / full_speed : Vec3{};
}

void LayeredMoves::turn(const LayeredMove& move, Motion& motion) {
  motion.turn = false;
  if (!has_destination(move)) {
    return;
  }
  const double dt = context_.dt();
  const MovementKeys& keys = context_.movement().keys;
  const Vec3 facing = without(move.vector, context_.up());
  const Vec3 way = without(gap_of(move), context_.up());
  if (facing != Vec3{} && move.seconds_left <= std::max(facing_time, dt) + detail::duration_rounding) {
    const double needed = wrap_degrees(context_.yaw_of(facing) - state_.yaw);
    context_.set_yaw(state_.yaw + needed * dt / std::max(move.seconds_left, dt));
    // Otherwise a body that faces its view would turn back as soon as the move ends.
    state_.view_yaw = keys.facing == Facing::view ? state_.yaw : state_.view_yaw;
  } else if (keys.facing == Facing::view) {
    motion.turn = true;
  } else if (length(way) > state_.hull_radius / 10) {
    const double needed = wrap_degrees(context_.yaw_of(way) - state_.yaw);
    const double max_turn =
        keys.turn_speed > 0 ? context_.modified(Stat::turn_speed, keys.turn_speed) * dt : 180;
    context_.set_yaw(state_.yaw + std::clamp(needed, -max_turn, max_turn));
  }
}

void LayeredMoves::replace_movement(const LayeredMove& move, Motion& motion) {
  const Vec3 up = context_.up();
  const double dt = context_.dt();
  Vec3 velocity = velocity_of(move);
  // A move with no destination may end part of the way through the tick.
  motion.displacement = steers(move) ? Vec3{} : velocity * (std::min(move.seconds_left, dt) - dt);
  if (move.action == Action::jump_to) {
    motion.gravity = context_.gravity();
    motion.max_fall_speed = 0;
    motion.airborne = false;
  } else if (move.walks != 0) {
    velocity = detail::with_part(velocity, up, context_.grounded() ? 0 : context_.vertical_speed());
  } else {
    motion.gravity = 0;
    motion.airborne = motion.airborne || dot(velocity, up) > 0;
  }
  detail::forget_throw(state_);
  context_.drive(velocity, context_.movement().inertial ? velocity : up * dot(velocity, up));
  motion.steer = false;
  turn(move, motion);
}

void LayeredMoves::apply(Motion& motion) {
  if (motion.position || holder() != nullptr) {
    end_all();
    return;
  }
  if (const LayeredMove* move = leader()) {
    replace_movement(*move, motion);
  }
  const double dt = context_.dt();
  const double leave_speed = context_.settings().motor.ground.leave_speed;
  Vec3 added{};
  for (const LayeredMove& move : all()) {
    if (move.blend != Blend::add) {
      continue;
    }
    const Vec3 velocity = velocity_of(move);
    added += velocity * std::min(move.seconds_left, dt);
    // If the character's own fall went on in an updraft, it would bounce along the floor.
    if (move.action != Action::radial_push && dot(velocity, context_.up()) > leave_speed) {
      motion.max_fall_speed = no_fall;
    }
  }
  motion.displacement += added;
  // The ground would snap the hull back from a slow rise.
  const double lift = dot(added, context_.up());
  const double own_rise = context_.grounded() ? 0 : context_.vertical_speed() * dt;
  if (lift > leave_speed * dt &&
      (motion.max_fall_speed == no_fall || lift + own_rise > motion.gravity * dt * dt / 2)) {
    motion.airborne = true;
  }
}

void LayeredMoves::finish(Vec3 travelled) {
  const Vec3 up = context_.up();
  const LayeredMove* leading = leader();
  const auto has_ended = [&](const LayeredMove& move) {
    const bool stopped_short =
        move.action == Action::jump_to && context_.grounded() && move.seconds_left > max_early_landing;
    return move.seconds_left <= detail::duration_rounding || stopped_short;
  };
  for (LayeredMove& move : all()) {
    move.seconds_left = std::max(move.seconds_left - context_.dt(), 0.0);
    if (move.blend == Blend::add) {
      state_.presentation.flags |= Presentation::layered;
      state_.presentation.layered_speed = static_cast<float>(length(without(travelled, up)) / context_.dt());
    }
  }
  if (leading != nullptr && has_destination(*leading) && has_ended(*leading)) {
    // The character stays on its mark. If it is still falling, it goes on falling.
    const bool flew = leading->action == Action::move_to && leading->walks == 0;
    const Vec3 kept = up * (flew || context_.grounded() ? 0 : context_.vertical_speed());
    context_.drive(kept, kept);
  }
  end_if(has_ended);
}

}  // namespace surefoot
