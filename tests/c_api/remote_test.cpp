// Display states and the interpolator.
#include <array>
#include <cmath>
#include <deque>
#include <map>

#include "c_api/fixture.hpp"

namespace surefoot::test {
namespace {

/// Sends the hero to an interpolator in each third tick, 6 ticks late.
class CRemote : public CApi {
 protected:
  void watch(sf_vec3 feet = {}, sf_interpolation chosen = {}) {
    spawn(feet);
    chosen.dt = dt;
    chosen = sized(chosen);
    drawn = created(sf_interpolator_create, sf_interpolator_destroy, blueprint, &chosen);
  }

  void frames(int count) {
    for (int i = 0; i < count; ++i) {
      tick();
      std::array<std::uint8_t, SF_MAX_DISPLAY_BYTES> bytes{};
      std::uint32_t size = 0;
      OK(sf_character_write_display(hero, world, ++now, nullptr, nullptr, bytes.data(), sizeof bytes, &size));
      if (now % 3 == 0) {
        in_flight.emplace_back(bytes.begin(), bytes.begin() + size);
      }
      if (in_flight.size() > 2) {
        OK(sf_interpolator_read(drawn.get(), in_flight.front().data(), size_of(in_flight.front()), now));
        in_flight.pop_front();
      }
      OK(sf_interpolator_advance(drawn.get(), dt, world, nullptr, nullptr));
      auto passed = sized<sf_event>();
      for (std::uint32_t index = 0; index < sf_interpolator_event_count(drawn.get()); ++index) {
        OK(sf_interpolator_event(drawn.get(), index, &passed));
        ++events[passed.type];
      }
    }
  }

  [[nodiscard]] sf_remote remote() const {
    auto out = sized<sf_remote>();
    EXPECT_EQ(sf_interpolator_remote(drawn.get(), &out), SF_OK);
    return out;
  }

  /// Shoots along -Z from z = 10.
  [[nodiscard]] sf_hit shot_at(double x) const {
    auto hit = sized<sf_hit>();
    EXPECT_EQ(sf_interpolator_sweep(drawn.get(), 55, 0, world, nullptr, at({x, 1, 10}), at({0, 0, -20}),
                                    nullptr, &hit),
              SF_OK);
    return hit;
  }

