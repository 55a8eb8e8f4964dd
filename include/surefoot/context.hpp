#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/body.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

/// Read-only access to a character.
class View {
 public:
  explicit View(const detail::Body& body) : read_{&body} {}

  [[nodiscard]] const CharacterState& state() const { return read_->state; }
  /// The settings, with the active overlays applied.
  [[nodiscard]] const CoreSettings& settings() const { return *read_->resolved.core; }
  [[nodiscard]] const MovementModel& movement() const { return *read_->resolved.movement; }

  [[nodiscard]] Vec3 position() const { return state().position; }
  /// The velocity relative to the reference frame.
  [[nodiscard]] Vec3 velocity() const { return state().velocity; }
  /// The velocity of what the character stands on, holds or swims in. In the air it is the velocity inherited
  /// from that frame.
  [[nodiscard]] Vec3 frame_velocity() const { return state().ground_velocity; }
  /// The horizontal part of the external velocity, which comes from a jump pad or an impulse.
  [[nodiscard]] Vec3 outside_velocity() const;
  /// Whether the character is rising because of a jump pad or an impulse.
  [[nodiscard]] bool thrown_up() const { return state().has(CharacterState::thrown_up); }
  [[nodiscard]] bool grounded() const { return state().foothold.grounded; }
  /// Whether a running ability attaches the character to something, such as a ladder.
  [[nodiscard]] bool held() const { return (state().active & read_->resolved.holders) != 0; }
  [[nodiscard]] Hull hull() const { return state().hull(); }
  /// A motor with the character's current hull and settings. Use it to try a move without making it.
  [[nodiscard]] SUREFOOT_ONE_COPY Motor motor() const {
    return {hull(), settings().motor.settings, settings().motor.ground};
  }
  [[nodiscard]] Vec3 up() const;
  /// The direction that the body faces.
  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] double vertical_speed() const;
  /// Converts a vector to world space from the local space (+X right, +Y up, -Z forward) of something with
  /// this yaw.
  [[nodiscard]] Vec3 from_local(Vec3 local, double yaw) const;
  /// The yaw that faces along a direction.
  [[nodiscard]] double yaw_of(Vec3 direction) const;
  /// Whether the character had ground or a hold within this many seconds, and has not jumped or been thrown
  /// since.
  [[nodiscard]] bool supported_within(double seconds) const;
  [[nodiscard]] bool in_zone(Name kind) const;

  /// The value of `body.scale`. Settings are scaled already, so use it only for lengths that are not
  /// settings.
  [[nodiscard]] double scale() const { return settings().scale; }
  /// A setting's value after the character's modifiers of that stat. It is never negative.
  [[nodiscard]] double modified(Stat stat, double value) const {
    return state().modifier_count == 0 ? value : apply_modifiers(stat, value);
  }
  /// `motor.gravity`, after the modifiers.
  [[nodiscard]] double gravity() const { return modified(Stat::gravity, settings().gravity); }
  /// The factor by which the modifiers change `movement.speed`. `Motion::speed_scale` starts at this value.
  [[nodiscard]] double speed_factor() const;
  /// Whether the character has a modifier or a layered move of this name.
  [[nodiscard]] bool has_modifier(Name name) const;
  [[nodiscard]] bool has_layered_move(Name name) const;

  [[nodiscard]] bool running(const Ability& ability) const;
  /// The seconds since the ability last started or stopped. It counts whole milliseconds, and stops at 65 s.
  [[nodiscard]] double age(const Ability& ability) const;
  // Each of these is null when there is none.
  /// The exclusive ability that is running, and the one that stopped last.
  [[nodiscard]] const Ability* current() const;
  [[nodiscard]] const Ability* last() const;
  [[nodiscard]] const Ability* ability(Name name) const;
  /// The enabled ability of this kind that has the highest priority.
  [[nodiscard]] const Ability* ability_of_kind(Name kind) const;
  /// An ability's name as text. It lives as long as the Blueprint, so it can be the `detail` of a Refusal.
  [[nodiscard]] const char* text_of(const Ability& ability) const;

 private:
  [[nodiscard]] double apply_modifiers(Stat stat, double value) const;

  const detail::Body* read_;
};

/// Why an ability is being started.
enum class Cause : std::uint8_t { automatic, button, zone, request };

/// What an ability or a movement model works with during a tick. Its `const` functions only read the
/// character.
class Context : public View {
 public:
  Context(detail::Body& body, Probe& probe, const Input& input, double dt);

  /// The length of the tick (s). It is 0 when the game makes a request between ticks.
  [[nodiscard]] double dt() const { return dt_; }
  [[nodiscard]] const Input& input() const { return *input_; }
  /// The move input as a horizontal vector in the world, of length 0 to 1.
  [[nodiscard]] Vec3 wish() const { return wish_; }
  [[nodiscard]] bool has_move_input() const { return wish_ != Vec3{}; }
  /// Whether any of the ability's `inputs` is down.
  [[nodiscard]] bool down(const Ability& ability) const;
  /// Whether one of the ability's `inputs` was pressed in this tick, and no ability has used the press.
  [[nodiscard]] bool pressed(const Ability& ability) const;
  /// The value of an axis. If a button of that name is down instead, the value is 1.
  [[nodiscard]] double axis(Name name) const;
  /// Why the ability is being started. It is valid in `can_start` and `start`.
  [[nodiscard]] Cause cause() const { return cause_; }
  /// The request that is starting or stopping the ability, with its point, direction, number and collider. It
  /// is null if no request is being carried out. Copy what you need into the ability's memory.
  [[nodiscard]] const Request* current_request() const { return request_; }

