#include "surefoot/io/runner.hpp"

#include <algorithm>

#include "scenario/blocks.hpp"
#include "scenario/script.hpp"
#include "scenario/words.hpp"
#include "surefoot/io/navigation.hpp"
#include "surefoot/io/spawn.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// Before the first tick, the movers are at rest at their poses for `start_tick`.
void place_movers(const Level& level, World& world, const Scenario& scenario) {
  for (const Part& part : level.parts) {
    if (part.motion.moves()) {
      const Pose pose = pose_at(part, static_cast<double>(scenario.start_tick) / scenario.hz);
      within(scenario.path, [&] { must(world.move(part.collider.id, pose, pose)); });
    }
  }
}

Character spawn_character(const Scenario& scenario, const Level& level, const World& world,
                          Blueprint blueprint) {
  Spawn spawn{scenario.spawn.value_or(Vec3{})};
  if (!scenario.spawn) {
    // With nothing to stand on, as in an empty scene, the character starts at the origin.
    spawn = place_to_stand(level, world, Character{blueprint}.hull()).value_or(spawn);
  }
  Character character{std::move(blueprint), spawn.position, scenario.yaw.value_or(spawn.yaw)};
  if (!character.events().empty() ||
      (scenario.velocity != Vec3{} && !character.set_velocity(scenario.velocity))) {
    fail_at(scenario.path, "its spawn, yaw or velocity is not finite, or is too large");
  }
  character.sense(world);
  return character;
}

/// Bakes the ground around the start and the goals. The whole of a large level could take minutes.
NavGraph bake_for(const Scenario& scenario, const Level& level, const Character& character) {
  constexpr double margin_in_radii = 300;
  NavLevel prepared = must(prepare_navigation(level));
  std::vector<Vec3> places{character.position()};
  prepared.options.seeds.push_back(character.position());
  for (const InputKey& key : scenario.inputs) {
    if (key.teleport) {
      prepared.options.seeds.push_back(*key.teleport);
      places.push_back(*key.teleport);
    }
    if (key.go_to) {
      places.push_back(*key.go_to);
    }
  }
  ThreadPool threads;
  prepared.options.jobs = &threads;
  prepared.options.bounds = bounds_around(prepared.world, places, margin_in_radii * character.hull().radius);
  prepared.options.hz = std::clamp(scenario.hz, 10.0, 120.0);
  return must(bake_navigation(prepared.world, character.blueprint(), prepared.options));
}

}  // namespace

Runner::Runner(Scenario scenario, std::shared_ptr<const Level> level, World world, Character character)
    : script_{std::make_shared<Script>(std::move(scenario))},
      level_{std::move(level)},
      world_{std::move(world)},
      character_{std::move(character)},
      has_movers_{std::any_of(level_->parts.begin(), level_->parts.end(),
                              [](const Part& part) { return part.motion.moves(); })} {}

Result<Runner> Runner::start(Scenario scenario, const FileSource& files) {
  return guarded([&] {
    const std::string character = names_a_file(scenario.character)
                                      ? path_beside(scenario.path, scenario.character)
                                      : scenario.character;
    Result<Blueprint> blueprint = load_character(character, scenario.set, files);
    if (!blueprint) {
      const Result<Blueprint> alone = load_character(character, {}, files);
      const bool is_own_fault = !alone && alone.error().message == blueprint.error().message;
      fail("{}{}", is_own_fault ? place_of(scenario, "character") + ": " : "", blueprint.error().message);
    }
    auto level = std::make_shared<const Level>(must(load_level(scenario, files)));
    return make(std::move(scenario), std::move(level), *std::move(blueprint), &files);
  });
}

Result<Runner> Runner::start(Scenario scenario, std::shared_ptr<const Level> level, Blueprint blueprint) {
  return guarded([&] { return make(std::move(scenario), std::move(level), std::move(blueprint), nullptr); });
}

