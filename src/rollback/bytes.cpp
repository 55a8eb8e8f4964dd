#include "rollback/bytes.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace surefoot::detail {
namespace {

struct FormatInfo {
  std::string_view magic;
  const char* noun;
  /// The version that is written. Every version from 1 up to this one can be read.
  std::uint16_t version;
};

constexpr std::array<FormatInfo, 6> formats{{
    {"SFCH", "character snapshot", 2},
    {"SFMV", "mover snapshot", 1},
    {"SFIN", "run of inputs", 2},
    {"SFCR", "crowd snapshot", 2},
    {"SFRC", "recording", 2},
    {"SFNV", "navigation graph", 1},
}};

constexpr std::size_t magic_size = 4;
constexpr std::size_t header_size = magic_size + 2 + 4;
constexpr std::size_t checksum_size = 4;
constexpr std::size_t max_text_length = 0xffff;

const FormatInfo& info(Format format) { return formats[static_cast<std::size_t>(format)]; }

/// The CRC-32 of zip and PNG.
std::uint32_t checksum(ByteView bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> made{};
    for (std::uint32_t i = 0; i < made.size(); ++i) {
      made[i] = i;
      for (int round = 0; round < 8; ++round) {
        made[i] = (made[i] >> 1U) ^ ((made[i] & 1U) != 0 ? 0xedb88320U : 0);
      }
    }
    return made;
  }();
  std::uint32_t sum = 0xffffffffU;
  for (const std::uint8_t byte : bytes) {
    sum = table[(sum ^ byte) & 0xffU] ^ (sum >> 8U);
  }
  return ~sum;
}

bool begins_like(ByteView bytes, std::string_view magic) {
  const ByteView start = bytes.first(std::min(bytes.size(), magic_size));
  return std::equal(start.begin(), start.end(), magic.begin());
}

/// Describes what is wrong with the envelope. The result is empty if nothing is.
std::string envelope_fault(Format format, ByteView bytes) {
  const FormatInfo& wanted = info(format);
  if (bytes.empty()) {
    return "it is empty";
  }
  if (!begins_like(bytes, wanted.magic)) {
    for (const FormatInfo& other : formats) {
      if (bytes.size() >= magic_size && begins_like(bytes, other.magic)) {
        return std::string{"it is a "} + other.noun;
      }
    }
    return "it does not begin with " + std::string{wanted.magic} + ", so it is some other kind of data";
  }
  const std::string size = std::to_string(bytes.size());
  if (bytes.size() < header_size) {
    return "it is truncated: " + size + " bytes are less than a header";
  }
  Reader header{format, bytes.subspan(magic_size)};
  if (const std::uint16_t version = header.u16(); version == 0 || version > wanted.version) {
    return "it has version " + std::to_string(version) + ", and this release reads up to version " +
           std::to_string(wanted.version);
  }
  const std::uint64_t whole = std::uint64_t{header.u32()} + header_size + checksum_size;
  if (bytes.size() != whole) {
    return (bytes.size() < whole ? "it is truncated: it has " : "it is too long: it has ") + size +
           " bytes, and its header says " + std::to_string(whole);
  }
  if (Reader{format, bytes.last(checksum_size)}.u32() !=
      checksum(bytes.first(bytes.size() - checksum_size))) {
    return "it is corrupt: its checksum does not match";
  }
  return {};
}

}  // namespace

void Writer::whole(std::uint64_t value, std::size_t width) {
  for (std::size_t i = 0; i < width; ++i) {
    bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
  }
}

void Writer::f32(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  u32(bits);
}

void Writer::f64(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  u64(bits);
}

void Writer::vec3(Vec3 value) {
  for (const double part : {value.x, value.y, value.z}) {
    f64(part);
  }
}

void Writer::pose(const Pose& value) {
  vec3(value.position);
  vec3({value.rotation.x, value.rotation.y, value.rotation.z});
  f64(value.rotation.w);
}

void Writer::varint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) {
    whole(value | 0x80U, 1);
  }
  whole(value, 1);
}

void Writer::names(const NameSet& value) {
  u8(static_cast<std::size_t>(value.end() - value.begin()));
  for (const Name one : value) {
    name(one);
  }
}

void Writer::text(std::string_view value) {
  value = value.substr(0, max_text_length);
  u16(value.size());
  bytes.insert(bytes.end(), value.begin(), value.end());
}

ByteView Reader::take(std::size_t count) {
  if (count > rest_.size()) {
    fail("its content ends too soon");
    return {};
  }
  const ByteView taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

std::uint64_t Reader::whole(std::size_t width) {
  std::uint64_t value = 0;
  std::size_t shift = 0;
  for (const std::uint64_t byte : take(width)) {
    value |= byte << shift;
    shift += 8;
  }
  return value;
}

std::uint64_t Reader::varint() {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = u8();
    value |= (byte & 0x7fU) << shift;
    if (byte < 0x80) {
      return value;
    }
  }
  fail("a number has too many digits");
  return 0;
}

float Reader::f32() {
  const std::uint32_t bits = u32();
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

double Reader::f64() {
  const std::uint64_t bits = u64();
  double value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// Braces are evaluated from left to right.
Vec3 Reader::vec3() { return {f64(), f64(), f64()}; }
Pose Reader::pose() { return {vec3(), {f64(), f64(), f64(), f64()}}; }

NameSet Reader::names() {
  NameSet set;
  for (std::size_t left = up_to(NameSet::capacity, "a count of names"); left > 0; --left) {
    static_cast<void>(set.insert(name()));
  }
  return set;
}

std::string Reader::text() {
  const ByteView letters = take(u16());
  if (std::any_of(letters.begin(), letters.end(), [](std::uint8_t letter) { return letter < ' '; })) {
    fail("a name has a control character in it");
    return {};
  }
  return {letters.begin(), letters.end()};
}

std::uint8_t Reader::up_to(std::size_t max, const char* what) {
  const std::uint8_t value = u8();
  if (value > max) {
    fail(std::string{what} + " is " + std::to_string(value) + ", and the most is " + std::to_string(max));
    return 0;
  }
  return value;
}

std::size_t Reader::count(std::size_t item_size, std::size_t max, const char* what) {
  const std::size_t value = u32();
  if (value > max || value > rest_.size() / item_size) {
    fail("it claims " + std::to_string(value) + ' ' + what +
         (value > max ? ", and the limit is " + std::to_string(max) : ", which are more than it holds"));
    return 0;
  }
  return value;
}

void Reader::fail(const std::string& cause) {
  if (ok()) {
    error_.message = std::string{"cannot read the "} + info(format_).noun + ": " + cause;
  }
  rest_ = {};
}

bool Reader::finish() {
  if (!rest_.empty()) {
    fail(std::to_string(rest_.size()) + " bytes are left over at its end");
  }
  return ok();
}

Bytes seal(Format format, ByteView payload) {
  const FormatInfo& kind = info(format);
  Writer out;
  out.bytes.reserve(header_size + payload.size() + checksum_size);
  for (const char letter : kind.magic) {
    out.u8(static_cast<std::size_t>(letter));
  }
  out.u16(kind.version);
  out.u32(payload.size());
  out.append(payload);
  out.u32(checksum(out.bytes));
  return std::move(out.bytes);
}

Reader open(Format format, ByteView bytes) {
  if (const std::string fault = envelope_fault(format, bytes); !fault.empty()) {
    Reader failed{format, {}};
    failed.fail(fault);
    return failed;
  }
  return {format, bytes.subspan(header_size, bytes.size() - header_size - checksum_size),
          Reader{format, bytes.subspan(magic_size)}.u16()};
}

}  // namespace surefoot::detail
