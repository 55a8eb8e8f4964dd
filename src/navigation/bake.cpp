#include <algorithm>
#include <string>

#include "math/bounds.hpp"
#include "math/float_mode.hpp"
#include "navigation/link_search.hpp"

namespace surefoot {
namespace detail::nav {
namespace {

constexpr std::size_t max_stops = 16;
constexpr std::size_t max_areas = 0xffff;
/// Progress is reported after this many jobs.
constexpr std::size_t jobs_per_report = 128;
/// The shares of the progress bar at which the sampling and the edges are done.
constexpr double sampled_share = 0.1;
constexpr double connected_share = 0.2;

bool is_valid(const Bounds& box) {
  return is_finite(box.min) && is_finite(box.max) && lowest(box.min, box.max) == box.min;
}

Status check(const NavOptions& options) {
  if (!std::all_of(options.seeds.begin(), options.seeds.end(), [](Vec3 seed) { return is_finite(seed); })) {
    return Error{"seeds: each must be finite"};
  }
  if (options.bounds && !is_valid(*options.bounds)) {
    return Error{"bounds: must be finite, with min no greater than max"};
  }
  for (const NavLift& lift : options.lifts) {
    if (lift.collider == no_collider || lift.stops.size() < 2 || lift.stops.size() > max_stops ||
        !is_finite(lift.speed) || lift.speed <= 0 || !is_finite(lift.mean_wait) || lift.mean_wait < 0) {
      return Error{"lifts: each needs a collider, 2 to 16 stops, a speed above 0 and a wait of 0 or more"};
    }
  }
  return {};
}

Bounds from_above(const Bounds& box) { return {flat(box.min), flat(box.max)}; }

/// Whether a block is within `margin` blocks of a region.
bool is_near(const Graph& graph, Cell block, const Bounds& region, int margin) {
  const Cell low = block_of(graph.column_at(region.min));
  const Cell high = block_of(graph.column_at(region.max));
  return block.x >= low.x - margin && block.x <= high.x + margin && block.z >= low.z - margin &&
         block.z <= high.z + margin;
}

/// Whether a change may have put a block's links out of date.
bool is_stale(const Graph& graph, const Block& block, const Bounds& changed) {
  return is_near(graph, block.index, changed, 1) ||
         (block.reach && overlaps(from_above(*block.reach), from_above(changed)));
}

/// Bakes a new graph, and takes from an old one whatever does not depend on the changed region.
class Baker {
 public:
  /// `share` is the progress so far.
  Baker(const Graph& old, const GeometrySource& world, const NavOptions& options, double& share)
      : old_{old},
        share_{share},
        options_{options},
        survey_{world, old.repertoire},
        graph_{std::make_shared<Graph>(Graph{old.repertoire, old.areas})} {}

  /// The ground is sampled again in `surveyed`, which must contain `changed`.
  Result<NavGraph> run(const std::optional<Bounds>& changed, const std::optional<Bounds>& surveyed) {
    if (Status ready = prepare(changed, surveyed); !ready) {
      return ready.error();
    }
    if (Status sampled = sample(); !sampled) {
      return sampled.error();
    }
    find_edges();
    graph_->connect();
    keep_old_links();
    for (const NavLift& lift : options_.lifts) {
      add_links(search_rides(survey_, *graph_, lift));
    }
    if (Status explored = explore(); !explored) {
      return explored.error();
    }
    return NavGraph{std::make_shared<Graph>(pruned(*graph_))};
  }

  /// The box around the ground that the search for links may have needed, if some of it was not surveyed.
  [[nodiscard]] std::optional<Bounds> shortfall() const {
    const Bounds needed = from_above({highest(needed_.min, bounds_.min), lowest(needed_.max, bounds_.max)});
    return contains(from_above(surveyed_), needed) ? std::nullopt : std::optional{needed_};
  }

