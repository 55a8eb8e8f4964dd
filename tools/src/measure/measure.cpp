// Measures a character by pressing its buttons and observing the results. No preset or ability is known by
// name.
#include "surefoot/io/measure.hpp"

#include <algorithm>
#include <cmath>

#include "measure/trials.hpp"

namespace surefoot::io {
namespace {

constexpr int max_hops = 2;
/// Time to settle after a press (s).
constexpr double settling_time = 0.3;
/// Time to walk up to an obstacle and onto it (s).
constexpr double approach_time = 2;

class Measurer {
 public:
  Measurer(const Blueprint& character, double hz) : rested_{Character{character}, 1 / hz} {
    const NameSet& layers = rested_.character.view().settings().solid_layers;
    solid_.layer = layers.empty() ? default_layer : *layers.begin();
    add(floor_, {-floor_extent, -1, -floor_extent}, {floor_extent, 0, floor_extent});
    rested_.tick(floor_);
    hull_ = rested_.character.hull();
  }

  Result<Measurements> run() {
    if (!rested_.character.grounded()) {
      return Error{"the character cannot stand on a level floor; is motor.detect_vertical_collisions off?"};
    }
    found_.height = found_.crouch_height = full_height(hull_);
    found_.width = 2 * hull_.radius;
    try_buttons();
    if (!running_.character.grounded()) {
      return Error{"the character is too fast to measure: it ran off a floor of " + to_string(floor_extent) +
                   " m"};
    }
    measure_stop();
    found_.step = largest(found_.height, [this](double height) { return walks_onto(height); });
    measure_jumps();
    measure_parkour({running_, floor_, solid_, jump_}, found_);
    return found_;
  }

 private:
  void add(World& world, Vec3 min, Vec3 max) const { static_cast<void>(world.add_box(min, max, solid_)); }

  /// Finds which buttons jump, lower the hull and add speed.
  void try_buttons() {
    running_ = rested_;
    found_.top_speed = found_.walk_speed = running_.run_up(floor_);
    double highest = min_improvement;
    for (const std::string& text : rested_.character.blueprint().buttons()) {
      const Name button{text};
      buttons_.push_back(button);
      TestCharacter still = rested_;
      still.input.hold(button);
      double height = 0;
      for (int tick = 0; tick * still.dt < settling_time; ++tick) {
        still.tick(floor_);
        height = std::max(height, still.position().y);
      }
      if (height > highest) {
        highest = height;
        jump_ = button;
      } else if (const double low = full_height(still.character.hull()); low < found_.height) {
        stances_.push_back(button);
        found_.stances.emplace_back(text, low);
        found_.crouch_height = std::min(found_.crouch_height, low);
      } else {
        try_running_with(button);
      }
    }
  }

  /// A burst such as a dash does not count as top speed. Only an ability that is still active after the
  /// run-up does.
  void try_running_with(Name button) {
    TestCharacter runner = rested_;
    runner.input.hold(button);
    runner.run_up(floor_);
    const bool sustained = !runner.moves.empty() && runner.character.active(runner.moves.back()) &&
                           runner.character.view().ability(runner.moves.back())->keys.concurrent;
    if (sustained && runner.speed() > found_.top_speed) {
      found_.top_speed = runner.speed();
      running_ = runner;
    }
  }

  void measure_stop() {
    TestCharacter subject = running_;
    subject.input = {};
    if (subject.until(floor_, [&] { return subject.speed() == 0; })) {
      found_.stopping_distance = running_.position().z - subject.position().z;
    }
  }

  /// The Z of a face that is a hull's radius ahead of the hull.
  [[nodiscard]] double block_face() const { return -hull_.radius - std::max(hull_.radius, hull_.length / 2); }

  /// A floor, and a block with that face.
  [[nodiscard]] World block(double height) const {
    World world = floor_;
    add(world, {-floor_extent, -1, -floor_extent}, {floor_extent, height, block_face()});
    return world;
  }

  /// Steps on, and returns whether the character ends up standing with its centre over the surface that
  /// begins at `edge`.
  [[nodiscard]] static bool gets_on_top(TestCharacter& subject, const World& world, double height,
                                        double edge) {
    return subject.until(
        world,
        [&] {
          return subject.character.grounded() && subject.position().z < edge &&
                 subject.position().y > height - subject.character.hull().radius / 10;
        },
        approach_time);
  }

  [[nodiscard]] bool walks_onto(double height) const {
    TestCharacter subject = rested_;
    subject.input.move = {0, 1};
    return gets_on_top(subject, block(height), height, block_face()) && subject.moves.empty();
  }

  [[nodiscard]] bool jumps_onto(double height) const {
    const World world = block(height);
    TestCharacter subject = rested_;
    subject.run_up(world);
    return Technique{subject, jump_}.perform(world, subject, hull_.height) &&
           gets_on_top(subject, world, height, block_face());
  }

