/* Saving, restoring and sending state. */
#ifndef SUREFOOT_C_ROLLBACK_H
#define SUREFOOT_C_ROLLBACK_H

#include "surefoot/c/crowd.h"

/* A plain copy of the state, for rollback inside one run of one program. It takes only as many bytes as the
 * character uses, and never more than sf_max_state_size. sf_state_size is 512. That is always enough for a
 * character that has no modifier or layered move, is in at most 4 triggers, and has at most 24 abilities, 16
 * overlays, 12 buttons and 108 bytes of ability memory. */
SF_API uint32_t sf_state_size(void);
SF_API uint32_t sf_max_state_size(void);
/* The size that holds the character's whole state now, and at least sf_state_size. */
SF_API uint32_t sf_character_state_size(const sf_character* character);
/* If the whole state does not fit, the values that serve only to draw the last tick are left out. If the rest
 * does not fit either, the result is SF_ERROR_CAPACITY. */
SF_API sf_status sf_character_save(const sf_character* character, void* state, uint32_t size);
SF_API sf_status sf_character_restore(sf_character* character, const void* state, uint32_t size);
/* A hash of everything that the next tick depends on. It is the same on every platform. */
SF_API sf_status sf_character_hash(const sf_character* character, uint64_t* out);

/* The portable form, for files and networks. `*out_size` is set even when `capacity` is too small, so a null
 * buffer asks for the size. */
SF_API sf_status sf_character_write(const sf_character* character, void* bytes, uint32_t capacity,
                                    uint32_t* out_size);
/* A smaller form, which only a character with the same abilities, overlays and buttons can read. */
SF_API sf_status sf_character_write_compact(const sf_character* character, void* bytes, uint32_t capacity,
                                            uint32_t* out_size);
/* Checks the bytes of either form, then restores them. */
SF_API sf_status sf_character_read(sf_character* character, const void* bytes, uint32_t size);

/* The poses of the world's own movers. Reading returns all other colliders to where they were added. */
SF_API sf_status sf_world_write_movers(const sf_world* world, void* bytes, uint32_t capacity,
                                       uint32_t* out_size);
SF_API sf_status sf_world_read_movers(sf_world* world, const void* bytes, uint32_t size);

/* A hash of every setting's value. Compare a client's with the server's when the client joins. */
SF_API sf_status sf_blueprint_fingerprint(const sf_blueprint* blueprint, uint64_t* out);

/* Keeps a character's ticks, with the geometry and settings, for `surefoot replay` or sf_replay. */
typedef struct sf_recorder sf_recorder;

/* The world must have no source. */
SF_API sf_status sf_recorder_create(const sf_character* character, const sf_world* world, sf_recorder** out);
SF_API void sf_recorder_destroy(sf_recorder* recorder);
/* Calls sf_character_step, and records the tick. */
SF_API sf_status sf_recorder_step(sf_recorder* recorder, sf_character* character, const sf_world* world,
                                  const sf_input* input, double dt);
SF_API sf_status sf_recorder_write(const sf_recorder* recorder, void* bytes, uint32_t capacity,
                                   uint32_t* out_size);

typedef struct sf_replay_report {
  uint32_t size;
  uint32_t ticks;
  double recorded, replayed; /* The first number that differs. */
  uint32_t differing_tick;   /* Counted from 1. It is 0 if every tick is identical. */
  char field[100];
} sf_replay_report;

/* `kinds` may be null. It holds the game's own kinds of ability, if the recording uses any. */
SF_API sf_status sf_replay(const void* bytes, uint32_t size, const sf_settings* kinds, sf_replay_report* out);

/* A client's own character, which runs ahead of the server. Tick N takes input N, and ends in state N. */
typedef struct sf_predictor sf_predictor;

/* `smoothing`, `snap_distance`, `history` and `spare_ticks` take their defaults when they are 0. */
typedef struct sf_prediction {
  uint32_t size;
  uint32_t first_tick;
  double dt;
  double smoothing;     /* How fast a correction fades from the drawn pose: 12 a second. Below 0: at once. */
  double snap_distance; /* A longer correction is shown at once: 4 m. */
  uint32_t history;     /* Ticks kept for replay: 128. */
  uint32_t reserved;
  double spare_ticks; /* How early sf_predictor_steer_lead wants inputs to arrive: 4. */
} sf_prediction;

enum {
  SF_CORRECTION_AGREED = 0,    /* The prediction was right to the bit. */
  SF_CORRECTION_CORRECTED = 1, /* The server's state was taken, and the later inputs were run again. */
  SF_CORRECTION_STALE = 2,     /* That tick, or a later one, was confirmed already. */
  SF_CORRECTION_TOO_OLD = 3,   /* The inputs since then are no longer in the history. */
  SF_CORRECTION_JUMPED = 4     /* The server is ahead. Its state and its tick were taken. */
};

