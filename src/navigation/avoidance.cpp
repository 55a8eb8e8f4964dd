#include "navigation/avoidance.hpp"

#include <algorithm>

namespace surefoot::detail::nav {
namespace {

// Gaps between two hulls, in the follower's own radii.
/// Followers try to keep this gap.
constexpr double comfort_gap = 0.3;
/// A follower gives way to someone within this gap.
constexpr double yield_gap = 1;
/// It notices others within this gap.
constexpr double notice_gap = 3;
/// A follower closes a gap no faster than in this time (s).
constexpr double closing_time = 0.2;
/// A follower that gives way takes on the other's rank plus this, so that those behind it give way too.
constexpr double inherited_rank = 1e-3;

bool is_level_with(const NavAgent& other, Vec3 feet, double height) {
  return other.position.y < feet.y + height && other.position.y + other.height > feet.y;
}

/// Whether two velocities are within 60 degrees of each other.
bool goes_along(Vec3 a, Vec3 b) { return dot(a, b) > length(a) * length(b) / 2; }

bool shares_goal(const NavAgent& other, Vec3 goal, double within) {
  return other.goal && length(*other.goal - goal) < within;
}

}  // namespace

Neighbours::Neighbours(const Graph& graph, const Character& character, const NavTraffic* traffic)
    : graph_{graph}, position_{character.position()}, radius_{character.state().hull_radius} {
  if (traffic == nullptr) {
    return;
  }
  const std::size_t found = traffic->near(position_, (2 + notice_gap) * radius_, agents_);
  for (std::size_t index = 0; index < found; ++index) {
    const NavAgent& other = *agents_[index];
    // The follower's own entry is known by its position.
    if (flat(other.position - position_) != Vec3{} &&
        is_level_with(other, position_, character.state().hull_height)) {
      agents_[count_++] = &other;
    }
  }
}

double Neighbours::gap_to(const NavAgent& other) const {
  return flat_distance(other.position, position_) - radius_ - other.radius;
}

bool Neighbours::is_jostled() const {
  return std::any_of(all().begin(), all().end(),
                     [this](const NavAgent* other) { return gap_to(*other) < yield_gap * radius_; });
}

bool Neighbours::has_arrived(Vec3 goal, double within) const {
  return std::any_of(all().begin(), all().end(), [&](const NavAgent* other) {
    return other->has_arrived && shares_goal(*other, goal, within) && gap_to(*other) < yield_gap * radius_ &&
           length(other->position - goal) < length(position_ - goal);
  });
}

bool Neighbours::stands_on(Vec3 goal, double within, double path_left) const {
  return std::any_of(all().begin(), all().end(), [&](const NavAgent* other) {
    const double apart = other->radius + (1 + comfort_gap) * radius_;
    return length(other->wish) < graph_.repertoire.top_speed / 8 && gap_to(*other) < yield_gap * radius_ &&
           flat_distance(other->position, goal) + within < apart && path_left < 2 * apart;
  });
}

void Neighbours::ignore_those_bound_for(Vec3 goal, double within) {
  const auto last = std::remove_if(agents_.begin(), agents_.begin() + static_cast<std::ptrdiff_t>(count_),
                                   [&](const NavAgent* other) { return shares_goal(*other, goal, within); });
  count_ = static_cast<std::size_t>(last - agents_.begin());
}

bool Neighbours::has_room(NodeId node, Vec3 direction) const {
  return node == no_node || graph_.nodes[node].next[direction_along(direction)] != no_node;
}

Vec3 Neighbours::kept_from_edges(NodeId node, Vec3 velocity) const {
  for (unsigned direction = 0; direction < directions && node != no_node; direction += 2) {
    const Node& here = graph_.nodes[node];
    const NodeId next = here.next[direction];
    const Node& last = next != no_node ? graph_.nodes[next] : here;
    if (last.has(Sample::brink) && last.next[direction] == no_node) {
      const Vec3 outward = heading_of(direction);
      const double allowed = dot(last.position - position_, outward) / closing_time;
      velocity -= outward * std::max(dot(velocity, outward) - allowed, 0.0);
    }
  }
  return velocity;
}

double Neighbours::allowed_speed(const NavAgent& other, Vec3 toward) const {
  return std::max(dot(other.velocity, toward), 0.0) +
         std::max(gap_to(other) - comfort_gap * radius_, 0.0) / closing_time;
}

void Neighbours::give_way(NodeId node, Vec3& wish, double& rank) const {
  const NavAgent* first = nullptr;
  for (const NavAgent* other : all()) {
    const Vec3 away = normalized(flat(position_ - other->position));
    const bool is_jammed = length(other->velocity) < length(other->wish) / 8;
    // One that has jammed may be held by someone at its side. Otherwise one that goes the same way is no
    // obstacle.
    const bool comes_here =
        is_jammed ? dot(other->wish, away) > -length(other->wish) / 8
                  : dot(other->wish, away) > length(other->wish) / 3 && !goes_along(other->wish, wish);
    if (comes_here && other->rank < (first != nullptr ? first->rank : rank) &&
        gap_to(*other) < yield_gap * radius_) {
      first = other;
    }
  }
  if (first == nullptr) {
    return;
  }
  const Vec3 heading = normalized(first->wish);
  const Vec3 away = normalized(flat(position_ - first->position));
  const Vec3 side = right_of(heading) * (dot(away, right_of(heading)) > 0 ? 1 : -1);
  const Vec3 best =
      goes_along(first->wish, wish) ? away - normalized(flat(wish)) * 1.5 : heading + side * 1.5;
  for (const Vec3 way : {best, away, heading, side, heading - side, -side}) {
    if (dot(way, away) > -0.1 && has_room(node, way)) {
      wish = normalized(way) * std::min(length(first->wish), graph_.repertoire.top_speed / 2);
      rank = first->rank + inherited_rank;
      return;
    }
  }
}

Vec3 Neighbours::avoid(Vec3& wish, double& rank) const {
  const NodeId node = graph_.node_under(position_, 1);
  give_way(node, wish, rank);
  Vec3 velocity = flat(wish);
  if (velocity == Vec3{}) {
    return wish;
  }
  for (const NavAgent* other : all()) {
    const Vec3 toward = normalized(flat(other->position - position_));
    const double excess = dot(velocity, toward) - allowed_speed(*other, toward);
    if (excess > 0) {
      // Behind one that is going the same way the follower queues. It walks round any other.
      const double swerve = goes_along(other->wish, wish) ? 0 : excess / 2;
      const Vec3 round = right_of(toward);
      velocity += round * (dot(wish, round) > -length(wish) / 8 ? swerve : -swerve) - toward * excess;
    }
  }
  velocity = limited(velocity, length(wish));
  if (const Vec3 kept = kept_from_edges(node, velocity); kept != velocity) {
    // Beside a drop the follower slows down, because sliding round someone would take it over the edge.
    velocity = kept;
    for (const NavAgent* other : all()) {
      const Vec3 toward = normalized(flat(other->position - position_));
      const double allowed = allowed_speed(*other, toward);
      velocity *= dot(velocity, toward) > allowed ? allowed / dot(velocity, toward) : 1;
    }
  }
  return {velocity.x, wish.y, velocity.z};
}

bool is_link_taken(const Graph& graph, const NavLink& link, const Character& character,
                   const NavTraffic& traffic) {
  const double radius = graph.repertoire.hull().radius;
  const double height = graph.repertoire.height();
  std::array<const NavAgent*, 24> agents{};
  const auto is_anyone_at = [&](Vec3 place, double above, const auto& counts) {
    const auto found = std::span{agents.data(), traffic.near(place, 2.2 * radius, agents)};
    return std::any_of(found.begin(), found.end(), [&](const NavAgent* other) {
      return other->position != character.position() && is_level_with(*other, place, above) && counts(*other);
    });
  };
  const auto always = [](const NavAgent& /*other*/) { return true; };
  const auto is_crossing = [](const NavAgent& other) { return other.on_link; };
  const auto is_slow = [&](const NavAgent& other) {
    return length(other.velocity) < graph.repertoire.top_speed / 4;
  };
  return is_anyone_at(link.take_off, height, always) || is_anyone_at(link.start, height, is_crossing) ||
         is_anyone_at(link.take_off, 1.3 * height, is_crossing) ||
         is_anyone_at(link.landing, height, is_slow);
}

}  // namespace surefoot::detail::nav
