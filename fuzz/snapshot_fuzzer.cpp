// Snapshots of characters, crowds and movers, and runs of inputs. Whatever is accepted is then simulated.
#include "stored.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::fuzz {
namespace {

constexpr ColliderId turntable = 100;
constexpr double dt = 1.0 / 60;

struct Stage {
  World world;
  std::vector<Blueprint> blueprints;

  Stage() {
    require(world.add_box({-60, -1, -60}, {60, 0, 60}) && world.add_box({37, 0, -6}, {43, 1.4, -1}) &&
                world.add_box({-23, 0, -6}, {-17, 0.2, -0.4}) && world.add_box({12, 1.6, -8}, {28, 3, 8}) &&
                world.add_box({-5, 0, -5}, {5, 0.2, 5}, {.id = turntable}) &&
                world.add_box({-9, 0, 15}, {9, 3, 25}, {.trigger = true, .zone = {"water"}}) &&
                world.move(turntable, {{0, 0.1, 0}, rotation_about({0, 1, 0}, 1)}),
            "the stage is built");
    for (const std::string& name : presets::names()) {
      blueprints.push_back(*presets::find(name)->compile());
    }
  }
};

void step(Character& hero, const World& world, const Input& input) {
  hero.step(world, input, dt);
  require(is_finite(hero.position()) && is_finite(hero.velocity()) && is_finite(hero.yaw()),
          "it stays finite");
  static_cast<void>(hero.animator());
  static_cast<void>(hero.condition());
}

void play(Character hero, const World& world) {
  step(hero, world, {});
  for (const std::string& button : hero.blueprint().buttons()) {
    step(hero, world, {.move = {0.3, 1}, .buttons = {Name{button}}});
  }
  hero.respawn(world);
}

void try_character(ByteView bytes, const Stage& stage) {
  for (const Blueprint& blueprint : stage.blueprints) {
    if (const Result<CharacterState> state = read_snapshot(bytes, blueprint); accepted(state)) {
      Character hero{blueprint};
      hero.restore(*state);
      const Result<CharacterState> again =
          read_snapshot(write_snapshot(hero, SnapshotForm::compact), blueprint);
      require(again && hash(*again) == hash(*state), "what was accepted comes back the same");
      play(hero, stage.world);
    }
  }
}

void try_crowd(ByteView bytes, const Stage& stage) {
  Crowd crowd;
  require(crowd.add(Character{stage.blueprints[0]}) && crowd.add(Character{stage.blueprints[0]}), "it fills");
  if (const Result<CrowdState> state = read_snapshot(bytes, crowd); accepted(state)) {
    require(static_cast<bool>(crowd.restore(*state)), "an accepted crowd is restored");
    crowd.inputs()[0].move = {0, 1};
    crowd.step(stage.world, dt);
    crowd.step(stage.world, dt);
  }
}

void try_movers(ByteView bytes, const Stage& stage) {
  if (const auto movers = read_movers(bytes); accepted(movers)) {
    World world = stage.world;
    require(static_cast<bool>(world.restore_movers(*movers)), "accepted movers are restored");
    play(Character{stage.blueprints[0], {1, 0.2, 0}}, world);
  }
}

void try_inputs(ByteView bytes, const Stage& stage) {
  if (const Result<InputRun> run = read_inputs(bytes); accepted(run)) {
    InputQueue queue{run->first_tick, 16};
    queue.add(*run);
    Character hero{stage.blueprints[run->first_tick % stage.blueprints.size()], {40, 0, -0.5}};
    for (int tick = 0; tick < 16; ++tick) {
      step(hero, stage.world, queue.take());
      // Otherwise a client could make its server send snapshots that no one can read.
      const Status sound = check_state(hero.state(), hero.blueprint());
      require(static_cast<bool>(sound), sound.error().message.c_str());
    }
  }
}

}  // namespace
}  // namespace surefoot::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot::fuzz;
  static const Stage stage;
  accepted(surefoot::read_snapshot({data, size}, stage.blueprints[0]));
  const surefoot::Bytes bytes = resealed({data, size});
  for (const auto attempt : {try_character, try_crowd, try_movers, try_inputs}) {
    attempt(bytes, stage);
  }
  return 0;
}
