// This file uses only public headers, so a game can copy it as the start of an ability of its own.
#include <algorithm>

#include "surefoot/ledge.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// The hull is in its hanging position when it is within this distance of it (m).
constexpr double position_tolerance = 0.005;
/// A wall that bulges may hold the hull this much further out than its hanging position (m).
constexpr double max_bulge = 0.3;
/// A body that moves less than this in a tick is blocked (m).
constexpr double min_progress = 1e-5;
/// The hands go this far round an outside corner (m).
constexpr double round_the_corner = 0.05;
/// The number of trial slides that test whether the hull can reach a position, which may be round a corner.
constexpr int trial_slides = 8;
/// A shimmy needs this much move input along the wall, and a climb needs this much toward it.
constexpr double min_shimmy = 0.3;
constexpr double min_hang_push = 0.7;
/// While following a ledge, its wall may turn this far from head-on (degrees).
constexpr double following_angle = 100;
constexpr double hang_turn_rate = 12;

enum class HangPhase : std::uint8_t { lost, catching, hanging };

struct HangMemory {
  Handhold grip{};
  HangPhase phase = HangPhase::lost;
  /// The direction of the shimmy: 1 is right, and -1 is left.
  std::int8_t direction = 0;
  /// The move input that started the shimmy, in hundredths.
  std::array<std::int8_t, 2> stick{};
  std::array<std::uint8_t, 4> unused{};
};

class Hang final : public AbilityWithMemory<HangMemory> {
 public:
  Hang() {
    keys.priority = 65;
    keys.inputs = {"crouch"};
    keys.stop = Stop::button_toggle;
    keys.state = animator_state::hang;
    keys.cooldown = 0.3;
    traits.needs_air = true;
    traits.holds = true;
    traits.has_handhold = true;
    traits.grip_height = 2;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    constexpr Range length{0.01, longest_probe};
    fields.number("height", traits.grip_height, "m", {0.1, longest_probe},
                  "The height of the held edge above the feet.");
    fields.number("catch_range", catch_range_, "m", length,
                  "The character catches an edge that is up to this far below `height`.");
    fields.number("forward_length", forward_length_, "m", length,
                  "How far the character can reach, from the hull's axis.");
    fields.number("hand_depth", hand_depth_, "m", length, "The hands need this much room behind the edge.");
    fields.flag("catch_rising", catch_rising_, "The character also catches an edge on the way up.");
    fields.number("max_vertical_speed", max_vertical_speed_, "m/s", at_least(0),
                  "The character cannot catch an edge while it falls faster than this. 0 is no limit.");
    rules_.declare(fields);
    fields.number("align_speed", align_speed_, "m/s", {0.1, 1000},
                  "How fast the character moves to its hanging position after a catch.");
    fields.number("shimmy_speed", shimmy_speed_, "m/s", {0, 1000},
                  "The speed along the edge. 0 disables the shimmy.");
    fields.number("shimmy_step", shimmy_step_, "m", length,
                  "A shimmy follows an edge that goes up or down by this much.");
    fields.flag("corners", corners_, "A shimmy goes round inside and outside corners.");
    fields.number("climb_delay", climb_delay_, "never", "s", {0, 60},
                  "After hanging this long, move input toward the wall starts Ledge Grab.");
  }

  Status prepare() override {
    following_ = rules_;
    following_.wall_front_angle = corners_ ? following_angle : rules_.wall_front_angle;
    rules_.prepare();
    following_.prepare();
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const double speed = context.vertical_speed();
    if (context.cause() == Cause::automatic && speed > 0 && !catch_rising_) {
      return {Reason::over_vertical_speed};
    }
    if (max_vertical_speed_ > 0 && std::abs(speed) > max_vertical_speed_) {
      return {Reason::over_vertical_speed};
    }
    // A character on a ladder or in water does not catch a ledge automatically.
    const Ability* current = context.current();
    if (context.cause() == Cause::automatic &&
        (context.held() || (current != nullptr && current->links.kind == "underwater"))) {
      return {Reason::not_airborne};
    }
    const bool can_skip = context.cause() == Cause::automatic && context.debug() == nullptr;
    return can_skip && !may_have_top(context, rules_, catch_window(context)) ? Refusal{Reason::no_ledge}
                                                                             : can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return catch_ledge(context, context.debug()).refusal;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto memory = recall(context);
    return memory.phase == Phase::lost || torn_off(context, memory.grip) || is_covered(context, memory.grip);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& next) const override {
    return next.traits.leaves_holds || next.traits.family == top_out_family;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }

