#include <algorithm>

#include "abilities/parkour/shared.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// The wall is looked for at this fraction of the hull's height, so that a fence is no wall.
constexpr double chest_level = 0.6;
/// The move input must have this share along the run, and no more than the second share away from the wall.
constexpr double min_share_along = 0.3;
constexpr double max_share_away = 0.6;
/// A character that leaves the wall faster than this does not start to run on it (m/s).
constexpr double max_parting_speed = 1;
/// The hull closes its gap to the wall at this speed (m/s).
constexpr double closing_speed = 3;
/// A run is blocked when an obstacle leaves it less than this share of its speed.
constexpr double min_speed_share = 0.5;
/// Two walls face the same way if the cosine of the angle between them is above this.
constexpr double same_facing = 0.85;

struct WallRunMemory {
  /// The point of the wall that is beside the chest. After a run, it is where that run ended.
  Handhold grip{};
  /// The speed along the wall, positive to the right of someone who faces it (m/s).
  float speed = 0;
  /// The height of `grip` above where the run started (m).
  float climbed = 0;
  std::uint8_t is_over = 0;
  /// The number of runs in a row on walls that face this way, since the character had ground or another hold.
  std::uint8_t runs = 0;
  std::array<std::uint8_t, 6> unused{};
};

class WallRun final : public AbilityWithMemory<WallRunMemory> {
 public:
  WallRun() {
    keys.priority = 51;
    keys.index = animator_index::wall_run;
    keys.state = animator_state::locomotion;
    traits.family = parkour_family;
    traits.needs_air = true;
    traits.needs_move = true;
    traits.holds = true;
    traits.has_handhold = true;
    wall_.reach = 0.2;
  }

