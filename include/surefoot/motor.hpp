#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "surefoot/debug.hpp"
#include "surefoot/ground.hpp"
#include "surefoot/hull.hpp"
#include "surefoot/probe.hpp"

namespace surefoot {

struct MotorSettings {
  /// Steepest ground that can be walked on (degrees). A slope at the limit is walkable.
  double slope_limit = 45;
  /// Highest ledge climbed without a jump (m), floor to floor. Keep it under half the hull's height.
  double step_height = 0.3;
  /// A ledge with less room than this behind its edge is not a step (m).
  double min_tread = 0.1;
  /// A grounded hull follows ground that falls away by this much, on top of what a walkable slope drops (m).
  double snap_distance = 0.3;
  /// Keep the speed gained along a ramp at its crest, and fly.
  bool ramp_launch = false;
  /// If false, the hull passes through walls.
  bool detect_horizontal_collisions = true;
  /// If false, the hull passes through floors and ceilings.
  bool detect_vertical_collisions = true;
  /// Step up in the air too, while falling or within a step of the ground.
  bool air_step = false;
};

struct MoveRequest {
  Vec3 position{};
  /// On the ground only its horizontal part counts: the ground decides the height.
  Vec3 displacement{};
  /// The last move's ground, which saves a sweep. Clear its `grounded` to take off. If it is empty, the motor
  /// looks for ground, and a displacement up and away from the ground takes off.
  std::optional<Foothold> foothold{};
  /// The velocity at the end of the move if nothing were in the way. Optional: it is handed back
  /// deflected, and is what `leave_speed` is compared with.
  Vec3 velocity{};
  /// A second velocity to deflect alongside: the part that the character's own legs do not supply.
  Vec3 momentum{};
  /// The tick's length (s). With it, `leave_speed` is measured against a mover's own motion.
  double dt = 0;
  /// The last move's `stuck`. It keeps a crushed hull from being moved out through what crushes it.
  bool was_stuck = false;
  /// Whether this tick's `ride` found the hull crushed. Without it, a press at rest counts as a low ceiling.
  bool crushed = false;
  /// The velocity of the reference frame that `velocity` is relative to.
  Vec3 frame_velocity{};
  /// The hull swims or flies, so a long body levels out even where it touches the ground.
  bool floating = false;
};

/// A move of the reference frame, for a hull that no ground carries.
struct CarryRequest {
  Vec3 position{};
  /// How far the frame takes the hull in this tick.
  Vec3 displacement{};
  double dt = 0;
  bool was_stuck = false;
  bool was_crushed = false;
  /// False: movers neither push nor crush the hull, and only static geometry stops it.
  bool pushable = true;
};

/// Something that the hull was stopped or turned by.
struct Contact {
  Vec3 point{};
  Vec3f normal{};
  ColliderId collider = no_collider;
  /// The speed of impact (m/s): the part of the move's velocity that pointed into the surface. The obstacle's
  /// own velocity is not subtracted.
  float speed = 0;
  /// The collider's `dynamic` flag.
  bool dynamic = false;
};

struct MoveResult {
  static constexpr std::size_t max_contacts = 6;

  Vec3 position{};
  /// The request's two velocities, without the parts that obstacles blocked. On the ground they are level, or
  /// with `ramp_launch` they lie along the ground.
  Vec3 velocity{};
  Vec3 momentum{};
  Ground ground{};
  /// Height gained (or, negative, lost) on steps rather than on slopes (m).
  double stepped = 0;
  /// The request held a non-finite number or an impossible hull. Nothing moved.
  bool refused = false;
  /// The work limit was reached, and the rest of the move was dropped.
  bool limited = false;
  /// The hull began inside a solid and was moved out.
  bool recovered = false;
  /// The hull is inside a solid, and no way out was found.
  bool stuck = false;
  bool hit_wall = false;
  bool hit_ceiling = false;

  std::uint8_t contact_count = 0;
  std::array<Contact, max_contacts> contact_list{};
  /// A long body's pitch at `position` (degrees). Give it to the probe for the next call.
  double body_pitch = 0;
  /// Walls, ceilings and landings, in the order in which the hull hit them. The ground that it walks on is
  /// not listed.
  [[nodiscard]] std::span<const Contact> contacts() const { return {contact_list.data(), contact_count}; }
};

/// Draws each of a move's contacts as a point, a normal, and a square in the plane that the hull slid along.
/// `size` is the length of the normal and of the square's sides (m).
void draw_contacts(const MoveResult& result, const DebugSink& sink, double size = 0.3);

/// What moving colliders did to a hull in one tick.
struct RideResult {
  Vec3 position{};
  /// The velocity of the ground under the feet, a conveyor's included. Zero after a teleport.
  Vec3 ground_velocity{};
  /// How far the ground turned about up (degrees, positive to the left).
  double yaw = 0;
  /// The mover that pushed the hull, if any, and the velocity of the push.
  ColliderId pushed_by = no_collider;
  Vec3 push_velocity{};
  /// The two solids that the hull is squeezed between, the mover first; `no_collider` when it is not.
  std::array<ColliderId, 2> crushed_between{no_collider, no_collider};
  /// How far walls and movers kept the hull from where it would have been carried.
  Vec3 deflection{};
};

/// Where a turn has left a long body.
struct TurnResult {
  Vec3 position{};
  Attitude attitude{};
  /// There was no room for the whole turn.
  bool limited = false;
};

/// Moves a hull through the world: slides, steps, follows the ground and recovers from overlaps. It has no
/// state and changes nothing, so any call serves as a dry run. The probe decides which way is up, which way a
/// long body points, and what is solid.
struct Motor {
  Hull hull{};
  MotorSettings settings{};
  GroundSettings ground{};

  [[nodiscard]] MoveResult move(Probe& probe, const MoveRequest& request) const;
  /// The short form: Y is up, and every layer is solid.
  [[nodiscard]] MoveResult move(const GeometrySource& world, Vec3 position, Vec3 displacement) const {
    Probe probe{world, position};
    return move(probe, {.position = position, .displacement = displacement});
  }

  /// Turns a long body the short way from the probe's attitude toward a yaw. If an end would swing into
  /// something, the body shifts to make room, or else the turn stops there. The ends of a `grounded` body
  /// follow the ground.
  [[nodiscard]] TurnResult turn(Probe& probe, Vec3 position, double yaw, bool grounded) const;

  /// Reads the ground under a hull without moving it.
  [[nodiscard]] Ground sense(Probe& probe, Vec3 position, Vec3 velocity = {}) const;

  /// Slides the hull toward a place, with no steps and no ground, and returns where the feet end. The slide
  /// is never longer than the straight line, and a hull that was free stays free.
  [[nodiscard]] Vec3 slide(Probe& probe, Vec3 from, Vec3 to) const;
  /// The nearest free place to `feet` for a hull that has just grown or turned. `old_centre` is where its
  /// centre was before, and no surface lies between that and the result. Empty when there is no room.
  [[nodiscard]] std::optional<Vec3> fit(Probe& probe, Vec3 feet, Vec3 old_centre) const;

  /// The same as `ride`, for a hull that hangs, swims or flies.
  [[nodiscard]] RideResult carry(Probe& probe, const CarryRequest& request) const;
  /// Lets this tick's movers carry and push the hull. Call it before `move`. Pass the last move's `stuck`
  /// and whether the last ride crushed the hull, so that a squeeze lasts when its mover has come to rest.
  [[nodiscard]] RideResult ride(Probe& probe, Vec3 position, const Foothold& foothold, double dt,
                                bool was_stuck = false, bool was_crushed = false) const;
};

}  // namespace surefoot
