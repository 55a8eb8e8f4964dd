/* A game written against release 0.1.0, and compiled with that release's headers. Do not change it: it must
 * pass with every later library. */
#include <string.h>
#include <surefoot.h>

#include "check.h"

#define OK(call) CHECK((call) == SF_OK)

static const double dt = 1.0 / 60;
static const sf_input forward = {.size = sizeof(sf_input), .move_forward = 1};

static sf_world* world;
static sf_blueprint* blueprint;

/* A hull rests up to 5 mm from what it touches. */
static int near(double found, double wanted) { return found > wanted - 0.006 && found < wanted + 0.006; }

static sf_body body_of(const sf_character* character) {
  sf_body body = {.size = sizeof body};
  OK(sf_character_body(character, &body));
  return body;
}

static void run(sf_character* character, int ticks, const sf_input* input) {
  for (int tick = 0; tick < ticks; ++tick) {
    OK(sf_character_step(character, world, input, dt));
  }
}

/* An ability that rises along a path of its own while its button is down. */
static void rise(void* user, sf_context* context, sf_motion* motion) {
  sf_situation now = {.size = sizeof now};
  uint32_t ticks = 0;
  OK(sf_context_situation(context, &now));
  OK(sf_context_recall(context, &ticks, sizeof ticks));
  *(uint32_t*)user = ++ticks;
  OK(sf_context_remember(context, &ticks, sizeof ticks));
  motion->has_position = 1;
  motion->position = now.position;
  motion->position.y += sf_context_parameter(context, 0) * now.dt;
}

/* A wall whose face is 8 m ahead of the origin. */
static void gather(void* user, const sf_bounds* box, sf_gatherer* out) {
  const sf_vec3 half = {5, 5, 1};
  sf_collider wall;
  sf_bool wanted = 0;
  (void)user;
  (void)box;
  OK(sf_collider_init(&wall, sizeof wall));
  wall.id = 9;
  wall.pose.position.z = -9;
  OK(sf_gatherer_begin(out, &wall, &wanted));
  if (wanted) {
    OK(sf_gatherer_box(out, NULL, &half));
  }
}

static void set_up(uint32_t* rope_ticks) {
  const sf_vec3 min = {-50, -1, -50};
  const sf_vec3 max = {50, 0, 50};
  const sf_source source = {.size = sizeof source, .gather = gather};
  const sf_parameter speed = {1, 0, 10, "speed", "m/s", "How fast it rises."};
  const sf_ability_kind rope = {.size = sizeof rope,
                                .memory = sizeof(uint32_t),
                                .parameter_count = 1,
                                .name = "rope",
                                .help = "Rises.",
                                .parameters = &speed,
                                .user = rope_ticks,
                                .update = rise};
  sf_settings* settings = NULL;
  OK(sf_world_create(&world));
  OK(sf_world_add_box(world, &min, &max, NULL, NULL));
  OK(sf_world_set_source(world, &source));
  OK(sf_settings_create("default", &settings));
  OK(sf_settings_add_kind(settings, &rope));
  OK(sf_settings_set_number(settings, "abilities.rope.speed", 2));
  OK(sf_settings_set_number(settings, "abilities.rope.priority", 70));
  OK(sf_settings_set_text(settings, "abilities.rope.inputs", "rope"));
  OK(sf_settings_set_text(settings, "abilities.rope.stop", "button_up"));
  CHECK(sf_settings_set_number(settings, "hull.radius", -1) == SF_ERROR_SETTING);
  OK(sf_blueprint_create(settings, &blueprint));
  sf_settings_destroy(settings);
}

static void play(sf_character* hero, const uint32_t* rope_ticks) {
  const sf_input rope = {.size = sizeof rope, .buttons = {sf_name_of("rope")}};
  sf_move move = {.size = sizeof move};
  sf_ground ground = {.size = sizeof ground};
  sf_animator animator = {.size = sizeof animator};
  sf_event event = {.size = sizeof event};
  sf_refusal refusal = {.size = sizeof refusal};
  run(hero, 60, &forward);
  OK(sf_character_animator(hero, &animator));
  CHECK(near(body_of(hero).position.z, -5) && near(body_of(hero).velocity.z, -5) && near(animator.speed, 5));
  run(hero, 60, &forward);
  OK(sf_character_last_move(hero, &move));
  OK(sf_character_ground(hero, &ground));
  CHECK(near(move.position.z, -7.7) && (move.flags & SF_MOVE_HIT_WALL) && move.contacts[0].collider == 9);
  CHECK(ground.grounded && near(ground.normal.y, 1));
  OK(sf_character_request(hero, world, SF_ACTION_STOP, "crouch", NULL, &refusal));
  CHECK(refusal.reason == SF_REASON_NOT_ACTIVE);
  run(hero, 60, &rope);
  CHECK(near(body_of(hero).position.y, 2) && *rope_ticks == 60 && sf_character_active(hero, "rope"));
  for (int tick = 0; tick < 60 && !body_of(hero).grounded; ++tick) {
    run(hero, 1, NULL);
  }
  event.type = SF_EVENT_CUSTOM;
  for (uint32_t i = 0; i < sf_character_event_count(hero) && event.type != SF_EVENT_LANDED; ++i) {
    OK(sf_character_event(hero, i, &event));
  }
  /* From 2 m under 30 m/s2, the square of the speed is 120. */
  CHECK(event.type == SF_EVENT_LANDED && event.value > 10.9 && event.value < 11);
}

