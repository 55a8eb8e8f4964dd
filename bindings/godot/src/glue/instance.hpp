#pragma once

#include <optional>
#include <string>
#include <vector>

#include "glue/variant.hpp"

namespace surefoot::godot {

/// The values of Godot's `PROPERTY_HINT_` and `PROPERTY_USAGE_` constants.
namespace hints {
inline constexpr std::uint32_t none = 0;
inline constexpr std::uint32_t range = 1;
inline constexpr std::uint32_t choice = 2;
inline constexpr std::uint32_t suggestion = 3;
inline constexpr std::uint32_t physics_layers = 11;
inline constexpr std::uint32_t resource = 17;
inline constexpr std::uint32_t element_type = 23;
inline constexpr std::uint32_t node = 34;
}  // namespace hints
namespace usages {
inline constexpr std::uint32_t script_only = 0;
inline constexpr std::uint32_t stored = 2;
inline constexpr std::uint32_t shown = 4;
inline constexpr std::uint32_t script_variable = 4096;
inline constexpr std::uint32_t any_type = 131072;
}  // namespace usages

/// Describes a property, an argument or a result. The type `nil` means any Variant.
struct Property {
  std::string name;
  Type type = types::nil;
  std::string class_name{};
  std::uint32_t hint = hints::none;
  std::string hint_text{};
  std::uint32_t usage = usages::stored | usages::shown;
};

/// The C++ side of an object of one of the add-on's classes.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance(Instance&&) = delete;
  Instance& operator=(const Instance&) = delete;
  Instance& operator=(Instance&&) = delete;
  virtual ~Instance() = default;

  /// A script that the add-on calls may free the object. The handle is then null, and the instance itself
  /// lasts until every call into the add-on has returned.
  [[nodiscard]] Handle handle() const { return handle_; }
  [[nodiscard]] Variant self() const { return handle_ != nullptr ? Variant::of_object(handle_) : Variant{}; }
  void attach(Handle handle) { handle_ = handle; }

  virtual void notify(int /*notification*/) {}
  virtual std::vector<std::string> configuration_warnings() { return {}; }

  // Properties that differ from one object to the next.
  virtual std::vector<Property> list_properties() { return {}; }
  virtual bool set_property(const Variant& /*name*/, const Variant& /*value*/) { return false; }
  virtual std::optional<Variant> get_property(const Variant& /*name*/) { return {}; }
  virtual std::optional<Variant> default_of_property(const Variant& /*name*/) { return {}; }

 private:
  Handle handle_ = nullptr;
};

/// Null unless the value is an object of that class.
template <class Class>
Class* instance_of(const Variant& object) {
  Handle handle = object.handle();
  void* bound = handle != nullptr ? api.object_get_instance_binding(handle, api.library, nullptr) : nullptr;
  return dynamic_cast<Class*>(static_cast<Instance*>(bound));
}

}  // namespace surefoot::godot
