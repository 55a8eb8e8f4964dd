#include "checker/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::checker {
namespace {

/// Nearer than this, two things touch (m).
constexpr double touching = 0.005;
/// A hull that is deeper than this in its support may be stopped by it (m).
constexpr double resting_depth = 0.0005;
/// Colliders that move as one differ by less than this, which is rounding (m).
constexpr double same_move = 1e-9;

/// From a hull's centre to its furthest point.
double extent_of(const Body& body) {
  const Hull& hull = body.hull;
  const double half_height = full_height(hull) / 2;
  if (hull.length > 0) {
    return half_height + hull.radius / 2 + length(front_of(body));
  }
  return hull.shape == HullShape::box ? length({hull.radius, half_height, hull.radius}) : half_height;
}

double distance_to(const Bounds& box, Vec3 point) {
  return length(point - Vec3{std::clamp(point.x, box.min.x, box.max.x),
                             std::clamp(point.y, box.min.y, box.max.y),
                             std::clamp(point.z, box.min.z, box.max.z)});
}

Body ball_at(Vec3 centre, double radius) {
  return {{HullShape::sphere, radius, 2 * radius}, centre - Vec3{0, radius, 0}};
}

/// The ball goes straight to `via` while the mover moves, and then straight to `end`.
bool is_clear_by_way_of(Tracked& mover, const Body& ball, Vec3 via, Vec3 end) {
  const double radius = ball.hull.radius;
  const Vec3 start = centre_of(ball);
  // Short enough that the chord of each piece stays close to its arc.
  const int pieces = 1 + static_cast<int>(mover.turn() / 0.05);
  Vec3 last = to_local(mover.from, start);
  for (int piece = 1; piece <= pieces + 1; ++piece) {
    const double time = std::min(1.0, static_cast<double>(piece) / pieces);
    const Vec3 next = to_local(mover.pose_at(time), piece > pieces ? end : start + (via - start) * time);
    if (!mover.gauge().has_straight_passage(ball_at(last, radius), ball_at(next, radius).feet) ||
        mover.gauge().clearance(ball_at(next, radius), 0).distance < -radius / 2) {
      return false;
    }
    last = next;
  }
  return true;
}

}  // namespace

Tracked::Tracked(const Shape& shape, const Collider& description)
    : collider{description},
      from{description.pose},
      to{description.pose},
      bounds_{shape.bounds()},
      scenery_{std::make_unique<Scenery>(shape, description.id)},
      gauge_{*scenery_} {}

double Tracked::turn() const {
  if (from.rotation == to.rotation) {
    return 0;
  }
  const Quat whole = to.rotation * inverse(from.rotation);
  return 2 * std::atan2(length({whole.x, whole.y, whole.z}), std::abs(whole.w));
}

Pose Tracked::pose_at(double time) const {
  if (time == 1) {
    return to;
  }
  const Vec3 position = from.position + (to.position - from.position) * time;
  if (from.rotation == to.rotation) {
    return {position, to.rotation};
  }
  const Quat whole = to.rotation * inverse(from.rotation);
  const double half_angle = turn() * time / 2;
  const Vec3 axis =
      normalized(Vec3{whole.x, whole.y, whole.z}) * std::copysign(std::sin(half_angle), whole.w);
  return {position, Quat{axis.x, axis.y, axis.z, std::cos(half_angle)} * from.rotation};
}

Vec3 Tracked::displacement(Vec3 point) const {
  return from == to ? Vec3{} : to_world(to, to_local(from, point)) - point;
}

double Tracked::clearance(const Body& body, const Pose& pose, double limit) {
  if (distance_to(bounds_, to_local(pose, centre_of(body))) > extent_of(body) + std::max(limit, 0.0)) {
    return limit;
  }
  return gauge_.clearance(seen_from(pose, body), limit).distance;
}

Surroundings::Surroundings(const World& world)
    : world_{&world}, scenery_{std::make_unique<Scenery>(World{})}, fixed_{*scenery_} {
  list_colliders();
  copy_fixed();
}

