#include <algorithm>
#include <iterator>

#include "surefoot/character.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/presets.hpp"
#include "walkers/walkers.hpp"

namespace surefoot::bench {
namespace {

using workload::require;

class MotorWalkers final : public Walkers {
 public:
  MotorWalkers(const GeometrySource& world, const Rig& rig) : world_{&world}, rig_{rig} {}

  void place(std::size_t who, Vec3 feet) override {
    walkers_.resize(std::max(walkers_.size(), who + 1));
    walkers_[who] = {feet};
  }
  void step(std::size_t who, const Command& command, double dt) override {
    walkers_[who].step(*world_, rig_, command, dt);
  }
  [[nodiscard]] Vec3 feet(std::size_t who) const override { return walkers_[who].feet; }
  [[nodiscard]] bool grounded(std::size_t who) const override { return walkers_[who].grounded(); }

 private:
  const GeometrySource* world_;
  Rig rig_;
  std::vector<workload::Walker> walkers_;
};

/// A full character. Any non-zero speed in a command becomes a fully deflected stick.
class CharacterWalkers final : public Walkers {
 public:
  CharacterWalkers(const GeometrySource& world, Blueprint blueprint)
      : world_{&world}, blueprint_{std::move(blueprint)} {}

  void place(std::size_t who, Vec3 feet) override {
    const Character fresh{blueprint_, feet};
    characters_.resize(std::max(characters_.size(), who + 1), fresh);
    characters_[who] = fresh;
  }
  void step(std::size_t who, const Command& command, double dt) override {
    constexpr NameSet jump{"jump"};
    input_.move.forward = command.velocity == Vec3{} ? 0 : 1;
    input_.yaw = command.yaw;
    input_.buttons = command.jump ? jump : NameSet{};
    // The other controllers ignore kill zones, and keep walking.
    if (characters_[who].step(*world_, input_, dt).find(EventType::killed) != nullptr) {
      characters_[who].respawn(*world_);
    }
  }
  [[nodiscard]] Vec3 feet(std::size_t who) const override { return characters_[who].position(); }
  [[nodiscard]] bool grounded(std::size_t who) const override { return characters_[who].grounded(); }

 private:
  const GeometrySource* world_;
  Blueprint blueprint_;
  Input input_;
  std::vector<Character> characters_;
};

bool moves(const io::Part& part) { return part.motion.moves(); }

/// Walkers in a copy of the arena's world, whose movers they can move without disturbing other walkers.
class InOwnWorld final : public Walkers {
 public:
  template <class Make>
  InOwnWorld(const Arena& arena, Make make) : world_{arena.world}, inner_{make(world_)} {
    std::copy_if(arena.level.parts.begin(), arena.level.parts.end(), std::back_inserter(movers_.parts),
                 moves);
  }

  void place(std::size_t who, Vec3 feet) override { inner_->place(who, feet); }
  void move_level(std::int64_t tick, double dt) override {
    require(io::move_parts(movers_, world_, tick, 1 / dt));
  }
  void step(std::size_t who, const Command& command, double dt) override { inner_->step(who, command, dt); }
  [[nodiscard]] Vec3 feet(std::size_t who) const override { return inner_->feet(who); }
  [[nodiscard]] bool grounded(std::size_t who) const override { return inner_->grounded(who); }

 private:
  io::Level movers_;
  World world_;
  std::unique_ptr<Walkers> inner_;
};

/// `make(world)` creates the walkers.
template <class Make>
std::unique_ptr<Walkers> walkers_in(const Arena& arena, Make make) {
  const bool has_movers =
      arena.keeps_colliders && std::any_of(arena.level.parts.begin(), arena.level.parts.end(), moves);
  return has_movers ? std::make_unique<InOwnWorld>(arena, make) : make(arena.world);
}

std::size_t build_mesh(const io::Part& mesh) {
  World world;
  const ColliderId id = require(world.add_mesh(mesh.vertices, mesh.indices));
  return world.shape(id)->memory_bytes();
}

}  // namespace

std::unique_ptr<Walkers> motor_walkers(const GeometrySource& world, const Rig& rig) {
  return std::make_unique<MotorWalkers>(world, rig);
}

std::unique_ptr<Walkers> character_walkers(const GeometrySource& world, const Rig& rig) {
  Settings settings = require(presets::find("default"));
  require(settings.set({{"motor.step_height", rig.motor.settings.step_height},
                        {"motor.snap_distance", rig.motor.settings.snap_distance},
                        {"motor.gravity", rig.gravity},
                        {"abilities.jump.speed", rig.jump_speed}}));
  return std::make_unique<CharacterWalkers>(world, require(settings.compile()));
}

Contender motor_contender() {
  const auto make = [](const Arena& arena, const Rig& rig) {
    return walkers_in(arena, [&](const World& world) { return motor_walkers(world, rig); });
  };
  return {"motor", make, build_mesh, {make}};
}

Contender character_contender() {
  return {"character", [](const Arena& arena, const Rig& rig) {
            return walkers_in(arena, [&](const World& world) { return character_walkers(world, rig); });
          }};
}

Result<Contender> preset_contender(const std::string& name) {
  auto settings = presets::find(name);
  if (!settings) {
    return settings.error();
  }
  // A slower walk would touch less of the level, and make the preset look faster than it is.
  if (Character{require(settings->compile())}.view().movement().keys.speed < workload::walking_speed) {
    require(settings->set("movement.speed", workload::walking_speed));
  }
  return Contender{name, [blueprint = require(settings->compile())](const Arena& arena, const Rig&) {
                     return walkers_in(arena, [&](const World& world) -> std::unique_ptr<Walkers> {
                       return std::make_unique<CharacterWalkers>(world, blueprint);
                     });
                   }};
}

}  // namespace surefoot::bench
