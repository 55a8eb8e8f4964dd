#pragma once

#include <vector>

#include "navigation/graph.hpp"
#include "surefoot/nav_query.hpp"

namespace surefoot::detail::nav {

/// The state of a best-first search over nodes or patches. Starting a new search costs nothing.
class Frontier {
 public:
  struct Visit {
    std::uint32_t search = 0;
    float cost = 0;
    /// What was visited before, and the link from there, if any.
    std::uint32_t parent = no_node;
    std::uint32_t link = no_link;
    /// For a patch, the node at which it is entered.
    NodeId entry = no_node;
    bool is_closed = false;
  };

  void begin(std::size_t size);
  /// Null if this search has not reached the item.
  [[nodiscard]] const Visit* find(std::uint32_t id) const {
    return visits_[id].search == search_ ? &visits_[id] : nullptr;
  }
  /// Whether a visit at this cost would be an improvement.
  [[nodiscard]] bool wants(std::uint32_t id, float cost) const {
    return visits_[id].search != search_ || (!visits_[id].is_closed && cost < visits_[id].cost);
  }
  /// `estimate` is the cost that is thought to be left.
  void open(std::uint32_t id, Visit visit, float estimate);
  /// Closes and returns the most promising item, or `no_node` if none is open.
  std::uint32_t next();

 private:
  std::vector<Visit> visits_;
  /// A heap of an estimate's bits and an id in one number, which orders alike on every platform.
  std::vector<std::uint64_t> heap_;
  std::uint32_t search_ = 0;
};

/// One node of a route, and the link that leads to it, if any.
struct Hop {
  NodeId node = 0;
  std::uint32_t link = no_link;
};

/// Finds a route in two steps. A search over patches picks a corridor, and a search over nodes follows it.
class Planner {
 public:
  explicit Planner(NavGraph graph) : owner_{std::move(graph)} { price(); }

  [[nodiscard]] const NavGraph& owner() const { return owner_; }
  [[nodiscard]] const Graph& graph() const { return owner_.data(); }
  void set_graph(NavGraph graph);
  void set_costs(std::vector<NavCost> costs);

  const NavPath& find_path(Vec3 from, Vec3 to, const NavDetours& detours);
  NavReason why_not_reachable(Vec3 from, Vec3 to);
  std::optional<Vec3> nearest_reachable(Vec3 from, Vec3 to);

 private:
  /// Where the search over nodes heads from a patch of the corridor, and the cost that is left from there.
  struct Guide {
    std::uint32_t search = 0;
    float rest = 0;
    Vec3 aim{};
  };

  void price();
  /// Finds the nodes at both ends.
  NavReason locate(Vec3 from, Vec3 to);
  NavReason why_no_corridor();
  /// With `goal_` set to `no_node`, it visits every patch that can be reached.
  bool search_patches(bool obeys_costs);
  void mark_corridor();
  bool search_nodes(bool is_guided);
  /// The neighbour toward the aim, if it is on open ground. No other neighbour then needs a visit.
  [[nodiscard]] NodeId step_in_the_open(const Node& node) const;
  void expand(NodeId id, bool is_guided);
  void reach_node(NodeId id, const Frontier::Visit& visit, bool is_guided);
  [[nodiscard]] float cost_of_link(std::uint32_t link) const;

  /// The cost of a metre from a node.
  [[nodiscard]] float pace_at(const Node& node) const {
    return area_factors_[node.area] * gait_paces_[node.gait];
  }
  [[nodiscard]] bool is_forbidden(const Node& node) const;
  [[nodiscard]] bool allows(std::uint32_t link) const;
  [[nodiscard]] bool is_obstructed(const Node& node) const;

  // These turn the route into waypoints.
  void straighten(Vec3 from, Vec3 to);
  [[nodiscard]] bool is_straight(std::size_t first, std::size_t last) const;
  void time_waypoints();

  NavGraph owner_;
  std::vector<NavCost> costs_;
  std::vector<float> area_factors_;
  std::vector<float> link_factors_;
  std::vector<float> gait_paces_;
  float least_pace_ = 0;

  NavDetours detours_{};
  NodeId start_ = no_node;
  NodeId goal_ = no_node;
  Frontier patches_;
  Frontier nodes_;
  std::vector<Guide> guides_;
  std::uint32_t search_ = 0;
  std::vector<Hop> route_;
  NavPath path_;
};

}  // namespace surefoot::detail::nav
