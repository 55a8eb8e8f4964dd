#pragma once

#include "glue/variant.hpp"
#include "surefoot/debug.hpp"

namespace surefoot::godot {

/// Draws a character's hull, contacts and probes as lines.
class DebugLines {
 public:
  /// `frame` turns +Y to the character's up, and `attitude` is a long body's.
  void add(const DebugShape& shape, const Quat& frame, const Attitude& attitude = {});
  /// Replaces the last drawing with what has been added since. The lines are in world space, or else in the
  /// body's own.
  void show(const Variant& body, bool in_world_space);
  void hide();

 private:
  struct Line {
    Vec3 from;
    Vec3 to;
    Colour colour;
  };

  void add_hull(const Hull& hull, const Pose& feet, Colour colour);
  Variant make_node(const Variant& body, bool in_world_space);

  std::vector<Line> lines_;
  ObjectId node_ = 0;
};

}  // namespace surefoot::godot
