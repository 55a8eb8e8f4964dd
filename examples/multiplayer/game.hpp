#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include "surefoot/surefoot.hpp"

// What the server and the clients must agree on.
namespace game {

inline constexpr int hz = 60;
inline constexpr double dt = 1.0 / hz;

/// Each player has a part to play.
enum Player : std::uint8_t {
  lookout,  ///< Stands on one spot of the deck.
  bumper,   ///< Walks into the lookout, again and again.
  runner,   ///< Runs, turns, jumps and crouches.
  victim,   ///< Does the same, and the server knocks it back.
};
inline constexpr std::uint8_t player_count = 4;

constexpr surefoot::ColliderId id_of(std::uint8_t player) { return surefoot::Crowd::first_id + player; }

/// The preset, with a knockback.
surefoot::Blueprint make_blueprint(std::string_view preset);
/// A ship that sails at 8 m/s, and pitches, rolls and heaves. Rails divide its deck into three.
surefoot::World make_world();
/// The ship's pose follows from the time alone, so it need not be sent.
surefoot::Pose ship_pose(double ticks);
void move_movers(surefoot::World& world, std::uint32_t tick);
/// The player as it is just before a tick.
surefoot::Character spawn(const surefoot::Blueprint& blueprint, std::uint8_t player, std::uint32_t tick);
/// Stands in for a person.
surefoot::Input play(std::uint8_t player, std::uint32_t tick, const surefoot::Character& hero);

template <class T>
T must(surefoot::Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

inline void must(const surefoot::Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

}  // namespace game
