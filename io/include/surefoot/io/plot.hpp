#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/debug.hpp"
#include "surefoot/io/journal.hpp"

namespace surefoot::io {

/// What a plot keeps of one tick.
struct PlotSample {
  enum class Mode : std::uint8_t { ground, stance, air, held };

  std::int64_t tick = 0;
  Vec3 feet{};
  Vec3 up{0, 1, 0};
  Hull hull{};
  Mode mode = Mode::ground;
  /// It was put here, and did not travel from the sample before.
  bool placed = false;
  /// What the tick looked at. Kept only when that changed, and a few times a second.
  std::vector<DebugShape> probes;
};

/// A picture of a run, from above and from the side.
class Plot {
 public:
  /// Give it what the character's debug sink gets, before the tick is observed.
  void draw(const DebugShape& shape) { probes_.push_back(shape); }
  /// Call it before the first tick and after each one.
  void observe(const Runner& runner);
  [[nodiscard]] std::string svg(const Runner& runner, const std::vector<Verdict>& verdicts = {}) const;

 private:
  std::vector<PlotSample> samples_;
  /// A long run keeps one tick in this many.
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
