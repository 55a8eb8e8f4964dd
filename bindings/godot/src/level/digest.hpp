#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace surefoot::godot {

/// A quick hash of plain values that have no padding.
template <class... Values>
std::uint64_t digest_of(std::uint64_t sum, const Values&... values) {
  const auto add = [&sum](const auto& value) {
    std::array<std::uint64_t, (sizeof value + 7) / 8> words{};
    std::memcpy(words.data(), &value, sizeof value);
    for (const std::uint64_t word : words) {
      sum = (sum ^ word) * 0x9e3779b97f4a7c15U + 1;
      sum ^= sum >> 32U;
    }
  };
  (add(values), ...);
  return sum;
}

}  // namespace surefoot::godot
