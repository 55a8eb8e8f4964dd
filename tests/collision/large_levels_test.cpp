// Many colliders, large meshes and large triangles.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "collision/dice.hpp"
#include "collision/near_set.hpp"

namespace surefoot::test {
namespace {

std::set<ColliderId> colliders_near(const World& world, const Bounds& box) {
  std::set<ColliderId> found;
  Probe probe{world, box.min};
  probe.set().describe({{}, detail::to_float(box.max - box.min)}, {},
                       [&](const Collider& collider) { EXPECT_TRUE(found.insert(collider.id).second); });
  return found;
}

/// Boxes of every size that come, move and go, with a plain list of them to compare the world with.
class Churn {
 public:
  explicit Churn(unsigned seed)
      : dice_{seed}, spread_{std::array{0.0, 3.0, 30.0, 300.0, 3e5, 3e6}.at(seed % 6)} {}

  void change(bool grows) {
    const auto id = static_cast<ColliderId>(dice_.between(0, 600));
    const Vec3 place = dice_.place(spread_);
    const auto known = boxes_.find(id);
    if (known == boxes_.end()) {
      if (grows) {
        const Vec3 half =
            narrow(Vec3{1, 0.5, 2} * std::pow(2, std::floor(dice_.between(-2, id % 50 == 0 ? 12 : 1))));
        must(world_.add(must(Shape::box(half)), {.id = id, .pose = {place}}));
        boxes_[id] = {place, half};
      }
    } else if (dice_.between(0, 1) < (grows ? 0.2 : 0.8)) {
      must(world_.remove(id));
      boxes_.erase(known);
    } else {
      known->second.centre = id % 2 == 0 ? place : known->second.centre + dice_.within(0.7);
      must(world_.move(id, {known->second.centre}, {known->second.centre}));
    }
  }

  void check() {
    const Vec3 low = dice_.within(spread_ + 2);
    check({low, low + detail::magnitudes(dice_.within(spread_ + 1))});
    // Queries of a character's size go through the grid. These lie at a corner of a box.
    for (int count = 0; count < 8 && !boxes_.empty(); ++count) {
      const auto beside = boxes_.lower_bound(static_cast<ColliderId>(dice_.between(0, 600)));
      const Block& block = (beside != boxes_.end() ? beside : boxes_.begin())->second;
      const Vec3 size{dice_.between(0, 1.7), dice_.between(0, 3.1), dice_.between(0, 1.7)};
      const Vec3 corner = count % 2 == 0 ? block.centre + block.half : block.centre - block.half - size;
      const Vec3 start = corner + dice_.within(0.1);
      check({start, start + size});
    }
  }

 private:
  void check(const Bounds& query) {
    const std::set<ColliderId> found = colliders_near(world_, query);
    std::optional<Bounds> all;
    for (const auto& [id, block] : boxes_) {
      const Bounds box{block.centre - block.half, block.centre + block.half};
      const double rounding = 1e-6 * (spread_ + 1);
      all = detail::merged(all.value_or(box), box);
      ASSERT_TRUE(found.contains(id) ? detail::overlaps(detail::grown(box, rounding), query)
                                     : !detail::overlaps(detail::grown(box, -rounding), query))
          << id;
    }
    ASSERT_TRUE(std::all_of(found.begin(), found.end(), [&](ColliderId id) { return boxes_.contains(id); }));
    ASSERT_EQ(world_.bounds().has_value(), all.has_value());
    ASSERT_EQ(world_.bounds().value_or(Bounds{}).min, all.value_or(Bounds{}).min);
    ASSERT_EQ(world_.bounds().value_or(Bounds{}).max, all.value_or(Bounds{}).max);
  }

  struct Block {
    Vec3 centre;
    Vec3 half;
  };

  Dice dice_;
  double spread_;
  World world_;
  std::map<ColliderId, Block> boxes_;
};

TEST(ManyColliders, AreFoundExactlyWhileTheyComeMoveAndGo) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Churn churn{seed};
    for (int change = 0; change < 9000 && !HasFailure(); ++change) {
      churn.change(change < 2000 || change > 8000);
      if (change % 50 == 0 || change < 30) {
        SCOPED_TRACE(testing::Message{} << "seed " << seed << ", change " << change);
        churn.check();
      }
    }
  }
}

