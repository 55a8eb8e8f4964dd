#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/snapshot.hpp"
#include "surefoot/world.hpp"

// Tick N takes input N, and ends in state N. A client and its server must number them alike.
namespace surefoot {

struct PredictionSettings {
  /// The number of ticks that are kept for replay, from 1 to 65,536. It must cover the longest round trip.
  std::uint32_t history = 128;
  /// How fast a correction fades from what is drawn (1/s). 0 shows it at once.
  double smoothing = 12;
  /// A correction longer than this is shown at once, as a teleport should be (m).
  double snap_distance = 4;
  /// `steer_lead` aims to have inputs reach the server at least this many ticks before they are needed.
  double spare_ticks = 4;
};

struct Correction {
  enum class Outcome : std::uint8_t {
    agreed,     ///< The prediction was right to the bit.
    corrected,  ///< The server's state was taken, and the later inputs were run again.
    stale,      ///< That tick, or a later one, was confirmed already. Nothing changed.
    too_old,    ///< The inputs since then are no longer in the history. Nothing changed.
    jumped,     ///< The server is ahead, so the client adopted its state and its tick number.
  };

  Outcome outcome = Outcome::agreed;
  std::uint32_t replayed = 0;
  /// How far the present position moved (m).
  double distance = 0;
  /// The first field of the state that the prediction had wrong, or null.
  const char* field = nullptr;
};

namespace detail {

/// Remembers which events the game has been given, so that a correction tells it only what is new.
class EventLedger {
 public:
  /// Takes the events of a predicted tick, and leaves in `events` those that the game should get.
  void tell(std::uint32_t tick, Events& events);
  /// Forgets the ticks up to one that was predicted correctly.
  void confirm(std::uint32_t tick);

  // A correction calls `begin`, then `add` for the ticks up to the confirmed one and for each replayed tick,
  // and then `end`.
  void begin(std::uint32_t confirmed, const CharacterState& present);
  void add(std::uint32_t tick, const Events& events, const Blueprint& blueprint);
  /// An event that the correction undid is not told again if it happens before the tick `expiry`.
  void end(std::uint32_t expiry, const Character& present, bool same_blueprint);

 private:
  struct Entry {
    Event event;
    std::uint32_t tick = 0;
  };

  [[nodiscard]] bool changes_what_is_known(const Event& event, const Blueprint& blueprint);

  /// The events of unconfirmed ticks that the game has been given.
  std::vector<Entry> told_;
  /// During a correction, the entries of `told_` that have not happened again yet.
  std::vector<Entry> unmatched_;
  /// Events that were told and then undone. Each entry's tick is its expiry.
  std::vector<Entry> early_;
  /// The events that are waiting to be told. Those that do not fit in one tick's list wait for the next.
  std::vector<Event> news_;
  std::uint32_t confirmed_ = 0;
  // What the game believes, during a correction.
  AbilityMask active_ = 0;
  OverlayMask overlays_ = 0;
  std::vector<TriggerVisit> triggers_;
};

}  // namespace detail

/// A client's own character: it runs ahead of the server, and is corrected when the server disagrees.
class Predictor {
 public:
  /// Gives the world as it was during a tick.
  using WorldAt = std::function<const GeometrySource&(std::uint32_t tick)>;

  Predictor(Character character, double dt, std::uint32_t first_tick = 0, PredictionSettings settings = {});

  /// Runs `next_tick`, and keeps its input and its outcome. With a World it keeps the movers too. The events
  /// begin with any that a correction brought, and no event comes twice.
  const Events& step(const World& world, const Input& input) { return step(world, input, world); }
  const Events& step(const GeometrySource& world, const Input& input);
  /// Use this overload if `world` wraps a World. `movers` is that World.
  const Events& step(const GeometrySource& world, const Input& input, const World& movers);

