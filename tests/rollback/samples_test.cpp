// Every release must open the samples of every earlier version. Never change or remove one: when a format's
// version rises, add a folder beside them. What is expected here was set directly when they were written, so
// it does not depend on how the motor or a preset is tuned.
#include <filesystem>
#include <fstream>
#include <iterator>

#include "rollback/yard.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 place{1.5, 2.25, -3};
constexpr Vec3 velocity{0.5, -1, 2};

Bytes sample_at(const std::string& path) {
  std::ifstream file{SUREFOOT_SAMPLES "/" + path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

/// The parameter is a version's folder.
class StoredSamples : public testing::TestWithParam<std::string> {
 protected:
  static Bytes sample(const std::string& name) { return sample_at(GetParam() + "/" + name); }

  static Character opened(const std::string& name, const Blueprint& blueprint) {
    Character hero{blueprint};
    hero.restore(must(read_snapshot(sample(name), blueprint)));
    return hero;
  }
};
INSTANTIATE_TEST_SUITE_P(Versions, StoredSamples, testing::Values("v1", "v2"));

/// A compact snapshot opens only for the same abilities, so its sample uses no preset.
Blueprint runner() {
  Settings settings;
  must(settings.set({{"abilities.run.type", "speed_change"}}));
  return must(settings.compile());
}

Crowd pair() {
  Crowd crowd;
  must(crowd.add(Character{preset("default")}));
  must(crowd.add(Character{preset("default")}));
  return crowd;
}

TEST_P(StoredSamples, ASnapshotOfEachPresetOpensInTodaysPreset) {
  for (const std::string name :
       {"default", "arena_shooter", "competitive_shooter", "surf", "retro_platformer", "modern_platformer",
        "traversal_adventure", "action_rpg"}) {
    const Character hero = opened(name + ".snapshot", preset(name));
    EXPECT_EQ(hero.position(), place) << name;
    EXPECT_EQ(hero.velocity(), velocity) << name;
    EXPECT_EQ(hero.yaw(), 30) << name;
    EXPECT_NEAR(hero.state().time, 10, 1e-9) << name;
  }
}

TEST_P(StoredSamples, AClimbGoesOnToTheTop) {
  const Blueprint blueprint = preset("traversal_adventure");
  const Yard yard{blueprint, 0};
  Character hero = opened("climbing.snapshot", blueprint);
  EXPECT_TRUE(hero.active("ledge_grab"));
  for (int tick = 0; tick < 300; ++tick) {
    hero.step(yard.world, {}, Yard::dt);
  }
  EXPECT_NEAR(hero.position().y, 1.4, 0.05);
}

TEST_P(StoredSamples, ACompactSnapshotOpens) {
  const Character hero = opened("compact.snapshot", runner());
  EXPECT_EQ(hero.position(), place);
  EXPECT_TRUE(hero.active("run") && hero.overlay_on("run"));
}

TEST_P(StoredSamples, ACrowdMoversAndInputsOpen) {
  EXPECT_EQ(must(read_snapshot(sample("pair.crowd"), pair())).at(1).state.position, place);
  const std::vector<MoverState> movers{{100, false, {place, {0, 0.6, 0, 0.8}}, {}},
                                       {101, true, {velocity}, {place}}};
  EXPECT_EQ(must(read_movers(sample("two.movers"))), movers);
  const InputRun run = must(read_inputs(sample("three.inputs")));
  EXPECT_EQ(run.first_tick, 41U);
  ASSERT_EQ(run.inputs.size(), 3U);
  EXPECT_TRUE(run.inputs[1].buttons.contains("jump") && run.inputs[1].yaw == 10 &&
              run.inputs[1].lock_on == place);
  EXPECT_TRUE(run.inputs[1].requests[0].action == Action::react && run.inputs[1].clip_time == 0.75);
  EXPECT_TRUE(run.inputs[2].buttons.empty());
}

// Whether it still replays identically is not asked: a release may mend the motor.
TEST_P(StoredSamples, ARecordingOpensAndRuns) {
  std::vector<ShapeKind> kinds;
  const auto watch = [&](std::uint64_t tick, const Character& hero, const World& world) {
    for (const ColliderId id : tick == 1 ? world.ids() : std::vector<ColliderId>{}) {
      kinds.push_back(world.shape(id)->kind());
      EXPECT_EQ(hero.hull().radius, 0.25);
    }
  };
  const ReplayReport report = must(replay(sample("walk.recording"), {.watch = watch}));
  EXPECT_EQ(report.ticks, 13U);
  EXPECT_NEAR(report.seconds, 1.2, 1e-9);
  EXPECT_EQ(report.end, place);
  EXPECT_EQ(kinds, (std::vector{ShapeKind::box, ShapeKind::sphere, ShapeKind::capsule, ShapeKind::convex_hull,
                                ShapeKind::mesh, ShapeKind::height_field}));
}

TEST(SamplesV2, ModifiersLayeredMovesAndRequestDetailsOpen) {
  const CharacterState state = must(read_snapshot(sample_at("v2/controlled.snapshot"), runner()));
  EXPECT_TRUE(state.modifier_count == 1 && state.modifiers[0].amount == 1.5);
  EXPECT_TRUE(state.layered_move_count == 1 && state.layered_moves[0].vector == velocity);
  const Request request = must(read_inputs(sample_at("v2/request.inputs"))).inputs.at(0).requests[0];
  EXPECT_TRUE(request.action == Action::move_to && request.point == place && request.direction == velocity);
  EXPECT_TRUE(request.seconds == 2 && request.collider == 7);
}

TEST(SamplesV2, ADisplayStateOpens) {
  const DisplayState display = must(read_display(sample_at("v2/runner.display"), runner(), 0));
  EXPECT_EQ(display.tick, 41U);
  EXPECT_LT(length(display.position - place), 1e-9);
  EXPECT_EQ(display.active, 1U);
}

Bytes record_a_walk(Settings settings) {
  const std::vector<Vec3f> points{{3, 0, 0}, {4, 0, 0}, {3, 0, 1}, {3, 1, 0}};
  const std::vector<std::uint32_t> indices{0, 1, 2};
  const std::vector<float> heights{0, 0.1F, 0.2F, 0};
  World world;
  for (const Result<Shape>& shape :
       {Shape::box({9, 0.1, 9}), Shape::sphere(0.2), Shape::capsule(0.1, 0.4), Shape::convex_hull(points),
        Shape::mesh(points, indices), Shape::height_field(heights, 2, 1)}) {
    must(world.add(must(shape)));
  }
  must(settings.set("hull.radius", 0.25));
  Character hero{must(settings.compile()), {0, 0.1, 2}};
  hero.ignore(5);
  Recorder recorder{hero, world};
  for (int tick = 0; tick < 12; ++tick) {
    must(world.move(tick < 6 ? 0 : 1, {{0.01 * tick, 0, 0}}));
    recorder.step(hero, world, {.move = {0, 1}, .buttons = tick == 8 ? NameSet{"jump"} : NameSet{}}, 0.1);
  }
  must(world.remove(2));
  hero.teleport(place);
  recorder.step(hero, world, {}, 0);
  return must(recorder.bytes());
}

// Writes this version's samples to build/samples. They serve as the fuzzers' seeds too.
TEST(Samples, DISABLED_Write) {
  std::filesystem::create_directories("build/samples");
  const auto keep = [](const std::string& name, const Bytes& bytes) {
    std::ofstream{"build/samples/" + name, std::ios::binary}.write(
        reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  for (const std::string& name : presets::names()) {
    Character hero{preset(name)};
    Yard yard{hero.blueprint(), 600};
    for (int tick = 0; tick < 600; ++tick) {
      yard.step(hero, yard.world, tick);
      if (name == "traversal_adventure" && hero.active("ledge_grab") && tick > 540 &&
          hero.position().y < 0.7) {
        keep("climbing.snapshot", write_snapshot(hero));
      }
    }
    hero.teleport(place, 30);
    hero.set_velocity(velocity);
    keep(name + ".snapshot", write_snapshot(hero));
  }
  Character hero{runner(), place};
  hero.request(World{}, {Action::force_start, "run"});
  keep("compact.snapshot", write_snapshot(hero, SnapshotForm::compact));
  keep("runner.display", write_display(display_of(hero, 41), hero.blueprint()));
  hero.request(World{}, requests::multiply("haste", Stat::speed, 1.5));
  hero.request(World{}, requests::move_at("wind", velocity, 3));
  keep("controlled.snapshot", write_snapshot(hero));
  keep("request.inputs",
       write_inputs({0, {{.requests = {requests::move_to("scene", place, 2, velocity, 7)}}}}));
  Crowd crowd = pair();
  crowd.characters()[1].teleport(place);
  keep("pair.crowd", write_snapshot(crowd));
  keep("two.movers", write_movers(std::vector<MoverState>{{100, false, {place, {0, 0.6, 0, 0.8}}, {}},
                                                          {101, true, {velocity}, {place}}}));
  const Input full{{0.25, -1},
                   {"jump"},
                   10,
                   -20,
                   3,
                   place,
                   {{{"gas", 0.5F}}},
                   {{{Action::react, "hit"}}},
                   RootMotion{velocity, 7},
                   0.75,
                   std::array{Vec3{0, 0.3, 0}, Vec3{0, 1, 0}}};
  keep("three.inputs", write_inputs({41, {{}, full, {}}}));
  keep("walk.recording", record_a_walk(must(presets::find("traversal_adventure"))));
  // With few settings, a fuzzer spends its time on the rest.
  Settings small;
  must(small.add("abilities.jump"));
  keep("small.recording", record_a_walk(small));
}

}  // namespace
}  // namespace surefoot::test
