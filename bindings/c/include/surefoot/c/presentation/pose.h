/* What a character is doing, where its feet and hands belong, and where it is going.
 * docs/guides/animation.md explains each value. */
#ifndef SUREFOOT_C_PRESENTATION_POSE_H
#define SUREFOOT_C_PRESENTATION_POSE_H

#include "surefoot/c/character.h"
#include "surefoot/c/query.h"

enum {
  SF_POSE_IDLE = 0,
  SF_POSE_LOCOMOTION = 1,
  SF_POSE_JUMP = 2,
  SF_POSE_FALL = 3,
  SF_POSE_SWIM = 4,
  SF_POSE_UNDERWATER = 5,
  SF_POSE_FLY = 6,
  SF_POSE_CLIMB = 7,
  SF_POSE_LEDGE_GRAB = 8,
  SF_POSE_SLIDE = 9,
  SF_POSE_DEATH = 10,
  SF_POSE_HANG = 11,
  SF_POSE_BACKFLIP = 12,
  SF_POSE_SIDE_FLIP = 13,
  SF_POSE_LONG_JUMP = 14,
  SF_POSE_GROUND_POUND = 15,
  SF_POSE_DASH = 16,
  SF_POSE_WALL_SLIDE = 17,
  SF_POSE_WALL_JUMP = 18,
  SF_POSE_ROLL = 19,
  SF_POSE_KNOCKBACK = 20,
  SF_POSE_CUSTOM = 21,
  SF_POSE_VAULT = 22,
  SF_POSE_WALL_RUN = 23,
  SF_POSE_SPRINT_SLIDE = 24,
  SF_POSE_SWING = 25,
  SF_POSE_ZIP_LINE = 26,
  SF_POSE_GLIDE = 27,
  SF_POSE_PUSH = 28,
  SF_POSE_RIDE = 29
};
enum { SF_GAIT_STILL = 0, SF_GAIT_WALK = 1, SF_GAIT_RUN = 2, SF_GAIT_SPRINT = 3 };
enum { SF_STANCE_STAND = 0, SF_STANCE_CROUCH = 1, SF_STANCE_CRAWL = 2 };

/* Such as "ledge_grab". It is null for a number that is no state. */
SF_API const char* sf_pose_state_name(int32_t state);

/* The next landing, and the next stop. A time is in seconds from now. */
typedef struct sf_forecast {
  sf_bool lands, stops;
  double landing_time, stop_time;
  sf_vec3 landing_position, stop_position;
} sf_forecast;

typedef struct sf_limb {
  sf_pose pose;  /* The sole or the palm. -Z is along the toes or fingers, and -Y is out of the skin. */
  double weight; /* How much the world decides the position, from 0 to 1. */
  sf_bool planted;
  sf_bool touched_down; /* It was planted in this frame, which for a foot is a footstep. */
  sf_surface surface;
} sf_limb;

typedef struct sf_body_pose {
  uint32_t size;
  int32_t state, gait, stance;
  sf_name ability;
  int32_t jump; /* Which jump of a chain, from 1, or 0. */
  sf_bool turning_in_place;
  uint32_t reserved;
  double time, progress;
  sf_vec3 velocity, acceleration; /* In the body's axes. */
  double lean_forward, lean_right, turn_rate;
  sf_forecast coming;
  sf_pose root, pelvis;
  sf_vec3 pelvis_offset;
  sf_limb left_foot, right_foot, left_hand, right_hand; /* A long body's hands are its front feet. */
  sf_pose chest;
} sf_body_pose;

/* The sizes of a figure. */
typedef struct sf_proportions {
  uint32_t size;
  uint32_t reserved;
  double leg, ankle_height, foot, torso, neck, arm, hip_width, shoulder_width;
} sf_proportions;

/* One leg of a clip's pose, relative to the root. */
typedef struct sf_animated_leg {
  sf_vec3 hip, ankle, sole;
  sf_bool has_planted; /* 0: the sole's speed and height decide whether it is planted. */
  sf_bool planted;
} sf_animated_leg;

/* Places a character's pelvis, feet and hands, without a skeleton. */
typedef struct sf_presenter sf_presenter;

/* With null `proportions`, the figure is as tall as the character's standing hull. */
SF_API sf_status sf_presenter_create(const sf_proportions* proportions, sf_presenter** out);
SF_API void sf_presenter_destroy(sf_presenter* presenter);
/* Call it once a frame, after the ticks. `legs` has the left leg and the right, or is null for a procedural
 * gait. */
SF_API sf_status sf_presenter_update(sf_presenter* presenter, const sf_character* character,
                                     const sf_world* world, double dt, double fraction,
                                     const sf_animated_leg* legs, sf_body_pose* out);
SF_API sf_status sf_presenter_cut(sf_presenter* presenter);

typedef struct sf_trajectory_point {
  double time;
  sf_pose pose;
  sf_vec3 velocity;
  sf_bool grounded;
  uint32_t reserved;
} sf_trajectory_point;

#define SF_MAX_TRAJECTORY_POINTS 64

/* Steps a copy of the character for up to 10 seconds, and gives `count` evenly spaced points. A null `input`
 * is the stick and the buttons of the last tick. `out` may be null. */
SF_API sf_status sf_character_predict(const sf_character* character, const sf_world* world,
                                      const sf_input* input, double seconds, double dt,
                                      sf_trajectory_point* points, uint32_t count, sf_forecast* out);

/* An arm or a leg. `hinge` is the joint's axis, and may be zero unless the limb is straight. */
typedef struct sf_two_bones {
  sf_vec3 root, joint, end, hinge;
} sf_two_bones;

typedef struct sf_two_bone_solution {
  sf_vec3 joint, end;
  sf_quat upper_turn, lower_turn; /* Multiply each bone's rotation by its turn, on the left. */
} sf_two_bone_solution;

/* `pole` is the direction in which the joint sticks out. Null keeps the present bend. */
SF_API sf_status sf_solve_two_bones(const sf_two_bones* limb, const sf_vec3* target, const sf_vec3* pole,
                                    sf_two_bone_solution* out);

#endif
