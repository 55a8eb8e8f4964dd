#include <algorithm>
#include <filesystem>

#include "io/support.hpp"
#include "surefoot/io/spawn.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::io {
namespace {

constexpr double inch = 0.0254;
const std::string obj_path = "fuzz/seeds/obj/yard.obj";
const std::string gltf_path = "fuzz/seeds/gltf/yard.gltf";
const std::string glb_path = "fuzz/seeds/gltf/yard.glb";
const std::string bsp_path = "fuzz/seeds/bsp/yard.bsp";
const std::string pk3_path = "fuzz/seeds/bsp/yard.pk3";

Level scene(const std::string& text) { return must(level_from("scene.toml", text)); }

TEST(Obj, ReadsConcaveFacesNegativeIndicesAndGroups) {
  const Level level = must(load_level(obj_path));
  EXPECT_NEAR(area_of(level), 12 + 4 * 2.5, 1e-9);
  EXPECT_EQ(level.dropped_triangles, 1U);
  EXPECT_FALSE(hit_below(level, {2.5, 1, 1.5})) << "the notch of the L is open";
  const Surface floor = hit_below(level, {3, 1, 3}).value().surface;
  EXPECT_EQ(floor.tags, (NameSet{"floor", "stone"}));
  EXPECT_EQ(level.materials.at(floor.material), "paving");
}

TEST(Obj, LoadsTheSameHoweverItWasSaved) {
  const std::string clean = bytes_of(obj_path);
  std::string utf16 = "\xff\xfe";
  for (const char letter : clean) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text :
       {"\xef\xbb\xbf" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, " ", "\t"), replaced(clean, "2.5", "2,5"), "\n\n" + clean, utf16,
        replaced(clean, "Yard",
                 "H\xf6"
                 "fe")}) {
    EXPECT_EQ(solid_triangles(must(level_from("YARD.OBJ", text))),
              solid_triangles(must(load_level(obj_path))));
  }
}

TEST(Obj, TakesAnyNumberOfGroupsAndKeepsTheFirstEightAsTags) {
  MemoryFiles files;
  files.add("maya.obj", bytes_of("fuzz/seeds/obj/maya_groups.obj"));
  files.add("scene.toml", "[[mesh]]\nfile = 'maya.obj'\ntags = ['ledge']");
  const Level level = must(load_level("maya.obj", {}, files));
  EXPECT_NEAR(area_of(level), 100, 1e-9);
  EXPECT_TRUE(level.parts.at(0).collider.tags.contains("pCube1"));
  EXPECT_TRUE(has_all(level.hints.at(0), {"more than 8 groups"}));
  const NameSet tags = must(load_level("scene.toml", {}, files)).parts.at(0).collider.tags;
  EXPECT_TRUE(tags.contains("pCube1") && tags.contains("ledge"));
}

TEST(Obj, AnUnrealCapsuleMayLieAtAnyAngle) {
  // A spindle of radius 0.3 from (-2, 0, -2) to (2, 0, 2).
  const Level level = must(load_level(
      "a.obj", {},
      MemoryFiles{}.add("a.obj",
                        "o UCP_Log\nv -2 0 -2\nv 2 0 2\nv 0 0.3 0\nv 0 -0.3 0\nv 0.2 0 -0.2\nv -0.2 0 0.2\n"
                        "f 1 3 5\nf 1 4 6\nf 2 3 6\nf 2 4 5\n")));
  EXPECT_NEAR(level.parts.at(0).radius, 0.3, 1e-6);
  EXPECT_NEAR(level.parts.at(0).height, 4 * std::sqrt(2.0), 1e-6);
}

TEST(Obj, AnUnrealColliderReplacesTheMeshThatItNames) {
  const Level level = must(level_from("a.obj",
                                      "v 0 0 0\nv 6 0 0\nv 0 1 0\nv 0 0 1\nv 9 9 9\no Rock\nf 1 2 5\n"
                                      "o UCX_Rock_01\nf 1 2 3\nf 1 3 4\n"));
  EXPECT_TRUE(spans(level, {0, 0, 0}, {6, 1, 1}));
  EXPECT_NEAR(volume_of(level), 1, 1e-5);
}

