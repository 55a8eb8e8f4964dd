// What the names, extensions, skins and morph targets of a glTF file mean for a level.
#include <cstring>

#include "io/support.hpp"

namespace surefoot::io {
namespace {

constexpr double pi = 3.141592653589793;

Level seed(const std::string& name) { return must(load_level("fuzz/seeds/gltf/" + name)); }

template <class T>
std::string raw(const std::vector<T>& values) {
  std::string bytes(values.size() * sizeof(T), '\0');
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

/// A file with these nodes and any further members. Its meshes are:
/// 0, the cube from (0, 0, 0) to (1, 1, 1), with a morph target that lifts its top by 1 and with its bottom
/// on joint 0 and its top shared between joints 0 and 1; 1, that cube and a second one 3 m along X; 2, the
/// cube under the name `Cube-convcol`, with a morph weight of 0.5; 3, an octahedron of radius 1.
Result<Level> model(const std::string& nodes, const std::string& more = "") {
  std::vector<float> corners;
  std::vector<float> lifts;
  std::vector<float> weights;
  std::vector<std::uint8_t> joints;
  for (int corner = 0; corner < 16; ++corner) {
    const auto bit = [corner](int number) { return static_cast<float>(corner >> number & 1); };
    corners.insert(corners.end(), {bit(2) + 3 * bit(3), bit(1), bit(0)});
    lifts.insert(lifts.end(), {0, bit(1), 0});
    weights.insert(weights.end(), {1 - bit(1) / 2, bit(1) / 2, 0, 0});
    joints.insert(joints.end(), {0, 1, 0, 0});
  }
  corners.insert(corners.end(), {1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1});
  std::vector<std::uint8_t> indices{0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                    2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
  for (std::size_t at = 0; at < 36; ++at) {
    indices.push_back(static_cast<std::uint8_t>(indices[at] + 8));
  }
  indices.insert(indices.end(), {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5});
  const std::string cube = R"("primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 2},
                                              "indices": 4, "targets": [{"POSITION": 1}]}])";
  MemoryFiles files;
  files.add("a.bin", raw(corners) + raw(lifts) + raw(weights) + raw(joints) + raw(indices));
  files.add("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 872}],
    "bufferViews": [{"buffer": 0, "byteLength": 872}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 16, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 264, "componentType": 5126, "count": 16, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 456, "componentType": 5126, "count": 16, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 712, "componentType": 5121, "count": 16, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 776, "componentType": 5121, "count": 36, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 776, "componentType": 5121, "count": 72, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 192, "componentType": 5126, "count": 6, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 848, "componentType": 5121, "count": 24, "type": "SCALAR"}],
    "meshes": [{)" + cube +
                          R"(}, {"primitives": [{"attributes": {"POSITION": 0}, "indices": 5}]},
      {"name": "Cube-convcol", "weights": [0.5], )" +
                          cube + R"(},
      {"primitives": [{"attributes": {"POSITION": 6}, "indices": 7}]}],
    "nodes": [)" + nodes + "]" +
                          (more.empty() ? "" : "," + more) + "}");
  return load_level("a.gltf", {}, files);
}

/// One node, with any further members, whose collider is the shape.
Result<Level> khronos(const std::string& shape, const std::string& node = "") {
  return model(
      "{" + node + R"("extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}}}}})",
      R"("extensions": {"KHR_implicit_shapes": {"shapes": [)" + shape + "]}}");
}

Level omi(const std::string& shape,
          const std::string& nodes = R"({"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}})") {
  return must(model(nodes, R"("extensions": {"OMI_physics_shape": {"shapes": [)" + shape + "]}}"));
}

TEST(Gltfpack, APackedFileIsTheSameLevel) {
  for (const Level& level : {seed("marked.gltf"), seed("marked_packed.glb")}) {
    EXPECT_TRUE(spans(level, {-5, 0, -5}, {5, 0, 5})) << "the leaves do not collide";
    ASSERT_EQ(level.parts.size(), 2U);
    EXPECT_EQ(level.parts[0].name, "Floor-col");
    EXPECT_EQ(level.parts[1].name, "Water");
    EXPECT_EQ(level.parts[1].zone, "water");
    ASSERT_EQ(level.spawns.size(), 1U);
  }
}