  void start(Context& context) const override {
    if (const Ledge ledge = catch_ledge(context, nullptr); !ledge.refusal) {
      remember(context, Memory{ledge.grip, Phase::catching});
      context.drive({}, {});
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto memory = recall(context);
    if (memory.phase != Phase::lost && context.tilted()) {
      check_edge(context, memory);
    }
    if (memory.phase == Phase::lost) {
      remember(context, memory);
      return;
    }
    const double effort = read_stick(context, memory);
    Vec3 feet = context.position();
    if (memory.phase == Phase::catching || !is_in_position(context, memory.grip, feet)) {
      feet = align(context, memory);
    } else if (effort != 0) {
      feet = shimmy(context, memory.grip, effort * shimmy_speed_ * context.speed_factor() * context.dt());
    }
    hold_at(context, motion, feet);
    ease_yaw(context, memory.grip.yaw, hang_turn_rate);
    context.marks().hit = memory.grip.point;
    remember(context, memory);
  }

  void after_move(Context& context, const MoveResult& /*result*/) const override {
    const auto memory = recall(context);
    if (!climb_delay_ || context.age(*this) < *climb_delay_ || memory.direction != 0 ||
        dot(context.wish(), WallFrame{context, memory.grip}.out) > -min_hang_push) {
      return;
    }
    if (const Ability* climb = context.ability_of_kind("ledge_grab")) {
      context.try_request({Action::start, climb->links.name});
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = dot(view.velocity(), WallFrame{view, recall(view).grip}.right);
  }
  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return !view.running(*this) ||
           (is_sound(view, memory.grip) && memory.phase <= Phase::hanging && std::abs(memory.direction) <= 1);
  }

 private:
  using Phase = HangPhase;

  /// Returns the fraction of the shimmy speed, positive to the right. A stick that is held steady keeps the
  /// character moving the same way round a corner, although the view no longer matches.
  double read_stick(const Context& context, Memory& memory) const {
    const Vec3 stick = stick_of(context);
    if (memory.direction == 0 || length(stick) < min_shimmy || !is_steady(stick, memory.stick)) {
      const double along = dot(context.wish(), WallFrame{context, memory.grip}.right);
      const bool sideways = shimmy_speed_ > 0 && std::abs(along) >= std::max(min_shimmy, length(stick) / 2);
      memory.direction = static_cast<std::int8_t>(sideways ? (along > 0 ? 1 : -1) : 0);
      memory.stick = hundredths(stick);
    }
    return memory.direction * length(stick);
  }

  [[nodiscard]] Vec3 hanging_position(const View& view, const Handhold& grip) const {
    const WallFrame wall{view, grip};
    return wall.to_world(
        {0, -traits.grip_height, hull_reach(view, view.hull(), wall.out) + wall_gap * links.scale});
  }

  [[nodiscard]] bool is_in_position(const View& view, const Handhold& grip, Vec3 feet) const {
    const WallFrame wall{view, grip};
    const Vec3 off = wall.to_local(feet) - wall.to_local(hanging_position(view, grip));
    return std::abs(off.x) < position_tolerance && std::abs(off.y) < position_tolerance &&
           off.z > -wall_gap * links.scale - position_tolerance &&
           off.z < max_bulge * links.scale + max_wall_lean * traits.grip_height;
  }

  /// After a tilt, the edge may no longer be a top, and its wall may face another way.
  void check_edge(const Context& context, Memory& memory) const {
    const WallFrame wall{context, memory.grip};
    const Vec3 place = hanging_position(context, memory.grip);
    // A wall that leans holds the hull further out than its hanging position.
    const double out = std::max(dot(context.position() - place, wall.out), 0.0);
    const Ledge ledge = ledge_at_hands(context, place + wall.out * out, -wall.out, out);
    memory.grip.yaw = ledge.refusal ? memory.grip.yaw : ledge.grip.yaw;
    memory.phase = ledge.refusal || is_under_a_ceiling(context) ? Phase::lost : memory.phase;
  }

  /// Whether the wall has become a ceiling between the body and the hands. The inside of a mesh would then
  /// pass for a top.
  [[nodiscard]] bool is_under_a_ceiling(const Context& context) const {
    const Vec3 up = context.up();
    const double half_height = full_height(context.hull()) / 2;
    const auto hit = context.probe().ray(context.position() + up * half_height,
                                         up * std::max(traits.grip_height - half_height, 0.0));
    return hit && walkable(context, -hit->normal);
  }

  /// Moves the hull one step toward its hanging position. The height is corrected first, so that a leaning
  /// wall pushes the hull out.
  [[nodiscard]] Vec3 step_to_position(const Context& context, const Handhold& grip, Vec3 feet,
                                      double max_distance) const {
    const Vec3 place = hanging_position(context, grip);
    const Vec3 up = context.up();
    const Vec3 level = context.motor().slide(context.probe(), feet,
                                             toward(feet, feet + up * dot(place - feet, up), max_distance));
    const Vec3 inward =
        toward(level, level + without(place - level, up), std::max(0.0, max_distance - length(level - feet)));
    const Vec3 slid = context.motor().slide(context.probe(), level, inward);
    if (std::abs(dot(slid - level, up)) < min_progress) {
      return slid;
    }
    const auto hit = context.probe().sweep(context.hull(), level, inward - level);
    if (!hit) {
      return inward;
    }
    // The wall blocks the move toward it, but not the move along it.
    const Vec3 right = WallFrame{context, grip}.right;
    const Vec3 against_wall = level + (inward - level) * hit->fraction;
    const Vec3 along = right * dot(inward - against_wall, right);
    const auto blocker = context.probe().sweep(context.hull(), against_wall, along);
    return against_wall + along * (blocker ? blocker->fraction : 1);
  }

  /// The closest that the hull can get to its hanging position.
  [[nodiscard]] Vec3 nearest_reachable(const Context& context, const Handhold& grip, Vec3 feet) const {
    for (int i = 0; i < trial_slides && length(feet - hanging_position(context, grip)) > min_progress; ++i) {
      feet = step_to_position(context, grip, feet, longest_probe);
    }
    return feet;
  }

  /// Finds the ledge at the hands of a character that is at `feet` and faces `forward`.
  [[nodiscard]] Ledge ledge_at_hands(const Context& context, Vec3 feet, Vec3 forward,
                                     double extra_reach = 0) const {
    const LedgeWindow window{.feet = feet,
                             .forward = forward,
                             .low = traits.grip_height - shimmy_step_,
                             .high = traits.grip_height + shimmy_step_,
                             .reach = hull_reach(context, context.hull(), forward) + wall_gap * links.scale +
                                      max_bulge * links.scale + extra_reach,
                             .hand_depth = hand_depth_};
    const Ledge ledge = find_ledge(context, following_, window, context.debug());
    if (ledge.refusal.reason != Reason::top_ray_blocked) {
      return ledge;
    }
    // In a slot there is less than a step of room above the hands.
    LedgeWindow lower = window;
    lower.high = traits.grip_height + hand_depth_;
    return find_ledge(context, following_, lower, context.debug());
  }

  [[nodiscard]] LedgeWindow catch_window(const Context& context) const {
    LedgeWindow window{.feet = context.position(),
                       .forward = context.forward(),
                       .low = traits.grip_height - catch_range_,
                       .high = traits.grip_height,
                       .reach = forward_length_,
                       .hand_depth = hand_depth_};
    cover_last_tick(context, window);
    return window;
  }

  [[nodiscard]] Ledge catch_ledge(const Context& context, const DebugSink* debug) const {
    const Ledge ledge = find_ledge(context, rules_, catch_window(context), debug);
    if (ledge.refusal) {
      return ledge;
    }
    const Vec3 feet = nearest_reachable(context, ledge.grip, context.position());
    if (is_in_position(context, ledge.grip, feet)) {
      return ledge;
    }
    // Beside a wall the hands move along the edge, to where the body has room.
    const Ledge beside = ledge_at_hands(context, feet, -WallFrame{context, ledge.grip}.out);
    const bool fits =
        !beside.refusal &&
        is_in_position(context, beside.grip, nearest_reachable(context, beside.grip, context.position()));
    return fits ? beside : Ledge{{Reason::no_clearance}};
  }

  Vec3 align(const Context& context, Memory& memory) const {
    const double speed = memory.phase == Phase::catching || shimmy_speed_ == 0 ? align_speed_ : shimmy_speed_;
    const Vec3 feet = step_to_position(context, memory.grip, context.position(), speed * context.dt());
    // A ledge that keeps tilting moves the hanging position on every tick, so the hull never comes to rest.
    const bool keeps_up =
        context.tilted() && length(feet - hanging_position(context, memory.grip)) < position_tolerance;
    if (length(feet - context.position()) >= min_progress && !keeps_up) {
      return feet;
    }
    memory.phase = Phase::hanging;
    if (!is_in_position(context, memory.grip, feet)) {
      // Something blocks the hull or has pushed it. The character holds the ledge in front of it, or lets go
      // if there is none.
      const Ledge here = ledge_at_hands(context, feet, -WallFrame{context, memory.grip}.out);
      const bool holds = !here.refusal && is_in_position(context, here.grip, feet);
      memory.grip = holds ? here.grip : memory.grip;
      memory.phase = holds ? Phase::hanging : Phase::lost;
    }
    return feet;
  }

  /// Moves the grip to the ledge, if there is one and the body can follow.
  bool try_grip(const Context& context, Handhold& grip, const Ledge& ledge, Vec3 feet) const {
    const bool follows =
        !ledge.refusal && is_in_position(context, ledge.grip, nearest_reachable(context, ledge.grip, feet));
    grip = follows ? ledge.grip : grip;
    return follows;
  }

  Vec3 shimmy(const Context& context, Handhold& grip, double distance) const {
    const WallFrame wall{context, grip};
    const Vec3 from = context.position();
    const Vec3 heading = distance > 0 ? wall.right : -wall.right;
    // The step is limited to the hull's radius, so that it crosses no gap that the hull would not span.
    const double step = std::min(std::abs(distance), context.hull().radius);
    const auto blocker = context.probe().sweep(context.hull(), from, heading * step);
    const Vec3 feet = from + heading * (step * (blocker ? blocker->fraction : 1));
    if (blocker && corners_ &&
        try_grip(context, grip, ledge_at_hands(context, feet, normalized(without(-blocker->normal, wall.up))),
                 feet)) {
      return feet;
    }
    if (length(feet - from) >= min_progress &&
        try_grip(context, grip, ledge_at_hands(context, feet, -wall.out), feet)) {
      // An edge that slopes gently is followed at once, so that the shimmy keeps its speed.
      return step_to_position(context, grip, feet, step);
    }
    if (!blocker && corners_) {
      const Vec3 beyond =
          wall.origin + heading * (step + context.hull().radius) - wall.out * round_the_corner * links.scale;
      try_grip(context, grip, ledge_at_hands(context, beyond - wall.up * traits.grip_height, -heading), from);
    }
    return from;
  }

  LedgeRules rules_;
  LedgeRules following_;
  std::optional<double> climb_delay_ = 0.25;
  double catch_range_ = 0.25;
  double forward_length_ = 0.7;
  double hand_depth_ = 0.05;
  double max_vertical_speed_ = 0;
  double align_speed_ = 6;
  double shimmy_speed_ = 1.5;
  double shimmy_step_ = 0.25;
  bool catch_rising_ = false;
  bool corners_ = true;
};

}  // namespace

AbilityKind hang_kind() {
  return ability_kind<Hang>("hang",
                            "Catches a ledge, shimmies along it and round corners, and drops or climbs.");
}

}  // namespace surefoot
