// Each probe and filter of Ledge Grab refuses alone, just outside a limit inside which the same scene climbs.
#include <map>

#include "traversal/crag.hpp"

namespace surefoot::test {
namespace {

using Build = std::function<void(Crag&, double)>;

void expect_limit(const Build& build, double inside, double outside, Reason reason, double top = 1.4,
                  double tolerance = 0.002) {
  Crag within;
  build(within, inside);
  EXPECT_TRUE(within.climbs_to(top, tolerance)) << inside;
  Crag beyond;
  build(beyond, outside);
  EXPECT_EQ(beyond.try_grab(), reason) << outside;
}

TEST(LedgeProbes, TheDefaultCharacterHasItDisabled) {
  auto scene = Scene{}.floor().box({-5, 0, -5}, {5, 1.4, -0.6});
  EXPECT_EQ(scene.request(Action::start, "ledge_grab").reason, Reason::disabled);
  EXPECT_EQ(must(scene.settings.get("abilities.ledge_grab.profiles.ledge.height")), Value{1.5});
}

TEST(LedgeProbes, TheWindowHasBothItsEnds) {
  const Build build = [](Crag& crag, double height) { crag.ledge(height); };
  expect_limit(build, 1.5, 1.502, Reason::top_ray_blocked, 1.5);
  expect_limit(build, 1.25, 1.248, Reason::no_ledge, 1.25);
}

TEST(LedgeProbes, TheReachIsLengthTimesMultiplier) {
  const Build build = [](Crag& crag, double distance) {
    crag.ledge(1.4).grab("forward_length", 0.8).profile("forward_multiplier", 1.5).start_at({0, 0, distance});
  };
  expect_limit(build, 1.2, 1.203, Reason::no_ledge);
}

TEST(LedgeProbes, TheTopRayIsClearForTheWholeReach) {
  const Build build = [](Crag& crag, double back) { crag.ledge(1.4).block({-5, 1.4, -5}, {5, 4, -back}); };
  expect_limit(build, 0.405, 0.395, Reason::top_ray_blocked);
}

TEST(LedgeProbes, TheWallIsLookedForBelowTheTop) {
  const Build build = [](Crag& crag, double thickness) {
    crag.ground().block({-5, 1.4 - thickness, -5}, {5, 1.4, 0});
  };
  expect_limit(build, 0.102, 0.098, Reason::no_wall);
}

TEST(LedgeProbes, TheWallMustBeFaced) {
  const Build build = [](Crag& crag, double yaw) { crag.ledge(1.4).start_at({0, 0, 0.5}, yaw); };
  expect_limit(build, 45, 45.2, Reason::not_facing_wall);
  expect_limit(build, -45, -45.2, Reason::not_facing_wall);
}

TEST(LedgeProbes, TheTopMustBeFlatEnough) {
  const Build build = [](Crag& crag, double angle) {
    crag.grab("min_terrain_angle", 30).ground().prism({{0, 0}, {0, 1.4}, {-1.4 / tan_degrees(angle), 0}});
  };
  // It lands 0.35 m down the slope, on which a round foot rests 0.046 m high.
  expect_limit(build, 29.8, 30.2, Reason::top_too_steep, 1.4 - 0.35 * tan_degrees(29.8) + 0.046);
}

TEST(LedgeProbes, UpwardsFindsARoofOverTheHead) {
  const Build build = [](Crag& crag, double roof) {
    crag.high().profile("check_upwards", true).grab("wall_distance", 0.35).start_at({0, 0, 0.9});
    crag.ledge(2.2).block({-1, roof, 0.8}, {1, roof + 0.004, 3});
  };
  expect_limit(build, 2.455, 2.44, Reason::roof_above, 2.2);
  Crag unchecked;
  build(unchecked, 2.44);
  EXPECT_TRUE(unchecked.profile("check_upwards", false).climbs_to(2.2));
}

TEST(LedgeProbes, DepthIsASum) {
  for (const double own : {0.0, 0.3, 0.8}) {
    const auto ask = [own](Crag& crag) -> Crag& {
      return crag.grab("min_ledge_depth", own).profile("min_ledge_depth", 0.8 - own);
    };
    expect_limit(
        [&](Crag& crag, double depth) {
          ask(crag).ground().block({-5, 0, -depth}, {5, 1.4, 0});
        },
        0.8, 0.797, Reason::too_shallow);
    expect_limit(
        [&](Crag& crag, double depth) {
          ask(crag).ledge(1.4).block({-5, 1.4, -5}, {5, 4, -depth});
        },
        0.8, 0.797, Reason::depth_blocked);
  }
}

TEST(LedgeProbes, WidthIsASumAndBothSidesCount) {
  for (const double own : {0.0, 0.4, 1.0}) {
    for (const bool left : {false, true}) {
      const Build build = [&](Crag& crag, double half) {
        crag.grab("min_ledge_width", own).profile("min_ledge_width", 1 - own).ground();
        crag.block({left ? -half : -5, 0, -5}, {left ? 5 : half, 1.4, 0});
      };
      expect_limit(build, 0.5, 0.497, Reason::too_narrow);
    }
  }
}

TEST(LedgeProbes, ASumOfZeroSkipsTheCheck) {
  for (const Footing footing : {Footing::round, Footing::flat, Footing::point}) {
    Crag pole{{.footing = footing}};
    EXPECT_TRUE(pole.ground().block({-0.02, 0, -0.04}, {0.02, 1.4, 0}).climbs_to(1.4));
  }
}

TEST(LedgeProbes, TheHullMustFitAtTheEndAndOnTheWay) {
  expect_limit(
      [](Crag& crag, double room) {
        crag.ledge(1.4).block({-5, 1.4 + room, -5}, {5, 5, 0});
      },
      1.805, 1.795, Reason::no_clearance);
  const Build beam = [](Crag& crag, double back) { crag.ledge(1.4).block({-5, 2.2, back}, {5, 2.3, 2}); };
  expect_limit(beam, 0.805, 0.795, Reason::no_clearance);
  Crag crag;
  beam(crag, 0.7);
  crag.try_grab();
  EXPECT_EQ(crag.full_refusal("ledge_grab").collider, crag.last());
}

TEST(LedgeProbes, WithoutTheFitCheckABlockedClimbEndsInAFall) {
  Crag crag;
  crag.grab("check_fit", false).ledge(1.4).block({-5, 2.6, -5}, {5, 5, 2});
  EXPECT_EQ(crag.try_grab(), Reason::none);
  crag.run_for(2);
  EXPECT_TRUE(crag.grounded());
  EXPECT_NEAR(crag.feet().y, 0, 0.001);
}

TEST(LedgeProbes, ATopThatIsNotForStandingOnIsNoLanding) {
  expect_limit([](Crag& crag, double standable) { crag.ledge(1.4, {.standable = standable != 0}); }, 1, 0,
               Reason::no_landing);
}

TEST(LedgeFilters, BothTopAndWallNeedTheLayerAndATag) {
  const Collider marked{.layer = "rock", .tags = {"rough", "grab"}};
  for (const bool of_top : {false, true}) {
    for (const bool by_tag : {false, true}) {
      const Collider other =
          by_tag ? Collider{.layer = "rock", .tags = {"rough"}} : Collider{.tags = {"grab"}};
      const Build build = [&](Crag& crag, double good) {
        crag.grab("layers", Value::list({"ice", "rock"})).grab("tags", Value::list({"grab", "rope"}));
        crag.ledge(1.35, good != 0 || of_top ? marked : other);
        crag.block({-5, 1.35, -5}, {5, 1.4, 0}, good != 0 || !of_top ? marked : other);
      };
      expect_limit(build, 1, 0, by_tag ? Reason::wrong_tag : Reason::wrong_layer);
    }
  }
}

TEST(LedgeFilters, VerticalSpeedCountsUpAndDown) {
  const Build build = [](Crag& crag, double speed) {
    crag.profile("max_vertical_speed", 3).ledge(2.4).start_at({0, 1, 0.6}).throw_at({0, speed, 0});
  };
  expect_limit(build, 3, 3.01, Reason::over_vertical_speed, 2.4);
  expect_limit(build, -3, -3.01, Reason::over_vertical_speed, 2.4);
}

TEST(LedgeFilters, OnlyGrounded) {
  const Build build = [](Crag& crag, double height) {
    crag.profile("only_grounded", true).ledge(1.4).start_at({0, height, 0.6});
  };
  expect_limit(build, 0.04, 0.06, Reason::not_grounded);
}

TEST(LedgeFilters, LastState) {
  const Build build = [](Crag& crag, double forward) {
    crag.profile("last_state", "locomotion").ledge(1.4).move(0, forward).tick(2);
  };
  expect_limit(build, 1, 0, Reason::wrong_last_state);
}

TEST(LedgeFilters, BlockedByAnAbilityOrAnOverlay) {
  const Build build = [](Crag& crag, double crouched) {
    crag.grab("blocked_by", "crouch").ledge(1.4).press(crouched != 0 ? "crouch" : "run");
  };
  expect_limit(build, 0, 1, Reason::blocked_by);
}

TEST(LedgeProfiles, TheFirstMatchWinsAndTheNearestMissIsTold) {
  for (const auto& [height, status] : std::map<double, int>{{0.8, 1}, {1.0, 1}, {1.2, 2}, {2.3, 3}}) {
    Crag crag;
    crag.profile("height", 1.1, "step")
        .profile("ledge_exit_distance", 0.6, "step")
        .profile("enter_status", 1, "step");
    crag.profile("ledge_exit_distance", 0.7, "chest").profile("enter_status", 2, "chest");
    crag.profile("height", 2.4, "high").profile("enter_status", 3, "high").ledge(height).try_grab();
    EXPECT_EQ(crag.hero().animator().enter_status, status);
    EXPECT_EQ(crag.hero().animator().state, 8);
    EXPECT_TRUE(crag.ends_on(height));
  }
  Crag crag;
  crag.profile("height", 1, "low")
      .profile("min_ledge_width", 10, "fits")
      .profile("height", 2.4, "high")
      .grab("min_ledge_width", 1);
  EXPECT_EQ(crag.ledge(1.4).try_grab(), Reason::too_narrow);
}

TEST(LedgeProfiles, NamesOfOtherAbilitiesAreChecked) {
  const auto error = [](const std::string& key, const char* name) {
    Crag crag;
    const auto compiled = crag.grab(key, name).settings.compile();
    return compiled ? "" : compiled.error().message;
  };
  EXPECT_EQ(error("end_stance", "crouhc"),
            "abilities.ledge_grab.end_stance: there is no ability named 'crouhc'; did you mean 'crouch'?");
  EXPECT_EQ(error("end_stance", "jump"),
            "abilities.ledge_grab.end_stance: 'jump' is not a stance that shortens the hull");
  EXPECT_EQ(error("profiles.wet.last_state", "swim"),
            "abilities.ledge_grab.profiles.wet.last_state: there is no ability named 'swim'");
}

TEST(DebugDrawing, ShowsEachProbeInItsColourAndChangesNothing) {
  const auto build = [](Crag& crag) {
    crag.high()
        .profile("check_upwards", true)
        .grab("min_ledge_depth", 0.5)
        .grab("min_ledge_width", 0.5)
        .ledge(2.2);
  };
  Crag drawn;
  Crag plain;
  build(drawn);
  build(plain);
  std::map<std::string, std::pair<Colour, bool>> seen;
  const DebugSink sink = [&](const DebugShape& shape) {
    seen.emplace(shape.label, std::pair{shape.colour, shape.hit});
  };
  drawn.hero().set_debug(&sink);
  drawn.try_grab();
  plain.try_grab();
  const decltype(seen) expected{{"ledge.top", {Colour::green, false}},
                                {"ledge.ledge", {Colour::red, true}},
                                {"ledge.wall", {Colour::red, true}},
                                {"ledge.upwards", {Colour::blue, false}},
                                {"ledge.depth_floor", {Colour::magenta, true}},
                                {"ledge.depth_clearance", {Colour::green, false}},
                                {"ledge.width", {Colour::orange, true}},
                                {"ledge.fit", {Colour::green, false}},
                                {"clearance", {Colour::green, false}},
                                {"ground", {Colour::red, false}}};
  EXPECT_EQ(seen, expected);
  EXPECT_EQ(hash(drawn.run_for(1).hero().state()), hash(plain.run_for(1).hero().state()));
}

TEST(DebugDrawing, AWallThatIsMissedIsYellow) {
  Crag crag;
  std::optional<DebugShape> wall;
  const DebugSink sink = [&](const DebugShape& shape) {
    wall = shape.label == std::string{"ledge.wall"} ? shape : wall;
  };
  crag.ground().block({-5, 1.35, -5}, {5, 1.4, 0}).hero().set_debug(&sink);
  crag.try_grab();
  ASSERT_TRUE(wall);
  EXPECT_EQ(wall->colour, Colour::yellow);
  EXPECT_NEAR(wall->from.y, 1.3, 1e-4);
}

}  // namespace
}  // namespace surefoot::test
