#include "checker/checker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace surefoot::checker {
namespace {

// The promises (m).
constexpr double most_overlap = 0.001;
constexpr double most_gap = 0.005;
constexpr double most_drift = 0.0001;

/// Normals are floats, so a deflected velocity is right to a few parts in a million.
constexpr double speed_rounding = 1e-5;
/// A hull may be set back from a surface by the resting gap, which is no gain in speed (m).
constexpr double travel_slack = most_gap;
/// Slower than this counts as at rest (m/s).
constexpr double rest_speed = 1e-9;

/// The motor takes a move through the air in parts of this length (m).
constexpr double longest_substep = 4;

/// A wedge that closes on a hull pushes it out at up to this many times its own speed.
constexpr double wedge_leverage = 10;

/// A long body that turns beside a wall shifts at most this many times as far as its ends swing.
constexpr double shift_per_swing = 2;
/// An end of a long body at rest has come down to its ground within this time (s).
constexpr double most_settling_seconds = 1.5;

/// The top of any jump is far briefer than this (m, s).
constexpr double hanging_band = 0.05;
constexpr double hanging_seconds = 2;
constexpr double pinned_range = 0.01;
constexpr double pinned_seconds = 3;
/// Bits: four quarters of the compass, and a jump.
constexpr unsigned tried_jump = 16;
constexpr unsigned tried_everything = 31;

Vec3 up_of(const Sample& sample) { return rotate(sample.body.frame, {0, 1, 0}); }

/// How far each end of a long body has gone round its middle.
double swing_of(const Sample& last, const Sample& now) {
  const Hull& hull = now.body.hull;
  const double degrees = std::abs(std::remainder(now.body.attitude.yaw - last.body.attitude.yaw, 360));
  return hull.length > 0 ? (hull.length / 2 - hull.radius) * degrees * std::numbers::pi / 180 : 0;
}

/// How far a long body's turn may have shifted it.
double turn_shift(const Sample& last, const Sample& now) {
  const double swing = swing_of(last, now);
  return swing > 0 ? shift_per_swing * swing + most_gap : 0;
}

std::optional<Fault> fault_if(bool broken, FaultKind kind, double amount, const Sample& now) {
  return broken ? std::optional{Fault{kind, amount, now.body.feet}} : std::nullopt;
}

}  // namespace

const char* to_string(FaultKind kind) {
  constexpr std::array names{"non_finite",  "overlap", "tunnel", "drift", "gap",
                             "added_speed", "hanging", "pinned", "warp"};
  return names.at(static_cast<std::size_t>(kind));
}

std::ostream& operator<<(std::ostream& out, const Fault& fault) {
  out << to_string(fault.kind) << " of " << fault.amount << " at (" << fault.feet.x << ", " << fault.feet.y
      << ", " << fault.feet.z << ")";
  return fault.collider == no_collider ? out : out << " with collider " << fault.collider;
}

std::optional<Fault> Checker::check(const Sample& now) {
  around_.update();
  influence_ = {};
  if (!is_finite(now.body.feet) || !is_finite(now.velocity) || !is_finite(up_of(now))) {
    forget();
    return Fault{FaultKind::non_finite, 0, now.body.feet};
  }
  if (now.misplaced != Misplaced::no) {
    const std::optional<Fault> fault = last_ ? check_sole(*last_, now) : std::nullopt;
    last_ = now;
    return fault;
  }
  const Clearance fixed = around_.fixed().clearance(now.body, 2 * most_gap);
  const Clearance moving = around_.mover_clearance(now.body, 2 * most_gap);
  if (const Clearance deepest =
          now.crushed || now.kinematic || fixed.distance < moving.distance ? fixed : moving;
      deepest.distance < -most_overlap) {
    forget();
    return Fault{FaultKind::overlap, -deepest.distance, now.body.feet, deepest.collider};
  }
  std::optional<Fault> fault;
  if (last_ && last_->misplaced == Misplaced::no) {
    fault = check_tick(*last_, now, std::min(fixed.distance, moving.distance));
  } else {
    fault = last_ ? check_sole(*last_, now) : std::nullopt;
    start_afresh(now.body.feet);
  }
  last_ = now;
  return fault;
}

void Checker::resume(const Sample& start) {
  if (!last_ || last_->body.feet != start.body.feet) {
    start_afresh(start.body.feet);
  }
  last_ = start;
}

void Checker::start_afresh(Vec3 feet) {
  drift_ = {};
  hanging_ = pinned_ = {feet};
}

