#pragma once

#include <limits>

#include "collision/kernels/capsule.hpp"
#include "collision/kernels/triangles.hpp"

// An upright box against triangles, by the thirteen axes that can separate the two.
namespace surefoot::detail::SUREFOOT_LANES {

/// Along a unit axis, the box overlaps the triangle while its centre has moved between `low` and `high`.
struct Slab {
  Lanes3 axis;
  Lanes low;
  Lanes high;
  /// The box's move along the axis.
  Lanes velocity;
};

/// The slab across an edge and one of the box's axes. It has parts only along the other two, U and V. An
/// edge that lies along that axis, or nearly, gives NaN, which fails every test.
template <Lanes Lanes3::*U, Lanes Lanes3::*V>
SUREFOOT_INLINE_LARGE Slab slab_across(const Lanes3& from, const Lanes3& edge, const Lanes3& opposite,
                                       const Lanes3& half, const Lanes3& move) {
  const Lanes size = sqrt(edge.*V * edge.*V + edge.*U * edge.*U);
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const Lanes to_unit = select(size > splat(tolerance::seam), splat(1) / size, splat(nan));
  Lanes3 axis{zero(), zero(), zero()};
  const Lanes u = axis.*U = edge.*V * to_unit;
  const Lanes v = axis.*V = -(edge.*U) * to_unit;
  const Lanes at_edge = u * from.*U + v * from.*V;
  const Lanes at_corner = u * opposite.*U + v * opposite.*V;
  const Lanes reach = abs(u) * half.*U + abs(v) * half.*V;
  return {axis, min(at_edge, at_corner) - reach, max(at_edge, at_corner) + reach, u * move.*U + v * move.*V};
}

/// Gives the test each slab, until it has no lane left to decide.
template <class Test>
SUREFOOT_INLINE void for_each_slab(const Triangles& triangles, const Volume& box, Float3 way, Test& test) {
  const Lanes3 centre = splat(box.centre);
  const Lanes3 half = splat(box.half);
  const Lanes3 move = splat(way);
  const std::array<Lanes3, 5> corners{triangles.a - centre, triangles.b - centre, triangles.c - centre,
                                      triangles.a - centre, triangles.b - centre};
  const Lanes3 low = triangles.low() - centre - half;
  const Lanes3 high = triangles.high() - centre + half;
  const Lanes plane = dot(triangles.normal, corners[0]);
  const Lanes plane_reach = dot(abs(triangles.normal), half);
  const Lanes one = splat(1);
  test.take({triangles.normal, plane - plane_reach, plane + plane_reach, dot(triangles.normal, move)});
  test.take({{zero(), one, zero()}, low.y, high.y, move.y});
  test.take({{one, zero(), zero()}, low.x, high.x, move.x});
  test.take({{zero(), zero(), one}, low.z, high.z, move.z});
  for (unsigned i = 0; i < 3 && any(test.undecided()); ++i) {
    const Lanes3 edge = corners[i + 1] - corners[i];
    test.take(slab_across<&Lanes3::x, &Lanes3::z>(corners[i], edge, corners[i + 2], half, move));
    test.take(slab_across<&Lanes3::y, &Lanes3::z>(corners[i], edge, corners[i + 2], half, move));
    test.take(slab_across<&Lanes3::x, &Lanes3::y>(corners[i], edge, corners[i + 2], half, move));
  }
}

/// The box touches a triangle from when it has entered the last slab until it leaves the first.
struct BoxSweep {
  static constexpr float never = 1e30F;

  Mask wanted;
  Lanes min_rate;
  Lanes3 normal;
  Lanes enter;
  Lanes leave;

  [[nodiscard]] SUREFOOT_INLINE Mask undecided() const { return wanted; }
  SUREFOOT_INLINE_LARGE void take(const Slab& slab) {
    const Lanes slop = splat(tolerance::edge_slop);
    const Mask backward = slab.velocity < zero();
    const Lanes gap = select(backward, -slab.high, slab.low);
    const Lanes exit = select(backward, -slab.low, slab.high);
    const Lanes speed = abs(slab.velocity);
    const Mask moving = speed > min_rate;
    const Lanes min_gap = gap - select(moving, speed, zero());
    const Mask clear = (exit < splat(tolerance::graze)) | (min_gap > splat(-tolerance::graze));

    const Lanes per_metre = splat(1) / speed;
    const Lanes arrival = (gap + slop) * per_metre;
    const Mask later = moving & (gap > splat(-tolerance::inside)) & (arrival > enter);
    enter = select(later, arrival, enter);
    normal = select(later, negate_where(slab.velocity > zero(), slab.axis), normal);
    leave = select(moving, min(leave, (exit - slop) * per_metre), leave);
    wanted = except(wanted, clear) & (enter <= leave);
  }
};

SUREFOOT_INLINE EdgeHits sweep_box(const Triangles& triangles, Mask wanted, const Cast& cast,
                                   float min_rate) {
  BoxSweep sweep{wanted, splat(min_rate), triangles.normal, splat(-BoxSweep::never), splat(1)};
  for_each_slab(triangles, cast.volume, cast.move, sweep);
  const Mask hit = sweep.wanted & (sweep.enter > splat(-BoxSweep::never));
  return {select(hit, max(sweep.enter, zero()), splat(LocalHit::none)), sweep.normal, zero()};
}

/// The way out of a triangle is through the slab that the box is least deep in.
struct BoxOverlap {
  Mask wanted;
  Depths shallowest;

  [[nodiscard]] SUREFOOT_INLINE Mask undecided() const {
    return wanted & (shallowest.depth > splat(tolerance::overlap));
  }
  SUREFOOT_INLINE_LARGE void take(const Slab& slab) {
    const Mask backward = -slab.low < slab.high;
    const Lanes depth = select(backward, -slab.low, slab.high);
    const Mask shallower = depth < shallowest.depth;
    shallowest = {select(shallower, depth, shallowest.depth),
                  select(shallower, negate_where(backward, slab.axis), shallowest.away)};
  }
};

SUREFOOT_INLINE Depths overlap_box(const Triangles& triangles, const Facing& plane, Mask wanted,
                                   const Volume& box) {
  BoxOverlap overlap{wanted, {splat(1e30F), triangles.normal}};
  for_each_slab(triangles, box, {}, overlap);
  const Depths& shallowest = overlap.shallowest;
  if (!any(overlap.undecided())) {
    return shallowest;
  }
  // Deep in a face, the shortest way out may lead over an edge and straight into the next triangle.
  // A tall box can also cut deep through the plane of a triangle that it only grazes.
  const Mask through_face = (shallowest.depth > splat(box.half.x() / 2)) &
                            (plane.gap < splat(-box.half.x())) & triangles.covers(splat(box.centre));
  return {select(through_face, -plane.gap, shallowest.depth),
          select(through_face, plane.normal, shallowest.away)};
}

}  // namespace surefoot::detail::SUREFOOT_LANES
