#include "motor/ledge.hpp"

#include "motor/hull_rules.hpp"

namespace surefoot::detail {
namespace {

using tolerance::edge_inset;
using tolerance::edge_outset;

/// The most level walkable triangle that touches a point.
std::optional<Floor> floor_touching(const MotorBody& body, Float3 point) {
  std::optional<Floor> best;
  const Box around = grown({point, point}, uniform(tolerance::resting));
  for_each_floor(body, around, [&](const Floor& floor, const Batch& /*batch*/, unsigned /*column*/) {
    best = !best || floor.is_before(*best) ? floor : best;
  });
  return best;
}

}  // namespace

std::optional<Floor> floor_beside(const MotorBody& body, Float3 feet, const LocalHit& corner) {
  // A ray sees the surface that is really there, where a search could find a face hidden inside a wall. It
  // starts high enough to see a steep face rising behind the corner.
  constexpr float above = 10 * edge_inset;
  const bool slanted = length_squared(horizontal(corner.normal)) > tolerance::square * tolerance::square;
  const Float3 inward = normalized(horizontal(slanted ? -corner.normal : corner.point - feet));
  const float below = tolerance::resting + edge_inset * body.max_gradient();
  const LocalHit top =
      body.ray(corner.point + inward * edge_inset + vertical(above), vertical(-above - below));
  if (!top) {
    return floor_touching(body, corner.point);
  }
  return body.is_floor(top) ? std::optional{Floor{top.normal, top.piece}} : std::nullopt;
}

std::optional<float> floor_below(const MotorBody& body, Float3 edge, Float3 outward) {
  const auto look = [&](float distance) {
    const float slope = edge_outset * body.max_gradient();
    return body.ray(edge + outward * distance + vertical(slope),
                    vertical(-slope - max(body.step_height(), slope)));
  };
  LocalHit floor = look(edge_outset);
  if (floor && !body.is_floor(floor)) {
    floor = look(body.radius());  // This looks past a slanted riser.
  }
  return body.is_floor(floor) ? std::optional{floor.point.y()} : std::nullopt;
}

std::optional<float> step_top(const MotorBody& body, Float3 feet, const LocalHit& obstacle,
                              float floor_height) {
  const float limit = floor_height + body.step_height();
  const float base = min_obstacle_height(body, feet, obstacle);
  const bool too_high = base > limit || (obstacle.on_face && obstacle.point.y() > limit);
  if (too_high || obstacle.normal.y() < -tolerance::upright * 10 || !obstacle.piece.owner.standable) {
    return std::nullopt;
  }
  const Float3 inward = normalized(horizontal(-obstacle.normal));
  const Float3 face = at_height(obstacle.point, limit);
  const auto is_clear = [&](float depth) {
    const LocalHit wall = body.ray(face - inward * edge_outset, inward * (edge_outset + depth));
    return !wall || body.is_floor(wall);
  };
  const auto top_at = [&](float depth) -> std::optional<float> {
    const LocalHit top =
        body.ray(face + inward * (depth + edge_inset), vertical(base - limit - 2 * edge_inset));
    const float tread = static_cast<float>(body.settings().min_tread) - tolerance::step_margin;
    return body.is_floor(top) && is_clear(depth + max(tread, 0)) ? std::optional{top.point.y()}
                                                                 : std::nullopt;
  };

  if (!is_clear(edge_inset)) {
    return std::nullopt;  // Most obstacles are walls, and end here.
  }
  if (const std::optional<float> top = top_at(0)) {
    return top;
  }
  // A slanted riser has its top further in.
  const float slant =
      (limit - obstacle.point.y()) * obstacle.normal.y() / length(horizontal(obstacle.normal));
  if (slant > edge_inset && slant < 2 * body.step_height() + body.radius()) {
    return top_at(slant);
  }
  // The ray can miss the top beside a sharp corner.
  if (!obstacle.flush() && obstacle.point.y() <= limit && floor_touching(body, obstacle.point) &&
      is_clear(static_cast<float>(body.settings().min_tread))) {
    return obstacle.point.y();
  }
  return std::nullopt;
}

std::optional<float> floor_under_axis(const MotorBody& body, Float3 feet, Float3 contact) {
  const float slope = body.max_gradient() * length(horizontal(feet - contact));
  const float from = feet.y() + edge_outset;
  const LocalHit floor = body.ray(at_height(feet, from),
                                  vertical(min(contact.y() - body.step_height() - slope, feet.y()) - from));
  if (!body.is_floor(floor)) {
    return std::nullopt;
  }
  const float height = floor.point.y() + max(rise_along(floor.normal, contact - feet), 0);
  return height >= contact.y() - body.step_height() - tolerance::resting ? std::optional{height}
                                                                         : std::nullopt;
}

bool is_part_of_a_step(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  std::optional<float> floor = floor_below(body, hit.point, normalized(horizontal(hit.normal)));
  if (!floor) {
    floor = floor_under_axis(body, feet, hit.point);
  }
  return floor && step_top(body, feet, hit, *floor);
}

}  // namespace surefoot::detail
