#include "summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t max_lines = 80;

/// Whether a log entry is too routine to print, or repeats what another entry says.
bool is_routine(const io::Happening& happening, const std::vector<io::Happening>& all) {
  const auto happened = [&](std::int64_t tick, std::string_view type, bool has_same_name) {
    const auto first = std::partition_point(
        all.begin(), all.end(), [tick](const io::Happening& other) { return other.first_tick < tick; });
    for (auto other = first; other != all.end() && other->first_tick == tick; ++other) {
      if (other->type == type && (!has_same_name || other->name == happening.name)) {
        return true;
      }
    }
    return false;
  };
  const auto beside = [&](std::string_view type) {
    return happened(happening.first_tick, type, type == "height_adjusted");
  };
  if (happening.type == "custom") {
    return happened(happening.first_tick - 1, "custom", true);
  }
  if (happening.type.starts_with("ability_")) {
    const std::string& name = happening.name;
    return name == "idle" || name == "locomotion" || name == "fall" || name == "jump" ||
           beside("height_adjusted");
  }
  return happening.type.starts_with("overlay_") ||
         (happening.type == "left_ground" && (beside("jumped") || beside("launched")));
}

}  // namespace

void print_summary(const io::Runner& runner, const io::Journal& journal,
                   const std::vector<io::Verdict>& verdicts, bool whole) {
  const io::Scenario& scenario = runner.scenario();
  if (!scenario.description.empty()) {
    fmt::print("{}\n\n", printable(scenario.description));
  }
  std::multimap<std::int64_t, std::string> lines;
  std::size_t left_out = 0;
  for (const io::Happening& happening : journal.happenings()) {
    if (!whole && is_routine(happening, journal.happenings())) {
      continue;
    }
    if (whole || lines.size() < max_lines) {
      lines.emplace(happening.first_tick,
                    fmt::format("{:<24} {}", point_text(happening.position), happening.sentence));
    } else {
      ++left_out;
    }
  }
  for (const io::Verdict& verdict : verdicts) {
    if (!verdict.name.empty()) {
      lines.emplace(verdict.tick, fmt::format("{:<24} {}", verdict.passed ? "ok" : "FAILED", verdict.name));
    }
  }
  for (const auto& [tick, text] : lines) {
    fmt::print("{:7.2f} s  {}\n", static_cast<double>(tick) / scenario.hz, printable(text));
  }
  if (left_out > 0) {
    fmt::print("{:11}and {} more; --verbose shows all\n", "", left_out);
  }
  const Character& character = runner.character();
  fmt::print("{:7.2f} s  {:<24} ends {}, at {:.1f} m/s\n\n", runner.time(), point_text(character.position()),
             character.grounded() ? "on the ground" : "off the ground", length(character.velocity()));
}

bool print_outcome(std::FILE* out, const io::Runner& runner, const std::vector<io::Verdict>& verdicts) {
  std::size_t met = 0;
  for (const io::Verdict& verdict : verdicts) {
    met += verdict.passed ? 1 : 0;
    if (!verdict.passed) {
      fmt::print(out, "{}\n",
                 printable(fmt::format("{}: {}{}", verdict.origin,
                                       verdict.name.empty() ? "" : verdict.name + ": ", verdict.problem)));
    }
  }
  const bool passed = met == verdicts.size();
  fmt::print(out, "{} {}: {} of {} expectations met, in {} ticks at {:g} Hz\n", passed ? "PASS" : "FAIL",
             runner.scenario().path, met, verdicts.size(), runner.tick(), runner.scenario().hz);
  return passed;
}

}  // namespace surefoot::cli
