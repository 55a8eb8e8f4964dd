#include "game.hpp"

namespace game {
namespace {

using namespace surefoot;

constexpr ColliderId turntable = 100;
constexpr Vec3 turntable_centre{0, 0.1, 0};

}  // namespace

World make_world() {
  World world;
  must(world.add_box({-8, -1, -8}, {8, 0, 8}));
  for (const double side : {-8.0, 7.5}) {
    must(world.add_box({side, 0, -8}, {side + 0.5, 8, 8}));
    must(world.add_box({-8, 0, side}, {8, 8, side + 0.5}));
  }
  for (int step = 1; step <= 6; ++step) {
    must(world.add_box({4 + 0.4 * step, 0, -7.5}, {7.5, 0.2 * step, 0}));
  }
  must(world.add_box({-7.5, 1.5, -7.5}, {-4, 2, -4}));
  must(world.add(must(Shape::box({3, 0.1, 3})), {.id = turntable, .pose = {turntable_centre}}));
  return world;
}

void move_movers(World& world, std::uint32_t tick) {
  const auto pose = [](double ticks) {
    return Pose{turntable_centre, rotation_about({0, 1, 0}, 40 * dt * ticks)};
  };
  // Both ends are given, so the tick does not depend on the one before it.
  if (const Status moved = world.move(turntable, pose(tick), pose(tick + 1.0)); !moved) {
    throw std::runtime_error{moved.error().message};
  }
}

Character spawn(const Blueprint& blueprint, int player) {
  return Character{blueprint, {2.0 * player - 1, 0, 6}};
}

Input play(int player, std::uint32_t tick) {
  const double seconds = tick * dt + 7 * player;
  Input input{.move = {0.5 * sin_cos_degrees(110 * seconds).sin, 1},
              .turn = 0.8 + 2 * sin_cos_degrees(50 * seconds).sin};
  input.hold("jump", tick % 97 < 5);
  input.hold("run", tick % 240 < 90);
  input.hold("crouch", tick % 170 == 0);
  return input;
}

}  // namespace game
