#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "collision/batch.hpp"
#include "collision/kernels.hpp"
#include "collision/long_body/queries.hpp"
#include "collision/shape_data.hpp"
#include "math/bounds.hpp"
#include "math/float_mode.hpp"
#include "surefoot/geometry_source.hpp"
#include "surefoot/limits.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::detail {

/// Which colliders are wanted, within what the probe's filter allows.
struct Question {
  bool triggers = false;
  /// `movers` limits the answer to the colliders that moved in this tick, and `only` limits it to one
  /// collider.
  bool movers = false;
  ColliderId only = no_collider;
  bool without_movers = false;
  std::span<const ColliderId> without{};
  /// If set, only triggers of this kind.
  Name zone{};
  /// Colliders with no tags are of no interest, so a world may leave them out.
  bool tagged = false;

  /// Whether the answer may leave out some solids.
  [[nodiscard]] SUREFOOT_INLINE bool is_narrow() const {
    return triggers || movers || only != no_collider || without_movers || !without.empty() || tagged;
  }
};

/// Receives the colliders and geometry that a world returns, one batch at a time.
class BatchReader {
 public:
  /// False skips the collider's geometry.
  virtual bool admit(const Collider& /*collider*/) { return true; }
  virtual void read(const Batch& /*batch*/) {}

 protected:
  BatchReader() = default;
  BatchReader(const BatchReader&) = default;
  BatchReader& operator=(const BatchReader&) = default;
  ~BatchReader() = default;
};

/// The geometry around a hull, in floats about a local origin, with Y up. It fetches from the world when a
/// query leaves what it holds. What does not fit is taken in batches, so every query sees everything.
class NearSet {
 public:
  NearSet(const GeometrySource& world, const Vec3& origin, const Quat& frame, const Filter& filter);

  [[nodiscard]] SUREFOOT_INLINE Float3 to_local(const Vec3& point) const {
    return direction_to_local(point - origin_);
  }
  /// A point of the world, after a local displacement.
  [[nodiscard]] SUREFOOT_INLINE Vec3 moved(const Vec3& point, Float3 by) const {
    return likely(upright_) ? shifted(point, by) : point + turned_to_world(by);
  }
  [[nodiscard]] SUREFOOT_INLINE Vec3 to_world(Float3 point) const { return moved(origin_, point); }
  [[nodiscard]] SUREFOOT_INLINE Bounds to_world(const Box& box) const {
    return likely(upright_) ? Bounds{shifted(origin_, box.min), shifted(origin_, box.max)}
                            : placed({widen(box.min), widen(box.max)}, {origin_, frame_});
  }
  [[nodiscard]] SUREFOOT_INLINE Float3 direction_to_local(const Vec3& v) const {
    return likely(upright_) ? to_float(v) : turned_to_local(v.x, v.y, v.z);
  }
#ifndef SUREFOOT_SMALL_CODE
  /// This saves a conversion to doubles and back.
  [[nodiscard]] SUREFOOT_INLINE Float3 direction_to_local(const Vec3f& v) const {
    return likely(upright_) ? Float3{v.x, v.y, v.z} : turned_to_local(v.x, v.y, v.z);
  }
#endif
  [[nodiscard]] SUREFOOT_INLINE Vec3 direction_to_world(Float3 v) const {
    return likely(upright_) ? widen(v) : turned_to_world(v);
  }
  [[nodiscard]] SUREFOOT_INLINE Vec3f compact_direction(Float3 v) const {
    return likely(upright_) ? Vec3f{v.x(), v.y(), v.z()} : narrow(turned_to_world(v));
  }
  [[nodiscard]] const GeometrySource& world() const { return *world_; }
  [[nodiscard]] const Quat& frame() const { return frame_; }
  [[nodiscard]] bool upright() const { return upright_; }
  /// Changes which way the hull stands. Local coordinates from before the call lose their meaning.
  void set_frame(const Quat& frame) {
    frame_ = frame;
    upright_ = is_identity(frame);
    holds_ = false;
  }

  /// Which way a long body points. The heading is its spine for each metre in plan.
  [[nodiscard]] const Attitude& attitude() const { return attitude_; }
  [[nodiscard]] Float3 heading() const { return heading_; }
  void set_attitude(const Attitude& attitude, Float3 heading) {
    attitude_ = attitude;
    heading_ = heading;
  }

  /// Picks the local origin for work that starts at a point, and returns the point in local space. The
  /// choice depends on the probe's own origin and that point alone, never on earlier queries.
  SUREFOOT_INLINE Float3 start_at(const Vec3& point) {
    if (unlikely(away_) || largest_part(point - home_) > tolerance::local_range) [[unlikely]] {
      move_origin(point);
    }
    const Float3 local = to_local(point);
    expected_ = {{local, local}, 0};
    return local;
  }

