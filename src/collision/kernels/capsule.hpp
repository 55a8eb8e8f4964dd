#pragma once

#include "collision/kernels/triangles.hpp"

// An upright capsule against the edges and corners of triangles. A sphere is a capsule with no axis.
namespace surefoot::detail::SUREFOOT_LANES {

/// The first touch of a volume that is smaller by the slop.
struct EdgeHits {
  Lanes time;
  /// The direction of the normal, which is not of unit length.
  Lanes3 away;
  /// How far above the centre the capsule's axis is touched.
  Lanes height;

  SUREFOOT_INLINE_LARGE void keep_earlier(Mask wanted, const EdgeHits& other) {
    const Mask earlier = wanted & (other.time < time);
    *this = {select(earlier, other.time, time), select(earlier, other.away, away),
             select(earlier, other.height, height)};
  }
};

/// A quick test that rules out most triangles whose plane cuts a capsule. The cut is a patch about the
/// foremost point, and this tells whether it stays outside one of the edges for the whole move. The capsule
/// is taken to be thinner by `shrink`.
SUREFOOT_INLINE_LARGE Mask passes_beside(const Triangles& triangles, const Facing& plane,
                                         const Volume& capsule, const Float3& move, Lanes shrink) {
  const Lanes radius = splat(capsule.radius) - shrink;
  const Lanes3 way = splat(move);
  const Lanes depth = max(-dot(plane.normal, way), zero()) - plane.gap - shrink;
  const Lanes cap_depth = min(depth, radius);
  const Lanes patch_squared = cap_depth * (radius + radius - cap_depth);
  const Lanes axis_cut = min(depth / abs(plane.normal.y), splat(2 * capsule.half.y()));
  const Lanes3 centre = splat(capsule.centre);
  const Lanes3 lead{centre.x, centre.y + foremost(plane.normal.y, capsule.half.y()), centre.z};
  const auto stays_outside = [&](const Lanes3& from, const Lanes3& to) {
    const Lanes3 inward = cross(triangles.normal, to - from);
    const Lanes nearest = dot(inward, lead - from) + max(dot(inward, way), zero()) + abs(inward.y) * axis_cut;
    return (nearest < zero()) & (nearest * nearest > dot(inward, inward) * patch_squared);
  };
  return stays_outside(triangles.a, triangles.b) | stays_outside(triangles.b, triangles.c) |
         stays_outside(triangles.c, triangles.a);
}

/// Positions are measured from the capsule's centre at the start.
class CapsuleSweep {
 public:
  SUREFOOT_INLINE CapsuleSweep(const Cast& cast, float min_rate)
      : move_{splat(cast.move)},
        half_axis_{splat(cast.volume.half.y())},
        radius_{splat(cast.volume.radius - tolerance::edge_slop)},
        min_closing_{radius_ * splat(min_rate)} {}

  /// Seen from above, a corner meets a circle. The height at which it does picks the side or a cap.
  [[nodiscard]] SUREFOOT_INLINE_LARGE EdgeHits corner(const Lanes3& point) const {
    const Lanes3 start{-point.x, zero(), -point.z};
    const Lanes3 level_move{move_.x, zero(), move_.z};
    const Lanes height = point.y - move_.y * approach(start, level_move).time;
    const Mask on_side = abs(height) < half_axis_;
    const Lanes on_axis = clamp(height, -half_axis_, half_axis_);

    const Lanes3 offset{start.x, select(on_side, zero(), on_axis - point.y), start.z};
    const Lanes3 move{move_.x, select(on_side, zero(), move_.y), move_.z};
    const Approach met = approach(offset, move);
    return {select(met.happens, met.time, splat(LocalHit::none)), offset + move * met.time, on_axis};
  }

