#include <algorithm>

#include "abilities/kinds.hpp"
#include "abilities/traversal/ladder.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// A climb starts when this fraction of the move input points at the wall, which is within about 45 degrees.
constexpr double min_push = 0.7;
/// The height of the hands, as a fraction of the hull's height.
constexpr double hand_level = 0.6;
/// The hands are probed with a sphere of this fraction of the hull's radius, which is too large to slip
/// between rungs.
constexpr double hand_size = 2.0 / 3;
/// How far beyond the hull the probe looks for an upright wall (m).
constexpr double wall_reach = 0.2;
/// The hands reach further for a wall that leans away, up to this (run over rise).
constexpr double max_climb_lean = 1;
/// A wall that turns by more than this in a tick of sideways climbing is a corner or a curve (degrees).
constexpr double min_corner_turn = 1e-3;
/// A character that walked off an edge into a ladder's zone this recently turns round and takes it (s).
constexpr double step_off_time = 0.25;
/// The hull is not moved if its distance from the wall is correct to within this (m).
constexpr double near_enough = 1e-3;
constexpr double align_speed = 3;
constexpr double turn_rate = 12;

struct ClimbMemory {
  Handhold grip{};
  std::uint8_t holding = 0;
  /// The character holds a ladder's zone that has no wall behind it.
  std::uint8_t on_zone = 0;
  /// The character has turned a corner. `stick` and `effort` have their values from that moment, in
  /// hundredths.
  std::uint8_t cornering = 0;
  std::array<std::int8_t, 2> stick{};
  std::array<std::int8_t, 2> effort{};
  std::uint8_t unused = 0;
};

