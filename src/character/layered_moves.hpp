#pragma once

#include <optional>
#include <span>

#include "surefoot/context.hpp"

namespace surefoot {

/// How far the feet are from a move's destination, or 0 if it has none.
double distance_left(const LayeredMove& move, const CharacterState& state);

/// Runs a character's layered moves. They edit the tick's Motion after the abilities have, so the motor makes
/// them collide.
class LayeredMoves {
 public:
  LayeredMoves(Context& context, CharacterState& state) : context_{context}, state_{state} {}

  Refusal start(const Request& request);
  /// Ends the move of this name, and returns whether there was one.
  bool remove(Name name);
  void end_all();

  // A tick calls these four in order.
  /// Moves each point with its collider.
  void follow_movers();
  /// What replaces the move input, if some move replaces the character's own movement.
  [[nodiscard]] std::optional<Vec3> wish() const;
  void apply(Motion& motion);
  /// `travelled` is the tick's move, relative to the reference frame.
  void finish(Vec3 travelled);

 private:
  [[nodiscard]] std::span<LayeredMove> all() const {
    return {state_.layered_moves.data(), state_.layered_move_count};
  }
  /// The latest move that replaces the character's own movement, or null.
  [[nodiscard]] const LayeredMove* leader() const;
  [[nodiscard]] const Ability* holder() const;

  [[nodiscard]] Refusal plan_walk(const Request& request, LayeredMove& move) const;
  [[nodiscard]] Refusal plan_jump(const Request& request, LayeredMove& move) const;
  [[nodiscard]] Vec3 gap_of(const LayeredMove& move) const;
  [[nodiscard]] Vec3 velocity_of(const LayeredMove& move) const;
  void replace_movement(const LayeredMove& move, Motion& motion);
  void turn(const LayeredMove& move, Motion& motion);
  template <class Test>
  bool end_if(Test has_ended);

  Context& context_;
  CharacterState& state_;
};

}  // namespace surefoot
