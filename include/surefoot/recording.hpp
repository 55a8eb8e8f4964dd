#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/snapshot.hpp"

namespace surefoot {

/// Records a character's ticks together with the geometry and the settings, so that they can be replayed
/// anywhere. It detects what the game did between ticks: movers, added or removed colliders, impulses,
/// teleports, requests and changes of settings.
class Recorder {
 public:
  Recorder(const Character& character, const World& world);
  Recorder(const Recorder&) = delete;
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(const Recorder&) = delete;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Calls `character.step`, and records the tick. Always pass the same world.
  const Events& step(Character& character, const World& world, const Input& input, double dt);
  /// Records a tick that has run. `before` is the state just before `step` was called.
  void add(const CharacterState& before, const World& world, const Input& input, double dt,
           const Character& after);

  [[nodiscard]] std::uint64_t ticks() const;
  /// The recording so far. It fails beyond 4 GB.
  [[nodiscard]] Result<Bytes> bytes() const;

 private:
  class Contents;
  std::unique_ptr<Contents> contents_;
};

/// The first difference between a replay and its recording.
struct Difference {
  /// The number of the tick, counted from 1.
  std::uint64_t tick = 0;
  /// The field of the state, such as `velocity.y`, `active` or `memory[3] (jump)`.
  std::string field;
  double recorded = 0;
  double replayed = 0;
  /// If the field is a mask, these list the names of its set bits. Otherwise they are empty.
  std::string recorded_names;
  std::string replayed_names;
};

struct ReplayOptions {
  /// Holds the game's own kinds of ability and movement, if the recording uses any.
  Settings kinds;
  /// Settings to apply on top of the recorded ones, to find the first tick that they affect.
  std::vector<Settings::Entry> changes;
  /// Called after each tick that is run.
  std::function<void(std::uint64_t tick, const Character& character, const World& world)> watch;
};

struct ReplayReport {
  /// The length of the whole recording.
  std::uint64_t ticks = 0;
  double seconds = 0;
  /// The recorded position of the feet after the last tick.
  Vec3 end{};
  /// The first difference, if there is one. The replay stops there.
  std::optional<Difference> difference;
};

/// Runs a recording again. It fails if the bytes are not a recording that this release can run.
Result<ReplayReport> replay(ByteView recording, const ReplayOptions& options = {});

}  // namespace surefoot
