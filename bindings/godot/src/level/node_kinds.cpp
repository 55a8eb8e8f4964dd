// How the shapes of bodies, areas, CSG and grid maps are read.
#include "glue/engine.hpp"
#include "level/digest.hpp"
#include "level/mirrored_node.hpp"

namespace surefoot::godot {
namespace {

std::uint32_t bits_of(const Variant& value) { return static_cast<std::uint32_t>(value.integer()); }

class MirroredObject final : public MirroredNode {
 public:
  MirroredObject(const Variant& node, Colliders& colliders)
      : MirroredNode{node, colliders},
        is_static_{node.is_a("StaticBody3D")},
        is_rigid_{node.is_a("RigidBody3D")} {}

 private:
  [[nodiscard]] bool is_switched_off(Handle node) const {
    return is_area() && !engine::is_monitoring.call(node);
  }

  [[nodiscard]] std::uint64_t signature(Handle node) const override {
    const engine::Method& bits = is_area() ? engine::collision_mask : engine::collision_layer;
    std::uint64_t sum = digest_of(0, bits.call<std::int64_t>(node),
                                  is_static_ ? engine::surface_velocity.call<Vec3f>(node) : Vec3f{},
                                  is_rigid_ && engine::is_frozen.call(node), is_switched_off(node));
    const engine::ShapeOwners owners{node};
    for (const std::int64_t owner : owners.ids()) {
      const auto count = engine::owner_shape_count.call<std::int64_t>(node, owner);
      // The shapes of one owner are replaced together, so the first stands for all.
      Handle first = count > 0 ? engine::shape_of(node, owner, 0) : nullptr;
      sum = digest_of(sum, engine::owner_disabled.call<bool>(node, owner), count,
                      engine::owner_transform.call<Transform3D>(node, owner),
                      first != nullptr ? api.object_get_instance_id(first) : 0);
    }
    return sum;
  }

  [[nodiscard]] std::uint64_t switches(Handle node) const override {
    if (!node_owners_) {
      return signature(node);
    }
    auto sum = (is_area() ? engine::collision_mask : engine::collision_layer).call<std::uint64_t>(node);
    for (const std::int64_t owner : *node_owners_) {
      sum = digest_of(sum, engine::owner_disabled.call<bool>(node, owner));
    }
    return sum;
  }

  [[nodiscard]] std::uint32_t read_bits(const Variant& node) const override {
    if (is_switched_off(node.handle())) {
      return 0;
    }
    // A node whose processing is disabled leaves the physics space, unless its `disable_mode` keeps it there.
    const Variant space = Variant::singleton("PhysicsServer3D")
                              .call(is_area() ? "area_get_space" : "body_get_space", node.call("get_rid"));
    return space.call("is_valid").flag() ? bits_of(node[is_area() ? "collision_mask" : "collision_layer"])
                                         : 0;
  }

  void read_shapes(const Variant& node) override {
    std::vector<ShapeUse> shapes;
    Handle handle = node.handle();
    const engine::ShapeOwners owners{handle};
    node_owners_.emplace(owners.ids().begin(), owners.ids().end());
    for (const std::int64_t owner : owners.ids()) {
      if (is_area() || !node.call("shape_owner_get_owner", owner).is_a("CollisionShape3D")) {
        node_owners_.reset();
      }
      const auto transform = engine::owner_transform.call<Transform3D>(handle, owner);
      for (std::int64_t i = 0; i < engine::owner_shape_count.call<std::int64_t>(handle, owner); ++i) {
        shapes.push_back({Variant::of_object(engine::shape_of(handle, owner, i)), basis_of(transform),
                          transform.origin, !engine::owner_disabled.call<bool>(handle, owner)});
      }
    }
    set_cell({}, shapes);
  }

  bool is_static_;
  bool is_rigid_;
  /// A solid's shape owners, if all of them are CollisionShape3D nodes. Any other could vanish with no
  /// signal.
  std::optional<std::vector<std::int64_t>> node_owners_;
};

class MirroredCsg final : public MirroredNode {
 public:
  using MirroredNode::MirroredNode;

  [[nodiscard]] bool needs_polling() const override { return true; }

 private:
  static bool collides(Handle node) {
    return engine::csg_collides.call(node) && engine::csg_is_root.call(node);
  }

  /// CSG has no signal for a change, but each change gives it a new mesh.
  [[nodiscard]] std::uint64_t signature(Handle node) const override {
    if (!collides(node)) {
      return 0;
    }
    return digest_of(0, engine::csg_layer.call<std::int64_t>(node),
                     engine::visual_base.call<std::uint64_t>(node));
  }

  [[nodiscard]] std::uint32_t read_bits(const Variant& node) const override {
    return bits_of(node["collision_layer"]);
  }

  void read_shapes(const Variant& node) override {
    if (collides(node.handle())) {
      set_cell({}, {{node.call("bake_collision_shape")}});
    }
  }
};

/// A GridMap does not signal a change of a cell. The cells around each character are compared on every tick,
/// and the others a few at a time.
class MirroredGrid final : public MirroredNode {
 public:
  MirroredGrid(const Variant& node, Colliders& colliders) : MirroredNode{node, colliders} { set_unbounded(); }

  [[nodiscard]] bool needs_polling() const override { return true; }

