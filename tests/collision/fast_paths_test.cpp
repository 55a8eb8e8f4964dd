// The fast paths only save time. These tests compare each with the code that it stands in for.
#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <vector>

#include "collision/dice.hpp"
#include "collision/near_set.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

/// Kernels that prove nothing, so that every move goes through the stages.
detail::Kernels without_proofs(detail::Kernels kernels) {
  kernels.is_flight_clear = [](auto&, auto&, auto, auto&, auto*) { return false; };
  kernels.is_walk_clear = [](auto&, auto&, auto&, auto&, auto*) { return false; };
  return kernels;
}

/// Kernels that let a sweep or an overlap find nothing, so that only a proof can find the floor.
detail::Kernels with_proofs_alone(detail::Kernels kernels) {
  kernels.sweep = [](auto&, auto&, auto&) {};
  kernels.overlap = [](auto&, auto&, auto&) {};
  return kernels;
}

MoveResult move_with(const detail::Kernels& kernels, const World& world, const Motor& motor,
                     const MoveRequest& request, const Quat& frame = {}) {
  Probe probe{world, request.position, frame};
  probe.set().use(kernels);
  return motor.move(probe, request);
}

/// Unlike ==, a comparison of these tells 0 from -0, as a state's hash does.
using Bits = std::vector<std::uint64_t>;

void append(Bits& bits, std::initializer_list<Vec3> vectors) {
  for (const Vec3 v : vectors) {
    for (const double number : {v.x, v.y, v.z}) {
      bits.push_back(std::bit_cast<std::uint64_t>(number));
    }
  }
}

Bits bits_of(const MoveResult& result) {
  const Ground& ground = result.ground;
  Bits bits{ground.collider, ground.surface.triangle, static_cast<std::uint64_t>(ground.state()),
            result.hit_wall ? 1U : 0U};
  append(bits, {result.position,
                result.velocity,
                result.momentum,
                ground.point,
                ground.normal,
                ground.tangent_normal,
                ground.offset,
                ground.slip,
                {ground.distance, ground.friction, result.stepped}});
  for (const Contact& contact : result.contacts()) {
    bits.push_back(contact.collider);
    append(bits, {contact.point, contact.normal, {contact.speed}});
  }
  return bits;
}

Bits bits_of(const std::optional<Hit>& hit) {
  Bits bits;
  if (hit) {
    bits = {hit->surface.collider, hit->surface.triangle};
    append(bits, {{hit->fraction}, hit->point, hit->normal, hit->face_normal});
  }
  return bits;
}

std::vector<const detail::Kernels*> all_kernels() {
  std::vector<const detail::Kernels*> all;
  for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm}) {
    all.push_back(detail::kernels_for(simd));
  }
  std::erase(all, nullptr);
  return all;
}

/// Level floors of every size and kind that overlap or nearly do, with some clutter on them.
World level_yard(Dice& dice, const Pose& yard) {
  World world;
  const std::array<Vec3f, 4> corners{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}};
  constexpr std::array<std::uint32_t, 6> both_windings{0, 1, 2, 0, 3, 2};
  const auto chance = [&](double share) { return dice.between(0, 1) < share; };
  for (const float size : {200.0F, 3.0F, 2.0F, 1.0F}) {
    std::vector<Vec3f> points;
    for (const Vec3f corner : corners) {
      points.push_back({corner.x * size, 0, corner.z * size});
    }
    const bool is_box = chance(0.3);
    const Vec3 place = without(dice.place(size / 10 + 2), {0, 1, 0});
    const double height = (chance(0.6) ? 0 : std::pow(10, dice.between(-6, -2))) - (is_box ? 1 : 0);
    const Quat turn = rotation_about({0, 1, 0}, chance(0.5) ? 0 : dice.between(0, 360));
    Collider collider{.pose = {to_world(yard, place + Vec3{0, height, 0}), yard.rotation * turn}};
    collider.standable = chance(0.9);
    collider.one_way = chance(0.1);
    collider.one_sided = !is_box && chance(0.1);
    must(
        world.add(must(is_box ? Shape::box({size, 1, size}) : Shape::mesh(points, both_windings)), collider));
  }
  for (int prop = 0; prop < 4; ++prop) {
    must(world.add(dice.shape(), {.pose = {to_world(yard, dice.place(3)), yard.rotation * dice.turn()}}));
  }
  return world;
}

