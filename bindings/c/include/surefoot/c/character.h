/* Characters: their input, their tick, and its results. */
#ifndef SUREFOOT_C_CHARACTER_H
#define SUREFOOT_C_CHARACTER_H

#include "surefoot/c/query.h"

enum {
  SF_ACTION_START = 0,
  SF_ACTION_FORCE_START = 1,
  SF_ACTION_STOP = 2,
  SF_ACTION_FORCE_STOP = 3,
  SF_ACTION_OVERLAY_ON = 4,
  SF_ACTION_OVERLAY_OFF = 5,
  SF_ACTION_REACT = 6,
  /* docs/guides/control.md says which details each of the following reads. */
  SF_ACTION_MULTIPLY = 7,
  SF_ACTION_ADD = 8,
  SF_ACTION_MOVE_TO = 9,
  SF_ACTION_JUMP_TO = 10,
  SF_ACTION_MOVE_AT = 11,
  SF_ACTION_RADIAL_PUSH = 12,
  SF_ACTION_REMOVE = 13
};

/* What a modifier changes. */
enum {
  SF_STAT_SPEED = 0,
  SF_STAT_ACCELERATION = 1,
  SF_STAT_DECELERATION = 2,
  SF_STAT_AIR_ACCELERATION = 3,
  SF_STAT_TURN_SPEED = 4,
  SF_STAT_GRAVITY = 5,
  SF_STAT_MAX_FALL_SPEED = 6,
  SF_STAT_JUMP_SPEED = 7
};

/* Whether a layered move replaces the character's own movement, or is added to it. */
enum { SF_BLEND_REPLACE = 0, SF_BLEND_ADD = 1 };

typedef struct sf_request {
  int32_t action;
  sf_name target; /* An ability, overlay, reaction, modifier or layered move. 0: no request. */
} sf_request;

/* What a request carries. All zeros mean nothing. */
typedef struct sf_request_details {
  sf_vec3 point;
  sf_vec3 direction;
  double number;
  double seconds; /* How long a modifier or a layered move lasts. 0: until it is removed. */
  double radius;
  sf_bool has_collider;
  uint32_t collider;
  int32_t stat;
  int32_t blend;
} sf_request_details;

typedef struct sf_axis {
  sf_name name;
  float value;
} sf_axis;

/* Which of an input's optional members are given. */
enum {
  SF_INPUT_YAW = 1,
  SF_INPUT_PITCH = 2,
  SF_INPUT_LOCK_ON = 4,
  SF_INPUT_ROOT_MOTION = 8,
  SF_INPUT_CLIP_TIME = 16,
  SF_INPUT_END_CAPS = 32
};

/* An input that is all zeros after `size` asks for nothing. */
typedef struct sf_input {
  uint32_t size;
  uint32_t given;
  double move_right, move_forward; /* A stick, relative to the view's yaw. */
  double yaw, pitch;               /* Set the view. Positive is left, and up. */
  double turn;                     /* Added to the view's yaw. */
  sf_name buttons[SF_MAX_NAMES];   /* The buttons that are down. */
  sf_axis axes[4];
  sf_request requests[4];
  sf_vec3 lock_on;          /* A point to face. */
  sf_vec3 root_translation; /* What the playing clip moved in this tick, in the character's own space. */
  double root_yaw;
  double clip_time;
  sf_vec3 end_caps[2];
  sf_name more_buttons[24];      /* Further buttons that are down. */
  sf_request_details details[4]; /* One for each of `requests`. */
} sf_input;

/* `feet` may be null, for the origin. */
SF_API sf_status sf_character_create(const sf_blueprint* blueprint, const sf_vec3* feet, double yaw,
                                     sf_character** out);
SF_API sf_status sf_character_copy(const sf_character* character, sf_character** out);
SF_API void sf_character_destroy(sf_character* character);

