#include "abilities/traversal/ladder.hpp"

#include <algorithm>
#include <array>

namespace surefoot::traversal {
namespace {

/// A face whose normal has more than this along up is an end of the ladder, and not a side.
constexpr double max_side_rise = 0.7;
/// Two sides are parallel if the dot product of their normals is over the first value, and perpendicular if
/// it is under the second.
constexpr double parallel_sides = 0.999;
constexpr double square_sides = 0.1;
/// A ladder that is at least this thick, as a share of its width, has no obvious front.
constexpr double square_share = 0.8;
/// A wall this near to a side of the zone is flush with it (m).
constexpr double flush_gap = 0.15;
/// The sides are looked for this far around the hull (m).
constexpr double side_range = 2;

/// Calls `visit(normal, corner)` for the corners of the trigger's triangles near the hull, relative to its
/// feet.
template <class Visit>
void for_each_corner(const Context& context, ColliderId trigger, Visit visit) {
  context.probe().for_each_trigger_triangle(trigger, context.hull(), context.position(), side_range,
                                            [&](Vec3 normal, const std::array<Vec3, 3>& corners) {
                                              for (const Vec3 corner : corners) {
                                                visit(normal, corner);
                                              }
                                            });
}

}  // namespace

Ladder::Ladder(const Context& context, const Collider& zone) : context_{context}, zone_{zone} {
  // Only a box has a front. Finding a third direction of side is enough to show that the zone is not a box.
  std::array<Span, 3> spans;
  std::size_t count = 0;
  for_each_corner(context, zone.id, [&](Vec3 normal, Vec3 /*corner*/) {
    const bool is_known = std::any_of(spans.data(), spans.data() + count, [&](const Span& span) {
      return std::abs(dot(span.normal, normal)) > parallel_sides;
    });
    if (!is_known && count < spans.size() && std::abs(dot(normal, context.up())) <= max_side_rise) {
      spans[count++].normal = normal;
    }
  });
  has_sides_ = count == 2 && std::abs(dot(spans[0].normal, spans[1].normal)) < square_sides;
  // A prism runs along its sides, and a round shape, which has no triangles, along its own Y axis.
  const Vec3 along = count == 0 ? rotate(zone.pose.rotation, {0, 1, 0})
                                : normalized(cross(spans[0].normal, spans[1].normal));
  const double rise = dot(along, context.up());
  const bool is_straight =
      has_sides_ || (std::abs(rise) > max_side_rise && std::abs(dot(along, spans[2].normal)) < square_sides);
  // For an upright ladder the result is exactly the up direction.
  constexpr double upright = 1 - 1e-9;
  rails_ = is_straight && std::abs(rise) <= upright ? along * (rise < 0 ? -1 : 1) : context.up();
  if (!has_sides_) {
    return;
  }
  for_each_corner(context, zone.id, [&](Vec3 /*normal*/, Vec3 corner) {
    for (Span& span : std::span{spans}.first(2)) {
      span.min = std::min(span.min, dot(corner, span.normal));
      span.max = std::max(span.max, dot(corner, span.normal));
    }
  });
  const bool first_is_thinner = spans[0].size() < spans[1].size();
  thickness_ = spans[first_is_thinner ? 0 : 1];
  width_ = spans[first_is_thinner ? 1 : 0];
}

Vec3 Ladder::way_in_from(Vec3 point) const {
  Vec3 way{};
  for (const Span& span : {thickness_, width_}) {
    const double along = dot(point - context_.position(), span.normal);
    way += span.normal * (has_sides_ ? std::clamp(along, span.min, span.max) - along : 0);
  }
  return way;
}

Vec3 Ladder::centre_beside(Vec3 point) const {
  if (!has_sides_) {
    const Vec3 up = context_.up();
    const Vec3 offset = zone_.pose.position - point;
    return point + without(offset - rails_ * (dot(offset, up) / dot(rails_, up)), up);
  }
  const Vec3 offset = point - context_.position();
  for (const Span& span : {thickness_, width_}) {
    point += span.normal * ((span.min + span.max) / 2 - dot(offset, span.normal));
  }
  return point;
}

std::optional<double> Ladder::gap_behind(const Span& span, double sign, Vec3 centre) const {
  const double half = span.size() / 2;
  const auto wall =
      context_.probe().ray(centre, span.normal * (sign * (half + ladder_reach * context_.scale())));
  return wall ? std::optional{std::max((half + ladder_reach * context_.scale()) * wall->fraction - half, 0.0)}
              : std::nullopt;
}

Vec3 Ladder::facing(Vec3 heading, Vec3 hands) const {
  const Vec3 up = context_.up();
  if (const Vec3 given = without(zone_.zone.vector, up); given != Vec3{}) {
    return -normalized(given);
  }
  const Vec3 centre = centre_beside(hands);
  if (!has_sides_) {
    const Vec3 inward = normalized(centre - hands);
    return inward != Vec3{} ? inward : heading;
  }
  // A climber faces the nearest wall behind the ladder, across its thickness if there is a choice. With no
  // wall, it faces the ladder from either of its broad sides.
  struct Side {
    Vec3 direction{};
    double distance = 0;
  };
  const double no_wall = 2 * ladder_reach * context_.scale();
  const bool is_square = thickness_.size() >= square_share * width_.size();
  std::array<Side, 4> sides;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const bool is_broad = i < 2 || is_square;
    const Span& span = i < 2 ? thickness_ : width_;
    const double sign = i % 2 == 0 ? 1 : -1;
    const std::optional<double> gap = gap_behind(span, sign, centre);
    const bool is_ahead = dot(centre - hands, span.normal) * sign > -span.size() / 2;
    const double narrow =
        gap && *gap <= flush_gap * context_.scale() ? ladder_reach * context_.scale() + *gap : 2 * no_wall;
    sides[i] = {normalized(without(span.normal * sign, up)),
                is_broad ? gap.value_or(is_ahead ? no_wall : 2 * no_wall) : narrow};
  }
  const double nearest =
      std::min({sides[0].distance, sides[1].distance, sides[2].distance, sides[3].distance});
  const auto agreement = [&](const Side& side) {
    return side.distance <= nearest + flush_gap * context_.scale() ? dot(side.direction, heading) : -2;
  };
  return std::max_element(sides.begin(), sides.end(),
                          [&](const Side& a, const Side& b) { return agreement(a) < agreement(b); })
      ->direction;
}

}  // namespace surefoot::traversal
