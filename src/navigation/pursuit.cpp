#include "navigation/pursuit.hpp"

#include <algorithm>

#include "navigation/caution.hpp"
#include "navigation/crossing.hpp"
#include "navigation/path_steering.hpp"
#include "navigation/steering.hpp"

namespace surefoot::detail::nav {
namespace {

// Times (s).
/// A follower that has made no headway for this long is blocked. Among others it waits longer.
constexpr double stall_time = 0.4;
constexpr double crowded_stall_time = 3;
/// The least time between two plans for a goal that moves, and between two for a goal with no path.
constexpr double chase_interval = 0.25;
constexpr double retry_interval = 1;
/// Failed links and blockages are forgotten after this long.
constexpr double detour_memory = 15;
/// A follower waits this long for its turn at a link, and then goes whoever is there.
constexpr double longest_queue = 3;
/// The patience of a real crossing, in which someone may be in the way.
constexpr double live_patience = 1.5;

// Distances (cells).
/// A follower that is this far from its path plans again.
constexpr double stray_cells = 4;
/// A link's start has been reached exactly.
constexpr double exact_cells = 0.2;
/// A blocked follower tries a jump of this length.
constexpr double hop_cells = 4;
/// A follower that has left the graph looks this far for it.
constexpr int recovery_rings = 10;

template <class T, std::size_t Size>
std::span<const T> used_part(const std::array<T, Size>& list, std::uint32_t count) {
  return {list.data(), std::min<std::size_t>(count, Size)};
}

class Pursuer {
 public:
  Pursuer(Pursuit& pursuit, NavQuery& query, const GeometrySource& world, const Character& character,
          double dt, const NavTraffic* traffic)
      : own_{pursuit},
        query_{query},
        graph_{query.graph().data()},
        repertoire_{graph_.repertoire},
        world_{world},
        character_{character},
        position_{character.position()},
        cell_{graph_.cell()},
        dt_{dt},
        traffic_{traffic},
        neighbours_{graph_, character, traffic},
        path_{graph_, pursuit, character} {}

  Input tick() {
    own_.time += dt_;
    if (own_.graph_hash != graph_.hash || own_.time - own_.detoured_at > detour_memory) {
      own_.failed_link_count = own_.blockage_count = 0;
    }
    if (std::exchange(own_.graph_hash, graph_.hash) != graph_.hash) {
      drop_path();
      own_.link_index = no_link;
    }
    if (own_.crossing && (is_teleported() || waits_in_vain())) {
      own_.crossing.reset();
      own_.status = own_.status == FollowStatus::idle ? own_.status : FollowStatus::moving;
      drop_path();
    }
    if (own_.crossing) {
      if (const std::optional<Input> input = go_on_crossing()) {
        return *input;
      }
    }
    if (own_.status == FollowStatus::idle) {
      return stand();
    }
    if (is_clinging(character_)) {
      return get_off_hold();
    }
    if (is_supported(character_)) {
      if (is_at_goal()) {
        own_.status = FollowStatus::arrived;
        own_.reason = NavReason::none;
        drop_path();
        neighbours_.ignore_those_bound_for(own_.goal, arrival_distance() + cell_);
        return stand();
      }
      watch_headway();
      if (own_.crossing) {
        return go_on_crossing().value_or(Input{});
      }
      if (needs_plan()) {
        plan();
      }
    }
    return own_.count > 0 ? walk() : recover();
  }

 private:
  void drop_path() {
    own_.count = own_.next = 0;
    own_.link_index = own_.crossing ? own_.link_index : no_link;
    own_.planned_at = own_.time - retry_interval;
    note_headway();
  }

  void note_headway() {
    own_.moved_at = own_.time;
    own_.moved_to = position_;
    own_.least_left = own_.count > 0 ? path_.distance_left() : 0;
  }

  /// Whether the character has gone further since the last tick of a crossing than any move could take it.
  [[nodiscard]] bool is_teleported() const {
    return length(position_ - own_.crossing->moved_to) >
           2 * (repertoire_.height() + length(character_.velocity()) * dt_);
  }

  /// Whether the follower waits for a lift under a plan that no longer holds.
  [[nodiscard]] bool waits_in_vain() const {
    return own_.crossing->phase == Crossing::Phase::wait &&
           (own_.count == 0 || length(own_.goal - own_.planned_goal) > stray_cells * cell_ ||
            length(position_ - own_.link.start) > 2 * stray_cells * cell_);
  }

