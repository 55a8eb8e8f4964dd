// A game written against release 0.1.0. Do not change it: it must build and pass with every later release.
#include <cmath>
#include <cstdio>
#include <surefoot/ability.hpp>
#include <surefoot/animator.hpp>
#include <surefoot/blueprint.hpp>
#include <surefoot/body.hpp>
#include <surefoot/character.hpp>
#include <surefoot/collider.hpp>
#include <surefoot/context.hpp>
#include <surefoot/core_settings.hpp>
#include <surefoot/crowd.hpp>
#include <surefoot/curve.hpp>
#include <surefoot/debug.hpp>
#include <surefoot/events.hpp>
#include <surefoot/fields.hpp>
#include <surefoot/fixed_step.hpp>
#include <surefoot/geometry_source.hpp>
#include <surefoot/ground.hpp>
#include <surefoot/host_space.hpp>
#include <surefoot/hull.hpp>
#include <surefoot/input.hpp>
#include <surefoot/jobs.hpp>
#include <surefoot/math.hpp>
#include <surefoot/motor.hpp>
#include <surefoot/movement.hpp>
#include <surefoot/name.hpp>
#include <surefoot/prediction.hpp>
#include <surefoot/presets.hpp>
#include <surefoot/probe.hpp>
#include <surefoot/recording.hpp>
#include <surefoot/refusal.hpp>
#include <surefoot/result.hpp>
#include <surefoot/settings.hpp>
#include <surefoot/shape.hpp>
#include <surefoot/snapshot.hpp>
#include <surefoot/state.hpp>
#include <surefoot/surefoot.hpp>
#include <surefoot/value.hpp>
#include <surefoot/world.hpp>

#include "check.h"

using namespace surefoot;

namespace {

constexpr double dt = 1.0 / 60;
const Input forward{{0, 1}};

/// A hull rests up to 5 mm from what it touches.
bool near(Vec3 found, Vec3 wanted) { return length(found - wanted) < 0.006; }

World with_floor() {
  World world;
  CHECK(world.add_box({-50, -1, -50}, {50, 0, 50}, {7}));
  return world;
}

void run(Character& hero, const GeometrySource& world, int ticks, const Input& input = {}) {
  for (int tick = 0; tick < ticks; ++tick) {
    hero.step(world, input, dt);
  }
}

/// Holds a fixed place beside collider 20, and follows that collider by itself.
class Tether final : public Ability {
 public:
  static constexpr ColliderId anchor = 20;

  Tether() {
    keys.priority = 90;
    keys.start = Start::manual;
    keys.stop = Stop::manual;
    traits.holds = true;
    traits.memory = sizeof(Vec3f);
    traits.memory_while_running = true;
  }
  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const bool found = context.probe().collider(anchor, context.position()).has_value();
    return found ? Refusal{} : Refusal{Reason::custom, no_collider, "nothing to hold"};
  }
  void start(Context& context) const override {
    const Pose pose = context.probe().collider(anchor, context.position())->pose;
    remember(context, narrow(to_local(pose, context.position())));
    context.set_velocity({});
    context.raise({EventType::custom, "tethered", 2.5});
  }
  void ride_along(Context& context, RideResult& ride) const override {
    if (const std::optional<Collider> held = context.probe().collider(anchor, context.position())) {
      ride.position = to_world(held->pose, recall<Vec3f>(context));
      ride.ground_velocity = (ride.position - context.position()) / context.dt();
    }
  }
  void update(Context& context, Motion& motion) const override { motion.position = context.position(); }
  void animate(const View& /*view*/, Animator& animator) const override { animator.state = 42; }
  void describe(const View& /*view*/, Condition& condition) const override { condition.invulnerable = true; }
};

/// Jumps to a place ahead, whatever stands between.
class Blink final : public Ability {
 public:
  Blink() {
    keys.priority = 80;
    keys.inputs = {"blink"};
    keys.start = Start::button_down;
  }
  void declare(Fields& fields) override { fields.number("distance", distance_, "m", {0, 20}, "How far."); }
  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return context.clearance(context.hull(), target(context));
  }
  void start(Context& context) const override { context.set_position(target(context)); }
  [[nodiscard]] bool finished(const Context& /*context*/) const override { return true; }

 private:
  [[nodiscard]] Vec3 target(const View& view) const { return view.position() + view.forward() * distance_; }

  double distance_ = 1;
};

