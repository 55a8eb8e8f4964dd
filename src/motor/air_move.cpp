#include <optional>

#include "motor/hull_rules.hpp"
#include "motor/move_state.hpp"
#include "motor/planes.hpp"
#include "motor/slide.hpp"
#include "motor/step_up.hpp"

// A move through the air slides along what it hits until it lands.
namespace surefoot::detail {
namespace {

class AirMove {
 public:
  AirMove(const MotorBody& body, MoveState& state, Float3 wish, bool may_step)
      : body_{body},
        state_{state},
        wish_{wish},
        heading_{wish},
        start_height_{state.feet.y()},
        min_ramp_y_{body.min_walkable_y()},
        may_step_{may_step} {}

  /// Returns the share of the wish that is left after a landing.
  float run() {
    if (!body_.settings().detect_vertical_collisions) [[unlikely]] {
      state_.feet += vertical(wish_.y());
      heading_ = wish_ = horizontal(wish_);
    }
    const Float3 goal = state_.feet + wish_;
    const SlideResult slide = collide_and_slide(body_, state_.feet, *this);
    if (state_.grounded) {
      return slide.left;
    }
    state_.result.limited |= slide.limited;
    if (curve_) [[unlikely]] {
      follow_curve(*curve_, goal);
    }
    deflect_velocities();
    if (!land() && is_held_up()) [[unlikely]] {
      // The hull slides down without the push, far enough that the next push cannot take it back onto a lip.
      AirMove{body_, state_, vertical(-2 * tolerance::overlap), false}.run();
    }
    return 0;
  }

  [[nodiscard]] Float3 next_move(float left) const { return heading_ * left; }

  bool on_hit(const LocalHit& hit) {
    const bool may_support =
        body_.walkable(hit.normal) || (hit.normal.y() > tolerance::square && !hit.flush());
    if (may_support && land_on(hit)) {
      return false;
    }
    if (unlikely(may_step_) && step_up_in_air(body_, state_, hit, wish_)) {
      wish_ = horizontal(wish_);  // The step replaces the rest of this move's rise or fall.
    } else if (planes_.add(hit.normal)) {
      state_.add_contact(body_, hit);
      if (!curve_ && is_curved_contact(body_, hit)) {
        curve_ = Curve{state_.feet, hit.normal};
      }
    } else {
      return false;
    }
    heading_ = planes_.empty() ? wish_ : clip_in_air(body_, planes_, wish_, min_ramp_y_);
    return true;
  }

 private:
  /// Where the move first hit a curve.
  struct Curve {
    Float3 feet;
    Float3 normal;
  };

  void deflect_velocities() {
    if (!planes_.empty()) {
      state_.deflect([&](Float3 v) { return deflect_in_air(body_, planes_, v, min_ramp_y_); });
    }
  }

  /// Reads the ground, and stands on it if it is walkable and the hull is not leaving it.
  bool land() {
    if (!body_.settings().detect_vertical_collisions) {
      return false;
    }
    Support& support = state_.support;
    support =
        find_support(body_, state_.feet, {body_.probe_distance(), max(start_height_ - state_.feet.y(), 0)});
    if (!support.walkable || state_.leaves(body_, support, heading_)) {
      return false;
    }
    state_.stand_on(support);
    state_.deflect([&](Float3 v) { return after_landing(body_, v, support.floor); });
    return true;
  }

  /// Tries to land in the middle of the move.
  bool land_on(const LocalHit& hit) {
    const Float3 velocity = state_.velocity;
    const Float3 momentum = state_.momentum;
    deflect_velocities();
    if (land()) {
      state_.add_contact(body_, hit);
      return true;
    }
    // The velocities are clipped once, by all the planes together, so that the order of the hits has no
    // effect.
    state_.velocity = velocity;
    state_.momentum = momentum;
    // A contact that does not support a falling hull, such as the corner under a point foot, is not a ramp.
    // One end of a long body may still graze the rim of the level top that its other end is slipping off.
    if (wish_.y() <= 0 && !state_.support.walkable && body_.walkable(hit.normal)) {
      constexpr float grazing_y = 0.999F;
      min_ramp_y_ = body_.is_long() ? grazing_y : 1;
    }
    return false;
  }