TEST(Gltfpack, ANodeThatHadAMeshKeepsItsRole) {
  const Level level = must(model(R"({"name": "SpawnRoom", "children": [1]}, {"mesh": 0},
      {"name": "Flag", "extras": {"goal": true}, "translation": [0, 9, 0], "children": [3]}, {"mesh": 0},
      {"name": "Nav-navmesh", "translation": [0, 5, 0], "children": [5]}, {"mesh": 0})",
                                 R"("extensionsRequired": ["KHR_mesh_quantization"])"));
  EXPECT_TRUE(spans(level, {0, 0, 0}, {1, 1, 1}));
  EXPECT_EQ(level.spawns.size(), 0U);
  EXPECT_EQ(level.goals.size(), 1U);
}

TEST(Gltfpack, TheKhronosCompressionLoadsOrNamesTheRemedy) {
  const std::string first_codec =
      replaced(bytes_of("fuzz/seeds/gltf/marked_packed.glb"), "EXT_meshopt", "KHR_meshopt");
  EXPECT_TRUE(spans(must(level_from("a.glb", first_codec)), {-5, 0, -5}, {5, 0, 5}));
  const Result<Level> second_codec = load_level("fuzz/seeds/gltf/khr_meshopt.glb");
  EXPECT_TRUE(second_codec ? spans(*second_codec, {-5, 0, -5}, {5, 0, 5})
                           : refused(second_codec, {"gltfpack -ce ext"}));
}

TEST(GltfExtensions, OnlyOneThatMayChangeGeometryIsRefused) {
  EXPECT_NEAR(area_of(seed("node_visibility.gltf")), 100, 1e-9);
  const auto requiring = [](const std::string& name, const std::string& more = "") {
    return model(R"({"mesh": 0})", R"("extensionsRequired": [")" + name + "\"]" + more);
  };
  for (const char* name :
       {"KHR_animation_pointer", "KHR_xmp_json_ld", "KHR_audio_emitter", "KHR_interactivity", "MSFT_lod",
        "EXT_structural_metadata", "GODOT_single_root", "KHR_texture_basisu"}) {
    EXPECT_TRUE(requiring(name)) << name;
  }
  const std::string on_material = R"(, "materials": [{"extensions": {"ACME_glow": {}}}])";
  EXPECT_TRUE(requiring("ACME_glow", on_material));
  EXPECT_TRUE(
      refused(requiring("ACME_glow", on_material + R"(, "extensions": {"ACME_glow": {}})"), {"ACME_glow"}));
  EXPECT_TRUE(refused(requiring("ACME_mesh_compression"), {"ACME_mesh_compression", "not supported"}));
}

TEST(GodotSuffixes, AreReadFromTheMeshWhenTheNodeHasNone) {
  EXPECT_NEAR(area_of(seed("godot_mesh_name.gltf")), 200, 1e-9);
  EXPECT_EQ(must(model(R"({"name": "Crate", "mesh": 2})")).parts.at(0).kind, ShapeKind::box);
  EXPECT_EQ(must(model(R"({"name": "Crate-col", "mesh": 2})")).parts.at(0).kind, ShapeKind::mesh);
}

TEST(GodotSuffixes, NavigationMeshesAndOccludersDoNotCollide) {
  EXPECT_TRUE(spans(seed("godot_navmesh.gltf"), {-5, 0, -5}, {5, 0, 5}));
  const auto area = [](const std::string& name) {
    return area_of(
        must(model(R"({"mesh": 1, "children": [1], "name": ")" + name + R"("}, {"name": "a", "mesh": 0})")));
  };
  EXPECT_NEAR(area("Nav_NavMesh.001"), 6, 1e-9) << "its child stays";
  EXPECT_NEAR(area("Wall-occonly"), 0, 1e-9) << "its child goes with it";
  EXPECT_NEAR(area("Wall-occ"), 12 + 6, 1e-9);
  EXPECT_NEAR(area("Crates-rigid"), 18 + 6, 1e-9) << "one hull round both cubes";
  EXPECT_NEAR(volume_of(must(model(R"({"name": "A-col", "mesh": 0}, {"name": "B-rigid", "mesh": 1})"))), 5,
              1e-9);
}

TEST(GltfPhysics, TheStatedShapesAreTheOnlyColliders) {
  for (const Level& level : {seed("omi.gltf"), seed("khr_physics.gltf")}) {
    EXPECT_TRUE(spans(level, {-10, -0.5, -10}, {10, 0.5, 10}));
    EXPECT_NEAR(volume_of(level), 400, 1e-9);
  }
  const Level level = seed("khr_physics.gltf");
  ASSERT_EQ(level.parts.size(), 2U);
  EXPECT_TRUE(level.parts[1].collider.trigger);
  EXPECT_TRUE(near(level.parts[1].collider.pose.position, {0, 2, 0}));
  EXPECT_TRUE(near(level.parts[1].half_extents, {10, 0.5, 10}));
}