/// Follows a path of its own, 2 m/s straight up, while its button is down.
class Rope final : public Ability {
 public:
  Rope() {
    keys.priority = 70;
    keys.inputs = {"rope"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_up;
  }
  void update(Context& context, Motion& motion) const override {
    motion.position = context.position() + context.up() * (2 * context.dt());
  }
};

class Tank final : public MovementModel {
 public:
  Vec3 steer(Context& context, const Motion& motion) const override {
    const Vec3 velocity = motion.wish * (keys.speed * motion.speed_scale / 2);
    context.drive(velocity, {});
    return velocity * context.dt();
  }
};

void own_abilities() {
  Settings settings = *presets::find("default");
  settings.add_kind(ability_kind<Tether>("tether", "Holds on."));
  settings.add_kind(ability_kind<Blink>("blink", "Jumps ahead."));
  settings.add_kind(ability_kind<Rope>("rope", "Rises."));
  settings.add_kind(movement_kind<Tank>("tank", "Goes at half speed."));
  CHECK(settings.add("abilities.tether") && settings.add("abilities.rope"));
  CHECK(settings.set({{"abilities.blink.distance", 4}, {"movement.model", "tank"}}));
  World world = with_floor();
  CHECK(world.add_box({-5, 0, -5}, {5, 9, -4}));
  Character hero{*settings.compile()};

  run(hero, world, 60, forward);
  CHECK(near(hero.position(), {0, 0, -2.5}));
  run(hero, world, 1, {.buttons = {"blink"}});
  run(hero, world, 5);
  CHECK(near(hero.position(), {0, 0, -6.5}));
  run(hero, world, 60, {.buttons = {"rope"}});
  CHECK(near(hero.position(), {0, 2, -6.5}));
  CHECK(hero.start(world, "tether").reason == Reason::custom);

  CHECK(world.add(*Shape::box({0.1, 1, 0.1}), {Tether::anchor, {{0, 2, -7}}}));
  CHECK(!hero.start(world, "tether"));
  CHECK(hero.step(world, {}, dt).find(EventType::custom)->value == 2.5);
  for (int tick = 1; tick <= 60; ++tick) {
    world.begin_tick();
    CHECK(world.move(Tether::anchor, {{3 * dt * tick, 2, -7}}));
    hero.step(world, {}, dt);
  }
  CHECK(near(hero.position(), {3, 2, -6.5}));
  CHECK(hero.view().held() && hero.animator().state == 42 && hero.condition().invulnerable);
}

/// A floor, a wall 3 m ahead, and a post behind.
class OwnWorld final : public GeometrySource {
 public:
  void gather(const Bounds& /*box*/, Gatherer& out) const override {
    if (!out.wants_triggers() && out.begin({1})) {
      out.triangle({{{{-50, 0, 50}, {50, 0, 50}, {0, 0, -50}}}, 0, 6});
    }
    if (out.begin({2})) {
      out.box({{0, 0, -4}}, {5, 5, 1});
      out.capsule({0, 0, 4}, {0, 5, 4}, 1);
    }
  }
  [[nodiscard]] std::optional<Bounds> bounds() const override { return Bounds{{-50, -5, -50}, {50, 6, 50}}; }
  [[nodiscard]] bool may_have_triggers(const Bounds& /*box*/) const override { return false; }
  [[nodiscard]] bool may_have_movers() const override { return false; }
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& /*box*/) const override { return 1; }
};

void own_world() {
  const OwnWorld world;
  Character hero{presets::default_character()};
  run(hero, world, 60, forward);
  CHECK(near(hero.position(), {0, 0, -2.7}) && hero.ground().surface.material == 6);
  CHECK(hero.last_move().hit_wall && hero.contacts()[0].collider == 2);
  Probe probe{world, {}};
  CHECK(near(probe.ray({0, 1, 0}, {0, 0, 9})->point, {0, 1, 3}));
  CHECK(std::abs(probe.sweep({}, {0, 0.1, 0}, {0, 0, -10})->fraction - 0.27) < 0.001);
  CHECK(std::abs(probe.overlap({}, {0, 0.1, -2.8})->depth - 0.1) < 0.006);
}

