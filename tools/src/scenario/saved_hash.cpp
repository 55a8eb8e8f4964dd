// The `hash` check of a saved run, which an earlier release may have written.
#include "scenario/saved_hash.hpp"

#include <algorithm>
#include <charconv>

#include "surefoot/io/scenario.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::uint16_t first_release_flags = 0x3ff;

/// The hash that the first release would give this state, which covers only the fields that it knew. The runs
/// that it saved have no `saved_by`.
std::uint64_t first_release_hash(CharacterState state) {
  state.flags &= first_release_flags;
  return hash(from_narrow(to_narrow(state)));
}

/// The three numbers of a release such as "0.1.0", or nothing for any other text.
std::optional<std::array<unsigned, 3>> release_numbers(std::string_view text) {
  std::array<unsigned, 3> numbers{};
  std::string_view rest = text;
  for (unsigned& number : numbers) {
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
    rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(end - rest.data()) + 1));
  }
  const bool is_whole = fmt::format("{}.{}.{}", numbers[0], numbers[1], numbers[2]) == text;
  return is_whole ? std::optional{numbers} : std::nullopt;
}

}  // namespace

std::string read_saved_by(const Field& field) {
  std::string release{trimmed(field.text_or(""))};
  if (field && !release_numbers(release)) {
    field.must_be(fmt::format("a release, such as \"{}\"", release_version));
  }
  return release;
}

std::string hash_problem(const CharacterState& state, const std::string& saved, const std::string& saved_by) {
  const std::string whole = fmt::format("{:016x}", hash(state));
  const std::string known = saved_by.empty() ? fmt::format("{:016x}", first_release_hash(state)) : whole;
  // A file with no `saved_by` may also have been written by hand, with a hash from today's trace.
  if (saved == known || saved == whole) {
    return "";
  }
  std::string problem = fmt::format("hash is {}, not {}", whole, excerpt(saved));
  if (saved_by == release_version) {
    return problem;
  }
  return fmt::format("{}: {} release saved this run ({}), and its simulation may differ from this one's",
                     problem,
                     release_numbers(saved_by) < release_numbers(release_version) ? "an earlier" : "a later",
                     saved_by.empty() ? "it has no saved_by" : saved_by);
}

}  // namespace surefoot::io
