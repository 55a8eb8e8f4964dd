#include <algorithm>

#include "abilities/kinds.hpp"
#include "abilities/traversal/ledge_climb.hpp"

namespace surefoot {
namespace {

using namespace traversal;

/// After an interruption or a drop there is no automatic start for this long (s).
constexpr double regrab_delay = 0.3;
/// Move input with more than this share away from the wall means that the player wants to leave it.
constexpr double away_share = 0.5;
/// From a hang, the ledge is looked for this far above and below the hands (m).
constexpr double hang_tolerance = 0.3;
/// A profile's index is stored in a byte.
constexpr std::size_t max_profiles = 256;

class LedgeGrab final : public AbilityWithMemory<LedgeClimb> {
 public:
  LedgeGrab() {
    keys.priority = 70;
    keys.inputs = {"jump"};
    keys.start = Start::button_down;
    keys.state = animator_state::ledge_grab;
    keys.automatic_in = {"climb", "jump", "fall", "swim"};
    traits.family = top_out_family;
    traits.holds = true;
    traits.has_handhold = true;
    traits.insists = true;
    traits.kinematic = true;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.flag("automatic", traits.also_automatic, "Start as soon as a ledge is found.");
    fields.flag(
        "kinematic", traits.kinematic,
        "Nothing pushes the character while it climbs. If false, a mover or an impulse throws it off.");
    fields.flag("disable_collider", disable_collider_,
                "Other characters pass through the hull during the climb.");
    fields.number("wall_distance", wall_distance_, "m", {0, longest_probe},
                  "The distance from the hull's axis to the wall after aligning. It is never less than the "
                  "hull's radius.");
    fields.number("forward_length", forward_length_, "m", {0.01, longest_probe},
                  "How far the character can reach, from the hull's axis.");
    rules_.declare(fields);
    fields.flag("check_fit", check_fit_,
                "The hull must have room on the way and at the end. If false, a climb that is blocked ends "
                "in a fall.");
    fields.text("end_stance", end_stance_, "A stance to climb in when the standing hull does not fit.");
    fields.number("transition", pace_.transition, "s", {0, 60},
                  "The time that the character takes to align with the wall.");
    fields.number("max_speed", pace_.max_speed, "m/s", {0.1, 1000},
                  "The speed limit of the feet. A climb that needs more speed takes longer.");
    fields.flag("track_hit", track_hit_, "Report the ledge point on every tick, and not only on starting.");
    fields.flag("aim_at_hit", aim_at_hit_, "The ledge point is the aim target while a ledge is seen.");
    fields.groups("profiles", profiles_);
  }

  Status prepare() override {
    rules_.prepare();
    traits.observes = track_hit_ || aim_at_hit_;
    if (profiles_.size() > max_profiles) {
      return Error{"profiles: there are more than " + std::to_string(max_profiles)};
    }
    for (const LedgeProfile& profile : profiles_) {
      if (forward_length_ * profile.forward_multiplier > longest_probe * links.scale) {
        return Error{"profiles." + profile.name + ".forward_multiplier: makes the reach over " +
                     to_string(longest_probe) + " m"};
      }
    }
    return {};
  }

  Status find_others(std::span<const std::string> names) override {
    Status status = find(names, "end_stance", end_stance_, stance_);
    for (LedgeProfile& profile : profiles_) {
      status = status ? find(names, "profiles." + profile.name + ".last_state", profile.last_state,
                             profile.coming_from)
                      : status;
    }
    return status;
  }

