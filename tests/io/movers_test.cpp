// Named movers and sway in scene files.
#include <cmath>
#include <numbers>

#include "io/support.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::io {
namespace {

constexpr double degree = std::numbers::pi / 180;

Level scene_of(const std::string& toml) { return must(level_from("s.toml", toml)); }

/// Where the point of a part that the file puts at `point` is after some time.
Vec3 carried(const Part& part, Vec3 point, double seconds) {
  return to_world(pose_at(part, seconds), to_local(part.collider.pose, point));
}

Part box_with(const std::string& keys) { return scene_of("[[box]]\nsize = [1, 1, 1]\n" + keys).parts.at(0); }

TEST(Sway, AnOffsetFollowsASineOfItsPeriodAndPhase) {
  const Part part = box_with("sway = { offset = [0, 2, 0], period = 12, phase = 30 }");
  EXPECT_TRUE(near(carried(part, {}, 0), {0, 1, 0}));
  EXPECT_TRUE(near(carried(part, {}, 2), {0, 2, 0}));
  EXPECT_TRUE(near(carried(part, {}, 8), {0, -2, 0}));
  EXPECT_TRUE(near(carried(part, {}, 12e5 + 5), {0, 0, 0}));
}

TEST(Sway, APhaseShowsInTheWorldAndTheBoundsAtTimeZero) {
  const Level level =
      scene_of("box = { size = [2, 2, 2], sway = { offset = [0, 3, 0], period = 5, phase = 90 } }");
  EXPECT_TRUE(spans(level, {-1, 2, -1}, {1, 4, 1}));
  const World world = must(build_world(level));
  EXPECT_TRUE(near(world.collider(0)->pose.position, {0, 3, 0}));
  EXPECT_TRUE(near(world.collider(0)->previous_pose.position, {0, 3, 0}));
}

TEST(Sway, AnAngleTurnsAShapeAboutItsCentreOrItsPivot) {
  const std::string pitch = "position = [0, 5, 0]\nsway = { angle = [30, 0, 0], period = 4 }\n";
  const double cosine = std::cos(30 * degree);
  EXPECT_TRUE(near(carried(box_with(pitch), {0, 5, -2}, 1), {0, 6, -2 * cosine}));
  EXPECT_TRUE(near(carried(box_with(pitch + "pivot = [0, 3, 0]"), {0, 5, 0}, 3), {0, 3 + 2 * cosine, -1}));
}

TEST(Sway, ComesInOrderAndBeforeTheSpinTheVelocityAndThePath) {
  const Part part = box_with(R"(spin = 90
velocity = [0, 0, -8]
path = [[0, 9, 0]]
sway = [{ angle = [0, 0, 90], offset = [3, 0, 0], period = 4 }, { angle = [90, 0, 0], period = 4 }])");
  // The roll takes +X to +Y, and the pitch takes that to +Z. The offset makes (3, 0, 1), and the spin (1, 0,
  // -3).
  EXPECT_TRUE(near(carried(part, {1, 0, 0}, 1), Vec3{1, 0, -3} + Vec3{0, 1, -8}));
}

TEST(NamedMover, CarriesEveryKindOfShapeAndZoneAsOneBody) {
  const Level level = scene_of(R"(
box = [{ mover = "ship", position = [1, 2, 3], size = [1, 1, 1], rotation = [10, 20, 30] },
       { mover = "Ship", position = [4, 0, 0], size = [1, 1, 1], zone = "water" }]
stairs = [{ mover = "ship", min = [0, 0, 3], max = [1, 1, 5], steps = 2 }]
sphere = [{ mover = "ship", position = [0, 9, 0], radius = 2, zone = "jump_pad", target = [0, 20, 0] }]
height_field = [{ mover = "ship", heights = [[0, 1], [1, 0]] }]
mesh = [{ mover = "ship", vertices = [[0, 0, 0], [0, 0, 1], [1, 0, 0]], triangles = [[0, 1, 2]] }]
[[mover]]
name = "ship"
velocity = [0, 0, -8]
pivot = [0, -2, 0]
sway = [{ angle = [0, 0, 15], period = 8 }, { angle = [10, 0, 0], period = 6 }, { offset = [0, 1, 0], period = 4 }])");
  ASSERT_EQ(level.parts.size(), 7U);
  EXPECT_TRUE(level.hints.empty());
  World world = must(build_world(level));
  for (const int tick : {0, 17, 200, 36'000}) {
    // The C library's trigonometry is the reference, for a point 7 m above the pivot.
    const double seconds = (tick + 1) / 60.0;
    const auto wave = [&](double period) { return std::sin(360 * degree * seconds / period); };
    const double roll = 15 * degree * wave(8);
    const double pitch = 10 * degree * wave(6);
    const Vec3 wanted{-7 * std::sin(roll), -2 + 7 * std::cos(roll) * std::cos(pitch) + wave(4),
                      7 * std::cos(roll) * std::sin(pitch) - 8 * seconds};
    ASSERT_TRUE(move_parts(level, world, tick, 60));
    for (const Part& part : level.parts) {
      const Pose pose = world.collider(part.collider.id)->pose;
      EXPECT_TRUE(near(to_world(pose, to_local(part.collider.pose, {0, 5, 0})), wanted, 1e-9)) << tick;
    }
  }
}

TEST(NamedMover, KeepsAFarMeshPrecise) {
  const Level level = scene_of(R"(mover = { name = "raft", velocity = [1, 0, 0] }
mesh = { mover = "raft", vertices = [[100000.001, 0, 0], [100000, 0, 1], [100001, 0, 0]], triangles = [[0, 1, 2]] })");
  const Part& raft = level.parts.at(0);
  EXPECT_TRUE(near(to_world(pose_at(raft, 2), raft.vertices.at(0)), {100002.001, 0, 0}, 1e-4));
}

TEST(NamedMover, IsTurnedScaledAndMirroredWithTheSceneThatHoldsIt) {
  MemoryFiles files;
  files.add("boat.toml", R"(box = { mover = "boat", position = [0, 1, 0], size = [1, 1, 1] }
mover = { name = "boat", pivot = [0, 0, 0], sway = { angle = [0, 0, 90], offset = [0, 0, 1], period = 4 } })");
  const auto centre_after_a_second = [&](const std::string& keys) {
    files.add("sea.toml", "[[mesh]]\nfile = 'boat.toml'\n" + keys);
    const Part part = must(load_level("sea.toml", {}, files)).parts.at(0);
    return pose_at(part, 1).position;
  };
  EXPECT_TRUE(near(centre_after_a_second(""), {-1, 0, 1}));
  EXPECT_TRUE(
      near(centre_after_a_second("rotation = [0, 90, 0]\nscale = 2\nposition = [0, 5, 0]"), {2, 5, 2}));
  EXPECT_TRUE(near(centre_after_a_second("scale = [-1, 1, 1]"), {1, 0, 1}));
  files.add("sea.toml", "mover = { name = 'a' }\nmesh = { file = 'boat.toml', mover = 'a' }");
  EXPECT_TRUE(refused(load_level("sea.toml", {}, files), {"sea.toml:2: mesh.mover", "has moving parts"}));
}

TEST(NamedMover, IsWrittenBackWhole) {
  MemoryFiles files;
  files.add("a.toml", R"([[box]]
mover = "ship"
size = [9, 1, 9]
[[mover]]
name = "ship"
pivot = [0, -2, 0.1]
spin = 3
[[mover.sway]]
angle = [0.1, 0, 15]
period = 7.3
phase = 12.5
[[mover.sway]]
offset = [0, 1, 0]
period = 4)");
  files.add("b.toml", must(write_scenario(must(load_scenario("a.toml", files)))));
  const Part original = must(load_level("a.toml", {}, files)).parts.at(0);
  ASSERT_EQ(original.motion.sway.size(), 2U);
  EXPECT_EQ(pose_at(must(load_level("b.toml", {}, files)).parts.at(0), 1.7), pose_at(original, 1.7));
}

TEST(NamedMover, NamesTheFileLineAndKeyOfAFault) {
  const auto mover = [](const std::string& more) {
    return level_from("s.toml", "[[mover]]\nname = 'ship'\n" + more);
  };
  const std::string box = "[[box]]\nsize = [1, 1, 1]\n";
  EXPECT_TRUE(
      refused(level_from("s.toml", "[[mover]]\nvelocity = [1, 0, 0]"), {"s.toml:1: mover.name: is missing"}));
  EXPECT_TRUE(refused(mover("[[mover]]\nname = 'SHIP'"), {"s.toml:4: mover.name", "the mover at s.toml:1"}));
  EXPECT_TRUE(refused(mover("size = [1, 1, 1]"), {"s.toml:3: mover.size"}));
  EXPECT_TRUE(refused(mover("spin = 5"), {"mover.pivot: is missing", "turns about"}));
  EXPECT_TRUE(refused(mover("sway = { angle = [5, 0, 0], period = 1 }"), {"mover.pivot: is missing"}));
  EXPECT_TRUE(refused(mover("sway = 3"), {"s.toml:3: mover.sway"}));
  EXPECT_TRUE(refused(mover("sway = { period = 1 }"), {"s.toml:3: mover.sway", "an offset or an angle"}));
  EXPECT_TRUE(refused(mover("sway = { offset = [0, 1, 0] }"), {"mover.sway.period: is missing"}));
  EXPECT_TRUE(refused(mover("sway = { offset = [0, 1, 0], period = 0 }"), {"mover.sway.period", "not 0"}));
  EXPECT_TRUE(refused(mover("sway = { angle = 10, period = 1 }"), {"mover.sway.angle", "3 numbers"}));
  EXPECT_TRUE(refused(mover("sway = { angle = [nan, 0, 0], period = 1 }"), {"mover.sway.angle", "nan"}));
  EXPECT_TRUE(refused(mover("sway = { ofset = [0, 1, 0], period = 1 }"), {"did you mean", "offset"}));
  EXPECT_TRUE(refused(mover(box + "mover = 'shp'"), {"s.toml:5: box.mover", "did you mean", "ship"}));
  EXPECT_TRUE(refused(mover(box + "mover = 'ship'\nspin = 5"), {"s.toml:5: box.mover", "of its own"}));
  EXPECT_TRUE(has_all(must(mover(box)).hints.at(0), {"s.toml:1", "no shape has mover = \"ship\""}));
}

}  // namespace
}  // namespace surefoot::io
