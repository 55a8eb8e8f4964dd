#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>

#include "surefoot.h"
#include "surefoot/result.hpp"

// Errors, and the checks that every call from C begins with.
namespace surefoot::c {

/// Keeps the message for sf_last_error, and returns the code.
sf_status fail(sf_status code, const std::string& message);
sf_status fail_argument(const char* function, const char* problem);
sf_status fail_argument(const char* problem);
sf_status fail_null(const char* function, const char* arguments, std::size_t place);
sf_status fail_size(const char* function, std::size_t given, std::size_t least, std::size_t most);
sf_status fail_index(const char* function, std::size_t index, std::size_t count);

inline sf_status report(const Status& status, sf_status code) {
  return status ? SF_OK : fail(code, status.error().message);
}

/// When a struct grows, specialise this with the size that it first had.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<sf_input> = offsetof(sf_input, end_caps) + sizeof(sf_input::end_caps);
template <>
inline constexpr std::size_t first_size<sf_body> = offsetof(sf_body, more_abilities);
template <>
inline constexpr std::size_t first_size<sf_ability_kind> = offsetof(sf_ability_kind, family);
template <>
inline constexpr std::size_t first_size<sf_prediction> = offsetof(sf_prediction, spare_ticks);

template <class Struct>
concept Sized = requires(Struct one) {
  one.size + 1;
};

/// Checks the `size` member of a caller's struct. A null pointer is accepted.
template <class Pointer>
sf_status check_size(const char* function, Pointer pointer) {
  using Struct = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
  if constexpr (Sized<Struct>) {
    if (pointer != nullptr && (pointer->size < first_size<Struct> || pointer->size > sizeof(Struct))) {
      return fail_size(function, pointer->size, first_size<Struct>, sizeof(Struct));
    }
  }
  return SF_OK;
}

template <class... Pointers>
sf_status check_sizes(const char* function, Pointers... pointers) {
  sf_status status = SF_OK;
  ((status = status != SF_OK ? status : check_size(function, pointers)), ...);
  return status;
}

template <class... Pointers>
sf_status check_given(const char* function, const char* names, Pointers... pointers) {
  std::size_t place = 0;
  if (!((pointers != nullptr && (++place, true)) && ...)) {
    return fail_null(function, names, place);
  }
  return check_sizes(function, pointers...);
}

/// Copies a caller's struct, which may be an older and shorter version. Members that it lacks are zero.
template <Sized Struct>
Struct read(const Struct* given) {
  Struct whole{};
  if (given != nullptr) {
    std::memcpy(&whole, given, given->size);
  }
  return whole;
}

/// Fills in as much as the caller's struct has room for. A null pointer is ignored.
template <Sized Struct>
sf_status write(Struct* out, Struct whole) {
  if (out != nullptr) {
    whole.size = out->size;
    std::memcpy(out, &whole, whole.size);
  }
  return SF_OK;
}

inline sf_bool to_bool(bool value) { return value ? 1 : 0; }
inline std::uint32_t flag_if(bool value, std::uint32_t flag) { return value ? flag : 0; }
inline std::uint32_t count_of(std::size_t count) { return static_cast<std::uint32_t>(count); }

}  // namespace surefoot::c

#define SF_TRY(call)                                        \
  if (const sf_status failure = (call); failure != SF_OK) { \
    return failure;                                         \
  }
#ifdef SF_GENERATED_CALLER
// The JavaScript binding passes no null pointer and no wrong size, and its users never see the name of a C
// function. Leaving those checks and names out makes its download smaller.
#define SF_REQUIRE(...) static_cast<void>(0)
#define SF_OPTIONAL(...) static_cast<void>(0)
#define SF_ARGUMENT(condition, problem) SF_TRY((condition) ? SF_OK : ::surefoot::c::fail_argument(problem))
#else
/// Returns an error if a pointer is null, or points to a struct of an unknown size.
#define SF_REQUIRE(...) SF_TRY(::surefoot::c::check_given(__func__, #__VA_ARGS__, __VA_ARGS__))
/// The same for pointers that may be null.
#define SF_OPTIONAL(...) SF_TRY(::surefoot::c::check_sizes(__func__, __VA_ARGS__))
/// Returns an error unless the condition holds.
#define SF_ARGUMENT(condition, problem) \
  SF_TRY((condition) ? SF_OK : ::surefoot::c::fail_argument(__func__, problem))
#endif
