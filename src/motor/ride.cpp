#include <algorithm>
#include <array>

#include "math/bounds.hpp"
#include "motor/motion.hpp"
#include "motor/planes.hpp"
#include "motor/recover.hpp"

// What movers do to a hull. The world already has them at the end of the tick, so each is dealt with in its
// own frame, where it stands still and the hull moves.
namespace surefoot {
namespace detail {
namespace {

/// The movers that can push one hull in one tick; those with the lowest ids count.
constexpr std::size_t max_pushers = 8;
constexpr int max_shifts = 64;

struct Pusher {
  ColliderId id;
  /// Where the hull would be if this mover had carried it.
  std::array<double, 3> carried;
};

Vec3 carried_by(const Collider& mover, Vec3 point) {
  return mover.moved ? to_world(mover.pose, to_local(mover.previous_pose, point)) : point;
}

class Ride {
 public:
  Ride(Probe& probe, const Motor& motor, Vec3 position, double dt)
      : probe_{probe},
        set_{probe.set()},
        body_{set_, motor},
        hull_{motor.hull},
        start_{position},
        dt_{dt},
        result_{.position = position} {}

  void carry(const Collider& ground) {
    const Vec3 belt = rotate(ground.pose.rotation, ground.conveyor);
    const Vec3 carried = carried_by(ground, start_);
    result_.ground_velocity = belt + velocity_at(ground, carried, dt_);
    if (ground.moved) {
      const Quat turn = ground.pose.rotation * inverse(ground.previous_pose.rotation);
      const double about_up = dot({turn.x, turn.y, turn.z}, set_.direction_to_world(up));
      result_.yaw = wrap_degrees(2 * atan2_degrees(about_up, turn.w));
    }
    if (ground.teleported) {
      start_ = result_.position = carried;
    } else {
      shift(carried - start_, {.without_movers = true});
    }
    belt_ = belt * dt_;
  }

  /// Returns whether any mover was near.
  bool be_pushed() {
    std::array<Pusher, max_pushers> pushers;
    std::size_t count = 0;
    const Vec3 lift = set_.direction_to_world(body_.at({}).centre);
    const Float3 feet = set_.start_at(start_);
    const Box around = body_.at(feet).swept_bounds(set_.direction_to_local(result_.position - start_));
    bool any_near = false;
    set_.describe(around, {.movers = true}, [&](const Collider& mover) {
      any_near = true;
      std::size_t place = count;
      while (place > 0 && pushers[place - 1].id > mover.id) {
        --place;
      }
      if (place < max_pushers && !mover.teleported) {
        count = std::min(count + 1, max_pushers);
        std::copy_backward(pushers.begin() + place, pushers.begin() + count - 1, pushers.begin() + count);
        // The hull stays upright, so it is its middle that keeps its place on a mover that tilts.
        const Vec3 carried = carried_by(mover, start_ + lift) - lift;
        pushers[place] = {mover.id, {carried.x, carried.y, carried.z}};
      }
    });
    for (std::size_t i = 0; i < count; ++i) {
      push(pushers[i]);
    }
    return any_near;
  }

  /// A turning mover is only roughly dealt with by a straight sweep, and a blocked push leaves an overlap.
  void settle_overlaps(bool was_stuck) {
    const Float3 feet = set_.start_at(result_.position);
    const Recovery recovery = recover(body_, feet, was_stuck);
    if (recovery.stuck && recovery.mover != no_collider) {
      result_.crushed_between = {recovery.mover,
                                 recovery.other != no_collider ? recovery.other : blocked_by_};
    } else if (recovery.mover != no_collider) {
      result_.position += set_.direction_to_world(recovery.feet - feet);
    }
  }

  RideResult finish() {
    if (result_.crushed_between[0] == no_collider) {
      shift(belt_, {});
    }
    return result_;
  }

 private:
  /// Moves the hull, sliding along what the question includes.
  void shift(Vec3 move, const Question& question) {
    const double distance = length(move);
    if (distance == 0 || !is_finite(distance)) {
      return;
    }
    set_.ask(question);
    const double stretches = std::ceil(distance / tolerance::local_range);
    for (int stretch = 0; stretch < max_shifts && stretch < stretches; ++stretch) {
      slide(move / stretches);
    }
    set_.ask({});
  }

  void slide(Vec3 move) {
    const Float3 start = set_.start_at(result_.position);
    const Float3 wish = set_.direction_to_local(move);
    Float3 feet = start;
    Planes planes;
    float left = 1;
    for (int slides = 0; slides < max_slides; ++slides) {
      const Float3 rest = planes.slide(wish) * left;
      const LocalHit hit = body_.sweep(feet, rest);
      if (!hit && slides == 0) {
        result_.position += move;  // In doubles, so that a rider never creeps across its platform.
        return;
      }
      feet = feet + rest * hit.fraction;
      left *= 1 - hit.fraction;
      if (!hit || !planes.add(hit.normal)) {
        break;
      }
      blocked_by_ = hit.piece.owner.id;
    }
    result_.position += set_.direction_to_world(feet - start);
  }

  void push(const Pusher& pusher) {
    const Vec3 from{pusher.carried[0], pusher.carried[1], pusher.carried[2]};
    const Vec3 relative = result_.position - from;
    if (length(relative) < tolerance::least_move) {
      return;
    }
    set_.ask({.only = pusher.id});
    const std::optional<Hit> hit = probe_.sweep(hull_, from, relative);
    // A hull that is being crushed starts inside, where it can meet the edges within a face.
    const std::optional<Overlap> inside = hit ? probe_.overlap(hull_, from) : std::nullopt;
    set_.ask({});
    if (!hit) {
      return;
    }
    const Vec3 normal = inside ? inside->normal : hit->normal;
    const Vec3 wanted = normal * (std::max(-dot(relative, normal), 0.0) * (1 - hit->fraction));
    const Vec3 before = result_.position;
    shift(wanted, {.without_movers = true});
    result_.pushed_by = pusher.id;
    result_.push_velocity += (result_.position - before) / dt_;
  }

  Probe& probe_;
  NearSet& set_;
  MotorBody body_;
  Hull hull_;
  Vec3 start_;
  double dt_;
  Vec3 belt_{};
  ColliderId blocked_by_ = no_collider;
  RideResult result_;
};

}  // namespace
}  // namespace detail

RideResult Motor::ride(Probe& probe, Vec3 position, const Foothold& foothold, double dt,
                       bool was_stuck) const {
  if (!detail::is_valid(hull) || !is_finite(position) || !is_finite(dt) || dt <= 0) {
    return {.position = position};
  }
  detail::Ride ride{probe, *this, position, dt};
  if (foothold.grounded) {
    if (const std::optional<Collider> under = probe.collider(foothold.collider, position + foothold.offset)) {
      ride.carry(*under);
    }
  }
  if (settings.detect_horizontal_collisions && settings.detect_vertical_collisions && ride.be_pushed()) {
    ride.settle_overlaps(was_stuck);
  }
  return ride.finish();
}

}  // namespace surefoot
