#pragma once

#include <array>
#include <string>

#include "abilities/traversal/route.hpp"

namespace surefoot::traversal {

/// One way of climbing, for ledges in one range of heights. docs/abilities/ledge-grab.md explains each key.
struct LedgeProfile {
  std::string name = "ledge";
  int enter_status = 0;
  double max_vertical_speed = 0;
  std::string last_state = "none";
  bool check_upwards = false;
  bool only_grounded = false;
  double forward_multiplier = 1;
  double height = 1.5;
  double ledge_exit_distance = 0.25;
  double min_depth = 0;
  double min_width = 0;
  double duration = 1;
  double exit_time = 0.9;
  std::array<double, 2> align_offset{};
  bool orient = true;
  double orient_smoothness = 10;
  Track root_motion{};
  bool additive_position = false;
  double height_speed = 0.5;
  double forward_speed = 0.5;
  Curve height_curve{{{0, 1}, {0.499, 1}, {0.5, 0}}};
  Curve forward_curve{{{0.5, 0}, {0.501, 1}, {1, 1}}};
  bool warp = true;

  /// `last_state` as a name, which is set when the settings are compiled. It is empty for none.
  Name coming_from{};

  void declare(Fields& fields);

  /// Whether an animation moves the character, and not the built-in path.
  [[nodiscard]] bool has_clip() const {
    return root_motion.host || !root_motion.keys.empty() || additive_position;
  }
  /// Whether the climb is steered to the route's landing.
  [[nodiscard]] bool lands() const { return warp || !has_clip(); }
  /// What the baked track and the additive curves have moved by a normalized time.
  [[nodiscard]] RootMotion clip_at(double time) const;
  /// Where the feet should be at a normalized time, in the ledge's frame. `from_host` is the host's root
  /// motion so far, and the built-in path waits until `aligned_at`.
  [[nodiscard]] Vec3 root_at(const Route& route, double time, Vec3 from_host, double aligned_at) const;
};

}  // namespace surefoot::traversal
