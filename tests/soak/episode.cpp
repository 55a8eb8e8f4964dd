#include "soak/episode.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

namespace surefoot::soak {
namespace {

using workload::Command;
using workload::Random;

constexpr std::uint64_t episode_ticks = 1500;
constexpr std::array tick_rates{20.0, 30.0, 60.0, 60.0, 60.0, 60.0, 125.0, 240.0};
constexpr std::array speeds{0.0, 0.0, 0.3, 2.0, 5.0, 5.0, 5.0, 5.0, 5.0, 9.0, 15.0, 60.0};

/// Walks, dashes, rests and jumps at random. Some headings follow an axis or a diagonal, as walls do.
class Wanderer {
 public:
  explicit Wanderer(Random& random) : random_{&random} {}

  Command next(double dt) {
    seconds_left_ -= dt;
    if (seconds_left_ <= 0) {
      seconds_left_ = random_->between(0.05, 1.2);
      const double yaw = random_->between(-180, 180);
      command_ =
          workload::walk(random_->chance(0.2) ? 45 * std::round(yaw / 45) : yaw, random_->pick(speeds));
      jumps_a_second_ = random_->pick(std::array{0.0, 0.0, 0.5, 4.0});
    }
    command_.jump = random_->chance(jumps_a_second_ * dt);
    return command_;
  }

 private:
  Random* random_;
  Command command_;
  double seconds_left_ = 0;
  double jumps_a_second_ = 0;
};

/// A free place: at a spawn point, or over any floor, which reaches what wandering from the spawns would not.
checker::Body find_start(const Stage& stage, const Hull& hull, Random& random) {
  const auto& spawns = stage.arena.level.spawns;
  checker::Gauge gauge{stage.scenery};
  for (int attempt = 0; attempt < 10'000 && !stage.floors.empty(); ++attempt) {
    const auto& [a, b, c] = random.pick(stage.floors)->corners;
    const Vec3 place = !spawns.empty() && random.chance(0.3) ? random.pick(spawns).position : (a + b + c) / 3;
    const checker::Body body{hull, place + Vec3{0, random.between(0.02, 0.5), 0}};
    if (gauge.clearance(body).distance > 0) {
      return body;
    }
  }
  throw std::runtime_error{stage.arena.name + " has no room for the hull"};
}

workload::Arena tilted(workload::Arena arena, double degrees) {
  if (degrees == 0) {
    return arena;
  }
  const Quat turn = rotation_about(normalized(Vec3{3, 1, 2}), degrees);
  for (io::Part& part : arena.level.parts) {
    part.collider.pose = {rotate(turn, part.collider.pose.position), turn * part.collider.pose.rotation};
  }
  for (auto& spawn : arena.level.spawns) {
    spawn.position = rotate(turn, spawn.position);
  }
  return workload::make_arena(std::move(arena.name), std::move(arena.level));
}

}  // namespace

Stage::Stage(workload::Arena loaded, double degrees)
    : tilt{degrees}, arena{tilted(std::move(loaded), degrees)}, scenery{arena.world} {
  for (const checker::Piece& piece : scenery.pieces()) {
    if (piece.normal.y > 0.5) {
      floors.push_back(&piece);
    }
  }
}

Outcome run(const Episode& episode, bool verbose) {
  const Stage& stage = *episode.stage;
  const Motor& motor = episode.variant->rig.motor;
  Random random{(episode.seed << 32U) + episode.number};
  const double dt = 1 / random.pick(tick_rates);
  checker::Sample before{find_start(stage, motor.hull, random)};
  const auto subject =
      make_subject(*episode.variant, stage.arena.world, stage.scenery, before.body.feet, random);

  Wanderer wanderer{random};
  Outcome outcome;
  while (outcome.ticks < episode_ticks && before.body.feet.y > stage.arena.bottom) {
    const Command command = wanderer.next(dt);
    const std::optional<checker::Fault> fault = subject->step(command, dt);
    const checker::Sample& after = subject->sample();
    ++outcome.ticks;
    if (verbose) {
      const Vec3 p = after.body.feet;
      const Vec3 v = after.velocity;
      fmt::print("{} feet {:.5f} {:.5f} {:.5f} velocity {:.4f} {:.4f} {:.4f} {} wish {:.2f} {:.2f}{}{}\n",
                 outcome.ticks, p.x, p.y, p.z, v.x, v.y, v.z, after.grounded ? "ground" : "air", after.wish.x,
                 after.wish.z, after.jump ? " jump" : "",
                 motor.hull.length > 0 ? fmt::format(" yaw {:.4f} pitch {:.4f}", after.body.attitude.yaw,
                                                     after.body.attitude.pitch)
                                       : "");
    }
    if (fault) {
      outcome.finding = {*fault, before, after, command, subject->last_move()};
      break;
    }
    outcome.metres += length(without(after.body.feet - before.body.feet, {0, 1, 0}));
    before = after;
  }
  return outcome;
}

}  // namespace surefoot::soak
