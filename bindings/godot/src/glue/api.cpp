#include "glue/api.hpp"

namespace surefoot::godot {

Api api;

namespace {

template <class Function>
bool load_function(Function& function, const char* name) {
  function = reinterpret_cast<Function>(api.find(name));
  return function != nullptr;
}

}  // namespace

bool load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  api.find = find;
  api.library = library;
  bool complete = true;
#define SUREFOOT_LOAD(name, type) complete &= load_function(api.name, #name);
  SUREFOOT_GODOT_FUNCTIONS(SUREFOOT_LOAD)
#undef SUREFOOT_LOAD
  for (int index = 1; complete && index < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; ++index) {
    const auto type = static_cast<Type>(index);
    api.to_variant[index] = api.get_variant_from_type_constructor(type);
    api.from_variant[index] = api.get_variant_to_type_constructor(type);
    api.contents[index] = api.variant_get_ptr_internal_getter(type);
    api.destroy[index] = api.variant_get_ptr_destructor(type);
  }
  return complete;
}

void log_error(const std::string& message) { api.print_error(message.c_str(), "Surefoot", "surefoot", 0, 1); }

void log_warning(const std::string& message) {
  api.print_warning(message.c_str(), "Surefoot", "surefoot", 0, 1);
}

}  // namespace surefoot::godot
