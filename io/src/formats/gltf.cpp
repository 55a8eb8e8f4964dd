// Decides what each node of a glTF scene is to a level: a collider, a spawn point, a goal or decoration.

#include <set>

#include "formats/formats.hpp"
#include "formats/gltf_extensions.hpp"
#include "formats/gltf_physics.hpp"
#include "level/conventions.hpp"
#include "level/unreal_names.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using gltf::Json;

struct PlacedNode {
  std::uint64_t index = 0;
  Affine to_world;
  NodeRole role;
  std::vector<gltf::StatedCollider> stated;
  /// The node that supplies the name. For an unnamed mesh this is the parent, and otherwise the node itself.
  std::uint64_t owner = 0;
  /// The name used for Unreal's convention: the node's name or, if it has none, its mesh's name.
  std::string unreal_name;
};

/// What a node inherits from its parent.
struct Parent {
  const Json& node;
  std::uint64_t index = 0;
  Affine to_world;
  Extras extras;
  bool is_spawn_folder = false;
};

void add_extras(const Json& owner, Extras& extras) {
  const Json& own = gltf::member(owner, "extras");
  for (auto entry = own.begin(); own.is_object() && entry != own.end(); ++entry) {
    if (entry->is_null() || entry->is_object()) {
      continue;
    }
    std::vector<std::string>& words = extras[lower_case(trimmed(entry.key()))] = {};
    for (const Json& value : *entry) {
      words.push_back(value.is_string() ? std::string{trimmed(value.get<std::string>())} : value.dump());
    }
  }
}

bool is_unnamed_mesh(const Json& node) { return node.contains("mesh") && gltf::text(node, "name").empty(); }

std::string node_label(std::uint64_t index, std::string_view name) {
  return fmt::format("node {} \"{}\"", index, excerpt(name));
}

class GltfReader {
 public:
  GltfReader(gltf::File& file, LevelBuilder& out)
      : file_{&file},
        out_{&out},
        transforms_{file},
        meshes_{file, transforms_, out},
        physics_{file, transforms_, meshes_, out},
        seen_(gltf::list(file.root(), "nodes").size()) {
    const Json& required = gltf::list(file.root(), "extensionsRequired");
    quantized_ = std::find(required.begin(), required.end(), "KHR_mesh_quantization") != required.end();
  }

  void read() {
    const Json no_node;
    for (const std::uint64_t root : gltf::root_nodes(*file_)) {
      visit(root, {no_node}, 0);
    }
    apply_unreal_names();
    for (const PlacedNode& node : nodes_) {
      has_godot_colliders_ = has_godot_colliders_ || node.role.godot_collider;
      for (const gltf::StatedCollider& stated : node.stated) {
        has_stated_solids_ = has_stated_solids_ || !stated.trigger;
        if (stated.mesh_node) {
          geometry_nodes_.insert(*stated.mesh_node);
        }
      }
    }
    for (const PlacedNode& node : nodes_) {
      within(node_label(node.index, node.role.style.name), [&] { add(node); });
    }
    for (const PlacedNode& node : nodes_) {
      if (node.role.spawn && node.role.spawner) {
        within(node_label(node.index, node.role.style.name), [&] { add_spawn(node); });
      }
    }
  }

 private:
  /// To quantize a mesh, gltfpack moves it to an unnamed child node, which scales it back.
  [[nodiscard]] bool had_mesh(const Json& node) const {
    const Json& children = gltf::list(node, "children");
    return quantized_ && std::any_of(children.begin(), children.end(), [&](const Json& child) {
             return is_unnamed_mesh(file_->item("nodes", gltf::as_whole(child, "children")));
           });
  }

