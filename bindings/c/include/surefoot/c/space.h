/* Conversions for hosts that are left-handed, have Z up, or count in other units. */
#ifndef SUREFOOT_C_SPACE_H
#define SUREFOOT_C_SPACE_H

#include "surefoot/c/base.h"

/* A host's coordinates. The three directions are unit vectors along different axes. */
typedef struct sf_space {
  sf_vec3 right, up, forward;
  double units_per_metre;
} sf_space;

/* "unity", "unreal", "godot", "monogame", "blender" or "quake". */
SF_API sf_status sf_space_named(const char* engine, sf_space* out);

enum { SF_FROM_HOST = 0, SF_TO_HOST = 1 };

/* Each function converts its last argument in place, in the direction that `way` gives. */
/* Positions, displacements, velocities and impulses. */
SF_API sf_status sf_space_point(const sf_space* space, int32_t way, sf_vec3* point);
/* Normals and other unit vectors, which are not scaled. */
SF_API sf_status sf_space_direction(const sf_space* space, int32_t way, sf_vec3* direction);
/* A box's extents, which stay positive. */
SF_API sf_status sf_space_size(const sf_space* space, int32_t way, sf_vec3* size);
SF_API sf_status sf_space_pose(const sf_space* space, int32_t way, sf_pose* pose);
SF_API sf_status sf_space_bounds(const sf_space* space, int32_t way, sf_bounds* bounds);
/* A turn about up from forward. In a left-handed host, positive is to the right. */
SF_API sf_status sf_space_yaw(const sf_space* space, int32_t way, double* degrees);
/* Three floats each. Triangles collide from both sides, so their winding needs no change. */
SF_API sf_status sf_space_vertices(const sf_space* space, int32_t way, uint32_t count, float* vertices);

#endif
