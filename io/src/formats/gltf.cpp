#include <numeric>

#include "formats/draco.hpp"
#include "formats/formats.hpp"
#include "formats/gltf_file.hpp"
#include "level/conventions.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using gltf::Json;

constexpr std::uint64_t triangle_list = 4;
constexpr std::uint64_t triangle_strip = 5;
constexpr std::uint64_t triangle_fan = 6;
constexpr std::size_t max_node_depth = 512;

struct PlacedNode {
  std::uint64_t index = 0;
  Affine to_world;
  NodeRole role;
};

Vec3 vector_at(const std::vector<double>& values, std::size_t first) {
  return {values[first], values[first + 1], values[first + 2]};
}

Quat rotation_at(const std::vector<double>& values, std::size_t first) {
  return normalized(Quat{values[first], values[first + 1], values[first + 2], values[first + 3]});
}

Affine transform_of(const Json& node) {
  if (node.contains("matrix")) {
    const std::vector<double> m = gltf::numbers(node, "matrix", std::vector<double>(16));
    return {vector_at(m, 0), vector_at(m, 4), vector_at(m, 8), vector_at(m, 12)};
  }
  return Affine::from({vector_at(gltf::numbers(node, "translation", {0, 0, 0}), 0),
                       rotation_at(gltf::numbers(node, "rotation", {0, 0, 0, 1}), 0)},
                      vector_at(gltf::numbers(node, "scale", {1, 1, 1}), 0));
}

