#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "speed/report.hpp"

namespace surefoot::bench {
namespace {

struct Series {
  std::string_view row;
  std::string_view label;
  std::string_view colour;
};

// Bullet appears only in the tables, because its bars would dwarf the others.
constexpr std::array all_series{Series{"motor", "Surefoot motor", "#0b6e4f"},
                                Series{"character", "Surefoot character", "#5fb89a"},
                                Series{"jolt", "Jolt CharacterVirtual", "#8a8f98"}};

// In pixels.
constexpr int width = 720;
constexpr int left = 130;
constexpr int top = 64;
constexpr int longest_bar = 530;
constexpr int bar_pitch = 15;
constexpr int level_gap = 12;

const Figures* find(const LevelFigures& level, std::string_view name) {
  const auto row = std::find_if(level.rows.begin(), level.rows.end(),
                                [name](const Figures& figures) { return figures.name == name; });
  return row != level.rows.end() ? &*row : nullptr;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    safe += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return safe;
}

std::string legend() {
  std::string svg =
      "<text x='12' y='22' font-size='15' font-weight='bold'>Microseconds a character-tick</text>\n";
  int x = left;
  for (const Series& series : all_series) {
    svg +=
        fmt::format("<rect x='{}' y='36' width='12' height='12' fill='{}'/><text x='{}' y='46'>{}</text>\n",
                    x, series.colour, x + 18, series.label);
    x += 170;
  }
  return svg;
}

}  // namespace

std::string to_svg(const std::vector<LevelFigures>& levels) {
  double slowest = 0;
  for (const LevelFigures& level : levels) {
    for (const Series& series : all_series) {
      const Figures* row = find(level, series.row);
      slowest = std::max(slowest, row != nullptr ? row->moving_us : 0);
    }
  }
  std::string bars;
  int y = top;
  for (const LevelFigures& level : levels) {
    bars += fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text>\n", left - 10, y + bar_pitch + 11,
                        escaped(level.name));
    for (const Series& series : all_series) {
      if (const Figures* row = find(level, series.row)) {
        const double size = longest_bar * row->moving_us / slowest;
        bars += fmt::format(
            "<rect x='{}' y='{}' width='{:.1f}' height='13' fill='{}'/><text x='{:.1f}' "
            "y='{}'>{:.2f}</text>\n",
            left, y, size, series.colour, left + size + 5, y + 11, row->moving_us);
      }
      y += bar_pitch;
    }
    y += level_gap;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%' height='100%' "
      "fill='#fff'/>\n{2}{3}</svg>\n",
      width, y, legend(), bars);
}

}  // namespace surefoot::bench
