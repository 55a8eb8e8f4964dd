#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <string_view>

#include "hard_cases/trial.hpp"
#include "walkers/page.hpp"

namespace surefoot::bench {
namespace {

constexpr std::string_view usage =
    "Runs the hard cases that apply to a bare controller on Surefoot, Jolt and Bullet.\n"
    "usage: ./run hard-cases [--write PAGE | --check]\n"
    "  --write PAGE  Also put the table in this page\n"
    "  --check       Run Surefoot alone\n"
    "The status is 1 when Surefoot is over a limit.\n";

std::vector<HardCase> all_cases() {
  std::vector<HardCase> cases;
  for (const std::vector<HardCase>& group : {wall_cases(), ground_cases(), stress_cases()}) {
    cases.insert(cases.end(), group.begin(), group.end());
  }
  std::stable_sort(cases.begin(), cases.end(),
                   [](const HardCase& a, const HardCase& b) { return a.number < b.number; });
  return cases;
}

/// The controller's worst result over the repeats, with the set-up that suits this case best.
double figure_of(const HardCase& hard_case, const Contender& contender) {
  double best = HUGE_VAL;
  for (const Contender::Make& make : contender.careful) {
    best = std::min(
        best, worst_of({0, 17, 45}, [&](double turn) {
          return worst_of({30, 60, 240}, [&](double hz) { return hard_case.measure({&make, turn, hz}); });
        }));
  }
  return best;
}

int compare(const std::vector<Contender>& contenders, const std::string& page) {
  const std::vector<HardCase> cases = all_cases();
  Table table{{"case", "figure", "limit"}};
  for (const HardCase& hard_case : cases) {
    table.push_back({std::to_string(hard_case.number), hard_case.what, fmt::format("{}", hard_case.limit)});
  }
  table.push_back({"", fmt::format("Within the limit, of {}", cases.size()), ""});
  bool sound = true;
  for (const Contender& contender : contenders) {
    const bool ours = contender.name == "motor";
    table.front().push_back(ours ? "surefoot" : contender.name);
    std::size_t passed = 0;
    for (std::size_t row = 0; row < cases.size(); ++row) {
      const double figure = figure_of(cases[row], contender);
      const bool passes = figure <= cases[row].limit;
      const std::string text = figure < 0.0005 ? "0" : fmt::format("{:.{}f}", figure, figure < 1 ? 3 : 1);
      table[row + 1].push_back(passes ? text : "**" + text + "**");
      passed += passes ? 1 : 0;
    }
    table.back().push_back(std::to_string(passed));
    sound = sound && (!ours || passed == cases.size());
  }
  fmt::print("{}", to_markdown(table));
  if (!page.empty()) {
    replace_block(page, "comparison", to_markdown(table));
  }
  return sound ? 0 : 1;
}

int run(const std::vector<std::string>& arguments) {
  const std::string first = arguments.empty() ? "" : arguments[0];
  if (first == "--check" && arguments.size() == 1) {
    return compare({motor_contender()}, "");
  }
  if (arguments.empty() || (first == "--write" && arguments.size() == 2)) {
    return compare(available_contenders({"motor", "jolt", "bullet"}), arguments.empty() ? "" : arguments[1]);
  }
  const bool asked = first == "--help" || first == "-h";
  fmt::print(asked ? stdout : stderr, "{}", usage);
  return asked ? 0 : 2;
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  try {
    return surefoot::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "hard-cases: {}\n", error.what());
    return 2;
  }
}
