#include "soak/subject.hpp"

#include <fmt/core.h>

#include <algorithm>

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
  BareMotor(const workload::Rig& rig, Vec3 feet) : rig_{rig}, walker_{feet} {}

  checker::Sample step(const GeometrySource& world, const Command& command, double dt) override {
    request_ = walker_.request(rig_, command, dt);
    const MoveResult result = walker_.move(world, rig_, request_);
    return {.body = {rig_.motor.hull, result.position},
            .velocity = result.velocity,
            .grounded = result.ground.grounded,
            .dt = dt,
            .wish = command.velocity,
            .jump = command.jump,
            .free = checker::FreeMove{request_.displacement, request_.velocity}};
  }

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
  MoveRequest request_;
};

bool is_acting(const Character& hero) {
  constexpr NameSet passive{"idle", "locomotion", "fall"};
  const Ability* current = hero.view().current();
  return current != nullptr && !passive.contains(current->links.kind);
}

class WholeCharacter final : public Subject {
 public:
  WholeCharacter(const Blueprint& blueprint, Vec3 feet, workload::Random& random)
      : hero_{blueprint, feet}, twin_{hero_}, random_{&random} {}

  checker::Sample step(const GeometrySource& world, const Command& command, double dt) override {
    press(command, dt);
    const CharacterState before = hero_.state();
    const bool was_acting = is_acting(hero_);
    const Events& events = hero_.step(world, input_, dt);
    const CharacterState& after = hero_.state();
    const bool ability_moved_it =
        events.find(EventType::ability_started) != nullptr && after.position != before.position;
    checker::Sample sample{
        .body = {hero_.hull(), after.position, after.frame},
        .velocity = after.velocity,
        .grounded = hero_.grounded(),
        .dt = dt,
        .wish = hero_.view().from_local({input_.move.right, 0, -input_.move.forward}, after.view_yaw),
        .jump = events.find(EventType::jumped) != nullptr,
        .carried = hero_.view().held() || after.triggers[0].collider != no_collider || ability_moved_it};
    sample.acting = was_acting || is_acting(hero_);
    if (!hero_.contacts().empty() && events.empty() && !before.foothold.found && !sample.carried) {
      // The same tick in an empty world shows what the contact changed.
      twin_.restore(before);
      // Not when the room lets it do something else, such as stand up.
      if (twin_.step(nowhere_, input_, dt).empty() && twin_.state().active == after.active) {
        sample.free = {twin_.position() - before.position, twin_.velocity()};
      }
    }
    return sample;
  }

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
  Character twin_;
  World nowhere_;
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

std::unique_ptr<Subject> make_subject(const Variant& variant, Vec3 feet, workload::Random& random) {
  if (variant.blueprint) {
    return std::make_unique<WholeCharacter>(*variant.blueprint, feet, random);
  }
  return std::make_unique<BareMotor>(variant.rig, feet);
}

}  // namespace surefoot::soak
