#include "level/level.hpp"

#include "glue/classes.hpp"
#include "glue/engine.hpp"

namespace surefoot::godot {
namespace {

/// What all the levels of the scene tree share.
struct Levels {
  std::vector<std::shared_ptr<Level>> list;
  std::shared_ptr<ShapeCache> shapes = std::make_shared<ShapeCache>();
  ObjectId tree = 0;
  /// The world that each viewport had when it was last checked.
  std::map<ObjectId, ObjectId> viewports{};
};
/// It is on the heap, because it must be freed while Godot is still running.
Levels* levels = nullptr;

template <class Visit>
void for_each_mirror(const Visit& visit) {
  for (std::size_t i = 0; levels != nullptr && i < levels->list.size(); ++i) {
    visit(levels->list[i]->mirror);
  }
}

void note_change_of(ObjectId node) {
  for_each_mirror([node](Mirror& mirror) { mirror.note_change(node); });
}

/// A shape node changes its parent, and any other node changes only itself.
ObjectId collision_owner(const Variant& node) {
  if (!node.is_a("Node3D")) {
    return 0;
  }
  if (node.is_a("CollisionShape3D") || node.is_a("CollisionPolygon3D")) {
    return node.call("get_parent").id();
  }
  return node.is_a("CollisionObject3D") || node.is_a("CSGShape3D") || node.is_a("GridMap") ? node.id() : 0;
}

void watch_if_viewport(const Variant& node) {
  if (levels != nullptr && node.is_a("Viewport")) {
    levels->viewports.try_emplace(node.id(), node.call("find_world_3d").id());
  }
}

void on_node_added(std::uint64_t /*data*/, const Variant& node) {
  if (const ObjectId owner = collision_owner(node)) {
    note_change_of(owner);
  } else {
    watch_if_viewport(node);
  }
}

void on_node_removed(std::uint64_t /*data*/, const Variant& node) {
  if (node.is_a("CollisionShape3D")) {
    note_change_of(collision_owner(node));
  }
  for_each_mirror([id = node.id()](Mirror& mirror) { mirror.note_exit(id); });
}

void note_subtree(const Variant& node, Mirror& mirror) {
  if (collision_owner(node) == node.id()) {
    // It may have come from another world, or have left for one.
    mirror.note_exit(node.id());
    mirror.note_change(node.id());
  } else {
    watch_if_viewport(node);
  }
  for (const Variant& child : node.call("get_children", true).items()) {
    note_subtree(child, mirror);
  }
}

/// A viewport can change its world with no signal, while its nodes stay in the tree.
void note_changed_worlds() {
  for (auto entry = levels->viewports.begin(); entry != levels->viewports.end();) {
    const Variant viewport = Variant::of_id(entry->first);
    const ObjectId world = viewport.call("find_world_3d").id();
    if (std::exchange(entry->second, world) != world && world != 0) {
      for_each_mirror([&](Mirror& mirror) { note_subtree(viewport, mirror); });
    }
    entry = world != 0 ? std::next(entry) : levels->viewports.erase(entry);
  }
}

void note_edited_shapes() {
  for (const ObjectId user :
       levels != nullptr ? levels->shapes->take_outdated_users() : std::vector<ObjectId>{}) {
    note_change_of(user);
  }
}

/// An internal child of the root, which steps the characters.
class Ticker final : public Instance {
 public:
  void notify(int notification) override {
    if (notification != engine::notifications::physics_process || levels == nullptr) {
      return;
    }
    const auto dt = engine::physics_delta.call<double>(handle());
    note_changed_worlds();
    // A script that runs in a step may add a level.
    for (const std::shared_ptr<Level>& level : std::vector{levels->list}) {
      if (!level->step_all(dt)) {
        std::erase(levels->list, level);
      }
    }
  }
};

void add_ticker(std::uint64_t tree, const Variant& /*argument*/) {
  constexpr int process_mode_always = 3;
  // It is later than any priority that a game is likely to use, and leaves room for one that must be later.
  constexpr int priority = 1000000;
  if (const Variant root = Variant::of_id(tree)["root"]; root.call("is_inside_tree").flag()) {
    const Variant ticker = create_own("SurefootTicker");
    ticker.set("name", "SurefootTicker");
    ticker.set("process_mode", process_mode_always);
    ticker.set("process_physics_priority", priority);
    engine::add_internal_child(root, ticker);
    ticker.call("set_physics_process", true);
  }
}

/// An internal child of a mirrored node, which passes on the notifications that only nodes receive.
class Watcher final : public Instance {
 public:
  void notify(int notification) override {
    switch (notification) {
      case engine::notifications::enter_tree:
        parent_ = self().call("get_parent").id();
        self().call("set_notify_transform", true);
        break;
      case engine::notifications::transform_changed:
        // Godot sends the next notification only once the transform has been read.
        engine::global_transform.call<Transform3D>(handle());
        for_each_mirror([this](Mirror& mirror) { mirror.note_motion(parent_); });
        break;
      case engine::notifications::disabled:
      case engine::notifications::enabled:
        note_change_of(parent_);
        break;
      default:
        break;
    }
  }

