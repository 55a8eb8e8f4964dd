#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "support/scene.hpp"
#include "surefoot/io/audit.hpp"

namespace surefoot::test {
namespace {

constexpr const char* archive = "build/maps/pak1-maps.pk3";

/// These maps have been played for years, so nearly any finding on them is a false one.
class RealMaps : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(archive)) {
      GTEST_SKIP() << archive << " is absent";
    }
  }

  static io::Level level_of(const std::string& map) { return must(io::load_level(archive, {.map = map})); }

  io::AuditReport audit(const std::string& map) {
    return must(io::audit(level_of(map), presets::arena_shooter(), {.jobs = &pool}));
  }

  ThreadPool pool;
};

TEST_F(RealMaps, ALiftTravelsItsHeightLessItsLip) {
  std::vector<double> travels;
  for (const io::Part& part : level_of("oa_dm3").parts) {
    if (part.motion.moves()) {
      travels.push_back(part.motion.path.at(0).y / -0.0254);
    }
  }
  // The map's two lifts are 128 and 160 units tall, and each has a lip of 8.
  ASSERT_EQ(travels.size(), 2U);
  EXPECT_NEAR(travels[0], 120, 1e-6);
  EXPECT_NEAR(travels[1], 152, 1e-6);
}

TEST_F(RealMaps, SoundOnesHaveNoFindings) {
  if (std::getenv("SUREFOOT_LONG_AUDITS") == nullptr) {
    GTEST_SKIP() << "./run audits runs it";
  }
  for (const char* map : {"oa_dm1", "oa_dm3", "oa_dm4", "oa_rpg3dm2", "aggressor", "wrackdm17"}) {
    const io::AuditReport report = audit(map);
    EXPECT_TRUE(report.findings.empty()) << map << '\n' << io::audit_text(report);
  }
}

TEST_F(RealMaps, AShaftThatIsWiderThanItsJumpPadIsATrap) {
  if (std::getenv("SUREFOOT_LONG_AUDITS") == nullptr) {
    GTEST_SKIP() << "./run audits runs it";
  }
  const io::AuditReport report = audit("q3dm6ish");
  ASSERT_EQ(report.findings.size(), 1U) << io::audit_text(report);
  EXPECT_EQ(report.findings[0].kind, io::Finding::Kind::trap);
  // The pad's trigger is centred on (-17, -5.3, -15), and reaches down to -6.9.
  const Vec3 at = report.findings[0].position;
  EXPECT_LT(length(without(at - Vec3{-17, 0, -15}, {0, 1, 0})), 3);
  EXPECT_LT(at.y, -6.9 - 1.5);
}

}  // namespace
}  // namespace surefoot::test
