// Navigation graphs. Whatever is accepted is then searched, followed and baked again.
#include <algorithm>

#include "stored.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::fuzz {
namespace {

void use(const NavGraph& graph) {
  World world;
  require(world.add_box({-1, -1, -1}, {2, 0, 1}) && world.add_box({3.5, -1, -1}, {8, 0, 1}),
          "the world is built");
  NavQuery query{graph};
  const Vec3 goal{7, 2, 0};
  require(is_finite(query.find_path({}, goal).seconds()), "a path's time is finite");
  require(is_finite(query.nearest_reachable({}, goal).value_or(goal)), "the nearest place is finite");
  graph.draw([](const DebugShape& shape) { require(is_finite(shape.to), "what is drawn is finite"); });
  Character character{graph.blueprint()};
  Follower follower;
  follower.go_to(goal);
  for (int tick = 0; tick < 90; ++tick) {
    const Events& events =
        character.step(world, follower.update(query, world, character, 1.0 / 30), 1.0 / 30);
    require(events.find(EventType::input_refused) == nullptr, "a follower's input is valid");
  }
  accepted(rebake_navigation(graph, world, {{-0.1, 0, -0.1}, {0.1, 1, 0.1}}, {.seeds = {{}}}));
}

}  // namespace
}  // namespace surefoot::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot;
  using namespace surefoot::fuzz;
  static const Blueprint blueprint = presets::traversal_adventure();
  // The level's key follows the envelope's header.
  constexpr std::size_t key_offset = 10;
  std::uint64_t key = 0;
  for (std::size_t at = std::min(size, key_offset + sizeof key); at > key_offset; --at) {
    key = key << 8U | data[at - 1];
  }
  if (const Result<NavGraph> graph = read_nav_graph(resealed({data, size}), blueprint, key);
      accepted(graph)) {
    use(*graph);
  }
  return 0;
}
