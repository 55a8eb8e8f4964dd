#include "surefoot/adapters/bullet.hpp"

#include <BulletCollision/CollisionShapes/btBox2dShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btMultimaterialTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSdfCollisionShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletSoftBody/btSoftBody.h>
#include <gtest/gtest.h>

#include <cstring>

#include "adapters/game.hpp"
#include "hosts/bullet_host.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::test {
namespace {

btVector3 vec(double x, double y, double z) { return to_bullet(Vec3{x, y, z}); }

class BulletGame final : public Game {
 public:
  /// `recycles`: a body that is respawned keeps its address.
  BulletGame(std::unique_ptr<btBroadphaseInterface> broadphase, bool recycles)
      : host_{std::move(broadphase)}, recycles_{recycles} {}

  EngineWorld& world() override { return world_; }
  void step(double dt) override { host_.step(dt); }
  void describe_all(std::function<void(Collider&)> describe) override {
    world_.describe = [describe](const btCollisionObject&, Collider& collider) { describe(collider); };
  }

  ColliderId add(const BoxBody& box) override {
    using Kind = BoxBody::Kind;
    btRigidBody& body = host_.make_body(host_.make<btBoxShape>(to_bullet(box.half)),
                                        to_bullet(Pose{box.centre}), static_cast<btScalar>(box.mass));
    if (box.kind == Kind::kinematic || box.kind == Kind::moving_sensor) {
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setActivationState(DISABLE_DEACTIVATION);
    }
    if (box.kind == Kind::sensor || box.kind == Kind::moving_sensor) {
      body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    if (box.kind == Kind::debris) {
      host_.world().addRigidBody(&body, btBroadphaseProxy::DebrisFilter, btBroadphaseProxy::StaticFilter);
    } else {
      host_.world().addRigidBody(&body);
    }
    if (box.kind == Kind::see_saw) {
      host_.world().addConstraint(&host_.make<btHingeConstraint>(body, vec(0, 0, 0), vec(1, 0, 0)));
    }
    return BulletWorld::id_of(body);
  }

  std::vector<Specimen> specimens() override {
    const auto specimen = [this](const char* name, btCollisionShape& shape, bool solid = true) {
      const auto add = [this, &shape](Vec3 at) {
        return BulletWorld::id_of(host_.add(shape, to_bullet(at)));
      };
      return Specimen{name, add, solid};
    };
    const std::array centres{vec(0, 0, 0), vec(0, -3, 0)};
    const std::array<btScalar, 2> radii{1, 1};
    auto& ball = host_.make<btSphereShape>(btScalar{0.5});
    auto& scaled = host_.make<btBoxShape>(vec(2, 4, 1));
    scaled.setLocalScaling(vec(0.5, 0.25, 2));
    return {
        specimen("box", host_.make<btBoxShape>(vec(1, 1, 2))),
        specimen("scaled box", scaled),
        specimen("sphere", host_.make<btSphereShape>(btScalar{1})),
        specimen("capsule", host_.make<btCapsuleShapeZ>(btScalar{1}, btScalar{3})),
        specimen("upright capsule", host_.make<btCapsuleShape>(btScalar{0.5}, btScalar{1}), false),
        specimen("capsule along X", host_.make<btCapsuleShapeX>(btScalar{1}, btScalar{3}), false),
        specimen("cylinder along X", host_.make<btCylinderShapeX>(vec(2, 1, 1)), false),
        specimen("cylinder", host_.make<btCylinderShape>(vec(1, 1, 1))),
        specimen("lying cylinder", host_.make<btCylinderShapeZ>(vec(1, 1, 2))),
        specimen("cone", host_.make<btConeShape>(btScalar{3}, btScalar{2}), false),
        specimen("cone along X", stood_up(host_.make<btConeShapeX>(btScalar{3}, btScalar{2}), {1, 0, 0}),
                 false),
        specimen("cone along Z", stood_up(host_.make<btConeShapeZ>(btScalar{3}, btScalar{2}), {0, 0, 1}),
                 false),
        specimen("spheres", host_.make<btMultiSphereShape>(centres.data(), radii.data(), 2)),
        specimen("convex hull", hull()),
        specimen("scaled convex hull", host_.make<btUniformScalingShape>(&hull(0.5), btScalar{2})),
        specimen("2D convex hull", host_.make<btConvex2dShape>(&hull())),
        specimen("2D box", host_.make<btBox2dShape>(vec(1, 1, 2))),
        specimen("point cloud", host_.make<btConvexPointCloudShape>(cloud_.data(), 8, vec(1, 1, 1))),
        specimen("convex triangles", host_.make<btConvexTriangleMeshShape>(&box_triangles())),
        specimen("Minkowski sum", host_.make<btMinkowskiSumShape>(&ball, &ball)),
        specimen("tetrahedron",
                 host_.make<btBU_Simplex1to4>(vec(-4, 1, -4), vec(0, 1, 4), vec(4, 1, -4), vec(0, -3, 0)),
                 false),
        specimen("triangle", host_.make<btTriangleShape>(vec(-4, 1, -4), vec(0, 1, 4), vec(4, 1, -4)), false),
        specimen("compound", compound()),
        specimen("GImpact compound", gimpact_compound()),
        specimen("GImpact mesh", gimpact_mesh(), false),
        specimen("multimaterial mesh", host_.make<btMultimaterialTriangleMeshShape>(&box_triangles(), true),
                 false),
        specimen("mesh", mesh(1), false),
        specimen("scaled mesh", host_.make<btScaledBvhTriangleMeshShape>(&mesh(0.5), vec(-1, 2, 1)), false),
        specimen("height field", terrain(), false),
        specimen("height field with Z up", stood_up(terrain(2), {0, 0, 1}), false),
        specimen("plane", host_.make<btStaticPlaneShape>(vec(0, 1, 0), btScalar{1}), false)};
  }

  std::function<void()> add_editable_terrain() override {
    host_.add(terrain(), {0, 0, 0});
    return [this] { std::fill(heights_.begin(), heights_.end(), 0.5F); };
  }

  ColliderId respawn(ColliderId id, const BoxBody& box) override {
    btRigidBody& body = *btRigidBody::upcast(world_.object_of(id));
    host_.world().removeRigidBody(&body);
    if (!recycles_) {
      return add(box);
    }
    body.setCenterOfMassTransform(to_bullet(Pose{box.centre}));
    host_.world().addRigidBody(&body);
    return BulletWorld::id_of(body);
  }
  void remove(ColliderId id) override { host_.world().removeCollisionObject(world_.object_of(id)); }
  void move(ColliderId id, const Pose& pose, double /*dt*/) override {
    world_.object_of(id)->setWorldTransform(to_bullet(pose));
  }
  Pose pose(ColliderId id) override { return from_bullet(world_.object_of(id)->getWorldTransform()); }

  ColliderId place_proxy(const Hull& hull, Vec3 feet) override {
    if (!proxy_) {
      proxy_.emplace(world_, hull, feet);
    }
    proxy_->follow(hull, feet);
    return BulletWorld::id_of(proxy_->body());
  }
  std::optional<std::pair<ColliderId, Vec3>> ray(Vec3 from, Vec3 move) override {
    btCollisionWorld::ClosestRayResultCallback hit{to_bullet(from), to_bullet(from + move)};
    host_.world().rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    if (!hit.hasHit()) {
      return std::nullopt;
    }
    return std::pair{BulletWorld::id_of(*hit.m_collisionObject), from_bullet(hit.m_hitPointWorld)};
  }

 private:
  /// Of a box whose centre is well off its origin.
  static std::vector<btVector3> corners(double scale) {
    std::vector<btVector3> points(8);
    for (std::size_t corner = 0; corner < 8; ++corner) {
      points[corner] = vec((corner & 1U) != 0 ? scale : -4 * scale, (corner & 2U) != 0 ? scale : -3 * scale,
                           (corner & 4U) != 0 ? scale : -2 * scale);
    }
    return points;
  }

  btConvexShape& hull(double scale = 1) {
    auto& shape = host_.make<btConvexHullShape>();
    for (const btVector3& corner : corners(scale)) {
      shape.addPoint(corner);
    }
    return shape;
  }

  /// The top and the bottom of that box.
  btTriangleMesh& box_triangles() {
    auto& triangles = host_.make<btTriangleMesh>();
    for (const std::size_t first : {0U, 2U}) {
      triangles.addTriangle(cloud_[first], cloud_[first + 4], cloud_[first + 5]);
      triangles.addTriangle(cloud_[first], cloud_[first + 5], cloud_[first + 1]);
    }
    return triangles;
  }

  btCollisionShape& gimpact_mesh() {
    auto& shape = host_.make<btGImpactMeshShape>(&box_triangles());
    shape.updateBound();
    return shape;
  }

  btCollisionShape& gimpact_compound() {
    auto& shape = host_.make<btGImpactCompoundShape>();
    shape.addChildShape(to_bullet(Pose{{0, -1, 0}}), &host_.make<btBoxShape>(vec(1, 2, 2)));
    shape.updateBound();
    return shape;
  }

  btCollisionShape& terrain(int up_axis = 1) {
    return host_.make<btHeightfieldTerrainShape>(8, 8, heights_.data(), btScalar{-1}, btScalar{1}, up_axis,
                                                 false);
  }

  /// The shape, turned so that its own `up` is +Y.
  btCollisionShape& stood_up(btCollisionShape& child, Vec3 up) {
    auto& shape = host_.make<btCompoundShape>();
    shape.addChildShape(to_bullet(Pose{{}, rotation_between(up, {0, 1, 0})}), &child);
    return shape;
  }

  btCollisionShape& compound() {
    auto& shape = host_.make<btCompoundShape>();
    shape.addChildShape(to_bullet(Pose{{-1, 0, 0}, rotation_about({0, 0, 1}, 90)}),
                        &host_.make<btBoxShape>(vec(1, 2, 2)));
    shape.addChildShape(to_bullet(Pose{{0, 2, 0}}), &host_.make<btEmptyShape>());
    shape.addChildShape(to_bullet(Pose{{-9, 0, 0}}), &hull());
    return shape;
  }

  btBvhTriangleMeshShape& mesh(double height) {
    auto& triangles = host_.make<btTriangleMesh>();
    triangles.addTriangle(vec(-4, height, -4), vec(0, height, 4), vec(4, height, -4));
    return host_.make<btBvhTriangleMeshShape>(&triangles, true);
  }

  std::vector<float> heights_ = std::vector<float>(64, 1);
  std::vector<btVector3> cloud_ = corners(1);
  hosts::BulletHost host_;
  bool recycles_;
  BulletWorld world_{host_.world()};
  std::optional<BulletWorld::Proxy> proxy_;
};

/// Tells when a reader is about to let go of it.
struct WatchedMesh final : btTriangleMesh {
  void unLockReadOnlyVertexBase(int /*part*/) const override { on_unlock(); }
  std::function<void()> on_unlock = [] {};
};

// A race shows only by luck, so this checks its cause.
TEST(BulletGImpact, IsReadWithoutChangingItsLockCount) {
  hosts::BulletHost host;
  auto& mesh = host.make<WatchedMesh>();
  mesh.addTriangle(vec(-4, 1, -4), vec(0, 1, 4), vec(4, 1, -4));
  auto& shape = host.make<btGImpactMeshShape>(&mesh);
  shape.updateBound();
  host.add(shape, {0, 0, 0});
  const BulletWorld world{host.world()};
  const int& count = shape.getMeshPart(0)->getTrimeshPrimitiveManager()->m_lock_count;
  const int before = count;
  std::vector<int> while_reading;
  mesh.on_unlock = [&] { while_reading.push_back(count); };
  EXPECT_TRUE((Probe{world, {}}.ray({0, 2, 0}, {0, -2, 0})));
  mesh.on_unlock = [] {};
  ASSERT_FALSE(while_reading.empty());
  EXPECT_EQ(while_reading, std::vector(while_reading.size(), before));
}

TEST(BulletSoftBody, IsNotMet) {
  btSoftBodyWorldInfo surroundings;
  hosts::BulletHost host;
  host.add(host.make<btBoxShape>(vec(4, 1, 4)), {0, -1, 0});
  const std::array corners{vec(-4, 1, -4), vec(0, 1, 4), vec(4, 1, -4)};
  auto& cloth = host.make<btSoftBody>(&surroundings, 3, corners.data(), nullptr);
  cloth.appendFace(0, 1, 2);
  host.world().addCollisionObject(&cloth);
  const BulletWorld world{host.world()};
  const auto hit = Probe{world, {}}.ray({0, 5, 0}, {0, -10, 0});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction, 0.5, 1e-5) << "the floor under it";
}

TEST(BulletDistanceField, IsNotMet) {
  hosts::BulletHost host;
  host.add(host.make<btBoxShape>(vec(4, 1, 4)), {0, -1, 0});
  // The smallest field that Bullet loads: its box, then zero for every size and count.
  const std::array<double, 6> box{-1, 0, -1, 1, 2, 1};
  std::array<char, 148> bytes{};
  std::memcpy(bytes.data(), box.data(), sizeof box);
  auto& field = host.make<btSdfCollisionShape>();
  ASSERT_TRUE(field.initializeSDF(bytes.data(), static_cast<int>(bytes.size())));
  host.add(field, {0, 0, 0});
  const BulletWorld world{host.world()};
  const auto hit = Probe{world, {}}.ray({0, 5, 0}, {0, -10, 0});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction, 0.5, 1e-5) << "the floor under it";
}

}  // namespace

std::vector<Engine> bullet_engines() {
  static const btVector3 corner = vec(500, 500, 500);
  constexpr unsigned short capacity = 64;
  const auto engine = [](const char* name, bool recycles, auto make_broadphase) {
    return Engine{name, [=] { return std::make_unique<BulletGame>(make_broadphase(), recycles); }};
  };
  return {engine("Bullet", true, [] { return nullptr; }),
          engine("BulletAxisSweep", true,
                 [=] { return std::make_unique<btAxisSweep3>(-corner, corner, capacity); }),
          engine("BulletAxisSweep32", true,
                 [=] { return std::make_unique<bt32BitAxisSweep3>(-corner, corner, capacity); }),
          engine("BulletAxisSweepWithNoTree", false,
                 [=] { return std::make_unique<btAxisSweep3>(-corner, corner, capacity, nullptr, true); }),
          engine("BulletSimple", false, [] { return std::make_unique<btSimpleBroadphase>(); })};
}

}  // namespace surefoot::test
