// A mesh's grid of shortcuts only saves time, so a query that uses it must lose no triangle.
#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>
#include <vector>

#include "collision/dice.hpp"
#include "collision/near_set.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

struct Soup {
  std::uint32_t triangles;
  Vec3 centre;
  /// Half of the size of the space that the triangles are in.
  Vec3 spread;
};

/// Most triangles are small, and a few cross many cells. Half have a corner on a grid of half metres.
std::vector<Vec3f> vertices_of(const Soup& soup, Dice& dice) {
  std::vector<Vec3f> vertices;
  for (std::uint32_t triangle = 0; triangle < soup.triangles; ++triangle) {
    const Vec3 place = dice.place(20) / 20;
    const Vec3 corner =
        soup.centre + Vec3{place.x * soup.spread.x, place.y * soup.spread.y, place.z * soup.spread.z};
    const double size = triangle % 100 == 0 ? 10 : 0.4;
    for (const Vec3 offset :
         {Vec3{}, Vec3{size, 0, 0} + dice.within(size / 3), Vec3{0, 0, size} + dice.within(size / 3)}) {
      vertices.push_back(narrow(corner + Vec3{offset.x, soup.spread.y > 0 ? offset.y : 0, offset.z}));
    }
  }
  return vertices;
}

Shape mesh_of(const std::vector<Vec3f>& vertices) {
  std::vector<std::uint32_t> indices(vertices.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return must(Shape::mesh(vertices, indices));
}

/// Whether a box of this size, with a corner at the vertex, finds the vertex's triangle.
bool is_found(const World& world, const detail::Kernels& kernels, Vec3 vertex, Vec3 size,
              std::uint32_t triangle) {
  Probe probe{world, vertex};
  detail::NearSet& set = probe.set();
  set.use(kernels);
  const detail::Float3 start = set.start_at(vertex);
  const detail::Float3 end = start + detail::to_float(size);
  const detail::Box box = grown(detail::Box{min(start, end), max(start, end)}, detail::uniform(1e-4F));
  set.expect({box, detail::tolerance::margin});
  bool found = false;
  set.for_each_triangle(box, 0, [&](const detail::Batch& batch, unsigned column) {
    found = found || batch.index[column] == triangle;
  });
  return found;
}

TEST(Shortcuts, FindEachTriangleAtEachOfItsCorners) {
  Dice dice{1};
  // These are roomy, crowded, flat, far from the origin, and large enough to be packed.
  for (const Soup& soup :
       {Soup{4000, {}, {20, 5, 20}}, Soup{4000, {}, {2, 2, 2}}, Soup{3000, {}, {100, 0, 30}},
        Soup{4000, {5e4, -3e3, 9e4}, {10, 10, 10}}, Soup{40'000, {}, {40, 2, 40}}}) {
    const std::vector<Vec3f> vertices = vertices_of(soup, dice);
    const Shape shape = mesh_of(vertices);
    ASSERT_EQ(shape.dropped_triangles(), 0U);
    ASSERT_TRUE(!shape.data().shortcuts.empty() || soup.triangles > 4000);
    World world;
    must(world.add(shape));
    for (std::uint32_t number = 0; number < 6000; ++number) {
      // The largest of these boxes are too large for a cell.
      const Vec3 size = dice.within(1.7);
      for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm}) {
        const detail::Kernels* kernels = detail::kernels_for(simd);
        ASSERT_TRUE(kernels == nullptr ||
                    is_found(world, *kernels, vertices[number], {size.x, 1.8 * size.y, size.z}, number / 3))
            << to_string(simd) << ", vertex " << number << " of " << vertices.size();
      }
    }
  }
}

TEST(Shortcuts, KeepASmallMeshWithin98BytesATriangle) {
  Dice dice{2};
  // The triangles lie along a line, so that the grid can fill nearly all of its allowance.
  for (std::uint32_t triangles = 1000; triangles < 1300; ++triangles) {
    const Shape shape = mesh_of(vertices_of({triangles, {}, {2000, 0, 0}}, dice));
    ASSERT_LE(shape.memory_bytes(), std::size_t{98} * triangles);
  }
}

}  // namespace
}  // namespace surefoot::test