  [[nodiscard]] double arrival_distance() const {
    // A long body cannot bring its middle to a goal that is beside a wall.
    return std::max(own_.options.arrive_within, reached_cells * cell_) +
           (character_.last_move().hit_wall ? repertoire_.overhang : 0);
  }

  /// Whether the character is as near to the goal as it was asked to go, and with no wall between.
  [[nodiscard]] bool is_at_goal() const {
    const bool was_there = own_.status == FollowStatus::arrived;
    const double margin = was_there ? cell_ : 0;
    if (was_there && length(own_.goal - own_.planned_goal) < cell_ &&
        length(position_ - own_.moved_to) < cell_) {
      return true;
    }
    if (own_.count == 0 || own_.reason != NavReason::none ||
        length(own_.goal - own_.planned_goal) > stray_cells * cell_) {
      return false;
    }
    if (own_.time - own_.moved_at > stall_time &&
        neighbours_.has_arrived(own_.goal, arrival_distance() + cell_)) {
      return true;
    }
    return own_.ends_at_goal && length(own_.goal - own_.planned_goal) < cell_ &&
           (path_.distance_left() < arrival_distance() + margin ||
            neighbours_.stands_on(own_.goal, arrival_distance(), path_.distance_left()));
  }

  void watch_headway() {
    const bool wants_to_move = own_.count > 0 && own_.status == FollowStatus::moving;
    const double speed = wants_to_move ? path_.cruising_speed(own_.waypoints[own_.next].gait) : 0;
    if (speed <= 0 || path_.distance_left() < own_.least_left - cell_ / 4 ||
        length(position_ - own_.moved_to) > 1.5 * cell_) {
      note_headway();
      return;
    }
    const bool jostled = neighbours_.is_jostled();
    const double limit = jostled ? crowded_stall_time : stall_time * (character_.grounded() ? 1 : 2);
    // A slow character needs longer to show any headway.
    if (own_.time - own_.moved_at > std::max(limit, cell_ / 2 / speed) + repertoire_.turning_time) {
      if (neighbours_.empty() && tries_hop()) {
        return;
      }
      if (!jostled) {
        own_.blockages[own_.blockage_count++ % own_.blockages.size()] =
            position_ + path_.heading(true) * cell_;
        own_.detoured_at = own_.time;
      }
      drop_path();
    }
  }

  /// Starts a jump over whatever is in the way, if a trial shows that it lands further along the path.
  bool tries_hop() {
    const Vec3 way = own_.waypoints[own_.next].position - position_;
    const NodeId node = graph_.snap(position_ + limited(way, hop_cells * cell_));
    if (node == no_node || repertoire_.techniques.empty() || flat(way) == Vec3{}) {
      return false;
    }
    NavLink hop =
        graph_.link_between({node, node, node, node}, 0, {.button = repertoire_.techniques[0].button});
    hop.kind = LinkKind::jump;
    hop.start = hop.take_off = position_;
    hop.heading = normalized(flat(way));
    hop.inputs.run_speed = static_cast<float>(repertoire_.gaits[0].speed);
    const NodeId landing = rehearse(hop);
    if (landing == no_node ||
        length(graph_.position(landing) - hop.landing) > length(hop.landing - position_) - cell_) {
      return false;
    }
    own_.link = hop;
    own_.link_index = no_link;
    own_.crossing.emplace();
    return true;
  }

  [[nodiscard]] bool needs_plan() const {
    const double since = own_.time - own_.planned_at;
    const double moved = length(own_.goal - own_.planned_goal);
    const double distance = seconds_left(own_, position_) * repertoire_.top_speed;
    if (since >= chase_interval && moved > std::max(cell_ / 2, distance / 4)) {
      return true;
    }
    if (own_.count == 0) {
      return since >= retry_interval - dt_ / 2;
    }
    const Vec3 from = own_.waypoints[own_.next - 1].position;
    const Vec3 stretch = own_.waypoints[own_.next].position - from;
    const double share =
        dot(flat(position_ - from), flat(stretch)) / std::max(length_squared(flat(stretch)), 1e-9);
    const Vec3 off = position_ - from - stretch * std::clamp(share, 0.0, 1.0);
    const bool runs_out = !own_.ends_at_goal && own_.link_index == no_link && own_.next + 2 >= own_.count;
    return runs_out || length(flat(off)) > stray_cells * cell_ ||
           (since >= chase_interval && std::fabs(off.y) > repertoire_.height() * 0.6 &&
            character_.grounded());
  }

  const NavPath& find_path(Vec3 goal) {
    return query_.find_path(position_, goal,
                            {used_part(own_.failed_links, own_.failed_link_count),
                             used_part(own_.blockages, own_.blockage_count), &world_});
  }

