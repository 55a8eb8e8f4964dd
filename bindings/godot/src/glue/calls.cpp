#include "glue/calls.hpp"

#include "glue/classes.hpp"

namespace surefoot::godot {
namespace {

constexpr std::size_t max_method_arguments = 6;

/// It has no destructor, because a thread may end after the library has been unloaded.
struct ThreadCalls {
  int depth = 0;
  std::vector<Instance*>* freed = nullptr;
};
thread_local ThreadCalls thread_calls;

/// Converts an argument to its declared type, as GDScript would. Returns nothing if it cannot be converted.
std::optional<Variant> convert_argument(const Variant& given, const Property& declared) {
  if (declared.type == types::object) {
    const bool is_null = given.is_null() || (given.type() == types::object && given.id() == 0);
    return is_null || given.is_a(declared.class_name.c_str()) ? std::optional{given} : std::nullopt;
  }
  if (api.variant_can_convert_strict(given.type(), declared.type) == 0) {
    return std::nullopt;
  }
  Variant converted = Variant::make(declared.type, {given});
  return converted.is_null() ? std::nullopt : std::optional{std::move(converted)};
}

void log_wrong_type(const MethodInfo& method, const Property& declared, const Variant& given) {
  const bool is_freed = given.id() != 0 && given.handle() == nullptr;
  log_error(method.owner + "." + method.name + ": '" + declared.name + "' must be of type " +
            (declared.class_name.empty() ? type_name(declared.type) : declared.class_name) + ", not " +
            (is_freed ? "a freed object" : given.type_name()));
}

}  // namespace

CallScope::CallScope() { ++thread_calls.depth; }

CallScope::~CallScope() {
  ThreadCalls& calls = thread_calls;
  if (--calls.depth == 0 && calls.freed != nullptr) {
    const std::unique_ptr<std::vector<Instance*>> freed{std::exchange(calls.freed, nullptr)};
    for (Instance* instance : *freed) {
      delete instance;
    }
  }
}

void CallScope::dispose(Instance* instance) {
  const CallScope scope;
  instance->attach(nullptr);
  if (thread_calls.freed == nullptr) {
    thread_calls.freed = new std::vector<Instance*>;
  }
  thread_calls.freed->push_back(instance);
}

void call_with_variants(void* method, void* instance, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const CallScope scope;
  const MethodInfo& info = *static_cast<const MethodInfo*>(method);
  const std::size_t most = info.arguments.size();
  const std::size_t fewest = most - info.defaults.size();
  const auto size = static_cast<std::size_t>(count);
  if (size < fewest || size > most) {
    *error = {
        size < fewest ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
        0, static_cast<int>(size < fewest ? fewest : most)};
    return;
  }
  std::array<Variant, max_method_arguments> converted;
  std::array<const Variant*, max_method_arguments> arguments{};
  for (std::size_t i = 0; i < most; ++i) {
    const Property& declared = info.arguments[i];
    arguments[i] = i < size ? static_cast<const Variant*>(given[i]) : &info.defaults[i - fewest];
    if (declared.type == types::nil ||
        (declared.type == arguments[i]->type() && declared.type != types::object)) {
      continue;
    }
    std::optional<Variant> value = convert_argument(*arguments[i], declared);
    if (!value) {
      log_wrong_type(info, declared, *arguments[i]);
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, static_cast<int>(i), declared.type};
      return;
    }
    converted[i] = *std::move(value);
    arguments[i] = &converted[i];
  }
  error->error = GDEXTENSION_CALL_OK;
  *static_cast<Variant*>(result) = info.invoke(static_cast<Instance*>(instance), arguments);
}

void call_with_pointers(void* method, void* instance, const GDExtensionConstTypePtr* given,
                        GDExtensionTypePtr result) {
  const CallScope scope;
  const MethodInfo& info = *static_cast<const MethodInfo*>(method);
  std::array<Variant, max_method_arguments> values;
  std::array<const Variant*, max_method_arguments> arguments{};
  for (std::size_t i = 0; i < info.arguments.size(); ++i) {
    const Property& declared = info.arguments[i];
    // Godot has checked each type but an object's class. It may pass a null object as a null pointer.
    values[i] = given[i] != nullptr ? Variant{declared.type, given[i]} : Variant{};
    arguments[i] = &values[i];
    if (declared.type == types::object && !convert_argument(values[i], declared)) {
      log_wrong_type(info, declared, values[i]);
      return;
    }
  }
  Variant value = info.invoke(static_cast<Instance*>(instance), arguments);
  if (info.result && result != nullptr) {
    write_result(info.result->type, std::move(value), result);
  }
}

void write_result(Type type, Variant value, GDExtensionTypePtr result) {
  if (type == types::nil) {
    *static_cast<Variant*>(result) = std::move(value);
  } else if (type != types::object) {
    if (api.destroy[type] != nullptr) {
      api.destroy[type](result);
    }
    api.from_variant[type](result, &value);
  } else if (value.is_a("RefCounted")) {
    api.ref_set_object(result, value.handle());
  } else {
    *static_cast<Handle*>(result) = value.handle();
  }
}

}  // namespace surefoot::godot
