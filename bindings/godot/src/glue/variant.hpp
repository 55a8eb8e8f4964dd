#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "glue/api.hpp"
#include "glue/transform.hpp"

namespace surefoot::godot {

namespace types {
inline constexpr Type nil = GDEXTENSION_VARIANT_TYPE_NIL;
inline constexpr Type flag = GDEXTENSION_VARIANT_TYPE_BOOL;
inline constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
inline constexpr Type number = GDEXTENSION_VARIANT_TYPE_FLOAT;
inline constexpr Type string = GDEXTENSION_VARIANT_TYPE_STRING;
inline constexpr Type name = GDEXTENSION_VARIANT_TYPE_STRING_NAME;
inline constexpr Type vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2;
inline constexpr Type vector3 = GDEXTENSION_VARIANT_TYPE_VECTOR3;
inline constexpr Type vector3i = GDEXTENSION_VARIANT_TYPE_VECTOR3I;
inline constexpr Type transform = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
inline constexpr Type object = GDEXTENSION_VARIANT_TYPE_OBJECT;
inline constexpr Type dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
inline constexpr Type array = GDEXTENSION_VARIANT_TYPE_ARRAY;
inline constexpr Type bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
inline constexpr Type integers = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY;
inline constexpr Type floats = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;
inline constexpr Type strings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;
inline constexpr Type vector2s = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;
inline constexpr Type vector3s = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
}  // namespace types

/// Godot's interned string. None may outlive the extension, so none may be static.
class StringName {
 public:
  // NOLINTBEGIN(google-explicit-constructor): so that a method or property can be named by a literal.
  StringName(std::string_view text);
  StringName(const char* text) : StringName{std::string_view{text}} {}
  StringName(const std::string& text) : StringName{std::string_view{text}} {}
  // NOLINTEND(google-explicit-constructor)
  StringName(const StringName&) = delete;
  StringName(StringName&&) = delete;
  StringName& operator=(const StringName&) = delete;
  StringName& operator=(StringName&&) = delete;
  ~StringName() { api.destroy[types::name](&data_); }

  [[nodiscard]] void* pointer() const { return &data_; }

 private:
  mutable void* data_ = nullptr;
};

/// Any Godot value. Reading it as another type gives that type's zero.
class Variant {
 public:
  Variant() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that arguments read as they do in GDScript.
  Variant(bool value) : Variant{types::flag, &value} {}
  Variant(std::int64_t value) : Variant{types::integer, &value} {}
  Variant(int value) : Variant{std::int64_t{value}} {}
  Variant(double value) : Variant{types::number, &value} {}
  Variant(std::string_view text);
  Variant(const char* text) : Variant{std::string_view{text}} {}
  Variant(const std::string& text) : Variant{std::string_view{text}} {}
  Variant(const StringName& name) : Variant{types::name, name.pointer()} {}
  Variant(Vector2 value) : Variant{types::vector2, &value} {}
  Variant(Vec3f value) : Variant{types::vector3, &value} {}
  Variant(Vec3 value) : Variant{narrow(value)} {}
  Variant(Vector3i value) : Variant{types::vector3i, &value} {}
  Variant(Colour4 value) : Variant{GDEXTENSION_VARIANT_TYPE_COLOR, &value} {}
  Variant(const Transform3D& value) : Variant{types::transform, &value} {}
  Variant(const std::vector<std::string>& texts);
  // NOLINTEND(google-explicit-constructor)
  /// Copies a value that is in Godot's own layout. The type `nil` means that the value is itself a Variant.
  Variant(Type type, const void* value);
  /// A pointer would otherwise become a bool.
  Variant(void*) = delete;  // NOLINT(google-explicit-constructor)

  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : data_{std::exchange(other.data_, {})} {}
  Variant& operator=(Variant other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }
  ~Variant() {
    // A Variant of all zero bytes is null, and owns nothing.
    if (data_[0] != 0) {
      api.variant_destroy(this);
    }
  }

