#pragma once

#include <cstddef>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

#include "surefoot/io/navigation.hpp"
#include "surefoot/surefoot.hpp"

// Random journeys over a real map, for Surefoot's follower and for Detour's.
namespace surefoot::bench {

inline constexpr double nav_dt = 1.0 / 60;
/// A journey succeeds if it ends this near its goal (m), within this many times the planned time.
inline constexpr double arrival_radius = 0.5;
inline constexpr double time_allowance = 1.5;

/// The CPU time of all the program's threads (s).
inline double process_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Journey {
  Vec3 from{};
  Vec3 to{};
  double planned_seconds = 0;
};

struct Outcomes {
  double bake_seconds = 0;
  std::size_t bytes = 0;
  double query_us = 0;
  /// The journeys for which a whole path was found, that arrived at all, that arrived in time, and that ended
  /// in a kill zone or outside the level.
  int planned = 0;
  int arrived = 0;
  int in_time = 0;
  int fell = 0;
};

struct MapRun {
  io::Level level;
  Blueprint blueprint;
  std::vector<Journey> journeys{};
  Outcomes outcomes{};
  std::size_t links = 0;
  /// The share of the audit's ground that the graph has, if it was asked for.
  double coverage = 0;
};

struct JourneyOptions {
  int goals = 1000;
  bool audits = false;
  /// Prints each journey that fails.
  bool verbose = false;
};

/// Bakes the map, picks journeys that the graph calls possible, and follows them.
MapRun run_map(const std::string& archive, const std::string& map, const std::string& preset,
               const JourneyOptions& options);

/// Makes the same journeys with the same character, on a Recast mesh.
Outcomes run_detour(const MapRun& run);

/// Sentences on how a bake grows with the area, and on the cost of 1,000 followers.
std::string measure_load(const std::string& archive);

template <class T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

/// A preset as it suits the maps, which are loaded at its own scale.
Blueprint map_character(const std::string& preset);
io::Level load_map(const std::string& archive, const std::string& map, const std::string& preset);
NavGraph bake_level(const io::Level& level, const Blueprint& blueprint);
bool has_died(const Events& events);
bool is_at(const Character& character, Vec3 goal);

/// Moves a level's movers, from their poses at time 0.
class Movers {
 public:
  Movers(const io::Level& level, World& world);
  void advance();

 private:
  io::Level moving_;
  World& world_;
  std::int64_t tick_ = 0;
};

}  // namespace surefoot::bench
