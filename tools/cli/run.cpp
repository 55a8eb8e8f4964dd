#include <fmt/core.h>

#include <algorithm>

#include "run_recorder.hpp"
#include "shared.hpp"
#include "summary.hpp"
#include "surefoot/io/plot.hpp"
#include "surefoot/io/runner.hpp"
#include "surefoot/io/view_trace.hpp"

namespace surefoot::cli {
namespace {

class Run final : public Command {
 public:
  std::vector<Option> options() override {
    return {{"SCENARIO", &paths_, "One or more .toml files"},
            set_flags_.option(),
            {"--character NAME|FILE", &character_, "Another preset or settings file"},
            {"--hz RATE", &hz_, "Another tick rate"},
            {"--trace FILE", &trace_path_, "Write every tick as JSON Lines; - is standard output"},
            {"--view", &view_, "Add the camera and the pose to the trace"},
            {"--plot FILE.svg", &plot_path_, "Draw the run from above and from the side"},
            {"--record FILE", &record_path_, "Write a recording, for replay"},
            {"--verbose", &verbose_, "Tell every event"},
            {"--quiet", &quiet_, "Tell only failures and the outcome"}};
  }

  int run() override {
    check_output("--trace", trace_path_);
    check_output("--plot", plot_path_);
    check_output("--record", record_path_);
    // A bad file does not keep the others from running.
    int status = exit_done;
    for (const std::string& path : paths_) {
      try {
        status = std::max(status, run_one(path) ? exit_done : exit_failed);
      } catch (const BadInput& problem) {
        fmt::print(stderr, "error: {}\n", printable(problem.what()));
        status = exit_bad_input;
      }
    }
    if (trace_ && status != exit_bad_input) {
      must(trace_->commit());
    }
    trace_.reset();
    return status;
  }

 private:
  [[nodiscard]] io::Runner start(const std::string& path) const {
    io::Scenario scenario = must(io::load_scenario(path));
    const std::vector<io::Assignment> overrides = set_flags_.assignments();
    scenario.set.insert(scenario.set.end(), overrides.begin(), overrides.end());
    scenario.hz = hz_.value_or(scenario.hz);
    if (character_.empty()) {
      return must(io::Runner::start(std::move(scenario)));
    }
    Blueprint blueprint = must(io::load_character(character_, overrides));
    auto level = std::make_shared<const io::Level>(must(io::load_level(scenario)));
    scenario.character = io::names_a_file(character_) ? "./" + io::path_from(path, character_) : character_;
    scenario.set = overrides;
    scenario.check_names = false;
    return must(io::Runner::start(std::move(scenario), std::move(level), std::move(blueprint)));
  }

  /// With several scenarios, each scenario's name is inserted before the extension of the output file.
  [[nodiscard]] std::string output_for(const std::string& scenario, const std::string& output) const {
    const auto stem_size = [](const std::string& path) {
      const std::string extension = io::extension_of(path);
      return path.size() - (extension.empty() ? 0 : extension.size() + 1);
    };
    const std::string name = scenario.substr(0, stem_size(scenario)).substr(scenario.find_last_of("/\\") + 1);
    return paths_.size() == 1 ? output : std::string{output}.insert(stem_size(output), "-" + name);
  }

  void trace(const io::Runner& runner, io::ViewTrace& view) {
    if (trace_path_.empty()) {
      return;
    }
    const std::string line = (view_ ? view.line(runner) : io::trace_line(runner)) + '\n';
    if (trace_) {
      trace_->write(line);
    } else {
      fmt::print("{}", line);
    }
  }

  bool run_one(const std::string& path) {
    io::Runner runner = start(path);
    print_hints(runner.level());
    if (const std::string& character = runner.scenario().character; io::names_a_file(character)) {
      print_character_hints(io::path_beside(path, character));
    }
    const bool trace_to_output = trace_path_ == "-";
    if (!trace_ && !trace_path_.empty() && !trace_to_output) {
      trace_ = must(io::OutputFile::create(trace_path_));
    }
    const bool tell = !trace_to_output && !quiet_ && (paths_.size() == 1 || verbose_);
    io::Journal journal;
    io::Plot plot;
    io::ViewTrace view;
    const DebugSink sink = [&](const DebugShape& shape) { plot.draw(shape); };
    runner.character().set_debug(plot_path_.empty() ? nullptr : &sink);
    RunRecorder recorder{record_path_.empty() ? "" : output_for(path, record_path_)};
    const std::vector<io::Verdict> verdicts = io::play(runner, [&](const io::Runner& now) {
      trace(now, view);
      recorder.observe(now);
      if (tell) {
        journal.observe(now);
      }
      if (!plot_path_.empty()) {
        plot.observe(now);
      }
    });
    if (!plot_path_.empty()) {
      must(io::write_file(output_for(path, plot_path_), plot.svg(runner, verdicts)));
    }
    recorder.finish();
    if (tell) {
      print_summary(runner, journal, verdicts, verbose_);
    }
    return print_outcome(trace_to_output ? stderr : stdout, runner, verdicts);
  }

  std::vector<std::string> paths_;
  SetFlags set_flags_;
  std::string character_;
  std::optional<double> hz_;
  std::string trace_path_;
  std::string plot_path_;
  std::string record_path_;
  bool view_ = false;
  bool verbose_ = false;
  bool quiet_ = false;
  std::optional<io::OutputFile> trace_;
};

const Register<Run> run_command{"run", "Simulate scenarios and check their expectations"};

}  // namespace
}  // namespace surefoot::cli
