#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "audit/levels.hpp"
#include "support/scene.hpp"

namespace surefoot::test {
namespace {

using Kind = io::Finding::Kind;

int count(const std::string& text, const std::string& part) {
  int found = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++found;
  }
  return found;
}

const Plan& faulty_plan() {
  static const Plan plan = Plan{}
                               .room_with_pit({{0, 0, 0}, {4, 3, 3}}, {{2, 0, 1}, {3, 0, 2}}, 0)
                               .spawn({0.5, 0, 0.5})
                               .goal({20, 0, 0});
  return plan;
}

const io::AuditReport& faulty() {
  static const io::AuditReport report = audit_plan(faulty_plan());
  return report;
}

Result<std::vector<io::Accepted>> baseline_of(const std::string& text) {
  return io::load_baseline("accepted.toml", io::MemoryFiles{}.add("accepted.toml", text));
}

TEST(AuditReport, JsonHasTheNamesThatScriptsRelyOn) {
  const auto json = nlohmann::json::parse(must(io::audit_json(faulty(), "out")));
  EXPECT_EQ(json["version"], 1);
  EXPECT_EQ(json["coverage"]["ended"], "places");
  ASSERT_EQ(json["findings"].size(), 2U);
  EXPECT_EQ(json["findings"][0]["kind"], "fall_out");
  EXPECT_EQ(json["findings"][0]["scenario"], "out/fall_out-1.toml");
  EXPECT_EQ(json["findings"][1]["kind"], "unreachable");
  EXPECT_EQ(json["findings"][1]["position"].dump(), "[20.0,0.0,0.0]");
  EXPECT_TRUE(json["findings"][1]["scenario"].is_null());
  EXPECT_EQ(json["ground"]["reached"].size(), 3 * faulty().coverage.places);
}

TEST(AuditReport, JsonHasTheOverridesAndTheTickRate) {
  io::AuditReport report = faulty();
  report.subject.hz = 50;
  report.subject.set = {
      {"motor.up", Value::list({0, 1, 0}), ""}, {"abilities.dash", {}, ""}, {"ground.footing", "flat", ""}};
  const auto json = nlohmann::ordered_json::parse(must(io::audit_json(report, "out")));
  EXPECT_EQ(json["set"].dump(), R"({"motor.up":[0.0,1.0,0.0],"abilities.dash":{},"ground.footing":"flat"})");
  EXPECT_EQ(json["hz"], 50);
}

TEST(AuditReport, TextSaysWhatToRunAndHowTheSearchEnded) {
  const std::string text = io::audit_text(faulty(), "out");
  for (const char* part : {"surefoot run out/fall_out-1.toml", "unreachable at (20.00, 0.00, 0.00)",
                           "ran out of places", "Found 1 fall_out, 1 unreachable."}) {
    EXPECT_EQ(count(text, part), 1) << part << " in\n" << text;
  }
}

TEST(AuditReport, ThePageNeedsNoOtherFileAndKeepsNamesAsText) {
  io::AuditReport report = faulty();
  report.subject.level = report.goals[0].name = report.findings[1].message = "<script>\"&";
  const std::string page = must(io::audit_html(report, {}));
  EXPECT_EQ(count(page, "<script"), 0);
  EXPECT_GE(count(page, "&#60;script&#62;&#34;&#38;"), 3);
  EXPECT_EQ(count(page, "src=") + count(page, "url("), 0);
  EXPECT_EQ(count(page, "href="), count(page, "href=\"#"));
}

TEST(AuditReport, GroundOverOtherGroundGetsAMapOfItsOwn) {
  const auto maps = [](double shift_a_storey) {
    io::AuditReport report{.ground = {.cell = 1}};
    for (int storey = 0; storey < 3; ++storey) {
      for (int i = 0; i < 50; ++i) {
        report.ground.reached.push_back({i + storey * shift_a_storey, 3.0 * storey, 0});
      }
    }
    return count(must(io::audit_html(report, {})), "<section");
  };
  EXPECT_EQ(maps(0), 3);
  EXPECT_EQ(maps(50), 1);
}

TEST(Baseline, AcceptsWhatItListsUnderAnotherSeed) {
  io::AuditReport report = audit_plan(faulty_plan(), {.seed = 2});
  EXPECT_FALSE(report.passed());
  io::apply_baseline(report, must(baseline_of(io::write_baseline(faulty()))));
  EXPECT_TRUE(report.passed());
  EXPECT_TRUE(report.stale.empty());
}

TEST(Baseline, AnotherKindOrPlaceIsNotAcceptedAndIsStale) {
  io::AuditReport report = faulty();
  io::apply_baseline(
      report, {{Kind::trap, {2.5, 0, 1.5}}, {Kind::fall_out, {6, 0, 1.5}}, {Kind::unreachable, {20, 1, 0}}});
  EXPECT_FALSE(report.findings[0].accepted);
  EXPECT_TRUE(report.findings[1].accepted);
  EXPECT_EQ(report.stale.size(), 2U);
}

TEST(Baseline, KeepsItsNotesWhenRewritten) {
  const auto again =
      must(baseline_of(io::write_baseline(faulty(), {{Kind::unreachable, {20, 0, 0}, "needs \"the key\""}})));
  ASSERT_EQ(again.size(), 2U);
  EXPECT_EQ(again[1].note, "needs \"the key\"");
}

TEST(Baseline, AMistakeNamesItsLine) {
  const std::string message = baseline_of("[[accept]]\nkind = 'trop'\nposition = [0, 0, 0]").error().message;
  EXPECT_EQ(count(message, "accepted.toml:2"), 1) << message;
  EXPECT_EQ(count(message, "did you mean"), 1) << message;
}

}  // namespace
}  // namespace surefoot::test
