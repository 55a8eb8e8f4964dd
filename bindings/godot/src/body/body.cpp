#include "body/body.hpp"

#include "glue/engine.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::godot {
namespace {

const Blueprint& default_blueprint() {
  static const Blueprint blueprint = presets::default_character();
  return blueprint;
}

/// The yaw of a node's -Z axis in a character's frame (degrees).
double yaw_of_node(const Transform3D& transform, const Quat& frame) {
  const Vec3 back = rotate(inverse(frame), basis_of(transform).z);
  return atan2_degrees(back.x, back.z);
}

}  // namespace

void Body::notify(int notification) {
  switch (notification) {
    case engine::notifications::enter_world:
      enter_level();
      break;
    case engine::notifications::exit_world:
      leave_level();
      break;
    case engine::notifications::child_order_changed:
      children_changed_ = true;
      break;
    default:
      break;
  }
}

void Body::enter_level() {
  if (is_in_editor()) {
    // The node cannot take the child that draws the hull while it is entering the tree.
    Variant::callable<on_settings_changed>(self().id()).call("call_deferred");
    return;
  }
  level_ = Level::of(self());
  level_->add_stepper(this);
  occupant_.node = self().id();
  level_->occupants.add(occupant_, Name{path_of(self())}.hash());
  last_tick_ = 0;
  steps_ = 0;
  movers_.clear();
}

void Body::leave_level() {
  if (level_) {
    level_->remove_stepper(this);
    level_->occupants.remove(occupant_);
    level_.reset();
  }
}

void Body::on_settings_changed(std::uint64_t body, const Variant& /*argument*/) {
  if (Body* own = instance_of<Body>(Variant::of_id(body))) {
    own->show_in_editor();
  }
}

void Body::show_in_editor() {
  const Result<Blueprint> fallback = default_blueprint();
  const bool is_sound = resource_ != nullptr && resource_->problems().empty();
  const Hull hull = Character{is_sound ? resource_->blueprint().value_or(*fallback) : *fallback}.hull();
  proxy_.fit(self(), {hull});
  lines_.add({.form = DebugShape::Form::hull, .colour = Colour::blue, .hull = hull}, {});
  lines_.add({.colour = Colour::blue, .to = {0, 0, -2 * hull.radius - hull.length / 2}}, {});
  lines_.show(self(), false);
  self().call("update_configuration_warnings");
}

std::vector<std::string> Body::configuration_warnings() {
  std::vector<std::string> warnings;
  for (const std::string& problem :
       resource_ != nullptr ? resource_->problems() : std::vector<std::string>{}) {
    warnings.push_back("The settings cannot be used: " + problem);
  }
  if (!is_same_stretch(placement_of(read_transform()).stretch, {})) {
    warnings.emplace_back(
        "This node's scale is reset when the game runs. To resize the character, change Body > Scale in its "
        "settings, and scale its model.");
  }
  if (self()["collision_mask"].integer() == 0) {
    warnings.emplace_back("The collision mask is empty, so the character will fall through everything.");
  }
  for (const Variant& child : self().call("get_children").items()) {
    const Variant shape = child.is_a("CollisionShape3D") ? child["shape"] : Variant{};
    if (shape.handle() != nullptr && auto_step_) {
      warnings.push_back(
          child["name"].text() +
          " is not used, because the hull comes from the settings and stands on this node's origin. "
          "Remove it. If your script calls move_and_step(), which does use it, turn off Auto Step.");
    } else if (shape.handle() != nullptr && !proxy_.hull_of_shape(shape.handle())) {
      warnings.push_back(child["name"].text() + " cannot be a hull. Use a capsule, a sphere or a box.");
    }
  }
  return warnings;
}

bool Body::fail(const std::string& message) const {
  log_error(path_of(self()) + ": " + message);
  return false;
}

bool Body::can_act(const char* method) {
  if (!level_) {
    return fail(std::string{method} + " needs the character to be in the scene tree of a running game");
  }
  return !level_->is_busy || fail(std::string{method} +
                                  " cannot be used in the middle of a tick. In an ability, use its context");
}

