#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

Owned<sf_blueprint> horse_blueprint() {
  const auto horse = created<sf_settings>(sf_settings_create, sf_settings_destroy, "horse");
  return created<sf_blueprint>(sf_blueprint_create, sf_blueprint_destroy, horse.get());
}

TEST_F(CApi, ARiderMountsAHorseAndItsPredictorFollowsBoth) {
  OK(sf_settings_set_text(settings, "abilities.ride.type", "ride"));
  spawn({-1, 0, 0});
  const auto kind = horse_blueprint();
  const auto horse = created<sf_character>(sf_character_create, sf_character_destroy, kind.get(), at({}), 0);
  const auto crowd = created<sf_crowd>(sf_crowd_create, sf_crowd_destroy, 1U);
  OK(sf_crowd_add(crowd.get(), horse.get(), 100, 0, nullptr));
  OK(sf_crowd_add(crowd.get(), hero, 101, 0, nullptr));
  const auto prediction = sized<sf_prediction>({.dt = dt});
  const auto client = created<sf_predictor>(sf_predictor_create, sf_predictor_destroy, hero, &prediction);
  sf_pose pose{};
  FAILS(sf_predictor_mount(client.get(), 1, horse.get(), &pose), SF_ERROR_NOT_FOUND, "no mount");

  input.buttons[0] = sf_name_of("mount");
  input.move_forward = 1;
  OK(sf_crowd_set_input(crowd.get(), 101, &input));
  for (int i = 0; i < 61; ++i) {
    OK(sf_crowd_step(crowd.get(), world, dt));
  }
  EXPECT_EQ(sf_character_seat(sf_crowd_character(crowd.get(), 101)), 100U);
  auto correction = sized<sf_correction>();
  OK(sf_predictor_reconcile_crowd(client.get(), world, 60, crowd.get(), 101, nullptr, nullptr, &correction));
  FAILS(sf_predictor_mount(client.get(), 1, hero, &pose), SF_ERROR_ARGUMENT, "the mount's blueprint");
  OK(sf_predictor_mount(client.get(), 1, horse.get(), &pose));
  EXPECT_EQ(sf_character_rider(horse.get()), 101U);
  // It reaches 4 m/s at 6 m/s², and so loses 4 / 3 m.
  sf_vec3 feet{};
  OK(sf_character_position(horse.get(), &feet));
  EXPECT_NEAR(feet.z, -4 + 4.0 / 3, 1e-4);
  // The correction has yet to fade, so the saddle is drawn where the rider was.
  EXPECT_NEAR(pose.position.x, -1, 1e-4);
  auto body = sized<sf_long_body>();
  OK(sf_character_long_body(horse.get(), 1, &body));
  EXPECT_EQ(body.gait, SF_ANIMAL_TROT);
  EXPECT_NEAR(body.hull_length, 2.4, 1e-6);
  EXPECT_STREQ(sf_reason_name(SF_REASON_TOO_LARGE), "too_large");
}

TEST_F(CApi, TheMotorTurnsALongBodyAndPutsItsFrontOnAStep) {
  OK(sf_world_add_box(world, at({-9, 0, -9}), at({-2, 0.32, 9}), nullptr, nullptr));
  sf_attitude attitude{};
  auto move = sized<sf_move>();
  OK(sf_motor_move_long(horse_blueprint().get(), world, at({}), &attitude, 90, at({-2, 0, 0}), nullptr, &move,
                        nullptr));
  EXPECT_EQ(attitude.yaw, 90);
  // The tangent of 11.31 degrees is 0.32 / 1.6.
  EXPECT_NEAR(attitude.pitch, 11.31, 0.05);
  EXPECT_NEAR(move.position.y, 0.16, 0.001);
}

}  // namespace
}  // namespace surefoot::test
