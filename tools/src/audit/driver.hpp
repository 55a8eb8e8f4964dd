#pragma once

#include <optional>
#include <vector>

#include "audit/search_context.hpp"

namespace surefoot::io::auditing {

/// Drives the character exactly as a scenario would, and records its route. Each thread has its own driver.
class Driver {
 public:
  /// A move that ends in `crushed` is discarded, because the game decides what happens after a crush.
  enum class Outcome : std::uint8_t { alive, killed, fell_out, crushed, teleported };

  /// A saved state that `rewind` can return to.
  struct Checkpoint {
    CharacterState state;
    int tick = 0;
    int grounded_ticks = 0;
    std::size_t segments = 0;
    int last_segment_ticks = 0;
  };

  explicit Driver(const SearchContext& context);

  void spawn(Vec3 feet, int yaw, PlaceId origin = no_place);
  /// Continues from a place. If the character spawns there, it faces `yaw`.
  void start_at(const Place& place, PlaceId id, int yaw);

  /// Runs one tick if the outcome is `alive`. Returns whether it is still `alive`.
  bool step(const Controls& controls);
  /// Releases the controls until the character is at rest. Returns false if it dies or never comes to rest.
  bool settle();
  /// Spawns the character at the destination of the teleporter that it entered, as a game would.
  void follow_teleporter();

  [[nodiscard]] Checkpoint checkpoint() const;
  /// The checkpoint must be on the current route.
  void rewind(const Checkpoint& checkpoint);

  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] Vec3 position() const { return character_.position(); }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] Outcome outcome() const { return outcome_; }
  [[nodiscard]] std::int64_t ticks_run() const { return ticks_run_; }

  /// Whether the character is on the ground, or held by something such as a ladder, a ledge or water.
  [[nodiscard]] bool supported() const;
  /// Whether the character has been on the ground long enough to have stopped here.
  [[nodiscard]] bool could_have_stopped() const;
  /// Whether a newly spawned character could stand at this position.
  [[nodiscard]] bool could_spawn_here() const;
  [[nodiscard]] Cell cell() const;
  [[nodiscard]] bool touches(const Goal& goal) const;
  /// After a fall, the point beyond which there was no more ground below the character.
  [[nodiscard]] Vec3 exit() const;

 private:
  /// Whether an ability sets the position directly, as in a ledge climb.
  [[nodiscard]] bool is_kinematic() const;
  void reset_outcome();
  void read_events(const Events& events);

  const SearchContext& context_;
  /// The driver's own copy of the world, which is needed only if the level has movers.
  std::optional<World> moving_world_;
  Character character_;
  Input input_;
  Route route_;
  int tick_ = 0;
  /// The number of consecutive ticks on the ground.
  int grounded_ticks_ = 0;
  Outcome outcome_ = Outcome::alive;
  Vec3 destination_{};
  /// Positions along the current flight, starting at the last supported position.
  std::vector<Vec3> trail_;
  std::int64_t ticks_run_ = 0;
};

}  // namespace surefoot::io::auditing
