#pragma once

#include "support/scene.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::test {

inline void scale_part(io::Part& part, double scale) {
  for (Vec3f& vertex : part.vertices) {
    vertex = narrow(vertex * scale);
  }
  for (Vec3* vector : {&part.half_extents, &part.collider.pose.position, &part.collider.conveyor,
                       &part.motion.velocity, &part.motion.pivot}) {
    *vector = *vector * scale;
  }
  for (double* length : {&part.radius, &part.height, &part.motion.speed}) {
    *length *= scale;
  }
  for (Vec3& waypoint : part.motion.path) {
    waypoint = waypoint * scale;
  }
  if (part.zone == "jump_pad") {
    part.collider.zone.vector = part.collider.zone.vector * scale;
  }
}

/// Starts a scenario with its level, its character and the points of its script all scaled alike. The numbers
/// in its expectations stay as they are.
inline io::Runner scaled_run(io::Scenario scenario, double scale) {
  const auto level = std::make_shared<io::Level>(must(io::load_level(scenario)));
  for (io::Part& part : level->parts) {
    scale_part(part, scale);
  }
  for (io::Spawn& spawn : level->spawns) {
    spawn.position = spawn.position * scale;
  }
  for (io::Goal& goal : level->goals) {
    goal = {goal.position * scale, goal.radius * scale, goal.name};
  }
  const auto scale_point = [scale](std::optional<Vec3>& point) {
    point = point ? std::optional{*point * scale} : std::nullopt;
  };
  scale_point(scenario.spawn);
  for (io::InputKey& key : scenario.inputs) {
    scale_point(key.toward);
    if (key.lock_on) {
      scale_point(*key.lock_on);
    }
  }
  scenario.set.push_back({"body.scale", scale});
  Blueprint blueprint = must(io::load_character(scenario.character, scenario.set));
  return must(io::Runner::start(std::move(scenario), level, std::move(blueprint)));
}

}  // namespace surefoot::test
