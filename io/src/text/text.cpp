#include "text/text.hpp"

#include <fast_float/fast_float.h>
#include <utf8/checked.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

#include "bytes.hpp"
#include "surefoot/math.hpp"

namespace surefoot::io {
namespace {

/// Text is UTF-8, unless its byte-order mark declares UTF-16. Nothing is guessed from its contents.
std::string decoded(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xfe\xff");
  if (!big_endian && !bytes.starts_with("\xff\xfe")) {
    return as_utf8(bytes);
  }
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto unit = load<std::uint16_t>(bytes, at);
    units += static_cast<char16_t>(big_endian ? unit << 8U | unit >> 8U : unit);
  }
  // The added newline keeps the library from reading past the end of a file that is truncated inside a
  // surrogate pair.
  units += u'\n';
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return as_utf8(text);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blank);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    pieces.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    text += &word == words.data() ? "" : separator;
    text += word;
  }
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && is_finite(value) ? std::optional{value} : std::nullopt;
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

std::string ascii_outline(std::string_view name) {
  std::string outline;
  for (const char letter : lower_case(name)) {
    if (static_cast<unsigned char>(letter) < 0x80) {
      outline += letter;
    } else if (!outline.ends_with('*')) {
      outline += '*';
    }
  }
  return outline;
}

std::string clean_text(std::string_view bytes) {
  std::string text = decoded(bytes);
  std::size_t kept = 0;
  for (std::size_t at = text.starts_with("\xef\xbb\xbf") ? 3 : 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') {
      text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
  }
  text.resize(kept);
  return text;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t max_characters = 60;
  constexpr std::size_t max_character_bytes = 4;
  std::string shown = as_utf8(text.substr(0, (max_characters + 1) * max_character_bytes));
  auto end = shown.begin();
  for (std::size_t count = 0; count < max_characters && end != shown.end(); ++count) {
    utf8::unchecked::next(end);
  }
  if (end != shown.end()) {
    shown.replace(end, shown.end(), "...");
  }
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' '; }, '?');
  return shown;
}

}  // namespace surefoot::io
