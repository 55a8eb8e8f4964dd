#pragma once

#include <optional>

#include "math/fixed_list.hpp"
#include "surefoot/collider.hpp"

namespace surefoot::detail {

/// The shifts of a hull that one surface allows: those that go at least `distance` along `normal`.
struct HalfSpace {
  Vec3 normal{};
  double distance = 0;
  ColliderId collider = no_collider;
  bool is_mover = false;
  bool one_way = false;

  /// How far a shift falls short of `distance`. Negative when the shift has room to spare.
  [[nodiscard]] double shortfall(Vec3 shift) const { return distance - dot(normal, shift); }
};

/// A few half-spaces, and the point that lies in all of them.
struct HalfSpaces : FixedList<HalfSpace, 16> {
  /// A wedge moves a hull at most this many times as far as it closes. One sharper than 6 degrees crushes.
  static constexpr double max_leverage = 10;

  /// The shift nearest to `goal` that lies in every half-space. There is none when surfaces face each other
  /// with no room between them, or so nearly that the hull would be shot out along them.
  [[nodiscard]] std::optional<Vec3> solve(Vec3 goal) const;
};

}  // namespace surefoot::detail
