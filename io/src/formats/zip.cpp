#include <zip.h>

#include <memory>

#include "surefoot/io/decoders.hpp"
#include "surefoot/io/files.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  Archive archive{source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error),
                  zip_discard};
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!archive) {
    zip_source_free(source);
    fail("it is not a zip archive, or is truncated ({})", cause);
  }
  return archive;
}

/// The buffer grows as data is decompressed, because the stated size may be wrong.
std::string unpack(const Archive& archive, const zip_stat_t& entry) {
  if (entry.size > max_file_bytes) {
    fail("it unpacks to {} bytes, and the limit is {}", entry.size, max_file_bytes);
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{
      zip_fopen_index(archive.get(), entry.index, 0), zip_fclose};
  if (!file) {
    fail("it cannot be unpacked ({})", zip_strerror(archive.get()));
  }
  std::string bytes;
  std::string block(1U << 16U, '\0');
  while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
    if (count < 0 || bytes.size() + count > entry.size) {
      fail("it is damaged ({})", count < 0 ? zip_file_strerror(file.get()) : "longer than its stated size");
    }
    bytes.append(block, 0, static_cast<std::size_t>(count));
  }
  return bytes;
}

}  // namespace

Result<std::vector<std::string>> zip_entries(std::string_view bytes) {
  return guarded([&] {
    const Archive archive = open_archive(bytes);
    std::vector<std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
      if (const char* name = zip_get_name(archive.get(), index, 0)) {
        names.emplace_back(name);
      }
    }
    return names;
  });
}

Result<std::string> zip_unpack(std::string_view bytes, const std::string& name) {
  return guarded([&] {
    const Archive archive = open_archive(bytes);
    zip_stat_t entry;
    if (zip_stat(archive.get(), name.c_str(), 0, &entry) != 0) {
      fail("it cannot be unpacked ({})", zip_strerror(archive.get()));
    }
    return unpack(archive, entry);
  });
}

}  // namespace surefoot::io
