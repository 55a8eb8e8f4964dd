// A character in a game's own Bullet world: it pushes a crate along, and Bullet's ray finds it.

#include "surefoot/adapters/bullet.hpp"

#include <cstdio>

#include "hosts/bullet_host.hpp"
#include "surefoot/surefoot.hpp"

int main() {
  surefoot::hosts::BulletHost game;
  game.add(game.make<btBoxShape>(btVector3{50, 0.5, 50}), {0, -0.5, 0});
  const btRigidBody& crate = game.add(game.make<btBoxShape>(btVector3{0.5, 0.5, 0.5}), {0, 0.5, -2}, 10);

  surefoot::BulletWorld world{game.world()};
  surefoot::Character hero{surefoot::presets::default_character()};
  surefoot::BulletWorld::Proxy proxy{world, hero.hull(), hero.position()};

  const surefoot::Input input{.move = {.forward = 0.5}};
  const double dt = 1.0 / 60;
  for (int tick = 0; tick < 120; ++tick) {
    game.step(dt);
    world.update();
    hero.step(world, input, dt);
    world.push(hero, dt);
    proxy.follow(hero.hull(), hero.position());
  }

  const btVector3 from = surefoot::to_bullet(hero.position()) + btVector3{0, 5, 0};
  btCollisionWorld::ClosestRayResultCallback hit{from, from - btVector3{0, 10, 0}};
  game.world().rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
  const bool found = hit.m_collisionObject == &proxy.body();
  const double pushed = -2 - crate.getCenterOfMassPosition().z();
  std::printf("The character walked %.2f m and pushed the crate %.2f m. Bullet's ray %s it.\n",
              -hero.position().z, pushed, found ? "hit" : "missed");
  return found && pushed > 1 ? 0 : 1;
}
