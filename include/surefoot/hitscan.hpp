#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/crowd.hpp"
#include "surefoot/world.hpp"

// Rays and sweeps that hit characters, as they are now or as they were in a past tick.
namespace surefoot {

/// Gives the present pose of a collider, or nothing if the collider is unknown. A World converts to it.
class ColliderPoses {
 public:
  using Function = std::function<std::optional<Pose>(ColliderId)>;

  /// It knows no collider, so everything stays in world space.
  ColliderPoses() = default;
  ColliderPoses(const World& world) : world_{&world} {}  // NOLINT(google-explicit-constructor)
  /// Use this with your own engine's world.
  explicit ColliderPoses(Function function) : function_{std::move(function)} {}

  std::optional<Pose> operator()(ColliderId id) const;

 private:
  const World* world_ = nullptr;
  Function function_;
};

/// A character's hull, as something that a query can hit.
struct CharacterCollider {
  ColliderId id = no_collider;
  Name layer = default_layer;
  Hull hull{};
  Vec3 feet{};
  /// The rotation from +Y to the character's up.
  Quat frame{};
  /// Which way a long body points.
  Attitude attitude{};
};

/// Lists the hulls of a crowd's members, reusing the memory that `out` has. A member whose
/// `condition().solid` is false is left out.
void list_colliders(const Crowd& crowd, std::vector<CharacterCollider>& out);

/// A world with characters in it, for a Probe. Both arguments must outlive it.
class WorldWithCharacters final : public GeometrySource {
 public:
  WorldWithCharacters(const GeometrySource& world, std::span<const CharacterCollider> characters)
      : world_{&world}, characters_{characters} {}

  void gather(const Bounds& box, Gatherer& out) const override;
  [[nodiscard]] std::optional<Bounds> bounds() const override { return world_->bounds(); }
  [[nodiscard]] bool may_have_triggers(const Bounds& box) const override {
    return world_->may_have_triggers(box);
  }
  [[nodiscard]] bool may_have_movers() const override { return world_->may_have_movers(); }

 private:
  const GeometrySource* world_;
  std::span<const CharacterCollider> characters_;
};

/// Where a crowd's members were in recent ticks, so that a server can test a shot against what the shooter
/// saw.
class CrowdHistory {
 public:
  /// It keeps this many ticks, from 1 to 65,536.
  explicit CrowdHistory(std::uint32_t ticks = 64);

  /// Call it after each step of the crowd.
  void record(std::uint32_t tick, const Crowd& crowd, const ColliderPoses& poses = {});
  /// Lists the hulls as they were at a tick, which may have a fraction. A member that rode a mover is placed
  /// on that mover's present pose, as an Interpolator draws it. Returns false, and lists nothing, if the tick
  /// is not in the history.
  bool list_colliders(double tick, std::vector<CharacterCollider>& out,
                      const ColliderPoses& poses = {}) const;

 private:
  struct Entry {
    CharacterCollider collider;
    /// The mover that the member rode, and its feet in that mover's space.
    ColliderId mover = no_collider;
    Vec3 on_mover{};
    /// This count changes when the member is teleported or respawns.
    std::uint8_t warps = 0;
  };
  struct Frame {
    std::optional<std::uint32_t> tick;
    /// They are in rising order of id.
    std::vector<Entry> entries;
  };

  [[nodiscard]] const Frame* frame_at(std::uint32_t tick) const;

  std::vector<Frame> frames_;
};

}  // namespace surefoot