  void declare(Fields& fields) override {
    wall_.declare(fields);
    fields.number("gravity_multiplier", gravity_multiplier_, "", {0, 1},
                  "Multiplies gravity during the run.");
    fields.number("duration", duration_, "s", move_duration, "The longest that a run lasts.");
    fields.number("min_speed", min_speed_, "m/s", move_speeds,
                  "The lowest speed along the wall that starts a run.");
    fields.number("max_rise_speed", max_rise_speed_, "m/s", at_least(0),
                  "After a jump, the run starts once the rise has slowed to this.");
    fields.number("max_drop_speed", max_drop_speed_, "m/s", at_least(0),
                  "A character that falls faster than this does not start a run.");
    fields.number("min_altitude", min_altitude_, "m", {0, probe_lengths.max},
                  "A run does not start with a floor this near under the feet.");
    fields.number("max_turn", max_turn_, "degrees", {0, 60},
                  "The run follows a wall that bends by this much at a joint.");
    fields.integer("max_runs", max_runs_, {1, 100},
                   "How many runs in a row may be made on walls that face the same way, without a landing.");
    fields.number("push", push_, "m/s", {0, move_speeds.max},
                  "The speed away from the wall that a jump gets.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const double rise = context.vertical_speed();
    if (rise > max_rise_speed_ || rise < -max_drop_speed_) {
      return {Reason::over_vertical_speed};
    }
    if (context.held() || on_jump_pad(context)) {
      return {Reason::not_airborne};
    }
    if (length(horizontal_velocity(context)) < min_speed_) {
      return {Reason::too_slow};
    }
    const std::optional<Handhold> grip = find_wall(context);
    if (!grip) {
      return {Reason::no_wall_near};
    }
    const WallFrame wall{context, *grip};
    const Vec3 velocity = velocity_against(context, *grip);
    const double speed = dot(velocity, wall.right);
    if (std::abs(speed) < min_speed_) {
      return {Reason::too_slow, grip->collider};
    }
    if (!follows_input(context, wall, speed) || dot(velocity, wall.out) > max_parting_speed * links.scale) {
      return {Reason::moving_away, grip->collider};
    }
    // Without these limits, one wall could be climbed, or followed for ever.
    const auto last = recall(context);
    if (const int runs = runs_before(context, *grip);
        runs >= max_runs_ || (runs > 0 && last.climbed + dot(grip->point - last.grip.point, wall.up) >= 0)) {
      return {Reason::used_up, grip->collider};
    }
    const auto floor = cast_ray(context, "wall_run.floor", context.position(), wall.up * -min_altitude_);
    return floor ? Refusal{Reason::not_airborne, floor->surface.collider} : Refusal{};
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return find_wall(context) ? Refusal{} : Refusal{Reason::no_wall_near};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto run = recall(context);
    return run.is_over != 0 || context.grounded() || context.age(*this) >= duration_ - time_rounding ||
           context.outside_velocity() != Vec3{} || context.thrown_up() ||
           !follows_input(context, WallFrame{context, run.grip}, run.speed);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return is_ground_stance(other);
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void start(Context& context) const override {
    const std::optional<Handhold> grip = find_wall(context);
    if (!grip) {
      remember(context, Memory{.is_over = 1});
      return;
    }
    const Vec3 velocity = velocity_against(context, *grip);
    const WallFrame wall{context, *grip};
    const auto speed = static_cast<float>(dot(velocity, wall.right));
    const auto runs = static_cast<std::uint8_t>(std::min(runs_before(context, *grip) + 1, max_runs_));
    remember(context, Memory{.grip = *grip, .speed = speed, .runs = runs});
    context.set_velocity(wall.up * dot(velocity, wall.up));
    return_to_model(context, wall.right * speed);
  }

  void stop(Context& context) const override {
    if (const Ability* next = context.successor(); next != nullptr && next->traits.leaves_holds) {
      context.add_velocity(WallFrame{context, recall(context).grip}.out * push_);
    }
  }

  void update(Context& context, Motion& motion) const override {
    const auto run = recall(context);
    const WallFrame wall{context, run.grip};
    const auto touch = wall_.touch(context, -wall.out);
    const double gap = wall_.reach * (touch ? touch->fraction : 1) - wall_gap * links.scale;
    const double pull = std::clamp(gap, 0.0, closing_speed * links.scale * context.dt());
    const Vec3 velocity = wall.right * run.speed;
    override_movement(context, motion, velocity * context.dt() - wall.out * pull, velocity);
    motion.gravity *= gravity_multiplier_;
    ease_yaw(context, run.grip.yaw + (run.speed > 0 ? -90 : 90), facing_rate);
  }

  void after_move(Context& context, const MoveResult& /*result*/) const override {
    auto run = recall(context);
    const WallFrame wall{context, run.grip};
    std::optional<Handhold> grip = wall_toward(context, -wall.out, {});
    // A second ray, a little ahead, bridges the gap between two panels.
    grip = grip ? grip
                : wall_toward(context, -wall.out,
                              wall.right * (context.hull().radius * (run.speed > 0 ? 0.7 : -0.7)));
    const bool bends_too_far =
        grip && dot(WallFrame{context, *grip}.out, wall.out) < sin_cos_degrees(max_turn_).cos;
    if (!grip || bends_too_far ||
        length(horizontal_velocity(context)) < std::abs(run.speed) * min_speed_share) {
      run.is_over = 1;
    } else {
      run.climbed += static_cast<float>(dot(grip->point - run.grip.point, wall.up));
      run.grip = *grip;
      context.marks().hit = grip->point;
    }
    remember(context, run);
  }

  void observe(Context& context) const override {
    auto run = recall(context);
    if (run.runs == 0 || context.running(*this)) {
      return;
    }
    run.grip.point += context.frame_velocity() * context.dt();
    remember(context, context.grounded() || context.held() ? Memory{.grip = {.collider = 0}} : run);
  }

  /// The wall is on the left if the value is -1, and on the right if it is 1.
  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = recall(view).speed > 0 ? -1 : 1;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto run = recall(view);
    return std::abs(run.grip.yaw) <= 360 && is_finite(run.grip.point) && is_finite(run.climbed) &&
           std::abs(run.speed) < Range::limit && (!view.running(*this) || is_sound(view, run.grip));
  }

 private:
  static bool follows_input(const Context& context, const WallFrame& wall, double speed) {
    const Vec3 wish = normalized(context.wish());
    return dot(wish, wall.right) * (speed > 0 ? 1 : -1) >= min_share_along &&
           dot(wish, wall.out) <= max_share_away;
  }

  [[nodiscard]] int runs_before(const Context& context, const Handhold& grip) const {
    const auto last = recall(context);
    return dot(WallFrame{context, last.grip}.out, WallFrame{context, grip}.out) > same_facing ? last.runs : 0;
  }

  /// A ray gives the normal of the wall's face. A sweep's normal would turn round the wall's end.
  [[nodiscard]] std::optional<Handhold> wall_toward(const Context& context, Vec3 direction,
                                                    Vec3 offset) const {
    // The ray is long enough to find a wall that it meets at an angle.
    constexpr double slant = 2;
    const Hull hull = context.hull();
    const Vec3 chest = context.position() + context.up() * (full_height(hull) * chest_level) + offset;
    const auto hit =
        cast_ray(context, "wall_run.wall", chest, direction * (slant * (hull.radius + wall_.reach)));
    const std::optional<Vec3> out = hit ? wall_.accept(context, *hit) : std::nullopt;
    if (!hit || !out) {
      return std::nullopt;
    }
    // A wall that leans is nearer to one end of the hull than to the chest.
    const bool is_near = dot(chest - hit->point, *out) <= hull_reach(context, hull, *out) + wall_.reach ||
                         wall_.find(context, -*out);
    return is_near ? std::optional{Handhold{hit->point, static_cast<float>(context.yaw_of(-*out)),
                                            hit->surface.collider}}
                   : std::nullopt;
  }

  /// Looks on both sides, and first on the side to which the move input leans.
  [[nodiscard]] std::optional<Handhold> find_wall(const Context& context) const {
    const Vec3 heading = normalized(horizontal_velocity(context));
    const Vec3 left = cross(context.up(), heading != Vec3{} ? heading : context.forward());
    // Input within about 6 degrees of the heading leans neither way.
    constexpr double min_lean = 0.1;
    const Vec3 side = dot(context.wish(), left) < -min_lean ? -left : left;
    const std::optional<Handhold> grip = wall_toward(context, side, {});
    return grip ? grip : wall_toward(context, -side, {});
  }

  WallKeys wall_;
  double gravity_multiplier_ = 0.375;
  double duration_ = 2;
  double min_speed_ = 4.5;
  double max_rise_speed_ = 4;
  double max_drop_speed_ = 8;
  double min_altitude_ = 0.3;
  double max_turn_ = 40;
  int max_runs_ = 3;
  double push_ = 5;
};

}  // namespace

AbilityKind wall_run_kind() {
  return ability_kind<WallRun>("wall_run", "Runs along a wall with less gravity, and jumps off it.");
}

}  // namespace surefoot
