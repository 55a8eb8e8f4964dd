#include "abilities/traversal/ledge_search.hpp"

#include <algorithm>

namespace surefoot::traversal {
namespace {

/// Every limit is widened by this much, so that a ledge exactly at a limit is accepted (m).
constexpr double slack = 5e-4;
/// The same tolerance for the cosine of an angle.
constexpr double cosine_slack = 1e-5;
/// The radius of the rod that is swept to find the wall's face: the thinnest hull there is (m).
constexpr double rod_radius = 0.005;
/// The rod reaches this far under the window, so that it meets a top at the very bottom with its side (m).
constexpr double rod_overhang = 0.02;
/// The ledge ray comes down this far behind the face (m).
constexpr double first_inset = 0.01;
/// On a bevel or a leaning wall, the ledge ray is cast again further in. The spacing is this distance or a
/// fraction of the reach (m).
constexpr double min_ray_spacing = 0.05;
constexpr double max_top_rays = 20;
/// The rod may first hit something with no top behind it, such as the rim of a roof. It continues past this
/// many faces.
constexpr int max_faces = 3;
/// The ray that finds the edge runs this far under the top (m).
constexpr double lip_depth = 0.004;
/// Where a wall is not straight, the width is measured this far in from the edge (m).
constexpr double width_inset = 0.1;
/// The hands need this much room over an edge, and reach this far to each side of it (m).
constexpr double hand_room = 0.04;
constexpr double hand_overlap = 0.02;
/// The floor between an edge and the feet is sampled at least this far apart, and no more often than this.
constexpr double min_tread_sample = 0.02;
constexpr int max_tread_samples = 64;

}  // namespace

void LedgeRules::declare(Fields& fields) {
  fields.names("layers", layers,
               "The top and the wall must be on one of these layers. An empty list means all.");
  fields.names("tags", tags, "If any tags are given, the top and the wall must each have one of them.");
  fields.number("wall_front_angle", wall_front_angle, "degrees", {90, 180},
                "The smallest angle between the wall's normal and forward. 180 is head-on.");
  fields.number("min_terrain_angle", min_terrain_angle, "degrees", {0, 89},
                "The top must be flatter than this.");
  fields.number("wall_checker", wall_checker, "m", {0.001, longest_probe},
                "The wall is probed this far below the top. A thinner slab is not a ledge.");
  fields.number("min_ledge_depth", min_depth, "m", {0, longest_probe},
                "The top must go this far back, with no wall on it. 0 skips the check.");
  fields.number("min_ledge_width", min_width, "m", {0, longest_probe},
                "The top must go half of this to each side. 0 skips the check.");
}

void LedgeRules::prepare() {
  min_top_cosine = std::min(sin_cos_degrees(min_terrain_angle).cos + cosine_slack, 1 - cosine_slack);
  max_wall_cosine = sin_cos_degrees(wall_front_angle).cos + cosine_slack;
}

void cover_last_tick(const Context& context, LedgeWindow& window) {
  const double dt = context.dt();
  const double speed = context.grounded() ? 0 : context.vertical_speed();
  if (speed < 0) {
    window.high += std::min(-speed * dt, longest_probe);
  } else if (speed > 0) {
    window.low -= speed * dt + context.gravity() * dt * dt / 2;
  }
  // A top that is level with the feet is the floor.
  window.low = std::max(window.low, 2 * rod_overhang * context.scale());
}

double lean_allowance(const View& view, double height) {
  const bool may_touch_wall = view.grounded() || view.held() || view.state().has(CharacterState::at_wall);
  return may_touch_wall ? max_wall_lean * height : 0;
}

bool may_have_top(const Context& context, const LedgeRules& rules, const LedgeWindow& window) {
  const Hull hull = context.hull();
  return context.probe().may_have_top(
      {.hull = {hull.shape, hull.radius, hull.height},
       .feet = window.feet,
       .reach = window.forward * (window.reach + lean_allowance(context, window.high)),
       .low = window.low,
       .high = window.high,
       .min_cosine = rules.min_top_cosine,
       .next_move = context.velocity() * context.dt()});
}

Ledge find_ledge(const Context& context, const LedgeRules& rules, const LedgeWindow& window,
                 const DebugSink* debug) {
  return LedgeSearch{context, rules, debug}.find(window);
}

bool is_covered(const Context& context, const Handhold& grip) {
  constexpr Hull fingers{HullShape::sphere, hand_room / 8, 0};
  return context.probe()
      .overlap(fingers,
               grip.point + context.up() * std::max(hand_room * context.scale() * 3 / 4, 2 * fingers.radius))
      .has_value();
}

LedgeSearch::LedgeSearch(const Context& context, const LedgeRules& rules, const DebugSink* debug)
    : context_{context}, rules_{rules}, debug_{debug}, up_{context.up()} {}

std::optional<Hit> LedgeSearch::ray(const Line& line, Vec3 from, Vec3 move) const {
  const auto hit = context_.probe().ray(from, move);
  if (debug_ != nullptr) {
    (*debug_)({line.label, DebugShape::Form::line, hit ? line.colour_on_hit : line.colour, hit.has_value(),
               from, hit ? hit->point : from + move});
  }
  return hit;
}

/// The feet can come no nearer to a wall that leans away than to its base, so the reach is measured from
/// there.
double LedgeSearch::reach_up_wall(const LedgeWindow& window) const {
  if (lean_allowance(context_, window.high) == 0) {
    return window.reach;
  }
  const double height = std::min(context_.hull().radius, window.low);
  const auto wall = context_.probe().ray(window.feet + up_ * height, window.forward * window.reach);
  const double rise = wall ? dot(wall->face_normal, up_) : 0;
  const double run = wall ? -dot(wall->face_normal, window.forward) : 0;
  const bool leans = rise > cosine_slack && rise <= max_wall_lean * run;
  return window.reach + (leans ? (window.high - height) * rise / run : 0);
}

std::optional<double> LedgeSearch::face_in(const LedgeWindow& window, double from) const {
  const double bottom = window.low - rod_overhang * context_.scale();
  const Hull rod{HullShape::capsule, rod_radius, window.high + slack - bottom};
  const double travel = std::max(0.0, window.reach + slack - rod_radius - from);
  const auto hit = context_.probe().sweep(rod, window.feet + up_ * bottom + window.forward * from,
                                          window.forward * travel);
  return hit ? std::optional{from + travel * hit->fraction + rod_radius} : std::nullopt;
}

void LedgeSearch::draw_miss(const LedgeWindow& window) const {
  if (debug_ != nullptr) {
    const Vec3 start = window.feet + up_ * window.high;
    const Vec3 end = start + window.forward * window.reach;
    (*debug_)({top_line.label, DebugShape::Form::line, top_line.colour, false, start, end});
    (*debug_)({ledge_line.label, DebugShape::Form::line, ledge_line.colour, false, end,
               end - up_ * (window.high - window.low)});
  }
}

Refusal LedgeSearch::check_above(const LedgeWindow& window, double face) const {
  const double height = window.high + slack;
  const double length = window.hand_depth ? face + *window.hand_depth : window.reach;
  const auto hit = ray(top_line, window.feet + up_ * height, window.forward * length);
  // A top that slopes up, such as a roof, rises through this ray further in.
  if (hit && dot(hit->face_normal, up_) < rules_.min_top_cosine) {
    return {Reason::top_ray_blocked, hit->surface.collider};
  }
  const double head = full_height(context_.hull()) - rod_radius;
  if (window.check_upwards && head < height) {
    if (const auto roof = ray(upwards_line, window.feet + up_ * head, up_ * (height - head))) {
      return {Reason::roof_above, roof->surface.collider};
    }
  }
  return {};
}

Refusal LedgeSearch::find_top(const LedgeWindow& window, double face, Hit& top) const {
  const double spacing = std::max(min_ray_spacing * context_.scale(), window.reach / max_top_rays);
  const auto furthest_behind = [&](double wall) {
    return window.hand_depth ? std::min(wall + *window.hand_depth + spacing, window.reach) : window.reach;
  };
  double furthest = furthest_behind(face);
  Refusal refusal{Reason::no_ledge};
  for (double along = face + first_inset; along <= furthest + first_inset + slack; along += spacing) {
    const auto hit = ray(ledge_line, window.feet + up_ * (window.high + slack) + window.forward * along,
                         up_ * (window.low - window.high - 2 * slack));
    if (!hit) {
      break;
    }
    if (dot(hit->face_normal, up_) >= rules_.min_top_cosine) {
      top = *hit;
      return {};
    }
    refusal = {Reason::top_too_steep, hit->surface.collider};
    // A wall that leans away enters the window before its edge does.
    if (dot(hit->face_normal, up_) <= -max_wall_lean * dot(hit->face_normal, window.forward)) {
      furthest = furthest_behind(along);
    }
  }
  return refusal;
}

/// Finds the edge with a ray that runs just under the top's plane, starting in front of the face.
Vec3 LedgeSearch::edge_of(const LedgeWindow& window, double face, const Hit& top) const {
  const Vec3 back = window.forward * (face - first_inset - dot(top.point - window.feet, window.forward));
  const Vec3 along = back + up_ * rise_over(top.face_normal, up_, back);
  const auto lip = context_.probe().ray(top.point + along - up_ * lip_depth, -along);
  return lip ? lip->point + up_ * lip_depth : top.point;
}

/// Finds the wall under the edge. Exactly on a corner it picks the wall to the right, so that rounding does
/// not decide.
std::optional<Hit> LedgeSearch::wall_under(const LedgeWindow& window, Vec3 edge) const {
  const Vec3 from = window.feet + up_ * (dot(edge - window.feet, up_) - rules_.wall_checker);
  const Vec3 move = window.forward * (window.reach + rules_.wall_checker);
  const auto wall = ray(wall_line, from, move);
  const auto beside = wall ? context_.probe().ray(from + cross(window.forward, up_) * slack, move) : wall;
  return wall && beside && length(beside->point - wall->point) < first_inset ? beside : wall;
}

Refusal LedgeSearch::check_wall(const LedgeWindow& window, const std::optional<Hit>& wall) const {
  if (!wall || walkable(context_, wall->face_normal) || walkable(context_, -wall->face_normal)) {
    return {Reason::no_wall};
  }
  if (dot(wall->face_normal, window.forward) > rules_.max_wall_cosine) {
    return {Reason::not_facing_wall, wall->surface.collider};
  }
  return check_surface(wall->surface);
}

Refusal LedgeSearch::check_surface(const Surface& surface) const {
  if (!rules_.layers.empty() && !rules_.layers.contains(surface.layer)) {
    return {Reason::wrong_layer, surface.collider};
  }
  if (!rules_.tags.empty() && !rules_.tags.intersects(surface.tags)) {
    return {Reason::wrong_tag, surface.collider};
  }
  return {};
}

/// The probes so far may have started inside a solid, and found an edge that is hidden there: a wall's top
/// under a ceiling, or a seam in a floor overhead. The hands start inside the hull, and need a free way to
/// the top.
Refusal LedgeSearch::check_hands(const LedgeWindow& window, const Ledge& ledge) const {
  Probe& probe = context_.probe();
  const Hull hull = context_.hull();
  const Vec3 inward = window.forward * hand_overlap * context_.scale();
  const Vec3 on_top =
      ledge.grip.point + inward +
      up_ * (hand_room * context_.scale() + std::max(rise_over(ledge.top_normal, up_, inward), 0.0));
  const Vec3 before_edge = on_top - inward * 2;
  const double height = dot(on_top - window.feet, up_);
  const double half = full_height(hull) / 2;
  const double spread = std::max(half - hull.radius, 0.0);
  const Vec3 shoulder = window.feet + up_ * std::clamp(height, half - spread, half + spread);
  const auto blocker_via = [&](Vec3 corner) {
    const auto hit = probe.ray(shoulder, corner - shoulder);
    return hit ? hit : probe.ray(corner, on_top - corner);
  };
  // Straight to the edge, or else up and then across, as round a bevel.
  const auto blocker = blocker_via(before_edge);
  if (blocker && blocker_via(window.feet + up_ * height)) {
    return {Reason::top_ray_blocked, blocker->surface.collider};
  }
  return {};
}

/// Whether the next step up begins within this distance behind the edge.
bool LedgeSearch::has_step_above(const LedgeWindow& window, Vec3 edge, double reach) const {
  const double step = context_.settings().motor.settings.step_height + 2 * slack;
  const auto riser = context_.probe().ray(edge + up_ * hand_room * context_.scale(), window.forward * reach);
  if (!riser || walkable(context_, riser->face_normal)) {
    return false;
  }
  const Vec3 before_riser = riser->point + up_ * (step + lip_depth - hand_room * context_.scale());
  const Vec3 inward = window.forward * first_inset;
  return !context_.probe().ray(before_riser - inward, inward * 2);
}

/// Whether walkable stairs lead down from the edge to the ground under the character.
bool LedgeSearch::is_on_stairs(const LedgeWindow& window, Vec3 edge) const {
  const MotorSettings& motor = context_.settings().motor.settings;
  const double step = motor.step_height + 2 * slack;
  const double distance = dot(edge - window.feet, window.forward);
  const double spacing =
      std::max({motor.min_tread, min_tread_sample * context_.scale(), distance / max_tread_samples});
  const int samples = std::max(static_cast<int>(distance / spacing), 1);
  // A step that is right in front of the feet belongs to stairs if another is within the hull's width of it.
  const double width = 2 * context_.hull().radius;
  const int further = static_cast<int>(std::min<double>(width / spacing + 1, max_tread_samples));
  double drop = 0;
  int risers = 0;
  for (int sample = 0; sample < samples + (risers > 1 ? 0 : further); ++sample) {
    const Vec3 from = edge - window.forward * (spacing * (sample + 0.5)) + up_ * (lip_depth - drop);
    const auto tread = context_.probe().ray(from, up_ * -(step + lip_depth));
    if (!tread || !walkable(context_, tread->face_normal)) {
      if (sample < samples) {
        return false;
      }
      break;
    }
    risers += dot(edge - tread->point, up_) > drop + lip_depth ? 1 : 0;
    drop = dot(edge - tread->point, up_);
  }
  // A single low step stays a ledge, for a profile that asks for one.
  return risers > 1 || (risers == 1 && has_step_above(window, edge, width));
}

bool LedgeSearch::has_top_at(const Line& line, const Ledge& ledge, Vec3 offset) const {
  const double rise = rise_over(ledge.top_normal, up_, offset);
  return ray(line, ledge.grip.point + offset + up_ * (rise + top_roughness * context_.scale()),
             up_ * (-2 * top_roughness * context_.scale()))
      .has_value();
}

Refusal LedgeSearch::check_size(const LedgeWindow& window, const Ledge& ledge) const {
  const double depth = rules_.min_depth + window.min_depth;
  const double width = rules_.min_width + window.min_width;
  if (depth <= slack && width <= slack) {
    return {};
  }
  const WallFrame wall{context_, ledge.grip};
  if (depth > slack) {
    const Vec3 inward = wall.out * (slack - depth);
    const Vec3 along = inward + up_ * rise_over(ledge.top_normal, up_, inward);
    if (const auto hit = ray(clearance_line, wall.origin + up_ * top_roughness * context_.scale(), along)) {
      return {Reason::depth_blocked, hit->surface.collider};
    }
    if (!has_top_at(floor_line, ledge, inward)) {
      return {Reason::too_shallow, ledge.grip.collider};
    }
  }
  for (const double side : {-1.0, 1.0}) {
    const Vec3 across = wall.right * (side * (width / 2 - slack));
    if (width > slack && !has_top_at(width_line, ledge, across - wall.out * first_inset) &&
        !has_top_at(width_line, ledge, across - wall.out * width_inset * context_.scale())) {
      return {Reason::too_narrow, ledge.grip.collider};
    }
  }
  return {};
}

Ledge LedgeSearch::find(LedgeWindow window) const {
  window.reach = reach_up_wall(window);
  std::optional<double> face = face_in(window);
  if (!face) {
    draw_miss(window);
    return {{Reason::no_ledge}};
  }
  Hit top;
  Refusal refusal{Reason::no_ledge};
  for (int faces = 0; face && faces < max_faces; ++faces) {
    refusal = check_above(window, *face);
    refusal = refusal ? refusal : find_top(window, *face, top);
    if (refusal.reason != Reason::no_ledge) {
      break;
    }
    face = face_in(window, *face + 2 * first_inset);
  }
  if (refusal || !face) {
    return {refusal};
  }
  const Vec3 edge = edge_of(window, *face, top);
  const auto wall = wall_under(window, edge);
  refusal = check_wall(window, wall);
  refusal = refusal ? refusal : check_surface(top.surface);
  if (refusal || !wall) {
    return {refusal};
  }
  Ledge ledge{{},
              {edge, static_cast<float>(context_.yaw_of(-wall->face_normal)), top.surface.collider},
              top.face_normal};
  ledge.refusal = is_on_stairs(window, edge) ? Refusal{Reason::no_ledge} : check_hands(window, ledge);
  ledge.refusal = ledge.refusal ? ledge.refusal : check_size(window, ledge);
  // Refuse a top that cannot be stood on, such as another character's head.
  const auto owner = ledge.refusal ? std::nullopt : context_.probe().collider(top.surface.collider, edge);
  if (owner && !owner->standable) {
    ledge.refusal = {Reason::no_landing, owner->id};
  }
  return ledge;
}

}  // namespace surefoot::traversal
