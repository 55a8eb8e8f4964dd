#include "scenario/blocks.hpp"

#include <algorithm>

#include "level/geometry.hpp"
#include "surefoot/limits.hpp"
#include "surefoot/push.hpp"

namespace surefoot::io {
namespace {

/// A block is swept this much above its base and inside its sides, so that it does not catch on what it
/// touches (m).
constexpr double block_skin = 0.004;

/// How much of a move a block can make. It is swept as the upright box around it, in square pieces.
double free_share(const World& world, const Part& part, Vec3 move) {
  const Pose& pose = world.collider(part.collider.id)->pose;
  std::vector<Vec3> corners;
  for (const Triangle& triangle : surface_of(part)) {
    for (const Vec3f corner : triangle.corners) {
      corners.push_back(to_world(pose, corner));
    }
  }
  const Bounds box = bounds_of(corners);
  const Vec3 half = (box.max - box.min) / 2;
  const Vec3 base = box.min + Vec3{half.x, block_skin, half.z};
  const double radius = std::min({half.x, half.z, limits::max_hull_radius});
  const Hull piece{HullShape::box, radius - block_skin,
                   std::min(2 * (half.y - block_skin), limits::max_hull_height)};
  Probe probe{world, base, {}, {.ignored = {&part.collider.id, 1}}};
  double share = probe.ray(base + move, {0, -3 * block_skin, 0}) ? 1 : 0;
  const Vec3 spread{half.x - radius, 0, half.z - radius};
  const int gaps = 1 + static_cast<int>(length(spread) / radius);
  for (int i = 0; i <= gaps; ++i) {
    const auto hit = probe.sweep(piece, base + spread * (2.0 * i / gaps - 1), move);
    share = hit ? std::min(share, hit->fraction) : share;
  }
  return share;
}

}  // namespace

void record_push(const Level& level, const World& world, const Character& character, std::int64_t tick,
                 double dt, std::vector<BlockPlace>& places) {
  const std::optional<BlockPush> push = block_push(character);
  if (push && push->block < level.parts.size() && !level.parts[push->block].motion.moves()) {
    const Vec3 move = push->velocity * dt;
    const double share = free_share(world, level.parts[push->block], move);
    places.push_back({tick, push->block, world.collider(push->block)->pose.position + move * share});
  }
}

void move_blocks(const Level& level, World& world, std::int64_t tick, std::span<const BlockPlace> places) {
  std::vector<ColliderId> moved;
  for (const BlockPlace& any : places) {
    if (std::find(moved.begin(), moved.end(), any.block) != moved.end()) {
      continue;
    }
    moved.push_back(any.block);
    Pose from = level.parts[any.block].collider.pose;
    Pose to = from;
    // What one tick asks for happens in the next.
    for (const BlockPlace& place : places) {
      if (place.block == any.block && place.tick < tick) {
        to.position = place.position;
        from.position = place.tick < tick - 1 ? place.position : from.position;
      }
    }
    static_cast<void>(world.move(any.block, from, to));
  }
}

}  // namespace surefoot::io
