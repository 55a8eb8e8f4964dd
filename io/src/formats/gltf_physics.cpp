#include "formats/gltf_physics.hpp"

#include <set>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io::gltf {
namespace {

/// A friction coefficient of at least this gives full grip. It is Blender's default, and is lower than glTF's
/// default.
constexpr double full_grip_coefficient = 0.5;
constexpr double default_coefficient = 0.6;
/// A plane with no size becomes a square with this side (m).
constexpr double endless_plane_side = 2000;
constexpr int cylinder_sides = 24;
/// The largest size of a shape (m).
constexpr double max_shape_size = 1e6;

const char* body_extension(bool omi) { return omi ? "OMI_physics_body" : "KHR_physics_rigid_bodies"; }

std::string type_of(const Json& shape) { return lower_case(trimmed(text(shape, "type"))); }

/// A shape's sizes are in a member named after its type or, in OMI's first drafts, in the shape itself.
const Json& parameters_of(const Json& shape) {
  const Json& nested = member(shape, type_of(shape).c_str());
  return nested.is_object() ? nested : shape;
}

double size_of(const Json& parameters, const char* key, double fallback) {
  const Json& value = member(parameters, key);
  const double size = value.is_null() ? fallback : value.is_number() ? value.get<double>() : -1;
  if (!(size >= 0 && size <= max_shape_size)) {
    fail("\"{}\" is {}, and must be a number from 0 to {}", key, excerpt(value.dump()), max_shape_size);
  }
  return size;
}

/// A capsule, or a cylinder. The height is between the centres of its two ends.
struct Taper {
  double bottom = 0;
  double top = 0;
  double height = 0;
};

Taper taper_of(const Json& parameters, bool is_capsule, bool omi) {
  Taper taper;
  const double radius = size_of(parameters, "radius", omi ? 0.5 : 0.25);
  taper.bottom = size_of(parameters, "radiusBottom", radius);
  taper.top = size_of(parameters, "radiusTop", radius);
  if (omi && is_capsule && (parameters.contains("radius") || parameters.contains("type"))) {
    // Godot and OMI's first drafts have one radius, and a height that includes the caps.
    taper.height = std::max(size_of(parameters, "height", 2) - 2 * radius, 0.0);
  } else {
    taper.height = size_of(parameters, "height", !omi ? 0.5 : is_capsule ? 1 : 2);
  }
  if (taper.bottom == 0 && taper.top == 0) {
    fail("its shape has a radius of 0");
  }
  return taper;
}

std::vector<Vec3> hull_points(const Taper& taper, bool is_capsule) {
  std::vector<Vec3> points;
  for (const auto& [y, radius] :
       {std::pair{-taper.height / 2, taper.bottom}, {taper.height / 2, taper.top}}) {
    const std::vector<Vec3> cap = is_capsule ? sphere_points({0, y, 0}, radius) : std::vector<Vec3>{};
    points.insert(points.end(), cap.begin(), cap.end());
    for (int side = 0; !is_capsule && side < cylinder_sides; ++side) {
      points.push_back(Vec3{0, y, 0} + forward_of(360.0 * side / cylinder_sides) * radius);
    }
  }
  return points;
}

Mesh plane_of(const Json& parameters) {
  const double x = size_of(parameters, "sizeX", endless_plane_side) / 2;
  const double z = size_of(parameters, "sizeZ", endless_plane_side) / 2;
  Mesh mesh;
  mesh.add_fan(std::array<Vec3, 4>{{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}});
  return mesh;
}

/// A shape that is made from a mesh becomes a reference to that mesh. OMI allows such a shape to have no
/// mesh, and it is then empty.
std::optional<StatedCollider> from_shape(const Json& shape, bool omi) {
  const std::string type = type_of(shape);
  const Json& parameters = parameters_of(shape);
  StatedCollider stated{.omi = omi, .trigger = member(parameters, "isTrigger") == true};
  if (type == "convex" || type == "hull" || type == "trimesh" || type == "mesh") {
    if (omi && (!parameters.contains("mesh") || parameters["mesh"] == -1)) {
      return std::nullopt;
    }
    stated.mesh = whole(parameters, "mesh");
    stated.convex = type == "convex" || type == "hull" || member(parameters, "convexHull") == true ||
                    member(extension(shape, body_extension(false)), "convexHull") == true;
  } else {
    stated.shape = &shape;
  }
  return stated;
}

}  // namespace

