/* Characters that block each other, on any number of threads. */
#ifndef SUREFOOT_C_CROWD_H
#define SUREFOOT_C_CROWD_H

#include "surefoot/c/character.h"

typedef struct sf_crowd sf_crowd;

/* Fill this in with sf_crowd_settings_get before you change it. */
typedef struct sf_crowd_settings {
  uint32_t size;
  sf_bool stand_on_heads;  /* 0: a character that comes down on another slides off. */
  double separation_speed; /* How fast characters that overlap are eased apart. */
} sf_crowd_settings;

/* `threads` includes the calling thread, and 0 means one for each core. It does not affect any result. */
SF_API sf_status sf_crowd_create(uint32_t threads, sf_crowd** out);
SF_API void sf_crowd_destroy(sf_crowd* crowd);
SF_API sf_status sf_crowd_settings_get(const sf_crowd* crowd, sf_crowd_settings* out);
SF_API sf_status sf_crowd_settings_set(sf_crowd* crowd, const sf_crowd_settings* settings);

/* A game's own parallel `for`. It must call `job(context, index)` once for each index below `count`, on any
 * threads with 128 kB of stack, and return when all have. Null returns to the crowd's own threads. */
typedef void (*sf_job)(const void* context, uint32_t index);
typedef void (*sf_run_jobs)(void* user, uint32_t count, sf_job job, const void* context);
SF_API sf_status sf_crowd_set_jobs(sf_crowd* crowd, sf_run_jobs run, void* user);

/* Adds a copy of the character. No collider of the world may have its id; with SF_NO_COLLIDER the crowd
 * picks one. A `layer` of 0 is the default one. `out_id` may be null. */
SF_API sf_status sf_crowd_add(sf_crowd* crowd, const sf_character* character, uint32_t id, sf_name layer,
                              uint32_t* out_id);
SF_API sf_status sf_crowd_remove(sf_crowd* crowd, uint32_t id);
SF_API uint32_t sf_crowd_count(const sf_crowd* crowd);
/* The ids are in no fixed order. An index out of range gives SF_NO_COLLIDER. */
SF_API uint32_t sf_crowd_id(const sf_crowd* crowd, uint32_t index);
/* A member's character, or null. It works with any sf_character function. The crowd owns it, and it is valid
 * until the member is removed. */
SF_API sf_character* sf_crowd_character(sf_crowd* crowd, uint32_t id);
/* Sets a member's input, which is used on every tick until it is changed. */
SF_API sf_status sf_crowd_set_input(sf_crowd* crowd, uint32_t id, const sf_input* input);

SF_API sf_status sf_crowd_step(sf_crowd* crowd, const sf_world* world, double dt);
/* Every member's pose, as sf_character_pose gives it, in the order of sf_crowd_id. */
SF_API sf_status sf_crowd_poses(const sf_crowd* crowd, double fraction, sf_pose* poses, uint32_t capacity);

SF_API sf_status sf_crowd_hash(const sf_crowd* crowd, uint64_t* out);
/* These work like a character's functions of the same names. A crowd that reads a snapshot must have the same
 * members as the crowd that wrote it. */
SF_API sf_status sf_crowd_write(const sf_crowd* crowd, void* bytes, uint32_t capacity, uint32_t* out_size);
SF_API sf_status sf_crowd_write_compact(const sf_crowd* crowd, void* bytes, uint32_t capacity,
                                        uint32_t* out_size);
SF_API sf_status sf_crowd_read(sf_crowd* crowd, const void* bytes, uint32_t size);

/* A whole crowd at one tick, for rollback inside one program. It can be restored after members have joined or
 * left. */
typedef struct sf_crowd_checkpoint sf_crowd_checkpoint;

SF_API sf_status sf_crowd_checkpoint_create(sf_crowd_checkpoint** out);
SF_API void sf_crowd_checkpoint_destroy(sf_crowd_checkpoint* checkpoint);
SF_API sf_status sf_crowd_save(const sf_crowd* crowd, sf_crowd_checkpoint* checkpoint);
/* Members that have joined since are removed, and those that have left come back. Call sf_crowd_character
 * again for one that comes back. */
SF_API sf_status sf_crowd_restore(sf_crowd* crowd, const sf_crowd_checkpoint* checkpoint);

/* Like sf_world_sweep, but it hits the crowd's members too. With a null `hull` it is a ray. */
SF_API sf_status sf_crowd_sweep(const sf_crowd* crowd, const sf_world* world, const sf_hull* hull,
                                const sf_vec3* from, const sf_vec3* move, const sf_filter* filter,
                                sf_hit* out);

/* Where a crowd's members were in recent ticks, so that a server can test a shot against what the shooter
 * saw. */
typedef struct sf_crowd_history sf_crowd_history;

SF_API sf_status sf_crowd_history_create(uint32_t ticks, sf_crowd_history** out);
SF_API void sf_crowd_history_destroy(sf_crowd_history* history);
/* Call it after each step of the crowd. `pose_of` may be null. */
SF_API sf_status sf_crowd_history_record(sf_crowd_history* history, uint32_t tick, const sf_crowd* crowd,
                                         const sf_world* world, sf_pose_of pose_of, void* user);
/* Like sf_crowd_sweep, with the members as they were at a tick, which may have a fraction. A member
 * that rode a mover is placed on that mover's present pose. A tick that is not kept gives SF_ERROR_NOT_FOUND.
 */
SF_API sf_status sf_crowd_history_sweep(const sf_crowd_history* history, double tick, const sf_world* world,
                                        sf_pose_of pose_of, void* user, const sf_hull* hull,
                                        const sf_vec3* from, const sf_vec3* move, const sf_filter* filter,
                                        sf_hit* out);

#endif
