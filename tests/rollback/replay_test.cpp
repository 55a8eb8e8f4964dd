// Recordings, and prediction.
#include "rollback/yard.hpp"

namespace surefoot::test {
namespace {

using Outcome = Correction::Outcome;

Bytes record_yard(const Blueprint& blueprint, int ticks) {
  Yard yard{blueprint, ticks};
  Character hero{blueprint};
  Recorder recorder{hero, yard.world};
  for (int tick = 0; tick < ticks; ++tick) {
    Yard::move_movers(yard.world, tick);
    if (yard.cues[tick].teleport) {
      hero.teleport(*yard.cues[tick].teleport, 0);
    }
    recorder.step(hero, yard.world, yard.cues[tick].input, Yard::dt);
  }
  return must(recorder.bytes());
}

std::string first_field(const ReplayReport& report) {
  const Difference difference = report.difference.value_or(Difference{.field = "nothing"});
  return difference.field + " at " + std::to_string(difference.tick);
}

TEST(Recording, OfEveryPresetReplaysIdentically) {
  for (const std::string& name : presets::names()) {
    const ReplayReport report = must(replay(record_yard(preset(name), 900)));
    EXPECT_EQ(first_field(report), "nothing at 0") << name;
    EXPECT_EQ(report.ticks, 900U);
    EXPECT_NEAR(report.seconds, 15, 1e-9);
  }
}

TEST(Recording, FollowsAllThatAHostDoesBetweenTicks) {
  World world;
  const std::vector<float> heights{0, 0.1F, 0, 0.2F, 0.3F, 0.1F, 0, 0.1F, 0};
  const std::vector<Vec3f> points{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}, {0, 1, 0}};
  const Pose tilted{{-8, 0, -8}, {0.01, 0, 0, 1}};
  must(world.add(must(Shape::height_field(heights, 3, 8)), {.id = 1, .pose = tilted}));
  Character hero{preset("default"), {0, 1, 0}};
  Recorder recorder{hero, world};
  std::vector<Vec3> path;
  const auto run = [&](double dt = Yard::dt) {
    for (int tick = 0; tick < 25; ++tick) {
      recorder.step(hero, world, {.move = {0, 0.3}, .turn = 4}, dt);
      path.push_back(hero.position());
      world.begin_tick();
    }
  };
  run();
  must(world.add(must(Shape::convex_hull(points)), {.id = 2, .friction = 0.2, .conveyor = {1, 0, 0}}));
  must(world.add(must(Shape::capsule(0.3, 1.7)), {.id = 3, .pose = {hero.position() + Vec3{0.2, 1, 0}}}));
  run();
  hero.add_impulse({1, 4, 0});
  hero.ignore(3);
  run(1.0 / 30);
  must(world.remove(2));
  must(world.add_box({-9, 0, -9}, {9, 0.5, 9}, {.id = 2}));
  hero.change(world, preset("arena_shooter"));
  run();
  const Pose home = world.collider(2)->pose;
  must(world.move(2, {{0, 0.4, 0}}));
  run();
  must(world.restore_movers({}));
  ASSERT_EQ(world.collider(2)->pose, home);
  run();
  run(-1);