TEST(GltfPhysics, KhronosShapesHaveTheirSizesAndDefaults) {
  EXPECT_TRUE(
      spans(must(khronos(R"({"type": "box"})", R"("scale": [1, -2, 3],)")), {-0.5, -1, -1.5}, {0.5, 1, 1.5}));
  EXPECT_TRUE(must(khronos(R"({"type": "box"})", R"("scale": [0, 0, 0],)")).parts.empty());
  const Level ball = must(khronos(R"({"type": "sphere"})", R"("scale": [-4, 4.00001, 4],)"));
  EXPECT_EQ(ball.parts.at(0).kind, ShapeKind::sphere);
  EXPECT_NEAR(ball.parts.at(0).radius, 2, 1e-4);
  EXPECT_TRUE(
      spans(must(khronos(R"({"type": "sphere"})", R"("scale": [2, 4, 6],)")), {-1, -2, -3}, {1, 2, 3}));
  EXPECT_TRUE(spans(must(khronos(R"({"type": "capsule"})", R"("rotation": [0, 0, 1, 1],)")),
                    {-0.5, -0.25, -0.25}, {0.5, 0.25, 0.25}));
  EXPECT_TRUE(spans(must(khronos(R"({"type": "capsule", "capsule": {"height": 4, "radiusBottom": 1}})")),
                    {-1, -3, -1}, {1, 2.25, 1}));
  const Level cone =
      must(khronos(R"({"type": "cylinder", "cylinder": {"height": 3, "radiusBottom": 1, "radiusTop": 0}})"));
  EXPECT_TRUE(spans(cone, {-1, -1.5, -1}, {1, 1.5, 1}));
  EXPECT_NEAR(volume_of(cone), pi, 0.04);
  EXPECT_TRUE(
      spans(must(khronos(R"({"type": "plane", "plane": {"sizeX": 4}})")), {-2, 0, -1000}, {2, 0, 1000}));
}

TEST(GltfPhysics, OmiShapesAreReadInEachFormThatIsWritten) {
  EXPECT_TRUE(spans(omi(R"({"type": "capsule"})"), {-0.5, -1, -0.5}, {0.5, 1, 0.5}));
  EXPECT_TRUE(
      spans(omi(R"({"type": "capsule", "capsule": {"radiusTop": 1, "radiusBottom": 1, "height": 6}})"),
            {-1, -4, -1}, {1, 4, 1}));
  EXPECT_TRUE(
      spans(omi(R"({"type": "capsule", "capsule": {"radius": 1, "height": 6}})"), {-1, -3, -1}, {1, 3, 1}))
      << "Godot's height includes the caps";
  EXPECT_TRUE(spans(omi(R"({"type": "capsule", "height": 6})"), {-0.5, -3, -0.5}, {0.5, 3, 0.5}))
      << "so does the first draft's";
  EXPECT_TRUE(spans(omi(R"({"type": "cylinder", "cylinder": {"radius": 2}})"), {-2, -1, -2}, {2, 1, 2}));
  EXPECT_NEAR(volume_of(omi(R"({"type": "convex", "convex": {"mesh": 1}})")), 4, 1e-9);
  EXPECT_NEAR(volume_of(omi(R"({"type": "trimesh", "trimesh": {"mesh": 1}})")), 2, 1e-9);
  const Level draft = omi(R"({"type": "box", "size": [2, 4, 6]})",
                          R"({"children": [1], "extensions": {"OMI_physics_body": {"type": "trigger"}}},
                             {"extensions": {"OMI_physics_shape": {"shape": 0}}})");
  EXPECT_TRUE(draft.parts.at(0).collider.trigger);
  EXPECT_TRUE(near(draft.parts.at(0).half_extents, {1, 2, 3}));
}

