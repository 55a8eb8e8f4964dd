#include <algorithm>

#include "abilities/moves.hpp"

namespace surefoot {
namespace {

/// Ages count whole milliseconds, so in a shorter tick an age of 0 does not show a fresh start (s).
constexpr double age_resolution = 0.001;

struct Cost {
  /// The name of the ability that has this cost.
  std::string name;
  double to_start = 0;
  double per_second = 0;
  AbilityId id = no_ability;

  void declare(Fields& fields) {
    fields.number("to_start", to_start, "", at_least(0),
                  "The stamina used when the ability of this name starts.");
    fields.number(
        "per_second", per_second, "1/s", at_least(0),
        "The stamina used each second while the ability runs. The ability stops when none is left.");
  }
};

struct StaminaMemory {
  float spent = 0;
  /// The time until recovery begins (s).
  float wait = 0;
  /// The abilities that were paid for in the last tick, and `exhausted`.
  AbilityMask running = 0;
};

class Stamina final : public AbilityWithMemory<StaminaMemory> {
 public:
  Stamina() {
    keys.priority = 5;
    keys.concurrent = true;
    traits.memory_outlasts_change = true;
  }

  void declare(Fields& fields) override {
    fields.number("capacity", capacity_, "", {0.001, 1e6}, "The initial stamina, which is also the maximum.");
    fields.number("recovery", recovery_, "1/s", at_least(0),
                  "The stamina regained each second while no ability with a cost is running.");
    fields.number("recovery_delay", recovery_delay_, "s", {0, move_duration.max},
                  "The time before recovery begins.");
    fields.number(
        "second_wind", second_wind_, "", {0, 1},
        "After stamina runs out, no ability with a cost can start until this fraction is regained.");
    fields.groups("costs", costs_);
  }

  Status find_others(std::span<const std::string> names) override {
    for (Cost& cost : costs_) {
      const auto same = [&cost](const std::string& name) { return Name{name} == Name{cost.name}; };
      const auto found = std::find_if(names.begin(), names.end(), same);
      if (found == names.end()) {
        return Error{"costs." + cost.name + ": the character has no ability named '" + cost.name + "'" +
                     suggestion(cost.name, {names.begin(), names.end()})};
      }
      if (cost.to_start > capacity_) {
        return Error{"costs." + cost.name + ".to_start: is more than the capacity, " + to_string(capacity_) +
                     ", so the ability could never start"};
      }
      cost.id = static_cast<AbilityId>(found - names.begin());
    }
    return {};
  }

  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override {
    return std::any_of(costs_.begin(), costs_.end(), [&](const Cost& cost) {
      if (cost.id != other.links.id) {
        return false;
      }
      const auto memory = recall(view);
      return (memory.running & exhausted) != 0 || capacity_ - memory.spent < cost.to_start;
    });
  }
  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  void observe(Context& context) const override {
    const auto before = recall(context);
    Memory memory{before.spent, before.wait, before.running & exhausted};
    double spent = memory.spent;
    for (const Cost& cost : costs_) {
      const AbilityMask own = AbilityMask{1} << cost.id;
      if ((context.state().active & own) != 0) {
        const bool restarted = context.state().ability_ages[cost.id] == 0 && context.dt() >= age_resolution;
        spent +=
            ((before.running & own) == 0 || restarted ? cost.to_start : 0) + cost.per_second * context.dt();
        memory.running |= own;
      }
    }
    if ((memory.running & ~exhausted) != 0) {
      memory.wait = static_cast<float>(recovery_delay_);
    } else {
      spent -= recovery_ * std::max(0.0, context.dt() - memory.wait);
      memory.wait = static_cast<float>(std::max(0.0, memory.wait - context.dt()));
    }
    memory.spent = static_cast<float>(std::clamp(spent, 0.0, capacity_));
    if (spent >= capacity_) {
      memory.running |= exhausted;
      stop_drains(context);
    } else if (capacity_ - memory.spent >= second_wind_ * capacity_) {
      memory.running &= ~exhausted;
    }
    remember(context, memory);
  }

  void describe(const View& view, Condition& condition) const override {
    condition.stamina = std::max(0.0, 1 - recall(view).spent / capacity_);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = recall(view);
    return memory.spent >= 0 && is_finite(memory.spent) && is_valid_time(memory.wait);
  }

 private:
  static constexpr AbilityMask exhausted = AbilityMask{1} << max_abilities;

  void stop_drains(Context& context) const {
    for (const Cost& cost : costs_) {
      if (cost.per_second > 0) {
        context.try_request({Action::stop, Name{cost.name}});
      }
    }
  }

  double capacity_ = 100;
  double recovery_ = 40;
  double recovery_delay_ = 0.5;
  double second_wind_ = 0.3;
  std::vector<Cost> costs_;
};

}  // namespace

AbilityKind stamina_kind() {
  return ability_kind<Stamina>("stamina",
                               "A pool of stamina that other abilities use. It blocks an ability whose cost "
                               "is more than what is left.");
}

}  // namespace surefoot
