// An adapter for a game's own engine, written against release 0.1.0. Do not change it: it must build and pass
// with every later release.
#include <surefoot/adapters/engine_world.hpp>
#include <surefoot/surefoot.hpp>

#include "check.h"

// The two adapters have tests of their own, and their engines' headers are slow to compile.
#if !__has_include(<surefoot/adapters/jolt.hpp>) || !__has_include(<surefoot/adapters/bullet.hpp>)
#error "A released include path is gone"
#endif

using namespace surefoot;

namespace {

/// An engine with one kinematic body: a platform whose top is at height 0.
class OwnEngine final : public EngineWorld {
 public:
  Pose platform{{0, -1, 0}};

  void gather(const Bounds& /*box*/, Gatherer& out) const override {
    Collider collider{1, platform};
    add_motion(collider);
    if (is_asked_about(1, out) && out.begin(collider)) {
      out.box({}, {5, 1, 5});
    }
  }

 private:
  bool survey(std::vector<Track>& tracks) override {
    tracks.push_back({1, platform, 8});
    return false;
  }
  [[nodiscard]] std::optional<Dynamics> dynamics(ColliderId /*id*/) const override { return std::nullopt; }
  void add_impulse(ColliderId /*id*/, Vec3 /*impulse*/, Vec3 /*point*/) override { CHECK(false); }
  [[nodiscard]] Vec3 gravity() const override { return {0, -10, 0}; }
};

}  // namespace

int main() {
  OwnEngine world;
  Character hero{presets::default_character()};
  for (int tick = 0; tick <= 10; ++tick) {
    world.platform.position.x = 0.1 * tick;
    world.update();
    hero.step(world, {}, 0.02);
    world.push(hero, 0.02, {80, 500});
  }
  CHECK(hero.grounded() && length(hero.position() - Vec3{1, 0, 0}) < 0.006);
  return failures == 0 ? 0 : 1;
}
