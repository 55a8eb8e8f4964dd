#include "character/riding/saddle.hpp"

#include <algorithm>
#include <cmath>

#include "character/riding/kinds.hpp"
#include "character/riding/riding.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {
namespace detail {
namespace {

float rounded_up(double size) {
  const auto nearest = static_cast<float>(size);
  return nearest < size ? std::nextafter(nearest, 2 * nearest) : nearest;
}

}  // namespace

Saddle::Saddle() {
  keys.priority = 1;
  keys.concurrent = true;
  keys.start = Start::manual;
  keys.stop = Stop::manual;
  keys.overlay = "ridden";
  traits.family = saddle_family;
}

void Saddle::declare(Fields& fields) {
  fields.number(
      "height", height_, "m", {0, limits::max_hull_height},
      "The height of the rider's feet above the mount's. It is never less than the mount's radius.");
  fields.number(
      "forward", forward_, "m", {-limits::max_hull_length, limits::max_hull_length},
      "How far ahead of a long body's middle the rider sits. It is never beyond the axis of an end.");
}

Status Saddle::prepare() {
  return keys.concurrent ? Status{} : Error{"concurrent: a saddle must run alongside the other abilities"};
}

Status Saddle::check_beside(const Ability& other, const std::string& its_name) const {
  if (other.traits.family == saddle_family || other.traits.family == ride_family) {
    return Error{"type: a character with a saddle cannot ride or have a second saddle, and this one has '" +
                 its_name + "'"};
  }
  return {};
}

Refusal Saddle::can_start(const Context& context) const {
  const Request* request = context.current_request();
  if (request == nullptr || request->collider == no_collider || request->number <= 0 ||
      request->radius <= 0) {
    return {Reason::bad_request, no_collider, "only a rider starts a saddle"};
  }
  // The saddle's memory is still empty, so this is the hull without a rider.
  const Hull own = context.hull_after();
  if (own.shape != HullShape::capsule || request->radius > own.radius ||
      seat_height(context, own) + request->number >= limits::max_hull_height) {
    return {Reason::too_large};
  }
  return context.clearance(loaded(context, own, rounded_up(request->number)), context.position());
}

void Saddle::start(Context& context) const {
  const Request& request = *context.current_request();
  remember(context, {request.collider, rounded_up(request.number)});
}

bool Saddle::memory_is_sound(const View& view) const {
  const Load load = recall(view);
  return load.height >= 0 && load.height <= limits::max_hull_height;
}

Hull Saddle::loaded(const View& view, const Hull& own, double rider_height) const {
  const double top = seat_height(view, own) + rider_height;
  return rider_height > 0 && top > own.height && own.shape == HullShape::capsule ? with_height(own, top)
                                                                                 : own;
}

/// A stance lowers the seat by as much as it lowers the hull. A long body's trunk begins one radius up.
double Saddle::seat_height(const View& view, const Hull& own) const {
  return std::max(height_ + (own.height - view.settings().motor.hull.height), own.radius);
}

double Saddle::station(const Hull& hull) const {
  return hull.length > 0 ? std::clamp(forward_ / (hull.length / 2 - hull.radius), -1.0, 1.0) : 0;
}

}  // namespace detail

AbilityKind saddle_kind() {
  return ability_kind<detail::Saddle>(
      "saddle", "Lets another member of the crowd ride the character. It runs while there is a rider.");
}

}  // namespace surefoot
