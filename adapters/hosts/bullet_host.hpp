#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <utility>
#include <vector>

namespace surefoot::hosts {

/// Stands for a game's own Bullet set-up in the examples, tests and benchmark. Nothing in it knows of
/// Surefoot.
class BulletHost {
 public:
  /// With no other broad phase, it uses a btDbvtBroadphase.
  explicit BulletHost(std::unique_ptr<btBroadphaseInterface> other = nullptr) : other_{std::move(other)} {
    world_.getPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.setGravity({0, btScalar(-9.81), 0});
  }

  btDiscreteDynamicsWorld& world() { return world_; }
  btDbvtBroadphase& broadphase() { return broadphase_; }

  /// Bullet owns nothing, so the host keeps each shape, mesh and body until the world has gone.
  template <class T, class... Arguments>
  T& make(Arguments&&... arguments) {
    // Not make_shared: Bullet's classes align themselves in their own operator new.
    const std::shared_ptr<T> made{new T(std::forward<Arguments>(arguments)...)};
    owned_.push_back(made);
    return *made;
  }

  /// Not yet in the world. Static, or dynamic when it has a mass (kg).
  btRigidBody& make_body(btCollisionShape& shape, const btTransform& pose, btScalar mass = 0) {
    btRigidBody::btRigidBodyConstructionInfo settings{mass, nullptr, &shape};
    if (mass > 0) {
      shape.calculateLocalInertia(mass, settings.m_localInertia);
    }
    settings.m_startWorldTransform = pose;
    // Bullet multiplies the two frictions of a contact, which makes about 0.5.
    settings.m_friction = btScalar(0.7);
    return make<btRigidBody>(settings);
  }

  btRigidBody& add(btCollisionShape& shape, const btVector3& position, btScalar mass = 0) {
    btRigidBody& body = make_body(shape, btTransform{btQuaternion::getIdentity(), position}, mass);
    world_.addRigidBody(&body);
    return body;
  }

  void step(double dt) { world_.stepSimulation(static_cast<btScalar>(dt), 0); }

 private:
  std::vector<std::shared_ptr<void>> owned_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btGhostPairCallback ghost_pairs_;
  btDbvtBroadphase broadphase_;
  std::unique_ptr<btBroadphaseInterface> other_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, other_ ? other_.get() : &broadphase_, &solver_,
                                 &configuration_};
};

}  // namespace surefoot::hosts
