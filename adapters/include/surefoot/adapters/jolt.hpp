#pragma once

// Jolt.h must be included before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <functional>

#include "surefoot/adapters/engine_world.hpp"

namespace surefoot {

inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Vec3 from_jolt(JPH::DVec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
/// The result is normalized again, because a single-precision quaternion is not exactly of unit length.
inline Quat from_jolt(JPH::QuatArg q) { return normalized(Quat{q.GetX(), q.GetY(), q.GetZ(), q.GetW()}); }
inline JPH::Vec3 to_jolt(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline JPH::Quat to_jolt(const Quat& q) {
  return JPH::Quat{JPH::Vec4{to_jolt(Vec3{q.x, q.y, q.z}), static_cast<float>(q.w)}};
}
/// Keeps full precision if Jolt is built for doubles.
inline JPH::RVec3 to_jolt_position(Vec3 v) {
  return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}

/// Lets characters move in a Jolt physics system. Sensors are triggers, and soft bodies are ignored.
class JoltWorld final : public EngineWorld {
 public:
  /// Characters collide like a body in `layer`. The system must outlive the adapter.
  JoltWorld(JPH::PhysicsSystem& system, JPH::ObjectLayer layer);

  /// Optional callback that sets a body's layer, tags, zone, friction and so on. It is called during ticks,
  /// on the threads that run them. The adapter sets the id, the pose and `trigger` itself.
  std::function<void(const JPH::Body&, Collider&)> describe;
  /// Optional callback that maps a material of a mesh, height field or hull to the number that the ground
  /// sensor reports.
  std::function<std::uint32_t(const JPH::PhysicsMaterial&)> material;

  static ColliderId id_of(JPH::BodyID body) { return body.GetIndexAndSequenceNumber(); }
  /// Returns an invalid BodyID for an id that no body can have, such as that of a crowd member.
  static JPH::BodyID body_of(ColliderId id) {
    return (id & JPH::BodyID::cBroadPhaseBit) == 0 ? JPH::BodyID{id} : JPH::BodyID{};
  }

  void gather(const Bounds& box, Gatherer& out) const override;
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override;
  /// `describe` may make any body a conveyor.
  [[nodiscard]] bool may_have_movers() const override { return describe || EngineWorld::may_have_movers(); }

  /// A kinematic body that represents a character, so that Jolt's rays, sensors and bodies can hit it.
  class Proxy {
   public:
    /// The body is in the adapter's object layer. The adapter must outlive the proxy.
    Proxy(JoltWorld& world, const Hull& hull, Vec3 feet);
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;
    ~Proxy();

    /// Call it after each tick of the character.
    void follow(const Hull& hull, Vec3 feet, const Quat& frame = {});
    [[nodiscard]] JPH::BodyID body() const { return body_; }

   private:
    JoltWorld* world_;
    Hull hull_;
    JPH::BodyID body_;
  };

 private:
  bool survey(std::vector<Track>& tracks) override;
  [[nodiscard]] std::optional<Dynamics> dynamics(ColliderId id) const override;
  void add_impulse(ColliderId id, Vec3 impulse, Vec3 point) override;
  [[nodiscard]] Vec3 gravity() const override;

  /// Returns null if the body was removed, or if characters do not collide with it.
  [[nodiscard]] const JPH::Body* find(JPH::BodyID id) const;
  [[nodiscard]] Collider collider_of(const JPH::Body& body) const;
  void give(JPH::BodyID id, const Bounds& box, Gatherer& out) const;
  void give_shape(const JPH::Shape& shape, const Bounds& local_box, Gatherer& out) const;
  static std::uint64_t hash_shape(const JPH::Shape& shape, const Bounds& local_box);

  JPH::PhysicsSystem* system_;
  JPH::ObjectLayer layer_;
  JPH::BodyIDVector all_bodies_;
};

}  // namespace surefoot
