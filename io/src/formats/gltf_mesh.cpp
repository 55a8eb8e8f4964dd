#include "formats/gltf_mesh.hpp"

#include <numeric>

#include "surefoot/io/decoders.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io::gltf {
namespace {

Mesh read_draco(std::string_view bytes, std::uint32_t position_attribute) {
  DracoMesh decoded = must(decode_draco(bytes, position_attribute));
  check_triangle_count(decoded.indices.size() / 3);
  for (const std::uint32_t index : decoded.indices) {
    if (index >= decoded.vertices.size()) {
      fail("its Draco data has an index past its vertices");
    }
  }
  return {.vertices = std::move(decoded.vertices), .indices = std::move(decoded.indices)};
}

constexpr std::uint64_t triangle_list = 4;
constexpr std::uint64_t triangle_strip = 5;
constexpr std::uint64_t triangle_fan = 6;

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

/// Appends the triangles of `more`, and only the vertices that they use.
void append_triangles(Mesh& all, const Mesh& more, std::uint32_t material) {
  check_triangle_count((all.indices.size() + more.indices.size()) / 3);
  std::vector<std::optional<std::uint32_t>> renumbered(more.vertices.size());
  for (const std::uint32_t corner : more.indices) {
    if (!renumbered[corner]) {
      renumbered[corner] = static_cast<std::uint32_t>(all.vertices.size());
      all.vertices.push_back(more.vertices[corner]);
    }
    all.indices.push_back(*renumbered[corner]);
  }
  all.materials.resize(all.indices.size() / 3, material);
}

std::vector<double> vertex_attribute(File& file, const Json& attributes, const std::string& key,
                                     std::size_t width, const Mesh& mesh) {
  std::vector<double> values = file.read(whole(attributes, key.c_str()), width);
  if (values.size() != width * mesh.vertices.size()) {
    fail("{} has {} elements, but there are {} vertices", key, values.size() / width, mesh.vertices.size());
  }
  return values;
}

}  // namespace

Mesh MeshReader::read_primitive(const Json& primitive, std::uint64_t mode) {
  if (const Json& draco = extension(primitive, "KHR_draco_mesh_compression"); !draco.is_null()) {
    return read_draco(file_->view(whole(draco, "bufferView")),
                      static_cast<std::uint32_t>(whole(member(draco, "attributes"), "POSITION")));
  }
  Mesh mesh;
  const std::vector<double> positions = file_->read(whole(primitive["attributes"], "POSITION"), 3);
  for (std::size_t at = 0; at < positions.size(); at += 3) {
    mesh.vertices.push_back(vector_at(positions, at));
  }
  std::vector<std::uint32_t> order;
  if (primitive.contains("indices")) {
    for (const double index : file_->read(whole(primitive, "indices"), 1)) {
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

void MeshReader::apply_morph_targets(const Json& primitive, const Json& weights, Mesh& mesh) {
  const Json& targets = list(primitive, "targets");
  for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    if (!weights[target].is_number()) {
      fail("\"weights\" must be numbers");
    }
    const auto weight = weights[target].get<double>();
    if (weight == 0 || !targets[target].contains("POSITION")) {
      continue;
    }
    const std::vector<double> moves = within(fmt::format("morph target {}", target), [&] {
      return vertex_attribute(*file_, targets[target], "POSITION", 3, mesh);
    });
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
      mesh.vertices[vertex] += vector_at(moves, 3 * vertex) * weight;
    }
  }
}

std::vector<Affine> MeshReader::joint_matrices(std::uint64_t skin) {
  const Json& description = file_->item("skins", skin);
  const Json& joints = list(description, "joints");
  const bool has_inverses = description.contains("inverseBindMatrices");
  const std::vector<double> inverses =
      has_inverses ? file_->read(whole(description, "inverseBindMatrices"), 16) : std::vector<double>{};
  if (joints.empty() || (has_inverses && inverses.size() < 16 * joints.size())) {
    fail("skin {} needs at least one joint, and an inverse bind matrix for each", skin);
  }
  std::vector<Affine> matrices;
  for (const Json& joint : joints) {
    matrices.push_back(transforms_->to_world(as_whole(joint, "joints")) *
                       (has_inverses ? matrix_at(inverses, 16 * matrices.size()) : Affine{}));
  }
  return matrices;
}

void MeshReader::apply_skin(const Json& primitive, const std::vector<Affine>& joints, Mesh& mesh) {
  const Json& attributes = member(primitive, "attributes");
  const bool compressed = !extension(primitive, "KHR_draco_mesh_compression").is_null();
  if (compressed) {
    out_->add_hint("a skinned mesh is compressed with Draco, so all of it follows its first joint");
  }
  std::vector<Vec3> sums(mesh.vertices.size());
  std::vector<double> totals(mesh.vertices.size());
  for (int set = 0; !compressed && attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const auto indices = vertex_attribute(*file_, attributes, fmt::format("JOINTS_{}", set), 4, mesh);
    const auto weights = vertex_attribute(*file_, attributes, fmt::format("WEIGHTS_{}", set), 4, mesh);
    for (std::size_t at = 0; at < indices.size(); ++at) {
      if (weights[at] == 0) {
        continue;
      }
      if (!(indices[at] >= 0 && indices[at] < static_cast<double>(joints.size()))) {
        fail("a vertex uses joint {}, but its skin has only {}", indices[at], joints.size());
      }
      sums[at / 4] +=
          joints[static_cast<std::size_t>(indices[at])].point(mesh.vertices[at / 4]) * weights[at];
      totals[at / 4] += weights[at];
    }
  }
  // The first joint takes the vertices that have no weights, and decides whether the mesh is mirrored.
  mesh.transform(joints[0]);
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    if (totals[vertex] != 0) {
      mesh.vertices[vertex] = sums[vertex] / totals[vertex];
    }
  }
}

