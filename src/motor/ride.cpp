#include <algorithm>
#include <array>

#include "math/bounds.hpp"
#include "motor/depenetrate.hpp"
#include "motor/half_spaces.hpp"
#include "motor/long_body/contacts.hpp"
#include "motor/mover.hpp"
#include "motor/slide.hpp"
#include "motor/squeeze.hpp"

// Movers carry, push and crush a hull here. The tick is divided into substeps, and usually there is only one.
// In each substep, the ground carries the hull toward a goal, and the hull ends at the nearest place that no
// collider blocks. If there is no such place, the hull is crushed: one mover passes into it, and the rest
// still stop it.
namespace surefoot {
namespace detail {
namespace {

constexpr int max_shifts = 64;
/// No substep is a smaller share of the tick, which bounds the work.
constexpr double min_substep = 1.0 / 64;

HalfSpaces without_collider(HalfSpaces limits, ColliderId collider) {
  limits.erase_if([collider](const HalfSpace& limit) { return limit.collider == collider; });
  return limits;
}

class Ride {
 public:
  Ride(Probe& probe, const Motor& motor, Vec3 position, double dt)
      : probe_{probe},
        set_{probe.set()},
        body_{set_, motor},
        movers_{probe, body_},
        dt_{dt},
        result_{.position = position} {}

  void stand_on(const Collider& ground) {
    const Vec3 belt = rotate(ground.pose.rotation, ground.conveyor);
    const Vec3 carried = carried_by(ground, result_.position);
    result_.ground_velocity = belt + velocity_at(ground, carried, dt_);
    result_.yaw = yaw_change_of(ground, set_.direction_to_world(up));
    result_.position = ground.teleported ? carried : result_.position;
    ground_ = Mover{ground};
    belt_ = belt * dt_;
  }

  RideResult run(bool pushable, bool was_stuck, bool was_crushed) {
    was_stuck_ = was_stuck;
    // With collision partly switched off, nothing pushes or crushes.
    if (pushable && collides_fully(body_.settings())) {
      carry_and_push(was_stuck && was_crushed);
    } else {
      const Vec3 goal = ground_.carry(result_.position, 0, 1);
      set_.ask({.without_movers = true});
      result_.position = slide_toward(body_, result_.position, goal);
      set_.ask({});
      result_.deflection = result_.position - goal;
    }
    if (result_.crushed_between[0] == no_collider) {
      result_.position = slide_toward(body_, result_.position, result_.position + belt_);
    }
    return result_;
  }

 private:
  void carry_and_push(bool is_squeezed) {
    if (is_squeezed) {
      movers_.for_each_near({result_.position, result_.position}, [&](const Mover& mover) {
        if (movers_.overlaps(mover, result_.position, 0)) {
          crushers_.push(mover.id);
        }
      });
    }
    for (double time = 0; time < 1;) {
      time = substep(time);
    }
    if (result_.crushed_between[0] != no_collider) {
      return;
    }
    if (is_squeezed) {
      continue_squeeze();
    } else if (near_mover_) {
      settle_overlaps();
    }
  }

  /// Makes one substep, and returns the time at its end.
  double substep(double start) {
    const double turn = ground_.turn();
    Leg leg = carried_leg(start, turn > 0 ? movers_.max_turn() / turn : 1);
    std::optional<Obstacle> contact = first_contact(leg);
    if (contact) {
      // A surface is treated as an endless plane, so the hull may follow it for only about a radius.
      const double share =
          std::min(contact->valid_until, contact->share + body_.hull().radius / contact->travel);
      if (share < 1) {
        leg = carried_leg(start, (leg.end - start) * share);
        contact = first_contact(leg);
      }
    }
    result_.position = contact ? resolve(leg, *contact) : leg.to;
    result_.deflection += result_.position - leg.to;
    return leg.end;
  }

  [[nodiscard]] Leg carried_leg(double start, double duration) const {
    const double end = std::min(1.0, start + std::max(duration, min_substep));
    return {result_.position, ground_.carry(result_.position, start, end), start, end};
  }

