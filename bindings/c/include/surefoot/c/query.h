/* Rays, sweeps, overlaps, and the motor on its own. */
#ifndef SUREFOOT_C_QUERY_H
#define SUREFOOT_C_QUERY_H

#include "surefoot/c/world.h"

/* Selects the colliders that a query tests, and its up direction. A null filter, or all zeros after `size`,
 * means every collider and +Y. */
typedef struct sf_filter {
  uint32_t size;
  uint32_t ignored_count;
  uint32_t ignored[8];
  sf_name layers[SF_MAX_NAMES];
  sf_quat frame; /* Turns +Y to the hull's up. */
} sf_filter;

/* The piece of the world that a query found. */
typedef struct sf_surface {
  uint32_t collider;
  uint32_t triangle;
  uint32_t material;
  sf_name layer;
  sf_name tags[SF_MAX_NAMES];
} sf_surface;

typedef struct sf_hit {
  uint32_t size;
  sf_bool found;
  double fraction; /* How much of the move is free, from 0 to 1. */
  double depth;    /* For an overlap, the distance along the normal that frees the hull. */
  sf_vec3 point;
  sf_vec3 normal;      /* From the obstacle toward the hull. On an edge it is slanted. */
  sf_vec3 face_normal; /* The normal of the triangle itself. */
  sf_surface surface;
} sf_hit;

SF_API sf_status sf_world_ray(const sf_world* world, const sf_vec3* from, const sf_vec3* move,
                              const sf_filter* filter, sf_hit* out);
SF_API sf_status sf_world_sweep(const sf_world* world, const sf_hull* hull, const sf_vec3* feet,
                                const sf_vec3* move, const sf_filter* filter, sf_hit* out);
/* The deepest overlap with a solid. */
SF_API sf_status sf_world_overlap(const sf_world* world, const sf_hull* hull, const sf_vec3* feet,
                                  const sf_filter* filter, sf_hit* out);
/* Writes the ids of up to `capacity` triggers (16 at most) that the hull is in, lowest first. */
SF_API sf_status sf_world_triggers(const sf_world* world, const sf_hull* hull, const sf_vec3* feet,
                                   const sf_filter* filter, uint32_t* ids, uint32_t capacity,
                                   uint32_t* out_count);

typedef struct sf_ground {
  uint32_t size;
  sf_bool found;    /* There is some surface within the probe distance. */
  sf_bool walkable; /* The surface can support the character. */
  sf_bool grounded; /* Walkable, and the character is not moving up and away from it. */
  sf_vec3 normal;
  sf_vec3 point;
  double distance;
  double friction;
  sf_surface surface;
} sf_ground;

/* A surface that stopped or deflected the hull. */
typedef struct sf_contact {
  sf_vec3 point;
  sf_vec3 normal;
  uint32_t collider;
  float speed; /* The speed of impact: the part of the character's velocity that pointed into the surface. */
} sf_contact;

enum {
  SF_MOVE_HIT_WALL = 1,
  SF_MOVE_HIT_CEILING = 2,
  SF_MOVE_RECOVERED = 4, /* The hull began inside a solid and was moved out. */
  SF_MOVE_STUCK = 8,     /* The hull is inside a solid, with no way out. */
  SF_MOVE_LIMITED = 16   /* The work limit was reached, and the rest of the move was dropped. */
};

typedef struct sf_move {
  uint32_t size;
  uint32_t flags;
  sf_vec3 position;
  double stepped; /* Height gained or lost on steps. */
  sf_bool grounded;
  uint32_t contact_count;
  sf_contact contacts[6];
} sf_move;

/* Slides, steps and follows the ground, by the blueprint's `hull`, `motor` and `ground` settings. It keeps
 * no state and adds no gravity. `out_ground` may be null. */
SF_API sf_status sf_motor_move(const sf_blueprint* blueprint, const sf_world* world, const sf_vec3* feet,
                               const sf_vec3* displacement, const sf_filter* filter, sf_move* out,
                               sf_ground* out_ground);

#endif