void bare_motor() {
  World world = with_floor();
  const ColliderId step = *world.add_box({-2, 0, -4}, {2, 0.25, -1});
  const Motor motor{{HullShape::capsule, 0.4, 2}, {50, 0.35}, {0.05, Footing::round}};
  CHECK(near(motor.move(world, {}, {0, 0, -2}).position, {0, 0.25, -2}));

  CHECK(world.move(step, {{0.1, 0.125, -2.5}}));
  Probe probe{world, {0, 0.25, -2}, Quat{}, Filter{}};
  const Ground ground = motor.sense(probe, {0, 0.25, -2});
  CHECK(ground.grounded && ground.collider == step && slope_degrees(ground.normal) < 0.01);
  const RideResult ride = motor.ride(probe, {0, 0.25, -2}, ground, 0.1);
  CHECK(near(ride.position, {0.1, 0.25, -2}) && near(ride.ground_velocity, {1, 0, 0}));
  const MoveResult moved = motor.move(probe, {ride.position, {1, 0, 0}, ground, {10, 0, 0}, {}, 0.1, false});
  CHECK(near(moved.position, {1.1, 0.25, -2}) && near(moved.velocity, {10, 0, 0}));
  CHECK(!moved.refused && !moved.limited && !moved.recovered && !moved.stuck && moved.contacts().empty());
}

void character_calls() {
  World world = with_floor();
  CHECK(world.add_box({9, 0, -1}, {11, 2, 1}, {.trigger = true, .zone = {"shop"}}));
  Character hero{presets::default_character(), {0, 0, 0}, 90};
  int drawn = 0;
  const DebugSink sink = [&drawn](const DebugShape& /*shape*/) { ++drawn; };
  hero.set_debug(&sink);
  run(hero, world, 60, forward);
  CHECK(near(hero.position(), {-5, 0, 0}) && near(hero.velocity(), {-5, 0, 0}) && hero.yaw() == 90);
  CHECK(near(hero.pose_at(0).position, hero.previous_pose().position) && drawn > 0);
  CHECK(std::abs(hero.eye_height() - 0.92 * 1.8) < 0.001 && hero.step_offset() == 0);
  CHECK(!hero.request(world, {Action::start, "crouch"}) && hero.overlay_on("crouch"));
  CHECK(hero.why_not(world, "run", forward).reason == Reason::blocked_by && !hero.stop(world, "crouch"));

  // A jump at 15 m/s under 30 m/s² peaks at 3.75 m after half a second.
  Input jump;
  jump.hold("jump");
  run(hero, world, 30, jump);
  CHECK(near(hero.position(), {-5, 3.75, 0}) && !hero.grounded());
  CHECK(hero.teleport({10, 0, 0}, 0) && hero.set_velocity({}) && hero.set_up({}) && hero.ignore(99));
  hero.sense(world);
  CHECK(hero.view().in_zone("shop") && hero.nudge(world, {0, 0, 3}) && near(hero.position(), {10, 0, 3}));
  CHECK(hero.set_spawn({1, 0, 1}));
  hero.respawn(world);
  CHECK(hero.add_impulse({0, 6, 0}) && near(hero.velocity(), {0, 6, 0}));
  hero.change(world, presets::action_rpg());
  CHECK(near(hero.position(), {1, 0, 1}));
  run(hero, world, 1);
  CHECK(hero.hull().radius == 0.35);
  CHECK(near(HostSpace::named("unreal")->point_in({300, 100, 200}), {1, 2, -3}));
}