  /// Shifts the end of a leg until nothing is in its way, and returns that end.
  Vec3 resolve(Leg leg, const Obstacle& first) {
    const Vec3 carried = leg.to;
    const unsigned known_crushers = crushers_.size();
    HalfSpaces limits;
    HalfSpaces jammed;
    Vec3 goal{};
    Vec3 shift{};
    std::optional<Obstacle> contact = first;
    for (int round = 0; contact && round < max_shifts; ++round) {
      contact->limit.distance += dot(contact->limit.normal, shift);
      const bool has_room = limits.push(contact->limit);
      std::optional<Vec3> solved = has_room ? limits.solve(goal) : std::nullopt;
      while (!solved && choose_crusher(limits, jammed, goal)) {
        solved = limits.solve(goal);
      }
      if (!solved) {
        break;
      }
      shift = *solved;
      leg.to = carried + shift;
      contact = first_contact(leg);
    }
    if (contact) {
      // No way was found, so the hull goes only as far as static geometry lets it.
      const std::optional<Obstacle> wall = static_contact(leg);
      leg.to = wall ? leg.at(wall->share) : leg.to;
      shift = leg.to - carried;
    }
    note_push(limits, jammed, shift);
    if (!note_jams(limits, jammed, shift)) {
      crushers_.truncate(known_crushers);
    }
    return leg.to;
  }

  /// Chooses the mover that passes into a hull that has no room. It prefers a mover whose removal makes room,
  /// and then the one that pushes furthest. That push is added to the goal. Returns false if no mover is
  /// left.
  bool choose_crusher(HalfSpaces& limits, HalfSpaces& jammed, Vec3& goal) {
    std::optional<HalfSpace> crusher;
    std::pair<bool, double> best{};
    for (const HalfSpace& limit : limits) {
      if (limit.is_mover) {
        const std::pair rank{without_collider(limits, limit.collider).solve(goal).has_value(),
                             limit.shortfall(goal)};
        if (!crusher || rank > best) {
          crusher = limit;
          best = rank;
        }
      }
    }
    if (!crusher || !crushers_.push(crusher->collider)) {
      return false;
    }
    goal += crusher->normal * std::max(crusher->shortfall(goal), 0.0);
    limits = without_collider(limits, crusher->collider);
    jammed.push(*crusher);
    return true;
  }

  void note_push(const HalfSpaces& limits, const HalfSpaces& jammed, Vec3 shift) {
    bool pushed = false;
    for (const HalfSpaces* group : {&limits, &jammed}) {
      for (const HalfSpace& limit : *group) {
        if (limit.is_mover && limit.distance > 0) {
          result_.pushed_by = limit.collider;
          pushed = true;
        }
      }
    }
    result_.push_velocity += pushed ? shift / dt_ : Vec3{};
  }

  /// Returns whether a mover went further into the hull than a touch.
  bool note_jams(const HalfSpaces& limits, const HalfSpaces& jammed, Vec3 shift) {
    bool deep = false;
    for (const HalfSpace& crusher : jammed) {
      const bool is_deep = crusher.shortfall(shift) > tolerance::overlap;
      deep = deep || is_deep;
      if (!crusher.one_way && result_.crushed_between[0] == no_collider) {
        const auto faces_it_more = [&](const HalfSpace& a, const HalfSpace& b) {
          return dot(a.normal, crusher.normal) < dot(b.normal, crusher.normal);
        };
        const auto other = std::min_element(limits.begin(), limits.end(), faces_it_more);
        jam_ = {crusher.collider, other != limits.end() ? other->collider : crusher.collider};
        result_.crushed_between = is_deep ? jam_ : result_.crushed_between;
      }
    }
    return deep;
  }

  std::optional<Obstacle> first_contact(const Leg& leg) {
    std::optional<Obstacle> first = static_contact(leg);
    movers_.for_each_near(leg, [&](const Mover& mover) {
      near_mover_ = true;
      if (std::find(crushers_.begin(), crushers_.end(), mover.id) != crushers_.end()) {
        return;
      }
      const std::optional<Obstacle> met = movers_.sweep(mover, leg);
      // A mover that turns about the hull until it has no room crushes it, even if it then passes by.
      if (movers_.was_wedged() && !movers_.overlaps(mover, leg.from, leg.start)) {
        result_.crushed_between = {mover.id, mover.id};
      }
      first = met && (!first || met->share < first->share) ? met : first;
    });
    return first;
  }

  std::optional<Obstacle> static_contact(const Leg& leg) {
    const Vec3 move = leg.to - leg.from;
    const double travel = length(move);
    if (travel < tolerance::min_move) {
      return std::nullopt;
    }
    set_.ask({.without_movers = true});
    std::optional<Hit> hit = probe_.sweep(body_.hull(), leg.from, move);
    if (const std::optional<Overlap> inside =
            was_stuck_ ? probe_.overlap(body_.hull(), leg.from) : std::nullopt) {
      const std::optional<Hit> unseen = sweep_stuck_hull(leg.from, move, *inside);
      hit = unseen && (!hit || unseen->fraction <= hit->fraction) ? unseen : hit;
    }
    set_.ask({});
    if (!hit) {
      return std::nullopt;
    }
    const Vec3 normal = normalized(hit->normal);
    const double depth = -dot(move, normal) * (1 - hit->fraction);
    return Obstacle{hit->fraction, 1, {normal, depth, hit->surface.collider}, travel};
  }

