#include <algorithm>
#include <cmath>

#include "movement/inertial.hpp"
#include "movement/kinds.hpp"

namespace surefoot {
namespace {

/// Input at more than this angle from the facing is behind the body (degrees).
constexpr double behind_angle = 135;
/// The gait is a gallop above this many times the speed of a trot.
constexpr double gallop_ratio = 1.25;
/// A slower body is standing (m/s).
constexpr double standing_speed = 0.05;

class GaitModel final : public detail::InertialModel {
 public:
  GaitModel() {
    keys.speed = 4;
    keys.facing = Facing::travel;
    keys.turn_speed = 120;
    acceleration = 6;
    deceleration = 10;
    air_acceleration = 3;
  }

  void declare(Fields& fields) override {
    InertialModel::declare(fields);
    fields.number("walk_speed", walk_speed_, "m/s", at_least(0),
                  "The speed of a walk. `speed` is that of a trot, and a `speed_change` makes it a gallop.");
    fields.number("walk_input", walk_input_, "", {0.01, 1},
                  "Move input up to this length walks, in proportion. More input trots.");
    fields.number("back_speed", back_speed_, "m/s", at_least(0), "The speed at which the body backs up.");
    fields.number("lateral_acceleration", lateral_acceleration_, "m/s²", {0.01, Range::limit},
                  "Limits a turn, so that the turning circle's radius is at least speed² / this.");
    fields.number("pivot_angle", pivot_angle_, "degrees", {1, 180},
                  "A standing body turns on the spot until the input is within this angle of its facing.");
    fields.number("brake_angle", brake_angle_, "degrees", {1, 180},
                  "A moving body brakes while the input is at more than this angle from its facing.");
  }

  /// On the ground, `steer` turns the body, because the turn and the speed depend on each other.
  void turn(Context& context, const Motion& motion) const override {
    if (!motion.steer || (!context.grounded() && !air_turn_speed)) {
      MovementModel::turn(context, motion);
    } else if (!context.grounded()) {
      turn_in_the_air(context, motion);
    }
  }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 rise = context.grounded() ? Vec3{} : up * dot(context.velocity(), up);
    const bool thrown = context.state().has(CharacterState::thrown);
    Vec3 outside = context.outside_velocity();
    detail::Trajectory path{without(context.velocity(), up), context.dt()};
    if (context.grounded()) {
      run_and_turn(context, motion, path);
      outside = thrown ? braked(context, outside, path.velocity) : outside;
    } else {
      air_move_thrown(context, path, motion.wish, normalized(motion.wish) * pace(motion, keys.speed),
                      outside);
    }
    context.drive(path.velocity + rise, (thrown ? outside : path.velocity) + rise);
    return path.travel + rise * context.dt();
  }

  [[nodiscard]] AnimalGait present_gait(const View& view) const override {
    const double speed = length(without(view.velocity(), view.up()));
    if (speed < standing_speed * view.scale()) {
      return AnimalGait::stand;
    }
    if (dot(view.velocity(), view.forward()) < 0) {
      return AnimalGait::back;
    }
    if (speed > gallop_ratio * keys.speed) {
      return AnimalGait::gallop;
    }
    return speed > (walk_speed_ + keys.speed) / 2 ? AnimalGait::trot : AnimalGait::walk;
  }

 private:
  /// What the input asks of the body.
  struct Course {
    /// The angle to turn by (degrees, positive to the left).
    double turn = 0;
    /// The speed along the body, which is negative backward.
    double speed = 0;
  };

  /// The forward speed for the input. `fast` is the speed for more input than a walk takes.
  [[nodiscard]] double pace(const Motion& motion, double fast) const {
    const double amount = length(motion.wish);
    return (amount > walk_input_ + input_rounding ? fast : walk_speed_ * (amount / walk_input_)) *
           motion.speed_scale;
  }

