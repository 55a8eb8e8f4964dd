#include "motor/sensor.hpp"

#include <optional>

#include "motor/footprint.hpp"
#include "motor/ledge.hpp"
#include "motor/planes.hpp"

namespace surefoot::detail {
namespace {

/// A normal with at least this vertical part is straight up.
constexpr float level_normal = 0.999999F;
constexpr float root_two = 1.4142136F;

Float3 outward_from(Float3 point, Float3 feet) { return normalized(horizontal(feet - point)); }

/// Whether walkable ground lies under the axis, within a step of what the hull rests on.
std::optional<float> floor_under_axis(const MotorBody& body, Float3 feet, Float3 contact) {
  const float slope = body.steepest_gradient() * length(horizontal(feet - contact));
  const float from = feet.y() + tolerance::edge_outset;
  const LocalHit floor = body.ray(at_height(feet, from),
                                  vertical(min(contact.y() - body.step_height() - slope, feet.y()) - from));
  if (!body.walkable(floor)) {
    return std::nullopt;
  }
  const float height = floor.point.y() + max(rise_along(floor.normal, contact - feet), 0);
  return height >= contact.y() - body.step_height() - tolerance::resting ? std::optional{height}
                                                                         : std::nullopt;
}

/// Whether a contact too steep to stand on is part of a step, on which a hull may stop halfway up.
bool is_on_a_step(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  std::optional<float> floor = floor_below(body, hit.point, normalized(horizontal(hit.normal)));
  if (!floor) {
    floor = floor_under_axis(body, feet, hit.point);
  }
  return floor && step_top(body, feet, hit, *floor);
}

/// The way in which the hull could go far enough from an edge to clear it, and would then have nothing under
/// it. In the corner of a pit that leads away from both edges. Zero if there is none.
Float3 way_to_slip(const MotorBody& body, Float3 feet, Float3 edge) {
  const float least_drop = max(tolerance::edge_outset - max(edge.y() - feet.y(), 0), tolerance::resting);
  const float depth = max(body.radius(), least_drop);
  Float3 way{};
  Float3 move{};
  for (int edges = 0; edges < 2; ++edges) {
    const Float3 outward = outward_from(edge, feet + move);
    const float reach = body.is_box() ? body.at(feet).reach(outward) : body.radius();
    move += outward * (reach - dot(feet + move - edge, outward) + tolerance::edge_inset);
    if (length_squared(outward) == 0 || body.sweep(feet, move)) {
      break;
    }
    const LocalHit below = body.sweep(feet + move, vertical(-depth));
    way = !below || depth * below.fraction > least_drop ? normalized(move) : way;
    // A box does not sink as it slips, so a push could keep it going from one edge to the other for ever.
    if (!below || below.flush() || body.is_box()) {
      break;
    }
    edge = below.point;
  }
  return way;
}

/// Point footing, on a contact that would bear the other two.
void require_centre(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  if ((hit.on_face && hit.normal.y() >= level_normal) || floor_under_axis(body, feet, hit.point)) {
    return;
  }
  Float3 edge = hit.point;
  if (body.is_box() && hit.normal.y() >= level_normal) {
    const float near = tolerance::edge_inset;
    if (const auto footprint =
            highest_footprint(body, feet, body.radius() * root_two, feet.y() - near, feet.y() + near)) {
      edge = footprint->nearest;
    }
  }
  const Float3 outward = outward_from(edge, feet);
  if (!hit.on_face && floor_below(body, edge, outward)) {
    return;
  }
  support.slip = way_to_slip(body, feet, edge);
  support.walkable = support.wedged = length_squared(support.slip) == 0;
}

/// The way off a surface that is not for standing on.
Float3 way_off(const MotorBody& body, Float3 feet, const LocalHit& hit) {
  Float3 away = horizontal(hit.normal);
  if (hit.normal.y() >= level_normal) {
    body.set().describe({hit.point, hit.point}, {.only = hit.piece.owner.id}, [&](const Collider& collider) {
      away = horizontal(feet - body.set().to_local(collider.pose.position));
    });
  }
  return length(away) > tolerance::square ? normalized(away) : Float3{1, 0, 0};
}

/// Whether a corner with walkable floor beside it bears a round foot: until halfway from the slope limit to
/// upright. The half-angle formula gives that cosine.
bool round_foot_holds(const MotorBody& body, Float3 normal) {
  const float sine = body.steepest_gradient() * body.least_ground_rise();
  return normal.y() >= sqrt(max(1 - sine, 0) / 2);
}

void judge_corner(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  const Footing footing = body.sensor().footing;
  const bool round = footing == Footing::round;
  const bool by_surface = !round || body.sensor().use_surface_normal;
  const bool gentle = body.walkable(hit.normal);
  const std::optional<Floor> beside = floor_beside(body, feet, hit);
  if (gentle) {
    support.walkable = beside || round || body.is_box();
  } else {
    support.walkable =
        (beside && round && by_surface && !body.is_box() && round_foot_holds(body, hit.normal)) ||
        is_on_a_step(body, feet, hit);
  }
  support.floor = beside ? beside->normal : (gentle ? hit.normal : up);
  if (beside) {
    support.piece = beside->piece;
  }
  const bool reports_floor = support.walkable ? by_surface || !gentle : !round && beside;
  support.normal = reports_floor ? support.floor : hit.normal;
  if (footing == Footing::point && gentle && support.walkable) {
    require_centre(body, feet, hit, support);
  } else if (gentle && !support.walkable) {
    support.slip = way_to_slip(body, feet, hit.point);  // A ridge, which has no floor beside it.
  }
}

/// What a contact below means to a hull that rests on it.
void judge(const MotorBody& body, Float3 feet, const LocalHit& hit, Support& support) {
  support.found = true;
  support.normal = support.floor = hit.normal;
  support.point = hit.point;
  support.piece = hit.piece;
  if (!hit.piece.owner.standable) [[unlikely]] {
    support.slip = body.walkable(hit.normal) ? way_off(body, feet, hit) : Float3{};
  } else if (!hit.flush()) {
    judge_corner(body, feet, hit, support);
  } else if (body.walkable(hit.normal)) {
    support.walkable = true;
    if (body.sensor().footing == Footing::point) {
      require_centre(body, feet, hit, support);
    }
  } else if (is_on_a_step(body, feet, hit)) {
    support.walkable = true;
    support.normal = support.floor = up;
  }
}

/// Lets the hull slide a little way down from a contact that does not bear it. It may meet ground at once,
/// as at the foot of a bank, or be unable to descend at all.
void try_sliding(const MotorBody& body, Float3 feet, const LocalHit& first, Support& support) {
  constexpr float reach = 4e-3F;
  // An edge beside the way is met only once the hull is some depth into it, so this looks as far as a slow
  // tick's fall from rest. Otherwise a tapering crack could stop that fall and yet not bear the hull.
  constexpr float look = 0.05F;
  constexpr int max_contacts = 4;
  const Float3 start = feet;
  const auto come_to_rest = [&](Support rest) {
    rest.drop = support.drop + start.y() - feet.y();
    rest.shift = horizontal(feet - start);
    support = rest;
  };
  Planes planes;
  planes.add(first.normal);
  for (int contacts = 1; contacts <= max_contacts; ++contacts) {
    const Float3 slid = planes.slide(-up);
    const Float3 way = length(slid) > tolerance::square ? normalized(slid) : Float3{};
    const bool gentle = -way.y() <= body.steepest_gradient() * length(horizontal(way));
    if (contacts > 1 ? gentle : way.y() == 0 && first.piece.owner.standable) {
      // Two edges make a gentle crease in the corner of any pit, and that must not bear a point foot.
      const bool may_slip = body.sensor().footing == Footing::point && !first.flush();
      support.slip = may_slip ? way_to_slip(body, feet, first.point) : Float3{};
      if (length_squared(support.slip) > 0) {
        return;
      }
      support.walkable = support.wedged = true;
      support.normal = support.floor = normalized(up - way * way.y());
      come_to_rest(support);
      return;
    }
    const LocalHit hit = way.y() < 0 ? body.sweep(feet, way * look) : LocalHit{.order = LocalHit::none};
    if (!hit || look * hit.fraction > reach || !planes.add(hit.normal)) {
      return;
    }
    feet = feet + way * look * hit.fraction;
    Support other;
    if (hit.normal.y() > tolerance::square) {
      judge(body, feet, hit, other);
    }
    if (other.walkable) {
      come_to_rest(other);
      return;
    }
  }
}

Support support_of(const Footprint& footprint, float drop) {
  const Floor& floor = footprint.floor;
  return {.found = true,
          .walkable = true,
          .drop = drop,
          .normal = floor.normal,
          .floor = floor.normal,
          .point = footprint.nearest,
          .piece = floor.piece};
}

/// Flat footing for a round hull: the edge of a drop or a kerb supports the feet at its full height.
std::optional<Support> hold_edge(const MotorBody& body, Float3 feet, float low, float high, bool borne) {
  const auto footprint = highest_footprint(body, feet, body.radius() - tolerance::overlap, low, high);
  if (!footprint) {
    return std::nullopt;
  }
  const float drop = feet.y() - footprint->height;
  if (footprint->distance == 0) {
    // Near the top of a bank the base hovers a little, and a steep face may keep it from coming down.
    return !borne && abs(drop) < tolerance::resting ? std::optional{support_of(*footprint, 0)} : std::nullopt;
  }
  const Float3 outward = outward_from(footprint->nearest, feet);
  const LocalHit edge{.normal = outward, .point = footprint->nearest};
  if (!floor_beside(body, feet, edge)) {
    return std::nullopt;
  }
  // The feet rise on to a kerb only if it is a step, with room for the least tread.
  if (const auto below =
          drop < -tolerance::resting ? floor_below(body, footprint->nearest, outward) : std::nullopt;
      below &&
      !step_top(body, feet, {.normal = outward, .point = footprint->nearest, .piece = footprint->floor.piece},
                *below)) {
    return std::nullopt;
  }
  // Faces have two sides, so the underside of a thin shelf looks like a floor too.
  const Float3 inside = footprint->nearest - outward * tolerance::edge_inset;
  if (body.ray(inside + vertical(tolerance::edge_outset), vertical(body.radius()))) {
    return std::nullopt;
  }
  if (drop < -tolerance::touch && body.sweep(feet, vertical(-drop))) {
    return std::nullopt;
  }
  return support_of(*footprint, drop);
}

}  // namespace

Support find_support(const MotorBody& body, Float3 feet, const Search& search) {
  const LocalHit hit = body.sweep(feet, vertical(-search.reach));
  const float drop = search.reach * hit.fraction;
  Support support;
  if (hit) {
    judge(body, feet - vertical(drop), hit, support);
    // A hull that has sunk into a face by rounding comes up again, slowly enough to need no sweep.
    const bool sunk = hit.on_face && seldom(hit.gap < -tolerance::touch) && support.walkable;
    support.drop = sunk ? max(hit.gap, -2 * tolerance::touch) : drop;
  }

  if (seldom(body.sensor().footing == Footing::flat) && !body.is_box() &&
      !(support.walkable && drop < tolerance::resting && hit.flush())) {
    const bool may_rise_to_it =
        hit && !hit.flush() && (search.was_grounded || support.walkable || body.walkable(hit.normal));
    const float low = feet.y() - drop - tolerance::resting;
    const float under_feet = feet.y() - drop + tolerance::resting;
    const float at_rest = may_rise_to_it ? hit.point.y() + tolerance::resting : under_feet;
    const float high = max(feet.y() + search.fallen + tolerance::resting, at_rest);
    std::optional<Support> held = hold_edge(body, feet, low, high, support.walkable);
    if (!held && may_rise_to_it && at_rest < high) {
      // A stair's nose on the way down can hide the edge that the hull comes to rest on.
      held = hold_edge(body, feet, low, at_rest, support.walkable);
    }
    if (!held && may_rise_to_it && !support.walkable) {
      // So can a kerb that the hull leans on, and a landing would find that edge.
      held = hold_edge(body, feet, low, max(under_feet, feet.y() + tolerance::resting), false);
    }
    // A steep face may keep the feet a hair above the edge that holds them.
    if (held && (!support.walkable || held->drop <= drop + tolerance::touch)) {
      support = *held;
      support.drop = hit ? min(held->drop, drop) : held->drop;
    }
  }
  const auto slips_off_an_edge = [&] {
    return hit.piece.owner.standable && length_squared(support.slip) > 0;
  };
  if (hit && seldom(!support.walkable) && !slips_off_an_edge()) {
    try_sliding(body, feet - vertical(drop), hit, support);
  }
  return support;
}

}  // namespace surefoot::detail
