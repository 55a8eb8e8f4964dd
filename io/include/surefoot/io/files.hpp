#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "surefoot/result.hpp"

namespace surefoot::io {

/// The newest `version` of settings files, scenes, scenarios, traces and `info --json`.
inline constexpr int format_version = 1;

/// The largest file that is read, or unpacked from an archive (bytes).
inline constexpr std::size_t max_file_bytes = 2'000'000'000;

/// Where the readers get their bytes. Paths are UTF-8.
class FileSource {
 public:
  FileSource() = default;
  FileSource(const FileSource&) = default;
  FileSource(FileSource&&) = default;
  FileSource& operator=(const FileSource&) = default;
  FileSource& operator=(FileSource&&) = default;
  virtual ~FileSource() = default;

  /// The whole file, or an error that names it.
  [[nodiscard]] virtual Result<std::string> read(const std::string& path) const = 0;
};

/// The file system. As on Windows, a path may have backslashes and be in the wrong case.
class DiskFiles final : public FileSource {
 public:
  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
};

/// Files held in memory, such as those dropped on a web page.
class MemoryFiles final : public FileSource {
 public:
  MemoryFiles& add(std::string_view path, std::string bytes);
  [[nodiscard]] Result<std::string> read(const std::string& path) const override;

 private:
  std::map<std::string, std::string> files_;
};

/// Resolves a path that the file `referrer` contains. A relative path is relative to the referrer's folder.
std::string path_beside(std::string_view referrer, std::string_view path);

/// The path's extension, in lower case and without the dot.
std::string extension_of(std::string_view path);

/// Returns `path` relative to the referrer's folder. This is the inverse of `path_beside`.
std::string path_from(std::string_view referrer, std::string_view path);

/// A file that is written atomically: it appears complete on `commit`, or not at all. Missing folders are
/// created.
class OutputFile {
 public:
  static Result<OutputFile> create(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(const OutputFile&) = delete;
  OutputFile& operator=(OutputFile&& other) noexcept;
  ~OutputFile();

  /// A failure is reported by `commit`.
  void write(std::string_view bytes);
  Status commit();

 private:
  struct Draft;
  explicit OutputFile(std::unique_ptr<Draft> draft);

  std::unique_ptr<Draft> draft_;
};

/// Removes the temporary file of every uncommitted OutputFile. It neither locks nor allocates, so the handler
/// of a fatal signal can call it.
void remove_unfinished_files();

/// Writes a whole file atomically, as OutputFile does.
Status write_file(const std::string& path, std::string_view bytes);

}  // namespace surefoot::io
