#include "abilities/traversal/fluid.hpp"

#include <algorithm>

namespace surefoot::traversal {
namespace {

/// A smaller difference is dropped, so that a state at rest stops changing (m/s).
constexpr double min_speed = 1e-4;

}  // namespace

std::optional<Vec3> water_at(const Context& context, double height) {
  // This is the smallest possible hull, so it is in water when its lowest point is.
  constexpr Hull drop{HullShape::sphere, 0.005, 0.01};
  const auto water = context.probe().zone(water_zone, drop, context.position() + context.up() * height);
  return water ? std::optional{water->zone.vector} : std::nullopt;
}

void take_over(Motion& motion) {
  motion.steer = false;
  motion.gravity = 0;
  motion.airborne = true;
}

void move_freely(Context& context, Motion& motion, Vec3 wanted, double rate) {
  take_over(motion);
  const Vec3 gap = length(context.velocity() - wanted) > min_speed ? context.velocity() - wanted : Vec3{};
  const double left = decay(rate * context.dt());
  const Vec3 velocity = wanted + gap * left;
  context.drive(velocity, velocity);
  // The tick adds the new velocity's travel to this.
  motion.displacement += gap * ((1 - left) / rate - left * context.dt());
}

void FreeSteering::declare(Fields& fields) {
  fields.number("speed", speed, "m/s", at_least(0), "The speed at full input, in any direction.");
  fields.number("response", response, "1/s", {0.01, 1000},
                "How fast the velocity follows the input. From v m/s the character coasts v / this metres.");
  fields.flag("follow_pitch", follow_pitch, "Forward follows the view's pitch as well as its yaw.");
  fields.text("up_input", up_input, "The button or axis that moves the character up.");
  fields.text("down_input", down_input, "The button or axis that moves the character down.");
}

Vec3 FreeSteering::wish(const Context& context, const Motion& motion) const {
  Vec3 wish = motion.wish;
  if (follow_pitch) {
    const Vec3 ahead = context.from_local({0, 0, -1}, context.state().view_yaw);
    const SinCos pitch = sin_cos_degrees(context.state().pitch);
    wish += (ahead * (pitch.cos - 1) + context.up() * pitch.sin) * dot(motion.wish, ahead);
  }
  wish += context.up() * (context.axis(Name{up_input}) - context.axis(Name{down_input}));
  return wish / std::max(1.0, length(wish));
}

}  // namespace surefoot::traversal