 private:
  ObjectId parent_ = 0;
};

void refresh_node(const NodeValue& node) {
  if (const ObjectId owner = collision_owner(node)) {
    note_change_of(owner);
  } else {
    log_error("Surefoot.refresh: the node must be a body, an area, a CSG shape or a GridMap, not " +
              node.type_name());
  }
}

}  // namespace

std::shared_ptr<Level> Level::of(const Variant& node) {
  const Variant tree = node.call("get_tree");
  if (levels == nullptr || levels->tree != tree.id()) {
    close_levels();
    levels = new Levels{.tree = tree.id()};
    tree.call("connect", "node_added", Variant::callable<on_node_added>());
    tree.call("connect", "node_removed", Variant::callable<on_node_removed>());
    // The root refuses children while it is adding the scene.
    Variant::callable<add_ticker>(tree.id()).call("call_deferred");
  }
  const ObjectId world = node.call("get_world_3d").id();
  for (const std::shared_ptr<Level>& level : levels->list) {
    if (level->world == world) {
      return level;
    }
  }
  auto level = levels->list.emplace_back(std::make_shared<Level>(world, levels->shapes));
  note_subtree(tree["root"], level->mirror);
  return level;
}

void Level::prepare_step(std::uint64_t last_tick) {
  note_edited_shapes();
  const auto frame = engine::physics_frames.call<std::uint64_t>(engine::singleton());
  // Adding a watcher emits signals, and their handlers must not step a character.
  is_busy = true;
  if (std::exchange(frame_, frame) != frame || last_tick == mirror.tick()) {
    mirror.begin_tick();
  } else {
    mirror.apply_changes();
  }
  is_busy = false;
}

void Level::prepare_query() {
  note_edited_shapes();
  is_busy = true;
  mirror.apply_changes();
  is_busy = false;
}

Variant Level::node_of(ColliderId collider) const {
  if (const MirroredNode* owner = mirror.owner_of(collider)) {
    return Variant::of_id(owner->id());
  }
  const Occupant* occupant = occupants.find(collider);
  return occupant != nullptr ? Variant::of_id(occupant->node) : Variant{};
}

void Level::remove_stepper(Stepper* stepper) {
  std::replace(steppers_.begin(), steppers_.end(), stepper, static_cast<Stepper*>(nullptr));
}

bool Level::step_all(double dt) {
  std::erase(steppers_, nullptr);
  ++frames;
  // Changes are applied even when no character steps, so that the notes of them do not pile up.
  prepare_query();
  // NOLINTNEXTLINE(modernize-loop-convert): a signal's handler may add a character, which moves the list.
  for (std::size_t i = 0, count = steppers_.size(); i < count; ++i) {
    if (steppers_[i] != nullptr) {
      steppers_[i]->step_automatically(dt);
    }
  }
  return !steppers_.empty() || !mirror.empty();
}

const NavTraffic& Level::traffic() {
  if (std::exchange(traffic_tick_, mirror.tick()) != mirror.tick()) {
    traffic_.clear();
    for (const Stepper* stepper : steppers_) {
      if (stepper != nullptr) {
        stepper->join_traffic(traffic_);
      }
    }
  }
  return traffic_;
}

void register_level_classes() {
  ClassBuilder{{.name = "SurefootTicker", .parent = "Node", .make = make_instance<Ticker>}};
  ClassBuilder{{.name = "SurefootWatcher", .parent = "Node3D", .make = make_instance<Watcher>}};
  ClassBuilder surefoot{{
      .name = "Surefoot",
      .parent = "Object",
      .summary = "Functions for the copy of the scene's collision that Surefoot characters move in.",
      .description =
          "Surefoot copies the collision of bodies, CSG shapes and grid maps, and keeps the copy in step.\n"
          "An [Area3D] in the group [code]surefoot_water[/code], [code]surefoot_ladder[/code], "
          "[code]surefoot_jump_pad[/code], [code]surefoot_kill[/code] or [code]surefoot_gravity[/code] is a "
          "zone "
          "of that kind. A [SurefootZone3D] child does the same.\n"
          "A body can be in the groups [code]surefoot_one_way[/code] and "
          "[code]surefoot_not_standable[/code]. Any "
          "other group that starts with [code]surefoot_[/code] is a tag, so [code]surefoot_climb[/code] "
          "makes a "
          "wall climbable. The metadata [code]surefoot_friction[/code] sets its grip: 1 is ordinary ground, "
          "and "
          "0 is ice.",
  }};
  surefoot.method<&refresh_node>(
      "refresh node",
      "Reads a node again before the next step. Call it after changing a node's groups or metadata during "
      "play, "
      "or after moving one shape of a body a long way. Surefoot otherwise notices these only after a while.");
}

void close_levels() { delete std::exchange(levels, nullptr); }

}  // namespace surefoot::godot
