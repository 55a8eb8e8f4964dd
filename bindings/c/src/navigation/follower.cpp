#include "surefoot/follower.hpp"

#include "navigation/navigator.hpp"

using namespace surefoot;
using namespace surefoot::c;

// NOLINTBEGIN(readability-identifier-naming): the C header gives these names.
struct sf_follower {
  Follower follower;
  /// The gaits of the last update's graph, to which the waypoints refer.
  std::vector<NavGait> gaits;
};

struct sf_traffic {
  NavTraffic traffic;
};
// NOLINTEND(readability-identifier-naming)

static_assert(static_cast<int>(FollowStatus::unreachable) == SF_FOLLOW_UNREACHABLE);

sf_status sf_follower_create(sf_follower** out) {
  SF_REQUIRE(out);
  *out = new sf_follower;
  return SF_OK;
}

void sf_follower_destroy(sf_follower* follower) { delete follower; }

sf_status sf_follower_assign(sf_follower* follower, const sf_follower* from) {
  SF_REQUIRE(follower, from);
  *follower = *from;
  return SF_OK;
}

sf_status sf_follower_go_to(sf_follower* follower, const sf_vec3* goal, const sf_follow_options* options) {
  SF_REQUIRE(follower, goal);
  SF_OPTIONAL(options);
  const sf_follow_options given = read(options);
  SF_ARGUMENT(usable(*goal), "the goal must be finite");
  SF_ARGUMENT(given.arrive_within >= 0 && usable(given.arrive_within) && given.max_speed >= 0 &&
                  usable(given.max_speed),
              "the distance of arrival and the speed limit must be finite, and 0 or more");
  follower->follower.go_to(from_c(*goal),
                           {given.arrive_within, given.max_speed, given.stay_if_unreachable == 0});
  return SF_OK;
}

sf_status sf_follower_stop(sf_follower* follower) {
  SF_REQUIRE(follower);
  follower->follower.stop();
  return SF_OK;
}

sf_status sf_follower_update(sf_follower* follower, sf_navigator* navigator, const sf_world* world,
                             const sf_character* character, double dt, const sf_traffic* traffic,
                             sf_input* out) {
  SF_REQUIRE(follower, navigator, world, character, out);
  SF_ARGUMENT(dt > 0 && dt <= 1, "dt must be above 0, and at most 1 second");
  const std::span<const NavGait> gaits = navigator->query.graph().gaits();
  follower->gaits.assign(gaits.begin(), gaits.end());
  return write(out, to_c(follower->follower.update(navigator->query, world->source(), character->get(), dt,
                                                   traffic != nullptr ? &traffic->traffic : nullptr)));
}

sf_status sf_follower_state(const sf_follower* follower, sf_follow_state* out) {
  SF_REQUIRE(follower, out);
  const Follower& own = follower->follower;
  return write(out, {.status = static_cast<int32_t>(own.status()),
                     .reason = static_cast<int32_t>(own.reason()),
                     .waypoint_count = count_of(own.ahead().size()),
                     .has_link = to_bool(own.link() != nullptr)});
}

double sf_follower_seconds_left(const sf_follower* follower, const sf_character* character) {
  return follower != nullptr && character != nullptr ? follower->follower.seconds_left(character->get()) : 0;
}

sf_status sf_follower_waypoint(const sf_follower* follower, uint32_t index, sf_waypoint* out) {
  SF_REQUIRE(follower, out);
  const std::span<const Waypoint> ahead = follower->follower.ahead();
  return index < ahead.size() ? write(out, to_c(ahead[index], follower->gaits))
                              : fail_index(__func__, index, ahead.size());
}

sf_status sf_follower_link(const sf_follower* follower, sf_nav_link* out) {
  SF_REQUIRE(follower, out);
  const NavLink* link = follower->follower.link();
  return link != nullptr ? write(out, to_c(*link))
                         : fail(SF_ERROR_NOT_FOUND, "the follower has no link ahead");
}

sf_status sf_traffic_create(sf_traffic** out) {
  SF_REQUIRE(out);
  *out = new sf_traffic;
  return SF_OK;
}

void sf_traffic_destroy(sf_traffic* traffic) { delete traffic; }

sf_status sf_traffic_clear(sf_traffic* traffic) {
  SF_REQUIRE(traffic);
  traffic->traffic.clear();
  return SF_OK;
}

sf_status sf_traffic_add(sf_traffic* traffic, const sf_character* character, const sf_follower* follower) {
  SF_REQUIRE(traffic, character);
  if (follower != nullptr) {
    traffic->traffic.add(follower->follower.agent(character->get()));
  } else {
    traffic->traffic.add(character->get());
  }
  return SF_OK;
}
