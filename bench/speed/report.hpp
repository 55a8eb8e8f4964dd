#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "speed/crowd.hpp"
#include "speed/measure.hpp"

namespace surefoot::bench {

/// Whatever was not measured is empty.
struct Report {
  Size size;
  std::vector<LevelFigures> levels{};
  std::vector<LevelFigures> scaling{};
  std::vector<LevelFigures> prop_scaling{};
  std::optional<StreamingFigures> streaming{};
  std::vector<BuildFigures> build{};
  std::vector<CrowdFigures> crowds{};
};

/// Tables in Markdown.
std::string to_text(const Report& report);
std::string to_json(const Report& report);
/// Bars of the moving tick's time, for each level and controller.
std::string to_svg(const std::vector<LevelFigures>& levels);
/// Replaces the figures in a Markdown page, and writes the chart that the page shows.
/// If `chart` is empty, the chart goes beside the page.
void write_page(const std::string& path, std::filesystem::path chart, const Report& report);

}  // namespace surefoot::bench
