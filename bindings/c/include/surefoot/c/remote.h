/* Other players' characters: small updates, and an interpolator that draws them. */
#ifndef SUREFOOT_C_REMOTE_H
#define SUREFOOT_C_REMOTE_H

#include "surefoot/c/character.h"

#define SF_MAX_DISPLAY_BYTES 32

/* What a client needs to draw the character after a tick, in at most SF_MAX_DISPLAY_BYTES. `pose_of` may be
 * null. */
SF_API sf_status sf_character_write_display(const sf_character* character, const sf_world* world,
                                            uint32_t tick, sf_pose_of pose_of, void* user, void* bytes,
                                            uint32_t capacity, uint32_t* out_size);

/* Draws a character from updates that arrive late, out of order or never. */
typedef struct sf_interpolator sf_interpolator;

/* `spare_time` and `smoothing` take their defaults when they are 0. */
typedef struct sf_interpolation {
  uint32_t size;
  uint32_t reserved;
  double dt;         /* The length of the server's tick. */
  double spare_time; /* The delay that is added to the longest recent wait for an update: 0.03 s. */
  double smoothing;  /* How fast the jump from one mover to another fades from the drawn pose: 8 a second. */
} sf_interpolation;

SF_API sf_status sf_interpolator_create(const sf_blueprint* blueprint, const sf_interpolation* settings,
                                        sf_interpolator** out);
SF_API void sf_interpolator_destroy(sf_interpolator* interpolator);
/* Takes the bytes of sf_character_write_display. `near_tick` is any tick within 32,000 of theirs. */
SF_API sf_status sf_interpolator_read(sf_interpolator* interpolator, const void* bytes, uint32_t size,
                                      uint32_t near_tick);
/* Call it once a frame, with the movers where the frame draws them. `pose_of` may be null. */
SF_API sf_status sf_interpolator_advance(sf_interpolator* interpolator, double seconds, const sf_world* world,
                                         sf_pose_of pose_of, void* user);

typedef struct sf_remote {
  uint32_t size;
  sf_bool ready; /* 0: no update has been drawn yet. */
  sf_pose pose;
  sf_hull hull;
  double tick; /* The server's tick that is being drawn, for sf_crowd_history_sweep. */
  sf_bool grounded, solid, invulnerable;
  sf_bool has_hand;
  sf_vec3 hand;                   /* What an ability's probe found, such as the ledge that the hands hold. */
  double hull_length, body_pitch; /* These are 0 unless the character is a long body. */
} sf_remote;

SF_API sf_status sf_interpolator_remote(const sf_interpolator* interpolator, sf_remote* out);
SF_API sf_status sf_interpolator_animator(const sf_interpolator* interpolator, sf_animator* out);
SF_API sf_bool sf_interpolator_active(const sf_interpolator* interpolator, const char* ability);
/* The events that the last advance passed. */
SF_API uint32_t sf_interpolator_event_count(const sf_interpolator* interpolator);
SF_API sf_status sf_interpolator_event(const sf_interpolator* interpolator, uint32_t index, sf_event* out);

/* Like sf_crowd_sweep, but it hits a remote character where it is drawn, and reports it as the collider `id`.
 * A `layer` of 0 is the default one. With several characters, take the hit with the lowest fraction. */
SF_API sf_status sf_interpolator_sweep(const sf_interpolator* interpolator, uint32_t id, sf_name layer,
                                       const sf_world* world, const sf_hull* hull, const sf_vec3* from,
                                       const sf_vec3* move, const sf_filter* filter, sf_hit* out);

#endif
