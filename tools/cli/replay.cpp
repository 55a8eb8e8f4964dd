#include <fmt/core.h>

#include "shared.hpp"
#include "surefoot/io/files.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {
namespace {

std::string value_text(double number, const std::string& names) {
  return names.empty() ? fmt::format("{}", number) : printable(names);
}

/// The version is a little-endian u16 after the four letters of the envelope.
bool is_version_1(std::string_view recording) {
  return recording.substr(4, 2) == std::string_view{"\1\0", 2};
}

class Replay final : public Command {
 public:
  std::vector<Option> options() override {
    return {{"FILE", &path_, "A recording, from run --record or from a game's Recorder"},
            set_flags_.option()};
  }

  int run() override {
    const std::string file = must(io::DiskFiles{}.read(path_));
    ReplayOptions options;
    for (const io::Assignment& assignment : set_flags_.assignments()) {
      options.changes.push_back({assignment.key, assignment.value});
    }
    const Result<ReplayReport> report =
        replay({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}, options);
    if (!report) {
      throw BadInput{path_ + ": " + report.error().message};
    }
    if (const std::optional<Difference>& difference = report->difference) {
      fmt::print("{}: tick {} of {} differs, first in {}\n  recorded  {}\n  replayed  {}\n", printable(path_),
                 difference->tick, report->ticks, printable(difference->field),
                 value_text(difference->recorded, difference->recorded_names),
                 value_text(difference->replayed, difference->replayed_names));
      if (is_version_1(file)) {
        fmt::print("An earlier release saved this recording, and the simulation may have changed since.\n");
      }
      return exit_failed;
    }
    fmt::print("{}: all {} ticks ({:.2f} s) are identical; it ends at {}\n", printable(path_), report->ticks,
               report->seconds, point_text(report->end));
    return exit_done;
  }

 private:
  std::string path_;
  SetFlags set_flags_;
};

const Register<Replay> replay_command{"replay",
                                      "Run a recording again, and name the first tick and field that differ"};

}  // namespace
}  // namespace surefoot::cli
