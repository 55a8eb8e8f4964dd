#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/body.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

/// A character, to read.
class View {
 public:
  explicit View(const detail::Body& body) : read_{&body} {}

  [[nodiscard]] const CharacterState& state() const { return read_->state; }
  /// As the overlays now have them.
  [[nodiscard]] const CoreSettings& settings() const { return *read_->resolved.core; }
  [[nodiscard]] const MovementModel& movement() const { return *read_->resolved.movement; }

  [[nodiscard]] Vec3 position() const { return state().position; }
  /// Relative to the reference frame.
  [[nodiscard]] Vec3 velocity() const { return state().velocity; }
  /// The velocity of what the character stands on, holds or swims in. In the air, what it left with.
  [[nodiscard]] Vec3 frame_velocity() const { return state().ground_velocity; }
  /// The level part of the velocity that came from outside, as from a pad or an impulse.
  [[nodiscard]] Vec3 outside_velocity() const;
  /// Whether it is rising because something threw it.
  [[nodiscard]] bool thrown_up() const { return state().has(CharacterState::thrown_up); }
  [[nodiscard]] bool grounded() const { return state().foothold.grounded; }
  /// Whether a running ability holds it, as on a ladder.
  [[nodiscard]] bool held() const { return (state().active & read_->resolved.holders) != 0; }
  [[nodiscard]] Hull hull() const { return {state().hull_shape, state().hull_radius, state().hull_height}; }
  /// With the present hull, for dry runs.
  [[nodiscard]] Motor motor() const { return {hull(), settings().motor.settings, settings().motor.ground}; }
  [[nodiscard]] Vec3 up() const;
  /// The body's.
  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] double vertical_speed() const;
  /// Turns a vector from the space of something with this yaw (+X right, +Y up, -Z forward) to the world's.
  [[nodiscard]] Vec3 from_local(Vec3 local, double yaw) const;
  /// The yaw that faces along a direction.
  [[nodiscard]] double yaw_of(Vec3 direction) const;
  /// Whether it had ground or a hold within this many seconds, and has not jumped or been thrown since.
  [[nodiscard]] bool supported_within(double seconds) const;
  [[nodiscard]] bool in_zone(Name kind) const;

  [[nodiscard]] bool running(const Ability& ability) const;
  /// Seconds since it last started or stopped, to the millisecond and up to 65.
  [[nodiscard]] double age(const Ability& ability) const;
  // Each of these is null when there is none.
  /// The exclusive ability that is running, and the one that stopped last.
  [[nodiscard]] const Ability* current() const;
  [[nodiscard]] const Ability* last() const;
  [[nodiscard]] const Ability* ability(Name name) const;
  /// The highest enabled ability of a kind.
  [[nodiscard]] const Ability* ability_of_kind(Name kind) const;

 private:
  const detail::Body* read_;
};

/// Why an ability is being started.
enum class Cause : std::uint8_t { automatic, button, zone, request };

/// What an ability or a movement model works with during a tick. Questions are `const`; changes are not.
class Context : public View {
 public:
  Context(detail::Body& body, Probe& probe, const Input& input, double dt);

  /// 0, with an empty input, in a call from the host between ticks.
  [[nodiscard]] double dt() const { return dt_; }
  [[nodiscard]] const Input& input() const { return *input_; }
  /// The move input as a horizontal vector in the world, of length 0 to 1.
  [[nodiscard]] Vec3 wish() const { return wish_; }
  [[nodiscard]] bool has_move_input() const { return wish_ != Vec3{}; }
  /// Whether any of the ability's `inputs` is down.
  [[nodiscard]] bool down(const Ability& ability) const;
  /// Whether one was pressed in this tick, and no ability has used the press.
  [[nodiscard]] bool pressed(const Ability& ability) const;
  /// An axis's value; 1 for a button of that name that is down.
  [[nodiscard]] double axis(Name name) const;
  /// Valid in `can_start` and `start`.
  [[nodiscard]] Cause cause() const { return cause_; }

