#include "surefoot/adapters/bullet.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include "adapters/game.hpp"
#include "hosts/bullet_host.hpp"

namespace surefoot::test {
namespace {

btVector3 vec(double x, double y, double z) { return to_bullet(Vec3{x, y, z}); }

class BulletGame final : public Game {
 public:
  EngineWorld& world() override { return world_; }
  void step(double dt) override { host_.step(dt); }
  void describe_all(std::function<void(Collider&)> describe) override {
    world_.describe = [describe](const btCollisionObject&, Collider& collider) { describe(collider); };
  }

  ColliderId add(const BoxBody& box) override {
    using Kind = BoxBody::Kind;
    btRigidBody& body = host_.make_body(host_.make<btBoxShape>(to_bullet(box.half)),
                                        to_bullet(Pose{box.centre}), static_cast<btScalar>(box.mass));
    if (box.kind == Kind::kinematic) {
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setActivationState(DISABLE_DEACTIVATION);
    } else if (box.kind == Kind::sensor) {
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
      return Specimen{name,
                      [this, &shape] {
                        return BulletWorld::id_of(host_.add(shape, {0, 0, 0}));
                      },
                      solid};
    };
    const std::array centres{vec(0, 0, 0), vec(0, -3, 0)};
    const std::array<btScalar, 2> radii{1, 1};
    auto& scaled = host_.make<btBoxShape>(vec(2, 4, 1));
    scaled.setLocalScaling(vec(0.5, 0.25, 2));
    return {
        specimen("box", host_.make<btBoxShape>(vec(1, 1, 2))),
        specimen("scaled box", scaled),
        specimen("sphere", host_.make<btSphereShape>(btScalar{1})),
        specimen("capsule", host_.make<btCapsuleShapeZ>(btScalar{1}, btScalar{3})),
        specimen("cylinder", host_.make<btCylinderShape>(vec(1, 1, 1))),
        specimen("lying cylinder", host_.make<btCylinderShapeZ>(vec(1, 1, 2))),
        specimen("cone", host_.make<btConeShape>(btScalar{3}, btScalar{2}), false),
        specimen("spheres", host_.make<btMultiSphereShape>(centres.data(), radii.data(), 2)),
        specimen("convex hull", hull()),
        specimen("compound", compound()),
        specimen("mesh", mesh(1), false),
        specimen("scaled mesh", host_.make<btScaledBvhTriangleMeshShape>(&mesh(0.5), vec(-1, 2, 1)), false),
        specimen(
            "height field",
            host_.make<btHeightfieldTerrainShape>(8, 8, heights_.data(), btScalar{-1}, btScalar{1}, 1, false),
            false),
        specimen("plane", host_.make<btStaticPlaneShape>(vec(0, 1, 0), btScalar{1}), false)};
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
  btCollisionShape& hull() {
    auto& shape = host_.make<btConvexHullShape>();
    for (int corner = 0; corner < 8; ++corner) {
      shape.addPoint(vec((corner & 1) != 0 ? 1 : -4, (corner & 2) != 0 ? 1 : -3, (corner & 4) != 0 ? 1 : -2));
    }
    return shape;
  }

  btCollisionShape& compound() {
    auto& shape = host_.make<btCompoundShape>();
    shape.addChildShape(to_bullet(Pose{{-1, 0, 0}, rotation_about({0, 0, 1}, 90)}),
                        &host_.make<btBoxShape>(vec(1, 2, 2)));
    shape.addChildShape(to_bullet(Pose{{-9, 0, 0}}), &hull());
    return shape;
  }

  btBvhTriangleMeshShape& mesh(double height) {
    auto& triangles = host_.make<btTriangleMesh>();
    triangles.addTriangle(vec(-4, height, -4), vec(0, height, 4), vec(4, height, -4));
    return host_.make<btBvhTriangleMeshShape>(&triangles, true);
  }

  std::vector<float> heights_ = std::vector<float>(64, 1);
  hosts::BulletHost host_;
  BulletWorld world_{host_.world()};
  std::optional<BulletWorld::Proxy> proxy_;
};

}  // namespace

std::unique_ptr<Game> make_bullet_game() { return std::make_unique<BulletGame>(); }

}  // namespace surefoot::test