TEST(Text, NamesSurviveInUtf8AndInUtf16OfEitherByteOrder) {
  const std::u16string text = u"\ufeffv 0 0 0\nv 1 0 0\nv 0 0 1\no Höfe箱😀\nf 1 2 3";
  std::string little;
  std::string big;
  for (const char16_t unit : text) {
    little += {static_cast<char>(unit & 0xffU), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xffU)};
  }
  for (const std::string& bytes : {little, big, little + std::string{"\n\0#\0\x3d\xd8", 6}}) {
    const Level level = must(level_from("a.obj", bytes));
    EXPECT_EQ(level.parts.at(0).name, "Höfe箱😀");
    EXPECT_TRUE(level.hints.empty());
  }
}

TEST(Text, AFileInALegacyEncodingLoadsFindsItsFilesAndGetsAHint) {
  MemoryFiles files;
  files.add("Süd.obj", bytes_of(obj_path));
  files.add("scene.toml",
            "[[mesh]]\nfile = 'S\xfc"
            "d.obj'\nname = 'S\xfc"
            "d'");
  const Level level = must(load_level("scene.toml", {}, files));
  EXPECT_EQ(solid_triangles(level), solid_triangles(must(load_level(obj_path))));
  EXPECT_TRUE(has_all(level.hints.at(0), {"scene.toml", "save it as UTF-8"}));
  files.add("Söd.obj", bytes_of(obj_path));
  EXPECT_TRUE(refused(load_level("scene.toml", {}, files), {"söd.obj or süd.obj", "UTF-8"}));
}

TEST(Levels, AMisspelledZoneLoadsAndGetsOneHint) {
  const auto hints = [](const std::string& zone) {
    const std::string box = "[[box]]\nsize = [1, 1, 1]\nzone = '" + zone + "'\n";
    return scene(box + box).hints;
  };
  ASSERT_EQ(hints("Water.").size(), 1U);
  EXPECT_TRUE(has_all(hints("Water.")[0], {"scene.toml", "\"water.\"", "did you mean 'water'"}));
  EXPECT_TRUE(has_all(hints("jump pad").at(0), {"did you mean 'jump_pad'"}));
  EXPECT_TRUE(hints("Water").empty());
  EXPECT_TRUE(hints("checkpoint").empty());
  const std::string model = replaced(bytes_of("fuzz/seeds/gltf/marked.gltf"), "\"water\"", "\"watr\"");
  EXPECT_TRUE(has_all(must(level_from("a.gltf", model)).hints.back(), {"a.gltf", "did you mean 'water'"}));
}

TEST(Text, AnExcerptEndsOnAWholeCharacter) {
  const std::string sixty = "x" + replaced(std::string(59, '.'), ".", "箱");
  EXPECT_TRUE(refused(level_from("a.obj", sixty + "箱箱"), {'"' + sixty + "...\""}));
  EXPECT_TRUE(refused(level_from("a.obj", sixty), {'"' + sixty + '"'}));
}

TEST(Obj, NamesTheLineOfAFault) {
  const std::string head = "v 0 0 0\nv 1 0 0\nv 0 0 1\n";
  EXPECT_TRUE(refused(level_from("a.obj", head + "f 1 2 9\n"), {"a.obj", "line 4", "vertex 9"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "f 1 2 -4\n"), {"line 4", "vertex -4"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "f 0 1 2\n"), {"line 4", "count from 1"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "v 1 nan 2\n"), {"line 4", "not a finite number"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "v 1 2"), {"line 4", "truncated"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "v 1e30 0 0\nf 1 3 4"), {"more than 1e+09 m out"}));
  EXPECT_TRUE(refused(level_from("a.obj", head + "v 9e7 0 0\nf 1 3 4"), {"a.obj", "km from its middle"}));
  EXPECT_TRUE(refused(level_from("a.obj", "<html>"), {"line 1", "not an OBJ statement"}));
}

