#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include "surefoot/surefoot.hpp"

// What the server and the clients must agree on.
namespace game {

inline constexpr int hz = 60;
inline constexpr double dt = 1.0 / hz;

/// A walled yard with stairs, a low roof and a turntable.
surefoot::World make_world();
/// Movers follow from the tick alone, so they need not be sent.
void move_movers(surefoot::World& world, std::uint32_t tick);
surefoot::Character spawn(const surefoot::Blueprint& blueprint, int player);
/// Stands in for a person: it runs, turns, jumps and crouches.
surefoot::Input play(int player, std::uint32_t tick);

template <class T>
T must(surefoot::Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

}  // namespace game
