#pragma once

#include <string>
#include <vector>

#include "room_soak/dice.hpp"
#include "surefoot/world.hpp"

namespace surefoot::room_soak {

/// How something moves: to and fro with a rest at each end, and round and round.
struct Drive {
  Vec3 travel{};
  Vec3 axis{0, 1, 0};
  /// The turn in one stroke (degrees), and the steady spin (degrees a second).
  double swing = 0;
  double spin = 0;
  /// Of one stroke and one rest (s).
  double stroke = 1;
  double rest = 0;
  double phase = 0;

  [[nodiscard]] bool moves() const { return travel != Vec3{} || swing != 0 || spin != 0; }
  [[nodiscard]] Pose pose_at(double time) const;
};

/// A piece of furniture: colliders that stand, and move, together.
struct Assembly {
  struct Part {
    ColliderId id = no_collider;
    Pose pose{};
  };

  std::string name;
  Pose home{};
  Drive drive{};
  std::vector<Part> parts{};
  /// A place worth visiting, in the assembly's own space.
  Vec3 spot{};
};

/// A generated level. Its own space has the floor at y = 0, and is scaled to suit the hull.
class Room {
 public:
  Room(Vec3 up, double scale, double dt, bool has_cylinders, Dice& dice);

  World world;
  std::vector<Assembly> assemblies;
  /// From the middle of the floor to an upper corner, before scaling.
  Vec3 size;

  /// Starts an assembly, to which the parts that follow belong.
  Assembly& begin(const std::string& name, const Pose& home, const Drive& drive = {});
  /// The shape must be scaled already. The collider's pose is in the assembly's space, before scaling.
  void add(const Shape& shape, Collider collider = {});
  void add_box(Vec3 min, Vec3 max, Collider collider = {});

  /// Moves all that moves to where it is at a time. With `in_two_calls`, each collider goes there by way of
  /// the middle of the tick.
  void advance(double time, bool in_two_calls);
  /// Puts a moving assembly at another phase of its motion, as a teleport.
  void teleport(Assembly& assembly, double time, double phase);

  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] double dt() const { return dt_; }
  [[nodiscard]] Vec3 in_world(Vec3 point, double time) const;
  [[nodiscard]] Vec3 spot_of(const Assembly& assembly, double time) const;
  [[nodiscard]] bool holds(Vec3 point, double time) const;

 private:
  [[nodiscard]] Pose pose_at(double time) const;
  [[nodiscard]] Pose pose_of(const Assembly& assembly, double time) const;

  double scale_;
  double dt_;
  Pose origin_;
  /// The whole room may sail and sway like a ship.
  Vec3 velocity_{};
  Drive sway_{};
};

/// Builds the floor and walls, and fills the room at random.
void furnish(Room& room, bool has_cylinders, Dice& dice);

}  // namespace surefoot::room_soak
