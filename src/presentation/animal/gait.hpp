#pragma once

#include <array>
#include <optional>

#include "presentation/posture.hpp"

// Arrays of two here have the hind pair of legs before the front one, or the left leg before the right.
// Positions are in metres and in the body's axes, for an animal on a level floor.
namespace surefoot::presentation {

/// One pair of an animal's legs, as it stands at rest. The points are the right leg's.
struct PairShape {
  Vec3 hip{};
  Vec3 ankle{};
  Vec3 sole{};
  /// From the hip to the ankle, with the leg straight.
  double length = 0;
};
using AnimalShape = std::array<PairShape, 2>;

struct PairPose {
  std::array<Vec3, 2> hips{};
  std::array<Target, 2> feet{};
  /// It is empty if the foot's motion must show whether it is on the ground.
  std::array<std::optional<bool>, 2> is_down{};
};
using AnimalPose = std::array<PairPose, 2>;

/// The same point on the given side, from the one on the right.
inline Vec3 on_side(Vec3 point, std::size_t side) { return {point.x * side_sign(side), point.y, point.z}; }

/// The velocity of a pair of legs, given the body's velocity and its rate of turn (degrees a second).
Vec3 velocity_of_pair(const PairShape& pair, Vec3 velocity, double turn_rate);

/// Poses an animal that has no clip. It walks, trots or gallops by its speed and the length of its legs.
class AnimalStride {
 public:
  /// Call it in every frame. `stride_share` shortens the strides and quickens the cadence.
  void advance(const Stage& stage, const Description& now, const AnimalShape& shape, Vec3 velocity,
               double stride_share);
  [[nodiscard]] AnimalPose pose(const AnimalShape& shape) const;

 private:
  void walk(const AnimalShape& shape, std::size_t pair, PairPose& pose) const;
  [[nodiscard]] Target off_ground(const PairShape& shape, std::size_t pair, std::size_t side) const;

  std::array<Vec3, 2> velocities_{};
  /// The left hind foot lands at whole numbers.
  double phase_ = 0;
  double period_ = 1;
  /// The share of a stride for which each foot is on the ground.
  double duty_ = 1;
  /// These go from 0 to 1 as the animal starts to move, to trot and to gallop.
  double moving_ = 0;
  double trotting_ = 0;
  double galloping_ = 0;
  /// These are eased from 0 to 1 as it leaves the ground, paddles, rises in a leap and lies down dead.
  double aloft_ = 0;
  double paddling_ = 0;
  double rising_ = 0;
  double fallen_ = 0;
  double paddle_phase_ = 0;
};

}  // namespace surefoot::presentation
