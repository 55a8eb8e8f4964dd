#include "surefoot/fixed_step.hpp"

#include <algorithm>

namespace surefoot {
namespace {

/// This tolerance lets frames that sum to a whole tick run it, however the sum rounds (ticks).
constexpr double rounding = 1e-9;

/// Adds to `to` each of `names` whose presence in `other` equals `in_other`.
void add_where(ButtonSet& to, const ButtonSet& names, const ButtonSet& other, bool in_other) {
  for (const Name name : names) {
    if (other.contains(name) == in_other) {
      static_cast<void>(to.insert(name));
    }
  }
}

}  // namespace

bool Input::hold(Name button, bool down) {
  if (down) {
    return buttons.insert(button);
  }
  ButtonSet rest;
  add_where(rest, buttons, ButtonSet{button}, false);
  buttons = rest;
  return true;
}

bool Input::request(const Request& wanted) {
  for (Request& slot : requests) {
    if (!slot.target) {
      slot = wanted;
      return true;
    }
  }
  return false;
}

FixedStep::FixedStep(double hz, int max_ticks)
    : dt_{1 / (hz >= 1 && hz <= 10000 ? hz : 60)}, max_accumulated_{std::max(max_ticks, 1) * dt_} {}

void FixedStep::add_frame(double seconds, const Input& input) {
  accumulated_ += is_finite(seconds) ? std::max(seconds, 0.0) : 0;
  accumulated_ = accumulated_ < max_accumulated_ + dt_ ? accumulated_ : max_accumulated_;
  const Input earlier = waiting_;
  add_where(pressed_, input.buttons, earlier.buttons, false);
  ButtonSet let_go;
  add_where(let_go, earlier.buttons, input.buttons, false);
  add_where(released_, let_go, last_buttons_, true);

  waiting_ = input;
  waiting_.yaw = input.yaw ? input.yaw : earlier.yaw;
  waiting_.pitch = input.pitch ? input.pitch : earlier.pitch;
  waiting_.turn += input.yaw ? 0 : earlier.turn;
  if (earlier.root_motion) {
    const RootMotion later = input.root_motion.value_or(RootMotion{});
    const Vec3 onward = rotate(rotation_about({0, 1, 0}, earlier.root_motion->yaw), later.translation);
    waiting_.root_motion = {earlier.root_motion->translation + onward, earlier.root_motion->yaw + later.yaw};
  }
  for (const Request& request : input.requests) {
    if (request.target && request_count_ < requests_.size()) {
      requests_[request_count_++] = request;
    } else if (request.target) {
      ++dropped_requests_;
    }
  }
  waiting_.requests = {};
}

std::optional<Input> FixedStep::next() {
  if (accumulated_ < dt_ * (1 - rounding)) {
    return std::nullopt;
  }
  accumulated_ -= dt_;
  // A button that was released and pressed again is up in this tick, and its press waits for the next tick.
  Input input = waiting_;
  input.buttons = {};
  add_where(input.buttons, waiting_.buttons, released_, false);
  add_where(input.buttons, pressed_, released_, false);
  ButtonSet still_pressed;
  add_where(still_pressed, pressed_, released_, true);
  ButtonSet still_released;
  add_where(still_released, input.buttons, waiting_.buttons, false);
  pressed_ = still_pressed;
  released_ = still_released;
  last_buttons_ = input.buttons;

  waiting_.yaw = waiting_.pitch = std::nullopt;
  waiting_.turn = 0;
  const std::size_t taken = std::min(request_count_, input.requests.size());
  std::copy_n(requests_.data(), taken, input.requests.data());
  std::copy(requests_.data() + taken, requests_.data() + request_count_, requests_.data());
  request_count_ -= taken;
  waiting_.root_motion = input.root_motion ? std::optional{RootMotion{}} : std::nullopt;
  return input;
}

double FixedStep::fraction() const { return std::clamp(accumulated_ / dt_, 0.0, 1.0); }

}  // namespace surefoot
