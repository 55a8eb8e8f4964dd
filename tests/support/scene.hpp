#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/comparison.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot {

inline void PrintTo(Reason reason, std::ostream* out) { *out << to_string(reason); }
inline void PrintTo(const Vec3& v, std::ostream* out) {
  *out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace surefoot

namespace surefoot::test {

/// Throws the error, which fails the test with its message.
inline void must(const Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

template <class T>
T must(Result<T> result) {
  must(result ? Status{} : result.error());
  return *std::move(result);
}

/// The tests make thousands of scenes, so each preset is built only once.
inline const Settings& preset_settings(std::string_view name) {
  thread_local std::map<std::string, Settings, std::less<>> built;
  const auto known = built.find(name);
  return (known != built.end() ? known : built.emplace(name, must(presets::find(name))).first)->second;
}

/// A world, a character and its input. The character is made on first use, so settings come first. Forward
/// is -Z.
///
///     auto scene = Scene{}.floor().ceiling_at(1.5).crouched();
///     scene.press("crouch").run_for(0.5);
class Scene {
 public:
  World world;
  Settings settings;
  Input input;
  /// Every event so far, with the number of its tick, from 1.
  std::vector<std::pair<int, Event>> log;
  /// Called before each tick with the time at its end, to move movers; and after it, to check promises.
  std::function<void(Scene&, double)> before_tick;
  std::function<void(Scene&)> after_tick;
  /// Called after `before_tick`, just before the character's step. It is for a checker.
  std::function<void(Scene&)> before_step;

  explicit Scene(double hz = 60, std::string_view preset = "default")
      : settings{preset_settings(preset)}, dt_{1 / hz} {}

  Scene& set(std::string_view key, const Value& value) {
    if (hero_) {
      throw std::logic_error{"settings must come before the character is used"};
    }
    must(settings.set(key, value));
    return *this;
  }
  /// Adds an ability.
  Scene& with(const std::string& name, const std::string& type = {}) {
    return set("abilities." + name + ".type", type.empty() ? name : type);
  }
  /// The rig of the hard cases: a jump of 0.9 m and 0.6 s, and a crouch to 1 m.
  Scene& rig() {
    return set("motor.gravity", 20)
        .set("abilities.jump.speed", 6)
        .set("abilities.crouch.height_adjustment", -0.8);
  }
  Scene& spawn(Vec3 feet, double yaw = 0) {
    spawn_ = {feet, yaw};
    return *this;
  }

  Scene& box(Vec3 min, Vec3 max, const Collider& collider = {}) {
    last_added_ = must(world.add_box(min, max, collider));
    return *this;
  }
  Scene& floor(const Collider& collider = {}) { return box({-100, -1, -100}, {100, 0, 100}, collider); }
  /// Over the origin, reaching 2 m each way.
  Scene& ceiling_at(double height, const Collider& collider = {}) {
    return box({-2, height, -2}, {2, height + 0.5, 2}, collider);
  }
  Scene& zone(Name kind, Vec3 min, Vec3 max, Vec3 vector = {}) {
    return box(min, max, {.trigger = true, .zone = {kind, vector}});
  }
  [[nodiscard]] ColliderId last_added() const { return last_added_; }

  /// Already in a stance, so that it fits under what has been built.
  Scene& crouched(Name stance = "crouch") {
    hero().request(world, {Action::force_start, stance});
    return tick();
  }

  Character& hero() {
    if (!hero_) {
      hero_.emplace(must(settings.compile()), spawn_.first, spawn_.second);
    }
    return *hero_;
  }

  Scene& move(double right, double forward) {
    input.move = {right, forward};
    return *this;
  }
  Scene& hold(Name button) {
    input.hold(button);
    return *this;
  }
  Scene& release(Name button) {
    input.hold(button, false);
    return *this;
  }
  /// Two ticks: one with the button down, and one with it up.
  Scene& press(Name button) { return hold(button).tick().release(button).tick(); }

  /// One tick, with these requests in its input.
  Scene& ask(std::initializer_list<Request> wanted) {
    std::copy(wanted.begin(), wanted.end(), input.requests.begin());
    tick().input.requests = {};
    return *this;
  }

  Scene& tick(int count = 1) {
    for (int i = 0; i < count; ++i) {
      one_tick();
    }
    return *this;
  }
  Scene& run_for(double seconds) { return tick(static_cast<int>(std::lround(seconds / dt_))); }
  /// False if it had not happened within the time.
  bool run_until(const std::function<bool()>& done, double seconds = 10) {
    for (const double end = time() + seconds; !done() && time() < end;) {
      tick();
    }
    return done();
  }

  [[nodiscard]] double dt() const { return dt_; }
  [[nodiscard]] int ticks() const { return ticks_; }
  [[nodiscard]] double time() const { return ticks_ * dt_; }
  Vec3 position() { return hero().position(); }
  Vec3 velocity() { return hero().velocity(); }
  double height() { return hero().hull().height; }
  bool grounded() { return hero().grounded(); }
  bool active(Name ability) { return hero().active(ability); }
  /// The highest that the feet have been at the end of a tick.
  [[nodiscard]] double apex() const { return apex_; }
  /// The latest in any tick.
  Reason refusal(const std::string& ability) { return refusals_[ability].reason; }
  Refusal full_refusal(const std::string& ability) { return refusals_[ability]; }
  Refusal request(Action action, Name target) { return hero().request(world, {action, target}, input); }

  [[nodiscard]] std::vector<Event> events(EventType type, Name name = {}) const {
    std::vector<Event> found;
    for (const auto& [tick, event] : log) {
      if (event.type == type && (!name || event.name == name)) {
        found.push_back(event);
      }
    }
    return found;
  }
  [[nodiscard]] int count(EventType type, Name name = {}) const {
    return static_cast<int>(events(type, name).size());
  }

 private:
  void one_tick() {
    ++ticks_;
    world.begin_tick();
    if (before_tick) {
      before_tick(*this, time());
    }
    if (before_step) {
      before_step(*this);
    }
    for (const Event& event : step(hero(), world, input, dt_)) {
      log.emplace_back(ticks_, event);
    }
    for (const std::string& name : hero().blueprint().abilities()) {
      if (const Refusal refused = hero().refusal(Name{name})) {
        refusals_[name] = refused;
      }
    }
    apex_ = std::max(apex_, position().y);
    if (after_tick) {
      after_tick(*this);
    }
  }

  double dt_;
  int ticks_ = 0;
  double apex_ = -1e300;
  std::pair<Vec3, double> spawn_{};
  ColliderId last_added_ = no_collider;
  std::optional<Character> hero_;
  std::map<std::string, Refusal> refusals_;
};

}  // namespace surefoot::test
