#pragma once

#include <optional>

#include "abilities/traversal/grip.hpp"

// The probes that find a ledge. docs/abilities/ledge-grab.md has a diagram.
namespace surefoot::traversal {

/// Heights and lengths that a ledge and its settings hold in millimetres stay under this (m).
inline constexpr double longest_probe = 10;

/// What counts as a ledge.
struct LedgeRules {
  NameSet layers{};
  NameSet tags{};
  double wall_front_angle = 135;
  double min_terrain_angle = 45;
  double wall_checker = 0.1;
  double min_depth = 0;
  double min_width = 0;

  /// The cosines of the two angles, once prepared.
  double least_upright = 0;
  double most_along_wall = 0;

  void declare(Fields& fields);
  void prepare();
};

/// Where to look for one.
struct LedgeWindow {
  Vec3 feet{};
  /// Level, and of unit length.
  Vec3 forward{};
  /// The lowest and highest top, above the feet.
  double low = 0;
  double high = 0;
  double reach = 0;
  /// Set: the top ray ends this far behind the wall's face, and not at the reach.
  std::optional<double> hand_depth{};
  bool check_upwards = false;
  /// Added to the rules' own.
  double min_depth = 0;
  double min_width = 0;
};

/// Widens a window that starts at the character by the last tick's rise or fall.
void cover_last_tick(const Context& context, LedgeWindow& window);

/// The most that a wall which leans away can add to the reach, for an edge this far above the feet.
double lean_allowance(const View& view, double height);

/// Whether a solid now lies on the edge where the hands are.
bool is_covered(const Context& context, const Handhold& grip);

struct Ledge {
  /// Unless it is empty, the rest means nothing.
  Refusal refusal{};
  /// On the edge.
  Handhold grip{};
  Vec3 top_normal{};
};

class LedgeSearch {
 public:
  /// `debug` may be null.
  LedgeSearch(const Context& context, const LedgeRules& rules, const DebugSink* debug);

  [[nodiscard]] Ledge find(LedgeWindow window) const;

 private:
  struct Line {
    const char* label;
    Colour colour;
    Colour colour_on_hit;
  };
  static constexpr Line top_line{"ledge.top", Colour::green, Colour::green};
  static constexpr Line ledge_line{"ledge.ledge", Colour::red, Colour::red};
  static constexpr Line wall_line{"ledge.wall", Colour::yellow, Colour::red};
  static constexpr Line upwards_line{"ledge.upwards", Colour::blue, Colour::blue};
  static constexpr Line floor_line{"ledge.depth_floor", Colour::magenta, Colour::magenta};
  static constexpr Line clearance_line{"ledge.depth_clearance", Colour::green, Colour::green};
  static constexpr Line width_line{"ledge.width", Colour::orange, Colour::orange};

  [[nodiscard]] std::optional<Hit> ray(const Line& line, Vec3 from, Vec3 move) const;
  [[nodiscard]] double reach_up_wall(const LedgeWindow& window) const;
  /// The distance to the first thing in the window, beyond `from`.
  [[nodiscard]] std::optional<double> face_in(const LedgeWindow& window, double from = 0) const;
  void draw_miss(const LedgeWindow& window) const;
  [[nodiscard]] Refusal check_above(const LedgeWindow& window, double face) const;
  [[nodiscard]] Refusal find_top(const LedgeWindow& window, double face, Hit& top) const;
  [[nodiscard]] Vec3 edge_of(const LedgeWindow& window, double face, const Hit& top) const;
  [[nodiscard]] std::optional<Hit> wall_under(const LedgeWindow& window, Vec3 edge) const;
  [[nodiscard]] Refusal check_wall(const LedgeWindow& window, const std::optional<Hit>& wall) const;
  [[nodiscard]] Refusal check_surface(const Surface& surface) const;
  [[nodiscard]] Refusal check_hands(const LedgeWindow& window, const Ledge& ledge) const;
  [[nodiscard]] bool is_on_stairs(const LedgeWindow& window, Vec3 edge) const;
  [[nodiscard]] bool has_top_at(const Line& line, const Ledge& ledge, Vec3 offset) const;
  [[nodiscard]] Refusal check_size(const LedgeWindow& window, const Ledge& ledge) const;

  const Context& context_;
  const LedgeRules& rules_;
  const DebugSink* debug_;
  Vec3 up_;
};

/// A top may be this much above or below its plane at the edge, and still be the same top (m).
inline constexpr double top_roughness = 0.15;

/// How much a plane with this normal rises over a level offset.
inline double rise_over(Vec3 normal, Vec3 up, Vec3 offset) { return -dot(normal, offset) / dot(normal, up); }

}  // namespace surefoot::traversal
