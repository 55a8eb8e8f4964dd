#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// Does nothing but what its settings say.
class Plain final : public Ability {
 public:
  Plain() {
    keys.priority = 30;
    keys.start = Start::manual;
    keys.stop = Stop::manual;
  }
  void declare(Fields& fields) override {
    fields.text("vetoes", vetoed_, "");
    fields.text("stops", stopped_, "");
    fields.flag("stubborn", stubborn_, "");
    fields.number("exit_time", exit_time_, "s", {}, "");
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.links.name == Name{vetoed_};
  }
  [[nodiscard]] bool stops(const Ability& other) const override { return other.links.name == Name{stopped_}; }
  [[nodiscard]] Refusal can_stop(const Context& /*context*/) const override {
    return stubborn_ ? Refusal{Reason::custom, no_collider, "not yet"} : Refusal{};
  }
  [[nodiscard]] bool allows_exit(const Context& context, const Ability& /*next*/) const override {
    return context.age(*this) >= exit_time_;
  }

 private:
  std::string vetoed_;
  std::string stopped_;
  bool stubborn_ = false;
  double exit_time_ = 100;
};

class Scheduling : public testing::Test {
 protected:
  Scheduling() {
    scene.settings.add_kind(ability_kind<Plain>("plain", ""));
    scene.floor();
  }
  void add(const std::string& name, const std::vector<Settings::Entry>& keys = {}) {
    scene.with(name, "plain");
    for (const Settings::Entry& entry : keys) {
      scene.set("abilities." + name + '.' + entry.key, entry.value);
    }
  }
  std::string ask(Action action, Name target) {
    const Refusal refusal = scene.request(action, target);
    return refusal ? explain(refusal) : "done";
  }
  std::string start(Name ability) { return ask(Action::start, ability); }
  std::string running() {
    std::string names;
    for (const std::string& name : scene.hero().blueprint().abilities()) {
      names += scene.active(Name{name}) ? (names.empty() ? "" : " ") + name : "";
    }
    return names;
  }

  Scene scene;
};

TEST_F(Scheduling, AHigherAbilityStopsALowerAndALowerWaitsUntilItAllowsExit) {
  add("low");
  add("high", {{"priority", 31}, {"exit_time", 0.5}});
  EXPECT_EQ(start("low"), "done");
  EXPECT_EQ(start("high"), "done");
  EXPECT_EQ(start("high"), "the ability is running already");
  EXPECT_EQ(running(), "high");
  scene.run_for(0.45);
  EXPECT_EQ(start("low"), "it is blocked by high");
  scene.run_for(0.05);
  EXPECT_EQ(running(), "idle");
  EXPECT_EQ(ask(Action::stop, "high"), "the ability is not running");
}

TEST_F(Scheduling, APressGoesToTheHighestThatCanUseItAndATieGoesByName) {
  for (const char* name : {"c", "b", "a"}) {
    add(name, {{"concurrent", true}, {"inputs", "use"}, {"start", "button_down"}});
  }
  add("off", {{"priority", 99}, {"enabled", false}, {"inputs", "use"}, {"start", "button_down"}});
  scene.press("use");
  EXPECT_EQ(running(), "a idle");
  scene.hold("use").run_for(1);
  EXPECT_EQ(running(), "a b idle");
  EXPECT_EQ(scene.refusal("off"), Reason::none);
}

TEST_F(Scheduling, AHigherStartTakesThePressOfALowerStop) {
  add("vault", {{"concurrent", true}, {"inputs", "crouch"}, {"start", "button_down"}});
  scene.crouched().press("crouch");
  EXPECT_EQ(running(), "vault crouch idle");
  scene.press("crouch");
  EXPECT_EQ(running(), "vault idle");
}

TEST_F(Scheduling, InAGroupTheNewcomerReplacesTheOtherOrChangesNothing) {
  add("sword", {{"concurrent", true}, {"group", "hands"}, {"priority", 35}});
  add("torch", {{"concurrent", true}, {"group", "hands"}, {"stubborn", true}});
  start("sword");
  EXPECT_EQ(start("torch"), "done");
  EXPECT_EQ(start("sword"), "the ability says: not yet");
  EXPECT_EQ(ask(Action::stop, "torch"), "the ability says: not yet");
  EXPECT_EQ(running(), "torch");
  EXPECT_EQ(ask(Action::force_start, "sword"), "done");
  EXPECT_EQ(running(), "sword");
}

