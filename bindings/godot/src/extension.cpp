// The library's entry point.
#include "body/body.hpp"
#include "glue/engine.hpp"
#include "navigation/navigation.hpp"
#include "settings/script_ability.hpp"
#include "view/view.hpp"

namespace surefoot::godot {
namespace {

constexpr const char* editor_plugin_class = "SurefootEditorPlugin";

/// Installs the inspector's additions, so that a user has no plug-in to enable.
class EditorPlugin final : public Instance {
 public:
  void notify(int notification) override {
    if (notification == engine::notifications::enter_tree) {
      const Variant script =
          Variant::singleton("ResourceLoader").call("load", addon_folder() + "/editor/inspector.gd");
      inspector_ = script.call("new");
      if (inspector_.handle() != nullptr) {
        self().call("add_inspector_plugin", inspector_);
      }
    } else if (notification == engine::notifications::exit_tree && inspector_.handle() != nullptr) {
      self().call("remove_inspector_plugin", std::exchange(inspector_, {}));
    }
  }

 private:
  static std::string addon_folder() {
    for (const Variant& path :
         Variant::singleton("GDExtensionManager").call("get_loaded_extensions").items()) {
      if (path.text().ends_with("/surefoot.gdextension")) {
        return path.call("get_base_dir").text();
      }
    }
    return "res://addons/surefoot";
  }

  Variant inspector_;
};

void call_editor(const char* function) {
  reinterpret_cast<GDExtensionInterfaceEditorAddPlugin>(api.find(function))(
      StringName{editor_plugin_class}.pointer());
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    register_ability_classes();
    SettingsResource::register_class();
    register_level_classes();
    Body::register_class();
    register_rig_class();
    register_camera_class();
    Navigation::register_class();
    register_follower_class();
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && is_in_editor()) {
    publish_reference();
    ClassBuilder{
        {.name = editor_plugin_class, .parent = "EditorPlugin", .make = make_instance<EditorPlugin>}};
    call_editor("editor_add_plugin");
  }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    close_levels();
    unregister_classes();
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR &&
             registered_classes().back()->name == editor_plugin_class) {
    call_editor("editor_remove_plugin");
    unregister_class(editor_plugin_class);
  }
}

}  // namespace
}  // namespace surefoot::godot

#ifdef _WIN32
#define SUREFOOT_EXPORT __declspec(dllexport)
#else
#define SUREFOOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" SUREFOOT_EXPORT GDExtensionBool surefoot_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                               GDExtensionClassLibraryPtr library,
                                                               GDExtensionInitialization* initialization) {
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, surefoot::godot::initialize,
                     surefoot::godot::deinitialize};
  return surefoot::godot::load_api(find, library) ? 1 : 0;
}
