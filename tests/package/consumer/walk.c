#include <stdio.h>
#include <surefoot.h>

static int failed(sf_status status) {
  if (status != SF_OK) {
    fprintf(stderr, "%s\n", sf_last_error());
  }
  return status != SF_OK;
}

int main(void) {
  const sf_vec3 min = {-10, -1, -10};
  const sf_vec3 max = {10, 0, 10};
  const sf_vec3 feet = {0, 0, 0};
  const sf_input input = {.size = sizeof(sf_input), .move_forward = 1};
  sf_world* world = NULL;
  sf_settings* settings = NULL;
  sf_blueprint* blueprint = NULL;
  sf_character* hero = NULL;
  sf_pose pose;
  int error = failed(sf_world_create(&world)) || failed(sf_world_add_box(world, &min, &max, NULL, NULL)) ||
              failed(sf_settings_create("default", &settings)) ||
              failed(sf_blueprint_create(settings, &blueprint)) ||
              failed(sf_character_create(blueprint, &feet, 0, &hero));
  for (int tick = 0; tick < 60 && !error; ++tick) {
    error = failed(sf_character_step(hero, world, &input, 1.0 / 60));
  }
  error = error || failed(sf_character_pose(hero, 1, &pose)) || pose.position.z > -4.99 ||
          pose.position.z < -5.01;
  sf_character_destroy(hero);
  sf_blueprint_destroy(blueprint);
  sf_settings_destroy(settings);
  sf_world_destroy(world);
  return error;
}
