/* Surefoot's C interface (C99). docs/bindings/c-api.md has examples and the rules for every function. */
#ifndef SUREFOOT_H
#define SUREFOOT_H

#include "surefoot/c/ability.h"
#include "surefoot/c/base.h"
#include "surefoot/c/character.h"
#include "surefoot/c/crowd.h"
#include "surefoot/c/long_body.h"
#include "surefoot/c/navigation.h"
#include "surefoot/c/presentation/camera.h"
#include "surefoot/c/presentation/pose.h"
#include "surefoot/c/presentation/rig.h"
#include "surefoot/c/query.h"
#include "surefoot/c/remote.h"
#include "surefoot/c/rollback.h"
#include "surefoot/c/settings.h"
#include "surefoot/c/space.h"
#include "surefoot/c/world.h"

#endif
