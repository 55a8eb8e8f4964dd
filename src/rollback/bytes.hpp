#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "surefoot/snapshot.hpp"

// What every stored format shares: little-endian numbers inside an envelope with a kind, a version, a length
// and a checksum. docs/reference/stored-formats.md has the layouts.
namespace surefoot::detail {

enum class Format : std::uint8_t { snapshot, movers, inputs, crowd, recording, nav_graph };

class Writer {
 public:
  void u8(std::size_t value) { whole(value, 1); }
  void u16(std::size_t value) { whole(value, 2); }
  void u32(std::size_t value) { whole(value, 4); }
  void u64(std::uint64_t value) { whole(value, 8); }
  void whole(std::uint64_t value, std::size_t width);
  /// Seven bits in each byte, from the lowest. The high bit says that another byte follows.
  void varint(std::uint64_t value);
  void f32(float value);
  void f64(double value);
  void vec3(Vec3 value);
  void pose(const Pose& value);
  void name(Name value) { u32(value.hash()); }
  void names(const NameSet& value);
  void text(std::string_view value);
  void append(ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  Bytes bytes;
};

/// Reads stored values. After its first failure it returns only zeros, so a caller can read everything and
/// test for an error once.
class Reader {
 public:
  Reader(Format format, ByteView payload, std::uint16_t version = 0)
      : format_{format}, version_{version}, rest_{payload} {}

  /// Whether release 0.1.0 wrote the data, which then has the first layout of its format.
  [[nodiscard]] bool is_version_1() const { return version_ == 1; }

  std::uint8_t u8() { return static_cast<std::uint8_t>(whole(1)); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(whole(2)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(whole(4)); }
  std::uint64_t u64() { return whole(8); }
  std::uint64_t whole(std::size_t width);
  std::uint64_t varint();
  float f32();
  double f64();
  Vec3 vec3();
  Pose pose();
  Name name() { return Name::from_hash(u32()); }
  NameSet names();
  std::string text();
  ByteView take(std::size_t count);

  /// Reads a byte, and fails if it is over `max`.
  std::uint8_t up_to(std::size_t max, const char* what);
  bool flag(const char* what) { return up_to(1, what) != 0; }
  /// Reads a count of items that take at least `item_size` bytes each. It fails if the count is over `max`,
  /// or if the items cannot fit in the remaining bytes. A corrupt count therefore never causes a large
  /// allocation.
  std::size_t count(std::size_t item_size, std::size_t max, const char* what);

  /// Records that the content is invalid. Only the first cause is kept.
  void fail(const std::string& cause);
  [[nodiscard]] bool ok() const { return error_.message.empty(); }
  [[nodiscard]] const Error& error() const { return error_; }
  /// Whether no bytes are left. It is also true after a failure.
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  /// Fails if any bytes are left, and returns `ok`.
  bool finish();

 private:
  Format format_;
  std::uint16_t version_;
  ByteView rest_;
  Error error_;
};

Bytes seal(Format format, ByteView payload);
/// Checks the envelope, and returns a reader of its payload. If the envelope is invalid, the reader has
/// already failed.
Reader open(Format format, ByteView bytes);

}  // namespace surefoot::detail
