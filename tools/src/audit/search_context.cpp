#include "audit/search_context.hpp"

#include <algorithm>
#include <cmath>

#include "surefoot/io/spawn.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io::auditing {
namespace {

/// The width of a cell in hull radii. Its diagonal is less than the hull's width, so no cell has places on
/// both sides of a wall.
constexpr double cell_width_share = 1.4;
/// Cells are about a step tall, so that none holds both the top and the foot of a ledge (m).
constexpr double min_cell_height = 0.15;

struct Trial {
  double rise = 0;
  double speed = 0;
};

/// Runs forward on open ground, and after a while presses and holds the buttons.
Trial try_buttons(const SearchContext& context, const NameSet& buttons) {
  constexpr double size = 500;
  const View view = context.fresh.view();
  const NameSet& layers = view.settings().solid_layers;
  World ground;
  must(ground.add_box({-size, -1, -size}, {size, 0, size},
                      {.pose = {context.spawns[0].position, view.state().frame},
                       .layer = layers.empty() ? default_layer : *layers.begin()}));
  Character character{context.fresh.blueprint(), context.spawns[0].position};
  Trial trial;
  for (int tick = 0; tick < context.ticks(2); ++tick) {
    character.step(ground, {.move = {0, 1}, .buttons = tick >= context.ticks(0.5) ? buttons : NameSet{}},
                   1 / context.hz);
    trial.rise = std::max(trial.rise, dot(character.position() - context.spawns[0].position, view.up()));
  }
  trial.speed = length(character.velocity());
  return trial;
}

Buttons sort_buttons(const SearchContext& context) {
  constexpr double min_rise = 0.02;  // m
  constexpr double min_gain = 1.05;
  Buttons buttons;
  double fastest = try_buttons(context, {}).speed * min_gain;
  for (std::size_t index = 0; index < context.button_names.size(); ++index) {
    const auto bit = static_cast<ButtonMask>(1U << index);
    const Trial trial = try_buttons(context, context.button_names[index]);
    (trial.rise > min_rise ? buttons.jumps : buttons.others).push_back(bit);
    if (trial.rise <= min_rise && trial.speed > fastest) {
      fastest = trial.speed;
      buttons.sprint = bit;
    }
  }
  std::erase(buttons.others, buttons.sprint);
  return buttons;
}

}  // namespace

SearchContext::SearchContext(const Level& level, const Blueprint& blueprint, double rate)
    : world{must(build_world(level))},
      spawns{level.spawns},
      goals{level.goals},
      fresh{blueprint},
      hz{rate},
      cell_width{cell_width_share * fresh.hull().radius},
      cell_height{std::max(fresh.view().motor().settings.step_height, min_cell_height)} {
  std::copy_if(level.parts.begin(), level.parts.end(), std::back_inserter(movers.parts),
               [](const Part& part) { return part.motion.moves(); });
  if (spawns.empty()) {
    const std::optional<Spawn> place = place_to_stand(level, world, fresh.hull());
    if (!place) {
      fail("the level has no spawn point, and nowhere to stand");
    }
    spawns.push_back(*place);
  }
  for (const Spawn& spawn : spawns) {
    if (!Character{blueprint, spawn.position, spawn.yaw}.events().empty()) {
      fail("a spawn point is not finite, or is too far out");
    }
  }
  for (const std::string& button : blueprint.buttons()) {
    button_names.emplace_back(button);
  }
  buttons = sort_buttons(*this);
}

int SearchContext::ticks(double seconds) const {
  return std::max(1, static_cast<int>(std::lround(seconds * hz)));
}

bool SearchContext::moves(ColliderId collider) const {
  return std::any_of(movers.parts.begin(), movers.parts.end(),
                     [collider](const Part& part) { return part.collider.id == collider; });
}

std::optional<Vec3> SearchContext::ground_under(Vec3 point) const {
  const Bounds bounds = world.bounds().value_or(Bounds{point, point});
  const double depth = point.y - bounds.min.y + 1;
  const std::optional<Hit> hit =
      depth > 0 ? Probe{world, point, {}, filter()}.ray(point, {0, -depth, 0}) : std::nullopt;
  return hit ? std::optional{hit->point} : std::nullopt;
}

}  // namespace surefoot::io::auditing
