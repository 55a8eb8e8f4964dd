#pragma once

#include <optional>

#include "motor/body.hpp"

// Ray tests of what lies around an edge that the hull has hit. The step-up and support stages share them.
namespace surefoot::detail {

struct Floor {
  Float3 normal;
  Piece piece;
};

/// The walkable floor that a corner bounds.
std::optional<Floor> floor_beside(const MotorBody& body, Float3 feet, const LocalHit& corner);

/// The height of walkable floor just in front of an edge, if it is within a step below. Then the edge is a
/// stair's nose and not a drop.
std::optional<float> floor_below(const MotorBody& body, Float3 edge, Float3 outward);

/// The height of the obstacle's top, if it is a step from a floor at `floor_height`: low enough, walkable,
/// and with room for the minimum tread.
std::optional<float> step_top(const MotorBody& body, Float3 feet, const LocalHit& obstacle,
                              float floor_height);

/// The height of walkable floor under the hull's axis, if it is within a step below a contact.
std::optional<float> floor_under_axis(const MotorBody& body, Float3 feet, Float3 contact);

/// Whether a contact that is too steep to stand on is part of a step, on which a hull may stop halfway up.
bool is_part_of_a_step(const MotorBody& body, Float3 feet, const LocalHit& hit);

}  // namespace surefoot::detail
