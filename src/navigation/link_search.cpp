#include "navigation/link_search.hpp"

#include <algorithm>

#include "math/sort.hpp"
#include "navigation/known_routes.hpp"

namespace surefoot::detail::nav {
namespace {

/// How many leaps are tried from one patch to another, and how many chance landings there are proved.
constexpr std::uint32_t max_attempts = 6;
/// The longest run-up, and how far inside the far edge a leap aims (cells).
constexpr int longest_run = 5;
constexpr int aim_inset = 1;
/// The search for landings goes this many times as far as a jump on level ground, because a leap down goes
/// further. It never goes beyond `longest_scan` cells.
constexpr double scan_factor = 1.6;
constexpr double longest_scan = 48;

/// A side of a node on which the character cannot walk on.
struct Border {
  NodeId node = 0;
  unsigned direction = 0;
};

/// A place beyond a border that a leap may reach.
struct Leap {
  Border from;
  NodeId target = 0;
  /// The easiest leaps are tried first.
  double difficulty = 0;
};

class LinkSearch {
 public:
  LinkSearch(const Survey& survey, const Graph& graph, PatchId patch)
      : survey_{survey},
        graph_{graph},
        repertoire_{graph.repertoire},
        patch_{graph.patches[patch]},
        gravity_{Character{repertoire_.blueprint}.view().gravity()},
        prover_{survey, graph},
        routes_{graph} {
    // Walking off an edge is a technique too, and the first to try.
    techniques_.push_back({});
    techniques_.insert(techniques_.end(), repertoire_.techniques.begin(), repertoire_.techniques.end());
    double range = repertoire_.top_speed / 2;
    for (const Technique& technique : techniques_) {
      range = std::max(range, technique.range);
    }
    scan_ = std::min(scan_factor * range, longest_scan * graph.cell());
  }

  /// `under_platforms` are borders that only a leap can cross.
  PatchLinks run(const std::vector<Border>& borders, const std::vector<Border>& under_platforms) {
    routes_.add(patch_.centre, 0);
    std::vector<Leap> leaps;
    for (const Border& border : borders) {
      scan(border, leaps);
    }
    for (const Border& border : under_platforms) {
      scan(border, leaps);
    }
    sort_stably(leaps, [](const Leap& a, const Leap& b) { return a.difficulty < b.difficulty; });
    for (const Leap& leap : leaps) {
      try_leap(leap);
    }
    for (const Border& border : borders) {
      walk_on(border);
      if (repertoire_.does_parkour) {
        leap_blindly(border);
      }
    }

    const Vec3 centre = graph_.position(patch_.centre);
    Bounds reach = grown({centre, centre}, scan_ + block_side * graph_.cell());
    for (const std::optional<Bounds>& more : {prover_.visited(), routes_.relied_on()}) {
      reach = merged(reach, grown(more.value_or(Bounds{centre, centre}), block_side * graph_.cell() / 2));
    }
    return {std::move(kept_), reach};
  }

 private:
  /// The time in the air of a technique that lands `rise` higher than it took off. It is empty if the
  /// technique cannot reach that high.
  [[nodiscard]] std::optional<double> air_time(const Technique& technique, double rise) const {
    if (rise > technique.rise + (technique.button ? repertoire_.grab_height : 0)) {
      return std::nullopt;
    }
    const auto fall = [this](double height) {
      return gravity_ > 0 ? std::sqrt(2 * std::max(height, 0.0) / gravity_) : 0;
    };
    // The hands can catch an edge after the feet have fallen past it.
    const double lowest = technique.button ? rise - repertoire_.grab_height * 0.8 : rise;
    return technique.air_seconds - fall(technique.rise) + fall(technique.rise - lowest);
  }

  [[nodiscard]] bool may_reach(const Technique& technique, const Node& from, Vec3 to) const {
    const std::optional<double> time = air_time(technique, to.y - from.y);
    if (!time || (technique.button && from.gait != 0 && !repertoire_.gaits[from.gait].swims)) {
      return false;
    }
    const double range = technique.range + repertoire_.top_speed * (*time - technique.air_seconds);
    return flat_distance(to, from.position) < range + 3 * graph_.cell();
  }

  /// A lower bound on the time of a leap.
  [[nodiscard]] double least_time(Vec3 from, Vec3 to) const {
    return length(to - from) / repertoire_.top_speed;
  }