void rollback() {
  World world = with_floor();
  Character hero{presets::default_character()};
  Predictor client{hero, dt, 0, {128, 12, 4}};
  Recorder recorder{hero, world};
  FixedStep clock{60, 8};
  clock.add_frame(5.5 * dt, forward);
  while (const std::optional<Input> input = clock.next()) {
    client.step(world, *input);
  }
  InputQueue queue;
  queue.add(*read_inputs(write_inputs(client.unconfirmed())));
  while (queue.ready()) {
    recorder.step(hero, world, queue.take(), dt);
  }
  CHECK(client.reconcile(4, hero.state(), world).outcome == Correction::Outcome::agreed);
  const Result<ReplayReport> report = replay(*recorder.bytes());
  CHECK(report && report->ticks == 5 && !report->difference);

  const CharacterState saved = *read_snapshot(write_snapshot(hero, SnapshotForm::compact), hero.blueprint());
  run(hero, world, 5, forward);
  hero.restore(saved);
  CHECK(hash(hero.state()) == hash(client.character().state()));
  CHECK(near(saved.position, {0, 0, -25 * dt}) && near(saved.velocity, {0, 0, -5}) &&
        saved.foothold.grounded);

  Crowd crowd;
  ThreadPool pool{2};
  CHECK(crowd.configure({false, 3}));
  const ColliderId walker = *crowd.add(Character{hero.blueprint()});
  CHECK(crowd.add(Character{hero.blueprint(), {0, 0, -2}}, {100, default_layer}));
  *crowd.input(walker) = forward;
  for (int tick = 0; tick < 40; ++tick) {
    crowd.step(world, dt, &pool);
  }
  CHECK(std::abs(crowd.character(walker)->position().z + 1.4) < 0.05);
}

/// Each aggregate takes its members in the released order, and so a new member can only come last.
void member_order() {
  constexpr Vec3 v{1, 2, 3};
  const Collider collider{1, {v}, "rock", {"wet"}, true, {"water", v}, false, true, 0.5, v, true, true, {v}};
  CHECK(collider.layer == Name{"rock"} && collider.zone.vector == v && collider.one_way);
  CHECK(collider.friction == 0.5 && collider.teleported && collider.previous_pose.position == v);
  const Input input{
      {1, 2}, {"a"},           3, 4, 5, v, {{{"b", 6}}}, {{{Action::stop, "c"}}}, RootMotion{v, 7},
      8,      std::array{v, v}};
  CHECK(input.pitch == 4 && input.turn == 5 && input.clip_time == 8 && input.end_caps);
  const MotorSettings motor{1, 2, 3, 4, true, false, false};
  CHECK(motor.min_tread == 3 && motor.snap_distance == 4 && !motor.detect_vertical_collisions);
  const GroundSettings ground{1, Footing::point, false, 2};
  CHECK(!ground.use_surface_normal && ground.leave_speed == 2);
  const MoveRequest request{{}, {}, std::nullopt, {}, v, 2, true};
  CHECK(request.momentum == v && request.dt == 2 && request.was_stuck);
  const MoveResult result{{}, {}, v, {}, 2, false, false, false, true, false, true, 1};
  CHECK(result.momentum == v && result.stepped == 2 && result.stuck && result.contact_count == 1);
  const RideResult ride{{}, v, 2, 3, v, {4, 5}};
  CHECK(ride.yaw == 2 && ride.pushed_by == 3 && ride.crushed_between[1] == 5);
  const Motion motion{{}, 1, 2, 3, v, false, false, true, v};
  CHECK(motion.max_fall_speed == 3 && motion.airborne && motion.position == v);
  const Foothold foothold{{}, {}, {}, {1, 2, 3}, 4, false, false, false, true};
  CHECK(foothold.slip.z == 3 && foothold.collider == 4 && foothold.wedged);
  const Event event{EventType::crushed, "a", 1, 2, 3};
  const MoverState mover{1, true, {}, {v}};
  const Hit hit{0.5, {}, {}, v, {1, 2, 3}};
  CHECK(event.other == 3 && mover.previous_pose.position == v && hit.surface.material == 3);
  const AbilityTraits traits{"a",   false, false, false, "b", false, false, true, false, false,
                             false, false, true,  0.5,   1,   2,     {"c"}, 8,    true};
  CHECK(traits.holds && traits.retries_stop && traits.grip_height == 2 && traits.memory_while_running);
}

// A game may have stored these numbers.
static_assert(static_cast<int>(EventType::input_refused) == 18 && static_cast<int>(Reason::no_slope) == 38);
static_assert(max_abilities >= 24 && max_overlays >= 16 && max_buttons >= 12 && ability_memory_bytes >= 108);

}  // namespace

int main() {
  own_abilities();
  own_world();
  bare_motor();
  character_calls();
  rollback();
  member_order();
  return failures == 0 ? 0 : 1;
}
