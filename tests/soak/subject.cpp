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
    request_ = walker_.request(rig_, command, dt);
    const MoveResult result = walker_.move(*world_, rig_, request_);
    sample_ = {.body = {rig_.motor.hull, result.position},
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
  if (hull != "own") {
    require(settings.set("hull.shape", hull));
  }
  if (footing != "own") {
    require(settings.set("ground.footing", footing));
  }
  const Blueprint compiled = require(settings.compile());
  const Motor motor = Character{compiled}.view().motor();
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
