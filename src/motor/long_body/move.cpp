#include "motor/long_body/move.hpp"

#include <algorithm>

#include "motor/long_body/balance.hpp"
#include "motor/report.hpp"
#include "motor/slide.hpp"

namespace surefoot {
namespace detail {
namespace {

/// An end that hovers comes down at this speed (distances between the ends, each second).
constexpr float settle_rate = 1.5F;
/// A body in the air levels out at this rate (degrees a second).
constexpr double level_rate = 45;

bool allows_a_long_body(const MotorSettings& settings) {
  return settings.slope_limit <= limits::max_long_slope_limit && !settings.ramp_launch && !settings.air_step;
}

/// Adds what earlier substeps have found to the result of a later one.
void add_earlier(const MoveResult& earlier, MoveResult& result) {
  const MoveResult later = result;
  result.stepped += earlier.stepped;
  result.limited |= earlier.limited;
  result.recovered |= earlier.recovered;
  result.hit_wall |= earlier.hit_wall;
  result.hit_ceiling |= earlier.hit_ceiling;
  result.contact_list = earlier.contact_list;
  result.contact_count = earlier.contact_count;
  for (const Contact& contact : later.contacts()) {
    const auto known = result.contacts();
    const bool is_new = std::none_of(known.begin(), known.end(), [&](const Contact& other) {
      return other.collider == contact.collider && other.normal == contact.normal;
    });
    if (is_new && result.contact_count < MoveResult::max_contacts) {
      result.contact_list[result.contact_count++] = contact;
    }
  }
}

class LongMove {
 public:
  LongMove(const Motor& motor, Probe& probe, const MoveRequest& request)
      : motor_{motor},
        probe_{probe},
        set_{probe.set()},
        request_{request},
        up_{set_.direction_to_world(up)} {}

  MoveResult run() {
    MoveRequest part = request_;
    Vec3 rest = request_.displacement;
    MoveResult earlier;
    for (int substep = 1;; ++substep) {
      const bool is_grounded = part.foothold && part.foothold->grounded;
      if (is_grounded) {
        rest = without(rest, up_);
        part.foothold->offset = {};  // The snap is measured from the middle, whichever end is the support.
      }
      const double plan = length(without(rest, up_));
      const bool may_walk = is_grounded || (!part.foothold && dot(rest, up_) <= 0);
      const bool is_whole = !(may_walk && plan > motor_.hull.radius && substep < max_substeps);
      part.displacement = is_whole ? rest : rest * (motor_.hull.radius / plan);
      MoveResult result = move_rigid(motor_, probe_, part);
      const bool is_last = is_whole || result.refused || result.position == part.position;
      if (!result.refused && !result.stuck) {
        fit_pitch(result.position - part.position, is_last, result);
      }
      result.body_pitch = set_.attitude().pitch;
      if (substep > 1) {
        add_earlier(earlier, result);
      }
      if (is_last) {
        return result;
      }
      rest -= part.displacement;
      part.position = result.position;
      part.foothold = result.ground;
      part.velocity = result.velocity;
      part.momentum = result.momentum;
      part.was_stuck = result.stuck;
      earlier = result;
    }
  }

 private:
  /// Changes the pitch after a rigid move by `moved`. What takes time happens only after the last substep.
  void fit_pitch(Vec3 moved, bool is_last, MoveResult& result) {
    const double dt = is_last ? request_.dt : 0;
    const bool stands = result.ground.grounded && !request_.floating;
    if (!stands && !(dt > 0 && set_.attitude().pitch != 0 && (request_.floating || !result.ground.found))) {
      return;
    }
    Spine spine{set_, motor_, result.position};
    if (stands) {
      settle(spine, set_.direction_to_local(moved), dt);
      report_ground(spine, is_last, result.ground);
    } else {
      spine.level_out(level_rate * dt);
    }
    // A step lifts the whole body, and then the end that has not climbed it comes down again.
    const double sunk = dot(result.position - spine.position(), up_);
    result.stepped = result.stepped > 0 ? std::max(result.stepped - sunk, 0.0) : result.stepped;
    result.position = spine.position();
    if (const double pitch = spine.pitch(); pitch != set_.attitude().pitch) {
      probe_.set_attitude({set_.attitude().yaw, pitch});
    }
  }

  /// An end follows slopes and stairs at once, and comes down to lower ground at `settle_rate`. With no time
  /// step, it comes all the way down.
  void settle(Spine& spine, Float3 moved, double dt) const {
    const float travel = length(horizontal(moved));
    const float by_time = request_.dt > 0 ? 2 * spine.half_length() * settle_rate * static_cast<float>(dt)
                                          : static_cast<float>(tolerance::local_range);
    // What the whole body has just snapped down by counts toward each end's descent.
    const float drop = moved.y() + by_time;
    spine.settle({spine.feet(front_end).y() - drop, spine.feet(back_end).y() - drop},
                 travel > 0 ? 2 * tolerance::touch : tolerance::resting,
                 2 * travel * spine.body().max_gradient());
  }

  void report_ground(const Spine& spine, bool may_topple, Ground& ground) const {
    const Float3 feet = spine.place().feet;
    const Float3 contact = set_.to_local(ground.point);
    const Float3 way = may_topple && !ground.wedged ? way_to_topple(spine, contact) : Float3{};
    if (const Support* carrying = carrying_ground(spine)) {
      report(set_, *carrying, feet, true, ground);
      ground.distance = 0;
    } else {
      ground.offset = set_.compact_direction(contact - feet);
    }
    // A body that is moving toward its support scrambles on.
    const Float3 wish = horizontal(set_.direction_to_local(request_.displacement));
    if (length_squared(way) > 0 && dot(normalized(wish), way) > -0.5F) {
      ground.walkable = ground.grounded = false;
      ground.slip = set_.compact_direction(way);
    }
  }

  const Motor& motor_;
  Probe& probe_;
  NearSet& set_;
  const MoveRequest& request_;
  Vec3 up_;
};

/// Moves a long body in rigid substeps, and fits its pitch to the ground after each.
SUREFOOT_NOINLINE MoveResult move_long(const Motor& motor, Probe& probe, const MoveRequest& request) {
  if (!allows_a_long_body(motor.settings)) {
    return {.position = request.position,
            .velocity = request.velocity,
            .momentum = request.momentum,
            .refused = true,
            .body_pitch = probe.set().attitude().pitch};
  }
  const AttitudeKeeper keeper{probe.set()};
  return LongMove{motor, probe, request}.run();
}

}  // namespace
}  // namespace detail

MoveResult Motor::move(Probe& probe, const MoveRequest& request) const {
  if (detail::has_prefetch) {
    probe.set().world().prefetch_near(request.position);
  }
  return detail::is_long(hull) ? detail::move_long(*this, probe, request)
                               : detail::move_rigid(*this, probe, request);
}

}  // namespace surefoot
