// Random presses and requests, thrown at random lists of abilities.
#include <gtest/gtest.h>

#include <random>

#include "support/scene.hpp"

namespace surefoot::test {
namespace {

std::mt19937 dice;

int below(std::size_t count) { return static_cast<int>(dice() % count); }
bool one_in(std::size_t count) { return below(count) == static_cast<int>(count) - 1; }
std::string any_of(const std::vector<std::string>& words) { return words[below(words.size())]; }

void add_random_ability(Scene& scene, const std::string& name, const std::vector<std::string>& names) {
  const std::string type =
      any_of({"idle", "locomotion", "jump", "fall", "death", "speed_change", "height_change", "height_change",
              "quick_start", "quick_stop", "quick_turn"});
  const auto set = [&](const std::string& key, const Value& value) {
    scene.set("abilities." + name + '.' + key, value);
  };
  const auto sometimes = [&](const std::string& key, const Value& value) {
    if (one_in(3)) {
      set(key, value);
    }
  };
  set("type", type);
  set("inputs", type == "height_change" ? name : any_of(names));
  sometimes("enabled", !one_in(3));
  sometimes("priority", 25 * below(5));
  sometimes("concurrent", one_in(2));
  sometimes("group", any_of({"stance", "hands", "none"}));
  sometimes("overlay", any_of({"small", "heavy", "crouch"}));
  sometimes("blocked_by", any_of(names));
  sometimes("cooldown", 0.1);
  sometimes("start", any_of({"automatic", "manual", "button_down", "button_held", "double_press",
                             "long_press", "tap", "axis"}));
  sometimes("stop", any_of({"automatic", "manual", "button_up", "button_down", "button_toggle", "long_press",
                            "axis"}));
  if (type == "height_change") {
    set("height_adjustment", -0.1 * (1 + below(9)));
    for (const char* flag : {"allow_in_air", "air_tuck", "allow_speed_change", "stand_when_clear"}) {
      sometimes(flag, true);
    }
  }
}

Scene random_scene(const std::vector<std::string>& names) {
  Scene scene{20};
  scene.settings = {};
  for (const std::string& name : names) {
    add_random_ability(scene, name, names);
  }
  scene.set("hull.shape", any_of({"capsule", "box"}))
      .set("overlays.small.hull.height", 1.6)
      .set("overlays.small.hull.radius", 0.25)
      .set("overlays.small.motor.gravity", 25)
      .set("overlays.heavy.motor.gravity", 45)
      .set("overlays.heavy.movement.speed", 3)
      .set("overlays.heavy.blocked_by", "small");
  return scene.floor().box({-20, 1.5, -20}, {20, 1.6, -0.5});
}

void check_rivals(Character& hero) {
  int exclusive = 0;
  std::map<std::string, int> groups;
  for (const std::string& name : hero.blueprint().abilities()) {
    const AbilityKeys& keys = hero.view().ability(Name{name})->keys;
    if (hero.active(Name{name})) {
      exclusive += keys.concurrent ? 0 : 1;
      ASSERT_TRUE(keys.enabled);
      ASSERT_TRUE(keys.group.empty() || keys.group == "none" || ++groups[keys.group] == 1);
    }
  }
  ASSERT_TRUE(exclusive <= 1);
}

void act_at_random(Scene& scene, const std::vector<std::string>& names) {
  Character& hero = scene.hero();
  const Name name{any_of(names)};
  if (one_in(2)) {
    const auto action = static_cast<Action>(below(4));
    const CharacterState before = hero.state();
    const std::size_t events = hero.events().size();
    const Refusal refusal = scene.request(action, name);
    if (refusal && action <= Action::force_start) {
      ASSERT_TRUE(hash(hero.state()) == hash(before) && hero.events().size() == events);
    }
    ASSERT_TRUE(refusal || hero.active(name) == (action <= Action::force_start));
    check_rivals(hero);
  }
  scene.input.hold(name, one_in(2));
  scene.move(below(3) - 1, below(3) - 1).tick(one_in(8) ? 12 : 1);
}

TEST(AnyAbilities, KeepRivalsApartRefuseCleanlyAndLeaveTheBaseSettings) {
  for (unsigned seed = 0; seed < 500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    dice.seed(seed);
    std::vector<std::string> names{"a", "b", "c", "d", "e", "f", "g", "h"};
    names.resize(1 + below(names.size()));
    Scene scene = random_scene(names);
    Character& hero = scene.hero();
    const View view = hero.view();
    const auto base = std::tuple{hero.hull(), &view.settings(), &view.movement()};
    scene.after_tick = [](Scene& now) { check_rivals(now.hero()); };
    scene.tick();
    for (int turn = 0; turn < 150 && !HasFailure(); ++turn) {
      act_at_random(scene, names);
    }
    // A hull that an overlay has shrunk waits for room, so it is given some.
    hero.teleport({0, 1, 50});
    scene.tick();
    for (const std::string& name : names) {
      scene.request(Action::force_stop, Name{name});
    }
    ASSERT_TRUE(hero.state().active == 0U && hero.state().overlays == 0U);
    ASSERT_TRUE((std::tuple{hero.hull(), &view.settings(), &view.movement()} == base));
  }
}

}  // namespace
}  // namespace surefoot::test
