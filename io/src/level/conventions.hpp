#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "level/colliders.hpp"

namespace surefoot::io {

/// A node's custom properties. Each value is a list of words, as `true`, `0.5` or `water`, so that it does
/// not matter which type an editor chose to export.
using Extras = std::map<std::string, std::vector<std::string>>;

/// What a model says of one of its nodes.
struct NodeFacts {
  std::string name;
  std::string parent_name;
  std::string mesh_name;
  /// Whichever of the names may have a prefix such as `UCX_`.
  std::string unreal_name;
  bool has_mesh = false;
  /// With those that the node inherits: see `inherited`.
  Extras extras;
};

/// What a node of a model means for a level, by its name and its extras.
struct NodeRole {
  /// Neither it nor its children are imported.
  bool skipped = false;
  bool spawn = false;
  bool goal = false;
  /// Only its name makes it a spawn point or a goal.
  bool marker_by_name = false;
  /// Its mesh only shows the designer where the spawn point or goal is. A collider that it states still
  /// counts.
  bool marker_only = false;
  /// A name such as `Spawner_Enemy` is seldom the player's start, so it comes after the other spawn points.
  bool spawner = false;
  /// It has one of Godot's suffixes for static collision. In a file with any, the meshes that ask for nothing
  /// are decoration, as they are in Godot.
  bool godot_collider = false;
  /// Its name or extras say outright that it is a collider or a trigger.
  bool asks_for_collider = false;
  /// Its extras, or an ancestor's, describe a collider.
  bool styled = false;
  bool has_friction = false;
  ColliderForm form = ColliderForm::mesh;
  Part style;
};

NodeRole role_of(const NodeFacts& node);

/// The extras that pass to a node's children.
Extras inherited(Extras extras);

}  // namespace surefoot::io
