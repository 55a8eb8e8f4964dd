#include "speed/measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>

namespace surefoot::bench {
namespace {

/// Controllers are interleaved in slices of this many ticks. That is short enough for noise on the machine to
/// affect them equally, and long enough for the median tick to have warm caches.
constexpr std::size_t slice_ticks = 15;
/// Characters at rest vary less, so they run in only one of this many rounds.
constexpr std::size_t rest_rounds = 3;

/// The CPU time of this thread, which excludes other programs' work.
double cpu_seconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
#else
  return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
#endif
}

double percentile(std::vector<double> values, double share) {
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// One controller's progress through a script.
class Run {
 public:
  Run(const Arena& arena, const Contender& contender) : arena_{&arena}, walkers_{contender.make(arena, {})} {}

  void start(const Script& script, std::size_t rounds_a_turn = 1) {
    script_ = &script;
    rounds_a_turn_ = rounds_a_turn;
    places_ = script.starts;
    tick_us_.clear();
    metres_ = 0;
    for (std::size_t who = 0; who < places_.size(); ++who) {
      walkers_->place(who, places_[who]);
    }
  }

  /// Runs one slice. Returns false once the script has ended.
  bool run_slice(std::size_t round) {
    const std::size_t ticks = round % rounds_a_turn_ == 0 ? slice_ticks : 0;
    const std::size_t end = std::min(tick_us_.size() + ticks, script_->commands.size());
    while (tick_us_.size() < end) {
      const std::vector<Command>& commands = script_->commands[tick_us_.size()];
      const double start = cpu_seconds();
      for (std::size_t who = 0; who < commands.size(); ++who) {
        walkers_->step(who, commands[who], tick_seconds);
      }
      tick_us_.push_back((cpu_seconds() - start) * 1e6 / static_cast<double>(commands.size()));
      track_distance();
    }
    return end < script_->commands.size();
  }

  /// The CPU clock is too slow to time single ticks, and the wall clock counts interruptions. So the script
  /// runs twice, and each tick takes the lesser of its two times.
  double tail_us(const Script& script) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times(script.commands.size() * script.starts.size(),
                              std::numeric_limits<double>::max());
    for (int pass = 0; pass < 2; ++pass) {
      start(script);
      auto time = times.begin();
      for (const std::vector<Command>& commands : script.commands) {
        for (std::size_t who = 0; who < commands.size(); ++who, ++time) {
          const auto before = Clock::now();
          walkers_->step(who, commands[who], tick_seconds);
          *time = std::min(*time, std::chrono::duration<double, std::micro>{Clock::now() - before}.count());
        }
        track_distance();
      }
    }
    return percentile(times, 0.999);
  }

  [[nodiscard]] double median_us() const { return percentile(tick_us_, 0.5); }
  [[nodiscard]] double metres() const { return metres_ / static_cast<double>(places_.size()); }

 private:
  /// Adds up the distance travelled, and respawns characters that fell out of the level.
  void track_distance() {
    // A longer move in one tick is a respawn (m).
    constexpr double max_tick_distance = 2;
    for (std::size_t who = 0; who < places_.size(); ++who) {
      const Vec3 feet = walkers_->feet(who);
      const double stride = length(without(feet - places_[who], {0, 1, 0}));
      metres_ += stride < max_tick_distance ? stride : 0;
      places_[who] = feet;
      if (feet.y < arena_->bottom) {
        walkers_->place(who, places_[who] = script_->starts[who]);
      }
    }
  }

  const Arena* arena_;
  std::unique_ptr<Walkers> walkers_;
  const Script* script_ = nullptr;
  std::size_t rounds_a_turn_ = 1;
  std::vector<Vec3> places_;
  std::vector<double> tick_us_;
  double metres_ = 0;
};

void interleave(std::vector<Run>& runs) {
  bool more = true;
  for (std::size_t round = 0; more; ++round) {
    more = false;
    for (Run& run : runs) {
      more = run.run_slice(round) || more;
    }
  }
}

void add_runs(std::vector<Run>& runs, const Arena& arena, const std::vector<Contender>& contenders,
              const Script& script, std::size_t rounds_a_turn = 1) {
  for (const Contender& contender : contenders) {
    runs.emplace_back(arena, contender).start(script, rounds_a_turn);
  }
}

LevelFigures moving_figures(const Arena& arena, const std::vector<Contender>& contenders, const Run* runs) {
  LevelFigures level{arena.name, io::solid_triangles(arena.level).size()};
  for (std::size_t row = 0; row < contenders.size(); ++row) {
    level.rows.push_back({contenders[row].name, runs[row].median_us(), runs[row].metres()});
  }
  return level;
}

}  // namespace

LevelFigures measure_level(const Arena& arena, const std::vector<Contender>& contenders, Size size,
                           Parts parts) {
  const Script script = wandering(arena, size);
  std::vector<Run> runs;
  add_runs(runs, arena, contenders, script);
  // They land within a few ticks, so the median tick is one at rest.
  const Script rest = resting(script, std::max(size.ticks / rest_rounds, 3 * slice_ticks));
  if (parts.rest) {
    add_runs(runs, arena, contenders, rest, rest_rounds);
  }
  interleave(runs);
  LevelFigures level = moving_figures(arena, contenders, runs.data());
  for (std::size_t row = 0; parts.rest && row < contenders.size(); ++row) {
    level.rows[row].rest_us = runs[contenders.size() + row].median_us();
  }
  if (parts.tail) {
    Script shorter = script;
    shorter.commands.resize(std::min(size.ticks, std::max<std::size_t>(size.ticks / 5, 60)));
    for (std::size_t row = 0; row < contenders.size(); ++row) {
      // Bullet would take most of the run's time, and is too slow to be a useful comparison here.
      if (contenders[row].name != "bullet") {
        level.rows[row].tail_us = runs[row].tail_us(shorter);
      }
    }
  }
  return level;
}

std::vector<LevelFigures> measure_scaling(const std::vector<Contender>& contenders, Size size) {
  const Arena small = workload::make_arena("terrain", workload::terrain(256));
  const Arena large = workload::make_arena("terrain_x10", workload::terrain(810));
  const Script small_script = wandering(small, size);
  const Script large_script = wandering(large, size);
  std::vector<Run> runs;
  add_runs(runs, small, contenders, small_script);
  add_runs(runs, large, contenders, large_script);
  interleave(runs);
  return {moving_figures(small, contenders, runs.data()),
          moving_figures(large, contenders, runs.data() + contenders.size())};
}

std::vector<BuildFigures> measure_build(const std::vector<Contender>& contenders) {
  const io::Part mesh = workload::terrain(708).parts.front();
  const double triangles = static_cast<double>(mesh.indices.size()) / 3;
  std::vector<BuildFigures> figures;
  for (const Contender& contender : contenders) {
    if (contender.build_mesh) {
      const double start = cpu_seconds();
      const std::size_t bytes = contender.build_mesh(mesh);
      figures.push_back({contender.name, cpu_seconds() - start, static_cast<double>(bytes) / triangles});
    }
  }
  return figures;
}

}  // namespace surefoot::bench
