#include "level/mirror.hpp"

#include "glue/classes.hpp"
#include "glue/engine.hpp"

namespace surefoot::godot {
namespace {

/// A node's transform is read on every tick until it has been still for this many.
constexpr std::uint64_t ticks_to_settle = 60;
constexpr std::size_t slow_checks_per_tick = 4;

/// A solid that moves with a character, such as a shield or a ragdoll's bone, would push it along for ever.
bool is_part_of_character(const Variant& node) {
  if (node.is_a("Area3D")) {
    return false;
  }
  Variant above = node;
  while (above.handle() != nullptr && !above.is_a("SurefootBody3D")) {
    above = above.call("get_parent");
  }
  return above.handle() != nullptr;
}

}  // namespace

Mirror::Mirror(ObjectId world, std::shared_ptr<ShapeCache> shapes) : world_{world} {
  colliders_.shapes = std::move(shapes);
}

const MirroredNode* Mirror::owner_of(ColliderId collider) const {
  const auto found = colliders_.owners.find(collider);
  return found != colliders_.owners.end() ? found->second : nullptr;
}

const MirroredNode* Mirror::find(ObjectId node) const {
  const auto found = nodes_.find(node);
  return found != nodes_.end() ? found->second.get() : nullptr;
}

void Mirror::note_exit(ObjectId node) {
  if (const auto found = nodes_.find(node); found != nodes_.end()) {
    found->second->schedule.has_left = true;
    exited_.push_back(node);
  }
}

void Mirror::note_motion(ObjectId node) {
  if (const auto found = nodes_.find(node); found != nodes_.end()) {
    MirroredNode::Schedule& schedule = found->second->schedule;
    if (!std::exchange(schedule.is_moving, true)) {
      moving_.push_back(node);
    }
  }
}

void Mirror::begin_tick() {
  ++tick_;
  colliders_.worlds.begin_tick();
  apply_changes();
  std::erase_if(polled_, [this](ObjectId id) {
    const auto found = nodes_.find(id);
    if (found != nodes_.end()) {
      check(*found->second);
      found->second->check_next_parts();
    }
    return found == nodes_.end();
  });
  check_next_nodes();
  std::erase_if(moving_, [this](ObjectId id) {
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) {
      return true;
    }
    MirroredNode& node = *found->second;
    node.schedule.is_moving = true;
    follow(node);
    node.schedule.is_moving = tick_ < node.schedule.moved + ticks_to_settle;
    return !node.schedule.is_moving;
  });
}

void Mirror::apply_changes() {
  if (changed_.empty() && exited_.empty()) [[likely]] {
    return;
  }
  for (const ObjectId id : std::exchange(exited_, {})) {
    remove(id);
  }
  std::unordered_set<ObjectId> seen;
  for (const ObjectId id : std::exchange(changed_, {})) {
    if (!seen.insert(id).second) {
      continue;
    }
    if (const auto found = nodes_.find(id); found != nodes_.end()) {
      found->second->rebuild();
      keep_watch(*found->second);
      note_motion(id);
    } else {
      add(Variant::of_id(id));
    }
  }
}

void Mirror::add(const Variant& node) {
  if (!node.call("is_inside_tree").flag() || node.call("get_world_3d").id() != world_ ||
      is_part_of_character(node)) {
    return;
  }
  std::unique_ptr<MirroredNode> made = MirroredNode::make(node, colliders_);
  if (!made) {
    return;
  }
  MirroredNode& added = *(nodes_[node.id()] = std::move(made));
  added.schedule.key = Name{path_of(node)}.hash();
  while (!by_key_.try_emplace(added.schedule.key, &added).second) {
    ++added.schedule.key;
  }
  added.rebuild();
  if (added.needs_polling() && std::find(polled_.begin(), polled_.end(), added.id()) == polled_.end()) {
    polled_.push_back(added.id());
  }
  keep_watch(added);
}

void Mirror::remove(ObjectId id) {
  if (const auto found = nodes_.find(id); found != nodes_.end()) {
    const MirroredNode::Schedule& schedule = found->second->schedule;
    by_key_.erase(schedule.key);
    Variant::of_id(schedule.watcher).call("queue_free");
    nodes_.erase(found);
  }
}

/// Only a node itself is told that its transform has changed, so each gets an internal child that passes it
/// on.
void Mirror::keep_watch(MirroredNode& node) {
  if (node.schedule.watcher != 0 || !node.has_colliders()) {
    return;
  }
  const Variant watcher = create_own("SurefootWatcher");
  engine::add_internal_child(Variant::of_id(node.id()), watcher);
  if (watcher.call("is_inside_tree").flag()) {
    node.schedule.watcher = watcher.id();
  } else {
    api.object_destroy(watcher.handle());
  }
}

void Mirror::follow(MirroredNode& node) {
  MirroredNode::Schedule& schedule = node.schedule;
  // A second move in one tick would be lost on the characters that have already stepped.
  if (std::exchange(schedule.followed, tick_) == tick_) {
    return;
  }
  const Pose before = node.pose();
  if (node.follow_transform()) {
    schedule.previous_pose = before;
    schedule.moved = tick_;
    note_motion(node.id());
  }
}

void Mirror::check(MirroredNode& node) {
  if (std::exchange(node.schedule.checked, tick_) != tick_) {
    node.check_shapes(tick_);
    follow(node);
    keep_watch(node);
  }
}

void Mirror::check_next_nodes() {
  if (unchecked_.empty()) {
    for (const auto& [id, node] : nodes_) {
      unchecked_.push_back(id);
    }
  }
  for (std::size_t i = 0; i < slow_checks_per_tick && !unchecked_.empty(); ++i) {
    if (const auto found = nodes_.find(unchecked_.back()); found != nodes_.end()) {
      found->second->check_style();
      check(*found->second);
    }
    unchecked_.pop_back();
  }
}

void Mirror::check_near(const Bounds& box, std::vector<MoverPose>* movers) {
  near_.clear();
  colliders_.nodes.for_each_touching(box, [this](MirroredNode& node) { near_.push_back(&node); });
  for (MirroredNode* node : near_) {
    // An area that is not a zone has nothing to keep in step.
    if (node->is_area() && !node->has_colliders()) {
      continue;
    }
    check(*node);
    node->check_region(box);
    if (movers != nullptr && node->can_move()) {
      movers->push_back({node->schedule.key, node->pose()});
    }
  }
}

void Mirror::wake(std::span<const MoverPose> movers) const {
  for (const MoverPose& mover : movers) {
    if (const auto found = by_key_.find(mover.key); found != by_key_.end() && found->second->is_dynamic()) {
      if (const Variant body = Variant::of_id(found->second->id()); body["sleeping"].flag()) {
        body.set("sleeping", false);
      }
    }
  }
}

void Mirror::override_motion(std::span<const MoverPose> movers) {
  for (const MoverPose& mover : movers) {
    if (const auto found = by_key_.find(mover.key); found != by_key_.end()) {
      check(*found->second);
      found->second->set_previous_pose(mover.pose);
    }
  }
}

void Mirror::restore_motion(std::span<const MoverPose> movers) {
  for (const MoverPose& mover : movers) {
    if (const auto found = by_key_.find(mover.key); found != by_key_.end()) {
      MirroredNode& node = *found->second;
      node.set_previous_pose(node.schedule.moved == tick_ ? node.schedule.previous_pose : node.pose());
    }
  }
}

}  // namespace surefoot::godot