  void plan() {
    drop_path();
    own_.planned_at = own_.time;
    own_.planned_goal = own_.goal;
    own_.starts_from_rest = false;
    own_.waited = 0;
    const NavPath* path = &find_path(own_.goal);
    own_.reason = path->reason;
    if (own_.reason == NavReason::blocked) {
      // Whatever is in the way may have gone by the next plan.
      own_.failed_link_count = own_.blockage_count = 0;
    } else if (!path->found() && own_.options.go_near) {
      const std::optional<Vec3> near = query_.nearest_reachable(position_, own_.goal);
      if (near && length(*near - own_.goal) + 2 * cell_ < length(position_ - own_.goal)) {
        path = &find_path(*near);
      }
    }
    own_.status = path->found() ? FollowStatus::moving : FollowStatus::unreachable;
    own_.planned_seconds = path->seconds();
    for (const Waypoint& waypoint : path->waypoints) {
      if (waypoint.link != no_link && own_.count < Pursuit::window) {
        own_.link_index = waypoint.link;
        own_.link = graph_.links[waypoint.link];
        break;
      }
      if (own_.count < Pursuit::window) {
        own_.waypoints[own_.count++] = waypoint;
      }
    }
    own_.ends_at_goal = own_.count == path->waypoints.size();
    if (own_.count == 1) {
      own_.waypoints[own_.count++] = own_.waypoints[0];
      own_.waypoints[1].position = own_.link.start;
    }
    own_.next = std::min(own_.count, 1U);
    note_headway();
  }

  /// Gives way to others if it must, and turns the intent into input.
  Input move(Vec3 wish, std::size_t gait, double rank) {
    own_.wish = wish;
    own_.rank = rank;
    const bool avoids = !neighbours_.empty() && is_supported(character_);
    Vec3 velocity = avoids ? neighbours_.avoid(own_.wish, own_.rank) : wish;
    // A follower that is off the graph may have to drop back onto it.
    if (velocity != Vec3{} && (own_.count > 0 || wish == Vec3{})) {
      velocity = cautious_wish(graph_, world_, character_, velocity, dt_);
    }
    const bool sprints = own_.wish != Vec3{} && path_.cruising_speed(0) > repertoire_.gaits[0].speed;
    return steer(repertoire_, character_,
                 {velocity, own_.wish, repertoire_.gaits[gait].swims ? 0 : gait, sprints}, dt_);
  }

  Input stand() {
    const NodeId node =
        upright(character_.hull()) != repertoire_.hull() ? graph_.node_under(position_, 1) : no_node;
    return move({}, node != no_node ? graph_.nodes[node].gait : 0, last_rank);
  }

  /// With no path, a follower that is off the graph walks toward it.
  Input recover() {
    if (!is_supported(character_)) {
      return {};
    }
    const NodeId under = graph_.node_under(position_, 1);
    if (own_.reason == NavReason::none || (under != no_node && graph_.nodes[under].has(Sample::explored))) {
      return stand();
    }
    const double height = repertoire_.height();
    const NodeId node = graph_.locate(position_, recovery_rings, height / 3, 4 * height, true);
    const Vec3 way = node != no_node ? normalized(flat(graph_.position(node) - position_)) : Vec3{};
    return move(way * repertoire_.gaits[0].speed, 0, last_rank);
  }

  /// A hold that no link planned, such as a ledge caught after a fall, is climbed. If that fails, and there
  /// is ground below, the stance button lets go.
  Input get_off_hold() {
    if (own_.count > 0 || length(position_ - own_.moved_to) > cell_ / 4) {
      drop_path();
    }
    Input input = steer(repertoire_, character_, {.facing = character_.view().forward()}, dt_);
    if (own_.time - own_.moved_at > live_patience && repertoire_.gaits.size() > 1 &&
        character_.state().buttons == 0 &&
        graph_.locate(position_, 0, 0, position_.y - graph_.lowest, true) != no_node) {
      input.hold(repertoire_.gaits[1].button);
    }
    return input;
  }

  Input walk() {
    own_.next = path_.first_not_passed();
    const Waypoint& target = own_.waypoints[own_.next];
    const double distance = length(path_.way_to(target));
    const bool is_last = own_.next + 1 == own_.count;
    own_.status = FollowStatus::moving;
    if (is_last && own_.link_index != no_link && is_supported(character_)) {
      if (const std::optional<Input> input = approach_link(distance)) {
        return *input;
      }
    } else if (is_last && own_.reason != NavReason::none && distance < cell_) {
      drop_path();
      own_.planned_at = own_.time;
      own_.status = FollowStatus::unreachable;
      return stand();
    }
    return move(path_.velocity(world_, dt_, neighbours_.empty()), target.gait, seconds_left(own_, position_));
  }