  /// A slide along a tangent leaves the curve, and the hull would go down it in hops that magnify rounding.
  /// So the hull goes on toward `goal` until it touches the curve again, and that contact replaces the first.
  void follow_curve(const Curve& curve, Float3 goal) {
    // After a longer slide than this, the hull leaves along the tangent (radii of the hull).
    constexpr float max_roll = 0.25F;
    const auto is_the_curve = [&](Float3 n) { return dot(n, curve.normal) > 1 - max_roll * max_roll; };
    if (length(state_.feet - curve.feet) > max_roll * body_.radius()) {
      return;
    }
    Planes walls;
    for (const Float3 normal : planes_) {
      if (abs(normal.y()) <= tolerance::square) {
        walls.add(normal);
      } else if (!is_the_curve(normal)) {
        return;
      }
    }
    const Float3 rest = walls.slide(goal - state_.feet);
    const LocalHit hit = body_.sweep(state_.feet, rest);
    if (hit && !is_the_curve(hit.normal)) {
      return;
    }
    // The hull goes into an edge's slop, so that the next move hits the edge at once, however short it is.
    state_.feet += rest * (hit && is_curved_contact(body_, hit) ? hit.order : hit.fraction);
    planes_ = walls;
    if (hit) {
      planes_.add(hit.normal);
    }
  }

  /// Whether the planes that a push has led the hull against stop its fall, though nothing supports it where
  /// it is now. A lintel that barely catches the hull does that, and so does an edge that it has just slipped
  /// off.
  [[nodiscard]] bool is_held_up() const {
    const unsigned followed = curve_ ? 1 : 0;  // `follow_curve` has taken the hull down a single curve.
    return planes_.size() > followed && wish_.y() < 0 && length_squared(horizontal(wish_)) > 0 &&
           !state_.support.walkable && length_squared(state_.support.slip) == 0 &&
           body_.walkable(planes_.equivalent_floor());
  }

  const MotorBody& body_;
  MoveState& state_;
  Float3 wish_;
  /// The wish, clipped by the planes.
  Float3 heading_;
  float start_height_;
  /// The hull cannot climb a plane whose normal has a smaller vertical part.
  float min_ramp_y_;
  bool may_step_;
  Planes planes_;
  std::optional<Curve> curve_;
};

bool is_faster_in_plan(Float3 v, Float3 than) {
  return length_squared(horizontal(v)) > length_squared(horizontal(than)) * (1 + tolerance::parallel);
}

}  // namespace

SubstepResult air_move(const MotorBody& body, MoveState& state, Float3 wish, bool may_step) {
  SUREFOOT_ASSERT(!state.grounded);
  const Float3 feet = state.feet;
  const Float3 velocity = state.velocity;
  const Float3 momentum = state.momentum;
  const double stepped = state.result.stepped;
  const float left = AirMove{body, state, wish, may_step && body.settings().air_step}.run();
  if (unlikely(state.result.stepped != stepped) && !state.grounded && wish.y() <= 0) {
    state.velocity = velocity;
    state.momentum = momentum;
    state.result.stepped = stepped;
    return {.failed_on = Float3{}};
  }
  if (!state.grounded || wish.y() <= 0 || body.settings().ramp_launch ||
      !(is_faster_in_plan(state.feet - feet, wish) || is_faster_in_plan(state.velocity, velocity))) {
    return {left};
  }
  // A slanted ceiling turned a jump aside before it left the ground. That would add speed along the floor, so
  // the move is made without its rise.
  state.grounded = false;
  state.feet = feet;
  state.velocity = horizontal(velocity);
  state.momentum = horizontal(momentum);
  return {AirMove{body, state, horizontal(wish), false}.run()};
}

}  // namespace surefoot::detail
