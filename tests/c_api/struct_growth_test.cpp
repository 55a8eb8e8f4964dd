// The members that structs have gained, and programs that were built before them.
#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

TEST_F(CApi, ThirtyTwoButtonsReachAbilitiesBeyondTheFirstThirtyTwo) {
  sf_settings_destroy(settings);
  OK(sf_settings_create(nullptr, &settings));
  for (int i = 0; i < 64; ++i) {
    // The abilities rank by name. Only the last 32 have a button, and the very last is blocked.
    const std::string key = "key" + std::to_string(i);
    const auto name = [&](const char* end) { return "abilities.a" + std::to_string(100 + i) + end; };
    OK(sf_settings_set_text(settings, name(".type").c_str(), "idle"));
    OK(sf_settings_set_flag(settings, name(".concurrent").c_str(), 1));
    OK(sf_settings_set_text(settings, name(".start").c_str(), i < 32 ? "manual" : "button_held"));
    if (i >= 32) {
      OK(sf_settings_set_text(settings, name(".inputs").c_str(), key.c_str()));
      (i < 40 ? input.buttons[i - 32] : input.more_buttons[i - 40]) = sf_name_of(key.c_str());
    }
  }
  OK(sf_settings_set_text(settings, "abilities.a163.blocked_by", "a132"));
  spawn();

  // The buttons pass through a clock, so that they are converted in both directions.
  const auto clock = created(sf_clock_create, sf_clock_destroy, 60.0, 1);
  OK(sf_clock_add_frame(clock.get(), 1.5 * dt, &input));
  input = sized<sf_input>();
  sf_bool due = 0;
  OK(sf_clock_next(clock.get(), &input, &due));
  tick();
  EXPECT_STREQ(sf_blueprint_name(blueprint, SF_LIST_ABILITIES, 63), "a163");
  EXPECT_EQ(body().abilities | body().refused, 0U);
  EXPECT_EQ(body().more_abilities, 0x7fff'ffffU);
  EXPECT_EQ(body().more_refused, 0x8000'0000U);
}

TEST_F(CApi, ReadsAndFillsOnlyTheFirstPartOfAnOlderInputAndBody) {
  spawn();
  input = of_first_release<sf_input>({.move_forward = 1, .requests = {{SF_ACTION_START, sf_name_of("jump")}}},
                                     256);
  tick();
  EXPECT_NE(event(SF_EVENT_JUMPED).size, 0U);
  EXPECT_EQ(event(SF_EVENT_UNKNOWN_BUTTON).size, 0U);
  OK(sf_input_quantize(&input));
  OK(sf_input_make_safe(&input, nullptr));
  EXPECT_TRUE(input.size == 256 && input.move_forward == 1 && has_untouched_tail(input));

  auto old_body = of_first_release<sf_body>({}, 296);
  OK(sf_character_body(hero, &old_body));
  EXPECT_TRUE(old_body.size == 296 && old_body.time == dt && has_untouched_tail(old_body));

  for (const std::size_t size : {std::size_t{248}, sizeof input + 8}) {
    input.size = static_cast<std::uint32_t>(size);
    FAILS(sf_character_step(hero, world, &input, dt), SF_ERROR_VERSION, "size");
  }
}

TEST_F(CApi, CallsNoNewHookOfAnOlderKind) {
  add_ability(of_first_release<sf_ability_kind>({.traits = SF_TRAIT_HOLDS, .name = "old"},
                                                offsetof(sf_ability_kind, family)));
  spawn();
  EXPECT_EQ(ask(SF_ACTION_START, "old"), SF_REASON_NONE);
  tick(10);
  slide(0, {0.1, -0.5, 0});
  tick();
  const CBytes state = written(sf_character_write, hero);
  OK(sf_character_read(hero, state.data(), size_of(state)));
  EXPECT_TRUE(sf_character_active(hero, "old"));
}

TEST_F(CApi, GivesAnOlderPredictionTheDefaultSpareTicks) {
  spawn();
  const auto old = of_first_release<sf_prediction>({.dt = dt}, 40);
  const auto client = created(sf_predictor_create, sf_predictor_destroy, hero, &old);
  OK(sf_predictor_steer_lead(client.get(), 4));
  EXPECT_EQ(sf_predictor_pace(client.get()), 1);
}

}  // namespace
}  // namespace surefoot::test