/// A hull that has grown into a solid still has its feet where they were, and they must stay on their side.
std::optional<Fault> Checker::check_sole(const Sample& last, const Sample& now) {
  if (last.misplaced == Misplaced::put || now.misplaced == Misplaced::put ||
      last.body.frame != now.body.frame) {
    return std::nullopt;
  }
  const double radius = std::min(core_of(last.body).hull.radius, core_of(now.body).hull.radius);
  // The middle of a long body is a radius above its feet, and it may have been pitched.
  const bool is_long = last.body.hull.length > 0 || now.body.hull.length > 0;
  const Vec3 belly = is_long ? up_of(now) * now.body.hull.radius : Vec3{};
  const Body sole{{HullShape::sphere, radius, 2 * radius}, last.body.feet + belly, last.body.frame};
  const double moved = length(now.body.feet - last.body.feet);
  const double detour = std::max(moved, length(last.velocity) * now.dt) * 2 + 2 * rules_.step_height;
  Gauge& fixed = around_.fixed();
  return fault_if(fixed.clearance(sole).distance > -most_overlap &&
                      !fixed.has_passage(sole, now.body.feet + belly, detour),
                  FaultKind::tunnel, moved, now);
}

std::optional<Fault> Checker::check_tick(const Sample& last, const Sample& now, double gap) {
  const Influence& movers = influence_ =
      around_.influence(last.body, now.body, last.grounded ? last.support : no_collider, now.dt);
  if (movers.teleported) {
    start_afresh(now.body.feet);
    return std::nullopt;
  }
  hanging_.feet += movers.carry;
  pinned_.feet += movers.carry;
  if (now.carried || now.crushed || !rules_.agile) {
    hanging_ = pinned_ = {now.body.feet};
  }
  for (const auto& fault :
       {check_path(last, now, movers), check_warp(last, now, movers), check_rest(last, now, movers, gap),
        check_speed(last, now, movers), check_hanging(now, movers), check_pinned(now)}) {
    if (fault) {
      return fault;
    }
  }
  return std::nullopt;
}

std::optional<Fault> Checker::check_path(const Sample& last, const Sample& now, const Influence& movers) {
  Body body = last.body;
  Vec3 to = now.body.feet;
  const bool is_alike = last.body.frame == now.body.frame && last.body.hull.shape == now.body.hull.shape &&
                        last.body.hull.length == now.body.hull.length;
  const double reshaped = length(front_of(now.body) - front_of(last.body));
  if (!is_alike || reshaped > 0) {
    body = core_of(last.body);
    body.hull.radius = std::min(body.hull.radius, core_of(now.body).hull.radius);
    to = core_of(now.body).feet;
  } else {
    body.hull.radius = std::min(body.hull.radius, now.body.hull.radius);
    body.hull.height = std::min(body.hull.height, now.body.hull.height);
  }
  const double moved = length(to - body.feet);
  const double asked =
      std::max(length(last.velocity) * now.dt, now.free ? length(now.free->displacement) : 0);
  const double resized = std::abs(full_height(now.body.hull) - full_height(last.body.hull));
  // Along a slope at 45 degrees, and up and down a step. The smaller hull may go anywhere inside the larger.
  const double detour = (std::max(moved, asked) + 2 * (length(movers.carry) + movers.push)) * std::sqrt(2.0) +
                        2 * (rules_.step_height + resized + reshaped + turn_shift(last, now));
  if (!around_.fixed().has_passage(body, to, detour)) {
    return Fault{FaultKind::tunnel, moved, now.body.feet};
  }
  if (const auto fault = is_alike && reshaped > 0 ? check_ends(last, now, detour) : std::nullopt) {
    return fault;
  }
  if (now.crushed || last.crushed || now.kinematic || last.kinematic) {
    return std::nullopt;
  }
  const double own_detour = std::max(length(now.body.feet - last.body.feet - movers.carry), asked);
  const ColliderId crossed =
      around_.crossed_mover(last.body, now.body, movers.carry, own_detour + 2 * rules_.step_height);
  return crossed != no_collider ? std::optional{Fault{FaultKind::tunnel, moved, now.body.feet, crossed}}
                                : std::nullopt;
}

/// A long body that has turned or pitched needs a way for each of its ends.
std::optional<Fault> Checker::check_ends(const Sample& last, const Sample& now, double detour) {
  for (const double end : {1.0, -1.0}) {
    Body body = end_of(last.body, end);
    body.hull.radius = std::min(body.hull.radius, now.body.hull.radius);
    body.hull.height = std::min(body.hull.height, now.body.hull.height);
    if (const Vec3 to = end_of(now.body, end).feet; !around_.fixed().has_passage(body, to, detour)) {
      return Fault{FaultKind::tunnel, length(to - body.feet), now.body.feet};
    }
  }
  return std::nullopt;
}

