#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "surefoot/collider.hpp"
#include "surefoot/math.hpp"
#include "surefoot/shape.hpp"

namespace surefoot {

namespace detail {
class NearSet;
}

/// Takes a world's answer. Call `begin` for each collider, then give its geometry in the collider's own
/// space. Everything is copied at once. Giving too much is harmless, and the order never matters.
class Gatherer {
 public:
  explicit Gatherer(detail::NearSet& set) : set_{&set} {}

  /// Whether the question is about triggers or about solids. `begin` refuses the other kind, so this only
  /// lets a world save work.
  [[nodiscard]] bool wants_triggers() const;
  /// Whether only colliders that moved in this tick, or `wanted_collider`, are of interest.
  [[nodiscard]] bool wants_movers() const;
  /// The one collider asked about, or `no_collider`.
  [[nodiscard]] ColliderId wanted_collider() const;

  /// False: the collider is filtered out, or only its description was wanted. Skip its geometry.
  [[nodiscard]] bool begin(const Collider& collider);

  void shape(const Shape& shape);
  void triangle(const Triangle& triangle);
  void box(const Pose& pose, Vec3 half_extents);
  /// A sphere when the two ends are one point.
  void capsule(Vec3 end_a, Vec3 end_b, double radius);
  /// The ends are the centres of its two flat faces, and must differ.
  void cylinder(Vec3 end_a, Vec3 end_b, double radius);
  /// Marks the space behind all the planes as solid. Give its faces as triangles too.
  void solid(std::span<const Plane> planes);

  [[nodiscard]] detail::NearSet& set() const { return *set_; }

 private:
  detail::NearSet* set_;
};

/// The one question that Surefoot asks of a world: what is near this box? `World` answers it, and so can
/// a game's own physics engine.
class GeometrySource {
 public:
  GeometrySource() = default;
  GeometrySource(const GeometrySource&) = default;
  GeometrySource(GeometrySource&&) = default;
  GeometrySource& operator=(const GeometrySource&) = default;
  GeometrySource& operator=(GeometrySource&&) = default;
  virtual ~GeometrySource() = default;

  /// Gives at least everything that touches `box`, and each mover that touched it during this tick.
  /// It may be called from several threads at once.
  virtual void gather(const Bounds& box, Gatherer& out) const = 0;

  /// The box around all solid geometry, if known. The default kill height comes from it.
  [[nodiscard]] virtual std::optional<Bounds> bounds() const { return std::nullopt; }

  /// False promises that no trigger touches `box`, or that nothing moved. Each saves a question a tick.
  [[nodiscard]] virtual bool may_have_triggers(const Bounds& /*box*/) const { return true; }
  [[nodiscard]] virtual bool may_have_movers() const { return true; }

  /// A number that is the same only while the colliders that touch `box` are the same and still, even in
  /// another world. It makes a character at rest nearly free. 0 promises nothing.
  [[nodiscard]] virtual std::uint64_t fingerprint(const Bounds& /*box*/) const { return 0; }

  /// Whether any solid may have tags. False saves a query on each tick that a climber spends at a wall.
  [[nodiscard]] virtual bool may_have_tags() const { return true; }
  /// A hint that a hull with its feet here is about to move. A large world can start to load what `gather`
  /// will read. The point may not be finite.
  virtual void prefetch_near(const Vec3& /*feet*/) const {}
};

}  // namespace surefoot
