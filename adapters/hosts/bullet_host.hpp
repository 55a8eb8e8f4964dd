#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <utility>
#include <vector>

namespace surefoot::hosts {

/// A stand-in for a game's Bullet set-up, for the examples, tests and benchmark. It does not depend on
/// Surefoot.
class BulletHost {
 public:
  /// The default broad phase is a btDbvtBroadphase.
  explicit BulletHost(std::unique_ptr<btBroadphaseInterface> other = nullptr) : other_{std::move(other)} {
    world_.getPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.setGravity({0, btScalar(-9.81), 0});
  }

  btDiscreteDynamicsWorld& world() { return world_; }
  btDbvtBroadphase& broadphase() { return broadphase_; }

  /// Bullet does not own its objects, so the host keeps each shape, mesh and body until the world is
  /// destroyed.
  template <class T, class... Arguments>
  T& make(Arguments&&... arguments) {
    // make_shared would bypass the aligned operator new of Bullet's classes.
    const std::shared_ptr<T> made{new T(std::forward<Arguments>(arguments)...)};
    owned_.push_back(made);
    return *made;
  }

  /// Creates a body without adding it to the world. It is dynamic if it has a mass (kg), and otherwise
  /// static.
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