  PlacedNode place(std::uint64_t index, const Parent& parent) {
    const Json& node = file_->item("nodes", index);
    const bool has_mesh = node.contains("mesh");
    const bool for_parent = is_unnamed_mesh(node) && parent.node.is_object() && !parent.node.contains("mesh");
    NodeFacts facts{.name = gltf::text(for_parent ? parent.node : node, "name"),
                    .in_spawn_folder = parent.is_spawn_folder,
                    .has_mesh = has_mesh || had_mesh(node),
                    .extras = parent.extras};
    if (has_mesh) {
      const Json& mesh = file_->item("meshes", gltf::whole(node, "mesh"));
      facts.mesh_name = gltf::text(mesh, "name");
      add_extras(mesh, facts.extras);
    }
    if (for_parent && quantized_) {
      add_extras(parent.node, facts.extras);
    }
    add_extras(node, facts.extras);
    if (!gltf::extension(node, "OMI_spawn_point").is_null()) {
      facts.extras.try_emplace("spawn", std::vector<std::string>{"true"});
    }
    const bool by_mesh_name =
        is_unnamed_mesh(node) && !facts.mesh_name.empty() && !(for_parent && quantized_);
    facts.unreal_name = by_mesh_name ? facts.mesh_name : facts.name;
    PlacedNode placed{.index = index,
                      .to_world = parent.to_world * gltf::local_transform(node),
                      .role = role_of(facts),
                      .owner = for_parent && !by_mesh_name ? parent.index : index,
                      .unreal_name = facts.unreal_name};
    if (for_parent && quantized_) {
      placed.role.spawn = placed.role.goal = false;
    }
    if (!placed.role.skipped) {
      placed.stated = physics_.colliders_of(node, parent.node);
    }
    return placed;
  }

  void visit(std::uint64_t index, const Parent& parent, std::size_t depth) {
    const Json& node = file_->item("nodes", index);
    if (seen_[index]) {
      fail("node {} is in a cycle, or has two parents", index);
    }
    if (depth == gltf::max_node_depth) {
      fail("its nodes are nested more than {} deep", gltf::max_node_depth);
    }
    seen_[index] = true;
    const PlacedNode placed =
        within(node_label(index, gltf::text(node, "name")), [&] { return place(index, parent); });
    if (placed.role.skipped) {
      return;
    }
    const std::size_t own = nodes_.size();
    nodes_.push_back(placed);
    if (!placed.stated.empty()) {
      replaced_.insert(index);
    }
    Extras extras = parent.extras;
    add_extras(node, extras);
    const bool holds_spawns =
        is_spawn_folder(gltf::text(node, "name")) || (parent.is_spawn_folder && placed.role.spawn);
    const Parent as_parent{node, index, placed.to_world, inherited(std::move(extras)), holds_spawns};
    for (const Json& child : gltf::list(node, "children")) {
      visit(gltf::as_whole(child, "children"), as_parent, depth + 1);
    }
    // A node named `Spawns` with spawn points below it only groups them. The same holds for goals.
    NodeRole& role = nodes_[own].role;
    for (std::size_t below = own + 1; role.marker_by_name && below < nodes_.size(); ++below) {
      role.spawn = role.spawn && !nodes_[below].role.spawn;
      role.goal = role.goal && !nodes_[below].role.goal;
      // A name such as `SpawnRoom` may only group the meshes of a room.
      role.spawner = role.spawner || file_->item("nodes", nodes_[below].index).contains("mesh");
    }
  }

  void apply_unreal_names() {
    std::vector<PlacedNode*> with_mesh;
    std::vector<NamedMesh> names;
    for (PlacedNode& node : nodes_) {
      if (file_->item("nodes", node.index).contains("mesh")) {
        with_mesh.push_back(&node);
        names.push_back({node.unreal_name, node.to_world.origin});
      }
    }
    const std::vector<std::optional<std::size_t>> targets = find_replaced_meshes(names, *out_);
    for (std::size_t at = 0; at < targets.size(); ++at) {
      if (!targets[at]) {
        continue;
      }
      const PlacedNode& target = *with_mesh[*targets[at]];
      replaced_.insert(target.owner);
      // The collider replaces that mesh, so it inherits the mesh's layer, tags and zone unless it has its
      // own.
      if (NodeRole& role = with_mesh[at]->role; !role.styled) {
        const std::string name = role.style.name;
        role.style = target.role.style;
        role.style.name = name;
      }
    }
  }