  /// It is beyond what the 16 bits of an update can hold.
  static constexpr std::uint32_t first_tick = 70'000;
  std::uint32_t now = first_tick;
  Owned<sf_interpolator> drawn{nullptr, sf_interpolator_destroy};
  std::deque<CBytes> in_flight;
  std::map<std::int32_t, int> events;
};

TEST_F(CRemote, DrawsAndHitsARunnerAtTheTickThatItNames) {
  watch({}, {.spare_time = 0.25});
  EXPECT_FALSE(remote().ready || shot_at(0).found);
  input.move_right = 1;
  frames(240);
  const sf_remote seen = remote();
  EXPECT_TRUE(seen.ready && seen.grounded && seen.solid && !seen.invulnerable && !seen.has_hand);
  EXPECT_NEAR(now - seen.tick, 6 + 15, 4);
  EXPECT_NEAR(seen.pose.position.x, 5 * (seen.tick - first_tick) * dt, 0.002);
  EXPECT_NEAR(seen.hull.height, body().hull.height, 0.02);
  EXPECT_EQ(seen.hull.radius, body().hull.radius);
  auto animator = sized<sf_animator>();
  OK(sf_interpolator_animator(drawn.get(), &animator));
  EXPECT_NEAR(animator.speed, 5, 1.0 / 32);
  EXPECT_EQ(shot_at(seen.pose.position.x).surface.collider, 55U);
  EXPECT_NEAR(shot_at(seen.pose.position.x).point.z, 0.3, 0.002);
  EXPECT_FALSE(shot_at(body().position.x).found);
}

TEST_F(CRemote, TellsEachJumpAndLandingOnce) {
  watch();
  frames(30);
  for (int jump = 0; jump < 3; ++jump) {
    ask(SF_ACTION_START, "jump");
    frames(90);
  }
  EXPECT_EQ(events[SF_EVENT_JUMPED], 3);
  EXPECT_EQ(events[SF_EVENT_LANDED], 3);
}

TEST_F(CRemote, ShowsAGhostThatCannotBeShot) {
  add_ability(
      sized<sf_ability_kind>({.traits = SF_TRAIT_INVULNERABLE | SF_TRAIT_NOT_SOLID, .name = "ghost"}));
  watch();
  ask(SF_ACTION_START, "ghost");
  frames(30);
  EXPECT_TRUE(sf_interpolator_active(drawn.get(), "ghost") && !sf_interpolator_active(drawn.get(), "jump"));
  EXPECT_TRUE(remote().invulnerable && !remote().solid);
  EXPECT_FALSE(shot_at(0).found);
}

TEST_F(CRemote, ShowsTheHandsOnALedge) {
  sf_settings_destroy(settings);
  OK(sf_settings_create("traversal_adventure", &settings));
  add_box(1, {-5, 0, -5}, {5, 3.1, -1});
  add_box(2, {-5, 3.1, -5}, {5, 6, -1.15});
  watch();
  input.move_forward = 1;
  frames(18);
  input.buttons[0] = sf_name_of("jump");
  for (int i = 0; i < 180 && sf_character_active(hero, "hang") == 0; ++i) {
    frames(1);
  }
  input = sized<sf_input>();
  frames(120);
  ASSERT_TRUE(remote().has_hand);
  EXPECT_NEAR(remote().hand.y, 3.1, 0.1);
  EXPECT_NEAR(remote().hand.z, -1, 0.1);
}

TEST_F(CRemote, KeepsARiderOnItsMoverWhereverTheFrameDrawsIt) {
  add_box(7, {-5, 0, -5}, {5, 1, 5});
  watch({1, 1, 0});
  frames(2);
  for (int i = 1; i <= 120; ++i) {
    slide(7, {0.1 * i, 0.5, 0});
    frames(1);
  }
  EXPECT_NEAR(remote().pose.position.x, 1 + 12, 0.01);
  const sf_pose_of ahead = [](void* user, std::uint32_t id, sf_pose* out) -> sf_bool {
    *out = {{*static_cast<double*>(user), 0.5, 0}, {}};
    return id == 7;
  };
  double x = 12.5;
  OK(sf_interpolator_advance(drawn.get(), 0, world, ahead, &x));
  EXPECT_NEAR(remote().pose.position.x, 1 + 12.5, 0.01);
  EXPECT_NE(written(sf_character_write_display, hero, world, now, ahead, &x),
            written(sf_character_write_display, hero, world, now, nullptr, nullptr));
  x = NAN;
  OK(sf_interpolator_advance(drawn.get(), 0, world, ahead, &x));
  EXPECT_NEAR(remote().pose.position.x, 1 + 12, 0.01) << "a pose that is not finite is not used";
}

TEST_F(CRemote, ChecksItsArguments) {
  watch();
  sf_interpolator* none = nullptr;
  for (const sf_interpolation& bad : {sized<sf_interpolation>(), sized<sf_interpolation>({.dt = NAN}),
                                      sized<sf_interpolation>({.dt = dt, .spare_time = -1}),
                                      sized<sf_interpolation>({.dt = dt, .smoothing = -1})}) {
    FAILS(sf_interpolator_create(blueprint, &bad, &none), SF_ERROR_ARGUMENT, "must be");
  }
  FAILS(sf_interpolator_create(blueprint, nullptr, &none), SF_ERROR_ARGUMENT, "settings");
  CBytes bytes = written(sf_character_write_display, hero, world, now, nullptr, nullptr);
  std::uint32_t size = 0;
  FAILS(
      sf_character_write_display(hero, world, now, nullptr, nullptr, bytes.data(), size_of(bytes) - 1, &size),
      SF_ERROR_CAPACITY, "needs");
  EXPECT_EQ(size, size_of(bytes));
  EXPECT_EQ(sf_interpolator_read(drawn.get(), bytes.data(), size - 1, now), SF_ERROR_DATA);
  EXPECT_EQ(sf_interpolator_read(drawn.get(), nullptr, size, now), SF_ERROR_DATA);
  FAILS(sf_interpolator_advance(drawn.get(), -1, world, nullptr, nullptr), SF_ERROR_ARGUMENT, "0 or more");
  FAILS(sf_interpolator_advance(drawn.get(), dt, nullptr, nullptr, nullptr), SF_ERROR_ARGUMENT, "world");
  auto passed = sized<sf_event>();
  EXPECT_EQ(sf_interpolator_event(drawn.get(), 0, &passed), SF_ERROR_ARGUMENT);
  sf_remote unsized{};
  FAILS(sf_interpolator_remote(drawn.get(), &unsized), SF_ERROR_VERSION, "size");
  FAILS(sf_interpolator_animator(drawn.get(), nullptr), SF_ERROR_ARGUMENT, "out");
  auto hit = sized<sf_hit>();
  FAILS(sf_interpolator_sweep(drawn.get(), SF_NO_COLLIDER, 0, world, nullptr, at({}), at({}), nullptr, &hit),
        SF_ERROR_ARGUMENT, "an id");
  EXPECT_FALSE(sf_interpolator_active(nullptr, "jump") || sf_interpolator_active(drawn.get(), nullptr));
  EXPECT_EQ(sf_interpolator_event_count(nullptr), 0U);
  sf_interpolator_destroy(nullptr);
}

}  // namespace
}  // namespace surefoot::test
