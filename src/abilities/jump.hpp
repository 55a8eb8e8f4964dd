#pragma once

#include <cstdint>

#include "surefoot/ability.hpp"

namespace surefoot {

struct JumpMemory {
  std::uint8_t air_jumps_used = 0;
  /// It is 1 if a button started this jump, and releasing the button has not cut the jump short yet.
  std::uint8_t can_cut = 0;
};

/// The plain jump, and the base class of the other kinds of jump.
class Jump : public AbilityWithMemory<JumpMemory> {
 public:
  Jump();

  void declare(Fields& fields) override;
  Status prepare() override;

  [[nodiscard]] Refusal can_start(const Context& context) const override;
  [[nodiscard]] bool finished(const Context& context) const override;
  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override;
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }
  void start(Context& context) const override;
  void update(Context& context, Motion& motion) const override;
  void observe(Context& context) const override;
  void animate(const View& view, Animator& animator) const override;

 protected:
  /// Declares every setting except `speed`, for a kind of jump that computes its speed.
  void declare_timing(Fields& fields);
  void set_speed(double speed) { speed_ = speed; }
  /// The upward speed at take-off. It is called while the character is still on the ground.
  [[nodiscard]] virtual double take_off_speed(const Context& /*context*/) const { return speed_; }
  [[nodiscard]] bool supported(const View& view) const { return view.supported_within(coyote_time_); }

 private:
  double speed_ = 15;
  double coyote_time_ = 0.1;
  int air_jumps_ = 0;
  double release_factor_ = 1;
};

}  // namespace surefoot
