// The two kinds of tick: a whole character's, and the motor's alone.
#include "body/body.hpp"
#include "glue/engine.hpp"
#include "surefoot/push.hpp"

namespace surefoot::godot {
namespace {

/// The nodes this close to the hull's path are checked for changes on every tick (m). The reach is longer
/// above and below it, where the motor steps and snaps.
constexpr double side_reach = 0.05;
constexpr double vertical_reach = 0.5;
/// Those within an ability's reach are checked when a button changes, and on one tick in `far_period` (m).
constexpr double far_reach = 1.5;
constexpr std::uint32_t far_period = 16;
/// Godot does not announce a change of collision exceptions, so they are read on one tick in this many.
constexpr std::uint32_t exception_period = 32;
/// A character that has found no collision after this many ticks gives a warning.
constexpr std::uint32_t ticks_to_load = 90;
/// A longer tick is taken for a mistake, such as milliseconds given as seconds (s).
constexpr double max_delta = 1;

bool is_usable_delta(double dt) { return dt >= 0 && dt <= max_delta; }

}  // namespace

void Body::step_automatically(double dt) {
  if (auto_step_ && engine::can_process.call(handle())) {
    run_tick(dt);
  }
}

void Body::step(double dt) {
  if (!is_usable_delta(dt)) {
    fail("step: delta must be from 0 to 1 second, not " + Variant{dt}.text());
  } else if (can_act("step")) {
    auto_step_ = false;
    run_tick(dt);
  }
}

std::vector<MoverPose> Body::begin_step(Level& level, Vec3 velocity, double dt) {
  Mirror& mirror = level.mirror;
  std::vector<MoverPose> overridden;
  if (std::exchange(is_rewound_, false) || mirror.tick() != last_tick_ + 1) [[unlikely]] {
    overridden = movers_;
    mirror.override_motion(overridden);
  }
  last_tick_ = mirror.tick();
  if (std::exchange(children_changed_, false)) [[unlikely]] {
    proxy_.adopt_children(self());
  }
  if (const bool is_whole_character = !motor_; is_whole_character != proxy_.is_static()) [[unlikely]] {
    proxy_.set_static(self(), is_whole_character);
  }
  // The id spreads the slower checks of many characters over the ticks.
  const std::uint32_t phase = steps_ + occupant_.id;
  if (steps_++ == 0 || phase % exception_period == 0) [[unlikely]] {
    read_exceptions();
  }
  const Bounds hull = occupant_.bounds();
  if (phase % far_period == 0 || controls_.have_buttons_changed()) {
    mirror.check_near(grow_bounds(hull, far_reach), nullptr);
  }
  const Vec3 up = rotate(occupant_.centre.rotation, {0, vertical_reach, 0});
  const Vec3 height{std::abs(up.x), std::abs(up.y), std::abs(up.z)};
  const Bounds tall{hull.min - height, hull.max + height};
  movers_.clear();
  mirror.check_near(grow_bounds(tall, side_reach + length(velocity) * dt), &movers_);
  if (velocity != Vec3{}) {
    mirror.wake(movers_);
  }
  if (steps_ == ticks_to_load && !surroundings(level).bounds()) [[unlikely]] {
    log_warning(path_of(self()) +
                ": there is nothing to stand on. A mesh needs a StaticBody3D with a collision shape, a CSG "
                "shape needs Use Collision, and the character's collision mask must include their layer");
  }
  return overridden;
}

void Body::join_traffic(NavTraffic& traffic) const {
  if (!character_ || motor_ || !occupant_.solid) {
    return;
  }
  if (pilot_ != nullptr && pilot_->is_driving()) {
    traffic.add(pilot_->agent(*character_));
  } else {
    traffic.add(*character_);
  }
}

const Input& Body::take_input(Level& level, const Surroundings& around, double dt) {
  const bool is_piloted = pilot_ != nullptr && pilot_->is_driving();
  const Input* input = is_piloted ? pilot_->steer(character(), around, level.traffic(), dt) : nullptr;
  is_piloted_on_ = input != nullptr && input->move != Move{};
  return input != nullptr ? *input : controls_.input;
}

void Body::run_tick(double dt) {
  if (character().rider() != no_collider || ridden_frame_ != 0) [[unlikely]] {
    if (waits_for_rider()) {
      return;
    }
  }
  if (pilot_ != nullptr) [[unlikely]] {
    pilot_->prepare();
    if (!level_) {
      return;
    }
  }
  const std::shared_ptr<Level> level = level_;
  level->prepare_step(is_rewound_ ? level->mirror.tick() : last_tick_);
  motor_.reset();
  if (!level_) {
    return;
  }
  Character& own = current();
  const std::uint8_t jumps_before = jump_count();
  Body* mount = find_mount();
  const std::uint8_t mount_jumps = mount != nullptr ? mount->jump_count() : 0;
  {
    const Busy busy{level};
    if (!level_) {
      return;
    }
    if (steps_ == 0 || own.state().has(CharacterState::teleported)) [[unlikely]] {
      write_node(true);
    }
    const std::vector<MoverPose> overridden = begin_step(*level, own.velocity(), dt);
    if (debug_draw_ != static_cast<bool>(debug_sink_)) [[unlikely]] {
      const auto draw = [this](const DebugShape& shape) {
        lines_.add(shape, character().state().frame, character().state().attitude());
      };
      debug_sink_ = debug_draw_ ? DebugSink{draw} : DebugSink{};
      own.set_debug(debug_draw_ ? &debug_sink_ : nullptr);
    }
    const Surroundings around = surroundings(*level);
    const Input& input = take_input(*level, around, dt);
    if (mount != nullptr) [[unlikely]] {
      mount = step_with(*mount, *level, input, dt) ? mount : nullptr;
    } else {
      own.step(around, input, dt);
    }
    level->mirror.restore_motion(overridden);
    touch_others(*level, around, dt);
  }
  if (mount != nullptr) [[unlikely]] {
    mount->finish_tick(mount_jumps, dt);
  }
  finish_tick(jumps_before, dt);
}

std::uint8_t Body::jump_count() {
  return character().state().presentation.teleports + character().state().presentation.respawns;
}

void Body::finish_tick(std::uint8_t jumps_before, double dt) {
  const Character& own = character();
  const bool buttons_changed = dt > 0 && controls_.end_tick();
  write_node(jump_count() != jumps_before);
  if (debug_draw_) [[unlikely]] {
    draw_debug({own.position(), own.state().frame}, own.hull());
  }
  if (buttons_changed) {
    emit_refusals();
  }
  if (!own.events().empty()) {
    emit_events();
  }
  if (pilot_ != nullptr) [[unlikely]] {
    pilot_->report();
  }
  if (handle() != nullptr && engine::has_connections.call(handle(), stepped_signal_)) {
    self().call("emit_signal", stepped_signal_, dt);
  }
}

void Body::touch_others(Level& level, const Surroundings& around, double dt) {
  Character& own = character();
  if (level.pusher.has_work(own.last_move()) || (!own.events().empty() && block_push(own))) [[unlikely]] {
    strength_.mass = own.view().settings().weight;
    level.pusher.push(own, dt, strength_);
  }
  const Foothold& foothold = own.state().foothold;
  const bool is_perched = foothold.found && (!foothold.grounded || foothold.wedged);
  if (!around.is_overlapping() && !is_perched) [[likely]] {
    return;
  }
  occupant_.centre.position = own.position() + own.view().up() * (full_height(own.hull()) / 2);
  if (const Vec3 slide = is_perched ? around.slide_off(foothold.collider, dt) : Vec3{}; slide != Vec3{}) {
    own.nudge(around, slide);
  }
  // Only the scene blocks this move, so that a cluster in the middle of a crowd can spread out.
  if (const Vec3 push = around.separation(dt); push != Vec3{}) {
    own.nudge(LayeredWorld::View{level.mirror.worlds(), occupant_.layer, occupant_.mask}, push);
  }
}

bool Body::move_and_step(double dt) {
  if (!is_usable_delta(dt)) {
    return fail("move_and_step: delta must be from 0 to 1 second, not " + Variant{dt}.text());
  }
  if (!can_act("move_and_step")) {
    return false;
  }
  if (dt == 0) {
    const bool is_physics = engine::in_physics_frame.call(engine::singleton());
    dt = (is_physics ? engine::physics_delta : engine::process_delta).call<double>(handle());
  }
  auto_step_ = false;
  const std::shared_ptr<Level> level = level_;
  level->prepare_step(is_rewound_ ? level->mirror.tick() : last_tick_);
  if (!motor_) {
    motor_ = std::make_unique<MotorState>();
  }
  const Character& own = current();
  if (!level_) {
    return false;
  }
  if (own.hull().length > 0) [[unlikely]] {
    motor_.reset();
    return fail("move_and_step cannot move a long body. Set its move_input, and leave Auto Step on");
  }
  if (std::exchange(children_changed_, false)) {
    proxy_.adopt_children(self());
  }
  Transform3D transform = read_transform();
  written_velocity_ = engine::body_velocity.call<Vec3f>(handle());
  const Vec3 velocity = written_velocity_;
  const PlacedHull placed = proxy_.hull_of_children(handle()).value_or(PlacedHull{own.hull()});
  const Quat frame = rotation_between({0, 1, 0}, engine::up_direction.call<Vec3f>(handle()));
  if (!is_finite(transform) || !surefoot::is_finite(velocity)) {
    return fail("move_and_step: the transform or the velocity is not finite");
  }
  // The feet are kept in double precision for as long as the game leaves the node and its shape alone.
  const Vec3 offset = basis_of(transform) * placed.feet;
  const bool is_moved = transform.origin != written_transform_.origin || placed.feet != motor_->hull.feet;
  motor_->is_sensed = motor_->is_sensed && !is_moved;
  motor_->hull = placed;
  const Vec3 feet = motor_->is_sensed ? motor_->result.position : transform.origin + offset;
  occupant_.weight = own.view().settings().weight;
  occupant_.centre.rotation = frame;
  write_pose({feet - rotate(frame, placed.feet), frame}, placed, velocity);

  const bool was_grounded = motor_->result.ground.grounded;
  MoveResult result;
  {
    const Busy busy{level};
    const std::vector<MoverPose> overridden = begin_step(*level, velocity, dt);
    result = run_motor(*level, {feet, frame}, velocity, dt);
    level->mirror.restore_motion(overridden);
  }
  if (result.refused || !level_) {
    return fail("move_and_step: the collision shape cannot be a hull, or the velocity is too large");
  }
  motor_->result = result;
  motor_->is_sensed = true;
  write_pose({result.position - rotate(frame, placed.feet), frame}, placed, result.velocity);
  transform.origin = narrow(result.position - offset);
  engine::set_global_transform.call(handle(), transform);
  written_transform_ = read_transform();
  if (debug_draw_) {
    draw_debug({result.position, frame}, placed.hull);
  }
  if (result.ground.grounded != was_grounded) {
    const double impact = std::max(-dot(velocity, rotate(frame, {0, 1, 0})), 0.0);
    emit_event(
        {was_grounded ? EventType::left_ground : EventType::landed, {}, impact, result.ground.collider});
  }
  return result.contact_count > 0;
}

MoveResult Body::run_motor(const Level& level, const Pose& feet, Vec3 velocity, double dt) {
  constexpr double max_slope_limit = 89;  // degrees
  const Character& own = character();
  const Vec3 up = rotate(feet.rotation, {0, 1, 0});
  Motor motor = own.view().motor();
  motor.hull = motor_->hull.hull;
  motor.settings.slope_limit =
      std::clamp(to_degrees(engine::floor_max_angle.call<double>(handle())), 0.0, max_slope_limit);
  const Surroundings around = surroundings(level);
  Probe probe{around, feet.position, feet.rotation, {own.view().settings().solid_layers, own.ignored()}};

  Foothold foothold = motor_->is_sensed ? motor_->result.ground : motor.sense(probe, feet.position);
  RideResult ride{feet.position};
  if (around.may_have_movers()) {
    ride = motor.ride(probe, feet.position, foothold, dt, motor_->result.stuck, motor_->was_crushed);
  }
  motor_->was_crushed = ride.crushed_between[0] != no_collider;
  motor_->ground_velocity = ride.ground_velocity;
  const bool was_grounded = foothold.grounded;
  foothold.grounded = was_grounded && dot(velocity, up) <= motor.ground.leave_speed;
  MoveResult result = motor.move(
      probe, {.position = ride.position,
              .displacement = velocity * dt + around.separation(dt) + around.slide_off(foothold.collider, dt),
              .foothold = foothold,
              .velocity = velocity,
              .dt = dt,
              .was_stuck = motor_->result.stuck,
              .crushed = motor_->was_crushed,
              .frame_velocity = ride.ground_velocity});
  if (was_grounded && !result.ground.grounded) {
    result.velocity += ride.ground_velocity;
  }
  if (level.pusher.has_work(result)) {
    strength_.mass = own.view().settings().weight;
    level_->pusher.push(result, velocity, dt, strength_, up);
  }
  return result;
}

void Body::draw_debug(const Pose& feet, const Hull& hull) {
  const MoveResult& move = last_move();
  const DebugSink sink = [&](const DebugShape& shape) {
    lines_.add(shape, feet.rotation, character().state().attitude());
  };
  const Colour colour = move.ground.grounded ? Colour::green : Colour::yellow;
  sink({.form = DebugShape::Form::hull, .colour = colour, .from = feet.position, .hull = hull});
  draw_contacts(move, sink);
  if (level_) {
    lines_.show(self(), true);
  }
}

}  // namespace surefoot::godot
