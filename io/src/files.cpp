#include "surefoot/io/files.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>

#include "file_system.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

std::string to_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string with_slashes(std::string_view path) {
  std::string text{path};
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

std::string memory_key(std::string_view path) {
  return lower_case(to_text(to_path(with_slashes(path)).lexically_normal()));
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry{folder.empty() ? "." : folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(to_text(entry->path().filename()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Finds `wanted` among `names`, ignoring case. A path from a file that was not saved as UTF-8 has lost its
/// accented letters, so it matches only if exactly one name fits the remaining letters.
std::optional<std::string> matching_name(const std::string& wanted, std::vector<std::string> names) {
  const bool damaged = has_lost_letters(wanted);
  const auto key = damaged ? ascii_outline : lower_case;
  std::erase_if(names, [&](const std::string& name) { return key(name) != key(wanted); });
  if (damaged && names.size() > 1) {
    fail("{}: this could be {}; save the file that names it as UTF-8", wanted, joined(names, " or "));
  }
  return names.empty() ? std::nullopt : std::optional{names[0]};
}

/// The file that the path would open on Windows.
fs::path find_file(const std::string& path) {
  std::error_code error;
  if (fs::exists(to_path(path), error)) {
    return to_path(path);
  }
  fs::path found;
  for (const fs::path& step : to_path(with_slashes(path))) {
    if (fs::exists(found / step, error)) {
      found /= step;
      continue;
    }
    const std::vector<std::string> names = names_in(found);
    const std::optional<std::string> match = matching_name(to_text(step), names);
    if (!match) {
      fail("{}: no such file{}", path, suggestion(excerpt(to_text(step)), names));
    }
    found /= to_path(*match);
  }
  return found;
}

}  // namespace

Result<std::string> DiskFiles::read(const std::string& path) const {
  return guarded([&] {
    const fs::path file = find_file(path);
    std::error_code error;
    if (!fs::is_regular_file(file, error)) {
      fail("{}: is {}", path, fs::is_directory(file, error) ? "a folder, not a file" : "not a regular file");
    }
    const std::uintmax_t size = fs::file_size(file, error);
    if (size > max_file_bytes) {
      fail("{}: has {} bytes, and the limit is {}", path, size, max_file_bytes);
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::ifstream stream{file, std::ios::binary};
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
      fail("{}: cannot be read: {}", path, last_system_error());
    }
    return bytes;
  });
}

MemoryFiles& MemoryFiles::add(std::string_view path, std::string bytes) {
  files_[memory_key(path)] = std::move(bytes);
  return *this;
}

Result<std::string> MemoryFiles::read(const std::string& path) const {
  return guarded([&] {
    if (const auto file = files_.find(memory_key(path)); file != files_.end()) {
      return file->second;
    }
    std::vector<std::string> names;
    for (const auto& file : files_) {
      names.push_back(file.first);
    }
    const std::optional<std::string> match = matching_name(memory_key(path), std::move(names));
    if (!match) {
      fail("{}: no such file", path);
    }
    return files_.at(*match);
  });
}

std::string path_beside(std::string_view referrer, std::string_view path) {
  return to_text(to_path(with_slashes(referrer)).parent_path() / to_path(with_slashes(path)));
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot == std::string_view::npos || path[dot] != '.' ? "" : lower_case(path.substr(dot + 1));
}

std::string path_from(std::string_view referrer, std::string_view path) {
  std::error_code error;
  const fs::path target = fs::absolute(to_path(with_slashes(path)), error);
  const fs::path folder = fs::absolute(to_path(with_slashes(referrer)), error).parent_path();
  return to_text(fs::proximate(target.parent_path(), folder, error)
                     .append(target.filename().native())
                     .lexically_normal());
}

}  // namespace surefoot::io
