// Input and requests.
#include "body/body.hpp"
#include "glue/names.hpp"

namespace surefoot::godot {
namespace {

/// In the order of `Stat`.
const std::vector<std::string> stat_names{"speed",      "acceleration", "deceleration",   "air_acceleration",
                                          "turn_speed", "gravity",      "max_fall_speed", "jump_speed"};

std::string joined_names(std::span<const std::string> names) {
  std::string list;
  for (const std::string& name : names) {
    list += (list.empty() ? "" : ", ") + name;
  }
  return list;
}

std::string no_such(const char* what, const std::string& name, std::span<const std::string> known) {
  const std::string near = suggestion(name, {known.begin(), known.end()});
  return std::string{"there is no "} + what + " '" + name + "'" +
         (near.empty() && !known.empty() ? "; there are: " + joined_names(known) : near);
}

}  // namespace

Name Body::checked_name(const NameValue& text, bool is_button) {
  if (settings_revision_ != (resource_ != nullptr ? resource_->revision() : 0)) [[unlikely]] {
    current();
  }
  // Equal StringNames hold the same pointer.
  const auto identity = [](const Variant& name) { return *static_cast<void* const*>(name.contents()); };
  const void* wanted = identity(text);
  for (const KnownName& known : known_names_) {
    if (known.is_button == is_button && identity(known.text) == wanted) {
      return known.name;
    }
  }
  const Blueprint& blueprint = character().blueprint();
  const std::span<const std::string> names = is_button ? blueprint.buttons() : blueprint.abilities();
  const Name name{text.text()};
  const bool exists =
      std::any_of(names.begin(), names.end(), [&](const std::string& own) { return Name{own} == name; });
  if (!exists) {
    fail(no_such(is_button ? "button" : "ability", text.text(), names));
  }
  known_names_.push_back({text, exists ? name : Name{}, is_button});
  return exists ? name : Name{};
}

Vector2 Body::move_input() const {
  return {static_cast<float>(controls_.input.move.right), static_cast<float>(controls_.input.move.forward)};
}

void Body::set_move_input(Vector2 move) {
  if (surefoot::is_finite(Vec3{move.x, move.y, 0}) || fail("move_input must be finite")) {
    controls_.input.move = {move.x, move.y};
  }
}

double Body::view_yaw() {
  return to_radians(controls_.input.yaw ? *controls_.input.yaw : current().state().view_yaw);
}

void Body::set_view_yaw(double radians) {
  if (surefoot::is_finite(radians) || fail("view_yaw must be finite")) {
    controls_.input.yaw = wrap_degrees(to_degrees(radians));
  }
}

double Body::view_pitch() {
  return to_radians(controls_.input.pitch.value_or(character_ ? character_->state().pitch : 0));
}

void Body::set_view_pitch(double radians) {
  if (surefoot::is_finite(radians) || fail("view_pitch must be finite")) {
    controls_.input.pitch = std::clamp(to_degrees(radians), -90.0, 90.0);
  }
}

Name Body::button_named(const NameValue& text) {
  if (Body* mount = body_of(character().seat())) [[unlikely]] {
    if (const std::string name = text.text(); mount->character().blueprint().check_button(name)) {
      return Name{name};
    }
  }
  return checked_name(text, true);
}

void Body::set_button(const NameValue& name, bool down) {
  if (const Name button = button_named(name)) {
    controls_.set_button(button, down);
  }
}

void Body::press_button(const NameValue& name) {
  if (const Name button = button_named(name)) {
    controls_.press(button);
  }
}

void Body::set_axis(const std::string& name, double value) {
  if (!surefoot::is_finite(value)) {
    fail("set_axis: the value must be finite");
  } else if (!controls_.set_axis(Name{name}, static_cast<float>(value))) {
    fail("set_axis: at most 4 axes can be in use at once");
  }
}

void Body::lock_on(Vec3 point) {
  if (surefoot::is_finite(point) || fail("lock_on: the point must be finite")) {
    controls_.input.lock_on = point;
  }
}

void Body::set_root_motion(Vec3 translation, double yaw) {
  if (surefoot::is_finite(translation + Vec3{yaw, 0, 0}) ||
      fail("set_root_motion: the motion must be finite")) {
    controls_.input.root_motion = {translation, to_degrees(yaw)};
  }
}

void Body::set_clip_time(double time) {
  if (surefoot::is_finite(time) || fail("set_clip_time: the time must be finite")) {
    controls_.input.clip_time = time;
  }
}

bool Body::request(const char* method, const Request& wanted, const std::string& name) {
  if (!can_act(method)) {
    return false;
  }
  const std::shared_ptr<Level> level = level_;
  level->prepare_query();
  Character& own = current();
  Request named = wanted;
  named.target = remember_name(name);
  Refusal answer;
  {
    const Busy busy{level};
    answer = own.request(surroundings(*level), named, controls_.input);
  }
  last_refusal_ = words_for(answer);
  write_node();
  const Blueprint& blueprint = own.blueprint();
  if (answer.reason == Reason::bad_request) {
    fail(std::string{method} + ": " + last_refusal_);
  } else if (answer.reason == Reason::unknown_name && wanted.action <= Action::force_stop) {
    fail(no_such("ability", name, blueprint.abilities()));
  } else if (answer.reason == Reason::unknown_name && wanted.action <= Action::overlay_off) {
    fail(no_such("overlay", name, blueprint.overlays()));
  } else if (answer.reason == Reason::unknown_name && wanted.action == Action::react) {
    fail(no_such("reaction", name, {}));
  }
  return !answer.refused();
}

bool Body::start_ability(const std::string& name, bool force, Vec3 point, Vec3 direction, double number,
                         const NodeValue& on) {
  const Action action = force ? Action::force_start : Action::start;
  return request("start_ability", {action, {}, point, direction, number, collider_of(on)}, name);
}

bool Body::stop_ability(const std::string& name, bool force) {
  return request("stop_ability", {force ? Action::force_stop : Action::stop}, name);
}

bool Body::set_overlay(const std::string& name, bool on) {
  return request("set_overlay", {on ? Action::overlay_on : Action::overlay_off}, name);
}

bool Body::react(const std::string& name) { return request("react", {Action::react}, name); }

bool Body::modify(Action action, const std::string& name, const std::string& stat, double amount,
                  double seconds) {
  const auto found = std::find(stat_names.begin(), stat_names.end(), stat);
  if (found == stat_names.end()) {
    return fail(no_such("stat", stat, stat_names));
  }
  return request(action == Action::add ? "add_to_stat" : "multiply_stat",
                 {.action = action,
                  .number = amount,
                  .stat = static_cast<Stat>(found - stat_names.begin()),
                  .seconds = seconds},
                 name);
}

bool Body::multiply_stat(const std::string& name, const std::string& stat, double factor, double seconds) {
  return modify(Action::multiply, name, stat, factor, seconds);
}

bool Body::add_to_stat(const std::string& name, const std::string& stat, double amount, double seconds) {
  return modify(Action::add, name, stat, amount, seconds);
}

ColliderId Body::collider_of(const Variant& node) const {
  std::vector<ColliderId> ids;
  if (level_ && !level_->is_busy) {
    const std::shared_ptr<Level> level = level_;
    level->prepare_query();
    if (const MirroredNode* mirrored = level->mirror.find(node.id())) {
      mirrored->append_collider_ids(ids);
    }
  }
  if (ids.empty() && node.handle() != nullptr) {
    fail(path_of(node) + " has no collision, so the move cannot follow it");
  }
  return ids.empty() ? no_collider : ids.front();
}

bool Body::move_to(const std::string& name, Vec3 point, double seconds, Vec3 facing, const NodeValue& on) {
  return request("move_to", requests::move_to({}, point, seconds, facing, collider_of(on)), name);
}

bool Body::jump_to(const std::string& name, Vec3 point, double height, const NodeValue& on) {
  return request("jump_to", requests::jump_to({}, point, height, collider_of(on)), name);
}

bool Body::move_at(const std::string& name, Vec3 velocity, double seconds, bool replace) {
  return request("move_at", requests::move_at({}, velocity, seconds, replace ? Blend::replace : Blend::add),
                 name);
}

bool Body::push_from(const std::string& name, Vec3 centre, double speed, double radius, double seconds) {
  return request("push_from", requests::radial_push({}, centre, speed, radius, seconds), name);
}

bool Body::remove_effect(const std::string& name) {
  return request("remove_effect", requests::remove({}), name);
}

std::string Body::why_not(const NameValue& ability) {
  if (!can_act("why_not")) {
    return "the character cannot be asked now";
  }
  const std::shared_ptr<Level> level = level_;
  level->prepare_query();
  const Character& own = current();
  const Name name = checked_name(ability, false);
  const Busy busy{level};
  return words_for(own.why_not(surroundings(*level), name, controls_.input));
}

void Body::teleport(Vec3 position) {
  if (!can_act("teleport")) {
    return;
  }
  if (!current().teleport(position)) {
    fail("teleport: the position is not finite, or is too far away");
  } else if (motor_) {
    self().set("global_position", position);
    self().call("reset_physics_interpolation");
  } else {
    write_node(true);
  }
}

void Body::add_impulse(Vec3 change) {
  if (!can_act("add_impulse")) {
    return;
  }
  if (!current().add_impulse(change)) {
    fail("add_impulse: the change is not finite, or is too large");
  } else if (motor_) {
    self().set("velocity", self()["velocity"].vector3() + change);
  } else {
    write_node();
  }
}

void Body::set_up(Vec3 up) {
  if (can_act("set_up") && !current().set_up(up)) {
    fail("set_up: the direction must be finite");
  }
}

void Body::set_spawn(Vec3 position, double yaw) {
  if (can_act("set_spawn") && !current().set_spawn(position, to_degrees(yaw))) {
    fail("set_spawn: the position and the yaw must be finite");
  }
}

void Body::respawn() {
  if (!can_act("respawn")) {
    return;
  }
  const std::shared_ptr<Level> level = level_;
  level->prepare_query();
  motor_.reset();
  Character& own = current();
  {
    const Busy busy{level};
    own.respawn(surroundings(*level));
  }
  write_node(true);
}

void Body::ignore(const NodeValue& body, bool ignored) {
  if (!body.is_a("PhysicsBody3D")) {
    fail("ignore: the node must be a PhysicsBody3D, not " + body.type_name());
    return;
  }
  self().call(ignored ? "add_collision_exception_with" : "remove_collision_exception_with", body);
  steps_ = 0;
}

}  // namespace surefoot::godot
