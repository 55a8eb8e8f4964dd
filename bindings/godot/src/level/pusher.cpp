#include "level/pusher.hpp"

namespace surefoot::godot {

bool Pusher::is_dynamic(ColliderId id) const {
  const MirroredNode* owner = id != no_collider ? mirror_->owner_of(id) : nullptr;
  return owner != nullptr && owner->is_dynamic() && !owner->schedule.has_left;
}

bool Pusher::has_work(const MoveResult& move) const {
  const auto contacts = move.contacts();
  return is_dynamic(move.ground.collider) ||
         std::any_of(contacts.begin(), contacts.end(),
                     [this](const Contact& contact) { return is_dynamic(contact.collider); });
}

Variant Pusher::state_of(ColliderId id) const {
  constexpr int first_rigid_mode = 2;
  if (!is_dynamic(id)) {
    return {};
  }
  const Variant server = Variant::singleton("PhysicsServer3D");
  const Variant body = Variant::of_id(mirror_->owner_of(id)->id()).call("get_rid");
  return server.call("body_get_mode", body).integer() >= first_rigid_mode
             ? server.call("body_get_direct_state", body)
             : Variant{};
}

std::optional<EngineWorld::Dynamics> Pusher::dynamics(ColliderId id) const {
  const Variant state = state_of(id);
  if (state.handle() == nullptr) {
    return std::nullopt;
  }
  gravity_ = state["total_gravity"].vector3();
  // The tensor is symmetric, so its columns are also its rows.
  const Variant tensor = state["inverse_inertia_tensor"];
  return Dynamics{.centre_of_mass = state["transform"].transform().origin + state["center_of_mass"].vector3(),
                  .velocity = state["linear_velocity"].vector3(),
                  .spin = state["angular_velocity"].vector3(),
                  .inverse_mass = state["inverse_mass"].number(),
                  .inverse_inertia = {tensor["x"].vector3(), tensor["y"].vector3(), tensor["z"].vector3()}};
}

void Pusher::add_impulse(ColliderId id, Vec3 impulse, Vec3 point) {
  const Variant state = state_of(id);
  state.set("sleeping", false);
  state.call("apply_impulse", impulse, point - state["transform"].transform().origin);
}

}  // namespace surefoot::godot
