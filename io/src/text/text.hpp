#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::io {

/// Converts only ASCII letters, so the result does not depend on the locale.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// The pieces between any of the separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// Parses the whole text as a finite number, independently of the locale.
std::optional<double> parse_number(std::string_view text);

/// Valid UTF-8 stays as it is, and anything else becomes `replacement_character`.
std::string as_utf8(std::string_view bytes);
inline constexpr std::string_view replacement_character = "\xef\xbf\xbd";
inline bool has_lost_letters(std::string_view text) {
  return text.find(replacement_character) != std::string_view::npos;
}
/// The name in lower case, with one `*` for each run of letters outside ASCII.
std::string ascii_outline(std::string_view name);
/// Converts the bytes of a text file to UTF-8, with no byte-order mark and with \n line endings.
std::string clean_text(std::string_view bytes);
/// Truncates text and replaces its control characters, so that a message can quote it.
std::string excerpt(std::string_view text);

}  // namespace surefoot::io
