#pragma once

#include "surefoot/context.hpp"

// The parts of a tick that only a long body has. Each keeps the probe's attitude equal to the state's.
namespace surefoot::detail {

/// Sets the yaw and the pitch without a collision test.
void set_attitude(Body& body, Probe& probe, const Attitude& attitude);

/// Turns toward a yaw, as far as there is room.
void turn_long_body(Body& body, Probe& probe, double yaw);

/// Gives the body this tick's turn and tilt of the mover that it stands on, before that mover carries it.
/// Otherwise a deck that rocks would push it along, and so would the walls of a ship that turns.
void turn_with_the_ground(Body& body, Probe& probe);

/// Pitches a body that has just been put on a slope, so that its upper end does not start in the ground.
void pitch_to_the_ground(Body& body, Probe& probe);

/// `feet`, if the hull is free there. An ability may have chosen that place before it turned the body, so
/// otherwise the hull slides toward it.
Vec3 free_place_toward(const Context& context, Vec3 feet);

}  // namespace surefoot::detail
