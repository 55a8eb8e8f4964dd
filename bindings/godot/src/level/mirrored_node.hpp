#pragma once

#include <map>
#include <memory>

#include "level/layered_world.hpp"
#include "level/shape_cache.hpp"
#include "level/spatial_hash.hpp"
#include "level/surface_style.hpp"

namespace surefoot::godot {

/// A node that goes further than this in one tick has been teleported, and pushes nothing on its way (m).
inline constexpr double max_travel = 2;

class MirroredNode;

/// What the mirrored nodes of one level share.
struct Colliders {
  LayeredWorld worlds;
  std::unordered_map<ColliderId, MirroredNode*> owners;
  SpatialHash<MirroredNode> nodes;
  std::shared_ptr<ShapeCache> shapes;
};

/// Keeps the colliders of one node in step with it. Each kind of node has a subclass, which reads its shapes.
class MirroredNode {
 public:
  /// Null for a node that can have no collision.
  static std::unique_ptr<MirroredNode> make(const Variant& node, Colliders& colliders);

  MirroredNode(const Variant& node, Colliders& colliders);
  MirroredNode(const MirroredNode&) = delete;
  MirroredNode(MirroredNode&&) = delete;
  MirroredNode& operator=(const MirroredNode&) = delete;
  MirroredNode& operator=(MirroredNode&&) = delete;
  virtual ~MirroredNode();

  // Each of these does nothing if the node has left the tree.
  /// Reads everything again.
  void rebuild();
  /// Follows the node's transform, and returns whether it has changed.
  bool follow_transform();
  /// Looks for a change of shapes or layers. Most ticks compare only the switches, unless the node has been
  /// seen to change in some other way.
  void check_shapes(std::uint64_t tick);
  /// Looks for a change of groups or metadata. It takes longer than the other checks.
  void check_style();
  /// For a node that is too large to check whole on every tick: checks what is inside a box, or the next few
  /// of its parts.
  virtual void check_region(const Bounds& /*box*/) {}
  virtual void check_next_parts() {}
  /// Whether a change far from every character could put a collider beside one, with no notification.
  [[nodiscard]] virtual bool needs_polling() const { return false; }

  /// Says that the node came from this pose in the present tick.
  void set_previous_pose(const Pose& from);
  void append_collider_ids(std::vector<ColliderId>& ids) const;

  [[nodiscard]] ObjectId id() const { return id_; }
  [[nodiscard]] const Pose& pose() const { return placement_.pose; }
  [[nodiscard]] bool has_colliders() const { return !cells_.empty(); }
  [[nodiscard]] bool is_area() const { return is_area_; }
  [[nodiscard]] bool is_dynamic() const { return is_dynamic_; }
  [[nodiscard]] bool can_move() const { return can_move_; }

  /// The level's own records of the node.
  struct Schedule {
    /// It comes from the node's path, so that machines with the same scene give their colliders the same ids.
    std::uint32_t key = 0;
    /// The last ticks in which the node's transform was read, had changed, and its shapes were checked.
    std::uint64_t followed = 0;
    std::uint64_t moved = 0;
    std::uint64_t checked = 0;
    Pose previous_pose{};
    bool is_moving = false;
    bool has_left = false;
    ObjectId watcher = 0;
  } schedule;

 protected:
  struct ShapeUse {
    Variant resource;
    /// The shape's transform in the node's space.
    Basis basis{};
    Vec3 origin{};
    bool enabled = true;
  };

  /// A hash of everything that `read_shapes` depends on, apart from the contents of resources.
  [[nodiscard]] virtual std::uint64_t signature(Handle node) const = 0;
  /// A quicker hash, of only the layers and the disabled shapes.
  [[nodiscard]] virtual std::uint64_t switches(Handle node) const { return signature(node); }
  /// The layers of a solid or the mask of an area, or 0 while the node does not collide.
  [[nodiscard]] virtual std::uint32_t read_bits(const Variant& node) const = 0;
  /// Calls `set_cell` for each of the node's cells.
  virtual void read_shapes(const Variant& node) = 0;

  /// Replaces the shapes of one cell. A node that is not a grid has only one.
  void set_cell(Vector3i cell, const std::vector<ShapeUse>& shapes);
  /// Rebuilds the node when this resource changes.
  void depend_on(const Variant& resource);
  [[nodiscard]] Handle live_handle() const;
  [[nodiscard]] const Placement& placement() const { return placement_; }
  /// Makes every search for nearby nodes find this one.
  void set_unbounded() { is_unbounded_ = true; }

 private:
  struct Part {
    ColliderId id = no_collider;
    /// Relative to the node's pose.
    Pose offset{};
  };

  void remove_parts(const std::vector<Part>& parts);
  void add_part(const MirroredShape& shape, const Pose& offset, std::uint64_t seed, std::vector<Part>& parts);
  void file_bounds();
  void report(const Error& error);

  Colliders* colliders_;
  ObjectId id_;
  bool is_area_;
  bool is_dynamic_;
  bool can_move_;
  /// It is a rigid body that is not frozen.
  bool gives_way_ = false;
  bool is_unbounded_ = false;
  /// Its signature has changed before, so it is compared on every tick.
  bool is_changeable_ = false;
  Transform3D transform_{};
  std::uint64_t signature_ = 0;
  std::uint64_t switches_ = 0;
  /// The tick from which the whole signature must be compared again.
  std::uint64_t next_full_check_ = 0;
  Placement placement_{};
  SurfaceStyle style_{};
  Name layer_{};
  Vec3 conveyor_{};
  /// Null while the node does not collide.
  World* world_ = nullptr;
  std::map<Vector3i, std::vector<Part>> cells_;
  /// In the node's rigid space. It includes the disabled shapes, so that a character notices when one is
  /// enabled.
  std::optional<Bounds> bounds_;
  SpatialHash<MirroredNode>::Slot slot_;
  std::vector<ObjectId> resources_;
  std::string last_error_;
};

}  // namespace surefoot::godot
