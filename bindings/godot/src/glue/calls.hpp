#pragma once

#include "glue/instance.hpp"

// How Godot calls the add-on.
namespace surefoot::godot {

/// Marks a call from Godot. An instance whose object is freed during the call is deleted when it ends.
class CallScope {
 public:
  CallScope();
  CallScope(const CallScope&) = delete;
  CallScope(CallScope&&) = delete;
  CallScope& operator=(const CallScope&) = delete;
  CallScope& operator=(CallScope&&) = delete;
  ~CallScope();

  static void dispose(Instance* instance);
};

/// Godot's two calling conventions. `method` is a MethodInfo.
void call_with_variants(void* method, void* instance, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error);
void call_with_pointers(void* method, void* instance, const GDExtensionConstTypePtr* given,
                        GDExtensionTypePtr result);

/// Assigns to a result that Godot has already initialised.
void write_result(Type type, Variant value, GDExtensionTypePtr result);

}  // namespace surefoot::godot
