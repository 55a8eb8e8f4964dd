#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/curve.hpp"
#include "surefoot/math.hpp"
#include "surefoot/name.hpp"

namespace surefoot {

enum class Action : std::uint8_t {
  start,
  force_start,
  stop,
  force_stop,
  overlay_on,
  overlay_off,
  react,  ///< Fires one of the character's `reactions`.
};

/// What code, a zone or a reaction asks of a character, as data.
struct Request {
  Action action = Action::start;
  /// An ability, overlay or reaction.
  Name target{};
};

/// A stick. A length over 1 counts as 1.
struct Move {
  double right = 0;
  double forward = 0;
  friend bool operator==(const Move&, const Move&) = default;
};

/// An analogue input. While it is not zero, it also counts as the button of the same name.
struct Axis {
  Name name{};
  float value = 0;
};

/// All that a player, an AI or an animation system says in one tick.
struct Input {
  /// Relative to the view's yaw.
  Move move{};
  /// The buttons that are down.
  NameSet buttons{};
  /// Set the view (degrees). Left out, it stays, and turns with a mover.
  std::optional<double> yaw{};
  std::optional<double> pitch{};
  /// Added to the view's yaw (degrees, positive to the left).
  double turn = 0;
  /// A point to face, whichever way the character travels.
  std::optional<Vec3> lock_on{};
  std::array<Axis, 4> axes{};
  /// Made in order, before buttons are looked at. One with no target is skipped.
  std::array<Request, 4> requests{};

  /// What the playing clip moved in this tick.
  std::optional<RootMotion> root_motion{};
  /// The playing clip's normalized time.
  std::optional<double> clip_time{};
  /// The centres of the pose's two end spheres, from the feet, in the character's own space. The hull
  /// stays upright on its feet, and reaches the top of the higher one.
  std::optional<std::array<Vec3, 2>> end_caps{};

  /// Puts a button down or lets it up. False when 8 others are down already.
  bool hold(Name button, bool down = true);
};

}  // namespace surefoot