bool MeshReader::is_skinned(const Json& node) const {
  if (!node.contains("skin")) {
    return false;
  }
  const Json& primitives = list(file_->item("meshes", whole(node, "mesh")), "primitives");
  return std::any_of(primitives.begin(), primitives.end(), [](const Json& primitive) {
    return member(primitive, "attributes").contains("JOINTS_0");
  });
}

Mesh MeshReader::read(std::uint64_t index, const Json& node) {
  const Json& description = file_->item("meshes", index);
  const std::vector<Affine> joints =
      is_skinned(node) ? joint_matrices(whole(node, "skin")) : std::vector<Affine>{};
  return within(fmt::format("mesh {}", index), [&] {
    Mesh all;
    for (const Json& primitive : list(description, "primitives")) {
      const std::uint64_t mode = whole(primitive, "mode", triangle_list);
      if (mode > triangle_fan) {
        fail("{} is not a primitive mode", mode);
      }
      if (mode < triangle_list || !member(primitive, "attributes").contains("POSITION")) {
        continue;
      }
      Mesh mesh = read_primitive(primitive, mode);
      apply_morph_targets(primitive, list(node.contains("weights") ? node : description, "weights"), mesh);
      if (!joints.empty()) {
        apply_skin(primitive, joints, mesh);
      }
      const std::string material = primitive.contains("material")
                                       ? text(file_->item("materials", whole(primitive, "material")), "name")
                                       : "";
      append_triangles(all, mesh, out_->material(material));
    }
    return all;
  });
}

const Mesh& MeshReader::plain(std::uint64_t index) {
  if (!plain_.contains(index)) {
    plain_.emplace(index, read(index, {}));
  }
  return plain_[index];
}

/// The node's transform, or one transform for each instance of EXT_mesh_gpu_instancing.
std::vector<Affine> MeshReader::instances_of(const Json& node, const Affine& to_world) {
  const Json& lists = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
  const auto column = [&](const char* key, std::size_t width) {
    return lists.contains(key) ? file_->read(whole(lists, key), width) : std::vector<double>{};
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

PlacedMesh MeshReader::of_node(const Json& node, const Affine& to_world) {
  const std::uint64_t index = whole(node, "mesh");
  const bool skinned = is_skinned(node);
  // The joints alone place a skinned mesh: glTF says to ignore the transform of its node.
  PlacedMesh placed{skinned || node.contains("weights") ? read(index, node) : plain(index),
                    instances_of(node, skinned ? Affine{} : to_world)};
  check_triangle_count(out_->triangles() +
                       std::uint64_t{placed.places.size()} * (placed.mesh.indices.size() / 3));
  return placed;
}

}  // namespace surefoot::io::gltf
