#pragma once

#include <optional>
#include <string>

#include "surefoot/io/runner.hpp"
#include "surefoot/presentation/camera.hpp"
#include "surefoot/presentation/presenter.hpp"

namespace surefoot::io {

/// Traces one run with the character's default camera and its pose, drawn once a tick.
class ViewTrace {
 public:
  /// The same as `trace_line`, with `camera` and `pose` added. Call it for every tick, in order.
  std::string line(const Runner& runner);

 private:
  presentation::Camera camera_;
  presentation::Presenter presenter_;
  std::optional<Vec3> lock_on_;
};

}  // namespace surefoot::io
