/* Where one kind of character can go in a level, and followers that drive characters there. */
#ifndef SUREFOOT_C_NAVIGATION_H
#define SUREFOOT_C_NAVIGATION_H

#include "surefoot/c/character.h"

/* A baked graph, with its costs and the working memory of a search. Give each thread a copy of its own. */
typedef struct sf_navigator sf_navigator;
/* The description of a bake, which also serves its rebakes and its stored graphs. */
typedef struct sf_nav_baker sf_nav_baker;

typedef struct sf_nav_options {
  uint32_t size;
  uint32_t threads; /* Including the calling thread. 0 is one for each core. It does not affect the graph. */
  double hz;        /* The tick rate at which links are proved. 0 is 60. */
  sf_bounds bounds; /* The part of the world to bake. All zeros is the whole of it. */
  uint32_t key;     /* A stored graph must match it. It identifies geometry that comes from a source. */
  uint32_t reserved;
} sf_nav_options;

/* `options` may be null. */
SF_API sf_status sf_nav_baker_create(const sf_nav_options* options, sf_nav_baker** out);
SF_API void sf_nav_baker_destroy(sf_nav_baker* baker);
/* A place where characters start. The graph keeps what can be reached from the seeds, or all ground if there
 * are none. */
SF_API sf_status sf_nav_baker_add_seed(sf_nav_baker* baker, const sf_vec3* feet);
/* A collider that carries characters between 2 to 16 poses, at `speed` (m/s). A character usually waits
 * `mean_wait` seconds for it. */
SF_API sf_status sf_nav_baker_add_lift(sf_nav_baker* baker, uint32_t collider, const sf_pose* poses,
                                       uint32_t count, double speed, double mean_wait);
/* Leaves a collider out of the bake. Do this for each mover that is not a lift. */
SF_API sf_status sf_nav_baker_ignore(sf_nav_baker* baker, uint32_t collider);
/* `progress` is called on the baking thread, and may be null. */
typedef void (*sf_nav_progress)(void* user, uint32_t percent);
SF_API sf_status sf_nav_baker_set_progress(sf_nav_baker* baker, sf_nav_progress progress, void* user);

SF_API sf_status sf_nav_baker_bake(const sf_nav_baker* baker, const sf_world* world,
                                   const sf_blueprint* blueprint, sf_navigator** out);
/* Bakes again what depends on the geometry inside `changed`. Followers notice, and plan again. */
SF_API sf_status sf_nav_baker_rebake(const sf_nav_baker* baker, const sf_world* world,
                                     const sf_bounds* changed, sf_navigator* navigator);
/* This works like sf_character_write. */
SF_API sf_status sf_nav_baker_write(const sf_nav_baker* baker, const sf_world* world,
                                    const sf_navigator* navigator, void* bytes, uint32_t capacity,
                                    uint32_t* out_size);
/* A graph that was baked for another level or with other settings gives SF_ERROR_DATA. */
SF_API sf_status sf_nav_baker_read(const sf_nav_baker* baker, const sf_world* world,
                                   const sf_blueprint* blueprint, const void* bytes, uint32_t size,
                                   sf_navigator** out);

/* The copy shares the graph, and has the same costs. */
SF_API sf_status sf_navigator_copy(const sf_navigator* navigator, sf_navigator** out);
SF_API void sf_navigator_destroy(sf_navigator* navigator);
/* Makes the time on a tag, in a kind of zone or on a kind of link count `factor` times. The factor must be
 * 0.01 or more, and infinity forbids. */
SF_API sf_status sf_navigator_set_cost(sf_navigator* navigator, const char* name, double factor);
SF_API sf_status sf_navigator_hash(const sf_navigator* navigator, uint64_t* out);

enum {
  SF_LINK_WALK = 0,
  SF_LINK_DROP = 1,
  SF_LINK_JUMP = 2,
  SF_LINK_CLIMB = 3,
  SF_LINK_LADDER = 4,
  SF_LINK_PAD = 5,
  SF_LINK_LIFT = 6
};

/* A one-way move that walking cannot make. All positions are those of the feet. */
typedef struct sf_nav_link {
  uint32_t size;
  int32_t kind;  /* An SF_LINK. */
  sf_vec3 start; /* Where the run-up starts. */
  sf_vec3 take_off;
  sf_vec3 landing;
  sf_vec3 heading;              /* The horizontal direction of the run-up. */
  double span_left, span_right; /* How far beside the take-off the move was proved too. */
  double entry_speed;
  double seconds;
  sf_name button;        /* The button to press at the take-off, if any. */
  sf_name second_button; /* The button to press at the top of the flight, if any. */
} sf_nav_link;

SF_API uint32_t sf_navigator_link_count(const sf_navigator* navigator);
SF_API sf_status sf_navigator_link(const sf_navigator* navigator, uint32_t index, sf_nav_link* out);
/* The lines that draw the graph: the outline of its ground, and its links. */
SF_API uint32_t sf_navigator_line_count(sf_navigator* navigator);
SF_API sf_status sf_navigator_line(sf_navigator* navigator, uint32_t index, sf_debug_shape* out);

