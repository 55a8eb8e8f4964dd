#include "surefoot/io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

fs::path to_path(std::string_view text) { return std::u8string{text.begin(), text.end()}; }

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
    const auto match = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
      return lower_case(name) == lower_case(to_text(step));
    });
    if (match == names.end()) {
      fail("{}: no such file{}", path, suggestion(to_text(step), names));
    }
    found /= to_path(*match);
  }
  return found;
}

std::string last_system_error() { return std::generic_category().message(errno); }

Error cannot_write(const std::string& path, const std::string& cause) {
  return {path + ": cannot be written: " + cause};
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
  const auto file = files_.find(memory_key(path));
  if (file == files_.end()) {
    return Error{path + ": no such file"};
  }
  return file->second;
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

struct OutputFile::Draft {
  std::string name;
  fs::path target;
  /// Empty for a device or a pipe, which must be written to, not replaced.
  fs::path path;
  std::ofstream stream;
  std::string problem;
};

OutputFile::OutputFile(std::unique_ptr<Draft> draft) : draft_{std::move(draft)} {}
OutputFile::OutputFile(OutputFile&& other) noexcept = default;

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
  std::swap(draft_, other.draft_);
  return *this;
}

OutputFile::~OutputFile() {
  if (draft_ && !draft_->path.empty()) {
    std::error_code error;
    draft_->stream.close();
    fs::remove(draft_->path, error);
  }
}

Result<OutputFile> OutputFile::create(const std::string& path) {
  auto draft = std::make_unique<Draft>(Draft{path, to_path(path)});
  std::error_code error;
  fs::path& target = draft->target;
  if (fs::is_regular_file(target, error) || !fs::exists(target, error)) {
    if (fs::is_symlink(target, error) && fs::exists(target, error)) {
      target = fs::canonical(target, error);
    }
    fs::create_directories(target.parent_path(), error);
    draft->path = target.parent_path() / fmt::format(".surefoot-{:08x}.tmp", std::random_device{}());
  }
  draft->stream.open(draft->path.empty() ? target : draft->path, std::ios::binary);
  if (!draft->stream) {
    return cannot_write(path, last_system_error());
  }
  return OutputFile{std::move(draft)};
}

void OutputFile::write(std::string_view bytes) {
  if (!draft_->stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())) &&
      draft_->problem.empty()) {
    draft_->problem = last_system_error();
  }
}

Status OutputFile::commit() {
  draft_->stream.close();
  if (draft_->stream.fail()) {
    return cannot_write(draft_->name, draft_->problem.empty() ? last_system_error() : draft_->problem);
  }
  std::error_code error;
  if (!draft_->path.empty()) {
    fs::rename(draft_->path, draft_->target, error);
  }
  return error ? cannot_write(draft_->name, error.message()) : Status{};
}

Status write_file(const std::string& path, std::string_view bytes) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) {
    return file.error();
  }
  file->write(bytes);
  return file->commit();
}

}  // namespace surefoot::io