  /// The ability whose start is stopping this one, or null. It is valid in `can_stop` and `stop`.
  [[nodiscard]] const Ability* successor() const;

  /// Whether what the character holds has tilted in this tick, or up has turned. What an ability measured
  /// before may then be out of date.
  [[nodiscard]] bool tilted() const { return tilted_; }

  [[nodiscard]] Probe& probe() const { return *probe_; }
  /// The trigger of this kind that the character is in. The world is queried only if `in_zone` is true.
  [[nodiscard]] std::optional<Collider> zone(Name kind) const;
  /// The hull that the character would have after the start or stop that is being evaluated. It ignores
  /// `Input::end_caps`.
  [[nodiscard]] Hull hull_after() const;
  /// The hull with only the given stance running, or with no stance if `stance` is null.
  [[nodiscard]] Hull hull_with(const Ability* stance) const;
  /// Refuses with `no_clearance` unless the hull and the extra shapes have room at `feet`.
  [[nodiscard]] Refusal clearance(const Hull& hull, Vec3 feet) const;

  /// Where to send debug drawings. It is null unless the game has asked for them.
  [[nodiscard]] const DebugSink* debug() const { return body_->debug; }
  [[nodiscard]] Marks& marks() const { return body_->report.marks; }

  /// These three change the character's own velocity, and leave the ground if they point up and away from it.
  void set_velocity(Vec3 velocity);
  void add_velocity(Vec3 change);
  void set_vertical_speed(double speed);
  /// Adds external velocity, which air control, jumps and rolls do not cancel.
  void add_impulse(Vec3 change);
  /// Sets the velocity and the momentum directly, and does not leave the ground. Movement models use this.
  SUREFOOT_ONE_COPY void drive(Vec3 velocity, Vec3 momentum) {
    body_->state.velocity = velocity;
    body_->state.momentum = momentum;
  }
  void leave_ground();
  /// Moves the feet without a collision test, so the position must be free.
  void set_position(Vec3 feet);
  /// Turns the body. The view does not turn. A long body turns only as far as there is room, and may shift.
  void set_yaw(double degrees);
  void raise(const Event& event);
  /// Consumes this tick's press of the ability's buttons, so that no other ability can use it.
  void use_press(const Ability& ability);
  /// Carries out a request at once, and returns true on success. Call it only from `observe`, `update`
  /// or `after_move`.
  bool try_request(const Request& wanted) { return !request(wanted).refused(); }
  /// Does the same, but returns the reason for a failure.
  Refusal request(const Request& request);

 private:
  friend class Ability;
  friend class Scheduler;
  friend class Buttons;
  friend class Tick;
  friend class detail::Riding;

  /// The most reactions that fire in one tick. The limit ends a cycle of reactions that fire each other.
  static constexpr std::size_t max_reactions = 64;

  void read_wish();
  void count_for_presentation(const Event& event);
  /// Makes the trigger or the handhold of an ability that has just started the reference frame.
  void adopt_frame_of(const Ability& ability);

  detail::Body* body_;
  Probe* probe_;
  const Input* input_;
  const Request* request_ = nullptr;
  double dt_;
  Vec3 wish_{};
  AbilityMask active_after_;
  ButtonMask pressed_ = 0;
  Cause cause_ = Cause::request;
  bool tilted_ = false;
  bool reactions_overflowed_ = false;
  /// The reactions that this tick's events have set off, and how many of them have fired.
  std::uint8_t reactions_queued_ = 0;
  std::uint8_t reactions_fired_ = 0;
  /// Where the hull's centre was, if it has since grown and its new size has not been tested for room.
  std::optional<Vec3> grown_from_{};
  std::array<std::uint16_t, max_reactions> reaction_queue_;
};

/// How this tick will move the character. Running abilities change it in turn, from the lowest priority to
/// the highest.
struct Motion {
  /// The horizontal direction in which the movement model should steer, with a length from 0 to 1.
  Vec3 wish{};
  double speed_scale = 1;
  /// The downward acceleration (m/s²). A negative value lifts the character off the ground.
  double gravity = 0;
  /// The terminal speed of a fall (m/s). 0 is no limit.
  double max_fall_speed = 0;
  /// An extra move for this tick, such as root motion. It collides, and does not change the velocity.
  Vec3 displacement{};
  /// If false, the movement model is skipped, and the velocity stays as the abilities left it.
  bool steer = true;
  /// If false, the body does not turn by `movement.facing`.
  bool turn = true;
  /// If true, the character is not grounded, whatever is under it. Swimming and flying set this.
  bool airborne = false;
  /// If set, the feet go exactly here, with no collision, gravity or steering. The velocity does not change.
  /// `Motor::slide` finds a place that the hull can reach.
  std::optional<Vec3> position{};
};

}  // namespace surefoot
