#include <fmt/core.h>

#include <array>
#include <atomic>
#include <fstream>
#include <random>

#include "file_system.hpp"
#include "surefoot/io/files.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

/// The paths of the current temporary files, in a form that a signal handler may read. Taking a path out of
/// its slot transfers its ownership. If all slots are in use, further files are not listed.
std::array<std::atomic<const fs::path*>, 64> draft_paths;

/// Keeps a path in `draft_paths` for as long as it lives.
class ListedPath {
 public:
  explicit ListedPath(const fs::path& path) : path_{std::make_unique<const fs::path>(path)} {
    for (std::atomic<const fs::path*>& slot : draft_paths) {
      if (const fs::path* empty = nullptr; slot.compare_exchange_strong(empty, path_.get())) {
        slot_ = &slot;
        return;
      }
    }
  }
  ListedPath(const ListedPath&) = delete;
  ListedPath& operator=(const ListedPath&) = delete;
  ~ListedPath() {
    if (const fs::path* own = path_.get();
        slot_ != nullptr && !slot_->compare_exchange_strong(own, nullptr)) {
      static_cast<void>(path_.release());  // A signal handler on another thread may be reading it.
    }
  }

 private:
  std::unique_ptr<const fs::path> path_;
  std::atomic<const fs::path*>* slot_ = nullptr;
};

Error cannot_write(const std::string& path, const std::string& cause) {
  return {path + ": cannot be written: " + cause};
}

}  // namespace

void remove_unfinished_files() {
  for (std::atomic<const fs::path*>& slot : draft_paths) {
    if (const fs::path* path = slot.exchange(nullptr)) {
      std::error_code error;
      fs::remove(*path, error);
    }
  }
}

struct OutputFile::Draft {
  std::string name;
  fs::path target;
  /// Empty for a device or a pipe, which must be written to, not replaced.
  fs::path path;
  std::ofstream stream;
  std::string problem;
  std::unique_ptr<ListedPath> listing;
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
    draft->listing = std::make_unique<ListedPath>(draft->path);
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