/* One tick. It allocates nothing and only reads the world. A null input is no input. */
SF_API sf_status sf_character_step(sf_character* character, const sf_world* world, const sf_input* input,
                                   double dt);
/* Reads the ground and the triggers without moving. */
SF_API sf_status sf_character_sense(sf_character* character, const sf_world* world);
/* Changes settings in play. Abilities stop; position, velocity and view stay. */
SF_API sf_status sf_character_change(sf_character* character, const sf_world* world,
                                     const sf_blueprint* blueprint);

typedef struct sf_body {
  uint32_t size;
  sf_bool grounded;
  sf_vec3 position; /* The position of the feet. */
  sf_vec3 velocity; /* On a mover, it is relative to the mover. */
  sf_vec3 ground_velocity;
  sf_vec3 up;
  sf_quat rotation;
  double yaw; /* The direction that the body faces. */
  double view_yaw, pitch;
  double time;        /* Seconds simulated. */
  double eye_height;  /* The height of the eyes above the feet. */
  double step_offset; /* Add this along up to the camera and the model, to smooth stairs. */
  double stamina;     /* The fraction of stamina that is left, from 0 to 1. */
  sf_hull hull;
  uint32_t abilities; /* A bit for each running ability. See sf_blueprint_name. */
  uint32_t overlays;
  uint32_t refused; /* A bit for each ability that the last tick refused. */
  sf_bool solid;    /* 0: others should pass through its hull. */
  sf_bool invulnerable;
  sf_bool has_hit, has_aim;
  uint32_t reserved;
  sf_vec3 hit; /* What an ability's probe found, such as a ledge. */
  sf_vec3 aim; /* What the character should look at. */
  /* `abilities` and `refused` have the first 32 abilities, and these have the next 32. */
  uint32_t more_abilities, more_refused;
} sf_body;

SF_API sf_status sf_character_body(const sf_character* character, sf_body* out);
/* These three give one member of sf_body each, and cost much less than the whole of it. */
SF_API sf_status sf_character_position(const sf_character* character, sf_vec3* out);
SF_API sf_status sf_character_velocity(const sf_character* character, sf_vec3* out);
SF_API sf_bool sf_character_grounded(const sf_character* character);
/* The velocity that the last tick's move input asked for, whatever was in the way. A host pushes its dynamic
 * bodies up to this speed. */
SF_API sf_status sf_character_wanted_velocity(const sf_character* character, sf_vec3* out);
/* Interpolates from the pose before the last tick, at 0, to the current pose, at 1. */
SF_API sf_status sf_character_pose(const sf_character* character, double fraction, sf_pose* out);
/* The step offset that goes with that pose. */
SF_API sf_status sf_character_step_offset(const sf_character* character, double fraction, double* out);
SF_API sf_status sf_character_ground(const sf_character* character, sf_ground* out);
/* The result includes the contacts, which the host can use to push its own bodies. */
SF_API sf_status sf_character_last_move(const sf_character* character, sf_move* out);

/* The values that the built-in abilities give to `sf_animator.state` by default. */
enum {
  SF_STATE_IDLE = 0,
  SF_STATE_LOCOMOTION = 1,
  SF_STATE_JUMP = 2,
  SF_STATE_FALL = 3,
  SF_STATE_SWIM = 4,
  SF_STATE_UNDERWATER = 5,
  SF_STATE_FLY = 6,
  SF_STATE_CLIMB = 7,
  SF_STATE_LEDGE_GRAB = 8,
  SF_STATE_SLIDE = 9,
  SF_STATE_DEATH = 10,
  SF_STATE_HANG = 11
};