TEST(ManyColliders, AreFoundAtEveryPartOfATurnedShape) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice{seed};
    const Shape shape = dice.shape();
    const Pose pose{dice.place(40), dice.turn()};
    World world;
    const ColliderId id = must(world.add(shape, {.pose = pose}));
    std::vector<Vec3> points;
    for (const Triangle& triangle : shape.triangles()) {
      points.push_back(triangle.corners[seed % 3]);
    }
    for (int count = 0; shape.radius() > 0 && count < 30; ++count) {
      const bool has_rim = shape.kind() == ShapeKind::cylinder;
      const Vec3 way = normalized(without(dice.within(1), {0, has_rim ? 1.0 : 0.0, 0}));
      const double half_axis = shape.bounds().max.y - (has_rim ? 0 : shape.radius());
      points.push_back(way * shape.radius() + Vec3{0, count % 2 == 0 ? half_axis : -half_axis, 0});
    }
    for (const Vec3 point : points) {
      const Vec3 place = to_world(pose, point);
      ASSERT_TRUE(colliders_near(world, detail::grown(Bounds{place, place}, 1e-4)).contains(id))
          << "seed " << seed;
    }
  }
}

TEST(ManyColliders, HaveTagsOnlyWhileATaggedSolidIsAmongThem) {
  World world;
  must(world.add_box({0, 0, 0}, {1, 1, 1}));
  must(world.add_box({0, 0, 0}, {1, 1, 1}, {.tags = {"ladder"}, .trigger = true}));
  EXPECT_FALSE(world.may_have_tags());
  const ColliderId ladder = must(world.add_box({0, 0, 0}, {1, 1, 1}, {.tags = {"ladder"}}));
  EXPECT_TRUE(world.may_have_tags());
  EXPECT_TRUE((Probe{world, {}}.may_have_tagged({"ladder"}, {}, {-0.5, 0, 0.5}, 0.3)));
  must(world.remove(ladder));
  EXPECT_FALSE(world.may_have_tags());
}

/// Rough ground of 150 by 150 cells, with some triangles that share no vertex, and some that are slivers.
struct RoughGround {
  static constexpr std::uint32_t side = 150;

  explicit RoughGround(Dice& dice) {
    for (std::uint32_t row = 0; row <= side; ++row) {
      for (std::uint32_t column = 0; column <= side; ++column) {
        vertices.push_back(narrow({column * 0.2, dice.between(-0.05, 0.05), row * 0.2}));
        const std::uint32_t here = row * (side + 1) + column;
        if (row < side && column < side) {
          indices.insert(indices.end(),
                         {here, here + side + 1, here + 1, here + 1, here + side + 1, here + side + 2});
        }
      }
    }
    for (int loose = 0; loose < 900; ++loose) {
      const Vec3 corner = Vec3{15, 1, 15} + dice.within(1.5);
      const Vec3 edge = dice.within(loose % 300 == 0 ? 150 : 0.2);
      for (const Vec3 vertex :
           {corner, corner + edge, corner + edge / 2 + dice.within(loose % 2 == 0 ? 0.2 : 1e-3)}) {
        indices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back(narrow(vertex));
      }
    }
    for (std::uint32_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
      materials.push_back(triangle % 900 < 100 ? triangle : 7);
    }
  }

  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> materials;
};

TEST(ALargeMesh, TakesAtMost40BytesATriangleAndLosesNothing) {
  Dice dice{1};
  const RoughGround ground{dice};
  const Shape mesh = must(Shape::mesh(ground.vertices, ground.indices, ground.materials));
  EXPECT_LE(mesh.memory_bytes(), 40 * mesh.triangle_count());
  const std::vector<Triangle> triangles = mesh.triangles();
  ASSERT_EQ(triangles.size(), ground.materials.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto corner = [&](std::size_t which) { return ground.vertices[ground.indices[3 * i + which]]; };
    ASSERT_TRUE(triangles[i].index == i && triangles[i].material == ground.materials[i] &&
                triangles[i].corners == (std::array{corner(0), corner(1), corner(2)}))
        << i;
  }
}

