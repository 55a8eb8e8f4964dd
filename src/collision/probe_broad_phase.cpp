// Probe's queries that test bounding boxes only, or that list triangles.
#include "collision/near_set.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {
namespace {

/// Covers the tolerances of the rays that a top search stands in for (m).
constexpr float top_search_margin = 0.015F;
/// Geometry is fetched this far around the search and the hull, so that one fetch serves the whole tick (m).
constexpr float top_fetch_margin = 0.12F;
/// Covers the rounding of a float normal, as a difference of cosines.
constexpr double top_cosine_margin = 1e-4;

}  // namespace

bool Probe::may_have_top(const TopSearch& search) {
  // A sum is finite only if each of its terms is.
  const Vec3 sum = search.feet + search.reach;
  if (!is_finite(sum.x + sum.y + sum.z + search.low + search.high + search.hull.radius +
                 search.hull.height)) {
    return false;
  }
  detail::NearSet& near_set = set();
  const detail::Float3 start = near_set.start_at(search.feet);
  const detail::Float3 end = start + near_set.direction_to_local(search.reach);
  const detail::Box line = merged(detail::Box{start, start}, detail::Box{end, end});
  const detail::Box box = grown(detail::Box{line.min + detail::vertical(static_cast<float>(search.low)),
                                            line.max + detail::vertical(static_cast<float>(search.high))},
                                detail::uniform(top_search_margin));
  const detail::Float3 travel = near_set.direction_to_local(search.next_move);
  const detail::Volume hull = detail::volume_of(search.hull, start);
  detail::Region expected =
      hull.swept_region(length_squared(travel) < 1 ? travel : detail::Float3{}, top_fetch_margin);
  // The core need not reach the search's box, because the radius covers the rest. It covers enough more that
  // another ability's slightly larger search needs no fetch.
  const detail::Float3 covered = detail::uniform(expected.radius * 0.3F);
  expected.core = {min(expected.core.min, box.min + covered), max(expected.core.max, box.max - covered)};
  near_set.expect(expected);
  near_set.expect_overlap(hull.centre);
  bool found = false;
  near_set.for_each_triangle(box, static_cast<float>(search.min_cosine - top_cosine_margin),
                             [&](const detail::Batch& /*batch*/, unsigned /*column*/) { found = true; });
  return found || near_set.may_hold_rounded(box);
}

bool Probe::may_have_tagged(const NameSet& tags, const Hull& hull, Vec3 feet, double distance) {
  if (!set().world().may_have_tags() || !is_finite(feet) || !is_finite(distance) || !detail::is_valid(hull)) {
    return false;
  }
  const detail::Box bounds = detail::volume_of(hull, set().start_at(feet)).swept_bounds({});
  bool found = false;
  set().describe(grown(bounds, detail::uniform(static_cast<float>(distance))), {.tagged = true},
                 [&](const Collider& near) { found = found || near.tags.intersects(tags); });
  return found;
}

void Probe::visit_trigger_triangles(ColliderId id, const Hull& hull, Vec3 feet, double distance,
                                    void* visitor, void (*visit)(void*, Vec3, const std::array<Vec3, 3>&)) {
  if (id == no_collider || !is_finite(feet) || !is_finite(distance) || !detail::is_valid(hull)) {
    return;
  }
  detail::NearSet& near_set = set();
  const detail::Float3 origin = near_set.start_at(feet);
  const detail::Box bounds =
      grown(detail::volume_of(hull, origin).swept_bounds({}), detail::uniform(static_cast<float>(distance)));
  near_set.ask({.triggers = true, .only = id});
  near_set.for_each_triangle(bounds, 0, [&](const detail::Batch& batch, unsigned column) {
    const auto corner = [&](auto row) { return near_set.direction_to_world(batch.at(row, column) - origin); };
    visit(visitor, near_set.direction_to_world(batch.at(detail::row_normal, column)),
          {corner(detail::row_a), corner(detail::row_b), corner(detail::row_c)});
  });
  near_set.ask({});
}

}  // namespace surefoot
