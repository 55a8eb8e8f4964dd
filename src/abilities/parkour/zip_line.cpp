#include <algorithm>

#include "abilities/parkour/shared.hpp"
#include "surefoot/zone_line.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// The hull must be able to get this near to its place on the line (m).
constexpr double max_misalignment = 0.25;
/// Slower than this, the body does not turn to face the way that it goes (m/s).
constexpr double min_facing_speed = 0.5;

struct ZipLineMemory {
  /// The point on the line, and the yaw of the direction in which `speed` is positive.
  Handhold grip{};
  double speed = 0;
  std::uint8_t is_over = 0;
  std::uint8_t has_let_go = 0;
  std::array<std::uint8_t, 6> unused{};
};

class ZipLine final : public ZoneHold<ZipLineMemory> {
 public:
  ZipLine() {
    keys.priority = 58;
    keys.index = animator_index::zip_line;
    keys.zones = {"zip_line"};
    reach = 0.6;
  }

  void declare(Fields& fields) override {
    fields.number("height", height_, "m", {-probe_lengths.max, probe_lengths.max},
                  "The height of the line above the feet. At 0 the character stands on it, as on a rail.");
    fields.number("reach", reach, "m", probe_lengths,
                  "The character catches a line that passes this near to the point at that height.");
    fields.number("align_speed", align_speed_, "m/s", move_speeds,
                  "How fast the character moves to its place after a catch.");
    fields.number(
        "drag", drag_, "1/s", {0, 100},
        "The rate at which the ride loses speed. The top speed is the acceleration down the line / this.");
    fields.number("max_speed", max_speed_, "m/s", move_speeds, "The speed limit.");
    fields.number("push_speed", push_speed_, "m/s", {0, move_speeds.max},
                  "The move input speeds the character up to this along the line.");
    fields.number("acceleration", acceleration_, "m/s²", at_least(0),
                  "The acceleration, or the braking, that full move input gives.");
    fields.number("max_turn", max_turn_, "degrees", {0, 80},
                  "The ride goes on into the next zone if the line turns by no more than this.");
  }

  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    const std::optional<ZoneLine> line = find_catch(context);
    if (!line) {
      const bool is_reported = context.cause() != Cause::automatic;
      return {is_reported && zone_in_reach(context, links.zones, reach) ? Reason::out_of_reach
                                                                        : Reason::not_in_zone};
    }
    const Vec3 place = line->point - context.up() * height_;
    const Vec3 reached = context.motor().slide(context.probe(), context.position(), place);
    const bool is_blocked = length(reached - place) > max_misalignment * links.scale;
    draw_hull(context, "zip_line.fit", context.hull(), place, is_blocked);
    return is_blocked ? Refusal{Reason::no_clearance} : Refusal{};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto ride = recall(context);
    return ride.is_over != 0 || torn_off(context, ride.grip);
  }

  void start(Context& context) const override {
    const std::optional<ZoneLine> line = find_catch(context);
    if (!line) {
      remember(context, Memory{.is_over = 1});
      return;
    }
    const Handhold grip = grip_on(context, *line);
    const double speed = dot(velocity_against(context, grip), line->direction);
    remember(context, Memory{.grip = grip, .speed = speed});
    context.set_velocity({});
    context.drive(line->direction * speed, {});
    context.leave_ground();
  }

  void ride_along(Context& context, RideResult& ride) const override {
    if (ride.pushed_by != no_collider) {
      auto memory = recall(context);
      memory.is_over = 1;
      remember(context, memory);
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto ride = recall(context);
    std::optional<ZoneLine> line = line_at(context, ride.grip.point, -WallFrame{context, ride.grip}.out);
    if (!line) {
      ride.is_over = 1;
      remember(context, ride);
      return;
    }
    const Vec3 place = line->point - context.up() * height_;
    Vec3 feet = context.motor().slide(context.probe(), context.position(),
                                      toward(context.position(), place, align_speed_ * context.dt()));
    // No substep is longer than the radius, so that none skips a short piece of a rail.
    constexpr double max_substeps = 32;
    const int substeps = 1 + static_cast<int>(std::min(
                                 std::abs(ride.speed) * context.dt() / context.hull().radius, max_substeps));
    for (int i = 0; i < substeps; ++i) {
      advance(context, ride, *line, feet, accelerate(context, motion, ride, *line, context.dt() / substeps));
    }
    ride.grip = grip_on(context, *line);
    context.drive(line->direction * ride.speed, {});
    motion.position = feet;
    motion.airborne = true;
    if (std::abs(ride.speed) > min_facing_speed * links.scale) {
      ease_yaw(context, ride.grip.yaw + (ride.speed > 0 ? 0 : 180), facing_rate);
    }
    context.marks().hit = ride.grip.point;
    draw_line(context, "zip_line.line", line->point - line->direction, line->point + line->direction,
              ride.is_over != 0);
    remember(context, ride);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = std::abs(recall(view).speed);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto ride = recall(view);
    return !view.running(*this) || (is_sound(view, ride.grip) && std::abs(ride.speed) < Range::limit);
  }

 private:
  static Handhold grip_on(const View& view, const ZoneLine& line) {
    return {line.point, static_cast<float>(view.yaw_of(line.direction)), line.collider};
  }

  [[nodiscard]] std::optional<ZoneLine> find_catch(const Context& context) const {
    // The last tick's rise or fall extends the range, so that a fast character cannot skip the line.
    const double range = reach + std::abs(context.vertical_speed()) * context.dt();
    return find_line(context.probe(), {links.zones, context.position() + context.up() * height_, range,
                                       context.up(), context.forward()});
  }

  [[nodiscard]] std::optional<ZoneLine> line_at(const Context& context, Vec3 point, Vec3 heading) const {
    return find_line(context.probe(), {links.zones, point, context.hull().radius, context.up(), heading,
                                       sin_cos_degrees(max_turn_).cos});
  }

  /// Changes the speed, and returns the distance along the line. Both are exact for linear drag.
  double accelerate(const Context& context, const Motion& motion, Memory& ride, const ZoneLine& line,
                    double dt) const {
    const double input = dot(motion.wish, normalized(without(line.direction, context.up())));
    const bool can_push = ride.speed * (input > 0 ? 1 : -1) < push_speed_;
    const double acceleration =
        (can_push ? input * acceleration_ : 0) - motion.gravity * dot(line.direction, context.up());
    // With less drag than this in a substep, rounding would dominate the exact formula.
    constexpr double min_drag = 1e-6;
    double distance = (ride.speed + acceleration * dt / 2) * dt;
    if (drag_ * dt > min_drag) {
      const double terminal = acceleration / drag_;
      const double left = decay(drag_ * dt);
      distance = terminal * dt + (ride.speed - terminal) * (1 - left) / drag_;
      ride.speed = terminal + (ride.speed - terminal) * left;
    } else {
      ride.speed += acceleration * dt;
    }
    ride.speed = std::clamp(ride.speed, -max_speed_, max_speed_);
    return std::clamp(distance, -max_speed_ * dt, max_speed_ * dt);
  }

  /// Sweeps the hull along the line. A floor or the line's end ends the ride, and any other obstacle stops
  /// it.
  void advance(const Context& context, Memory& ride, ZoneLine& line, Vec3& feet, double distance) const {
    Vec3 move = line.direction * distance;
    if (const auto hit = context.probe().sweep(context.hull(), feet, move)) {
      const bool lands = walkable(context, hit->normal);
      move *= hit->fraction;
      ride.speed = lands ? ride.speed : 0;
      ride.is_over = lands ? 1 : ride.is_over;
      draw_hull(context, "zip_line.fit", context.hull(), feet + move, true);
    }
    feet += move;
    line.point += move;
    const auto next = line_at(context, line.point, normalized(without(line.direction, context.up())));
    line = next.value_or(line);
    ride.is_over = next ? ride.is_over : 1;
  }

  double height_ = 2;
  double align_speed_ = 6;
  double drag_ = 0.25;
  double max_speed_ = 20;
  double push_speed_ = 3;
  double acceleration_ = 6;
  double max_turn_ = 50;
};

}  // namespace

AbilityKind zip_line_kind() {
  return ability_kind<ZipLine>("zip_line", "Rides along a line or a rail that is made of zones.");
}

}  // namespace surefoot