/* Why there is no path. */
enum {
  SF_NAV_NONE = 0,
  SF_NAV_NOT_FINITE = 1,
  SF_NAV_NO_GROUND_AT_START = 2,
  SF_NAV_NO_GROUND_AT_GOAL = 3,
  SF_NAV_NOT_CONNECTED = 4,
  SF_NAV_FORBIDDEN = 5,
  SF_NAV_BLOCKED = 6
};

/* The reason as a sentence. It is empty for an unknown number. */
SF_API const char* sf_nav_explain(int32_t nav_reason);

typedef struct sf_nav_path {
  uint32_t size;
  int32_t reason; /* An SF_NAV reason. */
  double seconds; /* The planned time. */
  uint32_t waypoint_count;
  uint32_t reserved;
} sf_nav_path;

#define SF_NO_LINK 0xffffffffu

/* The end of one straight stretch of a path, or of one link. */
typedef struct sf_waypoint {
  uint32_t size;
  uint32_t link; /* The index of the link that leads here, if one does. */
  sf_vec3 position;
  double seconds;  /* The planned time from the start of the path. */
  sf_name ability; /* The ability that gives the stance on the way here, or that swims, if any. */
  sf_bool exposed; /* The point is beside a drop or a hazard. */
} sf_waypoint;

/* To find no path is not a failure: the result gives the reason. */
SF_API sf_status sf_navigator_find_path(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to,
                                        sf_nav_path* out);
/* A waypoint of the path that sf_navigator_find_path last found. The first is the start. */
SF_API sf_status sf_navigator_waypoint(const sf_navigator* navigator, uint32_t index, sf_waypoint* out);
/* Gives SF_NAV_NONE if there is a path. It costs less than finding one. */
SF_API sf_status sf_navigator_why_not(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to,
                                      int32_t* out_reason);
/* The place nearest to `to` that can be reached. There is none if there is no ground at `from`. */
SF_API sf_status sf_navigator_nearest(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to,
                                      sf_vec3* out, sf_bool* out_found);

/* Drives a character to a goal, through its input alone. */
typedef struct sf_follower sf_follower;
/* The characters that followers avoid. Fill it before the followers' updates on each tick. */
typedef struct sf_traffic sf_traffic;

typedef struct sf_follow_options {
  uint32_t size;
  sf_bool stay_if_unreachable; /* Otherwise a follower with no path goes as near as it can. */
  double arrive_within;        /* It stops when this much of its path is left. The least is half a cell. */
  double max_speed;            /* The speed limit between links. 0 is the character's top speed. */
} sf_follow_options;

enum {
  SF_FOLLOW_IDLE = 0,
  SF_FOLLOW_MOVING = 1,
  SF_FOLLOW_CROSSING = 2,
  SF_FOLLOW_WAITING = 3,
  SF_FOLLOW_ARRIVED = 4,
  SF_FOLLOW_UNREACHABLE = 5
};

typedef struct sf_follow_state {
  uint32_t size;
  int32_t status;          /* An SF_FOLLOW status. */
  int32_t reason;          /* An SF_NAV reason: why the latest search found no path. */
  uint32_t waypoint_count; /* How many waypoints it knows ahead, as far as the next link. */
  sf_bool has_link;        /* It is on a link, or the waypoints lead to one. */
} sf_follow_state;

SF_API sf_status sf_follower_create(sf_follower** out);
SF_API void sf_follower_destroy(sf_follower* follower);
/* Copies the whole of a follower's memory, to save it for a rewind or to restore it. */
SF_API sf_status sf_follower_assign(sf_follower* follower, const sf_follower* from);
/* To chase something, call it on every tick. `options` may be null. */
SF_API sf_status sf_follower_go_to(sf_follower* follower, const sf_vec3* goal,
                                   const sf_follow_options* options);
/* Drops the goal. A link that is being crossed is finished first. */
SF_API sf_status sf_follower_stop(sf_follower* follower);
/* Gives the input for the character's next tick. `traffic` may be null. */
SF_API sf_status sf_follower_update(sf_follower* follower, sf_navigator* navigator, const sf_world* world,
                                    const sf_character* character, double dt, const sf_traffic* traffic,
                                    sf_input* out);
SF_API sf_status sf_follower_state(const sf_follower* follower, sf_follow_state* out);
/* The planned time to the end of the path. */
SF_API double sf_follower_seconds_left(const sf_follower* follower, const sf_character* character);
SF_API sf_status sf_follower_waypoint(const sf_follower* follower, uint32_t index, sf_waypoint* out);
/* It gives SF_ERROR_NOT_FOUND unless the state's `has_link` is set. */
SF_API sf_status sf_follower_link(const sf_follower* follower, sf_nav_link* out);

SF_API sf_status sf_traffic_create(sf_traffic** out);
SF_API void sf_traffic_destroy(sf_traffic* traffic);
SF_API sf_status sf_traffic_clear(sf_traffic* traffic);
/* `follower` is the one that drives the character. With null, as for the player, all give way to it. */
SF_API sf_status sf_traffic_add(sf_traffic* traffic, const sf_character* character,
                                const sf_follower* follower);

#endif
