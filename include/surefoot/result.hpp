#pragma once

#include <optional>
#include <string>
#include <utility>

namespace surefoot {

/// Why something could not be built or loaded, as a sentence that names the cause.
struct Error {
  std::string message;
};

/// Success, or an Error. A tick never makes one, because it holds a string.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_{std::move(error)}, ok_{false} {}  // NOLINT(google-explicit-constructor)

  explicit operator bool() const { return ok_; }
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  Error error_;
  bool ok_ = true;
};

/// A value, or an Error. Test it before taking the value.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_{std::move(value)} {}      // NOLINT(google-explicit-constructor)
  Result(Error error) : error_{std::move(error)} {}  // NOLINT(google-explicit-constructor)

  explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] const Error& error() const { return error_; }

  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace surefoot