TEST_F(Scheduling, AVetoHoldsWhateverTheRankAndComesBeforeAnyStop) {
  add("guard", {{"concurrent", true}, {"priority", -5}, {"vetoes", "dash"}});
  add("aim", {{"concurrent", true}});
  add("dash", {{"priority", 80}, {"stops", "aim"}});
  start("guard");
  start("aim");
  EXPECT_EQ(start("dash"), "it is blocked by guard");
  EXPECT_EQ(running(), "aim guard");
  ask(Action::stop, "guard");
  EXPECT_EQ(start("dash"), "done");
  EXPECT_EQ(running(), "dash");
}

TEST_F(Scheduling, BlockedByNamesAbilitiesAndOverlays) {
  must(scene.settings.add("overlays.tired"));
  scene.set("abilities.jump.blocked_by", Value::list({"crouch", "tired"})).crouched().press("jump");
  EXPECT_EQ(explain(scene.full_refusal("jump")), "it is blocked by crouch");
  ask(Action::overlay_on, "tired");
  ask(Action::stop, "crouch");
  EXPECT_EQ(start("jump"), "it is blocked by tired");
  ask(Action::overlay_off, "tired");
  EXPECT_EQ(start("jump"), "done");
}

TEST_F(Scheduling, ACooldownCountsFromTheStop) {
  add("dash", {{"cooldown", 0.5}});
  EXPECT_EQ(start("dash"), "done");
  scene.run_for(1).request(Action::stop, "dash");
  EXPECT_EQ(scene.tick(29).request(Action::start, "dash").reason, Reason::cooldown);
  EXPECT_EQ(scene.tick().request(Action::start, "dash").reason, Reason::none);
}

TEST_F(Scheduling, ADoublePressNeedsTwoInTime) {
  add("roll", {{"inputs", "use"}, {"start", "double_press"}});
  EXPECT_FALSE(scene.press("use").run_for(0.3).press("use").active("roll"));
  EXPECT_TRUE(scene.run_for(0.2).press("use").active("roll"));
}

TEST_F(Scheduling, OneButtonTellsATapFromALongPress) {
  add("poke", {{"inputs", "use"}, {"start", "tap"}, {"concurrent", true}});
  add("heave", {{"inputs", "use"}, {"start", "long_press"}, {"stop", "long_press"}, {"concurrent", true}});
  scene.hold("use").run_for(0.3).release("use").tick().hold("use").run_for(0.5);
  EXPECT_EQ(running(), "idle");
  scene.tick();
  EXPECT_EQ(running(), "heave idle");
  scene.run_for(2).release("use").tick().hold("use").run_for(0.2).release("use").tick();
  EXPECT_EQ(running(), "heave poke idle");
  scene.hold("use").run_for(2);
  EXPECT_EQ(running(), "poke idle");
}

TEST_F(Scheduling, AnAxisRunsItWhileItIsNotZero) {
  add("lean", {{"inputs", "lean"}, {"start", "axis"}, {"stop", "axis"}});
  scene.input.axes[0] = {"lean", -0.3F};
  EXPECT_TRUE(scene.tick(5).active("lean"));
  scene.input.axes[0].value = 0;
  EXPECT_FALSE(scene.tick().active("lean"));
}

TEST_F(Scheduling, AStopByButtonDownIsRetriedWhileHeld) {
  scene.set("abilities.crouch.stop", "button_down").ceiling_at(1.5).crouched();
  EXPECT_TRUE(scene.hold("crouch").tick(5).active("crouch"));
  EXPECT_FALSE(scene.move(0, 1).run_for(1).active("crouch"));
}

TEST_F(Scheduling, AHeldButtonIsRetriedUntilItCanStart) {
  EXPECT_EQ(scene.hold("run").tick(5).refusal("run"), Reason::no_move_input);
  EXPECT_EQ(scene.move(1, 0).tick().velocity(), (Vec3{10, 0, 0}));
  EXPECT_TRUE(scene.hero().overlay_on("run"));
  EXPECT_FALSE(scene.move(0, 0).tick().active("run"));
  EXPECT_TRUE(scene.move(1, 0).tick().active("run"));
  EXPECT_EQ(scene.release("run").tick().velocity(), (Vec3{5, 0, 0}));
}

