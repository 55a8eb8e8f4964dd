#pragma once

#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::test {

/// If set, it is called for every tick of every scene. tests/adapters and tests/moving_levels set it, to run
/// the same scenes in other worlds.
inline void (*compare_tick)(const World& world, const Character& before, const Input& input, double dt,
                            const Character& after) = nullptr;

/// `hero.step`, followed by `compare_tick` if that is set.
inline const Events& step(Character& hero, const World& world, const Input& input, double dt) {
  if (compare_tick == nullptr) {
    return hero.step(world, input, dt);
  }
  const Character before = hero;
  const Events& events = hero.step(world, input, dt);
  compare_tick(world, before, input, dt, hero);
  return events;
}

}  // namespace surefoot::test
