#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/debug.hpp"
#include "surefoot/io/journal.hpp"

namespace surefoot::io {

/// The data that a plot stores for one tick.
struct PlotSample {
  enum class Mode : std::uint8_t { ground, stance, air, held };

  std::int64_t tick = 0;
  Vec3 feet{};
  Vec3 up{0, 1, 0};
  Hull hull{};
  Mode mode = Mode::ground;
  /// True if the character was teleported here, and did not travel from the previous sample.
  bool placed = false;
  /// The tick's debug shapes. They are stored when they change, and otherwise a few times a second.
  std::vector<DebugShape> probes;
};

/// A picture of a run, from above and from the side.
class Plot {
 public:
  /// Forward each shape from the character's debug sink to this, before calling `observe` for the tick.
  void draw(const DebugShape& shape) { probes_.push_back(shape); }
  /// Call it before the first tick and after each one.
  void observe(const Runner& runner);
  [[nodiscard]] std::string svg(const Runner& runner, const std::vector<Verdict>& verdicts = {}) const;

 private:
  std::vector<PlotSample> samples_;
  /// In a long run, only one tick in this many is stored.
  std::int64_t stride_ = 1;
  Journal journal_;
  std::vector<DebugShape> probes_;
  std::string last_probes_;
  double last_probe_time_ = 0;
  Vec3 last_feet_{};
  bool placed_ = false;
  bool fell_out_ = false;
};

}  // namespace surefoot::io
