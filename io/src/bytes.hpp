#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "text/bad_input.hpp"

namespace surefoot::io {

/// Returns `size` bytes from `offset`. If they are out of range, it throws BadInput with a message that names
/// `what`.
inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size,
                              std::string_view what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    fail("{} needs {} bytes from byte {}, but there are only {}: the file is truncated or inconsistent", what,
         size, offset, bytes.size());
  }
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

/// Loads a little-endian value. Every supported platform is little-endian.
template <class T>
T load(std::string_view bytes, std::uint64_t offset) {
  T value;
  std::memcpy(&value, slice(bytes, offset, sizeof(T), "a value").data(), sizeof(T));
  return value;
}

}  // namespace surefoot::io