const Json& PhysicsReader::listed(const char* extension_name, const char* kind, std::uint64_t index) const {
  const Json& all = list(extension(file_->root(), extension_name), kind);
  if (index >= all.size() || !all[index].is_object()) {
    fail("it uses {}[{}] of {}, but there are only {}", kind, index, extension_name, all.size());
  }
  return all[index];
}

std::optional<StatedCollider> PhysicsReader::khronos_collider(const Json& property) const {
  // Earlier drafts have the shape on the collider itself, and keep it in KHR_collision_shapes.
  const Json& geometry = property.contains("geometry") ? property["geometry"] : property;
  const bool earlier = !extension(file_->root(), "KHR_collision_shapes").is_null();
  std::optional<StatedCollider> stated = StatedCollider{};
  if (geometry.contains("shape")) {
    stated = from_shape(
        listed(earlier ? "KHR_collision_shapes" : "KHR_implicit_shapes", "shapes", whole(geometry, "shape")),
        false);
  } else if (geometry.contains("mesh")) {
    stated->mesh = whole(geometry, "mesh");
  } else if (geometry.contains("node")) {
    stated->mesh_node = whole(geometry, "node");
  } else {
    return std::nullopt;
  }
  if (stated && member(geometry, "convexHull") == true) {
    stated->convex = true;
  }
  return stated;
}

std::optional<StatedCollider> PhysicsReader::omi_collider(const Json& property) const {
  // With no shape, or -1, the node only groups the shapes of its children.
  if (!property.contains("shape") || property["shape"] == -1) {
    return std::nullopt;
  }
  return from_shape(listed("OMI_physics_shape", "shapes", whole(property, "shape")), true);
}

std::optional<StatedCollider> PhysicsReader::collider_in(const Json& property, bool omi) const {
  std::optional<StatedCollider> stated = omi ? omi_collider(property) : khronos_collider(property);
  if (stated && property.contains("physicsMaterial") && property["physicsMaterial"] != -1) {
    const Json& material =
        listed(body_extension(omi), "physicsMaterials", whole(property, "physicsMaterial"));
    stated->friction =
        std::min(size_of(material, "dynamicFriction", default_coefficient) / full_grip_coefficient, 1.0);
  }
  return stated;
}

std::vector<StatedCollider> PhysicsReader::colliders_of(const Json& node, const Json& parent) {
  std::vector<StatedCollider> found;
  const auto note = [&](std::optional<StatedCollider> stated, bool trigger) {
    static const std::set<std::string> types{"box", "capsule", "cylinder", "plane", "sphere"};
    if (stated && stated->shape != nullptr && !types.contains(type_of(*stated->shape))) {
      out_->add_hint(fmt::format("colliders of the type \"{}\" are not supported, and are left out",
                                 excerpt(type_of(*stated->shape))));
    } else if (stated) {
      stated->trigger = stated->trigger || trigger;
      found.push_back(*stated);
    }
  };
  // A file may state each collider in both ways, for the sake of different engines.
  for (const bool omi : {false, true}) {
    for (const bool trigger : {false, true}) {
      const Json& property = member(extension(node, body_extension(omi)), trigger ? "trigger" : "collider");
      note(collider_in(property, omi), trigger);
    }
    if (!found.empty()) {
      return found;
    }
  }
  // In OMI's first drafts the shape is on the node, and the body on that node or its parent says whether it
  // is solid.
  const bool in_trigger = text(extension(node, "OMI_physics_body"), "type") == "trigger" ||
                          text(extension(parent, "OMI_physics_body"), "type") == "trigger";
  note(omi_collider(extension(node, "OMI_physics_shape")), in_trigger);
  if (const Json& first = extension(node, "OMI_collider"); !first.is_null()) {
    const bool is_reference = first.contains("collider");
    note(from_shape(is_reference ? listed("OMI_collider", "colliders", whole(first, "collider")) : first,
                    true),
         in_trigger);
  }
  return found;
}