std::vector<double> hits_of(Probe& probe, const Hull& hull, Vec3 feet, Vec3 move) {
  std::vector<double> numbers;
  for (const auto& found : {probe.sweep(hull, feet, move), probe.ray(feet, move)}) {
    const Hit hit = found.value_or(Hit{});
    numbers.insert(numbers.end(),
                   {hit.fraction, hit.normal.x, hit.normal.y, hit.normal.z, hit.point.x, hit.point.y,
                    hit.face_normal.x, 1.0 * hit.surface.triangle, 1.0 * hit.surface.material});
  }
  numbers.push_back(probe.overlap(hull, feet).value_or(Overlap{}).depth);
  return numbers;
}

TEST(ALargeMesh, GivesTheSameBitsAsASmallMeshOfTheSameTriangles) {
  Dice dice{2};
  const RoughGround ground{dice};
  const Shape large = must(Shape::mesh(ground.vertices, ground.indices, ground.materials));
  std::vector<Triangle> middle = large.triangles();
  std::erase_if(middle, [](const Triangle& triangle) { return std::abs(triangle.corners[0].x - 15) > 8; });
  ASSERT_LT(middle.size(), detail::MeshTree::min_packed_triangles);
  const Shape small = must(Shape::from_parts(ShapeKind::mesh, middle, {}, 0, 0));
  for (const Quat turn : {Quat{}, rotation_from_degrees({10, 40, -5})}) {
    const Pose pose{{1e4, 3, -700}, turn};
    std::array<World, 2> worlds;
    must(worlds[0].add(small, {.pose = pose}));
    must(worlds[1].add(large, {.pose = pose}));
    int hits = 0;
    for (int query = 0; query < 150; ++query) {
      const Hull hull = dice.hull();
      const Vec3 feet = to_world(pose, Vec3{15, 0.3, 15} + without(dice.within(3), {0, 1, 0}));
      const Vec3 move = dice.within(0.5) - Vec3{0, 0.5, 0};
      Probe reference{worlds[0], feet};
      const std::vector<double> expected = hits_of(reference, hull, feet, move);
      hits += expected[0] > 0 ? 1 : 0;
      for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon}) {
        if (const detail::Kernels* kernels = detail::kernels_for(simd)) {
          Probe probe{worlds[1], feet};
          probe.set().use(*kernels);
          ASSERT_EQ(hits_of(probe, hull, feet, move), expected) << to_string(simd) << ", query " << query;
        }
      }
    }
    EXPECT_GT(hits, 50);
  }
}

TEST(ALargeTriangle, IsHitExactlyWhateverWasAskedBefore) {
  Dice dice{3};
  for (int scene = 0; scene < 600; ++scene) {
    // The two triangles of a rectangle, which is level in every second scene. The ray is often at an edge.
    const auto width = static_cast<float>(std::pow(10, dice.between(0, 4)));
    const auto depth = static_cast<float>(std::pow(10, dice.between(2, 4)));
    const std::array<Vec3f, 4> corners{{{0, 0, 0}, {0, 0, depth}, {width, 0, depth}, {width, 0, 0}}};
    const Pose pose{dice.within(1000), scene % 2 == 0 ? Quat{} : rotation_from_degrees(dice.within(20))};
    World world;
    must(world.add_mesh(corners, std::array{0U, 1U, 2U, 0U, 2U, 3U}, {.pose = pose}));
    const double share = dice.between(0.01, 0.99);
    const double x =
        std::array{share * width, dice.between(0.01, 0.99) * width, 1e-3, -1e-3}.at(scene / 2 % 4);
    const Vec3 from = to_world(pose, {x, 0.5, share * depth});
    const Vec3 down = rotate(pose.rotation, {0, -1, 0});

    Probe probe{world, from};
    const std::optional<Hit> hit = probe.ray(from, down);
    ASSERT_EQ(hit.has_value(), x > 0) << scene;
    ASSERT_NEAR(hit.value_or(Hit{0.5}).fraction, 0.5, 1e-5) << scene;
    const std::vector<double> close = hits_of(probe, {}, from, down);
    const std::vector<double> wide = hits_of(probe, {}, from, down * 7);
    ASSERT_EQ(hits_of(probe, {}, from, down), close) << scene;
    Probe fresh{world, from};
    ASSERT_EQ(hits_of(fresh, {}, from, down * 7), wide) << scene;
  }
}

}  // namespace
}  // namespace surefoot::test
