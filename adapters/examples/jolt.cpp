// A character in a game's own Jolt world: it pushes a crate along, and Jolt's ray finds it.

#include "surefoot/adapters/jolt.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <cstdio>

#include "hosts/jolt_host.hpp"
#include "surefoot/surefoot.hpp"

int main() {
  using surefoot::hosts::JoltHost;
  JoltHost game;
  game.add(new JPH::BoxShape{{50, 0.5F, 50}}, {0, -0.5F, 0});
  const JPH::BodyID crate = game.add(new JPH::BoxShape{{0.5F, 0.5F, 0.5F}}, {0, 0.5F, -2}, 10);

  surefoot::JoltWorld world{game.system(), JoltHost::moving};
  surefoot::Character hero{surefoot::presets::default_character()};
  surefoot::JoltWorld::Proxy proxy{world, hero.hull(), hero.position()};

  const surefoot::Input input{.move = {.forward = 0.5}};
  const double dt = 1.0 / 60;
  for (int tick = 0; tick < 120; ++tick) {
    game.step(dt);
    world.update();
    hero.step(world, input, dt);
    world.push(hero, dt);
    proxy.follow(hero.hull(), hero.position());
  }

  JPH::RayCastResult hit;
  const JPH::RRayCast ray{surefoot::to_jolt_position(hero.position() + surefoot::Vec3{0, 5, 0}), {0, -10, 0}};
  const bool found = game.system().GetNarrowPhaseQuery().CastRay(ray, hit) && hit.mBodyID == proxy.body();
  const double pushed = -2 - game.bodies().GetPosition(crate).GetZ();
  std::printf("The character walked %.2f m and pushed the crate %.2f m. Jolt's ray %s it.\n",
              -hero.position().z, pushed, found ? "hit" : "missed");
  return found && pushed > 1 ? 0 : 1;
}
