#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "audit/levels.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

using Kind = io::Finding::Kind;
using End = io::Coverage::End;

constexpr Bounds small_room{{0, 0, 0}, {4, 5, 3}};
constexpr Bounds middle{{2, 0, 1}, {3, 0, 2}};
constexpr Vec3 by_the_wall{0.5, 0, 1.5};

/// The kinds of finding, in order.
std::string found(const io::AuditReport& report) {
  std::string kinds;
  for (const io::Finding& finding : report.findings) {
    kinds += std::string{kinds.empty() ? "" : " "} + to_string(finding.kind);
  }
  return kinds;
}
std::string found(const Plan& plan) { return found(audit_plan(plan)); }

/// One level with a hole, one with a pit and one with a blocked goal. `./run audits` tries 100.
TEST(PlantedLevels, FaultsAreFoundAndMendedTwinsAreClean) {
  const char* asked = std::getenv("SUREFOOT_LONG_AUDITS");
  const int count = asked != nullptr ? std::atoi(asked) : 3;
  int caught = 0;
  int clean = 0;
  for (int seed = 0; seed < count; ++seed) {
    const PlantedLevel level = generate_level(seed, false);
    const io::AuditReport report = audit_plan(level.plan);
    const bool exact = report.findings.size() == 1 && report.findings[0].kind == level.kind &&
                       length(report.findings[0].position - level.position) < 2.2;
    caught += exact ? 1 : 0;
    if (!exact) {
      std::cout << "level " << seed << ", with " << level.fault << ":\n" << io::audit_text(report);
    }
    const io::AuditReport twin = audit_plan(generate_level(seed, true).plan);
    clean += twin.findings.empty() && twin.coverage.ended == End::places ? 1 : 0;
    EXPECT_EQ(found(twin), "") << "level " << seed << ", mended of " << level.fault << ":\n"
                               << io::audit_text(twin);
  }
  std::cout << caught << " of " << count << " faults found, and " << clean << " mended twins clean\n";
  EXPECT_GE(caught * 100, count * 98);
  EXPECT_EQ(clean, count);
}

TEST(Audit, APitIsNoTrapWithLedgeGrab) {
  Plan plan;
  plan.room_with_pit(small_room, {{1.5, 0, 0.8}, {3, 0, 2.2}}, 1.8).spawn(by_the_wall);
  EXPECT_EQ(found(plan), "trap");
  EXPECT_EQ(found(plan.set("abilities.ledge_grab.enabled = true")), "");
}

Plan with_a_horse() {
  Plan plan;
  plan.set("hull.radius = 0.4")
      .set("hull.height = 2")
      .set("hull.length = 2.4")
      .set("movement.model = 'gait'");
  return plan;
}

TEST(Audit, ALongBodyReachesAGoalRoundACornerOnlyIfItCanTurnThere) {
  const auto passage = [](double width) {
    Plan plan = with_a_horse();
    plan.room({{0, 0, 0}, {8, 2.5, 8}}).box({width, 0, width}, {8, 2.5, 8});
    return plan.spawn({width / 2, 0, 6}).goal({7.5, 1, width / 2});
  };
  // A body of length L and width w needs passages that are (L - w) / √8 + w (1 + 1 / √2) / 2 wide, or 1.25 m.
  EXPECT_EQ(found(passage(1.8)), "");
  EXPECT_EQ(found(passage(1.1)), "unreachable");
}

TEST(Audit, ALongBodyFallsOnlyThroughAHoleThatItFits) {
  const auto holed = [](double length) {
    return with_a_horse()
        .room_with_pit({{0, 0, 0}, {9, 2.5, 4}}, {{4, 0, 1.5}, {4 + length, 0, 2.5}}, 0)
        .spawn({1.5, 0, 2});
  };
  EXPECT_EQ(found(holed(3)), "fall_out");
  EXPECT_EQ(found(holed(1.2)), "");
}

TEST(Audit, APitIsNoTrapWithASecondJump) {
  Plan plan;
  plan.room_with_pit(small_room, middle, 1.5).spawn(by_the_wall);
  EXPECT_EQ(found(plan.set("abilities.jump.air_jumps = 1")), "");
}

