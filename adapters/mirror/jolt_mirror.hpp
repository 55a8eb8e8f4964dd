#pragma once

#include "hosts/jolt_host.hpp"
#include "mirror/mirror.hpp"
#include "surefoot/adapters/jolt.hpp"

namespace surefoot::hosts {

/// The same shape in Jolt. It has no convex radius, so its edges are as sharp as in the built-in world.
JPH::Shape::ShapeResult jolt_shape(const Shape& shape);

class JoltMirror final : public Mirror {
 public:
  JoltMirror();

  JoltHost& host() { return host_; }
  EngineWorld& adapter() override { return adapter_; }

 private:
  void add(const Shape& shape, const Collider& collider, bool kinematic) override;
  void remove(ColliderId id) override;
  void place(ColliderId id, const Pose& pose) override;

  JoltHost host_;
  JoltWorld adapter_{host_.system(), JoltHost::moving};
  unsigned changes_ = 0;
};

}  // namespace surefoot::hosts
