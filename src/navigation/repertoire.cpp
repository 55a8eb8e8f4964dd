#include "navigation/repertoire.hpp"

#include <algorithm>

#include "math/sort.hpp"
#include "navigation/crossing.hpp"
#include "navigation/lattice.hpp"
#include "navigation/steering.hpp"

namespace surefoot::detail::nav {
namespace {

/// The lattice's spacing in hull radii. The hulls at four neighbouring places then cover all that is between
/// them.
constexpr double cell_radii = 1.4;
/// One trial must beat another by this factor to count as better.
constexpr double clear_gain = 1.08;
/// The time limit for a flight (s).
constexpr double longest_test_flight = 3;
/// A button gives thrust if holding it keeps the character from falling for this long (s).
constexpr double thrust_seconds = 1;
constexpr std::size_t max_techniques = 4;
constexpr Vec3 straight_ahead{0, 0, -1};

/// A character on open ground, which is under water if `water_depth` is not 0.
class TestGround {
 public:
  explicit TestGround(const Repertoire& repertoire, double water_depth = 0)
      : dt_{repertoire.dt}, character_{repertoire.blueprint, {0, water_depth, 0}} {
    const NameSet& layers = character_.view().settings().solid_layers;
    const double size = 1000 * repertoire.cell;
    static_cast<void>(
        world_.add(Shape::plane(), {.layer = layers.empty() ? default_layer : *layers.begin()}));
    if (water_depth > 0) {
      static_cast<void>(
          world_.add_box({-size, 0, -size}, {size, water_depth, size}, {.trigger = true, .zone = {"water"}}));
    }
  }

  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] double speed() const { return length(flat(character_.velocity())); }

  void step(const Input& input) { character_.step(world_, input, dt_); }
  /// Returns the highest that the feet rose.
  double run(double seconds, const Input& input) {
    double top = 0;
    for (double time = 0; time < seconds; time += dt_) {
      step(input);
      top = std::max(top, character_.position().y);
    }
    return top;
  }

