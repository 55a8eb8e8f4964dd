#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstdint>
#include <string>

// The functions of Godot's C interface that the add-on uses, each with the end of its type's name.
// clang-format off
#define SUREFOOT_GODOT_FUNCTIONS(X) \
  X(print_error, PrintError) \
  X(print_warning, PrintWarning) \
  X(variant_new_copy, VariantNewCopy) \
  X(variant_destroy, VariantDestroy) \
  X(variant_call, VariantCall) \
  X(variant_construct, VariantConstruct) \
  X(variant_get, VariantGet) \
  X(variant_set, VariantSet) \
  X(variant_get_type, VariantGetType) \
  X(variant_get_type_name, VariantGetTypeName) \
  X(variant_get_object_instance_id, VariantGetObjectInstanceId) \
  X(variant_can_convert_strict, VariantCanConvertStrict) \
  X(variant_stringify, VariantStringify) \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor) \
  X(variant_get_ptr_builtin_method, VariantGetPtrBuiltinMethod) \
  X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc) \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor) \
  X(get_variant_to_type_constructor, GetVariantToTypeConstructor) \
  X(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2) \
  X(string_to_utf8_chars, StringToUtf8Chars) \
  X(string_name_new_with_utf8_chars_and_len, StringNameNewWithUtf8CharsAndLen) \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex) \
  X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst) \
  X(packed_int32_array_operator_index_const, PackedInt32ArrayOperatorIndexConst) \
  X(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst) \
  X(packed_vector3_array_operator_index_const, PackedVector3ArrayOperatorIndexConst) \
  X(callable_custom_create2, CallableCustomCreate2) \
  X(global_get_singleton, GlobalGetSingleton) \
  X(object_method_bind_ptrcall, ObjectMethodBindPtrcall) \
  X(object_destroy, ObjectDestroy) \
  X(object_set_instance, ObjectSetInstance) \
  X(object_set_instance_binding, ObjectSetInstanceBinding) \
  X(object_get_instance_binding, ObjectGetInstanceBinding) \
  X(object_get_instance_id, ObjectGetInstanceId) \
  X(object_get_instance_from_id, ObjectGetInstanceFromId) \
  X(object_has_script_method, ObjectHasScriptMethod) \
  X(ref_set_object, RefSetObject) \
  X(classdb_construct_object2, ClassdbConstructObject2) \
  X(classdb_get_method_bind, ClassdbGetMethodBind) \
  X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5) \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
  X(classdb_register_extension_class_virtual_method, ClassdbRegisterExtensionClassVirtualMethod) \
  X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty) \
  X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal) \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)
// clang-format on

namespace surefoot::godot {

using Type = GDExtensionVariantType;
using Handle = GDExtensionObjectPtr;
/// Unlike a Handle, an object's id is safe to keep after the object is freed.
using ObjectId = std::uint64_t;

struct Api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are names.
#define SUREFOOT_DECLARE(name, type) GDExtensionInterface##type name = nullptr;
  SUREFOOT_GODOT_FUNCTIONS(SUREFOOT_DECLARE)
#undef SUREFOOT_DECLARE

  GDExtensionInterfaceGetProcAddress find = nullptr;
  GDExtensionClassLibraryPtr library = nullptr;

  template <class Function>
  using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;
  ByType<GDExtensionVariantFromTypeConstructorFunc> to_variant{};
  ByType<GDExtensionTypeFromVariantConstructorFunc> from_variant{};
  ByType<GDExtensionVariantGetInternalPtrFunc> contents{};
  /// Null for the types that are plain data.
  ByType<GDExtensionPtrDestructor> destroy{};
};

extern Api api;

/// Returns false if this version of Godot lacks one of the functions.
bool load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// These write to Godot's log.
void log_error(const std::string& message);
void log_warning(const std::string& message);

}  // namespace surefoot::godot
