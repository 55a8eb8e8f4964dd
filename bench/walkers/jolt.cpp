#include "walkers/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <algorithm>

namespace surefoot::bench {
namespace {

using hosts::JoltHost;

/// The whole level as one MeshShape, which is Jolt's fastest form for it.
void add_level(JoltHost& host, const Arena& arena) {
  JPH::TriangleList triangles;
  for (const auto& [a, b, c] : io::solid_triangles(arena.level)) {
    triangles.push_back({to_jolt(a), to_jolt(b), to_jolt(c)});
  }
  host.add(JPH::MeshShapeSettings{triangles}.Create().Get(), JPH::RVec3::sZero());
  host.system().OptimizeBroadPhase();
}

/// CharacterVirtual with ExtendedUpdate, and nothing that would slow it.
class JoltWalkers final : public Walkers {
 public:
  JoltWalkers(const Arena& arena, const Rig& rig) : rig_{rig}, settings_{rig} { add_level(host_, arena); }

  void place(std::size_t who, Vec3 feet) override {
    characters_.resize(std::max(characters_.size(), who + 1));
    characters_[who] = settings_.make(host_, feet);
  }

  void step(std::size_t who, const Command& command, double dt) override {
    JPH::CharacterVirtual& character = *characters_[who];
    // The velocity is that of the middle of the tick, so that the jump is as high as ours.
    double rise = character.GetLinearVelocity().GetY();
    if (grounded(who) && rise < 0.1) {
      rise = command.jump ? rig_.jump_speed + rig_.gravity * dt / 2 : 0;
    }
    rise = std::max(rise - rig_.gravity * dt, -rig_.max_fall_speed);
    settings_.move(host_, character, command.velocity + Vec3{0, rise, 0}, dt);
  }

  [[nodiscard]] Vec3 feet(std::size_t who) const override {
    return from_jolt(characters_[who]->GetPosition());
  }
  [[nodiscard]] bool grounded(std::size_t who) const override { return on_ground(*characters_[who]); }

 private:
  JoltHost host_;
  Rig rig_;
  JoltSettings settings_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

/// Surefoot's characters, through the adapter, in the same Jolt world that Jolt's own controller gets.
class OverJolt final : public Walkers {
 public:
  OverJolt(const Arena& arena, const Rig& rig, decltype(&motor_walkers) make) : inner_{make(world_, rig)} {
    add_level(host_, arena);
    world_.update();
  }

  void place(std::size_t who, Vec3 feet) override { inner_->place(who, feet); }
  void step(std::size_t who, const Command& command, double dt) override { inner_->step(who, command, dt); }
  [[nodiscard]] Vec3 feet(std::size_t who) const override { return inner_->feet(who); }
  [[nodiscard]] bool grounded(std::size_t who) const override { return inner_->grounded(who); }

 private:
  JoltHost host_;
  JoltWorld world_{host_.system(), JoltHost::moving};
  std::unique_ptr<Walkers> inner_;
};

std::size_t build_mesh(const io::Part& mesh) {
  const JoltHost host;
  JPH::MeshShapeSettings settings;
  for (const Vec3f vertex : mesh.vertices) {
    settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
  }
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    settings.mIndexedTriangles.emplace_back(mesh.indices[first], mesh.indices[first + 1],
                                            mesh.indices[first + 2], 0);
  }
  return settings.Create().Get()->GetStats().mSizeBytes;
}

Contender::Make over_jolt(decltype(&motor_walkers) make) {
  return [make](const Arena& arena, const Rig& rig) { return std::make_unique<OverJolt>(arena, rig, make); };
}

}  // namespace

Contender jolt_contender() {
  return {"jolt",
          [](const Arena& arena, const Rig& rig) { return std::make_unique<JoltWalkers>(arena, rig); },
          build_mesh, careful_jolts()};
}
Contender motor_over_jolt_contender() { return {"motor_over_jolt", over_jolt(motor_walkers)}; }
Contender character_over_jolt_contender() { return {"character_over_jolt", over_jolt(character_walkers)}; }

}  // namespace surefoot::bench
