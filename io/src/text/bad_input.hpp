#pragma once

#include <fmt/core.h>

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "surefoot/result.hpp"

namespace surefoot::io {

/// An internal exception. Every public function converts it to an Error, with `guarded`.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw BadInput{fmt::format(format, std::forward<Args>(args)...)};
}

template <class T>
T must(Result<T> result) {
  if (!result) {
    throw BadInput{result.error().message};
  }
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) {
    throw BadInput{status.error().message};
  }
}

/// Puts `place` before a message. What came from code has no place, and its message stands alone.
[[noreturn]] inline void fail_at(std::string_view place, std::string_view message) {
  fail("{}{}{}", place, place.empty() ? "" : ": ", message);
}

/// Runs `work`, and prefixes `place` to the message of any BadInput that it throws.
template <class Work>
auto within(std::string_view place, Work work) {
  try {
    return work();
  } catch (const BadInput& problem) {
    fail_at(place, problem.what());
  }
}

template <class Work>
auto guarded(Work work) -> Result<decltype(work())> {
  try {
    return work();
  } catch (const BadInput& problem) {
    return Error{problem.what()};
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory to load it"};
  }
}

}  // namespace surefoot::io
