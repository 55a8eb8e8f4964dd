#include "speed/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "walkers/page.hpp"

namespace surefoot::bench {
namespace {

using Json = nlohmann::ordered_json;
using Figure = std::optional<double>;

/// A controller's speed as a multiple of Jolt's, over the levels that are not generated.
struct Speedup {
  std::string name;
  double geometric_mean = 1;
  double worst = 0;
};

Figure speedup(const LevelFigures& level, const Figures& row) {
  for (const Figures& other : level.rows) {
    if (other.name == "jolt") {
      return other.moving_us / row.moving_us;
    }
  }
  return std::nullopt;
}

Figure rest_share(const LevelFigures& /*level*/, const Figures& row) {
  return row.rest_us ? Figure{*row.rest_us / row.moving_us} : std::nullopt;
}

std::vector<Speedup> speedups(std::vector<LevelFigures> levels) {
  std::erase_if(levels, [](const LevelFigures& level) {
    return std::count(workload::generated_arenas.begin(), workload::generated_arenas.end(), level.name) > 0;
  });
  std::vector<Speedup> all;
  if (levels.empty() || !speedup(levels[0], levels[0].rows[0])) {
    return all;
  }
  for (std::size_t row = 0; row < levels[0].rows.size(); ++row) {
    Speedup& sum = all.emplace_back(Speedup{levels[0].rows[row].name, 1, HUGE_VAL});
    for (const LevelFigures& level : levels) {
      const double ratio = *speedup(level, level.rows[row]);
      sum.geometric_mean *= std::pow(ratio, 1 / static_cast<double>(levels.size()));
      sum.worst = std::min(sum.worst, ratio);
    }
  }
  return all;
}

std::string cell(Figure figure) { return figure ? fmt::format("{:.2f}", *figure) : "-"; }

/// A table with a row for each level and a column for each controller. It is empty if the figure was not
/// measured.
template <class Pick>
std::string level_table(const std::string& title, const std::vector<LevelFigures>& levels, Pick pick) {
  Table table{{"level"}};
  for (const LevelFigures& level : levels) {
    table.push_back({level.name});
    for (const Figures& row : level.rows) {
      if (const Figure figure = pick(level, row)) {
        const auto column = static_cast<std::size_t>(std::find(table[0].begin(), table[0].end(), row.name) -
                                                     table[0].begin());
        table[0].resize(std::max(table[0].size(), column + 1), row.name);
        table.back().resize(table[0].size(), cell(std::nullopt));
        table.back()[column] = cell(figure);
      }
    }
  }
  for (std::vector<std::string>& line : table) {
    line.resize(table[0].size(), cell(std::nullopt));
  }
  const bool any = table[0].size() > 1;
  return any ? "\n" + title + "\n\n" + to_markdown(table) : "";
}

std::string speedup_table(const Report& report) {
  Table table{{"controller", "geometric mean", "worst level"}};
  for (const Speedup& row : speedups(report.levels)) {
    table.push_back({row.name, cell(row.geometric_mean), cell(row.worst)});
  }
  return table.size() > 1 ? "\nTimes as fast as Jolt, over the maps\n\n" + to_markdown(table) : "";
}

std::string scaling_summary(const std::string& what, const std::vector<LevelFigures>& pair) {
  if (pair.empty()) {
    return "";
  }
  std::string ratios;
  for (std::size_t row = 0; row < pair[0].rows.size(); ++row) {
    const double ratio = pair[1].rows[row].moving_us / pair[0].rows[row].moving_us;
    ratios += fmt::format("{}{:.2f} for `{}`", row > 0 ? " and " : "", ratio, pair[0].rows[row].name);
  }
  return "\nTen times the " + what + ", at the same density, multiply the cost of a tick by " + ratios +
         ".\n";
}

std::string streaming_summary(const std::optional<StreamingFigures>& chunk) {
  return chunk ? fmt::format(
                     "\nAdding a chunk of 1,000 props takes {:.2f} ms ({:.2f} at worst), and removing one "
                     "takes {:.2f} ms ({:.2f} at worst).\n",
                     chunk->add_ms, chunk->slowest_add_ms, chunk->remove_ms, chunk->slowest_remove_ms)
               : "";
}

std::string build_table(const std::vector<BuildFigures>& build) {
  Table table{{"controller", "seconds", "bytes a triangle"}};
  for (const BuildFigures& row : build) {
    table.push_back({row.name, cell(row.seconds), cell(row.bytes_per_triangle)});
  }
  return build.empty() ? "" : "\nBuilding a mesh of a million triangles\n\n" + to_markdown(table);
}

std::string crowd_table(const std::vector<CrowdFigures>& crowds) {
  if (crowds.empty()) {
    return "";
  }
  Table table{
      {"level", "characters", "square metres each", "threads", "milliseconds a tick", "share that bump"}};
  for (const CrowdFigures& row : crowds) {
    table.push_back({row.level, std::to_string(row.characters), fmt::format("{:g}", row.room),
                     std::to_string(row.threads), cell(row.tick_ms), cell(row.bumping)});
  }
  return fmt::format(
      "\nCrowds that collide\n\n{}\nTwo threads are {:.2f} times as fast as one. Ten times the "
      "characters cost {:.1f} times as much.\n",
      to_markdown(table), thread_gain(crowds), size_cost(crowds));
}

Json crowd_json(const std::vector<CrowdFigures>& crowds) {
  Json json{{"thread_gain", thread_gain(crowds)}, {"size_cost", size_cost(crowds)}};
  for (const CrowdFigures& row : crowds) {
    json["rows"].push_back({{"level", row.level},
                            {"characters", row.characters},
                            {"room", row.room},
                            {"threads", row.threads},
                            {"tick_ms", row.tick_ms},
                            {"bumping", row.bumping}});
  }
  return json;
}

Json levels_json(const std::vector<LevelFigures>& levels) {
  Json list = Json::array();
  for (const LevelFigures& level : levels) {
    Json& entry = list.emplace_back(Json{{"name", level.name}, {"triangles", level.triangles}});
    // These four keys are always present, because scripts may rely on them.
    for (const char* key : {"motor_us", "character_us", "jolt_us", "bullet_us"}) {
      entry[key] = nullptr;
    }
    for (const Figures& row : level.rows) {
      entry[row.name + "_us"] = row.moving_us;
      entry[row.name + "_metres"] = row.metres;
      if (row.rest_us) {
        entry[row.name + "_rest_us"] = *row.rest_us;
      }
      if (row.tail_us) {
        entry[row.name + "_p999_us"] = *row.tail_us;
      }
    }
  }
  return list;
}

/// The main figures for comparing controllers. The manual shows only these.
std::string main_tables(const Report& report) {
  using Level = const LevelFigures&;
  using Row = const Figures&;
  const auto& levels = report.levels;
  return fmt::format("{} characters for {} ticks at 60 Hz, on one thread, with {} kernels.\n{}.\n",
                     report.size.characters, report.size.ticks, to_string(active_simd()), machine()) +
         level_table(
             "Times as fast as Jolt", levels,
             [](Level level, Row row) { return row.name == "jolt" ? std::nullopt : speedup(level, row); }) +
         speedup_table(report) +
         level_table("Microseconds a character-tick", levels, [](Level, Row row) { return row.moving_us; }) +
         level_table("The 99.9th-percentile tick (microseconds)", levels,
                     [](Level, Row row) { return row.tail_us; }) +
         build_table(report.build) + scaling_summary("triangles", report.scaling) +
         scaling_summary("props", report.prop_scaling) + streaming_summary(report.streaming) +
         crowd_table(report.crowds);
}

/// Further figures, and checks on the method.
std::string detail_tables(const Report& report) {
  using Level = const LevelFigures&;
  using Row = const Figures&;
  const auto& levels = report.levels;
  std::vector<LevelFigures> scaled = report.scaling;
  scaled.insert(scaled.end(), report.prop_scaling.begin(), report.prop_scaling.end());
  return level_table("Microseconds at rest", levels, [](Level, Row row) { return row.rest_us; }) +
         level_table("At rest, as a share of moving", levels, rest_share) +
         level_table("Metres covered by a character", levels, [](Level, Row row) { return row.metres; }) +
         level_table("Microseconds a character-tick, at one and ten times the size", scaled,
                     [](Level, Row row) { return row.moving_us; });
}

}  // namespace

std::string to_text(const Report& report) { return main_tables(report) + detail_tables(report); }

std::string to_json(const Report& report) {
  Json json{{"version", 1},
            {"characters", report.size.characters},
            {"ticks", report.size.ticks},
            {"simd", to_string(active_simd())},
            {"machine", machine()},
            {"levels", levels_json(report.levels)},
            {"scaling", levels_json(report.scaling)},
            {"prop_scaling", levels_json(report.prop_scaling)}};
  for (const Speedup& row : speedups(report.levels)) {
    json["times_jolt"][row.name] = {{"geometric_mean", row.geometric_mean}, {"worst", row.worst}};
  }
  for (const BuildFigures& row : report.build) {
    json["build"][row.name] = {{"seconds", row.seconds}, {"bytes_per_triangle", row.bytes_per_triangle}};
  }
  if (const auto& chunk = report.streaming) {
    json["streaming"] = {{"add_ms", chunk->add_ms},
                         {"slowest_add_ms", chunk->slowest_add_ms},
                         {"remove_ms", chunk->remove_ms},
                         {"slowest_remove_ms", chunk->slowest_remove_ms}};
  }
  if (!report.crowds.empty()) {
    json["crowd"] = crowd_json(report.crowds);
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void write_page(const std::string& path, std::filesystem::path chart, const Report& report) {
  if (chart.empty()) {
    chart = std::filesystem::path{path}.replace_extension("svg");
  }
  const auto link = std::filesystem::relative(std::filesystem::absolute(chart),
                                              std::filesystem::absolute(path).parent_path());
  replace_block(
      path, "figures",
      fmt::format("![Microseconds a character-tick]({})\n\n{}", link.generic_string(), main_tables(report)));
  workload::require(io::write_file(chart.string(), to_svg(report.levels)));
}

}  // namespace surefoot::bench
