#include "navigation/planner.hpp"

#include <algorithm>
#include <functional>

namespace surefoot::detail::nav {
namespace {

/// A factor of this or more forbids.
constexpr float forbidding = 1e9F;
/// A step beside a wall, or beside a drop, costs this many times as much. Paths then keep some room.
constexpr float wall_factor = 1.3F;
constexpr float brink_factor = 2.5F;
/// The time that is lost in lining up for a link (s).
constexpr float link_overhead = 0.3F;
/// The search over nodes trusts its estimate this much more than its cost, and so visits far fewer.
constexpr float greed = 1.4F;
/// The search over nodes heads for the portal that is this many patches ahead.
constexpr std::size_t look_ahead = 3;
/// Around a blockage, the world is asked about the nodes within this many cells.
constexpr double distrust_cells = 8;

float distance(Vec3 a, Vec3 b) { return static_cast<float>(length(a - b)); }

}  // namespace

void Frontier::begin(std::size_t size) {
  if (++search_ == 0 || visits_.size() != size) {
    visits_.assign(size, {});
    search_ = 1;
  }
  heap_.clear();
}

void Frontier::open(std::uint32_t id, Visit visit, float estimate) {
  visit.search = search_;
  visits_[id] = visit;
  // The bits of positive floats are in the same order as their values.
  heap_.push_back(std::uint64_t{__builtin_bit_cast(std::uint32_t, visit.cost + estimate)} << 32U | id);
  std::push_heap(heap_.begin(), heap_.end(), std::greater<>{});
}

std::uint32_t Frontier::next() {
  while (!heap_.empty()) {
    std::pop_heap(heap_.begin(), heap_.end(), std::greater<>{});
    const auto id = static_cast<std::uint32_t>(heap_.back());
    heap_.pop_back();
    if (!std::exchange(visits_[id].is_closed, true)) {
      return id;
    }
  }
  return no_node;
}

void Planner::set_graph(NavGraph graph) {
  owner_ = std::move(graph);
  price();
}

void Planner::set_costs(std::vector<NavCost> costs) {
  costs_ = std::move(costs);
  price();
}

void Planner::price() {
  const auto factor_of = [this](const NameSet& names) {
    double factor = 1;
    for (const NavCost& cost : costs_) {
      if (names.contains(cost.name) && factor < forbidding) {
        factor = cost.factor < forbidding ? std::min<double>(factor * cost.factor, forbidding) : forbidding;
      }
    }
    return static_cast<float>(factor);
  };
  area_factors_.clear();
  link_factors_.clear();
  gait_paces_.clear();
  for (const NameSet& area : graph().areas) {
    area_factors_.push_back(factor_of(area));
  }
  for (const NavLink& link : graph().links) {
    link_factors_.push_back(factor_of(link.names));
  }
  for (std::size_t gait = 0; gait < graph().repertoire.gaits.size(); ++gait) {
    gait_paces_.push_back(static_cast<float>(1 / graph().repertoire.speed_in(gait)));
  }
  least_pace_ = *std::min_element(area_factors_.begin(), area_factors_.end()) *
                *std::min_element(gait_paces_.begin(), gait_paces_.end());
}

bool Planner::is_forbidden(const Node& node) const {
  // A character that stands on forbidden ground may still walk off it.
  return area_factors_[node.area] >= forbidding && node.area != graph().nodes[start_].area;
}

bool Planner::allows(std::uint32_t link) const {
  return link_factors_[link] < forbidding &&
         std::find(detours_.links.begin(), detours_.links.end(), link) == detours_.links.end();
}

bool Planner::is_obstructed(const Node& node) const {
  const double cell = graph().cell();
  bool is_distrusted = false;
  int bumps = 0;
  for (const Vec3 blockage : detours_.blockages) {
    is_distrusted = is_distrusted || length(node.position - blockage) < distrust_cells * cell;
    bumps +=
        flat_distance(node.position, blockage) < cell && std::fabs(node.y - blockage.y) < 2 * cell ? 1 : 0;
  }
  if (bumps > 1 || !is_distrusted || detours_.world == nullptr) {
    return bumps > 1;
  }
  const Character character{graph().repertoire.blueprint};
  const CoreSettings& settings = character.view().settings();
  // What is lower than a step is no obstacle.
  Hull hull = graph().repertoire.gaits[node.gait].hull;
  const double step = std::clamp(hull.height - 2.1 * hull.radius, 0.0, settings.motor.settings.step_height);
  hull.height -= step;
  const Vec3 feet = raised(node.position, step);
  const auto overlap = Probe{*detours_.world, feet, {}, {settings.solid_layers}}.overlap(hull, feet);
  return overlap && overlap->depth > cell / 20;
}

NavReason Planner::locate(Vec3 from, Vec3 to) {
  if (!is_finite(from) || !is_finite(to)) {
    return NavReason::not_finite;
  }
  start_ = graph().snap(from);
  goal_ = graph().snap(to);
  if (start_ == no_node) {
    return NavReason::no_ground_at_start;
  }
  return goal_ == no_node ? NavReason::no_ground_at_goal : NavReason::none;
}

bool Planner::search_patches(bool obeys_costs) {
  const Graph& map = graph();
  const Vec3 goal = map.position(goal_ != no_node ? goal_ : start_);
  const auto reach = [&](Frontier::Visit visit) {
    const Node& node = map.nodes[visit.entry];
    if (patches_.wants(node.patch, visit.cost) && !(obeys_costs && is_forbidden(node))) {
      patches_.open(node.patch, visit, distance(node.position, goal) * least_pace_);
    }
  };
  patches_.begin(map.patches.size());
  reach({.entry = start_});
  for (PatchId id = patches_.next(); id != no_node; id = patches_.next()) {
    if (goal_ != no_node && id == map.nodes[goal_].patch) {
      return true;
    }
    const Frontier::Visit here = *patches_.find(id);
    const Node& from = map.nodes[here.entry];
    const float pace = pace_at(from);
    for (const Portal& portal : map.patches[id].portals.of(map.portals)) {
      if (patches_.wants(portal.to, here.cost)) {
        const float cost = here.cost + distance(map.position(portal.entry), from.position) * pace;
        reach({.cost = cost, .parent = id, .entry = portal.entry});
      }
    }
    for (std::uint32_t index = map.patches[id].links.first; index < map.patches[id].links.end; ++index) {
      const NavLink& link = map.links[index];
      if (!obeys_costs || allows(index)) {
        const float cost = here.cost + distance(link.start, from.position) * pace + cost_of_link(index);
        reach({.cost = cost, .parent = id, .link = index, .entry = map.link_nodes[index].landing});
      }
    }
  }
  return false;
}

NavReason Planner::why_no_corridor() {
  if ((costs_.empty() && detours_.links.empty()) || !search_patches(false)) {
    return NavReason::not_connected;
  }
  detours_ = {};
  return search_patches(true) ? NavReason::blocked : NavReason::forbidden;
}

void Planner::mark_corridor() {
  const Graph& map = graph();
  if (++search_ == 0 || guides_.size() != map.patches.size()) {
    guides_.assign(map.patches.size(), {});
    search_ = 1;
  }
  // The corridor is walked backward from the goal. `ahead` has the next few portals, the furthest first.
  const Frontier::Visit* visit = patches_.find(map.nodes[goal_].patch);
  const float total = visit->cost + distance(map.position(goal_), map.position(visit->entry)) *
                                        pace_at(map.nodes[visit->entry]);
  std::array<Guide, look_ahead> ahead;
  ahead.fill({search_, 0, map.position(goal_)});
  for (;; visit = patches_.find(visit->parent)) {
    const PatchId patch = map.nodes[visit->entry].patch;
    guides_[patch] = ahead[0];
    for (const Portal& portal : map.patches[patch].portals.of(map.portals)) {
      if (guides_[portal.to].search != search_) {
        guides_[portal.to] = ahead[0];
      }
    }
    if (visit->parent == no_node) {
      return;
    }
    std::rotate(ahead.begin(), ahead.begin() + 1, ahead.end());
    ahead.back() = {search_, total - visit->cost, map.position(visit->entry)};
    if (visit->link != no_link) {
      const NavLink& link = map.links[visit->link];
      ahead.fill({search_, ahead.back().rest + cost_of_link(visit->link), link.start});
    }
  }
}

NodeId Planner::step_in_the_open(const Node& node) const {
  const Graph& map = graph();
  const Vec3 way = guides_[node.patch].aim - node.position;
  // An aim on another floor, or straight above or below in water, says nothing about the way there.
  const double level = std::max(std::fabs(way.x), std::fabs(way.z));
  const NodeId next =
      level > map.cell() && level > std::fabs(way.y) ? node.next[direction_along(way)] : no_node;
  if (next == no_node || nodes_.find(next) != nullptr) {
    return no_node;
  }
  const Node& other = map.nodes[next];
  return other.is_open() && other.is_like(node) && guides_[other.patch].search == search_ ? next : no_node;
}

float Planner::cost_of_link(std::uint32_t link) const {
  return (graph().links[link].seconds + link_overhead) * link_factors_[link];
}

void Planner::reach_node(NodeId id, const Frontier::Visit& visit, bool is_guided) {
  const Node& node = graph().nodes[id];
  const Guide& guide = is_guided ? guides_[node.patch] : Guide{search_, 0, graph().position(goal_)};
  if (nodes_.wants(id, visit.cost) && guide.search == search_ && !is_forbidden(node) &&
      (detours_.blockages.empty() || nodes_.find(id) != nullptr || !is_obstructed(node))) {
    const float left = distance(node.position, guide.aim);
    nodes_.open(id, visit, is_guided ? (left * pace_at(node) + guide.rest) * greed : left * least_pace_);
  }
}

void Planner::expand(NodeId id, bool is_guided) {
  const Graph& map = graph();
  const Node& node = map.nodes[id];
  const float cost = nodes_.find(id)->cost;
  const NodeId onward = is_guided && detours_.blockages.empty() ? step_in_the_open(node) : no_node;
  for (const NodeId next :
       onward != no_node ? std::span<const NodeId>{&onward, 1} : std::span<const NodeId>{node.next}) {
    if (next != no_node && nodes_.wants(next, cost)) {
      const Node& other = map.nodes[next];
      const float caution = other.has(Sample::brink) ? brink_factor : (other.is_open() ? 1 : wall_factor);
      reach_node(
          next,
          {.cost = cost + distance(other.position, node.position) * pace_at(other) * caution, .parent = id},
          is_guided);
    }
  }
  const Run& links = map.patches[node.patch].links;
  for (std::uint32_t index = links.first; index < links.end; ++index) {
    if (map.link_nodes[index].start == id && allows(index)) {
      reach_node(map.link_nodes[index].landing,
                 {.cost = cost + cost_of_link(index), .parent = id, .link = index}, is_guided);
    }
  }
}

bool Planner::search_nodes(bool is_guided) {
  nodes_.begin(graph().nodes.size());
  nodes_.open(start_, {}, 0);
  for (NodeId id = nodes_.next(); id != goal_; id = nodes_.next()) {
    if (id == no_node) {
      return false;
    }
    expand(id, is_guided);
  }
  route_.clear();
  for (NodeId id = goal_; id != no_node; id = nodes_.find(id)->parent) {
    route_.push_back({id, nodes_.find(id)->link});
  }
  std::reverse(route_.begin(), route_.end());
  return true;
}

const NavPath& Planner::find_path(Vec3 from, Vec3 to, const NavDetours& detours) {
  detours_ = detours;
  path_.waypoints.clear();
  path_.reason = locate(from, to);
  if (path_.found() && !search_patches(true)) {
    path_.reason = why_no_corridor();
  }
  if (path_.found()) {
    mark_corridor();
    // A blockage may close the corridor, and then the whole graph is searched.
    if (search_nodes(true) || search_nodes(false)) {
      straighten(from, to);
      time_waypoints();
    } else {
      path_.reason = NavReason::blocked;
    }
  }
  detours_ = {};
  return path_;
}

NavReason Planner::why_not_reachable(Vec3 from, Vec3 to) {
  const NavReason reason = locate(from, to);
  return reason != NavReason::none || search_patches(true) ? reason : why_no_corridor();
}

std::optional<Vec3> Planner::nearest_reachable(Vec3 from, Vec3 to) {
  if (const NavReason reason = locate(from, to);
      reason == NavReason::not_finite || reason == NavReason::no_ground_at_start) {
    return std::nullopt;
  }
  goal_ = no_node;
  search_patches(true);
  const Graph& map = graph();
  Vec3 best = map.position(start_);
  for (PatchId patch = 0; patch < map.patches.size(); ++patch) {
    // No node is further from its patch's centre than the block's diagonal, seen from above.
    const double least =
        flat_distance(map.position(map.patches[patch].centre), to) - 1.5 * block_side * map.cell();
    if (patches_.find(patch) != nullptr && least < length(best - to)) {
      for (const NodeId node : map.patches[patch].nodes.of(map.patch_nodes)) {
        best =
            length_squared(map.position(node) - to) < length_squared(best - to) ? map.position(node) : best;
      }
    }
  }
  return best;
}

}  // namespace surefoot::detail::nav
