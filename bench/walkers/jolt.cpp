#include "mirror/jolt_mirror.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <algorithm>

#include "walkers/walkers.hpp"

namespace surefoot::bench {
namespace {

using hosts::JoltHost;

float single(double value) { return static_cast<float>(value); }

/// The whole level as one MeshShape, which is Jolt's fastest form for it.
void add_level(JoltHost& host, const Arena& arena) {
  JPH::TriangleList triangles;
  for (const auto& [a, b, c] : io::solid_triangles(arena.level)) {
    triangles.push_back({to_jolt(a), to_jolt(b), to_jolt(c)});
  }
  host.add(JPH::MeshShapeSettings{triangles}.Create().Get(), JPH::RVec3::sZero());
  host.system().OptimizeBroadPhase();
}

/// Keeps an idle character from sliding down a walkable slope, which Jolt leaves to the game.
class Brake final : public JPH::CharacterContactListener {
 public:
  bool on = false;

  // NOLINTNEXTLINE(readability-identifier-naming)
  void OnContactSolve(const JPH::CharacterVirtual* character, const JPH::BodyID& /*body*/,
                      const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg normal,
                      JPH::Vec3Arg surface_velocity, const JPH::PhysicsMaterial* /*material*/,
                      JPH::Vec3Arg /*velocity*/, JPH::Vec3& new_velocity) override {
    if (on && surface_velocity.IsNearZero() && !character->IsSlopeTooSteep(normal)) {
      new_velocity = JPH::Vec3::sZero();
    }
  }
};

/// CharacterVirtual with ExtendedUpdate. Its padding is taken off its capsule, so that it fills the rig's
/// hull.
class JoltWalkers final : public Walkers {
 public:
  JoltWalkers(const Arena& arena, const Rig& rig, bool careful)
      : world_{&arena.world}, rig_{rig}, careful_{careful} {
    const Hull& hull = rig.motor.hull;
    const MotorSettings& motor = rig.motor.settings;
    const float padding = settings_.mCharacterPadding;
    // An offset costs nothing, unlike a RotatedTranslatedShape.
    settings_.mShape =
        new JPH::CapsuleShape{single(hull.height / 2 - hull.radius), single(hull.radius) - padding};
    settings_.mShapeOffset = {0, single(hull.height / 2) - padding, 0};
    settings_.mSupportingVolume = {JPH::Vec3::sAxisY(), -single(hull.radius)};
    settings_.mMaxSlopeAngle = JPH::DegreesToRadians(single(motor.slope_limit));
    settings_.mEnhancedInternalEdgeRemoval = careful;
    update_.mWalkStairsStepUp = {0, single(motor.step_height), 0};
    update_.mStickToFloorStepDown = {0, -single(motor.snap_distance), 0};
    if (careful) {
      // Its snap has no allowance for the slope, so it gets its own default, which is longer.
      update_.mStickToFloorStepDown = JPH::CharacterVirtual::ExtendedUpdateSettings{}.mStickToFloorStepDown;
      mirror_.follow(arena.world);
    } else {
      add_level(mirror_.host(), arena);
    }
  }

  void place(std::size_t who, Vec3 feet) override {
    characters_.resize(std::max(characters_.size(), who + 1));
    characters_[who] = new JPH::CharacterVirtual{&settings_, to_jolt_position(feet), JPH::Quat::sIdentity(),
                                                 &mirror_.host().system()};
    characters_[who]->SetListener(careful_ ? &brake_ : nullptr);
  }

  void step(std::size_t who, const Command& command, double dt) override {
    JPH::CharacterVirtual& character = *characters_[who];
    Vec3 ground;
    if (careful_ && world_->may_have_movers()) {
      start_movers(dt);
      character.UpdateGroundVelocity();
      ground = grounded(who) ? from_jolt(character.GetGroundVelocity()) : Vec3{};
    }
    // The velocity is that of the middle of the tick, so that the jump is as high as ours.
    double rise = character.GetLinearVelocity().GetY();
    if (grounded(who) && (rise - ground.y < 0.1 || (careful_ && !airborne_))) {
      rise = ground.y + (command.jump ? rig_.jump_speed + rig_.gravity * dt / 2 : 0);
      airborne_ = command.jump;
    } else if (careful_ && rise > 0 && touches_ceiling(character)) {
      rise = 0;
    }
    rise = std::max(rise - rig_.gravity * dt, -rig_.max_fall_speed);
    brake_.on = command.velocity == Vec3{} && grounded(who);
    character.SetLinearVelocity(to_jolt(command.velocity + Vec3{ground.x, rise, ground.z}));
    character.ExtendedUpdate(single(dt), to_jolt(Vec3{0, -rig_.gravity, 0}), update_, {}, {}, {}, {},
                             mirror_.host().scratch());
  }

  [[nodiscard]] Vec3 feet(std::size_t who) const override {
    return from_jolt(characters_[who]->GetPosition());
  }
  [[nodiscard]] bool grounded(std::size_t who) const override {
    return characters_[who]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
  }

 private:
  static bool touches_ceiling(const JPH::CharacterVirtual& character) {
    const auto& contacts = character.GetActiveContacts();
    return std::any_of(contacts.begin(), contacts.end(), [](const auto& contact) {
      return contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F;
    });
  }

  /// Jolt's controller moves before the bodies do: each is at the start of its move, with the velocity for
  /// it.
  void start_movers(double dt) {
    mirror_.follow(*world_);
    JPH::BodyInterface& bodies = mirror_.host().bodies();
    for (const ColliderId id : world_->ids()) {
      if (const Collider& mover = *world_->collider(id); mover.moved) {
        bodies.SetPositionAndRotation(JoltWorld::body_of(id), to_jolt_position(mover.previous_pose.position),
                                      to_jolt(mover.previous_pose.rotation), JPH::EActivation::Activate);
        bodies.MoveKinematic(JoltWorld::body_of(id), to_jolt_position(mover.pose.position),
                             to_jolt(mover.pose.rotation), single(dt));
      }
    }
  }

  hosts::JoltMirror mirror_;
  const World* world_;
  Rig rig_;
  /// With one character only.
  bool careful_;
  /// Since a jump. Otherwise a lift that turns downward would look like one.
  bool airborne_ = false;
  Brake brake_;
  JPH::CharacterVirtualSettings settings_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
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

Contender::Make own_controller(bool careful) {
  return [careful](const Arena& arena, const Rig& rig) {
    return std::make_unique<JoltWalkers>(arena, rig, careful);
  };
}

Contender::Make over_jolt(decltype(&motor_walkers) make) {
  return [make](const Arena& arena, const Rig& rig) { return std::make_unique<OverJolt>(arena, rig, make); };
}

}  // namespace

Contender jolt_contender() { return {"jolt", own_controller(false), build_mesh, own_controller(true)}; }
Contender motor_over_jolt_contender() { return {"motor_over_jolt", over_jolt(motor_walkers)}; }
Contender character_over_jolt_contender() { return {"character_over_jolt", over_jolt(character_walkers)}; }

}  // namespace surefoot::bench
