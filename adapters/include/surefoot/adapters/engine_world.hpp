#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/geometry_source.hpp"
#include "surefoot/motor.hpp"

namespace surefoot {

class Character;

/// The forces that a character applies to dynamic bodies.
struct Strength {
  /// The mass that presses on a dynamic body that the character stands on (kg).
  double mass = 80;
  /// The largest pushing force (N). A crate does not move if its friction is greater.
  double max_force = 500;
};

/// The base class of the adapters, which let characters move in a physics engine's world. On each tick:
///
///     engine.step(dt);
///     world.update();
///     hero.step(world, input, dt);
///     world.push(hero, dt);
///
/// Any number of threads may step characters, while nothing steps or changes the engine.
class EngineWorld : public GeometrySource {
 public:
  /// Records which bodies have moved. Call it once a tick, after the engine's step and after adding or
  /// removing bodies.
  void update();
  /// Treats the body's change of pose at the next `update` as a teleport, which pushes nothing and imparts no
  /// velocity.
  void mark_teleport(ColliderId id) { teleports_.push_back(id); }

  /// Wakes every sleeping character for one tick. Call it after editing a mesh or height field in place, or
  /// after changing what a material maps to. An edit directly under a character's feet is detected without
  /// it.
  void mark_changed() { epoch_ = next_epoch(); }

  /// Gives impulses to the dynamic bodies that the character ran into, stands on, or holds with the `push`
  /// ability, in its last tick.
  void push(const Character& character, double dt, const Strength& strength = {});
  /// The same for the bare motor. `velocity` is the requested velocity, before collisions changed it.
  void push(const MoveResult& move, Vec3 velocity, double dt, const Strength& strength = {},
            Vec3 up = {0, 1, 0});

  [[nodiscard]] bool may_have_triggers(const Bounds& /*box*/) const final { return has_triggers_; }
  [[nodiscard]] bool may_have_movers() const override { return has_movers_; }

 protected:
  /// The current state of a body that is not static.
  struct Track {
    ColliderId id = no_collider;
    Pose pose{};
    /// An upper bound on the distance from the body's position to any of its points (m).
    double reach = 0;
    /// An engine-specific handle to the body.
    void* handle = nullptr;
    Pose previous_pose{};
    bool teleported = false;
    /// Distinguishes bodies that have had the same id, in an engine that reuses ids.
    std::uint64_t generation = 0;
  };

  /// The velocity and mass properties of a dynamic body, in world space.
  struct Dynamics {
    Vec3 centre_of_mass{};
    Vec3 velocity{};
    /// The angular velocity (rad/s).
    Vec3 spin{};
    double inverse_mass = 0;
    /// The rows of the inverse inertia tensor.
    std::array<Vec3, 3> inverse_inertia{};
  };

  /// Appends a Track for each solid body that is not static. Returns whether the world has any sensor.
  virtual bool survey(std::vector<Track>& tracks) = 0;
  /// Returns nothing if the body is not dynamic, or was removed.
  [[nodiscard]] virtual std::optional<Dynamics> dynamics(ColliderId id) const = 0;
  /// Applies an impulse at a point, and wakes the body.
  virtual void add_impulse(ColliderId id, Vec3 impulse, Vec3 point) = 0;
  [[nodiscard]] virtual Vec3 gravity() const = 0;

  [[nodiscard]] const Track* track(ColliderId id) const;
  /// The box for the engine's broad-phase query. For a query about movers it is enlarged, to include those
  /// that left the box in this tick.
  [[nodiscard]] Bounds search_box(const Bounds& box, const Gatherer& out) const;
  /// Returns false if the query cannot need this body, so that the caller can skip describing it.
  [[nodiscard]] bool is_asked_about(ColliderId id, const Gatherer& out) const;
  /// Sets `moved`, `teleported` and `previous_pose`.
  void add_motion(Collider& collider) const;

  /// An order-independent hash of the bodies near a box, for `GeometrySource::fingerprint`.
  class Fingerprint {
   public:
    Fingerprint(const EngineWorld& world, const Bounds& box)
        : world_{&world}, box_{box}, sum_{world.epoch_} {}

    /// The box for the broad-phase query. It is enlarged to include the movers that left the box in this
    /// tick.
    [[nodiscard]] Bounds search_box() const;
    /// Call it for each body found. Returns false if the body is irrelevant, or if the result is already 0.
    [[nodiscard]] bool counts(ColliderId id, const Bounds& body_box);
    /// `shape` is a hash of the body's geometry near the box.
    void add(const Collider& collider, std::uint64_t shape);
    [[nodiscard]] std::uint64_t value() const { return disturbed_ ? 0 : sum_; }

   private:
    const EngineWorld* world_;
    Bounds box_;
    std::uint64_t sum_;
    bool disturbed_ = false;
  };

  /// A proxy is smaller than its hull by this margin (m). A kinematic body pushes with unlimited force, so it
  /// must not touch what the character touches.
  static constexpr double proxy_inset = 0.05;
  /// The shape of a hull's proxy, which has the same centre as the hull.
  static Hull proxy_hull(const Hull& hull);
  static Pose centre_of(const Hull& hull, Vec3 feet, const Quat& frame);

  /// Hides a body from all characters. It is used for their proxies.
  void hide(ColliderId id, bool hidden = true);
  [[nodiscard]] bool is_hidden(ColliderId id) const;

 private:
  /// Returns a number that is unique among all worlds.
  static std::uint64_t next_epoch();

  std::uint64_t epoch_ = next_epoch();
  /// Sorted by id.
  std::vector<Track> tracks_;
  std::vector<Track> fresh_tracks_;
  std::vector<ColliderId> teleports_;
  std::vector<ColliderId> hidden_;
  /// The furthest that any point of a mover travelled in this tick (m).
  double travel_ = 0;
  bool has_triggers_ = true;
  bool has_movers_ = false;
};

/// Converts a box in world space to a bounding box in the local space of `pose`.
Bounds bounds_in(const Pose& pose, const Bounds& box);

}  // namespace surefoot
