#include "surefoot/events.hpp"

#include <algorithm>

namespace surefoot {

const char* to_string(EventType type) {
  constexpr std::array names{"landed",           "left_ground",     "jumped",          "fell_out",
                             "killed",           "respawned",       "ability_started", "ability_stopped",
                             "overlay_on",       "overlay_off",     "height_adjusted", "trigger_entered",
                             "trigger_left",     "launched",        "crushed",         "stuck",
                             "unknown_button",   "unknown_request", "input_refused",   "custom",
                             "memory_too_small", "limit_reached",   "request_refused", "modifier_ended",
                             "move_ended"};
  static_assert(names.size() == static_cast<std::size_t>(EventType::move_ended) + 1);
  return names[static_cast<std::size_t>(type)];
}

const Event* Events::find(EventType type) const {
  const Event* found =
      std::find_if(begin(), end(), [type](const Event& event) { return event.type == type; });
  return found != end() ? found : nullptr;
}

void Events::add(const Event& event) {
  if (size_ < capacity) {
    list_[size_++] = event;
  } else {
    ++dropped_;
  }
}

void Events::drop_first(std::size_t count) {
  std::copy(begin() + count, end(), list_.data());
  size_ -= static_cast<std::uint32_t>(count);
  dropped_ = 0;
}

}  // namespace surefoot
