#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "surefoot/button_set.hpp"
#include "surefoot/curve.hpp"
#include "surefoot/math.hpp"
#include "surefoot/name.hpp"
#include "surefoot/request.hpp"

namespace surefoot {

/// The position of the movement stick. A length over 1 counts as 1.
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

/// Everything that a player, an AI or an animation system gives to a character for one tick.
struct Input {
  /// The movement stick, relative to the view's yaw.
  Move move{};
  /// The buttons that are down. The limit is 32.
  ButtonSet buttons{};
  /// Sets the view's yaw (degrees, positive to the left). If it is not given, the view turns only with a
  /// mover.
  std::optional<double> yaw{};
  /// Sets the view's pitch (degrees, positive upward).
  std::optional<double> pitch{};
  /// Added to the view's yaw (degrees, positive to the left).
  double turn = 0;
  /// A point to face, whichever way the character travels.
  std::optional<Vec3> lock_on{};
  /// Analogue inputs, by name. The limit is 4.
  std::array<Axis, 4> axes{};
  /// Up to 4 requests, which run in order before the buttons are read. A request with no target is skipped.
  std::array<Request, 4> requests{};

  /// How far the playing clip moved its root in this tick, in the character's own space.
  std::optional<RootMotion> root_motion{};
  /// The playing clip's normalized time.
  std::optional<double> clip_time{};
  /// The centres of the pose's two end spheres, relative to the feet and in the character's own space. The
  /// hull stays upright on its feet, and reaches the top of the higher sphere.
  std::optional<std::array<Vec3, 2>> end_caps{};

  /// Presses or releases a button. Returns false if 32 other buttons are down already.
  bool hold(Name button, bool down = true);
  /// Puts a request in the first free place of `requests`. Returns false if there is none.
  bool request(const Request& wanted);
};

/// How long the value of an input field applies.
enum class InputRole : std::uint8_t {
  held,      ///< It usually stays the same for many ticks, so a server repeats it when an input is lost.
  per_tick,  ///< It describes one tick, so a server never repeats it.
  view,      ///< It is the view's yaw or pitch. Giving the current value does not wake a sleeping character.
};

/// Describes one member of Input.
template <class T>
struct InputField {
  T Input::*member;
  InputRole role;
};
template <class T>
InputField(T Input::*, InputRole) -> InputField<T>;

/// Calls `visit(field)` with an InputField for each member of Input. Validation, sleeping, prediction and the
/// stored formats all follow this list. Its order is the stored order, so a new field goes last.
template <class Visit>
SUREFOOT_INLINE constexpr void for_each_input_field(const Visit& visit) {
  visit(InputField{&Input::move, InputRole::held});
  visit(InputField{&Input::buttons, InputRole::held});
  visit(InputField{&Input::yaw, InputRole::view});
  visit(InputField{&Input::pitch, InputRole::view});
  visit(InputField{&Input::turn, InputRole::per_tick});
  visit(InputField{&Input::lock_on, InputRole::held});
  visit(InputField{&Input::axes, InputRole::held});
  visit(InputField{&Input::requests, InputRole::per_tick});
  visit(InputField{&Input::root_motion, InputRole::per_tick});
  visit(InputField{&Input::clip_time, InputRole::per_tick});
  visit(InputField{&Input::end_caps, InputRole::held});
}

inline constexpr std::size_t input_field_count = [] {
  std::size_t count = 0;
  for_each_input_field([&count](auto /*field*/) { ++count; });
  return count;
}();

}  // namespace surefoot
