/* A game's own abilities. */
#ifndef SUREFOOT_C_ABILITY_H
#define SUREFOOT_C_ABILITY_H

#include "surefoot/c/character.h"

/* Gives a callback access to its character and its ability. It is valid only during that call. */
typedef struct sf_context sf_context;

/* How this tick will move the character. */
typedef struct sf_motion {
  uint32_t size;
  sf_bool steer;        /* 0: the movement model is skipped, and the velocity stays as abilities left it. */
  sf_bool turn;         /* 0: the body does not turn by `movement.facing`. */
  sf_bool airborne;     /* 1: the character is not grounded, whatever is under it. */
  sf_bool has_position; /* 1: the feet go exactly to `position`, with no collision. */
  uint32_t reserved;
  sf_vec3 wish; /* The direction in which to steer, with a length from 0 to 1. */
  double speed_scale;
  double gravity;
  double max_fall_speed;
  sf_vec3 displacement; /* An extra move for this tick, which collides. */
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
  SF_TRAIT_HOLDS = 8,         /* It attaches the character to something, such as a ladder. */
  SF_TRAIT_LEAVES_HOLDS = 16, /* It is a jump that may take over from such a hold. */
  SF_TRAIT_KINEMATIC = 32,    /* Movers neither carry nor push the character while it runs. */
  SF_TRAIT_RESTARTABLE = 64,
  SF_TRAIT_RETRIES_STOP = 128,         /* A refused stop by a button is tried again on each tick. */
  SF_TRAIT_MEMORY_WHILE_RUNNING = 256, /* Its memory is zeroed before `start`, and shared with others. */
  SF_TRAIT_INVULNERABLE = 512,
  SF_TRAIT_NOT_SOLID = 1024,
  SF_TRAIT_HAS_HANDHOLD = 2048, /* Its memory begins with an sf_handhold, which carries the character. */
  SF_TRAIT_MEMORY_OUTLASTS_CHANGE = 4096
};

/* A point on a collider that a character holds, and the yaw that faces the collider there. Each tick moves
 * the point and the hull with that collider. */
typedef struct sf_handhold {
  sf_vec3 point;
  float yaw;
  uint32_t collider;
} sf_handhold;

/* What the movers are about to do to a character that an ability holds. */
typedef struct sf_ride {
  uint32_t size;
  uint32_t pushed_by; /* A mover that pushed the hull, or SF_NO_COLLIDER. */
  sf_vec3 position;
  sf_vec3 velocity; /* The velocity of the reference frame. */
  double yaw;       /* How far the character is turned. */
} sf_ride;

