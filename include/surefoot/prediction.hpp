#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "surefoot/character.hpp"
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

/// A client's own character: it runs ahead of the server, and is corrected when the server disagrees.
class Predictor {
 public:
  /// Gives the world as it was during a tick.
  using WorldAt = std::function<const GeometrySource&(std::uint32_t tick)>;

  Predictor(Character character, double dt, std::uint32_t first_tick = 0, PredictionSettings settings = {});

  /// Runs `next_tick`, and keeps its input and its outcome. With a World it keeps the movers too.
  const Events& step(const World& world, const Input& input) { return step(world, input, world); }
  const Events& step(const GeometrySource& world, const Input& input);
  /// Use this overload if `world` wraps a World. `movers` is that World.
  const Events& step(const GeometrySource& world, const Input& input, const World& movers);

  /// Takes the state that the server had after a tick. The movers are rewound for a replay, and put back.
  Correction reconcile(std::uint32_t tick, const CharacterState& state, World& world);
  Correction reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at);
  Correction reconcile(std::uint32_t tick, const CharacterState& state, const WorldAt& world_at,
                       World& movers);

  /// The inputs that the server has not confirmed, limited to the latest `most`. Send them all in every
  /// packet, so that a lost packet loses no input.
  [[nodiscard]] InputRun unconfirmed(std::uint32_t most = 64) const;
  [[nodiscard]] std::uint32_t next_tick() const { return next_; }

  /// A replay repeats only inputs, so make requests through `Input::requests`.
  [[nodiscard]] const Character& character() const { return character_; }
  /// What to draw: the character's `pose_at`, with corrections smoothed.
  [[nodiscard]] Pose pose_at(double fraction) const;

 private:
  struct Past {
    Input input{};
    CharacterState state{};
    std::vector<MoverState> movers;
  };
  /// The difference between the drawn pose and the simulated pose.
  struct Offset {
    Vec3 position{};
    double yaw = 0;
  };

  [[nodiscard]] std::size_t place(std::uint32_t tick) const { return tick % history_.size(); }

  Character character_;
  double dt_;
  PredictionSettings settings_;
  std::uint32_t next_;
  std::uint32_t first_unconfirmed_;
  std::vector<Past> history_;
  std::vector<MoverState> present_movers_;
  Offset offset_{};
  Offset previous_offset_{};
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

 private:
  std::vector<std::optional<Input>> waiting_;
  Input held_{};
  std::uint32_t next_;
  std::uint32_t missed_ = 0;
};

}  // namespace surefoot
