#pragma once

#include "navigation/graph.hpp"
#include "surefoot/follower.hpp"

namespace surefoot::detail::nav {

/// The rank of a character that every follower gives way to, and of a follower that gives way to all.
inline constexpr double first_rank = -1e9;
inline constexpr double last_rank = 1e9;

/// The characters close to one follower.
class Neighbours {
 public:
  Neighbours(const Graph& graph, const Character& character, const NavTraffic* traffic);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// Whether one of them is touching the follower, or nearly so.
  [[nodiscard]] bool is_jostled() const;
  /// Whether one that is close by has arrived at this goal, and is nearer to it.
  [[nodiscard]] bool has_arrived(Vec3 goal, double within) const;
  /// Whether one that is close by stands still, and keeps the follower from getting `within` reach of its
  /// goal. `path_left` tells if there is a wall between.
  [[nodiscard]] bool stands_on(Vec3 goal, double within, double path_left) const;

  /// A follower that has arrived does not give its place to those who come after it.
  void ignore_those_bound_for(Vec3 goal, double within);

  /// Changes the wish and the rank if the follower must give way to someone, and returns a velocity that does
  /// not run into anyone.
  Vec3 avoid(Vec3& wish, double& rank) const;

 private:
  [[nodiscard]] std::span<const NavAgent* const> all() const { return {agents_.data(), count_}; }
  [[nodiscard]] double gap_to(const NavAgent& other) const;
  /// The highest speed at which the follower may move toward another.
  [[nodiscard]] double allowed_speed(const NavAgent& other, Vec3 toward) const;
  [[nodiscard]] bool has_room(NodeId node, Vec3 direction) const;
  /// Takes from a velocity whatever would carry the follower beyond the last node before a drop.
  [[nodiscard]] Vec3 kept_from_edges(NodeId node, Vec3 velocity) const;
  void give_way(NodeId node, Vec3& wish, double& rank) const;

  const Graph& graph_;
  Vec3 position_;
  double radius_;
  std::array<const NavAgent*, 24> agents_{};
  std::size_t count_ = 0;
};

/// Whether another character is in the way of a link: just ahead on it, or standing where it lands.
bool is_link_taken(const Graph& graph, const NavLink& link, const Character& character,
                   const NavTraffic& traffic);

}  // namespace surefoot::detail::nav
