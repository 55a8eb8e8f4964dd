/* A first-person, third-person and lock-on camera, set by the character's `camera` settings. */
#ifndef SUREFOOT_C_PRESENTATION_CAMERA_H
#define SUREFOOT_C_PRESENTATION_CAMERA_H

#include "surefoot/c/base.h"

typedef struct sf_camera sf_camera;

enum { SF_CAMERA_YAW = 1, SF_CAMERA_PITCH = 2, SF_CAMERA_LOCK_ON = 4, SF_CAMERA_DISTANCE = 8 };

typedef struct sf_camera_input {
  uint32_t size;
  uint32_t given;    /* Which of the next four members to use. */
  double yaw, pitch; /* The player's view. The default is the view of the last tick. */
  sf_vec3 lock_on;   /* A point to keep in view. */
  double distance;   /* Replaces camera.distance. 0 is first person. */
  double aspect;     /* The viewport's width over its height. 0 is 16/9. */
  double near_plane; /* The distance that the game would like. 0 is 0.1 m. */
} sf_camera_input;

typedef struct sf_camera_view {
  uint32_t size;
  sf_bool cut;       /* The camera jumped in this frame. */
  sf_pose pose;      /* The camera looks along its own -Z. */
  double fov;        /* Vertical. */
  double near_plane; /* Draw with this one. It is less than was asked for if the hull is too small. */
  double fade;       /* How much to fade the character's model, from 0 (opaque) to 1 (hidden). */
  double yaw, pitch; /* The view after lock-on, for the next sf_input. */
} sf_camera_view;

SF_API sf_status sf_camera_create(sf_camera** out);
SF_API void sf_camera_destroy(sf_camera* camera);
/* Call it once a frame, after the ticks. `dt` is the frame's length, and `fraction` is how far the frame is
 * between the last two ticks. `input` may be null. */
SF_API sf_status sf_camera_update(sf_camera* camera, const sf_character* character, const sf_world* world,
                                  double dt, double fraction, const sf_camera_input* input,
                                  sf_camera_view* out);
/* Makes the next update jump to where the camera would settle. A teleport or a respawn does this too. */
SF_API sf_status sf_camera_cut(sf_camera* camera);

#endif
