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
  /// The node is somewhere below a node with a name such as `Spawns`.
  bool in_spawn_folder = false;
  std::string mesh_name;
  /// The name to test for a prefix such as `UCX_`.
  std::string unreal_name;
  bool has_mesh = false;
  /// The node's extras, including the inherited ones. See `inherited`.
  Extras extras;
};

/// What a node of a model means for a level, by its name and its extras.
struct NodeRole {
  /// The node and its children are not imported.
  bool skipped = false;
  bool spawn = false;
  bool goal = false;
  /// The node is a spawn point or a goal only because of its name.
  bool marker_by_name = false;
  /// The node's mesh only shows the designer where the spawn point or goal is. A collider that the node
  /// states is still imported.
  bool marker_only = false;
  /// A name such as `Spawner_Enemy` or `Despawn` is rarely the player's start, so it is sorted after the
  /// other spawn points.
  bool spawner = false;
  /// The node has one of Godot's suffixes for static collision. In a file with such a node, unmarked meshes
  /// are decoration, as they are in Godot.
  bool godot_collider = false;
  /// The node's name or extras explicitly make it a collider or a trigger.
  bool asks_for_collider = false;
  /// The extras of the node or of an ancestor describe a collider.
  bool styled = false;
  bool has_friction = false;
  ColliderForm form = ColliderForm::mesh;
  Part style;
};

NodeRole role_of(const NodeFacts& node);
bool is_spawn_folder(std::string_view name);

/// The extras that a node's children inherit.
Extras inherited(Extras extras);

}  // namespace surefoot::io
