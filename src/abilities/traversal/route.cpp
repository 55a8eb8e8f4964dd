#include "abilities/traversal/route.hpp"

#include <algorithm>

namespace surefoot::traversal {
namespace {

/// The hull crosses the edge this far above the top, which covers rounding to millimetres (m).
constexpr double crest_gap = 0.002;
/// Where there is room, it lands with this much between its footprint and the edge (m).
constexpr double landing_margin = 0.05;
/// The hull's axis must be at least this far over the top, as on a fence (m).
constexpr double min_inset = 0.008;

std::int16_t millimetres(double metres) {
  const double whole = std::clamp(metres * 1000, -32000.0, 32000.0);
  return static_cast<std::int16_t>(whole + (whole < 0 ? -0.5 : 0.5));
}

/// How far above the point under its axis the hull rests on a plane.
double rest_over(const View& view, const Hull& hull, Vec3 normal) {
  const double upright = dot(normal, view.up());
  if (has_length(hull)) {
    // The body keeps its pitch through a climb, so one end reaches the plane before the middle does.
    const double mismatch = std::abs(dot(front_feet(view) - view.position(), normal));
    return (hull.radius * (1 - upright) + mismatch) / upright;
  }
  return hull.shape == HullShape::box ? hull_reach(view, hull, normal) / upright
                                      : hull.radius * (1 / upright - 1);
}

class Planner {
 public:
  Planner(const Context& context, const Ledge& ledge, const Hull& hull, const DebugSink* debug)
      : context_{context}, ledge_{ledge}, wall_{context, ledge.grip}, hull_{hull}, debug_{debug} {}

  RoutePlan plan(Vec3 wanted) {
    aligned_ =
        wall_.to_local(Motor{hull_}.slide(context_.probe(), context_.position(), wall_.to_world(wanted)));
    const double deepest = hull_reach(context_, hull_, wall_.out) + landing_margin * context_.scale();
    RoutePlan first{{Reason::no_landing, ledge_.grip.collider}};
    for (const double inset : {deepest, deepest / 2, deepest / 4, deepest / 8, min_inset}) {
      const std::optional<Vec3> rest = rest_at(inset);
      if (!rest) {
        continue;
      }
      const double crest =
          std::max({rest->y, rest_over(context_, hull_, ledge_.top_normal), aligned_.y}) + crest_gap;
      RoutePlan plan = walk_through(*rest, crest, 0);
      // A kerb or a trim on the top is stepped over.
      if (plan.refusal.reason == Reason::no_clearance && !roofed_) {
        const RoutePlan higher = walk_through(*rest, crest, context_.settings().motor.settings.step_height);
        plan = higher.refusal ? plan : higher;
      }
      if (!plan.refusal || roofed_) {
        return plan;
      }
      first = first.refusal.reason == Reason::no_landing ? plan : first;
    }
    return first;
  }

 private:
  [[nodiscard]] std::optional<Vec3> rest_on_top(double side, double inset) const {
    const Vec3 spot = RoutePoint::near({side, 0, -inset}).metres();
    const double rise = rise_over(ledge_.top_normal, wall_.up, wall_.to_world(spot) - wall_.origin);
    const auto top =
        context_.probe().ray(wall_.to_world({spot.x, rise + top_roughness * context_.scale(), spot.z}),
                             wall_.up * (-2 * top_roughness * context_.scale()));
    if (!top || !walkable(context_, top->face_normal)) {
      return std::nullopt;
    }
    return Vec3{spot.x, wall_.to_local(top->point).y + rest_over(context_, hull_, top->face_normal), spot.z};
  }

  /// Near the end of a ledge, the landing moves to the side on which the top continues.
  [[nodiscard]] std::optional<Vec3> rest_at(double inset) const {
    const auto left = rest_on_top(aligned_.x - hull_.radius / 2, inset);
    const auto right = rest_on_top(aligned_.x + hull_.radius / 2, inset);
    if (left.has_value() != right.has_value()) {
      return left ? left : right;
    }
    return rest_on_top(aligned_.x, inset);
  }

