#pragma once

#include "hosts/jolt_host.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include "surefoot/adapters/jolt.hpp"
#include "walkers/walkers.hpp"

namespace surefoot::bench {

inline float single(double value) { return static_cast<float>(value); }

inline bool on_ground(const JPH::CharacterVirtual& character) {
  return character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

/// The rig as Jolt settings. The padding is subtracted from the capsule, so that the two together fill the
/// rig's hull.
struct JoltSettings {
  JPH::CharacterVirtualSettings character;
  JPH::CharacterVirtual::ExtendedUpdateSettings update;
  JPH::Vec3 gravity;

  explicit JoltSettings(const Rig& rig) : gravity{0, -single(rig.gravity), 0} {
    const Hull& hull = rig.motor.hull;
    const MotorSettings& motor = rig.motor.settings;
    const float padding = character.mCharacterPadding;
    character.mShape =
        new JPH::CapsuleShape{single(hull.height / 2 - hull.radius), single(hull.radius) - padding};
    // An offset costs nothing, unlike a RotatedTranslatedShape.
    character.mShapeOffset = {0, single(hull.height / 2) - padding, 0};
    character.mSupportingVolume = {JPH::Vec3::sAxisY(), -single(hull.radius)};
    character.mMaxSlopeAngle = JPH::DegreesToRadians(single(motor.slope_limit));
    update.mWalkStairsStepUp = {0, single(motor.step_height), 0};
    update.mStickToFloorStepDown = {0, -single(motor.snap_distance), 0};
  }

  [[nodiscard]] JPH::Ref<JPH::CharacterVirtual> make(hosts::JoltHost& host, Vec3 feet) const {
    return new JPH::CharacterVirtual{&character, to_jolt_position(feet), JPH::Quat::sIdentity(),
                                     &host.system()};
  }

  void move(hosts::JoltHost& host, JPH::CharacterVirtual& mover, Vec3 velocity, double dt) const {
    mover.SetLinearVelocity(to_jolt(velocity));
    mover.ExtendedUpdate(single(dt), gravity, update, {}, {}, {}, {}, host.scratch());
  }
};

std::vector<Contender::Make> careful_jolts();

}  // namespace surefoot::bench
