#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/io/level.hpp"

namespace surefoot::io {

/// A node's custom properties. Each value is a list of words, as `true`, `0.5` or `water`, so that it does
/// not matter which type an editor chose to export.
using Extras = std::map<std::string, std::vector<std::string>>;

enum class ColliderForm : std::uint8_t { none, mesh, box, convex };

/// What a node of a model means for a level, by its name and its extras.
struct NodeRole {
  /// Neither it nor its children are imported.
  bool skipped = false;
  bool spawn = false;
  bool goal = false;
  /// It has one of Godot's collision suffixes. In a file with any, the meshes that ask for nothing are
  /// decoration, as they are in Godot.
  bool godot_collider = false;
  /// Its name or extras, or an ancestor's extras, ask for a collider.
  bool marked = false;
  ColliderForm form = ColliderForm::mesh;
  Part style;
};

/// `extras` includes what the node inherits: see `inherited`.
NodeRole role_of(std::string_view name, const Extras& extras, bool has_mesh);

/// The extras that pass to a node's children.
Extras inherited(Extras extras);

}  // namespace surefoot::io
