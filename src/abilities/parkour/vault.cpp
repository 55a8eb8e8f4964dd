#include <algorithm>

#include "abilities/parkour/vault_plan.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// A vault that follows the host's root motion goes on at its own pace after this many times its own length.
constexpr double host_patience = 4;

class Vault final : public AbilityWithMemory<VaultMemory> {
 public:
  Vault() {
    keys.priority = 74;
    keys.group = "stance";
    keys.inputs = {"jump"};
    keys.start = Start::button_down;
    keys.index = animator_index::vault;
    keys.state = animator_state::jump;
    keys.automatic_in = {"jump", "fall"};
    traits.family = parkour_family;
    traits.holds = true;
    traits.has_handhold = true;
    traits.tucks = true;
    traits.height_adjustment = -0.9;
    traits.memory_while_running = true;
    traits.also_automatic = true;
    traits.buffer_time = 0.25;
  }

  void declare(Fields& fields) override {
    fields.flag("automatic", automatic_, "Start whenever the move input leads into an obstacle.");
    fields.number("min_height", limits_.min_height, "m", probe_lengths, "A lower obstacle is not vaulted.");
    fields.number("max_height", limits_.max_height, "m", probe_lengths,
                  "The highest top or sill, above the floor at its foot.");
    fields.number("max_depth", limits_.max_depth, "m", probe_lengths,
                  "The deepest top, measured square to the obstacle's face.");
    fields.number("max_angle", limits_.max_angle, "degrees", {0, 75},
                  "The approach may be this far from head-on.");
    fields.names("tags", limits_.tags, "If any tags are given, the top must have one of them.");
    fields.number("reach", limits_.reach, "m", probe_lengths,
                  "How far in front of the hull an obstacle is found, from rest.");
    fields.number("lead_time", limits_.lead_time, "s", {0, 1},
                  "The reach grows by the distance that the character covers in this time.");
    fields.number("min_speed", limits_.min_speed, "m/s", move_speeds,
                  "A slower character crosses at this speed.");
    fields.number("climb_speed", limits_.climb_speed, "m/s", move_speeds,
                  "The limit of the mean vertical speed, on the way up and on the way down.");
    fields.number("height_adjustment", traits.height_adjustment, "m", {-100, 0},
                  "Added to the hull's height during the vault, so that it fits through a window.");
    fields.flag("needs_floor", limits_.needs_floor,
                "Refuse unless there is a floor behind the obstacle, at most `max_height` below its foot.");
    fields.track(
        "root_motion", track_,
        "A clip whose forward motion sets the pace along the path. A track is warped to the obstacle.");
  }

  Status prepare() override {
    if (limits_.max_height < limits_.min_height) {
      return Error{"max_height: is below min_height"};
    }
    if (!track_.keys.empty() && (track_.keys.back()[0] <= 0 || track_.keys.back()[3] >= 0)) {
      return Error{"root_motion: must take some time, and end further along -Z than 0"};
    }
    return {};
  }