/* The values that they give to `sf_animator.ability_index` by default. */
enum {
  SF_INDEX_NONE = 0,
  SF_INDEX_JUMP = 1,
  SF_INDEX_FALL = 2,
  SF_INDEX_HEIGHT_CHANGE = 3,
  SF_INDEX_DEATH = 4,
  SF_INDEX_QUICK_START = 6,
  SF_INDEX_QUICK_STOP = 7,
  SF_INDEX_QUICK_TURN = 8,
  SF_INDEX_BACKFLIP = 20,
  SF_INDEX_SIDE_FLIP = 21,
  SF_INDEX_LONG_JUMP = 22,
  SF_INDEX_GROUND_POUND = 23,
  SF_INDEX_DASH = 24,
  SF_INDEX_WALL_SLIDE = 25,
  SF_INDEX_WALL_JUMP = 26,
  SF_INDEX_ROLL = 27,
  SF_INDEX_KNOCKBACK = 28,
  SF_INDEX_VAULT = 30,
  SF_INDEX_WALL_RUN = 31,
  SF_INDEX_SPRINT_SLIDE = 32,
  SF_INDEX_SWING = 33,
  SF_INDEX_ZIP_LINE = 34,
  SF_INDEX_GLIDE = 35,
  SF_INDEX_PUSH = 36,
  SF_INDEX_RIDE = 37
};

typedef struct sf_animator {
  uint32_t size;
  sf_bool moving;
  double forward, sideways, speed;
  double yaw, pitch;
  double height;
  double ability_float_data;
  int32_t ability_index, ability_int_data;
  sf_bool ability_changed;
  int32_t state, enter_status;
  uint32_t reserved;
} sf_animator;

SF_API sf_status sf_character_animator(const sf_character* character, sf_animator* out);

/* A later release may add types. docs/bindings/c-api.md says what each one's members hold. */
enum {
  SF_EVENT_LANDED = 0,
  SF_EVENT_LEFT_GROUND = 1,
  SF_EVENT_JUMPED = 2,
  SF_EVENT_FELL_OUT = 3,
  SF_EVENT_KILLED = 4,
  SF_EVENT_RESPAWNED = 5,
  SF_EVENT_ABILITY_STARTED = 6,
  SF_EVENT_ABILITY_STOPPED = 7,
  SF_EVENT_OVERLAY_ON = 8,
  SF_EVENT_OVERLAY_OFF = 9,
  SF_EVENT_HEIGHT_ADJUSTED = 10,
  SF_EVENT_TRIGGER_ENTERED = 11,
  SF_EVENT_TRIGGER_LEFT = 12,
  SF_EVENT_LAUNCHED = 13,
  SF_EVENT_CRUSHED = 14,
  SF_EVENT_STUCK = 15,
  SF_EVENT_UNKNOWN_BUTTON = 16,
  SF_EVENT_UNKNOWN_REQUEST = 17,
  SF_EVENT_INPUT_REFUSED = 18,
  SF_EVENT_MEMORY_TOO_SMALL = 20,
  SF_EVENT_LIMIT_REACHED = 21,
  SF_EVENT_REQUEST_REFUSED = 22,
  SF_EVENT_MODIFIER_ENDED = 23,
  SF_EVENT_MOVE_ENDED = 24,
  SF_EVENT_CUSTOM = 255
};

typedef struct sf_event {
  uint32_t size;
  int32_t type;
  double value;
  sf_name name; /* sf_blueprint_text gives the name as text. */
  uint32_t collider;
  uint32_t other;
  uint32_t reserved;
} sf_event;

/* The events of the last tick, and of the calls before it, in order. */
SF_API uint32_t sf_character_event_count(const sf_character* character);
SF_API sf_status sf_character_event(const sf_character* character, uint32_t index, sf_event* out);
/* The name of an event type, such as "landed". It is null for an unknown number. */
SF_API const char* sf_event_type_name(int32_t type);

