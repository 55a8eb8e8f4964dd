#include "formats/gltf_nodes.hpp"

#include "text/bad_input.hpp"

namespace surefoot::io::gltf {
namespace {

std::map<std::uint64_t, std::uint64_t> parents_in(const File& file) {
  std::map<std::uint64_t, std::uint64_t> parents;
  const Json& nodes = list(file.root(), "nodes");
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const Json& child : list(nodes[node], "children")) {
      parents[as_whole(child, "children")] = node;
    }
  }
  return parents;
}

}  // namespace

Affine local_transform(const Json& node) {
  if (node.contains("matrix")) {
    return matrix_at(numbers(node, "matrix", std::vector<double>(16)), 0);
  }
  return Affine::from({vector_at(numbers(node, "translation", {0, 0, 0}), 0),
                       rotation_at(numbers(node, "rotation", {0, 0, 0, 1}), 0)},
                      vector_at(numbers(node, "scale", {1, 1, 1}), 0));
}

std::vector<std::uint64_t> root_nodes(const File& file) {
  const Json& root = file.root();
  std::vector<std::uint64_t> roots;
  if (!list(root, "scenes").empty()) {
    for (const Json& node : list(file.item("scenes", whole(root, "scene", 0)), "nodes")) {
      roots.push_back(as_whole(node, "nodes"));
    }
    return roots;
  }
  const std::map<std::uint64_t, std::uint64_t> parents = parents_in(file);
  for (std::uint64_t node = 0; node < list(root, "nodes").size(); ++node) {
    if (!parents.contains(node)) {
      roots.push_back(node);
    }
  }
  return roots;
}

std::vector<std::uint64_t> NodeTransforms::path_up(std::uint64_t node) {
  if (!parents_) {
    parents_ = parents_in(*file_);
  }
  std::vector<std::uint64_t> path{node};
  for (auto up = parents_->find(node); up != parents_->end(); up = parents_->find(up->second)) {
    if (path.size() == max_node_depth) {
      fail("node {} is in a cycle, or is nested more than {} deep", node, max_node_depth);
    }
    path.push_back(up->second);
  }
  return path;
}

Affine NodeTransforms::to_world(std::uint64_t node) {
  if (!known_.contains(node)) {
    Affine placed;
    for (const std::uint64_t step : path_up(node)) {
      placed = local_transform(file_->item("nodes", step)) * placed;
    }
    known_[node] = placed;
  }
  return known_[node];
}

bool NodeTransforms::is_below(std::uint64_t node, std::uint64_t ancestor) {
  const std::vector<std::uint64_t> path = path_up(node);
  return std::find(path.begin() + 1, path.end(), ancestor) != path.end();
}

}  // namespace surefoot::io::gltf
