#include "surefoot/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot {
namespace {

constexpr std::uint32_t max_history = 65536;
/// A remaining correction below this is dropped, so that the drawn pose becomes exact (m and degrees).
constexpr double min_offset = 1e-5;

}  // namespace

Predictor::Predictor(Character character, double dt, std::uint32_t first_tick, PredictionSettings settings)
    : character_{std::move(character)},
      dt_{dt},
      settings_{settings},
      next_{first_tick},
      first_unconfirmed_{first_tick},
      history_(std::clamp<std::uint32_t>(settings.history, 1, max_history)) {}

const Events& Predictor::step(const GeometrySource& world, const Input& input, const World& movers) {
  std::vector<MoverState>& kept = history_[place(next_)].movers;
  const Events& events = step(world, input);
  movers.save_movers(kept);
  return events;
}

const Events& Predictor::step(const GeometrySource& world, const Input& input) {
  Past& past = history_[place(next_++)];
  past.input = input;
  past.movers.clear();
  const Events& events = character_.step(world, input, dt_);
  past.state = character_.state();

  previous_offset_ = offset_;
  if (length(offset_.position) + std::abs(offset_.yaw) < min_offset ||
      events.find(EventType::respawned) != nullptr) {
    offset_ = previous_offset_ = {};
  } else {
    const double left = decay(settings_.smoothing * dt_);
    offset_ = {offset_.position * left, offset_.yaw * left};
  }
  return events;
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, World& world) {
  return reconcile(
      tick, state, [&world](std::uint32_t) -> const GeometrySource& { return world; }, world);
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at,
                                World& movers) {
  bool rewound = false;
  const auto rewind = [&](std::uint32_t past) -> const GeometrySource& {
    if (!std::exchange(rewound, true)) {
      movers.save_movers(present_movers_);
    }
    // This cannot fail, because the world itself saved these movers.
    static_cast<void>(movers.restore_movers(history_[place(past)].movers));
    return world_at(past);
  };
  const Correction correction = reconcile(tick, state, std::cref(rewind));
  if (rewound) {
    static_cast<void>(movers.restore_movers(present_movers_));
  }
  return correction;
}

Correction Predictor::reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at) {
  using Outcome = Correction::Outcome;
  if (tick < first_unconfirmed_) {
    return {Outcome::stale};
  }
  const bool ahead = tick >= next_;
  if (!ahead && next_ - tick > history_.size()) {
    return {Outcome::too_old};
  }
  first_unconfirmed_ = tick + 1;
  Correction correction{ahead ? Outcome::jumped : Outcome::corrected};
  if (!ahead) {
    correction.field = first_difference(history_[place(tick)].state, state);
    if (correction.field == nullptr) {
      return {Outcome::agreed};
    }
  }

  const Vec3 was_at = character_.position();
  const Vec3 came_from = character_.previous_pose().position;
  const double faced = character_.yaw();
  character_.restore(state);
  next_ = ahead ? tick + 1 : next_;
  for (std::uint32_t again = tick + 1; again != next_; ++again, ++correction.replayed) {
    Past& past = history_[place(again)];
    character_.step(world_at(again), past.input, dt_);
    past.state = character_.state();
  }

  const Vec3 back = was_at - character_.position();
  const double turn_back = wrap_degrees(faced - character_.yaw());
  correction.distance = length(back);
  offset_ = {offset_.position + back, wrap_degrees(offset_.yaw + turn_back)};
  previous_offset_ = {previous_offset_.position + (came_from - character_.previous_pose().position),
                      previous_offset_.yaw + turn_back};
  if (!(settings_.smoothing > 0) || !(length(offset_.position) <= settings_.snap_distance)) {
    offset_ = previous_offset_ = {};
  }
  return correction;
}

InputRun Predictor::unconfirmed(std::uint32_t most) const {
  const std::uint32_t count =
      std::min({next_ - first_unconfirmed_, most, static_cast<std::uint32_t>(history_.size())});
  InputRun run{next_ - count, {}};
  run.inputs.reserve(count);
  for (std::uint32_t tick = run.first_tick; tick != next_; ++tick) {
    run.inputs.push_back(history_[place(tick)].input);
  }
  return run;
}

Pose Predictor::pose_at(double fraction) const {
  const Pose pose = character_.pose_at(fraction);
  const Offset& from = previous_offset_;
  const double yaw = from.yaw + wrap_degrees(offset_.yaw - from.yaw) * fraction;
  return {pose.position + from.position + (offset_.position - from.position) * fraction,
          pose.rotation * rotation_about({0, 1, 0}, yaw)};
}

InputQueue::InputQueue(std::uint32_t first_tick, std::uint32_t capacity)
    : waiting_(std::clamp<std::uint32_t>(capacity, 1, max_history)), next_{first_tick} {}

void InputQueue::add(const InputRun& run) {
  std::uint64_t tick = run.first_tick;
  for (const Input& input : run.inputs) {
    if (tick >= next_ && tick - next_ < waiting_.size()) {
      std::optional<Input>& slot = waiting_[static_cast<std::size_t>(tick % waiting_.size())];
      slot = slot.value_or(input);
    }
    ++tick;
  }
}

bool InputQueue::ready() const { return waiting_[next_ % waiting_.size()].has_value(); }

Input InputQueue::take() {
  const std::optional<Input> input = std::exchange(waiting_[next_++ % waiting_.size()], std::nullopt);
  if (!input) {
    ++missed_;
    return held_;
  }
  for_each_input_field([&](auto field) {
    if (field.role == InputRole::held) {
      held_.*field.member = (*input).*field.member;
    }
  });
  return *input;
}

}  // namespace surefoot