 private:
  Status prepare(const std::optional<Bounds>& changed, const std::optional<Bounds>& surveyed) {
    if (Status valid = check(options_); !valid) {
      return valid;
    }
    const std::optional<Bounds> bounds = options_.bounds ? options_.bounds : survey_.world.bounds();
    if (!bounds) {
      return Error{"the world has no solid geometry, or does not know its bounds and none were given"};
    }
    bounds_ = *bounds;
    survey_.bottom = bounds_.min.y - graph_->cell();
    survey_.top = bounds_.max.y + graph_->cell();
    changed_ = changed.value_or(bounds_);
    needed_ = surveyed_ = surveyed.value_or(bounds_);
    const Bounds region{highest(bounds_.min, surveyed_.min), lowest(bounds_.max, surveyed_.max)};
    const Vec3 size = highest(region.max - region.min, {}) / graph_->cell();
    if (std::max(largest_part(flat(region.min)), largest_part(flat(region.max))) >
            lattice_reach * graph_->cell() ||
        (size.x + block_side) * (size.z + block_side) > NavGraph::max_columns) {
      return Error{"the region is too large or too far out to bake: the limits are 16 million cells of " +
                   to_string(Value{graph_->cell()}) + " m, within 250,000 cells of the origin"};
    }
    first_ = block_of(graph_->column_at(region.min));
    last_ = block_of(graph_->column_at(region.max));
    for (const NavLift& lift : options_.lifts) {
      for (const Pose& stop : lift.stops) {
        if (const Result<ColliderId> added = survey_.lift_stops.add(lift.shape, {.pose = stop}); !added) {
          return Error{"lifts: " + added.error().message};
        }
      }
    }
    return {};
  }

  void report(double share) {
    share_ = std::max(share_, share);
    if (options_.progress) {
      options_.progress(share_);
    }
  }

  /// Runs the jobs, while the progress goes from one share to another.
  template <class Work>
  void run_jobs(std::size_t count, double from, double to, const Work& work) {
    for (std::size_t first = 0; first < count; first += jobs_per_report) {
      const auto job = [&](std::size_t index) {
        const StandardFloatMode mode;
        work(first + index);
      };
      const std::size_t batch = std::min(jobs_per_report, count - first);
      (options_.jobs != nullptr ? *options_.jobs : alone_).run(batch, Job::of(job));
      report(from + (to - from) * static_cast<double>(first + batch) / static_cast<double>(count));
    }
  }

  [[nodiscard]] bool is_surveyed(Cell block, int margin) const {
    return is_near(*graph_, block, surveyed_, margin);
  }

  Status sample() {
    std::vector<Cell> cells;
    for (std::int32_t z = first_.z; z <= last_.z; ++z) {
      for (std::int32_t x = first_.x; x <= last_.x; ++x) {
        cells.push_back({x, z});
      }
    }
    std::vector<SampledBlock> sampled(cells.size());
    run_jobs(cells.size(), 0, sampled_share,
             [&](std::size_t index) { sampled[index] = sample_block(survey_, *graph_, cells[index]); });

    auto old = old_.blocks.begin();
    for (std::size_t index = 0; index <= cells.size(); ++index) {
      for (; old != old_.blocks.end() && (index == cells.size() || old->index < cells[index]); ++old) {
        if (!is_surveyed(old->index, 0)) {
          copy_block(*old);
        }
      }
      if (index < cells.size() && !sampled[index].samples.empty() &&
          !add_sampled(cells[index], sampled[index])) {
        return Error{"the ground has more than 65,535 different sets of tags and zones"};
      }
    }
    return {};
  }

  void copy_block(const Block& block) {
    std::array<std::uint8_t, block_columns> counts{};
    for (std::size_t place = 0; place < block_columns; ++place) {
      counts[place] = static_cast<std::uint8_t>(block.first[place + 1] - block.first[place]);
    }
    std::vector<Sample> samples(old_.nodes.begin() + block.first.front(),
                                old_.nodes.begin() + block.first.back());
    for (Sample& sample : samples) {
      sample.flags &= static_cast<std::uint8_t>(~Sample::explored);
    }
    graph_->add_block(block.index, counts, samples);
  }

  bool add_sampled(Cell index, SampledBlock& block) {
    std::vector<NameSet>& areas = graph_->areas;
    for (std::size_t at = 0; at < block.samples.size(); ++at) {
      const auto area =
          static_cast<std::size_t>(std::find(areas.begin(), areas.end(), block.areas[at]) - areas.begin());
      if (area == max_areas) {
        return false;
      }
      if (area == areas.size()) {
        areas.push_back(block.areas[at]);
      }
      block.samples[at].area = static_cast<std::uint16_t>(area);
    }
    graph_->add_block(index, block.counts, block.samples);
    return true;
  }

