#pragma once

#include <optional>
#include <span>

#include "surefoot/ability.hpp"
#include "surefoot/animator.hpp"
#include "surefoot/blueprint.hpp"
#include "surefoot/body.hpp"
#include "surefoot/context.hpp"
#include "surefoot/geometry_source.hpp"

namespace surefoot {

/// One character: settings that it shares with others, and a state of its own. No member function allocates
/// or changes the world. A copy is a second character in the same state.
class Character {
 public:
  /// `spawn` is the position of the feet. If it is not finite, the character starts at the origin and raises
  /// `input_refused`.
  explicit Character(Blueprint blueprint, Vec3 spawn = {}, double yaw = 0);

  /// Runs one tick. The result also has the events of any calls since the previous tick, and is valid until
  /// the next tick. A `dt` of 0 changes nothing.
  const Events& step(const GeometrySource& world, const Input& input, double dt);
  /// Finds the ground and the triggers without moving. The first tick, and the first after a teleport, do
  /// this automatically.
  void sense(const GeometrySource& world);

  [[nodiscard]] const CharacterState& state() const { return body_.state; }
  /// Replaces the state with one that was saved under the same settings. `animator` and `marks` then give
  /// what they gave when it was saved.
  void restore(const CharacterState& state);
  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }
  /// Switches to other settings during play. All abilities stop. The position, velocity, view, cooldowns,
  /// modifiers, layered moves and share of stamina are kept. If there is no room to stand, the character
  /// takes the tallest stance that fits.
  void change(const GeometrySource& world, Blueprint blueprint);

  [[nodiscard]] Vec3 position() const { return body_.state.position; }
  /// The velocity relative to what the character stands on, holds or swims in. In the air it includes the
  /// velocity inherited from a mover.
  [[nodiscard]] Vec3 velocity() const;
  /// The character's own velocity plus the velocity of whatever carries it.
  [[nodiscard]] Vec3 world_velocity() const;
  /// The direction that the body faces (degrees, positive to the left).
  [[nodiscard]] double yaw() const { return body_.state.yaw; }
  [[nodiscard]] bool grounded() const { return body_.state.foothold.grounded; }
  [[nodiscard]] Hull hull() const { return view().hull(); }
  /// Gives further queries, such as up, forward, zones, and the settings with the overlays applied.
  [[nodiscard]] View view() const { return View{body_}; }

  // Values for placing a camera and a model.
  [[nodiscard]] Pose pose() const;
  /// The pose before the last tick. After a teleport or a restore it equals the current pose.
  [[nodiscard]] Pose previous_pose() const;
  /// Interpolates from the previous pose, at 0, to the current pose, at 1.
  [[nodiscard]] Pose pose_at(double fraction) const;
  /// How far a long body is pitched to fit the ground (degrees, positive nose up). `pose` stays upright, so
  /// turn a model by this about its own X axis.
  [[nodiscard]] double body_pitch() const { return body_.state.body_pitch; }
  [[nodiscard]] double body_pitch_at(double fraction) const;
  /// The height of the eyes above the feet (m).
  [[nodiscard]] double eye_height() const;
  /// An offset along up that smooths the sudden rise of a step (m). Add it to the camera and the model.
  [[nodiscard]] double step_offset() const { return body_.state.step_offset; }
  /// The step offset that goes with `pose_at(fraction)`.
  [[nodiscard]] double step_offset_at(double fraction) const;
  [[nodiscard]] Animator animator() const;
  [[nodiscard]] Condition condition() const;
  /// It is `none` unless the movement model has gaits.
  [[nodiscard]] AnimalGait gait() const;

  // Each of these is `no_collider` when there is none.
  /// The member of its crowd that the character rides, or the mover that it is seated on.
  [[nodiscard]] ColliderId seat() const;
  /// The member of its crowd that rides the character.
  [[nodiscard]] ColliderId rider() const;

