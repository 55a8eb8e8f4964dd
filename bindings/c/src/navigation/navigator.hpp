#pragma once

#include <vector>

#include "handles.hpp"
#include "surefoot/nav_query.hpp"

struct sf_navigator {  // NOLINT(readability-identifier-naming): the C header gives the name.
  explicit sf_navigator(surefoot::NavGraph graph) : query{std::move(graph)} {}

  surefoot::NavQuery query;
  std::vector<surefoot::NavCost> costs;
  /// A copy of the last path that the game asked for. Followers search with the same query.
  std::vector<surefoot::Waypoint> path;
  /// It is filled when it is first needed.
  std::vector<surefoot::DebugShape> lines;
};

namespace surefoot::c {

sf_nav_link to_c(const NavLink& link);
sf_waypoint to_c(const Waypoint& waypoint, std::span<const NavGait> gaits);

}  // namespace surefoot::c
