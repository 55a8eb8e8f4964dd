#include <algorithm>

#include "math/angles.hpp"
#include "movement/kinds.hpp"

namespace surefoot {
namespace {

using detail::radians_per_degree;

/// A body this near to facing its input has nothing left to turn (the sine of the angle).
constexpr double aligned = 1e-9;
/// A view within 30 degrees of the lock-on target is taken to follow it (the cosine).
constexpr double following = 0.866;

/// The horizontal part of a tick, taken a piece at a time.
struct Glide {
  Vec3 velocity;
  double time_left;
  Vec3 travel{};

  /// Changes the velocity toward a target at a steady rate, until it is there or `seconds` are up. The
  /// travel is exact, so no distance depends on the tick rate.
  void approach(Vec3 target, double rate, double seconds) {
    const double gap = length(target - velocity);
    const bool arrives = gap <= rate * seconds;
    const double needed = gap > 0 && arrives ? gap / rate : 0;
    const double time = arrives ? needed : seconds;
    const Vec3 end = arrives ? target : velocity + (target - velocity) * (rate * seconds / gap);
    travel += (velocity + end) * (time / 2);
    velocity = end;
    time_left -= time;
  }

  void approach_and_stay(Vec3 target, double rate, double seconds) {
    const double after = time_left - seconds;
    approach(target, rate, seconds);
    travel += velocity * (time_left - after);
    time_left = after;
  }

  /// Makes an arc of what was travelled straight, turning left by this much.
  void bend(Vec3 up, double degrees) {
    const SinCos half = sin_cos_degrees(degrees / 2);
    const auto turned = [&](Vec3 v) { return v * half.cos + cross(up, v) * half.sin; };
    travel = turned(travel) * (degrees != 0 ? half.sin / (degrees / 2 * radians_per_degree) : 1);
    velocity = turned(turned(velocity));
  }
};

class Momentum final : public MovementModel {
 public:
  Momentum() {
    keys.facing = Facing::travel;
    keys.turn_speed = 720;
    inertial = true;
  }

  void declare(Fields& fields) override {
    fields.number("acceleration", acceleration_, "m/s²", at_least(0),
                  "On the ground, up to the wished speed.");
    fields.number("deceleration", deceleration_, "m/s²", at_least(0),
                  "On the ground, down to it. A stop from v takes v² / (2 × this) metres.");
    fields.number("air_acceleration", air_acceleration_, "m/s²", at_least(0),
                  "In the air, at full input. Speed over `speed` is kept along the input.");
    fields.number("air_deceleration", air_deceleration_, "m/s²", at_least(0), "In the air, with no input.");
    fields.number("air_turn_speed", air_turn_speed_, "same", "degrees/s", at_least(0),
                  "Replaces `turn_speed` in the air. Here 0 is no turning.");
    fields.flag("turning_circle", turning_circle_,
                "On the ground it runs where the body faces, so a turn is an arc of radius speed / "
                "`turn_speed`. Needs `facing` to be `travel`.");
    fields.number("skid_angle", skid_angle_, "degrees", {0, 180},
                  "With a turning circle: input this far from the facing skids to a stop, and then turns.");
    fields.number("skid_deceleration", skid_deceleration_, "m/s²", at_least(0), "During a skid.");
    fields.number("pivot_speed", pivot_speed_, "m/s", at_least(0),
                  "With a turning circle: up to this speed it turns at once.");
  }

  Status prepare() override {
    if (turning_circle_ && (keys.facing != Facing::travel || keys.turn_speed == 0)) {
      return Error{"turning_circle: needs movement.facing to be travel, and a movement.turn_speed above 0"};
    }
    return {};
  }

  void turn(Context& context, const Motion& motion) const override {
    if (context.grounded() || !air_turn_speed_) {
      if (!carves(context, motion)) {
        MovementModel::turn(context, motion);
      }
    } else if (*air_turn_speed_ > 0) {
      const double before = context.state().yaw;
      const double most = *air_turn_speed_ * context.dt();
      context.set_yaw(before + std::clamp(wrap_degrees(wanted_yaw(context, motion) - before), -most, most));
    }
  }

  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 up = context.up();
    const Vec3 rise = context.grounded() ? Vec3{} : up * dot(context.velocity(), up);
    const Vec3 target = motion.wish * (keys.speed * motion.speed_scale);
    Glide glide{without(context.velocity(), up), context.dt()};
    const bool thrown = context.state().has(CharacterState::thrown);
    Vec3 outside = thrown ? context.outside_velocity() : Vec3{};
    if (!context.grounded()) {
      if (thrown) [[unlikely]] {
        fly_thrown(glide, motion.wish, target, outside);
      } else {
        fly(glide, motion.wish, target);
      }
    } else {
      if (carves(context, motion)) {
        carve(context, glide, motion.wish, length(target));
      }
      run(context, glide, target, glide.time_left);
      if (const auto& lock_on = context.input().lock_on; lock_on && motion.wish != Vec3{}) {
        orbit(context, glide, without(*lock_on - context.position(), up));
      }
      if (thrown) [[unlikely]] {
        outside = braked(context, outside, glide.velocity);
      }
    }
    context.drive(glide.velocity + rise, (thrown ? outside : glide.velocity) + rise);
    return glide.travel + rise * context.dt();
  }

