#include "surefoot/nav_query.hpp"

#include "math/float_mode.hpp"
#include "navigation/planner.hpp"

namespace surefoot {

const char* to_string(NavReason reason) {
  constexpr std::array names{
      "none",      "not_finite", "no_ground_at_start", "no_ground_at_goal", "not_connected",
      "forbidden", "blocked"};
  return names[static_cast<std::size_t>(reason)];
}

const char* explain_path(NavReason reason) {
  constexpr std::array sentences{
      "there is a path",
      "the start or the goal is not a finite point",
      "the graph has no ground near the start",
      "there is no ground near the goal that the character can reach",
      "none of the character's moves lead from the start to the goal",
      "every way to the goal uses a tag, a zone or a kind of link that is forbidden",
      "something that the graph does not know blocks every way to the goal",
  };
  return sentences[static_cast<std::size_t>(reason)];
}

NavQuery::NavQuery(NavGraph graph) : planner_{std::make_unique<detail::nav::Planner>(std::move(graph))} {}
NavQuery::NavQuery(const NavQuery& other)
    : planner_{std::make_unique<detail::nav::Planner>(*other.planner_)} {}
NavQuery::NavQuery(NavQuery&& other) noexcept = default;
NavQuery& NavQuery::operator=(const NavQuery& other) {
  if (this != &other) {
    *this = NavQuery{other};
  }
  return *this;
}
NavQuery& NavQuery::operator=(NavQuery&& other) noexcept = default;
NavQuery::~NavQuery() = default;

const NavGraph& NavQuery::graph() const { return planner_->owner(); }

void NavQuery::set_graph(NavGraph graph) {
  const detail::StandardFloatMode mode;
  planner_->set_graph(std::move(graph));
}

Status NavQuery::set_costs(std::vector<NavCost> costs) {
  const detail::StandardFloatMode mode;
  for (const NavCost& cost : costs) {
    if (!cost.name || !is_finite(cost.factor) || cost.factor < 0.01) {
      return Error{"each cost needs a name, and a finite factor of 0.01 or more"};
    }
  }
  planner_->set_costs(std::move(costs));
  return {};
}

const NavPath& NavQuery::find_path(Vec3 from, Vec3 to, const NavDetours& detours) {
  const detail::StandardFloatMode mode;
  return planner_->find_path(from, to, detours);
}

NavReason NavQuery::why_not_reachable(Vec3 from, Vec3 to) {
  const detail::StandardFloatMode mode;
  return planner_->why_not_reachable(from, to);
}

std::optional<Vec3> NavQuery::nearest_reachable(Vec3 from, Vec3 to) {
  const detail::StandardFloatMode mode;
  return planner_->nearest_reachable(from, to);
}

}  // namespace surefoot