TEST(Audit, AGoalBehindALowTunnelNeedsCrouchWhateverItsButton) {
  Plan plan;
  plan.room({{0, 0, 0}, {6, 3, 2}}).pierced({{1.5, 0, 0}, {4.5, 3, 2}}, {{1.5, 0, 0.6}, {4.5, 1.2, 1.4}});
  plan.spawn({0.5, 0, 1}).goal({5.5, 1, 1});
  EXPECT_EQ(found(plan), "");
  EXPECT_EQ(found(Plan{plan}.set("abilities.crouch.inputs = 'duck'")), "");
  EXPECT_EQ(found(plan.set("abilities.crouch.enabled = false")), "unreachable");
}

TEST(Audit, AGapIsCrossedWithARunUp) {
  // At 5 m/s, a jump of 0.6 s carries 3 m.
  for (const double gap : {2.9, 4.5}) {
    Plan plan;
    plan.room_with_pit({{0, 0, 0}, {gap + 5, 4, 1.5}}, {{3, 0, 0}, {3 + gap, 0, 1.5}}, 3);
    plan.zone("kill", {3, -3, 0}, {3 + gap, -2, 1.5}).spawn({0.5, 0, 0.7}).goal({gap + 4.5, 0.5, 0.7});
    plan.set("movement.speed = 5").set("abilities.run.enabled = false");
    EXPECT_EQ(found(plan), gap < 3 ? "" : "unreachable");
  }
}

TEST(Audit, APreciseLandingIsMadeByALinkOfTheNavigationGraph) {
  // The post is 7.6 m away and 12 m down, and only 0.5 m wide. The fall takes over a second, in which a
  // sprint covers 10 m.
  Plan plan;
  plan.box({-0.5, -1, -0.5}, {0.5, 0, 0.5}).box({7.31, -13, -0.25}, {7.81, -12, 0.25});
  plan.zone("kill", {-40, -60, -40}, {40, -17, 40}).spawn({0, 0, 0}).goal({7.56, -12, 0});
  EXPECT_EQ(found(plan.set("ground.footing = 'point'")), "");
}

TEST(Audit, EachHoleIsReportedOnceAtItsRim) {
  Plan plan;
  plan.shell({{0, 0, 0}, {7, 3, 3}}).spawn({0.5, 0, 0.5});
  plan.pierced({{0, -1, 0}, {3.5, 0, 3}}, {{1.5, -1, 1}, {2.5, 0, 2}});
  plan.pierced({{3.5, -1, 0}, {7, 0, 3}}, {{4.5, -1, 1}, {5.5, 0, 2}});
  const io::AuditReport report = audit_plan(plan);
  ASSERT_EQ(found(report), "fall_out fall_out");
  for (const io::Finding& finding : report.findings) {
    const Vec3 centre{finding.position.x < 3.5 ? 2.0 : 5.0, 0, 1.5};
    for (const Vec3 point : finding.points) {
      EXPECT_LE(length(point - centre), std::sqrt(0.5) + 1e-3);
    }
  }
}

TEST(Audit, AnIslandHasOneRimAndAKillVolumeExcusesIt) {
  Plan plan;
  plan.box({0, -1, 0}, {3, 0, 3});
  EXPECT_EQ(found(plan), "fall_out");
  EXPECT_EQ(found(plan.zone("kill", {-30, -8, -30}, {30, -5, 30})), "");
}

TEST(Audit, ASpawnOverTheVoidFallsOut) {
  EXPECT_EQ(found(Plan{}.room(small_room).spawn(by_the_wall).spawn({9, 0, 0})), "fall_out unreachable");
}

TEST(Audit, ASpawnPointIsAWayBackButMayBeUnreachable) {
  EXPECT_EQ(found(Plan{}.room_with_pit(small_room, middle, 3).spawn(by_the_wall).spawn({2.5, -3, 1.5})), "");
  const auto report =
      audit_plan(Plan{}.room_with_pit(small_room, middle, 3).spawn({2.5, -3, 1.5}).spawn(by_the_wall));
  ASSERT_EQ(found(report), "unreachable");
  EXPECT_EQ(report.findings[0].position, by_the_wall);
}

