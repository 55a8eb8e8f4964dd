#include "speed/script.hpp"

#include <array>
#include <stdexcept>

#include "surefoot/io/spawn.hpp"
#include "workload/random.hpp"

namespace surefoot::bench {
namespace {

using workload::Random;

Command any_heading(Random& random) {
  return workload::walk(random.between(-180, 180), workload::walking_speed);
}

Command next_command(Command last, Random& random) {
  Command command = random.chance(tick_seconds) ? any_heading(random) : last;
  command.jump = random.chance(tick_seconds / 3);
  return command;
}

/// A start must be outside kill zones and jump pads, where a character would neither walk nor rest. The
/// presets' widest hull must also fit there.
bool is_fair_start(const Arena& arena, Vec3 feet) {
  constexpr Hull room{HullShape::box, 0.5, 1.8};
  constexpr Vec3 over_steps{0, 0.4, 0};
  Probe probe{arena.world, feet};
  std::array<Collider, 1> trigger;
  return probe.triggers(room, feet, trigger) == 0 &&
         !probe.overlap({room.shape, room.radius, room.height - over_steps.y}, feet + over_steps);
}

/// Returns the last grounded position of a short random walk from a spawn point, which spreads the characters
/// out.
Vec3 scatter(const Arena& arena, Vec3 spawn, Random& random) {
  // This lift is larger than any controller's padding.
  constexpr Vec3 lift{0, 0.05, 0};
  constexpr int ticks = 240;
  workload::Walker walker{spawn};
  Command command = any_heading(random);
  Vec3 place = spawn;
  for (int tick = 0; tick < ticks; ++tick) {
    command = next_command(command, random);
    walker.step(arena.world, {}, command, tick_seconds);
    if (walker.grounded() && walker.foothold->tangent_normal.y > 0.9 && is_fair_start(arena, walker.feet)) {
      place = walker.feet;
    }
  }
  return place + lift;
}

}  // namespace

Script wandering(const Arena& arena, Size size) {
  std::vector<io::Spawn> spawns = arena.level.spawns;
  if (spawns.empty()) {
    const auto place = io::place_to_stand(arena.level, arena.world);
    if (!place) {
      throw std::runtime_error{arena.name + " has nowhere to stand"};
    }
    spawns.push_back(*place);
  }
  Random random{1};
  Script script;
  std::vector<Command> commands;
  for (std::size_t who = 0; who < size.characters; ++who) {
    script.starts.push_back(scatter(arena, random.pick(spawns).position, random));
    commands.push_back(any_heading(random));
  }
  for (std::size_t tick = 0; tick < size.ticks; ++tick) {
    for (Command& command : commands) {
      command = next_command(command, random);
    }
    script.commands.push_back(commands);
  }
  return script;
}

Script resting(Script script, std::size_t ticks) {
  script.commands.assign(ticks, std::vector<Command>(script.starts.size()));
  return script;
}

}  // namespace surefoot::bench
