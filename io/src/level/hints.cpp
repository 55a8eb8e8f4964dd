#include "level/hints.hpp"

#include <set>

#include "level/geometry.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::array built_in_zones{"water",    "climb", "kill",     "jump_pad", "gravity",
                                    "teleport", "rope",  "zip_line", "updraft",  "path"};

/// A level in metres may be this wide or this tall, but then its individual triangles are not this large (m).
constexpr double suspect_width = 300;
constexpr double suspect_height = 60;
constexpr double suspect_edge = 4;
/// A level smaller than this has no room for a character (m).
constexpr double tiny_width = 0.9;

double median_short_edge(const std::vector<std::array<Vec3, 3>>& triangles) {
  std::vector<double> edges;
  edges.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles) {
    edges.push_back(std::min({length(a - b), length(b - c), length(c - a)}));
  }
  const auto middle = edges.begin() + static_cast<std::ptrdiff_t>(edges.size() / 2);
  std::nth_element(edges.begin(), middle, edges.end());
  return *middle;
}

/// Levels are wider than they are tall, and have more floor than wall.
bool lies_on_its_side(const std::vector<std::array<Vec3, 3>>& triangles, Vec3 size) {
  double facing_y = 0;
  double facing_z = 0;
  for (const auto& corners : triangles) {
    facing_y += std::abs(area_vector(corners).y);
    facing_z += std::abs(area_vector(corners).z);
  }
  return size.z * 2 < std::min(size.x, size.y) && facing_z > 1.5 * facing_y;
}

std::optional<std::string> encoding_hint(const Level& level) {
  const auto any = [](const auto& items, auto text_of) {
    return std::any_of(items.begin(), items.end(),
                       [&](const auto& item) { return has_lost_letters(text_of(item)); });
  };
  const auto name_of = [](const auto& item) { return item.name; };
  const auto names_of = [](const Part& part) {
    return part.name + part.label + part.layer + part.zone + joined(part.tags);
  };
  if (any(level.parts, names_of) || any(level.spawns, name_of) || any(level.goals, name_of) ||
      has_lost_letters(joined(level.materials))) {
    return fmt::format("some names are not UTF-8, and have {} for their accented letters; save it as UTF-8",
                       replacement_character);
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> name_hints(const Level& level) {
  std::vector<std::string> hints;
  if (const std::optional<std::string> hint = encoding_hint(level)) {
    hints.push_back(*hint);
  }
  std::set<std::string> seen{built_in_zones.begin(), built_in_zones.end()};
  seen.insert("");
  for (const Part& part : level.parts) {
    if (!seen.insert(part.zone).second) {
      continue;
    }
    const std::string zone = excerpt(part.zone);
    if (const std::string near = suggestion(zone, {built_in_zones.begin(), built_in_zones.end()});
        !near.empty()) {
      hints.push_back(fmt::format("the zone \"{}\" is not built in, so it only raises events{}", zone, near));
    }
  }
  return hints;
}

std::vector<std::string> size_hints(const Level& level, const LevelOptions& options) {
  const std::vector<std::array<Vec3, 3>> triangles = solid_triangles(level);
  if (triangles.empty()) {
    return {"it has no solid triangles"};
  }
  const Bounds box = solid_bounds(level).value_or(Bounds{});
  const Vec3 size = box.max - box.min;
  const double width = std::max({size.x, size.y, size.z});
  const bool huge = width > suspect_width && median_short_edge(triangles) >= suspect_edge &&
                    (std::min({size.x, size.y, size.z}) > suspect_height || width > 3 * suspect_width);
  std::vector<std::string> hints;
  if (!options.scale && (huge || width < tiny_width)) {
    hints.push_back(
        fmt::format("it measures {:g} x {:g} x {:g} m; if its units are not metres, give a scale{}", size.x,
                    size.y, size.z, huge ? " (0.01 for centimetres, 0.0254 for inches)" : ""));
  }
  if (!options.up && lies_on_its_side(triangles, size)) {
    hints.emplace_back("it seems to stand on its edge; if it was made with Z up, give z as the up axis");
  }
  return hints;
}

}  // namespace surefoot::io
