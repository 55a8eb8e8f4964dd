#pragma once

#include <gtest/gtest.h>

#include <set>

#include "support/scene.hpp"

namespace surefoot::test {

inline constexpr double nav_dt = 1.0 / 60;

/// How a journey went.
struct Trip {
  FollowStatus status = FollowStatus::idle;
  Vec3 end{};
  double seconds = 0;
  double distance = 0;
  std::set<std::string> links;
  bool died = false;
};

/// A level and a character, with the graph that is baked when it is first needed.
class Yard {
 public:
  explicit Yard(std::string_view preset = "traversal_adventure") : settings{preset_settings(preset)} {}

  World world;
  Settings settings;
  NavOptions options{.seeds = {{0, 0, 0}}};
  /// Called before each tick of a trip, with the time at its end.
  std::function<void(Character&, double)> before_tick;

  ColliderId box(Vec3 min, Vec3 max, const Collider& collider = {}) {
    return must(world.add_box(min, max, collider));
  }
  void zone(Name kind, Vec3 min, Vec3 max, Vec3 vector = {}) {
    box(min, max, {.trigger = true, .zone = {kind, vector}});
  }
  /// A floor at height 0, from -`half_width` to `half_width` along Z.
  void floor(double from_x, double to_x, double half_width = 3) {
    box({from_x, -1, -half_width}, {to_x, 0, half_width});
  }

  NavQuery& query() {
    if (!query_) {
      query_.emplace(must(bake_navigation(world, must(settings.compile()), options)));
    }
    return *query_;
  }
  const NavGraph& graph() { return query().graph(); }
  void rebake(const Bounds& changed) {
    query().set_graph(must(rebake_navigation(graph(), world, changed, options)));
  }

  Trip travel(Vec3 from, Vec3 to, double dt = nav_dt, double time_limit = 40) {
    Character character{graph().blueprint(), from};
    character.sense(world);
    Follower follower;
    follower.go_to(to, {.go_near = false});
    Trip trip;
    for (; trip.seconds < time_limit && !trip.died; trip.seconds += dt) {
      const Input input = follower.update(query(), world, character, dt);
      trip.status = follower.status();
      if (trip.status == FollowStatus::arrived) {
        break;
      }
      if (trip.status == FollowStatus::crossing) {
        trip.links.insert(to_string(follower.link()->kind));
      }
      if (before_tick) {
        before_tick(character, trip.seconds + dt);
      }
      const Vec3 before = character.position();
      const Events& events = character.step(world, input, dt);
      trip.died = events.find(EventType::fell_out) != nullptr || events.find(EventType::killed) != nullptr;
      trip.distance += length(character.position() - before);
    }
    trip.end = character.position();
    return trip;
  }

  /// Whether the character gets there alive, over these kinds of link and no others.
  testing::AssertionResult arrives(Vec3 from, Vec3 to, const std::optional<std::set<std::string>>& links = {},
                                   double dt = nav_dt) {
    const NavReason reason = query().why_not_reachable(from, to);
    const Trip trip = reason == NavReason::none ? travel(from, to, dt) : Trip{};
    if (trip.status == FollowStatus::arrived && !trip.died && length(trip.end - to) < 0.6 &&
        links.value_or(trip.links) == trip.links) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << to_string(reason) << ", " << to_string(trip.status) << " at "
                                       << testing::PrintToString(trip.end) << " after " << trip.seconds
                                       << " s, over " << testing::PrintToString(trip.links);
  }

 private:
  std::optional<NavQuery> query_;
};

using Links = std::set<std::string>;

}  // namespace surefoot::test
