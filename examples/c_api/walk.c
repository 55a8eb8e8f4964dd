/* A character in C: it walks over a floor and jumps. */
#include <stdio.h>
#include <stdlib.h>
#include <surefoot.h>

static void check(sf_status status) {
  if (status != SF_OK) {
    fprintf(stderr, "error: %s\n", sf_last_error());
    exit(1);
  }
}

int main(void) {
  sf_world* world;
  sf_settings* settings;
  sf_blueprint* blueprint;
  sf_character* hero;
  check(sf_world_create(&world));
  check(sf_world_add_box(world, &(sf_vec3){-20, -1, -20}, &(sf_vec3){20, 0, 20}, NULL, NULL));
  check(sf_settings_create("default", &settings));
  check(sf_settings_set_number(settings, "movement.speed", 4));
  check(sf_blueprint_create(settings, &blueprint));
  check(sf_character_create(blueprint, &(sf_vec3){0, 0, 0}, 0, &hero));

  for (int tick = 0; tick < 120; ++tick) {
    sf_input input = {.size = sizeof input, .move_forward = 1};
    input.buttons[0] = tick == 30 ? sf_name_of("jump") : 0;
    check(sf_character_step(hero, world, &input, 1.0 / 60));
    for (uint32_t i = 0; i < sf_character_event_count(hero); ++i) {
      sf_event event = {.size = sizeof event};
      check(sf_character_event(hero, i, &event));
      printf("tick %d: %s %s\n", tick, sf_event_type_name(event.type),
             sf_blueprint_text(blueprint, event.name));
    }
  }

  sf_body body = {.size = sizeof body};
  check(sf_character_body(hero, &body));
  printf("at %.2f %.2f %.2f\n", body.position.x, body.position.y, body.position.z);

  sf_character_destroy(hero);
  sf_blueprint_destroy(blueprint);
  sf_settings_destroy(settings);
  sf_world_destroy(world);
  return body.grounded && body.position.z < -7.9 ? 0 : 1;
}
