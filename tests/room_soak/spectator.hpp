#pragma once

#include <cstdint>
#include <optional>

#include "room_soak/promises.hpp"
#include "room_soak/room.hpp"
#include "surefoot/presentation.hpp"

namespace surefoot::room_soak {

/// Draws frames between the ticks, at a rate of its own and with a view that swings about, and checks the
/// camera and the pose against the independent checker.
class Spectator {
 public:
  explicit Spectator(const Dice& dice);

  /// Draws the frames that fall in the last tick, and adds to the count of those that it could check.
  std::optional<Finding> draw(const Character& hero, const Room& room, checker::Watch& watch,
                              std::uint64_t& checked);

 private:
  void look_about(const Character& hero);

  Dice dice_;
  double frame_time_;
  /// From the start of the last tick to the next frame (s).
  double next_frame_ = 0;
  presentation::CameraInput input_{};
  presentation::Camera camera_;
  presentation::Presenter presenter_;
  /// Half of the episodes use a rig in place of the presenter.
  std::optional<presentation::Rig> rig_;
};

}  // namespace surefoot::room_soak
