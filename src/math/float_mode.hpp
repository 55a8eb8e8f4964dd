#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace surefoot::detail {

/// Rounds to nearest, keeps denormals and masks traps while it lives, then restores the host's mode. Games
/// often flush denormals to zero, which would change our bits.
class StandardFloatMode {
 public:
  StandardFloatMode() : host_{read()} {
    if (standard(host_) != host_) [[unlikely]] {
      write(standard(host_));
    }
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode(StandardFloatMode&&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(StandardFloatMode&&) = delete;
  ~StandardFloatMode() {
    if (standard(host_) != host_) [[unlikely]] {
      write(host_);
    }
  }

 private:
#if defined(__SSE2__) || defined(_M_X64)
  using Word = unsigned;
  static Word read() { return _mm_getcsr(); }
  static void write(Word mode) { _mm_setcsr(mode); }
  static Word standard(Word mode) {
    constexpr Word status_flags = 0x3fU;
    constexpr Word traps_masked = 0x1f80U;
    return (mode & status_flags) | traps_masked;
  }
#elif defined(__aarch64__) && defined(__GNUC__)
  using Word = std::uint64_t;
  static Word read() {
    Word mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(Word mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
  static Word standard(Word mode) {
    constexpr Word flush_rounding_and_traps = 0x1c09f00U;
    return mode & ~flush_rounding_and_traps;
  }
#else
  // WebAssembly has one mode only.
  using Word = unsigned;
  static Word read() { return 0; }
  static void write(Word /*mode*/) {}
  static Word standard(Word mode) { return mode; }
#endif

  Word host_;
};

}  // namespace surefoot::detail
