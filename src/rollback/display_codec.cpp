// The stored form of a display state. One function, `transfer`, lists its layout for both writing and
// reading.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "character/compiled.hpp"
#include "surefoot/display.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {
namespace {

constexpr unsigned display_version = 1;
/// The version, the tick, the flags and the counts alone take this many bytes.
constexpr std::size_t min_display_bytes = 4;

/// Up to 32 bytes, written or read a few bits at a time. Each call stores its argument, or replaces it with
/// what was stored.
class BitStream {
 public:
  BitStream() = default;
  explicit BitStream(ByteView stored) : is_reading_{true} {
    std::copy(stored.begin(), stored.end(), bytes_.begin());
  }

  [[nodiscard]] bool is_reading() const { return is_reading_; }
  [[nodiscard]] std::size_t used_bytes() const { return (std::min(position_, capacity) + 7) / 8; }
  [[nodiscard]] Bytes bytes() const { return {bytes_.data(), bytes_.data() + used_bytes()}; }

  template <class T>
  void bits(T& value, unsigned count) {
    const auto given = static_cast<std::uint64_t>(value);
    std::uint64_t stored = 0;
    for (unsigned i = 0; i < count; ++i, ++position_) {
      if (position_ < capacity) {
        std::uint8_t& byte = bytes_[position_ / 8];
        byte |= static_cast<std::uint8_t>(is_reading_ ? 0 : (given >> i & 1U) << (position_ % 8));
        stored |= std::uint64_t{(byte >> (position_ % 8)) & 1U} << i;
      }
    }
    value = is_reading_ ? static_cast<T>(stored) : value;
  }

  /// A number in steps, as a signed integer of `count` bits. One that is too large is clamped.
  void number(double& value, double step, unsigned count) {
    const auto bias = static_cast<double>(detail::bit(count - 1));
    const double steps = is_finite(value) ? std::floor(value / step + 0.5) : 0;
    auto code = static_cast<std::uint64_t>(std::clamp(steps + bias, 0.0, 2 * bias - 1));
    bits(code, count);
    value = (static_cast<double>(code) - bias) * step;
  }

  void angle(double& degrees, unsigned count) {
    const double step = 360 / static_cast<double>(detail::bit(count));
    degrees = degrees > 180 - step / 2 ? -180 : degrees;
    number(degrees, step, count);
  }

  /// A part that is stored only if it is needed and has room. Returns whether it is stored.
  template <class Transfer>
  bool optional(bool is_needed, Transfer transfer) {
    const BitStream before = *this;
    bits(is_needed, 1);
    if (is_needed) {
      transfer();
    }
    if (!is_reading_ && position_ > capacity) {
      *this = before;
      ++position_;
      return false;
    }
    return is_needed;
  }

  /// A number that takes one bit when it is 0.
  void sparse(double& value, double step, unsigned count) {
    optional(std::abs(value) >= step / 2, [&] { number(value, step, count); });
  }

  /// An integer that is usually 0, and seldom over 31.
  void integer(int& value) {
    optional(value != 0, [&] {
      bool is_small = value >= 0 && value < 32;
      bits(is_small, 1);
      auto code = static_cast<std::uint32_t>(value);
      bits(code, is_small ? 5 : 32);
      value = static_cast<int>(code);
    });
  }

 private:
  static constexpr std::size_t capacity = 8 * max_display_bytes;

  std::array<std::uint8_t, max_display_bytes> bytes_{};
  std::size_t position_ = 0;
  bool is_reading_ = false;
};

/// A unit vector, which takes one bit if it points along +Y.
void transfer_direction(BitStream& stream, Vec3& direction) {
  constexpr double rounding = 1e-4;
  const Vec3 given = std::exchange(direction, {0, 1, 0});
  stream.optional(length(given - direction) > rounding, [&] {
    double heading = atan2_degrees(given.x, given.z);
    double tilt = atan2_degrees(std::sqrt(given.x * given.x + given.z * given.z), given.y) - 90;
    stream.angle(heading, 11);
    stream.number(tilt, 90.0 / 511, 10);
    const SinCos around = sin_cos_degrees(heading);
    const SinCos down = sin_cos_degrees(tilt + 90);
    direction = {down.sin * around.sin, down.cos, down.sin * around.cos};
  });
}

/// Lengths are stored in a unit that suits the character's size. It is a power of two, and is stored too, so
/// that a reader with the settings of another size gets the right lengths.
double transfer_unit(BitStream& stream, double standing_height) {
  double exponent = std::ilogb(standing_height);
  const bool is_stored = stream.optional(exponent != 0, [&] { stream.number(exponent, 1, 4); });
  return is_stored ? std::ldexp(1.0, static_cast<int>(exponent)) : 1;
}

void transfer_place(BitStream& stream, DisplayState& display, double unit) {
  stream.optional(display.mover != no_collider, [&] {
    constexpr unsigned short_id_bits = 10;
    bool is_short = display.mover < detail::bit(short_id_bits);
    stream.bits(is_short, 1);
    stream.bits(display.mover, is_short ? short_id_bits : 32);
  });
  // The three coordinates share a width, of 1 to 32 bits.
  const double step = 0.001 * std::min(unit, 1.0);
  Vec3& position = display.position;
  const double largest =
      std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) / step + 1;
  auto width =
      static_cast<unsigned>(std::bit_width(static_cast<std::uint32_t>(largest < 2e9 ? largest : 2e9)));
  stream.bits(width, 5);
  for (double* coordinate : {&position.x, &position.y, &position.z}) {
    stream.number(*coordinate, step, width + 1);
  }
  stream.angle(display.yaw, 12);
  stream.number(display.animator.pitch, 90.0 / 127, 8);
  transfer_direction(stream, display.up);
  stream.optional(display.floor != Vec3{}, [&] { transfer_direction(stream, display.floor); });
}