TEST(Gltf, TakesCollidersZonesAndSpawnsFromNamesAndExtras) {
  for (const std::string& path : {gltf_path, glb_path}) {
    const Level level = must(load_level(path));
    EXPECT_TRUE(spans(level, {-5, -1, -5}, {5, 2, 5})) << "the bush and the cloud do not collide";
    EXPECT_NEAR(volume_of(level), 100 + 2 + 1, 1e-5) << "the mirrored crate still faces outward";
    const Surface crate = hit_below(level, {3.5, 5, 0.5}).value().surface;
    EXPECT_EQ(crate.layer, Name{"props"});
    EXPECT_TRUE(crate.tags.contains("ledge"));
    EXPECT_TRUE(part_where(level, &Part::zone, "water").collider.trigger);
    EXPECT_EQ(part_where(level, &Part::name, "Ice").collider.friction, 0.1);
    ASSERT_EQ(level.spawns.size(), 1U);
    EXPECT_TRUE(near(level.spawns[0].position, {1, 0, 2}));
    EXPECT_NEAR(level.spawns[0].yaw, 90, 1e-9);
  }
}

TEST(Gltf, RefusesWhatIsInconsistent) {
  const auto changed = [](const std::string& from, const std::string& to) {
    return level_from("a.gltf", replaced(bytes_of(gltf_path), from, to));
  };
  EXPECT_TRUE(refused(changed("\"count\": 8", "\"count\": 7"), {"a.gltf", "only 7 vertices"}));
  EXPECT_TRUE(refused(changed("\"count\": 8", "\"count\": 9"), {"accessor 0", "truncated or inconsistent"}));
  EXPECT_TRUE(refused(changed("\"count\": 8", "\"count\": 4000000000"), {"limit"}));
  EXPECT_TRUE(refused(changed("\"children\": [5]", "\"children\": [4]"), {"cycle"}));
  EXPECT_TRUE(refused(changed("\"mesh\": 1", "\"mesh\": 7"), {"meshes[7]"}));
  EXPECT_TRUE(refused(changed("convex", "convx"), {"Ice", "did you mean 'convex'"}));
  EXPECT_TRUE(refused(changed("data:application", "gone.bin\", \"x\": \""), {"gone.bin", "no such file"}));
  EXPECT_TRUE(refused(changed("\"2.0\"", "\"1.0\""), {"only glTF 2"}));
  EXPECT_TRUE(refused(level_from("a.gltf", std::string(100000, '[')), {"nested"}));
}

TEST(Quake, ReadsBrushesPatchesZonesAndSpawns) {
  for (const std::string& path : {bsp_path, pk3_path}) {
    const Level level = must(load_level(path));
    EXPECT_TRUE(spans(level, Vec3{-200, -10, -200} * inch, Vec3{200, 100, 200} * inch)) << "fog is not solid";
    EXPECT_NEAR(height_at(level, -195 * inch, 0), 100 * inch, 1e-3) << "the player clip";
    EXPECT_NEAR(height_at(level, 0, -150 * inch), 20 * inch, 0.02)
        << "a parabola rises half way to its control";
    EXPECT_TRUE(
        near(part_where(level, &Part::zone, "water").collider.pose.position, Vec3{-125, 25, 125} * inch));
    EXPECT_TRUE(near(part_where(level, &Part::zone, "jump_pad").collider.zone.vector,
                     Vec3{100, 228, 0} * inch, 0.001))
        << "the feet leave the trigger at 8, and rise by the 220 from its centre to the target";
    EXPECT_TRUE(near(part_where(level, &Part::zone, "kill").half_extents, Vec3{300, 50, 300} * inch));
    ASSERT_EQ(level.spawns.size(), 1U);
    EXPECT_TRUE(near(level.spawns[0].position, {}));
    EXPECT_EQ(level.spawns[0].yaw, 0) << "the map's +Y is -Z";
  }
  EXPECT_TRUE(refused(load_level(pk3_path, {.map = "yrad"}), {"did you mean 'yard'"}));
  EXPECT_TRUE(refused(level_from("a.bsp", replaced(bytes_of(bsp_path), "IBSP.", "IBSP&")), {"version 38"}));
}