  void find_edges() {
    std::vector<Run> runs;
    for (const Block& block : graph_->blocks) {
      if (is_surveyed(block.index, 1)) {
        runs.push_back({block.first.front(), block.first.back()});
        for (NodeId id = runs.back().first; id < runs.back().end; ++id) {
          graph_->nodes[id].edges = 0;
          graph_->nodes[id].flags &= static_cast<std::uint8_t>(~Sample::brink);
        }
      }
    }
    add_edges(runs, straight_edges);
    add_edges(runs, diagonal_edges);
  }

  void add_edges(const std::vector<Run>& runs, Edges (*search)(const Survey&, const Graph&, NodeId)) {
    // The results are kept apart until all are found, because the jobs read their neighbours' edges.
    std::vector<Edges> found(graph_->nodes.size());
    run_jobs(runs.size(), sampled_share, connected_share, [&](std::size_t index) {
      for (NodeId id = runs[index].first; id < runs[index].end; ++id) {
        found[id] = search(survey_, *graph_, id);
      }
    });
    for (NodeId id = 0; id < found.size(); ++id) {
      graph_->nodes[id].edges |= found[id].bits;
      graph_->nodes[id].flags |= found[id].brink ? Sample::brink : Sample::Flag{};
    }
  }

  /// Takes over the search of each block that does not depend on the change.
  void keep_old_links() {
    const auto moved = [this](NodeId id) {
      return graph_->nearest_in(old_.nodes[id].column, old_.nodes[id].y);
    };
    for (const Block& block : old_.blocks) {
      const std::uint32_t* number = graph_->block_numbers.find(key_of(block.index));
      if (number == nullptr || is_stale(old_, block, changed_)) {
        continue;
      }
      graph_->blocks[*number].reach = block.reach;
      for (NodeId id = block.first.front(); id < block.first.back(); ++id) {
        if (const NodeId now = moved(id); now != no_node && old_.nodes[id].has(Sample::explored)) {
          graph_->nodes[now].flags |= Sample::explored;
        }
      }
    }
    for (std::size_t index = 0; index < old_.links.size(); ++index) {
      const LinkNodes& ends = old_.link_nodes[index];
      const LinkNodes now{moved(ends.start), moved(ends.take_off), moved(ends.aim), moved(ends.landing)};
      if (old_.links[index].kind != LinkKind::lift &&
          std::max({now.start, now.take_off, now.aim, now.landing}) != no_node &&
          graph_->nodes[now.take_off].has(Sample::explored)) {
        add_links({{old_.links[index], now}});
      }
    }
  }

  void add_links(const std::vector<FoundLink>& links) {
    for (const FoundLink& found : links) {
      graph_->links.push_back(found.link);
      graph_->link_nodes.push_back(found.nodes);
      landings_.emplace_back(graph_->nodes[found.nodes.start].patch,
                             graph_->nodes[found.nodes.landing].patch);
    }
  }

  [[nodiscard]] bool is_explored(PatchId patch) const {
    return graph_->nodes[graph_->patches[patch].centre].has(Sample::explored);
  }

  /// The patches from which the search spreads. One may be listed twice.
  [[nodiscard]] std::vector<PatchId> first_patches() const {
    std::vector<PatchId> patches;
    for (PatchId patch = 0; patch < graph_->patches.size(); ++patch) {
      if (options_.seeds.empty() || is_explored(patch)) {
        patches.push_back(patch);
      }
    }
    // Characters may still be on ground that the change has cut off from the seeds.
    for (const Patch& patch : old_.patches) {
      const Node& was = old_.nodes[patch.centre];
      const NodeId now = was.has(Sample::explored) ? graph_->node_under(was.position, 0) : no_node;
      if (now != no_node) {
        patches.push_back(graph_->nodes[now].patch);
      }
    }
    for (const Vec3 seed : options_.seeds) {
      const double fall = std::max(seed.y - bounds_.min.y, 0.0) + graph_->cell();
      if (const NodeId node = graph_->locate(seed, 3, graph_->repertoire.height() / 2, fall);
          node != no_node) {
        patches.push_back(graph_->nodes[node].patch);
      }
    }
    return patches;
  }

