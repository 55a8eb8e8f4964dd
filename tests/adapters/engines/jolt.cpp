#include "surefoot/adapters/jolt.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <gtest/gtest.h>

#include "adapters/game.hpp"
#include "hosts/jolt_host.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::test {
namespace {

using hosts::JoltHost;
using Settings = JPH::Ref<JPH::ShapeSettings>;

Settings box(float x, float y, float z) { return new JPH::BoxShapeSettings{{x, y, z}}; }

/// Its centre of mass is well off its origin.
Settings lopsided_hull() {
  JPH::Array<JPH::Vec3> points;
  for (int corner = 0; corner < 8; ++corner) {
    points.emplace_back((corner & 1) != 0 ? 1 : -4, (corner & 2) != 0 ? 1 : -3, (corner & 4) != 0 ? 1 : -2);
  }
  return new JPH::ConvexHullShapeSettings{points};
}

Settings compound(JPH::CompoundShapeSettings* parts) {
  parts->AddShape({0, 0, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), JPH::JPH_PI / 2), box(1, 1, 2));
  parts->AddShape({-9, 0, 0}, JPH::Quat::sIdentity(), new JPH::SphereShapeSettings{2});
  parts->AddShape({0, 2, 0}, JPH::Quat::sIdentity(), new JPH::EmptyShapeSettings);
  return parts;
}

/// Its top is one face of 118 triangles.
Settings prism() {
  JPH::Array<JPH::Vec3> points;
  for (int side = 0; side < 120; ++side) {
    const SinCos turn = sin_cos_degrees(3.0 * side);
    points.push_back(to_jolt(Vec3{10 * turn.cos - 9, 1, 10 * turn.sin}));
    points.push_back(to_jolt(Vec3{10 * turn.cos - 9, -2, 10 * turn.sin}));
  }
  return new JPH::ConvexHullShapeSettings{points, 0};
}

Settings height_field(std::uint32_t block_size) {
  const std::uint32_t side = 4 * block_size;
  const std::vector<float> heights(std::size_t{side} * side, 0.5F);
  auto* field = new JPH::HeightFieldShapeSettings{heights.data(), {-3.5F, 0, -3.5F}, {1, 2, 1}, side};
  field->mBlockSize = block_size;
  field->mMinHeightValue = 0;
  return field;
}

Settings mesh(float height) {
  return new JPH::MeshShapeSettings{{{JPH::Vec3{-4, height, -4}, {0, height, 4}, {4, height, -4}}}};
}

class JoltGame final : public Game {
 public:
  EngineWorld& world() override { return world_; }
  void step(double dt) override { host_.step(dt); }
  void describe_all(std::function<void(Collider&)> describe) override {
    world_.describe = [describe](const JPH::Body&, Collider& collider) { describe(collider); };
  }

  ColliderId add(const BoxBody& body) override {
    using Kind = BoxBody::Kind;
    const JPH::Ref<JPH::Shape> shape = new JPH::BoxShape{to_jolt(body.half)};
    const JPH::RVec3 centre = to_jolt_position(body.centre);
    const bool is_sensor = body.kind == Kind::sensor || body.kind == Kind::moving_sensor;
    if (body.kind == Kind::kinematic || is_sensor) {
      JPH::BodyCreationSettings settings{shape, centre, JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic,
                                         JoltHost::moving};
      settings.mIsSensor = is_sensor;
      return JoltWorld::id_of(host_.add(settings));
    }
    const JPH::BodyID id = host_.add(shape, centre, static_cast<float>(body.mass));
    if (body.kind == Kind::debris) {
      host_.bodies().SetObjectLayer(id, JoltHost::debris);
    } else if (body.kind == Kind::see_saw) {
      JPH::HingeConstraintSettings hinge;
      hinge.mPoint1 = hinge.mPoint2 = centre;
      hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisX();
      hinge.mNormalAxis1 = hinge.mNormalAxis2 = JPH::Vec3::sAxisY();
      host_.system().AddConstraint(host_.bodies().CreateConstraint(&hinge, {}, id));
    }
    return JoltWorld::id_of(id);
  }