TEST(Levels, AFileCutShortAnywhereIsRefused) {
  for (const std::string& path : {gltf_path, glb_path, bsp_path, pk3_path}) {
    const std::string whole = bytes_of(path);
    for (std::size_t size = 0; size + 1 < whole.size(); size += 7) {
      ASSERT_TRUE(refused(level_from(path, whole.substr(0, size)), {path})) << size;
    }
  }
}

TEST(Levels, SayWhyAFileCannotBeRead) {
  EXPECT_TRUE(refused(load_level("fuzz/seeds/obj/yrad.obj"), {"no such file", "did you mean 'yard.obj'"}));
  EXPECT_TRUE(refused(load_level("fuzz"), {"a folder"}));
  EXPECT_TRUE(refused(level_from("a.fbx", "x"), {"a.fbx", ".gltf, .glb, .obj"}));
  EXPECT_TRUE(refused(level_from("a.glb", "version https://git-lfs.github.com/spec/v1"), {"Git LFS"}));
  EXPECT_TRUE(load_level("fuzz\\Seeds\\obj\\YARD.obj"));
}

TEST(Levels, OtherUnitsAndZUpLoadWithOptionsAndGetAHint) {
  const std::string room = "v 0 0 0\nv 2000 0 0\nv 2000 3000 0\nv 0 3000 0\nv 0 0 400\nf 1 2 3 4\nf 1 5 2\n";
  const Level plain = must(level_from("a.obj", room));
  ASSERT_EQ(plain.hints.size(), 2U);
  EXPECT_TRUE(has_all(plain.hints[0] + plain.hints[1], {"centimetres", "Z up"}));
  const Level mended = must(level_from("a.obj", room, {.scale = 0.01, .up = UpAxis::z}));
  EXPECT_TRUE(spans(mended, {0, 0, -30}, {20, 4, 0}));
  EXPECT_TRUE(mended.hints.empty());
}

TEST(Levels, KeepTheirPrecisionFarFromTheOrigin) {
  const Level level =
      must(level_from("a.obj", "v 1e5 7.0001 0\nv 1e5 7.0001 1\nv 100001.0001 7.0001 0\nf 1 2 3"));
  EXPECT_TRUE(spans(level, {1e5, 7.0001, 0}, {100001.0001, 7.0001, 1}, 4e-5));
}

TEST(Levels, WithNoSpawnTheRoomyFloorIsFound) {
  const Level level =
      scene(R"(box = [{min = [-9, -1, -9], max = [9, 0, 9]}, {min = [-1, 0, -1], max = [1, 5, 1]},
                                      {min = [-9, 0, -9], max = [9, 1, 0], zone = "kill"}])");
  const Vec3 feet = place_to_stand(level, must(build_world(level))).value().position;
  EXPECT_NEAR(feet.y, 0, 0.005);
  EXPECT_GT(feet.z, 0.3);
}

TEST(Levels, WithNoSpawnARoomIsBetterThanItsRoof) {
  const Level level =
      scene(R"(box = [{min = [-9, -1, -9], max = [9, 0, 9]}, {min = [-12, 4, -12], max = [12, 5, 12]},
    {min = [-9, 0, -9], max = [-8, 4, 9]}, {min = [8, 0, -9], max = [9, 4, 9]},
    {min = [-9, 0, -9], max = [9, 4, -8]}, {min = [-9, 0, 8], max = [9, 4, 9]}])");
  EXPECT_NEAR(place_to_stand(level, must(build_world(level))).value().position.y, 0, 0.005);
}