  std::vector<Vec3> replayed;
  const auto watch = [&](std::uint64_t, const Character& now, const World&) {
    replayed.push_back(now.position());
  };
  const ReplayReport report = must(replay(must(recorder.bytes()), {.watch = watch}));
  EXPECT_EQ(first_field(report), "nothing at 0");
  EXPECT_EQ(replayed, path);
  EXPECT_EQ(report.end, hero.position());
}

TEST(Recording, KeepsCylindersPlanesHolesAndOneSidedMeshes) {
  const std::array heights{1.0F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F};
  const std::array<std::uint8_t, 2> holes{1, 0};
  World world;
  must(world.add(Shape::plane()));
  must(world.add(must(Shape::cylinder(0.4, 0.5)), {.pose = {{0.2, 0, -1}}}));
  must(world.add(must(Shape::height_field({heights, 3, 2, 9, holes})),
                 {.pose = {{-3, 0, -5}}, .one_sided = true}));
  Character hero{preset("default")};
  Recorder recorder{hero, world};
  for (int tick = 0; tick < 30; ++tick) {
    recorder.step(hero, world, {.move = {0, 1}}, Yard::dt);
  }
  const auto watch = [](std::uint64_t /*tick*/, const Character& /*hero*/, const World& copy) {
    EXPECT_LT(copy.shape(0)->bounds().min.y, -1e6);
    EXPECT_EQ(copy.shape(1)->bounds().max, (Vec3{0.4, 0.25, 0.4}));
    EXPECT_TRUE(copy.shape(2)->triangle_count() == 2 && copy.collider(2)->one_sided);
  };
  const ReplayReport report = must(replay(must(recorder.bytes()), {.watch = watch}));
  EXPECT_EQ(report.ticks, 30U);
  EXPECT_FALSE(report.difference);
}

TEST(Recording, NamesTheFirstTickAndFieldThatDiffer) {
  auto scene = Scene{}.rig().floor();
  Recorder recorder{scene.hero(), scene.world};
  for (int tick = 1; tick <= 20; ++tick) {
    recorder.step(scene.hero(), scene.world, {.buttons = tick >= 12 ? NameSet{"jump"} : NameSet{}}, 0.1);
  }
  const Bytes bytes = must(recorder.bytes());
  const ReplayReport report = must(replay(bytes, {.changes = {{"abilities.jump.speed", 7}}}));
  EXPECT_EQ(first_field(report), "position.y at 12");
  EXPECT_EQ(report.ticks, 20U);
  const Difference difference = report.difference.value_or(Difference{});
  EXPECT_NEAR(difference.recorded, 6 * 0.1 - 20 * 0.01 / 2, 0.002);
  EXPECT_NEAR(difference.replayed, 7 * 0.1 - 20 * 0.01 / 2, 0.002);

  const ReplayReport idle = must(replay(bytes, {.changes = {{"abilities.idle.enabled", false}}}));
  EXPECT_EQ(first_field(idle), "active at 1");
  EXPECT_EQ(idle.difference.value_or(Difference{}).recorded_names, "idle");
  EXPECT_EQ(idle.difference.value_or(Difference{}).replayed_names, "none");
}

TEST(Recording, NeedsTheGamesOwnKinds) {
  class Drift final : public Ability {
   public:
    void update(Context& /*context*/, Motion& motion) const override { motion.displacement.x += 1; }
  };
  Settings settings;
  settings.add_kind(ability_kind<Drift>("drift", "Drifts."));
  must(settings.add("abilities.drift"));
  const World world;
  Character hero{must(settings.compile())};
  Recorder recorder{hero, world};
  recorder.step(hero, world, {}, 0.1);
  EXPECT_TRUE(refused(replay(must(recorder.bytes())), "drift"));
  EXPECT_EQ(first_field(must(replay(must(recorder.bytes()), {settings}))), "nothing at 0");
}

TEST(Recording, DamageIsRefusedWithItsCause) {
  const Bytes whole = record_yard(preset("default"), 20);
  for (std::size_t at = 10; at < whole.size(); at += 97) {
    ASSERT_TRUE(refused(replay(ByteView{whole}.first(at)), "truncated"));
    Bytes bytes = whole;
    bytes[at] ^= 0x10U;
    ASSERT_TRUE(refused(replay(bytes), "checksum"));
  }
  Bytes later = whole;
  later[4] = 9;
  EXPECT_TRUE(refused(replay(later), "version 9"));
  EXPECT_TRUE(refused(replay(resealed({whole.begin(), whole.end() - 3})), "ends too soon"));
  EXPECT_TRUE(refused(replay(resealed({whole.begin(), whole.begin() + 14})), "no character"));
}

/// A client, and a server whose word reaches it ten ticks late.
class Session {
 public:
  explicit Session(const Blueprint& blueprint, PredictionSettings settings = {}, Vec3 spawn = {2, 0.2, 0})
      : yard{blueprint, 600}, server{blueprint, spawn}, client{server, Yard::dt, 0, settings} {}

  Correction tick(const Input& input) {
    const std::uint32_t now = client.next_tick();
    Yard::move_movers(yard.world, static_cast<int>(now));
    client.step(yard.world, input);
    server.step(yard.world, input, Yard::dt);
    states.push_back(server.state());
    return now >= delay ? client.reconcile(now - delay, states[now - delay], yard.world) : Correction{};
  }

