// Callbacks, crowds, prediction and recordings.
#include <array>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// Moves `distance` forward on each of three ticks, and has two charges.
sf_ability_kind blink_kind() {
  static const sf_parameter distance{1, 0, 10, "distance", "m", "In each tick."};
  auto kind = sized<sf_ability_kind>({.traits = SF_TRAIT_NEEDS_GROUND | SF_TRAIT_INVULNERABLE,
                                      .memory = 1,
                                      .parameter_count = 1,
                                      .name = "blink",
                                      .parameters = &distance});
  static constexpr auto ticks = [](const sf_context* context) {
    std::uint8_t count = 0;
    sf_context_recall(context, &count, 1);
    return count;
  };
  kind.can_start = [](void*, const sf_context* context) -> std::int32_t {
    EXPECT_EQ(sf_context_leave_ground(const_cast<sf_context*>(context)), SF_ERROR_ARGUMENT);
    sf_context_explain(context, "no charge is left", SF_NO_COLLIDER);
    return ticks(context) < 6 ? SF_REASON_NONE : SF_REASON_CUSTOM;
  };
  kind.start = [](void*, sf_context* context) {
    auto hit = sized<sf_hit>();
    sf_context_ray(context, at({0, 1, 0}), at({0, -4, 0}), &hit);
    sf_context_raise(context, "blinked", hit.fraction);
  };
  kind.update = [](void*, sf_context* context, sf_motion* motion) {
    auto now = sized<sf_situation>();
    sf_context_situation(context, &now);
    motion->displacement.z += now.forward.z * sf_context_parameter(context, 0);
    const auto count = static_cast<std::uint8_t>(ticks(context) + 1);
    sf_context_remember(context, &count, 1);
  };
  kind.finished = [](void*, const sf_context* context) -> sf_bool { return ticks(context) % 3 == 0; };
  kind.vetoes = [](void*, const sf_context*, sf_name other) -> sf_bool {
    return other == sf_name_of("jump");
  };
  kind.animate = [](void*, const sf_context* context, sf_animator* animator) {
    animator->enter_status = ticks(context);
  };
  return kind;
}

TEST_F(CApi, RunsAnAbilityWrittenInCAndRewindsIt) {
  const sf_ability_kind kind = blink_kind();
  OK(sf_settings_add_kind(settings, &kind));
  OK(sf_settings_set_text(settings, "abilities.blink.inputs", "blink"));
  OK(sf_settings_set_number(settings, "abilities.blink.priority", 30));
  FAILS(sf_settings_set_number(settings, "abilities.blink.distance", 11), SF_ERROR_SETTING, "0 to 10");
  OK(sf_settings_set_number(settings, "abilities.blink.distance", 0.5));
  spawn();
  press("blink");
  EXPECT_EQ(event(SF_EVENT_CUSTOM).name, sf_name_of("blinked"));
  EXPECT_NEAR(event(SF_EVENT_CUSTOM).value, 0.25, 1e-3);
  EXPECT_TRUE(body().invulnerable);
  auto animator = sized<sf_animator>();
  OK(sf_character_animator(hero, &animator));
  EXPECT_EQ(animator.enter_status, 1);
  auto refusal = sized<sf_refusal>();
  OK(sf_character_why_not(hero, world, "jump", nullptr, &refusal));
  EXPECT_EQ(refusal.reason, SF_REASON_BLOCKED_BY);

  const CBytes midway = written(sf_character_write_compact, hero);
  for (int pass = 0; pass < 2; ++pass) {
    tick(5);
    press("blink");
    tick(5);
    press("blink");
    EXPECT_NEAR(body().position.z, -3, 1e-3);
    OK(sf_character_refusal(hero, "blink", &refusal));
    EXPECT_EQ(refusal.reason, SF_REASON_CUSTOM);
    EXPECT_STREQ(refusal.sentence, "the ability says: no charge is left");
    OK(sf_character_read(hero, midway.data(), size_of(midway)));
  }
}

TEST_F(CApi, CollidesWithGeometryFromACallback) {
  auto source = sized<sf_source>({.flags = SF_SOURCE_NO_MOVERS});
  source.gather = [](void*, const sf_bounds*, sf_gatherer* out) {
    EXPECT_EQ(sf_gatherer_capsule(out, at({}), at({}), 1), SF_ERROR_ARGUMENT) << "no collider has begun";
    sf_bool wanted = 0;
    sf_collider step = collider(10);
    step.pose.position = {0, 0, -3};
    if (sf_gatherer_begin(out, &step, &wanted) == SF_OK && wanted != 0) {
      sf_gatherer_box(out, nullptr, at({2, 0.2, 2}));
    }
    const sf_collider wall = collider(11);
    const std::array<float, 9> corners{-5, 0, -4, 5, 0, -4, 0, 9, -4};
    if (sf_gatherer_begin(out, &wall, &wanted) == SF_OK && wanted != 0) {
      sf_gatherer_triangles(out, corners.data(), 1, 0, 0);
    }
    sf_collider fog = collider(12);
    fog.flags = SF_COLLIDER_TRIGGER;
    fog.zone = sf_name_of("fog");
    if (sf_gatherer_begin(out, &fog, &wanted) == SF_OK && wanted != 0) {
      sf_gatherer_capsule(out, at({0, 1, -4}), at({0, 1, -4}), 1);
    }
  };
  OK(sf_world_set_source(world, &source));
  spawn();
  input.move_forward = 1;
  tick(90);
  EXPECT_NEAR(body().position.y, 0.2, 0.005);
  EXPECT_NEAR(body().position.z, -3.7, 0.005);
  EXPECT_TRUE(sf_character_in_zone(hero, "fog"));
  auto ground = sized<sf_ground>();
  OK(sf_character_ground(hero, &ground));
  EXPECT_EQ(ground.surface.collider, 10U);
  OK(sf_world_set_source(world, nullptr));
  tick(30);
  EXPECT_LT(body().position.z, -5);
}