  /// Lists the first node of each patch along the border's direction.
  void scan(const Border& border, std::vector<Leap>& leaps) {
    const Node& from = graph_.nodes[border.node];
    const std::size_t first = leaps.size();
    const double stride = graph_.cell() * (border.direction % 2 == 0 ? 1 : std::sqrt(2.0));
    Cell column = from.column;
    for (double distance = stride; distance <= scan_ && !from.has(Sample::submerged); distance += stride) {
      column = column + steps[border.direction];
      const Run run = graph_.column(column);
      for (NodeId id = run.first; id < run.end; ++id) {
        const Node& to = graph_.nodes[id];
        const auto is_in_patch = [&](const Leap& leap) {
          return graph_.nodes[leap.target].patch == to.patch;
        };
        const auto reaches = [&](const Technique& technique) {
          return may_reach(technique, from, to.position);
        };
        // The floating character's height is much below that of the bank that it can reach.
        if (!to.has(Sample::submerged) &&
            std::none_of(leaps.begin() + static_cast<std::ptrdiff_t>(first), leaps.end(), is_in_patch) &&
            (repertoire_.gaits[from.gait].swims
                 ? distance < 4 * stride
                 : std::any_of(techniques_.begin(), techniques_.end(), reaches)) &&
            !routes_.serves(id, least_time(from.position, to.position))) {
          const double off_centre = flat_distance(from.position, graph_.position(patch_.centre));
          leaps.push_back({border, id, distance + off_centre / 16 + (to.gait != 0 ? graph_.cell() : 0)});
        }
      }
    }
  }

  /// Whether rays find a way up from the take-off, across, and down to the target.
  [[nodiscard]] bool has_room(const Node& from, const Node& to) const {
    Probe probe{survey_.world, from.position, {}, survey_.filter};
    const double low = repertoire_.hull().radius;
    const Vec3 start = raised(from.position, low);
    const Vec3 end = raised(to.position, low);
    double rise = 0;
    for (const Technique& technique : techniques_) {
      rise =
          std::max(rise, std::min(technique.rise, 2 * repertoire_.height()) + repertoire_.grab_height * 0.8);
    }
    const double least = std::max(start.y, end.y);
    for (const double y : {least + low, start.y + rise / 2, start.y + rise}) {
      const Vec3 over_start{start.x, y, start.z};
      const Vec3 over_end{end.x, y, end.z};
      if (y > least && !probe.ray(over_end, end - over_end) && !probe.ray(start, over_start - start) &&
          !probe.ray(over_start, over_end - over_start)) {
        return true;
      }
    }
    return false;
  }

  /// The node up to `cells` along a direction, as far as the ground stays the same.
  [[nodiscard]] NodeId along(NodeId node, unsigned direction, int cells) const {
    for (; cells > 0; --cells) {
      const NodeId next = graph_.nodes[node].next[direction];
      if (next == no_node || !graph_.nodes[next].is_like(graph_.nodes[node]) ||
          graph_.nodes[next].next[opposite(direction)] != node) {
        break;
      }
      node = next;
    }
    return node;
  }

  /// Counts an attempt at a node's patch, and returns whether it is allowed.
  bool may_attempt(IdMap& attempts, NodeId node) const {
    const PatchId patch = graph_.nodes[node].patch;
    const std::uint32_t* made = attempts.find(patch);
    const std::uint32_t count = made != nullptr ? *made + 1 : 1;
    if (made != nullptr) {
      attempts.erase(patch);
    }
    attempts.insert({patch, count});
    return count <= max_attempts;
  }

  void try_leap(const Leap& leap) {
    const Node& from = graph_.nodes[leap.from.node];
    const Node& to = graph_.nodes[leap.target];
    const std::uint32_t* made = leap_attempts_.find(to.patch);
    if ((made != nullptr && *made >= max_attempts) ||
        routes_.serves(leap.target, least_time(from.position, to.position)) || !has_room(from, to) ||
        !may_attempt(leap_attempts_, leap.target)) {
      return;
    }
    const unsigned direction = leap.from.direction;
    const NodeId aim = along(leap.target, direction, aim_inset);
    for (const Technique& technique : techniques_) {
      const bool from_water = repertoire_.gaits[from.gait].swims && technique.button;
      if (!from_water && !may_reach(technique, from, to.position)) {
        continue;
      }
      // The speed that covers the distance in the time in the air, and the run that reaches that speed.
      const double fall = technique.rise - (to.y - from.y);
      const double time = fall > 0 && gravity_ > 0 ? technique.air_seconds + std::sqrt(2 * fall / gravity_) -
                                                         std::sqrt(2 * technique.rise / gravity_)
                                                   : 0;
      const double top = repertoire_.speed_in(from.gait);
      const double distance = flat_distance(graph_.position(aim), from.position);
      const double speed = distance < time * top ? std::max(distance / time, top / 3)
                                                 : (distance < 3 * graph_.cell() ? top / 2 : top);
      const double run = speed * speed / repertoire_.acceleration / graph_.cell();
      const NodeId start =
          along(leap.from.node, opposite(direction), std::min(static_cast<int>(run) + 1, longest_run));
      FoundLink found = prover_.propose({start, leap.from.node, aim, aim}, direction,
                                        {.button = technique.button,
                                         .second_button = technique.second_button,
                                         .thrusts = technique.thrusts,
                                         .run_speed = static_cast<float>(speed)});
      if (prover_.discover(found) && keep(found) && routes_.serves(leap.target, found.link.seconds)) {
        return;
      }
    }
  }

