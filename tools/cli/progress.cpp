#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace surefoot::cli {
namespace {

bool errors_go_to_a_terminal() {
#ifdef _WIN32
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

ProgressBar::ProgressBar() : terminal_{errors_go_to_a_terminal()} {}

ProgressBar::~ProgressBar() {
  if (terminal_ && width_ > 0) {
    std::fputs(('\r' + std::string(width_, ' ') + '\r').c_str(), stderr);
  }
}

void ProgressBar::show(double share, const std::string& detail) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now();
  if (now - shown_ < (terminal_ ? 100ms : 5000ms)) {
    return;
  }
  shown_ = now;
  constexpr int cells = 24;
  const std::string line =
      fmt::format("[{:.<{}}] {:3.0f}%  {} s  {}", std::string(static_cast<std::size_t>(share * cells), '#'),
                  cells, 100 * share, (now - start_) / 1s, detail);
  width_ = std::max(width_, line.size());
  fmt::print(stderr, "{:<{}}{}", line, terminal_ ? width_ : 0, terminal_ ? '\r' : '\n');
}

}  // namespace surefoot::cli
