#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "soak/episode.hpp"

namespace surefoot::soak {
namespace {

/// The triangles within a step of the faulty tick's path, as an OBJ file.
std::string nearby_triangles(const Episode& episode, const Finding& finding) {
  const Motor& motor = episode.variant->rig.motor;
  const Vec3 from = finding.before.body.feet;
  const Vec3 to = is_finite(finding.after.body.feet) ? finding.after.body.feet : from;
  const double reach = motor.hull.radius + motor.hull.length + 0.1 + length(to - from);
  const double step = motor.settings.step_height;
  std::vector<const checker::Piece*> pieces;
  episode.stage->scenery.find({from - Vec3{reach, reach + step, reach},
                               from + Vec3{reach, reach + step + full_height(motor.hull), reach}},
                              pieces);
  std::string text;
  for (const checker::Piece* piece : pieces) {
    if (piece->kind == checker::Piece::Kind::triangle) {
      for (const Vec3 corner : piece->corners) {
        text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
      }
      text += "f -3 -2 -1\n";
    }
  }
  return text;
}

std::string scenario(const Episode& episode, const Finding& finding, const std::string& mesh) {
  const Variant& variant = *episode.variant;
  const Vec3 feet = finding.before.body.feet;
  const Vec3 velocity = finding.before.velocity;
  const double speed = length(finding.command.velocity);
  std::string text = fmt::format(
      "level = \"{}\"\ncharacter = \"{}\"\nhz = {:.0f}\nseconds = 0.5\nspawn = [{}, {}, {}]\nvelocity = [0, "
      "{}, 0]\n\n[set]\n",
      mesh, variant.blueprint ? variant.preset : "default", 1 / finding.after.dt, feet.x, feet.y, feet.z,
      velocity.y);
  const Hull& hull = variant.rig.motor.hull;
  if (hull.length > 0) {
    text += fmt::format("\"hull.radius\" = {}\n\"hull.height\" = {}\n\"hull.length\" = {}\n", hull.radius,
                        hull.height, hull.length);
  }
  for (const auto& [key, value] : {std::pair{"hull.shape", hull.length > 0 ? "own" : variant.hull},
                                   {"ground.footing", variant.footing}}) {
    text += value == "own" ? "" : fmt::format("\"{}\" = \"{}\"\n", key, value);
  }
  if (!variant.blueprint) {
    const workload::Rig& rig = variant.rig;
    text += fmt::format(
        "\"motor.step_height\" = {}\n\"motor.snap_distance\" = {}\n\"motor.gravity\" = {}\n"
        "\"abilities.jump.speed\" = {}\n\"movement.speed\" = {}\n",
        rig.motor.settings.step_height, rig.motor.settings.snap_distance, rig.gravity, rig.jump_speed, speed);
  }
  return text + fmt::format("\n[[input]]\nat = 0\nmove = [0, {}]\nyaw = {}\nhold = [{}]\n", speed > 0 ? 1 : 0,
                            finding.command.yaw, finding.command.jump ? "\"jump\"" : "");
}

}  // namespace

std::string write_repro(const Episode& episode, const Outcome& outcome, const std::string& folder) {
  const Finding& finding = *outcome.finding;
  const Variant& variant = *episode.variant;
  const std::string& level = episode.stage->arena.name;
  std::ostringstream report;
  report << finding.fault << " on tick " << outcome.ticks << "\n";
  report << fmt::format(
      "  ./run soak --level {} --preset {} --hull {} --footing {} --seed {} --episode {}{}\n", level,
      variant.preset, variant.hull, variant.footing, episode.seed, episode.number,
      episode.stage->tilt == 0 ? "" : fmt::format(" --tilt {}", episode.stage->tilt));
  if (!finding.move.empty()) {
    report << "  " << finding.move << "\n";
  }

  const std::string name =
      fmt::format("{}-{}-{}-{}-{}-{}-{}", to_string(finding.fault.kind),
                  std::filesystem::path{level.substr(0, level.rfind('@'))}.stem().string(), variant.preset,
                  variant.hull, variant.footing, episode.seed, episode.number);
  std::string comment;
  std::istringstream lines{report.str()};
  for (std::string line; std::getline(lines, line);) {
    comment += "# " + line + "\n";
  }
  const std::string path = folder + "/" + name;
  workload::require(io::write_file(path + ".obj", nearby_triangles(episode, finding)));
  workload::require(io::write_file(path + ".toml", comment + scenario(episode, finding, name + ".obj")));
  return report.str() + "  " + path + ".toml\n";
}

}  // namespace surefoot::soak
