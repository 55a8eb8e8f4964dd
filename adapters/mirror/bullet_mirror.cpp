#include "mirror/bullet_mirror.hpp"

namespace surefoot::hosts {
namespace {

/// Bullet rounds edges by the collision margin. This margin keeps them nearly as sharp as in the built-in
/// world (m).
constexpr auto thin_margin = btScalar(0.001);

}  // namespace

BulletMirror::BulletMirror() {
  adapter_.describe = [this](const btCollisionObject& object, Collider& collider) {
    collider = original(BulletWorld::id_of(object));
  };
}

btCollisionShape& BulletMirror::bullet_shape(const Shape& shape) {
  const btVector3 half = to_bullet(shape.bounds().max);
  if (shape.kind() == ShapeKind::box) {
    auto& box = host_.make<btBoxShape>(half);
    box.setMargin(thin_margin);
    return box;
  }
  if (shape.kind() == ShapeKind::sphere) {
    return host_.make<btSphereShape>(half.x());
  }
  if (shape.kind() == ShapeKind::capsule) {
    return host_.make<btCapsuleShape>(half.x(), 2 * (half.y() - half.x()));
  }
  if (shape.kind() == ShapeKind::cylinder) {
    auto& cylinder = host_.make<btCylinderShape>(half);
    cylinder.setMargin(thin_margin);
    return cylinder;
  }
  if (shape.kind() == ShapeKind::convex_hull) {
    auto& hull = host_.make<btConvexHullShape>();
    hull.setMargin(thin_margin);
    for (const Triangle& triangle : shape.triangles()) {
      for (const Vec3f corner : triangle.corners) {
        hull.addPoint(to_bullet(corner));
      }
    }
    return hull;
  }
  auto& mesh = host_.make<btTriangleMesh>();
  for (const Triangle& triangle : shape.triangles()) {
    const auto& [a, b, c] = triangle.corners;
    mesh.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
  }
  return host_.make<btBvhTriangleMeshShape>(&mesh, true);
}

void BulletMirror::add(const Shape& shape, const Collider& collider, bool kinematic) {
  btRigidBody& body = host_.make_body(bullet_shape(shape), to_bullet(collider.pose));
  body.setCollisionFlags(
      (kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : btCollisionObject::CF_STATIC_OBJECT) |
      (collider.trigger ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0));
  // The broad phase increments this counter to give each new object its id. Other objects get ids above the
  // colliders' ids.
  int& count = host_.broadphase().m_gid;
  const int others = std::max(count, static_cast<int>(id_limit));
  count = static_cast<int>(collider.id) - 1;
  host_.world().addRigidBody(&body);
  count = others;
  bodies_[collider.id] = &body;
}

void BulletMirror::remove(ColliderId id) {
  host_.world().removeRigidBody(bodies_.at(id));
  bodies_.erase(id);
}

void BulletMirror::place(ColliderId id, const Pose& pose) {
  bodies_.at(id)->setWorldTransform(to_bullet(pose));
}

std::unique_ptr<Mirror> make_bullet_mirror() { return std::make_unique<BulletMirror>(); }

}  // namespace surefoot::hosts
