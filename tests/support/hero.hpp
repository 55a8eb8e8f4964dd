#pragma once

#include <array>
#include <stdexcept>
#include <string>

#include "surefoot/presets.hpp"

namespace surefoot::test {

/// Adds attacks, spells and buffs on 20 new buttons, until the character has 60 abilities.
inline void add_up_to_sixty_abilities(Settings& settings) {
  constexpr std::array kinds{"clip",         "dash",        "clip",      "roll",
                             "speed_change", "shaped_jump", "wall_jump", "knockback"};
  std::size_t count = 0;
  for (const Setting& row : settings.table()) {
    count += row.key.starts_with("abilities.") && row.key.ends_with(".type") ? 1 : 0;
  }
  std::vector<Settings::Entry> entries;
  for (std::size_t i = 0; count + i < 60; ++i) {
    const std::string kind = kinds.at(i % kinds.size());
    const std::string prefix = "abilities." + kind + "_" + std::to_string(i) + ".";
    entries.push_back({prefix + "type", kind});
    entries.push_back({prefix + "inputs", "key_" + std::to_string(i % 20)});
    // They rank below the abilities that hold on, and on both sides of the others.
    entries.push_back({prefix + "priority", static_cast<int>(15 + i * 7 % 30)});
    if (kind == "speed_change") {
      entries.push_back({prefix + "overlay", "buff_" + std::to_string(i)});
      entries.push_back({prefix + "multiplier", 1.1});
    } else {
      entries.push_back({prefix + "start", "button_down"});
    }
    if (kind == "clip") {
      entries.push_back({prefix + "duration", 0.3});
      entries.push_back({prefix + "root_motion",
                         Value::list({Value::list({0, 0, 0, 0, 0}), Value::list({1, 0, 0, -1, 30})})});
    }
  }
  if (const Status status = settings.set(entries); !status) {
    throw std::runtime_error{status.error().message};
  }
}

/// The traversal preset with as many abilities as the hero of a whole game.
inline Settings sixty_abilities() {
  Settings settings = *presets::find("traversal_adventure");
  add_up_to_sixty_abilities(settings);
  return settings;
}

}  // namespace surefoot::test
