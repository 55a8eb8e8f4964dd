#include "glue/classes.hpp"

#include <algorithm>

#include "glue/calls.hpp"
#include "glue/engine.hpp"

namespace surefoot::godot {
namespace {

std::vector<std::unique_ptr<ClassInfo>> classes;

/// Properties in the form that Godot takes. It owns their strings.
class PropertyList {
 public:
  explicit PropertyList(std::span<const Property> properties) {
    for (const Property& property : properties) {
      infos_.push_back({property.type, names_.emplace_back(property.name).pointer(),
                        names_.emplace_back(property.class_name).pointer(), property.hint,
                        texts_.emplace_back(property.hint_text).contents(),
                        property.usage | (property.type == types::nil ? usages::any_type : 0)});
    }
    // Godot hands the list back to be freed, so a spare entry at its end leads back to this object.
    infos_.push_back({.name = this});
  }

  GDExtensionPropertyInfo* data() { return infos_.data(); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(infos_.size() - 1); }
  static PropertyList* owner_of(const GDExtensionPropertyInfo* list, std::uint32_t size) {
    return static_cast<PropertyList*>(list[size].name);
  }

 private:
  std::deque<StringName> names_;
  std::deque<Variant> texts_;
  std::vector<GDExtensionPropertyInfo> infos_;
};

Instance& instance_at(void* instance) { return *static_cast<Instance*>(instance); }

Handle create_instance(void* class_info, GDExtensionBool finish) {
  static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
  const ClassInfo& info = *static_cast<const ClassInfo*>(class_info);
  Handle object = api.classdb_construct_object2(StringName{info.parent}.pointer());
  Instance* instance = info.make();
  instance->attach(object);
  api.object_set_instance(object, StringName{info.name}.pointer(), instance);
  api.object_set_instance_binding(object, api.library, instance, &no_callbacks);
  if (finish != 0) {
    engine::notification.call(object, std::int64_t{engine::notifications::post_initialize}, false);
  }
  return object;
}

GDExtensionBool give_property(std::optional<Variant> value, GDExtensionVariantPtr result) {
  if (value) {
    *static_cast<Variant*>(result) = *value;
  }
  return value ? 1 : 0;
}

void add_property_callbacks(GDExtensionClassCreationInfo5& callbacks) {
  callbacks.set_func = [](void* self, const void* name, const void* value) -> GDExtensionBool {
    const CallScope scope;
    return instance_at(self).set_property({types::name, name}, *static_cast<const Variant*>(value)) ? 1 : 0;
  };
  callbacks.get_func = [](void* self, const void* name, void* result) {
    return give_property(instance_at(self).get_property({types::name, name}), result);
  };
  callbacks.property_can_revert_func = [](void* self, const void* name) -> GDExtensionBool {
    return instance_at(self).default_of_property({types::name, name}) ? 1 : 0;
  };
  callbacks.property_get_revert_func = [](void* self, const void* name, void* result) {
    return give_property(instance_at(self).default_of_property({types::name, name}), result);
  };
  callbacks.get_property_list_func = [](void* self, std::uint32_t* size) -> const GDExtensionPropertyInfo* {
    auto* list = new PropertyList{instance_at(self).list_properties()};
    *size = list->size();
    return list->data();
  };
  callbacks.free_property_list_func = [](void* /*self*/, const GDExtensionPropertyInfo* list,
                                         std::uint32_t size) { delete PropertyList::owner_of(list, size); };
}

/// The only virtual method of the engine's that the add-on overrides is `_get_configuration_warnings`.
void add_virtual_callbacks(GDExtensionClassCreationInfo5& callbacks) {
  callbacks.get_virtual_call_data_func = [](void* class_info, const void* name, std::uint32_t /*hash*/) {
    return Variant{types::name, name}.text() == "_get_configuration_warnings" ? class_info : nullptr;
  };
  callbacks.call_virtual_with_data_func = [](void* self, const void* /*name*/, void* /*class_info*/,
                                             const GDExtensionConstTypePtr* /*arguments*/, void* result) {
    const CallScope scope;
    write_result(types::strings, instance_at(self).configuration_warnings(), result);
  };
}

std::vector<GDExtensionClassMethodArgumentMetadata> no_metadata(const MethodInfo& info) {
  return std::vector<GDExtensionClassMethodArgumentMetadata>(info.arguments.size());
}

}  // namespace

ClassBuilder::ClassBuilder(ClassInfo info)
    : info_{classes.emplace_back(std::make_unique<ClassInfo>(std::move(info))).get()} {
  GDExtensionClassCreationInfo5 callbacks{};
  callbacks.class_userdata = info_;
  callbacks.is_exposed = info_->summary.empty() ? 0 : 1;
  callbacks.is_abstract = info_->make == nullptr ? 1 : 0;
  callbacks.create_instance_func = info_->make != nullptr ? create_instance : nullptr;
  callbacks.free_instance_func = [](void* /*class_info*/, void* self) {
    CallScope::dispose(&instance_at(self));
  };
  callbacks.notification_func = [](void* self, std::int32_t notification, GDExtensionBool /*reversed*/) {
    const CallScope scope;
    instance_at(self).notify(notification);
  };
  add_virtual_callbacks(callbacks);
  if (info_->has_own_properties) {
    add_property_callbacks(callbacks);
  }
  api.classdb_register_extension_class5(api.library, StringName{info_->name}.pointer(),
                                        StringName{info_->parent}.pointer(), &callbacks);
}

void ClassBuilder::add_method(MethodInfo info, std::string_view signature, const char* help,
                              std::initializer_list<Variant> defaults) {
  const auto next_word = [&signature] {
    const std::string_view word = signature.substr(0, signature.find(' '));
    signature.remove_prefix(std::min(word.size() + 1, signature.size()));
    return std::string{word};
  };
  MethodInfo& kept = info_->methods.emplace_back(std::move(info));
  kept.owner = info_->name;
  kept.name = next_word();
  kept.help = help;
  kept.defaults.assign(defaults);
  for (Property& argument : kept.arguments) {
    argument.name = next_word();
  }
  std::vector<GDExtensionVariantPtr> default_pointers;
  for (Variant& value : kept.defaults) {
    default_pointers.push_back(&value);
  }
  const StringName name{kept.name};
  PropertyList result{std::array{kept.result.value_or(Property{})}};
  PropertyList arguments{kept.arguments};
  auto metadata = no_metadata(kept);
  const GDExtensionClassMethodInfo method{
      .name = name.pointer(),
      .method_userdata = &kept,
      .call_func = call_with_variants,
      .ptrcall_func = call_with_pointers,
      .method_flags =
          GDEXTENSION_METHOD_FLAG_NORMAL | (kept.is_static ? unsigned{GDEXTENSION_METHOD_FLAG_STATIC} : 0U),
      .has_return_value = static_cast<GDExtensionBool>(kept.result.has_value()),
      .return_value_info = result.data(),
      .argument_count = arguments.size(),
      .arguments_info = arguments.data(),
      .arguments_metadata = metadata.data(),
      .default_argument_count = static_cast<std::uint32_t>(default_pointers.size()),
      .default_arguments = default_pointers.data()};
  api.classdb_register_extension_class_method(api.library, StringName{info_->name}.pointer(), &method);
}

void ClassBuilder::add_property(MethodInfo getter, MethodInfo setter, Property property, const char* help) {
  property.type = setter.arguments.front().type;
  property.class_name = setter.arguments.front().class_name;
  const PropertyInfo info{property, help, "set_" + property.name, "get_" + property.name};
  add_method(std::move(getter), info.getter, "", {});
  add_method(std::move(setter), info.setter + " value", "", {});
  api.classdb_register_extension_class_property(
      api.library, StringName{info_->name}.pointer(), PropertyList{std::array{property}}.data(),
      StringName{info.setter}.pointer(), StringName{info.getter}.pointer());
  info_->properties.push_back(info);
}

void ClassBuilder::signal(const std::string& name, std::vector<Property> arguments, const char* help) {
  PropertyList list{arguments};
  api.classdb_register_extension_class_signal(api.library, StringName{info_->name}.pointer(),
                                              StringName{name}.pointer(), list.data(), list.size());
  info_->signals.push_back({info_->name, name, help, std::move(arguments)});
}

void ClassBuilder::hook(const char* name, std::vector<Property> arguments, std::optional<Property> result,
                        const char* help) {
  const MethodInfo& kept = info_->hooks.emplace_back(
      MethodInfo{info_->name, name, help, std::move(arguments), {}, std::move(result)});
  const StringName own_name{name};
  PropertyList results{std::array{kept.result.value_or(Property{})}};
  results.data()->usage = usages::stored | usages::shown;
  PropertyList list{kept.arguments};
  auto metadata = no_metadata(kept);
  const GDExtensionClassVirtualMethodInfo method{.name = own_name.pointer(),
                                                 .method_flags = GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                                 .return_value = *results.data(),
                                                 .argument_count = list.size(),
                                                 .arguments = list.data(),
                                                 .arguments_metadata = metadata.data()};
  api.classdb_register_extension_class_virtual_method(api.library, StringName{info_->name}.pointer(),
                                                      &method);
}

Variant create_own(std::string_view class_name) {
  for (const auto& info : classes) {
    if (info->name == class_name) {
      return Variant::of_object(create_instance(info.get(), 1));
    }
  }
  return {};
}

void unregister_class(std::string_view class_name) {
  api.classdb_unregister_extension_class(api.library, StringName{class_name}.pointer());
  std::erase_if(classes, [name = std::string{class_name}](const auto& info) { return info->name == name; });
}

void unregister_classes() {
  while (!classes.empty()) {
    unregister_class(classes.back()->name);
  }
}

const std::vector<std::unique_ptr<ClassInfo>>& registered_classes() { return classes; }

}  // namespace surefoot::godot
