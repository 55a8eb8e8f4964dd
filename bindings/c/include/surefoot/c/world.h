/* Shapes, colliders, movers, and collision from a game's own engine. */
#ifndef SUREFOOT_C_WORLD_H
#define SUREFOOT_C_WORLD_H

#include "surefoot/c/base.h"

/* Geometry in its own space, which can be placed many times. Vertices and points are three floats each.
 * `materials` is null, or has one number a triangle. */
SF_API sf_status sf_shape_create_mesh(const float* vertices, uint32_t vertex_count, const uint32_t* indices,
                                      uint32_t index_count, const uint32_t* materials, sf_shape** out);
SF_API sf_status sf_shape_create_box(const sf_vec3* half_extents, sf_shape** out);
SF_API sf_status sf_shape_create_sphere(double radius, sf_shape** out);
/* The capsule's axis is Y. Its height includes both caps. */
SF_API sf_status sf_shape_create_capsule(double radius, double height, sf_shape** out);
/* The cylinder's axis is Y, and it is exactly round. */
SF_API sf_status sf_shape_create_cylinder(double radius, double height, sf_shape** out);
/* All that is below y = 0. */
SF_API sf_status sf_shape_create_plane(sf_shape** out);
SF_API sf_status sf_shape_create_convex_hull(const float* points, uint32_t point_count, sf_shape** out);
/* Sample (column, row) stands at x = column * cell_size, z = row * cell_size. */
SF_API sf_status sf_shape_create_height_field(const float* heights, uint32_t columns, uint32_t rows,
                                              double cell_size, sf_shape** out);
/* The same, with oblong cells. `holes` is null, or has one byte for each cell, in rows of `columns - 1`. A
 * cell whose byte is not 0 is left out. */
SF_API sf_status sf_shape_create_height_grid(const float* heights, uint32_t columns, uint32_t rows,
                                             double cell_x, double cell_z, const uint8_t* holes,
                                             sf_shape** out);
SF_API void sf_shape_destroy(sf_shape* shape);
SF_API uint32_t sf_shape_triangle_count(const sf_shape* shape);
/* The number of triangles that were dropped because they had no area. */
SF_API uint32_t sf_shape_dropped_triangles(const sf_shape* shape);
/* Writes nine floats for each triangle, for drawing. `capacity` counts triangles. */
SF_API sf_status sf_shape_triangles(const sf_shape* shape, float* corners, uint32_t capacity);

#define SF_NO_COLLIDER 0xffffffffu

enum {
  SF_COLLIDER_TRIGGER = 1,       /* Never solid: it is reported when a hull is inside it. */
  SF_COLLIDER_NOT_STANDABLE = 2, /* Solid, but never ground. */
  SF_COLLIDER_ONE_WAY = 4,       /* Solid only from above. */
  SF_COLLIDER_MOVED = 8,         /* It came from `previous_pose` in this tick. */
  SF_COLLIDER_TELEPORTED = 16,   /* That move was a teleport, which pushes nothing. */
  SF_COLLIDER_ONE_SIDED = 32,    /* Its triangles are solid only from the front. */
  SF_COLLIDER_DYNAMIC = 64 /* It gives way when the host pushes it, so a character keeps pace with it. */
};

/* Everything about a collider except its shape. Initialize it with sf_collider_init. */
typedef struct sf_collider {
  uint32_t size;
  uint32_t id; /* SF_NO_COLLIDER: the world picks one. Give the same ids on every machine. */
  sf_pose pose;
  sf_pose previous_pose;
  uint32_t flags;
  sf_name layer;
  sf_name tags[SF_MAX_NAMES];
  sf_name zone; /* A trigger's kind: water, climb, kill, jump_pad, gravity, or the game's own. */
  uint32_t reserved;
  sf_vec3 zone_vector; /* Such as a jump pad's target. */
  double friction;     /* 1 is ordinary ground, and 0 is ice. */
  sf_vec3 conveyor;    /* The surface's velocity, in the collider's own space. */
} sf_collider;

/* Fills in `size` and the defaults. */
SF_API sf_status sf_collider_init(sf_collider* collider, uint32_t size);

/* Any number of threads may read a world while none changes it. */
SF_API sf_status sf_world_create(sf_world** out);
/* The copy shares the shapes, and has its own poses. */
SF_API sf_status sf_world_copy(const sf_world* world, sf_world** out);
SF_API void sf_world_destroy(sf_world* world);

/* `collider` and `out_id` may be null. */
SF_API sf_status sf_world_add(sf_world* world, const sf_shape* shape, const sf_collider* collider,
                              uint32_t* out_id);
