#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/snapshot.hpp"

namespace surefoot {

/// Keeps a character's ticks with all that they need, geometry and settings too, so that they can be run
/// again anywhere. It notices for itself what the host did between ticks: movers, colliders that came or
/// went, impulses, teleports, requests and changes of settings.
class Recorder {
 public:
  Recorder(const Character& character, const World& world);
  Recorder(const Recorder&) = delete;
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(const Recorder&) = delete;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// `character.step`, recorded. Always give it the same world.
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

/// Where a replay first left its recording.
struct Difference {
  /// From 1.
  std::uint64_t tick = 0;
  /// Such as `velocity.y`, `active` or `memory[3] (jump)`.
  std::string field;
  double recorded = 0;
  double replayed = 0;
  /// For a mask, the names of its bits. Otherwise empty.
  std::string recorded_names;
  std::string replayed_names;
};

struct ReplayOptions {
  /// Holds the game's own kinds of ability and movement, if the recording uses any.
  Settings kinds;
  /// Set on top of the recorded settings, to see where they first matter.
  std::vector<Settings::Entry> changes;
  /// Called after each tick that is run.
  std::function<void(std::uint64_t tick, const Character& character, const World& world)> watch;
};

struct ReplayReport {
  /// In the whole recording.
  std::uint64_t ticks = 0;
  double seconds = 0;
  /// Where the recording has the feet at its end.
  Vec3 end{};
  /// No tick is run after it.
  std::optional<Difference> difference;
};

/// An error says why the bytes are no recording that this release can run.
Result<ReplayReport> replay(ByteView recording, const ReplayOptions& options = {});

}  // namespace surefoot
