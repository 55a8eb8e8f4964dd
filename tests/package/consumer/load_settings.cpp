// Links only surefoot::settings_io.
#include <surefoot/character.hpp>
#include <surefoot/io/settings_file.hpp>

int main() {
  surefoot::io::MemoryFiles files;
  files.add("hero.toml", "[hull]\nradius = 0.25\n");
  const auto blueprint = surefoot::io::load_character("hero.toml", {}, files);
  return blueprint && surefoot::Character{*blueprint}.hull().radius == 0.25 ? 0 : 1;
}