TEST(GltfPhysics, GeometryComesFromAMeshOrFromANodeAndItsChildren) {
  const auto with = [](const std::string& geometry) {
    return model(R"({"mesh": 0, "translation": [0, 10, 0], "extensions": {"KHR_physics_rigid_bodies":
                       {"collider": {"geometry": )" +
                     geometry + R"(}}}},
                    {"mesh": 0, "children": [2]}, {"mesh": 0, "translation": [0, 0, 5]})",
                 R"("scenes": [{"nodes": [0]}])");
  };
  EXPECT_TRUE(spans(must(with(R"({"node": 0})")), {0, 10, 0}, {1, 11, 1}));
  EXPECT_TRUE(spans(must(with(R"({"node": 1})")), {0, 10, 0}, {1, 11, 6}));
  EXPECT_NEAR(volume_of(must(with(R"({"node": 1})"))), 2, 1e-9);
  EXPECT_NEAR(volume_of(must(with(R"({"node": 1, "convexHull": true})"))), 6, 1e-9);
  EXPECT_NEAR(volume_of(must(with(R"({"mesh": 1, "convexHull": true})"))), 4, 1e-9);
  EXPECT_TRUE(refused(with(R"({"shape": 3})"), {"node 0", "shapes[3] of KHR_implicit_shapes"}));
}

TEST(GltfPhysics, TheNodesThatShapeATriggerAreNotAlsoSolid) {
  const Level level = must(model(
      R"({"children": [1], "extensions": {"KHR_physics_rigid_bodies": {"trigger": {"geometry": {"node": 1}}}}},
         {"mesh": 0, "children": [2]}, {"mesh": 0, "translation": [0, 0, 5]},
         {"name": "Floor", "mesh": 0, "translation": [0, -1, 0]})"));
  EXPECT_TRUE(spans(level, {0, -1, 0}, {1, 0, 1})) << "the floor is the only solid";
  ASSERT_EQ(level.parts.size(), 2U);
  EXPECT_NE(level.parts[0].collider.trigger, level.parts[1].collider.trigger);
}

TEST(GltfPhysics, AnOmiShapeWithNoMeshIsEmpty) {
  for (const char* shape : {R"({"type": "convex", "convex": {"mesh": -1}})", R"({"type": "trimesh"})"}) {
    const Level level =
        omi(shape, R"({"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}, {"mesh": 0})");
    EXPECT_NEAR(area_of(level), 6, 1e-9) << shape;
  }
}

TEST(GltfPhysics, AnEarlierKhronosDraftAsksForAHullOnTheShape) {
  const Level level =
      must(model(R"({"extensions": {"KHR_physics_rigid_bodies": {"collider": {"shape": 0}}}})",
                 R"("extensions": {"KHR_collision_shapes": {"shapes": [{"type": "mesh", "mesh": {"mesh": 1},
           "extensions": {"KHR_physics_rigid_bodies": {"convexHull": true}}}]}})"));
  EXPECT_NEAR(volume_of(level), 4, 1e-9) << "two unit cubes and the gap between them";
}

TEST(GltfExtras, SpacesAroundAKeyOrAValueAreIgnored) {
  const Level level =
      must(model(R"({"mesh": 0, "extras": {"layer ": " props ", "zone": "water ", "one_way": " true"}})"));
  EXPECT_EQ(level.parts.at(0).layer, "props");
  EXPECT_EQ(level.parts.at(0).zone, "water");
  EXPECT_TRUE(level.parts.at(0).collider.one_way);
}

TEST(GltfPhysics, ExtrasAndMaterialsDescribeAStatedCollider) {
  const Level level = must(model(
      R"({"extras": {"layer": "ice"}, "children": [1], "extensions": {"KHR_physics_rigid_bodies":
           {"collider": {"geometry": {"mesh": 0}, "physicsMaterial": 0}}}}, {"name": "Looks", "mesh": 1},
         {"extras": {"zone": "water"}, "extensions": {"KHR_physics_rigid_bodies": {"trigger": {"geometry": {"mesh": 1}}}}})",
      R"("extensions": {"KHR_physics_rigid_bodies": {"physicsMaterials": [{"dynamicFriction": 0.05}]}})"));
  ASSERT_EQ(level.parts.size(), 2U);
  EXPECT_NEAR(area_of(level), 6, 1e-9);
  EXPECT_EQ(level.parts[0].layer, "ice");
  EXPECT_NEAR(level.parts[0].collider.friction, 0.1, 1e-12);
  EXPECT_EQ(level.parts[1].zone, "water");
}

TEST(GltfPhysics, ABadShapeIsRefusedAndAnUnknownOneGetsAHint) {
  EXPECT_TRUE(
      refused(khronos(R"({"type": "sphere", "sphere": {"radius": -1}})"), {"node 0", "\"radius\" is -1"}));
  const Level level = must(khronos(R"({"type": "torus"})", R"("mesh": 0,)"));
  EXPECT_NEAR(area_of(level), 6, 1e-9);
  EXPECT_TRUE(has_all(level.hints.at(0), {"torus"}));
}

