#pragma once

#include <optional>

#include "surefoot/ledge.hpp"

// The probes that find a ledge. docs/abilities/ledge-grab.md has a diagram.
namespace surefoot::traversal {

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
  [[nodiscard]] bool has_step_above(const LedgeWindow& window, Vec3 edge, double reach) const;
  [[nodiscard]] bool is_on_stairs(const LedgeWindow& window, Vec3 edge) const;
  [[nodiscard]] bool has_top_at(const Line& line, const Ledge& ledge, Vec3 offset) const;
  [[nodiscard]] Refusal check_size(const LedgeWindow& window, const Ledge& ledge) const;

  const Context& context_;
  const LedgeRules& rules_;
  const DebugSink* debug_;
  Vec3 up_;
};

/// Whether a hull is a long body. The web core module has none.
inline bool has_length([[maybe_unused]] const Hull& hull) {
#ifdef SUREFOOT_WEB_CORE
  return false;
#else
  return hull.length > 0;
#endif
}

/// The distance in plan from a hull's position to the axis of its front end.
inline double front_distance(const Hull& hull) {
  return has_length(hull) ? hull.length / 2 - hull.radius : 0;
}

/// The feet from which a ledge is looked for. For a long body, they are those of its front end.
inline Vec3 front_feet(const View& view) {
  const CharacterState& state = view.state();
  return has_length(state.hull())
             ? state.position + rotate(state.frame, front_offset(state.hull(), state.attitude()))
             : state.position;
}

/// A top may be this much above or below its plane at the edge, and still be the same top (m).
inline constexpr double top_roughness = 0.15;

/// How much a plane with this normal rises over a level offset.
inline double rise_over(Vec3 normal, Vec3 up, Vec3 offset) { return -dot(normal, offset) / dot(normal, up); }

}  // namespace surefoot::traversal
