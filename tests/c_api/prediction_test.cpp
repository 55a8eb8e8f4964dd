// A predicting client among other players, with changes of its own and a lead to keep.
#include <cmath>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// The hero is the server's character.
class CPredictor : public CApi {
 protected:
  void SetUp() override {
    CApi::SetUp();
    spawn();
    const auto prediction = sized<sf_prediction>({.dt = dt, .spare_ticks = 6});
    client = created(sf_predictor_create, sf_predictor_destroy, hero, &prediction);
  }

  void predict(int count) {
    for (int i = 0; i < count; ++i) {
      OK(sf_predictor_step(client.get(), world, &input));
    }
  }
  [[nodiscard]] const sf_character* predicted() const { return sf_predictor_character(client.get()); }

  /// The hero as member 100, and a friend who stands 3 m ahead as member 101. Tick 0 has been run.
  Owned<sf_crowd> with_a_friend() {
    auto crowd = created(sf_crowd_create, sf_crowd_destroy, 1U);
    const auto other = created(sf_character_create, sf_character_destroy, blueprint, at({0, 0, -3}), 0.0);
    EXPECT_EQ(sf_crowd_add(crowd.get(), hero, 100, 0, nullptr), SF_OK);
    EXPECT_EQ(sf_crowd_add(crowd.get(), other.get(), 101, 0, nullptr), SF_OK);
    EXPECT_EQ(sf_crowd_set_input(crowd.get(), 100, &input), SF_OK);
    EXPECT_EQ(sf_crowd_step(crowd.get(), world, dt), SF_OK);
    return crowd;
  }

  Owned<sf_predictor> client{nullptr, sf_predictor_destroy};
  sf_correction correction = sized<sf_correction>();
};

TEST_F(CPredictor, AFriendBlocksThePredictionAsOnTheServer) {
  input.move_forward = 1;
  const auto server = with_a_friend();
  predict(60);
  EXPECT_NEAR(body_of(predicted()).position.z, -5, 0.003);
  int rewinds = 0;
  const sf_rewind count = [](void* user, std::uint32_t) { ++*static_cast<int*>(user); };
  OK(sf_predictor_reconcile_crowd(client.get(), world, 0, server.get(), 100, count, &rewinds, &correction));
  EXPECT_TRUE(correction.replayed == 59 && rewinds == 59);
  EXPECT_NEAR(body_of(predicted()).position.z, -3 + 0.6, 0.003);
  predict(10);
  for (int i = 1; i < 70; ++i) {
    OK(sf_crowd_step(server.get(), world, dt));
  }
  EXPECT_EQ(hash_of(predicted()), hash_of(sf_crowd_character(server.get(), 100)));
}

TEST_F(CPredictor, NeverDrawsIntoTheCrowdThatItWasGiven) {
  auto server = with_a_friend();
  for (const std::uint32_t id : {100U, 101U}) {
    OK(sf_character_set_debug(sf_crowd_character(server.get(), id), 1));
  }
  predict(5);
  OK(sf_predictor_reconcile_crowd(client.get(), world, 0, server.get(), 100, nullptr, nullptr, nullptr));
  ASSERT_EQ(sf_character_debug_count(sf_crowd_character(server.get(), 101)), 0U);
  server.reset();
  predict(5);
}

TEST_F(CPredictor, AReplayRepeatsIgnoreAndChangeAtTheirTicks) {
  add_box(7, {-2, 0, -1.2}, {2, 3, -1});
  OK(sf_settings_set_number(settings, "movement.speed", 9));
  const auto fast = created(sf_blueprint_create, sf_blueprint_destroy, settings);
  input.move_forward = 1;
  predict(33);
  OK(sf_predictor_ignore(client.get(), 7, 1));
  predict(3);
  OK(sf_predictor_change(client.get(), world, fast.get()));
  predict(30);

  // The server moves its character aside, so the client must replay across both calls.
  OK(sf_character_teleport(hero, at({0.5, 0, 0}), nullptr));
  tick(30);
  const CBytes state = written(sf_character_write_compact, hero);
  OK(sf_predictor_reconcile(client.get(), world, 29, state.data(), size_of(state), nullptr, nullptr,
                            &correction));
  EXPECT_EQ(correction.outcome, SF_CORRECTION_CORRECTED);
  tick(3);
  OK(sf_character_ignore(hero, 7, 1));
  tick(3);
  OK(sf_character_change(hero, world, fast.get()));
  tick(30);
  EXPECT_EQ(hash_of(predicted()), hash_of(hero));
  EXPECT_NEAR(body_of(predicted()).position.z, -0.7 - 3 * 5 * dt - 30 * 9 * dt, 0.003);
}

TEST_F(CPredictor, SteersItsLeadToTheSpareTicksFromTheQueuesMargin) {
  const auto queue = created(sf_input_queue_create, sf_input_queue_destroy, 0U, 64U);
  auto taken = sized<sf_input>();
  for (int i = 0; i < 5; ++i) {
    OK(sf_input_queue_take(queue.get(), &taken));
  }
  EXPECT_EQ(sf_input_queue_missed(queue.get()), 5U);
  EXPECT_LT(sf_input_queue_margin(queue.get()), 0);
  double owed = 0;
  for (int now = 0; now < 900; ++now) {
    OK(sf_predictor_steer_lead(client.get(), sf_input_queue_margin(queue.get())));
    for (owed += sf_predictor_pace(client.get()); owed >= 1; --owed) {
      predict(1);
    }
    const CBytes packet = written(sf_predictor_write_inputs, client.get(), 4);
    OK(sf_input_queue_read(queue.get(), packet.data(), size_of(packet)));
    OK(sf_input_queue_take(queue.get(), &taken));
  }
  EXPECT_NEAR(sf_input_queue_margin(queue.get()), 6, 1);
  EXPECT_NEAR(sf_predictor_pace(client.get()), 1, 0.02);
}

TEST_F(CPredictor, ChecksItsArguments) {
  const auto server = with_a_friend();
  FAILS(sf_predictor_reconcile_crowd(client.get(), world, 0, server.get(), 5, nullptr, nullptr, nullptr),
        SF_ERROR_NOT_FOUND, "id 5");
  FAILS(sf_predictor_reconcile_crowd(client.get(), world, 0, nullptr, 100, nullptr, nullptr, nullptr),
        SF_ERROR_ARGUMENT, "crowd");
  for (std::uint32_t id = 1; id <= 8; ++id) {
    OK(sf_predictor_ignore(client.get(), id, 1));
  }
  FAILS(sf_predictor_ignore(client.get(), 9, 1), SF_ERROR_CAPACITY, "8 colliders");
  OK(sf_predictor_ignore(client.get(), 8, 0));
  OK(sf_predictor_ignore(client.get(), 9, 1));
  FAILS(sf_predictor_ignore(nullptr, 1, 1), SF_ERROR_ARGUMENT, "predictor");
  FAILS(sf_predictor_change(client.get(), world, nullptr), SF_ERROR_ARGUMENT, "blueprint");
  FAILS(sf_predictor_steer_lead(client.get(), NAN), SF_ERROR_ARGUMENT, "finite");
  const auto late = sized<sf_prediction>({.dt = dt, .spare_ticks = -1});
  sf_predictor* none = nullptr;
  FAILS(sf_predictor_create(hero, &late, &none), SF_ERROR_ARGUMENT, "spare_ticks");
  EXPECT_EQ(sf_predictor_pace(nullptr), 1);
  EXPECT_TRUE(sf_input_queue_margin(nullptr) == 0 && sf_input_queue_missed(nullptr) == 0);
}

}  // namespace
}  // namespace surefoot::test
