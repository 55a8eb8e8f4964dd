#pragma once

#include "collision/kernels/capsule.hpp"
#include "collision/kernels/triangles.hpp"

// An upright box against triangles, by the thirteen axes that can separate the two.
namespace surefoot::detail::SUREFOOT_LANES {

/// Along a unit axis, the box overlaps the triangle while its centre has moved between `low` and `high`.
struct Slab {
  Lanes3 axis;
  Lanes low;
  Lanes high;
};

/// Calls `take` with each slab until it returns false. An axis of no length gives NaN, which fails every
/// test.
template <class Take>
SUREFOOT_INLINE void for_each_slab(const Triangles& triangles, const Volume& box, Take take) {
  const Lanes3 centre = splat(box.centre);
  const Lanes3 half = splat(box.half);
  const std::array<Lanes3, 5> corners{triangles.a - centre, triangles.b - centre, triangles.c - centre,
                                      triangles.a - centre, triangles.b - centre};
  const Lanes3 low = triangles.low() - centre - half;
  const Lanes3 high = triangles.high() - centre + half;
  const Lanes plane = dot(triangles.normal, corners[0]);
  const Lanes plane_reach = dot(abs(triangles.normal), half);
  const Lanes one = splat(1);
  take(Slab{triangles.normal, plane - plane_reach, plane + plane_reach});
  take(Slab{{zero(), one, zero()}, low.y, high.y});
  take(Slab{{one, zero(), zero()}, low.x, high.x});
  bool go_on = take(Slab{{zero(), zero(), one}, low.z, high.z});

  for (unsigned i = 0; i < 3 && go_on; ++i) {
    const auto across = [&](const Lanes3& direction) {
      const Lanes size = sqrt(dot(direction, direction));
      const Lanes3 axis = direction * (one / select(size > splat(tolerance::seam), size, zero()));
      const Lanes at_edge = dot(axis, corners[i]);
      const Lanes at_corner = dot(axis, corners[i + 2]);
      const Lanes reach = dot(abs(axis), half);
      return take(Slab{axis, min(at_edge, at_corner) - reach, max(at_edge, at_corner) + reach});
    };
    const Lanes3 edge = corners[i + 1] - corners[i];
    across({edge.z, zero(), -edge.x});
    across({zero(), edge.z, -edge.y});
    go_on = across({edge.y, -edge.x, zero()});
  }
}

SUREFOOT_INLINE EdgeHits sweep_box(const Triangles& triangles, Mask wanted, const Cast& cast,
                                   float least_rate) {
  const Lanes slop = splat(tolerance::edge_slop);
  const Lanes never = splat(1e30F);
  Lanes enter = -never;
  Lanes leave = splat(1);
  Lanes3 normal = triangles.normal;
  for_each_slab(triangles, cast.volume, [&](const Slab& slab) {
    const Lanes velocity = dot(slab.axis, splat(cast.move));
    const Mask backward = velocity < zero();
    const Lanes gap = select(backward, -slab.high, slab.low);
    const Lanes exit = select(backward, -slab.low, slab.high);
    const Mask moving = abs(velocity) > splat(least_rate);
    const Lanes least_gap = gap - select(moving, abs(velocity), zero());
    const Mask clear = (exit < splat(tolerance::graze)) | (least_gap > splat(-tolerance::graze));

    const Lanes per_metre = splat(1) / abs(velocity);
    const Lanes arrival = (gap + slop) * per_metre;
    const Mask later = moving & (gap > splat(-tolerance::inside)) & (arrival > enter);
    enter = select(later, arrival, enter);
    normal = select(later, negate_where(velocity > zero(), slab.axis), normal);
    leave = select(moving, min(leave, (exit - slop) * per_metre), leave);
    wanted = except(wanted, clear) & (enter <= leave);
    return any(wanted);
  });
  return {select(wanted & (enter > -never), max(enter, zero()), splat(LocalHit::none)), normal, zero()};
}

SUREFOOT_INLINE Depths overlap_box(const Triangles& triangles, const Facing& plane, Mask wanted,
                                   const Volume& box) {
  Depths least{splat(1e30F), triangles.normal};
  for_each_slab(triangles, box, [&](const Slab& slab) {
    const Mask backward = -slab.low < slab.high;
    const Lanes depth = select(backward, -slab.low, slab.high);
    const Mask shallower = depth < least.depth;
    least = {select(shallower, depth, least.depth),
             select(shallower, negate_where(backward, slab.axis), least.away)};
    return any(wanted & (least.depth > splat(tolerance::overlap)));
  });
  // Deep in a face, the shortest way out may lead over an edge and straight into the next triangle.
  const Mask through_face = (least.depth > splat(tolerance::overlap)) & (plane.gap < splat(-box.half.x())) &
                            triangles.covers(splat(box.centre));
  return {select(through_face, -plane.gap, least.depth), select(through_face, plane.normal, least.away)};
}

}  // namespace surefoot::detail::SUREFOOT_LANES
