#include "motor/long_body/balance.hpp"

#include "collision/long_body/trunk.hpp"

namespace surefoot::detail {
namespace {

/// The ground under the middle, as an upright hull with the same footing would find it.
Support ground_under_the_middle(const Spine& spine) {
  const MotorBody& body = spine.body();
  const float belly = belly_height(body.shape());
  MotorBody slice = spine.leg();
  slice.set_height(body.height() - belly);
  return find_first_support(slice, spine.place().feet + vertical(belly),
                            {belly + body.step_height() + body.radius(), 0, true});
}

/// Whether the body has room to slip in a level direction until nothing holds it up.
bool leads_to_a_fall(const Spine& spine, Float3 way, Float3 floor) {
  const MotorBody& body = spine.body();
  const float step = body.radius() / 2;
  const Float3 move = at_height(way, max(rise_along(floor, way), 0)) * step;
  const int steps = 1 + static_cast<int>(2 * (spine.half_length() + body.radius()) / step);
  Float3 feet = spine.place().feet;
  for (int i = 0; i < steps; ++i) {
    const LocalHit hit = body.sweep(feet, move);
    if (hit && !body.is_floor(hit)) {
      return false;
    }
    // An end that has sunk into a dip is lifted out of it.
    const Float3 lift = hit ? vertical(step * body.max_gradient()) : Float3{};
    if (hit && (body.sweep(feet, lift) || body.sweep(feet + lift, move))) {
      return false;
    }
    feet += lift + move;
    const LocalHit below = body.sweep(feet, vertical(-step) - lift);
    if (!below) {
      return true;
    }
    feet += (vertical(-step) - lift) * below.fraction;
  }
  return false;
}

}  // namespace

const Support* carrying_ground(const Spine& spine) {
  const auto touches = [&](End end) {
    return spine.ground(end).walkable && spine.ground(end).drop < 2 * tolerance::resting;
  };
  const Support& front = spine.ground(front_end);
  const Support& back = spine.ground(back_end);
  if (!touches(front_end) || !touches(back_end)) {
    return touches(front_end) ? &front : (touches(back_end) ? &back : nullptr);
  }
  if (front.piece.owner.id == back.piece.owner.id || !(front.piece.owner.moved || back.piece.owner.moved)) {
    return &front;
  }
  const Support middle = ground_under_the_middle(spine);
  return middle.found && middle.piece.owner.id == back.piece.owner.id ? &back : &front;
}

Float3 way_to_topple(const Spine& spine, Float3 contact) {
  const bool front = spine.is_supported(front_end);
  const bool back = spine.is_supported(back_end);
  if ((front && back) || ground_under_the_middle(spine).walkable) {
    return {};
  }
  const Spine::Place& place = spine.place();
  if (front != back) {
    const Float3 way = back ? place.forward : -place.forward;
    return leads_to_a_fall(spine, way, spine.ground(back ? back_end : front_end).floor) ? way : Float3{};
  }
  // The body lies on its trunk, or the point footing has taken away the edge that its ends rest on.
  const Float3 slips = spine.ground(front_end).slip + spine.ground(back_end).slip;
  const Float3 way = normalized(length_squared(slips) > 0 ? slips : horizontal(place.feet - contact));
  return leads_to_a_fall(spine, way, up) ? way : Float3{};
}

}  // namespace surefoot::detail
