// Every ability of the parkour preset interrupts every other, on each tick.
#include <set>

#include "checker/surroundings.hpp"
#include "parkour/park.hpp"

namespace surefoot::test {
namespace {

/// A hull may be this deep in a solid (m).
constexpr double max_depth = 0.001;

/// Each builds a tight place, and starts some of the abilities in it.
const std::vector<std::function<void(Park&)>>& situations() {
  static const std::vector<std::function<void(Park&)>> all{
      [](Park& park) {
        park.box({-9, 0, -1.9}, {9, 1, -1.5}).box({-9, 1.95, -1.9}, {9, 4, -1.5});
        park.sprinting().hold("jump");
      },
      [](Park& park) {
        park.box({-9, 0.95, -6}, {9, 3, -1});
        park.sprinting().hold("crouch");
      },
      [](Park& park) {
        park.box({-9, 1.25, -9}, {9, 3, -1}).box({-9, 0, -7}, {9, 0.7, -6.9});
        park.sprinting().hold("crouch");
      },
      [](Park& park) {
        park.box({0.35, 0, -20}, {1, 9, 5}).box({-9, 3.4, -20}, {9, 4, 5});
        park.sprinting().hold("jump").hold("glide");
      },
      [](Park& park) {
        park.line("rope", {0, 6, -1}, {0, 1, -1}).box({-9, 0, -4}, {9, 3, -3}).spawn({0, 0.6, 0});
        park.sprinting();
      },
      [](Park& park) {
        park.line("zip_line", {0, 3.5, 1}, {0, 1, -5}).box({-9, 0, -9}, {9, 3, -3}).spawn({0, 1, 0});
      },
      [](Park& park) {
        park.box({-9, 0, -4}, {9, 5, -3}).spawn({0, 4, 0}).hold("glide");
      },
      [](Park& park) {
        park.box({-1, 0, -2}, {1, 1.2, -0.6}, {.dynamic = true}).hold("grab").move(0, 1);
      },
      [](Park& park) {
        park.box({-9, 2, -9}, {9, 2.1, 9}, {.one_way = true}).spawn({0, 2.1, 0}).hold("drop");
      },
      [](Park& park) {
        park.box({-9, 0, -3}, {9, 1, -2.9}).hold("roll");
      },
      [](Park& park) {
        park.box({-9, 0, -9}, {9, 1.5, -0.5}).box({-9, 2.8, -9}, {9, 3, -0.5}).hold("jump");
      },
      [](Park& park) {
        park.box({-9, 0, -9}, {9, 3, -0.4}).hold("jump");
      },
      [](Park& park) {
        park.box({-9, 0, -9}, {9, 4, -0.4}, {.tags = {"climb"}}).move(0, 1);
      },
      [](Park& park) {
        park.zone("water", {-9, 0, -9}, {9, 4, 9}).spawn({0, 2.6, 0}).hold("crouch");
      },
      [](Park& park) {
        park.zone("water", {-9, 0, -9}, {9, 4, 9}).spawn({0, 2.6, 0});
      },
      [](Park& park) {
        park.box({-9, -1, -9}, {9, 0, 9}, {.pose = {{0, 4, 0}, rotation_about({1, 0, 0}, 55)}})
            .spawn({0, 4.3, 0});
      },
      [](Park& park) {
        park.box({-9, 0.1, -9}, {9, 0.2, 9}, {.one_way = true})
            .box({-1, 0, -2}, {1, 1.2, -0.6}, {.dynamic = true});
        park.spawn({0, 0.2, 0}).hold("crawl");
      },
      [](Park& park) {
        park.zone("kill", {-9, 0, -9}, {9, 4, -1}).move(0, 1);
      },
  };
  return all;
}

class Interrupter {
 public:
  explicit Interrupter(Park& park) : park_{park}, surroundings_{park.world} {}

