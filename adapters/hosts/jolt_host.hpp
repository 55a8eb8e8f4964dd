#pragma once

// Jolt.h must be included before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

namespace surefoot::hosts {

/// A stand-in for a game's Jolt set-up, for the examples, tests and benchmark. It does not depend on
/// Surefoot.
class JoltHost {
  /// Registers Jolt's allocator and types once, before any other Jolt object is created.
  struct Library {
    Library() {
      if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
      }
    }
  };

 public:
  /// Debris collides only with the static layer.
  enum Layer : JPH::ObjectLayer { fixed, moving, debris, layer_count };

  explicit JoltHost(JPH::uint max_bodies = 4096) {
    for (const Layer layer : {fixed, moving, debris}) {
      trees_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer == fixed ? 0 : 1));
    }
    pairs_.EnableCollision(moving, fixed);
    pairs_.EnableCollision(moving, moving);
    pairs_.EnableCollision(debris, fixed);
    tree_filter_.emplace(trees_, 2, pairs_, layer_count);
    system_.Init(max_bodies, 0, 4096, 4096, trees_, *tree_filter_, pairs_);
  }

  JPH::PhysicsSystem& system() { return system_; }
  JPH::BodyInterface& bodies() { return system_.GetBodyInterface(); }
  JPH::TempAllocator& scratch() { return scratch_; }

  JPH::BodyID add(const JPH::BodyCreationSettings& settings) {
    return bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
  }

  /// Adds a body, which is dynamic if it has a mass (kg), and otherwise static.
  JPH::BodyID add(const JPH::Shape* shape, JPH::RVec3Arg position, float mass = 0) {
    JPH::BodyCreationSettings settings{shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                       fixed};
    settings.mFriction = 0.5F;
    if (mass > 0) {
      settings.mMotionType = JPH::EMotionType::Dynamic;
      settings.mObjectLayer = moving;
      settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      settings.mMassPropertiesOverride.mMass = mass;
    }
    return add(settings);
  }

  void step(double dt) { system_.Update(static_cast<float>(dt), 1, &scratch_, &jobs_); }

 private:
  Library library_;
  JPH::BroadPhaseLayerInterfaceTable trees_{layer_count, 2};
  JPH::ObjectLayerPairFilterTable pairs_{layer_count};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter_;
  JPH::TempAllocatorImpl scratch_{16 << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
};

}  // namespace surefoot::hosts
