#pragma once

#include "character/scheduler.hpp"
#include "surefoot/context.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

/// A character at work in a world, for one tick or one call from the host.
class Tick {
 public:
  Tick(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  /// Turns the frame to the up that applies. A Tick keeps the frame that it was made in, so this comes first.
  static void turn_upright(detail::Body& body, const GeometrySource& world);

  /// Takes a tick that would change only the clocks. False, with nothing changed, for any other.
  static bool sleep_through(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  void run();
  void sense();
  Refusal request(const Request& request);
  Refusal weigh_start(AbilityId id);
  void stop_all();
  void react() { Scheduler{context_}.react(); }
  void respawn();

 private:
  [[nodiscard]] const CoreSettings& core() const { return *body_.resolved.core; }

  // tick.cpp
  static int advance_clock(CharacterState& state, double dt);
  void read_view();
  void act(const Buttons& buttons);
  void fit_hull();
  Motion shape_motion();
  void finish();

  // travel.cpp
  void ride();
  void inherit_ground_velocity();
  void move(const Motion& motion);
  void ask_motor(Vec3 travel, bool floats);
  void place(const Motion& motion);
  Vec3 fall(const Motion& motion);
  void keep_ground(const Ground& ground);
  void note_ground(double impact_speed);

  // rest.cpp
  [[nodiscard]] bool undisturbed() const;
  [[nodiscard]] bool world_is_unchanged() const;
  [[nodiscard]] bool repeats_last_move(Vec3 travel) const;
  void note_rest(Vec3 travel);
  [[nodiscard]] bool is_drowsy(const Buttons& buttons);
  void act_and_fall_asleep(const Buttons& buttons);

  // zones.cpp
  void visit_triggers();
  std::size_t add_passed_triggers(std::span<Collider> found, std::size_t count);
  void note_visits(std::span<const Collider> inside);
  void launch(const Collider& pad, bool entering);
  void check_kill_height();

  detail::Body& body_;
  CharacterState& state_;
  const GeometrySource& world_;
  Context context_;
  /// The velocity with which a mover pushed the hull in this tick.
  Vec3 pushed_{};
  /// What the motor moved it by in this tick.
  Vec3 travelled_{};
  /// The tick began at rest, in a world that has not changed nearby.
  bool resting_ = false;
  /// Movers and belts had their say in this tick.
  bool rode_ = false;
  /// Last, so that the other members are at short offsets.
  Probe probe_;
};

/// The ability that supplies the animator's index, or `no_ability`.
AbilityId animated_ability(const detail::Body& body);
/// Leaves nothing to interpolate.
void forget_previous_pose(detail::Body& body);

}  // namespace surefoot
