#pragma once

#include <initializer_list>
#include <optional>

#include "abilities/kinds.hpp"

// What the genre moves have in common.
namespace surefoot {

/// Ticks that should sum to a duration may fall short of it by rounding (s).
inline constexpr double time_rounding = 1e-9;
/// The range of a move's duration. An Age holds a little over a minute.
inline constexpr Range move_duration{0.001, 60};

/// Validates a time in an ability's memory, which may have come from a network.
inline bool is_valid_time(double seconds) { return seconds >= 0 && is_finite(seconds); }

inline Vec3 horizontal_velocity(const View& view) { return without(view.velocity(), view.up()); }
/// The horizontal velocity, without its external part.
inline Vec3 own_velocity(const View& view) { return horizontal_velocity(view) - view.outside_velocity(); }
/// The upward speed, if something threw the character. Otherwise 0.
inline double thrown_rise(const View& view) { return view.thrown_up() ? view.vertical_speed() : 0; }

/// A move that sets the velocity or the gravity must end on a jump pad, or the character would miss the pad's
/// target.
inline bool on_jump_pad(const View& view) {
  constexpr Name pad{"jump_pad"};
  return view.state().triggers[0].collider != no_collider && view.in_zone(pad);
}

/// Turns the body to the move input, if there is any.
void face_input(Context& context);

/// Replaces the movement model's horizontal motion for this tick. `travel` is the displacement, and
/// `velocity` is the velocity at the end of the tick. External velocity is added to both, and fades by the
/// model's rules.
void override_movement(Context& context, Motion& motion, Vec3 travel, Vec3 velocity);

/// Returns a horizontal velocity to the movement model as the character's own, so that a model without
/// momentum drops it.
void return_to_model(Context& context, Vec3 velocity);

/// The gravity that applies while the upward speed is above `above`.
struct GravityBand {
  double above;
  double gravity;
};

/// Integrates this tick's flight exactly, through bands that are given from the fastest to the slowest. Below
/// the last band the motion's own gravity applies. The apex is then the same at every tick rate.
void fall_through(const Context& context, Motion& motion, std::initializer_list<GravityBand> bands);

/// The settings that say what a wall is.
struct WallKeys {
  double reach = 0.15;
  double max_lean = 15;
  NameSet tags{};

  void declare(Fields& fields);
  /// Whatever is within reach in a horizontal direction, be it a wall or not.
  [[nodiscard]] std::optional<Hit> touch(const Context& context, Vec3 direction) const;
  /// The horizontal normal of what was hit, if it is a wall.
  [[nodiscard]] std::optional<Vec3> accept(const View& view, const Hit& hit) const;
  /// The horizontal normal of a wall that is within reach in a horizontal direction.
  [[nodiscard]] std::optional<Vec3> find(const Context& context, Vec3 direction) const;
};

}  // namespace surefoot
