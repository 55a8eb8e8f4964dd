#include "surefoot/adapters/jolt.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include "jolt_collector.hpp"

namespace surefoot {
namespace {

Pose pose_of(const JPH::Body& body) { return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())}; }

JPH::Ref<JPH::Shape> shape_of(const Hull& hull) {
  const auto radius = static_cast<float>(hull.radius);
  const auto half_height = static_cast<float>(hull.height / 2);
  if (hull.shape == HullShape::box) {
    return new JPH::BoxShape{{radius, half_height, radius}, 0};
  }
  if (half_height > radius) {
    return new JPH::CapsuleShape{half_height - radius, radius};
  }
  return new JPH::SphereShape{radius};
}

}  // namespace

JoltWorld::JoltWorld(JPH::PhysicsSystem& system, JPH::ObjectLayer layer) : system_{&system}, layer_{layer} {
  update();
}

const JPH::Body* JoltWorld::find(JPH::BodyID id) const {
  // Nothing changes the system while characters read it, so no lock is needed.
  const JPH::Body* body = id.IsInvalid() ? nullptr : system_->GetBodyLockInterfaceNoLock().TryGetBody(id);
  const bool met = body != nullptr && body->IsInBroadPhase() && body->IsRigidBody() &&
                   !is_hidden(id_of(id)) &&
                   system_->GetDefaultLayerFilter(layer_).ShouldCollide(body->GetObjectLayer());
  return met ? body : nullptr;
}

void JoltWorld::gather(const Bounds& box, Gatherer& out) const {
  // The wanted collider is reported even outside the box, because a rider must find its ground after a
  // teleport.
  const JPH::BodyID wanted = body_of(out.wanted_collider());
  if (out.wanted_collider() != no_collider) {
    give(wanted, box, out);
    if (!out.wants_movers()) {
      return;
    }
  }
  auto bodies = detail::collector<JPH::CollideShapeBodyCollector>([&](JPH::BodyID id) {
    if (id != wanted) {
      give(id, box, out);
    }
  });
  system_->GetBroadPhaseQuery().CollideAABox(detail::jolt_box(search_box(box, out)), bodies,
                                             system_->GetDefaultBroadPhaseLayerFilter(layer_));
}

std::uint64_t JoltWorld::fingerprint(const Bounds& box) const {
  Fingerprint print{*this, box};
  auto bodies = detail::collector<JPH::CollideShapeBodyCollector>([&](JPH::BodyID id) {
    const JPH::Body* body = find(id);
    if (body != nullptr && print.counts(id_of(id), {from_jolt(body->GetWorldSpaceBounds().mMin),
                                                    from_jolt(body->GetWorldSpaceBounds().mMax)})) {
      const Collider collider = collider_of(*body);
      print.add(collider, hash_shape(*body->GetShape(), bounds_in(collider.pose, box)));
    }
  });
  system_->GetBroadPhaseQuery().CollideAABox(detail::jolt_box(print.search_box()), bodies,
                                             system_->GetDefaultBroadPhaseLayerFilter(layer_));
  return print.value();
}

Collider JoltWorld::collider_of(const JPH::Body& body) const {
  Collider collider;
  if (describe) {
    describe(body, collider);
  }
  collider.id = id_of(body.GetID());
  collider.pose = pose_of(body);
  collider.trigger = body.IsSensor();
  collider.dynamic = body.IsDynamic();
  return collider;
}

void JoltWorld::give(JPH::BodyID id, const Bounds& box, Gatherer& out) const {
  const JPH::Body* body = is_asked_about(id_of(id), out) ? find(id) : nullptr;
  if (body == nullptr || body->IsSensor() != out.wants_triggers()) {
    return;
  }
  Collider collider = collider_of(*body);
  add_motion(collider);
  if (out.begin(collider)) {
    give_shape(*body->GetShape(), bounds_in(collider.pose, box), out);
  }
}

bool JoltWorld::survey(std::vector<Track>& tracks) {
  bool any_sensor = false;
  system_->GetBodies(all_bodies_);
  for (const JPH::BodyID id : all_bodies_) {
    const JPH::Body* body = find(id);
    any_sensor = any_sensor || (body != nullptr && body->IsSensor());
    if (body != nullptr && !body->IsStatic()) {
      const Pose pose = pose_of(*body);
      const JPH::AABox& bounds = body->GetWorldSpaceBounds();
      tracks.push_back({id_of(id), pose,
                        length(from_jolt(bounds.GetCenter()) - pose.position) + bounds.GetExtent().Length()});
    }
  }
  return any_sensor;
}

std::optional<EngineWorld::Dynamics> JoltWorld::dynamics(ColliderId id) const {
  const JPH::Body* body = find(body_of(id));
  if (body == nullptr || !body->IsDynamic()) {
    return std::nullopt;
  }
  const JPH::Mat44 inertia = body->GetInverseInertia();
  return Dynamics{
      from_jolt(body->GetCenterOfMassPosition()),
      from_jolt(body->GetLinearVelocity()),
      from_jolt(body->GetAngularVelocity()),
      body->GetMotionProperties()->GetInverseMass(),
      {from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()), from_jolt(inertia.GetAxisZ())}};
}

void JoltWorld::add_impulse(ColliderId id, Vec3 impulse, Vec3 point) {
  system_->GetBodyInterface().AddImpulse(body_of(id), to_jolt(impulse), to_jolt_position(point));
}

Vec3 JoltWorld::gravity() const { return from_jolt(system_->GetGravity()); }

JoltWorld::Proxy::Proxy(JoltWorld& world, const Hull& hull, Vec3 feet) : world_{&world}, hull_{hull} {
  JPH::BodyCreationSettings settings{shape_of(proxy_hull(hull)),
                                     to_jolt_position(centre_of(hull, feet, {}).position),
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, world.layer_};
  // Jolt's sensors stop detecting a body when it sleeps.
  settings.mAllowSleeping = false;
  body_ = world.system_->GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
  world.hide(id_of(body_));
}

JoltWorld::Proxy::~Proxy() {
  if (!body_.IsInvalid()) {
    world_->system_->GetBodyInterface().RemoveBody(body_);
    world_->system_->GetBodyInterface().DestroyBody(body_);
  }
  world_->hide(id_of(body_), false);
}

void JoltWorld::Proxy::follow(const Hull& hull, Vec3 feet, const Quat& frame) {
  JPH::BodyInterface& bodies = world_->system_->GetBodyInterface();
  if (hull != hull_) {
    hull_ = hull;
    bodies.SetShape(body_, shape_of(proxy_hull(hull)), false, JPH::EActivation::DontActivate);
  }
  // The body is teleported, because with a velocity it would push bodies of any mass.
  bodies.SetPositionAndRotation(body_, to_jolt_position(centre_of(hull, feet, frame).position),
                                to_jolt(frame), JPH::EActivation::DontActivate);
}

}  // namespace surefoot
