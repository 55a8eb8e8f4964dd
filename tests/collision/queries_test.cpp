// Sweeps, rays and overlaps in random scenes, against the independent checker and against each other.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "checker/scenery.hpp"
#include "collision/dice.hpp"
#include "collision/near_set.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// The same colliders, added in opposite orders.
struct Clutter {
  Clutter(Dice& dice, Vec3 origin) {
    for (ColliderId id = 0; id < 8; ++id) {
      const Shape shape = dice.shape();
      must(world.add(shape, {.id = id, .pose = {origin + dice.place(3), dice.turn()}}));
    }
    for (ColliderId id = 8; id-- > 0;) {
      must(reversed.add(*world.shape(id), {.id = id, .pose = world.collider(id)->pose}));
    }
  }

  World world;
  World reversed;
};

Vec3 origin_of(unsigned seed) { return seed % 3 == 0 ? Vec3{1e5, -2e4, 3e4} : Vec3{}; }

void check_sweep(Probe& probe, checker::Gauge& gauge, const checker::Body& body, Vec3 move) {
  const std::optional<Hit> hit = probe.sweep(body.hull, body.feet, move);
  const auto gap_at = [&](double fraction, Vec3 shift = {}) {
    return gauge.clearance({body.hull, body.feet + move * fraction + shift, body.frame}).distance;
  };
  const double free = hit ? hit->fraction : 1;
  for (int i = 1; i <= 12; ++i) {
    ASSERT_GT(gap_at(free * i / 12), -1e-3) << "passed through something";
  }
  if (hit) {
    ASSERT_LT(gap_at(free), 5e-3) << "stopped short";
    ASSERT_NEAR(length(hit->normal), 1, 1e-5);
    ASSERT_LT(dot(hit->normal, move), 0);
    // A sweep may stop a little before an edge, where the hull would still clear it sideways.
    const Vec3 inward = hit->normal * -0.002;
    ASSERT_LT(std::min(gap_at(free, inward), gap_at(free + 0.003 / length(move), inward)), 0)
        << "the normal does not point out of the obstacle";
    ASSERT_LT(gauge.clearance({{HullShape::sphere, 0, 0}, hit->point}).distance, 2e-3)
        << "a point in the air";
  }
}

TEST(Queries, AgreeWithTheIndependentChecker) {
  int overlaps = 0;
  int sweeps = 0;
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const Clutter clutter{dice, origin_of(seed)};
    const checker::Scenery scenery{clutter.world};
    checker::Gauge gauge{scenery};
    for (int query = 0; query < 40 && !HasFailure(); ++query) {
      const checker::Body body{dice.hull(), origin_of(seed) + dice.place(3), dice.turn()};
      Probe probe{clutter.world, body.feet, body.frame};
      const double gap = gauge.clearance(body).distance;
      const std::optional<Overlap> overlap = probe.overlap(body.hull, body.feet);
      EXPECT_TRUE(overlap ? gap < -5e-4 : gap > -1e-3) << query << ": the gap is " << gap;
      if (overlap) {
        ++overlaps;
      } else if (gap > -1e-5) {
        ++sweeps;
        SCOPED_TRACE(query);
        check_sweep(probe, gauge, body, dice.place(3) + origin_of(seed) - body.feet);
      }
    }
  }
  EXPECT_GT(std::min(overlaps, sweeps), 1000);
}

std::vector<double> answers(const World& world, const detail::Kernels& kernels, const checker::Body& body,
                            Vec3 move, bool warm) {
  Probe probe{world, body.feet, body.frame};
  probe.set().use(kernels);
  if (warm) {
    probe.sweep(body.hull, body.feet - move * 0.3, move * 0.9);
  }
  std::vector<double> numbers;
  const auto keep = [&](double number, Vec3 normal, const Surface& surface) {
    numbers.insert(numbers.end(),
                   {number, normal.x, normal.y, normal.z, 1.0 * surface.collider, 1.0 * surface.triangle});
  };
  for (const auto& hit : {probe.sweep(body.hull, body.feet, move), probe.ray(body.feet, move)}) {
    keep(hit ? hit->fraction : 2, hit ? hit->normal + hit->point : Vec3{}, hit ? hit->surface : Surface{});
  }
  if (const auto overlap = probe.overlap(body.hull, body.feet)) {
    keep(overlap->depth, overlap->normal, overlap->surface);
  }
  const Motor motor{.hull = body.hull, .ground = {.footing = Footing::flat}};
  const MoveResult moved = motor.move(probe, {.position = body.feet, .displacement = move});
  keep(moved.ground.distance, moved.position, moved.ground.surface);
  return numbers;
}

TEST(Queries, GiveTheSameBitsForEveryInstructionSetOrderAndCache) {
  const detail::Kernels& scalar = *detail::kernels_for(Simd::scalar);
  for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
    Dice dice{seed};
    const Clutter clutter{dice, origin_of(seed)};
    for (int query = 0; query < 30; ++query) {
      const checker::Body body{dice.hull(), origin_of(seed) + dice.place(3), dice.turn()};
      const Vec3 move = dice.place(2);
      const std::vector<double> expected = answers(clutter.world, scalar, body, move, false);
      for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (const detail::Kernels* kernels = detail::kernels_for(simd)) {
          ASSERT_EQ(answers(clutter.reversed, *kernels, body, move, query % 2 == 0), expected)
              << to_string(simd) << ", seed " << seed << ", query " << query;
        }
      }
    }
  }
}