TEST(UnrealNames, AColliderReplacesOnlyTheMeshThatItNames) {
  EXPECT_TRUE(spans(seed("ucx.gltf"), {-5, -0.01, -5}, {5, 0.01, 5}));
  const Level level =
      must(model(R"({"name": "Rock", "mesh": 0}, {"name": "Rock_01.001", "mesh": 0, "scale": [9, 9, 9]},
      {"name": "UCX_Rock_01_02.001", "mesh": 1}, {"name": " Pool ", "mesh": 0, "extras": {"zone": "water"}},
      {"name": "ubx_pool", "mesh": 3})"));
  EXPECT_NEAR(volume_of(level), 1 + 2, 1e-9) << "Rock, and a hull for each of the two cubes";
  ASSERT_EQ(level.parts.size(), 4U);
  EXPECT_EQ(level.parts[3].zone, "water");
  EXPECT_TRUE(near(level.parts[3].half_extents, {1, 1, 1}));
}

TEST(UnrealNames, SpheresAndCapsulesAreFittedToTheirMeshes) {
  const Level level =
      must(model(R"({"name": "USP_Ball", "mesh": 3, "translation": [0, 9, 0], "scale": [2, 2, 2]},
                                    {"name": "UCP_Log_00", "mesh": 3, "scale": [1, 1, 4]})"));
  EXPECT_TRUE(has_all(level.hints.at(0), {"USP_Ball", "names no mesh"}));
  EXPECT_EQ(level.parts.at(0).kind, ShapeKind::sphere);
  EXPECT_EQ(level.parts.at(1).kind, ShapeKind::capsule);
  EXPECT_TRUE(spans(level, {-2, -1, -4}, {2, 11, 4}));
  EXPECT_NEAR(level.parts.at(1).radius, 1, 1e-9);
}

TEST(GltfDeformation, JointsAlonePlaceASkinnedMesh) {
  EXPECT_TRUE(spans(seed("skin.gltf"), {-5, 0, -5}, {5, 0, 5}));
  const std::string nodes = R"({"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                               {"translation": [0, 0, 2], "children": [2]}, {"translation": [0, 4, 0]})";
  EXPECT_TRUE(spans(must(model(nodes, R"("skins": [{"joints": [1, 2]}])")), {0, 0, 2}, {1, 3, 3}));
  EXPECT_TRUE(refused(model(nodes, R"("skins": [{"joints": [1]}])"), {"uses joint 1"}));
}

TEST(GltfDeformation, MorphWeightsOfTheNodeOverrideThoseOfTheMesh) {
  EXPECT_TRUE(spans(must(model(R"({"mesh": 2})")), {0, 0, 0}, {1, 1.5, 1}));
  EXPECT_NEAR(volume_of(must(model(R"({"mesh": 2, "weights": [2]}, {"mesh": 2})"))), 3 + 1.5, 1e-9);
}

TEST(GltfMarkers, FoldersNestAndDoubtfulNamesComeLast) {
  const Level level = must(model(R"({"name": "Despawn"}, {"name": "SpawnRoom", "children": [2]}, {"mesh": 3},
      {"name": "Spawns", "children": [4]}, {"name": "Red", "children": [5, 6]}, {"name": "a"}, {"name": "b"})"));
  std::string names;
  for (const Spawn& spawn : level.spawns) {
    names += spawn.name + ' ';
  }
  EXPECT_EQ(names, "a b Despawn SpawnRoom ");
}

TEST(GltfMarkers, AFolderOfSpawnPointsOrGoalsIsNotOneItself) {
  const Level level = seed("spawn_group.gltf");
  EXPECT_EQ(level.spawns.at(0).name, "Spawn.001");
  EXPECT_TRUE(near(level.spawns[0].position, {3, 0, 3}));
  const Level more =
      must(model(R"({"name": "Spawner_Enemy"}, {"name": "Spawn Points", "children": [2]}, {"name": "Red"},
      {"name": "Goals", "children": [4]}, {"name": "East", "children": [5]}, {"name": "Goal_1"},
      {"name": "Hill", "extensions": {"OMI_spawn_point": {}}})"));
  ASSERT_EQ(more.spawns.size(), 3U);
  EXPECT_EQ(more.spawns[0].name + more.spawns[1].name + more.spawns[2].name, "RedHillSpawner_Enemy");
  ASSERT_EQ(more.goals.size(), 1U);
  EXPECT_EQ(more.goals[0].name, "Goal_1");
}

}  // namespace
}  // namespace surefoot::io