  Status check_beside(const Ability& other, const std::string& its_name) const override {
    if (other.links.name == stance_ && (other.traits.height_adjustment >= 0 || !other.keys.concurrent)) {
      return Error{"end_stance: '" + its_name + "' is not a stance that shortens the hull"};
    }
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    // The reason for a failed automatic start is never reported, so it need not be exact.
    if (context.cause() == Cause::automatic && context.debug() == nullptr && !may_find_ledge(context)) {
      return {Reason::no_ledge};
    }
    const Choice choice = choose(context, context.debug(), true);
    if (choice.refusal) {
      return choice.refusal;
    }
    if (context.cause() == Cause::automatic || context.cause() == Cause::zone) {
      if (just_let_go(context)) {
        return {Reason::just_let_go};
      }
    } else if (context.cause() == Cause::request || !context.held()) {
      return {};
    }
    const bool away = dot(normalized(context.wish()), WallFrame{context, choice.climb.grip}.out) > away_share;
    return away ? Refusal{Reason::moving_away} : Refusal{};
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    return choose(context, context.debug(), true).refusal;
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto climb = recall(context);
    const bool lost = traits.kinematic ? !context.probe().collider(climb.grip.collider, climb.grip.point)
                                       : torn_off(context, climb.grip);
    return lost || !climb.has(LedgeClimb::under_way) || (climb.reached(1) && climb.over(profile_of(climb)));
  }
  [[nodiscard]] bool allows_exit(const Context& context, const Ability& /*next*/) const override {
    const auto climb = recall(context);
    return climb.over(profile_of(climb));
  }
  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override {
    const auto climb = recall(view);
    return other.links.id > links.id && other.traits.family == stance_family &&
           !climb.over(profile_of(climb));
  }

  void start(Context& context) const override {
    const Choice choice = choose(context, nullptr, true);
    if (!choice.refusal) {
      remember(context, choice.climb);
      context.marks().hit = choice.climb.grip.point;
      context.drive({}, {});
      context.leave_ground();
    }
  }

  void stop(Context& context) const override {
    if (traits.kinematic) {
      context.drive({}, {});
    }
  }