  /// Calls a built-in type's constructor. The result is null if none fits.
  static Variant make(Type type, std::initializer_list<Variant> arguments = {});
  static Variant of_object(Handle object) { return {types::object, &object}; }
  /// Null if the object has been freed.
  static Variant of_id(ObjectId id);
  static Variant of_bytes(std::span<const std::uint8_t> bytes);
  static Variant of_pairs(std::initializer_list<std::pair<const char*, Variant>> pairs);
  static Variant singleton(const StringName& name);
  /// Creates an object of an engine class.
  static Variant create(const StringName& class_name);
  /// A Callable that passes `data` and its first argument, if it has one, to the function.
  template <void (*Function)(std::uint64_t data, const Variant& argument)>
  static Variant callable(std::uint64_t data = 0) {
    return make_callable(data,
                         [](void* own, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                            GDExtensionVariantPtr /*result*/, GDExtensionCallError* error) {
                           error->error = GDEXTENSION_CALL_OK;
                           Function(reinterpret_cast<std::uintptr_t>(own),
                                    count > 0 ? *static_cast<const Variant*>(arguments[0]) : Variant{});
                         });
  }

  [[nodiscard]] Type type() const { return api.variant_get_type(this); }
  [[nodiscard]] bool is_null() const { return type() == types::nil; }
  /// The name of the type, or of an object's class.
  [[nodiscard]] std::string type_name() const;
  /// The value in Godot's own layout. It must not be null.
  [[nodiscard]] void* contents() const { return api.contents[type()](const_cast<Variant*>(this)); }

  [[nodiscard]] bool flag() const { return number() != 0; }
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] Vector2 vector2() const { return plain<Vector2>(types::vector2); }
  [[nodiscard]] Vec3 vector3() const { return plain<Vec3f>(types::vector3); }
  [[nodiscard]] Vector3i vector3i() const { return plain<Vector3i>(types::vector3i); }
  [[nodiscard]] Transform3D transform() const { return plain<Transform3D>(types::transform); }
  /// Any value as text, as `str` gives it.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  /// The elements of any kind of array.
  [[nodiscard]] std::vector<Variant> items() const;
  // These views last as long as the Variant.
  [[nodiscard]] std::span<const std::uint8_t> bytes() const;
  [[nodiscard]] std::span<const float> floats() const;
  [[nodiscard]] std::span<const Vec3f> points() const;

  [[nodiscard]] ObjectId id() const;
  /// Null unless the value is an object that still exists.
  [[nodiscard]] Handle handle() const;
  [[nodiscard]] bool is_a(const char* class_name) const;

  /// Reads a property, an element or a dictionary's entry. The result is null if there is none.
  Variant operator[](const Variant& key) const;
  void set(const Variant& key, const Variant& value) const;
  /// The result is null if the call fails.
  Variant call_with(const StringName& method, std::span<const Variant> arguments) const;
  template <class... Arguments>
  Variant call(const StringName& method, const Arguments&... arguments) const {
    const std::array<Variant, sizeof...(Arguments)> list{Variant(arguments)...};
    return call_with(method, list);
  }

 private:
  static Variant make_callable(std::uint64_t data, GDExtensionCallableCustomCall function);

  template <class T>
  [[nodiscard]] T plain(Type wanted) const {
    return type() == wanted ? *static_cast<const T*>(contents()) : T{};
  }

  std::array<std::uint64_t, 3> data_{};
};

/// In a method's signature, a Variant that is declared to have one type.
template <Type Declared>
struct Typed : Variant {
  static constexpr Type declared_type = Declared;
  Typed() : Variant{make(Declared)} {}
  explicit Typed(Variant value) : Variant{std::move(value)} {}
};
using NameValue = Typed<types::name>;
using Dictionary = Typed<types::dictionary>;
using Array = Typed<types::array>;
using ByteArray = Typed<types::bytes>;

/// In a method's signature, a node or null.
struct NodeValue : Variant {
  static constexpr Type declared_type = types::object;
  static constexpr const char* declared_class = "Node";
  explicit NodeValue(Variant value = {}) : Variant{std::move(value)} {}
};

std::string type_name(Type type);
/// A node's path, or its name if it is outside the tree.
std::string path_of(const Variant& node);
/// Whether the editor itself is running, rather than a game.
bool is_in_editor();

}  // namespace surefoot::godot