TEST(Audit, ZonesAndLiftsLeadOutOfAPit) {
  Plan plan;
  plan.room_with_pit({{0, 0, 0}, {5, 6, 1.5}}, {{2, 0, 0}, {5, 0, 1.5}}, 3).spawn({0.5, 0, 0.7});
  const Vec3 min{2, -3, 0};
  const Vec3 max{3, -2.9, 1.5};
  EXPECT_EQ(found(plan), "trap");
  EXPECT_EQ(found(Plan{plan}.zone("kill", min, max)), "");
  EXPECT_EQ(found(Plan{plan}.zone("teleport", min, max, "target = [0.5, 0.1, 0.7]")), "");
  EXPECT_EQ(found(Plan{plan}.zone("jump_pad", min, max, "target = [1.8, 2, 0.7]")), "");
  EXPECT_EQ(found(Plan{plan}.box(min, max, "path = [[0, 3, 0]]\nspeed = 2\nwait = 1")), "");
}

TEST(Audit, AScenarioTimesItsRideOnALift) {
  Plan open;
  open.box({0, -1, 0}, {3, 0, 1.5}).pierced({{-0.2, 0, -0.2}, {3.2, 4, 1.7}}, {{0, 0, 0}, {3, 4, 1.5}});
  EXPECT_EQ(found(open.spawn({0.5, 0, 0.7})), "");
  const auto report =
      audit_plan(open.box({1.5, 0, 0}, {3, 0.1, 1.5}, "path = [[0, 4, 0]]\nspeed = 2\nwait = 1"));
  EXPECT_EQ(found(report), "fall_out");
}

TEST(Audit, TheAreaIsThatOfTheFloor) {
  const io::AuditReport report = audit_plan(Plan{}.room({{0, 0, 0}, {8, 3, 5}}).spawn(by_the_wall));
  EXPECT_EQ(report.coverage.ended, End::places);
  EXPECT_EQ(report.coverage.unexplored, 0U);
  // The axis keeps a radius from the walls, and cells that it touches count whole.
  EXPECT_GE(report.coverage.area, 7.4 * 4.4);
  EXPECT_LE(report.coverage.area, (7.4 + 0.84) * (4.4 + 0.84));
}

TEST(Audit, TheReportDoesNotDependOnThreads) {
  const Plan plan = generate_level(3, false).plan;
  const auto json = [&plan](unsigned threads, std::uint64_t seed) {
    ThreadPool pool{threads};
    const io::AuditReport report = audit_plan(plan, {.seed = seed, .ticks = 150'000, .jobs = &pool});
    EXPECT_EQ(report.coverage.ended, End::ticks);
    EXPECT_EQ(found(report), "fall_out");
    return must(io::audit_json(report));
  };
  const std::string expected = json(1, 5);
  EXPECT_TRUE(json(2, 5) == expected);
  EXPECT_TRUE(json(7, 5) == expected);
  EXPECT_FALSE(json(2, 6) == expected);
}

TEST(Audit, ASearchThatIsCutShortSaysSoAndCallsNothingATrap) {
  const Plan plan = Plan{}.room({{0, 0, 0}, {50, 3, 50}}).spawn(by_the_wall);
  int calls = 0;
  const auto by_ticks =
      audit_plan(plan, {.ticks = 5000, .progress = [&](const io::Coverage&, double) { ++calls; }});
  EXPECT_EQ(by_ticks.coverage.ended, End::ticks);
  EXPECT_GT(by_ticks.coverage.unexplored, 0U);
  EXPECT_GT(calls, 0);
  EXPECT_EQ(found(by_ticks), "");
  EXPECT_EQ(audit_plan(plan, {.seconds = 1e-9}).coverage.ended, End::time);
}

TEST(Audit, BadInputIsNamed) {
  const auto error = [](const io::AuditOptions& options) {
    return io::audit({}, presets::default_character(), options).error().message;
  };
  EXPECT_EQ(error({}), "the level has no spawn point, and nowhere to stand");
  EXPECT_EQ(error({.effort = 0}), "effort: must be from 1 to 100, not 0");
  EXPECT_TRUE(error({.hz = 0}).starts_with("hz: must be"));
  EXPECT_TRUE(error({.seconds = std::nan("")}).starts_with("a budget must be"));
}

}  // namespace
}  // namespace surefoot::test
