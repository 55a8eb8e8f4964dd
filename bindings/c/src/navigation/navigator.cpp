#include "navigation/navigator.hpp"

using namespace surefoot;
using namespace surefoot::c;

static_assert(no_link == SF_NO_LINK && static_cast<int>(LinkKind::lift) == SF_LINK_LIFT &&
              static_cast<int>(NavReason::blocked) == SF_NAV_BLOCKED);

sf_nav_link surefoot::c::to_c(const NavLink& link) {
  return {.kind = static_cast<int32_t>(link.kind),
          .start = to_c(link.start),
          .take_off = to_c(link.take_off),
          .landing = to_c(link.landing),
          .heading = to_c(link.heading),
          .span_left = link.span[0],
          .span_right = link.span[1],
          .entry_speed = link.entry_speed,
          .seconds = link.seconds,
          .button = link.inputs.button.hash(),
          .second_button = link.inputs.second_button.hash()};
}

sf_waypoint surefoot::c::to_c(const Waypoint& waypoint, std::span<const NavGait> gaits) {
  return {.link = waypoint.link,
          .position = to_c(waypoint.position),
          .seconds = waypoint.seconds,
          .ability = waypoint.gait < gaits.size() ? gaits[waypoint.gait].ability.hash() : 0,
          .exposed = to_bool(waypoint.exposed)};
}

sf_status sf_navigator_copy(const sf_navigator* navigator, sf_navigator** out) {
  SF_REQUIRE(navigator, out);
  *out = new sf_navigator{*navigator};
  return SF_OK;
}

void sf_navigator_destroy(sf_navigator* navigator) { delete navigator; }

sf_status sf_navigator_set_cost(sf_navigator* navigator, const char* name, double factor) {
  SF_REQUIRE(navigator, name);
  std::vector<NavCost> costs = navigator->costs;
  std::erase_if(costs, [key = Name{name}](const NavCost& cost) { return cost.name == key; });
  costs.push_back({Name{name}, std::min(factor, NavCost::forbidden)});
  SF_TRY(report(navigator->query.set_costs(costs), SF_ERROR_ARGUMENT));
  navigator->costs = std::move(costs);
  return SF_OK;
}

sf_status sf_navigator_hash(const sf_navigator* navigator, uint64_t* out) {
  SF_REQUIRE(navigator, out);
  *out = navigator->query.graph().hash();
  return SF_OK;
}

uint32_t sf_navigator_link_count(const sf_navigator* navigator) {
  return navigator != nullptr ? count_of(navigator->query.graph().links().size()) : 0;
}

sf_status sf_navigator_link(const sf_navigator* navigator, uint32_t index, sf_nav_link* out) {
  SF_REQUIRE(navigator, out);
  const std::span<const NavLink> links = navigator->query.graph().links();
  return index < links.size() ? write(out, to_c(links[index])) : fail_index(__func__, index, links.size());
}

uint32_t sf_navigator_line_count(sf_navigator* navigator) {
  if (navigator != nullptr && navigator->lines.empty()) {
    navigator->query.graph().draw([&](const DebugShape& line) { navigator->lines.push_back(line); });
  }
  return navigator != nullptr ? count_of(navigator->lines.size()) : 0;
}

sf_status sf_navigator_line(sf_navigator* navigator, uint32_t index, sf_debug_shape* out) {
  SF_REQUIRE(navigator, out);
  const uint32_t count = sf_navigator_line_count(navigator);
  return index < count ? write(out, to_c(navigator->lines[index])) : fail_index(__func__, index, count);
}

const char* sf_nav_explain(int32_t nav_reason) {
  return nav_reason >= SF_NAV_NONE && nav_reason <= SF_NAV_BLOCKED
             ? explain_path(static_cast<NavReason>(nav_reason))
             : "";
}

sf_status sf_navigator_find_path(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to,
                                 sf_nav_path* out) {
  SF_REQUIRE(navigator, from, to, out);
  const NavPath& path = navigator->query.find_path(from_c(*from), from_c(*to));
  navigator->path = path.waypoints;
  return write(out, {.reason = static_cast<int32_t>(path.reason),
                     .seconds = path.seconds(),
                     .waypoint_count = count_of(path.waypoints.size())});
}

sf_status sf_navigator_waypoint(const sf_navigator* navigator, uint32_t index, sf_waypoint* out) {
  SF_REQUIRE(navigator, out);
  const std::vector<Waypoint>& path = navigator->path;
  return index < path.size() ? write(out, to_c(path[index], navigator->query.graph().gaits()))
                             : fail_index(__func__, index, path.size());
}

sf_status sf_navigator_why_not(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to,
                               int32_t* out_reason) {
  SF_REQUIRE(navigator, from, to, out_reason);
  *out_reason = static_cast<int32_t>(navigator->query.why_not_reachable(from_c(*from), from_c(*to)));
  return SF_OK;
}

sf_status sf_navigator_nearest(sf_navigator* navigator, const sf_vec3* from, const sf_vec3* to, sf_vec3* out,
                               sf_bool* out_found) {
  SF_REQUIRE(navigator, from, to, out, out_found);
  const std::optional<Vec3> place = navigator->query.nearest_reachable(from_c(*from), from_c(*to));
  *out = to_c(place.value_or(Vec3{}));
  *out_found = to_bool(place.has_value());
  return SF_OK;
}
