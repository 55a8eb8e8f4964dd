#include "mirror/bullet_mirror.hpp"

#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include "walkers/walkers.hpp"

namespace surefoot::bench {
namespace {

btScalar single(double value) { return static_cast<btScalar>(value); }

/// The whole level as one quantized btBvhTriangleMeshShape, which is Bullet's fastest form for it.
void add_level(hosts::BulletHost& host, const Arena& arena) {
  auto& mesh = host.make<btTriangleMesh>();
  for (const auto& [a, b, c] : io::solid_triangles(arena.level)) {
    mesh.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
  }
  host.add(host.make<btBvhTriangleMeshShape>(&mesh, true), {0, 0, 0});
}

struct Tuning {
  /// If true, each collider gets its own body, which follows the collider's moves.
  bool careful = false;
  /// The penetration depth that the controller ignores (m).
  double penetration = 0.2;
  /// Sweeping through the ghost object is faster, but misses anything that is not already near.
  bool ghost_sweeps = true;
};

/// btKinematicCharacterController.
class BulletWalkers final : public Walkers {
 public:
  BulletWalkers(const Arena& arena, const Rig& rig, const Tuning& tuning)
      : world_{&arena.world}, rig_{rig}, tuning_{tuning}, centre_{0, rig.motor.hull.height / 2, 0} {
    if (tuning.careful) {
      mirror_.follow(arena.world);
    } else {
      add_level(host_, arena);
    }
    // Bullet's default lets a sweep sink 4 cm, which makes characters fall through floors.
    host_.world().getDispatchInfo().m_allowedCcdPenetration = single(0.0001);
    const Hull& hull = rig.motor.hull;
    capsule_ = &host_.make<btCapsuleShape>(single(hull.radius), single(hull.height - 2 * hull.radius));
  }

  void place(std::size_t who, Vec3 feet) override {
    if (who == characters_.size()) {
      characters_.push_back(&make_character());
    }
    btKinematicCharacterController& character = *characters_[who];
    character.reset(&host_.world());
    character.warp(to_bullet(feet + centre_));
    // Pairs the ghost with the level once, so that the broad phase need not search for pairs afterwards.
    btPairCachingGhostObject* ghost = character.getGhostObject();
    host_.broadphase().m_deferedcollide = false;
    host_.world().removeCollisionObject(ghost);
    host_.world().addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::StaticFilter);
    host_.broadphase().m_deferedcollide = !tuning_.careful;
  }

  void step(std::size_t who, const Command& command, double dt) override {
    btKinematicCharacterController& character = *characters_[who];
    if (tuning_.careful && world_->may_have_movers()) {
      mirror_.follow(*world_);
    }
    character.setWalkDirection(to_bullet(command.velocity * dt));
    if (command.jump && character.onGround()) {
      // Bullet applies a whole tick of gravity first. Adding half a tick's worth of speed makes the jump as
      // high as Surefoot's.
      character.jump(to_bullet(Vec3{0, rig_.jump_speed + rig_.gravity * dt / 2, 0}));
    }
    character.updateAction(&host_.world(), single(dt));
  }

  [[nodiscard]] Vec3 feet(std::size_t who) const override {
    const btVector3 centre = characters_[who]->getGhostObject()->getWorldTransform().getOrigin();
    return Vec3{centre.x(), centre.y(), centre.z()} - centre_;
  }
  [[nodiscard]] bool grounded(std::size_t who) const override { return characters_[who]->onGround(); }

 private:
  btKinematicCharacterController& make_character() {
    auto& ghost = host_.make<btPairCachingGhostObject>();
    ghost.setCollisionShape(capsule_);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    auto& character = host_.make<btKinematicCharacterController>(
        &ghost, capsule_, single(rig_.motor.settings.step_height), btVector3{0, 1, 0});
    character.setGravity(to_bullet(Vec3{0, -rig_.gravity, 0}));
    character.setFallSpeed(single(rig_.max_fall_speed));
    character.setMaxSlope(btRadians(single(rig_.motor.settings.slope_limit)));
    character.setMaxPenetrationDepth(single(tuning_.penetration));
    character.setUseGhostSweepTest(tuning_.ghost_sweeps);
    return character;
  }

  hosts::BulletMirror mirror_;
  hosts::BulletHost& host_ = mirror_.host();
  const World* world_;
  Rig rig_;
  Tuning tuning_;
  Vec3 centre_;
  btCapsuleShape* capsule_ = nullptr;
  std::vector<btKinematicCharacterController*> characters_;
};

Contender::Make own_controller(const Tuning& tuning) {
  return [tuning](const Arena& arena, const Rig& rig) {
    return arena.keeps_colliders ? nullptr : std::make_unique<BulletWalkers>(arena, rig, tuning);
  };
}

}  // namespace

Contender bullet_contender() {
  return {"bullet",
          own_controller({}),
          {},
          {own_controller({true}), own_controller({true, 0.2, false}), own_controller({true, 0.04, false}),
           own_controller({true, 0.005, false})}};
}

}  // namespace surefoot::bench