  // What the last tick found.
  [[nodiscard]] const Events& events() const { return body_.report.events; }
  [[nodiscard]] const Ground& ground() const { return body_.report.motor.ground; }
  /// What the character ran into. The game can use the contacts to push its own rigid bodies.
  [[nodiscard]] std::span<const Contact> contacts() const { return body_.report.motor.contacts(); }
  [[nodiscard]] const MoveResult& last_move() const { return body_.report.motor; }
  [[nodiscard]] const Marks& marks() const { return body_.report.marks; }
  /// Why a button, zone or request did not start or stop the ability in the last tick.
  [[nodiscard]] Refusal refusal(Name ability) const;

  [[nodiscard]] bool active(Name ability) const;
  [[nodiscard]] bool overlay_on(Name overlay) const;

  // These act at once, and return true on success. An ability that needs move input reads it from `input`.
  bool try_request(const GeometrySource& world, const Request& wanted, const Input& input = {}) {
    return !request(world, wanted, input).refused();
  }
  bool try_start(const GeometrySource& world, Name ability, const Input& input = {}) {
    return try_request(world, {Action::start, ability}, input);
  }
  bool try_stop(const GeometrySource& world, Name ability) {
    return try_request(world, {Action::stop, ability});
  }
  /// Whether `try_start` would succeed now. It changes nothing.
  [[nodiscard]] bool can_start(const GeometrySource& world, Name ability, const Input& input = {}) const {
    return !why_not(world, ability, input).refused();
  }

  // These do the same, but return the reason for a failure. A Refusal converts to true if the call FAILED.
  Refusal request(const GeometrySource& world, const Request& request, const Input& input = {});
  Refusal start(const GeometrySource& world, Name ability) {
    return request(world, {Action::start, ability});
  }
  Refusal stop(const GeometrySource& world, Name ability) { return request(world, {Action::stop, ability}); }
  /// Why the ability could not start now. It also works for automatic abilities, and changes nothing.
  [[nodiscard]] Refusal why_not(const GeometrySource& world, Name ability, const Input& input = {}) const;

  // Each of these returns false, and changes nothing, for a number that is not finite.
  /// Sets the position, keeps the velocity, and ends the layered moves. The next tick stops any ability that
  /// holds the character or is kinematic.
  bool teleport(Vec3 feet, std::optional<double> yaw = {});
  /// Moves the character as far as the world allows, sliding and stepping, and keeps the velocity. It also
  /// returns false while an ability holds the character or is kinematic.
  bool nudge(const GeometrySource& world, Vec3 displacement);
  /// Adds external velocity (m/s), which air control, jumps and rolls do not cancel.
  bool add_impulse(Vec3 change);
  /// Sets the value that `velocity()` returns.
  bool set_velocity(Vec3 velocity);
  /// Sets the up direction that applies outside gravity zones. It takes effect in the first tick in which the
  /// hull has room to turn. A zero vector restores `motor.up`.
  bool set_up(Vec3 up);
  bool set_spawn(Vec3 feet, double yaw = 0);
  /// Returns the character to its spawn point, at rest and with every ability stopped.
  void respawn(const GeometrySource& world);

  /// Lets the character pass through a collider, or through another character in its crowd. The list of
  /// ignored colliders is not part of the state. Returns false if the list already has 8 others.
  bool ignore(ColliderId collider, bool ignored = true);
  [[nodiscard]] std::span<const ColliderId> ignored() const {
    return {body_.ignored.data(), body_.ignored_count};
  }
  /// Sends debug drawings to `sink`, which must outlive its use. Null switches drawing off.
  void set_debug(const DebugSink* sink);

 private:
  /// A predictor edits the list of events after a correction.
  friend class Predictor;
  friend class detail::CharacterPrefetch;
  friend class detail::Riding;

  /// A tick of a character that is not asleep.
  const Events& step_awake(const GeometrySource& world, const Input& input, double dt);

  Blueprint blueprint_;
  detail::Body body_;
};

}  // namespace surefoot
