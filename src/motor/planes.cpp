#include "motor/planes.hpp"

#include <algorithm>

#include "collision/tolerances.hpp"
#include "math/assert.hpp"
#include "math/hints.hpp"

namespace surefoot::detail {

bool Planes::add(Float3 normal) {
  // `normalized` gives zero for a vector with no direction, and such a plane clips nothing.
  SUREFOOT_ASSERT(abs(length_squared(normal) - 1) < 0.01F || normal == Float3{});
  constexpr float same = tolerance::parallel / 4;
  for (const Float3 known : *this) {
    if (length_squared(known - normal) < same * same) {
      return false;
    }
  }
  return push(normal);
}

SUREFOOT_INLINE bool Planes::allow(Float3 move, unsigned first_exempt, unsigned second_exempt) const {
  // Half of what a sweep lets pass, so that an allowed move is never stopped by the same plane again.
  const float max_squared = length_squared(move) * (tolerance::parallel * tolerance::parallel / 4);
  for (unsigned i = 0; i < size(); ++i) {
    const float along = dot(move, (*this)[i]);
    if (i != first_exempt && i != second_exempt && along < 0 && along * along > max_squared) {
      return false;
    }
  }
  return true;
}

Float3 Planes::slide_among_several(Float3 wish) const {
  const Planes& normals = *this;
  if (allow(wish, size(), size())) {
    return wish;
  }
  for (unsigned i = 0; i < size(); ++i) {
    if (dot(wish, normals[i]) < 0) {
      if (const Float3 move = along_plane(wish, normals[i]); allow(move, i, i)) {
        return move;
      }
    }
  }
  Float3 best{};
  for (unsigned i = 0; i < size(); ++i) {
    for (unsigned j = 0; j < i; ++j) {
      // The crease of two upright walls is upright too, and a level wish has no part along it.
      if (has_fast_paths && abs(wish.y()) + abs(normals[i].y()) + abs(normals[j].y()) == 0) {
        continue;
      }
      // The difference keeps the cross product exact when the two planes are nearly one.
      const Float3 other =
          dot(normals[i], normals[j]) > 0 ? normals[j] - normals[i] : normals[j] + normals[i];
      const Float3 crease = normalized(cross(normals[i], other));
      const Float3 move = crease * dot(wish, crease);
      if (length_squared(move) > length_squared(best) && allow(move, i, j)) {
        best = move;
      }
    }
  }
  return best;
}

Float3 Planes::way_down() const {
  const Float3 slid = slide(vertical(-1));
  return length(slid) > tolerance::square ? normalized(slid) : Float3{};
}

Float3 Planes::equivalent_floor() const {
  const Float3 way = way_down();
  return normalized(vertical(1) - way * way.y());
}

bool Walls::add(Float3 normal) {
  const bool is_new = planes_.add(normal);
  set_floor(floor_);
  return is_new;
}

void Walls::set_floor(Float3 floor) {
  SUREFOOT_ASSERT(floor.y() > 0);
  floor_ = floor;
  lines_.truncate(0);
  for (const Float3 wall : planes_) {
    lines_.add(wall.y() == 0 ? wall
                             : normalized(horizontal(wall) - horizontal(floor) * (wall.y() / floor.y())));
  }
}

namespace {

bool is_steep(Float3 normal, float min_ramp_y) {
  return normal.y() > tolerance::parallel && normal.y() < min_ramp_y;
}

/// A wish that rises may go as far into a steep face as its rise makes room for.
Float3 kept_off_while_rising(Float3 wish, const Planes& planes, float min_ramp_y) {
  for (const Float3 normal : planes) {
    const Float3 outward = horizontal(normal);
    if (is_steep(normal, min_ramp_y) && dot(wish, normal) < 0) {
      wish = wish - outward * (dot(wish, normal) / length_squared(outward));
    }
  }
  return wish;
}

/// The level part of a falling wish is clipped by all the faces together. If they clipped it one at a time, a
/// push into their crease would lead up the crease and stop the fall.
Float3 kept_off_while_falling(Float3 wish, const Planes& planes, float min_ramp_y) {
  if (std::none_of(planes.begin(), planes.end(), [&](Float3 n) { return is_steep(n, min_ramp_y); })) {
    return wish;
  }
  Planes lines;
  for (const Float3 normal : planes) {
    if (abs(normal.y()) < min_ramp_y) {
      lines.add(normalized(horizontal(normal)));
    }
  }
  return at_height(lines.slide(horizontal(wish)), wish.y());
}

}  // namespace

Float3 slide_without_climbing(Float3 wish, const Planes& planes, float min_ramp_y) {
  const float rise = max(wish.y(), 0);
  const Float3 move = rise > 0 ? kept_off_while_rising(wish, planes, min_ramp_y)
                               : kept_off_while_falling(wish, planes, min_ramp_y);
  const Float3 slid = planes.slide(move);
  if (slid.y() <= rise + length(wish) * tolerance::parallel ||
      std::any_of(planes.begin(), planes.end(), [&](Float3 n) { return n.y() >= min_ramp_y; })) {
    return slid;
  }
  if (rise > 0) {
    return slid * (rise / slid.y());
  }
  Planes capped = planes;
  capped.add(vertical(-1));
  return capped.slide(move);
}

}  // namespace surefoot::detail
