#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/checker.hpp"
#include "soak/subject.hpp"
#include "workload/arena.hpp"

namespace surefoot::soak {

/// An arena, with the checker's own copy of it.
struct Stage {
  Stage(workload::Arena loaded, double degrees);

  /// How far the level is turned about a skew axis (degrees).
  double tilt;
  workload::Arena arena;
  checker::Scenery scenery;
  /// Triangles that are level enough to start on.
  std::vector<const checker::Piece*> floors;
};

/// One wander from a fresh start. It depends on nothing else, so it can be run again alone.
struct Episode {
  const Stage* stage = nullptr;
  const Variant* variant = nullptr;
  std::uint64_t seed = 0;
  std::uint64_t number = 0;
};

/// The tick that broke a promise.
struct Finding {
  checker::Fault fault;
  checker::Sample before;
  checker::Sample after;
  workload::Command command;
  std::string move;
};

struct Outcome {
  /// Fewer than usual after a fall out of the level, or a fault.
  std::uint64_t ticks = 0;
  double metres = 0;
  std::optional<Finding> finding;
};

/// `verbose` prints each tick.
Outcome run(const Episode& episode, bool verbose = false);

/// The fault, the exact way to see it again, and the path of a small scenario that is written into `folder`.
std::string write_repro(const Episode& episode, const Outcome& outcome, const std::string& folder);

}  // namespace surefoot::soak