/// The cosine of the slope that the hull rests on. Halfway up the slanted riser of a step, the character
/// reports level ground, so the slope is measured: a point above the contact is that much nearer to it.
double Checker::touched_cosine(const Sample& now) {
  constexpr double height = 0.02;
  constexpr double radius = 0.001;
  if (!now.contact || now.floor_cosine < 1) {
    return now.floor_cosine;
  }
  const Body point{
      {HullShape::sphere, radius, 2 * radius}, *now.contact + up_of(now) * (height - radius), now.body.frame};
  const Clearance found = around_.clearance(point, height);
  return found.collider == now.support ? std::clamp((found.distance + radius) / height, 0.0, 1.0) : 1;
}

std::optional<Fault> Checker::check_rest(const Sample& last, const Sample& now, const Influence& movers,
                                         double gap) {
  if (!last.grounded || length(last.velocity) > rest_speed || now.wish != Vec3{} || now.jump || now.acting ||
      now.carried || movers.push > 0 || last.crushed || last.body.frame != now.body.frame ||
      swing_of(last, now) > movers.lean) {
    drift_ = {};
    return std::nullopt;
  }
  // Height is left to the checks for gaps and overlaps when the ground under the hull changes: a conveyor
  // takes it over an edge, a tilt turns the edge that it rests on, or a lift comes up under the rim of a flat
  // footing.
  const bool settles = last.body.attitude.pitch != now.body.attitude.pitch;
  drift_.settling_seconds += settles && movers.speed == 0 ? now.dt : 0;
  const bool reseated = (settles && drift_.settling_seconds < most_settling_seconds) || movers.conveyed ||
                        (movers.lean > 0 && (last.on_edge || now.on_edge)) ||
                        (rules_.footing == Footing::flat && now.support != last.support);
  // A lift may set the hull down on another floor, part of the way through the tick.
  drift_.allowed += now.support != last.support ? length(movers.carry) : 0;
  const Vec3 moved = now.body.feet - last.body.feet - movers.carry;
  // An upright hull follows a tilting slope by moving along up, so the gap that it closes is that move times
  // the slope's cosine.
  const Vec3 level = without(moved, up_of(now));
  drift_.way += level + (moved - level) * (reseated ? 0 : (movers.lean > 0 ? touched_cosine(now) : 1));
  // Tilting may use up the resting gap little by little, and then be made good at once.
  drift_.allowed += movers.lean > 0 && drift_.allowed == 0 ? most_gap + movers.lean : movers.lean;
  if (const double drift = length(drift_.way); drift > most_drift + drift_.allowed) {
    drift_ = {};
    return Fault{FaultKind::drift, drift, now.body.feet};
  }
  if (gap > most_gap && rules_.footing != Footing::round) {
    // At an edge these footings hold a round hull at the height of the floor, clear of the corner. Past
    // the foot of a slope that height is under the edge, so the whole base counts.
    for (const double end : {1.0, -1.0}) {
      Body sole = end_of(now.body, end);
      sole.hull = {HullShape::box, sole.hull.radius, sole.hull.radius};
      gap = std::min(gap, around_.clearance(sole, 2 * most_gap).distance);
    }
  }
  return fault_if(now.grounded && gap > most_gap && !around_.is_one_way(now.support), FaultKind::gap, gap,
                  now);
}

std::optional<Fault> Checker::check_speed(const Sample& last, const Sample& now,
                                          const Influence& movers) const {
  if (!now.free) {
    return std::nullopt;
  }
  const Vec3 up = up_of(now);
  const auto level = [up](Vec3 v) { return length(without(v, up)); };
  const FreeMove& free = *now.free;
  double added = 0;
  // A slanted crusher may turn a jump along the floor, and with `ramp_launch` so may any slanted ceiling.
  // A jump that gravity ends within its first tick is a fall, which the floor may turn too.
  // A jump of several substeps may leave the ground, be turned by a ceiling, and land within the tick.
  const bool has_flown = now.deflected && dot(free.displacement, up) > longest_substep;
  const bool deflected_jump =
      (rules_.ramp_launch || now.crushed || dot(free.velocity, up) < 0 || has_flown) && now.jump;
  if (last.grounded && now.grounded && !deflected_jump) {
    // With `ramp_launch`, it may fly off a crest, have its rise turned aside, and land again within the tick.
    const bool may_have_flown = rules_.ramp_launch && now.deflected;
    const auto available = [&](Vec3 v) { return may_have_flown ? length(v) : level(v); };
    added = level(now.velocity) - available(free.velocity);
    if (last.body.frame == now.body.frame && !last.crushed && !now.crushed) {
      const double further = level(now.body.feet - last.body.feet - movers.carry) -
                             available(free.displacement) - travel_slack - turn_shift(last, now) -
                             (movers.push + movers.lean) * wedge_leverage;
      added = std::max(added, further / now.dt);
    }
  } else if (now.grounded || last.grounded || (now.touched_down && rules_.ramp_launch)) {
    // A velocity along a slope keeps its level part, so only that part can be compared.
    added = level(now.velocity) - length(free.velocity);
  } else {
    added = length(now.velocity) - length(free.velocity);
  }
  if (!now.grounded && !rules_.ramp_launch) {
    added = std::max(added, dot(now.velocity, up) - std::max(dot(free.velocity, up), 0.0));
  }
  // When up or the ground turns, some of what was a rise becomes level.
  const double turned = length(up - up_of(last)) + movers.lean;
  // A velocity is handed over between the world and a mover when the character leaves it or lands on it. In
  // the air, a push is handed over too.
  const double handed_over =
      now.handover + (last.grounded && now.grounded && last.support == now.support ? 0 : movers.speed) +
      (last.grounded ? 0 : movers.push * wedge_leverage / now.dt);
  return fault_if(added - handed_over > (speed_rounding + turned) * (1 + length(free.velocity)),
                  FaultKind::added_speed, added, now);
}