/* A later release may add reasons. */
enum {
  SF_REASON_NONE = 0,
  SF_REASON_UNKNOWN_NAME = 1,
  SF_REASON_DISABLED = 2,
  SF_REASON_ALREADY_ACTIVE = 3,
  SF_REASON_NOT_ACTIVE = 4,
  SF_REASON_COOLDOWN = 5,
  SF_REASON_NOT_GROUNDED = 6,
  SF_REASON_NOT_AIRBORNE = 7,
  SF_REASON_NO_MOVE_INPUT = 8,
  SF_REASON_NOT_IN_ZONE = 9,
  SF_REASON_BLOCKED_BY = 10,
  SF_REASON_NO_CLEARANCE = 11,
  SF_REASON_NO_SUDDEN_INPUT = 12,
  SF_REASON_TOO_SLOW = 13,
  SF_REASON_TOO_FAST = 14,
  SF_REASON_NOT_CROUCHED = 15,
  SF_REASON_NOT_RISING = 16,
  SF_REASON_NOT_FALLING = 17,
  SF_REASON_NO_WALL_NEAR = 18,
  SF_REASON_USED_UP = 19,
  SF_REASON_WRONG_LAST_STATE = 20,
  SF_REASON_OVER_VERTICAL_SPEED = 21,
  SF_REASON_NO_LEDGE = 22,
  SF_REASON_TOP_RAY_BLOCKED = 23,
  SF_REASON_ROOF_ABOVE = 24,
  SF_REASON_TOP_TOO_STEEP = 25,
  SF_REASON_NO_WALL = 26,
  SF_REASON_NOT_FACING_WALL = 27,
  SF_REASON_WRONG_LAYER = 28,
  SF_REASON_WRONG_TAG = 29,
  SF_REASON_DEPTH_BLOCKED = 30,
  SF_REASON_TOO_SHALLOW = 31,
  SF_REASON_TOO_NARROW = 32,
  SF_REASON_NO_LANDING = 33,
  SF_REASON_MOVING_AWAY = 34,
  SF_REASON_JUST_LET_GO = 35,
  SF_REASON_NOT_DEEP_ENOUGH = 36,
  SF_REASON_LEAVING_WATER = 37,
  SF_REASON_NO_SLOPE = 38,
  SF_REASON_BAD_REQUEST = 40,
  SF_REASON_LIMIT_REACHED = 41,
  SF_REASON_NO_OBSTACLE = 42,
  SF_REASON_TOO_HIGH = 43,
  SF_REASON_TOO_DEEP = 44,
  SF_REASON_OUT_OF_REACH = 45,
  SF_REASON_OBSTRUCTED = 46,
  SF_REASON_NOT_PUSHABLE = 47,
  SF_REASON_NOT_ONE_WAY = 48,
  SF_REASON_NO_MOUNT = 49,
  SF_REASON_MOUNT_TAKEN = 50,
  SF_REASON_TOO_LARGE = 51,
  SF_REASON_CUSTOM = 255
};

/* Why an ability did not start or stop. */
typedef struct sf_refusal {
  uint32_t size;
  int32_t reason;
  uint32_t collider;  /* What is in the way, or SF_NO_COLLIDER. */
  char sentence[244]; /* Such as "there is no room for the hull (collider 7)". */
} sf_refusal;

/* The name of a reason, such as "no_clearance". It is null for an unknown number. */
SF_API const char* sf_reason_name(int32_t reason);
/* Why a button, zone or request did not start or stop the ability in the last tick. */
SF_API sf_status sf_character_refusal(const sf_character* character, const char* ability, sf_refusal* out);
/* Carries out a request at once. A refusal is not an error, and is reported in `out`. `input` and `out` may
 * be null. */
SF_API sf_status sf_character_request(sf_character* character, const sf_world* world, int32_t action,
                                      const char* target, const sf_input* input, sf_refusal* out);
/* The same for a request with details, such as a modifier or a layered move. `details` may be null too. */
SF_API sf_status sf_character_request_with(sf_character* character, const sf_world* world, int32_t action,
                                           const char* target, const sf_request_details* details,
                                           const sf_input* input, sf_refusal* out);
