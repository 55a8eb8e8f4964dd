#include "surefoot/presets.hpp"

#include <array>

#include "character/text.hpp"

namespace surefoot::presets {
namespace {

std::vector<Settings::Entry> default_entries() {
  return {
      {"abilities.idle.type", "idle"},
      {"abilities.locomotion.type", "locomotion"},
      {"abilities.jump.type", "jump"},
      {"abilities.fall.type", "fall"},
      {"abilities.death.type", "death"},
      {"abilities.run.type", "speed_change"},
      {"abilities.crouch.type", "height_change"},
  };
}

struct Preset {
  const char* name;
  std::vector<Settings::Entry> (*entries)();
};

constexpr std::array all{
    Preset{"default", default_entries},
};

}  // namespace

std::vector<std::string> names() {
  std::vector<std::string> found;
  found.reserve(all.size());
  for (const Preset& preset : all) {
    found.emplace_back(preset.name);
  }
  return found;
}

Result<Settings> find(std::string_view name) {
  for (const Preset& preset : all) {
    if (detail::lower_case(name) == preset.name) {
      Settings settings;
      const Status status = settings.set(preset.entries());
      return status ? Result<Settings>{std::move(settings)} : status.error();
    }
  }
  return Error{"there is no preset named '" + std::string{name} + "' (there are " + detail::join(names()) +
               ")" + suggestion(name, names())};
}

Blueprint default_character() { return *find("default")->compile(); }

}  // namespace surefoot::presets
