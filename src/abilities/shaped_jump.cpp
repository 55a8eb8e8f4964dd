#include "abilities/jump.hpp"
#include "abilities/moves.hpp"

namespace surefoot {
namespace {

class ShapedJump final : public Jump {
 public:
  void declare(Fields& fields) override {
    fields.number("height", height_, "m", {0.001, 1e4},
                  "The height of the apex. It does not depend on `motor.gravity`.");
    fields.number("time_to_apex", time_to_apex_, "s", move_duration, "The time from take-off to the apex.");
    fields.number("apex_gravity", apex_gravity_, "", {0.01, 1},
                  "Multiplies the jump's gravity near the apex.");
    fields.number("apex_band", apex_band_, "", {0, 1},
                  "The character is near the apex while its vertical speed is under this fraction of its "
                  "take-off speed.");
    declare_timing(fields);
  }

  /// Solves for the speed and the gravity that give the height and the time, allowing for the lower gravity
  /// near the apex.
  Status prepare() override {
    const double hang = 1 / apex_gravity_ - 1;
    const double time_stretch = 1 + apex_band_ * hang;
    const double height_stretch = 1 + apex_band_ * apex_band_ * hang;
    const double speed = 2 * height_ / time_to_apex_ * time_stretch / height_stretch;
    set_speed(speed);
    gravity_ = speed * time_stretch / time_to_apex_;
    band_speed_ = speed * apex_band_;
    return Jump::prepare();
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    return context.grounded() || context.vertical_speed() <= -band_speed_ || on_jump_pad(context);
  }

  void update(Context& context, Motion& motion) const override {
    Jump::update(context, motion);
    const double gravity = context.modified(Stat::gravity, gravity_);
    fall_through(context, motion, {{band_speed_, gravity}, {-band_speed_, gravity * apex_gravity_}});
  }

 private:
  double height_ = 2.5;
  double time_to_apex_ = 0.4;
  double apex_gravity_ = 0.5;
  double apex_band_ = 0.15;
  double gravity_ = 0;
  double band_speed_ = 0;
};

}  // namespace

AbilityKind shaped_jump_kind() {
  return ability_kind<ShapedJump>(
      "shaped_jump", "A jump set by its height and its time to the apex, where it hangs a little.");
}

}  // namespace surefoot
