#pragma once

#include <optional>
#include <string>
#include <utility>

#include "command.hpp"
#include "surefoot/io/runner.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {

/// Implements `run --record`. It does nothing if the path is empty.
class RunRecorder {
 public:
  explicit RunRecorder(std::string path) : path_{std::move(path)} {}

  /// Call it before the first tick, and after each.
  void observe(const io::Runner& runner) {
    if (path_.empty()) {
      return;
    }
    if (recorder_ && before_) {
      // The runner makes a cue's calls and steps in one function, so the state between the two is
      // reconstructed here.
      cue_.make_calls(*before_, runner.world());
      recorder_->add(before_->state(), runner.world(), cue_.input, 1 / runner.scenario().hz,
                     runner.character());
    } else {
      recorder_.emplace(runner.character(), runner.world());
    }
    before_ = runner.character();
    before_->set_debug(nullptr);
    cue_ = runner.next_cue();
  }

  void finish() const {
    if (recorder_) {
      const Bytes bytes = must(recorder_->bytes());
      must(io::write_file(path_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    }
  }

 private:
  std::string path_;
  std::optional<Recorder> recorder_;
  std::optional<Character> before_;
  io::Cue cue_;
};

}  // namespace surefoot::cli
