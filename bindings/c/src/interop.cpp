#include "surefoot/c/interop.hpp"

#include "handles.hpp"

namespace surefoot::c {

sf_settings* new_handle(Settings settings) { return new sf_settings{std::move(settings)}; }

sf_world* new_handle(World world) {
  auto* handle = new sf_world;
  handle->own = std::move(world);
  return handle;
}

const Settings& object_of(const sf_settings& settings) { return settings.settings; }
World& object_of(sf_world& world) { return world.own; }
Character& object_of(sf_character& character) { return character.get(); }
const Character& object_of(const sf_character& character) { return character.get(); }

void clear_drawings(sf_character& character) { character.forget_drawings(); }

}  // namespace surefoot::c
