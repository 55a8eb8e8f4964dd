// Linked into a program of scene tests, this gives each scene's character two twins, which must stay within a
// centimetre of it. One plays in a copy of the level that moves at 10 m/s. The other plays in a copy whose
// solid boxes and convex hulls are triangle meshes, which have no inside.

#include "support/comparison.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "support/scene.hpp"
#include "support/scene_sample.hpp"

namespace surefoot::test {
namespace {

constexpr double max_difference = 0.01;

Shape as_mesh(const Shape& shape) {
  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
  for (const Triangle& triangle : shape.triangles()) {
    for (const Vec3f corner : triangle.corners) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(corner);
    }
  }
  return must(Shape::mesh(vertices, indices));
}

/// Changes when a collider is added or removed, or the scene goes on in another world. No mover is this far
/// out.
std::uint64_t identity_of(const World& world) { return world.fingerprint({{1e30, 0, 0}, {1e30, 0, 0}}); }

Pose shifted(const Pose& pose, Vec3 offset) { return {pose.position + offset, pose.rotation}; }

/// A second character, in a copy of the level.
class Twin {
 public:
  Twin(const char* name, Vec3 local_velocity, bool meshes)
      : name_{name}, local_velocity_{local_velocity}, meshes_{meshes} {}

  void follow(const World& world, const Character& before, Input input, double dt, const Character& after,
              bool continues) {
    if (!continues) {
      state_.reset();
      velocity_ = rotate(before.state().frame, local_velocity_);
    }
    if (!can_compare(before, after)) {
      state_.reset();
      return;
    }
    if (!continues || identity_of(world) != identity_) {
      copy_level(world);
    }
    const Vec3 from = velocity_ * before.state().time;
    const Vec3 to = velocity_ * after.state().time;
    move_level(world, from, to);
    Character character = before;
    character.set_debug(nullptr);
    character.restore(state_ ? *state_ : moved_state(before, world, after, from));
    for (Request& request : input.requests) {
      request.point += to;
    }
    input.lock_on = input.lock_on ? std::optional{*input.lock_on + to} : std::nullopt;
    character.step(level_, input, dt);
    state_ = character.state();
    const Vec3 difference = character.position() - to - after.position();
    if (character.grounded() != after.grounded() && is_landing_tie(after, difference)) {
      state_.reset();
      return;
    }
    furthest_ = std::max(furthest_, length(difference));
    EXPECT_LE(length(difference), max_difference)
        << name_ << ", " << after.state().time << " s in, it is " << testing::PrintToString(difference)
        << " from " << testing::PrintToString(after.position());
  }

  void print(long ticks) const {
    std::printf("%ld ticks were followed. %s they differed by %.3f mm at most.\n", ticks, name_,
                furthest_ * 1000);
  }

 private:
  /// A few things are meant to differ. After one of them the twin starts again from the character's state.
  [[nodiscard]] bool can_compare(const Character& before, const Character& after) const {
    if (meshes_) {
      // A hull that is put wholly inside a solid is pushed out of it. A mesh has no inside.
      return before.state().has(CharacterState::sensed) ||
             !(after.last_move().recovered || after.last_move().stuck);
    }
    // Movers pass through a kinematic climb, and here the ceiling that would end it is a mover.
    const Ability* current = before.view().current();
    if (current != nullptr && current->traits.kinematic && after.state().has(CharacterState::crushed)) {
      return false;
    }
    // A point in world space stays behind too, unless its move names a collider.
    for (const LayeredMove& move :
         std::span{before.state().layered_moves}.first(before.state().layered_move_count)) {
      if (move.action != Action::move_at && move.collider == no_collider) {
        return false;
      }
    }
    // The spawn point stays behind, and so does a character that is set not to inherit velocity.
    return after.events().find(EventType::respawned) == nullptr &&
           before.view().settings().inherit_velocity == Inherit::all;
  }