TEST(Levels, WithNoSpawnATownOnAWidePlainIsFound) {
  std::string town;
  for (int house = 0; house < 16; ++house) {
    town += "[[box]]\nsize = [8, 6, 8]\nposition = [" + std::to_string(600 + house % 4 * 15) + ", 3, " +
            std::to_string(-300 + house / 4 * 15) + "]\n";
  }
  for (int rock = 0; rock < 40; ++rock) {
    town += "[[box]]\nsize = [1, 1, 1]\nposition = [" + std::to_string(rock % 7 * 130 - 900) + ", 0.5, " +
            std::to_string(rock * 45 - 900) + "]\n";
  }
  const std::string row = "[" + replaced(std::string(41, '0'), "0", "0,") + "],";
  const std::string fine_ground =
      "[[height_field]]\nposition = [-1000, 0, -1000]\ncell_size = 50\nheights = [" +
      replaced(std::string(41, 'r'), "r", row) + "]";
  for (const std::string& ground :
       {std::string{"[[box]]\nmin = [-1000, -1, -1000]\nmax = [1000, 0, 1000]"}, fine_ground}) {
    const Level level = scene(town + ground);
    const Vec3 feet = place_to_stand(level, must(build_world(level))).value().position;
    EXPECT_NEAR(feet.y, 0, 0.005);
    EXPECT_LT(std::max(std::abs(feet.x - 622.5), std::abs(feet.z + 277.5)), 26.5 + 30)
        << "in the town, which is 53 m across, or within 30 m of it";
  }
}

TEST(Scene, ShapesHaveTheirVolumes) {
  const auto volume = [](const std::string& text) { return volume_of(scene(text)); };
  EXPECT_NEAR(volume("[[box]]\nposition = [5, 5, 5]\nsize = [1, 2, 3]\nrotation = [10, 20, 30]"), 6, 1e-5);
  EXPECT_NEAR(volume("[[ramp]]\nmin = [0, 0, 0]\nmax = [1, 2, 3]"), 3, 1e-5);
  EXPECT_NEAR(volume("[[stairs]]\nmin = [0, 0, 0]\nmax = [1, 4, 4]\nsteps = 4"), 1 + 2 + 3 + 4, 1e-5);
  EXPECT_NEAR(volume("[[cylinder]]\nradius = 1\nheight = 3\nsides = 4"), 2 * 3, 1e-5);
  EXPECT_NEAR(volume("[[hull]]\npoints = [[0,0,0], [6,0,0], [0,1,0], [0,0,1], [1,0.1,0.1]]"), 1, 1e-5);
  EXPECT_TRUE(spans(scene("[[sphere]]\nposition = [1, 2, 3]\nradius = 1"), {0, 1, 2}, {2, 3, 4}));
  EXPECT_TRUE(
      spans(scene("[[capsule]]\nradius = 1\nheight = 6\nrotation = [0, 0, 90]"), {-3, -1, -1}, {3, 1, 1}));
}

TEST(Scene, AHullOfTenThousandPointsOnASphereKeepsThemAll) {
  constexpr int count = 10'000;
  std::string text = "[[hull]]\npoints = [";
  for (int at = 0; at < count; ++at) {
    const double y = (2 * at + 1.0) / count - 1;
    const SinCos turn = sin_cos_degrees(137.508 * at);
    const Vec3 point = (Vec3{turn.cos, 0, turn.sin} * std::sqrt(1 - y * y) + Vec3{0, y, 0}) * 10;
    text += "[" + std::to_string(point.x) + "," + std::to_string(point.y) + "," + std::to_string(point.z) +
            "],\n";
  }
  const Level level = scene(text + "]");
  EXPECT_EQ(solid_triangles(level).size(), 2U * count - 4) << "Euler's formula";
  EXPECT_NEAR(volume_of(level), 4188.79, 4) << "within 0.1% of the sphere's";
}

TEST(Scene, RampsStairsAndHeightFieldsRiseTheWayTheySay) {
  const std::string block = "min = [0, 0, 0]\nmax = [4, 2, 4]\n";
  EXPECT_NEAR(height_at(scene("[[ramp]]\n" + block), 2, 1), 1.5, 1e-3);
  EXPECT_NEAR(height_at(scene("[[ramp]]\nrises = '+X'\n" + block), 1, 2), 0.5, 1e-3);
  EXPECT_NEAR(height_at(scene("[[stairs]]\nrises = '-x'\nsteps = 4\n" + block), 1.5, 2), 1.5, 1e-3);
  EXPECT_NEAR(
      height_at(
          scene("[[height_field]]\nposition = [10, 1, 0]\ncell_size = 2\nheights = [[0, 0, 2], [0, 0, 2]]"),
          13, 1),
      2, 1e-3);
}

