#include <algorithm>

#include "abilities/kinds.hpp"
#include "abilities/traversal/glance.hpp"

namespace surefoot {
namespace {

using namespace traversal;

constexpr Name climb_zone{"climb"};

/// It starts when this share of the move input points at the wall: within about 45 degrees.
constexpr double least_push = 0.7;
/// The hands are at this share of the hull's height.
constexpr double hand_level = 0.6;
/// They feel with a ball of this share of its radius, which does not slip between rungs.
constexpr double hand_size = 2.0 / 3;
/// How far beyond the hull a wall is felt for: any wall, and one behind a ladder's zone (m).
constexpr double wall_reach = 0.2;
constexpr double ladder_reach = 0.8;
/// A character that walked off an edge into a ladder's zone this recently turns round and takes it (s).
constexpr double step_off_time = 0.25;
/// A body that is this near its distance from the wall is not moved (m).
constexpr double near_enough = 1e-3;
constexpr double align_speed = 3;
constexpr double turn_rate = 12;

class Climb final : public Ability {
 public:
  Climb() {
    keys.priority = 60;
    keys.inputs = {"crouch"};
    keys.stop = Stop::button_toggle;
    keys.state = 7;
    keys.cooldown = 0.3;
    traits.needs_move = true;
    traits.holds = true;
    traits.memory = sizeof(Memory);
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.names("tags", tag_names_,
                 "Walls with one of these can be climbed, as can anything in a `climb` zone.");
    fields.number("speed", speed_, "m/s", {0, 1000}, "Up and down.");
    fields.number("sideways_speed", sideways_speed_, "m/s", {0, 1000},
                  "Along the wall. 0 allows only up and down.");
  }

  Status prepare() override {
    for (const std::string& tag : tag_names_) {
      if (!tags_.insert(Name{tag})) {
        return Error{"tags: there are more than " + std::to_string(NameSet::capacity)};
      }
    }
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    // Away from ladders, only a character that has run into a wall beside a tag pays for a probe.
    if (context.cause() == Cause::automatic && !context.in_zone(climb_zone) &&
        !(context.state().has(CharacterState::at_wall) &&
          may_have_tagged(context, tags_, wall_reach + context.hull().radius))) {
      return {Reason::no_wall};
    }
    return can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return first_hold(context).refusal;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall<Memory>(context);
    return memory.holding == 0 || context.grounded() || torn_off(context, memory.grip);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& next) const override {
    return next.traits.leaves_holds || next.traits.family == top_out_family;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }

  void start(Context& context) const override {
    if (const Hold hold = first_hold(context); !hold.refusal) {
      remember(context, Memory{hold.grip, 1});
      context.drive({}, {});
      context.leave_ground();
    }
  }

  void ride_along(Context& context, RideResult& ride) const override {
    auto memory = recall<Memory>(context);
    memory.holding = follow_mover(context, memory.grip, ride) ? memory.holding : 0;
    remember(context, memory);
  }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall<Memory>(context);
    if (memory.holding == 0) {
      return;
    }
    const WallFrame wall{context, memory.grip};
    const double dt = context.dt() * motion.speed_scale;
    const double rise = -dot(motion.wish, wall.out) * speed_ * dt;
    const double across = dot(motion.wish, wall.right) * sideways_speed_ * dt;
    Vec3 feet = context.position();
    bool on_top = false;
    // It keeps to what can be climbed: at a ladder's side it still goes up, and at a wall's top along.
    for (const Vec3 step : {Vec3{across, rise, 0}, Vec3{0, rise, 0}, Vec3{across, 0, 0}, Vec3{}}) {
      const Vec3 to =
          slide(context.probe(), context.hull(), feet, feet + wall.right * step.x + wall.up * step.y);
      const Hold hold = next_hold(context, to, memory.grip);
      on_top = hold.at_top && step.y > 0 && step.x == 0;
      memory.holding = !hold.refusal && !on_top ? 1 : 0;
      if (!hold.refusal || on_top) {
        memory.grip = on_top ? memory.grip : hold.grip;
        feet = on_top ? to : drawn_in(context, memory.grip, to);
        break;
      }
    }
    hold_at(context, motion, feet);
    // The edge at a ladder's top is no floor to get off on.
    motion.airborne = rise >= 0 || !over_floor(context, feet);
    ease_yaw(context, memory.grip.yaw, turn_rate);
    if (on_top) {
      // With no Ledge Grab to take over, a hop of one radius clears the edge.
      const double hop = std::sqrt(2 * context.settings().gravity * context.hull().radius);
      context.set_velocity(wall.up * hop - wall.out * speed_);
    }
    remember(context, memory);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }
  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    return !view.running(*this) || is_sound(view, recall<Memory>(view).grip);
  }

 private:
  struct Memory {
    /// A ladder that is only a zone has no collider.
    Grip grip{};
    std::uint8_t holding = 0;
    std::array<std::uint8_t, 7> unused{};
  };

  struct Hold {
    Refusal refusal{};
    Grip grip{};
    /// The wall has ended, and the feet are at its top.
    bool at_top = false;
  };

  static std::optional<Collider> ladder_at(const Context& context, Vec3 feet) {
    std::array<Collider, max_triggers> found;
    for (const Collider& trigger :
         std::span{found}.first(context.probe().triggers(context.hull(), feet, found))) {
      if (trigger.zone.kind == climb_zone) {
        return trigger;
      }
    }
    return std::nullopt;
  }