TEST(Queries, FindEveryTriangleOfALargeMeshThatIsInTheirBox) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Dice dice{seed};
    const Vec3 middle = seed % 2 == 0 ? Vec3{} : Vec3{3000, -500, 9000};
    std::vector<Vec3f> points;
    while (points.size() < 30'000) {
      const Vec3 centre = middle + dice.place(30);
      const double size = points.size() % 6000 == 0 ? 200 : 1;
      for (int corner = 0; corner < 3; ++corner) {
        points.push_back(narrow(centre + dice.within(size)));
      }
    }
    std::vector<std::uint32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0U);
    World world;
    const Pose pose{origin_of(seed), dice.turn()};
    must(world.add_mesh(points, indices, {.pose = pose}));

    for (std::size_t first = 0; first < points.size(); first += 15) {
      const auto corner = [&](std::size_t which) -> Vec3 { return points[first + which]; };
      const Vec3 point = to_world(pose, corner(0) * 0.9 + (corner(1) + corner(2)) * 0.05);
      // The point is at any of the box's corners.
      const detail::Float3 across = detail::to_float(dice.within(first % 2 == 0 ? 1.9 : 4));
      Probe probe{world, point};
      bool found = false;
      probe.set().for_each_triangle(grown({min(across, {}), max(across, {})}, detail::uniform(0.001F)), 0,
                                    [&](const detail::Batch& batch, unsigned column) {
                                      found = found || batch.index[column] == first / 3;
                                    });
      ASSERT_TRUE(found) << "seed " << seed << ", triangle " << first / 3;
    }
  }
}

TEST(Queries, ABoxMeetsAnEdgeThatIsAlmostAlongOneOfItsOwn) {
  for (const double tilt : {0.0, 1e-6, 1e-5, 1e-4, 1e-3}) {
    for (double heading = 10; heading < 360; heading += 40) {
      // A post with a corner toward the hull, 1 m from its face.
      World world;
      const Quat lean = rotation_about(rotate(rotation_about({0, 1, 0}, heading), {1, 0, 0}), tilt);
      must(world.add(must(Shape::box({0.5, 2, 0.5})),
                     {.pose = {{1.3 + std::sqrt(0.5), 0, 0}, lean * rotation_about({0, 1, 0}, 45)}}));
      Probe probe{world, {}};
      for (const double side : {-0.1, 0.1}) {
        const auto hit = probe.sweep({HullShape::box, 0.3, 1.8}, {0, -0.9, 0}, {2, 0, side});
        ASSERT_TRUE(hit) << tilt << " degrees toward " << heading;
        EXPECT_NEAR(hit->fraction, 0.5, 1e-4) << tilt << " degrees toward " << heading;
        EXPECT_LT(length(hit->normal - Vec3{-1, 0, 0}), 1e-4);
      }
    }
  }
}

TEST(Queries, MeetEachShapeWhereGeometrySays) {
  const std::vector<Vec3f> pyramid{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}, {0, 0.5, 0}};
  const std::vector<float> ramp{0, 1, 0, 1};
  const double root_two = std::sqrt(2.0);
  // The height at which a ray, and then the foot of a sphere of radius 0.3, stops above x = 0.6.
  const std::vector<std::tuple<Shape, double, double>> cases{
      {must(Shape::box({1, 2, 1})), 2, 2},
      {must(Shape::sphere(1)), 0.8, std::sqrt(1.69 - 0.36) - 0.3},
      {must(Shape::capsule(1, 4)), 1.8, std::sqrt(1.69 - 0.36) + 0.7},
      {must(Shape::convex_hull(pyramid)), 0.4, 0.1 + 0.3 * root_two},
      {must(Shape::height_field(ramp, 2, 1)), 0.6, 0.3 + 0.3 * root_two}};
  for (const auto& [shape, ray_height, sphere_height] : cases) {
    World world;
    must(world.add(shape));
    Probe probe{world, {}};
    EXPECT_NEAR(probe.ray({0.6, 50, 0}, {0, -100, 0}).value().point.y, ray_height, 1e-5);
    const double fraction = probe.sweep({HullShape::sphere}, {0.6, 50, 0}, {0, -100, 0}).value().fraction;
    EXPECT_NEAR(50 - 100 * fraction, sphere_height, 1e-4);
  }
}

TEST(Overlap, ATallBoxThatGrazesASlantedTriangleIsOnlyAsDeepAsTheGraze) {
  // The triangle lies in the plane y = x + 1.5, which cuts deep through the box. Its edge is 1 cm inside the
  // side.
  World world;
  const std::vector<Vec3f> corners{{-0.29F, 1.21F, -2}, {-0.29F, 1.21F, 2}, {-3, -1.5F, 0}};
  ASSERT_TRUE(world.add_mesh(corners, std::vector<std::uint32_t>{0, 1, 2}));
  const std::optional<Overlap> found = Probe{world, {}}.overlap({HullShape::box, 0.3, 1.7}, {});
  EXPECT_NEAR(found.value_or(Overlap{}).depth, 0.01, 1e-4);
}

}  // namespace
}  // namespace surefoot::test
