// The interface for a game's own abilities, and the mistakes that it prevents or reports.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Counts {
  std::int32_t updates;
  std::int32_t observations;
};
struct GapBetween {
  std::uint8_t flag;
  float time;
};
struct GapAtTheEnd {
  double time;
  bool flag;
};
struct WithPointer {
  const Ability* other;
};

static_assert(AbilityMemory<Counts> && AbilityMemory<double> && AbilityMemory<Handhold>);
static_assert(AbilityMemory<std::array<std::uint8_t, ability_memory_bytes>>);
static_assert(!AbilityMemory<std::array<std::uint8_t, ability_memory_bytes + 1>>);
static_assert(!AbilityMemory<GapBetween> && !AbilityMemory<GapAtTheEnd>);
static_assert(!AbilityMemory<WithPointer> && !AbilityMemory<std::string>);

/// It sets no trait.
class Counter : public AbilityWithMemory<Counts> {
 public:
  Counter() {
    keys.concurrent = true;
    keys.start = Start::manual;
  }
  void update(Context& context, Motion& /*motion*/) const override {
    Counts counts = recall(context);
    ++counts.updates;
    remember(context, counts);
  }
  void observe(Context& context) const override {
    Counts counts = recall(context);
    ++counts.observations;
    remember(context, counts);
  }
};

template <class Subject>
Scene scene_with() {
  Scene scene;
  scene.settings.add_kind(ability_kind<Subject>("subject", ""));
  scene.floor().with("subject");
  return scene;
}

template <class Memory>
Memory memory_in(Scene& scene) {
  const View view = scene.hero().view();
  return view.ability("subject")->recall<Memory>(view);
}

TEST(AbilityWithMemory, RemembersAndObservesWithoutAnyTrait) {
  Scene scene = scene_with<Counter>();
  scene.tick(5);
  ASSERT_TRUE(scene.hero().try_start(scene.world, "subject"));
  scene.tick(3);
  EXPECT_EQ(memory_in<Counts>(scene).updates, 3);
  EXPECT_EQ(memory_in<Counts>(scene).observations, 8);
  EXPECT_THAT(scene.hero().blueprint().warnings(), IsEmpty());
}

TEST(AbilityWithMemory, ObservesWhenItsKindIsWrittenByHand) {
  Scene scene;
  scene.settings.add_kind(AbilityKind{"subject", "", [] { return std::make_unique<Counter>(); }});
  scene.floor().with("subject").tick(5);
  EXPECT_EQ(memory_in<Counts>(scene).observations, 5);
}

TEST(AbilityWithMemory, IsNoObserverUnlessItOverridesObserve) {
  class Silent final : public AbilityWithMemory<Counts> {};
  class Private final : public AbilityWithMemory<Counts> {
    void observe(Context& /*context*/) const override {}
  };
  EXPECT_FALSE(ability_kind<Silent>("", "").make()->traits.observes);
  EXPECT_TRUE(ability_kind<Private>("", "").make()->traits.observes);
}

TEST(AbilityWithMemory, ExtendsTheMemoryOfItsBase) {
  struct More {
    Counts counts;
    double seconds;
  };
  class Timer final : public AbilityWithMemory<More, Counter> {
   public:
    void observe(Context& context) const override {
      Counter::observe(context);
      remember(context, {recall(context).counts, recall(context).seconds + context.dt()});
    }
  };
  Scene scene = scene_with<Timer>();
  scene.tick(30);
  EXPECT_EQ(memory_in<More>(scene).counts.observations, 30);
  EXPECT_NEAR(memory_in<More>(scene).seconds, 0.5, 1e-12);
}

TEST(AbilityMisuse, TooLittleMemoryRaisesAnEventAndWritesNothing) {
  class Forgetful final : public Ability {
   public:
    Forgetful() {
      keys.concurrent = true;
      traits.memory = sizeof(float);
    }
    void start(Context& context) const override { remember(context, 0.1); }
  };
  Scene scene = scene_with<Forgetful>();
  scene.tick(3);
  const std::vector<Event> events = scene.events(EventType::memory_too_small, "subject");
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].value, sizeof(double));
  EXPECT_STREQ(to_string(events[0].type), "memory_too_small");
  EXPECT_EQ(memory_in<std::uint32_t>(scene), 0U);
}

