// A predicting client against a server that starts things, other players and a delay that changes.
#include <deque>

#include "rollback/yard.hpp"

namespace surefoot::test {
namespace {

using Outcome = Correction::Outcome;

/// A server whose states reach the client 9 ticks late. Only each third state is sent.
struct Match {
  static constexpr ColliderId own = Crowd::first_id;

  explicit Match(const Blueprint& blueprint) : client{Character{blueprint}, Yard::dt} {
    must(world.add_box({-99, -1, -99}, {99, 0, 99}));
    must(server.add(Character{blueprint}));
  }

  void tick(const Input& input, const Request& from_server = {}) {
    const std::uint32_t now = client.next_tick();
    const Events& events = client.step(world, input);
    told.insert(told.end(), events.begin(), events.end());
    *server.input(own) = input;
    server.input(own)->request(from_server);
    server.step(world, Yard::dt);
    happened.insert(happened.end(), server.character(own)->events().begin(),
                    server.character(own)->events().end());
    in_flight.push_back(server);
    if (in_flight.size() > 9) {
      if (now % 3 == 0) {
        const Outcome outcome = client.reconcile(now - 9, in_flight.front(), own, world).outcome;
        corrections += outcome == Outcome::agreed ? 0 : 1;
      }
      in_flight.pop_front();
    }
  }
  void run(int ticks, const Input& input = {}) {
    for (int i = 0; i < ticks; ++i) {
      tick(input);
    }
  }

