/* Errors, names and vectors.
 *
 * Space is right-handed with Y up and -Z forward, in metres, seconds and degrees.
 *
 * A struct whose first member is `size` may grow at its end in a later release. Set `size` to its sizeof
 * before any call, whether the call reads it or fills it. Other structs, and all numbers, never change. */
#ifndef SUREFOOT_C_BASE_H
#define SUREFOOT_C_BASE_H

#include <stdint.h>

#if defined(SF_STATIC)
#define SF_LINKAGE
#elif defined(__EMSCRIPTEN__)
#define SF_LINKAGE __attribute__((visibility("default")))
#elif defined(_WIN32) && defined(SF_BUILDING)
#define SF_LINKAGE __declspec(dllexport)
#elif defined(_WIN32)
#define SF_LINKAGE __declspec(dllimport)
#else
#define SF_LINKAGE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define SF_API extern "C" SF_LINKAGE
#else
#define SF_API SF_LINKAGE
#endif

/* This number rises when functions or members are added. A library supports programs that were built for its
 * own number or a lower one. */
#define SF_API_VERSION 2

/* 0 or 1. */
typedef int32_t sf_bool;

/* A call that fails changes nothing, and sf_last_error says why. */
typedef int32_t sf_status;
enum {
  SF_OK = 0,
  SF_ERROR_ARGUMENT = 1,  /* A null pointer, a number that is not finite, an index out of range. */
  SF_ERROR_VERSION = 2,   /* A struct's `size` is not one that this library knows. */
  SF_ERROR_NOT_FOUND = 3, /* No preset, setting, collider or member has that name or id. */
  SF_ERROR_SETTING = 4,   /* A setting, or a mix of them, is not allowed. */
  SF_ERROR_GEOMETRY = 5,  /* A shape or a collider cannot be made. */
  SF_ERROR_DATA = 6,      /* Stored bytes are cut short, corrupt, too new, or of another character. */
  SF_ERROR_CAPACITY = 7   /* A buffer or a list is too small. */
};

/* The message of the latest failure on this thread. It is valid until the next failure. */
SF_API const char* sf_last_error(void);
/* The release, such as "0.1.0". */
SF_API const char* sf_version(void);
SF_API uint32_t sf_api_version(void);

/* The hash of a layer, tag, zone, button or ability. ASCII case is ignored, and 0 is no name. */
typedef uint32_t sf_name;
SF_API sf_name sf_name_of(const char* text);
/* The length of every list of names in a struct. Unused entries are 0. */
#define SF_MAX_NAMES 8

typedef struct sf_vec3 {
  double x, y, z;
} sf_vec3;

/* A unit quaternion. All zeros are read as no rotation. */
typedef struct sf_quat {
  double x, y, z, w;
} sf_quat;

/* A rotation, followed by a translation. */
typedef struct sf_pose {
  sf_vec3 position;
  sf_quat rotation;
} sf_pose;

typedef struct sf_bounds {
  sf_vec3 min, max;
} sf_bounds;

enum { SF_HULL_CAPSULE = 0, SF_HULL_SPHERE = 1, SF_HULL_BOX = 2 };

/* A character's collision volume. It stands upright on its feet. */
typedef struct sf_hull {
  int32_t shape;
  int32_t reserved;
  double radius; /* For a box, half its width. */
  double height;
} sf_hull;

/* The rotation is anticlockwise when `axis` points at the viewer. Unlike sin and cos, this gives the same
 * bits on every platform. */
SF_API sf_status sf_rotation_about(const sf_vec3* axis, double degrees, sf_quat* out);

/* Every sf_*_destroy function accepts null. Objects can be destroyed in any order. */
typedef struct sf_shape sf_shape;
typedef struct sf_world sf_world;
typedef struct sf_settings sf_settings;
typedef struct sf_blueprint sf_blueprint;
typedef struct sf_character sf_character;

#endif
