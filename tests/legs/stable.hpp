#pragma once

#include "legs/paddock.hpp"

namespace surefoot::test {

inline constexpr double stable_dt = 1.0 / 60;
/// The height of a rider's feet above its horse's, and of its head (m).
inline constexpr double saddle_height = 0.8;
inline constexpr double ridden_height = saddle_height + 1.8;

inline Blueprint blueprint_of(std::string_view preset, const std::vector<Settings::Entry>& entries = {}) {
  Settings settings = preset_settings(preset);
  must(settings.set(entries));
  return must(settings.compile());
}

inline Blueprint rider_blueprint(std::vector<Settings::Entry> entries = {}) {
  entries.push_back({"abilities.ride.type", "ride"});
  return blueprint_of("traversal_adventure", entries);
}

/// A crowd of a horse at the origin and a person beside it, on a floor. After each tick, the independent
/// checker measures both hulls against the world.
class Stable {
 public:
  explicit Stable(Vec3 person_at = {-1, 0, 0}, const Blueprint& person_settings = rider_blueprint())
      : horse_id{must(crowd.add(Character{blueprint_of("horse")}))},
        person_id{must(crowd.add(Character{person_settings, person_at}))} {}

  World world;
  Crowd crowd;
  ColliderId horse_id;
  ColliderId person_id;
  /// The latest refusal of the person's `ride`.
  Refusal refusal;

  Stable& box(Vec3 min, Vec3 max) {
    must(world.add_box(min, max));
    return *this;
  }
  Stable& floor() { return box({-200, -1, -200}, {200, 0, 200}); }
  Character& horse() { return *crowd.character(horse_id); }
  Character& person() { return *crowd.character(person_id); }
  Input& input() { return *crowd.input(person_id); }
  bool is_mounted() { return person().seat() == horse_id && horse().rider() == person_id; }

  Stable& tick(int count = 1) {
    checker::Surroundings around{world};
    around.update();
    for (int i = 0; i < count; ++i) {
      crowd.step(world, stable_dt);
      refusal = person().refusal("ride") ? person().refusal("ride") : refusal;
      for (const Character& member : crowd.characters()) {
        const CharacterState& state = member.state();
        EXPECT_GT(around.clearance({member.hull(), state.position, state.frame, state.attitude()}).distance,
                  -0.001);
        EXPECT_EQ(member.events().find(EventType::unknown_button), nullptr);
      }
    }
    return *this;
  }
  Stable& run_for(double seconds) { return tick(static_cast<int>(std::lround(seconds / stable_dt))); }
  Stable& move(double right, double forward) {
    input().move = {right, forward};
    return *this;
  }
  Stable& press(Name button) {
    refusal = {};
    input().hold(button);
    tick().input().hold(button, false);
    return tick();
  }
};

}  // namespace surefoot::test
