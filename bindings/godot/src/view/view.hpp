#pragma once

// The presentation layer, for the scripts of SurefootRig3D and SurefootCamera3D.
namespace surefoot::godot {

void register_rig_class();
void register_camera_class();

}  // namespace surefoot::godot
