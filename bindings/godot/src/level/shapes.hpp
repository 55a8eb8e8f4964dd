#pragma once

#include <optional>

#include "glue/variant.hpp"
#include "surefoot/shape.hpp"

namespace surefoot::godot {

struct MirroredShape {
  Shape shape;
  /// Where the shape lies in the space of the Shape3D.
  Pose offset{};
  bool one_sided = false;
};

/// Converts a Shape3D, with a stretch baked into it. The result is empty for a shape that has nothing to
/// collide with, such as a ray or a mesh with no faces.
Result<std::optional<MirroredShape>> mirror_shape(const Variant& resource, const Basis& stretch);

}  // namespace surefoot::godot
