#include <algorithm>
#include <cmath>

#include "audit/wording.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace auditing {
namespace {

std::string share_reached(const std::vector<Landmark>& landmarks, const char* what) {
  const auto reached =
      std::count_if(landmarks.begin(), landmarks.end(), [](const Landmark& one) { return one.reached; });
  return landmarks.empty() ? "" : fmt::format(", {} of {} {}", reached, landmarks.size(), what);
}

std::string file_name(const std::string& path) { return excerpt(path.substr(path.find_last_of("/\\") + 1)); }

}  // namespace

std::string position_text(Vec3 point) {
  // Adding zero turns the -0 that rounding leaves into 0.
  const auto shown = [](double value) { return std::round(value * 100) / 100 + 0.0; };
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown(point.x), shown(point.y), shown(point.z));
}

std::string subject_text(const AuditReport& report) {
  const Scenario& subject = report.subject;
  const std::string& map = subject.level_options.map;
  return fmt::format("{}{} with {}", subject.level.empty() ? "a level" : file_name(subject.level),
                     map.empty() ? "" : " (" + excerpt(map) + ")", file_name(subject.character));
}

std::string coverage_text(const AuditReport& report) {
  const Coverage& coverage = report.coverage;
  const std::string end = coverage.ended == Coverage::End::places
                              ? "It ran out of places to try."
                              : fmt::format("It ran out of {}, with {} places still to explore.",
                                            to_string(coverage.ended), coverage.unexplored);
  return fmt::format("The search reached {:.0f} m² in {} places{}{}, with {} moves and {} ticks. {}",
                     coverage.area, coverage.places, share_reached(report.spawns, "spawn points"),
                     share_reached(report.goals, "goals"), coverage.moves, coverage.ticks, end);
}

std::string verdict_text(const AuditReport& report) {
  const std::vector<Finding>& findings = report.findings;
  std::vector<std::string> counts;
  for (const auto kind : {Finding::Kind::fall_out, Finding::Kind::trap, Finding::Kind::unreachable}) {
    const auto is_new = [kind](const Finding& finding) { return finding.kind == kind && !finding.accepted; };
    if (const auto count = std::count_if(findings.begin(), findings.end(), is_new); count > 0) {
      counts.push_back(fmt::format("{} {}", count, to_string(kind)));
    }
  }
  const auto accepted =
      std::count_if(findings.begin(), findings.end(), [](const Finding& one) { return one.accepted; });
  return fmt::format("Found {}{}.", counts.empty() ? "nothing" : joined(counts),
                     accepted > 0 ? fmt::format(", besides {} accepted", accepted) : "");
}

}  // namespace auditing

std::string audit_text(const AuditReport& report, const std::string& folder) {
  using namespace auditing;
  std::string text = fmt::format("Audit of {}\n", subject_text(report));
  for (const Finding& finding : report.findings) {
    text += fmt::format("\n{} at {}{}\n  {}\n", to_string(finding.kind), position_text(finding.position),
                        finding.accepted ? ", accepted" : "", finding.message);
    if (finding.scenario) {
      text += fmt::format("  surefoot run {}\n",
                          path_beside(folder.empty() ? "" : folder + "/", finding.scenario->path));
    }
  }
  for (const Accepted& entry : report.stale) {
    text += fmt::format("\nThe baseline's {} at {} was not found.\n", to_string(entry.kind),
                        position_text(entry.position));
  }
  return text + fmt::format("\n{}\n{}\n", coverage_text(report), verdict_text(report));
}

Status write_audit(const AuditReport& report, const Level& level, const std::string& folder) {
  const Result<bool> written = guarded([&] {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    for (const Finding& finding : report.findings) {
      if (finding.scenario) {
        must(write_file(prefix + finding.scenario->path, must(write_scenario(*finding.scenario))));
      }
    }
    must(write_file(prefix + "report.txt", audit_text(report)));
    must(write_file(prefix + "report.json", must(audit_json(report))));
    must(write_file(prefix + "report.html", must(audit_html(report, level))));
    return true;
  });
  return written ? Status{} : written.error();
}

}  // namespace surefoot::io
