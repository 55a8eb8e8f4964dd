#include "surefoot/probe.hpp"

#include <algorithm>
#include <new>

#include "collision/near_set.hpp"

namespace surefoot {
namespace {

using detail::Float3;
using detail::NearSet;

/// A cast goes no further than this, which bounds its work (m).
constexpr double max_cast_length = 100'000;

/// Takes a long cast in lengths over which floats are exact.
template <class MakeVolume>
std::optional<Hit> cast(NearSet& set, Vec3 from, Vec3 move, MakeVolume volume_at) {
  const double distance = length(move);
  if (!is_finite(from) || !is_finite(distance) || distance == 0) {
    return std::nullopt;
  }
  const double share = detail::tolerance::local_range / distance;
  for (double start = 0; start < 1 && start * distance < max_cast_length; start += share) {
    const double part = std::min(share, 1 - start);
    const Float3 local = set.start_at(from + move * start);
    const detail::LocalHit hit = set.sweep({volume_at(local), set.direction_to_local(move * part)});
    if (hit) {
      return Hit{start + part * hit.fraction, set.to_world(hit.point), set.direction_to_world(hit.normal),
                 set.direction_to_world(hit.face_normal), surface_of(hit.piece)};
    }
  }
  return std::nullopt;
}

std::optional<Collider> describe_one(NearSet& set, const detail::Question& question, Vec3 near) {
  std::optional<Collider> found;
  if (question.only != no_collider && is_finite(near)) {
    const Float3 local = set.start_at(near);
    set.describe(grown({local, local}, detail::uniform(1)), question,
                 [&](const Collider& collider) { found = collider; });
  }
  return found;
}

}  // namespace

double full_height(const Hull& hull) {
  return hull.shape == HullShape::sphere ? 2 * hull.radius : hull.height;
}

SUREFOOT_ONE_COPY SUREFOOT_FLATTEN Probe::Probe(const GeometrySource& world, Vec3 origin, const Quat& frame,
                                                const Filter& filter) {
  static_assert(sizeof(NearSet) <= sizeof storage_ && alignof(NearSet) <= alignof(Probe));
  new (storage_.data()) NearSet{world, origin, frame, filter};
}

Probe::~Probe() { set().~NearSet(); }

NearSet& Probe::set() { return *std::launder(reinterpret_cast<NearSet*>(storage_.data())); }

std::optional<Hit> Probe::ray(Vec3 from, Vec3 move) {
  return cast(set(), from, move, [](Float3 start) { return detail::Volume{start, {}, 0}; });
}

std::optional<Hit> Probe::sweep(const Hull& hull, Vec3 feet, Vec3 move) {
  if (!detail::is_valid(hull)) {
    return std::nullopt;
  }
  return cast(set(), feet, move, [&](Float3 start) { return volume_of(hull, start); });
}

std::optional<Overlap> Probe::overlap(const Hull& hull, Vec3 feet) {
  if (!detail::is_valid(hull) || !is_finite(feet)) {
    return std::nullopt;
  }
  const detail::LocalOverlap found = set().overlap(volume_of(hull, set().start_at(feet)));
  if (!found) {
    return std::nullopt;
  }
  return Overlap{found.depth, set().direction_to_world(found.normal), surface_of(found.piece)};
}

std::size_t Probe::triggers(const Hull& hull, Vec3 feet, std::span<Collider> out) {
  if (!detail::is_valid(hull) || !is_finite(feet)) {
    return 0;
  }
  return set().triggers(volume_of(hull, set().start_at(feet)), out);
}

std::optional<Collider> Probe::zone(Name kind, const Hull& hull, Vec3 feet) {
  Collider found;
  const bool is_inside = kind && detail::is_valid(hull) && is_finite(feet) &&
                         set().triggers(volume_of(hull, set().start_at(feet)), {&found, 1},
                                        {.triggers = true, .zone = kind}) > 0;
  return is_inside ? std::optional{found} : std::nullopt;
}

std::optional<Collider> Probe::trigger(ColliderId id, Vec3 near) {
  return describe_one(set(), {.triggers = true, .only = id}, near);
}

SUREFOOT_ONE_COPY std::optional<Collider> Probe::collider(ColliderId id, Vec3 near) {
  return describe_one(set(), {.only = id}, near);
}

}  // namespace surefoot
