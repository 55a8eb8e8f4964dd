#include <algorithm>

#include "bullet_shapes.hpp"
#include "fingerprint.hpp"

namespace surefoot {
namespace {

template <class Visit>
class Visitor final : public btBroadphaseAabbCallback {
 public:
  explicit Visitor(Visit visit) : visit_{visit} {}
  bool process(const btBroadphaseProxy* proxy) override {
    visit_(*static_cast<const btCollisionObject*>(proxy->m_clientObject), *proxy);
    return true;
  }

 private:
  Visit visit_;
};

std::unique_ptr<btConvexShape> shape_of(const Hull& hull) {
  if (hull.shape == HullShape::box) {
    return std::make_unique<btBoxShape>(to_bullet(Vec3{hull.radius, hull.height / 2, hull.radius}));
  }
  return std::make_unique<btCapsuleShape>(static_cast<btScalar>(hull.radius),
                                          static_cast<btScalar>(hull.height - 2 * hull.radius));
}

}  // namespace

BulletWorld::BulletWorld(btDynamicsWorld& world, int group, int mask)
    : world_{&world}, group_{group}, mask_{mask}, shapes_{std::make_unique<detail::BulletShapes>()} {
  update();
}

BulletWorld::~BulletWorld() = default;

ColliderId BulletWorld::id_of(const btCollisionObject& object) {
  const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
  return proxy != nullptr ? static_cast<ColliderId>(proxy->getUid()) : no_collider;
}

btCollisionObject* BulletWorld::object_of(ColliderId id) const {
  const btCollisionObjectArray& objects = world_->getCollisionObjectArray();
  for (int index = 0; index < objects.size(); ++index) {
    if (id_of(*objects[index]) == id) {
      return objects[index];
    }
  }
  return nullptr;
}

btCollisionObject* BulletWorld::tracked(ColliderId id) const {
  const Track* known = track(id);
  return known != nullptr ? static_cast<btCollisionObject*>(known->handle) : nullptr;
}

bool BulletWorld::meets(const btCollisionObject& object) const {
  const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
  return proxy != nullptr && (proxy->m_collisionFilterGroup & mask_) != 0 &&
         (proxy->m_collisionFilterMask & group_) != 0 && !object.getCollisionShape()->isSoftBody() &&
         !is_hidden(id_of(object));
}

void BulletWorld::gather(const Bounds& box, Gatherer& out) const {
  // The wanted collider is reported even outside the box, because a rider must find its ground after a
  // teleport.
  const btCollisionObject* wanted = tracked(out.wanted_collider());
  if (wanted != nullptr) {
    give(*wanted, box, out);
  }
  Visitor visitor{[&](const btCollisionObject& object, const btBroadphaseProxy& /*proxy*/) {
    if (&object != wanted) {
      give(object, box, out);
    }
  }};
  const Bounds search = search_box(box, out);
  world_->getBroadphase()->aabbTest(to_bullet(search.min), to_bullet(search.max), visitor);
}

std::uint64_t BulletWorld::fingerprint(const Bounds& box) const {
  Fingerprint print{*this, box};
  Visitor visitor{[&](const btCollisionObject& object, const btBroadphaseProxy& proxy) {
    if (meets(object) &&
        print.counts(id_of(object), {from_bullet(proxy.m_aabbMin), from_bullet(proxy.m_aabbMax)})) {
      const Collider collider = collider_of(object);
      print.add(collider, detail::hash_shape(*object.getCollisionShape(), bounds_in(collider.pose, box)));
    }
  }};
  const Bounds search = print.search_box();
  world_->getBroadphase()->aabbTest(to_bullet(search.min), to_bullet(search.max), visitor);
  return print.value();
}

Collider BulletWorld::collider_of(const btCollisionObject& object) const {
  Collider collider;
  if (describe) {
    describe(object, collider);
  }
  collider.id = id_of(object);
  collider.pose = from_bullet(object.getWorldTransform());
  collider.trigger = !object.hasContactResponse();
  collider.dynamic = btRigidBody::upcast(&object) != nullptr && !object.isStaticOrKinematicObject();
  return collider;
}

/// btAxisSweep3 reuses a freed id for the next object, and the allocator may reuse the address too. But that
/// broad phase answers queries from an inner tree, whose proxy ids are never reused, so those serve as
/// generations.
void BulletWorld::number_generations(std::vector<Track>& tracks) {
  for (Track& fresh : tracks) {
    fresh.generation = detail::address_of(fresh.handle);
  }
  if (tracks.empty() || !may_have_inner_proxies_) {
    return;
  }
  std::sort(tracks.begin(), tracks.end(), [](const Track& a, const Track& b) { return a.id < b.id; });
  Visitor visitor{[&](const btCollisionObject& object, const btBroadphaseProxy& proxy) {
    may_have_inner_proxies_ = &proxy != object.getBroadphaseHandle();
    const auto found = std::partition_point(tracks.begin(), tracks.end(),
                                            [&](const Track& other) { return other.id < id_of(object); });
    if (may_have_inner_proxies_ && found != tracks.end() && found->handle == &object) {
      found->generation = static_cast<std::uint64_t>(proxy.getUid());
    }
  }};
  const btVector3 everywhere{BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT};
  world_->getBroadphase()->aabbTest(-everywhere, everywhere, visitor);
}

void BulletWorld::give(const btCollisionObject& object, const Bounds& box, Gatherer& out) const {
  if (!meets(object) || object.hasContactResponse() == out.wants_triggers() ||
      !is_asked_about(id_of(object), out)) {
    return;
  }
  Collider collider = collider_of(object);
  add_motion(collider);
  if (out.begin(collider)) {
    shapes_->give(*object.getCollisionShape(), bounds_in(collider.pose, box), out);
  }
}

bool BulletWorld::survey(std::vector<Track>& tracks) {
  bool any_sensor = false;
  const btCollisionObjectArray& objects = world_->getCollisionObjectArray();
  surveyed_.resize(static_cast<std::size_t>(objects.size()));
  for (int index = 0; index < objects.size(); ++index) {
    btCollisionObject& object = *objects[index];
    if (!meets(object)) {
      continue;
    }
    // A btAxisSweep3 with no inner tree does not find a new object until its box has been set once.
    const std::pair<const btCollisionObject*, ColliderId> now{&object, id_of(object)};
    if (std::exchange(surveyed_[static_cast<std::size_t>(index)], now) != now) {
      world_->updateSingleAabb(&object);
    }
    shapes_->note(*object.getCollisionShape());
    any_sensor = any_sensor || !object.hasContactResponse();
    if (!object.isStaticObject() || object.isKinematicObject()) {
      const Pose pose = from_bullet(object.getWorldTransform());
      tracks.push_back({id_of(object), pose, object.getCollisionShape()->getAngularMotionDisc(), &object});
      // Bullet's step leaves the broad phase with the boxes from before the bodies moved.
      if (const Track* known = track(id_of(object)); known != nullptr && known->pose != pose) {
        world_->updateSingleAabb(&object);
      }
    }
  }
  shapes_->forget_unnoted();
  number_generations(tracks);
  return any_sensor;
}

std::optional<EngineWorld::Dynamics> BulletWorld::dynamics(ColliderId id) const {
  const btCollisionObject* object = tracked(id);
  const btRigidBody* body = object != nullptr ? btRigidBody::upcast(object) : nullptr;
  if (body == nullptr || body->isStaticOrKinematicObject()) {
    return std::nullopt;
  }
  const btMatrix3x3& inertia = body->getInvInertiaTensorWorld();
  return Dynamics{from_bullet(body->getCenterOfMassPosition()),
                  from_bullet(body->getLinearVelocity()),
                  from_bullet(body->getAngularVelocity()),
                  body->getInvMass(),
                  {from_bullet(inertia[0]), from_bullet(inertia[1]), from_bullet(inertia[2])}};
}

void BulletWorld::add_impulse(ColliderId id, Vec3 impulse, Vec3 point) {
  btRigidBody& body = *btRigidBody::upcast(tracked(id));
  body.activate();
  body.applyImpulse(to_bullet(impulse), to_bullet(point - from_bullet(body.getCenterOfMassPosition())));
}

Vec3 BulletWorld::gravity() const { return from_bullet(world_->getGravity()); }

BulletWorld::Proxy::Proxy(BulletWorld& world, const Hull& hull, Vec3 feet)
    : world_{&world},
      hull_{hull},
      shape_{shape_of(proxy_hull(hull))},
      body_{std::make_unique<btRigidBody>(btScalar{0}, nullptr, shape_.get())} {
  body_->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT | btCollisionObject::CF_CHARACTER_OBJECT);
  body_->setActivationState(DISABLE_DEACTIVATION);
  world.world_->addRigidBody(body_.get(), world.group_, world.mask_);
  world.hide(id_of(*body_));
  follow(hull, feet);
}

BulletWorld::Proxy::~Proxy() {
  world_->hide(id_of(*body_), false);
  world_->world_->removeRigidBody(body_.get());
}

void BulletWorld::Proxy::follow(const Hull& hull, Vec3 feet, const Quat& frame) {
  btDynamicsWorld& world = *world_->world_;
  if (hull != hull_) {
    hull_ = hull;
    // Bullet's cached contacts and algorithms belong to the old shape.
    world.getPairCache()->cleanProxyFromPairs(body_->getBroadphaseHandle(), world.getDispatcher());
    shape_ = shape_of(proxy_hull(hull));
    body_->setCollisionShape(shape_.get());
  }
  // Set the interpolation transform too, so that Bullet derives no velocity. With a velocity, the proxy would
  // push bodies of any mass.
  const btTransform pose = to_bullet(centre_of(hull, feet, frame));
  body_->setWorldTransform(pose);
  body_->setInterpolationWorldTransform(pose);
  world.updateSingleAabb(body_.get());
}

}  // namespace surefoot
