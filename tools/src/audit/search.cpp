#include "audit/search.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "audit/moves.hpp"
#include "audit/proved_links.hpp"

namespace surefoot::io::auditing {
namespace {

// The batch sizes, in places. They are fixed, because the report must not depend on the number of threads.
constexpr std::size_t walks_per_batch = 1024;
constexpr std::size_t jumps_per_batch = 128;
/// Once in this many batches, places with no way back go first, so that a search that ends early still finds
/// traps.
constexpr int batches_between_escapes = 16;

// Rounds of jumps from each place, at an effort of 1.
constexpr int base_rounds = 1;
constexpr int stranded_rounds = 3;
constexpr int max_stranded_rounds = 40;
/// When few places have no way back, they share this many rounds.
constexpr std::size_t shared_stranded_rounds = 2000;
/// The rounds tried while a goal or a spawn point is unreached: from every place, and from places within
/// `seeking_range` of it (m).
constexpr int seeking_rounds = 2;
constexpr int near_seeking_rounds = 6;
constexpr double seeking_range = 8;

class Search {
 public:
  Search(const Level& level, const SearchContext& context, Graph& graph, const AuditOptions& options)
      : level_{level}, context_{context}, graph_{graph}, options_{options} {}

  Coverage run() {
    for (const Spawn& spawn : context_.spawns) {
      Explorer explorer{context_, graph_};
      explorer.spawn(spawn);
      graph_.add_spawn(count(explorer.take_results()));
    }
    for (int number = 1;; ++number) {
      const std::vector<PlaceId> batch = next_batch(number % batches_between_escapes == 0);
      coverage_.places = graph_.places().size();
      if (batch.empty() ? !follow_links() : out_of_budget()) {
        break;
      }
      report_progress();
      try_batch(batch);
    }
    return coverage_;
  }

 private:
  [[nodiscard]] int rounds(int of_jumps) const { return 1 + of_jumps * options_.effort; }

  [[nodiscard]] double time_spent() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    return options_.seconds > 0 ? elapsed.count() / options_.seconds : 0;
  }
  [[nodiscard]] double ticks_spent() const {
    return options_.ticks > 0 ? static_cast<double>(coverage_.ticks) / static_cast<double>(options_.ticks)
                              : 0;
  }

  bool out_of_budget() {
    if (ticks_spent() >= 1) {
      coverage_.ended = Coverage::End::ticks;
    } else if (time_spent() >= 1) {
      coverage_.ended = Coverage::End::time;
    }
    return coverage_.ended != Coverage::End::places;
  }

  void report_progress() {
    if (options_.progress) {
      // The number of extra rounds is unknown, so the base rounds fill only part of the progress bar.
      constexpr double base_share = 0.7;
      const double base = jump_rounds_ / (static_cast<double>(coverage_.places) * (rounds(base_rounds) - 1));
      const double done = base < 1 ? base * base_share : 1 - (1 - base_share) / base;
      share_ = std::max({share_, done, time_spent(), ticks_spent()});
      options_.progress(coverage_, std::min(share_, 1.0));
    }
  }

  template <class Wanted>
  [[nodiscard]] std::vector<PlaceId> places_needing_rounds(Wanted wanted) const {
    std::vector<PlaceId> batch;
    for (PlaceId id = 0; id < walked_ && batch.size() < jumps_per_batch; ++id) {
      if (graph_.places()[id].rounds < wanted(graph_.places()[id])) {
        batch.push_back(id);
      }
    }
    return batch;
  }

  [[nodiscard]] std::vector<PlaceId> escapes(int of_jumps) const {
    return places_needing_rounds([&](const Place& place) { return place.returns ? 0 : rounds(of_jumps); });
  }

  [[nodiscard]] std::vector<PlaceId> last_escapes() const {
    const std::vector<Place>& places = graph_.places();
    const auto stranded = static_cast<std::size_t>(
        std::count_if(places.begin(), places.end(), [](const Place& place) { return !place.returns; }));
    return escapes(std::min(static_cast<int>(shared_stranded_rounds / (stranded + 1)), max_stranded_rounds));
  }

  [[nodiscard]] std::vector<Vec3> missed_landmarks() const {
    std::vector<Vec3> missed;
    for (std::size_t goal = 0; goal < context_.goals.size(); ++goal) {
      if (!graph_.reached_goal(goal)) {
        missed.push_back(context_.goals[goal].position);
      }
    }
    const std::vector<bool> reached = graph_.reached_from_start();
    for (const PlaceId spawn_place : graph_.spawn_places()) {
      if (spawn_place != no_place && !reached[spawn_place]) {
        missed.push_back(graph_.places()[spawn_place].position);
      }
    }
    return missed;
  }

