#include <fmt/core.h>

#include "navigation/journeys.hpp"
#include "workload/levels.hpp"
#include "workload/random.hpp"

namespace surefoot::bench {
namespace {

constexpr int follower_count = 1000;
constexpr int follower_ticks = 1200;

struct TickCost {
  double following_ms = 0;
  double stepping_ms = 0;
};

/// Each follower gets a new random goal whenever it has arrived, or has found that it cannot.
TickCost time_followers(const io::Level& level, const NavGraph& graph, bool collide) {
  const World world = must(io::build_world(level));
  NavQuery query{graph};
  std::vector<Vec3> places;
  for (const NavPlace& place : graph.places()) {
    if (place.gait == 0) {
      places.push_back(place.position);
    }
  }
  workload::Random random{2};
  const auto any_place = [&] {
    return places[static_cast<std::size_t>(random.between(0, static_cast<double>(places.size())))];
  };
  Crowd crowd;
  for (int count = 0; count < follower_count; ++count) {
    must(crowd.add(Character{graph.blueprint(), any_place()}));
  }
  std::vector<Follower> followers(follower_count);
  NavTraffic traffic;
  TickCost cost;
  for (int tick = 0; tick < follower_ticks; ++tick) {
    const std::span<Character> characters = crowd.characters();
    const double start = process_seconds();
    traffic.clear();
    for (std::size_t index = 0; collide && index < followers.size(); ++index) {
      traffic.add(followers[index].agent(characters[index]));
    }
    for (std::size_t index = 0; index < followers.size(); ++index) {
      Follower& follower = followers[index];
      const FollowStatus status = follower.status();
      if (status == FollowStatus::idle || status == FollowStatus::arrived ||
          status == FollowStatus::unreachable) {
        follower.go_to(any_place(), {.go_near = false});
      }
      crowd.inputs()[index] =
          follower.update(query, world, characters[index], nav_dt, collide ? &traffic : nullptr);
    }
    const double followed = process_seconds();
    if (collide) {
      crowd.step(world, nav_dt);
    }
    for (std::size_t index = 0; !collide && index < followers.size(); ++index) {
      characters[index].step(world, crowd.inputs()[index], nav_dt);
    }
    cost.following_ms += (followed - start) * 1e3 / follower_ticks;
    cost.stepping_ms += (process_seconds() - followed) * 1e3 / follower_ticks;
  }
  return cost;
}

}  // namespace

std::string measure_load(const std::string& archive) {
  const std::string preset = "traversal_adventure";
  const Blueprint blueprint = must(must(presets::find(preset)).compile());
  const io::Level small = workload::props(200);
  const io::Level large = workload::props(2000);
  const double start = process_seconds();
  bake_level(small, blueprint);
  const double between = process_seconds();
  const NavGraph graph = bake_level(large, blueprint);
  const double growth = (process_seconds() - between) / (between - start);

  const io::Level map = load_map(archive, "oa_dm1", preset);
  const TickCost apart = time_followers(map, bake_level(map, map_character(preset)), false);
  const TickCost together = time_followers(large, graph, true);
  return fmt::format(
      "Ten times the area, with props at the same density, takes {:.1f} times as long to bake.\n\n"
      "On `oa_dm1`, 1,000 followers take {:.2f} ms a tick, and their characters {:.2f} ms.\n\n"
      "As one crowd among 2,000 props, avoiding each other, they take {:.2f} ms, and the crowd {:.2f} ms.\n",
      growth, apart.following_ms, apart.stepping_ms, together.following_ms, together.stepping_ms);
}

}  // namespace surefoot::bench
