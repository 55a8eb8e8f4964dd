#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/geometry_source.hpp"
#include "surefoot/motor.hpp"

namespace surefoot {

class Character;

/// What a character does to dynamic bodies.
struct Strength {
  /// It weighs this much on a dynamic body that it stands on (kg).
  double mass = 80;
  /// The hardest that it pushes (N). A crate stays put when friction holds it with more.
  double max_force = 500;
};

/// A physics engine's world as a character sees it: all of an adapter that does not depend on the engine.
///
///     engine.step(dt);
///     world.update();
///     hero.step(world, input, dt);
///     world.push(hero, dt);
///
/// Any number of threads may step characters, while nothing steps or changes the engine.
class EngineWorld : public GeometrySource {
 public:
  /// Notes what has moved. Call it once a tick, after the engine's step and after adding or removing bodies.
  void update();
  /// The body's change of pose at the next `update` is a jump: it pushes nothing, and gives no velocity.
  void mark_teleport(ColliderId id) { teleports_.push_back(id); }

  /// Wakes every sleeping character for a tick. Call it after changing a mesh or height field in place, or
  /// what a material stands for. A change right at a character's feet is noticed without it.
  void mark_changed() { epoch_ = next_epoch(); }

  /// Gives impulses to the dynamic bodies that the character ran into, or stands on, in its last tick.
  void push(const Character& character, double dt, const Strength& strength = {});
  /// The same for the bare motor. `velocity` is the one that was asked for, before anything stopped it.
  void push(const MoveResult& move, Vec3 velocity, double dt, const Strength& strength = {},
            Vec3 up = {0, 1, 0});

  [[nodiscard]] bool may_have_triggers(const Bounds& /*box*/) const final { return has_triggers_; }
  [[nodiscard]] bool may_have_movers() const override { return has_movers_; }

 protected:
  /// A body that is not static, as it stands now.
  struct Track {
    ColliderId id = no_collider;
    Pose pose{};
    /// From its position to its furthest point, or more (m).
    double reach = 0;
    /// The adapter's own way to find the body again.
    void* handle = nullptr;
    Pose previous_pose{};
    bool teleported = false;
    /// For an engine that reuses ids: it differs between two bodies that have had this one.
    std::uint64_t generation = 0;
  };

  /// How a dynamic body moves and yields, in world space.
  struct Dynamics {
    Vec3 centre_of_mass{};
    Vec3 velocity{};
    /// Radians a second.
    Vec3 spin{};
    double inverse_mass = 0;
    /// The rows of the inverse inertia tensor.
    std::array<Vec3, 3> inverse_inertia{};
  };

  /// Appends a track for each solid body that is not static, and says whether there is any sensor.
  virtual bool survey(std::vector<Track>& tracks) = 0;
  /// Nothing for a body that is not dynamic, or has gone.
  [[nodiscard]] virtual std::optional<Dynamics> dynamics(ColliderId id) const = 0;
  /// It wakes the body too.
  virtual void add_impulse(ColliderId id, Vec3 impulse, Vec3 point) = 0;
  [[nodiscard]] virtual Vec3 gravity() const = 0;

  [[nodiscard]] const Track* track(ColliderId id) const;
  /// The box to ask the engine's broad phase about. A question about movers also wants those that have left.
  [[nodiscard]] Bounds search_box(const Bounds& box, const Gatherer& out) const;
  /// False for a body that the question cannot be about, which saves describing it.
  [[nodiscard]] bool is_asked_about(ColliderId id, const Gatherer& out) const;
  /// Sets `moved`, `teleported` and `previous_pose`.
  void add_motion(Collider& collider) const;

  /// Sums up the bodies near a box, in any order, for `GeometrySource::fingerprint`.
  class Fingerprint {
   public:
    Fingerprint(const EngineWorld& world, const Bounds& box)
        : world_{&world}, box_{box}, sum_{world.epoch_} {}

    /// The box to ask the broad phase about. It also holds the movers that have just left.
    [[nodiscard]] Bounds search_box() const;
    /// Call it for each body found. False: the body does not count, or the result is already 0.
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

  /// A proxy is this much smaller than its hull all round, so that it never leans on what the character
  /// touches: to the engine it has no limit of strength (m).
  static constexpr double proxy_inset = 0.05;
  /// The shape of a hull's proxy. Its centre is the hull's.
  static Hull proxy_hull(const Hull& hull);
  static Pose centre_of(const Hull& hull, Vec3 feet, const Quat& frame);

  /// Characters pass through their proxies, and each other's.
  void hide(ColliderId id, bool hidden = true);
  [[nodiscard]] bool is_hidden(ColliderId id) const;

 private:
  /// A number that no world has had before.
  static std::uint64_t next_epoch();

  std::uint64_t epoch_ = next_epoch();
  /// By id.
  std::vector<Track> tracks_;
  std::vector<Track> fresh_tracks_;
  std::vector<ColliderId> teleports_;
  std::vector<ColliderId> hidden_;
  /// The furthest that any point of a mover went in this tick (m).
  double travel_ = 0;
  bool has_triggers_ = true;
  bool has_movers_ = false;
};

/// The box, in the space of something with this pose, around a box in the world.
Bounds bounds_in(const Pose& pose, const Bounds& box);

}  // namespace surefoot
