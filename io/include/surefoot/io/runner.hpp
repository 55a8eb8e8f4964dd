#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/io/scenario.hpp"

namespace surefoot::io {

/// All that a script does to the character in one tick: the calls, in this order, and then the step.
struct Cue {
  bool respawn = false;
  std::optional<Vec3> teleport;
  std::optional<Vec3> up;
  std::optional<Vec3> velocity;
  std::optional<Vec3> impulse;
  Input input{};

  /// All but the step.
  void make_calls(Character& character, const World& world) const;
};

class Script;

/// A scenario in play, one tick at a time. A copy is a second run from the same point, and shares the level.
class Runner {
 public:
  /// Loads the level and the character, and checks the names that the scenario uses.
  static Result<Runner> start(Scenario scenario, const FileSource& files = DiskFiles{});
  /// The same with a level and a character that are at hand. The scenario's own are not looked at.
  static Result<Runner> start(Scenario scenario, std::shared_ptr<const Level> level, Blueprint blueprint);

  /// What the script asks of the next tick. It follows from the tick and the character's state alone.
  [[nodiscard]] Cue next_cue() const;
  /// Moves the movers, then the character. It may go on past the end.
  const Events& step(const Cue& cue);
  const Events& step() { return step(next_cue()); }
  /// Goes back, or forward, to a tick whose state was saved.
  void restore(std::int64_t tick, const CharacterState& state);

  /// How many ticks have run.
  [[nodiscard]] std::int64_t tick() const { return tick_; }
  [[nodiscard]] double time() const { return static_cast<double>(tick_) / scenario().hz; }
  /// The tick nearest to a time.
  [[nodiscard]] std::int64_t tick_at(double seconds) const;
  [[nodiscard]] bool finished() const { return tick_ >= tick_at(scenario().seconds); }

  [[nodiscard]] const Scenario& scenario() const;
  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Character& character() const { return character_; }
  Character& character() { return character_; }
  /// The text of a name that the character or the level uses.
  [[nodiscard]] std::string text(Name name) const;

 private:
  Runner(Scenario scenario, std::shared_ptr<const Level> level, World world, Character character);
  void move_world(std::int64_t tick);

  std::shared_ptr<const Script> script_;
  std::shared_ptr<const Level> level_;
  World world_;
  Character character_;
  bool has_movers_;
  std::int64_t tick_ = 0;
};

/// How one expectation came out.
struct Verdict {
  bool passed = true;
  /// The tick that decided it.
  std::int64_t tick = 0;
  std::string name;
  /// `file:line`.
  std::string origin;
  /// What was found instead. Empty when it passed.
  std::string problem;
};

/// Runs to the end, and gives a verdict for each expectation. `watch` sees the state before the first tick
/// and after every tick.
std::vector<Verdict> play(Runner& runner, const std::function<void(const Runner&)>& watch = {});

/// The present tick as one line of JSON, with no line end.
std::string trace_line(const Runner& runner);

}  // namespace surefoot::io
