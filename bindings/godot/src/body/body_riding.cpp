// A rider and its mount must be members of one Crowd. Godot's characters are stepped one by one, so the rider
// makes a crowd of the two for each of its ticks.
#include "body/body.hpp"

namespace surefoot::godot {

Body* Body::body_of(ColliderId id) const {
  const Occupant* occupant = level_ && id != no_collider ? level_->occupants.find(id) : nullptr;
  Body* body = occupant != nullptr ? instance_of<Body>(Variant::of_id(occupant->node)) : nullptr;
  return body != nullptr && body != this && body->character_ && !body->motor_ ? body : nullptr;
}

Body* Body::find_mount() {
  const Character& own = character();
  const ColliderId seat = own.seat();
  if (seat == no_collider &&
      (!controls_.have_buttons_changed() || own.view().ability_of_kind("ride") == nullptr)) [[likely]] {
    return nullptr;
  }
  Body* best = body_of(seat);
  if (seat == no_collider) {
    // A free mount beats one that is taken. After that, the nearer one wins.
    const auto rank = [this](Body& body) {
      return std::tuple{body.character().rider() != no_collider,
                        length(body.occupant_.centre.position - occupant_.centre.position),
                        body.occupant_.id};
    };
    const Bounds near = grow_bounds(occupant_.bounds(), full_height(own.hull()));
    level_->occupants.index().for_each_touching(near, [&](const Occupant& other) {
      Body* body = body_of(other.id);
      if (body != nullptr && body->character().view().ability_of_kind("saddle") != nullptr &&
          (best == nullptr || rank(*body) < rank(*best))) {
        best = body;
      }
    });
  }
  if (best != nullptr) {
    best->current();
  }
  return best != nullptr && best->level_ == level_ ? best : nullptr;
}

bool Body::waits_for_rider() {
  Character& own = character();
  Body* rider = body_of(own.rider());
  if (rider != nullptr && rider->character().seat() == occupant_.id) {
    return true;
  }
  if (own.rider() != no_collider) {
    const std::shared_ptr<Level> level = level_;
    const Busy busy{level};
    own.request(surroundings(*level), {Action::force_stop, own.view().ability_of_kind("saddle")->links.name});
  }
  // A rider that has just got off may have run this frame's tick.
  return std::exchange(ridden_frame_, 0) == level_->frames && auto_step_;
}

bool Body::step_with(Body& mount, Level& level, const Input& input, double dt) {
  const ColliderId rider_id = occupant_.id;
  const ColliderId mount_id = mount.occupant_.id;
  if (!pair_ || pair_->character(rider_id) == nullptr || pair_->character(mount_id) == nullptr) {
    pair_.emplace();
    static_cast<void>(pair_->add(character(), {rider_id}));
    static_cast<void>(pair_->add(mount.character(), {mount_id}));
  }
  Character& own = *pair_->character(rider_id) = character();
  Character& animal = *pair_->character(mount_id) = mount.character();
  *pair_->input(rider_id) = input;
  *pair_->input(mount_id) = mount.controls_.input;

  const bool was_riding = animal.rider() == rider_id;
  const std::vector<MoverPose> overridden =
      was_riding ? mount.begin_step(level, animal.velocity(), dt) : std::vector<MoverPose>{};
  // The crowd supplies each of the two to the other.
  std::vector<ColliderId> unseen{rider_id, mount_id};
  const std::span<const ColliderId> ignored = was_riding ? animal.ignored() : own.ignored();
  unseen.insert(unseen.end(), ignored.begin(), ignored.end());
  const Surroundings around{level.mirror.worlds(), level.occupants, was_riding ? mount.occupant_ : occupant_,
                            unseen};
  pair_->step(around, dt);
  level.mirror.restore_motion(overridden);

  character() = own;
  if (!was_riding && animal.rider() != rider_id) {
    return false;
  }
  mount.character() = animal;
  mount.ridden_frame_ = level.frames;
  mount.touch_others(level, around, dt);
  return true;
}

}  // namespace surefoot::godot
