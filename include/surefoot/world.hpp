#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/collider.hpp"
#include "surefoot/geometry_source.hpp"
#include "surefoot/result.hpp"
#include "surefoot/shape.hpp"

namespace surefoot {

/// Where a collider that has moved is, and how it got there in this tick.
struct MoverState {
  ColliderId id = no_collider;
  bool teleported = false;
  Pose pose{};
  Pose previous_pose{};
  friend bool operator==(const MoverState&, const MoverState&) = default;
};

/// The built-in world: shapes with poses, in a bounding-volume hierarchy. Adding, moving or removing a
/// collider rebuilds nothing else. Any number of threads may read it while none changes it.
class World final : public GeometrySource {
 public:
  World();
  /// A copy shares the shapes, and has its own poses.
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World() override;

  Result<ColliderId> add(const Shape& shape, const Collider& collider = {});
  Result<ColliderId> add_mesh(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices,
                              const Collider& collider = {});
  /// The corners are in the space of `collider.pose`. The pose that is kept is that of the box's centre.
  Result<ColliderId> add_box(Vec3 min, Vec3 max, const Collider& collider = {});
  Status remove(ColliderId id);

  /// Brings every mover to rest. Call it at the start of a tick, before `move`, unless you set every
  /// mover's pose on every tick.
  void begin_tick();
  /// Moves a collider in this tick: it carries its riders and pushes characters in its way. Several moves
  /// between `begin_tick` and the characters' step add up to one.
  Status move(ColliderId id, const Pose& pose);
  /// The same with both ends given, so that the tick does not depend on the one before, as after a rewind.
  Status move(ColliderId id, const Pose& from, const Pose& to);
  /// Puts a collider elsewhere. Its riders go with it and gain no velocity; nothing is pushed on the way.
  Status teleport(ColliderId id, const Pose& pose);

  /// Every collider that is in motion or is not where it was added, in rising order of id. It reuses the
  /// vector's room.
  void save_movers(std::vector<MoverState>& out) const;
  /// Rewinds to what `save_movers` gave: all other colliders return to where they were added. One that has
  /// been removed since is passed over. On an error nothing changes.
  Status restore_movers(std::span<const MoverState> movers);
  /// How many times a collider has been added or removed.
  [[nodiscard]] std::uint64_t revision() const;

  /// Null when there is no such collider. The pointer lasts until a collider is added or removed.
  [[nodiscard]] const Collider* collider(ColliderId id) const;
  [[nodiscard]] const Shape* shape(ColliderId id) const;
  /// The collider as it was added, before any move.
  [[nodiscard]] std::optional<Collider> collider_as_added(ColliderId id) const;
  /// In rising order.
  [[nodiscard]] std::vector<ColliderId> ids() const;

  void gather(const Bounds& box, Gatherer& out) const override;
  [[nodiscard]] std::optional<Bounds> bounds() const override;
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override;
  [[nodiscard]] bool may_have_movers() const override;
  [[nodiscard]] bool may_have_tags() const override;
  void prefetch_near(const Vec3& feet) const override;
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot
