#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "audit/floors.hpp"
#include "audit/graph.hpp"
#include "audit/wording.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using namespace auditing;

constexpr std::string_view style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2731; background: #fff; max-width: 1200px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.5em; margin-bottom: 0 } h2 { font-size: 1.1em; margin: .4em 0 }
.verdict { font-size: 1.2em; font-weight: 600; margin: .3em 0 } .passed { color: #1b7a4b } .failed { color: #d62839 }
table { border-collapse: collapse; width: 100%; margin: 1em 0 } th { text-align: left }
td, th { padding: .35em .7em; border-bottom: 1px solid #dde3e8; vertical-align: top } td:nth-child(-n+4) { white-space: nowrap }
tr:target { background: #fff6d8 } pre { max-height: 20em; max-width: 28em; overflow: auto; font-size: .85em } summary { white-space: nowrap }
.fall_out { color: #d62839 } .trap { color: #e08a00 } .unreachable { color: #8e44ad } .accepted { opacity: .55 }
.legend span { margin-right: 1.2em; white-space: nowrap } .legend i { display: inline-block; width: 1em; height: 1em; margin-right: .35em; vertical-align: -.15em }
.floors { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)); gap: 1.5em }
svg { width: 100%; max-height: 85vh; background: #f8fafb; border: 1px solid #dde3e8 }
.line { fill: none; stroke: #1d2731; stroke-width: 1.2px; vector-effect: non-scaling-stroke; stroke-linecap: round }
svg text { font-weight: 600; text-anchor: middle; dominant-baseline: central }
)";

constexpr std::string_view legend = R"(<p class="legend">
<span><i style="background: linear-gradient(90deg, #3d8fa6, #c3ecd8); width: 3em"></i>reached, low to high</span>
<span><i style="background: #f3b64f"></i>no way back</span>
<span><i style="background: #b4bcc4"></i>not fully explored</span>
<span><i style="background: #e6ebef"></i>other floors</span>
<span><i style="background: #d62839; border-radius: 50%"></i>rim of a hole</span>
<span>▲ spawn point</span><span>★ goal</span><span>+X is right, and −Z up.</span></p>
)";

/// The ground's colours: the shades of height, then unexplored, then trapped.
constexpr std::array fills{"#3d8fa6", "#52a3b0", "#6ab7b9", "#85cac2",
                           "#a3dccc", "#c3ecd8", "#b4bcc4", "#f3b64f"};
constexpr std::size_t shades = 6;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : as_utf8(text)) {
    const bool special = std::string_view{"&<>\"'"}.find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string{letter};
  }
  return safe;
}

/// Cells by row and then column, so that a row's neighbours can be drawn as one bar.
using Cells = std::set<std::pair<std::int64_t, std::int64_t>>;

class Page {
 public:
  Page(const AuditReport& report, const Level& level)
      : report_{report}, floors_{split_into_floors(report.ground, level)} {
    for (const Floor& floor : floors_) {
      for (const Patch& patch : floor.patches) {
        include(patch.position);
        all_cells_.insert(cell_of(patch.position));
      }
    }
    for (const Finding& finding : report.findings) {
      include(finding.position);
      std::for_each(finding.points.begin(), finding.points.end(), [this](Vec3 point) { include(point); });
    }
    unit_ = std::max({high_.x - low_.x, high_.z - low_.z, 8.0}) / 45;
  }

