// The default character walks at 5 m/s, and `rig` gives it a jump of 6 m/s under a gravity of 20 m/s².
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

using requests::add;
using requests::multiply;

TEST(Modifiers, StackAsAProductAndEndOneByOne) {
  auto scene = Scene{}.floor().move(0, 1);
  scene.ask({multiply("haste", Stat::speed, 1.5, 1), multiply("slow", Stat::speed, 0.5)}).run_for(0.5);
  EXPECT_NEAR(length(scene.velocity()), 5 * 1.5 * 0.5, 1e-9);
  scene.run_for(1);
  EXPECT_NEAR(length(scene.velocity()), 5 * 0.5, 1e-9);
  EXPECT_EQ(scene.count(EventType::modifier_ended, "haste"), 1);
  EXPECT_NEAR(scene.position().z, -(3.75 * 1 + 2.5 * (scene.time() - 1)), 1e-6);
  scene.ask({requests::remove("slow")});
  EXPECT_NEAR(length(scene.velocity()), 5, 1e-9);
}

TEST(Modifiers, SumsComeBeforeProductsAndTheSameNameRenews) {
  auto scene = Scene{}.floor().move(0, 1);
  scene.ask(
      {multiply("haste", Stat::speed, 3), add("boots", Stat::speed, 1), multiply("haste", Stat::speed, 2)});
  EXPECT_NEAR(length(scene.velocity()), (5 + 1) * 2, 1e-9);
}

TEST(Modifiers, ChangeTheSpeedOfEveryPreset) {
  for (const std::string& preset : presets::names()) {
    const auto top_speed = [&](double factor) {
      auto scene = Scene{60, preset}.floor().move(0, 1);
      return length(scene.ask({multiply("buff", Stat::speed, factor)}).run_for(5).velocity());
    };
    for (const double factor : {0.1, 1.17}) {
      EXPECT_NEAR(top_speed(factor) / top_speed(1), factor, 0.005) << preset;
    }
  }
}

TEST(Modifiers, OfGravityAndJumpSpeedGiveTheBallisticApex) {
  auto scene = Scene{}.rig().floor();
  scene.ask({multiply("moon", Stat::gravity, 0.5), add("moon", Stat::jump_speed, 2)})
      .hold("jump")
      .run_for(1.2);
  EXPECT_NEAR(scene.apex(), 8.0 * 8 / (2 * 10), 0.002);
}

TEST(Modifiers, OfAccelerationAndFallSpeedScaleTheirSettings) {
  auto walker = Scene{}.set("movement.model", "momentum").set("movement.acceleration", 10).floor().move(0, 1);
  walker.ask({multiply("mud", Stat::acceleration, 0.5)}).tick(29);
  EXPECT_NEAR(length(walker.velocity()), 5 * 0.5, 1e-6);
  auto faller = Scene{}.set("motor.max_fall_speed", 20).floor().spawn({0, 100, 0});
  faller.ask({multiply("glider", Stat::max_fall_speed, 0.1)}).run_for(1);
  EXPECT_NEAR(faller.velocity().y, -2, 1e-9);
}

TEST(Modifiers, DoNotDropAClimberOffItsLedge) {
  auto scene = Scene{60, "traversal_adventure"}
                   .floor()
                   .box({-5, 0, -5}, {5, 3.1, -1})
                   .box({-5, 3.1, -5}, {5, 6, -1.15});
  scene.move(0, 1).run_for(0.3).hold("jump");
  ASSERT_TRUE(scene.run_until([&] { return scene.active("hang"); }, 3));
  scene.release("jump").move(0, 0).run_for(1);
  const Vec3 hanging = scene.position();
  scene.ask({multiply("haste", Stat::speed, 1.17, 0.5)}).run_for(1);
  EXPECT_TRUE(scene.active("hang"));
  EXPECT_EQ(scene.position(), hanging);
}

TEST(Modifiers, RunOutWhileTheCharacterRests) {
  auto scene = Scene{}.floor();
  scene.ask({multiply("haste", Stat::speed, 2, 3)}).run_for(2.9);
  EXPECT_TRUE(scene.hero().view().has_modifier("haste"));
  scene.run_for(0.2);
  EXPECT_FALSE(scene.hero().view().has_modifier("haste"));
}

TEST(Modifiers, ABadOneIsRefusedWithItsCause) {
  auto scene = Scene{}.floor().tick();
  Character& hero = scene.hero();
  EXPECT_NE(explain(hero.request(scene.world, multiply("curse", Stat::speed, -1))).find("negative"),
            std::string::npos);
  EXPECT_EQ(hero.request(scene.world, multiply("curse", Stat::speed, NAN)).reason, Reason::bad_request);
  EXPECT_EQ(hero.request(scene.world, requests::remove("curse")).reason, Reason::bad_request);
  EXPECT_EQ(hero.state().modifier_count, 0);
}

/// Starts only for a request with a positive number, and goes to the request's point.
class Blink final : public Ability {
 public:
  Blink() { keys.start = Start::manual; }
  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const Request* request = context.current_request();
    return request != nullptr && request->number > 0 ? Refusal{} : Refusal{Reason::bad_request};
  }
  void start(Context& context) const override {
    const Request& request = *context.current_request();
    context.raise({EventType::custom, "blinked", request.point.x + request.direction.y + request.number,
                   request.collider});
  }
};

TEST(Requests, CarryAPointADirectionANumberAndAColliderToTheAbility) {
  Scene scene;
  scene.settings.add_kind(ability_kind<Blink>("blink", "Blinks."));
  scene.with("blink").set("abilities.blink.priority", 99).floor().ask({{Action::start, "blink"}});
  EXPECT_FALSE(scene.active("blink"));
  scene.ask({{Action::start, "blink", {100, 0, 0}, {0, 20, 0}, 3, 7}});
  ASSERT_EQ(scene.count(EventType::custom, "blinked"), 1);
  EXPECT_EQ(scene.events(EventType::custom).front().value, 123);
  EXPECT_EQ(scene.events(EventType::custom).front().collider, 7U);
}

}  // namespace
}  // namespace surefoot::test
