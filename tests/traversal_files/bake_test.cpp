#include <gmock/gmock.h>

#include <cstring>
#include <filesystem>

#include "support/scene.hpp"
#include "surefoot/io/motion_track.hpp"
#include "surefoot/io/settings_file.hpp"

namespace surefoot::test {
namespace {

using testing::HasSubstr;

/// A clip "move" of one channel on the node "root", whose parent is scaled by 2.
io::MemoryFiles model(const std::string& path, const std::string& interpolation,
                      const std::vector<float>& times, std::vector<float> values) {
  const std::size_t width = path == "rotation" ? 4 : 3;
  const std::string count = std::to_string(values.size() / width);
  values.insert(values.begin(), times.begin(), times.end());
  std::string bytes(values.size() * sizeof(float), '\0');
  std::memcpy(bytes.data(), values.data(), bytes.size());
  const std::string size = std::to_string(bytes.size());
  io::MemoryFiles files;
  files.add("m.bin", bytes)
      .add("m.gltf", R"({"asset": {"version": "2.0"},
    "nodes": [{"name": "rig", "scale": [2, 2, 2], "children": [1]}, {"name": "root"}],
    "buffers": [{"uri": "m.bin", "byteLength": )" +
                         size + R"(}],
    "bufferViews": [{"buffer": 0, "byteLength": )" +
                         size + R"(}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": )" +
                         std::to_string(times.size()) + R"(},
      {"bufferView": 0, "componentType": 5126, "type": "VEC)" +
                         std::to_string(width) + R"(", "count": )" + count + R"(, "byteOffset": )" +
                         std::to_string(times.size() * sizeof(float)) + R"(}],
    "animations": [{"name": "move", "samplers": [{"input": 0, "output": 1, "interpolation": ")" +
                         interpolation + R"("}],
      "channels": [{"sampler": 0, "target": {"node": 1, "path": ")" +
                         path + R"("}}]}]})");
  return files;
}

TEST(BakeMotion, TheRollMovesACharacter499CentimetresAndStopsAtAWall) {
  const std::string path = "../shared/data/characters/quaternius_human.glb";
  if (!std::filesystem::exists(path)) {
    GTEST_SKIP() << path << " is missing";
  }
  io::MemoryFiles files;
  files.add("roller.toml", "extends = 'default'\n" +
                               io::write_motion(must(io::bake_motion(path, "Roll_RM")), "abilities.clip"));
  for (const double hz : {30.0, 60.0, 240.0}) {
    for (const bool wall : {false, true}) {
      auto scene = Scene{hz}.floor().box({-5, 0, wall ? -3.01 : -9.01}, {5, 3, wall ? -3.0 : -9.0});
      scene.settings = must(io::load_character("roller.toml", {}, files)).settings();
      EXPECT_FALSE(scene.request(Action::start, "clip"));
      EXPECT_FALSE(scene.run_for(2).active("clip"));
      EXPECT_LT(length(scene.position() - Vec3{0, 0, wall ? -2.7 : -4.99}), 0.002);
    }
  }
  EXPECT_THAT(must(io::bake_motion(path, "Walk_Loop")).hints, testing::Contains(HasSubstr("in place")));
}

TEST(BakeMotion, ReadsEachInterpolationThroughTheParents) {
  // The model faces +Z, so its +X is to its left.
  const auto at = [](const io::MemoryFiles& files, double time) {
    return must(io::bake_motion("m.gltf", "move", {}, files)).track.at(time).translation;
  };
  EXPECT_LT(length(at(model("translation", "LINEAR", {1, 3}, {1, 0, 0, 2, 1, 3}), 1) - Vec3{-1, 1, -3}),
            0.001);
  EXPECT_LT(length(at(model("translation", "STEP", {0, 1}, {0, 0, 0, 0, 0, 1}), 0.9)), 0.001);
  // z = t² for 2 s has the tangents 0 and 4.
  const auto cubic =
      model("translation", "CUBICSPLINE", {0, 2}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0, 0});
  EXPECT_NEAR(at(cubic, 0.7).z, -2 * 0.49, 0.0012);
}

TEST(BakeMotion, FollowsATurnPastHalfACircle) {
  const float half = std::sqrt(0.75F);
  const auto files =
      model("rotation", "LINEAR", {0, 1, 2}, {0, 0, 0, 1, 0, half, 0, 0.5F, 0, half, 0, -0.5F});
  const Track track = must(io::bake_motion("m.gltf", "0", {.node = "root"}, files)).track;
  EXPECT_NEAR(track.at(0.25).yaw, 30, 0.01);
  EXPECT_NEAR(track.at(2).yaw, 240, 0.01);
  EXPECT_EQ(track.keys.size(), 2U);
}

TEST(BakeMotion, NamesWhatIsWrong) {
  const auto error = [](const io::MemoryFiles& files, const char* clip, const io::BakeOptions& options = {}) {
    const auto baked = io::bake_motion("m.gltf", clip, options, files);
    return baked ? "" : baked.error().message;
  };
  const auto good = model("translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 0, 1});
  EXPECT_THAT(error(good, "mvoe"), HasSubstr("m.gltf: there is no clip named \"mvoe\" (there are move)"));
  EXPECT_THAT(error(good, "move", {.node = "rot"}), HasSubstr("did you mean 'root'"));
  EXPECT_THAT(error(good, "move", {.scale = 0}), HasSubstr("scale"));
  EXPECT_THAT(error(model("translation", "LINEAR", {0, 1}, {0, 0, 0}), "move"),
              HasSubstr("2 times and 1 values"));
  EXPECT_THAT(error(model("translation", "LINEAR", {1, 0}, {0, 0, 0, 0, 0, 1}), "move"),
              HasSubstr("do not rise"));
  EXPECT_THAT(error(model("translation", "LINEAR", {0}, {0, 0, 0}), "move"), HasSubstr("is 0 s long"));
}

}  // namespace
}  // namespace surefoot::test