TEST(Scene, PlacesAndStylesAMeshFile) {
  MemoryFiles files;
  files.add("art/new.obj", bytes_of(obj_path));
  files.add("scene.toml", R"([[mesh]]
file = "art\new.obj"
position = [10, 1, 0]
rotation = [0, 90, 0]
scale = 2
layer = "props"
one_way = true)");
  const Level level = must(load_level("scene.toml", {}, files));
  EXPECT_TRUE(spans(level, {10, 1, -8}, {18, 6, 0}));
  EXPECT_TRUE(level.parts.at(0).collider.one_way);
  EXPECT_EQ(level.parts.at(0).collider.layer, Name{"props"});
}

TEST(Scene, AMoverDependsOnTheTimeAlone) {
  const Level level = scene(R"(box = [
    {size = [1, 1, 1], path = [[4, 0, 0], [4, 3, 0]], speed = 2, wait = 1},
    {size = [1, 1, 1], path = [[4, 0, 0], [4, 3, 0]], loop = true},
    {position = [2, 0, 0], size = [1, 1, 1], spin = 90, pivot = [0, 0, 0], velocity = [0, 1, 0]}])");
  const auto at = [&](std::size_t part, double seconds) {
    return pose_at(level.parts[part], seconds).position;
  };
  EXPECT_TRUE(near(at(0, 0.9), {0, 0, 0}));
  EXPECT_TRUE(near(at(0, 2), {2, 0, 0}));
  EXPECT_TRUE(near(at(0, 6), {4, 3, 0}));
  EXPECT_TRUE(near(at(0, 7), {4, 2, 0})) << "it goes back the way it came";
  EXPECT_TRUE(near(at(0, 11 * 1000 + 2), {2, 0, 0}));
  EXPECT_TRUE(near(at(1, 9.5), {2, 1.5, 0})) << "a loop closes by the 5 m diagonal";
  EXPECT_TRUE(near(at(2, 1), {0, 1, -2}));
}

TEST(Scene, NamesTheFileLineAndKeyOfAFault) {
  const auto box = [](const std::string& more) {
    return level_from("s.toml", "[[box]]\nmin = [0, 0, 0]\nmax = [1, 1, 1]\n" + more);
  };
  EXPECT_TRUE(refused(box("frction = 0"), {"s.toml:4: box.frction", "did you mean 'friction'"}));
  EXPECT_TRUE(refused(box("friction = -1"), {"s.toml:4: box.friction", "from 0 to 1000, not -1"}));
  EXPECT_TRUE(refused(box("spin = nan"), {"s.toml:4: box.spin", "not nan"}));
  EXPECT_TRUE(refused(box("velocity = [1, 2]"), {"s.toml:4", "a list of 3 numbers"}));
  EXPECT_TRUE(refused(box("zone = 'jump_pad'"), {"s.toml:1: box.target: is missing"}));
  EXPECT_TRUE(refused(box("speed = 2"), {"s.toml:4", "only with a path"}));
  EXPECT_TRUE(refused(box("color = '\"/><b'"), {"s.toml:4", "#rrggbb"}));
  EXPECT_TRUE(refused(box("[[boxes]]"), {"s.toml:4", "did you mean 'box'"}));
  EXPECT_TRUE(refused(box("[[box]]\nmin = [0, 0, 0]\nmax = [1, 0, 1]"), {"s.toml:6", "greater than min"}));
  EXPECT_TRUE(refused(box("[[mesh]]\nfile = 's.toml'"), {"s.toml:5", "includes itself"}));
  EXPECT_TRUE(refused(box("[[height_field]]\nheights = [[0, 0],\n[0]]"), {"s.toml:6", "2 numbers"}));
  EXPECT_TRUE(refused(box("tags = [\"a\""), {"s.toml:4", "not valid TOML"}));
  EXPECT_TRUE(refused(box(replaced(std::string(50000, 'a'), "a", "a.") + "b = 1"), {"s.toml:4", "nested"}));
  EXPECT_TRUE(refused(level_from("s.toml", "version = 2\nnew_key = 1"), {"s.toml:1: version", "update"}));
}