  World world;
  Crowd server;
  Predictor client;
  std::deque<Crowd> in_flight;
  std::vector<Event> told;
  std::vector<Event> happened;
  int corrections = 0;
};

std::ptrdiff_t count(const std::vector<Event>& events, EventType type, Name name = {}) {
  return std::count_if(events.begin(), events.end(), [&](const Event& event) {
    return event.type == type && (!name || event.name == name);
  });
}

TEST(Online, TheClientHearsOnceOfEachKnockbackThatTheServerStarts) {
  // A short one has ended before the client hears of it.
  for (const double duration : {0.02, 0.1, 0.6}) {
    Match match{preset("default", {{"abilities.knockback.duration", duration}})};
    for (int knock = 0; knock < 6; ++knock) {
      match.run(60);
      match.tick({}, {Action::force_start, "knockback"});
    }
    match.run(60);
    ASSERT_EQ(count(match.happened, EventType::ability_started, "knockback"), 6);
    EXPECT_EQ(count(match.told, EventType::ability_started, "knockback"), 6) << duration;
    EXPECT_EQ(count(match.told, EventType::ability_stopped, "knockback"), 6) << duration;
  }
}

TEST(Online, TheClientHearsOfAMoveAPadAndADeathThatLastedOneTick) {
  Match match{preset("default", {{"motor.respawn", true}})};
  must(match.world.add_box({9, 0, -1}, {11, 0.01, 1}, {.trigger = true, .zone = {"jump_pad", {10, 2, 5}}}));
  must(match.world.add_box({19, 0, -1}, {21, 1, 1}, {.trigger = true, .zone = {"kill"}}));
  match.run(31);
  match.tick({}, requests::move_to("scene", {0.1, 0, 0}, 0.01));
  for (const double x : {10, 20}) {
    match.run(90);
    match.server.character(Match::own)->teleport({x, 0, 0});
  }
  match.run(30);
  for (const EventType type : {EventType::move_ended, EventType::launched, EventType::killed}) {
    EXPECT_EQ(count(match.told, type), 1) << to_string(type);
  }
}

TEST(Online, EventsThatDoNotFitInOneTickAreToldInTheNext) {
  const Character start{
      preset("default", {{"abilities.jump.start", "button_held"}, {"abilities.jump.speed", 2}})};
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  // The client believes that it is falling from a height, while the server has it hopping on the floor.
  Character server = start;
  Character mistaken = start;
  mistaken.teleport({0, 500, 0});
  Predictor client{mistaken, Yard::dt};
  const Input hop{.buttons = {"jump"}};
  std::vector<Event> told;
  std::vector<Event> happened;
  CharacterState first;
  for (int tick = 0; tick < 140; ++tick) {
    const Input input = tick < 100 ? hop : Input{};
    if (tick == 100) {
      client.reconcile(0, first, world);
    }
    std::ranges::copy(client.step(world, input), std::back_inserter(told));
    std::ranges::copy(server.step(world, input, Yard::dt), std::back_inserter(happened));
    first = tick == 0 ? server.state() : first;
  }
  ASSERT_GT(happened.size(), 2 * Events::capacity);
  EXPECT_EQ(count(told, EventType::jumped), count(happened, EventType::jumped));
  EXPECT_EQ(count(told, EventType::ability_started) - count(told, EventType::ability_stopped), 1);
}

TEST(Online, AJumpIsToldOnceHoweverOftenItIsReplayed) {
  Match match{preset("default")};
  match.run(20);
  for (int tick = 0; tick < 600; ++tick) {
    Input input;
    input.hold("jump", tick % 60 < 5);
    match.tick(input, tick % 4 == 0 ? requests::move_at("gust", {0.1, 0, 0}, 0.01) : Request{});
  }
  match.run(60);
  EXPECT_GT(match.corrections, 100);
  ASSERT_EQ(count(match.happened, EventType::jumped), 10);
  EXPECT_EQ(count(match.told, EventType::jumped), 10);
  EXPECT_EQ(count(match.told, EventType::landed), count(match.happened, EventType::landed));
}

TEST(Online, AStandingFriendBlocksThePredictionAsOnTheServer) {
  Match match{preset("default")};
  must(match.server.add(Character{preset("default"), {0, 0, -3}}));
  match.run(20);
  match.corrections = 0;
  match.run(300, {.move = {0, 1}});
  EXPECT_NEAR(match.client.character().position().z, -3 + 0.6, 0.003);
  EXPECT_EQ(match.corrections, 0);
}

TEST(Online, AReplayRepeatsIgnoreAndChangeAtTheirTicks) {
  Match match{preset("default")};
  const ColliderId door = must(match.world.add_box({-2, 0, -1.2}, {2, 3, -1}));
  const Blueprint fast = preset("default", {{"movement.speed", 9}});
  const Input forward{.move = {0, 1}};
  match.run(30, forward);
  // The correction that this causes is replayed across both calls.
  match.tick(forward, requests::move_at("gust", {1, 0, 0}, 0.01));
  match.run(3, forward);
  match.client.ignore(door);
  match.server.character(Match::own)->ignore(door);
  match.run(3, forward);
  match.client.change(match.world, fast);
  match.server.character(Match::own)->change(match.world, fast);
  match.run(30, forward);
  EXPECT_EQ(match.corrections, 1);
  EXPECT_TRUE(same(match.client.character().state(), match.server.character(Match::own)->state()));
  EXPECT_NEAR(match.client.character().position().z, -0.7 - 3 * 5 / 60.0 - 30 * 9 / 60.0, 0.003);
}

TEST(Online, TheClientSteersItsLeadAsTheDelayRisesAndFalls) {
  const World world;
  Predictor client{Character{preset("default")}, Yard::dt, 10};
  InputQueue queue;
  std::multimap<int, InputRun> to_server;
  std::multimap<int, int> to_client;
  double owed = 0;
  std::uint32_t missed_at_first = 0;
  for (int now = 0; now < 3600; ++now) {
    // From 3 ticks up to 21, and back.
    const int delay = 3 + std::min(now, 3600 - now) / 100;
    for (owed += client.pace(); owed >= 1; --owed) {
      client.step(world, {});
      to_server.emplace(now + delay, client.unconfirmed(4));
    }
    for (; !to_server.empty() && to_server.begin()->first <= now; to_server.erase(to_server.begin())) {
      queue.add(to_server.begin()->second);
    }
    queue.take();
    to_client.emplace(now + delay, queue.margin());
    for (; to_client.begin()->first <= now; to_client.erase(to_client.begin())) {
      client.steer_lead(to_client.begin()->second);
    }
    missed_at_first = now == 100 ? queue.missed() : missed_at_first;
  }
  EXPECT_EQ(queue.missed(), missed_at_first);
  EXPECT_LE(client.next_tick() - queue.next_tick(), 3U + 4 + 4)
      << "the delay, the spare ticks and some slack";
}

TEST(SafeInput, KeepsAnHonestInputAndDropsWhatAClientMayNotAsk) {
  const Input honest{
      .move = {0.6, 0.8}, .buttons = {"jump"}, .yaw = 31, .pitch = -7, .lock_on = Vec3{1, 2, 3}};
  EXPECT_EQ(write_inputs({0, {made_safe(honest)}}), write_inputs({0, {honest}}));

  const Input cheating{.move = {NAN, 1},
                       .yaw = INFINITY,
                       .requests = {{{Action::force_start, "jump"},
                                     requests::multiply("jump", Stat::speed, 9),
                                     {Action::start, "fly"},
                                     {Action::start, "jump", {9, 9, 9}}}},
                       .root_motion = RootMotion{{0, 0, -50}, 0},
                       .end_caps = std::array<Vec3, 2>{}};
  const Input safe = made_safe(cheating, {.requests = {"jump"}, .max_root_motion = 0.1});
  EXPECT_EQ(std::count_if(safe.requests.begin(), safe.requests.end(),
                          [](const Request& one) { return static_cast<bool>(one.target); }),
            1);
  EXPECT_TRUE(safe.requests[3].action == Action::start && safe.requests[3].point == Vec3{});
  EXPECT_LE(length(safe.root_motion.value_or(RootMotion{}).translation), 0.1 + 1e-12);
  EXPECT_FALSE(safe.end_caps || made_safe(cheating).root_motion);
  Character hero{preset("default")};
  EXPECT_EQ(hero.step(World{}, safe, Yard::dt).find(EventType::input_refused), nullptr);
}

TEST(QuantizedInput, OfAMovingStickAndViewTakesUnderTenBytesATick) {
  InputRun run;
  for (int tick = 0; tick < 100; ++tick) {
    run.inputs.push_back(quantized(
        {.move = {std::sin(tick / 9.0), std::cos(tick / 9.0)}, .yaw = 1.3 * tick, .pitch = 0.37 * tick}));
  }
  const Bytes bytes = write_inputs(run);
  EXPECT_LT(bytes.size(), 1000U);
  const Input last = must(read_inputs(bytes)).inputs.back();
  EXPECT_TRUE(last.move == run.inputs.back().move && last.yaw == run.inputs.back().yaw);
  EXPECT_NEAR(last.yaw.value_or(0), 1.3 * 99, 1.0 / 512);
}

}  // namespace
}  // namespace surefoot::test
