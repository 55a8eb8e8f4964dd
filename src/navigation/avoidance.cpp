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
    return other->arrived_at && length(*other->arrived_at - goal) < within &&
           gap_to(*other) < 2 * yield_gap * radius_ &&
           length(other->position - goal) < length(position_ - goal);
  });
}

bool Neighbours::is_safe(Vec3 velocity) const {
  NodeId node = graph_.node_under(position_, 1);
  const unsigned direction = direction_along(velocity);
  double left = graph_.cell() / 2 + length_squared(velocity) / graph_.repertoire.braking;
  for (; node != no_node && left > 0; left -= graph_.cell()) {
    const Node& here = graph_.nodes[node];
    if (here.next[direction] == no_node) {
      return !here.has(Sample::brink);
    }
    node = here.next[direction];
  }
  return true;
}

void Neighbours::give_way(Vec3& wish, double& rank) const {
  const NavAgent* first = nullptr;
  for (const NavAgent* other : all()) {
    const Vec3 away = normalized(flat(position_ - other->position));
    const bool comes_here = dot(other->wish, away) > length(other->wish) / 2;
    if (comes_here && other->rank < (first != nullptr ? first->rank : rank) &&
        gap_to(*other) < yield_gap * radius_) {
      first = other;
    }
  }
  // One that is going the same way is not in the way for long.
  if (first == nullptr || dot(wish, first->wish) > length(wish) * length(first->wish) / 2) {
    return;
  }
  const Vec3 heading = normalized(first->wish);
  const Vec3 side = right_of(heading) * (dot(position_ - first->position, right_of(heading)) > 0 ? 1 : -1);
  const double speed = std::min(length(first->wish), graph_.repertoire.top_speed / 2);
  rank = first->rank + inherited_rank;
  wish = {};
  for (const Vec3 way : {normalized(heading + side * 1.5), heading, side, normalized(heading - side)}) {
    if (wish == Vec3{} && is_safe(way * speed)) {
      wish = way * speed;
    }
  }
}

Vec3 Neighbours::avoid(Vec3& wish, double& rank) const {
  give_way(wish, rank);
  Vec3 velocity = flat(wish);
  if (velocity == Vec3{}) {
    return wish;
  }
  for (const NavAgent* other : all()) {
    const Vec3 toward = normalized(flat(other->position - position_));
    const double leaving = std::max(dot(other->velocity, toward), 0.0);
    const double room = std::max(gap_to(*other) - comfort_gap * radius_, 0.0);
    const double excess = dot(velocity, toward) - leaving - room / closing_time;
    if (excess <= 0) {
      continue;
    }
    velocity -= toward * excess;
    // Behind one that is going the same way the follower queues. It walks round any other.
    if (dot(other->wish, wish) <= length(other->wish) * length(wish) / 2) {
      const Vec3 round = right_of(toward);
      velocity += round * (dot(wish, round) > -length(wish) / 8 ? excess / 2 : -excess / 2);
    }
  }
  velocity = limited(velocity, length(wish));
  if (velocity != flat(wish) && !is_safe(velocity)) {
    const Vec3 heading = normalized(flat(wish));
    velocity = heading * std::max(dot(velocity, heading), 0.0);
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