void Surroundings::list_colliders() {
  revision_ = world_->revision();
  std::erase_if(movers_,
                [&](const Tracked& mover) { return world_->collider(mover.collider.id) == nullptr; });
  const std::vector<Seen> before = std::exchange(still_, {});
  for (const ColliderId id : world_->ids()) {
    const Collider* collider = world_->collider(id);
    if (collider->trigger || std::any_of(movers_.begin(), movers_.end(),
                                         [id](const Tracked& mover) { return mover.collider.id == id; })) {
      continue;
    }
    const auto known =
        std::find_if(before.begin(), before.end(), [id](const Seen& seen) { return seen.id == id; });
    if (collider->conveyor != Vec3{}) {
      movers_.emplace_back(*world_->shape(id), *collider);
    } else {
      still_.push_back({id, collider, known != before.end() ? known->pose : collider->previous_pose});
    }
  }
}

void Surroundings::copy_fixed() {
  one_way_.clear();
  for (const Seen& seen : still_) {
    if (seen.collider->one_way) {
      one_way_.emplace_back(*world_->shape(seen.id), *seen.collider);
    }
  }
  std::vector<ColliderId> moving;
  for (const Tracked& mover : movers_) {
    moving.push_back(mover.collider.id);
  }
  scenery_ = std::make_unique<Scenery>(*world_, NameSet{}, moving);
  fixed_ = Gauge{*scenery_};
}

void Surroundings::update() {
  if (world_ == nullptr) {
    return;
  }
  bool changed = world_->revision() != revision_;
  if (changed) {
    list_colliders();
  }
  std::erase_if(still_, [&](const Seen& seen) {
    const bool moved = seen.collider->pose != seen.pose;
    if (moved) {
      movers_.emplace_back(*world_->shape(seen.id), *seen.collider).to = seen.pose;
      changed = true;
    }
    return moved;
  });
  if (changed) {
    copy_fixed();
  }
  for (Tracked& mover : movers_) {
    const Collider& collider = *world_->collider(mover.collider.id);
    mover.from = std::exchange(mover.to, collider.pose);
    mover.teleported = collider.teleported && mover.from != mover.to;
  }
}

Clearance Surroundings::mover_clearance(const Body& body, double limit) {
  Clearance nearest{limit};
  for (Tracked& mover : movers_) {
    const double gap = mover.collider.one_way ? limit : mover.clearance(body, mover.to, limit);
    nearest = gap < nearest.distance ? Clearance{gap, mover.collider.id} : nearest;
  }
  return nearest;
}

Clearance Surroundings::clearance(const Body& body, double limit) {
  const Clearance still = fixed_.clearance(body, limit);
  const Clearance moving = mover_clearance(body, limit);
  return moving.distance < still.distance ? moving : still;
}

Clearance Surroundings::clearance_at(double time, const Body& body, double limit) {
  Clearance nearest = fixed_.clearance(body, limit);
  for (Tracked& mover : movers_) {
    const Pose pose = mover.teleported ? mover.to : mover.pose_at(time);
    const double gap = mover.collider.one_way ? limit : mover.clearance(body, pose, limit);
    nearest = gap < nearest.distance ? Clearance{gap, mover.collider.id} : nearest;
  }
  return nearest;
}

bool Surroundings::is_one_way(ColliderId id) const {
  const Collider* collider = world_ != nullptr ? world_->collider(id) : nullptr;
  return collider != nullptr && collider->one_way;
}

