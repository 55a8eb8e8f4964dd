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

/// Shared settings and a state of its own. Nothing here allocates or changes the world, and a copy is a
/// second character in the same state.
class Character {
 public:
  /// `spawn` is where its feet are. A non-finite one is taken as the origin, and raises `input_refused`.
  explicit Character(Blueprint blueprint, Vec3 spawn = {}, double yaw = 0);

  /// One tick. The events include those of the calls made since the last one, and last until the
  /// next. A `dt` of 0 changes nothing.
  const Events& step(const GeometrySource& world, const Input& input, double dt);
  /// Reads the ground and the triggers without moving. The first tick, and one after a teleport, do so too.
  void sense(const GeometrySource& world);

  [[nodiscard]] const CharacterState& state() const { return body_.state; }
  /// Takes a state that was made with the same settings.
  void restore(const CharacterState& state);
  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }
  /// Changes settings in play. Abilities stop; position, velocity, view, stamina and cooldowns stay. With no
  /// room to stand, it takes the tallest stance that fits.
  void change(const GeometrySource& world, Blueprint blueprint);

  [[nodiscard]] Vec3 position() const { return body_.state.position; }
  /// Relative to what it stands on, holds or swims in. In the air it includes the velocity that it left with.
  [[nodiscard]] Vec3 velocity() const;
  /// Its own velocity and that of whatever carries it, together.
  [[nodiscard]] Vec3 world_velocity() const;
  /// Where the body faces.
  [[nodiscard]] double yaw() const { return body_.state.yaw; }
  [[nodiscard]] bool grounded() const { return body_.state.foothold.grounded; }
  [[nodiscard]] Hull hull() const { return view().hull(); }
  /// Further questions: up, forward, zones, and the settings as the overlays have them.
  [[nodiscard]] View view() const { return View{body_}; }

  // For a camera and a model.
  [[nodiscard]] Pose pose() const;
  /// Before the last tick. After a teleport or a restore it is the present pose.
  [[nodiscard]] Pose previous_pose() const;
  /// Between the two: 0 is the previous pose.
  [[nodiscard]] Pose pose_at(double fraction) const;
  /// Above the feet (m).
  [[nodiscard]] double eye_height() const;
  /// Add it along up to what is drawn, and stairs look smooth (m).
  [[nodiscard]] double step_offset() const { return body_.state.step_offset; }
  /// The step offset that goes with `pose_at(fraction)`.
  [[nodiscard]] double step_offset_at(double fraction) const;
  [[nodiscard]] Animator animator() const;
  [[nodiscard]] Condition condition() const;

  // What the last tick found.
  [[nodiscard]] const Events& events() const { return body_.report.events; }
  [[nodiscard]] const Ground& ground() const { return body_.report.motor.ground; }
  /// What it ran into, from which the host can push its own bodies.
  [[nodiscard]] std::span<const Contact> contacts() const { return body_.report.motor.contacts(); }
  [[nodiscard]] const MoveResult& last_move() const { return body_.report.motor; }
  [[nodiscard]] const Marks& marks() const { return body_.report.marks; }
  /// Why a button, zone or request did not start or stop the ability in the last tick.
  [[nodiscard]] Refusal refusal(Name ability) const;

  [[nodiscard]] bool active(Name ability) const;
  [[nodiscard]] bool overlay_on(Name overlay) const;
  /// Acts at once, and says why if it cannot. An ability that needs move input looks at `input`.
  Refusal request(const GeometrySource& world, const Request& request, const Input& input = {});
  Refusal start(const GeometrySource& world, Name ability) {
    return request(world, {Action::start, ability});
  }
  Refusal stop(const GeometrySource& world, Name ability) { return request(world, {Action::stop, ability}); }
  /// What a start would be refused with now, automatic abilities too. It changes nothing.
  [[nodiscard]] Refusal why_not(const GeometrySource& world, Name ability, const Input& input = {}) const;

  // Each of these returns false, and changes nothing, for a number that is not finite.
  /// Keeps the velocity. It stops an ability that holds or places the character on the next tick.
  bool teleport(Vec3 feet, std::optional<double> yaw = {});
  /// Moves it as far as the world allows, sliding and stepping, and keeps the velocity. Also false while an
  /// ability holds or places it.
  bool nudge(const GeometrySource& world, Vec3 displacement);
  /// A change of velocity from outside (m/s). Air control, jumps and rolls leave it alone.
  bool add_impulse(Vec3 change);
  /// Sets what `velocity()` reads.
  bool set_velocity(Vec3 velocity);
  /// From the next tick in which the hull has room to turn, outside gravity zones. Zero returns to
  /// `motor.up`.
  bool set_up(Vec3 up);
  bool set_spawn(Vec3 feet, double yaw = 0);
  /// Back to the spawn point, at rest, with every ability stopped.
  void respawn(const GeometrySource& world);

  /// Passes through a collider, or another character in its crowd. Like the world, the list is the host's and
  /// no part of the state. False when it holds 8 others already.
  bool ignore(ColliderId collider, bool ignored = true);
  [[nodiscard]] std::span<const ColliderId> ignored() const {
    return {body_.ignored.data(), body_.ignored_count};
  }
  /// The sink must outlive its use. Null switches drawing off.
  void set_debug(const DebugSink* sink);

 private:
  Blueprint blueprint_;
  detail::Body body_;
};

}  // namespace surefoot