  void add_spawn(const PlacedNode& placed) {
    out_->add_spawn({placed.to_world.origin, yaw_of(-placed.to_world.z), placed.role.style.name});
  }

  void add_stated(const PlacedNode& placed) {
    for (const gltf::StatedCollider& stated : placed.stated) {
      Part style = placed.role.style;
      style.collider.trigger = style.collider.trigger || stated.trigger;
      if (stated.friction && !placed.role.has_friction) {
        style.collider.friction = *stated.friction;
      }
      physics_.add(stated, placed.index, placed.to_world, style);
    }
  }

  /// Whether a stated collider or trigger takes its shape from this node, or from one above it.
  bool is_stated_geometry(std::uint64_t node) {
    if (geometry_nodes_.empty()) {
      return false;
    }
    const std::vector<std::uint64_t> path = transforms_.path_up(node);
    return std::any_of(path.begin(), path.end(),
                       [&](std::uint64_t step) { return geometry_nodes_.contains(step); });
  }

  void add_mesh(const PlacedNode& placed, const Json& node) {
    const NodeRole& role = placed.role;
    if (!role.asks_for_collider && is_stated_geometry(placed.index)) {
      return;
    }
    if (has_stated_solids_ && !role.asks_for_collider) {
      out_->add_hint("it states its colliders in a physics extension, so its other meshes do not collide");
    } else if (has_godot_colliders_ && !role.asks_for_collider && !role.styled) {
      out_->add_hint(
          "some meshes have a -col suffix, so those with no suffix or extras do not collide, as in Godot");
    } else {
      const gltf::PlacedMesh found = meshes_.of_node(node, placed.to_world);
      for (const Affine& instance : found.places) {
        add_collider(*out_, found.mesh, role.form, instance, role.style);
      }
    }
  }

  void add(const PlacedNode& placed) {
    const Json& node = file_->item("nodes", placed.index);
    const NodeRole& role = placed.role;
    if (role.spawn && !role.spawner) {
      add_spawn(placed);
    }
    if (role.goal) {
      out_->add_goal({placed.to_world.origin, 1, role.style.name});
    }
    if (role.form == ColliderForm::none || (role.marker_only && placed.stated.empty())) {
      return;
    }
    if (!placed.stated.empty()) {
      add_stated(placed);
    } else if (node.contains("mesh")) {
      if (!replaced_.contains(placed.owner)) {
        add_mesh(placed, node);
      }
    } else if (role.style.collider.trigger && gltf::list(node, "children").empty()) {
      // An empty node that is a zone fills the cube that an editor draws for it.
      add_collider(*out_, {{{-1, -1, -1}, {1, 1, 1}}}, ColliderForm::box, placed.to_world, role.style);
    }
  }

  gltf::File* file_;
  LevelBuilder* out_;
  gltf::NodeTransforms transforms_;
  gltf::MeshReader meshes_;
  gltf::PhysicsReader physics_;
  std::vector<bool> seen_;
  std::vector<PlacedNode> nodes_;
  /// The nodes whose triangles are replaced by a stated collider, or by one with an Unreal name.
  std::set<std::uint64_t> replaced_;
  std::set<std::uint64_t> geometry_nodes_;
  bool quantized_ = false;
  bool has_godot_colliders_ = false;
  bool has_stated_solids_ = false;
};

}  // namespace

void read_gltf(std::string_view bytes, const std::string& path, const FileSource& files, LevelBuilder& out) {
  gltf::File file{bytes, path, files};
  gltf::check_required_extensions(file);
  GltfReader{file, out}.read();
}

}  // namespace surefoot::io
