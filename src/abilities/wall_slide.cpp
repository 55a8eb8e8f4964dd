#include <algorithm>

#include "abilities/moves.hpp"
#include "surefoot/grip.hpp"

namespace surefoot {
namespace {

/// The input must point into the wall by at least 30 degrees, so that running along a wall does not start a
/// slide.
constexpr double min_press = 0.5;
/// The slowest slide. A `max_fall_speed` of 0 would mean no limit at all (m/s).
constexpr double min_speed = 0.01;

class WallSlide final : public Ability {
 public:
  WallSlide() {
    keys.priority = 42;
    keys.index = animator_index::wall_slide;
    keys.state = animator_state::fall;
    traits.needs_air = true;
    traits.needs_move = true;
  }

  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", at_least(min_speed),
                  "The fastest that the character falls while it is on the wall.");
    wall_.declare(fields);
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    if (context.vertical_speed() >= 0) {
      return {Reason::not_falling};
    }
    const auto normal = wall_.find(context, context.wish());
    return normal && -dot(*normal, normalized(context.wish())) >= min_press ? Refusal{}
                                                                            : Refusal{Reason::no_wall_near};
  }
  [[nodiscard]] bool finished(const Context& context) const override {
    return context.grounded() || !context.has_move_input() || can_start(context);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return is_ground_stance(other);
  }

  void update(Context& context, Motion& motion) const override {
    const double limit = std::max(speed_ + rise_of_frame(context), min_speed);
    motion.max_fall_speed = motion.max_fall_speed > 0 ? std::min(motion.max_fall_speed, limit) : limit;
  }

 private:
  /// How fast the reference frame rises along the wall, as it does after a jump from a lift.
  [[nodiscard]] double rise_of_frame(const Context& context) const {
    const auto hit = wall_.touch(context, context.wish());
    const Vec3 wall = hit ? traversal::velocity_of(context, hit->surface.collider, hit->point) : Vec3{};
    return dot(context.frame_velocity() - wall, context.up());
  }

  double speed_ = 3;
  WallKeys wall_;
};

}  // namespace

AbilityKind wall_slide_kind() {
  return ability_kind<WallSlide>("wall_slide", "Slows a fall while the input presses against a wall.");
}

}  // namespace surefoot
