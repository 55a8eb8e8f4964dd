// Each test plants a fault, or something that only looks like one, with no help from the motor.

#include "checker/checker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>
#include <string>

namespace surefoot::checker {
namespace {

constexpr double dt = 1.0 / 60;
const std::array hulls{Hull{}, Hull{HullShape::sphere}, Hull{HullShape::box}};

World floor_with(std::initializer_list<Bounds> boxes = {}) {
  World world;
  EXPECT_TRUE(world.add_box({-50, -5, -50}, {50, 0, 50}));
  for (const Bounds& box : boxes) {
    EXPECT_TRUE(world.add_box(box.min, box.max));
  }
  return world;
}

Sample standing(Vec3 feet, const Hull& hull = {}) {
  return {.body = {hull, feet}, .grounded = true, .dt = dt};
}
Sample airborne(Vec3 feet, const Hull& hull = {}) { return {.body = {hull, feet}, .dt = dt}; }

/// The first fault in the samples, by name.
std::string verdict(const World& world, const std::vector<Sample>& samples, const Rules& rules = {}) {
  const Scenery scenery{world};
  Checker checker{scenery, rules};
  for (const Sample& sample : samples) {
    if (const auto fault = checker.check(sample)) {
      return to_string(fault->kind);
    }
  }
  return "none";
}

TEST(Distance, SegmentToTriangleAgreesWithSampling) {
  std::mt19937 random{1};
  const auto point = [&] {
    std::uniform_real_distribution<double> any{-1, 1};
    return Vec3{any(random), any(random), any(random)};
  };
  constexpr int steps = 24;
  for (int trial = 0; trial < 100; ++trial) {
    const Segment segment{point(), point()};
    const Corners triangle{point(), point(), point()};
    double sampled = 100;
    for (int s = 0; s <= steps; ++s) {
      const Vec3 from = segment.a + (segment.b - segment.a) * s / steps - triangle[0];
      for (int u = 0; u <= steps; ++u) {
        for (int v = 0; u + v <= steps; ++v) {
          const Vec3 to = ((triangle[1] - triangle[0]) * u + (triangle[2] - triangle[0]) * v) / steps;
          sampled = std::min(sampled, length(to - from));
        }
      }
    }
    EXPECT_LE(distance(segment, triangle), sampled + 1e-12);
    EXPECT_GE(distance(segment, triangle), sampled - 2.0 / steps);
  }
}

TEST(Distance, BoxEdgeAgainstTriangleEdge) {
  // The edge crosses the corner x = z = 1 on the line x + z = 1.9, so only their cross product parts them.
  const Corners triangle{Vec3{3, 0, -1.1}, Vec3{-1.1, 0, 3}, Vec3{5, 0.2, 5}};
  EXPECT_NEAR(separation_from_box(triangle, {1, 1, 1}), -0.1 / std::sqrt(2.0), 1e-12);
}

TEST(Checker, FindsOverlapsOverAMillimetre) {
  const World world = floor_with({{{1, 0, -1}, {2, 3, 1}}});
  for (const Hull& hull : hulls) {
    EXPECT_EQ(verdict(world, {standing({0.7009, -0.0009, 0}, hull)}), "none");
    EXPECT_EQ(verdict(world, {standing({0, -0.0011, 0}, hull)}), "overlap");
    EXPECT_EQ(verdict(world, {standing({0.7011, 0, 0}, hull)}), "overlap");
    EXPECT_EQ(verdict(world, {standing({20, -4, 0}, hull)}), "overlap") << "wholly inside the floor";
  }
}

TEST(Checker, KnowsEachHullsOwnShape) {
  const World post = floor_with({{{0.25, 0, 0.25}, {1, 3, 1}}});
  EXPECT_EQ(verdict(post, {standing({})}), "none");
  EXPECT_EQ(verdict(post, {standing({}, {HullShape::box})}), "overlap");
  const World ceiling = floor_with({{{-1, 1.79, -1}, {1, 3, 1}}});
  EXPECT_EQ(verdict(ceiling, {standing({})}), "overlap");
  EXPECT_EQ(verdict(ceiling, {standing({}, {HullShape::sphere})}), "none");
}

TEST(Checker, MeasuresAgainstATurnedCapsuleAndInATurnedFrame) {
  World world;
  const Quat lying = rotation_about({0, 0, 1}, -90);
  ASSERT_TRUE(world.add(*Shape::capsule(0.5, 6), {.pose = {{100'000, 0, 0}, lying}}));
  const Scenery scenery{world};
  Gauge gauge{scenery};
  for (const Hull& hull : hulls) {
    EXPECT_NEAR(gauge.clearance({hull, {100'002, 0.6, 0}}, 1).distance, 0.1, 1e-6);
    EXPECT_NEAR(gauge.clearance({hull, {100'002.9, 0, 0}, lying}, 1).distance, -0.1, 1e-6);
  }
}

TEST(Checker, IgnoresTriggers) {
  World world;
  ASSERT_TRUE(world.add_box({-1, -1, -1}, {1, 1, 1}, {.trigger = true}));
  EXPECT_EQ(verdict(world, {airborne({})}), "none");
}

TEST(Checker, FindsTunnelsThroughAThinWall) {
  const World world = floor_with({{{0, 0, -20}, {0.01, 20, 20}}});
  for (const Hull& hull : hulls) {
    EXPECT_EQ(verdict(world, {airborne({-0.31, 0, 0}, hull), airborne({0.32, 0, 0}, hull)}), "tunnel");
    EXPECT_EQ(verdict(world, {airborne({-2, 1, 0}, hull), airborne({1, 1, 1}, hull)}), "tunnel");
  }
}

TEST(Checker, FindsAHeadThatPassedThroughABeam) {
  const World world = floor_with({{{0, 1.3, -20}, {0.02, 9, 20}}});
  EXPECT_EQ(verdict(world, {airborne({-0.5, 0, 0}), airborne({0.5, 0, 0})}), "tunnel");
}

TEST(Checker, AllowsAPathThatBends) {
  const World corner = floor_with({{{0, 0, 0}, {9, 9, 9}}});
  const World kerb = floor_with({{{0, 0, -20}, {0.1, 0.3, 20}}});
  for (const Hull& hull : hulls) {
    EXPECT_EQ(verdict(corner, {airborne({-0.3, 0, 1}, hull), airborne({1, 0, -0.3}, hull)}), "none");
    EXPECT_EQ(verdict(kerb, {airborne({-0.5, 0, 0}, hull), airborne({0.6, 0, 0}, hull)}), "none");
  }
}

TEST(Checker, AddsUpSlowDrift) {
  std::vector<Sample> samples;
  for (int tick = 0; tick < 120; ++tick) {
    samples.push_back(standing({tick * 1e-6, 0, 0}));
  }
  EXPECT_EQ(verdict(floor_with(), samples), "drift");
  samples.resize(90);
  EXPECT_EQ(verdict(floor_with(), samples), "none");
}

TEST(Checker, FindsAGapAtRest) {
  EXPECT_EQ(verdict(floor_with(), std::vector(2, standing({0, 0.0049, 0}))), "none");
  EXPECT_EQ(verdict(floor_with(), std::vector(2, standing({0, 0.0051, 0}))), "gap");
  const std::vector past_the_edge(2, standing({50.2, 0, 0}));
  EXPECT_EQ(verdict(floor_with(), past_the_edge), "gap");
  EXPECT_EQ(verdict(floor_with(), past_the_edge, {.footing = Footing::flat}), "none");
  EXPECT_EQ(verdict(floor_with(), std::vector(2, standing({50.31, 0, 0})), {.footing = Footing::flat}),
            "gap");
}

TEST(Checker, FindsNonFiniteValues) {
  Sample sample = standing({});
  sample.velocity.y = std::numeric_limits<double>::infinity();
  EXPECT_EQ(verdict(floor_with(), {sample}), "non_finite");
  EXPECT_EQ(verdict(floor_with(), {standing({std::nan(""), 0, 0})}), "non_finite");
}

TEST(Checker, FindsSpeedAddedByAContact) {
  const auto after = [](Sample start, Vec3 move, Vec3 velocity, const Rules& rules = {}) {
    Sample end = start;
    end.body.feet += move;
    end.velocity = velocity;
    end.wish = {1, 0, 0};
    end.free = {Vec3{5, 0, 0} * dt, {5, 0, 0}};
    return verdict(floor_with(), {start, end}, rules);
  };
  EXPECT_EQ(after(standing({}), {5 * dt, 0, 0}, {5, 2, 0}), "none") << "up a slope";
  EXPECT_EQ(after(standing({}), {6 * dt, 0, 0}, {5, 0, 0}), "added_speed");
  EXPECT_EQ(after(airborne({}), {}, {5, 0, 0.1}), "added_speed");
  EXPECT_EQ(after(airborne({}), {}, {4, 1, 0}), "added_speed");
  EXPECT_EQ(after(airborne({}), {}, {4, 1, 0}, {.ramp_launch = true}), "none");
}

TEST(Checker, FindsACharacterThatHangsInTheAir) {
  Sample sample = airborne({0, 1, 0});
  EXPECT_EQ(verdict(floor_with(), std::vector(100, sample)), "none");
  EXPECT_EQ(verdict(floor_with(), std::vector(130, sample)), "hanging");
  sample.carried = true;
  EXPECT_EQ(verdict(floor_with(), std::vector(130, sample)), "none");
}

/// The verdict on one tick in which a box moves from the origin to a pose.
std::string verdict_with_mover(const Bounds& box, const Pose& to, Sample start, Sample end) {
  World world = floor_with();
  const ColliderId id = *world.add(*Shape::box(box.max));
  start.support = end.support = start.grounded ? id : no_collider;
  Checker checker{world};
  checker.check(start);
  EXPECT_TRUE(world.move(id, to));
  const std::optional<Fault> fault = checker.check(end);
  return fault ? to_string(fault->kind) : "none";
}

TEST(Checker, FindsAMoverThatPassedThroughTheHull) {
  const Bounds gate{.max = {0.05, 9, 9}};
  const Sample before = airborne({1, 1, 3});
  Sample crushed = before;
  crushed.crushed = true;
  for (const Pose& to : {Pose{{2, 0, 0}}, Pose{{}, rotation_about({0, 1, 0}, 40)}}) {
    EXPECT_EQ(verdict_with_mover(gate, to, before, before), "tunnel");
    EXPECT_EQ(verdict_with_mover(gate, to, before, crushed), "none");
    EXPECT_EQ(verdict_with_mover(gate, to, before, airborne(to_world(to, {0.35, 1, 3}))), "none");
  }
  EXPECT_EQ(verdict_with_mover(gate, {{1, 0, 0}}, before, before), "overlap");
}

TEST(Checker, MeasuresRestAndSpeedAgainstTheSupport) {
  const Bounds deck{.max = {9, 1, 9}};
  const Pose to{{0.1, 0, 0}};
  EXPECT_EQ(verdict_with_mover(deck, to, standing({0, 1, 0}), standing({0.1, 1, 0})), "none");
  EXPECT_EQ(verdict_with_mover(deck, to, standing({0, 1, 0}), standing({0, 1, 0})), "drift");
  Sample walker = standing({0.2, 1, 0});
  walker.wish = {1, 0, 0};
  walker.free = {{0.1, 0, 0}, {6, 0, 0}};
  EXPECT_EQ(verdict_with_mover(deck, to, standing({0, 1, 0}), walker), "none");
  walker.body.feet.x = 0.22;
  EXPECT_EQ(verdict_with_mover(deck, to, standing({0, 1, 0}), walker), "added_speed");
}

TEST(Checker, ACrushExcusesNoOverlapWithStaticGeometry) {
  Sample sample = airborne({0, -0.01, 0});
  sample.crushed = true;
  EXPECT_EQ(verdict(floor_with(), {sample}), "overlap");
}

TEST(Checker, FindsAMoveThatNoSpeedExplains) {
  Sample end = airborne({2, 1, 0});
  end.speed_limit = 2 / dt;
  EXPECT_EQ(verdict(floor_with(), {airborne({0, 1, 0}), end}), "none");
  end.speed_limit = 10;
  EXPECT_EQ(verdict(floor_with(), {airborne({0, 1, 0}), end}), "warp");
}

TEST(Checker, FindsAForcedStandThatEndsOnTheRoof) {
  const World world = floor_with({{{-9, 0.8, -9}, {9, 0.85, 9}}});
  Sample under = standing({});
  under.misplaced = Misplaced::grown;
  EXPECT_EQ(verdict(world, {under, under}), "none");
  EXPECT_EQ(verdict(world, {under, standing({0, 0.85, 0})}), "tunnel");
}

TEST(Checker, FindsACharacterThatCannotMove) {
  std::vector samples(200, standing({}));
  for (Sample& sample : samples) {
    sample.wish = {1, 0, 1};
  }
  EXPECT_EQ(verdict(floor_with(), samples), "none") << "it may be pushing at a wall";
  samples[1].wish = {1, 0, -1};
  samples[2].wish = {-1, 0, 1};
  samples[3].wish = {-1, 0, -1};
  samples[4].jump = true;
  EXPECT_EQ(verdict(floor_with(), samples), "pinned");
  const World shaft = floor_with({{{-1, 0, -1}, {-0.3, 9, 1}}, {{0.3, 0, -1}, {1, 9, 1}}});
  EXPECT_EQ(verdict(shaft, samples), "none") << "it has no room to go where it tried to";
}

}  // namespace
}  // namespace surefoot::checker
