// Version 1 of each text format. A file opens whole when every value that it states arrives.
#include <gmock/gmock.h>

#include <sstream>

#include "release/samples.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::release {
namespace {

const std::string samples = "tests/release/v1/";

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in{text};
  for (std::string line; std::getline(in, line);) {
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> lines_in(const std::string& sample) {
  return lines_of(value_of(io::DiskFiles{}.read(samples + sample)));
}

MATCHER_P(IsAt, wanted, "") {
  *result_listener << "it is (" << arg.x << ", " << arg.y << ", " << arg.z << ")";
  return length(arg - wanted) < 1e-6;
}

TEST(SettingsV1, EveryNameAndChoiceIsAccepted) {
  Settings settings;
  for (const std::string& line : lines_in("settings/names.txt")) {
    if (line.empty()) {
      settings = {};
      continue;
    }
    const io::Assignment given = value_of(io::parse_assignment(line));
    const Status status = settings.set(given.key, given.value);
    EXPECT_TRUE(status) << line << ": " << status.error().message;
  }
}

TEST(SettingsV1, AWrittenPresetKeepsEveryValue) {
  for (const std::string preset : {"competitive_shooter", "modern_platformer", "traversal_adventure"}) {
    const std::string file = "settings/" + preset + ".toml";
    const Blueprint blueprint = value_of(io::load_character(samples + file));
    std::string table;
    int compared = 0;
    for (std::string line : lines_in(file)) {
      if (line.starts_with('[')) {
        table = line.substr(1, line.size() - 2) + '.';
      } else if (!table.empty() && !line.empty() && !line.starts_with('#')) {
        const auto key_end = line.begin() + static_cast<std::ptrdiff_t>(line.find('='));
        line.erase(std::remove(line.begin(), key_end, '"'), key_end);
        const io::Assignment given = value_of(io::parse_assignment(table + line));
        EXPECT_EQ(io::to_toml(value_of(blueprint.settings().get(given.key))), io::to_toml(given.value))
            << file << ": " << given.key;
        ++compared;
      }
    }
    EXPECT_GT(compared, 100) << file;
  }
}

TEST(SettingsV1, AFileWrittenByHandOpens) {
  const Blueprint blueprint = value_of(io::load_character(samples + "settings/written_by_hand.toml"));
  const auto get = [&](const char* key) { return io::to_toml(value_of(blueprint.settings().get(key))); };
  EXPECT_TRUE(blueprint.ability("jump") && blueprint.ability("crawl") && !blueprint.ability("run"));
  EXPECT_EQ(get("hull.radius"), "0.25");
  EXPECT_EQ(get("hull.extra.head.radius"), "0.2");
  EXPECT_EQ(get("ground.footing"), "\"flat\"");
  EXPECT_EQ(get("overlays.crawl.movement.speed"), "1.5");
}

TEST(ScenesV1, EveryTableAndKeyArrives) {
  const io::Level level = value_of(io::load_level(samples + "scenes/every_table.toml"));
  const std::vector<io::Part>& parts = level.parts;
  ASSERT_EQ(parts.size(), 11U);
  const io::Part& floor = parts[0];
  EXPECT_EQ(floor.name + floor.label + floor.color + floor.layer, "floorThe floor#aabbccground");
  EXPECT_THAT(floor.tags, testing::ElementsAre("grass", "soft"));
  EXPECT_THAT(floor.half_extents, IsAt(Vec3{5, 0.5, 5}));
  EXPECT_TRUE(floor.collider.friction == 0.5 && floor.collider.conveyor.x == 1);
  // The ramp rises along +X, which a quarter turn to the left takes to -Z.
  EXPECT_TRUE(parts[1].collider.one_way && parts[1].vertices.size() == 6);
  EXPECT_THAT(to_world(parts[1].collider.pose, {1, 0.5, 0}), IsAt(Vec3{8, 1.5, -1}));
  EXPECT_THAT(parts[2].collider.pose.position, IsAt(Vec3{0.5, 0.25, 7.5}));
  EXPECT_THAT(parts[3].collider.pose.position, IsAt(Vec3{0.5, 0.5, 6.5}));
  EXPECT_TRUE(parts[4].zone == "gravity" && parts[4].radius == 2 && parts[4].collider.zone.vector.y == -1);
  EXPECT_TRUE(parts[5].zone == "jump_pad" && parts[5].height == 3 && parts[5].collider.zone.vector.y == 5);
  EXPECT_EQ(parts[6].vertices.size(), 10U);
  EXPECT_THAT(io::pose_at(parts[6], 2).position, IsAt(Vec3{10, 2, -10}));
  // The hull waits 1 s at each of three stops, takes 2 s and 1.5 s between them, and is then halfway home.
  EXPECT_THAT(io::pose_at(parts[7], 7.75).position, IsAt(Vec3{31.5, 2, 0}));
  EXPECT_TRUE(parts[8].heights.size() == 4 && parts[8].cell_size == 2 && !parts[8].collider.standable);
  EXPECT_TRUE(parts[9].collider.trigger);
  EXPECT_THAT(parts[10].vertices, testing::Contains(Vec3f{4, -9, 4}));
  ASSERT_TRUE(level.goals.size() == 1 && level.spawns.size() == 1);
  EXPECT_TRUE(level.goals[0].name == "home" && level.goals[0].radius == 3 && level.goals[0].position.z == 2);
  EXPECT_TRUE(level.spawns[0].name == "door" && level.spawns[0].yaw == 90 && level.spawns[0].position.x == 2);
}

TEST(ScenariosV1, EveryKeyIsReadAndWrittenBack) {
  const std::string file = "scenes/every_key.toml";
  io::Runner runner = start_run(samples + file);
  std::vector<std::string> stated = lines_in(file);
  std::erase(stated, "version = 1");
  EXPECT_THAT(lines_of(value_of(io::write_scenario(runner.scenario()))), testing::IsSupersetOf(stated));
  EXPECT_EQ(io::play(runner).size(), 2U);
}

TEST(AuditsV1, AFindingsScenarioStillShowsIt) {
  io::Runner runner = start_run(samples + "audit/fall_out-1.toml");
  const std::vector<io::Verdict> verdicts = io::play(runner);
  ASSERT_FALSE(verdicts.empty());
  for (const io::Verdict& verdict : verdicts) {
    EXPECT_EQ(verdict.problem, "");
  }
}

TEST(AuditsV1, ABaselineAcceptsTodaysFindings) {
  io::AuditReport report = value_of(io::audit(value_of(io::load_level(samples + "audit/room.toml")),
                                              value_of(io::load_character("default"))));
  EXPECT_FALSE(report.passed());
  const std::vector<io::Accepted> baseline = value_of(io::load_baseline(samples + "audit/baseline.toml"));
  ASSERT_EQ(baseline.size(), 2U);
  EXPECT_THAT(baseline[1].note, testing::HasSubstr("outside"));
  io::apply_baseline(report, baseline);
  EXPECT_TRUE(report.passed() && report.stale.empty());
}

}  // namespace
}  // namespace surefoot::release
