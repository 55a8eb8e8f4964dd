// Links only surefoot::level_io, and uses both namespaces.
#include <surefoot/io/level.hpp>
#include <surefoot/surefoot.hpp>

using namespace surefoot;
using namespace surefoot::io;

int main() {
  MemoryFiles files;
  files.add("lift.toml", "[[box]]\nmin = [0, 0, 0]\nmax = [1, 1, 1]\nvelocity = [0, 2, 0]\n");
  const Result<Level> level = load_level("lift.toml", {}, files);
  if (!level) {
    return 1;
  }
  const PartMotion& lift = level->parts.at(0).motion;
  const Motion tick{.displacement = lift.velocity};
  return tick.displacement == Vec3{0, 2, 0} ? 0 : 1;
}
