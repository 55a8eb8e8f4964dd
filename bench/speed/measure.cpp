#include "speed/measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>
#include <numeric>
#include <span>

#include "workload/levels.hpp"

namespace surefoot::bench {
namespace {

/// Controllers are interleaved in slices of this many ticks. That is short enough for noise on the machine to
/// affect them equally, and long enough for most ticks to have warm caches.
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
  Run(const Arena& arena, std::string name, std::unique_ptr<Walkers> walkers)
      : arena_{&arena}, name_{std::move(name)}, walkers_{std::move(walkers)} {}

  void start(const Script& script, std::size_t rounds_a_turn = 1) {
    script_ = &script;
    rounds_a_turn_ = rounds_a_turn;
    places_ = script.starts;
    tick_us_.clear();
    metres_ = 0;
    level_tick_ = 0;
    // The movers return to their starts.
    walkers_->move_level(-1, tick_seconds);
    for (std::size_t who = 0; who < places_.size(); ++who) {
      walkers_->place(who, places_[who]);
    }
  }

  /// Runs one slice. Returns false once the script has ended.
  bool run_slice(std::size_t round) {
    const std::size_t ticks = round % rounds_a_turn_ == 0 ? slice_ticks : 0;
    const std::size_t end = std::min(tick_us_.size() + ticks, script_->commands.size());
    while (tick_us_.size() < end) {
      walkers_->move_level(level_tick_++, tick_seconds);
      // A copy is in the cache, as a game's fresh input is. The whole script is not.
      const std::vector<Command> commands = script_->commands[tick_us_.size()];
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
        walkers_->move_level(level_tick_++, tick_seconds);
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

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] double mean_us() const {
    return std::accumulate(tick_us_.begin(), tick_us_.end(), 0.0) / static_cast<double>(tick_us_.size());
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
  std::string name_;
  std::unique_ptr<Walkers> walkers_;
  std::int64_t level_tick_ = 0;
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

/// Returns how many runs it added.
std::size_t add_runs(std::vector<Run>& runs, const Arena& arena, const std::vector<Contender>& contenders,
                     const Script& script, std::size_t rounds_a_turn = 1) {
  const std::size_t before = runs.size();
  for (const Contender& contender : contenders) {
    if (std::unique_ptr<Walkers> walkers = contender.make(arena, {})) {
      runs.emplace_back(arena, contender.name, std::move(walkers)).start(script, rounds_a_turn);
    }
  }
  return runs.size() - before;
}

LevelFigures moving_figures(const Arena& arena, std::span<const Run> runs) {
  LevelFigures level{arena.name};
  for (const ColliderId id : arena.world.ids()) {
    level.triangles += arena.world.collider(id)->trigger ? 0 : arena.world.shape(id)->triangle_count();
  }
  for (const Run& run : runs) {
    level.rows.push_back({run.name(), run.mean_us(), run.metres()});
  }
  return level;
}

std::vector<LevelFigures> measure_pair(const Arena& small, const Arena& large,
                                       const std::vector<Contender>& contenders, Size size) {
  const Script small_script = wandering(small, size);
  const Script large_script = wandering(large, size);
  std::vector<Run> runs;
  const std::size_t count = add_runs(runs, small, contenders, small_script);
  add_runs(runs, large, contenders, large_script);
  interleave(runs);
  return {moving_figures(small, std::span{runs}.first(count)),
          moving_figures(large, std::span{runs}.subspan(count))};
}

Arena prop_arena(std::string name, std::size_t count) {
  Arena arena = workload::make_arena(std::move(name), workload::props(count));
  arena.keeps_colliders = true;
  return arena;
}

}  // namespace

LevelFigures measure_level(const Arena& arena, const std::vector<Contender>& contenders, Size size,
                           Parts parts) {
  const Script script = wandering(arena, size);
  std::vector<Run> runs;
  const std::size_t count = add_runs(runs, arena, contenders, script);
  // They land within a few ticks, so the median tick is one at rest.
  const Script rest = resting(script, std::max(size.ticks / rest_rounds, 3 * slice_ticks));
  if (parts.rest) {
    add_runs(runs, arena, contenders, rest, rest_rounds);
  }
  interleave(runs);
  LevelFigures level = moving_figures(arena, std::span{runs}.first(count));
  for (std::size_t row = 0; parts.rest && row < count; ++row) {
    level.rows[row].rest_us = runs[count + row].median_us();
  }
  if (parts.tail) {
    Script shorter = script;
    shorter.commands.resize(std::min(size.ticks, std::max<std::size_t>(size.ticks / 5, 60)));
    for (std::size_t row = 0; row < count; ++row) {
      // Bullet would take most of the run's time, and is too slow to be a useful comparison here.
      if (runs[row].name() != "bullet") {
        level.rows[row].tail_us = runs[row].tail_us(shorter);
      }
    }
  }
  return level;
}

std::vector<LevelFigures> measure_scaling(const std::vector<Contender>& contenders, Size size) {
  return measure_pair(workload::make_arena("terrain", workload::terrain(256)),
                      workload::make_arena("terrain_x10", workload::terrain(810)), contenders, size);
}

std::vector<LevelFigures> measure_prop_scaling(const std::vector<Contender>& contenders, Size size) {
  return measure_pair(prop_arena("props", workload::prop_count),
                      prop_arena("props_x10", 10 * workload::prop_count), contenders, size);
}

StreamingFigures measure_streaming() {
  constexpr std::size_t chunk_size = 1000;
  constexpr int chunk_count = 20;
  Arena arena = prop_arena("props", workload::prop_count);
  const World chunk = prop_arena("chunk", chunk_size).world;
  const Bounds level = arena.world.bounds().value_or(Bounds{});
  const double chunk_side = 2 * chunk.bounds().value_or(Bounds{}).max.x;
  // The first collider of a chunk is its floor.
  std::vector<std::pair<Shape, Collider>> props;
  for (ColliderId id = 1; id <= chunk_size; ++id) {
    props.emplace_back(*chunk.shape(id), *chunk.collider(id));
  }
  std::vector<ColliderId> ids;
  const auto time = [](std::vector<double>& times, auto work) {
    const double start = cpu_seconds();
    work();
    times.push_back((cpu_seconds() - start) * 1e3);
  };
  std::vector<double> adding;
  std::vector<double> removing;
  for (int number = 0; number < chunk_count; ++number) {
    const Vec3 offset{level.max.x + (number + 0.5) * chunk_side, 0, 0};
    time(adding, [&] {
      for (auto [shape, collider] : props) {
        collider.id = no_collider;
        collider.pose.position += offset;
        ids.push_back(workload::require(arena.world.add(shape, collider)));
      }
    });
  }
  for (std::size_t first = 0; first < ids.size(); first += chunk_size) {
    time(removing, [&] {
      for (const ColliderId id : std::span{ids}.subspan(first, chunk_size)) {
        workload::require(arena.world.remove(id));
      }
    });
  }
  return {percentile(adding, 0.5), percentile(adding, 1), percentile(removing, 0.5), percentile(removing, 1)};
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
