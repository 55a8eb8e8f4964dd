/* Animates a model's skeleton. docs/guides/animation.md has the steps.
 *
 * An array of transforms has 7 floats for each bone: its position (x, y, z), and then its rotation (x, y, z,
 * w), relative to its parent. */
#ifndef SUREFOOT_C_PRESENTATION_RIG_H
#define SUREFOOT_C_PRESENTATION_RIG_H

#include "surefoot/c/presentation/pose.h"

#define SF_TRANSFORM_FLOATS 7

enum {
  SF_CLIP_IDLE = 0,
  SF_CLIP_WALK = 1,
  SF_CLIP_RUN = 2,
  SF_CLIP_SPRINT = 3,
  SF_CLIP_CROUCH_IDLE = 4,
  SF_CLIP_CROUCH_WALK = 5,
  SF_CLIP_FALL = 6,
  SF_CLIP_SWIM_IDLE = 7,
  SF_CLIP_SWIM = 8,
  SF_CLIP_ROLL = 9,
  SF_CLIP_DEATH = 10
};

/* Such as "crouch_walk". It is null for a number that is no role, which ends a loop over the roles. */
SF_API const char* sf_clip_role_name(int32_t role);
/* Gives the index of the name that suits a role best, or -1. */
SF_API sf_status sf_find_clip(const char* const* names, uint32_t count, int32_t role, int32_t* out);

/* A skeleton that is being described. */
typedef struct sf_skeleton sf_skeleton;

SF_API sf_status sf_skeleton_create(sf_skeleton** out);
SF_API void sf_skeleton_destroy(sf_skeleton* skeleton);
/* Adds the next bone. `parent` is a bone's index, earlier or later, or -1. `rest` is the transform in the
 * bind pose, and `scale` is the bone's own uniform scale. Add every node between the model's root and its
 * joints. A bone whose name is not a common one can be given one here, such as "LeftHand". */
SF_API sf_status sf_skeleton_add_bone(sf_skeleton* skeleton, const char* name, int32_t parent,
                                      const sf_pose* rest, double scale);

typedef struct sf_rig sf_rig;

/* `scale` is the metres for each unit of the model. 0 makes a humanoid as tall as the standing hull. */
SF_API sf_status sf_rig_create(const sf_skeleton* skeleton, double scale, sf_rig** out);
/* The copy shares the skeleton and the clips. */
SF_API sf_status sf_rig_copy(const sf_rig* rig, sf_rig** out);
SF_API void sf_rig_destroy(sf_rig* rig);
/* The name of a bone that a humanoid needs and the model lacks, or null. Such a model only plays its clips.
 */
SF_API const char* sf_rig_missing_bone(const sf_rig* rig);
/* Whether the skeleton has four legs, whose feet are placed if the character is a long body. */
SF_API sf_bool sf_rig_is_quadruped(const sf_rig* rig);
/* `transforms` has every bone for each of `frame_count` evenly spaced times, from 0 to `duration`. */
SF_API sf_status sf_rig_set_clip(sf_rig* rig, int32_t role, double duration, const float* transforms,
                                 uint32_t frame_count);
/* The speed at which a clip's feet do not slide, in the model's units a second. */
SF_API double sf_rig_clip_speed(const sf_rig* rig, int32_t role);

/* Call it once a frame, after the ticks. A game that plays its own clips passes their transforms as
 * `animated`, which is otherwise null. `out` may be null. */
SF_API sf_status sf_rig_update(sf_rig* rig, const sf_character* character, const sf_world* world, double dt,
                               double fraction, const float* animated, sf_body_pose* out);
SF_API sf_status sf_rig_cut(sf_rig* rig);
/* Copies the solved transforms. `bone_count` is the number of bones that the array has room for. */
SF_API sf_status sf_rig_bones(const sf_rig* rig, float* transforms, uint32_t bone_count);
/* Where to put the model's root in the world, and the uniform scale to give it. */
SF_API sf_status sf_rig_model(const sf_rig* rig, sf_pose* out_pose, double* out_scale);
SF_API sf_status sf_rig_world_pose(const sf_rig* rig, uint32_t bone, sf_pose* out);

/* Hides a switch between a game's own clips. A rig needs none for the clips that it plays. */
typedef struct sf_inertializer sf_inertializer;

SF_API sf_status sf_inertializer_create(uint32_t bone_count, sf_inertializer** out);
SF_API void sf_inertializer_destroy(sf_inertializer* inertializer);
/* Says that the next pose comes from another clip. Half of the difference is gone after `half_life`. */
SF_API sf_status sf_inertializer_transition(sf_inertializer* inertializer, double half_life);
/* Adds the remaining difference to the transforms. Call it in every frame. */
SF_API sf_status sf_inertializer_apply(sf_inertializer* inertializer, float* transforms, double dt);

#endif