  /// A sweep does not see a face that the hull is already in. So the hull cannot go deeper into its worst
  /// overlap, and is otherwise shortened as it is for a move.
  std::optional<Hit> sweep_stuck_hull(Vec3 from, Vec3 move, const Overlap& inside) {
    MotorBody body = body_;
    Float3 feet = set_.start_at(from);
    const bool goes_deeper = dot(inside.normal, move) < -length(move) * tolerance::parallel;
    if (goes_deeper || !shorten_to_fit(body, feet, WayOut::under_roof)) {
      return Hit{.normal = goes_deeper ? inside.normal : -move, .surface = inside.surface};
    }
    return probe_.sweep(present_hull(body), set_.to_world(feet), move);
  }

  /// A squeeze lasts while the hull overlaps anything, whether that still moves or not. The next move frees
  /// the hull if there is a way.
  void continue_squeeze() {
    if (const Squeeze squeeze{body_, result_.position}; !squeeze.crushers().empty()) {
      result_.crushed_between = {squeeze.crushers().front(), squeeze.backstop()};
    }
  }

  /// Resolves the overlaps that no sweep can see: a mover that was teleported onto the hull, or one that
  /// tilts about it.
  void settle_overlaps() {
    const Float3 feet = set_.start_at(result_.position);
    const WayOut way = jam_[0] != no_collider ? WayOut::near : WayOut::any;
    const Depenetration freed = depenetrate(body_, feet, was_stuck_ ? WayOut::under_roof : way);
    const bool has_no_room =
        freed.stuck || length(freed.feet - feet) > HalfSpaces::max_leverage * freed.depth;
    if (freed.depth > 0 && jam_[0] != no_collider) {
      result_.crushed_between = jam_;
      return;
    }
    if (freed.mover == no_collider ||
        (was_stuck_ && moves_with_frame(body_, freed.mover, feet, result_.ground_velocity, dt_))) {
      // A ceiling that moves with the floor is as good as static, so a hull that is stuck in it is left to
      // the move.
      return;
    }
    if (has_no_room) {
      result_.crushed_between = {freed.mover, freed.other};
    } else {
      result_.position += set_.direction_to_world(freed.feet - feet);
    }
  }

  Probe& probe_;
  NearSet& set_;
  MotorBody body_;
  MoverSweep movers_;
  double dt_;
  /// The collider that the hull stands on. In the air, this is a mover at rest.
  Mover ground_;
  Vec3 belt_{};
  bool was_stuck_ = false;
  bool near_mover_ = false;
  /// The movers that no longer push or stop the hull in this tick.
  FixedList<ColliderId, 8> crushers_;
  /// The last two colliders that left the hull no room, however slightly.
  std::array<ColliderId, 2> jam_{no_collider, no_collider};
  RideResult result_;
};

}  // namespace
}  // namespace detail

RideResult Motor::carry(Probe& probe, const CarryRequest& request) const {
  if (!detail::is_valid(hull) || !is_finite(request.position) || !is_finite(request.displacement) ||
      !is_finite(request.dt) || request.dt <= 0) {
    return {.position = request.position};
  }
  detail::Ride ride{probe, *this, request.position, request.dt};
  // The frame acts as ground that moves without turning.
  ride.stand_on({.pose = {request.displacement}, .moved = true});
  return ride.run(request.pushable, request.was_stuck, request.was_crushed);
}

RideResult Motor::ride(Probe& probe, Vec3 position, const Foothold& foothold, double dt, bool was_stuck,
                       bool was_crushed) const {
  if (!detail::is_valid(hull) || !is_finite(position) || !is_finite(dt) || dt <= 0 ||
      !(was_crushed || detail::is_near_a_mover(probe.set(), hull, position, foothold.collider, 1))) {
    return {.position = position};
  }
  detail::Ride ride{probe, *this, position, dt};
  const Vec3 contact = position + foothold.offset;
  if (const auto under = foothold.grounded ? probe.collider(foothold.collider, contact) : std::nullopt) {
    ride.stand_on(*under);
  }
  return ride.run(true, was_stuck, was_crushed);
}

}  // namespace surefoot
