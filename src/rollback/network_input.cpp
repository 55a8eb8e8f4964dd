#include "surefoot/network_input.hpp"

#include <algorithm>
#include <cmath>

#include "character/input_checks.hpp"
#include "math/float_mode.hpp"
#include "rollback/input_codec.hpp"

namespace surefoot {
namespace {

/// The sum of all an input's numbers must be usable, so each is held well below that limit.
constexpr double max_input_number = 1e9;

double rounded_to_step(double number) {
  return std::floor(number / detail::input_step + 0.5) * detail::input_step;
}

bool is_safe(double number) { return std::abs(number) <= max_input_number; }
bool is_safe(Vec3 v) { return is_safe(v.x) && is_safe(v.y) && is_safe(v.z); }
double safe_or_zero(double number) { return is_safe(number) ? number : 0; }

template <class T>
std::optional<T> if_safe(const std::optional<T>& value) {
  return value && is_safe(*value) ? value : std::nullopt;
}

Request safe_request(const Request& request, const InputPolicy& policy) {
  const bool is_forced = request.action == Action::force_start || request.action == Action::force_stop;
  if (is_forced || request.action > Action::react || !policy.requests.contains(request.target)) {
    return {};
  }
  const bool keeps_details = policy.request_details && is_safe(request.point) && is_safe(request.direction) &&
                             is_safe(request.number);
  return keeps_details ? Request{request.action,    request.target, request.point,
                                 request.direction, request.number, request.collider}
                       : Request{request.action, request.target};
}

}  // namespace

Input quantized(Input input) {
  const detail::StandardFloatMode float_mode;
  input.move = {rounded_to_step(input.move.right), rounded_to_step(input.move.forward)};
  input.turn = rounded_to_step(input.turn);
  for (std::optional<double>* angle : {&input.yaw, &input.pitch}) {
    *angle = *angle ? std::optional{rounded_to_step(**angle)} : std::nullopt;
  }
  return input;
}

// The result is built from nothing, so a field that Input gains is left out until it is listed here.
Input made_safe(const Input& input, const InputPolicy& policy) {
  const detail::StandardFloatMode float_mode;
  Input safe{.move = {safe_or_zero(input.move.right), safe_or_zero(input.move.forward)},
             .buttons = input.buttons,
             .yaw = if_safe(input.yaw),
             .pitch = if_safe(input.pitch),
             .turn = safe_or_zero(input.turn),
             .lock_on = if_safe(input.lock_on)};
  std::transform(input.axes.begin(), input.axes.end(), safe.axes.begin(), [](Axis axis) {
    return Axis{axis.name, is_safe(axis.value) ? std::clamp(axis.value, -1.0F, 1.0F) : 0};
  });
  std::transform(input.requests.begin(), input.requests.end(), safe.requests.begin(),
                 [&](const Request& request) { return safe_request(request, policy); });
  if (policy.max_root_motion > 0) {
    safe.clip_time = if_safe(input.clip_time);
    if (const auto& motion = input.root_motion;
        motion && is_safe(motion->translation) && is_safe(motion->yaw)) {
      const double distance = length(motion->translation);
      safe.root_motion = {
          motion->translation * (distance > policy.max_root_motion ? policy.max_root_motion / distance : 1),
          motion->yaw};
    }
  }
  const Range& heights = policy.end_cap_heights;
  if (auto caps = input.end_caps; caps && heights.max > 0 && is_safe((*caps)[0]) && is_safe((*caps)[1])) {
    // Only the higher cap decides the hull's height.
    Vec3& top = (*caps)[(*caps)[0].y < (*caps)[1].y ? 1 : 0];
    top.y = std::max(top.y, heights.min);
    for (Vec3& cap : *caps) {
      cap.y = std::min(cap.y, heights.max);
    }
    safe.end_caps = caps;
  }
  return safe;
}

}  // namespace surefoot
