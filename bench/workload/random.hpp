#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace surefoot::workload {

/// Gives the same numbers with every standard library. The standard specifies its engines, but not its
/// distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_{seed} {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  template <class List>
  auto pick(const List& list) {
    return list[static_cast<std::size_t>(engine_() % list.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace surefoot::workload