  void check_region(const Bounds& box) override {
    constexpr double max_cells = 512;
    constexpr double max_index = 32767;
    Handle node = live_handle();
    const Basis& stretch = placement().stretch;
    const Vec3 size{cell_size_.x * stretch.x.x, cell_size_.y * stretch.y.y, cell_size_.z * stretch.z.z};
    if (node == nullptr || size.x * size.y * size.z == 0) {
      return;
    }
    const Quat back = inverse(pose().rotation);
    const Bounds local = place_bounds(box, {rotate(back, -pose().position), back});
    const auto cell_at = [&](Vec3 point) {
      const auto index = [&](double cells) { return std::clamp(std::floor(cells), -max_index, max_index); };
      const Vec3 cell{index(point.x / size.x + shift_.x), index(point.y / size.y + shift_.y),
                      index(point.z / size.z + shift_.z)};
      return Bounds{cell, cell};
    };
    const auto [low, high] = merge_bounds(cell_at(local.min), cell_at(local.max));
    if ((high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > max_cells) {
      return;
    }
    for (auto x = static_cast<int>(low.x); x <= high.x; ++x) {
      for (auto y = static_cast<int>(low.y); y <= high.y; ++y) {
        for (auto z = static_cast<int>(low.z); z <= high.z; ++z) {
          check_cell(node, {x, y, z});
        }
      }
    }
  }

  void check_next_parts() override {
    constexpr std::size_t cells_per_tick = 32;
    Handle node = live_handle();
    if (node == nullptr) {
      return;
    }
    if (unchecked_.empty()) {
      list_cells(Variant::of_object(node));
    }
    for (std::size_t i = 0; i < cells_per_tick && !unchecked_.empty(); ++i) {
      check_cell(node, unchecked_.back());
      unchecked_.pop_back();
    }
  }

 private:
  /// An item and its orientation.
  using Contents = std::pair<std::int64_t, std::int64_t>;
  static constexpr Contents empty_cell{-1, 0};

  [[nodiscard]] std::uint64_t signature(Handle node) const override {
    const Variant grid = Variant::of_object(node);
    return digest_of(0, engine::grid_layer.call<std::int64_t>(node), engine::grid_cell_size.call<Vec3f>(node),
                     grid["mesh_library"].id(), grid["cell_scale"].number(),
                     grid.call("map_to_local", Vector3i{}).vector3());
  }

  [[nodiscard]] std::uint32_t read_bits(const Variant& node) const override {
    return bits_of(node["collision_layer"]);
  }

  void read_shapes(const Variant& node) override {
    cell_size_ = node["cell_size"].vector3();
    const auto shift = [&](const char* centred) { return node[centred].flag() ? 0 : 0.5; };
    shift_ = {shift("cell_center_x"), shift("cell_center_y"), shift("cell_center_z")};
    known_.clear();
    if (const Variant library = node["mesh_library"]; library.handle() != nullptr) {
      depend_on(library);
    }
    list_cells(node);
    for (const Vector3i cell : std::exchange(unchecked_, {})) {
      check_cell(node.handle(), cell);
    }
  }

  /// Lists the cells that are in use now, and those that were.
  void list_cells(const Variant& node) {
    unchecked_.clear();
    for (const auto& [cell, contents] : known_) {
      unchecked_.push_back(cell);
    }
    for (const Variant& cell : node.call("get_used_cells").items()) {
      if (!known_.contains(cell.vector3i())) {
        unchecked_.push_back(cell.vector3i());
      }
    }
  }

  void check_cell(Handle node, Vector3i cell) {
    const auto item = engine::grid_item.call<std::int64_t>(node, cell);
    const Contents now =
        item < 0 ? empty_cell : Contents{item, engine::grid_orientation.call<std::int64_t>(node, cell)};
    const auto known = known_.find(cell);
    if (now == (known != known_.end() ? known->second : empty_cell)) {
      return;
    }
    if (item < 0) {
      known_.erase(known);
    } else {
      known_[cell] = now;
    }
    set_cell(cell, item < 0 ? std::vector<ShapeUse>{} : shapes_of(Variant::of_object(node), cell, item));
  }

  static std::vector<ShapeUse> shapes_of(const Variant& node, Vector3i cell, std::int64_t item) {
    const Variant library = node["mesh_library"];
    if (!library.call("get_item_list").call("has", item).flag()) {
      return {};
    }
    const double scale = node["cell_scale"].number();
    const Variant turn = Variant::make(types::transform, {node.call("get_cell_item_basis", cell), Vec3{}});
    const Basis basis = basis_of(turn.transform()) * Basis{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}};
    const Vec3 centre = node.call("map_to_local", cell).vector3();
    // Each shape is followed by its transform.
    const std::vector<Variant> list = library.call("get_item_shapes", item).items();
    std::vector<ShapeUse> shapes;
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
      const Transform3D own = list[i + 1].transform();
      shapes.push_back({list[i], basis * basis_of(own), centre + basis * own.origin});
    }
    return shapes;
  }

  Vec3 cell_size_{};
  /// Half a cell along each axis on which items stand at their cell's corner, and not at its centre.
  Vec3 shift_{};
  std::map<Vector3i, Contents> known_;
  std::vector<Vector3i> unchecked_;
};

}  // namespace

std::unique_ptr<MirroredNode> MirroredNode::make(const Variant& node, Colliders& colliders) {
  if (node.is_a("CollisionObject3D")) {
    return std::make_unique<MirroredObject>(node, colliders);
  }
  if (node.is_a("CSGShape3D")) {
    return std::make_unique<MirroredCsg>(node, colliders);
  }
  return node.is_a("GridMap") ? std::make_unique<MirroredGrid>(node, colliders) : nullptr;
}

}  // namespace surefoot::godot
