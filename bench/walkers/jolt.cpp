#include "walkers/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <algorithm>
#include <unordered_map>

#include "mirror/jolt_mirror.hpp"

namespace surefoot::bench {
namespace {

using hosts::JoltHost;

/// An arena in Jolt, with an optimized broad phase.
class JoltLevel {
 public:
  explicit JoltLevel(const Arena& arena) : host_{static_cast<JPH::uint>(arena.level.parts.size() + 1)} {
    if (arena.keeps_colliders) {
      add_colliders(arena);
    } else {
      add_one_mesh(arena);
    }
    host_.system().OptimizeBroadPhase();
  }

  JoltHost& host() { return host_; }
  [[nodiscard]] bool has_movers() const { return !movers_.empty(); }

  void move(std::int64_t tick, double dt) {
    for (const auto& [part, body] : movers_) {
      const Pose pose = io::pose_at(*part, static_cast<double>(tick + 1) * dt);
      host_.bodies().MoveKinematic(body, to_jolt_position(pose.position), to_jolt(pose.rotation), single(dt));
    }
    if (has_movers()) {
      host_.step(dt);
    }
  }

 private:
  /// One MeshShape is Jolt's fastest form for a level.
  void add_one_mesh(const Arena& arena) {
    JPH::TriangleList triangles;
    for (const auto& [a, b, c] : io::solid_triangles(arena.level)) {
      triangles.push_back({to_jolt(a), to_jolt(b), to_jolt(c)});
    }
    host_.add(JPH::MeshShapeSettings{triangles}.Create().Get(), JPH::RVec3::sZero());
  }

  /// Colliders that share a shape in the built-in world share one here too.
  void add_colliders(const Arena& arena) {
    std::unordered_map<const void*, JPH::ShapeRefC> shapes;
    std::vector<JPH::BodyID> bodies;
    for (const io::Part& part : arena.level.parts) {
      const Shape& shape = *arena.world.shape(part.collider.id);
      JPH::ShapeRefC& shared = shapes[&shape.data()];
      if (shared == nullptr) {
        shared = hosts::jolt_shape(shape).Get();
      }
      const bool moves = part.motion.moves();
      JPH::BodyCreationSettings settings{shared, to_jolt_position(part.collider.pose.position),
                                         to_jolt(part.collider.pose.rotation),
                                         moves ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static,
                                         moves ? JoltHost::moving : JoltHost::fixed};
      // A mesh has no mass of its own, and a body that moves must have one.
      settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
      settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
      bodies.push_back(host_.bodies().CreateBody(settings)->GetID());
      if (moves) {
        movers_.emplace_back(&part, bodies.back());
      }
    }
    const auto count = static_cast<int>(bodies.size());
    host_.bodies().AddBodiesFinalize(bodies.data(), count,
                                     host_.bodies().AddBodiesPrepare(bodies.data(), count),
                                     JPH::EActivation::Activate);
  }

  JoltHost host_;
  std::vector<std::pair<const io::Part*, JPH::BodyID>> movers_;
};

/// CharacterVirtual with ExtendedUpdate, and nothing that would slow it.
class JoltWalkers final : public Walkers {
 public:
  JoltWalkers(const Arena& arena, const Rig& rig) : level_{arena}, rig_{rig}, settings_{rig} {}

  void place(std::size_t who, Vec3 feet) override {
    characters_.resize(std::max(characters_.size(), who + 1));
    characters_[who] = settings_.make(level_.host(), feet);
  }

  void move_level(std::int64_t tick, double dt) override { level_.move(tick, dt); }

  void step(std::size_t who, const Command& command, double dt) override {
    JPH::CharacterVirtual& character = *characters_[who];
    // The velocity is that of the middle of the tick, so that the jump is as high as ours.
    double rise = character.GetLinearVelocity().GetY();
    const Vec3 ground =
        level_.has_movers() && grounded(who) ? from_jolt(character.GetGroundVelocity()) : Vec3{};
    if (grounded(who) && rise - ground.y < 0.1) {
      rise = ground.y + (command.jump ? rig_.jump_speed + rig_.gravity * dt / 2 : 0);
    }
    rise = std::max(rise - rig_.gravity * dt, -rig_.max_fall_speed);
    settings_.move(level_.host(), character, command.velocity + Vec3{ground.x, rise, ground.z}, dt);
  }

  [[nodiscard]] Vec3 feet(std::size_t who) const override {
    return from_jolt(characters_[who]->GetPosition());
  }
  [[nodiscard]] bool grounded(std::size_t who) const override { return on_ground(*characters_[who]); }

 private:
  JoltLevel level_;
  Rig rig_;
  JoltSettings settings_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

/// Surefoot's characters, through the adapter, in the same Jolt world that Jolt's own controller gets.
class OverJolt final : public Walkers {
 public:
  OverJolt(const Arena& arena, const Rig& rig, decltype(&motor_walkers) make)
      : level_{arena}, inner_{make(world_, rig)} {
    world_.update();
  }

  void place(std::size_t who, Vec3 feet) override { inner_->place(who, feet); }
  void move_level(std::int64_t tick, double dt) override {
    if (level_.has_movers()) {
      level_.move(tick, dt);
      world_.update();
    }
  }
  void step(std::size_t who, const Command& command, double dt) override { inner_->step(who, command, dt); }
  [[nodiscard]] Vec3 feet(std::size_t who) const override { return inner_->feet(who); }
  [[nodiscard]] bool grounded(std::size_t who) const override { return inner_->grounded(who); }

 private:
  JoltLevel level_;
  JoltWorld world_{level_.host().system(), JoltHost::moving};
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
