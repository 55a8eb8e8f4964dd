#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "surefoot/collider.hpp"
#include "surefoot/geometry_source.hpp"
#include "surefoot/hull.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

/// Which colliders count.
struct Filter {
  /// The solid layers. Empty: all of them. Triggers are reported whatever their layer.
  NameSet layers{};
  /// Colliders to pass through. The array must outlive the probe.
  std::span<const ColliderId> ignored{};
};

struct Hit {
  /// How much of the move is free, from 0 to 1.
  double fraction = 0;
  Vec3 point{};
  /// From the obstacle toward the hull. On an edge or corner it is slanted.
  Vec3 normal{};
  /// The normal of the triangle itself, on the side that was hit.
  Vec3 face_normal{};
  Surface surface{};
};

struct Overlap {
  /// Moving the hull this far along the normal frees it from this piece of the world.
  double depth = 0;
  Vec3 normal{};
  Surface surface{};
};

/// The place where `Probe::may_have_top` looks: a vertical rectangle that starts at a hull's axis.
struct TopSearch {
  Hull hull{};
  Vec3 feet{};
  /// The horizontal side of the rectangle, from the axis outward.
  Vec3 reach{};
  /// The heights of the rectangle's bottom and top above the feet (m).
  double low = 0;
  double high = 0;
  /// The cosine of the steepest slope that counts as a top.
  double min_cosine = 0;
  /// The hull's expected move in this tick. The geometry for that move is fetched at the same time.
  Vec3 next_move{};
};

/// Rays, sweeps and overlaps around one place, in world coordinates. It keeps the geometry that it has
/// fetched, so further queries nearby are cheap; no answer depends on that. Make one on the stack for a
/// tick (it takes 32 kB and allocates nothing), and do not change the world while it lives. For its
/// lifetime the thread's floating-point mode is the standard one, whatever the host had set.
///
/// A query with a non-finite argument finds nothing.
class Probe {
 public:
  /// `frame` turns +Y to the hull's up.
  Probe(const GeometrySource& world, Vec3 origin, const Quat& frame = {}, const Filter& filter = {});
  Probe(const Probe&) = delete;
  Probe(Probe&&) = delete;
  Probe& operator=(const Probe&) = delete;
  Probe& operator=(Probe&&) = delete;
  ~Probe();

  /// Sets which way a hull with a `length` points in the queries that follow. At first it is level, and
  /// points along -Z.
  void set_attitude(const Attitude& attitude);

  /// The first surface between `from` and `from + move`.
  std::optional<Hit> ray(Vec3 from, Vec3 move);
  /// The first thing in the hull's way. What it slides along or leaves is no hit, and nor is what it starts
  /// deep inside: ask `overlap` for that.
  std::optional<Hit> sweep(const Hull& hull, Vec3 feet, Vec3 move);
  /// The deepest overlap with a solid. What the hull only touches (to 0.75 mm) is none.
  std::optional<Overlap> overlap(const Hull& hull, Vec3 feet);
  /// Fills `out` with the triggers that the hull is in, lowest ids first, and returns how many it wrote.
  std::size_t triggers(const Hull& hull, Vec3 feet, std::span<Collider> out);
  /// The trigger with the lowest id, of those of one kind that the hull is in.
  std::optional<Collider> zone(Name kind, const Hull& hull, Vec3 feet);
  /// The description of a trigger that is, or was during this tick, within 1 m of `near`.
  std::optional<Collider> trigger(ColliderId id, Vec3 near);
  /// The description of a solid collider that is, or was during this tick, within 1 m of `near`.
  std::optional<Collider> collider(ColliderId id, Vec3 near);

  // Broad-phase tests, which cost less than a ray. False is certain, and true may be a false positive.
  /// Whether a surface that is flat enough to be the top of a ledge may cross the rectangle.
  bool may_have_top(const TopSearch& search);
  /// Whether a solid with one of the tags may be within `distance` of the hull.
  bool may_have_tagged(const NameSet& tags, const Hull& hull, Vec3 feet, double distance);

  /// Calls `visit(normal, corners)` for each triangle of a trigger that is within about `distance` of the
  /// hull. The three corners are relative to `feet`. `visit` must not use this probe.
  template <class Visit>
  void for_each_trigger_triangle(ColliderId id, const Hull& hull, Vec3 feet, double distance, Visit visit) {
    visit_trigger_triangles(id, hull, feet, distance, &visit,
                            [](void* own, Vec3 normal, const std::array<Vec3, 3>& corners) {
                              (*static_cast<Visit*>(own))(normal, corners);
                            });
  }

  [[nodiscard]] detail::NearSet& set();

 private:
  void visit_trigger_triangles(ColliderId id, const Hull& hull, Vec3 feet, double distance, void* visitor,
                               void (*visit)(void*, Vec3, const std::array<Vec3, 3>&));

  alignas(32) std::array<std::byte, 32768> storage_;
};

/// The instruction sets that the collision kernels are built for. All give the same bits.
enum class Simd : std::uint8_t { scalar, sse2, avx2, neon, wasm };

/// The one that probes use: the fastest that this processor has, unless the build chose another.
Simd active_simd();
const char* to_string(Simd simd);

}  // namespace surefoot
