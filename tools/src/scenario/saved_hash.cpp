// The `hash` check of a saved run, which an earlier release may have written.
#include "scenario/saved_hash.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "surefoot/io/scenario.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

struct KnownField {
  std::string_view name;
  std::size_t bytes;
};

/// The state as the first release laid it out. The runs that it saved have no `saved_by`.
constexpr auto first_release_fields = std::to_array<KnownField>({
    {"position", 24},
    {"velocity", 24},
    {"momentum", 24},
    {"spawn", 24},
    {"frame", 32},
    {"yaw", 8},
    {"view_yaw", 8},
    {"pitch", 8},
    {"time", 8},
    {"hull_radius", 8},
    {"hull_height", 8},
    {"foothold.normal", 12},
    {"foothold.tangent_normal", 12},
    {"foothold.offset", 12},
    {"foothold.slip", 12},
    {"foothold.collider", 4},
    {"foothold.walkable", 1},
    {"foothold.grounded", 1},
    {"foothold.found", 1},
    {"foothold.wedged", 1},
    {"ground_velocity", 12},
    {"chosen_up", 12},
    {"ground_friction", 4},
    {"spawn_yaw", 4},
    {"step_offset", 4},
    {"triggers", 32},
    {"active", 4},
    {"stopping", 4},
    {"ability_ages", 48},
    {"button_ages", 24},
    {"air_age", 2},
    {"overlays", 2},
    {"requested_overlays", 2},
    {"buttons", 2},
    {"flags", 2},
    {"button_users", 12},
    {"last_ability", 1},
    {"hull_shape", 1},
    {"memory", 108},
});
constexpr std::size_t first_release_bytes = 512;
constexpr std::uint16_t first_release_flags = 0x3ff;

/// The hash that the first release would give this state. The mixing is repeated here because stored files
/// depend on it, while the core's `hash` may change. A field that is gone counts as zeros.
std::uint64_t first_release_hash(CharacterState state) {
  state.flags &= first_release_flags;
  std::array<std::uint64_t, first_release_bytes / sizeof(std::uint64_t)> words{};
  char* place = reinterpret_cast<char*>(words.data());
  for (const KnownField& known : first_release_fields) {
    for (const StateField& field : state_fields()) {
      if (field.name == known.name) {
        std::memcpy(place, reinterpret_cast<const char*>(&state) + field.offset,
                    std::min(known.bytes, field.bytes()));
      }
    }
    place += known.bytes;
  }
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
  std::uint64_t mixed = golden_ratio;
  for (const std::uint64_t word : words) {
    mixed = (mixed ^ word) * golden_ratio;
    mixed ^= mixed >> 29U;
  }
  return mixed;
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
