#pragma once

#include <optional>
#include <string>

#include "surefoot/ability.hpp"

// What the abilities that move freely through water or air share.
namespace surefoot::traversal {

inline constexpr Name water_zone{"water"};

/// The current at this height above the feet, if there is water there.
std::optional<Vec3> water_at(const Context& context, double height);

/// Moves with no gravity, while the velocity approaches `wanted` exponentially at `rate` (1/s). The
/// integration is exact, so distances do not depend on the tick rate.
void move_freely(Context& context, Motion& motion, Vec3 wanted, double rate);
/// Leaves the velocity to the ability: no steering, gravity or ground.
void take_over(Motion& motion);

/// Steering in three dimensions.
struct FreeSteering {
  double speed = 0;
  double response = 4;
  bool follow_pitch = true;
  std::string up_input = "jump";
  std::string down_input = "crouch";

  void declare(Fields& fields);
  /// Makes the two buttons known to the character.
  void prepare(AbilityTraits& traits) const { traits.reads = {up_input, down_input}; }
  /// The direction to steer in, with a length from 0 to 1.
  [[nodiscard]] Vec3 wish(const Context& context, const Motion& motion) const;
};

}  // namespace surefoot::traversal
