#pragma once

#include "level/mirrored_node.hpp"

namespace surefoot::godot {

/// Where a node that can move was at the end of a character's tick.
struct MoverPose {
  std::uint32_t key = 0;
  Pose pose{};
};

/// The collision of one World3D, kept in step with the scene.
///
/// Godot announces only some changes: nodes that come and go, transforms, and edits of resources. It is
/// silent about layers, disabled shapes and the like. Those matter only near a character, so each character
/// checks the nodes around it before it moves, and the rest are checked a few at a time.
class Mirror {
 public:
  Mirror(ObjectId world, std::shared_ptr<ShapeCache> shapes);

  // These only take note. They are safe at any time, even while a character is moving.
  /// The node has entered the tree, or something about it has changed.
  void note_change(ObjectId node) { changed_.push_back(node); }
  void note_exit(ObjectId node);
  void note_motion(ObjectId node);

  /// Starts a tick: movers come to rest, and then move to where their nodes are.
  void begin_tick();
  /// Applies the changes that have been noted.
  void apply_changes();
  /// Brings the nodes that touch a box up to date. If `movers` is given, those that can move are put in it.
  void check_near(const Bounds& box, std::vector<MoverPose>* movers);
  /// Wakes those of the movers that are rigid bodies. One that sleeps on a character would stay in the air.
  void wake(std::span<const MoverPose> movers) const;
  /// For a character that has been rewound or has missed ticks: makes each mover come from where that
  /// character last saw it. `restore_motion` undoes this.
  void override_motion(std::span<const MoverPose> movers);
  void restore_motion(std::span<const MoverPose> movers);

  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] bool contains(ObjectId node) const { return nodes_.contains(node); }
  [[nodiscard]] const LayeredWorld& worlds() const { return colliders_.worlds; }
  // Each of these is null when there is none.
  [[nodiscard]] const MirroredNode* owner_of(ColliderId collider) const;
  [[nodiscard]] const MirroredNode* find(ObjectId node) const;

 private:
  void add(const Variant& node);
  void remove(ObjectId id);
  void follow(MirroredNode& node);
  void check(MirroredNode& node);
  void keep_watch(MirroredNode& node);
  void check_next_nodes();

  ObjectId world_;
  Colliders colliders_;
  std::unordered_map<ObjectId, std::unique_ptr<MirroredNode>> nodes_;
  std::unordered_map<std::uint32_t, MirroredNode*> by_key_;
  std::vector<ObjectId> changed_;
  std::vector<ObjectId> exited_;
  /// Nodes that have moved lately. Their transforms are read on every tick.
  std::vector<ObjectId> moving_;
  std::vector<ObjectId> polled_;
  /// What is left of the present round of slow checks.
  std::vector<ObjectId> unchecked_;
  std::vector<MirroredNode*> near_;
  std::uint64_t tick_ = 1;
};

}  // namespace surefoot::godot