  /// Returns whether the ability started.
  bool try_on_a_copy(const std::string& name, Action action) {
    Character copy = park_.hero();
    const Vec3 overhead = copy.position() + Vec3{0.5, full_height(copy.hull()) + 3, 0};
    const bool started =
        !copy.request(park_.world, {action, Name{name}, name == "swing" ? overhead : Vec3{}}, park_.input)
             .refused();
    constexpr int ticks_after = 12;
    for (int tick = 0; started && tick <= ticks_after; ++tick) {
      const double gap =
          surroundings_.clearance({copy.hull(), copy.position(), copy.state().frame}, 0).distance;
      if (gap < -max_depth || copy.state().has(CharacterState::stuck)) {
        ADD_FAILURE() << name << " on tick " << park_.ticks() << " left the hull " << -gap << " m deep, "
                      << tick << " ticks later";
        break;
      }
      copy.step(park_.world, park_.input, park_.dt());
    }
    return started;
  }

 private:
  Park& park_;
  checker::Surroundings surroundings_;
};

TEST(Interruptions, LeaveTheHullFreeForEveryPairOnEveryTick) {
  std::set<std::string> were_running;
  std::set<std::string> have_interrupted;
  for (std::size_t i = 0; i < situations().size() && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(testing::Message() << "situation " << i);
    Park park{30};
    park.floor();
    situations()[i](park);
    Interrupter interrupter{park};
    for (int tick = 0; tick < 45 && !testing::Test::HasFailure(); ++tick) {
      park.tick();
      for (const std::string& name : park.hero().blueprint().abilities()) {
        if (park.active(Name{name})) {
          were_running.insert(name);
        }
        // The manual says that forcing a taller stance under a low roof leaves the hull stuck.
        const bool may_force = name != "crouch" || !park.active("crawl");
        const bool started = interrupter.try_on_a_copy(name, Action::start);
        if ((may_force && interrupter.try_on_a_copy(name, Action::force_start)) || started) {
          have_interrupted.insert(name);
        }
        if (park.hero().view().ability(Name{name})->traits.family == parkour_family) {
          interrupter.try_on_a_copy(name, Action::force_stop);
        }
      }
    }
  }
  const Blueprint preset = presets::parkour();
  const std::set<std::string> all{preset.abilities().begin(), preset.abilities().end()};
  EXPECT_EQ(were_running, all);
  EXPECT_EQ(have_interrupted, all);
}

TEST(Interruptions, ACrawlerDoesNotRollVaultOrSlideThroughItsStance) {
  Park park;
  park.set("abilities.crawl.speed_multiplier", 2)
      .floor()
      .box({-9, 0, -4}, {9, 0.8, -3.9})
      .crouched("crawl")
      .move(0, 1);
  park.run_until([&] { return park.position().z < -2.8; });
  park.press("jump").press("roll");
  for (const char* move : {"vault", "roll", "sprint_slide"}) {
    park.hero().set_velocity({0, 0, -7});
    const Refusal refusal = park.hero().why_not(park.world, move, park.input);
    EXPECT_EQ(explain(refusal), "it is blocked by crawl") << move;
    EXPECT_EQ(park.count(EventType::ability_started, move), 0) << move;
  }
  EXPECT_NEAR(park.height(), 0.65, 1e-9);
}

TEST(Interruptions, EachMoveDrawsWhatItTests) {
  std::set<std::string> drawn;
  for (const auto& situation : situations()) {
    Park park{30};
    park.floor();
    situation(park);
    const DebugSink sink = [&](const DebugShape& shape) {
      const std::string label = shape.label;
      drawn.insert(label.substr(0, label.find('.')));
    };
    park.hero().set_debug(&sink);
    park.tick(15);
  }
  for (const char* move : {"vault", "wall_run", "sprint_slide", "swing", "zip_line", "glide", "push"}) {
    EXPECT_TRUE(drawn.contains(move)) << move;
  }
}

}  // namespace
}  // namespace surefoot::test