/// Models and maps by others, which are not part of the project.
class OutsideData : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder)) {
      GTEST_SKIP() << folder << " is absent";
    }
  }
  [[nodiscard]] Level load(const std::string& name) const { return must(load_level(folder + name)); }

  std::string folder = "../shared/data/";
};

TEST_F(OutsideData, EveryFormOfABoxIsThatBox) {
  for (const char* name : {"interleaved", "negative_scale", "sparse", "sparse_no_base", "Ünïcode ❤ 箱"}) {
    const Level level = load(std::string{"gltf/"} + name + ".gltf");
    EXPECT_EQ(solid_triangles(level).size(), 12U) << name;
    EXPECT_TRUE(spans(level, {0, 0, 0}, {1, 2, 3})) << name;
    EXPECT_NEAR(area_of(level), 22, 1e-5) << name;
  }
}

TEST_F(OutsideData, EveryPrimitiveModeIsOneSquareOrNothing) {
  for (const std::string number : {"00", "01", "04", "05", "06", "11", "12", "13", "14", "15"}) {
    const Level level = load("gltf/Mesh_PrimitiveMode_" + number + ".gltf");
    const auto triangles = solid_triangles(level);
    EXPECT_EQ(triangles.size(), number < "02" ? 0U : 2U) << number;
    for (const auto& [a, b, c] : triangles) {
      EXPECT_TRUE(near(cross(b - a, c - a), {0, 0, 1})) << number;
    }
  }
}

TEST_F(OutsideData, QuantizedAndMeshoptFilesMatchTheirSource) {
  const Level source = load("levels/ecctrl_slopes.glb");
  const Bounds box = solid_bounds(source).value();
  for (const char* name : {"gltf/slopes_quantized.glb", "gltf/slopes_meshopt.glb"}) {
    EXPECT_TRUE(spans(load(name), box.min, box.max, 0.002)) << name;
    EXPECT_NEAR(area_of(load(name)) / area_of(source), 1, 0.001) << name;
  }
}

TEST_F(OutsideData, LevelsHaveTheirStatedTriangles) {
  for (const auto& [name, count] : std::map<std::string, std::size_t>{{"zdm2.glb", 58772},
                                                                      {"ecctrl_testMap.glb", 12090},
                                                                      {"ecctrl_slopes.glb", 208},
                                                                      {"dutility.obj", 8115}}) {
    const Level level = load("levels/" + name);
    EXPECT_EQ(solid_triangles(level).size() + level.dropped_triangles, count) << name;
  }
}

TEST(OpenArena, AllFiftyMapsLoadWithRoomAtTheirFirstSpawn) {
  const std::string path = "build/maps/pak1-maps.pk3";
  if (!std::filesystem::exists(path)) {
    GTEST_SKIP() << path << " is absent";
  }
  const std::vector<std::string> maps = must(list_maps(path));
  EXPECT_EQ(maps.size(), 50U);
  for (const std::string& map : maps) {
    const Level level = must(load_level(path, {.map = map}));
    ASSERT_FALSE(level.spawns.empty()) << map;
    const World world = must(build_world(level));
    const Vec3 feet = level.spawns[0].position;
    Probe probe{world, feet};
    EXPECT_FALSE(probe.overlap({HullShape::box, 15 * inch, 56 * inch}, feet)) << map;
    EXPECT_TRUE(probe.sweep({}, feet + Vec3{0, 0.01, 0}, {0, -50, 0})) << map;
  }
}

}  // namespace
}  // namespace surefoot::io