  /// Spreads from the seeds over portals and links, and searches each new patch for links.
  Status explore() {
    std::vector<bool> reached(graph_->patches.size());
    std::vector<PatchId> queue;
    const auto reach = [&](PatchId patch) {
      if (!reached[patch]) {
        reached[patch] = true;
        queue.push_back(patch);
      }
    };
    for (const PatchId patch : first_patches()) {
      reach(patch);
    }
    if (queue.empty() && old_.nodes.empty()) {
      return Error{options_.seeds.empty()
                       ? "the world has no ground on which the character can stand"
                       : "there is no ground on which the character can stand under any seed"};
    }
    for (std::size_t done = 0; done < queue.size();) {
      const std::size_t first = done;
      for (; done < queue.size(); ++done) {
        for (const Portal& portal : graph_->patches[queue[done]].portals.of(graph_->portals)) {
          reach(portal.to);
        }
      }
      // Most of what can be reached is usually a walk away from the seeds.
      const double share = std::max(share_, connected_share);
      search_patches(std::span{queue}.subspan(first), share, share + (1 - share) * 0.7);
      for (const auto& [from, to] : landings_) {
        if (reached[from]) {
          reach(to);
        }
      }
    }
    return {};
  }

  void search_patches(std::span<const PatchId> patches, double from, double to) {
    std::vector<PatchLinks> found(patches.size());
    run_jobs(patches.size(), from, to, [&](std::size_t index) {
      found[index] =
          is_explored(patches[index]) ? PatchLinks{} : search_links(survey_, *graph_, patches[index]);
    });
    for (std::size_t index = 0; index < patches.size(); ++index) {
      const Patch& patch = graph_->patches[patches[index]];
      add_links(found[index].links);
      for (const NodeId node : patch.nodes.of(graph_->patch_nodes)) {
        graph_->nodes[node].flags |= Sample::explored;
      }
      if (const std::optional<Bounds>& reach = found[index].reach) {
        const std::uint32_t key = key_of(block_of(graph_->nodes[patch.centre].column));
        Block& block = graph_->blocks[*graph_->block_numbers.find(key)];
        block.reach = merged(block.reach.value_or(*reach), *reach);
        needed_ = merged(needed_, *reach);
      }
    }
  }

  const Graph& old_;
  double& share_;
  const NavOptions& options_;
  Survey survey_;
  std::shared_ptr<Graph> graph_;
  ThreadPool alone_{1};
  Bounds bounds_{};
  Bounds changed_{};
  Bounds surveyed_{};
  Bounds needed_{};
  /// The corners of the rectangle of blocks to sample.
  Cell first_{};
  Cell last_{};
  /// For each link, the patches in which it starts and lands.
  std::vector<std::pair<PatchId, PatchId>> landings_;
};

/// A graph has only the ground that could be reached. So if the change opens a way to more, a larger region
/// is surveyed, until it covers all that the search needs.
Result<NavGraph> bake_change(const Graph& old, const GeometrySource& world, const NavOptions& options,
                             const std::optional<Bounds>& changed) {
  std::optional<Bounds> surveyed = changed;
  for (const Block& block : old.blocks) {
    if (block.reach && is_stale(old, block, *changed)) {
      surveyed = merged(*surveyed, grown(*block.reach, block_side * old.cell()));
    }
  }
  for (double share = 0;;) {
    Baker baker{old, world, options, share};
    Result<NavGraph> graph = baker.run(changed, surveyed);
    const std::optional<Bounds> needed = graph ? baker.shortfall() : std::nullopt;
    if (!needed) {
      if (graph && options.progress) {
        options.progress(1);
      }
      return graph;
    }
    surveyed = grown(*needed, largest_part(flat(needed->max - needed->min)) / 4);
  }
}

}  // namespace
}  // namespace detail::nav

Result<NavGraph> bake_navigation(const GeometrySource& world, const Blueprint& blueprint,
                                 const NavOptions& options) {
  const detail::StandardFloatMode mode;
  Result<detail::nav::Repertoire> repertoire = detail::nav::measure_repertoire(blueprint, options.hz);
  if (!repertoire) {
    return repertoire.error();
  }
  return detail::nav::bake_change({*std::move(repertoire)}, world, options, std::nullopt);
}

Result<NavGraph> rebake_navigation(const NavGraph& graph, const GeometrySource& world, const Bounds& changed,
                                   const NavOptions& options) {
  const detail::StandardFloatMode mode;
  if (!detail::nav::is_valid(changed)) {
    return Error{"the changed region must be finite, with min no greater than max"};
  }
  // A place depends on the geometry within its hull, and the hull may be half a cell off its column.
  return detail::nav::bake_change(graph.data(), world, options,
                                  detail::grown(changed, 2 * graph.cell_size()));
}

}  // namespace surefoot
