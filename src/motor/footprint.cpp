#include "motor/footprint.hpp"

#include <array>

#include "collision/disc_cover.hpp"

namespace surefoot::detail {
namespace {

bool is_nearer(const Footprint& found, const Footprint& best) {
  if (found.distance != best.distance) {
    return found.distance < best.distance;
  }
  const Piece& piece = found.floor.piece;
  return ranks_before(piece.owner.id, piece.index, found.floor.normal, best.floor.piece, best.floor.normal);
}

struct Footprints {
  std::optional<Footprint> nearest;
  float highest = -1e30F;
};

Footprints footprints_between(const MotorBody& body, Float3 feet, float radius, float low, float high) {
  Footprints all;
  const Float3 axis = horizontal(feet);
  const Box box{axis + Float3{-radius, low - tolerance::resting, -radius},
                axis + Float3{radius, high + radius, radius}};
  body.set().for_each_triangle(box, body.min_walkable_y(), [&](const Batch& batch, unsigned column) {
    const Owner& owner = batch.owners[batch.owner[column]];
    const Float3 front = batch.at(row_normal, column);
    const Float3 normal = front.y() < 0 ? -front : front;
    const std::array<Float3, 3> corners{batch.at(row_a, column) - axis, batch.at(row_b, column) - axis,
                                        batch.at(row_c, column) - axis};
    const DiscCover cover = disc_cover(corners, normal, radius);
    if (cover.distance_squared >= radius * radius || !owner.standable || (owner.one_way && front.y() < 0)) {
      return;
    }
    // The feet stand as they would if the floor went on, but no higher than the triangle's edges.
    const Volume& shape = body.shape();
    const float on_plane = corners[0].y() + rise_along(normal, -corners[0]) +
                           shape.reach(normal) / normal.y() - shape.centre.y();
    const Footprint found{min(on_plane, cover.rim_height.value_or(on_plane)),
                          cover.nearest + axis,
                          sqrt(cover.distance_squared),
                          {normal, {owner, batch.index[column], batch.material[column]}}};
    if (found.height >= low && found.height <= high) {
      all.highest = max(all.highest, found.height);
      if (!all.nearest || is_nearer(found, *all.nearest)) {
        all.nearest = found;
      }
    }
  });
  return all;
}

}  // namespace

std::optional<Footprint> highest_footprint(const MotorBody& body, Float3 feet, float radius, float low,
                                           float high) {
  const Footprints all = footprints_between(body, feet, radius, low, high);
  // Triangles within a millimetre of the highest count as one floor, and the nearest of them is chosen.
  const float level = all.highest - tolerance::resting;
  return !all.nearest || all.nearest->height >= level
             ? all.nearest
             : footprints_between(body, feet, radius, level, high).nearest;
}

}  // namespace surefoot::detail