void Body::set_settings(const SettingsValue& settings) {
  if (is_in_editor()) {
    const Variant listener = Variant::callable<on_settings_changed>(self().id());
    settings_.call("disconnect", "changed", listener);
    settings.call("connect", "changed", listener);
    listener.call("call_deferred");
  }
  settings_ = settings.handle() != nullptr ? Variant{settings} : Variant{};
  resource_ = instance_of<SettingsResource>(settings_);
  settings_revision_ = ~std::uint64_t{0};
}

void Body::set_debug_draw(bool enabled) {
  debug_draw_ = enabled;
  if (!enabled && level_) {
    lines_.hide();
  }
}

void Body::set_push_force(double force) {
  if (force >= 0 && surefoot::is_finite(force)) {
    strength_.max_force = force;
  } else {
    fail("push_force must be a finite number, 0 or more");
  }
}

Transform3D Body::read_transform() const {
  if (level_) [[likely]] {
    return engine::global_transform.call<Transform3D>(handle());
  }
  return self()[self().call("is_inside_tree").flag() ? "global_transform" : "transform"].transform();
}

Character& Body::character() {
  if (character_) [[likely]] {
    return *character_;
  }
  const Blueprint& fallback = default_blueprint();
  const Blueprint blueprint = resource_ != nullptr ? resource_->blueprint().value_or(fallback) : fallback;
  settings_revision_ = resource_ != nullptr ? resource_->revision() : 0;
  written_transform_ = read_transform();
  return character_.emplace(blueprint, written_transform_.origin, yaw_of_node(written_transform_, {}));
}

Character& Body::current() {
  Character& own = character();
  if (level_ && !level_->is_busy) [[likely]] {
    occupant_.layer = static_cast<std::uint32_t>(engine::collision_layer.call<std::int64_t>(handle()));
    occupant_.mask = static_cast<std::uint32_t>(engine::collision_mask.call<std::int64_t>(handle()));
    follow_node();
    if (settings_revision_ != (resource_ != nullptr ? resource_->revision() : 0)) [[unlikely]] {
      follow_settings();
    }
  }
  return own;
}

void Body::follow_settings() {
  settings_revision_ = resource_ != nullptr ? resource_->revision() : 0;
  known_names_.clear();
  if (const std::optional<Blueprint> blueprint =
          resource_ != nullptr ? resource_->blueprint() : default_blueprint()) {
    const std::shared_ptr<Level> level = level_;
    level->prepare_query();
    const Busy busy{level};
    character().change(surroundings(*level), *blueprint);
  }
}

void Body::follow_node() {
  Character& own = character();
  const Transform3D transform = read_transform();
  if (transform != written_transform_ && !motor_) [[unlikely]] {
    const Quat frame = own.state().frame;
    const double turn = wrap_degrees(yaw_of_node(transform, frame) - yaw_of_node(written_transform_, frame));
    if (is_moved_with_ground(transform)) {
      // The ground carries the character, so following the parent too would move it twice as far.
    } else if (!is_finite(transform) ||
               (transform.origin != written_transform_.origin && !own.teleport(transform.origin))) {
      fail("the transform is not finite or is too far away, so the character stays where it was");
    } else if (turn != 0) {
      // Turning the node turns the view with it, as a script for a CharacterBody3D expects.
      CharacterState state = own.state();
      state.yaw = wrap_degrees(state.yaw + turn);
      state.view_yaw = wrap_degrees(state.view_yaw + turn);
      own.restore(state);
    }
    if (own.state().time == 0) {
      own.set_spawn(own.position(), own.yaw());
    }
    written_transform_ = transform;
    written_local_ = engine::local_transform.call<Transform3D>(handle());
  } else if (steps_ == 0) [[unlikely]] {
    written_local_ = engine::local_transform.call<Transform3D>(handle());
  }
  const auto velocity = engine::body_velocity.call<Vec3f>(handle());
  if (velocity != written_velocity_ && !motor_) [[unlikely]] {
    written_velocity_ = velocity;
    if (!own.set_velocity(velocity)) {
      fail("the velocity is not finite or is too large, so it is ignored");
    }
  }
}

