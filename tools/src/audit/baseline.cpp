#include <algorithm>

#include "surefoot/io/audit.hpp"
#include "text/bad_input.hpp"
#include "text/field.hpp"

namespace surefoot::io {
namespace {

/// Another seed, or a small change to the level, moves a finding's points by less than this (m).
constexpr double match_distance = 1.5;

bool matches(const Accepted& entry, const Finding& finding) {
  const auto is_near = [&entry](Vec3 point) { return length(point - entry.position) <= match_distance; };
  return entry.kind == finding.kind &&
         (is_near(finding.position) || std::any_of(finding.points.begin(), finding.points.end(), is_near));
}

std::string table_of(const Accepted& entry) {
  const Vec3 at = entry.position;
  return fmt::format("\n[[accept]]\nkind = \"{}\"\nposition = [{:.2f}, {:.2f}, {:.2f}]\nnote = {}\n",
                     to_string(entry.kind), at.x, at.y, at.z, to_toml(entry.note));
}

}  // namespace

Result<std::vector<Accepted>> load_baseline(const std::string& path, const FileSource& files) {
  return guarded([&] {
    using Kind = Finding::Kind;
    const Words kinds{to_string(Kind::fall_out), to_string(Kind::trap), to_string(Kind::unreachable)};
    const TomlNode tree = parse_toml(must(files.read(path)), path);
    const Field root{tree, path};
    check_version(root);
    root.allow({"version", "accept"});
    std::vector<Accepted> baseline;
    for (const Field& table : root["accept"].tables()) {
      table.allow({"kind", "position", "note"});
      baseline.push_back({static_cast<Kind>(table["kind"].choice(kinds)), table["position"].vector(),
                          table["note"].text_or("")});
    }
    return baseline;
  });
}

void apply_baseline(AuditReport& report, const std::vector<Accepted>& baseline) {
  report.stale.clear();
  for (Finding& finding : report.findings) {
    finding.accepted = false;
  }
  for (const Accepted& entry : baseline) {
    // An entry accepts only one finding, so a new fault beside an old one is still reported.
    Finding* nearest = nullptr;
    for (Finding& finding : report.findings) {
      if (matches(entry, finding) && (nearest == nullptr || length(finding.position - entry.position) <
                                                                length(nearest->position - entry.position))) {
        nearest = &finding;
      }
    }
    if (nearest != nullptr) {
      nearest->accepted = true;
    } else {
      report.stale.push_back(entry);
    }
  }
}

std::string write_baseline(const AuditReport& report, const std::vector<Accepted>& old) {
  std::string text =
      fmt::format("# Findings that `surefoot audit --baseline` accepts.\nversion = {}\n", audit_version);
  for (const Finding& finding : report.findings) {
    const auto kept = std::find_if(old.begin(), old.end(),
                                   [&finding](const Accepted& entry) { return matches(entry, finding); });
    text += table_of({finding.kind, finding.position, kept != old.end() ? kept->note : finding.message});
  }
  return text;
}

}  // namespace surefoot::io
