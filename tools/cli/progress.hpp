#pragma once

#include <chrono>
#include <string>

namespace surefoot::cli {

/// A progress bar on standard error. On a terminal it is redrawn in place and erased at the end. In a log it
/// prints an occasional line.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `share` is from 0 to 1.
  void show(double share, const std::string& detail);

 private:
  using Clock = std::chrono::steady_clock;

  bool terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
  std::size_t width_ = 0;
};

}  // namespace surefoot::cli