  /// When a fall ends a tick exactly at the probe distance, rounding decides whether it lands then or a tick
  /// later.
  static bool is_landing_tie(const Character& character, Vec3 difference) {
    constexpr double rounding = 1e-6;
    return std::abs(length(difference) - character.view().settings().motor.ground.probe_distance) < rounding;
  }

  static bool starts_on_ground(Character before, const World& world, const Character& after) {
    if (before.state().has(CharacterState::sensed)) {
      return before.grounded();
    }
    // A mover of the scene's own may already have left the place where the character was put.
    before.sense(world);
    return before.grounded() || (after.grounded() && after.events().find(EventType::landed) == nullptr);
  }

  void copy_level(const World& world) {
    level_ = World{};
    identity_ = identity_of(world);
    for (const ColliderId id : world.ids()) {
      const Collider collider = world.collider_as_added(id).value_or(Collider{});
      const Shape& shape = *world.shape(id);
      must(level_.add(meshes_ && !collider.trigger && !shape.planes().empty() ? as_mesh(shape) : shape,
                      collider));
    }
  }

  void move_level(const World& world, Vec3 from, Vec3 to) {
    for (const ColliderId id : world.ids()) {
      const Collider& original = *world.collider(id);
      const Pose start = shifted(original.moved ? original.previous_pose : original.pose, from);
      const Pose end = shifted(original.pose, to);
      if (const Collider& copy = *level_.collider(id); start != end || copy.moved || copy.pose != end) {
        must(level_.move(id, start, original.teleported ? start : end));
        must(original.teleported ? level_.teleport(id, end) : Status{});
      }
    }
  }

  /// The character's state, as it would be had it always moved with the level.
  [[nodiscard]] CharacterState moved_state(const Character& character, const World& world,
                                           const Character& after, Vec3 offset) const {
    CharacterState state = character.state();
    if (velocity_ == Vec3{}) {
      return state;
    }
    state.position += offset;
    for (LayeredMove& move : std::span{state.layered_moves}.first(state.layered_move_count)) {
      move.point += offset;
    }
    state.ground_velocity = narrow(state.ground_velocity + velocity_);
    const Ability* current = character.view().current();
    const bool has_handhold = current != nullptr && current->traits.has_handhold;
    if (has_handhold) {
      auto hold = current->recall<Handhold>(character.view());
      hold.point += offset;
      std::memcpy(&state.memory.at(current->links.memory_offset), &hold, sizeof hold);
    }
    state.mark(CharacterState::drifting, !has_handhold && !starts_on_ground(character, world, after));
    return state;
  }

  const char* name_;
  Vec3 local_velocity_;
  bool meshes_;
  Vec3 velocity_{};
  World level_;
  std::uint64_t identity_ = 0;
  std::optional<CharacterState> state_;
  double furthest_ = 0;
};

class Comparison final : public testing::EmptyTestEventListener {
 public:
  void see(const World& world, const Character& before, const Input& input, double dt,
           const Character& after) {
    if (testing::Test::HasFailure() || !sample_.take(world, before, after)) {
      return;
    }
    for (Twin& twin : twins_) {
      twin.follow(world, before, input, dt, after, sample_.continues());
    }
  }

  void OnTestStart(const testing::TestInfo& /*test*/) override { sample_.start_test(); }

  void OnEnvironmentsTearDownStart(const testing::UnitTest& /*tests*/) override {
    EXPECT_GT(sample_.ticks(), 0) << "no scene ticked through test::step";
    for (const Twin& twin : twins_) {
      twin.print(sample_.ticks());
    }
  }

 private:
  std::array<Twin, 2> twins_{Twin{"In the moving level", {6, 0, -8}, false}, Twin{"Among meshes", {}, true}};
  SceneSample sample_{3000, 7, is_thorough_run()};
};

Comparison* install() {
  static auto* const one = new Comparison;
  testing::UnitTest::GetInstance()->listeners().Append(one);
  compare_tick = [](const World& world, const Character& before, const Input& input, double dt,
                    const Character& after) { one->see(world, before, input, dt, after); };
  return one;
}

[[maybe_unused]] const Comparison* const installed = install();

}  // namespace
}  // namespace surefoot::test