/* The collider's stored pose is at the centre of the box. */
SF_API sf_status sf_world_add_box(sf_world* world, const sf_vec3* min, const sf_vec3* max,
                                  const sf_collider* collider, uint32_t* out_id);
SF_API sf_status sf_world_remove(sf_world* world, uint32_t id);

/* Brings every mover to rest. Call it at the start of a tick, before the moves. */
SF_API sf_status sf_world_begin_tick(sf_world* world);
/* Moves a collider in this tick, with its riders. A null `from` is where it was. */
SF_API sf_status sf_world_move(sf_world* world, uint32_t id, const sf_pose* from, const sf_pose* to);
SF_API sf_status sf_world_teleport(sf_world* world, uint32_t id, const sf_pose* pose);

SF_API sf_status sf_world_collider(const sf_world* world, uint32_t id, sf_collider* out);
/* A new handle, for the caller to destroy. */
SF_API sf_status sf_world_shape(const sf_world* world, uint32_t id, sf_shape** out);
/* Writes up to `capacity` ids, in rising order, and returns how many there are. */
SF_API uint32_t sf_world_ids(const sf_world* world, uint32_t* ids, uint32_t capacity);
/* The bounds of all solid geometry. Returns SF_ERROR_NOT_FOUND if they are not known. */
SF_API sf_status sf_world_bounds(const sf_world* world, sf_bounds* out);

/* Receives geometry from a collision callback. It is valid only during that call. */
typedef struct sf_gatherer sf_gatherer;

enum { SF_SOURCE_NO_TRIGGERS = 1, SF_SOURCE_NO_MOVERS = 2, SF_SOURCE_HAS_BOUNDS = 4 };

/* A game's own geometry. */
typedef struct sf_source {
  uint32_t size;
  uint32_t flags;
  sf_bounds bounds; /* The default kill height comes from it. */
  void* user;
  /* Gives at least everything that touches `box`, in any order. A crowd calls it from several threads. */
  void (*gather)(void* user, const sf_bounds* box, sf_gatherer* out);
} sf_source;

/* The source's geometry is used in addition to the world's own colliders, so their ids must differ. Null
 * removes the source. */
SF_API sf_status sf_world_set_source(sf_world* world, const sf_source* source);

/* Gives the pose of a mover, for the functions that place a character on the mover that it rides. If it
 * returns 0, the world's own collider of that id is used. */
typedef sf_bool (*sf_pose_of)(void* user, uint32_t collider, sf_pose* out);

/* These say what the query wants. sf_gatherer_begin applies the same filter, so they only save work. */
SF_API sf_bool sf_gatherer_wants_triggers(const sf_gatherer* gatherer);
SF_API sf_bool sf_gatherer_wants_movers(const sf_gatherer* gatherer);
SF_API uint32_t sf_gatherer_wanted_collider(const sf_gatherer* gatherer);

/* Call it for each collider. If it sets `*out_wanted`, give the geometry next, in the collider's space. */
SF_API sf_status sf_gatherer_begin(sf_gatherer* gatherer, const sf_collider* collider, sf_bool* out_wanted);
SF_API sf_status sf_gatherer_shape(sf_gatherer* gatherer, const sf_shape* shape);
/* Nine floats a triangle. They are numbered from `first_index`. */
SF_API sf_status sf_gatherer_triangles(sf_gatherer* gatherer, const float* corners, uint32_t count,
                                       uint32_t first_index, uint32_t material);
/* A null pose is the collider's own. */
SF_API sf_status sf_gatherer_box(sf_gatherer* gatherer, const sf_pose* pose, const sf_vec3* half_extents);
/* A sphere when the two ends are one point. */
SF_API sf_status sf_gatherer_capsule(sf_gatherer* gatherer, const sf_vec3* end_a, const sf_vec3* end_b,
                                     double radius);
/* The ends are the centres of its two flat faces. */
SF_API sf_status sf_gatherer_cylinder(sf_gatherer* gatherer, const sf_vec3* end_a, const sf_vec3* end_b,
                                      double radius);

/* The points p with dot(normal, p) = offset. The normal is a unit vector that points out of a solid. */
typedef struct sf_plane {
  sf_vec3 normal;
  double offset;
} sf_plane;

/* Marks the space behind all the planes as solid. Give its faces as triangles too. */
SF_API sf_status sf_gatherer_solid(sf_gatherer* gatherer, const sf_plane* planes, uint32_t count);

#endif
