#pragma once

// The presentation layer, which is the library `surefoot::presentation`. It only reads a character.
// IWYU pragma: begin_exports
#include "surefoot/presentation/camera.hpp"
#include "surefoot/presentation/description.hpp"
#include "surefoot/presentation/frame.hpp"
#include "surefoot/presentation/ik.hpp"
#include "surefoot/presentation/inertializer.hpp"
#include "surefoot/presentation/presenter.hpp"
#include "surefoot/presentation/rig.hpp"
#include "surefoot/presentation/skeleton.hpp"
#include "surefoot/presentation/trajectory.hpp"
// IWYU pragma: end_exports
