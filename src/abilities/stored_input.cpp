// Quick Start, Quick Stop and Quick Turn. They tell the animator of a sudden change, and move nothing.
#include <algorithm>
#include <array>

#include "abilities/kinds.hpp"

namespace surefoot {
namespace {

/// The move input is sampled this often, so that "sudden" means the same at every tick rate (s).
constexpr double sample_period = 0.03;
/// A stick under this length is at rest.
constexpr double rest_length = 0.1;
/// A stored direction is a unit vector times this.
constexpr double sample_scale = 127;

enum class Change : std::uint8_t { start, stop, turn };

using Sample = std::array<std::int8_t, 2>;
/// The latest samples of the stick, from the newest to the oldest.
using History = std::array<Sample, 3>;

template <Change Wanted>
class StoredInput final : public AbilityWithMemory<History> {
 public:
  StoredInput() {
    // A reversal passes through rest, so a turn must outrank the stop and the start that it looks like.
    keys.priority = 2 + static_cast<int>(Wanted);
    keys.index = std::array{animator_index::quick_start, animator_index::quick_stop,
                            animator_index::quick_turn}[static_cast<std::size_t>(Wanted)];
    keys.state = Wanted == Change::stop ? animator_state::idle : animator_state::locomotion;
    traits.family = stored_input_family;
    traits.needs_ground = true;
    traits.needs_move = Wanted != Change::stop;
  }

  void declare(Fields& fields) override {
    fields.number("threshold", threshold_, "", {2 * rest_length, 1},
                  "A stick pushed this far is at full input.");
    fields.number("duration", duration_, "s", {0, 60}, "How long the ability runs.");
    if constexpr (Wanted == Change::turn) {
      fields.number("angle", angle_, "degrees", {1, 180}, "The smallest change of direction that counts.");
    }
  }

  Status prepare() override {
    cos_angle_ = sin_cos_degrees(angle_).cos;
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const auto history = recall(context);
    const Vec3 now = stick(context);
    const bool sudden = std::any_of(history.begin(), history.end(), [&](Sample past) {
      return is_sudden({past[0] / sample_scale, 0, past[1] / sample_scale}, now);
    });
    return sudden ? Refusal{} : Refusal{Reason::no_sudden_input};
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return !context.grounded() || context.has_move_input() != traits.needs_move ||
           context.age(*this) >= duration_;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override {
    return !view.running(*this) && recall(view) == History{};
  }

  /// Clears the history, so that one sudden change starts the ability only once.
  void start(Context& context) const override {
    History history;
    history.fill(sample(context));
    remember(context, history);
  }

  void observe(Context& context) const override {
    const double time = context.state().time;
    const auto samples_by = [](double at) { return static_cast<std::int64_t>(at * (1 / sample_period)); };
    const std::int64_t due = samples_by(time) - samples_by(time - context.dt());
    if (due > 0) {
      auto history = recall(context);
      for (std::int64_t i = 0; i < std::min<std::int64_t>(due, 3); ++i) {
        history = {sample(context), history[0], history[1]};
      }
      remember(context, history);
    }
  }

 private:
  /// Reads the stick itself rather than the world-space direction, so that swinging the camera does not count
  /// as a turn.
  static Vec3 stick(const Context& context) {
    const Vec3 given{context.input().move.right, 0, context.input().move.forward};
    return length_squared(given) > 1 ? normalized(given) : given;
  }

  static Sample sample(const Context& context) {
    const Vec3 scaled = stick(context) * sample_scale;
    return {static_cast<std::int8_t>(scaled.x), static_cast<std::int8_t>(scaled.z)};
  }

  [[nodiscard]] bool is_sudden(Vec3 past, Vec3 now) const {
    // Storing a sample shortens it by up to this much.
    const double min_length = threshold_ - 2 / sample_scale;
    const auto full = [min_length](Vec3 v) { return length_squared(v) >= min_length * min_length; };
    switch (Wanted) {
      case Change::start:
        return length_squared(past) < rest_length * rest_length && full(now);
      case Change::stop:
        return now == Vec3{} && full(past);
      case Change::turn:
        break;
    }
    return full(past) && full(now) && dot(normalized(past), normalized(now)) <= cos_angle_;
  }

  double threshold_ = 0.8;
  double duration_ = 0.25;
  double angle_ = 135;
  double cos_angle_ = 0;
};

}  // namespace

AbilityKind quick_start_kind() {
  return ability_kind<StoredInput<Change::start>>(
      "quick_start", "Starts when the move input goes suddenly from rest to full.");
}
AbilityKind quick_stop_kind() {
  return ability_kind<StoredInput<Change::stop>>("quick_stop", "Starts when full move input suddenly ends.");
}
AbilityKind quick_turn_kind() {
  return ability_kind<StoredInput<Change::turn>>("quick_turn",
                                                 "Starts when full move input suddenly reverses.");
}

}  // namespace surefoot
