#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "surefoot/io/level.hpp"
#include "surefoot/probe.hpp"

namespace surefoot::io {
// The library has a `must` of its own, which the linker must not take for this one.
inline namespace support {

/// The value. An error ends the test with its message.
template <class T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error{result.error().message};
  }
  return *std::move(result);
}

inline std::string bytes_of(const std::string& path) { return must(DiskFiles{}.read(path)); }

inline Result<Level> level_from(const std::string& name, std::string bytes,
                                const LevelOptions& options = {}) {
  return load_level(name, options, MemoryFiles{}.add(name, std::move(bytes)));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  if (text.find(from) == std::string::npos) {
    throw std::runtime_error{"there is no " + from};
  }
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline testing::AssertionResult has_all(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
    }
  }
  return testing::AssertionSuccess();
}

template <class T>
testing::AssertionResult refused(const Result<T>& result, const std::vector<std::string>& parts) {
  return result ? testing::AssertionFailure() << "it was accepted, and not refused with " << parts.back()
                : has_all(result.error().message, parts);
}

inline testing::AssertionResult near(Vec3 found, Vec3 wanted, double tolerance = 1e-5) {
  if (length(found - wanted) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it is (" << found.x << ", " << found.y << ", " << found.z << ")";
}

inline testing::AssertionResult spans(const Level& level, Vec3 min, Vec3 max, double tolerance = 1e-5) {
  const Bounds box = solid_bounds(level).value_or(Bounds{});
  return near(box.min, min, tolerance) ? near(box.max, max, tolerance) : near(box.min, min, tolerance);
}

inline const Part& part_where(const Level& level, std::string Part::*member, const std::string& text) {
  const auto found = std::find_if(level.parts.begin(), level.parts.end(),
                                  [&](const Part& part) { return part.*member == text; });
  return level.parts.at(found - level.parts.begin());
}

inline std::optional<Hit> hit_below(const Level& level, Vec3 from) {
  const World world = must(build_world(level));
  return Probe{world, from}.ray(from, {0, -30, 0});
}

inline double height_at(const Level& level, double x, double z) {
  return hit_below(level, {x, 20, z}).value().point.y;
}

inline double area_of(const Level& level) {
  double area = 0;
  for (const auto& [a, b, c] : solid_triangles(level)) {
    area += length(cross(b - a, c - a)) / 2;
  }
  return area;
}

/// Of closed solids whose faces look outward. One that is inside out counts against it.
inline double volume_of(const Level& level) {
  double volume = 0;
  for (const auto& [a, b, c] : solid_triangles(level)) {
    volume += dot(a, cross(b, c)) / 6;
  }
  return volume;
}

}  // namespace support
}  // namespace surefoot::io