 private:
  [[nodiscard]] bool carves(const Context& context, const Motion& motion) const {
    return turning_circle_ && context.grounded() && motion.turn && motion.wish != Vec3{} &&
           !context.input().lock_on;
  }

  void fly(Glide& glide, Vec3 wish, Vec3 target) const {
    const double amount = length(wish);
    if (amount == 0) {
      glide.approach_and_stay({}, air_deceleration_, glide.time_left);
      return;
    }
    const Vec3 direction = wish / amount;
    const double speed = std::max(dot(target, direction), dot(glide.velocity, direction));
    glide.approach_and_stay(direction * speed, air_acceleration_ * amount, glide.time_left);
  }

  /// Air control steers only the character's own velocity. Input along a throw adds nothing beyond `speed`.
  void fly_thrown(Glide& glide, Vec3 wish, Vec3 target, Vec3 outside) const {
    const double seconds = glide.time_left;
    const Vec3 direction = normalized(wish);
    glide.velocity -= outside;
    fly(glide, wish, target - direction * std::clamp(dot(outside, direction), 0.0, length(target)));
    glide.velocity += outside;
    glide.travel += outside * seconds;
  }

  /// What the ground leaves of velocity from outside after this tick. `velocity` is the new whole.
  [[nodiscard]] Vec3 braked(const Context& context, Vec3 outside, Vec3 velocity) const {
    const Vec3 direction = normalized(outside);
    const double lost = deceleration_ * context.state().ground_friction * context.dt();
    return direction * std::max(std::min(length(outside) - lost, dot(velocity, direction)), 0.0);
  }

  /// Aiming at a velocity, rather than pushing along a heading, makes it slide along a wall at the share
  /// of its speed that the angle leaves.
  void run(const Context& context, Glide& glide, Vec3 target, double seconds) const {
    const bool slows = dot(glide.velocity, target) > length_squared(target) || target == Vec3{};
    glide.approach_and_stay(target, (slows ? deceleration_ : acceleration_) * context.state().ground_friction,
                            seconds);
  }

  /// Under a camera that follows the target, straight steps sideways would spiral outward.
  static void orbit(const Context& context, Glide& glide, Vec3 to_target) {
    const double distance = length(to_target);
    const Vec3 view = context.from_local({0, 0, -1}, context.state().view_yaw);
    if (distance > context.hull().radius && dot(view, to_target) > following * distance) {
      const double sideways = dot(glide.travel, cross(to_target, context.up())) / distance;
      glide.bend(context.up(),
                 sideways / distance / radians_per_degree * std::min(context.state().ground_friction, 1.0F));
    }
  }

  /// Takes the part of the tick in which the body skids or turns.
  void carve(Context& context, Glide& glide, Vec3 wish, double speed) const {
    const Vec3 up = context.up();
    const Vec3 forward = context.forward();
    const double ahead = dot(forward, wish);
    const double left = dot(cross(up, forward), wish);
    if (ahead > 0 && std::abs(left) < aligned * ahead) {
      return;
    }
    const double needed = atan2_degrees(left, ahead);
    const double grip = context.state().ground_friction;
    if (std::abs(needed) > skid_angle_ && dot(glide.velocity, forward) > 0) {
      glide.approach({}, skid_deceleration_ * grip, glide.time_left);
      if (glide.velocity != Vec3{}) {
        return;
      }
    }
    if (length_squared(glide.velocity) <= pivot_speed_ * pivot_speed_) {
      context.set_yaw(context.state().yaw + needed);
      return;
    }
    const double seconds = std::min(glide.time_left, std::abs(needed) / keys.turn_speed);
    const double degrees = (needed < 0 ? -seconds : seconds) * keys.turn_speed;
    context.set_yaw(context.state().yaw + degrees);

    // Run straight, then bend what was run into an arc. Ice passes on only a part of the turn.
    Glide straight{glide.velocity, seconds};
    run(context, straight, forward * speed, seconds);
    straight.bend(up, degrees * std::min(grip, 1.0));
    glide.travel += straight.travel;
    glide.velocity = straight.velocity;
    glide.time_left -= seconds;
  }

  double acceleration_ = 30;
  double deceleration_ = 30;
  double air_acceleration_ = 15;
  double air_deceleration_ = 0;
  std::optional<double> air_turn_speed_;
  bool turning_circle_ = false;
  double skid_angle_ = 100;
  double skid_deceleration_ = 36;
  double pivot_speed_ = 1;
};

}  // namespace

MovementKind momentum_kind() {
  return movement_kind<Momentum>("momentum",
                                 "The velocity moves toward the input at a steady rate, so the character has "
                                 "weight. It can have a turning circle.");
}

}  // namespace surefoot
