#include "collision/long_body/queries.hpp"

#include <algorithm>

#include "collision/long_body/trunk.hpp"
#include "collision/near_set.hpp"
#include "collision/rounded.hpp"

namespace surefoot {
namespace detail {
namespace {

Volume end_of(const NearSet& set, const Volume& volume, float end) {
  return {volume.centre + set.heading() * (volume.spine * end), volume.half, volume.radius};
}

/// Visits the geometry of a query. A fetch takes in a little more, because a tick makes many queries nearby.
template <class Use>
void for_each_batch_near(NearSet& set, const Volume& volume, Float3 move, Use use) {
  const Region region = long_region(set, volume, move);
  set.expect({grown(region.core, uniform(volume.radius / 2)), region.radius});
  set.for_each_batch(region, use);
}

Vec3 heading_of(const Attitude& attitude) {
  const SinCos yaw = sin_cos_degrees(attitude.yaw);
  const SinCos pitch =
      sin_cos_degrees(std::clamp(attitude.pitch, -limits::max_body_pitch, limits::max_body_pitch));
  return {-yaw.sin, pitch.sin / pitch.cos, -yaw.cos};
}

}  // namespace

bool is_valid_long_body(const Hull& hull) {
  return hull.shape == HullShape::capsule && hull.length > 2 * hull.radius &&
         hull.length <= limits::max_hull_length;
}

Region long_region(const NearSet& set, const Volume& volume, Float3 move) {
  const Region middle = volume.swept_region(move);
  return {grown(middle.core, abs(set.heading()) * volume.spine), middle.radius};
}

void sweep_long(NearSet& set, const Cast& cast, LocalHit& best) {
  const Trunk trunk{cast.volume, set.heading()};
  for_each_batch_near(set, cast.volume, cast.move, [&](const Batch& batch) {
    for (const float end : {1.0F, -1.0F}) {
      const Cast own{end_of(set, cast.volume, end), cast.move, cast.min_upright, cast.max_upright};
      LocalHit hit{.order = LocalHit::none};
      set.kernels().sweep(batch, own, hit);
      sweep_rounded(batch, own, hit);
      const Piece& piece = hit.piece;
      if (hit && beats(best, hit.order, hit.on_face, hit.normal, cast.move, piece.owner.id, piece.index)) {
        best = hit;
        best.end = end;
      }
    }
    trunk.sweep(batch, cast, best);
  });
}

void overlap_long(const NearSet& set, const Batch& batch, const Volume& volume, LocalOverlap& best) {
  for (const float end : {1.0F, -1.0F}) {
    set.kernels().overlap(batch, end_of(set, volume, end), best);
    overlap_rounded(batch, end_of(set, volume, end), best);
  }
  TrunkOverlap deepest{best, 0};
  Trunk{volume, set.heading()}.overlap(batch, tolerance::overlap, deepest);
  best = static_cast<const LocalOverlap&>(deepest);
}

LocalOverlap overlap_surfaces(NearSet& set, const Volume& volume) {
  LocalOverlap best{};
  for_each_batch_near(set, volume, {}, [&](const Batch& batch) { overlap_long(set, batch, volume, best); });
  return best;
}

TrunkOverlap overlap_trunk(NearSet& set, const Volume& volume, float min_depth) {
  const Trunk trunk{volume, set.heading()};
  TrunkOverlap best{};
  for_each_batch_near(set, volume, {}, [&](const Batch& batch) { trunk.overlap(batch, min_depth, best); });
  return best;
}

}  // namespace detail

Vec3 front_offset(const Hull& hull, const Attitude& attitude) {
  return detail::is_long(hull) ? detail::heading_of(attitude) * (hull.length / 2 - hull.radius) : Vec3{};
}

void Probe::set_attitude(const Attitude& attitude) {
  if (is_finite(attitude.yaw) && is_finite(attitude.pitch)) {
    set().set_attitude(attitude, detail::to_float(detail::heading_of(attitude)));
  }
}

}  // namespace surefoot