  /// Says where the next queries will be, so that one fetch serves them all.
  void expect(const Region& region) { expected_ = region; }
  /// Says that an overlap of a volume with this centre will follow the next fetch.
  SUREFOOT_INLINE void expect_overlap(Float3 centre) {
    if (!(centre == solid_centre_)) {
      is_outside_solids_ = false;
      solid_centre_ = centre;
    }
  }
  void ask(const Question& question);
  [[nodiscard]] const Question& question() const { return question_; }
  /// Whether the question, the filter and the reader all admit every solid. False is always safe.
  [[nodiscard]] bool takes_all_solids() const { return has_fast_paths && takes_all_solids_; }
  [[nodiscard]] bool is_describing() const { return is_describing_; }
  [[nodiscard]] Trail& trail() { return batch_.trail; }
  [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
  void use(const Kernels& kernels) { kernels_ = &kernels; }

  SUREFOOT_INLINE LocalHit sweep(const Cast& cast) {
    LocalHit best;
    best.order = LocalHit::none;
    best.fraction = 1;
    if (cast.volume.is_long()) {
      sweep_long(*this, cast, best);
    } else if (likely(holds_) && likely(batch_.rounded_count == 0) && likely(!only_for_wide_queries_) &&
               contains(held_, cast.volume.swept_region(cast.move))) [[likely]] {
      kernels_->sweep(batch_, cast, best);
    } else {
      sweep_anything(cast, best);
    }
    if (cast.volume.is_box() && best && !best.on_face) {
      find_box_contact(cast, best);
    }
    return best;
  }
  LocalOverlap overlap(const Volume& volume);

  /// Fetches what is expected, unless something is held already. Returns the batch, or null if it may not be
  /// complete or a volume with this centre may be buried in a solid.
  SUREFOOT_INLINE const Batch* batch_around(Float3 centre) {
    expect_overlap(centre);
    if (likely(!holds_)) {
      struct Idle final : BatchReader {
      } idle;
      fetch(expected_, idle);
    }
    const bool is_all =
        likely(holds_) && likely(!only_for_wide_queries_) && likely(!met_solids_ || is_outside_solids_);
    return is_all ? &batch_ : nullptr;
  }
  /// After `batch_around`, tells whether that batch's triangles are all that a query within a region can
  /// meet.
  [[nodiscard]] SUREFOOT_INLINE bool has_only_triangles_in(const Region& region) const {
    for (unsigned i = 0; unlikely(i < batch_.rounded_count); ++i) {
      if (overlaps(batch_.rounded[i].region, region)) {
        return false;
      }
    }
    return likely(contains(held_, region));
  }

  /// Calls `use(batch)` until all the geometry in a region has been seen.
  template <class Use>
  void for_each_batch(const Region& region, Use use) {
    if (holds_ && contains(held_, region) &&
        !(unlikely(only_for_wide_queries_) && contains(close_box, region.bounds()))) {
      use(batch_);
      return;
    }
    struct User final : BatchReader {
      explicit User(Use& own) : use{own} {}
      void read(const Batch& batch) override { use(batch); }
      Use& use;
    } user{use};
    fetch(region, user);
  }

  /// Calls `visit(batch, column)` for each triangle that touches the box, if the absolute vertical part of
  /// its normal is at least `min_upright`. The flat end of a cylinder counts as a triangle that is tangent to
  /// its rim.
  template <class Visit>
  void for_each_triangle(const Box& box, float min_upright, Visit visit) {
    for_each_batch({box, tolerance::margin}, [&](const Batch& batch) {
      std::array<std::uint16_t, Batch::max_triangles> columns;
      const unsigned count = kernels_->list(batch, box, min_upright, columns.data());
      for (unsigned i = 0; i < count; ++i) {
        visit(batch, columns[i]);
      }
      for (unsigned cap = 0; cap < 2 * batch.rounded_count; ++cap) {
        if (write_cap(cap, box, min_upright)) {
          visit(batch, batch.triangle_count);
          kernels_->close(batch_);
        }
      }
    });
  }

  /// Whether the last query's box may have had a rounded shape in it.
  [[nodiscard]] bool may_hold_rounded(const Box& box) const {
    const auto touches = [&](const Rounded& shape) {
      return overlaps(shape.region, {box, tolerance::margin});
    };
    return !holds_ ||
           std::any_of(batch_.rounded.begin(), batch_.rounded.begin() + batch_.rounded_count, touches);
  }

  /// Calls `visit(collider)` for each collider that the world gives for a box, and fetches no geometry.
  template <class Visit>
  void describe(const Box& box, const Question& question, Visit visit) {
    struct Describer final : BatchReader {
      explicit Describer(Visit& own) : visit{own} {}
      bool admit(const Collider& collider) override {
        visit(collider);
        return false;
      }
      Visit& visit;
    } describer{visit};
    describe_to(describer, box, question);
  }

  /// Fills `out` with the triggers that a volume is in, lowest ids first.
  std::size_t triggers(const Volume& volume, std::span<Collider> out,
                       const Question& question = {.triggers = true});

  // The world calls these to return its geometry. That geometry is in the space of the collider that was
  // begun last.
  bool begin(const Collider& collider);
  /// The same for a solid, or a collider that was asked for, whose `Owner` is at hand.
  bool begin(const Collider& collider, const Owner& owner);
  void add_shape(const ShapeView& shape);
  void add_triangle(const std::array<Vec3, 3>& corners, std::uint32_t index, std::uint32_t material);
  void add_rounded(Vec3 end_a, Vec3 end_b, double radius, bool is_cylinder);
  void add_solid(std::span<const Plane> planes, const Pose& pose = {});
  /// Passes the batch to the reader, and starts another for the same collider.
  void flush();

 private:
  /// The presentation layer shifts the local space for each mover, to see it between two ticks.
  friend class DrawnWorld;

  static constexpr Box close_box{uniform(-tolerance::close_range), uniform(tolerance::close_range)};

  void sweep_anything(const Cast& cast, LocalHit& best);
  static void find_box_contact(const Cast& cast, LocalHit& hit);
  [[nodiscard]] Float3 turned_to_local(double x, double y, double z) const;
  [[nodiscard]] Vec3 turned_to_world(Float3 v) const;
  void move_origin(const Vec3& point);
  void fetch(const Region& region, BatchReader& reader);
  void describe_to(BatchReader& reader, const Box& box, const Question& question);
  void ask_world(const Box& box, BatchReader& reader);
  [[nodiscard]] bool wants(const Collider& collider) const;
  Owner& add_owner(const Pose& pose);
  void place(Placement& placement) const;
  [[nodiscard]] bool may_be_buried_in(const ShapeView& shape, const Placement& placement) const;
  /// Where a triangle comes from. The owner is an index into the batch's owners.
  struct Source {
    unsigned owner;
    std::uint32_t index;
    std::uint32_t material;
  };
  void write_column(unsigned column, const std::array<Vec3, 3>& corners, Vec3 normal, Source source);
  /// Writes one of the two ends of a rounded shape into the column after the last, if it is a flat end that
  /// may touch the box.
  bool write_cap(unsigned number, const Box& box, float min_upright);
  void store(const std::array<Vec3, 3>& corners, Vec3 normal, std::uint32_t index, std::uint32_t material);

  StandardFloatMode float_mode_;
  const GeometrySource* world_;
  const Kernels* kernels_;
  Filter filter_;
  Question question_;
  Vec3 home_;
  Vec3 origin_;
  Quat frame_;
  bool upright_;
  bool takes_all_solids_;
  bool is_describing_ = false;
  /// Whether the local origin has moved away from `home_`, the probe's own origin.
  bool away_ = false;

  Attitude attitude_{};
  Float3 heading_{0, 0, -1};

  Region expected_{};
  /// The region being fetched, and afterwards, if `holds_`, the region in which the batch is complete.
  Region held_{};
  bool holds_ = false;
  bool flushed_ = false;
  /// Whether the query that the batch was fetched for lies in `close_box`.
  bool is_close_ = false;
  bool met_far_triangles_ = false;
  /// The batch has far triangles in the form that a close query must not see.
  bool only_for_wide_queries_ = false;
  BatchReader* reader_ = nullptr;

  /// The pose of the local space in the space of the collider that is being added.
  Pose local_in_collider_;

  /// Solids are not kept. Each is tested as it arrives, against the centre of the overlap that is in progress
  /// or is expected.
  Float3 solid_centre_{};
  const Volume* solid_test_ = nullptr;
  bool met_solids_ = false;
  /// The last fetch found `solid_centre_` in no solid.
  bool is_outside_solids_ = false;
  LocalOverlap buried_;

  Batch batch_;
};

SUREFOOT_INLINE bool is_long(const Hull& hull) { return has_long_bodies && unlikely(hull.length > 0); }

/// A hull's volume, with its feet at a point.
SUREFOOT_INLINE Volume volume_of(const Hull& hull, Float3 feet) {
  const auto radius = static_cast<float>(hull.radius);
  const float half_height = hull.shape == HullShape::sphere ? radius : static_cast<float>(hull.height) / 2;
  const Float3 centre = feet + vertical(half_height);
  if (unlikely(hull.shape == HullShape::box)) {
    return {centre, {radius, half_height, radius}, 0};
  }
  return {centre, vertical(max(half_height - radius, 0)), radius,
          is_long(hull) ? static_cast<float>(hull.length / 2 - hull.radius) : 0};
}

SUREFOOT_INLINE_LARGE bool is_valid(const Hull& hull) {
  const double min_height = hull.shape == HullShape::capsule ? 2 * hull.radius : limits::min_hull_height;
  return (likely(hull.length == 0) || (has_long_bodies && is_valid_long_body(hull))) &&
         hull.radius >= limits::min_hull_radius && hull.radius <= limits::max_hull_radius &&
         (hull.shape == HullShape::sphere ||
          (hull.height >= min_height && hull.height <= limits::max_hull_height));
}

/// Whether anything moved within `reach` of a hull in this tick, or `ground` is a conveyor.
bool is_near_a_mover(NearSet& set, const Hull& hull, Vec3 feet, ColliderId ground, float reach);

SUREFOOT_INLINE Surface surface_of(const Piece& piece) {
  return {piece.owner.id, piece.index, piece.material, Name::from_hash(piece.owner.layer),
          __builtin_bit_cast(NameSet, piece.owner.tags)};
}

}  // namespace surefoot::detail