  /// Whether what the character holds has tilted in this tick, or up has turned. What an ability measured
  /// before may then be out of date.
  [[nodiscard]] bool tilted() const { return tilted_; }

  [[nodiscard]] Probe& probe() const { return *probe_; }
  /// The trigger of this kind that the character is in. It asks the world only when `in_zone`.
  [[nodiscard]] std::optional<Collider> zone(Name kind) const;
  /// The hull that the start or stop being weighed would end with, end caps aside.
  [[nodiscard]] Hull hull_after() const;
  /// The hull with no stance, or with only the given one.
  [[nodiscard]] Hull hull_with(const Ability* stance) const;
  /// `no_clearance` unless the hull and the extra shapes have room there.
  [[nodiscard]] Refusal clearance(const Hull& hull, Vec3 feet) const;

  /// Null unless the host wants drawings. Test it before making any.
  [[nodiscard]] const DebugSink* debug() const { return body_->debug; }
  [[nodiscard]] Marks& marks() const { return body_->report.marks; }

  /// These three change the character's own velocity, and leave the ground if they point up and away from it.
  void set_velocity(Vec3 velocity);
  void add_velocity(Vec3 change);
  void set_vertical_speed(double speed);
  /// Adds velocity from outside, which air control, jumps and rolls leave alone.
  void add_impulse(Vec3 change);
  /// For a movement model: sets both velocities as they are.
  void drive(Vec3 velocity, Vec3 momentum) {
    body_->state.velocity = velocity;
    body_->state.momentum = momentum;
  }
  void leave_ground();
  /// No collision is tested, so keep to free space.
  void set_position(Vec3 feet);
  /// Turns the body, and leaves the view.
  void set_yaw(double degrees);
  void raise(const Event& event);
  /// Keeps this tick's press of the ability's buttons from all others.
  void use_press(const Ability& ability);
  /// Starts or stops an ability at once. Call it from `observe`, `update` or `after_move` only.
  Refusal request(const Request& request);

 private:
  friend class Ability;
  friend class Scheduler;
  friend class Buttons;
  friend class Tick;

  /// Reactions that fire each other end when this many have fired in one tick.
  static constexpr std::size_t max_reactions = 64;

  void read_wish();
  /// Makes the trigger or the handhold of an ability that has just started the reference frame.
  void adopt_frame_of(const Ability& ability);

  detail::Body* body_;
  Probe* probe_;
  const Input* input_;
  double dt_;
  Vec3 wish_{};
  AbilityMask active_after_;
  ButtonMask pressed_ = 0;
  Cause cause_ = Cause::request;
  bool tilted_ = false;
  /// The reactions that this tick's events have set off, and how many of them have fired.
  std::uint8_t reactions_queued_ = 0;
  std::uint8_t reactions_fired_ = 0;
  /// Where the hull's centre was, if it has since grown and its new size has not been tested for room.
  std::optional<Vec3> grown_from_{};
  std::array<std::uint16_t, max_reactions> reaction_queue_;
};

/// How this tick will move the character. Running abilities change it, the lowest first.
struct Motion {
  /// Where the movement model is asked to go: horizontal, of length 0 to 1.
  Vec3 wish{};
  double speed_scale = 1;
  /// m/s². 0 switches it off, and less lifts the character off the ground.
  double gravity = 0;
  /// m/s. 0 is no limit.
  double max_fall_speed = 0;
  /// Moved on top of the velocity's travel, with collision, as root motion is.
  Vec3 displacement{};
  /// False: the movement model is skipped, and the velocity stays as the abilities left it.
  bool steer = true;
  /// False: the body does not turn by `movement.facing`.
  bool turn = true;
  /// True: it is not grounded, whatever is under it, as when it swims or flies.
  bool airborne = false;
  /// Set: the feet go exactly here, with no collision, gravity or steering. The velocity is left alone.
  /// `Motor::slide` finds a place that the hull can reach.
  std::optional<Vec3> position{};
};

}  // namespace surefoot
