#include "mirror/mirror.hpp"

namespace surefoot::hosts {

bool Mirror::catch_up(const World& world) {
  bool changed = false;
  for (auto entry = copies_.begin(); entry != copies_.end();) {
    const auto& [id, copy] = *entry;
    const Collider* now = world.collider(id);
    const bool stays = now != nullptr && &world.shape(id)->data() == &copy.shape.data() &&
                       now->trigger == copy.collider.trigger && (copy.kinematic || !now->moved) &&
                       (now->moved ? now->previous_pose : now->pose) == copy.collider.pose;
    if (stays) {
      ++entry;
    } else {
      remove(id);
      entry = copies_.erase(entry);
      changed = true;
    }
  }
  if (changed) {
    // The adapter must see the removals first, or it would mistake a new body with the same id for one that
    // moved.
    adapter().update();
  }
  for (const ColliderId id : world.ids()) {
    if (!copies_.contains(id)) {
      Collider start = *world.collider(id);
      start.pose = start.moved ? start.previous_pose : start.pose;
      copies_.emplace(id, Copy{*world.shape(id), start, start.moved});
      add(*world.shape(id), start, start.moved);
      changed = true;
    }
  }
  return changed;
}

void Mirror::follow(const World& world) {
  if (catch_up(world)) {
    adapter().update();
  }
  for (auto& [id, copy] : copies_) {
    copy.collider = *world.collider(id);
    if (copy.collider.moved) {
      place(id, copy.collider.pose);
    }
    if (copy.collider.teleported) {
      adapter().mark_teleport(id);
    }
  }
  adapter().update();
}

}  // namespace surefoot::hosts