TEST_F(CApi, ACrowdBlocksRewindsAndKeepsItsHandles) {
  // A small crowd is not worth handing to other threads.
  spawn();
  sf_crowd* crowd = nullptr;
  OK(sf_crowd_create(2, &crowd));
  OK(sf_crowd_add(crowd, hero, 99, 0, nullptr));
  OK(sf_crowd_add(crowd, hero, 100, 0, nullptr));
  sf_character* walker = sf_crowd_character(crowd, 100);
  for (std::uint32_t id = 101; id < 400; ++id) {
    OK(sf_character_teleport(hero, at({2.0 * (id - 101), 0, -2}), nullptr));
    OK(sf_crowd_add(crowd, hero, id, 0, nullptr));
  }
  sf_character* last = sf_crowd_character(crowd, 399);
  OK(sf_crowd_remove(crowd, 99));
  sf_character_destroy(last);
  EXPECT_EQ(body_of(last).position.x, 596);
  FAILS(sf_crowd_set_input(crowd, 99, &input), SF_ERROR_NOT_FOUND, "id 99");
  input.move_forward = 1;
  OK(sf_crowd_set_input(crowd, 100, &input));

  const CBytes start = written(sf_crowd_write, crowd);
  std::array<std::uint64_t, 2> hashes{};
  int runs = 0;
  for (std::uint64_t& hash : hashes) {
    OK(sf_crowd_read(crowd, start.data(), size_of(start)));
    for (int i = 0; i < 40; ++i) {
      OK(sf_crowd_step(crowd, world, dt));
    }
    EXPECT_NEAR(body_of(walker).position.z, -1.4, 0.05);
    OK(sf_crowd_hash(crowd, &hash));
    const sf_run_jobs backwards = [](void* user, std::uint32_t count, sf_job job, const void* context) {
      for (++*static_cast<int*>(user); count > 0;) {
        job(context, --count);
      }
    };
    OK(sf_crowd_set_jobs(crowd, backwards, &runs));
  }
  EXPECT_EQ(hashes[0], hashes[1]);
  EXPECT_GT(runs, 0);
  sf_crowd_destroy(crowd);
}

TEST_F(CApi, PredictsAndIsCorrectedOnce) {
  spawn();
  sf_predictor* client = nullptr;
  sf_input_queue* queue = nullptr;
  const auto prediction = sized<sf_prediction>({.dt = dt});
  OK(sf_predictor_create(hero, &prediction, &client));
  OK(sf_input_queue_create(0, 64, &queue));
  const auto pressed = sized<sf_input>({.move_forward = 1, .turn = 2});
  int corrections = 0;
  for (std::uint32_t now = 0; now < 45; ++now) {
    if (now < 40) {
      OK(sf_predictor_step(client, world, &pressed));
    }
    if (now < 5) {
      continue;
    }
    const CBytes packet = written(sf_predictor_write_inputs, client, 64);
    OK(sf_input_queue_read(queue, packet.data(), size_of(packet)));
    OK(sf_input_queue_take(queue, &input));
    OK(now == 20 ? sf_character_add_impulse(hero, at({0, 6, 0})) : SF_OK);
    tick();
    const CBytes state = written(sf_character_write_compact, hero);
    auto correction = sized<sf_correction>();
    OK(sf_predictor_reconcile(client, world, now - 5, state.data(), size_of(state), nullptr, nullptr,
                              &correction));
    corrections += correction.outcome == SF_CORRECTION_CORRECTED && correction.replayed == 5 ? 1 : 0;
  }
  EXPECT_EQ(corrections, 1);
  EXPECT_EQ(hash_of(sf_predictor_character(client)), hash_of(hero));
  sf_predictor_destroy(client);
  sf_input_queue_destroy(queue);
}

TEST_F(CApi, RecordsAndReplays) {
  spawn({0, 2, 0});
  sf_recorder* recorder = nullptr;
  OK(sf_recorder_create(hero, world, &recorder));
  for (int i = 0; i < 50; ++i) {
    OK(sf_recorder_step(recorder, hero, world, &input, dt));
  }
  const CBytes bytes = written(sf_recorder_write, recorder);
  sf_recorder_destroy(recorder);
  auto report = sized<sf_replay_report>();
  OK(sf_replay(bytes.data(), size_of(bytes), nullptr, &report));
  EXPECT_TRUE(report.ticks == 50 && report.differing_tick == 0);
  FAILS(sf_replay(bytes.data(), 99, nullptr, &report), SF_ERROR_DATA, "truncated");
}

}  // namespace
}  // namespace surefoot::test