  /// Moves `feet` as far as the hull can go.
  std::optional<Hit> sweep(Vec3& feet, Vec3 to) const {
    const Vec3 from = wall_.to_world(feet);
    const auto hit = context_.probe().sweep(hull_, from, wall_.to_world(to) - from);
    feet = hit ? feet + (to - feet) * hit->fraction : to;
    return hit;
  }

  void draw(Vec3 feet, bool blocked) const {
    if (debug_ != nullptr) {
      const Vec3 place = wall_.to_world(feet);
      (*debug_)({"ledge.fit", DebugShape::Form::hull, blocked ? Colour::red : Colour::green, blocked, place,
                 place, hull_});
    }
  }

  /// Sweeps the hull along a route. It rises up to `lift` above the crest, as far as there is room.
  RoutePlan walk_through(Vec3 rest, double crest, double lift) {
    Route route{RoutePoint::near(aligned_), RoutePoint::near(rest), millimetres(crest)};
    Vec3 feet = aligned_;
    auto blocker = sweep(feet, {feet.x, crest + lift, feet.z});
    roofed_ = blocker && feet.y < crest;
    if (!roofed_) {
      route.crest_millimetres = millimetres(std::max(crest, feet.y - crest_gap));
      feet.y = route.crest();
      draw(feet, false);
      blocker = sweep(feet, {rest.x, feet.y, rest.z});
    }
    if (blocker) {
      draw(feet, true);
      return {{Reason::no_clearance, blocker->surface.collider}, route};
    }
    sweep(feet, {rest.x, rest.y - top_roughness * context_.scale(), rest.z});
    route.landing = RoutePoint::near(feet);
    Motor motor = context_.motor();
    motor.hull = hull_;
    if (!motor.sense(context_.probe(), wall_.to_world(feet)).grounded) {
      return {{Reason::no_landing, ledge_.grip.collider}, route};
    }
    return {context_.clearance(hull_, wall_.to_world(feet)), route};
  }

  const Context& context_;
  const Ledge& ledge_;
  WallFrame wall_;
  Hull hull_;
  const DebugSink* debug_;
  Vec3 aligned_{};
  /// The hull cannot even rise to the crest, so no other landing will do.
  bool roofed_ = false;
};

}  // namespace

RoutePoint RoutePoint::near(Vec3 local) {
  return {millimetres(local.x), millimetres(local.y), millimetres(local.z)};
}

Vec3 Route::at(double share) const {
  const Vec3 first = aligned.metres();
  const Vec3 last = landing.metres();
  const std::array<Vec3, 4> stops{first, {first.x, crest(), first.z}, {last.x, crest(), last.z}, last};
  double left = share * (length(stops[1] - first) + length(stops[2] - stops[1]) + length(last - stops[2]));
  for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
    const double leg = length(stops[i + 1] - stops[i]);
    if (left < leg) {
      return toward(stops[i], stops[i + 1], left);
    }
    left -= leg;
  }
  return last;
}

bool follow_tilt(const Context& context, const Handhold& grip, Route& route) {
  const WallFrame wall{context, grip};
  const Vec3 landing = route.landing.metres();
  const double range = context.hull().radius + top_roughness * context.scale();
  const auto top = context.probe().ray(wall.to_world(landing) + wall.up * top_roughness * context.scale(),
                                       wall.up * -(range + top_roughness * context.scale()));
  if (!top || !walkable(context, top->face_normal)) {
    return false;
  }
  const double rest = rest_over(context, context.hull(), top->face_normal);
  const double height = wall.to_local(top->point).y + rest;
  route.landing.y = millimetres(height);
  // The crest never sinks, because it may have been raised to clear a kerb.
  route.crest_millimetres = millimetres(std::max(route.crest(), std::max(height, rest) + crest_gap));
  return true;
}

RoutePlan plan_route(const Context& context, const Ledge& ledge, const Hull& hull, Vec3 aligned,
                     const DebugSink* debug) {
  return Planner{context, ledge, hull, debug}.plan(aligned);
}

}  // namespace surefoot::traversal
