// Baking, paths and followers.
#include <algorithm>
#include <array>
#include <cmath>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// A wall across the floor from z = -3 to z = -2, with a door of id 9 from x = 2 to x = 4.
class CNavigation : public CApi {
 protected:
  void SetUp() override {
    CApi::SetUp();
    add_box(7, {-9, 0, -3}, {2, 4, -2});
    add_box(8, {4, 0, -3}, {9, 4, -2});
    add_box(9, door.min, door.max);
    spawn();
    const auto options = sized<sf_nav_options>({.threads = 1, .bounds = {{-3, -1, -7}, {6, 3, 2}}});
    baker = created(sf_nav_baker_create, sf_nav_baker_destroy, &options);
    OK(sf_nav_baker_add_seed(baker.get(), at({})));
  }

  [[nodiscard]] Owned<sf_navigator> bake() const {
    return created(sf_nav_baker_bake, sf_navigator_destroy, baker.get(), world, blueprint);
  }

  [[nodiscard]] sf_nav_path path_to_goal(sf_navigator* navigator) const {
    auto path = sized<sf_nav_path>();
    EXPECT_EQ(sf_navigator_find_path(navigator, at({}), &goal, &path), SF_OK);
    return path;
  }

  static constexpr sf_bounds door{{2, 0, -3}, {4, 4, -2}};
  static constexpr sf_vec3 goal{0, 0, -5};
  Owned<sf_nav_baker> baker{nullptr, sf_nav_baker_destroy};
};

TEST_F(CNavigation, AFollowerGoesThroughADoorOnceItIsOpen) {
  const Owned<sf_navigator> navigator = bake();
  EXPECT_EQ(path_to_goal(navigator.get()).reason, SF_NAV_NO_GROUND_AT_GOAL);
  OK(sf_world_remove(world, 9));
  OK(sf_nav_baker_rebake(baker.get(), world, &door, navigator.get()));
  const sf_nav_path path = path_to_goal(navigator.get());
  auto waypoint = sized<sf_waypoint>();
  double furthest = 0;
  for (std::uint32_t index = 0; index < path.waypoint_count; ++index) {
    OK(sf_navigator_waypoint(navigator.get(), index, &waypoint));
    furthest = std::max(furthest, waypoint.position.x);
  }
  EXPECT_NEAR(waypoint.position.z, goal.z, 0.01);
  // The hull's centre must clear the doorpost at x = 2 by its radius.
  EXPECT_NEAR(furthest, 3, 0.7);

  const auto follower = created(sf_follower_create, sf_follower_destroy);
  OK(sf_follower_go_to(follower.get(), &goal, nullptr));
  for (int i = 0; i < 180; ++i) {
    OK(sf_follower_update(follower.get(), navigator.get(), world, hero, dt, nullptr, &input));
    tick();
  }
  auto state = sized<sf_follow_state>();
  OK(sf_follower_state(follower.get(), &state));
  EXPECT_EQ(state.status, SF_FOLLOW_ARRIVED);
  EXPECT_LT(std::hypot(body().position.x - goal.x, body().position.z - goal.z), 0.3);
}

TEST_F(CNavigation, AnIgnoredColliderIsInNeitherTheGraphNorItsKey) {
  OK(sf_nav_baker_ignore(baker.get(), 9));
  const Owned<sf_navigator> navigator = bake();
  EXPECT_EQ(path_to_goal(navigator.get()).reason, SF_NAV_NONE);
  const CBytes bytes = written(sf_nav_baker_write, baker.get(), world, navigator.get());
  OK(sf_world_remove(world, 9));
  const auto stored = created(sf_nav_baker_read, sf_navigator_destroy, baker.get(), world, blueprint,
                              bytes.data(), size_of(bytes));
  EXPECT_EQ(path_to_goal(stored.get()).seconds, path_to_goal(navigator.get()).seconds);
  OK(sf_world_remove(world, 8));
  sf_navigator* stale = nullptr;
  FAILS(sf_nav_baker_read(baker.get(), world, blueprint, bytes.data(), size_of(bytes), &stale), SF_ERROR_DATA,
        "level");
}

TEST_F(CNavigation, BadArgumentsAreRefusedWithTheirCause) {
  const Owned<sf_navigator> navigator = bake();
  const auto follower = created(sf_follower_create, sf_follower_destroy);
  auto link = sized<sf_nav_link>();
  FAILS(sf_follower_link(follower.get(), &link), SF_ERROR_NOT_FOUND, "no link");
  FAILS(sf_follower_go_to(follower.get(), at({NAN, 0, 0}), nullptr), SF_ERROR_ARGUMENT, "goal");
  FAILS(sf_navigator_set_cost(navigator.get(), "mud", NAN), SF_ERROR_ARGUMENT, "factor");
  const std::array<sf_pose, 2> stops{};
  FAILS(sf_nav_baker_add_lift(baker.get(), 5, stops.data(), 1, 1, 0), SF_ERROR_ARGUMENT, "2 to 16 stops");
  OK(sf_nav_baker_add_lift(baker.get(), 5, stops.data(), 2, 1, 0));
  FAILS(sf_nav_baker_rebake(baker.get(), world, &door, navigator.get()), SF_ERROR_GEOMETRY, "id 5");
}

}  // namespace
}  // namespace surefoot::test
