#include "abilities/traversal/glance.hpp"

#include "collision/near_set.hpp"

namespace surefoot::traversal {
namespace {

/// Covers the probes' own slack, and the ledge ray's way past the reach (m).
constexpr float margin = 0.015F;
/// Fetched around the window and the hull, so that one fetch also serves other glances and the move (m).
constexpr float shared_room = 0.12F;
/// Covers the rounding of a float normal (of a cosine).
constexpr double cosine_margin = 1e-4;

}  // namespace

bool may_have_top(const Context& context, const LedgeRules& rules, const LedgeWindow& window) {
  detail::NearSet& set = context.probe().set();
  const detail::Float3 near = set.start_at(window.feet);
  const double reach = window.reach + lean_allowance(context, window.high);
  const detail::Float3 far = near + set.direction_to_local(window.forward * reach);
  const detail::Box level = merged(detail::Box{near, near}, detail::Box{far, far});
  const detail::Box box = grown(detail::Box{level.min + detail::vertical(static_cast<float>(window.low)),
                                            level.max + detail::vertical(static_cast<float>(window.high))},
                                detail::uniform(margin));
  const detail::Float3 travel = set.direction_to_local(context.velocity() * context.dt());
  const detail::Box hull = detail::volume_of(context.hull(), near)
                               .swept_bounds(travel * (length_squared(travel) < 1 ? 1.0F : 0.0F));
  set.expect(grown(merged(box, hull), detail::uniform(shared_room)));
  bool found = false;
  set.for_each_triangle(box, static_cast<float>(rules.least_upright - cosine_margin),
                        [&](const detail::Batch& /*batch*/, unsigned /*column*/) { found = true; });
  return found || set.may_hold_rounded();
}

bool may_have_tagged(const Context& context, const NameSet& tags, double distance) {
  detail::NearSet& set = context.probe().set();
  const detail::Box hull =
      detail::volume_of(context.hull(), set.start_at(context.position())).swept_bounds({});
  bool found = false;
  set.describe(grown(hull, detail::uniform(static_cast<float>(distance))), {},
               [&](const Collider& collider) { found = found || collider.tags.intersects(tags); });
  return found;
}

}  // namespace surefoot::traversal