 private:
  double dt_;
  World world_;
  Character character_;
};

Input forward_with(Name button) { return {.move = {0, 1}, .buttons = {button}}; }

AbilityMask bit_of(const Ability& ability) { return AbilityMask{1} << ability.links.id; }

struct Stance {
  NavGait gait;
  AbilityMask mask = 0;
  CharacterState at_rest;
};

/// `ground` has been running with the button held.
std::optional<Stance> stance_of(const Repertoire& repertoire, TestGround& ground, Name button) {
  const Character& character = ground.character();
  for (const std::string& name : repertoire.blueprint.abilities()) {
    const Ability& ability = *character.view().ability(Name{name});
    if (ability.traits.height_adjustment < 0 && character.view().running(ability) && ground.speed() > 0) {
      NavGait gait{ability.links.name, button, false, false, upright(character.hull()), ground.speed()};
      ground.run(1, {.buttons = {button}});
      const CharacterState at_rest = character.state();
      ground.run(0.5, {});
      gait.toggles = character.view().running(ability);
      return Stance{gait, bit_of(ability), at_rest};
    }
  }
  return std::nullopt;
}

/// Finds the gaits on land and the sprint button, and returns the buttons that leave the ground.
std::vector<Name> sort_buttons(Repertoire& repertoire) {
  TestGround plain{repertoire};
  plain.run(0.5, {});
  repertoire.rest_states = {plain.character().state()};
  plain.run(2.5, forward_with({}));
  repertoire.gaits = {{.hull = upright(plain.character().hull()), .speed = plain.speed()}};
  repertoire.gait_masks = {0};
  repertoire.top_speed = plain.speed();

  std::vector<Name> jumps;
  std::vector<Stance> stances;
  for (const std::string& name : repertoire.blueprint.buttons()) {
    const Name button{name};
    TestGround ground{repertoire};
    ground.run(0.5, forward_with({}));
    if (ground.run(2, forward_with(button)) > repertoire.cell / 10) {
      jumps.push_back(button);
    } else if (ground.character().hull().height < repertoire.hull().height) {
      if (const std::optional<Stance> stance = stance_of(repertoire, ground, button)) {
        stances.push_back(*stance);
      }
    } else if (ground.speed() > repertoire.top_speed * clear_gain) {
      repertoire.top_speed = ground.speed();
      repertoire.sprint = button;
    }
  }
  sort_stably(stances,
              [](const Stance& a, const Stance& b) { return a.gait.hull.height > b.gait.hull.height; });
  for (const Stance& stance : stances) {
    repertoire.gaits.push_back(stance.gait);
    repertoire.gait_masks.push_back(stance.mask);
    repertoire.rest_states.push_back(stance.at_rest);
  }
  return jumps;
}

void measure_turning(Repertoire& repertoire) {
  constexpr double longest_test_turn = 10;
  TestGround ground{repertoire};
  const Character& character = ground.character();
  repertoire.overhang = std::max(character.hull().length / 2 - character.hull().radius, 0.0);
  while (character.gait() != AnimalGait::none && std::fabs(character.yaw()) < 90 &&
         character.state().time < longest_test_turn) {
    ground.step({.move = {0, 1}, .yaw = 120});
  }
  repertoire.turning_time = 2 * character.state().time;
}

void measure_handling(Repertoire& repertoire) {
  const double top = repertoire.top_speed;
  const auto rate = [&](double distance) {
    return top * top / (2 * std::max(distance, top * repertoire.dt));
  };
  TestGround ground{repertoire};
  ground.run(2, forward_with(repertoire.sprint));
  const Character& character = ground.character();
  const Vec3 running = character.position();
  repertoire.acceleration = rate(top * character.state().time - length(running));
  ground.run(2, {});
  repertoire.braking = rate(length(character.position() - running));

  // Some movement models need the stick pushed beyond the wanted velocity, and others then overshoot.
  double best_gain = 0;
  std::optional<double> least_error;
  for (const double gain : {0.0, 1.5, 4.0}) {
    repertoire.ground_gain = gain;
    TestGround corner{repertoire};
    corner.run(1, forward_with(repertoire.sprint));
    const Vec3 wanted{top / 3, 0, 0};
    double error = 0;
    for (double time = 0; time < 1; time += repertoire.dt) {
      corner.step(steer(repertoire, corner.character(), {wanted, wanted, 0, true}, repertoire.dt));
      error += length(corner.character().velocity() - wanted);
    }
    if (!least_error || error * clear_gain < *least_error) {
      least_error = error;
      best_gain = gain;
    }
  }
  repertoire.ground_gain = best_gain;
}

Technique try_technique(const Repertoire& repertoire, Name button, Name second_button) {
  TestGround ground{repertoire};
  ground.run(1.5, forward_with(repertoire.sprint));
  const Character& character = ground.character();
  const Vec3 start = character.position();
  Technique technique{button, second_button};
  Crossing crossing{.phase = Crossing::Phase::flight};
  for (; crossing.seconds < longest_test_flight; crossing.seconds += repertoire.dt) {
    crossing.left_ground = crossing.left_ground || !character.grounded();
    if (crossing.left_ground && character.grounded()) {
      break;
    }
    Input input = forward_with(repertoire.sprint);
    press_for_flight({button, second_button}, crossing, character, input);
    ground.step(input);
    technique.rise = std::max(technique.rise, character.position().y);
    technique.thrusts = technique.thrusts || (!second_button && !crossing.past_apex && crossing.left_ground &&
                                              crossing.seconds > thrust_seconds);
  }
  technique.range = dot(character.position() - start, straight_ahead);
  technique.air_seconds = crossing.seconds;
  return technique;
}

/// Keeps each technique that goes higher or further than all that were kept before it.
void measure_techniques(Repertoire& repertoire, const std::vector<Name>& jumps) {
  std::vector<Technique>& kept = repertoire.techniques;
  const auto consider = [&](Name button, Name second_button) {
    const Technique technique = try_technique(repertoire, button, second_button);
    const auto is_as_good = [&technique](const Technique& other) {
      return other.rise * clear_gain >= technique.rise && other.range * clear_gain >= technique.range;
    };
    if (kept.size() < max_techniques && std::none_of(kept.begin(), kept.end(), is_as_good)) {
      kept.push_back(technique);
    }
  };
  for (const Name button : jumps) {
    consider(button, {});
  }
  for (const Name button : jumps) {
    for (const std::string& second_button : repertoire.blueprint.buttons()) {
      consider(button, Name{second_button});
    }
  }
  const Character character{repertoire.blueprint};
  for (const std::string& name : repertoire.blueprint.abilities()) {
    const Ability& ability = *character.view().ability(Name{name});
    if (ability.keys.enabled && ability.traits.holds && !ability.traits.floats_in) {
      repertoire.grab_height = 1.5 * repertoire.height();
    }
    repertoire.does_parkour =
        repertoire.does_parkour || (ability.keys.enabled && ability.traits.family == parkour_family);
  }
}

void measure_swimming(Repertoire& repertoire) {
  const double depth = 4 * repertoire.height();
  TestGround pool{repertoire, depth};
  const Character& character = pool.character();
  pool.run(8, {});
  if (!is_floating(character)) {
    return;
  }
  const Ability& swim = *character.view().current();
  const double floating = character.position().y;
  repertoire.draught = depth - floating;
  pool.run(2, forward_with({}));
  repertoire.gaits.push_back({swim.links.name, {}, false, true, repertoire.hull(), pool.speed()});
  repertoire.gait_masks.push_back(bit_of(swim));
  repertoire.rest_states.push_back(repertoire.rest_states[0]);
  pool.run(2, {.move = {0, 1}, .pitch = -80});
  repertoire.dives = character.position().y < floating - repertoire.height() / 2;
}

}  // namespace

Result<Repertoire> measure_repertoire(const Blueprint& blueprint, double hz) {
  if (!is_finite(hz) || hz < 10 || hz > 1000) {
    return Error{"hz: must be a number from 10 to 1000"};
  }
  const Character character{blueprint};
  if (character.view().up() != Vec3{0, 1, 0}) {
    return Error{"navigation needs motor.up to be [0, 1, 0]"};
  }
  Repertoire repertoire{blueprint, hz, 1 / hz, cell_radii * character.hull().radius};
  const std::vector<Name> jumps = sort_buttons(repertoire);
  if (!(repertoire.gaits[0].speed > 0)) {
    return Error{"the character does not move when the stick is pushed forward, so it cannot follow a path"};
  }
  measure_turning(repertoire);
  measure_handling(repertoire);
  measure_techniques(repertoire, jumps);
  measure_swimming(repertoire);
  return repertoire;
}

}  // namespace surefoot::detail::nav
