#pragma once

#include <optional>

#include "presentation/blend.hpp"
#include "surefoot/character.hpp"
#include "surefoot/presentation/frame.hpp"

namespace surefoot::detail {

/// A world with each mover where a frame draws it, between its last two poses.
class DrawnWorld final : public GeometrySource {
 public:
  DrawnWorld(const GeometrySource& world, double fraction) : world_{&world}, fraction_{fraction} {}

  void gather(const Bounds& box, Gatherer& out) const override;

 private:
  const GeometrySource* world_;
  double fraction_;
};

}  // namespace surefoot::detail

namespace surefoot::presentation {

/// A place that is fixed to a collider.
struct Anchor {
  Pose local{};
  Surface surface{};
};

/// The character and the world as one frame draws them. Make one on the stack for each update.
class Stage {
 public:
  Stage(const Character& hero, const GeometrySource& source, const Frame& frame);

  const Character& character;
  const GeometrySource& world;
  const double dt;
  const double fraction;
  /// The hull's feet, and the same with the step offset.
  const Pose feet;
  const Vec3 up;
  Pose root;
  const double height;
  const double standing_height;
  /// The standing height over 1.8 m. Lengths that suit a human are multiplied by it.
  const double size;

  /// What a pair of feet is placed on. An animal's placer sets this and `root` for each of its pairs in turn.
  struct Floor {
    /// The foot of an upright line through the hull.
    Vec3 origin{};
    Vec3 normal{};
    /// From `origin` toward ground that is known to be there.
    Vec3 support{};
  } floor;

  /// Whether this frame must cut: it is the first, or the character has been teleported, or it is further
  /// from `last` than its speed explains, as after a rewind. It updates `last`.
  bool is_cut(detail::LastShown& last) const;
  /// Whether the character is on the ground. Between a teleport and the next tick, it does not know that
  /// itself.
  [[nodiscard]] bool grounded() const { return grounded_; }

  /// The share of a gap that closes in this frame, at a rate (1/s).
  [[nodiscard]] double share(double rate) const { return 1 - decay(rate * dt); }
  [[nodiscard]] Vec3 centre() const { return feet.position + up * (height / 2); }

  std::optional<Hit> ray(Vec3 from, Vec3 move) { return probe_.ray(from, move); }
  std::optional<Hit> sweep_sphere(Vec3 centre, double radius, Vec3 move);
  std::optional<Overlap> overlap_sphere(Vec3 centre, double radius);
  /// Fetches the geometry that a body's limbs may reach, so that their rays need not each ask the world.
  void fetch_surroundings();
  Probe& probe() { return probe_; }

  Anchor anchor(const Pose& place, const Surface& surface);
  /// Moves the anchor with a conveyor, and returns its place. It is empty if the collider has gone.
  std::optional<Pose> follow(Anchor& anchor);
  bool is_conveyor(ColliderId collider) { return placement(collider).conveyor != Vec3{}; }
  /// Where this frame draws a point that was on a collider at the end of the tick.
  Vec3 drawn(ColliderId collider, Vec3 point);
  /// A collider's rotation in this frame.
  Quat rotation_of(ColliderId collider);

 private:
  struct Placement {
    ColliderId id = no_collider;
    bool exists = false;
    Pose drawn{};
    Pose at_tick{};
    Vec3 conveyor{};
  };

  const Placement& placement(ColliderId id);

  /// The collider that was looked up last, since all the limbs are usually on one.
  Placement placement_{};
  Vec3 hull_up_;
  detail::DrawnWorld drawn_world_;
  Probe probe_;
  bool grounded_;
};

}  // namespace surefoot::presentation
