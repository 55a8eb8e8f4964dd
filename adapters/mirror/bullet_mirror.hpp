#pragma once

#include "hosts/bullet_host.hpp"
#include "mirror/mirror.hpp"
#include "surefoot/adapters/bullet.hpp"

namespace surefoot::hosts {

class BulletMirror final : public Mirror {
 public:
  BulletMirror();

  BulletHost& host() { return host_; }
  EngineWorld& adapter() override { return adapter_; }

 private:
  void add(const Shape& shape, const Collider& collider, bool kinematic) override;
  void remove(ColliderId id) override;
  void place(ColliderId id, const Pose& pose) override;
  btCollisionShape& bullet_shape(const Shape& shape);

  BulletHost host_;
  BulletWorld adapter_{host_.world()};
  std::map<ColliderId, btRigidBody*> bodies_;
};

}  // namespace surefoot::hosts