  /// Whether the technique crosses the gap, taking off with the character's centre over the edge.
  [[nodiscard]] bool crosses(const Technique& technique, double gap) const {
    const double edge = technique.start.position().z;
    const double depth = 4 * found_.height;
    World world;
    add(world, {-floor_extent, -depth, edge}, {floor_extent, 0, floor_extent});
    add(world, {-floor_extent, -depth, -2 * floor_extent}, {floor_extent, 0, edge - gap});
    TestCharacter subject = technique.start;
    return technique.perform(world, subject, depth) && gets_on_top(subject, world, 0, edge - gap);
  }

  [[nodiscard]] double widest_gap(const Technique& technique, const Flight& flight) const {
    return largest(2 * std::max(0.0, flight.distance) + 2 * found_.height,
                   [&](double gap) { return crosses(technique, gap); });
  }

  /// The take-off states, from rest and from a run: upright, in each stance, and straight after one and two
  /// jumps.
  [[nodiscard]] std::vector<TestCharacter> take_offs() const {
    std::vector<TestCharacter> all;
    for (const TestCharacter& base : {rested_, running_}) {
      all.push_back(base);
      for (const Name stance : stances_) {
        all.push_back(base);
        all.back().input.hold(stance);
        all.back().tick(floor_);
      }
      TestCharacter hopper = base;
      for (int hop = 0; hop < max_hops && Technique{hopper, jump_}.perform(floor_, hopper, 1); ++hop) {
        hopper.input.hold(jump_, false);
        hopper.tick(floor_);
        all.push_back(hopper);
      }
    }
    return all;
  }

  /// Combines every take-off with up to two presses in the air. Techniques with fewer presses come first.
  [[nodiscard]] std::vector<Technique> techniques() const {
    std::vector<std::vector<Name>> presses{{}};
    for (std::size_t shorter = 0; shorter <= buttons_.size(); ++shorter) {
      for (const Name button : buttons_) {
        presses.push_back(presses[shorter]);
        presses.back().push_back(button);
      }
    }
    const std::vector<TestCharacter> starts = take_offs();
    std::vector<Technique> all;
    for (const std::vector<Name>& in_air : presses) {
      for (const TestCharacter& start : starts) {
        all.push_back({start, jump_, in_air, Timing::apex});
        all.push_back({start, jump_, in_air, Timing::last_moment});
      }
    }
    return all;
  }

  [[nodiscard]] static Feat feat(double metres, const TestCharacter& subject) {
    Feat named{metres, {}};
    for (const Name move : subject.moves) {
      named.moves.emplace_back(subject.character.blueprint().text(move));
    }
    return named;
  }

  void measure_jumps() {
    TestCharacter standing = rested_;
    TestCharacter running = running_;
    const Technique running_jump{running_, jump_};
    const auto up = Technique{rested_, jump_}.perform(floor_, standing, 1);
    const auto along = running_jump.perform(floor_, running, 1);
    if (!up || !along) {
      return;
    }
    found_.jump_height = up->height;
    found_.ledge =
        largest(up->height + 3 * found_.height, [this](double height) { return jumps_onto(height); });
    const double gap = widest_gap(running_jump, *along);
    found_.gap = gap;

    Feat highest = feat(up->height, standing);
    Feat widest = feat(gap, running);
    double furthest = along->distance;
    for (const Technique& technique : techniques()) {
      TestCharacter subject = technique.start;
      const Flight flight = technique.perform(floor_, subject, 1).value_or(Flight{});
      if (flight.height > highest.metres + min_improvement) {
        highest = feat(flight.height, subject);
      }
      if (flight.distance > furthest + min_improvement) {
        furthest = flight.distance;
        const double crossed = widest_gap(technique, flight);
        widest = crossed > widest.metres + min_improvement ? feat(crossed, subject) : widest;
      }
    }
    found_.best_jump_height = highest;
    found_.best_gap = widest;
  }

  TestCharacter rested_;
  /// The character at its top speed.
  TestCharacter running_ = rested_;
  Collider solid_;
  World floor_;
  Hull hull_;
  Name jump_;
  std::vector<Name> buttons_;
  std::vector<Name> stances_;
  Measurements found_;
};

}  // namespace

Result<Measurements> measure(const Blueprint& character, double hz) {
  if (!is_finite(hz) || hz < 10 || hz > 1000) {
    return Error{"the tick rate must be from 10 to 1000 Hz, not " + to_string(hz)};
  }
  // The test floor is horizontal and at height 0, so remove the settings that depend on the character's own
  // world.
  Settings settings = character.settings();
  settings.remove("motor.up");
  settings.remove("motor.kill_height");
  settings.remove("motor.respawn");
  const Result<Blueprint> upright = settings.compile();
  return upright ? Measurer{*upright, hz}.run() : upright.error();
}

}  // namespace surefoot::io
