#include "audit/search.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "audit/moves.hpp"

namespace surefoot::io::auditing {
namespace {

// Places in one batch. They are fixed, because the report must not depend on the number of threads.
constexpr std::size_t walks_a_batch = 1024;
constexpr std::size_t leaps_a_batch = 128;
/// Every so many batches, places with no way back come first, so that a search that is cut short has traps
/// too.
constexpr int batches_between_escapes = 16;

// Rounds of jumps from each place, at an effort of 1.
constexpr int usual_rounds = 1;
constexpr int stranded_rounds = 3;
constexpr int most_stranded_rounds = 40;
/// When few places have no way back, they share this many rounds.
constexpr std::size_t shared_stranded_rounds = 2000;
/// While a goal or a spawn point has not been reached: everywhere, and within `seeking_range` of it (m).
constexpr int seeking_rounds = 2;
constexpr int near_seeking_rounds = 6;
constexpr double seeking_range = 8;

class Search {
 public:
  Search(const Site& site, Atlas& atlas, const AuditOptions& options)
      : site_{site}, atlas_{atlas}, options_{options} {}

  Coverage run() {
    for (const Spawn& spawn : site_.spawns) {
      Scout scout{site_, atlas_};
      scout.spawn(spawn);
      atlas_.add_spawn(count(scout.take_harvest()));
    }
    for (int number = 1;; ++number) {
      const std::vector<PlaceId> batch = next_batch(number % batches_between_escapes == 0);
      coverage_.places = atlas_.places().size();
      if (batch.empty() || out_of_budget()) {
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
      // How many rounds will follow the usual ones is not known, so those fill only part of the bar.
      constexpr double usual_share = 0.7;
      const double usual =
          leap_rounds_ / (static_cast<double>(coverage_.places) * (rounds(usual_rounds) - 1));
      const double done = usual < 1 ? usual * usual_share : 1 - (1 - usual_share) / usual;
      share_ = std::max({share_, done, time_spent(), ticks_spent()});
      options_.progress(coverage_, std::min(share_, 1.0));
    }
  }

  template <class Wanted>
  [[nodiscard]] std::vector<PlaceId> short_of(Wanted wanted) const {
    std::vector<PlaceId> batch;
    for (PlaceId id = 0; id < walked_ && batch.size() < leaps_a_batch; ++id) {
      if (atlas_.places()[id].rounds < wanted(atlas_.places()[id])) {
        batch.push_back(id);
      }
    }
    return batch;
  }

  [[nodiscard]] std::vector<PlaceId> escapes(int of_jumps) const {
    return short_of([&](const Place& place) { return place.returns ? 0 : rounds(of_jumps); });
  }

  [[nodiscard]] std::vector<PlaceId> last_escapes() const {
    const std::vector<Place>& places = atlas_.places();
    const auto stranded = static_cast<std::size_t>(
        std::count_if(places.begin(), places.end(), [](const Place& place) { return !place.returns; }));
    return escapes(std::min(static_cast<int>(shared_stranded_rounds / (stranded + 1)), most_stranded_rounds));
  }

  [[nodiscard]] std::vector<PlaceId> seeking() const {
    std::vector<Vec3> missed;
    for (std::size_t goal = 0; goal < site_.goals.size(); ++goal) {
      if (!atlas_.reached_goal(goal)) {
        missed.push_back(site_.goals[goal].position);
      }
    }
    const std::vector<bool> reached = atlas_.reached_from_start();
    for (const PlaceId home : atlas_.homes()) {
      if (home != no_place && !reached[home]) {
        missed.push_back(atlas_.places()[home].position);
      }
    }
    return short_of([&](const Place& place) {
      const auto is_near = [&place](Vec3 target) { return length(target - place.position) < seeking_range; };
      const bool near = std::any_of(missed.begin(), missed.end(), is_near);
      return missed.empty() ? 0 : rounds(near ? near_seeking_rounds : seeking_rounds);
    });
  }

  /// The cheapest and the most telling work comes first.
  std::vector<PlaceId> next_batch(bool escapes_first) {
    std::vector<PlaceId> batch = escapes_first ? escapes(stranded_rounds) : std::vector<PlaceId>{};
    if (batch.empty()) {
      for (; walked_ < atlas_.places().size() && batch.size() < walks_a_batch; ++walked_) {
        batch.push_back(walked_);
      }
    }
    if (batch.empty()) {
      batch = short_of([&](const Place& /*place*/) { return rounds(usual_rounds); });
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
    std::vector<Harvest> harvests(batch.size());
    const auto job = [&](std::size_t index) {
      std::unique_ptr<Scout> scout = hire();
      harvests[index] = try_round(*scout, batch[index], options_.seed);
      const std::lock_guard lock{mutex_};
      idle_.push_back(std::move(scout));
    };
    ThreadPool alone{1};
    (options_.jobs != nullptr ? *options_.jobs : alone).run(batch.size(), Job::of(job));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      leap_rounds_ += atlas_.places()[batch[index]].rounds > 0 ? 1 : 0;
      atlas_.add_round(batch[index], count(std::move(harvests[index])));
    }
  }

  /// A scout may hold a copy of the world, so each is used again.
  std::unique_ptr<Scout> hire() {
    const std::lock_guard lock{mutex_};
    if (idle_.empty()) {
      return std::make_unique<Scout>(site_, atlas_);
    }
    std::unique_ptr<Scout> scout = std::move(idle_.back());
    idle_.pop_back();
    return scout;
  }

  Harvest count(Harvest harvest) {
    coverage_.moves += harvest.moves;
    coverage_.ticks += harvest.ticks;
    return harvest;
  }

  const Site& site_;
  Atlas& atlas_;
  const AuditOptions& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Coverage coverage_;
  /// Places are walked from in the order in which they were found. These many have been.
  PlaceId walked_ = 0;
  double leap_rounds_ = 0;
  double share_ = 0;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Scout>> idle_;
};

}  // namespace

int rounds_for_a_trap(int effort) { return 1 + stranded_rounds * effort; }

Coverage search(const Site& site, Atlas& atlas, const AuditOptions& options) {
  return Search{site, atlas, options}.run();
}

}  // namespace surefoot::io::auditing