  static bool over_floor(const Context& context, Vec3 feet) {
    return context.probe()
        .ray(feet + context.up() * wall_gap, context.up() * -context.hull().radius)
        .has_value();
  }

  /// The wall in front of the hands or, where it has ended, of the feet.
  [[nodiscard]] Hold wall_at(const Context& context, Vec3 feet, Vec3 forward, bool in_zone,
                             bool by_feet) const {
    const Hull hull = context.hull();
    const Hull ball{HullShape::sphere, hull.radius * hand_size, 0};
    const Vec3 reach =
        forward * (hull_reach(context, hull, forward) - ball.radius + (in_zone ? ladder_reach : wall_reach));
    auto hit = context.probe().sweep(
        ball, feet + context.up() * (full_height(hull) * hand_level - ball.radius), reach);
    if (by_feet && (!hit || walkable(context, hit->normal))) {
      // Over a drop, low enough to find the wall while the feet are level with its top.
      hit = context.probe().sweep(
          ball, feet - context.up() * (over_floor(context, feet) ? 0 : ball.radius / 2), reach);
    }
    if (!hit || walkable(context, hit->normal)) {
      return {.refusal = {Reason::no_wall}, .at_top = true};
    }
    if (!in_zone && !tags_.intersects(hit->surface.tags)) {
      return {{Reason::wrong_tag, hit->surface.collider}};
    }
    // The top of a rung, or the side of a rail, says nothing of the way that the wall faces.
    const Vec3 facing = dot(hit->face_normal, forward) < -least_push / 2 ? -hit->face_normal : forward;
    return {{}, {hit->point, static_cast<float>(context.yaw_of(facing)), hit->surface.collider}};
  }

  [[nodiscard]] Hold first_hold(const Context& context) const {
    const Vec3 feet = context.position();
    const Vec3 heading = context.has_move_input() ? normalized(context.wish()) : context.forward();
    const auto ladder = context.zone(climb_zone);
    const bool stepped_off = ladder && !context.grounded() && context.vertical_speed() <= 0 &&
                             context.state().air_age > 0 && context.state().air_age < step_off_time * 1000;
    if (const Hold behind =
            stepped_off ? wall_at(context, feet, -heading, true, true) : Hold{{Reason::no_wall}};
        !behind.refusal) {
      return behind;
    }
    Hold hold = wall_at(context, feet, heading, ladder.has_value(), false);
    // From the floor at a ladder's top there is nothing to climb: its zone only reaches the legs.
    if (hold.refusal && ladder && ladder_at(context, feet + context.up() * full_height(context.hull()))) {
      const Vec3 given = ladder->zone.vector;
      const Vec3 facing = without(given != Vec3{} ? -given : ladder->pose.position - feet, context.up());
      hold = {{}, {feet, static_cast<float>(context.yaw_of(facing)), no_collider}};
    }
    if (!hold.refusal && dot(heading, WallFrame{context, hold.grip}.out) > -least_push) {
      hold.refusal = {Reason::not_facing_wall, hold.grip.collider};
    }
    return hold;
  }

  [[nodiscard]] Hold next_hold(const Context& context, Vec3 feet, const Grip& grip) const {
    // A zone that ends level with its wall's top counts until the feet are over that.
    const bool in_zone =
        ladder_at(context, feet) ||
        (grip.collider != no_collider && ladder_at(context, feet - context.up() * context.hull().radius));
    Hold hold = wall_at(context, feet, -WallFrame{context, grip}.out, in_zone, true);
    if (hold.refusal && in_zone && (grip.collider == no_collider || !ends_here(context, feet, grip))) {
      return {{}, {feet, grip.yaw, no_collider}};
    }
    hold.at_top = hold.at_top && (grip.collider == no_collider || ends_here(context, feet, grip));
    return hold;
  }

  /// Whether the last hold was at the feet, as it is at the top of a wall and not at its side.
  static bool ends_here(const Context& context, Vec3 feet, const Grip& grip) {
    const WallFrame wall{context, grip};
    const Vec3 ahead =
        feet + wall.up * context.hull().radius - wall.out * (dot(feet - grip.point, wall.out) + wall_gap);
    const auto top = context.probe().ray(ahead, wall.up * (-2 * context.hull().radius));
    return top && walkable(context, top->face_normal);
  }

  /// Brings the hull toward its distance from the wall.
  static Vec3 drawn_in(const Context& context, const Grip& grip, Vec3 feet) {
    if (grip.collider == no_collider) {
      return feet;
    }
    const Vec3 inward = -WallFrame{context, grip}.out;
    const auto hit = context.probe().sweep(context.hull(), feet, inward * ladder_reach);
    const double gap = hit ? ladder_reach * hit->fraction - wall_gap : 0;
    return gap > near_enough ? feet + inward * std::min(gap, align_speed * context.dt()) : feet;
  }

  std::vector<std::string> tag_names_{"climb"};
  NameSet tags_{};
  double speed_ = 2;
  double sideways_speed_ = 1;
};

}  // namespace

AbilityKind climb_kind() {
  return ability_kind<Climb>("climb", "Climbs ladders and tagged walls. Move toward the wall to go up.");
}

}  // namespace surefoot
