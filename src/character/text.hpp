#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail {

std::string lower_case(std::string_view text);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
/// What stands between `prefix` and the next dot. Empty unless the key starts with the prefix.
std::string_view segment_after(std::string_view key, std::string_view prefix);
/// Appends a word that is not there yet, and returns its place.
std::size_t add_once(std::vector<std::string>& words, std::string_view word);

}  // namespace surefoot::detail
