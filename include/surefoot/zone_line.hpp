#pragma once

#include <optional>

#include "surefoot/probe.hpp"

// Ropes, zip lines, rails and paths are long, thin zones. These functions find the line along the middle of
// such a zone, from its shape alone.
namespace surefoot::traversal {

struct ZoneLine {
  /// A point of the line that is inside the zone.
  Vec3 point{};
  /// A unit vector along the line.
  Vec3 direction{};
  ColliderId collider = no_collider;
};

/// The line along a zone that is within `range` of `near`. A box or a convex hull runs along the longest of
/// its own three axes, and a capsule along its Y axis.
ZoneLine line_of(Probe& probe, const Collider& zone, Vec3 near, double range);

/// Where a line leaves its zone, going along `direction`. The search stops after 200 m.
Vec3 end_of(Probe& probe, const ZoneLine& line);

/// Where `find_line` looks.
struct LineSearch {
  /// The kinds of zone that count.
  NameSet kinds{};
  Vec3 near{};
  /// How far from `near` the line may pass (m).
  double range = 0;
  Vec3 up{0, 1, 0};
  /// A horizontal unit vector. The result's direction points this way rather than against it.
  Vec3 heading{};
  /// The cosine of the largest horizontal angle between the line and `heading`.
  double min_cosine = 0;
};

/// Finds the nearest line that passes beside, over or under a point, and returns that place on it. Lines that
/// are steeper than 80 degrees do not count.
std::optional<ZoneLine> find_line(Probe& probe, const LineSearch& search);

}  // namespace surefoot::traversal