static void save_and_restore(sf_character* hero) {
  /* The manual of 0.1.0 says that a state is 512 bytes. */
  unsigned char state[512];
  unsigned char snapshot[4096];
  uint32_t size = 0;
  uint64_t saved = 0;
  uint64_t restored = 0;
  const sf_vec3 kick = {3, 5, 0};
  CHECK(sf_state_size() <= sizeof state);
  OK(sf_character_save(hero, state, sizeof state));
  OK(sf_character_write(hero, snapshot, sizeof snapshot, &size));
  OK(sf_character_hash(hero, &saved));
  OK(sf_character_add_impulse(hero, &kick));
  run(hero, 10, NULL);
  CHECK(near(body_of(hero).position.x, 0.5));
  OK(sf_character_restore(hero, state, sizeof state));
  OK(sf_character_hash(hero, &restored));
  CHECK(restored == saved);
  run(hero, 10, NULL);
  OK(sf_character_read(hero, snapshot, size));
  OK(sf_character_hash(hero, &restored));
  CHECK(restored == saved);
}

static void ask_the_world(void) {
  const sf_vec3 origin = {0, 0, 0};
  const sf_vec3 eye = {0, 1, 0};
  const sf_vec3 ahead = {0, 0, -10};
  sf_vec3 point = {300, 100, 200};
  sf_hit hit = {.size = sizeof hit};
  sf_move move = {.size = sizeof move};
  sf_space unreal;
  OK(sf_world_ray(world, &eye, &ahead, NULL, &hit));
  CHECK(hit.found && near(hit.point.z, -8) && hit.surface.collider == 9);
  OK(sf_motor_move(blueprint, world, &origin, &ahead, NULL, &move, NULL));
  CHECK(near(move.position.z, -7.7) && move.grounded);
  OK(sf_space_named("unreal", &unreal));
  OK(sf_space_point(&unreal, SF_FROM_HOST, &point));
  CHECK(near(point.x, 1) && near(point.y, 2) && near(point.z, -3));
  CHECK(sf_api_version() >= SF_API_VERSION && strcmp(sf_event_type_name(SF_EVENT_CRUSHED), "crushed") == 0);
  CHECK(strcmp(sf_reason_name(SF_REASON_NO_SLOPE), "no_slope") == 0);
}

static void crowd_and_prediction(const sf_character* fresh) {
  const sf_prediction prediction = {.size = sizeof prediction, .dt = 1.0 / 60};
  sf_correction correction = {.size = sizeof correction};
  sf_crowd* crowd = NULL;
  sf_predictor* client = NULL;
  unsigned char snapshot[4096];
  uint32_t size = 0;
  uint32_t id = 0;
  OK(sf_crowd_create(1, &crowd));
  OK(sf_crowd_add(crowd, fresh, SF_NO_COLLIDER, 0, &id));
  OK(sf_crowd_set_input(crowd, id, &forward));
  OK(sf_crowd_step(crowd, world, dt));
  CHECK(near(body_of(sf_crowd_character(crowd, id)).position.z, -5 * dt));
  OK(sf_character_write_compact(sf_crowd_character(crowd, id), snapshot, sizeof snapshot, &size));
  OK(sf_predictor_create(fresh, &prediction, &client));
  OK(sf_predictor_step(client, world, NULL));
  OK(sf_predictor_reconcile(client, world, 0, snapshot, size, NULL, NULL, &correction));
  CHECK(correction.outcome == SF_CORRECTION_CORRECTED && near(correction.distance, 5 * dt));
  sf_predictor_destroy(client);
  sf_crowd_destroy(crowd);
}

int main(void) {
  uint32_t rope_ticks = 0;
  sf_character* hero = NULL;
  set_up(&rope_ticks);
  OK(sf_character_create(blueprint, NULL, 0, &hero));
  crowd_and_prediction(hero);
  play(hero, &rope_ticks);
  save_and_restore(hero);
  ask_the_world();
  sf_character_destroy(hero);
  sf_blueprint_destroy(blueprint);
  sf_world_destroy(world);
  return failures == 0 ? 0 : 1;
}
