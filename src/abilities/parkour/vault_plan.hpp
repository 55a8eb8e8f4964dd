#pragma once

#include "abilities/parkour/shared.hpp"

namespace surefoot::parkour {

/// The way over an obstacle, in the WallFrame of the vault's handhold. It rises in an arc, crosses the top,
/// and comes down in an arc. Each arc is a few straight pieces, so the hull follows exactly what was swept.
struct VaultPath {
  static constexpr int arc_pieces = 6;
  static constexpr int last_node = 2 * arc_pieces + 1;

  /// The start, the two ends of the level part, and the end.
  std::array<Vec3f, 4> stops{};
  /// The times at which the last three are reached (s).
  std::array<float, 3> times{};

  [[nodiscard]] double duration() const { return times[2]; }

  [[nodiscard]] Vec3 node(int index) const {
    const bool rises = index <= arc_pieces;
    const double from_top =
        static_cast<double>(rises ? arc_pieces - index : index - arc_pieces - 1) / arc_pieces;
    const Vec3 top = stops[rises ? 1 : 2];
    const Vec3 way = Vec3(stops[rises ? 0 : 3]) - top;
    return top + Vec3{way.x, way.y * from_top, way.z} * from_top;
  }
  [[nodiscard]] double time_of(int index) const {
    return index <= arc_pieces ? static_cast<double>(times[0]) * index / arc_pieces
                               : times[1] + (duration() - times[1]) * (index - arc_pieces - 1) / arc_pieces;
  }
};

struct VaultMemory {
  /// A point on the obstacle's top, and the yaw of the direction of travel.
  Handhold grip{};
  /// The time along the path, and the time since the start. They differ only with root motion (s).
  double time = 0;
  double clock = 0;
  VaultPath path{};
  /// The speed with which the character leaves (m/s).
  float speed = 0;
  /// It is 1 if the path ends on a floor.
  std::uint8_t is_hurdle = 0;
  std::uint8_t is_blocked = 0;
  std::array<std::uint8_t, 6> unused{};
};

struct VaultLimits {
  double min_height = 0.4;
  double max_height = 1.25;
  double max_depth = 0.6;
  double max_angle = 50;
  double reach = 0.6;
  double lead_time = 0.2;
  double min_speed = 3;
  double climb_speed = 4.5;
  bool needs_floor = false;
  NameSet tags{};
};

/// Measures the obstacle ahead, and finds a way over it.
Refusal plan_vault(const Context& context, const VaultLimits& limits, VaultMemory& vault);

}  // namespace surefoot::parkour
