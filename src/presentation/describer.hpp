#pragma once

#include "presentation/stage.hpp"
#include "surefoot/presentation/description.hpp"

namespace surefoot::presentation {

/// Keeps the little history that a Description needs.
class Describer {
 public:
  const Description& update(Stage& stage);
  [[nodiscard]] const Description& description() const { return now_; }

 private:
  void read_state(const Stage& stage);
  void read_motion(const Stage& stage);
  void read_turn(Stage& stage);
  void look_ahead(const Stage& stage);

  Description now_{};
  bool started_ = false;
  Vec3 smooth_velocity_{};
  /// The body's forward in the last frame, in the space of the collider that it stood on.
  Vec3 forward_{};
  ColliderId ground_ = no_collider;
  /// The progress at the last two ticks, and the character's time at the later one.
  double progress_ = 0;
  double progress_before_ = 0;
  double tick_time_ = 0;
  /// The age of the forecast (s), and the input that it assumed.
  double forecast_age_ = 0;
  Move forecast_move_{};
  ButtonMask forecast_buttons_ = 0;
  bool has_forecast_ = false;
};

/// The running ability of the highest priority for which `accepts` is true, or null.
const Ability* find_running(const Character& character, bool (*accepts)(const Ability&));

}  // namespace surefoot::presentation