/// A pen of blocks that meet at every angle. Some are stacked with flush sides, as a map's brushes are, and
/// some are as low as a step.
void add_walls(Dice& dice, const Pose& yard, World& world) {
  const auto chance = [&](double share) { return dice.between(0, 1) < share; };
  for (int wall = 0; wall < 6; ++wall) {
    const double yaw = chance(0.5) ? 90 * wall : dice.between(0, 360);
    const Quat turn = rotation_about({0, 1, 0}, yaw) * (chance(0.9) ? Quat{} : dice.turn());
    const Vec3 centre =
        rotate(rotation_about({0, 1, 0}, yaw), {dice.place(1).x, 0, chance(0.5) ? 2 : dice.between(1.6, 3)});
    const double length = dice.between(0.3, 3);
    double bottom = 0;
    for (const double height : {chance(0.5) ? 3 : dice.between(0.1, 1.5), chance(0.5) ? 0 : 1.0}) {
      Collider collider{
          .pose = {to_world(yard, centre + Vec3{0, bottom + height / 2, 0}), yard.rotation * turn}};
      collider.one_sided = chance(0.05);
      collider.standable = chance(0.9);
      if (height > 0) {
        must(world.add(must(Shape::box({length, height / 2, 0.5})), collider));
      }
      bottom += height;
    }
  }
}

/// Walks and jumps about a yard, and compares each move with that of the stages.
void compare_with_stages(unsigned seed) {
  constexpr double dt = 1.0 / 60;
  const detail::Kernels stages = without_proofs(detail::active_kernels());
  Dice dice{seed};
  const Pose yard{seed % 5 == 0 ? Vec3{1e5, -2e4, 3e4} : Vec3{}, seed % 7 == 0 ? dice.turn() : Quat{}};
  World world = level_yard(dice, yard);
  if (seed % 4 != 0) {
    add_walls(dice, yard, world);
  }
  const Motor motor{
      .hull = dice.hull(),
      .settings = {.step_height = seed % 13 == 0 ? 1 : 0.3,
                   .ramp_launch = seed % 11 < 2,
                   .air_step = seed % 17 < 4},
      .ground = {.probe_distance = seed % 19 == 0 ? 0.5 : 0.05, .footing = static_cast<Footing>(seed % 3)}};
  MoveRequest request{.position = to_world(yard, {0, 0.1, 0}), .dt = dt};
  Vec3 velocity{};
  for (int tick = 0; tick < 300; ++tick) {
    const bool grounded = request.foothold && request.foothold->grounded;
    velocity.y = grounded ? 0 : velocity.y - 20 * dt;
    if (tick % 40 == 0) {
      velocity = without(dice.place(6) * (tick % 200 == 160 ? 1e-5 : 1), {0, 1, 0});
    } else if (grounded && tick % 70 == 0) {
      velocity.y = 4;
      request.foothold->grounded = false;
    }
    request.velocity = rotate(yard.rotation, velocity);
    request.momentum = tick % 2 == 0 ? request.velocity : rotate(yard.rotation, {velocity.z, velocity.y, 0});
    request.displacement = request.velocity * dt;
    const MoveResult expected = move_with(stages, world, motor, request, yard.rotation);
    for (const detail::Kernels* kernels : all_kernels()) {
      ASSERT_EQ(bits_of(move_with(*kernels, world, motor, request, yard.rotation)), bits_of(expected))
          << to_string(kernels->simd) << ", seed " << seed << ", tick " << tick;
    }
    request.position = expected.position;
    request.foothold = expected.ground;
  }
}

TEST(FastPaths, GiveTheSameBitsAsTheStages) {
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    compare_with_stages(seed);
  }
}

class AFastPath : public testing::Test {
 protected:
  /// Moves a hull that has a radius of 0.25 m.
  MoveResult move(Vec3 start, Vec3 velocity) {
    const Motor motor{.hull = {HullShape::capsule, 0.25, 2}};
    const Ground ground = motor.move(world_, start, {}).ground;
    return move_with(
        with_proofs_alone(detail::active_kernels()), world_, motor,
        {.position = start, .displacement = velocity / 32, .foothold = ground, .velocity = velocity});
  }

  World world_;
  ColliderId floor_ = must(world_.add_box({-200, -1, -200}, {200, 0, 200}));
};

TEST_F(AFastPath, WalksOnALevelFloorWithNoSweep) {
  const MoveResult result = move({30, 0, -70}, {4, 0, 0});
  EXPECT_EQ(result.position, (Vec3{30.125, 0, -70}));
  EXPECT_TRUE(result.ground.grounded);
  EXPECT_EQ(result.ground.collider, floor_);
}

