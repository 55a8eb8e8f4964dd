#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

/// A block whose face is 0.4 m from the hull, and a host that moves it as the character asks.
struct Crate {
  explicit Crate(Park& park, const Collider& collider = {.tags = {"pushable"}}) {
    id = must(park.world.add(must(Shape::box({0.6, 0.6, 0.6})), collider));
    must(park.world.move(id, {position}, {position}));
    park.before_tick = [this](Scene& scene, double /*time*/) {
      if (const Event* asked = scene.hero().events().find(EventType::custom);
          asked != nullptr && !is_jammed) {
        position += scene.hero().view().forward() * (asked->value * scene.dt());
        must(scene.world.move(asked->collider, {position}));
      }
    };
  }

  ColliderId id;
  Vec3 position{0, 0.6, -1.3};
  bool is_jammed = false;
};

class Push : public ParkAtRates {};
INSTANTIATE_TEST_SUITE_P(Rates, Push, park_rates);

TEST_P(Push, PushesAndPullsAtASteadySpeed) {
  const Crate crate{park};
  park.floor().spawn({0, 0, 0}, 25).hold("grab").hold("run").run_for(0.4);
  ASSERT_TRUE(park.active("push"));
  EXPECT_NEAR(park.hero().state().yaw, 0, 1e-4);
  park.move(0, 1).run_for(2).move(0, 0).run_for(0.2);
  EXPECT_NEAR(crate.position.z, -1.3 - 1.2 * 2, 1e-6);
  EXPECT_NEAR(park.position().z, crate.position.z + 0.6 + 0.2 + hull_radius, 1e-3);
  park.move(0, -1).run_for(2).move(0, 0).run_for(0.2);
  EXPECT_NEAR(crate.position.z, -1.3 - (1.2 - 0.9) * 2, 1e-6);
  EXPECT_NEAR(park.position().z, crate.position.z + 0.6 + 0.2 + hull_radius, 1e-3);
  EXPECT_EQ(park.events(EventType::custom).back().collider, crate.id);
  park.release("grab").tick();
  EXPECT_FALSE(park.active("push"));
}

TEST_P(Push, StaysWithABlockThatTheHostDoesNotMove) {
  Crate crate{park, {.dynamic = true}};
  crate.is_jammed = true;
  park.floor().hold("grab").move(0, 1).run_for(1).move(0, -1).run_for(1);
  EXPECT_TRUE(park.active("push"));
  EXPECT_NEAR(park.position().z, -0.2, 1e-3);
}

TEST_P(Push, DoesNotPullItselfIntoAWallOrOverAnEdge) {
  for (const bool has_wall : {true, false}) {
    Park room{GetParam()};
    const Crate crate{room};
    has_wall ? room.floor().box({-5, 0, 1}, {5, 3, 2}) : room.box({-5, -1, -5}, {5, 0, 1});
    room.hold("grab").move(0, -1).run_for(3);
    EXPECT_TRUE(room.active("push"));
    EXPECT_TRUE(room.grounded());
    EXPECT_GT(room.position().z, 0.6);
    EXPECT_NEAR(room.position().z - crate.position.z, 0.6 + 0.2 + hull_radius, 0.04);
    EXPECT_EQ(room.count(EventType::crushed), 0);
  }
}

TEST(PushRefusal, NamesWhatIsWrongAndLetsGoOfABlockThatFalls) {
  Park open;
  open.floor().hold("grab").tick();
  EXPECT_EQ(open.refusal("push"), Reason::no_wall_near);

  Park wall;
  const Crate fixed{wall, {}};
  wall.floor().hold("grab").tick();
  EXPECT_EQ(wall.refusal("push"), Reason::not_pushable);

  Park park;
  const Crate crate{park};
  park.floor().hold("grab").run_for(0.2);
  park.before_tick = [&](Scene& scene, double /*time*/) {
    must(scene.world.teleport(crate.id, {{0, 0.9, -1.8}, rotation_about({1, 0, 0}, -40)}));
  };
  EXPECT_FALSE(park.tick().active("push"));
}

TEST(PushRules, ALowBlockIsHeldByItsTopEdge) {
  Park park;
  must(park.floor().world.add_box({-0.6, 0, -2}, {0.6, 0.5, -0.7}, {.tags = {"pushable"}}));
  park.hold("grab").move(0, 1).run_for(0.5);
  EXPECT_LT(length(block_push(park.hero()).value_or(BlockPush{}).velocity - Vec3{0, 0, -1.2}), 1e-6);
}

}  // namespace
}  // namespace surefoot::test