  [[nodiscard]] std::vector<PlaceId> seeking() const {
    const std::vector<Vec3> missed = missed_landmarks();
    return places_needing_rounds([&](const Place& place) {
      const auto is_near = [&place](Vec3 target) { return length(target - place.position) < seeking_range; };
      const bool near = std::any_of(missed.begin(), missed.end(), is_near);
      return missed.empty() ? 0 : rounds(near ? near_seeking_rounds : seeking_rounds);
    });
  }

  /// Before a trap or an unreachable landmark is reported, this follows each link of the navigation graph
  /// that starts at a known place. Returns whether there was any.
  bool follow_links() {
    const bool is_stranded =
        std::ranges::any_of(graph_.places(), [](const Place& place) { return !place.returns; });
    if ((!is_stranded && missed_landmarks().empty()) || std::max(ticks_spent(), time_spent()) >= 1) {
      return false;
    }
    if (!links_) {
      links_ = find_proved_links(level_, context_, graph_, options_.jobs);
    }
    Explorer explorer{context_, graph_};
    const auto follow = [&](const ProvedLink& link) {
      const PlaceId start = graph_.find(link.start);
      if (start != no_place) {
        explorer.spawn({.position = link.landing});
        graph_.add_moves(start, count(explorer.take_results()));
      }
      return start != no_place;
    };
    return std::erase_if(*links_, follow) > 0;
  }

  /// Chooses the cheapest and most informative work first.
  std::vector<PlaceId> next_batch(bool escapes_first) {
    std::vector<PlaceId> batch = escapes_first ? escapes(stranded_rounds) : std::vector<PlaceId>{};
    if (batch.empty()) {
      for (; walked_ < graph_.places().size() && batch.size() < walks_per_batch; ++walked_) {
        batch.push_back(walked_);
      }
    }
    if (batch.empty()) {
      batch = places_needing_rounds([&](const Place& /*place*/) { return rounds(base_rounds); });
    }
    if (batch.empty()) {
      batch = escapes(stranded_rounds);
    }
    if (batch.empty()) {
      batch = last_escapes();
    }
    return batch.empty() ? seeking() : batch;
  }

  void try_batch(const std::vector<PlaceId>& batch) {
    std::vector<MoveResults> all_results(batch.size());
    const auto job = [&](std::size_t index) {
      std::unique_ptr<Explorer> explorer = acquire_explorer();
      all_results[index] = try_round(*explorer, batch[index], options_.seed);
      const std::lock_guard lock{mutex_};
      idle_.push_back(std::move(explorer));
    };
    ThreadPool alone{1};
    (options_.jobs != nullptr ? *options_.jobs : alone).run(batch.size(), Job::of(job));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      jump_rounds_ += graph_.places()[batch[index]].rounds > 0 ? 1 : 0;
      graph_.add_round(batch[index], count(std::move(all_results[index])));
    }
  }

  /// Explorers are reused, because each may hold a copy of the world.
  std::unique_ptr<Explorer> acquire_explorer() {
    const std::lock_guard lock{mutex_};
    if (idle_.empty()) {
      return std::make_unique<Explorer>(context_, graph_);
    }
    std::unique_ptr<Explorer> explorer = std::move(idle_.back());
    idle_.pop_back();
    return explorer;
  }

  MoveResults count(MoveResults results) {
    coverage_.moves += results.moves;
    coverage_.ticks += results.ticks;
    return results;
  }

  const Level& level_;
  const SearchContext& context_;
  Graph& graph_;
  const AuditOptions& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Coverage coverage_;
  /// The number of places whose walking round has been scheduled. Places are walked in the order of
  /// discovery.
  PlaceId walked_ = 0;
  double jump_rounds_ = 0;
  double share_ = 0;
  /// The links that are still to be followed. They are found when they are first needed.
  std::optional<std::vector<ProvedLink>> links_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Explorer>> idle_;
};

}  // namespace

int rounds_for_a_trap(int effort) { return 1 + stranded_rounds * effort; }

Coverage search(const Level& level, const SearchContext& context, Graph& graph, const AuditOptions& options) {
  return Search{level, context, graph, options}.run();
}

}  // namespace surefoot::io::auditing
