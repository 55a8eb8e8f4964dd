// Jolt's controller with every workaround that a game can add, for the hard cases.

#include "walkers/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

#include "mirror/jolt_mirror.hpp"

namespace surefoot::bench {
namespace {

/// A setting that helps in one case harms another, so each case uses the best of several tunings.
struct Tuning {
  /// All colliders as one static body, with enhanced edge removal, which works only within a body.
  bool merged = false;
  /// The game projects the velocity onto the ground, and reduces the step height to allow for the capsule's
  /// round bottom.
  bool corrected = false;
  /// The predictive contact distance (m).
  float predictive_distance = 0.1F;
  /// The bodies move before the character does, and not after.
  bool bodies_first = false;
};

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

class CarefulJolt final : public Walkers {
 public:
  CarefulJolt(const Arena& arena, const Rig& rig, const Tuning& tuning)
      : world_{&arena.world}, rig_{rig}, tuning_{tuning}, settings_{rig} {
    settings_.character.mEnhancedInternalEdgeRemoval = tuning.merged;
    settings_.character.mPredictiveContactDistance = tuning.predictive_distance;
    // Jolt's snap distance does not allow for the slope, so it is increased.
    settings_.update.mStickToFloorStepDown = {0, -0.75F, 0};
    if (tuning.corrected) {
      const double foot = rig.motor.hull.radius * (1 - sin_cos_degrees(rig.motor.settings.slope_limit).cos);
      settings_.update.mWalkStairsStepUp -= {0, single(foot), 0};
    }
    mirror_.follow(arena.world);
    if (tuning.merged) {
      merge();
    }
  }

  void place(std::size_t /*who*/, Vec3 feet) override {
    character_ = settings_.make(mirror_.host(), feet);
    character_->SetListener(&brake_);
  }

  void step(std::size_t /*who*/, const Command& command, double dt) override {
    if (!tuning_.merged && world_->may_have_movers()) {
      drive_movers(dt);
      character_->UpdateGroundVelocity();
    }
    Vec3 velocity = command.velocity + Vec3{0, character_->GetLinearVelocity().GetY(), 0};
    jumping_ = jumping_ && velocity.y > 0 && !touches_ceiling();
    if (on_ground(*character_) && !jumping_) {
      jumping_ = command.jump;
      // The velocity is that of the middle of the tick, so that the jump is as high as ours.
      velocity.y = jumping_ ? rig_.jump_speed + rig_.gravity * dt / 2 : climb(command.velocity);
      velocity += from_jolt(character_->GetGroundVelocity());
    } else if (!jumping_) {
      velocity.y = std::min(velocity.y, 0.0);
    }
    velocity.y = std::max(velocity.y - rig_.gravity * dt, -rig_.max_fall_speed);
    brake_.on = command.velocity == Vec3{} && on_ground(*character_);
    settings_.move(mirror_.host(), *character_, velocity, dt);
  }

  [[nodiscard]] Vec3 feet(std::size_t /*who*/) const override { return from_jolt(character_->GetPosition()); }
  [[nodiscard]] bool grounded(std::size_t /*who*/) const override { return on_ground(*character_); }

 private:
  [[nodiscard]] double climb(Vec3 velocity) const {
    const Vec3 normal = from_jolt(character_->GetGroundNormal());
    return tuning_.corrected && normal.y > 0.5 ? -dot(velocity, normal) / normal.y : 0;
  }

  [[nodiscard]] bool touches_ceiling() const {
    const auto& contacts = character_->GetActiveContacts();
    return std::any_of(contacts.begin(), contacts.end(), [](const auto& contact) {
      return contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F;
    });
  }

  void merge() {
    JPH::BodyInterface& bodies = mirror_.host().bodies();
    JPH::StaticCompoundShapeSettings whole;
    for (const ColliderId id : world_->ids()) {
      const Pose& pose = world_->collider(id)->pose;
      whole.AddShape(to_jolt(pose.position), to_jolt(pose.rotation), bodies.GetShape(JoltWorld::body_of(id)));
    }
    mirror_.follow(World{});
    mirror_.host().add(whole.Create().Get(), JPH::RVec3::sZero());
  }

  /// Gives each mover the velocity of its move in this tick.
  void drive_movers(double dt) {
    mirror_.follow(*world_);
    JPH::BodyInterface& bodies = mirror_.host().bodies();
    for (const ColliderId id : world_->ids()) {
      const JPH::BodyID body = JoltWorld::body_of(id);
      const auto put = [&](const Pose& pose) {
        bodies.SetPositionAndRotation(body, to_jolt_position(pose.position), to_jolt(pose.rotation),
                                      JPH::EActivation::Activate);
      };
      if (const Collider& mover = *world_->collider(id); mover.moved) {
        put(mover.previous_pose);
        bodies.MoveKinematic(body, to_jolt_position(mover.pose.position), to_jolt(mover.pose.rotation),
                             single(dt));
        put(tuning_.bodies_first ? mover.pose : mover.previous_pose);
      }
    }
  }

  hosts::JoltMirror mirror_;
  const World* world_;
  Rig rig_;
  Tuning tuning_;
  JoltSettings settings_;
  Brake brake_;
  JPH::Ref<JPH::CharacterVirtual> character_;
  bool jumping_ = false;
};

}  // namespace

std::vector<Contender::Make> careful_jolts() {
  std::vector<Contender::Make> all;
  for (const Tuning tuning : {Tuning{}, Tuning{.merged = true}, Tuning{.merged = true, .corrected = true},
                              Tuning{.merged = true, .predictive_distance = 0.01F},
                              Tuning{.predictive_distance = 1.5F}, Tuning{.bodies_first = true}}) {
    all.emplace_back([tuning](const Arena& arena, const Rig& rig) {
      return std::make_unique<CarefulJolt>(arena, rig, tuning);
    });
  }
  return all;
}

}  // namespace surefoot::bench
