#pragma once

#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::test {

/// Told of every tick of every scene, when set. tests/adapters and tests/moving_levels set it, to run the
/// same scenes in other worlds.
inline void (*witness)(const World& world, const Character& before, const Input& input, double dt,
                       const Character& after) = nullptr;

/// `hero.step`, seen by the witness.
inline const Events& step(Character& hero, const World& world, const Input& input, double dt) {
  if (witness == nullptr) {
    return hero.step(world, input, dt);
  }
  const Character before = hero;
  const Events& events = hero.step(world, input, dt);
  witness(world, before, input, dt, hero);
  return events;
}

}  // namespace surefoot::test