class Climb final : public AbilityWithMemory<ClimbMemory> {
 public:
  Climb() {
    keys.priority = 60;
    keys.inputs = {"crouch"};
    keys.stop = Stop::button_toggle;
    keys.state = animator_state::climb;
    keys.cooldown = 0.3;
    traits.needs_move = true;
    traits.holds = true;
    traits.has_handhold = true;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.names("tags", tag_names_,
                 "Walls with one of these tags can be climbed, as can anything in a `climb` zone.");
    fields.number("speed", speed_, "m/s", {0, 1000}, "The speed of climbing up and down.");
    fields.number("sideways_speed", sideways_speed_, "m/s", {0, 1000},
                  "The speed along the wall. 0 allows only up and down.");
    fields.flag("corners", corners_, "The character follows a tagged wall round inside and outside corners.");
    fields.number("max_catch_speed", max_catch_speed_, "m/s", at_least(0),
                  "The character cannot catch hold while it falls or rises faster than this. 0 is no limit.");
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
          context.probe().may_have_tagged(tags_, context.hull(), context.position(),
                                          wall_reach * context.scale() + context.hull().radius))) {
      return {Reason::no_wall};
    }
    if (max_catch_speed_ > 0 && std::abs(context.vertical_speed()) > max_catch_speed_) {
      return {Reason::over_vertical_speed};
    }
    return can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return first_hold(context).refusal;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall(context);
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
      remember(context, Memory{.grip = hold.grip, .holding = 1, .on_zone = hold.on_zone});
      context.drive({}, {});
      context.leave_ground();
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall(context);
    if (memory.holding == 0) {
      return;
    }
    const WallFrame wall{context, memory.grip};
    const Effort effort = read_effort(context, motion, memory);
    const double dt = context.dt() * motion.speed_scale;
    const double rise = effort.up * speed_ * dt;
    const double across = effort.right * sideways_speed_ * dt;
    const float yaw_before = memory.grip.yaw;
    Vec3 feet = context.position();
    // A tilt may have taken a ladder's zone a little way from the hull.
    const auto zone = is_on_zone(memory) ? context.probe().trigger(memory.grip.collider, memory.grip.point)
                                         : ladder_at(context, feet);
    const Vec3 rails = zone ? follow_ladder(context, *zone, memory, feet) : wall.up;
    bool on_top = false;
    // Try the whole move, and then each axis alone. The character can then still go up at a ladder's side,
    // and sideways at a wall's top.
    for (const Vec3 step : {Vec3{across, rise, 0}, Vec3{0, rise, 0}, Vec3{across, 0, 0}, Vec3{}}) {
      const Vec3 sideways = wall.right * step.x;
      Vec3 to = context.motor().slide(context.probe(), feet, feet + sideways + rails * step.y);
      const std::optional<Hold> corner =
          zone || is_on_zone(memory) ? std::nullopt : inside_corner(context, to, sideways, wall);
      const Hold hold = corner ? *corner : next_hold(context, to, memory);
      on_top = hold.at_top && step.y > 0 && step.x == 0;
      memory.holding = 0;
      if (!hold.refusal && !on_top) {
        to = take_hold(context, memory, hold, wall, to, step == Vec3{});
      }
      if (!hold.refusal || on_top) {
        feet = on_top || is_on_zone(memory) ? to : pulled_to_wall(context, memory.grip, to);
        break;
      }
    }
    if (corners_ && !zone && across != 0 && memory.cornering == 0 &&
        std::abs(wrap_degrees(memory.grip.yaw - yaw_before)) > min_corner_turn) {
      memory.cornering = 1;
      memory.stick = hundredths(stick_of(context));
      memory.effort = hundredths({effort.right, effort.up, 0});
    }
    hold_at(context, motion, feet);
    // The edge at a ladder's top must not count as a floor that ends the climb.
    motion.airborne = rise >= 0 || !over_floor(context, feet);
    ease_yaw(context, memory.grip.yaw, turn_rate);
    if (on_top) {
      // With no Ledge Grab to take over, a hop of one radius clears the edge.
      const double hop = std::sqrt(2 * context.gravity() * context.hull().radius);
      context.set_velocity(wall.up * hop - wall.out * speed_);
    }
    remember(context, memory);
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = view.vertical_speed();
  }
  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    return !view.running(*this) || is_sound(view, recall(view).grip);
  }

 private:
  struct Hold {
    Refusal refusal{};
    Handhold grip{};
    /// The wall has ended, and the feet are at its top.
    bool at_top = false;
    std::uint8_t on_zone = 0;
    /// The character has walked off an edge into the ladder, and turns round to take it.
    bool from_above = false;
  };

  /// The fractions of the sideways speed and of the upward speed.
  struct Effort {
    double right = 0;
    double up = 0;
  };

  /// A version 1 snapshot gives a zone's handhold no collider.
  static bool is_on_zone(const Memory& memory) {
    return memory.on_zone != 0 || memory.grip.collider == no_collider;
  }

  /// On a wall that turns, a stick that is held steady keeps the character moving the same way along the
  /// wall, although the view no longer matches.
  static Effort read_effort(const Context& context, const Motion& motion, Memory& memory) {
    if (memory.cornering != 0 && motion.wish != Vec3{} && is_steady(stick_of(context), memory.stick)) {
      return {memory.effort[0] / 100.0, memory.effort[1] / 100.0};
    }
    memory.cornering = 0;
    const WallFrame wall{context, memory.grip};
    return {dot(motion.wish, wall.right), -dot(motion.wish, wall.out)};
  }

  /// How far a wall that sways has pushed resting hands along itself. A longer way is a new hold.
  static Vec3 slip_of(const Context& context, const Handhold& old, const Handhold& now) {
    const Vec3 slip = now.point - old.point;
    const bool slipped = context.tilted() && now.collider == old.collider &&
                         length(slip) < context.hull().radius * hand_size / 2;
    return slipped ? slip : Vec3{};
  }

  /// Stores a new hold, and returns where the feet end. A climber that does not move is kept from slipping
  /// along the wall.
  static Vec3 take_hold(const Context& context, Memory& memory, const Hold& hold, const WallFrame& wall,
                        Vec3 feet, bool is_still) {
    const Vec3 slip = is_still ? slip_of(context, memory.grip, hold.grip) : Vec3{};
    memory.grip = {hold.grip.point - slip, hold.grip.yaw, hold.grip.collider};
    memory.on_zone = hold.on_zone;
    memory.holding = 1;
    return slip != Vec3{} ? context.motor().slide(context.probe(), feet, feet - without(slip, wall.out))
                          : feet;
  }

  static std::optional<Collider> ladder_at(const Context& context, Vec3 feet) {
    return context.probe().zone(climb_zone, context.hull(), feet);
  }

  static Vec3 hands_of(const View& view, Vec3 feet) {
    return feet + view.up() * (full_height(view.hull()) * hand_level);
  }

  /// Returns the direction up the ladder. If the ladder leans and has no wall, this also pulls the feet
  /// toward it, because the upright hull would otherwise leave its zone.
  static Vec3 follow_ladder(const Context& context, const Collider& zone, const Memory& memory, Vec3& feet) {
    const Ladder ladder{context, zone};
    if (is_on_zone(memory) && ladder.rails() != context.up()) {
      const Vec3 gap = without(ladder.way_in_from(hands_of(context, feet)), context.up());
      const double excess = std::clamp(length(gap) - context.hull().radius * hand_size, 0.0,
                                       align_speed * context.scale() * context.dt());
      feet = context.motor().slide(context.probe(), feet, feet + normalized(gap) * excess);
    }
    return ladder.rails();
  }

  static Hold hold_on_zone(const View& view, Vec3 feet, double yaw, ColliderId zone) {
    return {.grip = {hands_of(view, feet), static_cast<float>(yaw), zone}, .on_zone = 1};
  }

  static bool over_floor(const Context& context, Vec3 feet) {
    return context.probe()
        .ray(feet + context.up() * wall_gap * context.scale(), context.up() * -context.hull().radius)
        .has_value();
  }

  /// Sweeps a sphere forward from the hull at this height. A wall that leans away touches the feet first, and
  /// an overhang touches the head first, so the sweep reaches further for either.
  static std::optional<Hit> sweep_hands(const Context& context, Vec3 feet, double height, Vec3 forward,
                                        double reach) {
    const Hull ball{HullShape::sphere, context.hull().radius * hand_size, 0};
    const Vec3 from = feet + context.up() * height;
    const double upright = hull_reach(context, context.hull(), forward) - ball.radius + reach;
    if (const auto hit = context.probe().sweep(ball, from, forward * upright)) {
      return hit;
    }
    const double leaning = upright + std::max(height, 0.0) * max_climb_lean;
    const auto hit = context.probe().sweep(ball, from, forward * leaning);
    if (!hit || walkable(context, hit->face_normal) || walkable(context, -hit->face_normal)) {
      return std::nullopt;
    }
    const double rise = dot(hit->face_normal, context.up());
    const double headroom = full_height(context.hull()) - height - 2 * ball.radius;
    const double beyond = (leaning * hit->fraction - upright) * -dot(hit->face_normal, forward);
    return beyond <= (rise > 0 ? height * rise : -headroom * rise) ? hit : std::nullopt;
  }

  /// The wall in front of the hands or, where it has ended, of the feet.
  [[nodiscard]] Hold wall_at(const Context& context, Vec3 feet, Vec3 forward, bool in_zone,
                             bool by_feet) const {
    const double ball_radius = context.hull().radius * hand_size;
    const double reach = in_zone ? ladder_reach * context.scale() : wall_reach * context.scale();
    auto hit =
        sweep_hands(context, feet, full_height(context.hull()) * hand_level - ball_radius, forward, reach);
    if (by_feet && (!hit || walkable(context, hit->normal))) {
      // Over a drop, probe low enough to find the wall while the feet are level with its top.
      hit = sweep_hands(context, feet, over_floor(context, feet) ? 0 : -ball_radius / 2, forward, reach);
    }
    if (!hit || walkable(context, hit->normal)) {
      return {.refusal = {Reason::no_wall}, .at_top = true};
    }
    if (!in_zone && !tags_.intersects(hit->surface.tags)) {
      return {{Reason::wrong_tag, hit->surface.collider}};
    }
    // The top of a rung, or the side of a rail, says nothing of the way that the wall faces.
    Vec3 facing = dot(hit->face_normal, forward) < -min_push / 2 ? -hit->face_normal : forward;
    // A climber that faces the corner's edge itself goes round it as it moves sideways.
    if (corners_ && by_feet && !in_zone && is_corner(context, *hit)) {
      facing = hit->point - feet;
    }
    return {{}, {hit->point, static_cast<float>(context.yaw_of(facing)), hit->surface.collider}};
  }

  /// Whether the hands touch an edge that runs up the wall, rather than a face or a level edge.
  static bool is_corner(const View& view, const Hit& hit) {
    // Below this, two level normals differ only by rounding (the sine of the angle between them).
    constexpr double rounding = 1e-3;
    const Vec3 contact = normalized(without(hit.normal, view.up()));
    return std::abs(dot(hit.face_normal, view.up())) < min_push &&
           length(cross(contact, normalized(without(hit.face_normal, view.up())))) > rounding;
  }

  /// The wall that stops a sideways move, if it can be climbed too.
  [[nodiscard]] std::optional<Hold> inside_corner(const Context& context, Vec3 feet, Vec3 sideways,
                                                  const WallFrame& wall) const {
    const auto blocker = corners_
                             ? context.probe().sweep(context.hull(), feet,
                                                     normalized(sideways) * 2 * wall_gap * context.scale())
                             : std::nullopt;
    const Vec3 forward = blocker ? normalized(without(-blocker->normal, wall.up)) : Vec3{};
    if (dot(forward, normalized(sideways)) < min_push / 2) {
      return std::nullopt;
    }
    const Hold hold = wall_at(context, feet, forward, false, false);
    return hold.refusal ? std::nullopt : std::optional{hold};
  }

  /// A hold on a ladder, for a character that moves toward its front.
  [[nodiscard]] Hold hold_on_ladder(const Context& context, const Collider& zone, Vec3 heading) const {
    const Vec3 feet = context.position();
    const Ladder ladder{context, zone};
    const bool stepped_off = !context.grounded() && context.vertical_speed() <= 0 &&
                             context.state().air_age > 0 && context.state().air_age < step_off_time * 1000;
    if (stepped_off) {
      const Vec3 back = ladder.facing(-heading, feet - context.up() * wall_gap * context.scale());
      Hold behind = wall_at(context, feet, -heading, true, true);
      behind.from_above = true;
      if (!behind.refusal && (!ladder.has_front() || faces(context, behind, back))) {
        return behind;
      }
    }
    const Vec3 front = ladder.facing(heading, hands_of(context, feet));
    Hold hold = wall_at(context, feet, heading, true, false);
    if (!hold.refusal && (!ladder.has_front() || faces(context, hold, front))) {
      return hold;
    }
    // A wall beside the ladder does not belong to it, so look again in the direction that the ladder faces.
    hold = wall_at(context, feet, front, true, false);
    // From the floor at a ladder's top there is nothing to climb: its zone only reaches the legs.
    if (hold.refusal && ladder_at(context, feet + context.up() * full_height(context.hull()))) {
      return hold_on_zone(context, feet, context.yaw_of(front), zone.id);
    }
    return hold;
  }

  static bool faces(const View& view, const Hold& hold, Vec3 direction) {
    return -dot(direction, WallFrame{view, hold.grip}.out) >= min_push;
  }

  [[nodiscard]] Hold first_hold(const Context& context) const {
    const Vec3 heading = context.has_move_input() ? normalized(context.wish()) : context.forward();
    const auto zone = context.zone(climb_zone);
    const Hold on_ladder = zone ? hold_on_ladder(context, *zone, heading) : Hold{{Reason::no_wall}};
    if (!on_ladder.refusal && (faces(context, on_ladder, heading) || on_ladder.from_above)) {
      return on_ladder;
    }
    const Hold on_wall = wall_at(context, context.position(), heading, false, false);
    if (!on_wall.refusal && faces(context, on_wall, heading)) {
      return on_wall;
    }
    const Hold& nearest = zone ? on_ladder : on_wall;
    return nearest.refusal ? nearest : Hold{{Reason::not_facing_wall, nearest.grip.collider}};
  }

  [[nodiscard]] Hold next_hold(const Context& context, Vec3 feet, const Memory& memory) const {
    const Handhold& grip = memory.grip;
    const bool on_zone = is_on_zone(memory);
    // A zone that ends level with its wall's top counts until the feet are over that.
    auto zone = ladder_at(context, feet);
    zone = zone || on_zone ? zone : ladder_at(context, feet - context.up() * context.hull().radius);
    Hold hold = wall_at(context, feet, -WallFrame{context, grip}.out, zone.has_value(), true);
    if (hold.refusal && zone && (on_zone || !ends_here(context, feet, grip))) {
      return hold_on_zone(context, feet, grip.yaw, zone->id);
    }
    hold.at_top = hold.at_top && (on_zone || ends_here(context, feet, grip));
    return hold;
  }

  /// Whether the last hold was at the feet, as it is at the top of a wall and not at its side.
  static bool ends_here(const Context& context, Vec3 feet, const Handhold& grip) {
    const WallFrame wall{context, grip};
    const Vec3 ahead = feet + wall.up * context.hull().radius -
                       wall.out * (dot(feet - grip.point, wall.out) + wall_gap * context.scale());
    const auto top = context.probe().ray(ahead, wall.up * (-2 * context.hull().radius));
    return top && walkable(context, top->face_normal);
  }

  /// Brings the hull toward its distance from the wall.
  static Vec3 pulled_to_wall(const Context& context, const Handhold& grip, Vec3 feet) {
    const Vec3 inward = -WallFrame{context, grip}.out;
    const auto hit = context.probe().sweep(context.hull(), feet, inward * ladder_reach * context.scale());
    const double gap = hit ? ladder_reach * context.scale() * hit->fraction - wall_gap * context.scale() : 0;
    return gap > near_enough ? feet + inward * std::min(gap, align_speed * context.scale() * context.dt())
                             : feet;
  }

  std::vector<std::string> tag_names_{"climb"};
  NameSet tags_{};
  double speed_ = 2;
  double sideways_speed_ = 1;
  double max_catch_speed_ = 15;
  bool corners_ = true;
};

}  // namespace

AbilityKind climb_kind() {
  return ability_kind<Climb>("climb", "Climbs ladders and tagged walls. Move toward the wall to go up.");
}

}  // namespace surefoot
