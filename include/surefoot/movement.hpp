#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "surefoot/animator.hpp"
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

/// Turns the move input into velocity. Like an ability, a model object holds only settings.
class MovementModel {
 public:
  MovementKeys keys;
  /// Filled in when the character is compiled.
  Name kind{};
  /// Set this in a model where all velocity persists without input. The state's `momentum` is then the whole
  /// velocity, except after a throw, when it is only the external part. See `View::outside_velocity`.
  bool inertial = false;

  MovementModel() = default;
  MovementModel(const MovementModel&) = delete;
  MovementModel(MovementModel&&) = delete;
  MovementModel& operator=(const MovementModel&) = delete;
  MovementModel& operator=(MovementModel&&) = delete;
  virtual ~MovementModel() = default;

  /// Declares the model's own settings, under `movement`.
  virtual void declare(Fields& /*fields*/) {}
  virtual Status prepare() { return {}; }

  /// Passes the velocity at the end of the tick to `context.drive`, and returns how far the character travels
  /// in the tick. Leave gravity out of both, because it is added afterwards. An `inertial` model passes the
  /// same vector as both the velocity and the momentum.
  virtual Vec3 steer(Context& context, const Motion& motion) const = 0;
  /// Turns the body at `turn_speed`, toward the lock-on target or as `facing` says. It is called before
  /// `steer`.
  virtual void turn(Context& context, const Motion& motion) const;
  /// Has the same meaning as `Ability::can_sleep`.
  [[nodiscard]] virtual bool can_sleep(const View& /*view*/) const { return false; }
  /// Supplies `Character::gait`.
  [[nodiscard]] virtual AnimalGait present_gait(const View& /*view*/) const { return AnimalGait::none; }

 protected:
  /// The yaw that `turn` turns toward.
  [[nodiscard]] double wanted_yaw(const Context& context, const Motion& motion) const;
};

template <class Derived>
MovementKind movement_kind(std::string name, std::string help) {
  return {std::move(name), std::move(help), [] { return std::make_unique<Derived>(); }};
}

}  // namespace surefoot