  std::string write() {
    put("<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>Audit of {0}</title>\n<style>{1}</style>\n<h1>Audit of {0}</h1>\n",
        escaped(subject_text(report_)), style);
    put("<p class=\"verdict {}\">{}</p>\n<p>{} A search cannot prove that nothing else is wrong.</p>\n",
        report_.passed() ? "passed" : "failed", verdict_text(report_), coverage_text(report_));
    write_table();
    put("{}<svg style=\"display: none\"><path id=\"all\" d=\"{}\"/></svg>\n<div class=\"floors\">\n", legend,
        outline(all_cells_));
    for (std::size_t floor = 0; floor < floors_.size(); ++floor) {
      write_map(floor);
    }
    return text_ + "</div>\n</html>\n";
  }

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...);
  }

  void include(Vec3 point) {
    low_ = {std::min(low_.x, point.x), 0, std::min(low_.z, point.z)};
    high_ = {std::max(high_.x, point.x), 0, std::max(high_.z, point.z)};
  }

  /// Coordinates are relative to the map's corner, because browsers draw in single precision.
  [[nodiscard]] Vec3 on_map(Vec3 point) const { return point - low_; }

  [[nodiscard]] std::pair<std::int64_t, std::int64_t> cell_of(Vec3 point) const {
    const Cell cell = cell_at(point, report_.ground.cell, 1);
    return {cell.index[2], cell.index[0]};
  }

  [[nodiscard]] std::string outline(const Cells& cells) const {
    const double side = report_.ground.cell;
    std::string path;
    for (auto cell = cells.begin(); cell != cells.end();) {
      const auto [row, first] = *cell;
      int count = 0;
      for (; cell != cells.end() && *cell == std::pair{row, first + count}; ++cell) {
        ++count;
      }
      const Vec3 corner = on_map(corner_of({{first, 0, row}}, side));
      // A little overlap hides the seams between rows.
      path += fmt::format("M{0:.2f} {1:.2f}h{2:.2f}v{3:.2f}h-{2:.2f}z", corner.x, corner.z,
                          (count + 0.06) * side, 1.06 * side);
    }
    return path;
  }

  void write_table() {
    if (!report_.findings.empty()) {
      put("<table><tr><th>No.<th>Kind<th>Position<th>Map<th>What<th>Scenario\n");
      for (std::size_t index = 0; index < report_.findings.size(); ++index) {
        write_row(report_.findings[index], index + 1);
      }
      put("</table>\n");
    }
    for (const Accepted& entry : report_.stale) {
      put("<p>The baseline's {} at {} was not found.</p>\n", to_string(entry.kind),
          position_text(entry.position));
    }
  }

  void write_row(const Finding& finding, std::size_t number) {
    put("<tr id=\"finding-{0}\"{1}><td>{0}<td class=\"{2}\"><b>{2}</b>{3}<td>{4}"
        "<td><a href=\"#floor-{5}\">floor {5}</a><td>{6}<td>",
        number, finding.accepted ? " class=\"accepted\"" : "", to_string(finding.kind),
        finding.accepted ? ", accepted" : "", position_text(finding.position),
        floor_at(floors_, finding.position.y) + 1, escaped(finding.message));
    if (finding.scenario) {
      put("<details><summary>{}</summary><pre>{}</pre></details>", escaped(finding.scenario->path),
          escaped(must(write_scenario(*finding.scenario))));
    }
    put("\n");
  }

  void write_map(std::size_t index) {
    const Floor& floor = floors_[index];
    const Vec3 size = on_map(high_);
    const double margin = 2.5 * unit_;
    put("<section id=\"floor-{0}\"><h2>Floor {0}: {1:.1f} to {2:.1f} m</h2>\n"
        "<svg role=\"img\" aria-label=\"Map of floor {0}\" viewBox=\"{3:.2f} {3:.2f} {4:.2f} {5:.2f}\" "
        "font-size=\"{6:.2f}\">\n<use href=\"#all\" fill=\"#e6ebef\"/>\n",
        index + 1, std::round(floor.bottom * 10) / 10 + 0.0, std::round(floor.top * 10) / 10 + 0.0, -margin,
        size.x + 2 * margin, size.z + 2.6 * margin, 1.2 * unit_);
    write_ground(floor);
    put("<path class=\"line\" d=\"");
    for (const auto& [from, to] : floor.walls) {
      put("M{:.2f} {:.2f}L{:.2f} {:.2f}", on_map(from).x, on_map(from).z, on_map(to).x, on_map(to).z);
    }
    const double bar = std::pow(10, std::floor(std::log10(20 * unit_)));
    put("M0 {:.2f}h{:g}\"/>\n<text x=\"{:.2f}\" y=\"{:.2f}\">{:g} m</text>\n", size.z + margin, bar,
        bar + margin, size.z + margin, bar);
    write_landmarks(report_.spawns, "▲", index);
    write_landmarks(report_.goals, "★", index);
    write_findings(index);
    put("</svg></section>\n");
  }

  void write_ground(const Floor& floor) {
    constexpr double min_range = 3;  // So that a kerb does not take all the shades (m).
    const double range = std::max(floor.top - floor.bottom, min_range) * 1.001;
    std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> colours;
    for (const Patch& patch : floor.patches) {
      const auto shade = static_cast<std::size_t>((patch.position.y - floor.bottom) / range * shades);
      std::size_t& colour = colours[cell_of(patch.position)];
      colour = std::max(colour, patch.kind == Patch::Kind::reached
                                    ? shade
                                    : shades - 1 + static_cast<std::size_t>(patch.kind));
    }
    std::array<Cells, fills.size()> cells;
    for (const auto& [cell, colour] : colours) {
      cells.at(colour).insert(cell);
    }
    for (std::size_t colour = 0; colour < fills.size(); ++colour) {
      put("<path fill=\"{}\" d=\"{}\"/>\n", fills.at(colour), outline(cells.at(colour)));
    }
  }

  void write_landmarks(const std::vector<Landmark>& landmarks, const char* sign, std::size_t floor) {
    for (const Landmark& landmark : landmarks) {
      if (floor_at(floors_, landmark.position.y) == floor) {
        const Vec3 at = on_map(landmark.position);
        put("<text x=\"{:.2f}\" y=\"{:.2f}\">{}<title>{} {}</title></text>\n", at.x, at.z, sign,
            escaped(landmark.name), position_text(landmark.position));
      }
    }
  }

  void write_findings(std::size_t floor) {
    for (std::size_t index = 0; index < report_.findings.size(); ++index) {
      const Finding& finding = report_.findings[index];
      put("<a href=\"#finding-{}\" class=\"{}{}\" fill=\"currentColor\"><title>{}</title>", index + 1,
          to_string(finding.kind), finding.accepted ? " accepted" : "", escaped(finding.message));
      if (finding.kind == Finding::Kind::fall_out) {
        write_rim(finding, floor);
      }
      if (floor_at(floors_, finding.position.y) == floor) {
        // The number is drawn to one side, so that it does not hide a small finding.
        const Vec3 at = on_map(finding.position);
        put("<path d=\"M{0:.2f} {1:.2f}l{2:.2f} -{3:.2f}l{2:.2f} {2:.2f}z\"/>"
            "<circle cx=\"{4:.2f}\" cy=\"{5:.2f}\" r=\"{6:.2f}\"/>"
            "<text x=\"{4:.2f}\" y=\"{5:.2f}\" fill=\"#fff\">{7}</text>",
            at.x, at.z, 0.7 * unit_, 1.4 * unit_, at.x + 1.4 * unit_, at.z - 1.4 * unit_, unit_, index + 1);
      }
      put("</a>\n");
    }
  }

  void write_rim(const Finding& finding, std::size_t floor) {
    put(R"(<path stroke="currentColor" stroke-linecap="round" stroke-width="{:.2f}" d=")", 0.35 * unit_);
    for (const Vec3 point : finding.points) {
      if (floor_at(floors_, point.y) == floor) {
        put("M{:.2f} {:.2f}h0", on_map(point).x, on_map(point).z);
      }
    }
    put("\"/>");
  }

  const AuditReport& report_;
  std::vector<Floor> floors_;
  Cells all_cells_;
  Vec3 low_ = report_.spawns.empty() ? Vec3{} : report_.spawns[0].position;
  Vec3 high_ = low_;
  /// The radius of a marker (m).
  double unit_ = 1;
  std::string text_;
};

}  // namespace

Result<std::string> audit_html(const AuditReport& report, const Level& level) {
  return guarded([&] { return Page{report, level}.write(); });
}

}  // namespace surefoot::io
