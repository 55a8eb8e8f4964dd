#pragma once

#include "crowd/proxy.hpp"

// The geometry of a long body's proxy. An upright hull counts as a spine of no length.
namespace surefoot::detail {

/// Turns the proxy of one end, standing at the middle, into that of the whole body.
void lengthen(Proxy& proxy, const Hull& hull, const Attitude& attitude);

/// The shortest way from `other`'s spine to `own`'s, seen from above. It is in the space of `own`'s pose.
Vec3 between_spines(const Proxy& own, const Proxy& other);

/// The same, but spines that meet or cross are parted sideways. It is zero only if their middles are in line.
Vec3 way_off_spine(const Proxy& own, const Proxy& other);

/// Passes a long body's shapes to a query, with `radius` in place of its own.
void gather_long_proxy(const Proxy& proxy, double radius, Gatherer& out);

}  // namespace surefoot::detail
