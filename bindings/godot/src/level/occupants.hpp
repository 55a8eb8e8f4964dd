#pragma once

#include <unordered_map>

#include "glue/api.hpp"
#include "level/layered_world.hpp"
#include "level/spatial_hash.hpp"
#include "surefoot/hull.hpp"

// Characters that block each other. They follow the rules of a Crowd, which cannot be used here because each
// of its members must step at the same time.
namespace surefoot::godot {

/// A character as the others see it.
struct Occupant {
  ColliderId id = no_collider;
  ObjectId node = 0;
  std::uint32_t layer = 0;
  std::uint32_t mask = 0;
  Hull hull{};
  Pose centre{};
  /// From the centre to a long body's front end, in the space of `centre`. It is zero for an upright hull.
  Vec3 front{};
  Vec3 velocity{};
  /// It is 0 while the character gives way.
  double weight = 0;
  bool solid = true;
  SpatialHash<Occupant>::Slot slot{};

  [[nodiscard]] Bounds bounds() const;
};

class Occupants {
 public:
  /// Gives the occupant an id that is based on `key`. It must not move in memory until it is removed.
  void add(Occupant& occupant, std::uint32_t key);
  void remove(Occupant& occupant);
  /// Call it after the occupant has moved.
  void place(Occupant& occupant) { index_.place(&occupant, occupant.slot, occupant.bounds()); }
  [[nodiscard]] const Occupant* find(ColliderId id) const;
  [[nodiscard]] const SpatialHash<Occupant>& index() const { return index_; }

 private:
  std::unordered_map<ColliderId, Occupant*> by_id_;
  SpatialHash<Occupant> index_;
};

/// All that one character collides with: the scene, and the other characters.
class Surroundings final : public LayeredWorld::View {
 public:
  Surroundings(const LayeredWorld& worlds, const Occupants& others, const Occupant& own,
               std::span<const ColliderId> ignored)
      : View{worlds, own.layer, own.mask}, others_{&others}, own_{&own}, ignored_{ignored} {}

  void gather(const Bounds& box, Gatherer& out) const override;
  [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override;

  /// Whether a query has found that the character overlaps another.
  [[nodiscard]] bool is_overlapping() const { return is_overlapping_; }
  /// This tick's part of the move that takes the character out of those that it overlaps.
  [[nodiscard]] Vec3 separation(double dt) const;
  /// This tick's part of the move that takes the character off another's head. It is zero for any other
  /// ground.
  [[nodiscard]] Vec3 slide_off(ColliderId ground, double dt) const;

 private:
  template <class Visit>
  void for_each_blocker(const Bounds& box, const Visit& visit) const;

  const Occupants* others_;
  const Occupant* own_;
  std::span<const ColliderId> ignored_;
  mutable bool is_overlapping_ = false;
};

}  // namespace surefoot::godot