TEST(AbilityMisuse, AnObserveWithoutItsTraitIsAWarning) {
  class Unobservant final : public Ability {
   public:
    void declare(Fields& fields) override { fields.flag("watch", traits.observes, ""); }
    void observe(Context& context) const override { context.raise({EventType::custom}); }
  };
  Scene off = scene_with<Unobservant>();
  EXPECT_EQ(off.tick(2).count(EventType::custom), 0);
  EXPECT_THAT(
      off.hero().blueprint().warnings(),
      ElementsAre("abilities.subject: `observe` is never called, because `traits.observes` is false"));

  Scene on = scene_with<Unobservant>();
  EXPECT_EQ(on.set("abilities.subject.watch", true).tick(2).count(EventType::custom), 2);
  EXPECT_THAT(on.hero().blueprint().warnings(), IsEmpty());
}

TEST(AbilityMisuse, AHandholdWithoutMemoryIsAWarning) {
  class Slippery final : public Ability {
   public:
    Slippery() { traits.has_handhold = true; }
  };
  EXPECT_THAT(scene_with<Slippery>().hero().blueprint().warnings(),
              ElementsAre(testing::StartsWith("abilities.subject: `traits.has_handhold` has no effect")));
}

TEST(AbilityMisuse, NoBuiltInKindHasAWarning) {
  for (const AbilityKind& kind : Settings{}.ability_kinds()) {
    Settings settings;
    must(settings.add("abilities." + kind.name));
    EXPECT_THAT(must(settings.compile()).warnings(), IsEmpty()) << kind.name;
  }
}

TEST(Requests, TheTryCallsAreTrueOnSuccess) {
  Scene scene;
  Character& hero = scene.floor().tick().hero();
  EXPECT_FALSE(hero.try_stop(scene.world, "crouch"));
  EXPECT_TRUE(hero.can_start(scene.world, "crouch"));
  EXPECT_FALSE(hero.active("crouch"));
  EXPECT_TRUE(hero.try_start(scene.world, "crouch"));
  EXPECT_TRUE(hero.active("crouch"));
  EXPECT_FALSE(hero.can_start(scene.world, "crouch"));
  EXPECT_FALSE(hero.try_start(scene.world, "crouch"));
  EXPECT_TRUE(hero.try_stop(scene.world, "crouch"));
  EXPECT_FALSE(hero.active("crouch"));
  EXPECT_FALSE(hero.try_request(scene.world, {Action::overlay_on, "no_such_overlay"}));

  // A run needs move input.
  EXPECT_FALSE(hero.try_start(scene.world, "run"));
  EXPECT_TRUE(hero.try_start(scene.world, "run", {.move = {0, 1}}));
}

TEST(Requests, AnAbilityLearnsWhetherItsRequestSucceeded) {
  class Croucher final : public AbilityWithMemory<std::int32_t> {
   public:
    void observe(Context& context) const override {
      remember(context, recall(context) + (context.try_request({Action::start, "crouch"}) ? 1 : 0));
    }
  };
  Scene scene = scene_with<Croucher>();
  EXPECT_TRUE(scene.tick(4).active("crouch"));
  EXPECT_EQ(memory_in<std::int32_t>(scene), 1);
}

TEST(AnimatorNames, FollowAJumpFromIdleToFall) {
  Scene scene;
  const auto shown = [&] {
    return std::pair{scene.hero().animator().state, scene.hero().animator().ability_index};
  };
  scene.floor().tick();
  EXPECT_EQ(shown(), std::pair(animator_state::idle, animator_index::none));
  scene.move(0, 1).tick();
  EXPECT_EQ(shown(), std::pair(animator_state::locomotion, animator_index::none));
  scene.press("jump");
  EXPECT_EQ(shown(), std::pair(animator_state::jump, animator_index::jump));
  ASSERT_TRUE(scene.run_until([&] { return scene.active("fall"); }));
  EXPECT_EQ(shown(), std::pair(animator_state::fall, animator_index::fall));
}

}  // namespace
}  // namespace surefoot::test
