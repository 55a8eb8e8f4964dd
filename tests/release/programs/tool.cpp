// A level tool written against release 0.1.0. Do not change it: it must build and pass with every later
// release.
#include <cmath>
#include <surefoot/io/audit.hpp>
#include <surefoot/io/files.hpp>
#include <surefoot/io/journal.hpp>
#include <surefoot/io/level.hpp>
#include <surefoot/io/measure.hpp>
#include <surefoot/io/motion_track.hpp>
#include <surefoot/io/plot.hpp>
#include <surefoot/io/runner.hpp>
#include <surefoot/io/scenario.hpp>
#include <surefoot/io/settings_file.hpp>
#include <surefoot/io/spawn.hpp>

#include "check.h"

using namespace surefoot;

int main() {
  io::MemoryFiles files;
  files.add("yard.obj", "v -900 0 -900\nv -900 0 900\nv 900 0 900\nv 900 0 -900\nf 1 2 3 4\n");
  files.add("hero.toml", "extends = 'default'\nmovement.speed = 2\n");
  const Result<io::Level> level = io::load_level("yard.obj", {0.01, io::UpAxis::y, ""}, files);
  CHECK(level && io::solid_triangles(*level).size() == 2 &&
        std::abs(io::solid_bounds(*level)->max.x - 9) < 1e-5);
  Result<World> world = io::build_world(*level);
  CHECK(world && io::move_parts(*level, *world, 0, 60) && io::place_to_stand(*level, *world));
  const Result<Blueprint> hero =
      io::load_character("hero.toml", {*io::parse_assignment("hull.radius=0.4")}, files);
  CHECK(hero && hero->settings().get("hull.radius")->number() == 0.4);

  // A quarter turn about (1, 0, 0), then 1 m along the path and 1 m by the velocity.
  io::Part part;
  part.motion = {{0, 1, 0}, 90, {1, 0, 0}, {{5, 0, 0}}, 2, 0.5, true};
  CHECK(part.motion.moves() && length(io::pose_at(part, 1).position - Vec3{2, 1, 1}) < 1e-9);

  io::Scenario scenario{"walk.toml", "A walk.", "yard.obj", {0.01}, "", "hero.toml", {},
                        50,          2,         0,          Vec3{}, 0,  {}};
  scenario.inputs = {{0, Move{0, 1}}};
  scenario.expectations = {{"it walks 4 m", io::Expectation::When::end, 0, 0, 0.01, {{"z", -4, ""}}}};
  files.add("walk.toml", *io::write_scenario(scenario));
  Result<io::Runner> runner = io::Runner::start(*io::load_scenario("walk.toml", files), files);
  io::Journal journal;
  const std::vector<io::Verdict> verdicts =
      io::play(*runner, [&](const io::Runner& run) { journal.observe(run); });
  CHECK(verdicts.size() == 1 && verdicts[0].passed && runner->tick() == 100 && !journal.happenings().empty());
  CHECK(io::trace_line(*runner).find("\"hash\"") != std::string::npos);
  return failures == 0 ? 0 : 1;
}