  Status find_others(std::span<const std::string> names) override {
    stances_.find(names);
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    if (context.cause() == Cause::automatic) {
      if (!automatic_ && (context.state().active & links.automatic_in) == 0 && !is_in_aerial_move(context)) {
        return {Reason::not_airborne};
      }
      if (!context.has_move_input()) {
        return {Reason::no_move_input};
      }
    }
    return has_hands_full(context) ? Refusal{Reason::not_grounded} : can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    VaultMemory vault;
    const Refusal crawling = stances_.refuse_if_below(context, context.hull_after());
    return crawling ? crawling : plan_vault(context, limits_, vault);
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto vault = recall(context);
    return vault.time >= vault.path.duration() || vault.is_blocked != 0 || torn_off(context, vault.grip);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& /*next*/) const override {
    return false;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void start(Context& context) const override {
    if (VaultMemory vault; !plan_vault(context, limits_, vault)) {
      remember(context, vault);
      context.set_velocity({});
      context.leave_ground();
    }
  }

  void stop(Context& context) const override {
    const auto vault = recall(context);
    const Vec3 thrown = context.state().momentum;
    const double speed = vault.is_blocked != 0 ? 0 : vault.speed;
    if (!on_jump_pad(context) || thrown == Vec3{}) {
      context.drive(thrown - WallFrame{context, vault.grip}.out * speed, thrown);
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto vault = recall(context);
    const VaultPath& path = vault.path;
    const WallFrame frame{context, vault.grip};
    const double before = vault.time;
    vault.time = next_time(context, vault);
    vault.clock += context.dt();

    Vec3 feet = context.position();
    Vec3 goal = feet;
    for (int i = 1; i <= VaultPath::last_node && path.time_of(i - 1) <= vault.time; ++i) {
      if (const double end = path.time_of(i); end >= before) {
        const double left = end > vault.time ? (end - vault.time) / (end - path.time_of(i - 1)) : 0;
        goal = frame.to_world(path.node(i) + (path.node(i - 1) - path.node(i)) * left);
        feet = context.motor().slide(context.probe(), feet, goal);
      }
    }
    vault.is_blocked = length(goal - feet) > context.hull().radius ? 1 : 0;
    // The rest of the last tick is spent running on, so that the distance does not depend on the tick rate.
    const double spare = std::clamp(vault.time - path.duration(), 0.0, context.dt());
    feet = context.motor().slide(context.probe(), feet, feet - frame.out * (vault.speed * spare));
    if (vault.is_hurdle != 0 && vault.time >= path.duration()) {
      // A deck may have tilted since the path was planned.
      const Vec3 drop = frame.up * -context.settings().motor.settings.step_height;
      const auto floor = context.probe().sweep(context.hull(), feet, drop);
      feet += drop * (floor ? floor->fraction : 0);
    }
    hold_at(context, motion, feet);
    motion.airborne = vault.time < path.duration();
    ease_yaw(context, vault.grip.yaw, facing_rate);
    context.marks().hit = vault.grip.point;
    remember(context, vault);
  }

  void animate(const View& view, Animator& animator) const override {
    const auto vault = recall(view);
    animator.ability_int_data = keys.int_data + vault.is_hurdle;
    animator.ability_float_data = vault.time < vault.path.duration() ? vault.time / vault.path.duration() : 1;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto vault = recall(view);
    const auto& [stops, times] = vault.path;
    const auto is_near = [](Vec3 stop) { return length(stop) < Range::limit; };
    return !view.running(*this) ||
           (is_sound(view, vault.grip) && is_valid_time(vault.time) && is_valid_time(vault.clock) &&
            std::all_of(stops.begin(), stops.end(), is_near) && times[0] >= 0 && times[1] >= times[0] &&
            times[2] >= times[1] && is_valid_time(times[2]) && vault.speed >= 0 &&
            vault.speed < Range::limit && vault.is_hurdle <= 1);
  }

 private:
  /// The time along the path at the end of this tick. Root motion changes the pace, and never the path.
  [[nodiscard]] double next_time(const Context& context, const VaultMemory& vault) const {
    const double duration = vault.path.duration();
    if (!track_.keys.empty()) {
      const auto& last = track_.keys.back();
      const double clock = vault.clock + context.dt();
      const double share = clock < last[0] - time_rounding ? track_.at(clock).translation.z / last[3] : 1;
      return std::clamp(share * duration, vault.time, std::max(duration, vault.time));
    }
    const Input& input = context.input();
    // In the tick that starts the vault, the host's values still describe the previous clip.
    if (track_.host && input.root_motion && vault.clock > 0 && input.clip_time.value_or(0) < 1 &&
        vault.clock < host_patience * duration) {
      const double distance = vault.path.stops[0].z - vault.path.stops[3].z;
      return vault.time + duration * std::clamp(-input.root_motion->translation.z / distance, 0.0, 1.0);
    }
    return vault.time + context.dt();
  }

  bool automatic_ = false;
  VaultLimits limits_;
  Stances stances_;
  Track track_;
};

}  // namespace

AbilityKind vault_kind() {
  return ability_kind<Vault>("vault", "Goes over a thin obstacle or through a window, and keeps its speed.");
}

}  // namespace surefoot
