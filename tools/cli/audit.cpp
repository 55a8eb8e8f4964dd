#include "surefoot/io/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "progress.hpp"
#include "shared.hpp"

namespace surefoot::cli {
namespace {

constexpr double default_seconds = 120;
constexpr const char* default_folder = "surefoot-audit";

std::string printable_lines(const std::string& text) {
  std::istringstream lines{text};
  std::string safe;
  for (std::string line; std::getline(lines, line);) {
    safe += printable(line) + '\n';
  }
  return safe;
}

class Audit final : public Command {
 public:
  std::vector<Option> options() override {
    return level_flags_.after({
        {"LEVEL", &path_, "A level, or a scenario with its spawn, character and tick rate"},
        {"--character C", &character_, "A preset or a settings file. Default: the scenario's, or default"},
        set_flags_.option(),
        {"--json", &json_, "Print JSON"},
        {"--out DIR", &out_, "For the page and the scenarios. Default: surefoot-audit, if anything is found"},
        {"--baseline FILE", &baseline_, "Findings that do not fail the audit"},
        {"--accept", &accept_, "Rewrite the baseline to accept all that is found"},
        {"--seconds S", &seconds_, "The time budget; 0 is none. Default: 120, or none with --ticks"},
        {"--ticks N", &ticks_, "The budget in simulated ticks, which gives the same report on any machine"},
        {"--effort N", &effort_, "Try this many times as many jumps from each place. Default: 1"},
        {"--seed N", &seed_, "Default: 1"},
        {"--hz RATE", &hz_, "Ticks a second. Default: the scenario's, or 60"},
        {"--threads N", &threads_, "Default: one for each core"},
    });
  }

  int run() override {
    if (accept_ && baseline_.empty()) {
      throw BadInput{"--accept needs --baseline FILE"};
    }
    if (threads_ < 0 || threads_ > ThreadPool::max_threads) {
      throw BadInput{
          fmt::format("--threads: must be from 0 to {}, not {}", ThreadPool::max_threads, threads_)};
    }
    const bool is_new = accept_ && !io::DiskFiles{}.read(baseline_);
    const auto baseline =
        baseline_.empty() || is_new ? std::vector<io::Accepted>{} : must(io::load_baseline(baseline_));
    io::Scenario subject = read_subject();
    const io::Level level = must(io::load_level(path_, subject.level_options));
    print_hints(level);
    io::AuditReport report =
        search(level, must(io::load_character(subject.character, subject.set)), subject.hz);

    const std::string folder = out_.empty() ? default_folder : out_;
    subject.level = io::path_from(folder + "/", path_);
    if (io::names_a_file(subject.character)) {
      subject.character = io::path_from(folder + "/", subject.character);
    }
    io::name_subject(report, subject);
    if (accept_) {
      must(io::write_file(baseline_, io::write_baseline(report, baseline)));
    }
    io::apply_baseline(report, accept_ ? must(io::load_baseline(baseline_)) : baseline);
    if (!out_.empty() || !report.findings.empty()) {
      must(io::write_audit(report, level, folder));
      fmt::print(stderr, "The maps are in {}\n", printable(io::path_beside(folder + "/", "report.html")));
    }
    fmt::print(
        "{}", json_ ? must(io::audit_json(report, folder)) : printable_lines(io::audit_text(report, folder)));
    return report.passed() ? exit_done : exit_failed;
  }

 private:
  /// Reads the level, the character and the tick rate. Options override the scenario's values.
  [[nodiscard]] io::Scenario read_subject() const {
    io::Scenario subject{.level_options = level_flags_.options()};
    if (io::extension_of(path_) == "toml") {
      const io::Scenario given = must(io::load_scenario(path_));
      subject.hz = given.hz;
      subject.set = given.set;
      subject.character =
          io::names_a_file(given.character) ? io::path_beside(path_, given.character) : given.character;
    }
    subject.character = character_.empty() ? subject.character : character_;
    subject.hz = hz_.value_or(subject.hz);
    for (io::Assignment& assignment : set_flags_.assignments()) {
      subject.set.push_back(std::move(assignment));
    }
    return subject;
  }

  [[nodiscard]] io::AuditReport search(const io::Level& level, const Blueprint& character, double hz) const {
    ThreadPool pool{static_cast<unsigned>(threads_)};
    ProgressBar bar;
    const auto show = [&bar](const io::Coverage& coverage, double share) {
      bar.show(share, fmt::format("{} places, {} moves", coverage.places, coverage.moves));
    };
    return must(
        io::audit(level, character,
                  {.seed = static_cast<std::uint64_t>(seed_),
                   .seconds = seconds_.value_or(ticks_ > 0 ? 0 : default_seconds),
                   .ticks = ticks_,
                   .effort = static_cast<int>(std::clamp<std::int64_t>(effort_, INT32_MIN, INT32_MAX)),
                   .hz = hz,
                   .jobs = &pool,
                   .progress = show}));
  }

  std::string path_;
  std::string character_;
  std::string out_;
  std::string baseline_;
  bool json_ = false;
  bool accept_ = false;
  std::optional<double> seconds_;
  std::optional<double> hz_;
  std::int64_t ticks_ = 0;
  std::int64_t effort_ = 1;
  std::int64_t seed_ = 1;
  std::int64_t threads_ = 0;
  LevelFlags level_flags_;
  SetFlags set_flags_;
};

const Register<Audit> audit_command{"audit",
                                    "Search a level for holes, traps and places that cannot be reached"};

}  // namespace
}  // namespace surefoot::cli
