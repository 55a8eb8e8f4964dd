#pragma once

#include <cstdint>

#include "abilities/traversal/ledge_profile.hpp"

namespace surefoot::traversal {

/// A climb in progress: Ledge Grab's memory.
struct LedgeClimb {
  enum Flag : std::uint8_t {
    under_way = 1,  ///< Cleared when the way is blocked or the ledge is lost.
    arrived = 2,
    needs_stance = 4,
  };

  Handhold grip{};
  /// The host's root motion so far.
  Vec3f from_host{};
  /// The normalized time, which is 1 at the end of the clip.
  float time = 0;
  Route route{};
  std::uint8_t profile = 0;
  std::uint8_t flags = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  void mark(Flag flag, bool on) { flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag); }
  /// Whether the normalized time has come to `mark`, to rounding.
  [[nodiscard]] bool reached(double mark) const;
  /// Whether the climb has done its work, so that the character may stand and other abilities may start.
  [[nodiscard]] bool over(const LedgeProfile& way) const {
    return reached(way.exit_time) && (has(arrived) || !way.lands());
  }
};
static_assert(sizeof(LedgeClimb) == 64);

struct ClimbPace {
  /// The time that the character takes to align with the wall (s).
  double transition = 0.1;
  /// The speed limit of the feet, relative to the ledge (m/s).
  double max_speed = 12;
};

/// One tick of a climb. The hull is swept, so it is in free space whenever the climb is interrupted.
void advance(Context& context, Motion& motion, LedgeClimb& climb, const LedgeProfile& profile,
             const ClimbPace& pace);

}  // namespace surefoot::traversal
