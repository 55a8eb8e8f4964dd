#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/fields.hpp"
#include "surefoot/motor.hpp"

namespace surefoot {

/// How much of a mover's velocity a character keeps when it leaves.
enum class Inherit : std::uint8_t { all, up, none };

/// Something carried, such as a head or a pack, that needs room when the character stands up.
struct ExtraShape {
  std::string name;
  Hull hull{HullShape::sphere, 0.15, 0.5};
  /// The shape's centre, relative to the standing character's feet and in the character's own space.
  Vec3 offset{};

  void declare(Fields& fields);
};

/// The compiled `camera` settings. Only the presentation layer reads them.
struct CameraSettings {
  /// It is 0 for a first-person camera.
  double distance = 4;
  double shoulder = 0;
  double tilt = 12;
  double fov = 60;
  double smoothing = 12;
};

/// The compiled `body`, `hull`, `motor`, `ground`, `view`, `camera` and `input` settings. See
/// docs/reference/settings.md.
struct CoreSettings {
  Motor motor{};
  double gravity = 30;
  double max_fall_speed = 55;
  Vec3 up{0, 1, 0};
  NameSet solid_layers{};
  std::optional<double> kill_height{};
  bool respawn = false;
  Inherit inherit_velocity = Inherit::all;
  double eye_level = 0.92;
  double step_smoothing = 15;
  double long_press_time = 0.5;
  double tap_time = 0.2;
  double double_press_time = 0.3;
  std::vector<ExtraShape> extra;
  /// The other settings have been scaled by this already.
  double scale = 1;
  double weight = 80;
  bool gives_way = false;
  CameraSettings camera{};

  void declare(Fields& fields);
  Status prepare();
};

}  // namespace surefoot
