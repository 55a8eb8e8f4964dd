#include "game.hpp"

#include <array>

namespace game {
namespace {

using namespace surefoot;

/// Where each player starts, in the ship's space.
constexpr std::array<Vec3, player_count> spots{{{0, 0, 0}, {0.1, 0, 3}, {0, 0, -20}, {0, 0, 20}}};

/// The boxes that the ship is made of, in its own space.
std::vector<Bounds> ship_parts() {
  std::vector<Bounds> parts{
      {{-6, -1, -28}, {6, 0, 28}}, {{-6.5, -1, -28}, {-6, 12, 28}}, {{6, -1, -28}, {6.5, 12, 28}}};
  for (const double z : {-28.0, -12.0, 12.0, 28.0}) {
    parts.push_back({{-6, 0, z - 0.25}, {6, 12, z + 0.25}});
  }
  for (int step = 1; step <= 6; ++step) {
    parts.push_back({{2 + 0.4 * step, 0, -27}, {6, 0.2 * step, -22}});
  }
  return parts;
}

Pose pose_of(const Bounds& part, double ticks) {
  const Pose ship = ship_pose(ticks);
  return {to_world(ship, (part.min + part.max) / 2), ship.rotation};
}

}  // namespace

Blueprint make_blueprint(std::string_view preset) {
  Settings settings = must(presets::find(preset));
  must(settings.set("abilities.knockback.type", "knockback"));
  return must(settings.compile());
}

Pose ship_pose(double ticks) {
  const double seconds = ticks * dt;
  const auto wave = [seconds](double period) { return sin_cos_degrees(360 * seconds / period).sin; };
  return {{0, wave(5), -8 * seconds},
          rotation_about({1, 0, 0}, 10 * wave(7)) * rotation_about({0, 0, 1}, 15 * wave(9))};
}

World make_world() {
  World world;
  for (const Bounds& part : ship_parts()) {
    must(world.add(must(Shape::box((part.max - part.min) / 2)), {.pose = pose_of(part, 0)}));
  }
  return world;
}

void move_movers(World& world, std::uint32_t tick) {
  ColliderId id = 0;
  for (const Bounds& part : ship_parts()) {
    // Both ends are given, so the tick does not depend on the one before it.
    must(world.move(id++, pose_of(part, tick), pose_of(part, tick + 1.0)));
  }
}

Character spawn(const Blueprint& blueprint, std::uint8_t player, std::uint32_t tick) {
  return Character{blueprint, to_world(ship_pose(tick), spots.at(player) + Vec3{0, 0.05, 0})};
}

Input play(std::uint8_t player, std::uint32_t tick, const Character& hero) {
  const double seconds = tick * dt + 7 * player;
  if (player == lookout) {
    return {.turn = 0.5 * sin_cos_degrees(40 * seconds).sin};
  }
  if (player == bumper) {
    const Vec3 way = to_world(ship_pose(tick), spots[lookout]) - hero.position();
    return {.move = {0, tick % 240 < 200 ? 1.0 : -1.0},
            .yaw = hero.view().yaw_of(way) + 10 * sin_cos_degrees(90 * seconds).sin};
  }
  Input input{.move = {0.5 * sin_cos_degrees(110 * seconds).sin, 1},
              .turn = 0.8 + 2 * sin_cos_degrees(50 * seconds).sin};
  input.hold("jump", tick % 97 < 5);
  input.hold("run", tick % 240 < 90);
  input.hold("crouch", tick % 170 == 0);
  return input;
}

}  // namespace game