void PhysicsReader::gather_meshes(std::uint64_t node, const Affine& place, std::size_t depth, Mesh& all) {
  if (depth == max_node_depth || ++nodes_gathered_ > max_parts) {
    fail("the nodes of its geometry are in a cycle, are nested more than {} deep, or number more than {}",
         max_node_depth, max_parts);
  }
  const Json& description = file_->item("nodes", node);
  if (description.contains("mesh")) {
    const PlacedMesh placed = meshes_->of_node(description, place);
    for (const Affine& instance : placed.places) {
      Mesh mesh = placed.mesh;
      mesh.transform(instance);
      check_triangle_count((all.indices.size() + mesh.indices.size()) / 3);
      for (const std::uint32_t index : mesh.indices) {
        all.indices.push_back(index + static_cast<std::uint32_t>(all.vertices.size()));
      }
      all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
      all.materials.insert(all.materials.end(), mesh.materials.begin(), mesh.materials.end());
    }
  }
  for (const Json& child : list(description, "children")) {
    const std::uint64_t index = as_whole(child, "children");
    gather_meshes(index, place * local_transform(file_->item("nodes", index)), depth + 1, all);
  }
}

void PhysicsReader::add_shape(const StatedCollider& stated, const Affine& place, const Part& style) {
  const std::string type = type_of(*stated.shape);
  const Json& parameters = parameters_of(*stated.shape);
  if (type == "box") {
    const Vec3 half = vector_at(numbers(parameters, "size", {1, 1, 1}), 0) / 2;
    if (std::min({half.x, half.y, half.z}) < 0) {
      fail("its box has a negative size");
    }
    add_collider(*out_, {corners_of({-half, half})}, ColliderForm::convex, place, style);
  } else if (type == "plane") {
    add_collider(*out_, plane_of(parameters), ColliderForm::mesh, place, style);
  } else if (type == "sphere") {
    const double radius = size_of(parameters, "radius", 0.5);
    add_capsule(*out_, radius, 2 * radius, place, style);
  } else if (const Taper taper = taper_of(parameters, type == "capsule", stated.omi);
             type == "capsule" && taper.top == taper.bottom) {
    add_capsule(*out_, taper.top, taper.height + 2 * taper.top, place, style);
  } else {
    add_collider(*out_, {hull_points(taper, type == "capsule")}, ColliderForm::convex, place, style);
  }
}

void PhysicsReader::add(const StatedCollider& stated, std::uint64_t node, const Affine& to_world,
                        const Part& style) {
  // A scale of 0 switches a collider off.
  if (to_world.x == Vec3{} && to_world.y == Vec3{} && to_world.z == Vec3{}) {
    return;
  }
  const ColliderForm form = stated.convex ? ColliderForm::convex : ColliderForm::mesh;
  if (stated.mesh) {
    add_collider(*out_, meshes_->plain(*stated.mesh), form, to_world, style);
  } else if (stated.mesh_node) {
    // The geometry is in the collider's space. A descendant of the collider already has a transform in that
    // space.
    const bool below = transforms_->is_below(*stated.mesh_node, node);
    Mesh all;
    gather_meshes(*stated.mesh_node, below ? transforms_->to_world(*stated.mesh_node) : to_world, 0, all);
    add_collider(*out_, std::move(all), form, {}, style);
  } else {
    add_shape(stated, to_world, style);
  }
}

}  // namespace surefoot::io::gltf
