#include "walkers/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "workload/arena.hpp"

namespace surefoot::bench {

std::string to_markdown(Table table) {
  std::vector<std::string> rule(table.front().size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < rule.size(); ++column) {
      rule[column].resize(std::max(rule[column].size(), row[column].size()), '-');
    }
  }
  table.insert(table.begin() + 1, rule);
  std::string text;
  for (const auto& row : table) {
    for (std::size_t column = 0; column < rule.size(); ++column) {
      text += "| " + row[column] + std::string(rule[column].size() - row[column].size() + 1, ' ');
    }
    text += "|\n";
  }
  return text;
}

void replace_block(const std::string& path, const std::string& name, const std::string& text) {
  const std::string page = workload::require(io::DiskFiles{}.read(path));
  const std::string opening = "<!-- " + name + " -->";
  const std::string closing = "<!-- /" + name + " -->";
  const std::size_t start = page.find(opening);
  const std::size_t end = page.find(closing, start);
  if (end == std::string::npos) {
    throw std::runtime_error{fmt::format("{} needs the lines {} and {}", path, opening, closing)};
  }
  workload::require(io::write_file(
      path, fmt::format("{}{}\n{}\n{}", page.substr(0, start), opening, text, page.substr(end))));
}

std::string machine() {
  std::string processor = "An unknown processor";
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    if (const std::size_t colon = line.find(": ");
        line.starts_with("model name") && colon != std::string::npos) {
      processor = line.substr(colon + 2);
    }
  }
#if defined(__clang__)
  const std::string compiler = fmt::format("Clang {}", __clang_major__);
#elif defined(__GNUC__)
  const std::string compiler = fmt::format("GCC {}", __GNUC__);
#else
  const std::string compiler = "another compiler";
#endif
  return fmt::format("{}, {} hardware threads, built with {}", processor, std::thread::hardware_concurrency(),
                     compiler);
}

}  // namespace surefoot::bench