  /// Nothing makes the body back up faster than `back_speed`.
  [[nodiscard]] double back_pace(const Motion& motion) const {
    return -back_speed_ * std::min(length(motion.wish) / walk_input_, 1.0) *
           std::min(motion.speed_scale, 1.0);
  }

  [[nodiscard]] static bool has_room_to_turn(const Context& context, double degrees) {
    return !context.motor()
                .turn(context.probe(), context.position(), context.state().yaw + degrees, true)
                .limited ||
           context.hull().length == 0;
  }

  [[nodiscard]] Course course_of(const Context& context, const Motion& motion) const {
    const double turn = motion.turn ? wrap_degrees(wanted_yaw(context, motion) - context.state().yaw) : 0;
    if (motion.wish == Vec3{}) {
      return {turn};
    }
    if (!motion.turn || keys.facing != Facing::travel || context.input().lock_on) {
      // The body does not turn toward the input, so only the input's part along the body counts.
      const double along = dot(normalized(motion.wish), context.forward());
      return {turn, std::abs(along) * (along < 0 ? back_pace(motion) : pace(motion, keys.speed))};
    }
    const bool is_standing = dot(context.velocity(), context.forward()) <= walk_speed_ / 2;
    const bool is_gentle = length(motion.wish) <= walk_input_ + input_rounding;
    if (std::abs(turn) > behind_angle && (is_gentle || !has_room_to_turn(context, turn))) {
      return {wrap_degrees(turn + 180), back_pace(motion)};
    }
    return {turn,
            std::abs(turn) > (is_standing ? pivot_angle_ : brake_angle_) ? 0 : pace(motion, keys.speed)};
  }

  /// The most that the body may turn in this tick at a speed (degrees).
  [[nodiscard]] double max_turn(const Context& context, double speed) const {
    const double own = context.modified(Stat::turn_speed, keys.turn_speed);
    const double rate = own > 0 ? own : 180 / context.dt();
    const bool grips = speed * rate * detail::radians_per_degree <= lateral_acceleration_;
    return (grips ? rate : lateral_acceleration_ / speed / detail::radians_per_degree) * context.dt();
  }

  void run_and_turn(Context& context, const Motion& motion, detail::Trajectory& path) const {
    Course course = course_of(context, motion);
    const Vec3 forward = context.forward();
    const double yaw = context.state().yaw;
    double turned = 0;
    if (std::abs(course.turn) > min_turn) {
      const double limit = max_turn(context, length(path.velocity));
      const double asked = std::clamp(course.turn, -limit, limit);
      context.set_yaw(yaw + asked);
      turned = wrap_degrees(context.state().yaw - yaw);
      // With no room for a wide turn, the body walks on or backs up until it has.
      const bool is_wide = course.speed == 0 || (course.speed > 0 && std::abs(course.turn) > pivot_angle_);
      if (is_wide && motion.wish != Vec3{} && std::abs(turned) < std::abs(asked) / 2) {
        course.speed = dot(motion.wish, forward) < 0 ? back_pace(motion) : pace(motion, walk_speed_);
      }
    }
    // Run straight, then bend what was run into an arc. Ice passes on only a part of the turn.
    run(context, path, forward * course.speed, path.time_left);
    if (turned != 0) {
      path.bend(context.up(), turned * std::min<double>(context.state().ground_friction, 1));
    }
  }

  /// Turning the input into world space changes its length by less than this.
  static constexpr double input_rounding = 1e-9;
  /// A smaller turn is rounding error, and is not made, so that a state at rest stops changing (degrees).
  static constexpr double min_turn = 1e-9;

  double walk_speed_ = 1.6;
  double walk_input_ = 0.5;
  double back_speed_ = 1;
  double lateral_acceleration_ = 12;
  double pivot_angle_ = 45;
  double brake_angle_ = 100;
};

}  // namespace

MovementKind gait_kind() {
  return movement_kind<GaitModel>(
      "gait",
      "The body walks, trots and gallops along its own length. It has a turning circle "
      "that widens with speed, turns on the spot, and backs up.");
}

}  // namespace surefoot
