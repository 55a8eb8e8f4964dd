// A move through open space skips the motor's stages. These tests compare it with the stages themselves.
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
  kernels.is_flight_clear = [](auto&, auto&, auto&) { return false; };
  kernels.is_walk_clear = [](auto&, auto&, auto&, auto&, auto&) { return false; };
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

/// Unlike ==, this tells 0 from -0, as a state's hash does.
std::vector<std::uint64_t> bits_of(const MoveResult& result) {
  const Ground& ground = result.ground;
  std::vector<std::uint64_t> bits{ground.collider, ground.surface.triangle, result.contact_count,
                                  static_cast<std::uint64_t>(ground.state())};
  const std::initializer_list<Vec3> vectors{
      result.position, result.velocity, result.momentum,
      ground.point,    ground.normal,   ground.tangent_normal,
      ground.offset,   ground.slip,     {ground.distance, ground.friction, result.stepped}};
  for (const Vec3 v : vectors) {
    for (const double number : {v.x, v.y, v.z}) {
      bits.push_back(std::bit_cast<std::uint64_t>(number));
    }
  }
  return bits;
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

TEST(OpenSpace, GivesTheSameBitsAsTheStages) {
  constexpr double dt = 1.0 / 60;
  const detail::Kernels stages = without_proofs(detail::active_kernels());
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice{seed};
    const Pose yard{seed % 5 == 0 ? Vec3{1e5, -2e4, 3e4} : Vec3{}, seed % 7 == 0 ? dice.turn() : Quat{}};
    const World world = level_yard(dice, yard);
    const Motor motor{.hull = dice.hull(),
                      .settings = {.ramp_launch = seed % 11 == 0},
                      .ground = {.footing = static_cast<Footing>(seed % 3)}};
    MoveRequest request{.position = to_world(yard, {0, 0.1, 0}), .dt = dt};
    Vec3 velocity{};
    for (int tick = 0; tick < 200; ++tick) {
      const bool grounded = request.foothold && request.foothold->grounded;
      velocity.y = grounded ? 0 : velocity.y - 20 * dt;
      if (tick % 20 == 0) {
        velocity = without(dice.place(6) * (tick % 100 == 80 ? 1e-5 : 1), {0, 1, 0});
      } else if (grounded && tick % 70 == 0) {
        velocity.y = 4;
        request.foothold->grounded = false;
      }
      request.velocity = request.momentum = rotate(yard.rotation, velocity);
      request.displacement = request.velocity * dt;
      const MoveResult expected = move_with(stages, world, motor, request, yard.rotation);
      for (const Simd simd : {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (const detail::Kernels* kernels = detail::kernels_for(simd)) {
          ASSERT_EQ(bits_of(move_with(*kernels, world, motor, request, yard.rotation)), bits_of(expected))
              << to_string(simd) << ", seed " << seed << ", tick " << tick;
        }
      }
      request.position = expected.position;
      request.foothold = expected.ground;
    }
  }
}

TEST(OpenSpace, WalksOnALevelFloorWithNoSweep) {
  World world;
  const ColliderId floor = must(world.add_box({-200, -1, -200}, {200, 0, 200}));
  const Motor motor;
  const Vec3 start{30, 0, -70};
  const Ground ground = motor.move(world, start, {}).ground;
  const MoveResult result = move_with(with_proofs_alone(detail::active_kernels()), world, motor,
                                      {.position = start, .displacement = {0.125, 0, 0}, .foothold = ground});
  EXPECT_EQ(result.position, (Vec3{30.125, 0, -70}));
  EXPECT_TRUE(result.ground.grounded);
  EXPECT_EQ(result.ground.collider, floor);
}

}  // namespace
}  // namespace surefoot::test
