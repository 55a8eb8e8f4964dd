#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "surefoot/context.hpp"
#include "surefoot/fields.hpp"
#include "surefoot/settings.hpp"

namespace surefoot {

/// What the body turns toward when there is no lock-on target.
enum class Facing : std::uint8_t { view, travel };

/// The keys that every movement model has. docs/reference/settings.md explains each.
struct MovementKeys {
  double speed = 5;
  Facing facing = Facing::view;
  double turn_speed = 0;
  bool root_motion = false;

  void declare(Fields& fields);
};

/// Turns a wish into velocity. Like an ability, an object holds only settings.
class MovementModel {
 public:
  MovementKeys keys;
  /// Filled in when the character is compiled.
  Name kind{};
  /// Set by a model in which all velocity lasts, so that the state's `momentum` is usually the whole
  /// velocity. After a throw it is then only the part from outside: see `View::outside_velocity`.
  bool inertial = false;

  MovementModel() = default;
  MovementModel(const MovementModel&) = delete;
  MovementModel(MovementModel&&) = delete;
  MovementModel& operator=(const MovementModel&) = delete;
  MovementModel& operator=(MovementModel&&) = delete;
  virtual ~MovementModel() = default;

  /// Declares its own keys, under `movement`.
  virtual void declare(Fields& /*fields*/) {}
  virtual Status prepare() { return {}; }

  /// Hands the velocity at the end of the tick to `context.drive`, and returns how far the character
  /// travels in the tick. Both leave out gravity, which is added afterwards. A model in which all velocity
  /// lasts gives the same vector as the momentum.
  virtual Vec3 steer(Context& context, const Motion& motion) const = 0;
  /// Turns the body, before `steer`: toward the lock-on target or by `facing`, at `turn_speed`.
  virtual void turn(Context& context, const Motion& motion) const;
  /// As `Ability::can_sleep`.
  [[nodiscard]] virtual bool can_sleep(const View& /*view*/) const { return false; }

 protected:
  /// What `turn` turns toward.
  [[nodiscard]] double wanted_yaw(const Context& context, const Motion& motion) const;
};

template <class Derived>
MovementKind movement_kind(std::string name, std::string help) {
  return {std::move(name), std::move(help), [] { return std::make_unique<Derived>(); }};
}

}  // namespace surefoot
