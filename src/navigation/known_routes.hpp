#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <vector>

#include "math/bounds.hpp"
#include "navigation/graph.hpp"

namespace surefoot::detail::nav {

/// The times from one patch to those around it, on foot and over the links that have been kept so far. A new
/// link is worth keeping only if it is much quicker.
class KnownRoutes {
 public:
  explicit KnownRoutes(const Graph& graph) : graph_{graph} {}

  /// Records that a node is reached after `seconds`, and walks on from there.
  void add(NodeId node, double seconds) {
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](const Visit& visit) {
      const PatchId patch = graph_.nodes[visit.entry].patch;
      if (numbers_.find(patch) == nullptr) {
        numbers_.insert({patch, static_cast<std::uint32_t>(visits_.size())});
        visits_.push_back(visit);
      } else if (visit.seconds >= visits_[*numbers_.find(patch)].seconds) {
        return;
      }
      visits_[*numbers_.find(patch)] = visit;
      open.emplace(visit.seconds, *numbers_.find(patch));
    };
    const Vec3 origin = graph_.position(node);
    reach({node, seconds, {origin, origin}});
    for (; !open.empty(); open.pop()) {
      const Visit here = visits_[open.top().second];
      const Node& from = graph_.nodes[here.entry];
      // A game may forbid another area, so a route through one proves nothing.
      if (here.seconds < open.top().first || here.seconds > seconds + horizon ||
          from.area != graph_.nodes[node].area) {
        continue;
      }
      for (const Portal& portal : graph_.patches[from.patch].portals.of(graph_.portals)) {
        const Vec3 to = graph_.position(portal.entry);
        // The small constant keeps the entry that is being expanded at the top of the queue.
        const double time = length(to - from.position) / graph_.repertoire.speed_in(from.gait) + 1e-3;
        reach({portal.entry, here.seconds + time, merged(here.route, {to, to})});
      }
    }
  }

  /// Whether the node's patch is reached already, in not much more than `seconds`.
  bool serves(NodeId node, double seconds) {
    const std::uint32_t* number = numbers_.find(graph_.nodes[node].patch);
    if (number == nullptr || visits_[*number].seconds > seconds * detour_factor + detour_seconds) {
      return false;
    }
    relied_on_ = merged(relied_on_.value_or(visits_[*number].route), visits_[*number].route);
    return true;
  }

  /// The box around the routes for which `serves` returned true.
  [[nodiscard]] const std::optional<Bounds>& relied_on() const { return relied_on_; }

 private:
  /// A link is needed if the known route takes this many times as long, plus this many seconds.
  static constexpr double detour_factor = 1.2;
  static constexpr double detour_seconds = 1.2;
  /// How far a walk is followed (s).
  static constexpr double horizon = 4;

  struct Visit {
    NodeId entry = 0;
    double seconds = 0;
    Bounds route{};
  };

  const Graph& graph_;
  IdMap numbers_;
  std::vector<Visit> visits_;
  std::optional<Bounds> relied_on_;
};

}  // namespace surefoot::detail::nav
