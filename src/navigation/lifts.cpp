#include <algorithm>

#include "math/bounds.hpp"
#include "math/sort.hpp"
#include "navigation/link_search.hpp"

namespace surefoot::detail::nav {
namespace {

/// How many cells beyond a lift's sides a character may wait for it.
constexpr int doorstep_cells = 3;
/// The most sides from which one stop is entered.
constexpr std::size_t max_doorsteps = 4;

/// The baked world, with one lift in it.
class WorldWithLift final : public GeometrySource {
 public:
  WorldWithLift(const Survey& survey, const NavLift& lift, const Pose& pose)
      : world_{survey.world}, lift_{lift} {
    const NameSet& layers = survey.filter.layers;
    collider_ = {
        .id = lift.collider, .pose = pose, .layer = layers.empty() ? default_layer : *layers.begin()};
  }

  /// Moves the lift up to `distance` toward a stop, and returns whether it is there.
  bool advance(const Pose& stop, double distance) {
    const Vec3 way = stop.position - collider_.pose.position;
    collider_.previous_pose = collider_.pose;
    collider_.pose = length(way) <= distance ? stop
                                             : Pose{collider_.pose.position + normalized(way) * distance,
                                                    collider_.pose.rotation};
    collider_.moved = collider_.pose != collider_.previous_pose;
    return collider_.pose == stop;
  }

  void gather(const Bounds& box, Gatherer& out) const override {
    world_.gather(box, out);
    if (out.begin(collider_)) {
      out.shape(lift_.shape);
    }
  }

 private:
  const GeometrySource& world_;
  const NavLift& lift_;
  Collider collider_;
};

class RideSearch {
 public:
  RideSearch(const Survey& survey, const Graph& graph, const NavLift& lift)
      : survey_{survey}, graph_{graph}, lift_{lift}, prover_{survey, graph} {}

  std::vector<FoundLink> run() {
    std::vector<FoundLink> rides;
    if (!find_deck()) {
      return rides;
    }
    std::vector<std::vector<NodeId>> doorsteps;
    for (const Pose& stop : lift_.stops) {
      doorsteps.push_back(doorsteps_at(stop));
    }
    for (std::size_t from = 0; from < doorsteps.size(); ++from) {
      for (std::size_t to = 0; to < doorsteps.size(); ++to) {
        for (const NodeId start : from != to ? doorsteps[from] : std::vector<NodeId>{}) {
          for (const NodeId end : doorsteps[to]) {
            try_ride(from, to, {start, start, end, end}, rides);
          }
        }
      }
    }
    return rides;
  }

 private:
  /// Finds the lowest floor on the lift's vertical axis that has room to stand, since a cage has a roof too.
  bool find_deck() {
    World alone;
    static_cast<void>(alone.add(lift_.shape));
    const Bounds box = lift_.shape.bounds();
    Vec3 from = (box.min + box.max) / 2;
    from.y = box.max.y + graph_.cell();
    Probe probe{alone, from};
    bool found = false;
    while (const std::optional<Hit> hit = probe.ray(from, {0, std::min(box.min.y - from.y, 0.0), 0})) {
      if (!probe.overlap(graph_.repertoire.hull(), raised(hit->point, graph_.cell() / 10))) {
        deck_ = hit->point;
        found = true;
      }
      from = raised(hit->point, -graph_.cell() / 50);
    }
    return found;
  }

  /// The nodes beside a stop that are nearest to the deck, no two of which are a short walk apart.
  [[nodiscard]] std::vector<NodeId> doorsteps_at(const Pose& stop) const {
    const Vec3 deck = to_world(stop, deck_);
    const Bounds lift = placed(lift_.shape.bounds(), stop);
    const Bounds under = grown(lift, graph_.repertoire.hull().radius);
    const Bounds around = grown(lift, doorstep_cells * graph_.cell());
    const Cell first = graph_.column_at(around.min);
    const Cell last = graph_.column_at(around.max);
    std::vector<std::pair<double, NodeId>> near;
    for (std::int32_t z = first.z; z <= last.z; ++z) {
      for (std::int32_t x = first.x; x <= last.x; ++x) {
        const NodeId id = graph_.nearest_in({x, z}, deck.y);
        const Vec3 at = id != no_node ? graph_.position(id) : deck;
        const Vec3 level{at.x, lift.min.y, at.z};
        if (!contains(under, {level, level}) && graph_.nodes[id].gait == 0 &&
            std::fabs(at.y - deck.y) < graph_.repertoire.height() / 2) {
          near.emplace_back(length(at - deck), id);
        }
      }
    }
    sort_items(near.begin(), near.end());
    std::vector<NodeId> kept;
    for (const auto& entry : near) {
      const auto is_beside = [&](NodeId other) { return graph_.leads_into(entry.second, other); };
      if (kept.size() < max_doorsteps && std::none_of(kept.begin(), kept.end(), is_beside)) {
        kept.push_back(entry.second);
      }
    }
    return kept;
  }

  /// The lift waits until the character is aboard, and then travels through the stops between.
  void try_ride(std::size_t from, std::size_t to, const LinkNodes& nodes, std::vector<FoundLink>& rides) {
    const LinkRide ride{lift_.collider, deck_, to_world(lift_.stops[from], deck_),
                        to_world(lift_.stops[to], deck_)};
    FoundLink found = prover_.propose(nodes, direction_along(ride.from - graph_.position(nodes.start)), {});
    NavLink& link = found.link;
    link.kind = LinkKind::lift;
    link.names = {Name{to_string(link.kind)}};
    link.ride = ride;
    const double dt = graph_.repertoire.dt;
    WorldWithLift world{survey_, lift_, lift_.stops[from]};
    Character& character = prover_.place(link, link.start, world);
    Crossing crossing;
    for (std::size_t next = from;;) {
      const CrossingStep step = cross(graph_, link, crossing, character, world, dt, trial_patience);
      if (step.outcome != CrossingStep::Outcome::going) {
        if (lands_well(graph_, link, step.node)) {
          link.seconds = static_cast<float>(crossing.seconds + lift_.mean_wait);
          rides.push_back(found);
        }
        return;
      }
      if (crossing.phase >= Crossing::Phase::ride && world.advance(lift_.stops[next], lift_.speed * dt) &&
          next != to) {
        next = next < to ? next + 1 : next - 1;
      }
      character.step(world, step.input, dt);
    }
  }

  const Survey& survey_;
  const Graph& graph_;
  const NavLift& lift_;
  Prover prover_;
  /// The place to stand, in the lift's own space.
  Vec3 deck_{};
};

}  // namespace

std::vector<FoundLink> search_rides(const Survey& survey, const Graph& graph, const NavLift& lift) {
  return RideSearch{survey, graph, lift}.run();
}

}  // namespace surefoot::detail::nav
