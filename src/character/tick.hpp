#pragma once

#include "character/scheduler.hpp"
#include "surefoot/context.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

/// A character at work in a world, for one tick or one call from the host.
class Tick {
 public:
  Tick(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  /// Takes a tick that would change only the clocks. False, with nothing changed, for any other.
  static bool sleep_through(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  void run();
  void sense();
  Refusal request(const Request& request);
  Refusal weigh_start(AbilityId id);
  void stop_all();
  void react();
  void respawn();
  /// Visits the triggers that a move between ticks has passed through.
  void visit_triggers_along(Vec3 travelled);
  /// Gives a character whose settings have changed the tallest of its hulls that has room.
  void choose_hull();

 private:
  [[nodiscard]] const CoreSettings& core() const { return *body_.resolved.core; }

  // tick.cpp
  static int advance_clock(CharacterState& state, double dt);
  void read_view();
  void follow_world();
  void act(const Buttons& buttons);
  Motion shape_motion();
  void finish();
  void read_ground(Vec3 feet);

  // frame.cpp
  void find_first_frame();
  [[nodiscard]] bool is_near_a_mover();
  void ride(bool just_landed);
  RideResult ride_handhold(const Ability& holder);
  RideResult ride_zone(const Collider& zone);
  RideResult ride_ground();
  RideResult drift();
  RideResult carry(Vec3 displacement, bool teleported = false);
  [[nodiscard]] bool is_held_in_place() const;
  void leave_frame();
  void land_in_frame(Vec3 ground_velocity);
  void follow_contacts(const MoveResult& result, Vec3 momentum);

  // placement.cpp
  void turn_upright();
  void aim_probe(Vec3 feet, const Quat& frame);
  [[nodiscard]] double depth_in_solids();
  void fit_hull();
  void fit_grown_hull(Vec3 old_centre);
  void find_room() {
    if (context_.grown_from_) [[unlikely]] {
      fit_grown_hull(*context_.grown_from_);
    }
  }
  void keep_hold_clear();

  // travel.cpp
  void move(const Motion& motion);
  /// Lets the movement model set the velocity, and returns the travel.
  SUREFOOT_INLINE Vec3 steer(const Motion& motion) {
    const bool on_steep_face =
        !state_.foothold.walkable && state_.foothold.found && core().motor.settings.ramp_launch;
    return on_steep_face ? steer_on_steep_face(motion) : context_.movement().steer(context_, motion);
  }
  Vec3 steer_on_steep_face(const Motion& motion);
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
  void note_visits(std::span<const Collider> inside);
  void launch(const Collider& pad, bool entering);
  void check_kill_height();

  detail::Body& body_;
  CharacterState& state_;
  const GeometrySource& world_;
  Context context_;
  /// How far its frame and the motor have moved it in this tick, teleports aside.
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
