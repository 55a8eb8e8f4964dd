#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "surefoot/snapshot.hpp"

namespace surefoot::fuzz {

inline void require(bool promise, const char* what) {
  if (!promise) {
    std::fprintf(stderr, "broken promise: %s\n", what);
    std::abort();
  }
}

/// With its length and checksum made right, as a forger would, so that the content is what gets tested.
inline Bytes resealed(ByteView given) {
  constexpr std::size_t envelope = 14;
  static const auto table = [] {
    std::array<std::uint32_t, 256> made{};
    for (std::uint32_t i = 0; i < made.size(); ++i) {
      made[i] = i;
      for (int bit = 0; bit < 8; ++bit) {
        made[i] = (made[i] >> 1U) ^ (0xedb88320U * (made[i] & 1U));
      }
    }
    return made;
  }();
  Bytes bytes(given.begin(), given.end());
  const auto put = [&](std::size_t at, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) {
      bytes[at + i] = static_cast<std::uint8_t>(value >> (8 * i));
    }
  };
  if (bytes.size() >= envelope) {
    put(6, bytes.size() - envelope);
    std::uint32_t sum = 0xffffffffU;
    for (const std::uint8_t byte : ByteView{bytes}.first(bytes.size() - 4)) {
      sum = table[(sum ^ byte) & 0xffU] ^ (sum >> 8U);
    }
    put(bytes.size() - 4, ~sum);
  }
  return bytes;
}

template <class T>
bool accepted(const Result<T>& result) {
  require(result || !result.error().message.empty(), "a refusal names its cause");
  return static_cast<bool>(result);
}

}  // namespace surefoot::fuzz