TEST_F(Scheduling, EachMistakeIsNamed) {
  scene.set("abilities.crouch.enabled", false).press("crouch").hold("crouhc").tick(3);
  EXPECT_EQ(explain(scene.full_refusal("crouch")), "the ability is disabled");
  EXPECT_EQ(ask(Action::force_start, "crouch"), "the ability is disabled");
  EXPECT_EQ(scene.count(EventType::unknown_button, "crouhc"), 1);
  EXPECT_EQ(scene.hero().blueprint().check_button("crouhc").error().message,
            "no ability has a button named 'crouhc' (this character has jump, run, crouch); did you mean "
            "'crouch'?");
  EXPECT_EQ(scene.request(Action::start, "swoop").reason, Reason::unknown_name);
  scene.input.requests[0] = {Action::start, "swoop"};
  EXPECT_EQ(scene.tick().count(EventType::unknown_request, "swoop"), 1);
}

TEST_F(Scheduling, WhyNotChangesNothing) {
  const CharacterState before = scene.hero().state();
  EXPECT_EQ(scene.hero().why_not(scene.world, "fall").reason, Reason::not_airborne);
  EXPECT_EQ(scene.hero().why_not(scene.world, "jump").reason, Reason::none);
  EXPECT_EQ(first_difference(before, scene.hero().state()), nullptr);
}

TEST_F(Scheduling, AZoneStartsAnAbilityAndAReactionStopsIt) {
  scene.set("abilities.crouch.zones", "duct")
      .set("reactions.out.on", "trigger_left")
      .set("reactions.out.of", "duct")
      .set("reactions.out.action", "stop")
      .set("reactions.out.target", "crouch")
      .zone("duct", {-1, 0, -4}, {1, 2, -2})
      .move(0, 1);
  EXPECT_FALSE(scene.run_for(0.3).active("crouch"));
  EXPECT_TRUE(scene.run_for(0.3).active("crouch"));
  EXPECT_FALSE(scene.run_for(0.4).active("crouch"));
  ASSERT_EQ(scene.count(EventType::trigger_entered, "duct"), 1);
  EXPECT_EQ(scene.events(EventType::trigger_left, "duct").at(0).collider, scene.last_added());
}

TEST_F(Scheduling, AReactionFiresOnAHardLandingOrFromCode) {
  add("stagger");
  scene.set("reactions.ouch.on", "landed").set("reactions.ouch.at_least", 20);
  scene.set("reactions.ouch.target", "stagger");
  EXPECT_FALSE(scene.press("jump").run_for(1.5).active("stagger"));
  scene.hero().teleport({0, 7, 0});
  ASSERT_TRUE(scene.run_until([&] { return scene.grounded(); }));
  EXPECT_EQ(running(), "stagger");
  ask(Action::stop, "stagger");
  EXPECT_EQ(ask(Action::react, "ouch"), "done");
  EXPECT_EQ(running(), "stagger");
}

TEST_F(Scheduling, ReactionsThatFireEachOtherEnd) {
  must(scene.settings.set({{"reactions.a.on", "ability_stopped"},
                           {"reactions.a.target", "crouch"},
                           {"reactions.b.on", "ability_started"},
                           {"reactions.b.action", "stop"},
                           {"reactions.b.target", "crouch"}}));
  EXPECT_GT(scene.hold("crouch").tick().hero().events().dropped(), 0U);
}

TEST_F(Scheduling, TheHighestOverlayWinsKeyByKeyAndOffRestoresTheBase) {
  must(scene.settings.set({{"overlays.mud.movement.speed", 2},
                           {"overlays.mud.motor.gravity", 40},
                           {"overlays.haste.priority", 1},
                           {"overlays.haste.movement.speed", 8},
                           {"overlays.haste.blocked_by", "crouch"}}));
  const auto speed_and_gravity = [&] {
    return std::pair{scene.move(1, 0).tick().velocity().x, scene.hero().view().settings().gravity};
  };
  ask(Action::overlay_on, "haste");
  ask(Action::overlay_on, "mud");
  EXPECT_EQ(speed_and_gravity(), std::pair(8.0, 40.0));
  start("crouch");
  EXPECT_EQ(speed_and_gravity(), std::pair(2.0, 40.0));
  ask(Action::overlay_off, "mud");
  EXPECT_EQ(speed_and_gravity(), std::pair(5.0, 30.0));
  ask(Action::stop, "crouch");
  EXPECT_EQ(speed_and_gravity(), std::pair(8.0, 30.0));
  EXPECT_EQ(scene.count(EventType::overlay_on, "haste"), 2);
  EXPECT_EQ(scene.count(EventType::overlay_off, "haste"), 1);
}