TEST_F(AFastPath, SlidesAlongACrateWithNoSweep) {
  const ColliderId crate = must(world_.add_box({0.25, 0, -1}, {2, 1.25, 1}));
  const MoveResult result = move({}, {4, 0, 2});
  EXPECT_EQ(result.position, (Vec3{0, 0, 0.0625}));
  EXPECT_EQ(result.velocity, (Vec3{0, 0, 2}));
  EXPECT_TRUE(result.ground.grounded);
  ASSERT_EQ(result.contact_count, 1);
  EXPECT_EQ(result.contacts()[0].collider, crate);
  EXPECT_EQ(result.contacts()[0].speed, 4);
}

TEST_F(AFastPath, FallsDownACornerWithNoSweep) {
  must(world_.add_box({0.25, 0, -5}, {2, 9, 5}));
  must(world_.add_box({-5, 0, 0.25}, {5, 9, 2}));
  const MoveResult result = move({0, 3, 0}, {4, -8, 2});
  EXPECT_EQ(result.position, (Vec3{0, 2.75, 0}));
  EXPECT_EQ(result.velocity, (Vec3{0, -8, 0}));
  EXPECT_EQ(result.contact_count, 2);
}

TEST(Separators, ChangeNoSweep) {
  int hits = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    Dice dice{seed};
    World world;
    for (int prop = 0; prop < 3; ++prop) {
      must(world.add(dice.shape(), {.pose = {dice.place(1), dice.turn()}}));
    }
    // The hull starts where it touches something, or nearly does.
    const Hull hull = dice.hull();
    const Vec3 from = normalized(dice.within(1)) * 6;
    const std::optional<Hit> touch = Probe{world, from}.sweep(hull, from, -from);
    const Vec3 feet =
        from * (1 - (touch ? touch->fraction : 1)) + dice.within(std::pow(10, dice.between(-7, -2)));
    for (int cast = 0; cast < 20; ++cast) {
      const Vec3 any = dice.place(0.6) / 8;
      const Vec3 move = touch && cast % 2 == 0 ? without(any, touch->normal) : any;
      const std::optional<Hit> expected = Probe{world, feet}.sweep(hull, feet, move);
      hits += expected ? 1 : 0;
      for (const detail::Kernels* kernels : all_kernels()) {
        Probe probe{world, feet};
        probe.set().use(*kernels);
        // The first query fetches all that the others need, and the second finds the separators.
        probe.overlap({HullShape::box, 1, 3}, feet - Vec3{0, 0.5, 0});
        probe.overlap({HullShape::capsule, hull.radius, hull.height}, feet);
        ASSERT_EQ(bits_of(probe.sweep(hull, feet, move)), bits_of(expected))
            << to_string(kernels->simd) << ", seed " << seed;
      }
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(ARay, GivesTheSameBitsWhateverIsHeldAlready) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice{seed};
    World world = level_yard(dice, {});
    add_walls(dice, {}, world);
    for (int query = 0; query < 50; ++query) {
      const Vec3 feet = dice.place(2.5);
      const Vec3 from = feet + dice.within(0.4);
      const Vec3 move = dice.within(query % 5 == 0 ? 8 : 1.5);
      Probe used{world, feet};
      used.overlap(dice.hull(), feet - Vec3{0, 0.5, 0});
      Probe fresh{world, feet};
      ASSERT_EQ(bits_of(used.ray(from, move)), bits_of(fresh.ray(from, move)))
          << "seed " << seed << ", query " << query;
    }
  }
}

TEST(ABox, GivesTheSameBitsAsItsOwnTriangles) {
  int hits = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    Dice dice{seed};
    const Shape box =
        must(Shape::box({std::pow(10, dice.between(-3, 2)), dice.between(0.1, 1), dice.between(0.1, 2)}));
    const Shape parts = must(
        Shape::from_parts(ShapeKind::box, box.triangles(), {box.planes().begin(), box.planes().end()}, 0, 0));
    const Collider collider{.pose = {dice.place(1), dice.turn()}};
    std::array<World, 2> worlds;
    must(worlds[0].add(box, collider));
    must(worlds[1].add(parts, collider));
    for (int cast = 0; cast < 20; ++cast) {
      const Hull hull = dice.hull();
      const Vec3 feet = dice.place(2.5);
      const Vec3 move = dice.place(1) - feet / 2;
      const std::optional<Hit> expected = Probe{worlds[1], feet}.sweep(hull, feet, move);
      hits += expected ? 1 : 0;
      for (const detail::Kernels* kernels : all_kernels()) {
        Probe probe{worlds[0], feet};
        probe.set().use(*kernels);
        ASSERT_EQ(bits_of(probe.sweep(hull, feet, move)), bits_of(expected))
            << to_string(kernels->simd) << ", seed " << seed;
      }
    }
  }
  EXPECT_GT(hits, 500);
}

}  // namespace
}  // namespace surefoot::test
