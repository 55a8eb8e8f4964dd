// Prints the instruction set, then the hash of every tick of a crowd, of some followers and of the given
// recordings. It needs the core alone, so it builds for every platform. Its own arithmetic is exact under any
// compiler flags.
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "surefoot/crowd.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/surefoot.hpp"

namespace {

using namespace surefoot;

void print(const char* run, std::uint64_t tick, std::uint64_t hashed) {
  std::printf("%s %u %08x%08x\n", run, static_cast<unsigned>(tick), static_cast<unsigned>(hashed >> 32U),
              static_cast<unsigned>(hashed));
}

class Dice {
 public:
  unsigned below(unsigned count) {
    state_ = state_ * 1664525U + 1013904223U;
    return (state_ >> 8U) % count;
  }
  /// From -1 to 1, in steps that a float holds exactly.
  float unit() { return static_cast<float>(static_cast<int>(below(513)) - 256) * 0x1p-8F; }
  Vec3f within(float size) { return {unit() * size, unit() * size, unit() * size}; }

 private:
  std::uint32_t state_ = 1;
};

/// Every kind of shape, built here rather than read, and last a turntable.
Result<ColliderId> build_yard(World& world, Dice& dice) {
  std::vector<float> heights(32 * 32);
  for (float& height : heights) {
    height = dice.unit() * 0.25F;
  }
  std::array<Vec3f, 24> points;
  for (Vec3f& point : points) {
    point = dice.within(2);
  }
  const Result<Shape> ground = Shape::height_field(heights, 32, 1);
  Result<ColliderId> added = ground ? world.add(*ground, {.pose = {{-16, 0, -16}}}) : ground.error();
  for (const Result<Shape>& shape :
       {Shape::convex_hull(points), Shape::sphere(1.5), Shape::capsule(0.5, 4), Shape::box({2, 0.25, 1})}) {
    const Vec3f place = dice.within(8);
    const Pose pose{{place.x, 0, place.z}, rotation_from_degrees(dice.within(32))};
    added = added && shape ? world.add(*shape, {.pose = pose}) : Error{"a shape was refused"};
  }
  return added ? world.add_box({-2, 0, -2}, {2, 0.25, 2}) : added;
}

/// A recording holds only the outcome of the host's calls between ticks, so they are made here.
void meddle(Character& character, const World& world, Dice& dice) {
  const Vec3 vector = dice.within(8);
  switch (dice.below(6)) {
    case 0:
      character.add_impulse(vector);
      break;
    case 1:
      // A host that flushes tiny numbers to zero would lose this one.
      character.add_impulse({0x1p-1040, 0, 0});
      break;
    case 2:
      character.set_up({vector.x, 64, vector.z});
      break;
    case 3:
      character.teleport({vector.x, 1, vector.z}, vector.y);
      break;
    default:
      character.request(world, {vector.x > 0 ? Action::start : Action::stop, "crouch"});
  }
}

Status run_crowd() {
  Dice dice;
  World world;
  const Result<ColliderId> turntable = build_yard(world, dice);
  if (!turntable) {
    return turntable.error();
  }
  Crowd crowd;
  for (const std::string& name : presets::names()) {
    const Blueprint blueprint = *presets::find(name)->compile();
    for (int i = 0; i < 3; ++i) {
      const Vec3f place = dice.within(4);
      static_cast<void>(crowd.add(Character{blueprint, {place.x, 2, place.z}}));
    }
  }
  for (int tick = 1; tick <= 600; ++tick) {
    static_cast<void>(world.move(*turntable, {{0, 0.125, 0}, rotation_about({0, 1, 0}, tick)}));
    const unsigned chosen = dice.below(static_cast<unsigned>(crowd.size()));
    Character& character = crowd.characters()[chosen];
    const auto buttons = character.blueprint().buttons();
    const Name button{buttons[dice.below(static_cast<unsigned>(buttons.size()))]};
    crowd.inputs()[chosen] = {.move = {dice.unit(), dice.unit()}, .buttons = {button}, .turn = dice.unit()};
    meddle(character, world, dice);
    std::uint64_t snapshot = 0;
    for (const std::uint8_t byte : write_snapshot(character)) {
      snapshot = snapshot * 257 + byte;
    }
    print("snapshot", tick, snapshot);
    crowd.step(world, 0x1p-6);
    print("crowd", tick, crowd.hash());
  }
  return {};
}

/// Bakes the yard, and has a few followers cross it.
Status run_followers() {
  Dice dice;
  World world;
  const Result<ColliderId> built = build_yard(world, dice);
  const NavOptions options{.seeds = {{0, 2, 0}}, .bounds = Bounds{{-6, -1, -6}, {6, 4, 6}}, .hz = 32};
  const Result<NavGraph> graph =
      built ? bake_navigation(world, presets::traversal_adventure(), options) : built.error();
  if (!graph) {
    return graph.error();
  }
  print("graph", graph->links().size(), graph->hash());
  NavQuery query{*graph};
  NavTraffic traffic;
  Crowd crowd;
  std::array<Follower, 6> followers;
  const std::vector<NavPlace> places = graph->places();
  const auto any_place = [&] { return places[dice.below(static_cast<unsigned>(places.size()))].position; };
  while (crowd.size() < followers.size()) {
    static_cast<void>(crowd.add(Character{graph->blueprint(), any_place()}));
  }
  for (unsigned tick = 0; tick < 480; ++tick) {
    if (tick % 16 == 0) {
      followers[tick / 16 % followers.size()].go_to(any_place());
    }
    traffic.clear();
    for (std::size_t index = 0; index < followers.size(); ++index) {
      traffic.add(followers[index].agent(crowd.characters()[index]));
    }
    for (std::size_t index = 0; index < followers.size(); ++index) {
      crowd.inputs()[index] =
          followers[index].update(query, world, crowd.characters()[index], 0x1p-5, &traffic);
    }
    crowd.step(world, 0x1p-5);
    print("followers", tick, crowd.hash());
  }
  return {};
}

Status run_built_in() {
  const Status status = run_crowd();
  return status ? run_followers() : status;
}

Status run_recording(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) {
    return Error{"it cannot be opened"};
  }
  Bytes bytes;
  std::array<std::uint8_t, 4096> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    bytes.insert(bytes.end(), block.data(), block.data() + count);
  }
  std::fclose(file);
  ReplayOptions options;
  options.watch = [path](std::uint64_t tick, const Character& character, const World& /*world*/) {
    print(path, tick, hash(character.state()));
  };
  const Result<ReplayReport> report = replay(bytes, options);
  if (report && report->difference) {
    return Error{report->difference->field + " differs at tick " + std::to_string(report->difference->tick)};
  }
  return report ? Status{} : report.error();
}

}  // namespace

int main(int count, char** arguments) {
  std::printf("%s\n", to_string(active_simd()));
  int failures = 0;
  for (int i = 0; i < count; ++i) {
    if (const Status status = i == 0 ? run_built_in() : run_recording(arguments[i]); !status) {
      std::fprintf(stderr, "%s: %s\n", i == 0 ? "crowd" : arguments[i], status.error().message.c_str());
      ++failures;
    }
  }
  return failures == 0 ? 0 : 1;
}
