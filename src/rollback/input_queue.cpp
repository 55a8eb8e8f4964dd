#include <algorithm>
#include <utility>

#include "character/input_checks.hpp"
#include "surefoot/prediction.hpp"

namespace surefoot {
namespace {

constexpr std::uint32_t max_capacity = 65536;
/// A margin fits in a signed byte.
constexpr std::int8_t max_margin = 127;

}  // namespace

InputQueue::InputQueue(std::uint32_t first_tick, std::uint32_t capacity)
    : waiting_(std::clamp<std::uint32_t>(capacity, 1, max_capacity)),
      next_{first_tick},
      newest_{std::int64_t{first_tick} - 1} {
  margins_.fill(max_margin);
}

void InputQueue::add(const InputRun& run) {
  std::uint64_t tick = run.first_tick;
  for (const Input& input : run.inputs) {
    if (tick >= next_ && tick - next_ < waiting_.size()) {
      std::optional<Input>& slot = waiting_[static_cast<std::size_t>(tick % waiting_.size())];
      slot = slot.value_or(input);
    }
    newest_ = std::max(
        newest_, std::min<std::int64_t>(static_cast<std::int64_t>(tick++), std::int64_t{next_} + max_margin));
  }
}

bool InputQueue::ready() const { return waiting_[next_ % waiting_.size()].has_value(); }

int InputQueue::margin() const { return *std::min_element(margins_.begin(), margins_.end()); }

Input InputQueue::take() {
  margins_[next_ % margins_.size()] =
      static_cast<std::int8_t>(std::clamp<std::int64_t>(newest_ - next_, -max_margin, max_margin));
  const std::optional<Input> input = std::exchange(waiting_[next_++ % waiting_.size()], std::nullopt);
  if (!input) {
    ++missed_;
    return held_;
  }
  held_ = detail::held_part_of(*input);
  return *input;
}

}  // namespace surefoot
