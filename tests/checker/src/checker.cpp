#include "checker/checker.hpp"

#include <algorithm>
#include <cmath>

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

/// The top of any jump is far briefer than this (m, s).
constexpr double hanging_band = 0.05;
constexpr double hanging_seconds = 2;
constexpr double pinned_range = 0.01;
constexpr double pinned_seconds = 3;
/// Bits: four quarters of the compass, and a jump.
constexpr unsigned tried_jump = 16;
constexpr unsigned tried_everything = 31;

Vec3 up_of(const Sample& sample) { return rotate(sample.body.frame, {0, 1, 0}); }

std::optional<Fault> fault_if(bool broken, FaultKind kind, double amount, const Sample& now) {
  return broken ? std::optional{Fault{kind, amount, now.body.feet}} : std::nullopt;
}

}  // namespace

const char* to_string(FaultKind kind) {
  constexpr std::array names{"non_finite", "overlap",     "tunnel",  "drift",
                             "gap",        "added_speed", "hanging", "pinned"};
  return names.at(static_cast<std::size_t>(kind));
}

std::ostream& operator<<(std::ostream& out, const Fault& fault) {
  out << to_string(fault.kind) << " of " << fault.amount << " at (" << fault.feet.x << ", " << fault.feet.y
      << ", " << fault.feet.z << ")";
  return fault.collider == no_collider ? out : out << " with collider " << fault.collider;
}

std::optional<Fault> Checker::check(const Sample& now) {
  if (!is_finite(now.body.feet) || !is_finite(now.velocity) || !is_finite(up_of(now))) {
    forget();
    return Fault{FaultKind::non_finite, 0, now.body.feet};
  }
  const Clearance clearance = gauge_.clearance(now.body, 2 * most_gap);
  if (clearance.distance < -most_overlap) {
    forget();
    return Fault{FaultKind::overlap, -clearance.distance, now.body.feet, clearance.collider};
  }
  std::optional<Fault> fault;
  if (last_) {
    fault = check_path(*last_, now);
  }
  if (!last_ || now.carried) {
    resting_place_ = now.body.feet;
    hanging_ = pinned_ = {now.body.feet};
  } else if (!fault) {
    fault = check_motion(*last_, now, clearance.distance);
  }
  last_ = now;
  return fault;
}

std::optional<Fault> Checker::check_motion(const Sample& last, const Sample& now, double gap) {
  for (const auto& fault :
       {check_rest(last, now, gap), check_speed(last, now), check_hanging(now), check_pinned(now)}) {
    if (fault) {
      return fault;
    }
  }
  return std::nullopt;
}

std::optional<Fault> Checker::check_path(const Sample& last, const Sample& now) {
  Body body = last.body;
  body.hull.radius = std::min(body.hull.radius, now.body.hull.radius);
  body.hull.height = std::min(body.hull.height, now.body.hull.height);
  const double moved = length(now.body.feet - last.body.feet);
  const double asked =
      std::max(length(last.velocity) * now.dt, now.free ? length(now.free->displacement) : 0);
  // Along a slope at 45 degrees, and up and down a step.
  const double reach = std::max(moved, asked) * std::sqrt(2.0) + 2 * rules_.step_height;
  return fault_if(!gauge_.has_passage(body, now.body.feet, reach), FaultKind::tunnel, moved, now);
}

std::optional<Fault> Checker::check_rest(const Sample& last, const Sample& now, double gap) {
  if (!last.grounded || length(last.velocity) > rest_speed || now.wish != Vec3{} || now.jump || now.acting) {
    resting_place_ = now.body.feet;
    return std::nullopt;
  }
  if (const double drift = length(now.body.feet - resting_place_); drift > most_drift) {
    resting_place_ = now.body.feet;
    return Fault{FaultKind::drift, drift, now.body.feet};
  }
  if (gap > most_gap && rules_.footing != Footing::round) {
    // At an edge these footings hold a round hull at the height of the floor, clear of the corner. Past
    // the foot of a slope that height is under the edge, so the whole base counts.
    Body sole = now.body;
    sole.hull = {HullShape::box, sole.hull.radius, sole.hull.radius};
    gap = gauge_.clearance(sole, 2 * most_gap).distance;
  }
  return fault_if(now.grounded && gap > most_gap, FaultKind::gap, gap, now);
}

std::optional<Fault> Checker::check_speed(const Sample& last, const Sample& now) const {
  if (!now.free) {
    return std::nullopt;
  }
  const Vec3 up = up_of(now);
  const auto level = [up](Vec3 v) { return length(without(v, up)); };
  const FreeMove& free = *now.free;
  double added = 0;
  if (last.grounded && now.grounded) {
    const double further = level(now.body.feet - last.body.feet) - level(free.displacement) - travel_slack;
    added = std::max(level(now.velocity) - level(free.velocity), further / now.dt);
  } else if (now.grounded || last.grounded) {
    // A velocity along a slope keeps its level part, so only that part can be compared.
    added = level(now.velocity) - length(free.velocity);
  } else {
    added = length(now.velocity) - length(free.velocity);
  }
  if (!now.grounded && !rules_.ramp_launch) {
    added = std::max(added, dot(now.velocity, up) - std::max(dot(free.velocity, up), 0.0));
  }
  return fault_if(added > speed_rounding * (1 + length(free.velocity)), FaultKind::added_speed, added, now);
}

std::optional<Fault> Checker::check_hanging(const Sample& now) {
  hanging_.seconds += now.dt;
  if (now.grounded || std::abs(dot(now.body.feet - hanging_.feet, up_of(now))) > hanging_band) {
    hanging_ = {now.body.feet};
  }
  return fault_if(hanging_.seconds > hanging_seconds, FaultKind::hanging, hanging_.seconds, now);
}

std::optional<Fault> Checker::check_pinned(const Sample& now) {
  if (length_squared(now.body.feet - pinned_.feet) > pinned_range * pinned_range) {
    pinned_ = {now.body.feet};
    return std::nullopt;
  }
  if (now.wish != Vec3{}) {
    const Vec3 wish = rotate(inverse(now.body.frame), now.wish);
    pinned_.tried |= 1U << ((wish.x > 0 ? 1U : 0U) + (wish.z > 0 ? 2U : 0U));
    pinned_.seconds += now.dt;
  }
  pinned_.tried |= now.jump ? tried_jump : 0;
  const bool pinned = pinned_.tried == tried_everything && pinned_.seconds > pinned_seconds;
  return fault_if(pinned, FaultKind::pinned, pinned_.seconds, now);
}

}  // namespace surefoot::checker
