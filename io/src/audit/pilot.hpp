#pragma once

#include <optional>
#include <vector>

#include "audit/site.hpp"

namespace surefoot::io::auditing {

/// Drives the character exactly as a scenario would, and writes down the route. Each thread has its own.
class Pilot {
 public:
  /// What follows a crushing is the game's to say, so such a move counts for nothing.
  enum class Fate : std::uint8_t { alive, killed, fell_out, crushed, teleported };

  /// A moment to come back to.
  struct Mark {
    CharacterState state;
    int tick = 0;
    int footing = 0;
    std::size_t strokes = 0;
    int last_stroke_ticks = 0;
  };

  explicit Pilot(const Site& site);

  void spawn(Vec3 feet, int yaw, PlaceId origin = no_place);
  /// Goes on from a place, facing this way if it spawns there.
  void start_at(const Place& place, PlaceId id, int yaw);

  /// One tick, unless its fate is sealed. Returns whether it is alive.
  bool step(const Stick& stick);
  /// Lets go of the controls until it is at rest. False if it died, or never was.
  bool settle();
  /// Spawns at the far end of the teleporter that it entered. The character has no rule for one: a game does.
  void follow_teleporter();

  [[nodiscard]] Mark mark() const;
  /// The mark must be of the present route.
  void rewind(const Mark& mark);

  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] Vec3 position() const { return character_.position(); }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] Fate fate() const { return fate_; }
  [[nodiscard]] std::int64_t ticks_run() const { return ticks_run_; }

  /// On the ground, or held as by a ladder, a ledge or water.
  [[nodiscard]] bool supported() const;
  /// On the ground for so long that it could have stopped here.
  [[nodiscard]] bool sure_footed() const;
  /// Whether a fresh character could stand where it is.
  [[nodiscard]] bool could_spawn_here() const;
  [[nodiscard]] Cell cell() const;
  [[nodiscard]] bool touches(const Goal& goal) const;
  /// After a fall: where it came over the void for good.
  [[nodiscard]] Vec3 exit() const;

 private:
  /// Whether an ability places it, as in a climb.
  [[nodiscard]] bool steered() const;
  void begin_leg();
  void read_events(const Events& events);

  const Site& site_;
  /// Only a level with movers needs a world of the pilot's own.
  std::optional<World> moving_world_;
  Character character_;
  Input input_;
  Route route_;
  int tick_ = 0;
  /// Ticks on the ground in a row.
  int footing_ = 0;
  Fate fate_ = Fate::alive;
  Vec3 destination_{};
  /// Points of the present flight, from the last support on.
  std::vector<Vec3> trail_;
  std::int64_t ticks_run_ = 0;
};

}  // namespace surefoot::io::auditing