  /// Tries the link from the live state, once on the approach and once at rest. Returns nothing if the
  /// follower should walk on.
  std::optional<Input> approach_link(double distance) {
    distance = std::max(distance - (character_.last_move().hit_wall ? repertoire_.overhang : 0), 0.0);
    const double speed = length(flat(character_.velocity()));
    const double stopping = speed * speed / (2 * path_.braking()) + speed * dt_;
    const bool has_settled = distance < exact_cells * cell_ && stopping < exact_cells * cell_ / 2;
    const bool is_lift = own_.link.kind == LinkKind::lift;
    if (distance > stopping + (is_lift ? 1 : 2) * cell_ || (own_.starts_from_rest && !has_settled)) {
      return std::nullopt;
    }
    if (traffic_ != nullptr && !is_lift && own_.waited < longest_queue &&
        is_link_taken(graph_, own_.link, character_, *traffic_)) {
      own_.waited += dt_;
      own_.status = FollowStatus::waiting;
      return move({}, own_.waypoints[own_.next].gait, seconds_left(own_, position_));
    }
    if (is_lift || lands_well(graph_, own_.link, rehearse(own_.link))) {
      own_.crossing.emplace();
      return go_on_crossing();
    }
    if (std::exchange(own_.starts_from_rest, true)) {
      give_up_link();
      return stand();
    }
    return std::nullopt;
  }

  /// The node on which a copy of the character lands, if it crosses a link from where it is now.
  [[nodiscard]] NodeId rehearse(const NavLink& link) const {
    Character copy = character_;
    copy.set_debug(nullptr);
    Crossing crossing;
    for (;;) {
      const CrossingStep step = cross(graph_, link, crossing, copy, world_, dt_, trial_patience);
      if (step.outcome != CrossingStep::Outcome::going) {
        return step.node;
      }
      copy.step(world_, step.input, dt_);
    }
  }

  void give_up_link() {
    own_.failed_links[own_.failed_link_count++ % own_.failed_links.size()] = own_.link_index;
    own_.detoured_at = own_.time;
    drop_path();
  }

  /// Returns nothing once the crossing is over.
  std::optional<Input> go_on_crossing() {
    const CrossingStep step =
        cross(graph_, own_.link, *own_.crossing, character_, world_, dt_, live_patience);
    const bool has_goal = own_.status != FollowStatus::idle;
    if (step.outcome == CrossingStep::Outcome::going) {
      const bool waits = own_.crossing->phase == Crossing::Phase::wait;
      own_.status = has_goal ? (waits ? FollowStatus::waiting : FollowStatus::crossing) : own_.status;
      own_.wish = waits ? Vec3{} : own_.link.heading * repertoire_.gaits[0].speed;
      own_.rank = first_rank;
      return step.input;
    }
    own_.crossing.reset();
    own_.status = has_goal ? FollowStatus::moving : own_.status;
    // Among other characters a crossing may fail through no fault of the link.
    if (!lands_well(graph_, own_.link, step.node) && neighbours_.empty()) {
      give_up_link();
    }
    drop_path();
    return is_supported(character_) && own_.status != FollowStatus::idle ? std::nullopt
                                                                         : std::optional{Input{}};
  }

  Pursuit& own_;
  NavQuery& query_;
  const Graph& graph_;
  const Repertoire& repertoire_;
  const GeometrySource& world_;
  const Character& character_;
  Vec3 position_;
  double cell_;
  double dt_;
  const NavTraffic* traffic_;
  Neighbours neighbours_;
  PathSteering path_;
};

}  // namespace

Input pursue(Pursuit& pursuit, NavQuery& query, const GeometrySource& world, const Character& character,
             double dt, const NavTraffic* traffic) {
  return Pursuer{pursuit, query, world, character, dt, traffic}.tick();
}

double seconds_left(const Pursuit& pursuit, Vec3 position) {
  if (pursuit.count == 0) {
    return 0;
  }
  const Waypoint& from = pursuit.waypoints[pursuit.next - 1];
  const Waypoint& to = pursuit.waypoints[pursuit.next];
  const double whole = length(to.position - from.position);
  const double share = whole > 0 ? length(to.position - position) / whole : 0;
  return pursuit.planned_seconds - to.seconds + (to.seconds - from.seconds) * share;
}

}  // namespace surefoot::detail::nav
