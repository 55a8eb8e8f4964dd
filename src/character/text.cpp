#include "character/text.hpp"

#include <algorithm>
#include <numeric>

#include "surefoot/value.hpp"

namespace surefoot {
namespace {

/// The number of letters that must be added, removed, changed or swapped with a neighbour to turn one word
/// into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string wanted = detail::lower_case(word);
  // The tolerance for a dotted key depends on its last part, because the rest is the same in all nearby keys.
  const std::string leaf = wanted.substr(wanted.rfind('.') + 1);
  const std::size_t max_distance = std::max<std::size_t>(2, leaf.size() / 3);
  std::size_t best_distance = max_distance + 1;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : candidates) {
    std::size_t distance = edit_distance(wanted, detail::lower_case(candidate));
    if (leaf.size() > 2 && (candidate.ends_with('.' + leaf) || candidate.starts_with(wanted))) {
      distance = std::min(distance, max_distance);
    }
    if (distance < best_distance) {
      best_distance = distance;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? "; did you mean '" + *nearest + "'?" : "";
}

namespace detail {

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string joined;
  for (const std::string& word : words) {
    joined += &word == words.data() ? "" : separator;
    joined += word;
  }
  return joined;
}

std::string_view segment_after(std::string_view key, std::string_view prefix) {
  if (!key.starts_with(prefix)) {
    return {};
  }
  key.remove_prefix(prefix.size());
  return key.substr(0, key.find('.'));
}

std::size_t add_once(std::vector<std::string>& words, std::string_view word) {
  const auto place = static_cast<std::size_t>(std::find(words.begin(), words.end(), word) - words.begin());
  if (place == words.size()) {
    words.emplace_back(word);
  }
  return place;
}

}  // namespace detail
}  // namespace surefoot
