#include <surefoot/surefoot.hpp>

int main() {
  surefoot::World world;
  const auto floor = world.add_box({-10, -1, -10}, {10, 0, 10});
  surefoot::Character hero{surefoot::presets::default_character()};
  for (int tick = 0; tick < 60; ++tick) {
    hero.step(world, {.move = {0, 1}}, 1.0 / 60);
  }
  return floor && hero.grounded() && length(hero.position() - surefoot::Vec3{0, 0, -5}) < 0.01 ? 0 : 1;
}
