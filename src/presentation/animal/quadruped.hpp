#pragma once

#include <array>
#include <optional>
#include <vector>

namespace surefoot::presentation {

struct Model;

/// The joints of an animal's leg, from the hip or the shoulder down to the bone above the paw.
struct LegJoints {
  static constexpr std::size_t max_segments = 3;

  /// The bone at the top of each segment.
  std::array<int, max_segments> bones{};
  std::size_t segments = 0;
  /// For each segment but the first, 1 if the joint at its top sticks out backward, and -1 if forward.
  std::array<double, max_segments> bend{};
};

/// The bones of a four-legged model. The hind legs come before the front ones, and the left before the right.
/// The model's `legs` and `arms` have the rest of what is known about each leg.
struct Quadruped {
  std::array<std::array<LegJoints, 2>, 2> legs{};
  /// The bones from the model's `hips` to where the hind legs branch off, and to where the front legs do.
  std::array<std::vector<int>, 2> spine{};
  std::vector<int> neck{};
  std::vector<int> tail{};
  /// The highest bone of the head.
  int poll = 0;
  /// The Z of the nose, and of the rump, in the body's space.
  double nose = 0;
  double rump = 0;
};

/// Finds four legs from the shape of the bind pose, and fills in the model's `hips`, `legs` and `arms`. Names
/// do not matter. If there are no four legs, it changes nothing.
std::optional<Quadruped> measure_quadruped(Model& model);

}  // namespace surefoot::presentation
