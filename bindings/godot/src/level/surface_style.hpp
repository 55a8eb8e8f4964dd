#pragma once

#include "glue/variant.hpp"
#include "surefoot/collider.hpp"

namespace surefoot::godot {

/// What a node's groups and metadata say about its colliders.
struct SurfaceStyle {
  NameSet tags{};
  bool standable = true;
  bool one_way = false;
  double friction = 1;
  /// An area's kind of zone. An area with none is not mirrored.
  Name zone{};
  /// The zone's vector, in the node's own space.
  Vec3 vector{};
  /// The vector is in world space instead, as an area's direction of gravity is.
  bool vector_is_global = false;
  friend bool operator==(const SurfaceStyle&, const SurfaceStyle&) = default;
};

SurfaceStyle read_style(const Variant& node, bool is_area);
Zone zone_of(const SurfaceStyle& style, const Placement& placement);
/// The project's name for the lowest of these physics layers, or `default` if it has none.
Name layer_name(std::uint32_t bits);

}  // namespace surefoot::godot
