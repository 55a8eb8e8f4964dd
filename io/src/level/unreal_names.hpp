#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "level/colliders.hpp"

// Unreal's convention: a mesh named `UCX_Wall_01` is a collider for the mesh `Wall`, in place of its
// triangles.
namespace surefoot::io {

/// The collider that a name with the prefix `UCX_`, `UBX_`, `USP_` or `UCP_` asks for.
std::optional<ColliderForm> unreal_form(std::string_view name);

struct NamedMesh {
  std::string name;
  Vec3 position{};
};

/// For each Unreal collider, the index of the mesh that it names, if there is one. If several meshes have
/// that name, the nearest is chosen. A collider that names no mesh gets a hint.
std::vector<std::optional<std::size_t>> find_replaced_meshes(const std::vector<NamedMesh>& meshes,
                                                             LevelBuilder& out);

}  // namespace surefoot::io
