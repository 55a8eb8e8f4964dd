// What the motor tells its caller: the ground state, and drawings of its contacts.
#include <map>
#include <string>

#include "motor/rig.hpp"

namespace surefoot::test {
namespace {

GroundState state_at(const World& world, Vec3 feet, Vec3 velocity = {}) {
  Probe probe{world, feet};
  return Motor{}.sense(probe, feet, velocity).state();
}

TEST(GroundState, OnAFloorItFollowsTheHeightAndTheVelocity) {
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  EXPECT_EQ(state_at(world, {0, 0.04, 0}), GroundState::on_ground);
  EXPECT_EQ(state_at(world, {0, 0.06, 0}), GroundState::in_air);
  EXPECT_EQ(state_at(world, {}, {0, 0.2, 0}), GroundState::on_ground);
  EXPECT_EQ(state_at(world, {}, {0, 0.4, 0}), GroundState::leaving);
}

TEST(GroundState, OneSteepFaceIsUnwalkableAndTwoWedgeTheHull) {
  // The base's centre is two radii above the foot of a 60 degree face that it touches.
  const Vec3 feet{0, 0.301, 0};
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}, {.pose = {{}, rotation_about({0, 0, 1}, 60)}}));
  EXPECT_EQ(state_at(world, feet), GroundState::unwalkable);
  must(world.add_box({-9, -1, -9}, {9, 0, 9}, {.pose = {{}, rotation_about({0, 0, 1}, -60)}}));
  EXPECT_EQ(state_at(world, feet), GroundState::wedged);
}

TEST(GroundState, AFloorThatIsNotStandableIsUnwalkable) {
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}, {.standable = false}));
  EXPECT_EQ(state_at(world, {}), GroundState::unwalkable);
}

using Drawing = std::map<std::string, std::vector<DebugShape>>;

DebugSink sink_for(Drawing& drawing) {
  return [&drawing](const DebugShape& shape) { drawing[shape.label].push_back(shape); };
}

/// Expects four lines that close a square of this size around a point, in the plane with this normal.
void expect_a_square(std::span<const DebugShape> lines, Vec3 centre, Vec3 normal, double size) {
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(dot(lines[i].from - centre, normal), 0, 1e-5);
    EXPECT_NEAR(length(lines[i].from - centre), size / std::sqrt(2), 1e-5);
    EXPECT_NEAR(length(lines[i].to - lines[i].from), size, 1e-5);
    EXPECT_NEAR(length(lines[i].to - lines[(i + 1) % 4].from), 0, 1e-5);
  }
}

TEST(DrawContacts, ShowsAWallAndThenALanding) {
  World world;
  must(world.add_box({-9, -1, -9}, {9, 0, 9}));
  must(world.add_box({1, 0, -9}, {2, 9, 9}));
  Drawing drawing;
  // The hull meets the wall, lands, and then pushes against the wall with the rest of its move.
  draw_contacts(Motor{}.move(world, {0, 1, 0}, {2, -2, 0}), sink_for(drawing), 0.5);
  ASSERT_EQ(drawing["motor.contact"].size(), 3U);
  ASSERT_EQ(drawing["motor.normal"].size(), 3U);
  ASSERT_EQ(drawing["motor.plane"].size(), 12U);

  EXPECT_NEAR(drawing["motor.contact"][0].from.x, 1, 1e-5);
  EXPECT_NEAR(length(drawing["motor.contact"][1].from - Vec3{0.7, 0, 0}), 0, 1e-5);
  const std::array<Vec3, 3> normals{{{-1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}};
  for (std::size_t i = 0; i < normals.size(); ++i) {
    const Vec3 point = drawing["motor.contact"][i].from;
    EXPECT_NEAR(length(drawing["motor.normal"][i].to - (point + normals[i] * 0.5)), 0, 1e-5);
    expect_a_square(std::span{drawing["motor.plane"]}.subspan(4 * i, 4), point, normals[i], 0.5);
  }
}

TEST(DrawContacts, ACharacterDrawsAWallOnlyWhileItPushesAgainstIt) {
  Rig rig;
  rig.floor();
  rig.box({1, 0, -9}, {2, 9, 9});
  Drawing drawing;
  const DebugSink sink = sink_for(drawing);
  rig.spawn({}).hero().set_debug(&sink);
  rig.push({1, 0, 0}).run(0.1);
  EXPECT_FALSE(drawing.contains("motor.contact"));
  rig.run(0.2);
  ASSERT_TRUE(drawing.contains("motor.contact"));
  EXPECT_NEAR(drawing["motor.contact"].back().from.x, 1, 1e-4);
  drawing.clear();
  rig.push({-1, 0, 0}).run(0.1);
  EXPECT_FALSE(drawing.contains("motor.contact"));
}

}  // namespace
}  // namespace surefoot::test
