#pragma once

#include <span>
#include <string_view>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

/// Converts between a host's coordinates and Surefoot's: +X right, +Y up, -Z forward, in metres. `_in` is
/// toward Surefoot, and `_out` is back. Triangles collide from both sides, so their winding needs no change.
class HostSpace {
 public:
  /// A space that is identical to Surefoot's.
  HostSpace() = default;
  /// The host's right, up and forward, each along a different one of its axes.
  static Result<HostSpace> from_axes(Vec3 right, Vec3 up, Vec3 forward, double units_per_metre);
  /// The space of a known engine: `unity`, `unreal`, `godot`, `monogame`, `blender` or `quake`.
  static Result<HostSpace> named(std::string_view engine);

  [[nodiscard]] Vec3 right() const { return right_; }
  [[nodiscard]] Vec3 up() const { return up_; }
  [[nodiscard]] Vec3 forward() const { return forward_; }
  [[nodiscard]] double units_per_metre() const { return units_; }
  [[nodiscard]] bool left_handed() const;

  /// Positions, displacements, velocities and impulses.
  [[nodiscard]] Vec3 point_in(Vec3 point) const;
  [[nodiscard]] Vec3 point_out(Vec3 point) const;
  /// Normals and other unit vectors, which are not scaled.
  [[nodiscard]] Vec3 direction_in(Vec3 direction) const;
  [[nodiscard]] Vec3 direction_out(Vec3 direction) const;
  /// A box's extents, which stay positive.
  [[nodiscard]] Vec3 size_in(Vec3 size) const;
  [[nodiscard]] Vec3 size_out(Vec3 size) const;
  [[nodiscard]] double length_in(double length) const;
  [[nodiscard]] double length_out(double length) const;
  [[nodiscard]] Quat rotation_in(const Quat& rotation) const;
  [[nodiscard]] Quat rotation_out(const Quat& rotation) const;
  [[nodiscard]] Pose pose_in(const Pose& pose) const;
  [[nodiscard]] Pose pose_out(const Pose& pose) const;
  [[nodiscard]] Bounds bounds_in(const Bounds& bounds) const;
  [[nodiscard]] Bounds bounds_out(const Bounds& bounds) const;
  /// A turn about up from forward, in degrees. In a left-handed host, positive is to the right.
  [[nodiscard]] double yaw_in(double degrees) const;
  [[nodiscard]] double yaw_out(double degrees) const { return yaw_in(degrees); }
  /// Converts the vertices in place.
  void vertices_in(std::span<Vec3f> vertices) const;

 private:
  Vec3 right_{1, 0, 0};
  Vec3 up_{0, 1, 0};
  Vec3 forward_{0, 0, -1};
  double units_ = 1;
};

}  // namespace surefoot