  /// Pushes the stick across a border, to find what the level itself does: pads, ladders, slides and drops.
  void walk_on(const Border& border) {
    const NodeId start = along(border.node, opposite(border.direction), 1);
    const double speed = repertoire_.speed_in(graph_.nodes[start].gait) / 2;
    for (const LinkSteering steering : {LinkSteering::ahead, LinkSteering::coast}) {
      FoundLink found = prover_.propose({start, border.node, border.node, border.node}, border.direction,
                                        {.steering = steering, .run_speed = static_cast<float>(speed)});
      if (prover_.discover(found)) {
        keep(found);
      }
      if (!prover_.was_launched()) {
        return;
      }
    }
  }

  /// Leaps across a border at full speed, to find where the level's walls, ropes and lines take the
  /// character.
  void leap_blindly(const Border& border) {
    const NodeId start = along(border.node, opposite(border.direction), longest_run);
    if (graph_.nodes[start].gait != 0 || start == border.node) {
      return;
    }
    for (const Technique& technique : repertoire_.techniques) {
      // A second press of the same button lets go of a rope.
      FoundLink found = prover_.propose(
          {start, border.node, border.node, border.node}, border.direction,
          {.button = technique.button,
           .second_button = technique.second_button ? technique.second_button : technique.button,
           .steering = LinkSteering::ahead,
           .run_speed = static_cast<float>(repertoire_.top_speed)});
      if (!technique.thrusts && prover_.discover(found)) {
        keep(found);
      }
    }
  }

  bool keep(FoundLink& found) {
    const NodeId landing = found.nodes.landing;
    if (routes_.serves(landing, found.link.seconds) || !may_attempt(proofs_, landing) ||
        !prover_.prove(found.link)) {
      return false;
    }
    routes_.add(landing, found.link.seconds);
    kept_.push_back(found);
    return true;
  }

  const Survey& survey_;
  const Graph& graph_;
  const Repertoire& repertoire_;
  const Patch& patch_;
  double gravity_;
  std::vector<Technique> techniques_;
  /// How far beyond a border landings are looked for (m).
  double scan_ = 0;
  Prover prover_;
  KnownRoutes routes_;
  IdMap leap_attempts_;
  IdMap proofs_;
  std::vector<FoundLink> kept_;
};

/// Whether the next place above a node is on a one-way platform that a jump may reach.
bool is_under_platform(const Survey& survey, const Graph& graph, NodeId node) {
  const NodeId above = graph.beside(node, upward);
  if (above == no_node) {
    return false;
  }
  const Vec3 top = graph.position(above);
  const auto reaches = [&](const Technique& technique) {
    return top.y - graph.nodes[node].y < technique.rise;
  };
  if (std::none_of(graph.repertoire.techniques.begin(), graph.repertoire.techniques.end(), reaches)) {
    return false;
  }
  Probe probe{survey.world, top, {}, survey.filter};
  const std::optional<Hit> hit = probe.ray(raised(top, graph.cell() / 2), {0, -graph.cell(), 0});
  return hit && is_one_way(probe, *hit);
}

}  // namespace

PatchLinks search_links(const Survey& survey, const Graph& graph, PatchId patch) {
  std::vector<Border> borders;
  std::vector<Border> under_platforms;
  for (const NodeId node : graph.patches[patch].nodes.of(graph.patch_nodes)) {
    const bool is_under = is_under_platform(survey, graph, node);
    for (unsigned direction = 0; direction < directions; ++direction) {
      if (graph.nodes[node].next[direction] == no_node && !graph.nodes[node].has(Sample::submerged)) {
        borders.push_back({node, direction});
      } else if (is_under) {
        under_platforms.push_back({node, direction});
      }
    }
  }
  return borders.empty() && under_platforms.empty()
             ? PatchLinks{}
             : LinkSearch{survey, graph, patch}.run(borders, under_platforms);
}

}  // namespace surefoot::detail::nav
