#pragma once

#include "level/mirror.hpp"
#include "level/occupants.hpp"
#include "level/pusher.hpp"
#include "surefoot/follower.hpp"

namespace surefoot::godot {

/// Something that steps once in each physics frame, after every script's `_physics_process`.
class Stepper {
 public:
  virtual void step_automatically(double dt) = 0;
  virtual void join_traffic(NavTraffic& traffic) const = 0;

 protected:
  Stepper() = default;
  ~Stepper() = default;
};

/// The collision and the characters of one World3D. It is made when the first character enters that world,
/// and lasts while the world has any collision or character.
class Level {
 public:
  /// The level that a node in the tree belongs to.
  static std::shared_ptr<Level> of(const Variant& node);

  Level(ObjectId world_id, std::shared_ptr<ShapeCache> shapes)
      : world{world_id}, mirror{world_id, std::move(shapes)} {}

  /// Brings the mirror up to date for a character that last stepped in `last_tick`. The characters of one
  /// physics frame share a tick. A character that steps again in the same frame, as in a rollback, starts
  /// another.
  void prepare_step(std::uint64_t last_tick);
  /// The same for a query, which starts no tick.
  void prepare_query();
  /// The node that has this collider, or null.
  [[nodiscard]] Variant node_of(ColliderId collider) const;

  void add_stepper(Stepper* stepper) { steppers_.push_back(stepper); }
  void remove_stepper(Stepper* stepper);
  /// Steps the characters, and returns whether the level is still needed.
  bool step_all(double dt);
  /// The characters as they were when this tick first asked.
  const NavTraffic& traffic();

  const ObjectId world;
  Mirror mirror;
  Occupants occupants;
  Pusher pusher{mirror};
  /// A character is in the middle of a tick, which may be running a script's ability. Nothing may change the
  /// mirror or another character until it ends.
  bool is_busy = false;
  /// How many times the characters have been stepped automatically.
  std::uint64_t frames = 0;

 private:
  /// An entry is null from its removal until the next physics frame.
  std::vector<Stepper*> steppers_;
  std::optional<std::uint64_t> frame_;
  NavTraffic traffic_;
  std::uint64_t traffic_tick_ = 0;
};

void register_level_classes();
/// Frees every level. Call it before the classes are unregistered.
void close_levels();

}  // namespace surefoot::godot