  /// The same for an edge: seen from above, its line meets the circle, and the height picks the side or a
  /// cap.
  [[nodiscard]] SUREFOOT_INLINE_LARGE EdgeHits edge(const Lanes3& from, const Lanes3& to) const {
    const Lanes3 along = to - from;
    const Lanes level_squared = along.x * along.x + along.z * along.z;
    const Lanes inverse_squared = splat(1) / (level_squared + along.y * along.y);
    // An upright edge has no line when seen from above. A cap and its two corners cover it.
    const Mask has_line = level_squared * inverse_squared > splat(1e-10F);
    const Lanes inverse_level = splat(1) / sqrt(level_squared);

    const Lanes signed_distance = (along.x * from.z - along.z * from.x) * inverse_level;
    const Lanes to_unit = negate_where(signed_distance < zero(), inverse_level);
    const Lanes3 side{along.z * to_unit, zero(), -along.x * to_unit};
    const Lanes distance = abs(signed_distance);
    const Lanes opening = side.x * move_.x + side.z * move_.z;
    const Lanes side_time = select(distance > radius_, (radius_ - distance) / opening, zero());
    const Lanes side_place =
        ((move_.x * side_time - from.x) * along.x + (move_.z * side_time - from.z) * along.z) *
        inverse_level * inverse_level;
    const Lanes height = select(has_line, from.y + along.y * side_place - move_.y * side_time, -half_axis_);
    const Mask on_side = abs(height) < half_axis_;
    const Lanes on_axis = clamp(height, -half_axis_, half_axis_);

    const Lanes3 cap{-from.x, on_axis - from.y, -from.z};
    const Lanes cap_place = dot(cap, along) * inverse_squared;
    const Lanes move_place = dot(move_, along) * inverse_squared;
    const Lanes3 offset = select(on_side, side * distance, cap - along * cap_place);
    const Lanes3 move = select(on_side, side * opening, move_ - along * move_place);
    const Approach met = approach(offset, move);
    const Lanes place = select(on_side, side_place, cap_place + move_place * met.time);
    const Mask is_hit = met.happens & (place >= zero()) & (place <= splat(1));
    return {select(is_hit, met.time, splat(LocalHit::none)), offset + move * met.time, on_axis};
  }

 private:
  struct Approach {
    Mask happens;
    Lanes time;
  };

  /// When a point at `offset` comes within the radius of the origin. The discriminant is taken from a cross
  /// product, which does not cancel as the textbook form does.
  [[nodiscard]] SUREFOOT_INLINE Approach approach(const Lanes3& offset, const Lanes3& move) const {
    const Lanes radius_squared = radius_ * radius_;
    const Lanes excess = dot(offset, offset) - radius_squared;
    const Lanes closing = -dot(offset, move);
    const Lanes3 miss = cross(offset, move);
    const Lanes head_on = dot(move, move) * radius_squared;
    const Lanes discriminant = head_on - dot(miss, miss);
    const Lanes root = sqrt(max(discriminant, zero()));
    const Mask outside = excess > zero();
    return {(closing > min_closing_) & (root > min_closing_) &
                (discriminant > head_on * splat(tolerance::tangent * tolerance::tangent)),
            select(outside, excess / (closing + root), zero())};
  }