void transfer_abilities(BitStream& stream, AbilityMask& active, std::size_t count) {
  const auto width = static_cast<unsigned>(std::bit_width(std::max<std::size_t>(count, 1) - 1));
  for (AbilityMask left = stream.is_reading() ? 0 : active;; left &= left - 1) {
    AbilityId id = left != 0 ? detail::highest(left) : AbilityId{0};
    if (!stream.optional(left != 0, [&] { stream.bits(id, width); })) {
      return;
    }
    active |= detail::bit(id);
  }
}

/// The parts are in order of falling importance, because the last ones are dropped if there is no room.
void transfer(BitStream& stream, DisplayState& display, const Blueprint& blueprint) {
  const double standing = full_height(blueprint.compiled().core.under(0).motor.hull);
  Animator& animator = display.animator;
  DisplayState::Counts& counts = display.counts;
  stream.bits(display.tick, 16);
  for (bool* flag : {&display.grounded, &display.solid, &display.invulnerable, &animator.moving}) {
    stream.bits(*flag, 1);
  }
  for (std::uint8_t* count :
       {&counts.jumps, &counts.landings, &counts.teleports, &counts.respawns, &counts.ability_changes}) {
    stream.bits(*count, 2);
  }
  const double unit = transfer_unit(stream, standing);
  const double length_step = unit / 128;
  transfer_place(stream, display, unit);
  stream.number(display.height, length_step, 10);
  display.height =
      std::abs(display.height - standing) < length_step ? standing : std::max(display.height, length_step);
  stream.integer(animator.state);
  stream.integer(animator.ability_index);
  stream.sparse(animator.speed, unit / 16, 13);
  stream.sparse(animator.forward, 1.0 / 32, 9);
  stream.sparse(animator.sideways, 1.0 / 32, 9);
  stream.integer(animator.enter_status);
  stream.integer(animator.ability_int_data);
  stream.sparse(animator.ability_float_data, 1.0 / 128, 15);
  stream.sparse(animator.height, 1.0 / 8, 7);
  stream.optional(display.hand.has_value(), [&] {
    Vec3& hand = display.hand ? *display.hand : display.hand.emplace();
    for (double* coordinate : {&hand.x, &hand.y, &hand.z}) {
      stream.number(*coordinate, length_step, 10);
    }
  });
  stream.sparse(display.landing_speed, unit / 2, 8);
  transfer_abilities(stream, display.active, blueprint.abilities().size());
  if (blueprint.compiled().core.under(0).motor.hull.length > 0) {
    stream.sparse(display.body_pitch, limits::max_body_pitch / 128, 8);
  }
}

Error display_error(const std::string& cause) { return {"cannot read the display state: " + cause}; }

}  // namespace

Bytes write_display(const DisplayState& display, const Blueprint& blueprint) {
  BitStream stream;
  unsigned version = display_version;
  stream.bits(version, 2);
  DisplayState copy = display;
  transfer(stream, copy, blueprint);
  return stream.bytes();
}

Result<DisplayState> read_display(ByteView bytes, const Blueprint& blueprint, std::uint32_t near_tick) {
  if (bytes.size() < min_display_bytes || bytes.size() > max_display_bytes) {
    return display_error("it has " + std::to_string(bytes.size()) + " bytes, and must have from 4 to 32");
  }
  BitStream stream{bytes};
  unsigned version = 0;
  stream.bits(version, 2);
  if (version != display_version) {
    return display_error("its version is " + std::to_string(version) + ", and this release reads version 1");
  }
  DisplayState display;
  transfer(stream, display, blueprint);
  if (stream.used_bytes() != bytes.size()) {
    return display_error("it is truncated, has bytes left over, or is of a character with other settings");
  }
  if ((display.active & ~detail::first_bits(blueprint.abilities().size())) != 0) {
    return display_error("it has a running ability that this character does not have");
  }
  const auto ahead = static_cast<std::int16_t>(display.tick - near_tick);
  display.tick = ahead < 0 && near_tick < static_cast<std::uint32_t>(-ahead)
                     ? display.tick
                     : near_tick + static_cast<std::uint32_t>(ahead);
  return display;
}

}  // namespace surefoot
