#pragma once

#include "surefoot/ability.hpp"

namespace surefoot::detail {

/// What a saddle carries.
struct Load {
  ColliderId rider = 0;
  /// The height of the rider's hull, rounded up (m).
  float height = 0;
};

/// Runs while the character is ridden. It makes the hull tall enough to hold the rider's, so the motor's
/// promises for the mount hold for the rider too.
class Saddle final : public AbilityWithMemory<Load> {
 public:
  Saddle();

  void declare(Fields& fields) override;
  Status prepare() override;
  Status check_beside(const Ability& other, const std::string& its_name) const override;

  /// The request's `collider` is the rider, and its `number` and `radius` are the rider's height and radius.
  [[nodiscard]] Refusal can_start(const Context& context) const override;
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override { return can_start(context); }
  [[nodiscard]] bool can_sleep(const View& /*view*/) const override { return true; }
  void start(Context& context) const override;
  void stop(Context& context) const override { remember(context, {}); }
  [[nodiscard]] bool memory_is_sound(const View& view) const override;

  /// The hull that holds a rider of this height, given the hull without one.
  [[nodiscard]] Hull loaded(const View& view, const Hull& own, double rider_height) const;
  /// The height of the rider's feet above the line between the mount's, given the hull without a rider.
  [[nodiscard]] double seat_height(const View& view, const Hull& own) const;
  /// How far ahead of the middle the rider sits, as a share of the way to the front end.
  [[nodiscard]] double station(const Hull& hull) const;

 private:
  double height_ = 0.8;
  double forward_ = -0.15;
};

}  // namespace surefoot::detail
