#pragma once

#include <optional>

#include "surefoot/hull.hpp"
#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// The level's first spawn point or, when it has none, a roomy place on its main floor where the hull fits.
/// Nothing when there is nowhere to stand.
std::optional<Spawn> place_to_stand(const Level& level, const GeometrySource& world, const Hull& hull = {});

}  // namespace surefoot::io
