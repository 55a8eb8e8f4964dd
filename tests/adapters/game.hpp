#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/adapters/engine_world.hpp"

namespace surefoot::test {

struct BoxBody {
  enum class Kind { solid, kinematic, sensor, moving_sensor, debris, see_saw };

  Vec3 centre{};
  Vec3 half{0.5, 0.5, 0.5};
  /// 0 is static.
  double mass = 0;
  /// Characters do not meet debris. A see-saw is hinged at its centre, about X.
  Kind kind = Kind::solid;
};

/// One of an engine's kinds of shape. Placed at the origin, its top is at y = 1.
struct Specimen {
  std::string name;
  /// Adds a static body at a place. All bodies of one specimen share their shape.
  std::function<ColliderId(Vec3)> add;
  /// Convex shapes: their side is 1 m from the origin along X, and they have an inside.
  bool solid = true;
};

/// A game with one of the engines, and the adapter over it.
class Game {
 public:
  virtual ~Game() = default;

  virtual EngineWorld& world() = 0;
  virtual void step(double dt) = 0;
  virtual void describe_all(std::function<void(Collider&)> describe) = 0;

  virtual ColliderId add(const BoxBody& body) = 0;
  virtual std::vector<Specimen> specimens() = 0;
  /// Adds a level height field, with its top at y = 1. The function lowers it by 0.5 m, in place.
  virtual std::function<void()> add_editable_terrain() = 0;
  virtual void remove(ColliderId id) = 0;
  /// Removes a body and adds one somewhere else, which gets as much of the old one's identity as the engine
  /// allows: its id, and its address too where the adapter can tell them apart.
  virtual ColliderId respawn(ColliderId id, const BoxBody& body) = 0;
  /// Takes a kinematic body there in the next step.
  virtual void move(ColliderId id, const Pose& pose, double dt) = 0;
  virtual Pose pose(ColliderId id) = 0;

  /// Makes the proxy on first use, and returns its id.
  virtual ColliderId place_proxy(const Hull& hull, Vec3 feet) = 0;
  /// The engine's own ray: the body and the point that it hits.
  virtual std::optional<std::pair<ColliderId, Vec3>> ray(Vec3 from, Vec3 move) = 0;
};

/// An engine, with one of its broad phases.
struct Engine {
  std::string name;
  std::function<std::unique_ptr<Game>()> make;
};

std::vector<Engine> jolt_engines();
std::vector<Engine> bullet_engines();

}  // namespace surefoot::test
