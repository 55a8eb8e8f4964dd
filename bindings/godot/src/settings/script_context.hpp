#pragma once

#include "glue/instance.hpp"
#include "surefoot/ability.hpp"

namespace surefoot::godot {

/// SurefootContext: what a script's ability sees of its character. Its methods are described where
/// `register_class` declares them.
class ScriptContext final : public Instance {
 public:
  static void register_class();

  /// The call that is in progress. Outside one, every member is null.
  struct Call {
    const Ability* ability = nullptr;
    const Context* reader = nullptr;
    /// Null in a call that may only read the character.
    Context* writer = nullptr;
    /// Null outside `_update`.
    Motion* motion = nullptr;
  } call;

 private:
  // Each of these logs an error, and returns null, if the call in progress does not allow it.
  [[nodiscard]] const Context* reader() const;
  [[nodiscard]] Context* writer(Vec3 argument) const;
  [[nodiscard]] Motion* motion(Vec3 argument = {}) const;

  template <auto Read>
  [[nodiscard]] auto read() const -> decltype((std::declval<const Context&>().*Read)());
  template <auto Write>
  void write(Vec3 value);
  template <class T, T Motion::*Member>
  [[nodiscard]] T motion_value() const;
  template <class T, T Motion::*Member>
  void set_motion_value(T value);

  [[nodiscard]] bool is_button_down() const;
  [[nodiscard]] bool is_button_pressed() const;
  [[nodiscard]] double age() const;
  [[nodiscard]] double axis(const std::string& name) const;
  [[nodiscard]] bool is_in_zone(const std::string& kind) const;
  [[nodiscard]] bool is_active(const std::string& ability) const;
  [[nodiscard]] Dictionary request() const;
  [[nodiscard]] Dictionary cast_ray(Vec3 from, Vec3 to) const;
  void set_vertical_speed(double speed);
  void set_yaw(double radians);
  void raise(const std::string& name, double value);
};

}  // namespace surefoot::godot
