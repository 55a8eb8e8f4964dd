#include <gtest/gtest.h>

#include <map>
#include <random>

#include "surefoot/shape.hpp"

namespace surefoot {
namespace {

/// Every edge has a twin that runs the other way, and no point is outside any face.
void expect_closed_hull_of(const std::vector<Vec3f>& points, const Shape& hull) {
  std::map<std::array<float, 6>, int> edges;
  for (const Triangle& triangle : hull.triangles()) {
    for (std::size_t at = 0; at < 3; ++at) {
      const Vec3f a = triangle.corners[at];
      const Vec3f b = triangle.corners[(at + 1) % 3];
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  EXPECT_TRUE(std::all_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 0; }));
  double furthest = 0;
  for (const Plane& plane : hull.planes()) {
    for (const Vec3f point : points) {
      furthest = std::max(furthest, dot(plane.normal, point) - plane.offset);
    }
  }
  EXPECT_LT(furthest, 1e-4);
}

TEST(ConvexHull, OfPointsOnASphereHasEachOfThemAsACorner) {
  std::vector<Vec3f> points;
  constexpr int count = 300;
  for (int at = 0; at < count; ++at) {
    const double y = (2 * at + 1.0) / count - 1;
    const SinCos turn = sin_cos_degrees(137.508 * at);
    points.push_back(narrow(Vec3{turn.cos, 0, turn.sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0}));
  }
  const Result<Shape> hull = Shape::convex_hull(points);
  ASSERT_TRUE(hull);
  EXPECT_EQ(hull->triangle_count(), 2U * count - 4) << "Euler's formula";
  expect_closed_hull_of(points, *hull);
}

TEST(ConvexHull, OfRepeatedAndCoplanarPointsIsClosed) {
  std::mt19937 random{1};
  const auto coordinate = [&] { return static_cast<float>(random() % 5); };
  for (int round = 0; round < 50; ++round) {
    std::vector<Vec3f> points(40);
    for (Vec3f& point : points) {
      point = {coordinate(), coordinate(), coordinate()};
    }
    const Result<Shape> hull = Shape::convex_hull(points);
    ASSERT_TRUE(hull);
    expect_closed_hull_of(points, *hull);
  }
}

}  // namespace
}  // namespace surefoot