std::optional<Fault> Checker::check_warp(const Sample& last, const Sample& now,
                                         const Influence& movers) const {
  if (!now.free && !now.speed_limit) {
    return std::nullopt;
  }
  const double own = now.free ? length(now.free->displacement) : *now.speed_limit * now.dt;
  // A turn of up swings the feet, and a change of height may tuck them, so the nearer of two points counts.
  const Vec3 feet_moved = now.body.feet - last.body.feet - movers.carry;
  const Vec3 centre_moved = centre_of(now.body) - centre_of(last.body) - movers.carry;
  const Vec3 moved = length(feet_moved) < length(centre_moved) ? feet_moved : centre_moved;
  const double resized = std::abs(full_height(now.body.hull) - full_height(last.body.hull));
  const double turned =
      length(up_of(now) - up_of(last)) * (full_height(now.body.hull) + now.body.hull.length);
  // It may be eased off an edge, round a corner or out of a crusher by its own width.
  const double allowed = own + (movers.push + movers.lean) * (wedge_leverage + 1) +
                         (movers.speed + now.handover) * now.dt + 2 * now.body.hull.radius + resized +
                         turned + travel_slack + turn_shift(last, now);
  // The ground decides the height of a walk. The tunnel check sees to the way there.
  const bool walked = last.grounded || now.grounded || now.touched_down;
  const double excess = walked ? length(without(moved, up_of(now))) - allowed
                               : length(moved) - allowed - rules_.step_height - rules_.probe_distance;
  return fault_if(excess > 0, FaultKind::warp, length(moved), now);
}

std::optional<Fault> Checker::check_hanging(const Sample& now, const Influence& movers) {
  hanging_.seconds += now.dt;
  if (now.grounded || now.surfing || now.layered || movers.push > 0 ||
      std::abs(dot(now.body.feet - hanging_.feet, up_of(now))) > hanging_band) {
    hanging_ = {now.body.feet};
  }
  return fault_if(hanging_.seconds > hanging_seconds, FaultKind::hanging, hanging_.seconds, now);
}

std::optional<Fault> Checker::check_pinned(const Sample& now) {
  if (length_squared(now.body.feet - pinned_.feet) > pinned_range * pinned_range) {
    pinned_ = {now.body.feet};
    return std::nullopt;
  }
  // A move such as a roll keeps its own heading, so the input was not tried.
  if (now.wish != Vec3{} && !(now.acting && now.grounded)) {
    const Vec3 wish = rotate(inverse(now.body.frame), now.wish);
    const unsigned quarter = (wish.x > 0 ? 1U : 0U) + (wish.z > 0 ? 2U : 0U);
    pinned_.tried |= 1U << quarter;
    tried_ways_.at(quarter) = normalized(now.wish);
    pinned_.seconds += now.dt;
  }
  pinned_.tried |= now.jump ? tried_jump : 0;
  if (pinned_.tried != tried_everything || pinned_.seconds <= pinned_seconds) {
    return std::nullopt;
  }
  // A slow character takes several ticks to get away along the last direction that it tries.
  if (last_ &&
      length(now.body.feet - pinned_.feet) > length(last_->body.feet - pinned_.feet) + most_overlap / 10) {
    return std::nullopt;
  }
  // A dead end is no fault of the motor's.
  const bool had_room = std::any_of(tried_ways_.begin(), tried_ways_.end(), [&](Vec3 way) {
    Body moved = now.body;
    moved.feet += way * (4 * pinned_range) + up_of(now) * most_overlap;
    return around_.clearance(moved).distance > 0;
  });
  const double seconds = std::exchange(pinned_, {now.body.feet}).seconds;
  return fault_if(had_room, FaultKind::pinned, seconds, now);
}

}  // namespace surefoot::checker
