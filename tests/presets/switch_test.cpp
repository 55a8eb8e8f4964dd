// What holds for every preset, and for every move on a character that was not built round it.
#include <random>

#include "presets/support.hpp"

namespace surefoot::test {
namespace {

std::vector<Blueprint> all_presets() {
  std::vector<Blueprint> all;
  for (const std::string& name : presets::names()) {
    all.push_back(must(must(presets::find(name)).compile()));
  }
  return all;
}

TEST(Presets, ChangingInPlayKeepsPositionAndVelocity) {
  const std::vector<Blueprint> all = all_presets();
  ASSERT_GE(all.size(), 9U);
  for (const std::string& from : presets::names()) {
    Scene scene{60, from};
    const Character running = plain(scene).move(0.6, 0.8).run_for(1).hero();
    const Character flying = scene.hold("jump").run_for(0.1).hero();
    for (const Blueprint& to : all) {
      for (const Character& before : {running, flying}) {
        Character hero = before;
        hero.change(scene.world, to);
        EXPECT_EQ(hero.position(), before.position()) << from;
        EXPECT_EQ(hero.velocity(), before.velocity()) << from;
      }
      // And it flies on: no preset's gravity and drag change a velocity by 100 m/s².
      Character hero = flying;
      hero.change(scene.world, to);
      hero.step(scene.world, {}, 0.001);
      const bool same_model = hero.view().movement().kind == flying.view().movement().kind;
      const Vec3 lasting = same_model ? flying.state().momentum : flying.velocity();
      EXPECT_LT(length(hero.velocity() - lasting), 0.1) << from;
    }
  }
}

TEST(Presets, RandomPlayStaysOutOfWallsAndReplaysFromAnyTick) {
  Scene room;
  room.floor().box({-9, 0, -9}, {9, 30, -8}).box({-9, 0, 8}, {9, 30, 9}).box({-9, 0, -9}, {-8, 30, 9});
  room.box({8, 0, -9}, {9, 30, 9})
      .box({2, 0, 2}, {5, 2, 5})
      .box({-5, 2.2, -5}, {-1, 2.5, -1})
      .box({3, 0, -6}, {6, 0.3, -2});
  for (const Blueprint& blueprint : all_presets()) {
    std::mt19937 random{5};
    const auto unit = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    Character hero{blueprint};
    Character copy{blueprint};
    Input input;
    for (int tick = 0; tick < 6000; ++tick) {
      input.move = random() % 25 == 0 ? Move{unit() * 2, unit() * 2} : input.move;
      for (const std::string& button : blueprint.buttons()) {
        input.hold(Name{button},
                   input.buttons.contains(Name{button}) ? random() % 6 != 0 : random() % 40 == 0);
      }
      copy.restore(hero.state());
      copy.step(room.world, input, 1.0 / 60);
      ASSERT_EQ(hero.step(room.world, input, 1.0 / 60).find(EventType::input_refused), nullptr);
      ASSERT_EQ(hash(hero.state()), hash(copy.state()));
      Probe probe{room.world, hero.position()};
      probe.set_attitude(hero.state().attitude());
      ASSERT_FALSE(probe.overlap(hero.hull(), hero.position())) << tick;
      ASSERT_LT(length(hero.velocity()), 50);
    }
  }
}

TEST(Presets, AMisspeltNameGetsTheNearest) {
  EXPECT_NE(presets::find("arena_shoter").error().message.find("did you mean 'arena_shooter'"),
            std::string::npos);
}

/// The `default` character, with one more move.
Scene with_move(const std::string& kind) {
  Scene scene;
  plain(scene).with(kind);
  return scene;
}

TEST(AnyCharacter, CanDash) {
  EXPECT_NEAR(with_move("dash").press("dash").run_for(1).position().z, -4, 1e-4);
}

TEST(AnyCharacter, CanRoll) {
  EXPECT_NEAR(with_move("roll").press("roll").run_for(2).position().z, -4, 1e-3);
}

TEST(AnyCharacter, CanBeKnockedBackByAZone) {
  Scene scene = with_move("knockback");
  scene.set("abilities.knockback.zones", "hit").zone("hit", {-1, 0, -1}, {1, 2, 0});
  EXPECT_NEAR(scene.run_for(1).position().z, 8 * 0.5 / 2, 1e-4);
}

TEST(AnyCharacter, CanBackflip) {
  EXPECT_NEAR(with_move("backflip").crouched().press("jump").run_for(1).apex(), 18.6 * 18.6 / 60, 0.002);
}

TEST(AnyCharacter, CanSideFlip) {
  EXPECT_NEAR(with_move("side_flip").move(0, 1).tick(5).move(0, -1).press("jump").run_for(1).apex(),
              18.6 * 18.6 / 60, 0.002);
}

TEST(AnyCharacter, CanLongJump) {
  Scene scene = with_move("long_jump");
  scene.crouched().move(0, 1).tick(5).press("jump").move(0, 0).run_for(0.5);
  EXPECT_NEAR(level_speed(scene), 5 * 1.5, 1e-6);
}

TEST(AnyCharacter, CanGroundPound) {
  EXPECT_NEAR(with_move("ground_pound").press("jump").run_for(0.4).press("crouch").run_for(0.3).velocity().y,
              -22.5, 1e-9);
}

TEST(AnyCharacter, CanSlideDownAWallAndJumpOffIt) {
  Scene scene = with_move("wall_slide");
  scene.with("wall_jump").box({-5, 0, -2}, {5, 9, -1}).move(0, 1).press("jump").run_for(0.8);
  EXPECT_NEAR(scene.velocity().y, -3, 1e-9);
  EXPECT_NEAR(scene.hold("jump").tick().velocity().z, 7, 1e-6);
}

TEST(AnyCharacter, CanPayStaminaForAJump) {
  Scene scene = with_move("stamina");
  scene.set("abilities.stamina.costs.jump.to_start", 60).set("abilities.stamina.recovery", 0);
  scene.press("jump").run_for(1.5).press("jump");
  EXPECT_EQ(scene.count(EventType::jumped), 1);
  EXPECT_NEAR(scene.hero().condition().stamina, 0.4, 1e-6);
}

TEST(AnyCharacter, CanTakeAnotherKindOfJump) {
  EXPECT_NEAR(Scene{}.floor().with("jump", "shaped_jump").hold("jump").run_for(1).apex(), 2.5, 1e-4);
  EXPECT_NEAR(Scene{}.floor().with("jump", "chain_jump").hold("jump").run_for(1).apex(), 12.6 * 12.6 / 60,
              0.002);
}

TEST(AnyCharacter, ABoxIsNudgedRoundACornerToo) {
  Scene scene = with_move("corner_nudge");
  scene.set("hull.shape", "box").box({0.1, 3, -3}, {5, 3.5, 3}).press("jump").run_for(1);
  EXPECT_NEAR(scene.apex(), 3.75, 1e-3);
  EXPECT_NEAR(scene.position().x, -0.2, 0.008);
}

TEST(AnyCharacter, AJumpPadKeepsItsAimThroughEveryMove) {
  for (const auto& [preset, button] :
       {std::pair{"modern_platformer", "dash"}, {"modern_platformer", "jump"}, {"action_rpg", "roll"}}) {
    Scene scene{240, preset};
    plain(scene).zone("jump_pad", {-2, 0, -3}, {2, 3, -1}, {0, 12, -10}).move(0, 1).hold(button).run_for(2);
    EXPECT_NEAR(scene.apex(), 12, 0.01) << button;
  }
}

}  // namespace
}  // namespace surefoot::test
