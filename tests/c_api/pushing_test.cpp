// A host with its own physics, which moves a crate through the C interface.
#include <gtest/gtest.h>

#include "surefoot.h"

namespace {

constexpr double dt = 1.0 / 60;

class Pushing : public testing::Test {
 protected:
  /// Puts a crate 2 m ahead of a character that walks at 3 m/s.
  void start(uint32_t flags) {
    sf_settings* settings = nullptr;
    sf_blueprint* blueprint = nullptr;
    ASSERT_EQ(sf_settings_create("traversal_adventure", &settings), SF_OK);
    ASSERT_EQ(sf_blueprint_create(settings, &blueprint), SF_OK);
    ASSERT_EQ(sf_character_create(blueprint, nullptr, 0, &hero), SF_OK);
    sf_blueprint_destroy(blueprint);
    sf_settings_destroy(settings);
    sf_world_create(&world);
    const sf_bounds floor{{-50, -1, -50}, {50, 0, 50}};
    sf_world_add_box(world, &floor.min, &floor.max, nullptr, nullptr);
    sf_collider collider;
    sf_collider_init(&collider, sizeof collider);
    collider.flags = flags;
    const sf_bounds box{{-1, 0, -3}, {1, 1, -2}};
    sf_world_add_box(world, &box.min, &box.max, &collider, &crate);
  }

  void TearDown() override {
    sf_character_destroy(hero);
    sf_world_destroy(world);
  }

  /// Slides the crate, steps the character, and returns the speed at which it hit the crate.
  double tick(double crate_speed) {
    pose.position.z -= crate_speed * dt;
    sf_world_begin_tick(world);
    sf_world_move(world, crate, nullptr, &pose);
    const sf_input input{.size = sizeof(sf_input), .move_forward = 1};
    sf_character_step(hero, world, &input, dt);
    sf_move move{.size = sizeof(sf_move)};
    sf_character_last_move(hero, &move);
    return move.contact_count > 0 ? move.contacts[0].speed : 0;
  }

  double walk_to_the_crate() {
    double impact = 0;
    for (int i = 0; i < 120 && impact == 0; ++i) {
      impact = tick(0);
    }
    return impact;
  }

  [[nodiscard]] double speed() const {
    sf_body body{.size = sizeof(sf_body)};
    sf_character_body(hero, &body);
    return -body.velocity.z;
  }

  sf_world* world = nullptr;
  sf_character* hero = nullptr;
  uint32_t crate = 0;
  sf_pose pose{{0, 0.5, -2.5}, {}};
};

TEST_F(Pushing, AWallTakesTheSpeedOfImpact) {
  start(0);
  EXPECT_NEAR(walk_to_the_crate(), 3, 1e-5);
  EXPECT_NEAR(speed(), 0, 1e-5);
}

TEST_F(Pushing, KeepsPaceWithADynamicBodyAndStopsWithIt) {
  start(SF_COLLIDER_DYNAMIC);
  EXPECT_NEAR(walk_to_the_crate(), 3, 1e-5);
  EXPECT_NEAR(speed(), 3, 1e-5);
  for (const double crate_speed : {2.0, 1.0, 0.0}) {
    for (int i = 0; i < 30; ++i) {
      EXPECT_GT(tick(crate_speed), crate_speed);
      EXPECT_NEAR(speed(), crate_speed, 1e-4);
    }
  }
}

}  // namespace
