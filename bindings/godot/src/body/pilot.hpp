#pragma once

#include "surefoot/follower.hpp"

namespace surefoot::godot {

/// Something that supplies a body's input in place of the game's scripts.
class Pilot {
 public:
  /// Called before the body's tick. It may run the game's scripts.
  virtual void prepare() = 0;
  [[nodiscard]] virtual bool is_driving() const = 0;
  /// The input for this tick, or null to use the body's own.
  virtual const Input* steer(const Character& character, const GeometrySource& world,
                             const NavTraffic& traffic, double dt) = 0;
  [[nodiscard]] virtual NavAgent agent(const Character& character) const = 0;
  /// Called after the tick, to emit signals.
  virtual void report() = 0;

 protected:
  Pilot() = default;
  ~Pilot() = default;
};

}  // namespace surefoot::godot