bool Body::is_moved_with_ground(const Transform3D& transform) {
  // Ground that is teleported takes its riders with it, but leaves behind a character that is in the air.
  const bool is_left_behind = !character().grounded() && length(static_cast<Vec3>(transform.origin) -
                                                                written_transform_.origin) > max_travel;
  if (is_left_behind || engine::local_transform.call<Transform3D>(handle()) != written_local_) {
    return false;
  }
  const Variant ground = node_of(last_ground_);
  return ground.handle() != nullptr && (ground.call("is_ancestor_of", self()).flag() ||
                                        self().call("get_parent").call("is_ancestor_of", ground).flag());
}

/// Godot's own collision exceptions become the character's ignored colliders.
void Body::read_exceptions() {
  Character& own = character();
  const auto exceptions = engine::collision_exceptions(handle());
  if (exceptions.empty() && own.ignored().empty()) [[likely]] {
    return;
  }
  std::vector<ColliderId> wanted;
  for (const Variant& node : exceptions) {
    if (const MirroredNode* mirrored = level_->mirror.find(node.id())) {
      mirrored->append_collider_ids(wanted);
    } else if (const Body* other = instance_of<Body>(node); other != nullptr && other->level_ == level_) {
      wanted.push_back(other->occupant_.id);
    }
  }
  const std::vector<ColliderId> before{own.ignored().begin(), own.ignored().end()};
  const bool is_too_many = wanted.size() > detail::Body::max_ignored;
  wanted.resize(std::min(wanted.size(), detail::Body::max_ignored));
  if (std::is_permutation(wanted.begin(), wanted.end(), before.begin(), before.end())) {
    return;
  }
  for (const ColliderId id : before) {
    own.ignore(id, false);
  }
  for (const ColliderId id : wanted) {
    own.ignore(id);
  }
  if (is_too_many) {
    fail("collision exceptions can cover at most 8 shapes. Use collision layers for more");
  }
}

Surroundings Body::surroundings(const Level& level) const {
  return {level.mirror.worlds(), level.occupants, occupant_,
          character_ ? character_->ignored() : std::span<const ColliderId>{}};
}

void Body::write_node(bool jumped) {
  if (!level_) {
    return;
  }
  const Character& own = character();
  const CoreSettings& core = own.view().settings();
  const bool gives_way = core.gives_way && !is_piloted_on_ && controls_.input.move == Move{} &&
                         own.state().layered_move_count == 0;
  occupant_.weight = gives_way ? 0 : core.weight;
  occupant_.solid = own.condition().solid;
  occupant_.centre.rotation = own.state().frame;
  if (own.state().foothold.grounded) {
    last_ground_ = own.state().foothold.collider;
  }
  PlacedHull placed{own.hull()};
  if (placed.hull.length > 0 || occupant_.front != Vec3{}) [[unlikely]] {
    constexpr double pitch_step = 5;
    occupant_.front = front_offset(placed.hull, own.state().attitude());
    placed.pitch = pitch_step * std::round(own.body_pitch() / pitch_step);
  }
  write_pose(own.pose(), placed, own.velocity());
  if (jumped) {
    self().call("reset_physics_interpolation");
  }
}

void Body::write_pose(const Pose& node, const PlacedHull& placed, Vec3 velocity) {
  occupant_.hull = placed.hull;
  occupant_.velocity = velocity;
  occupant_.centre.position =
      to_world(node, placed.feet) + rotate(occupant_.centre.rotation, {0, full_height(placed.hull) / 2, 0});
  level_->occupants.place(occupant_);
  if (!proxy_.fits(placed)) [[unlikely]] {
    proxy_.fit(self(), placed);
  }
  if (narrow(velocity) != written_velocity_) {
    written_velocity_ = narrow(velocity);
    engine::set_body_velocity.call(handle(), written_velocity_);
  }
  if (const Transform3D transform = transform_of(node); transform != written_transform_ && !motor_) {
    engine::set_global_transform.call(handle(), transform);
    // Under a parent with a transform, the node does not give back exactly what it was given.
    written_transform_ = read_transform();
    written_local_ = engine::local_transform.call<Transform3D>(handle());
  }
}

}  // namespace surefoot::godot
