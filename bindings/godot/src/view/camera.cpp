#include "surefoot/presentation/camera.hpp"

#include "body/body.hpp"
#include "view/view.hpp"

namespace surefoot::godot {
namespace {

/// SurefootCameraSolver.
class CameraSolver final : public Instance {
 public:
  Dictionary update(const NodeValue& node, double dt, const Dictionary& wanted) {
    const std::optional<Body::Drawn> drawn = Body::drawn(node, dt);
    if (!drawn) {
      return {};
    }
    presentation::CameraInput input;
    for (const auto& [key, angle] : {std::pair{"yaw", &input.yaw}, std::pair{"pitch", &input.pitch}}) {
      if (const std::optional<double> radians = number_in(wanted, key)) {
        *angle = to_degrees(*radians);
      }
    }
    input.distance = number_in(wanted, "distance");
    input.aspect = number_in(wanted, "aspect").value_or(input.aspect);
    input.near_plane = number_in(wanted, "near").value_or(input.near_plane);
    if (const Variant point = wanted["lock_on"]; !point.is_null()) {
      input.lock_on = point.vector3();
    }
    const presentation::CameraView& view =
        camera_.update(*drawn->character, drawn->world, drawn->frame, input);
    return Dictionary{Variant::of_pairs({{"transform", transform_of(view.pose)},
                                         {"fov", view.fov},
                                         {"near", view.near_plane},
                                         {"fade", view.fade},
                                         {"yaw", to_radians(view.yaw)},
                                         {"pitch", to_radians(view.pitch)},
                                         {"cut", view.cut}})};
  }

  void cut() { camera_.cut(); }

 private:
  static std::optional<double> number_in(const Dictionary& dictionary, const char* key) {
    const Variant value = dictionary[key];
    return value.is_null() ? std::nullopt : std::optional{value.number()};
  }

  presentation::Camera camera_;
};

}  // namespace

void register_camera_class() {
  ClassBuilder builder{{
      .name = "SurefootCameraSolver",
      .parent = "RefCounted",
      .summary = "Finds the place for a character's camera.",
      .description = "[SurefootCamera3D] is built on it. Use it directly to drive a camera add-on.",
      .make = make_instance<CameraSolver>,
  }};
  builder.method<&CameraSolver::update>(
      "update body delta input",
      "Call it once in each drawn frame, with a [SurefootBody3D]. The input may have [code]yaw[/code], "
      "[code]pitch[/code], [code]distance[/code], [code]aspect[/code], [code]near[/code] and the point "
      "[code]lock_on[/code]. The result has [code]transform[/code], [code]fov[/code], [code]near[/code], "
      "[code]fade[/code], [code]yaw[/code], [code]pitch[/code] and [code]cut[/code]. It is empty if the body "
      "cannot be shown.");
  builder.method<&CameraSolver::cut>("cut", "Makes the next update jump to where the camera would settle.");
}

}  // namespace surefoot::godot
