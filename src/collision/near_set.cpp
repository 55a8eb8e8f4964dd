#include "collision/near_set.hpp"

#include <algorithm>

#include "collision/polygon.hpp"
#include "collision/rounded.hpp"
#include "math/bounds.hpp"

// The near set's queries. How it is filled is in gather.cpp.
namespace surefoot::detail {
namespace {

/// A box touches an edge along a line or over a patch. This returns the middle of that line or patch.
Float3 box_contact(const Cast& cast, const LocalHit& hit) {
  const Vec3 centre = widen(cast.volume.centre + cast.move * hit.order);
  const Vec3 half = widen(cast.volume.half + uniform(tolerance::edge_slop));
  const Polygon patch = clip_to_box({widen(hit.corners[0]), widen(hit.corners[1]), widen(hit.corners[2])},
                                    {centre - half, centre + half});
  if (patch.count == 0) {
    return to_float(centre) - hit.normal * cast.volume.reach(hit.normal);
  }
  Vec3 sum;
  for (std::size_t i = 0; i < patch.count; ++i) {
    sum += patch.corners[i];
  }
  return to_float(sum / static_cast<double>(patch.count));
}

}  // namespace

NearSet::NearSet(const GeometrySource& world, const Vec3& origin, const Quat& frame, const Filter& filter)
    : world_{&world},
      kernels_{&active_kernels()},
      filter_{filter},
      home_{origin},
      origin_{origin},
      frame_{frame},
      upright_{is_identity(frame)},
      takes_all_solids_{has_fast_paths && filter.layers.empty() && filter.ignored.empty()} {}

Float3 NearSet::turned_to_local(double x, double y, double z) const {
  return to_float(rotate(inverse(frame_), {x, y, z}));
}

Vec3 NearSet::turned_to_world(Float3 v) const { return rotate(frame_, widen(v)); }

void NearSet::move_origin(const Vec3& point) {
  away_ = largest_part(point - home_) > tolerance::local_range;
  const Vec3 origin = away_ ? point : home_;
  holds_ = holds_ && origin == origin_;
  origin_ = origin;
}

void NearSet::ask(const Question& question) {
  question_ = question;
  takes_all_solids_ =
      has_fast_paths && filter_.layers.empty() && filter_.ignored.empty() && !question.is_narrow();
  holds_ = false;
}

void NearSet::sweep_anything(const Cast& cast, LocalHit& best) {
  const auto sweep_batch = [&](const Batch& batch) {
    kernels_->sweep(batch, cast, best);
    if (batch.rounded_count > 0) {
      sweep_rounded(batch, cast, best);
    }
  };
  const Region region = cast.volume.swept_region(cast.move);
  // A ray that leaves what is held often hits something before it does, and then it needs no fetch.
  if (has_fast_paths && cast.volume.is_point() && holds_ && !only_for_wide_queries_ &&
      !contains(held_, region) && contains(held_, cast.volume.swept_region({})) &&
      contains(close_box, region.bounds())) {
    sweep_batch(batch_);
    if (best && contains(held_, cast.volume.swept_region(cast.move * best.order))) {
      return;
    }
    best.order = LocalHit::none;
    best.fraction = 1;
  }
  for_each_batch(region, sweep_batch);
}

void NearSet::find_box_contact(const Cast& cast, LocalHit& hit) {
  // A hit on a cylinder has no triangle, and has its point already.
  hit.point = hit.corners[0] == hit.corners[1] ? hit.point : box_contact(cast, hit);
}

LocalOverlap NearSet::overlap(const Volume& volume) {
  expect_overlap(volume.centre);
  holds_ = holds_ && (!met_solids_ || is_outside_solids_);
  solid_test_ = &volume;
  buried_.depth = 0;
  LocalOverlap best;
  best.depth = 0;
  if (volume.is_long()) {
    best = overlap_surfaces(*this, volume);
  } else {
    for_each_batch(volume.swept_region({}), [&](const Batch& batch) {
      kernels_->overlap(batch, volume, best);
      if (batch.rounded_count > 0) {
        overlap_rounded(batch, volume, best);
      }
    });
  }
  solid_test_ = nullptr;
  if (buried_) [[unlikely]] {
    best = buried_;
  }
  return best;
}

std::size_t NearSet::triggers(const Volume& volume, std::span<Collider> out, const Question& question) {
  // Takes the colliders one at a time, because each is tested separately.
  struct Tester final : BatchReader {
    Tester(NearSet& own_set, const Volume& own_volume, std::span<Collider> list)
        : set{own_set}, volume{own_volume}, out{list} {}

    bool admit(const Collider& next) override {
      if (set.question_.zone && next.zone.kind != set.question_.zone) {
        return false;
      }
      if (pending) {
        set.flush();
      }
      pending = next;
      return true;
    }

    void read(const Batch& batch) override {
      LocalOverlap found = set.buried_;
      set.buried_.depth = 0;
      if (!found && volume.is_long()) {
        overlap_long(set, batch, volume, found);
      } else if (!found) {
        set.kernels_->overlap(batch, volume, found);
        overlap_rounded(batch, volume, found);
      }
      if (found && pending) {
        insert(*pending);
      }
    }

    void insert(const Collider& collider) {
      std::size_t place = 0;
      while (place < count && out[place].id < collider.id) {
        ++place;
      }
      if (place == out.size() || (place < count && out[place].id == collider.id)) {
        return;
      }
      count = std::min(count + 1, out.size());
      for (std::size_t i = count - 1; i > place; --i) {
        out[i] = out[i - 1];
      }
      out[place] = collider;
    }

    NearSet& set;
    const Volume& volume;
    std::span<Collider> out;
    std::size_t count = 0;
    std::optional<Collider> pending;
  } tester{*this, volume, out};

  // Most ticks have no trigger nearby, and then the solids that are held need not be given up.
  if (!world_->may_have_triggers(to_world(volume.swept_bounds({})))) {
    return 0;
  }
  const Question before = question_;
  ask(question);
  solid_centre_ = volume.centre;
  solid_test_ = &volume;
  buried_ = {};
  fetch(volume.is_long() ? long_region(*this, volume, {}) : volume.swept_region({}), tester);
  solid_test_ = nullptr;
  buried_ = {};
  ask(before);
  return tester.count;
}

bool is_near_a_mover(NearSet& set, const Hull& hull, Vec3 feet, ColliderId ground, float reach) {
  bool found = false;
  set.describe(grown(volume_of(hull, set.start_at(feet)).swept_bounds({}), uniform(reach)),
               {.movers = true, .only = ground}, [&](const Collider& collider) {
                 found = found || collider.moved || collider.conveyor != Vec3{};
               });
  return found;
}

}  // namespace surefoot::detail