Runner Runner::make(Scenario scenario, std::shared_ptr<const Level> level, Blueprint blueprint,
                    const FileSource* files) {
  match_damaged_names(scenario, blueprint, *level);
  check_scenario(scenario, blueprint, *level);
  World world = within(scenario.path, [&] { return must(build_world(*level)); });
  place_movers(*level, world, scenario);
  Character character = spawn_character(scenario, *level, world, std::move(blueprint));
  std::optional<NavQuery> query;
  const auto navigates = [](const InputKey& key) { return key.go_to.has_value(); };
  if (const auto first = std::find_if(scenario.inputs.begin(), scenario.inputs.end(), navigates);
      first != scenario.inputs.end()) {
    query.emplace(within(first->origin + ": go_to", [&] {
      return files != nullptr && !scenario.nav.empty()
                 ? must(load_nav_graph(path_beside(scenario.path, scenario.nav), *level,
                                       character.blueprint(), *files))
                 : bake_for(scenario, *level, character);
    }));
  }
  Runner runner{std::move(scenario), std::move(level), std::move(world), std::move(character)};
  runner.query_ = std::move(query);
  return runner;
}

const Scenario& Runner::scenario() const { return script_->scenario(); }

std::int64_t Runner::tick_at(double seconds) const { return tick_of(seconds, scenario().hz); }

Cue Runner::next_cue() const {
  Cue cue = script_->cue(tick_, character_);
  if (const std::optional<Vec3> goal = script_->goal(tick_)) {
    // The follower must see the character as the calls of this tick leave it.
    Character character = character_;
    cue.make_calls(character, world_);
    Follower& follower = cue.follower.emplace(follower_);
    follower.go_to(*goal);
    const Input steering = follower.update(*query_, world_, character, 1 / scenario().hz);
    cue.input.move = steering.move;
    cue.input.yaw = steering.yaw;
    cue.input.pitch = steering.pitch;
    cue.input.turn = 0;
    for (const Name button : steering.buttons) {
      cue.input.hold(button);
    }
  }
  return cue;
}

void Runner::move_world(World& world, std::int64_t tick) const {
  if (has_movers_) {
    // It fails only for a mover that has left the range of a world, which then stays where it was.
    static_cast<void>(move_parts(*level_, world, scenario().start_tick + tick, scenario().hz));
  }
  move_blocks(*level_, world, tick, blocks_);
}

void Cue::make_calls(Character& character, const World& world) const {
  if (respawn) {
    character.respawn(world);
  }
  if (teleport) {
    character.teleport(*teleport);
  }
  if (up) {
    character.set_up(*up);
  }
  if (velocity) {
    character.set_velocity(*velocity);
  }
  if (impulse) {
    character.add_impulse(*impulse);
  }
}

const Events& Runner::step(const Cue& cue) {
  move_world(world_, tick_);
  // After a restore, the pushes that came later are forgotten.
  std::erase_if(blocks_, [this](const BlockPlace& place) { return place.tick >= tick_; });
  follower_ = cue.follower.value_or(Follower{});
  cue.make_calls(character_, world_);
  const double dt = 1 / scenario().hz;
  const Events& events = character_.step(world_, cue.input, dt);
  record_push(*level_, world_, character_, tick_++, dt, blocks_);
  return events;
}

void Runner::restore(std::int64_t tick, const CharacterState& state) { restore(tick, state, {}); }

void Runner::restore(std::int64_t tick, const CharacterState& state, const Follower& follower) {
  follower_ = follower;
  tick_ = tick;
  move_world(world_, tick - 1);
  character_.restore(state);
}

std::string Runner::text(Name name) const {
  if (const std::string_view known = character_.blueprint().text(name); !known.empty() || !name) {
    return std::string{known};
  }
  for (const Part& part : level_->parts) {
    if (part.collider.zone.kind == name) {
      return part.zone;
    }
  }
  for (const InputKey& key : scenario().inputs) {
    std::vector<std::string> words = key.hold.value_or(std::vector<std::string>{});
    words.insert(words.end(), key.press.begin(), key.press.end());
    for (const std::string& word : words) {
      if (Name{word} == name) {
        return lower_case(word);
      }
    }
  }
  return fmt::format("#{:08x}", name.hash());
}

}  // namespace surefoot::io