  /// Takes the state that the server had after a tick. The movers are rewound for a replay, and put back.
  Correction reconcile(std::uint32_t tick, const CharacterState& state, World& world);
  Correction reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at);
  Correction reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at,
                       World& movers);
  /// Takes the server's state of this character, `own`, and of the players near it. They are predicted
  /// together from then on, so that they block each other as on the server. Each of the others keeps the
  /// stick and buttons of its input in `crowd`. If the crowd has no member `own`, the outcome is `stale`.
  Correction reconcile(std::uint32_t tick, const Crowd& crowd, ColliderId own, World& world);
  Correction reconcile(std::uint32_t tick, const Crowd& crowd, ColliderId own, const WorldAt& world_at,
                       World* movers = nullptr);

  /// These two do what a Character's functions do, from `next_tick` on. A replay repeats them at the same
  /// tick.
  bool ignore(ColliderId collider, bool ignored = true) { return character_.ignore(collider, ignored); }
  void change(const GeometrySource& world, const Blueprint& blueprint);
  /// The settings that the character had in a tick. Read that tick's snapshot with them.
  [[nodiscard]] const Blueprint& blueprint_at(std::uint32_t tick) const;

  /// Takes the server's `InputQueue::margin`, and adjusts `pace` so that the client keeps its lead as the
  /// delay changes.
  void steer_lead(double margin);
  /// Multiply each frame's time by this before you give it to the FixedStep. It is from 0.9 to 1.25.
  [[nodiscard]] double pace() const { return pace_; }

  /// The inputs that the server has not confirmed, limited to the latest `most`. Send them all in every
  /// packet, so that a lost packet loses no input.
  [[nodiscard]] InputRun unconfirmed(std::uint32_t most = 64) const;
  [[nodiscard]] std::uint32_t next_tick() const { return next_; }

  /// A replay repeats only inputs, so make requests through `Input::requests`.
  [[nodiscard]] const Character& character() const { return character_; }
  /// What to draw: the character's `pose_at`, with corrections smoothed.
  [[nodiscard]] Pose pose_at(double fraction) const;
  /// The member of the crowd that the character rides, as predicted. It is null if there is none.
  [[nodiscard]] const Character* mount() const;
  /// The mount's `pose_at`, smoothed together with its rider's.
  [[nodiscard]] std::optional<Pose> mount_pose_at(double fraction) const;

 private:
  struct Past {
    Input input{};
    CharacterState state{};
    std::vector<MoverState> movers;
    std::optional<Blueprint> blueprint;
    /// `change` was called just before this tick.
    bool changed = false;
    std::vector<ColliderId> ignored;
  };
  /// What the server had after a tick.
  struct Confirmed {
    std::uint32_t tick;
    const CharacterState& state;
    const Crowd* crowd = nullptr;
    ColliderId own = no_collider;
  };
  /// The difference between the drawn pose and the simulated pose.
  struct Offset {
    Vec3 position{};
    double yaw = 0;
  };

  [[nodiscard]] std::size_t place(std::uint32_t tick) const { return tick % history_.size(); }
  [[nodiscard]] Pose smoothed(const Pose& pose, double fraction) const;
  void advance(const GeometrySource& world, const Input& input);
  Correction reconcile(const Confirmed& server, const WorldAt& world_at, World* movers);
  Correction reconcile(const Confirmed& server, const WorldAt& world_at);
  void adopt(const Confirmed& server);
  std::uint32_t replay(const Confirmed& server, const WorldAt& world_at);

  Character character_;
  double dt_;
  PredictionSettings settings_;
  std::uint32_t next_;
  std::uint32_t first_unconfirmed_;
  std::vector<Past> history_;
  std::vector<MoverState> present_movers_;
  Offset offset_{};
  Offset previous_offset_{};
  /// The server's latest state, and the settings that it had.
  CharacterState confirmed_;
  Blueprint confirmed_blueprint_;
  /// `change` has been called since the last tick.
  bool changed_ = false;
  /// The players nearby, with a copy of this character as the member `own_`. It is empty if there are none.
  std::optional<Crowd> crowd_;
  ColliderId own_ = no_collider;
  detail::EventLedger ledger_;
  double pace_ = 1;
};

/// A server's store of one client's inputs, which arrive late, twice, out of order or never.
class InputQueue {
 public:
  /// It holds inputs up to `capacity` ticks ahead (1 to 65,536), and drops any beyond.
  explicit InputQueue(std::uint32_t first_tick = 0, std::uint32_t capacity = 128);

  /// Stores the inputs. If a tick's input arrives twice, the first is kept.
  void add(const InputRun& run);
  /// Whether the input for `next_tick` has arrived.
  [[nodiscard]] bool ready() const;
  /// Returns the input for `next_tick`, and advances to the next tick. If that input is missing, the result
  /// repeats the last input's fields with `InputRole::held`, such as the stick and the buttons.
  Input take();

  [[nodiscard]] std::uint32_t next_tick() const { return next_; }
  /// How many inputs `take` has had to guess.
  [[nodiscard]] std::uint32_t missed() const { return missed_; }
  /// The fewest ticks that the client's inputs were ahead by, over the last 32 calls of `take`. It is
  /// negative if they were late. Send it to the client with each snapshot, for `Predictor::steer_lead`.
  [[nodiscard]] int margin() const;

 private:
  std::vector<std::optional<Input>> waiting_;
  Input held_{};
  std::uint32_t next_;
  std::uint32_t missed_ = 0;
  /// The latest tick that an input has arrived for.
  std::int64_t newest_;
  std::array<std::int8_t, 32> margins_{};
};

}  // namespace surefoot
