#pragma once

#include "presentation/stage.hpp"

namespace surefoot::presentation {

/// Finds holds on the wall that a character faces. Its points are in the wall's space, which has its origin
/// at the root, +X to the right, +Y up and -Z into the wall.
class Wall {
 public:
  struct Hold {
    Vec3 point{};
    Surface surface{};
  };

  Wall(Stage& stage, const Handhold& grip);

  /// The wall's space, in the world.
  [[nodiscard]] const Pose& pose() const { return pose_; }
  /// The point that the ability holds.
  [[nodiscard]] Vec3 grip() const { return grip_; }

  /// The point of the ledge's edge that is nearest to this far right of the grip.
  std::optional<Hold> edge(double right);
  /// The face of the wall, straight ahead of a point.
  std::optional<Hold> face(Vec3 point);
  /// The ground under a point.
  std::optional<Hold> top(Vec3 point);
  /// The rung nearest to a point, or on a wall with no ladder the nearest part of its face.
  std::optional<Hold> rung(Vec3 point);

 private:
  struct Ladder {
    ColliderId zone = no_collider;
    Bounds extent{};
    /// The sides that face toward and away from the climber, each as a point and a normal.
    std::array<std::optional<std::array<Vec3, 2>>, 2> sides{};
  };

  std::optional<Hold> cast(Vec3 from, Vec3 move);
  [[nodiscard]] std::optional<Ladder> find_ladder() const;

  Stage& stage_;
  Pose pose_;
  Vec3 grip_;
  ColliderId collider_;
};

}  // namespace surefoot::presentation
