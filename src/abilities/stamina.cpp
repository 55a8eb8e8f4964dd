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
  /// One bit for each ability that was paid for in the last tick, and one for `exhausted`.
  std::array<std::uint32_t, 3> bits{};

  [[nodiscard]] bool has(std::size_t place) const { return (bits[place / 32] >> (place % 32) & 1U) != 0; }
  void set(std::size_t place) { bits[place / 32] |= 1U << (place % 32); }
};

/// Stored states have `exhausted` at this bit, so abilities from this id on take the bit after their own.
constexpr std::size_t exhausted = 24;
std::size_t paid_bit(AbilityId id) { return id < exhausted ? id : id + 1U; }

class Stamina final : public Ability {
 public:
  Stamina() {
    keys.priority = 5;
    keys.concurrent = true;
    traits.observes = true;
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
    // Most characters need only the first word of bits.
    traits.memory = names.size() > exhausted ? sizeof(StaminaMemory) : short_size;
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
      const auto memory = read(memory_bytes(view));
      return memory.has(exhausted) || capacity_ - memory.spent < cost.to_start;
    });
  }
  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }

  void observe(Context& context) const override {
    const StaminaMemory before = read(memory_bytes(context));
    StaminaMemory memory{before.spent, before.wait};
    double spent = memory.spent;
    bool is_paying = false;
    for (const Cost& cost : costs_) {
      if ((context.state().active >> cost.id & 1U) != 0) {
        const bool restarted = context.state().ability_ages[cost.id] == 0 && context.dt() >= age_resolution;
        spent += (!before.has(paid_bit(cost.id)) || restarted ? cost.to_start : 0) +
                 cost.per_second * context.dt();
        memory.set(paid_bit(cost.id));
        is_paying = true;
      }
    }
    if (is_paying) {
      memory.wait = static_cast<float>(recovery_delay_);
    } else {
      spent -= recovery_ * std::max(0.0, context.dt() - memory.wait);
      memory.wait = static_cast<float>(std::max(0.0, memory.wait - context.dt()));
    }
    memory.spent = static_cast<float>(std::clamp(spent, 0.0, capacity_));
    if (spent >= capacity_) {
      memory.set(exhausted);
      stop_drains(context);
    } else if (before.has(exhausted) && capacity_ - memory.spent < second_wind_ * capacity_) {
      memory.set(exhausted);
    }
    write(memory_bytes(context), memory);
  }

  /// The capacity, and then each ability with a cost and its id.
  [[nodiscard]] Value tuning() const override {
    std::vector<Value> items{capacity_};
    for (const Cost& cost : costs_) {
      items.push_back(Value::list({cost.name, cost.id}));
    }
    return items;
  }

  /// Keeps the share of the pool that is left, and which abilities have been paid for.
  Status retune(std::span<std::uint8_t> bytes, const Value& old_tuning) const override {
    const std::vector<Value>& old = old_tuning.items();
    if (old.empty() || !(old[0].number() > 0)) {
      return Error{"its capacity is missing"};
    }
    const StaminaMemory before = read(bytes);
    StaminaMemory memory{static_cast<float>(before.spent * (capacity_ / old[0].number())), before.wait};
    if (before.has(exhausted)) {
      memory.set(exhausted);
    }
    for (const Cost& cost : costs_) {
      const auto was_paid = [&](const Value& entry) {
        const std::vector<Value>& pair = entry.items();
        return pair.size() == 2 && pair[0].text() == cost.name && pair[1].number() >= 0 &&
               pair[1].number() < max_abilities &&
               before.has(paid_bit(static_cast<AbilityId>(pair[1].number())));
      };
      if (std::any_of(old.begin(), old.end(), was_paid)) {
        memory.set(paid_bit(cost.id));
      }
    }
    write(bytes, memory);
    return {};
  }

  void describe(const View& view, Condition& condition) const override {
    condition.stamina = std::max(0.0, 1 - read(memory_bytes(view)).spent / capacity_);
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto memory = read(memory_bytes(view));
    return memory.spent >= 0 && is_finite(memory.spent) && is_valid_time(memory.wait);
  }

 private:
  // The two sizes are constants, so that no copy needs a call.
  static constexpr std::size_t short_size = offsetof(StaminaMemory, bits) + sizeof(std::uint32_t);

  static StaminaMemory read(std::span<const std::uint8_t> bytes) {
    StaminaMemory memory;
    void* const to = &memory;
    bytes.size() == short_size ? std::memcpy(to, bytes.data(), short_size)
                               : std::memcpy(to, bytes.data(), sizeof memory);
    return memory;
  }
  static void write(std::span<std::uint8_t> bytes, const StaminaMemory& memory) {
    bytes.size() == short_size ? std::memcpy(bytes.data(), &memory, short_size)
                               : std::memcpy(bytes.data(), &memory, sizeof memory);
  }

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
