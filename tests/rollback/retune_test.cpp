// A save keeps its meaning after the settings have been retuned.
#include "rollback/yard.hpp"

namespace surefoot::test {
namespace {

TEST(Retuning, StaminaKeepsItsShare) {
  auto scene = Scene{60, "action_rpg"}.floor().move(0, 1).tick();
  scene.ask({{Action::start, "roll"}}).tick(2);
  // A roll costs 25 of 100.
  ASSERT_NEAR(scene.hero().condition().stamina, 0.75, 1e-6);
  const Blueprint later =
      preset("action_rpg", {{"abilities.stamina.capacity", 30}, {"abilities.dash.priority", 999}});
  Character hero{later};
  hero.restore(must(read_snapshot(write_snapshot(scene.hero()), later)));
  hero.step(scene.world, scene.input, scene.dt());
  EXPECT_NEAR(hero.condition().stamina, 0.75, 1e-6) << "the roll is not paid for again";
  scene.hero().change(scene.world, later);
  EXPECT_NEAR(scene.hero().condition().stamina, 0.75, 1e-6);
}

TEST(Retuning, AClimbKeepsItsProfileByName) {
  const auto profile = [](const std::string& name, double height, int clip) {
    const std::string prefix = "abilities.ledge_grab.profiles." + name + '.';
    return std::vector<Settings::Entry>{{prefix + "height", height}, {prefix + "enter_status", clip}};
  };
  auto scene =
      Scene{}.set("abilities.ledge_grab.enabled", true).floor().box({-3, 0, -4}, {3, 1.4, -0.5}).move(0, 1);
  must(scene.settings.set(profile("waist", 1.5, 7)));
  scene.tick();
  ASSERT_EQ(explain(scene.request(Action::start, "ledge_grab")), explain({}));
  scene.tick(5);
  ASSERT_EQ(scene.hero().animator().enter_status, 7);
  const Bytes saved = write_snapshot(scene.hero());

  Settings retuned = scene.settings;
  retuned.remove("abilities.ledge_grab.profiles");
  must(retuned.set(profile("ankle", 0.6, 3)));
  EXPECT_TRUE(refused(read_snapshot(saved, must(retuned.compile())), "the profile 'waist'"));
  must(retuned.set(profile("waist", 1.5, 7)));
  Character hero{must(retuned.compile())};
  hero.restore(must(read_snapshot(saved, hero.blueprint())));
  EXPECT_EQ(hero.animator().enter_status, 7);
}

}  // namespace
}  // namespace surefoot::test
