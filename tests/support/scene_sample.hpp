#pragma once

#include <cstdlib>

#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::test {

/// Chooses which ticks a comparison follows. The tests repeat each scene in many variants, and copying a
/// world on every tick is slow. So once a test has had `ticks_a_test`, only one of its scenes in `stride` is
/// followed, and none is followed for longer than that. With `every_scene`, all are followed to the end.
class SceneSample {
 public:
  SceneSample(long ticks_a_test, long stride, bool every_scene)
      : ticks_a_test_{ticks_a_test}, stride_{stride}, every_scene_{every_scene} {}

  void start_test() {
    test_ticks_ = scenes_ = 0;
    ticks_left_ = ticks_a_test_;
  }

  /// Whether to follow this tick.
  bool take(const World& world, const Character& before, const Character& after) {
    if (before.state().time == 0) {
      ticks_left_ = test_ticks_ < ticks_a_test_ || ++scenes_ % stride_ == 0 ? ticks_a_test_ : 0;
    }
    if (--ticks_left_ < 0 && !every_scene_) {
      return false;
    }
    continues_ = hash(before.state()) == last_state_ && &before.blueprint().compiled() == last_settings_;
    last_state_ = hash(after.state());
    last_settings_ = &after.blueprint().compiled();
    const auto cost = static_cast<long>(world.ids().size() / colliders_a_tick);
    ticks_left_ -= cost;
    test_ticks_ += 1 + cost;
    ++ticks_;
    return true;
  }

  /// False in a new scene, and when the test has changed the character since the last tick that was followed.
  [[nodiscard]] bool continues() const { return continues_; }
  /// How many ticks have been followed in all.
  [[nodiscard]] long ticks() const { return ticks_; }

 private:
  /// In the counts, each further so many colliders cost as much as a tick.
  static constexpr std::size_t colliders_a_tick = 20;

  long ticks_a_test_;
  long stride_;
  bool every_scene_;
  bool continues_ = false;
  std::uint64_t last_state_ = 0;
  const void* last_settings_ = nullptr;
  long ticks_left_ = 0;
  long ticks_ = 0;
  long test_ticks_ = 0;
  long scenes_ = 0;
};

/// SUREFOOT_EVERY_SCENE=1 asks for the thorough run.
inline bool is_thorough_run() { return std::getenv("SUREFOOT_EVERY_SCENE") != nullptr; }

}  // namespace surefoot::test
