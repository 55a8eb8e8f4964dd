// Preparing a client's input for the network, and for a server that does not trust it.
#include <cmath>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

TEST(CInput, IsQuantizedTo256ths) {
  auto input = sized<sf_input>({.given = SF_INPUT_YAW,
                                .move_right = 0.3,
                                .move_forward = -0.7,
                                .yaw = 10.1,
                                .turn = 0.001,
                                .buttons = {sf_name_of("jump")}});
  OK(sf_input_quantize(&input));
  EXPECT_EQ(input.move_right, 77.0 / 256);
  EXPECT_EQ(input.move_forward, -179.0 / 256);
  EXPECT_EQ(input.yaw, 2586.0 / 256);
  EXPECT_EQ(input.turn, 0);
  EXPECT_TRUE(input.given == SF_INPUT_YAW && input.buttons[0] == sf_name_of("jump"));
}

TEST(CInput, KeepsItsBitsWhenItIsHonest) {
  const auto honest = sized<sf_input>({.given = SF_INPUT_PITCH | SF_INPUT_LOCK_ON,
                                       .move_right = 0.6,
                                       .pitch = -7.1,
                                       .buttons = {sf_name_of("jump")},
                                       .axes = {{sf_name_of("lean"), 0.3F}},
                                       .lock_on = {1, 2, 3}});
  sf_input input = honest;
  OK(sf_input_make_safe(&input, nullptr));
  EXPECT_EQ(std::memcmp(&input, &honest, sizeof input), 0);
}

TEST_F(CApi, AnInputLosesWhatThePolicyDoesNotAllow) {
  const sf_name jump = sf_name_of("jump");
  auto cheating = sized<sf_input>({.given = SF_INPUT_YAW | SF_INPUT_ROOT_MOTION | SF_INPUT_END_CAPS,
                                   .move_right = NAN,
                                   .yaw = INFINITY,
                                   .requests = {{SF_ACTION_FORCE_START, jump},
                                                {SF_ACTION_MULTIPLY, jump},
                                                {SF_ACTION_START, sf_name_of("fly")},
                                                {SF_ACTION_START, jump}},
                                   .root_translation = {0, 0, -50},
                                   .end_caps = {{0, 0.1, 0}, {0, 0.2, 0}}});
  cheating.details[3].number = 9;
  auto policy = sized<sf_input_policy>(
      {.requests = {jump}, .max_root_motion = 0.1, .min_end_cap_height = 1, .max_end_cap_height = 2});
  for (policy.request_details = 0; policy.request_details < 2; ++policy.request_details) {
    input = cheating;
    OK(sf_input_make_safe(&input, &policy));
    EXPECT_EQ(input.requests[0].target | input.requests[1].target | input.requests[2].target, 0U);
    EXPECT_EQ(input.requests[3].target, jump);
    EXPECT_EQ(input.details[3].number, 9 * policy.request_details);
    EXPECT_NEAR(input.root_translation.z, -0.1, 1e-12);
    EXPECT_EQ(input.end_caps[1].y, 1);
  }
  spawn();
  tick();
  OK(sf_input_make_safe(&cheating, nullptr));
  const auto nothing = sized<sf_input>();
  EXPECT_EQ(std::memcmp(&cheating, &nothing, sizeof nothing), 0);
}

TEST(CInput, IsMadeSafeEvenIfItsEnumsAreUnknown) {
  const sf_name jump = sf_name_of("jump");
  auto input =
      sized<sf_input>({.move_right = NAN, .requests = {{99, jump}, {0, jump}, {0, jump}, {0, jump}}});
  input.details[1].stat = -1;
  input.details[2].blend = 2;
  const auto policy = sized<sf_input_policy>({.requests = {jump}});
  OK(sf_input_make_safe(&input, &policy));
  EXPECT_EQ(input.requests[0].target | input.requests[1].target | input.requests[2].target, 0U);
  EXPECT_TRUE(input.requests[3].target == jump && input.move_right == 0);
}

TEST_F(CApi, ARequestsDetailsReachTheServerThroughTheQueue) {
  spawn();
  const auto prediction = sized<sf_prediction>({.dt = dt});
  const auto client = created(sf_predictor_create, sf_predictor_destroy, hero, &prediction);
  const auto queue = created(sf_input_queue_create, sf_input_queue_destroy, 0U, 8U);
  auto sent = sized<sf_input>({.requests = {{SF_ACTION_RADIAL_PUSH, sf_name_of("blast")}}});
  sent.details[0] = {{1, 2, 3}, {4, 5, 6}, 7, 8, 9, 1, 0, SF_STAT_GRAVITY, SF_BLEND_ADD};
  OK(sf_predictor_step(client.get(), world, &sent));
  const CBytes packet = written(sf_predictor_write_inputs, client.get(), 1);
  OK(sf_input_queue_read(queue.get(), packet.data(), size_of(packet)));
  OK(sf_input_queue_take(queue.get(), &input));
  EXPECT_EQ(std::memcmp(&input, &sent, sizeof sent), 0);
}

TEST(CInput, IsLeftAloneWhenAnArgumentIsBad) {
  auto input = sized<sf_input>({.move_right = 0.3, .requests = {{99, 1}}});
  FAILS(sf_input_quantize(&input), SF_ERROR_ARGUMENT, "SF_ACTION");
  FAILS(sf_input_quantize(nullptr), SF_ERROR_ARGUMENT, "input");
  FAILS(sf_input_make_safe(nullptr, nullptr), SF_ERROR_ARGUMENT, "input");
  for (const sf_input_policy& bad :
       {sized<sf_input_policy>({.max_root_motion = NAN}),
        sized<sf_input_policy>({.min_end_cap_height = 2, .max_end_cap_height = 1})}) {
    FAILS(sf_input_make_safe(&input, &bad), SF_ERROR_ARGUMENT, "must be");
  }
  const sf_input_policy unsized{};
  FAILS(sf_input_make_safe(&input, &unsized), SF_ERROR_VERSION, "size");
  EXPECT_TRUE(input.move_right == 0.3 && input.requests[0].action == 99);
}

}  // namespace
}  // namespace surefoot::test
