// A game's own ability: hold "thrust" to rise while the fuel lasts. The tank fills on the ground.
#include <algorithm>
#include <cstdio>

#include "surefoot/surefoot.hpp"

using namespace surefoot;

// The memory is the seconds of fuel that have been burnt. It is part of the character's state, so it rewinds.
class Jetpack final : public AbilityWithMemory<double> {
 public:
  Jetpack() {
    keys.priority = 60;  // Above Jump and Fall.
    keys.inputs = {"thrust"};
    keys.start = Start::button_down;
    keys.stop = Stop::button_up;
  }
  void declare(Fields& fields) override {
    fields.number("thrust", thrust_, "m/s²", at_least(0), "Upward acceleration. It must beat gravity.");
    fields.number("fuel", fuel_, "s", {0, 60}, "How long a full tank lasts.");
  }
  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return finished(context) ? Refusal{Reason::custom, no_collider, "the tank is empty"} : Refusal{};
  }
  [[nodiscard]] bool finished(const Context& context) const override { return recall(context) >= fuel_; }
  void update(Context& context, Motion& motion) const override {
    motion.gravity -= thrust_;  // Below zero, it lifts the character off the ground.
    remember(context, recall(context) + context.dt());
  }
  void observe(Context& context) const override {
    if (context.grounded() && !context.running(*this)) {
      remember(context, std::max(0.0, recall(context) - context.dt()));
    }
  }

 private:
  double thrust_ = 40;
  double fuel_ = 2;
};

int main() {
  Settings settings = *presets::find("default");
  settings.add_kind(ability_kind<Jetpack>("jetpack", "Rises while there is fuel."));
  const Status status = settings.set("abilities.jetpack.fuel", 1);
  const Result<Blueprint> blueprint = status ? settings.compile() : status.error();
  World world;
  if (!blueprint || !world.add_box({-9, -1, -9}, {9, 0, 9})) {
    std::fprintf(stderr, "%s\n", blueprint.error().message.c_str());
    return 1;
  }

  Character hero{*blueprint};
  const auto fly = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      hero.step(world, {.buttons = {"thrust"}}, 1.0 / 64);
    }
    std::printf("at %.2f s: %.2f m up\n", hero.state().time, hero.position().y);
    return hash(hero.state());
  };
  fly(32);
  const CharacterState saved = hero.state();
  const auto first = fly(48);
  std::printf("again? %s\nrewinding\n", explain(hero.why_not(world, "jetpack")).c_str());
  hero.restore(saved);
  return fly(48) == first && !hero.grounded() ? 0 : 1;
}
