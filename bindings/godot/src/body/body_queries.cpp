// What a game reads from a character.
#include "body/body.hpp"
#include "glue/engine.hpp"
#include "settings/script_ability.hpp"

namespace surefoot::godot {

const MoveResult& Body::last_move() { return motor_ ? motor_->result : character().last_move(); }

bool Body::is_grounded() { return motor_ ? motor_->result.ground.grounded : character().grounded(); }

Vec3 Body::ground_velocity() {
  return motor_ ? motor_->ground_velocity : character().view().frame_velocity();
}

Array Body::contacts() {
  Array list;
  for (const Contact& contact : last_move().contacts()) {
    list.call("append", Variant::of_pairs({{"position", contact.point},
                                           {"normal", contact.normal},
                                           {"collider", node_of(contact.collider)}}));
  }
  return list;
}

bool Body::is_active(const NameValue& ability) {
  const Name name = checked_name(ability, false);
  return name && character().active(name);
}

bool Body::has_effect(const std::string& name) {
  const View view = character().view();
  return view.has_modifier(Name{name}) || view.has_layered_move(Name{name});
}

std::vector<std::string> Body::active_abilities() {
  std::vector<std::string> names;
  for (const std::string& name : character().blueprint().abilities()) {
    if (character().active(Name{name})) {
      names.push_back(name);
    }
  }
  return names;
}

std::vector<std::string> Body::buttons() {
  const std::span<const std::string> names = current().blueprint().buttons();
  std::vector<std::string> all{names.begin(), names.end()};
  if (Body* mount = body_of(character().seat())) {
    for (const std::string& name : mount->character().blueprint().buttons()) {
      if (std::find(names.begin(), names.end(), name) == names.end()) {
        all.push_back(name);
      }
    }
  }
  return all;
}

std::string Body::refusal(const NameValue& ability) {
  const Name name = checked_name(ability, false);
  return name ? words_for(character().refusal(name)) : "";
}

Dictionary Body::ability_state(const NameValue& ability) {
  const Name name = checked_name(ability, false);
  const View view = character().view();
  const Ability* found = view.ability(name);
  return found != nullptr ? script_ability_state(*found, view) : Dictionary{};
}

Dictionary Body::animator() {
  /// In the order of `animator_state`.
  constexpr std::array state_names{"idle", "locomotion", "jump",       "fall",  "swim",  "underwater",
                                   "fly",  "climb",      "ledge_grab", "slide", "death", "hang"};
  const Character& own = character();
  const Animator values = own.animator();
  const auto state = static_cast<std::size_t>(values.state);
  const std::optional<Vec3>& hands = own.marks().hit;
  return Dictionary{Variant::of_pairs({
      {"forward", values.forward},
      {"sideways", values.sideways},
      {"speed", values.speed},
      {"vertical_speed", own.view().vertical_speed()},
      {"moving", values.moving},
      {"pitch", to_radians(values.pitch)},
      {"height", values.height},
      {"state", values.state},
      {"state_name", StringName{state < state_names.size() ? state_names[state] : ""}},
      {"enter_status", values.enter_status},
      {"ability_index", values.ability_index},
      {"ability_int_data", values.ability_int_data},
      {"ability_float_data", values.ability_float_data},
      {"ability_changed", values.ability_changed},
      {"gait", StringName{to_string(own.gait())}},
      {"hands", hands ? Variant{*hands} : Variant{}},
  })};
}

double Body::hull_height() { return full_height(motor_ ? motor_->hull.hull : current().hull()); }

double Body::hull_radius() { return (motor_ ? motor_->hull.hull : current().hull()).radius; }

double Body::frame_fraction() const {
  // A character that is paused stays at its last pose.
  const bool is_between_ticks =
      level_ && !engine::in_physics_frame.call(engine::singleton()) && engine::can_process.call(handle());
  return is_between_ticks ? engine::interpolation_fraction.call<double>(engine::singleton()) : 1;
}

std::optional<Body::Drawn> Body::drawn(const Variant& node, double dt) {
  Body* body = instance_of<Body>(node);
  if (body == nullptr) {
    log_error("A Surefoot camera or rig needs a SurefootBody3D, not " + node.type_name());
    return std::nullopt;
  }
  if (body->motor_) {
    body->fail("a camera or a rig cannot show a body that uses move_and_step");
    return std::nullopt;
  }
  if (!body->can_act("a camera or a rig")) {
    return std::nullopt;
  }
  std::shared_ptr { body->level_ } -> prepare_query();
  const Character& own = body->current();
  if (!body->level_) {
    return std::nullopt;
  }
  return Drawn{&own,
               {body->level_->mirror.worlds(), body->occupant_.layer, body->occupant_.mask},
               {dt, body->frame_fraction()}};
}

Pose Body::drawn_feet() {
  const Character& own = current();
  const double fraction = frame_fraction();
  const Pose pose = own.pose_at(fraction);
  return {to_world(pose, {0, own.step_offset_at(fraction), 0}), pose.rotation};
}

Transform3D Body::model_transform() {
  if (motor_ && level_) {
    return self().call("get_global_transform_interpolated").transform();
  }
  Pose pose = drawn_feet();
  if (const double pitch = character().body_pitch_at(frame_fraction()); pitch != 0) {
    pose.rotation = pose.rotation * rotation_about({1, 0, 0}, pitch);
  }
  return transform_of(pose);
}

Transform3D Body::view_transform() {
  const Pose feet = motor_ ? placement_of(model_transform()).pose : drawn_feet();
  const Quat view = character().state().frame * rotation_about({0, 1, 0}, to_degrees(view_yaw())) *
                    rotation_about({1, 0, 0}, to_degrees(view_pitch()));
  return transform_of({to_world(feet, {0, character().eye_height(), 0}), view});
}

}  // namespace surefoot::godot