  static constexpr std::uint32_t delay = 10;
  Yard yard;
  Character server;
  Predictor client;
  std::vector<CharacterState> states;
};

TEST(Prediction, OneCorrectionMendsAKnockOnATurntableAndIsDrawnWithoutAJump) {
  Session session{preset("default")};
  const Input input{.move = {0.1, 0.1}};
  for (int tick = 0; tick < 30; ++tick) {
    ASSERT_EQ(session.tick(input).outcome, Outcome::agreed);
  }
  session.server.teleport(session.server.position() - Vec3{1, 0, 0}, 90);
  for (std::uint32_t tick = 0; tick < Session::delay; ++tick) {
    ASSERT_EQ(session.tick(input).outcome, Outcome::agreed);
  }
  const Pose drawn = session.client.pose_at(1);
  const Correction correction = session.tick(input);
  EXPECT_EQ(correction.outcome, Outcome::corrected);
  EXPECT_EQ(correction.replayed, Session::delay);
  EXPECT_STREQ(correction.field, "position");
  EXPECT_NEAR(correction.distance, 1, 0.2);
  EXPECT_TRUE(same(session.client.character().state(), session.server.state()));
  EXPECT_NEAR(length(session.client.pose_at(0).position - drawn.position), 0, 1e-9);
  const Vec3 ahead{0, 0, -1};
  EXPECT_GT(dot(rotate(session.client.pose_at(0).rotation, ahead), rotate(drawn.rotation, ahead)), 0.999);

  for (int tick = 1; tick <= 120; ++tick) {
    ASSERT_EQ(session.tick(input).outcome, Outcome::agreed);
    const double left = length(session.client.pose_at(1).position - session.server.position());
    ASSERT_NEAR(left, correction.distance * std::exp(-12 * tick * Yard::dt), 2e-5);
  }
  EXPECT_EQ(session.client.pose_at(0.5), session.server.pose_at(0.5));
}

TEST(Prediction, ALongCorrectionOrNoSmoothingIsShownAtOnce) {
  for (const PredictionSettings settings :
       {PredictionSettings{.smoothing = 0}, PredictionSettings{.snap_distance = 0.5}}) {
    Session session{preset("default"), settings};
    session.server.teleport({1, 0.2, 0});
    while (session.tick({}).outcome == Outcome::agreed && session.client.next_tick() < 20) {
    }
    EXPECT_EQ(session.client.pose_at(1).position, session.server.position());
  }
}

TEST(Prediction, TellsStaleOldAndEarlyStatesApart) {
  const World world;
  const Character start{preset("default")};
  Predictor client{start, Yard::dt, 100, {.history = 8}};
  for (int tick = 0; tick < 20; ++tick) {
    client.step(world, {.turn = static_cast<double>(tick)});
  }
  const CharacterState predicted = client.character().state();
  EXPECT_EQ(client.unconfirmed().first_tick, 112U);
  const auto world_at = [&](std::uint32_t) -> const GeometrySource& { return world; };
  EXPECT_EQ(client.reconcile(99, start.state(), world_at).outcome, Outcome::stale);
  EXPECT_EQ(client.reconcile(111, start.state(), world_at).outcome, Outcome::too_old);
  EXPECT_TRUE(same(client.character().state(), predicted));
  EXPECT_EQ(client.reconcile(112, start.state(), world_at).replayed, 7U);
  EXPECT_EQ(client.character().state().view_yaw, 13 + 14 + 15 + 16 + 17 + 18 + 19);
  EXPECT_EQ(client.reconcile(112, predicted, world_at).outcome, Outcome::stale);
  EXPECT_EQ(client.unconfirmed(3).first_tick, 117U);
  EXPECT_EQ(client.unconfirmed().inputs.size(), 7U);
  EXPECT_EQ(client.reconcile(500, predicted, world_at).outcome, Outcome::jumped);
  EXPECT_EQ(client.next_tick(), 501U);
  EXPECT_TRUE(client.unconfirmed().inputs.empty());
}

TEST(InputQueue, PutsInputsInOrderAndHoldsTheLastForAGap) {
  InputQueue queue{10, 4};
  const auto turning = [](double turn) {
    return Input{.move = {0, 1}, .buttons = {"run"}, .turn = turn, .requests = {{{Action::start, "jump"}}}};
  };
  queue.add({12, {turning(12), turning(13), turning(14)}});
  EXPECT_FALSE(queue.ready());
  queue.add({9, {turning(9), turning(10)}});
  queue.add({10, {turning(99)}});
  queue.add({0xffffffff, std::vector<Input>(13, turning(99))});
  EXPECT_EQ(queue.take().turn, 10);
  const Input guess = queue.take();
  EXPECT_TRUE(guess.move.forward == 1 && guess.buttons.contains("run") && guess.turn == 0 &&
              !guess.requests[0].target);
  EXPECT_EQ(queue.take().turn, 12);
  EXPECT_EQ(queue.take().turn, 13);
  EXPECT_FALSE(queue.ready()) << "14 was beyond its capacity";
  EXPECT_EQ(queue.missed(), 1U);
}

}  // namespace
}  // namespace surefoot::test
