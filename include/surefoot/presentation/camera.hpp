#pragma once

#include <optional>

#include "surefoot/character.hpp"
#include "surefoot/presentation/frame.hpp"

namespace surefoot::presentation {

/// What the game tells the camera in each frame. A number that is not finite counts as not given.
struct CameraInput {
  /// The player's view (degrees), as in `Input`. The default is the view of the last tick.
  std::optional<double> yaw{};
  std::optional<double> pitch{};
  /// A point to keep in view.
  std::optional<Vec3> lock_on{};
  /// Replaces `camera.distance`, to zoom or to switch to first person.
  std::optional<double> distance{};
  /// The viewport's width over its height.
  double aspect = 16.0 / 9;
  /// The distance to the near plane that the game would like (m).
  double near_plane = 0.1;
};

struct CameraView {
  /// The camera looks along its own -Z, with +Y up.
  Pose pose{};
  /// The vertical field of view (degrees).
  double fov = 60;
  /// The distance to the near plane to draw with. It is less than the game asked for if the hull is too small
  /// to hold that plane.
  double near_plane = 0.1;
  /// How much to fade the character's model, from 0 (opaque) to 1 (hidden).
  double fade = 0;
  /// The view after lock-on. Give it to `Input`, so that the stick stays relative to the camera.
  double yaw = 0;
  double pitch = 0;
  /// The camera jumped in this frame, so reset motion blur and temporal filters.
  bool cut = false;
};

/// A first-person, third-person and lock-on camera, set by the character's `camera` settings. It never
/// allocates.
class Camera {
 public:
  /// Call it once a frame, after the ticks.
  const CameraView& update(const Character& character, const GeometrySource& world, const Frame& frame,
                           const CameraInput& input = {});
  [[nodiscard]] const CameraView& view() const { return view_; }
  /// Makes the next update jump to where the camera would settle. A teleport, a respawn or a long rewind does
  /// this too.
  void cut() { last_ = {}; }

 private:
  friend class CameraUpdate;

  /// A turn of the boom away from the player's view (degrees).
  struct Swing {
    double yaw = 0;
    double pitch = 0;
    /// How far the boom's pivot is lowered from the shoulder to the hull's centre, from 0 to 1.
    double drop = 0;
  };

  CameraView view_{};
  detail::LastShown last_{};
  /// The eased up frame, settings and eye height.
  Quat frame_{};
  CameraSettings settings_{};
  double eye_height_ = 0;
  /// The hull's height in the last frame, and how far a crouch in the air lifted the feet in the tick that
  /// ended at `tuck_time_`.
  double hull_height_ = 0;
  double tuck_ = 0;
  double tuck_time_ = 0;
  /// How far lock-on has turned the view.
  Swing lock_{};
  Swing swing_{};
  Swing swing_goal_{};
  double search_wait_ = 0;
  /// The fractions of the shoulder offset and of the boom that are in use.
  double shoulder_share_ = 1;
  double boom_share_ = 1;
};

}  // namespace surefoot::presentation
