#include "glue/variant.hpp"

#include <algorithm>

namespace surefoot::godot {
namespace {

constexpr std::size_t max_call_arguments = 8;
using ArgumentPointers = std::array<GDExtensionConstVariantPtr, max_call_arguments>;

ArgumentPointers pointers_to(std::span<const Variant> arguments) {
  ArgumentPointers pointers{};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    pointers.at(i) = &arguments[i];
  }
  return pointers;
}

/// Converts a Godot String, and destroys it.
std::string take_string(void* string) {
  std::string text(api.string_to_utf8_chars(&string, nullptr, 0), '\0');
  api.string_to_utf8_chars(&string, text.data(), static_cast<GDExtensionInt>(text.size()));
  api.destroy[types::string](&string);
  return text;
}

template <class T, class Index>
std::span<const T> packed_view(const Variant& array, Type type, Index index) {
  const auto size = static_cast<std::size_t>(array.type() == type ? array.call("size").integer() : 0);
  return {size > 0 ? static_cast<const T*>(index(array.contents(), 0)) : nullptr, size};
}

}  // namespace

StringName::StringName(std::string_view text) {
  api.string_name_new_with_utf8_chars_and_len(&data_, text.data(), static_cast<GDExtensionInt>(text.size()));
}

Variant::Variant(Type type, const void* value) {
  if (type == types::nil) {
    api.variant_new_copy(this, value);
  } else {
    api.to_variant[type](this, const_cast<void*>(value));
  }
}

Variant::Variant(std::string_view text) {
  void* string = nullptr;
  api.string_new_with_utf8_chars_and_len2(&string, text.empty() ? "" : text.data(),
                                          static_cast<GDExtensionInt>(text.size()));
  api.to_variant[types::string](this, &string);
  api.destroy[types::string](&string);
}

Variant::Variant(const std::vector<std::string>& texts) : Variant{make(types::strings)} {
  for (const std::string& text : texts) {
    call("append", text);
  }
}

Variant Variant::make(Type type, std::initializer_list<Variant> arguments) {
  Variant result;
  GDExtensionCallError error{};
  api.variant_construct(type, &result, pointers_to(arguments).data(), static_cast<int>(arguments.size()),
                        &error);
  return result;
}

Variant Variant::of_id(ObjectId id) {
  Handle object = id != 0 ? api.object_get_instance_from_id(id) : nullptr;
  return object != nullptr ? of_object(object) : Variant{};
}

Variant Variant::of_bytes(std::span<const std::uint8_t> bytes) {
  Variant array = make(types::bytes);
  if (!bytes.empty()) {
    array.call("resize", static_cast<std::int64_t>(bytes.size()));
    std::copy(bytes.begin(), bytes.end(), api.packed_byte_array_operator_index(array.contents(), 0));
  }
  return array;
}

Variant Variant::of_pairs(std::initializer_list<std::pair<const char*, Variant>> pairs) {
  Variant dictionary = make(types::dictionary);
  for (const auto& [key, value] : pairs) {
    dictionary.set(key, value);
  }
  return dictionary;
}

Variant Variant::singleton(const StringName& name) {
  return of_object(api.global_get_singleton(name.pointer()));
}

Variant Variant::create(const StringName& class_name) {
  return singleton("ClassDB").call("instantiate", class_name);
}

Variant Variant::make_callable(std::uint64_t data, GDExtensionCallableCustomCall function) {
  GDExtensionCallableCustomInfo2 info{};
  info.callable_userdata = reinterpret_cast<void*>(data);  // NOLINT(performance-no-int-to-ptr)
  info.token = api.library;
  info.call_func = function;
  std::array<std::uint64_t, 2> callable{};
  api.callable_custom_create2(&callable, &info);
  Variant result{GDEXTENSION_VARIANT_TYPE_CALLABLE, &callable};
  api.destroy[GDEXTENSION_VARIANT_TYPE_CALLABLE](&callable);
  return result;
}

std::string Variant::type_name() const {
  return handle() != nullptr ? call("get_class").text() : godot::type_name(type());
}

std::int64_t Variant::integer() const { return plain<std::int64_t>(types::integer); }

double Variant::number() const {
  switch (type()) {
    case types::flag:
      return *static_cast<const bool*>(contents()) ? 1 : 0;
    case types::integer:
      return static_cast<double>(integer());
    default:
      return plain<double>(types::number);
  }
}

std::string Variant::text() const {
  void* string = nullptr;
  api.variant_stringify(this, &string);
  return take_string(string);
}

std::vector<std::string> Variant::texts() const {
  std::vector<std::string> list;
  for (const Variant& item : items()) {
    list.push_back(item.text());
  }
  return list;
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> list(type() >= types::array ? call("size").integer() : 0);
  for (std::size_t i = 0; i < list.size(); ++i) {
    list[i] = (*this)[static_cast<std::int64_t>(i)];
  }
  return list;
}

std::span<const std::uint8_t> Variant::bytes() const {
  return packed_view<std::uint8_t>(*this, types::bytes, api.packed_byte_array_operator_index_const);
}

std::span<const float> Variant::floats() const {
  return packed_view<float>(*this, types::floats, api.packed_float32_array_operator_index_const);
}

std::span<const Vec3f> Variant::points() const {
  return packed_view<Vec3f>(*this, types::vector3s, api.packed_vector3_array_operator_index_const);
}

ObjectId Variant::id() const {
  return type() == types::object ? api.variant_get_object_instance_id(this) : 0;
}

Handle Variant::handle() const {
  const ObjectId own = id();
  return own != 0 ? api.object_get_instance_from_id(own) : nullptr;
}

bool Variant::is_a(const char* class_name) const {
  return handle() != nullptr && call("is_class", class_name).flag();
}

Variant Variant::operator[](const Variant& key) const {
  Variant result;
  GDExtensionBool valid = 0;
  api.variant_get(this, &key, &result, &valid);
  return valid != 0 ? result : Variant{};
}

void Variant::set(const Variant& key, const Variant& value) const {
  GDExtensionBool valid = 0;
  api.variant_set(const_cast<Variant*>(this), &key, &value, &valid);
}

Variant Variant::call_with(const StringName& method, std::span<const Variant> arguments) const {
  Variant result;
  // A release build of Godot does not check that the object still exists.
  if (type() == types::object && handle() == nullptr) {
    return result;
  }
  GDExtensionCallError error{};
  api.variant_call(const_cast<Variant*>(this), method.pointer(), pointers_to(arguments).data(),
                   static_cast<GDExtensionInt>(arguments.size()), &result, &error);
  return result;
}

std::string type_name(Type type) {
  void* string = nullptr;
  api.variant_get_type_name(type, &string);
  return take_string(string);
}

std::string path_of(const Variant& node) {
  const std::string path = node.call(node.call("is_inside_tree").flag() ? "get_path" : "get_name").text();
  return path.empty() ? node.type_name() : path;
}

bool is_in_editor() { return Variant::singleton("Engine").call("is_editor_hint").flag(); }

}  // namespace surefoot::godot