typedef struct sf_correction {
  uint32_t size;
  int32_t outcome;
  double distance; /* How far the present position moved. */
  uint32_t replayed;
  uint32_t reserved;
  const char* field; /* The first field that was predicted wrongly, or null. */
} sf_correction;

/* Called before a tick is replayed, to put a source's own geometry as it was then. */
typedef void (*sf_rewind)(void* user, uint32_t tick);

/* The predictor makes its own copy of the character. */
SF_API sf_status sf_predictor_create(const sf_character* character, const sf_prediction* settings,
                                     sf_predictor** out);
SF_API void sf_predictor_destroy(sf_predictor* predictor);
/* The predicted character, which is read-only. It is valid as long as the predictor. */
SF_API const sf_character* sf_predictor_character(const sf_predictor* predictor);
SF_API uint32_t sf_predictor_next_tick(const sf_predictor* predictor);
SF_API sf_status sf_predictor_step(sf_predictor* predictor, const sf_world* world, const sf_input* input);
/* Takes the server's snapshot from after a tick. The world's own movers are rewound for a replay, and put
 * back. `rewind` and `out` may be null. */
SF_API sf_status sf_predictor_reconcile(sf_predictor* predictor, sf_world* world, uint32_t tick,
                                        const void* snapshot, uint32_t size, sf_rewind rewind, void* user,
                                        sf_correction* out);
/* The same with the players nearby, who then block the character as on the server. `crowd` has their states
 * and the character's own, as the member `own`. */
SF_API sf_status sf_predictor_reconcile_crowd(sf_predictor* predictor, sf_world* world, uint32_t tick,
                                              const sf_crowd* crowd, uint32_t own, sf_rewind rewind,
                                              void* user, sf_correction* out);
/* These two work like a character's functions, from the next tick on. A replay repeats them. */
SF_API sf_status sf_predictor_ignore(sf_predictor* predictor, uint32_t collider, sf_bool ignored);
SF_API sf_status sf_predictor_change(sf_predictor* predictor, const sf_world* world,
                                     const sf_blueprint* blueprint);
/* Takes the server's sf_input_queue_margin. Multiply each frame's time by sf_predictor_pace, to keep the lead
 * right. */
SF_API sf_status sf_predictor_steer_lead(sf_predictor* predictor, double margin);
SF_API double sf_predictor_pace(const sf_predictor* predictor);
/* The latest `most` of the inputs that the server has not confirmed, for sf_input_queue_read. */
SF_API sf_status sf_predictor_write_inputs(const sf_predictor* predictor, uint32_t most, void* bytes,
                                           uint32_t capacity, uint32_t* out_size);
/* The pose to draw. It is like sf_character_pose, but with corrections smoothed. */
SF_API sf_status sf_predictor_pose(const sf_predictor* predictor, double fraction, sf_pose* out);

/* A server's store of one client's inputs, up to `capacity` ticks ahead. */
typedef struct sf_input_queue sf_input_queue;

SF_API sf_status sf_input_queue_create(uint32_t first_tick, uint32_t capacity, sf_input_queue** out);
SF_API void sf_input_queue_destroy(sf_input_queue* queue);
SF_API sf_status sf_input_queue_read(sf_input_queue* queue, const void* bytes, uint32_t size);
/* Whether the next tick's input has arrived. */
SF_API sf_bool sf_input_queue_ready(const sf_input_queue* queue);
SF_API uint32_t sf_input_queue_next_tick(const sf_input_queue* queue);
/* Takes the next tick's input. If that is missing, the last input's stick and buttons are repeated. */
SF_API sf_status sf_input_queue_take(sf_input_queue* queue, sf_input* out);
/* How many inputs sf_input_queue_take has had to guess. */
SF_API uint32_t sf_input_queue_missed(const sf_input_queue* queue);
/* The fewest ticks that the client's inputs have lately been ahead by. It is negative if they were late. */
SF_API int32_t sf_input_queue_margin(const sf_input_queue* queue);

/* Rounds the stick and the angles, so that the input takes few bytes to send. */
SF_API sf_status sf_input_quantize(sf_input* input);

/* What a client's input may contain, beyond the stick, buttons, axes, view and lock-on target. All zeros
 * allow nothing more. */
typedef struct sf_input_policy {
  uint32_t size;
  sf_bool request_details; /* 1: the allowed requests keep their point, direction, number and collider. */
  /* The abilities, overlays and reactions that it may request, without force. */
  sf_name requests[SF_MAX_NAMES];
  double max_root_motion; /* Metres in one tick. */
  double min_end_cap_height, max_end_cap_height;
} sf_input_policy;

/* Removes what the policy does not allow, and any number that a tick would refuse. `policy` may be null. */
SF_API sf_status sf_input_make_safe(sf_input* input, const sf_input_policy* policy);

#endif
