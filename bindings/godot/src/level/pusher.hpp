#pragma once

#include "level/mirror.hpp"
#include "surefoot/adapters/engine_world.hpp"

namespace surefoot::godot {

/// Pushes Godot's rigid bodies by the same rules as the other engines' adapters. It answers no queries.
class Pusher final : public EngineWorld {
 public:
  explicit Pusher(const Mirror& mirror) : mirror_{&mirror} {}

  using EngineWorld::proxy_hull;
  /// Whether the move touched a rigid body, or stands on one.
  [[nodiscard]] bool has_work(const MoveResult& move) const;
  void gather(const Bounds& /*box*/, Gatherer& /*out*/) const override {}

 private:
  bool survey(std::vector<Track>& /*tracks*/) override { return false; }
  [[nodiscard]] std::optional<Dynamics> dynamics(ColliderId id) const override;
  void add_impulse(ColliderId id, Vec3 impulse, Vec3 point) override;
  [[nodiscard]] Vec3 gravity() const override { return gravity_; }

  [[nodiscard]] bool is_dynamic(ColliderId id) const;
  /// The PhysicsDirectBodyState3D of a collider's body, or null if the body does not respond to forces.
  [[nodiscard]] Variant state_of(ColliderId id) const;

  const Mirror* mirror_;
  /// The gravity at the body that `dynamics` last described.
  mutable Vec3 gravity_{};
};

}  // namespace surefoot::godot