Influence Surroundings::influence(const Body& start, const Body& end, ColliderId support, double dt) {
  Influence result;
  const Vec3 centre = centre_of(start);
  const double extent = extent_of(start);
  Tracked* ground = nullptr;
  for (Tracked& mover : movers_) {
    ground = mover.collider.id == support ? &mover : ground;
  }
  Vec3 centre_carry{};
  if (ground != nullptr) {
    const Vec3 belt = rotate(ground->to.rotation, ground->collider.conveyor) * dt;
    result.carry = ground->displacement(start.feet) + belt;
    centre_carry = ground->displacement(centre) + belt;
    // A round hull does not feel a turn about its own axis.
    const Vec3 up = rotate(start.frame, {0, 1, 0});
    const double tilt = length(rotate(ground->to.rotation * inverse(ground->from.rotation), up) - up);
    result.lean =
        2 * extent * (start.hull.shape == HullShape::box || start.hull.length > 0 ? ground->turn() : tilt);
    result.teleported = ground->teleported;
    result.conveyed = belt != Vec3{};
    result.speed = dt > 0 ? length(result.carry) / dt : 0;
  }
  // The hull may have been another shape, or stood another way, when it was touched.
  const double own = length(end.feet - start.feet - result.carry) +
                     2 * length(centre_of(end) - end.feet - (centre - start.feet)) +
                     std::abs(end.hull.radius - start.hull.radius) + length(front_of(end) - front_of(start));
  if (const double carried = length(result.carry); carried > 0) {
    const double reach = carried + own + touching;
    const auto is_near = [&](Tracked& platform) {
      return platform.clearance(end, platform.collider.pose, reach) < reach;
    };
    const bool may_be_blocked = fixed_.clearance(end, reach).distance < reach ||
                                std::any_of(one_way_.begin(), one_way_.end(), is_near);
    result.push = may_be_blocked ? carried : 0;
  }
  // A conveyor may carry the hull against its own end, or have tilted into the hull far enough to catch it
  // there.
  if (result.conveyed) {
    for (const Vec3 carry : {ground->displacement(start.feet), result.carry}) {
      const Body carried{start.hull, start.feet + carry, start.frame, start.attitude};
      result.push =
          ground->clearance(carried, ground->to, 0) < -resting_depth ? length(result.carry) : result.push;
    }
  }
  for (Tracked& mover : movers_) {
    if (&mover == ground) {
      continue;
    }
    const Vec3 moved = mover.displacement(centre);
    const double turn = ground != nullptr && ground->from.rotation == mover.from.rotation &&
                                ground->to.rotation == mover.to.rotation
                            ? 0
                            : mover.turn();
    // An arc is longer than its chord, and a point further out moves further.
    const double against = length(moved - centre_carry) * (1 + turn / 4) + turn * (extent + own);
    const double reach = against + own + touching;
    if ((against > same_move || moved != Vec3{} || mover.collider.conveyor != Vec3{}) &&
        mover.clearance(end, mover.to, reach) < reach) {
      // A wall that moves with the ground still pushes an upright hull when they tilt.
      result.push += against > same_move ? against : result.lean;
      result.teleported = result.teleported || mover.teleported;
      const double fastest = (length(moved) + mover.turn() * (extent + own)) / std::max(dt, same_move);
      result.speed = std::max(result.speed, fastest + length(mover.collider.conveyor));
    }
  }
  return result;
}

ColliderId Surroundings::crossed_mover(const Body& start, const Body& end, Vec3 carry, double detour) {
  const Vec3 first = centre_of(start);
  const Vec3 last = centre_of(end);
  const double radius = std::min(core_of(start).hull.radius, core_of(end).hull.radius);
  const Body ball = ball_at(first, radius);
  for (Tracked& mover : movers_) {
    const Vec3 from = to_local(mover.from, first);
    const Vec3 to = to_local(mover.to, last);
    const double apart = length(to - from);
    if (mover.collider.one_way || mover.teleported || (apart < radius && mover.turn() < 1)) {
      continue;
    }
    const double way = apart * (1 + mover.turn()) + detour;
    if (mover.clearance(ball, mover.from, way) >= way ||
        is_clear_by_way_of(mover, ball, first + carry, last) || is_clear_by_way_of(mover, ball, last, last)) {
      continue;
    }
    // It was pushed along the mover and round it, by a way that only a search can find.
    const double shift = length(last - first - carry);
    if (!mover.gauge().has_passage(ball_at(from, radius), ball_at(to, radius).feet,
                                   apart * (1 + mover.turn() / 2) + 2 * shift + detour)) {
      return mover.collider.id;
    }
  }
  return no_collider;
}

}  // namespace surefoot::checker
