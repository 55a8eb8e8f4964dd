#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <stdexcept>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"

namespace surefoot::room_soak {

/// Random draws that are the same with every standard library. Make one draw in each statement, or list the
/// draws in braces: the order of a function's arguments and of an operator's operands differs between
/// compilers.
class Dice {
 public:
  /// Each stream of a seed is independent of the others.
  Dice(std::uint64_t seed, std::uint64_t stream) : engine_{seed * 0x9e3779b97f4a7c15U + stream} {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  /// Each order of magnitude is as likely as any other.
  double magnitude(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }
  template <class T>
  T one_of(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }
  Vec3 within(Vec3 low, Vec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }
  Vec3 direction() { return normalized(within({-1, -1, -1}, {1, 1, 1})); }
  /// A direction of a length between the two.
  Vec3 vector(double shortest, double longest) {
    const Vec3 way = direction();
    return way * magnitude(shortest, longest);
  }
  Quat rotation(double max_degrees) {
    const Vec3 axis = direction();
    return rotation_about(axis, between(0, max_degrees));
  }

 private:
  std::mt19937_64 engine_;
};

inline void require(const Status& status) {
  if (!status) {
    throw std::runtime_error{status.error().message};
  }
}

template <class T>
T require(Result<T> result) {
  require(result ? Status{} : result.error());
  return *std::move(result);
}

}  // namespace surefoot::room_soak
