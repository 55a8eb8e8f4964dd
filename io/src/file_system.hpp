#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot::io {

/// The text is UTF-8 on every platform.
inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string{text.begin(), text.end()};
}

inline std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace surefoot::io
