#include "motor/planes.hpp"

#include "collision/tolerances.hpp"

namespace surefoot::detail {
namespace {

/// Twice, because once leaves rounding that is large beside a small remainder.
Float3 along_plane(Float3 v, Float3 normal) {
  const Float3 once = v - normal * dot(v, normal);
  return once - normal * dot(once, normal);
}

}  // namespace

bool Planes::add(Float3 normal) {
  constexpr float same = tolerance::parallel / 4;
  for (const Float3 known : *this) {
    if (length_squared(known - normal) < same * same) {
      return false;
    }
  }
  if (count_ == capacity) {
    return false;
  }
  normals_[count_++] = normal;
  return true;
}

bool Planes::allow(Float3 move, unsigned first_exempt, unsigned second_exempt) const {
  // Half of what a sweep lets pass, so that an allowed move is never stopped by the same plane again.
  const float least = length(move) * (-tolerance::parallel / 2);
  for (unsigned i = 0; i < count_; ++i) {
    if (i != first_exempt && i != second_exempt && dot(move, normals_[i]) < least) {
      return false;
    }
  }
  return true;
}

Float3 Planes::slide(Float3 wish) const {
  if (count_ == 0 || allow(wish, count_, count_)) {
    return wish;
  }
  for (unsigned i = 0; i < count_; ++i) {
    const Float3 move = along_plane(wish, normals_[i]);
    if (dot(wish, normals_[i]) < 0 && (count_ == 1 || allow(move, i, i))) {
      return move;
    }
  }
  Float3 best{};
  for (unsigned i = 0; i < count_; ++i) {
    for (unsigned j = 0; j < i; ++j) {
      // The difference keeps the cross product exact when the two planes are nearly one.
      const Float3 other =
          dot(normals_[i], normals_[j]) > 0 ? normals_[j] - normals_[i] : normals_[j] + normals_[i];
      const Float3 crease = normalized(cross(normals_[i], other));
      const Float3 move = crease * dot(wish, crease);
      if (length_squared(move) > length_squared(best) && allow(move, i, j)) {
        best = move;
      }
    }
  }
  return best;
}

Float3 slide_on_floor(Float3 wish, Float3 floor, const Planes& walls) {
  if (walls.empty()) {
    return wish;
  }
  // With the height tied to the floor, each wall is a line in plan.
  const Float3 gradient = horizontal(floor) / -floor.y;
  Planes lines;
  for (const Float3 wall : walls) {
    lines.add(normalized(horizontal(wall) + gradient * wall.y));
  }
  return horizontal(lines.slide(wish));
}

Float3 slide_without_climbing(Float3 wish, const Planes& planes, float least_ground_rise) {
  const float rise = max(wish.y, 0);
  bool on_walkable = false;
  Float3 move = wish;
  for (const Float3 normal : planes) {
    const Float3 outward = horizontal(normal);
    const float into = dot(move, outward) + rise * normal.y;
    if (normal.y >= least_ground_rise) {
      on_walkable = true;
    } else if (normal.y > tolerance::parallel && into < 0) {
      move = move - outward * (into / length_squared(outward));
    }
  }
  const Float3 slid = planes.slide(move);
  if (on_walkable || slid.y <= rise + length(wish) * tolerance::parallel) {
    return slid;
  }
  if (rise > 0) {
    return slid * (rise / slid.y);
  }
  Planes capped = planes;
  capped.add(vertical(-1));
  return capped.slide(move);
}

}  // namespace surefoot::detail
