#pragma once

#include <map>
#include <memory>

#include "surefoot/adapters/engine_world.hpp"
#include "surefoot/world.hpp"

namespace surefoot::hosts {

/// An engine's world that is synchronized with a built-in world, so that tests and the benchmark can run one
/// scene on both. Each collider becomes one body with the same id and a native shape.
class Mirror {
 public:
  /// Ids must be below this.
  static constexpr ColliderId id_limit = 4096;

  virtual ~Mirror() = default;

  /// Adds, removes and moves bodies until they match, then updates the adapter. Call it once a tick.
  void follow(const World& world);
  virtual EngineWorld& adapter() = 0;

 protected:
  virtual void add(const Shape& shape, const Collider& collider, bool kinematic) = 0;
  virtual void remove(ColliderId id) = 0;
  virtual void place(ColliderId id, const Pose& pose) = 0;

  [[nodiscard]] const Collider& original(ColliderId id) const { return copies_.at(id).collider; }

 private:
  struct Copy {
    Shape shape;
    Collider collider;
    bool kinematic = false;
  };

  /// Puts the engine's bodies at their poses for the start of the world's tick. Returns false if they were
  /// already there.
  bool catch_up(const World& world);

  std::map<ColliderId, Copy> copies_;
};

// Each of these is defined only if its engine was found.
std::unique_ptr<Mirror> make_jolt_mirror();
std::unique_ptr<Mirror> make_bullet_mirror();

}  // namespace surefoot::hosts
