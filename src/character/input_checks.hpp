#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "character/kinematics.hpp"
#include "math/hints.hpp"
#include "surefoot/input.hpp"

// Tests on a whole Input. Each has one overload for each type of field, and follows `for_each_input_field`.
namespace surefoot::detail {
namespace input_checks {

constexpr std::size_t round_up(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

/// The size of a struct that has exactly the listed fields.
constexpr std::size_t listed_size() {
  std::size_t size = 0;
  for_each_input_field(
      [&size]<class T>(InputField<T> /*field*/) { size = round_up(size, alignof(T)) + sizeof(T); });
  return round_up(size, alignof(Input));
}
static_assert(listed_size() == sizeof(Input), "for_each_input_field must list every member of Input");

/// Sums the sizes of numbers, so that one comparison finds any number that is too large or is not finite.
struct Magnitude {
  double sum = 0;

  SUREFOOT_INLINE void add(double number) { sum += std::abs(number); }
  SUREFOOT_INLINE void add(Move move) { add(std::abs(move.right) + std::abs(move.forward)); }
  SUREFOOT_INLINE void add(Axis axis) { add(axis.value); }
  SUREFOOT_INLINE void add(const ButtonSet& /*buttons*/) {}
  SUREFOOT_INLINE void add(const Request& request) {
    if (request.target) [[unlikely]] {
      add_details(request);
    }
  }
  void add_details(const Request& request) {
    add(request.point);
    add(request.direction);
    add(Vec3{request.number, request.seconds, request.radius});
    const bool is_known =
        request.action <= Action::remove && request.stat <= Stat::jump_speed && request.blend <= Blend::add;
    sum += is_known ? 0 : std::numeric_limits<double>::infinity();
  }
  /// Each coordinate of a vector may reach the limit on its own.
  void add(Vec3 vector) { sum += usable(vector) ? 0 : std::numeric_limits<double>::infinity(); }
  void add(const RootMotion& motion) {
    add(motion.translation);
    add(Vec3{motion.yaw});
  }
  template <class T, std::size_t Count>
  SUREFOOT_INLINE void add(const std::array<T, Count>& items) {
    SUREFOOT_UNROLL
    for (const T& item : items) {
      add(item);
    }
  }
  template <class T>
  SUREFOOT_INLINE void add(const std::optional<T>& value) {
    if (value) {
      add(*value);
    }
  }
};

SUREFOOT_INLINE bool is_unset(double number) { return number == 0; }
SUREFOOT_INLINE bool is_unset(Move move) { return move == Move{}; }
SUREFOOT_INLINE bool is_unset(Axis axis) { return axis.value == 0; }
SUREFOOT_INLINE bool is_unset(const ButtonSet& buttons) { return buttons.empty(); }
SUREFOOT_INLINE bool is_unset(const Request& request) { return !request.target; }
template <class T>
SUREFOOT_INLINE bool is_unset(const std::optional<T>& value) {
  return !value;
}
template <class T, std::size_t Count>
SUREFOOT_INLINE bool is_unset(const std::array<T, Count>& items) {
  return std::all_of(items.begin(), items.end(), [](const T& item) { return is_unset(item); });
}

}  // namespace input_checks

/// Whether every number in the input is finite and within `largest_input`.
inline bool is_usable(const Input& input) {
  input_checks::Magnitude magnitude;
  for_each_input_field([&](auto field) { magnitude.add(input.*field.member); });
  return usable(magnitude.sum);
}

inline bool is_usable(const Request& request) {
  input_checks::Magnitude magnitude;
  magnitude.add_details(request);
  return usable(magnitude.sum);
}

/// The fields of an input that usually stay the same, and so are the best guess for the next tick.
inline Input held_part_of(const Input& input) {
  Input held;
  for_each_input_field([&](auto field) {
    if (field.role == InputRole::held) {
      held.*field.member = input.*field.member;
    }
  });
  return held;
}

/// Whether the input asks for nothing, other than perhaps setting the view.
inline bool is_idle(const Input& input) {
  bool idle = true;
  for_each_input_field([&](auto field) {
    idle = idle && (field.role == InputRole::view || input_checks::is_unset(input.*field.member));
  });
  return idle;
}

}  // namespace surefoot::detail
