// A character can use every one of its capacities, and is told when it reaches one.
#include <gtest/gtest.h>

#include "support/hero.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

std::string numbered(const char* stem, int number) { return stem + std::to_string(100 + number); }

TEST(Limits, ThirtyTwoButtonsDownRunThirtyTwoAbilitiesWithTheirOverlays) {
  Scene scene;
  scene.settings = {};
  for (int i = 0; i < 64; ++i) {
    // The first 32 by name rank highest, and never start.
    const std::string prefix = numbered("abilities.a", i);
    scene.set(prefix + ".type", "idle").set(prefix + ".concurrent", true).set(prefix + ".start", "manual");
    if (i >= 32) {
      scene.set(prefix + ".start", "button_held").set(prefix + ".stop", "button_up");
      scene.set(prefix + ".inputs", numbered("key", i)).set(prefix + ".overlay", numbered("overlay", i));
      ASSERT_TRUE(scene.input.hold(Name{numbered("key", i)}));
    }
  }
  EXPECT_FALSE(scene.input.hold("one_more"));
  scene.floor().tick();
  EXPECT_EQ(scene.hero().state().active, 0xffff'ffff'0000'0000U);
  EXPECT_EQ(scene.hero().state().overlays, 0xffff'ffffU);
  EXPECT_EQ(scene.hero().events().size() + scene.hero().events().dropped(), 64U);
  scene.release("key163").tick();
  EXPECT_FALSE(scene.active("a163") || scene.hero().overlay_on("overlay163"));
  EXPECT_TRUE(scene.active("a162") && scene.hero().overlay_on("overlay162"));
}

TEST(Limits, SixteenTriggersAreTrackedAndMoreAreReportedOnce) {
  for (const int count : {16, 17}) {
    auto scene = Scene{}.floor();
    for (int i = 0; i < count; ++i) {
      scene.zone(Name{numbered("zone", i)}, {-1, 0, -1}, {1, 2, 1});
    }
    scene.tick(3);
    EXPECT_EQ(scene.count(EventType::trigger_entered), 16);
    EXPECT_EQ(scene.count(EventType::limit_reached, "triggers"), count - 16);
  }
}

/// Counts ticks in the last byte of its memory.
template <std::size_t Size>
class Hoarder final : public Ability {
 public:
  Hoarder() {
    keys.concurrent = true;
    traits.memory = Size;
  }
  void update(Context& context, Motion& /*motion*/) const override { ++memory_bytes(context).back(); }
};

template <std::size_t Size>
Result<Blueprint> hoarder() {
  Settings settings;
  settings.add_kind(ability_kind<Hoarder<Size>>("hoarder", "Remembers much."));
  must(settings.add("abilities.hoarder"));
  return settings.compile();
}

TEST(Limits, AKilobyteOfMemoryIsKeptAndMoreIsRefused) {
  Character hero{must(hoarder<1024>())};
  for (int tick = 0; tick < 7; ++tick) {
    hero.step(World{}, {}, 0.01);
  }
  EXPECT_EQ(must(read_snapshot(write_snapshot(hero), hero.blueprint())).memory.back(), 7);
  const Result<Blueprint> more = hoarder<1025>();
  ASSERT_FALSE(more);
  EXPECT_NE(more.error().message.find("1024"), std::string::npos) << more.error().message;
}

TEST(Limits, AbilitiesThatHaveNeverRunTakeNoBytesInACompactSnapshot) {
  const auto size_after_a_walk = [](const Settings& settings) {
    auto scene = Scene{}.floor();
    scene.settings = settings;
    return write_snapshot(scene.move(0, 1).tick(30).hero(), SnapshotForm::compact).size();
  };
  const Settings small = must(presets::find("traversal_adventure"));
  ASSERT_EQ(must(sixty_abilities().compile()).abilities().size(), 60U);
  // The abilities that have run lie further apart, and a field is stored from its first change to its last.
  EXPECT_LE(size_after_a_walk(sixty_abilities()), size_after_a_walk(small) + 16);
}

TEST(Limits, AModifierOrALayeredMoveTooManyIsRefusedAndReported) {
  auto scene = Scene{}.floor().tick();
  for (int i = 0; i <= 16; ++i) {
    const Refusal refusal =
        scene.hero().request(scene.world, requests::multiply(Name{numbered("buff", i)}, Stat::speed, 1.01));
    EXPECT_EQ(refusal.reason, i < 16 ? Reason::none : Reason::limit_reached);
  }
  for (int i = 0; i <= 4; ++i) {
    const Refusal refusal =
        scene.hero().request(scene.world, requests::move_at(Name{numbered("wind", i)}, {1, 0, 0}, 1));
    EXPECT_EQ(refusal.reason, i < 4 ? Reason::none : Reason::limit_reached);
  }
  scene.tick();
  EXPECT_EQ(scene.count(EventType::limit_reached, "modifiers"), 1);
  EXPECT_EQ(scene.count(EventType::limit_reached, "layered_moves"), 1);
}

}  // namespace
}  // namespace surefoot::test