  Lanes3 move_;
  Lanes half_axis_;
  Lanes radius_;
  Lanes min_closing_;
};

/// The vector from the nearest point of an edge to the nearest point of an upright axis about the origin.
SUREFOOT_INLINE_LARGE Lanes3 edge_to_axis(const Lanes3& from, const Lanes3& to, Lanes half_axis) {
  const Lanes3 along = to - from;
  const Lanes level_squared = along.x * along.x + along.z * along.z;
  // For an upright edge this is 0 / 0, which the clamp turns to 0.
  const Lanes seen_from_above =
      clamp(-(from.x * along.x + from.z * along.z) / level_squared, zero(), splat(1));
  const Lanes height = clamp(from.y + along.y * seen_from_above, -half_axis, half_axis);
  const Lanes3 offset{-from.x, height - from.y, -from.z};
  const Lanes place = clamp(dot(offset, along) / (level_squared + along.y * along.y), zero(), splat(1));
  const Lanes3 nearest = from + along * place;
  return {-nearest.x, clamp(nearest.y, -half_axis, half_axis) - nearest.y, -nearest.z};
}

/// The corners of a set of triangles, with the first again at the end.
using Corners = std::array<Lanes3, 4>;

SUREFOOT_INLINE Corners corners_from(const Lanes3& origin, const Triangles& triangles) {
  return {triangles.a - origin, triangles.b - origin, triangles.c - origin, triangles.a - origin};
}

SUREFOOT_INLINE EdgeHits sweep_capsule(const Triangles& triangles, const Facing& plane, Mask wanted,
                                       const Cast& cast, float min_rate) {
  // The smaller capsule's own face test closes its surface: without it, a hull could pass between the full
  // capsule's face and the smaller one's edges.
  const Lanes3 centre = splat(cast.volume.centre);
  const Lanes3 move = splat(cast.move);
  const Lanes rate = -dot(plane.normal, move);
  const Lanes face_time = max((plane.gap + splat(tolerance::edge_slop)) / rate, zero());
  const Lanes3 lead = foremost(plane.normal, cast.volume);
  Mask on_face = wanted & (rate > splat(min_rate)) & (plane.gap > splat(-tolerance::inside));
  if (any(on_face)) {
    on_face = on_face & triangles.covers(centre + move * face_time + lead);
  }
  EdgeHits hits{select(on_face, face_time, splat(LocalHit::none)), plane.normal, lead.y};

  const Corners corners = corners_from(centre, triangles);
  const Region swept =
      Volume{{}, cast.volume.half, cast.volume.radius}.swept_region(cast.move, -tolerance::edge_slop / 2);
  const RegionLanes reach{swept.core, swept.radius};
  const CapsuleSweep sweep{cast, min_rate};
  for (unsigned i = 0; i < 3; ++i) {
    const Lanes3& from = corners[i];
    const Lanes3& to = corners[i + 1];
    if (const Mask near = wanted & reach.touches(min(from, to), max(from, to)); any(near)) {
      hits.keep_earlier(near, sweep.edge(from, to));
    }
    if (const Mask near = wanted & reach.touches(from, from); any(near)) {
      hits.keep_earlier(near, sweep.corner(from));
    }
  }
  return hits;
}

/// How deep a volume is in each triangle, and the way out.
struct Depths {
  Lanes depth;
  /// The direction of the normal, which is not of unit length.
  Lanes3 away;
};

struct NearestEdge {
  /// From the edge to the capsule's axis.
  Lanes3 away;
  Lanes distance_squared;
};

/// The edge that is nearest an upright axis about the origin, if any is nearer than `nearest`.
SUREFOOT_INLINE NearestEdge nearest_edge(const Corners& corners, Lanes half_axis, NearestEdge nearest) {
  SUREFOOT_UNROLL
  for (unsigned i = 0; i < 3; ++i) {
    const Lanes3 offset = edge_to_axis(corners[i], corners[i + 1], half_axis);
    const Mask nearer = dot(offset, offset) < nearest.distance_squared;
    nearest = {select(nearer, offset, nearest.away),
               select(nearer, dot(offset, offset), nearest.distance_squared)};
  }
  return nearest;
}

SUREFOOT_INLINE Depths overlap_capsule(const Triangles& triangles, const Facing& plane,
                                       const Volume& volume) {
  const Lanes3 centre = splat(volume.centre);
  const Lanes half_axis = splat(volume.half.y());
  const auto [away, distance_squared] = nearest_edge(corners_from(centre, triangles), half_axis,
                                                     {plane.normal, splat(volume.radius * volume.radius)});
  const Lanes crossing = select(abs(plane.normal.y) > splat(tolerance::square),
                                clamp(-plane.height / triangles.normal.y, -half_axis, half_axis), zero());
  const Mask through_face = triangles.covers({centre.x, centre.y + crossing, centre.z}) |
                            (distance_squared < splat(tolerance::seam * tolerance::seam));
  return {select(through_face, -plane.gap, splat(volume.radius) - sqrt(distance_squared)),
          select(through_face, plane.normal, away)};
}

}  // namespace surefoot::detail::SUREFOOT_LANES
