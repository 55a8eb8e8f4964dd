#include "mirror/jolt_mirror.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <stdexcept>

namespace surefoot::hosts {

JPH::Shape::ShapeResult jolt_shape(const Shape& shape) {
  const JPH::Vec3 half = to_jolt(shape.bounds().max);
  if (shape.kind() == ShapeKind::box) {
    return JPH::BoxShapeSettings{half, 0}.Create();
  }
  if (shape.kind() == ShapeKind::cylinder) {
    return JPH::CylinderShapeSettings{half.GetY(), half.GetX(), 0}.Create();
  }
  if (shape.radius() > 0) {
    return JPH::CapsuleShapeSettings{half.GetY() - half.GetX(), half.GetX()}.Create();
  }
  JPH::TriangleList triangles;
  JPH::Array<JPH::Vec3> points;
  for (const Triangle& triangle : shape.triangles()) {
    const auto& [a, b, c] = triangle.corners;
    triangles.push_back({to_jolt(a), to_jolt(b), to_jolt(c)});
    for (const Vec3f corner : triangle.corners) {
      points.push_back(to_jolt(corner));
    }
  }
  // Jolt would simplify a hull with more points than its limit. A hull of n points has up to 2n - 4
  // triangles.
  const bool fits = triangles.size() / 2 + 2 <= JPH::ConvexHullShape::cMaxPointsInHull;
  return shape.kind() == ShapeKind::convex_hull && fits ? JPH::ConvexHullShapeSettings{points, 0}.Create()
                                                        : JPH::MeshShapeSettings{triangles}.Create();
}

JoltMirror::JoltMirror() {
  adapter_.describe = [this](const JPH::Body& body, Collider& collider) {
    collider = original(JoltWorld::id_of(body.GetID()));
  };
}

void JoltMirror::add(const Shape& shape, const Collider& collider, bool kinematic) {
  const JPH::Shape::ShapeResult made = jolt_shape(shape);
  if (made.HasError()) {
    throw std::runtime_error{made.GetError().c_str()};
  }
  JPH::BodyCreationSettings settings{made.Get(), to_jolt_position(collider.pose.position),
                                     to_jolt(collider.pose.rotation),
                                     kinematic ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static,
                                     kinematic ? JoltHost::moving : JoltHost::fixed};
  settings.mIsSensor = collider.trigger;
  // A mesh has no mass of its own, and a body that moves must have one.
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
  const JPH::Body* body = host_.bodies().CreateBodyWithID(JoltWorld::body_of(collider.id), settings);
  if (body == nullptr) {
    throw std::runtime_error{"Jolt has no room for a body with this id"};
  }
  host_.bodies().AddBody(body->GetID(), JPH::EActivation::DontActivate);
  // The engine is never stepped here, so its broad phase must be rebuilt or it runs out of nodes.
  if (++changes_ % 256 == 0) {
    host_.system().OptimizeBroadPhase();
  }
}

void JoltMirror::remove(ColliderId id) {
  host_.bodies().RemoveBody(JoltWorld::body_of(id));
  host_.bodies().DestroyBody(JoltWorld::body_of(id));
}

void JoltMirror::place(ColliderId id, const Pose& pose) {
  host_.bodies().SetPositionAndRotation(JoltWorld::body_of(id), to_jolt_position(pose.position),
                                        to_jolt(pose.rotation), JPH::EActivation::DontActivate);
}

std::unique_ptr<Mirror> make_jolt_mirror() { return std::make_unique<JoltMirror>(); }

}  // namespace surefoot::hosts
