#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace surefoot {

/// What a setting holds: a flag, a number, a text, or a list of these.
class Value {
 public:
  enum class Kind : std::uint8_t { none, flag, number, text, list };

  Value() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that `set("hull.radius", 0.4)` reads plainly.
  Value(bool flag) : kind_{Kind::flag}, number_{flag ? 1.0 : 0.0} {}
  Value(double number) : kind_{Kind::number}, number_{number} {}
  Value(int number) : Value(static_cast<double>(number)) {}
  Value(std::string text) : kind_{Kind::text}, text_{std::move(text)} {}
  Value(const char* text) : Value(std::string{text}) {}
  Value(std::vector<Value> items) : kind_{Kind::list}, items_(std::move(items)) {}
  // NOLINTEND(google-explicit-constructor)
  static Value list(std::initializer_list<Value> items = {}) { return std::vector<Value>(items); }

  [[nodiscard]] Kind kind() const { return kind_; }
  // Each of these gives false, zero or empty for a value of another kind.
  [[nodiscard]] bool flag() const { return kind_ == Kind::flag && number_ != 0; }
  [[nodiscard]] double number() const { return kind_ == Kind::number ? number_ : 0; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Value>& items() const { return items_; }

  friend bool operator==(const Value& a, const Value& b);

 private:
  Kind kind_ = Kind::none;
  double number_ = 0;
  std::string text_;
  std::vector<Value> items_;
};

/// Formats a value for a message. Numbers are rounded to six decimals, and the locale has no effect.
std::string to_string(const Value& value);

/// "; did you mean 'X'?" for the candidate nearest to a misspelt word, or nothing when none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace surefoot