/* Reports why the ability could not start now, and changes nothing. `input` may be null. */
SF_API sf_status sf_character_why_not(const sf_character* character, const sf_world* world,
                                      const char* ability, const sf_input* input, sf_refusal* out);
SF_API sf_bool sf_character_active(const sf_character* character, const char* ability);
SF_API sf_bool sf_character_overlay_on(const sf_character* character, const char* overlay);
SF_API sf_bool sf_character_in_zone(const sf_character* character, const char* zone);
SF_API sf_bool sf_character_has_modifier(const sf_character* character, const char* name);
SF_API sf_bool sf_character_has_layered_move(const sf_character* character, const char* name);
/* A value after the character's modifiers of an SF_STAT. */
SF_API double sf_character_modified(const sf_character* character, int32_t stat, double value);

/* Sets the position and keeps the velocity. If `yaw` is null, the yaw is kept too. */
SF_API sf_status sf_character_teleport(sf_character* character, const sf_vec3* feet, const double* yaw);
/* Adds external velocity (m/s). */
SF_API sf_status sf_character_add_impulse(sf_character* character, const sf_vec3* change);
SF_API sf_status sf_character_set_velocity(sf_character* character, const sf_vec3* velocity);
/* Sets the up direction that applies outside gravity zones. A zero vector restores `motor.up`. */
SF_API sf_status sf_character_set_up(sf_character* character, const sf_vec3* up);
SF_API sf_status sf_character_set_spawn(sf_character* character, const sf_vec3* feet, double yaw);
SF_API sf_status sf_character_respawn(sf_character* character, const sf_world* world);
/* Sets whether the character passes through a collider. It can ignore up to 8 colliders. */
SF_API sf_status sf_character_ignore(sf_character* character, uint32_t collider, sf_bool ignored);

enum { SF_DEBUG_LINE = 0, SF_DEBUG_POINT = 1, SF_DEBUG_HULL = 2 };
enum {
  SF_COLOUR_WHITE = 0,
  SF_COLOUR_GREEN = 1,
  SF_COLOUR_RED = 2,
  SF_COLOUR_YELLOW = 3,
  SF_COLOUR_MAGENTA = 4,
  SF_COLOUR_ORANGE = 5,
  SF_COLOUR_BLUE = 6
};

/* A probe or a result from a tick, for debug drawing. */
typedef struct sf_debug_shape {
  uint32_t size;
  int32_t form;
  int32_t colour;
  sf_bool hit;
  sf_vec3 from; /* A line's start, the point, or a hull's feet. */
  sf_vec3 to;
  sf_hull hull;
  const char* label; /* Which test it belongs to, such as "ground". */
} sf_debug_shape;

/* While debug drawing is on, the character keeps up to 256 shapes from its last tick. */
SF_API sf_status sf_character_set_debug(sf_character* character, sf_bool on);
SF_API uint32_t sf_character_debug_count(const sf_character* character);
SF_API sf_status sf_character_debug_shape(const sf_character* character, uint32_t index, sf_debug_shape* out);

/* Turns frames of any length into ticks of one length, and loses no short press. */
typedef struct sf_clock sf_clock;

/* Time beyond `max_ticks` ticks in one frame is dropped. */
SF_API sf_status sf_clock_create(double hz, int32_t max_ticks, sf_clock** out);
SF_API void sf_clock_destroy(sf_clock* clock);
SF_API sf_status sf_clock_add_frame(sf_clock* clock, double seconds, const sf_input* input);
/* Sets `*out_due` to whether a tick is due. If one is, it also fills in that tick's input. */
SF_API sf_status sf_clock_next(sf_clock* clock, sf_input* out, sf_bool* out_due);
SF_API double sf_clock_dt(const sf_clock* clock);
/* How far the frame is past the last tick, for sf_character_pose. */
SF_API double sf_clock_fraction(const sf_clock* clock);

#endif
