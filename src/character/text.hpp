#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail {

std::string lower_case(std::string_view text);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
/// The text between `prefix` and the next dot. It is empty unless the key starts with the prefix.
std::string_view segment_after(std::string_view key, std::string_view prefix);
/// Appends a word unless the list has it already, and returns its index.
std::size_t add_once(std::vector<std::string>& words, std::string_view word);

}  // namespace surefoot::detail
