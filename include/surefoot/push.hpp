#pragma once

#include <optional>

#include "surefoot/character.hpp"

namespace surefoot {

/// What the `push` ability asks of the host. A tick never changes the world, so the host moves the block.
struct BlockPush {
  ColliderId block = no_collider;
  /// Horizontal, and relative to the ground that the character stands on (m/s).
  Vec3 velocity{};
};

/// The push or the pull of the character's last tick, if it made one.
std::optional<BlockPush> block_push(const Character& character);

}  // namespace surefoot