/* Describes a kind of ability. The ability starts on a press of its `inputs`, unless its `start` key is set.
 * Any callback may be null. Keep values that change in the ability's memory, because data behind `user` is
 * not rewound. */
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
  /* These two return the reason for refusing, or SF_REASON_NONE to allow the start or stop. */
  int32_t (*can_start)(void* user, const sf_context* context);
  int32_t (*can_stop)(void* user, const sf_context* context);
  /* Return 1 to stop the ability. The result is ignored if its `stop` key is `manual`. */
  sf_bool (*finished)(void* user, const sf_context* context);
  void (*start)(void* user, sf_context* context);
  void (*stop)(void* user, sf_context* context);
  /* These are called on each tick while the ability runs, before and after the move. */
  void (*update)(void* user, sf_context* context, sf_motion* motion);
  void (*after_move)(void* user, sf_context* context, const sf_move* move);
  /* Called at the end of every tick, even if the ability is not running. */
  void (*observe)(void* user, sf_context* context);
  /* Return 1 to let `next`, a conflicting ability of lower priority, take over now. */
  sf_bool (*allows_exit)(void* user, const sf_context* context, sf_name next);
  /* These two run outside a tick. They can read the character, but not its input, its request or the world.
   */
  sf_bool (*vetoes)(void* user, const sf_context* context, sf_name other);
  void (*animate)(void* user, const sf_context* context, sf_animator* animator);
  sf_name family;    /* Such as "stance" or "hit". Other abilities veto or stop a whole family. */
  sf_name floats_in; /* A kind of zone that carries the character while the ability runs. */
  /* Checks the parameters when the settings are compiled. Return null, or an error that starts with the key
   * at fault and a colon. */
  const char* (*validate)(void* user, const double* parameters);
  /* The next two have the same limits as `vetoes`. This one checks the memory in a state that is being
   * read or restored, and returns 0 to reject that state. */
  sf_bool (*memory_is_sound)(void* user, const sf_context* context);
  /* Return 1 to let ticks be skipped while the character stands still. The ability must then not depend on
   * elapsed time. */
  sf_bool (*can_sleep)(void* user, const sf_context* context);
  /* With SF_TRAIT_HOLDS, it is called first in each tick in which the world has movers, and may change
   * `ride`. */
  void (*ride_along)(void* user, sf_context* context, sf_ride* ride);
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
/* The value of a parameter, with the active overlays applied. It is 0 if the index is out of range. */
SF_API double sf_context_parameter(const sf_context* context, uint32_t index);
SF_API sf_bool sf_context_active(const sf_context* context, const char* ability);
SF_API sf_bool sf_context_in_zone(const sf_context* context, const char* zone);
/* The family of an ability, such as the one that `vetoes` is asked about. It is 0 if it has none. */
SF_API sf_name sf_context_family(const sf_context* context, sf_name ability);
/* A value after the character's modifiers of an SF_STAT. */
SF_API double sf_context_modified(const sf_context* context, int32_t stat, double value);
/* The details of the request that is starting or stopping the ability. They are all zeros if there is none.
 */
SF_API sf_status sf_context_request_details(const sf_context* context, sf_request_details* out);

/* These read and write the ability's memory, which starts as all zero bytes. Put no pointers or padding in
 * it. It may have come over a network, so validate its numbers before you use them. */
SF_API sf_status sf_context_recall(const sf_context* context, void* memory, uint32_t size);
SF_API sf_status sf_context_remember(sf_context* context, const void* memory, uint32_t size);

/* These queries use the character's own layers and up direction. A null hull means the character's current
 * hull. */
SF_API sf_status sf_context_ray(const sf_context* context, const sf_vec3* from, const sf_vec3* move,
                                sf_hit* out);
SF_API sf_status sf_context_sweep(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                                  const sf_vec3* move, sf_hit* out);
SF_API sf_status sf_context_overlap(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                                    sf_hit* out);

/* A solid or a trigger that is within a metre of a point, with its pose before and after this tick. */
SF_API sf_status sf_context_collider(const sf_context* context, uint32_t id, const sf_vec3* point,
                                     sf_collider* out);

/* In `can_start` or `can_stop`: adds to the refusal that is about to be returned. `detail` may be null, and
 * must otherwise outlive the character. */
SF_API sf_status sf_context_explain(const sf_context* context, const char* detail, uint32_t collider);

/* These two leave the ground if they point up and away from it. */
SF_API sf_status sf_context_set_velocity(sf_context* context, const sf_vec3* velocity);
SF_API sf_status sf_context_add_velocity(sf_context* context, const sf_vec3* change);
SF_API sf_status sf_context_leave_ground(sf_context* context);
/* Moves the feet without a collision test, so the position must be free. */
SF_API sf_status sf_context_set_position(sf_context* context, const sf_vec3* feet);
SF_API sf_status sf_context_set_yaw(sf_context* context, double yaw);
/* Raises an SF_EVENT_CUSTOM. */
SF_API sf_status sf_context_raise(sf_context* context, const char* name, double value);
/* Starts or stops an ability at once, from `update`, `after_move` or `observe` only. `out` may be null. */
SF_API sf_status sf_context_request(sf_context* context, int32_t action, const char* target, sf_refusal* out);
SF_API sf_status sf_context_request_with(sf_context* context, int32_t action, const char* target,
                                         const sf_request_details* details, sf_refusal* out);

#endif