TEST_F(Scheduling, AnOverlayThatDisablesAnAbilityStopsIt) {
  scene.set("overlays.tired.abilities.run.enabled", false).move(0, 1).hold("run").tick();
  ask(Action::overlay_on, "tired");
  EXPECT_EQ(scene.tick().velocity().z, -5);
  EXPECT_EQ(scene.refusal("run"), Reason::disabled);
}

TEST_F(Scheduling, AnOverlayGrowsTheHullOnlyWhereThereIsRoom) {
  scene.set("overlays.giant.hull.radius", 0.6).box({0.4, 0, -1}, {1, 3, 1});
  ask(Action::overlay_on, "giant");
  EXPECT_EQ(scene.tick(5).hero().hull().radius, 0.3);
  EXPECT_EQ(scene.move(0, 1).run_for(0.5).hero().hull().radius, 0.6);
}

TEST_F(Scheduling, TheAnimatorFollowsAWalkAndAJump) {
  std::vector<std::pair<int, int>> changes;
  scene.after_tick = [&](Scene& now) {
    if (const Animator animator = now.hero().animator(); animator.ability_changed) {
      changes.emplace_back(animator.state, animator.ability_index);
    }
  };
  scene.input.yaw = 90;
  scene.input.pitch = 120;
  const Animator walking = scene.tick(3).move(0.6, 0.8).hold("run").tick(3).hero().animator();
  EXPECT_NEAR(walking.sideways, 1.2, 1e-9);
  EXPECT_NEAR(walking.forward, 1.6, 1e-9);
  EXPECT_NEAR(walking.speed, 10, 1e-9);
  EXPECT_TRUE(walking.moving);
  EXPECT_EQ(std::pair(walking.yaw, walking.pitch), std::pair(90.0, 90.0));
  EXPECT_LT(length(scene.velocity() - Vec3{-8, 0, -6}), 1e-9);
  EXPECT_NEAR(scene.move(0, 0).press("jump").hero().animator().ability_float_data, 14, 1e-9);
  scene.run_for(1.5);
  EXPECT_EQ(changes, (std::vector<std::pair<int, int>>{{0, 0}, {1, 0}, {2, 1}, {3, 2}, {0, 0}}));
}

TEST_F(Scheduling, DeathStopsEverythingUntilItIsStopped) {
  add("stubborn", {{"stubborn", true}, {"vetoes", "death"}});
  start("stubborn");
  scene.move(0, 1).hold("run").tick();
  EXPECT_EQ(start("death"), "done");
  scene.press("jump").press("crouch").run_for(0.5);
  EXPECT_EQ(running(), "death");
  EXPECT_EQ(explain(scene.full_refusal("jump")), "it is blocked by death");
  EXPECT_EQ(scene.velocity(), Vec3{});
  const Animator animator = scene.hero().animator();
  EXPECT_EQ(std::tuple(animator.state, animator.ability_index, animator.moving), std::tuple(10, 4, false));
  ask(Action::stop, "death");
  EXPECT_EQ(scene.tick().velocity().z, -10);
}

TEST(OwnAbility, LiftsOffHoweverGentlyAtAnyTickRate) {
  struct Balloon final : Ability {
    void update(Context& /*context*/, Motion& motion) const override { motion.gravity = -0.5; }
  };
  for (const double hz : {20, 1000}) {
    Scene scene{hz};
    scene.settings.add_kind(ability_kind<Balloon>("balloon", ""));
    scene.with("balloon").set("abilities.balloon.concurrent", true).floor();
    EXPECT_NEAR(scene.run_for(2).position().y, 1, 1e-3) << hz;
  }
}

TEST(StoredInput, StartsOnASuddenChangeAndNotOnAGradualOne) {
  for (const double hz : {20, 60, 240}) {
    auto scene = Scene{hz}.with("quick_start").with("quick_stop").with("quick_turn").floor().run_for(0.5);
    const auto index_after = [&](double forward) {
      const int index = scene.move(0, forward).tick().hero().animator().ability_index;
      EXPECT_EQ(scene.run_for(0.5).hero().animator().ability_index, 0);
      return index;
    };
    EXPECT_EQ(index_after(1), 6);
    EXPECT_EQ(index_after(-1), 8);
    EXPECT_EQ(index_after(0), 7);
    for (int tick = 0; tick < 2 * hz; ++tick) {
      scene.move(0, sin_cos_degrees(180 * tick / hz).sin).tick();
      ASSERT_EQ(scene.hero().animator().ability_index, 0) << hz;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
