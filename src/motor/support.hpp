#pragma once

#include "motor/body.hpp"

// The classify-support stage, which the manual calls the ground sensor.
namespace surefoot::detail {

/// What is under the hull.
struct Support {
  // If these were adjacent, the compiler would read two as one, and that stalls after separate writes.
  bool found = false;
  alignas(4) bool walkable = false;
  alignas(4) bool wedged = false;
  /// How far down the feet must go to rest on the support. Negative when they must rise.
  float drop = 0;
  /// How far the feet must also go sideways, down the last millimetres of a steep face.
  Float3 shift{};
  /// The normal to report, and that of the plane to walk along. They can differ on a corner.
  Float3 normal{};
  Float3 floor{};
  Float3 point{};
  /// The direction in which the hull is eased off a contact that does not support it, or zero.
  Float3 slip{};
  /// Set when `found` is.
  Piece piece;

  [[nodiscard]] float height_at(Float3 place) const { return point.y() + rise_along(floor, place - point); }
};

struct SupportSearch {
  /// How far below the feet to look.
  float reach = 0;
  /// How far the feet have just fallen. An edge in that range would have caught a flat foot.
  float fallen = 0;
  bool was_grounded = false;
  /// The contact point of a hull that has not moved since it last found support.
  const Float3* rests_on = nullptr;
};

/// Classifies the first contact below the hull. `find_support` adds the rules of a long body to this.
Support find_first_support(const MotorBody& body, Float3 feet, const SupportSearch& search);

}  // namespace surefoot::detail
