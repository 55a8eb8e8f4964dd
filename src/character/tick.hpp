#pragma once

#include "character/scheduler.hpp"
#include "surefoot/context.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

/// Updates one character in a world, for one tick or for one call from the host.
class Tick {
 public:
  Tick(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  /// Runs the tick of a sleeping character, which only advances the clocks. Returns false, and changes
  /// nothing, if a full tick is needed.
  static bool sleep_through(detail::Body& body, const GeometrySource& world, const Input& input, double dt);

  /// Has the tick load the second half of another character before its move. Loads that are spread over a
  /// tick arrive in time, and do not wait for each other.
  void prefetch_midway(const detail::CharacterPrefetch* next) { next_ = next; }
  void run();
  void sense();
  Refusal request(const Request& request);
  Refusal evaluate_start(AbilityId id);
  void stop_all();
  void react();
  void respawn();
  /// Visits the triggers that a move between ticks has passed through.
  void visit_triggers_along(Vec3 travelled);
  /// Gives a character whose settings have changed the tallest of its hulls that has room.
  void choose_hull();
  /// Finds the ground under a standing character again. The next move raises any loss of it.
  void renew_foothold();

 private:
  [[nodiscard]] const CoreSettings& core() const { return *body_.resolved.core; }

  // tick.cpp
  static int advance_clock(detail::Body& body, double dt);
  void read_view();
  void follow_world();
  void act(const Buttons& buttons);
  Motion build_motion();
  void make_move(const Motion& motion);
  void finish();
  void read_ground(Vec3 feet);

  // presentation.cpp
  void store_presentation();
  [[nodiscard]] ColliderId frame_collider() const;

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
  void keep_pace_with_bodies(const MoveResult& result, Vec3 velocity, Vec3 momentum);

  // placement.cpp
  void turn_upright();
  void reset_probe(Vec3 feet, const Quat& frame);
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
  void run_motor(Vec3 travel, bool floats);
  void place(const Motion& motion);
  Vec3 fall(const Motion& motion);
  void store_ground(const Ground& ground);
  void report_ground(double impact_speed);

  // rest.cpp
  [[nodiscard]] bool undisturbed() const;
  [[nodiscard]] bool world_is_unchanged() const;
  [[nodiscard]] bool repeats_last_move() const;
  void record_rest();
  [[nodiscard]] bool can_sleep(const Buttons& buttons);
  void act_and_try_to_sleep(const Buttons& buttons);

  // zones.cpp
  void visit_triggers();
  void record_visits(std::span<const Collider> inside);
  void launch(const Collider& pad, bool entering);
  void check_kill_height();

  detail::Body& body_;
  CharacterState& state_;
  const GeometrySource& world_;
  Context context_;
  const detail::CharacterPrefetch* next_ = nullptr;
  /// How far the reference frame and the motor have moved the character in this tick, excluding teleports.
  Vec3 travelled_{};
  /// The tick began at rest, in a world that has not changed nearby.
  bool resting_ = false;
  /// Movers and conveyors were allowed to act on the character in this tick.
  bool movers_act_ = false;
  /// This large member is last, so that the other members are at short offsets.
  Probe probe_;
};

/// The ability that supplies the animator's index, or `no_ability`.
AbilityId animated_ability(const detail::Body& body);
/// Clears what lasts for only one tick.
void clear_presentation(Presentation& shown);
/// Fills in the parts of the report that the state's presentation holds.
void restore_presentation(detail::Body& body);
/// Sets the previous pose to the current pose, so that there is nothing to interpolate.
void forget_previous_pose(detail::Body& body);

}  // namespace surefoot
