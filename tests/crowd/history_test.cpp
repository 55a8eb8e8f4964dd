// A crowd in the past: checkpoints for rewinding, and hulls for hitscan.
#include <gtest/gtest.h>

#include "crowd/throng.hpp"

namespace surefoot::test {
namespace {

TEST(CrowdCheckpoint, RewindsAcrossAJoinAndALeave) {
  Throng scene;
  const ColliderId stays = scene.add({-2, 0, 0});
  const ColliderId leaves = scene.add({});
  scene.head(stays, {1, 0, 0});
  scene.run_for(0.1);
  CrowdCheckpoint saved;
  scene.crowd.save(saved);
  const std::uint64_t at_save = scene.crowd.hash();
  const auto play = [&] {
    scene.run_for(0.5);
    EXPECT_NEAR(scene.at(stays).x, -0.6, 0.003);
    must(scene.crowd.remove(leaves));
    scene.add({3, 0, 0}, {.id = 77});
    scene.run_for(1);
    EXPECT_NEAR(scene.at(stays).x, 3 - 0.6, 0.003);
    return scene.crowd.hash();
  };
  const std::uint64_t first = play();
  scene.crowd.restore(saved);
  EXPECT_EQ(scene.crowd.hash(), at_save);
  EXPECT_EQ(scene.crowd.character(77), nullptr);
  EXPECT_EQ(play(), first);
}

/// A shot along -Z from z = 10, a metre above the floor.
std::optional<Hit> shoot(const World& world, std::span<const CharacterCollider> targets, double x) {
  const WorldWithCharacters both{world, targets};
  const Vec3 muzzle{x, 1, 10};
  return Probe{both, muzzle}.ray(muzzle, {0, 0, -20});
}

TEST(Hitscan, ARayAndASweepHitAMemberUnlessAWallIsNearer) {
  for (const char* hull : {"capsule", "box"}) {
    Throng scene{60, hull};
    const ColliderId target = scene.add({});
    std::vector<CharacterCollider> targets;
    list_colliders(scene.crowd, targets);
    const Hit hit = shoot(scene.world, targets, 0).value_or(Hit{});
    EXPECT_EQ(hit.surface.collider, target);
    EXPECT_NEAR(hit.point.z, 0.3, 0.001);
    EXPECT_FALSE(shoot(scene.world, targets, 0.31));

    const WorldWithCharacters both{scene.world, targets};
    const Vec3 from{0, 0.9, 10};
    const Hit swept =
        Probe{both, from}.sweep({HullShape::sphere, 0.1, 0.2}, from, {0, 0, -20}).value_or(Hit{});
    EXPECT_NEAR(swept.fraction * 20, 10 - 0.3 - 0.1, 0.003);

    const ColliderId wall = must(scene.world.add_box({-1, 0, 2}, {1, 2, 3}));
    EXPECT_EQ(shoot(scene.world, targets, 0).value_or(Hit{}).surface.collider, wall);
  }
}

TEST(Hitscan, APastTickHasTheMemberWhereItWasEvenAfterItHasLeft) {
  Throng scene;
  const ColliderId runner = scene.add({});
  scene.head(runner, {1, 0, 0});
  CrowdHistory history{32};
  for (std::uint32_t tick = 1; tick <= 60; ++tick) {
    scene.run_for(scene.dt);
    history.record(tick, scene.crowd);
  }
  must(scene.crowd.remove(runner));
  std::vector<CharacterCollider> targets;
  ASSERT_TRUE(history.list_colliders(40.5, targets));
  const double then = 5 * 40.5 / 60;
  EXPECT_NEAR(targets.at(0).feet.x, then, 1e-6);
  EXPECT_EQ(shoot(scene.world, targets, then).value_or(Hit{}).surface.collider, runner);
  EXPECT_FALSE(shoot(scene.world, targets, 5));
  for (const double missing : {28.0, 61.0, -1.0, static_cast<double>(NAN)}) {
    EXPECT_FALSE(history.list_colliders(missing, targets)) << missing;
  }
}

TEST(Hitscan, ARiderIsPlacedOnItsMoversPresentPose) {
  Throng scene;
  const ColliderId deck = must(scene.world.add(must(Shape::box({5, 0.5, 5})), {.pose = {{0, 0.5, 0}}}));
  scene.add({1, 1, 0});
  CrowdHistory history;
  for (std::uint32_t tick = 1; tick <= 30; ++tick) {
    scene.world.begin_tick();
    must(scene.world.move(deck, {{0.1 * std::max(tick - 2.0, 0.0), 0.5, 0}}));
    scene.run_for(scene.dt);
    history.record(tick, scene.crowd, scene.world);
  }
  std::vector<CharacterCollider> targets;
  ASSERT_TRUE(history.list_colliders(10, targets, scene.world));
  EXPECT_NEAR(targets.at(0).feet.x, 1 + 2.8, 1e-6);
}

}  // namespace
}  // namespace surefoot::test
