#include <algorithm>

#include "abilities/parkour/shared.hpp"

namespace surefoot {
namespace {

using namespace parkour;

/// The wing lifts its own weight at this share of `speed`, and at most this many times its weight.
constexpr double stall_share = 0.5;
constexpr double max_load = 4;
/// The sines of the steepest dive and the steepest climb.
constexpr double max_dive = 0.8;
constexpr double max_climb = 0.5;

/// A point mass with lift and drag. Lift only turns its velocity, so in still air it never gains energy.
class Glide final : public Ability {
 public:
  Glide() {
    keys.priority = 44;
    keys.inputs = {"glide"};
    keys.start = Start::button_held;
    keys.stop = Stop::button_up;
    keys.index = animator_index::glide;
    keys.state = animator_state::fall;
    traits.family = parkour_family;
    traits.needs_air = true;
  }

  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", move_speeds, "The airspeed of a steady glide.");
    fields.number("ratio", ratio_, "", {0.5, 100},
                  "The distance that a steady glide covers for each metre that it sinks.");
    fields.number("dive_speed", dive_speed_, "m/s", move_speeds, "The airspeed that a dive aims for.");
    fields.text("dive_input", dive_input_, "The button or axis that dives.");
    fields.number(
        "response", response_, "1/s", {0.01, 20},
        "How fast the glider trades height for the airspeed that it aims for, or speed for height.");
    fields.number("turn_speed", turn_speed_, "degrees/s", {0, 3600},
                  "How fast the move input turns the glider.");
    fields.text("updraft_zone", updraft_zone_, "The kind of zone in which the air moves.");
    fields.number("updraft_speed", updraft_speed_, "m/s", {0, move_speeds.max},
                  "How fast the air rises there, unless the zone's vector gives the air's velocity.");
  }

  Status prepare() override {
    traits.reads = {dive_input_};
    steady_sine_ = 1 / std::sqrt(1 + ratio_ * ratio_);
    return dive_speed_ < speed_ ? Status{Error{"dive_speed: is below speed"}} : Status{};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const bool rises = context.vertical_speed() > 0 && !context.in_zone(Name{updraft_zone_});
    return rises || on_jump_pad(context) ? Refusal{Reason::not_falling} : Refusal{};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return context.grounded() || on_jump_pad(context);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return is_ground_stance(other);
  }

  void stop(Context& context) const override {
    if (!on_jump_pad(context)) {
      return_to_model(context, own_velocity(context));
    }
  }

  void update(Context& context, Motion& motion) const override {
    const Vec3 wind = wind_at(context);
    const double dive = std::clamp(context.axis(Name{dive_input_}), 0.0, 1.0);
    const double wanted_speed = speed_ + (dive_speed_ - speed_) * dive;
    const int substeps = substep_count(context);
    const double dt = context.dt() / substeps;
    Vec3 airflow = context.velocity() - wind;
    Vec3 travel{};
    for (int i = 0; i < substeps; ++i) {
      steer(context, motion.wish, dt);
      const Vec3 before = airflow;
      airflow = fly(context, airflow, wanted_speed, std::max(motion.gravity, 0.0), dt);
      travel += ((before + airflow) / 2 + wind) * dt;
    }
    context.set_velocity(airflow + wind);
    motion.displacement += travel - context.velocity() * context.dt();
    motion.steer = false;
    motion.turn = false;
    motion.gravity = 0;
    draw_line(context, "glide.airflow", context.position(), context.position() + airflow, wind != Vec3{});
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }

 private:
  [[nodiscard]] Vec3 wind_at(const Context& context) const {
    const std::optional<Collider> zone = context.zone(Name{updraft_zone_});
    if (!zone) {
      return {};
    }
    const Vec3 given = traversal::toward({}, zone->zone.vector, move_speeds.max);
    return given != Vec3{} ? given : context.up() * updraft_speed_;
  }

  void steer(Context& context, Vec3 wish, double dt) const {
    if (wish != Vec3{}) {
      const double max_turn = turn_speed_ * length(wish) * dt;
      const double yaw = context.state().yaw;
      context.set_yaw(yaw + std::clamp(wrap_degrees(context.yaw_of(wish) - yaw), -max_turn, max_turn));
    }
  }

  /// The drag as a share of the weight. `pressure` and `lift` are 1 in a steady glide, where the drag
  /// balances gravity. Half of it is then induced by the lift, so no other way of flying gets further, such
  /// as tapping the button.
  [[nodiscard]] double drag_of(double pressure, double lift) const {
    return pressure > 0 ? steady_sine_ * (pressure + lift * lift / pressure) / 2 : 0;
  }

  /// Returns the velocity through the air after one substep.
  [[nodiscard]] Vec3 fly(const View& view, Vec3 airflow, double wanted_speed, double gravity,
                         double dt) const {
    const Vec3 up = view.up();
    const double speed = length(airflow);
    const double pressure = speed * speed / (speed_ * speed_);
    const double max_lift_load = std::min(pressure / (stall_share * stall_share), max_load);
    const double level = speed > 0 ? length(without(airflow, up)) / speed : 0;
    const double steady_cosine = ratio_ * steady_sine_;
    // On this slope, gravity makes up for the drag and closes the gap to the wanted speed.
    const double needed = gravity * drag_of(pressure, std::min(max_lift_load, level) / steady_cosine) +
                          response_ * (wanted_speed - speed);
    const double sine = gravity > 0 ? std::clamp(needed / gravity, -max_climb, max_dive) : 0;
    const Vec3 path = view.forward() * std::sqrt(1 - sine * sine) - up * sine;
    const Vec3 fallen = airflow - up * (gravity * dt);
    const Vec3 lifted = traversal::toward(fallen, path * length(fallen), gravity * max_lift_load * dt);
    const Vec3 direction = normalized(lifted);
    const double steady_lift = gravity * dt * steady_cosine;
    const double drag = gravity > 0 ? gravity * drag_of(pressure, length(lifted - fallen) / steady_lift) : 0;
    // The new speed is the one whose kinetic energy matches the height that the substep loses.
    const double half_gain = -gravity * dt * dot(direction, up) / 2;
    const double energy = speed * speed - gravity * dt * dot(airflow, up) + half_gain * half_gain;
    const double new_speed = std::max(half_gain + std::sqrt(std::max(energy, 0.0)), 0.0);
    return direction * (speed > 0 ? new_speed / (1 + drag / speed * dt) : new_speed);
  }

  std::string dive_input_ = "crouch";
  std::string updraft_zone_ = "updraft";
  double speed_ = 8;
  double ratio_ = 5;
  double dive_speed_ = 14;
  double response_ = 2;
  double turn_speed_ = 120;
  double updraft_speed_ = 8;
  /// The sine of a steady glide's slope.
  double steady_sine_ = 0;
};

}  // namespace

AbilityKind glide_kind() {
  return ability_kind<Glide>("glide", "Trades height for speed, steers, and rises in an updraft.");
}

}  // namespace surefoot
