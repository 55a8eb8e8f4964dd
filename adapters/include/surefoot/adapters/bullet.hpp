#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>
#include <memory>

#include "surefoot/adapters/engine_world.hpp"

namespace surefoot {

inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Pose from_bullet(const btTransform& pose) {
  const btQuaternion q = pose.getRotation();
  return {from_bullet(pose.getOrigin()), normalized(Quat{q.x(), q.y(), q.z(), q.w()})};
}
inline btVector3 to_bullet(Vec3 v) {
  return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}
inline btTransform to_bullet(const Pose& pose) {
  const Quat& q = pose.rotation;
  const btVector3 axis = to_bullet(Vec3{q.x, q.y, q.z});
  return btTransform{btQuaternion{axis.x(), axis.y(), axis.z(), static_cast<btScalar>(q.w)},
                     to_bullet(pose.position)};
}

namespace detail {
class BulletShapes;
}

/// Lets characters move in a Bullet world. Objects with CF_NO_CONTACT_RESPONSE are triggers, and soft bodies
/// are ignored.
class BulletWorld final : public EngineWorld {
 public:
  /// Characters collide like an object with this filter group and mask. The world must outlive the adapter.
  explicit BulletWorld(btDynamicsWorld& world, int group = btBroadphaseProxy::CharacterFilter,
                       int mask = btBroadphaseProxy::AllFilter);
  ~BulletWorld() override;

  /// Optional callback that sets an object's layer, tags, zone, friction and so on. It is called during
  /// ticks, on the threads that run them. The adapter sets the id, the pose and `trigger` itself.
  std::function<void(const btCollisionObject&, Collider&)> describe;

  /// The object's id in the broad phase, which is valid while it is in the world. Some broad phases reuse the
  /// id of a removed object.
  static ColliderId id_of(const btCollisionObject& object);
  /// Finds an object by a linear search. Returns null if there is none.
  [[nodiscard]] btCollisionObject* object_of(ColliderId id) const;

  void gather(const Bounds& box, Gatherer& out) const override;
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override;
  /// `describe` may make any body a conveyor.
  [[nodiscard]] bool may_have_movers() const override { return describe || EngineWorld::may_have_movers(); }

  /// A kinematic body that represents a character, so that Bullet's rays, ghosts and bodies can hit it.
  class Proxy {
   public:
    /// The body gets the adapter's filter group and mask. The adapter must outlive the proxy.
    Proxy(BulletWorld& world, const Hull& hull, Vec3 feet);
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;
    ~Proxy();

    /// Call it after each tick of the character.
    void follow(const Hull& hull, Vec3 feet, const Quat& frame = {});
    [[nodiscard]] btRigidBody& body() const { return *body_; }

   private:
    BulletWorld* world_;
    Hull hull_;
    std::unique_ptr<btConvexShape> shape_;
    std::unique_ptr<btRigidBody> body_;
  };

 private:
  bool survey(std::vector<Track>& tracks) override;
  [[nodiscard]] std::optional<Dynamics> dynamics(ColliderId id) const override;
  void add_impulse(ColliderId id, Vec3 impulse, Vec3 point) override;
  [[nodiscard]] Vec3 gravity() const override;

  [[nodiscard]] bool meets(const btCollisionObject& object) const;
  [[nodiscard]] btCollisionObject* tracked(ColliderId id) const;
  [[nodiscard]] Collider collider_of(const btCollisionObject& object) const;
  void number_generations(std::vector<Track>& tracks);
  void give(const btCollisionObject& object, const Bounds& box, Gatherer& out) const;

  btDynamicsWorld* world_;
  int group_;
  int mask_;
  std::unique_ptr<detail::BulletShapes> shapes_;
  /// The world's objects and their ids at the last call of `survey`, in the world's order.
  std::vector<std::pair<const btCollisionObject*, ColliderId>> surveyed_;
  /// Becomes false once the broad phase is known to report the objects' own proxies, and not those of an
  /// inner tree.
  bool may_have_inner_proxies_ = true;
};

}  // namespace surefoot
