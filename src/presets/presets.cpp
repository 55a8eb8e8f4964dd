#include "surefoot/presets.hpp"

#include <algorithm>
#include <array>

#include "character/text.hpp"
#include "presets/entries.hpp"

namespace surefoot::presets {
namespace {

struct Preset {
  const char* name;
  Entries (*entries)();
  const char* summary;
};

constexpr std::array all{
    Preset{"default", default_entries, "Walks, runs, jumps and crouches, with no momentum"},
    Preset{"arena_shooter", arena_shooter_entries, "Quake 3: strafe jumping, bunny hops and jump pads"},
    Preset{"competitive_shooter", competitive_shooter_entries,
           "Counter-Strike: crisp stops, crouch jumps, a walk, and capped hops"},
    Preset{"surf", surf_entries, "Counter-Strike surf: steep ramps, strong air control, and no cap"},
    Preset{"retro_platformer", retro_platformer_entries,
           "Super Mario 64: momentum, chained jumps, flips, wall kicks, a long jump"},
    Preset{"modern_platformer", modern_platformer_entries,
           "Celeste's forgiveness in 3D: a shaped jump, double jump, dash and wall moves"},
    Preset{"traversal_adventure", traversal_adventure_entries,
           "Uncharted and Tomb Raider: ledges, hanging, climbing, swimming and crawling"},
    Preset{"action_rpg", action_rpg_entries,
           "Dark Souls: weight, lock-on, and a sprint and a roll that cost stamina"},
#ifndef SUREFOOT_WEB_CORE
    Preset{"parkour", parkour_entries,
           "Mirror's Edge: vaults, wall runs, slides, ropes, zip lines and a glider"},
    Preset{"horse", horse_entries, "A long body with gaits and a turning circle, which can be ridden"},
    Preset{"wolf", wolf_entries, "A small, quick long body that jumps, swims and scrambles up ledges"},
#endif
};

const Preset* named(std::string_view name) {
  const std::string lower = detail::lower_case(name);
  for (const Preset& preset : all) {
    if (lower == preset.name) {
      return &preset;
    }
  }
  return nullptr;
}

Blueprint compiled(std::string_view name) { return *find(name)->compile(); }

}  // namespace

Entries with(Entries base, const Entries& more) {
  for (const Settings::Entry& entry : more) {
    const auto same = std::find_if(base.begin(), base.end(),
                                   [&entry](const Settings::Entry& own) { return own.key == entry.key; });
    if (same != base.end()) {
      same->value = entry.value;
    } else {
      base.push_back(entry);
    }
  }
  return base;
}

Entries with(Entries base, std::span<const Line> more) {
  Entries added;
  for (const Line& line : more) {
    const Value number = line.kind == Value::Kind::flag ? Value{line.number != 0} : Value{line.number};
    added.push_back({line.key, line.kind == Value::Kind::text ? Value{line.text} : number});
  }
  return with(std::move(base), added);
}

Entries bare_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"abilities.idle.type", "idle"},
      {"abilities.locomotion.type", "locomotion"},
      {"abilities.fall.type", "fall"},
      {"abilities.death.type", "death"},
  });
  return with({}, own);
}

Entries default_entries() {
  static constexpr auto own = std::to_array<Line>({
      {"abilities.jump.type", "jump"},
      {"abilities.run.type", "speed_change"},
      {"abilities.crouch.type", "height_change"},
      {"abilities.ledge_grab.type", "ledge_grab"},
      {"abilities.ledge_grab.enabled", false},
  });
  return with(bare_entries(), own);
}

std::vector<std::string> names() {
  std::vector<std::string> found;
  found.reserve(all.size());
  for (const Preset& preset : all) {
    found.emplace_back(preset.name);
  }
  return found;
}

Result<Settings> find(std::string_view name) {
  const Preset* preset = named(name);
  if (preset == nullptr) {
    return Error{"there is no preset named '" + std::string{name} + "' (there are " + detail::join(names()) +
                 ")" + suggestion(name, names())};
  }
  Settings settings;
  const Status status = settings.set(preset->entries());
  return status ? Result<Settings>{std::move(settings)} : status.error();
}

std::string_view summary(std::string_view name) {
  const Preset* preset = named(name);
  return preset != nullptr ? preset->summary : "";
}

Blueprint default_character() { return compiled("default"); }
Blueprint arena_shooter() { return compiled("arena_shooter"); }
Blueprint competitive_shooter() { return compiled("competitive_shooter"); }
Blueprint surf() { return compiled("surf"); }
Blueprint retro_platformer() { return compiled("retro_platformer"); }
Blueprint modern_platformer() { return compiled("modern_platformer"); }
Blueprint traversal_adventure() { return compiled("traversal_adventure"); }
Blueprint action_rpg() { return compiled("action_rpg"); }
Blueprint parkour() { return compiled("parkour"); }
Blueprint horse() { return compiled("horse"); }
Blueprint wolf() { return compiled("wolf"); }

}  // namespace surefoot::presets
