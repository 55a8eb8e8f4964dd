#include "motor/footing.hpp"

#include <array>
#include <numbers>

#include "collision/disc_cover.hpp"
#include "motor/hull_rules.hpp"
#include "motor/ledge.hpp"

namespace surefoot::detail {
namespace {

Float3 outward_from(Float3 point, Float3 feet) { return normalized(horizontal(feet - point)); }

/// The direction in which the hull can move clear of an edge and then have nothing under it, or zero if there
/// is none. In the corner of a pit, it leads away from both edges.
Float3 way_to_slip(const MotorBody& body, Float3 feet, Float3 edge) {
  const float min_drop = max(tolerance::edge_outset - max(edge.y() - feet.y(), 0), tolerance::resting);
  const float depth = max(body.radius(), min_drop);
  Float3 way{};
  Float3 move{};
  for (int edges = 0; edges < 2; ++edges) {
    const Float3 outward = outward_from(edge, feet + move);
    move +=
        outward * (side_distance(body, outward) - dot(feet + move - edge, outward) + tolerance::edge_inset);
    if (length_squared(outward) == 0 || body.sweep(feet, move)) {
      break;
    }
    const LocalHit below = body.sweep(feet + move, vertical(-depth));
    way = !below || depth * below.fraction > min_drop ? normalized(move) : way;
    // A flat base does not sink as it slips, so a push could move it from one edge to the other for ever.
    if (!below || below.flush() || has_flat_base(body)) {
      break;
    }
    edge = below.point;
  }
  return way;
}

// Round footing

/// Whether a round foot stays on a steep corner that has a floor beside it. It does until the contact is
/// halfway from the slope limit to vertical, and the half-angle formula gives that cosine.
bool round_foot_holds(const MotorBody& body, Float3 normal) {
  const float sine = body.max_gradient() * body.min_walkable_y();
  return body.sensor().use_surface_normal && !has_flat_base(body) && normal.y() >= sqrt(max(1 - sine, 0) / 2);
}

// Flat footing

/// Walkable floor under a disc about the hull's axis.
struct Footprint {
  /// Where the feet are when this floor supports them.
  float height;
  /// The floor's nearest point to the axis, and how far off the axis that is.
  Float3 nearest;
  float distance;
  Floor floor;
};

/// The highest floor under the disc that would support the feet between two heights. Triangles within a
/// millimetre of the highest count as one floor, and the nearest of them is returned.
std::optional<Footprint> highest_footprint(const MotorBody& body, Float3 feet, float radius, float low,
                                           float high) {
  const Float3 axis = horizontal(feet);
  const Volume& shape = body.shape();
  std::optional<Footprint> best;
  float highest = low;
  const auto consider = [&](const Floor& floor, const Batch& batch, unsigned column) {
    const std::array<Float3, 3> corners{batch.at(row_a, column) - axis, batch.at(row_b, column) - axis,
                                        batch.at(row_c, column) - axis};
    const DiscCover cover = disc_cover(corners, floor.normal, radius);
    if (cover.distance_squared >= radius * radius) {
      return;
    }
    // The feet stand as they would if the floor went on, but no higher than the triangle's edges.
    const float on_plane = corners[0].y() + rise_along(floor.normal, -corners[0]) +
                           shape.reach(floor.normal) / floor.normal.y() - shape.centre.y();
    const Footprint found{min(on_plane, cover.rim_height.value_or(on_plane)), cover.nearest + axis,
                          sqrt(cover.distance_squared), floor};
    if (found.height >= low && found.height <= high) {
      highest = max(highest, found.height);
      const bool ties = best && found.distance == best->distance;
      best = !best || (ties ? floor.is_before(best->floor) : found.distance < best->distance) ? found : best;
    }
  };
  for_each_floor(body,
                 {axis + Float3{-radius, low - tolerance::resting, -radius},
                  axis + Float3{radius, high + radius, radius}},
                 consider);
  const float level = highest - tolerance::resting;
  return !best || best->height >= level ? best : highest_footprint(body, feet, radius, level, high);
}

/// Whether a floor under the footprint supports a flat foot.
bool flat_foot_holds(const MotorBody& body, Float3 feet, const Footprint& footprint, bool is_supported) {
  const float rise = footprint.height - feet.y();
  if (footprint.distance == 0) {
    // Near the top of a bank the base hovers a little, and a steep face may keep it from coming down.
    return !is_supported && abs(rise) < tolerance::resting;
  }
  const Float3 outward = outward_from(footprint.nearest, feet);
  const LocalHit edge{.normal = outward, .point = footprint.nearest, .piece = footprint.floor.piece};
  if (!floor_beside(body, feet, edge)) {
    return false;
  }
  // The feet rise onto a kerb only if it is a step, with room for the minimum tread.
  if (const auto below = rise > tolerance::resting ? floor_below(body, edge.point, outward) : std::nullopt;
      below && !step_top(body, feet, edge, *below)) {
    return false;
  }
  // Faces have two sides, so the underside of a thin shelf looks like a floor too. The ray finds the shelf's
  // top.
  const Float3 inside = edge.point - outward * tolerance::edge_inset;
  return !body.ray(inside + vertical(tolerance::edge_outset), vertical(body.radius())) &&
         !(rise > tolerance::touch && body.sweep(feet, vertical(rise)));
}

/// The highest floor between two heights that supports a flat foot. A floor that does not, such as a kerb
/// that the hull leans on, may hide one that does, so the search goes on below it.
std::optional<Footprint> highest_holding_floor(const MotorBody& body, Float3 feet, float low, float high,
                                               bool is_supported) {
  constexpr int max_floors = 8;
  for (int floors = 0; floors < max_floors && low < high; ++floors) {
    const auto footprint = highest_footprint(body, feet, body.radius() - tolerance::overlap, low, high);
    if (!footprint || flat_foot_holds(body, feet, *footprint, is_supported)) {
      return footprint;
    }
    high = footprint->height - tolerance::resting;
  }
  return std::nullopt;
}

}  // namespace

void apply_flat_footing(const MotorBody& body, Float3 feet, const LocalHit& hit, const SupportSearch& search,
                        Support& support) {
  const float drop = search.reach * hit.fraction;
  if (has_flat_base(body)) {
    return;
  }
  // Beside an edge, rounding decides whether a contact is flush, and a hull at rest must keep its decision.
  const bool is_settled = hit && search.rests_on != nullptr && !hit.piece.owner.moved &&
                          length(hit.point - *search.rests_on) < tolerance::resting;
  const bool may_rise_to_corner = hit && !hit.flush() && !is_settled &&
                                  (search.was_grounded || support.walkable || body.walkable(hit.normal));
  const float fell_from = feet.y() + search.fallen;
  const float high = may_rise_to_corner ? max(fell_from, hit.point.y()) : fell_from;
  const std::optional<Footprint> held = highest_holding_floor(
      body, feet, feet.y() - drop - tolerance::resting, high + tolerance::resting, support.walkable);
  if (!held) {
    return;
  }
  const float held_drop = held->distance == 0 ? 0 : feet.y() - held->height;
  if (!support.walkable || held_drop <= drop + tolerance::touch) {
    // The feet go no lower than a sweep has cleared, even if that leaves them slightly above their edge.
    const float clear =
        hit || held_drop <= drop ? drop : held_drop * body.sweep(feet, up * -held_drop).fraction;
    support = {.found = true,
               .walkable = true,
               .drop = min(held_drop, clear),
               .normal = held->floor.normal,
               .floor = held->floor.normal,
               .point = held->nearest,
               .piece = held->floor.piece};
  }
}

// Point footing

void apply_point_footing(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  if ((hit.on_face && is_level(hit.normal)) || floor_under_axis(body, feet, hit.point)) {
    return;
  }
  Float3 edge = hit.point;
  if (has_flat_base(body) && is_level(hit.normal)) {
    // A flat base touches the floor over a patch, so the contact point need not be on the edge.
    const float near = tolerance::edge_inset;
    const float to_corner = body.radius() * std::numbers::sqrt2_v<float>;
    if (const auto floor = highest_footprint(body, feet, to_corner, feet.y() - near, feet.y() + near)) {
      edge = floor->nearest;
    }
  }
  if (hit.on_face || !floor_below(body, edge, outward_from(edge, feet))) {
    support.slip = way_to_slip(body, feet, edge);
    support.walkable = support.wedged = length_squared(support.slip) == 0;
  }
}

Float3 way_out_of_a_wedge(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  // Two edges make a gentle crease in the corner of any pit, and that must not support a point foot.
  return body.sensor().footing == Footing::point && !hit.flush() ? way_to_slip(body, feet, hit.point)
                                                                 : Float3{};
}

// All footings

void classify_corner(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  const Footing footing = body.sensor().footing;
  const bool round = footing == Footing::round;
  const bool gentle = body.walkable(hit.normal);
  const std::optional<Floor> beside = floor_beside(body, feet, hit);
  support.walkable =
      gentle ? beside || round || has_flat_base(body)
             : (beside && round && round_foot_holds(body, hit.normal)) || is_part_of_a_step(body, feet, hit);
  support.floor = beside ? beside->normal : (gentle ? hit.normal : up);
  support.piece = beside ? beside->piece : hit.piece;
  const bool reports_floor =
      round ? support.walkable && (body.sensor().use_surface_normal || !gentle) : support.walkable || beside;
  support.normal = reports_floor ? support.floor : hit.normal;
  if (gentle && !support.walkable) {
    support.slip = way_to_slip(body, feet, hit.point);  // This is a ridge, which has no floor beside it.
  } else if (gentle && footing == Footing::point) {
    apply_point_footing(body, feet, hit, support);
  }
}

}  // namespace surefoot::detail
