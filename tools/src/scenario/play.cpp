#include <algorithm>

#include "scenario/checks.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using When = Expectation::When;

/// Finds what happened in a span of ticks without visiting the rest of a journal.
class Timeline {
 public:
  /// The entries must be sorted by their first tick.
  explicit Timeline(std::span<const Happening> all) : all_{all} {
    for (const Happening& happening : all) {
      if (happening.last_tick > happening.first_tick) {
        lasting_.push_back(&happening);
      }
    }
  }

  /// `storage` holds the result if it is not a contiguous range of the journal.
  std::span<const Happening> between(std::int64_t first, std::int64_t last,
                                     std::vector<Happening>& storage) const {
    const auto from = [&](std::int64_t tick) {
      return std::partition_point(all_.begin(), all_.end(),
                                  [tick](const Happening& it) { return it.first_tick < tick; });
    };
    const std::span started =
        all_.first(static_cast<std::size_t>(from(last + 1) - all_.begin()))
            .subspan(static_cast<std::size_t>(from(std::min(first, last + 1)) - all_.begin()));
    for (auto it = lasting_.begin(); it != lasting_.end() && (*it)->first_tick < first; ++it) {
      if ((*it)->last_tick >= first) {
        storage.push_back(**it);
      }
    }
    if (storage.empty()) {
      return started;
    }
    storage.insert(storage.end(), started.begin(), started.end());
    return storage;
  }

 private:
  std::span<const Happening> all_;
  /// The entries that span more than one tick, such as a repeated refusal.
  std::vector<const Happening*> lasting_;
};

/// Evaluates one expectation during a run.
class Evaluator {
 public:
  Evaluator(const Expectation& expectation, const Runner& runner)
      : expectation_{&expectation},
        checks_{compile_checks(expectation)},
        first_{runner.tick_at(is_span() ? expectation.from : 0)},
        last_{runner.tick_at(expectation.when == When::end ? runner.scenario().seconds : expectation.to)},
        tick_{last_} {}

  [[nodiscard]] bool needs_history() const { return !checks_.of_history.empty(); }

  /// The first tick that `observe` must be called for.
  [[nodiscard]] std::int64_t due() const { return is_span() ? first_ : last_; }

  /// Call it on each tick from `due` on, until it returns true.
  bool observe(const Runner& runner) {
    if (runner.tick() > last_) {
      return true;
    }
    problems_.clear();
    for (const auto& check : checks_.of_state) {
      note(check(runner));
    }
    const bool settled = problems_.empty() == (expectation_->when == When::within);
    tick_ = settled && !checks_.of_state.empty() ? runner.tick() : last_;
    return settled || checks_.of_state.empty();
  }

  Verdict verdict(const Runner& runner, const Timeline& timeline) {
    const auto seconds = [&](std::int64_t tick) { return static_cast<double>(tick) / runner.scenario().hz; };
    if (!problems_.empty()) {
      problems_[0].insert(
          0, fmt::format("{}at {:g} s (tick {}), ",
                         expectation_->when == When::within ? "it never held; " : "", seconds(tick_), tick_));
    }
    std::vector<Happening> storage;
    const std::span<const Happening> history =
        needs_history() ? timeline.between(first_, last_, storage) : std::span<const Happening>{};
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
  Words problems_{"the run had already passed that tick"};
};

}  // namespace

std::vector<Verdict> play(Runner& runner, const std::function<void(const Runner&)>& watch) {
  std::vector<Evaluator> evaluators;
  for (const Expectation& expectation : runner.scenario().expectations) {
    evaluators.emplace_back(expectation, runner);
  }
  const bool keep_history = std::any_of(evaluators.begin(), evaluators.end(),
                                        [](const Evaluator& evaluator) { return evaluator.needs_history(); });
  // A tick is shown only to the evaluators that are due, so that the cost is not expectations times ticks.
  std::vector<Evaluator*> waiting;
  waiting.reserve(evaluators.size());
  for (Evaluator& evaluator : evaluators) {
    waiting.push_back(&evaluator);
  }
  std::sort(waiting.begin(), waiting.end(),
            [](const Evaluator* a, const Evaluator* b) { return a->due() > b->due(); });
  std::vector<Evaluator*> active;
  Journal journal;
  for (;; runner.step()) {
    if (keep_history) {
      journal.observe(runner);
    }
    for (; !waiting.empty() && waiting.back()->due() <= runner.tick(); waiting.pop_back()) {
      active.push_back(waiting.back());
    }
    std::erase_if(active, [&](Evaluator* evaluator) { return evaluator->observe(runner); });
    if (watch) {
      watch(runner);
    }
    if (runner.finished()) {
      break;
    }
  }
  const Timeline timeline{journal.happenings()};
  std::vector<Verdict> verdicts;
  verdicts.reserve(evaluators.size());
  for (Evaluator& evaluator : evaluators) {
    verdicts.push_back(evaluator.verdict(runner, timeline));
  }
  return verdicts;
}

}  // namespace surefoot::io