void add_extras(const Json& owner, Extras& extras) {
  const Json& own = gltf::member(owner, "extras");
  for (auto entry = own.begin(); own.is_object() && entry != own.end(); ++entry) {
    if (entry->is_null() || entry->is_object()) {
      continue;
    }
    std::vector<std::string>& words = extras[lower_case(entry.key())] = {};
    for (const Json& value : *entry) {
      words.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
}

std::vector<std::uint32_t> triangles_of(std::vector<std::uint32_t> order, std::uint64_t mode) {
  if (mode == triangle_list) {
    if (order.size() % 3 != 0) {
      fail("a triangle list has {} indices, which is not a multiple of 3", order.size());
    }
    return order;
  }
  check_triangle_count(order.size());
  std::vector<std::uint32_t> indices;
  for (std::size_t at = 2; at < order.size(); ++at) {
    const std::size_t odd = mode == triangle_strip ? at % 2 : 0;
    indices.insert(indices.end(),
                   {order[mode == triangle_fan ? 0 : at - 2], order[at - 1 + odd], order[at - odd]});
  }
  return indices;
}

class GltfReader {
 public:
  GltfReader(gltf::File& file, LevelBuilder& out)
      : file_{&file}, out_{&out}, seen_(gltf::list(file.root(), "nodes").size()) {}

  void read() {
    for (const Json& extension : gltf::list(file_->root(), "extensionsRequired")) {
      check_extension(extension.is_string() ? extension.get<std::string>() : "");
    }
    for (const std::uint64_t root : roots()) {
      visit(root, {}, {}, 0);
    }
    const bool only_marked = std::any_of(nodes_.begin(), nodes_.end(),
                                         [](const PlacedNode& node) { return node.role.godot_collider; });
    for (const PlacedNode& node : nodes_) {
      within(fmt::format("node {} \"{}\"", node.index, excerpt(node.role.style.name)),
             [&] { add(node, only_marked); });
    }
  }

 private:
  static void check_extension(const std::string& name) {
    for (const char* harmless :
         {"material", "texture", "light", "KHR_mesh_quantization", "EXT_meshopt_compression",
          "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"}) {
      if (name.find(harmless) != std::string::npos) {
        return;
      }
    }
    fail("it requires the extension \"{}\", which is not supported", excerpt(name));
  }

  /// Those of its scene or, if it has none, the nodes that have no parent.
  [[nodiscard]] std::vector<std::uint64_t> roots() const {
    const Json& root = file_->root();
    std::vector<std::uint64_t> roots;
    if (!gltf::list(root, "scenes").empty()) {
      for (const Json& node : gltf::list(file_->item("scenes", gltf::whole(root, "scene", 0)), "nodes")) {
        roots.push_back(gltf::as_whole(node, "nodes"));
      }
      return roots;
    }
    std::map<std::uint64_t, bool> is_child;
    for (const Json& node : gltf::list(root, "nodes")) {
      for (const Json& child : gltf::list(node, "children")) {
        is_child[gltf::as_whole(child, "children")] = true;
      }
    }
    roots.resize(seen_.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::erase_if(roots, [&](std::uint64_t node) { return is_child.contains(node); });
    return roots;
  }

  void visit(std::uint64_t index, const Affine& parent, Extras extras, std::size_t depth) {
    const Json& node = file_->item("nodes", index);
    if (seen_[index]) {
      fail("node {} is in a cycle, or has two parents", index);
    }
    if (depth == max_node_depth) {
      fail("its nodes are nested more than {} deep", max_node_depth);
    }
    seen_[index] = true;
    const std::string name = gltf::text(node, "name");
    const PlacedNode placed = within(fmt::format("node {} \"{}\"", index, excerpt(name)), [&] {
      Extras own = extras;
      if (node.contains("mesh")) {
        add_extras(file_->item("meshes", gltf::whole(node, "mesh")), own);
      }
      add_extras(node, own);
      add_extras(node, extras);
      return PlacedNode{index, parent * transform_of(node), role_of(name, own, node.contains("mesh"))};
    });
    if (placed.role.skipped) {
      return;
    }
    nodes_.push_back(placed);
    extras = inherited(std::move(extras));
    for (const Json& child : gltf::list(node, "children")) {
      visit(gltf::as_whole(child, "children"), placed.to_world, extras, depth + 1);
    }
  }

  Mesh read_primitive(const Json& primitive, std::uint64_t mode) {
    if (const Json& draco = gltf::member(gltf::member(primitive, "extensions"), "KHR_draco_mesh_compression");
        !draco.is_null()) {
      return decode_draco(
          file_->view(gltf::whole(draco, "bufferView")),
          static_cast<std::uint32_t>(gltf::whole(gltf::member(draco, "attributes"), "POSITION")));
    }
    Mesh mesh;
    const std::vector<double> positions = file_->read(gltf::whole(primitive["attributes"], "POSITION"), 3);
    for (std::size_t at = 0; at < positions.size(); at += 3) {
      mesh.vertices.push_back(vector_at(positions, at));
    }
    std::vector<std::uint32_t> order;
    if (primitive.contains("indices")) {
      for (const double index : file_->read(gltf::whole(primitive, "indices"), 1)) {
        if (!(index >= 0 && index < static_cast<double>(mesh.vertices.size()))) {
          fail("an index is {}, but there are only {} vertices", index, mesh.vertices.size());
        }
        order.push_back(static_cast<std::uint32_t>(index));
      }
    } else {
      order.resize(mesh.vertices.size());
      std::iota(order.begin(), order.end(), 0U);
    }
    mesh.indices = triangles_of(std::move(order), mode);
    return mesh;
  }

  /// All the triangles of a mesh, without the vertices that none of them uses.
  Mesh read_mesh(std::uint64_t index) {
    Mesh all;
    for (const Json& primitive : gltf::list(file_->item("meshes", index), "primitives")) {
      const std::uint64_t mode = gltf::whole(primitive, "mode", triangle_list);
      if (mode > triangle_fan) {
        fail("{} is not a primitive mode", mode);
      }
      if (mode < triangle_list || !gltf::member(primitive, "attributes").contains("POSITION")) {
        continue;
      }
      const Mesh mesh = read_primitive(primitive, mode);
      check_triangle_count((all.indices.size() + mesh.indices.size()) / 3);
      std::vector<std::optional<std::uint32_t>> renumbered(mesh.vertices.size());
      for (const std::uint32_t corner : mesh.indices) {
        if (!renumbered[corner]) {
          renumbered[corner] = static_cast<std::uint32_t>(all.vertices.size());
          all.vertices.push_back(mesh.vertices[corner]);
        }
        all.indices.push_back(*renumbered[corner]);
      }
      const bool plain = !primitive.contains("material");
      all.materials.resize(all.indices.size() / 3,
                           plain
                               ? 0
                               : out_->material(gltf::text(
                                     file_->item("materials", gltf::whole(primitive, "material")), "name")));
    }
    return all;
  }

  /// Where the node's mesh stands: in one place, or in each that EXT_mesh_gpu_instancing gives.
  std::vector<Affine> instances_of(const Json& node, const Affine& to_world) {
    const Json& lists =
        gltf::member(gltf::member(gltf::member(node, "extensions"), "EXT_mesh_gpu_instancing"), "attributes");
    const auto column = [&](const char* key, std::size_t width) {
      return lists.contains(key) ? file_->read(gltf::whole(lists, key), width) : std::vector<double>{};
    };
    const std::vector<double> moves = column("TRANSLATION", 3);
    const std::vector<double> turns = column("ROTATION", 4);
    const std::vector<double> scales = column("SCALE", 3);
    const std::size_t count = std::max({moves.size() / 3, turns.size() / 4, scales.size() / 3});
    check_triangle_count(count);
    std::vector<Affine> places;
    for (std::size_t at = 0; at < count; ++at) {
      places.push_back(to_world *
                       Affine::from({at * 3 < moves.size() ? vector_at(moves, at * 3) : Vec3{},
                                     at * 4 < turns.size() ? rotation_at(turns, at * 4) : Quat{}},
                                    at * 3 < scales.size() ? vector_at(scales, at * 3) : Vec3{1, 1, 1}));
    }
    return places.empty() ? std::vector{to_world} : places;
  }

  void add_collider(Mesh mesh, const Affine& place, const NodeRole& role) {
    if (role.form == ColliderForm::box && !mesh.vertices.empty()) {
      mesh = {corners_of(bounds_of(mesh.vertices))};
    }
    mesh.transform(place);
    if (role.form == ColliderForm::mesh) {
      out_->add_mesh(std::move(mesh), role.style);
    } else {
      out_->add_convex(std::move(mesh.vertices), role.style);
    }
  }

  void add(const PlacedNode& placed, bool only_marked) {
    const Json& node = file_->item("nodes", placed.index);
    NodeRole role = placed.role;
    if (role.spawn) {
      out_->add_spawn({placed.to_world.origin, yaw_of(-placed.to_world.z), role.style.name});
    }
    if (role.goal) {
      out_->add_goal({placed.to_world.origin, 1, role.style.name});
    }
    if (!node.contains("mesh")) {
      // An empty node that is a zone fills the cube that an editor draws for it.
      if (role.style.collider.trigger && role.form != ColliderForm::none &&
          gltf::list(node, "children").empty()) {
        role.form = ColliderForm::box;
        add_collider({{{-1, -1, -1}, {1, 1, 1}}}, placed.to_world, role);
      }
    } else if (only_marked && !role.marked) {
      out_->add_hint(
          "some meshes have a -col suffix, so those with no suffix or extras do not collide, as in Godot");
    } else if (role.form != ColliderForm::none) {
      const std::uint64_t index = gltf::whole(node, "mesh");
      if (!meshes_.contains(index)) {
        meshes_[index] = within(fmt::format("mesh {}", index), [&] { return read_mesh(index); });
      }
      const std::vector<Affine> places = instances_of(node, placed.to_world);
      check_triangle_count(out_->triangles() +
                           std::uint64_t{places.size()} * (meshes_[index].indices.size() / 3));
      for (const Affine& place : places) {
        add_collider(meshes_[index], place, role);
      }
    }
  }

  gltf::File* file_;
  LevelBuilder* out_;
  std::vector<bool> seen_;
  std::vector<PlacedNode> nodes_;
  std::map<std::uint64_t, Mesh> meshes_;
};

}  // namespace

void read_gltf(std::string_view bytes, const std::string& path, const FileSource& files, LevelBuilder& out) {
  gltf::File file{bytes, path, files};
  GltfReader{file, out}.read();
}

}  // namespace surefoot::io
