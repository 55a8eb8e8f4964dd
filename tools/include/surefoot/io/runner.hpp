#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/follower.hpp"
#include "surefoot/io/scenario.hpp"

namespace surefoot::io {

/// What a scenario does to the character in one tick. The calls are made in the order of these members, and
/// then the character steps.
struct Cue {
  bool respawn = false;
  std::optional<Vec3> teleport;
  std::optional<Vec3> up;
  std::optional<Vec3> velocity;
  std::optional<Vec3> impulse;
  Input input{};
  /// If the input comes from `go_to`, this is the follower after it has given that input.
  std::optional<Follower> follower{};

  /// Makes the calls, but does not step the character.
  void make_calls(Character& character, const World& world) const;
};

class Script;

/// Where the character's pushing had left a block when a tick ended.
struct BlockPlace {
  std::int64_t tick = 0;
  ColliderId block = no_collider;
  Vec3 position{};
};

/// Plays a scenario one tick at a time. A copy continues independently from the same tick, and shares the
/// level.
class Runner {
 public:
  /// Loads the level and the character, and checks the names that the scenario uses.
  static Result<Runner> start(Scenario scenario, const FileSource& files = DiskFiles{});
  /// Starts with a level and a character that are already loaded, and ignores the files that the scenario
  /// names.
  static Result<Runner> start(Scenario scenario, std::shared_ptr<const Level> level, Blueprint blueprint);

  /// The scenario's input for the next tick. It depends only on the tick, the character's state and the
  /// follower.
  [[nodiscard]] Cue next_cue() const;
  /// Moves the movers, and then the character. Stepping past the end of the scenario is allowed.
  const Events& step(const Cue& cue);
  const Events& step() { return step(next_cue()); }
  /// Goes back, or forward, to a tick whose state was saved. The follower of a `go_to` plans afresh.
  void restore(std::int64_t tick, const CharacterState& state);
  /// The same, with the follower that was saved at that tick, so that a `go_to` repeats exactly.
  void restore(std::int64_t tick, const CharacterState& state, const Follower& follower);

  /// Moves the movers and the pushed blocks of a copy of the world through the tick that starts at `tick`.
  void move_world(World& world, std::int64_t tick) const;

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
  [[nodiscard]] const Follower& follower() const { return follower_; }
  /// The navigation graph. It is null unless the scenario has a `go_to`.
  [[nodiscard]] const NavGraph* nav_graph() const { return query_ ? &query_->graph() : nullptr; }
  /// The text of a name that the character or the level uses.
  [[nodiscard]] std::string text(Name name) const;

 private:
  Runner(Scenario scenario, std::shared_ptr<const Level> level, World world, Character character);
  /// With `files`, a graph that the scenario names is read and not baked.
  static Runner make(Scenario scenario, std::shared_ptr<const Level> level, Blueprint blueprint,
                     const FileSource* files);

  std::shared_ptr<const Script> script_;
  std::shared_ptr<const Level> level_;
  World world_;
  Character character_;
  bool has_movers_;
  std::int64_t tick_ = 0;
  Follower follower_;
  /// Every move of a block in this run, in order, so that a restore can put the blocks back.
  std::vector<BlockPlace> blocks_;
  /// A search changes only its working memory.
  mutable std::optional<NavQuery> query_;
};

/// The result of one expectation.
struct Verdict {
  bool passed = true;
  /// The tick on which the expectation passed or failed.
  std::int64_t tick = 0;
  std::string name;
  /// `file:line`.
  std::string origin;
  /// What was found instead of the expected value. Empty if the expectation passed.
  std::string problem;
};

/// Runs to the end, and gives a verdict for each expectation. `watch` sees the state before the first tick
/// and after every tick.
std::vector<Verdict> play(Runner& runner, const std::function<void(const Runner&)>& watch = {});

/// The current tick as one line of JSON, without a newline.
std::string trace_line(const Runner& runner);

}  // namespace surefoot::io
