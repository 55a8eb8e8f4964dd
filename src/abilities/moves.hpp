#pragma once

#include <initializer_list>
#include <optional>

#include "abilities/kinds.hpp"

// What the genre moves have in common.
namespace surefoot {

/// Ticks that should sum to a duration may fall short of it by rounding (s).
inline constexpr double time_rounding = 1e-9;
/// For how long a move lasts. An Age holds a little over a minute.
inline constexpr Range move_duration{0.001, 60};

/// For a time in an ability's memory, which may have come from a network.
inline bool is_sound_time(double seconds) { return seconds >= 0 && is_finite(seconds); }

inline Vec3 level_velocity(const View& view) { return without(view.velocity(), view.up()); }
/// The level velocity without what came from outside.
inline Vec3 own_velocity(const View& view) { return level_velocity(view) - view.outside_velocity(); }
/// The upward speed, if something threw the character. Otherwise 0.
inline double thrown_rise(const View& view) { return view.thrown_up() ? view.vertical_speed() : 0; }

/// A move that sets the velocity or the gravity ends on a pad, so that the pad's aim holds.
inline bool on_jump_pad(const View& view) {
  constexpr Name pad{"jump_pad"};
  return view.state().triggers[0].collider != no_collider && view.in_zone(pad);
}

/// Turns the body to the move input, if there is any.
void face_input(Context& context);

/// Takes the horizontal movement from the model for this tick. `travel` is how far it goes, and `velocity`
/// is what it has at the end. Velocity from outside adds to both, and fades as the model has it.
void carry(Context& context, Motion& motion, Vec3 travel, Vec3 velocity);

/// Hands a horizontal velocity back to the movement model as the legs' own, so that a model without
/// momentum drops it.
void hand_back(Context& context, Vec3 velocity);

/// The gravity that holds while the upward speed is above `above`.
struct GravityBand {
  double above;
  double gravity;
};

/// Gives this tick the exact flight through the bands, highest first, and below them through the motion's
/// own gravity. The apex is then the same at every tick rate.
void fall_through(const Context& context, Motion& motion, std::initializer_list<GravityBand> bands);

/// The settings that say what a wall is.
struct WallKeys {
  double reach = 0.15;
  double max_lean = 15;
  NameSet tags{};

  void declare(Fields& fields);
  /// The level normal of a wall that lies within reach in a level direction.
  [[nodiscard]] std::optional<Vec3> find(const Context& context, Vec3 direction) const;
};

}  // namespace surefoot
