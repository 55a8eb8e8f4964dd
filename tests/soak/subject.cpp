#include "soak/subject.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/watch.hpp"
#include "surefoot/character.hpp"
#include "surefoot/presets.hpp"
#include "workload/arena.hpp"

namespace surefoot::soak {
namespace {

using workload::Command;
using workload::require;

std::string text(Vec3 v) { return fmt::format("{{{}, {}, {}}}", v.x, v.y, v.z); }

class BareMotor final : public Subject {
 public:
  BareMotor(const workload::Rig& rig, const World& world, const checker::Scenery& scenery, Vec3 feet)
      : rig_{rig},
        walker_{feet},
        world_{&world},
        checker_{scenery,
                 {rig.motor.ground.footing, rig.motor.settings.step_height, rig.motor.settings.ramp_launch}} {
    checker_.check({.body = {rig.motor.hull, feet}});
  }

  std::optional<checker::Fault> step(const Command& command, double dt) override {
    const MoveResult result = rig_.motor.hull.length > 0 ? turn_and_move(command, dt) : move(command, dt);
    sample_ = {.body = {rig_.motor.hull, result.position, {}, attitude_},
               .velocity = result.velocity,
               .grounded = result.ground.grounded,
               .dt = dt,
               .wish = command.velocity,
               .jump = command.jump,
               .free = checker::FreeMove{request_.displacement, request_.velocity}};
    return checker_.check(sample_);
  }

  [[nodiscard]] const checker::Sample& sample() const override { return sample_; }

  [[nodiscard]] std::string last_move() const override {
    std::string foothold = "{}";
    if (const auto& held = request_.foothold) {
      foothold = fmt::format("Foothold{{{}, {}, {}, {}, {}, {}, {}, {}, {}}}", text(held->normal),
                             text(held->tangent_normal), text(held->offset), text(held->slip), held->collider,
                             held->walkable, held->grounded, held->found, held->wedged);
    }
    return fmt::format("MoveRequest{{{}, {}, {}, {}}}", text(request_.position), text(request_.displacement),
                       foothold, text(request_.velocity));
  }

 private:
  MoveResult move(const Command& command, double dt) {
    request_ = walker_.request(rig_, command, dt);
    return walker_.move(*world_, rig_, request_);
  }

  /// A fast body turns at once. A slow one turns slowly, so it often moves sideways or backward.
  MoveResult turn_and_move(const Command& command, double dt) {
    const double speed = length(command.velocity);
    const double max_turn = speed > 10 ? 180 : 30 * speed * dt;
    const double turn = std::clamp(wrap_degrees(command.yaw - attitude_.yaw), -max_turn, max_turn);
    Probe probe{*world_, walker_.feet};
    probe.set_attitude(attitude_);
    const TurnResult turned = rig_.motor.turn(probe, walker_.feet, attitude_.yaw + turn, walker_.grounded());
    probe.set_attitude(turned.attitude);
    walker_.feet = turned.position;
    request_ = walker_.request(rig_, command, dt);
    const MoveResult result = rig_.motor.move(probe, request_);
    walker_ = {result.position, result.ground.grounded ? 0 : result.velocity.y, result.ground};
    attitude_ = {turned.attitude.yaw, result.body_pitch};
    return result;
  }

  Attitude attitude_{};
  workload::Rig rig_;
  workload::Walker walker_;
  const World* world_;
  checker::Checker checker_;
  checker::Sample sample_;
  MoveRequest request_;
};

class WholeCharacter final : public Subject {
 public:
  WholeCharacter(const Blueprint& blueprint, const World& world, const checker::Scenery& scenery, Vec3 feet,
                 workload::Random& random)
      : hero_{blueprint, feet}, world_{&world}, watch_{world, scenery, hero_}, random_{&random} {}

  std::optional<checker::Fault> step(const Command& command, double dt) override {
    press(command, dt);
    watch_.before(hero_);
    hero_.step(*world_, input_, dt);
    return watch_.after(hero_, input_, dt);
  }

  [[nodiscard]] const checker::Sample& sample() const override { return watch_.end(); }

 private:
  /// Holds each of the character's buttons for a moment now and then, so that all its abilities come into
  /// play.
  void press(const Command& command, double dt) {
    constexpr double changes_a_second = 1.5;
    const double stick = std::min(length(command.velocity) / 5, 1.0);
    input_.move = {sideways_ * stick, (1 - std::abs(sideways_)) * stick};
    input_.yaw = command.yaw;
    const auto buttons = hero_.blueprint().buttons();
    if (!buttons.empty() && random_->chance(changes_a_second * dt)) {
      input_.buttons = {};
      input_.pitch = random_->between(-80, 80);
      sideways_ = random_->pick(std::array{0.0, 0.0, 0.0, -1.0, 1.0});
      for (const std::string& button : buttons) {
        input_.hold(Name{button}, random_->chance(0.2));
      }
    }
    if (command.jump) {
      input_.hold("jump", !input_.buttons.contains("jump"));
    }
  }

  Character hero_;
  const World* world_;
  checker::Watch watch_;
  Input input_;
  double sideways_ = 0;
  workload::Random* random_;
};

}  // namespace

Variant::Variant(std::string preset_name, std::string hull_name, std::string footing_name)
    : preset{std::move(preset_name)}, hull{std::move(hull_name)}, footing{std::move(footing_name)} {
  const bool bare = preset == "motor";
  Settings settings = bare ? Settings{} : require(presets::find(preset));
  if (hull == "long" || hull == "small_long") {
    const double scale = hull == "long" ? 1 : 0.5;
    require(settings.set(
        {{"hull.radius", 0.4 * scale}, {"hull.height", 1.7 * scale}, {"hull.length", 2.4 * scale}}));
  } else if (hull != "own") {
    require(settings.set("hull.shape", hull));
  }
  if (footing != "own") {
    require(settings.set("ground.footing", footing));
  }
  const Blueprint compiled = require(settings.compile());
  const Motor motor = Character{compiled}.view().settings().motor;
  rig.motor = {motor.hull, bare ? rig.motor.settings : motor.settings, motor.ground};
  if (!bare) {
    blueprint = compiled;
  }
}

std::unique_ptr<Subject> make_subject(const Variant& variant, const World& world,
                                      const checker::Scenery& scenery, Vec3 feet, workload::Random& random) {
  if (variant.blueprint) {
    return std::make_unique<WholeCharacter>(*variant.blueprint, world, scenery, feet, random);
  }
  return std::make_unique<BareMotor>(variant.rig, world, scenery, feet);
}

}  // namespace surefoot::soak
