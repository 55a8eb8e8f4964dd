#include <algorithm>

#include "scenario/checks.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using When = Expectation::When;

/// Follows one expectation through a run.
class Judge {
 public:
  Judge(const Expectation& expectation, const Runner& runner)
      : expectation_{&expectation},
        checks_{compile_checks(expectation)},
        first_{runner.tick_at(is_span() ? expectation.from : 0)},
        last_{runner.tick_at(expectation.when == When::end ? runner.scenario().seconds : expectation.to)},
        tick_{last_} {}

  [[nodiscard]] bool needs_history() const { return !checks_.of_history.empty(); }

  void observe(const Runner& runner) {
    if (settled_ || runner.tick() < (is_span() ? first_ : last_) || runner.tick() > last_) {
      return;
    }
    problems_.clear();
    for (const auto& check : checks_.of_state) {
      note(check(runner));
    }
    settled_ = problems_.empty() == (expectation_->when == When::within);
    tick_ = settled_ && !checks_.of_state.empty() ? runner.tick() : last_;
  }

  Verdict verdict(const Runner& runner, const Journal& journal) {
    const auto seconds = [&](std::int64_t tick) { return static_cast<double>(tick) / runner.scenario().hz; };
    if (!problems_.empty()) {
      problems_[0].insert(
          0, fmt::format("{}at {:g} s (tick {}), ",
                         expectation_->when == When::within ? "it never held; " : "", seconds(tick_), tick_));
    }
    std::vector<Happening> history;
    std::copy_if(journal.happenings().begin(), journal.happenings().end(), std::back_inserter(history),
                 [&](const Happening& it) {
                   return needs_history() && it.last_tick >= first_ && it.first_tick <= last_;
                 });
    for (const auto& check : checks_.of_history) {
      if (const std::string problem = check(history); !problem.empty()) {
        note(fmt::format("from {:g} to {:g} s, {}", seconds(first_), seconds(last_), problem));
      }
    }
    return {problems_.empty(), tick_, expectation_->name, expectation_->origin, joined(problems_, "; ")};
  }

 private:
  [[nodiscard]] bool is_span() const {
    return expectation_->when == When::during || expectation_->when == When::within;
  }
  void note(std::string problem) {
    if (!problem.empty()) {
      problems_.push_back(std::move(problem));
    }
  }

  const Expectation* expectation_;
  Checks checks_;
  std::int64_t first_;
  std::int64_t last_;
  std::int64_t tick_;
  /// No later tick can change what its checks on the state found.
  bool settled_ = false;
  Words problems_{"the run had already passed that tick"};
};

}  // namespace

std::vector<Verdict> play(Runner& runner, const std::function<void(const Runner&)>& watch) {
  std::vector<Judge> judges;
  for (const Expectation& expectation : runner.scenario().expectations) {
    judges.emplace_back(expectation, runner);
  }
  const bool keep_history =
      std::any_of(judges.begin(), judges.end(), [](const Judge& judge) { return judge.needs_history(); });
  Journal journal;
  for (;; runner.step()) {
    if (keep_history) {
      journal.observe(runner);
    }
    for (Judge& judge : judges) {
      judge.observe(runner);
    }
    if (watch) {
      watch(runner);
    }
    if (runner.finished()) {
      break;
    }
  }
  std::vector<Verdict> verdicts;
  verdicts.reserve(judges.size());
  for (Judge& judge : judges) {
    verdicts.push_back(judge.verdict(runner, journal));
  }
  return verdicts;
}

}  // namespace surefoot::io
