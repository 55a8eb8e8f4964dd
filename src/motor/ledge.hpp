#pragma once

#include <optional>

#include "motor/body.hpp"

// Ray tests of what lies around an edge that the hull has hit. The step-up and support stages share them.
namespace surefoot::detail {

struct Floor {
  Float3 normal;
  Piece piece;

  /// Breaks a tie by geometry and ids, so that the order of the world's answer has no effect.
  [[nodiscard]] bool is_before(const Floor& other) const {
    return ranks_before(piece.owner.id, piece.index, normal, other.piece, other.normal);
  }
};

/// Calls `visit(floor, batch, column)` for each walkable, standable triangle that touches a box.
template <class Visit>
void for_each_floor(const MotorBody& body, const Box& box, Visit visit) {
  body.set().for_each_triangle(box, body.min_walkable_y(), [&](const Batch& batch, unsigned column) {
    const Piece piece{batch.owners[batch.owner[column]], batch.index[column], batch.material[column]};
    const Float3 front = batch.at(row_normal, column);
    if (piece.owner.standable && !((piece.owner.one_way || piece.owner.one_sided) && front.y() < 0)) {
      visit(Floor{front.y() < 0 ? -front : front, piece}, batch, column);
    }
  });
}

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
