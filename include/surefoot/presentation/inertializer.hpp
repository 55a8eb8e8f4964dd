#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::presentation {

/// Hides a switch between clips without playing both. The difference between the old pose and the new one
/// keeps its velocity, and fades as a critically damped spring does. Only the constructor allocates.
class Inertializer {
 public:
  explicit Inertializer(std::size_t bone_count);

  /// Says that the next pose comes from another source. Half of the difference is gone after `half_life`.
  void transition(double half_life = 0.07);
  /// Forgets the past, so that the next pose is shown as it is.
  void reset();
  /// Adds the remaining difference to the bones' local transforms. Call it in every frame.
  void apply(std::span<Pose> pose, double dt);

 private:
  struct Spring {
    Vec3 offset{};
    Vec3 velocity{};
  };
  struct Springs {
    Spring position{};
    Spring rotation{};
  };

  void start(std::span<const Pose> pose);

  std::vector<Springs> springs_;
  std::vector<Pose> last_;
  std::vector<Pose> before_last_;
  int recorded_ = 0;
  double last_dt_ = 0;
  double rate_ = 0;
  double time_left_ = 0;
  bool is_pending_ = false;
};

}  // namespace surefoot::presentation
