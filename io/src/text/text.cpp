#include "text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <sstream>

#include "surefoot/math.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

void append_utf8(std::string& out, char32_t code) {
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead{0, 0xc0, 0xe0, 0xf0};
  out += static_cast<char>(lead[extra] | (code >> (6 * extra)));
  for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6) {
    out += static_cast<char>(0x80U | ((code >> shift) & 0x3fU));
  }
}

/// The length of the UTF-8 sequence that starts the text, or 0 if it is not one.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) {
    return 0;
  }
  char32_t code = lead & (0xffU >> (size + 1));
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) {
      return 0;
    }
    code = code << 6U | (next & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  return code >= least[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? size : 0;
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view row = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  return byte < 0xa0 ? row[byte - 0x80] : byte;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto high = static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]);
    return high * 256U + static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xfc00U) == 0xd800 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
    }
    append_utf8(text, code);
  }
  return text;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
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
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
#else
  std::istringstream stream{std::string{text}};
  stream.imbue(std::locale::classic());
  const bool whole = stream >> value && stream.eof();
#endif
  return whole && is_finite(value) ? std::optional{value} : std::nullopt;
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t size = sequence_length(bytes);
    if (size == 0) {
      append_utf8(text, from_windows_1252(bytes[0]));
    }
    text += bytes.substr(0, size);
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

std::string clean_text(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xfe\xff");
  std::string text =
      big_endian || bytes.starts_with("\xff\xfe") ? as_utf8(from_utf16(bytes, big_endian)) : as_utf8(bytes);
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
  constexpr std::size_t longest = 60;
  std::string shown = as_utf8(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' '; }, '?');
  return text.size() > longest ? shown + "..." : shown;
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& names) {
  const std::string typed = lower_case(excerpt(wrong));
  const std::string* nearest = nullptr;
  std::size_t least = 3 + typed.size() / 4;
  for (const std::string& name : names) {
    const std::size_t distance = edit_distance(typed, lower_case(name));
    if (distance < least && distance < std::max(name.size(), typed.size())) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest == nullptr ? "" : fmt::format("; did you mean \"{}\"?", *nearest);
}

}  // namespace surefoot::io
