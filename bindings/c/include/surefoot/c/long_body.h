/* Long four-legged bodies, their gaits, and riding. */
#ifndef SUREFOOT_C_LONG_BODY_H
#define SUREFOOT_C_LONG_BODY_H

#include "surefoot/c/rollback.h"

/* A gait. It is SF_ANIMAL_NONE unless the movement model is `gait`. */
enum {
  SF_ANIMAL_NONE = 0,
  SF_ANIMAL_STAND = 1,
  SF_ANIMAL_WALK = 2,
  SF_ANIMAL_TROT = 3,
  SF_ANIMAL_GALLOP = 4,
  SF_ANIMAL_BACK = 5
};

typedef struct sf_long_body {
  uint32_t size;
  int32_t gait;       /* An SF_ANIMAL constant. */
  double hull_length; /* From nose to tail. It is 0 for an upright hull. */
  double body_pitch;  /* Positive is nose up. The pose stays upright, so turn a model by this. */
} sf_long_body;

/* The pitch is interpolated as sf_character_pose is. */
SF_API sf_status sf_character_long_body(const sf_character* character, double fraction, sf_long_body* out);

/* The member of its crowd that the character rides, the mover that it is seated on, or SF_NO_COLLIDER. */
SF_API uint32_t sf_character_seat(const sf_character* character);
/* The member of its crowd that rides the character, or SF_NO_COLLIDER. */
SF_API uint32_t sf_character_rider(const sf_character* character);

/* Copies the mount that the predicted character rides into `mount`, which must have that mount's blueprint.
 * `out_pose` is the pose to draw it at, smoothed together with its rider's. With no mount, the result is
 * SF_ERROR_NOT_FOUND. */
SF_API sf_status sf_predictor_mount(const sf_predictor* predictor, double fraction, sf_character* mount,
                                    sf_pose* out_pose);

/* Which way a long body points. */
typedef struct sf_attitude {
  double yaw;
  double pitch;
} sf_attitude;

/* sf_motor_move for a long body. It first turns the body toward `yaw`, as far as there is room. It reads
 * `attitude`, and writes the new one there. */
SF_API sf_status sf_motor_move_long(const sf_blueprint* blueprint, const sf_world* world, const sf_vec3* feet,
                                    sf_attitude* attitude, double yaw, const sf_vec3* displacement,
                                    const sf_filter* filter, sf_move* out, sf_ground* out_ground);

#endif
