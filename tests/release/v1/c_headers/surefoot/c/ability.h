/* A game's own abilities. */
#ifndef SUREFOOT_C_ABILITY_H
#define SUREFOOT_C_ABILITY_H

#include "surefoot/c/character.h"

/* The character and the ability that a callback is about. It lasts only for that call. */
typedef struct sf_context sf_context;

/* How this tick will move the character. */
typedef struct sf_motion {
  uint32_t size;
  sf_bool steer;        /* 0: the movement model is skipped, and the velocity stays as abilities left it. */
  sf_bool turn;         /* 0: the body does not turn by `movement.facing`. */
  sf_bool airborne;     /* 1: it is not grounded, whatever is under it. */
  sf_bool has_position; /* 1: the feet go exactly to `position`, with no collision. */
  uint32_t reserved;
  sf_vec3 wish; /* Where the movement model is asked to go, of length 0 to 1. */
  double speed_scale;
  double gravity;
  double max_fall_speed;
  sf_vec3 displacement; /* Moved on top of the velocity's travel, with collision. */
  sf_vec3 position;
} sf_motion;

/* A setting of the ability's own. It is checked, listed and overlaid like any other. */
typedef struct sf_parameter {
  double value; /* The default. */
  double min, max;
  const char* key;
  const char* unit;
  const char* help;
} sf_parameter;

enum {
  SF_TRAIT_NEEDS_GROUND = 1,
  SF_TRAIT_NEEDS_AIR = 2,
  SF_TRAIT_NEEDS_MOVE = 4,
  SF_TRAIT_HOLDS = 8,         /* It holds the character, as a ladder does, and allows exit to a jump. */
  SF_TRAIT_LEAVES_HOLDS = 16, /* It is such a jump. */
  SF_TRAIT_KINEMATIC = 32,    /* Movers neither carry nor push the character while it runs. */
  SF_TRAIT_RESTARTABLE = 64,
  SF_TRAIT_RETRIES_STOP = 128,         /* A refused stop by a button is tried again on each tick. */
  SF_TRAIT_MEMORY_WHILE_RUNNING = 256, /* Its memory is zeroed before `start`, and shared with others. */
  SF_TRAIT_INVULNERABLE = 512,
  SF_TRAIT_NOT_SOLID = 1024
};

/* It starts on a press of its `inputs` unless its `start` is set. Any callback may be null. Keep whatever
 * changes in the ability's memory, not behind `user`, or it will not rewind. */
typedef struct sf_ability_kind {
  uint32_t size;
  uint32_t traits;
  uint32_t memory; /* Bytes in the character's state. */
  uint32_t parameter_count;
  double buffer_time;       /* A press is kept this long, up to 1 s, until it can be used. */
  double height_adjustment; /* Added to the hull's height while it runs. */
  const char* name;         /* What `abilities.NAME.type` takes. */
  const char* help;
  const sf_parameter* parameters;
  void* user;
  /* These two return a reason: SF_REASON_NONE consents. */
  int32_t (*can_start)(void* user, const sf_context* context);
  int32_t (*can_stop)(void* user, const sf_context* context);
  /* 1 stops it, unless its `stop` is `manual`. */
  sf_bool (*finished)(void* user, const sf_context* context);
  void (*start)(void* user, sf_context* context);
  void (*stop)(void* user, sf_context* context);
  /* On each tick while it runs: before the move, and after. */
  void (*update)(void* user, sf_context* context, sf_motion* motion);
  void (*after_move)(void* user, sf_context* context, const sf_move* move);
  /* At the end of every tick, running or not. */
  void (*observe)(void* user, sf_context* context);
  /* Whether a lower rival may take over now. */
  sf_bool (*allows_exit)(void* user, const sf_context* context, sf_name next);
  /* These two may use only sf_context_parameter, sf_context_recall and sf_context_situation. */
  sf_bool (*vetoes)(void* user, const sf_context* context, sf_name other);
  void (*animate)(void* user, const sf_context* context, sf_animator* animator);
} sf_ability_kind;

/* Texts and parameters are copied. `user` and the callbacks must outlive every character that uses them. */
SF_API sf_status sf_settings_add_kind(sf_settings* settings, const sf_ability_kind* kind);

typedef struct sf_situation {
  uint32_t size;
  sf_bool grounded;
  sf_bool down;    /* One of the ability's `inputs` is down. */
  sf_bool pressed; /* One was pressed in this tick, and no ability has used the press. */
  double dt;
  double age; /* Seconds since the ability last started or stopped, up to 65. */
  sf_vec3 position, velocity;
  sf_vec3 up, forward;
  sf_vec3 wish; /* The move input as a horizontal vector in the world. */
  double yaw, view_yaw, pitch;
  sf_hull hull;
} sf_situation;

SF_API sf_status sf_context_situation(const sf_context* context, sf_situation* out);
SF_API sf_status sf_context_input(const sf_context* context, sf_input* out);
/* By its place in `parameters`, as the overlays now have it. 0 past the end. */
SF_API double sf_context_parameter(const sf_context* context, uint32_t index);
SF_API sf_bool sf_context_active(const sf_context* context, const char* ability);
SF_API sf_bool sf_context_in_zone(const sf_context* context, const char* zone);

/* The ability's memory: all zero bytes at first. Put no pointers or padding in it. It may have come over a
 * network, so take no number in it on trust. */
SF_API sf_status sf_context_recall(const sf_context* context, void* memory, uint32_t size);
SF_API sf_status sf_context_remember(sf_context* context, const void* memory, uint32_t size);

/* With the character's own layers and up. A null hull is its present one. */
SF_API sf_status sf_context_ray(const sf_context* context, const sf_vec3* from, const sf_vec3* move,
                                sf_hit* out);
SF_API sf_status sf_context_sweep(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                                  const sf_vec3* move, sf_hit* out);
SF_API sf_status sf_context_overlap(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                                    sf_hit* out);

/* In `can_start` or `can_stop`: adds to the refusal that is about to be returned. `detail` may be null, and
 * must otherwise outlive the character. */
SF_API sf_status sf_context_explain(const sf_context* context, const char* detail, uint32_t collider);

/* These two leave the ground if they point up and away from it. */
SF_API sf_status sf_context_set_velocity(sf_context* context, const sf_vec3* velocity);
SF_API sf_status sf_context_add_velocity(sf_context* context, const sf_vec3* change);
SF_API sf_status sf_context_leave_ground(sf_context* context);
/* No collision is tested, so keep to free space. */
SF_API sf_status sf_context_set_position(sf_context* context, const sf_vec3* feet);
SF_API sf_status sf_context_set_yaw(sf_context* context, double yaw);
/* Raises an SF_EVENT_CUSTOM. */
SF_API sf_status sf_context_raise(sf_context* context, const char* name, double value);
/* Starts or stops an ability at once, from `update`, `after_move` or `observe` only. `out` may be null. */
SF_API sf_status sf_context_request(sf_context* context, int32_t action, const char* target, sf_refusal* out);

#endif
