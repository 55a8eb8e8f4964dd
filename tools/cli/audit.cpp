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
    return subject_flags_.around({
        {"--json", &json_, "Print JSON"},
        {"--out DIR", &out_, "For the page and the scenarios. Default: surefoot-audit, if anything is found"},
        {"--baseline FILE", &baseline_, "Findings that do not fail the audit"},
        {"--accept", &accept_, "Rewrite the baseline to accept all that is found"},
        {"--seconds S", &seconds_, "The time budget; 0 is none. Default: 120, or none with --ticks"},
        {"--ticks N", &ticks_, "The budget in simulated ticks, which gives the same report on any machine"},
        {"--effort N", &effort_, "Try this many times as many jumps from each place. Default: 1"},
        {"--seed N", &seed_, "Default: 1"},
    });
  }

  int run() override {
    if (accept_ && baseline_.empty()) {
      throw BadInput{"--accept needs --baseline FILE"};
    }
    ThreadPool pool{subject_flags_.threads()};
    const bool is_new = accept_ && !io::DiskFiles{}.read(baseline_);
    const auto baseline =
        baseline_.empty() || is_new ? std::vector<io::Accepted>{} : must(io::load_baseline(baseline_));
    io::Scenario subject = subject_flags_.read();
    const io::Level level = must(io::load_level(subject_flags_.path(), subject.level_options));
    print_hints(level);
    print_character_hints(subject.character);
    io::AuditReport report =
        search(level, must(io::load_character(subject.character, subject.set)), subject.hz, pool);

    const std::string folder = out_.empty() ? default_folder : out_;
    subject.level = io::path_from(folder + "/", subject_flags_.path());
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
  [[nodiscard]] io::AuditReport search(const io::Level& level, const Blueprint& character, double hz,
                                       ThreadPool& pool) const {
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

  std::string out_;
  std::string baseline_;
  bool json_ = false;
  bool accept_ = false;
  std::optional<double> seconds_;
  std::int64_t ticks_ = 0;
  std::int64_t effort_ = 1;
  std::int64_t seed_ = 1;
  SubjectFlags subject_flags_;
};

const Register<Audit> audit_command{"audit",
                                    "Search a level for holes, traps and places that cannot be reached"};

}  // namespace
}  // namespace surefoot::cli