  std::vector<Specimen> specimens() override {
    const auto specimen = [this](const char* name, const Settings& shape, bool solid = true) {
      const auto add = [this, shape](Vec3 at) {
        return JoltWorld::id_of(host_.add(shape->Create().Get(), to_jolt_position(at)));
      };
      return Specimen{name, add, solid};
    };
    const JPH::Quat lying = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2);
    return {
        specimen("box", box(1, 1, 2)),
        specimen("sphere", new JPH::SphereShapeSettings{1}),
        specimen(
            "capsule",
            new JPH::RotatedTranslatedShapeSettings{{0, 0, 1}, lying, new JPH::CapsuleShapeSettings{2, 1}}),
        specimen("tapered capsule",
                 new JPH::RotatedTranslatedShapeSettings{
                     {0, -1, 0}, JPH::Quat::sIdentity(), new JPH::TaperedCapsuleShapeSettings{1, 1, 0.5F}}),
        specimen("cylinder", new JPH::CylinderShapeSettings{1, 1}),
        specimen("tapered cylinder", new JPH::TaperedCylinderShapeSettings{1, 0.5F, 1}, false),
        specimen("hull with a large face", prism()),
        specimen("convex hull", lopsided_hull()),
        specimen("static compound", compound(new JPH::StaticCompoundShapeSettings)),
        specimen("mutable compound", compound(new JPH::MutableCompoundShapeSettings)),
        specimen("scaled", new JPH::ScaledShapeSettings{box(2, 4, 1), {-0.5F, 0.25F, 2}}),
        specimen("offset centre of mass", new JPH::OffsetCenterOfMassShapeSettings{{3, 2, 1}, box(1, 1, 2)}),
        specimen("mesh", mesh(1), false),
        specimen("mirrored mesh", new JPH::ScaledShapeSettings{mesh(0.5F), {-1, 2, 1}}, false),
        specimen("height field, blocks of 2", height_field(2), false),
        specimen("height field, blocks of 5", height_field(5), false),
        specimen("height field, blocks of 6", height_field(6), false),
        specimen("height field, blocks of 7", height_field(7), false),
        specimen("height field, blocks of 8", height_field(8), false),
        specimen("plane", new JPH::PlaneShapeSettings{{JPH::Vec3::sAxisY(), -1}}, false),
        specimen("triangle", new JPH::TriangleShapeSettings{{-4, 1, -4}, {0, 1, 4}, {4, 1, -4}}, false)};
  }

  std::function<void()> add_editable_terrain() override {
    const JPH::Ref<JPH::Shape> shape = height_field(2)->Create().Get();
    const JPH::BodyID id = host_.add(shape, JPH::RVec3::sZero());
    return [this, shape, id] {
      const std::vector<float> heights(64, 0.5F);
      static_cast<JPH::HeightFieldShape&>(*shape).SetHeights(0, 0, 8, 8, heights.data(), 8, host_.scratch());
      host_.bodies().NotifyShapeChanged(id, JPH::Vec3::sZero(), false, JPH::EActivation::DontActivate);
    };
  }

  void remove(ColliderId id) override {
    host_.bodies().RemoveBody(JoltWorld::body_of(id));
    host_.bodies().DestroyBody(JoltWorld::body_of(id));
  }
  ColliderId respawn(ColliderId id, const BoxBody& body) override {
    remove(id);
    return add(body);
  }
  void move(ColliderId id, const Pose& pose, double dt) override {
    host_.bodies().MoveKinematic(JoltWorld::body_of(id), to_jolt_position(pose.position),
                                 to_jolt(pose.rotation), static_cast<float>(dt));
  }
  Pose pose(ColliderId id) override {
    return {from_jolt(host_.bodies().GetPosition(JoltWorld::body_of(id))),
            from_jolt(host_.bodies().GetRotation(JoltWorld::body_of(id)))};
  }

  ColliderId place_proxy(const Hull& hull, Vec3 feet) override {
    if (!proxy_) {
      proxy_.emplace(world_, hull, feet);
    }
    proxy_->follow(hull, feet);
    return JoltWorld::id_of(proxy_->body());
  }
  std::optional<std::pair<ColliderId, Vec3>> ray(Vec3 from, Vec3 move) override {
    JPH::RayCastResult hit;
    if (!host_.system().GetNarrowPhaseQuery().CastRay({to_jolt_position(from), to_jolt(move)}, hit)) {
      return std::nullopt;
    }
    return std::pair{JoltWorld::id_of(hit.mBodyID), from + move * hit.mFraction};
  }

 private:
  JoltHost host_;
  JoltWorld world_{host_.system(), JoltHost::moving};
  std::optional<JoltWorld::Proxy> proxy_;
};

TEST(JoltSoftBody, IsNotMet) {
  JoltHost host;
  host.add(box(4, 1, 4)->Create().Get(), {0, -1, 0});
  const JPH::BodyID jelly =
      host.bodies().CreateAndAddSoftBody({JPH::SoftBodySharedSettings::sCreateCube(3, 1),
                                          {0, 1.5F, 0},
                                          JPH::Quat::sIdentity(),
                                          JoltHost::moving},
                                         JPH::EActivation::Activate);
  JPH::RayCastResult own;
  ASSERT_TRUE(host.system().GetNarrowPhaseQuery().CastRay({{0.1F, 5, 0.2F}, {0, -10, 0}}, own));
  ASSERT_EQ(own.mBodyID, jelly);
  const JoltWorld world{host.system(), JoltHost::moving};
  const auto hit = Probe{world, {}}.ray({0.1, 5, 0.2}, {0, -10, 0});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction, 0.5, 1e-5) << "the floor under it";
}

// MSVC's build does not include jolt_assertions.hpp, and a Jolt with its own assertions words them otherwise.
#if !defined(_MSC_VER) && !defined(JPH_ENABLE_ASSERTS)
TEST(JoltAssertionsDeathTest, AreOnInTheseTests) {
  const ColliderId crowd_member = JPH::BodyID::cBroadPhaseBit | 1U;
  EXPECT_TRUE(JoltWorld::body_of(crowd_member).IsInvalid());
  EXPECT_DEATH(static_cast<void>(JPH::BodyID{crowd_member}), "cBroadPhaseBit");

  // This one fails inside the adapter, which shows that its copy with assertions is the one that was linked.
  JoltHost host;
  JoltWorld world{host.system(), JoltHost::moving};
  EXPECT_DEATH(JoltWorld::Proxy(world, Hull{HullShape::box, -1, 2}, Vec3{}), "inHalfExtent");
}
#endif

}  // namespace

/// A physics system always uses the quad tree.
std::vector<Engine> jolt_engines() {
  return {{"Jolt", [] { return std::make_unique<JoltGame>(); }}};
}

}  // namespace surefoot::test
