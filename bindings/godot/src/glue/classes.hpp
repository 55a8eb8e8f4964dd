#pragma once

#include <deque>
#include <memory>
#include <type_traits>

#include "glue/instance.hpp"

// Each class, method, property and signal is declared once, with its help. Godot's class database, the checks
// of arguments and the editor's reference pages all come from that declaration.
namespace surefoot::godot {

using Arguments = std::span<const Variant* const>;

struct MethodInfo {
  std::string owner;
  std::string name;
  std::string help;
  std::vector<Property> arguments{};
  /// The defaults of the last arguments.
  std::vector<Variant> defaults{};
  std::optional<Property> result{};
  /// Null for a signal, or for a method that scripts override.
  Variant (*invoke)(Instance* self, Arguments arguments) = nullptr;
  bool is_static = false;
};

struct PropertyInfo {
  Property property;
  std::string help;
  std::string setter{};
  std::string getter{};
};

struct ClassInfo {
  std::string name;
  std::string parent;
  /// A class with no summary is internal, and is hidden from users.
  std::string summary{};
  std::string description{};
  /// Null for a class that has only static methods.
  Instance* (*make)() = nullptr;
  bool has_own_properties = false;
  std::deque<MethodInfo> methods{};
  std::vector<MethodInfo> hooks{};
  std::vector<MethodInfo> signals{};
  std::vector<PropertyInfo> properties{};
};

template <class Class>
Instance* make_instance() {
  return new Class;
}

/// How a C++ type in a method's signature appears in Godot, and how it is read from a checked argument.
template <class T>
struct Bound {
  static Property describe() {
    if constexpr (requires { T::declared_class; }) {
      return {"", T::declared_type, T::declared_class};
    } else {
      return {"", T::declared_type};
    }
  }
  static T read(const Variant& value) { return T{value}; }
};

template <Type Declared, auto Read>
struct BoundAs {
  static Property describe() { return {"", Declared}; }
  static auto read(const Variant& value) { return (value.*Read)(); }
};
// clang-format off
template <> struct Bound<bool> : BoundAs<types::flag, &Variant::flag> {};
template <> struct Bound<std::int64_t> : BoundAs<types::integer, &Variant::integer> {};
template <> struct Bound<double> : BoundAs<types::number, &Variant::number> {};
template <> struct Bound<std::string> : BoundAs<types::string, &Variant::text> {};
template <> struct Bound<std::vector<std::string>> : BoundAs<types::strings, &Variant::texts> {};
template <> struct Bound<Vector2> : BoundAs<types::vector2, &Variant::vector2> {};
template <> struct Bound<Vec3> : BoundAs<types::vector3, &Variant::vector3> {};
template <> struct Bound<Transform3D> : BoundAs<types::transform, &Variant::transform> {};
// clang-format on
template <>
struct Bound<Variant> {
  static Property describe() { return {}; }
  static const Variant& read(const Variant& value) { return value; }
};

template <class Class, class Result, class... Parameters>
struct Signature {
  template <auto Function>
  static MethodInfo describe() {
    MethodInfo info{.arguments = {Bound<std::decay_t<Parameters>>::describe()...},
                    .is_static = std::is_void_v<Class>};
    if constexpr (!std::is_void_v<Result>) {
      info.result = Bound<std::decay_t<Result>>::describe();
    }
    info.invoke = [](Instance* self, Arguments arguments) -> Variant {
      if constexpr (std::is_void_v<Result>) {
        call<Function>(self, arguments, std::index_sequence_for<Parameters...>{});
        return {};
      } else {
        return call<Function>(self, arguments, std::index_sequence_for<Parameters...>{});
      }
    };
    return info;
  }

  template <auto Function, std::size_t... Index>
  static Result call([[maybe_unused]] Instance* self, [[maybe_unused]] Arguments arguments,
                     std::index_sequence<Index...> /*indices*/) {
    if constexpr (std::is_void_v<Class>) {
      return Function(Bound<std::decay_t<Parameters>>::read(*arguments[Index])...);
    } else {
      return (static_cast<Class*>(self)->*Function)(
          Bound<std::decay_t<Parameters>>::read(*arguments[Index])...);
    }
  }
};
template <class Class, class Result, class... Parameters>
Signature<Class, Result, Parameters...> signature_of(Result (Class::*)(Parameters...));
template <class Class, class Result, class... Parameters>
Signature<Class, Result, Parameters...> signature_of(Result (Class::*)(Parameters...) const);
template <class Result, class... Parameters>
Signature<void, Result, Parameters...> signature_of(Result (*)(Parameters...));

/// Registers a class, and then its members.
class ClassBuilder {
 public:
  explicit ClassBuilder(ClassInfo info);

  /// `signature` is the method's name and the names of its arguments, as in "step delta".
  template <auto Function>
  void method(const char* signature, const char* help, std::initializer_list<Variant> defaults = {}) {
    add_method(decltype(signature_of(Function))::template describe<Function>(), signature, help, defaults);
  }

  template <auto Getter, auto Setter>
  void property(const char* name, const char* help, std::uint32_t usage = usages::script_only,
                std::uint32_t hint = hints::none, const char* hint_text = "") {
    add_property(decltype(signature_of(Getter))::template describe<Getter>(),
                 decltype(signature_of(Setter))::template describe<Setter>(),
                 {.name = name, .hint = hint, .hint_text = hint_text, .usage = usage}, help);
  }

  void signal(const std::string& name, std::vector<Property> arguments, const char* help);
  /// Declares a method for scripts to override.
  void hook(const char* name, std::vector<Property> arguments, std::optional<Property> result,
            const char* help);

 private:
  void add_method(MethodInfo info, std::string_view signature, const char* help,
                  std::initializer_list<Variant> defaults);
  void add_property(MethodInfo getter, MethodInfo setter, Property property, const char* help);

  ClassInfo* info_;
};

/// Creates an object of one of the add-on's classes, even of an internal one.
Variant create_own(std::string_view class_name);
void unregister_class(std::string_view class_name);
void unregister_classes();
/// Gives the editor's help a page for each class.
void publish_reference();
const std::vector<std::unique_ptr<ClassInfo>>& registered_classes();

}  // namespace surefoot::godot
