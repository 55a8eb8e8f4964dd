#pragma once

#include "motor/body.hpp"

namespace surefoot::detail {

/// What is under the hull.
struct Support {
  bool found = false;
  bool walkable = false;
  bool wedged = false;
  /// How far down the feet must go to rest on it. Negative when they must rise.
  float drop = 0;
  /// How far they must also go sideways, down the last millimetres of a steep face.
  Float3 shift{};
  /// As reported, and the plane to walk along. They differ on a corner that is judged by its own normal.
  Float3 normal{};
  Float3 floor{};
  Float3 point{};
  Float3 slip{};
  /// Set when found.
  Piece piece;
};

struct Search {
  float reach = 0;
  /// How far the feet have just come down. A flat foot would have been caught on the way.
  float fallen = 0;
  bool was_grounded = false;
};

Support find_support(const MotorBody& body, Float3 feet, const Search& search);

}  // namespace surefoot::detail
