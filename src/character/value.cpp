#include "surefoot/value.hpp"

#include <cmath>

#include "character/text.hpp"
#include "surefoot/math.hpp"

namespace surefoot {
namespace {

// This is written by hand, because printf depends on the locale and older libraries lack to_chars for
// doubles.
std::string number_text(double number) {
  if (!is_finite(number)) {
    return std::isnan(number) ? "nan" : "infinity";
  }
  int exponent = 0;
  double size = std::abs(number);
  if (size >= 1e12) {
    for (; size >= 10; ++exponent) {
      size /= 10;
    }
  }
  const long long millionths = std::llround(size * 1e6);
  std::string text =
      std::to_string(millionths / 1000000) + '.' + std::to_string(1000000 + millionths % 1000000).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') {
    text.pop_back();
  }
  return (number < 0 ? "-" : "") + text + (exponent > 0 ? 'e' + std::to_string(exponent) : "");
}

}  // namespace

bool operator==(const Value& a, const Value& b) {
  return a.kind_ == b.kind_ && a.number_ == b.number_ && a.text_ == b.text_ && a.items_ == b.items_;
}

std::string to_string(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::none:
      return "nothing";
    case Value::Kind::flag:
      return value.flag() ? "true" : "false";
    case Value::Kind::number:
      return number_text(value.number());
    case Value::Kind::text:
      return '"' + value.text() + '"';
    case Value::Kind::list:
      break;
  }
  std::vector<std::string> items;
  for (const Value& item : value.items()) {
    items.push_back(to_string(item));
  }
  return '[' + detail::join(items) + ']';
}

}  // namespace surefoot