  void ride_along(Context& context, RideResult& ride) const override {
    auto climb = recall(context);
    if (ride.pushed_by != no_collider) {
      climb.mark(LedgeClimb::under_way, false);
      remember(context, climb);
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto climb = recall(context);
    if (context.tilted() && !climb.has(LedgeClimb::arrived) &&
        !follow_tilt(context, climb.grip, climb.route)) {
      climb.mark(LedgeClimb::under_way, false);
      remember(context, climb);
    }
    if (!climb.has(LedgeClimb::under_way)) {
      return;
    }
    const Ability* stance = climb.has(LedgeClimb::needs_stance) ? context.ability(stance_) : nullptr;
    if (stance != nullptr && !context.running(*stance)) {
      context.try_request({Action::force_start, stance_});
    }
    advance(context, motion, climb, profile_of(climb), pace_);
    if (context.running(*this)) {
      remember(context, climb);
    }
  }

  void after_move(Context& context, const MoveResult& /*result*/) const override {
    const auto climb = recall(context);
    const Ability* stance = climb.has(LedgeClimb::needs_stance) ? context.ability(stance_) : nullptr;
    // A stance that lasts while its button is held will see no release, so it is asked to end when it can.
    if (stance != nullptr && stance->keys.stop == Stop::button_up && !context.down(*stance) &&
        climb.over(profile_of(climb))) {
      context.try_request({Action::stop, stance_});
    }
  }

  void observe(Context& context) const override {
    if (!context.running(*this) && !may_find_ledge(context)) {
      return;
    }
    const Choice seen =
        context.running(*this) ? Choice{{}, recall(context)} : choose(context, nullptr, false);
    if (!seen.refusal) {
      Marks& marks = context.marks();
      marks.hit = track_hit_ ? seen.climb.grip.point : marks.hit;
      marks.aim = aim_at_hit_ ? seen.climb.grip.point : marks.aim;
    }
  }

  void animate(const View& view, Animator& animator) const override {
    const auto climb = recall(view);
    animator.enter_status = profile_of(climb).enter_status;
    animator.ability_float_data = std::min(climb.time, 1.0F);
  }
  void describe(const View& /*view*/, Condition& condition) const override {
    condition.solid = condition.solid && !disable_collider_;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto climb = recall(view);
    return !view.running(*this) || (is_sound(view, climb.grip) && climb.profile < profiles_.size() &&
                                    climb.time >= 0 && is_finite(climb.time) && is_finite(climb.from_host));
  }

  [[nodiscard]] Value tuning() const override {
    std::vector<Value> names;
    names.reserve(profiles_.size());
    for (const LedgeProfile& profile : profiles_) {
      names.emplace_back(profile.name);
    }
    return names;
  }

  /// Finds the climb's profile again by its name.
  Status retune(std::span<std::uint8_t> memory, const Value& old_tuning) const override {
    std::uint8_t& index = memory[offsetof(LedgeClimb, profile)];
    const std::string name = index < old_tuning.items().size() ? old_tuning.items()[index].text() : "";
    const auto found = std::find_if(profiles_.begin(), profiles_.end(),
                                    [&](const LedgeProfile& profile) { return profile.name == name; });
    if (found == profiles_.end()) {
      return Error{"it is climbing with the profile '" + name + "', and this character has no such profile"};
    }
    index = static_cast<std::uint8_t>(found - profiles_.begin());
    return {};
  }

 private:
  struct Choice {
    Refusal refusal{};
    LedgeClimb climb{};
  };

  static Status find(std::span<const std::string> names, const std::string& key, const std::string& text,
                     Name& found) {
    found = Name{text} == Name{"none"} ? Name{} : Name{text};
    if (!found || std::any_of(names.begin(), names.end(),
                              [&](const std::string& name) { return Name{name} == found; })) {
      return {};
    }
    return Error{key + ": there is no ability named '" + text + "'" +
                 suggestion(text, {names.begin(), names.end()})};
  }

  [[nodiscard]] const LedgeProfile& profile_of(const LedgeClimb& climb) const {
    return profiles_[std::min<std::size_t>(climb.profile, profiles_.size() - 1)];
  }

  /// The ability that the character is coming from. The result is the same while the start is being
  /// evaluated, and after that ability has been stopped for it.
  [[nodiscard]] const Ability* coming_from(const View& view) const {
    const Ability* current = view.current();
    return current != nullptr && current != this ? current : view.last();
  }

  [[nodiscard]] bool just_let_go(const View& view) const {
    const auto recently = [&](const Ability* ability) {
      return ability != nullptr && !view.running(*ability) && view.age(*ability) < regrab_delay;
    };
    return view.state().has(CharacterState::let_go) && !view.held() &&
           (recently(this) || recently(view.ability_of_kind("hang")) ||
            recently(view.ability_of_kind("climb")));
  }

  [[nodiscard]] Refusal filter(const View& view, const LedgeProfile& profile) const {
    if (profile.only_grounded && !view.grounded()) {
      return {Reason::not_grounded};
    }
    if (profile.coming_from) {
      const Ability* wanted = view.ability(profile.coming_from);
      if (wanted != coming_from(view) && !(wanted->keys.concurrent && view.running(*wanted))) {
        return {Reason::wrong_last_state};
      }
    }
    const bool too_fast =
        profile.max_vertical_speed > 0 && std::abs(view.vertical_speed()) > profile.max_vertical_speed;
    return too_fast ? Refusal{Reason::over_vertical_speed} : Refusal{};
  }

  /// `window` says where the character is. `hands` is the height of the ledge that it hangs from, or 0.
  [[nodiscard]] LedgeWindow window_of(const Context& context, LedgeWindow window, const LedgeProfile& profile,
                                      double hands) const {
    window.high = hands > 0 ? hands + hang_tolerance * links.scale : profile.height;
    window.low =
        hands > 0 ? hands - hang_tolerance * links.scale : profile.height - profile.ledge_exit_distance;
    window.reach = forward_length_ * profile.forward_multiplier;
    window.check_upwards = profile.check_upwards;
    window.min_depth = profile.min_depth;
    window.min_width = profile.min_width;
    cover_last_tick(context, window);
    return window;
  }

  /// Keeps whichever refusal came from the later check, because that profile came closest to a climb.
  static void keep_nearer(Refusal& kept, const Refusal& next) {
    const auto nearness = [](Reason reason) {
      return reason == Reason::no_clearance ? Reason::custom : reason;
    };
    kept = nearness(next.reason) > nearness(kept.reason) ? next : kept;
  }

  /// A broad-phase early-out that covers all the profiles' windows at once. Most ticks end here.
  [[nodiscard]] bool may_find_ledge(const Context& context) const {
    if (hand_height(context) > 0) {
      return true;
    }
    LedgeWindow all{
        .feet = front_feet(context), .forward = context.forward(), .low = longest_probe * links.scale};
    for (const LedgeProfile& profile : profiles_) {
      if (!filter(context, profile)) {
        all.low = std::min(all.low, profile.height - profile.ledge_exit_distance);
        all.high = std::max(all.high, profile.height);
        all.reach = std::max(all.reach, forward_length_ * profile.forward_multiplier);
      }
    }
    cover_last_tick(context, all);
    return all.reach > 0 && may_have_top(context, rules_, all);
  }

  /// The height above the feet of the ledge that the character hangs from. It is 0 if the character is not
  /// hanging.
  [[nodiscard]] double hand_height(const View& view) const {
    const Ability* before = coming_from(view);
    return before != nullptr ? before->traits.grip_height : 0;
  }

  [[nodiscard]] Choice choose(const Context& context, const DebugSink* debug, bool with_route) const {
    const LedgeWindow place{.feet = front_feet(context), .forward = context.forward()};
    const double hands = hand_height(context);
    Refusal nearest;
    // From a hang, if no profile's own window has the ledge, the first that is allowed climbs it anyway.
    for (std::size_t i = 0; i < profiles_.size() * (hands > 0 ? 2 : 1); ++i) {
      const std::size_t index = i % profiles_.size();
      const LedgeProfile& profile = profiles_[index];
      const Refusal filtered = filter(context, profile);
      const Ledge ledge = filtered
                              ? Ledge{filtered}
                              : find_ledge(context, rules_,
                                           window_of(context, place, profile, i == index ? 0 : hands), debug);
      Choice choice{
          ledge.refusal,
          {.grip = ledge.grip, .profile = static_cast<std::uint8_t>(index), .flags = LedgeClimb::under_way}};
      if (!choice.refusal && with_route) {
        choice.refusal = find_route(context, ledge, choice.climb, debug);
      }
      if (!choice.refusal) {
        return choice;
      }
      keep_nearer(nearest, choice.refusal);
    }
    return {nearest};
  }

  Refusal find_route(const Context& context, const Ledge& ledge, LedgeClimb& climb,
                     const DebugSink* debug) const {
    const LedgeProfile& profile = profile_of(climb);
    const WallFrame wall{context, ledge.grip};
    // A clip that is not warped lands only from the height that it was made for.
    const double height = profile.lands() ? wall.to_local(context.position()).y : -profile.height;
    const auto plan_for = [&](const Hull& hull) {
      const double out = std::max(wall_distance_ + profile.align_offset[0] + front_distance(hull),
                                  hull_reach(context, hull, wall.out) + wall_gap * links.scale);
      return plan_route(context, ledge, hull, {0, std::min(height + profile.align_offset[1], 0.0), out},
                        debug);
    };
    const Ability* stance = stance_ ? context.ability(stance_) : nullptr;
    // A character that is in the stance already must be kept in it, unless it would fit standing too.
    const bool in_stance = stance != nullptr && context.running(*stance);
    RoutePlan plan = plan_for(in_stance ? context.hull_with(nullptr) : context.hull_after());
    if (plan.refusal.reason == Reason::no_clearance && stance != nullptr && stance->keys.enabled) {
      const RoutePlan lower = plan_for(context.hull_with(stance));
      climb.mark(LedgeClimb::needs_stance, !lower.refusal);
      plan = lower.refusal ? plan : lower;
    }
    climb.route = plan.route;
    return check_fit_ || plan.refusal.reason != Reason::no_clearance ? plan.refusal : Refusal{};
  }

  LedgeRules rules_;
  ClimbPace pace_;
  std::vector<LedgeProfile> profiles_{LedgeProfile{}};
  std::string end_stance_ = "none";
  Name stance_{};
  double wall_distance_ = 0.5;
  double forward_length_ = 1;
  bool disable_collider_ = true;
  bool check_fit_ = true;
  bool track_hit_ = false;
  bool aim_at_hit_ = false;
};

}  // namespace

AbilityKind ledge_grab_kind() {
  return ability_kind<LedgeGrab>("ledge_grab",
                                 "Climbs on to a flat ledge from the ground, the air, a hold or water.");
}

}  // namespace surefoot
