#include "room_soak/cast.hpp"

#include <algorithm>
#include <optional>

#include "room_soak/dice.hpp"
#include "support/hero.hpp"
#include "surefoot/character.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::room_soak {
namespace {

/// Settings being drawn, and a record of them.
struct Draft {
  Settings settings;
  std::string recipe;

  /// A value that the settings refuse is passed over.
  void set(const std::string& key, const Value& value) {
    if (settings.set(key, value)) {
      recipe += "\n  " + key + " = " + to_string(value);
    }
  }
};

bool ends_with_any(const std::string& key, std::initializer_list<const char*> endings) {
  return std::any_of(endings.begin(), endings.end(),
                     [&](const char* ending) { return key.ends_with(ending); });
}

/// These switch collision off, which suspends the promises, or are set with the room.
bool is_off_limits(const Setting& row) {
  return row.key.starts_with("overlays.") ||
         ends_with_any(row.key, {"_collisions", "motor.up", ".type", ".model"});
}

/// These rewire the scheduler, after which a character may have no way to walk.
bool rewires(const Setting& row) {
  return ends_with_any(row.key, {".enabled", ".priority", ".concurrent", ".start", ".stop", ".root_motion",
                                 ".on", ".action", ".kill_height"});
}

/// Half to twice its present value; or, when `extreme`, an end of its range or any magnitude within it.
double draw_number(const Setting& row, double now, bool extreme, Dice& dice) {
  const double usual = now != 0 ? now * dice.magnitude(0.5, 2) : dice.between(0, 1);
  double drawn = usual;
  if (extreme) {
    const double size = dice.magnitude(1e-3, std::max(std::max(-row.range.min, row.range.max), 1.0));
    const double wide = usual * dice.magnitude(0.05, 20);
    drawn = dice.one_of({row.range.min, row.range.max, 0.0, size, size, -size, wide, wide});
  }
  return std::clamp(row.type == SettingType::integer ? std::round(drawn) : drawn, row.range.min,
                    row.range.max);
}

std::optional<Value> draw_value(const Setting& row, bool extreme, Dice& dice) {
  switch (row.type) {
    case SettingType::flag:
      return !row.value.flag();
    case SettingType::choice:
      return dice.pick(row.choices);
    case SettingType::optional_number:
      if (!extreme && row.value.kind() != Value::Kind::number) {
        return std::nullopt;
      }
      [[fallthrough]];
    case SettingType::number:
    case SettingType::integer:
      return draw_number(row, row.value.number(), extreme, dice);
    case SettingType::vector: {
      std::vector<Value> items;
      for (const Value& item : row.value.items()) {
        items.emplace_back(draw_number(row, item.number(), extreme, dice));
      }
      return items;
    }
    default:
      return std::nullopt;
  }
}

void mix_abilities(Draft& draft, Dice& dice) {
  const std::vector<AbilityKind> kinds = draft.settings.ability_kinds();
  for (std::size_t count = dice.one_of({0U, 1U, 3U, 6U}); count > 0; --count) {
    const std::string kind = dice.chance(0.5)
                                 ? dice.pick(kinds).name
                                 : dice.one_of({"ledge_grab", "hang", "climb", "swim", "underwater", "roll"});
    draft.set("abilities." + kind + ".type", kind);
    draft.set("abilities." + kind + ".enabled", true);
  }
  if (dice.chance(0.2)) {
    draft.set("reactions.soak.on",
              dice.one_of({"landed", "landed", "left_ground", "crushed", "trigger_entered"}));
    draft.set("reactions.soak.action", dice.one_of({"start", "stop"}));
    draft.set("reactions.soak.target", dice.one_of({"crouch", "jump", "roll"}));
  }
}

bool is_animal(const std::string& preset) { return preset == "horse" || preset == "wolf"; }

std::string draw_upright_preset(Dice& dice) {
  std::vector<std::string> names = presets::names();
  std::erase_if(names, is_animal);
  return dice.chance(0.45) ? dice.one_of({"traversal_adventure", "parkour"}) : dice.pick(names);
}

/// An animal, or another preset that has been given a length.
Draft draw_long_body(Dice& dice) {
  const std::string preset = dice.chance(0.6) ? dice.one_of({"horse", "wolf"}) : dice.pick(presets::names());
  Draft draft{require(presets::find(preset)), preset};
  if (!is_animal(preset)) {
    const double radius = dice.between(0.15, 0.4);
    draft.set("hull.shape", "capsule");
    draft.set("hull.radius", radius);
    draft.set("hull.length", radius * dice.magnitude(2.1, 10));
    draft.set("motor.ramp_launch", false);
    draft.set("motor.air_step", false);
  }
  return draft;
}

Draft draw_settings(Vec3 up, bool extreme, bool is_hero, bool is_long, Dice& dice) {
  const std::string preset = draw_upright_preset(dice);
  Draft draft = is_long ? draw_long_body(dice) : Draft{require(presets::find(preset)), preset};
  draft.set("motor.up", Value::list({up.x, up.y, up.z}));
  draft.set("ground.footing", dice.one_of({"round", "flat", "point"}));
  if (dice.chance(0.4) && !is_long) {
    draft.set("hull.shape", dice.one_of({"capsule", "sphere", "box"}));
  }
  if (dice.chance(0.15)) {
    draft.set("movement.model", dice.pick(draft.settings.movement_kinds()).name);
  }
  mix_abilities(draft, dice);
  if (is_hero) {
    test::add_up_to_sixty_abilities(draft.settings);
    draft.recipe += "\n  with 60 abilities";
  }
  const std::vector<Setting> table = draft.settings.table();
  // The hull's, the motor's and the ground's come first in the table, and matter to every character.
  const auto core_rows = static_cast<std::size_t>(
      std::find_if(table.begin(), table.end(),
                   [](const Setting& row) { return row.key.starts_with("abilities."); }) -
      table.begin());
  for (std::size_t count = dice.one_of({0U, 4U, 12U, 24U}); count > 0; --count) {
    const Setting& row = table[dice.below(core_rows > 0 && dice.chance(0.3) ? core_rows : table.size())];
    const bool whole_range = extreme && dice.chance(0.5);
    if (!is_off_limits(row) && (whole_range || !rewires(row))) {
      if (const std::optional<Value> value = draw_value(row, whole_range, dice)) {
        draft.set(row.key, *value);
      }
    }
  }
  return draft;
}

/// From the manual: the adjustments of running stances add up, and a capsule stays taller than it is wide.
void add_stance_hulls(const Blueprint& blueprint, std::vector<Hull>& hulls) {
  constexpr double min_height = 0.01;
  const Character character{blueprint};
  const Hull base = character.hull();
  std::vector<double> heights{base.height};
  for (const Setting& row : blueprint.settings().table()) {
    if (row.key.starts_with("abilities.") && row.key.ends_with(".height_adjustment")) {
      for (std::size_t i = heights.size(); i > 0; --i) {
        heights.push_back(heights[i - 1] + row.value.number() * character.view().scale());
      }
    }
  }
  for (const double height : heights) {
    const double min_capsule = (base.length > 0 ? 3 : 2) * base.radius;
    const double kept = std::max(height, base.shape == HullShape::capsule ? min_capsule : min_height);
    hulls.push_back(
        {base.shape, base.shape == HullShape::sphere ? kept / 2 : base.radius, kept, base.length});
  }
}

}  // namespace

Cast::Cast(std::uint64_t seed, bool hero, bool cylinders, bool long_bodies)
    : is_hero{hero}, has_cylinders{cylinders} {
  constexpr std::size_t size = 2;
  Dice dice{seed, 0};
  extreme = dice.chance(0.2);
  up = dice.chance(0.15) ? dice.direction() : up;
  while (blueprints.size() < size) {
    // A long body sometimes changes to an upright hull, and back.
    const bool is_long = long_bodies && (blueprints.empty() || dice.chance(0.85));
    const Draft draft = draw_settings(up, extreme, is_hero, is_long, dice);
    const Result<Blueprint> compiled = draft.settings.compile();
    if (compiled && (!is_long || Character{*compiled}.hull().length > 0)) {
      blueprints.push_back(*compiled);
      recipes.push_back(draft.recipe);
      add_stance_hulls(*compiled, hulls);
      const Character character{*compiled};
      for (const std::string& name : compiled->abilities()) {
        tucks = tucks || character.view().ability(Name{name})->traits.tucks;
      }
    }
  }
}

}  // namespace surefoot::room_soak
