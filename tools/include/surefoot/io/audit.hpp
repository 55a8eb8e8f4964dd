#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/blueprint.hpp"
#include "surefoot/io/scenario.hpp"
#include "surefoot/jobs.hpp"

namespace surefoot::io {

/// The newest `version` of an audit's report and of a baseline.
inline constexpr int audit_version = 1;

/// How much a search has covered.
struct Coverage {
  /// Why the search ended: it explored every place, or it used up its time or tick budget.
  enum class End : std::uint8_t { places, time, ticks };

  End ended = End::places;
  /// The number of positions that the character reached, about a hull's width apart.
  std::size_t places = 0;
  /// The number of places from which some moves were not tried.
  std::size_t unexplored = 0;
  /// The area of the ground reached, seen from above and summed over floors (m²).
  double area = 0;
  std::int64_t moves = 0;
  std::int64_t ticks = 0;
};

struct AuditOptions {
  std::uint64_t seed = 1;
  /// The time and tick budgets, where 0 means no limit. Results are reproducible unless the time budget ends
  /// the search.
  double seconds = 0;
  std::int64_t ticks = 0;
  /// Multiplies the jumps and other moves that are tried from each place, from 1 to 100.
  int effort = 1;
  double hz = 60;
  /// If null, the search runs on the calling thread.
  JobSystem* jobs = nullptr;
  /// Called on the calling thread, many times a second, with an estimate of the fraction completed.
  std::function<void(const Coverage&, double share)> progress;
};

struct Finding {
  enum class Kind : std::uint8_t { fall_out, trap, unreachable };

  Kind kind = Kind::fall_out;
  Vec3 position{};
  std::string message;
  /// Points on a hole's rim, or on a trap's floor.
  std::vector<Vec3> points;
  /// A scenario that reproduces a `fall_out` or a `trap`. It names no level or character until `name_subject`
  /// is called.
  std::optional<Scenario> scenario;
  /// True if a baseline lists this finding.
  bool accepted = false;
};

/// A spawn point or a goal.
struct Landmark {
  std::string name;
  Vec3 position{};
  bool reached = false;
};

struct ReachedGround {
  /// The side of the square that each point stands for (m).
  double cell = 0;
  /// Foot positions of the places with a way back, the places with none, and the places that the search did
  /// not finish.
  std::vector<Vec3> reached;
  std::vector<Vec3> trapped;
  std::vector<Vec3> unexplored;
};

/// A known finding that a baseline accepts.
struct Accepted {
  Finding::Kind kind = Finding::Kind::fall_out;
  Vec3 position{};
  std::string note;
};

struct AuditReport {
  /// The level and the character, as `name_subject` gave them.
  Scenario subject;
  std::uint64_t seed = 0;
  Coverage coverage;
  std::vector<Landmark> spawns;
  std::vector<Landmark> goals;
  std::vector<Finding> findings;
  /// The baseline's entries that matched no finding.
  std::vector<Accepted> stale;
  ReachedGround ground;

  /// Whether a baseline accepts every finding.
  [[nodiscard]] bool passed() const;
};

const char* to_string(Finding::Kind kind);
const char* to_string(Coverage::End end);

/// Explores a level from its spawn points with the character's own moves. The report does not depend on the
/// number of threads.
Result<AuditReport> audit(const Level& level, const Blueprint& character, const AuditOptions& options = {});

/// Completes each finding's scenario with the subject's `level`, `level_options`, `character` and `set`, and
/// gives it a file name. Paths must be relative to the folder that will hold the scenarios.
void name_subject(AuditReport& report, const Scenario& subject);

// `folder` goes in front of the scenarios' file names.
std::string audit_text(const AuditReport& report, const std::string& folder = {});
Result<std::string> audit_json(const AuditReport& report, const std::string& folder = {});
/// A self-contained HTML page with a map of each floor.
Result<std::string> audit_html(const AuditReport& report, const Level& level);

/// Writes `report.html`, `report.json`, `report.txt` and the scenarios.
Status write_audit(const AuditReport& report, const Level& level, const std::string& folder);

/// Reads a TOML file of `[[accept]]` tables.
Result<std::vector<Accepted>> load_baseline(const std::string& path, const FileSource& files = DiskFiles{});
/// An entry accepts the nearest finding of its kind that has a point within 1.5 m of it.
void apply_baseline(AuditReport& report, const std::vector<Accepted>& baseline);
/// Returns a baseline that accepts all the findings. Findings that `old` lists keep their notes.
std::string write_baseline(const AuditReport& report, const std::vector<Accepted>& old = {});

}  // namespace surefoot::io
