#pragma once

#include <span>
#include <vector>

#include "surefoot/io/runner.hpp"

// A scenario is the host of the `push` ability. It slides blocks over level ground, with no physics.
namespace surefoot::io {

/// Adds to `places` what the character's last tick asked of a block, as far as there is room and ground.
void record_push(const Level& level, const World& world, const Character& character, std::int64_t tick,
                 double dt, std::vector<BlockPlace>& places);

/// Moves each block through the tick that starts at `tick`.
void move_blocks(const Level& level, World& world, std::int64_t tick, std::span<const BlockPlace> places);

}  // namespace surefoot::io
