// A state in a caller's buffer. It is packed: the words that differ from a blank state, in runs. If that does
// not fit, the presentation is left out. The last resort is a NarrowState, which takes exactly the 512 bytes
// that release 0.1.0 promised.
#include "stored.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

constexpr std::size_t word_size = 4;
constexpr std::size_t word_count = sizeof(CharacterState) / word_size;
constexpr std::size_t longest_run = 255;
/// A packed state begins with this. A NarrowState begins with a coordinate, and this would be one that is not
/// a number.
constexpr std::uint64_t packed_mark = 0x7ffc'5346'5354'4154;
/// A run has a header of two bytes, and at least one blank word lies between two runs unless the first is as
/// long as can be.
constexpr std::size_t max_packed_size =
    sizeof packed_mark + sizeof(CharacterState) + 2 * (word_count / longest_run + 1);

using Words = std::array<std::uint32_t, word_count>;

Words words_of(const CharacterState& state) {
  Words words;
  std::memcpy(words.data(), &state, sizeof words);
  return words;
}

struct PackedState {
  explicit PackedState(const CharacterState& state) {
    const Words words = words_of(state);
    const Words blank = words_of(blank_state());
    std::memcpy(bytes.data(), &packed_mark, sizeof packed_mark);
    for (std::size_t at = 0; at < word_count;) {
      const auto pass = [&](bool is_blank) {
        const std::size_t first = at;
        while (at < word_count && at - first < longest_run && (words[at] == blank[at]) == is_blank) {
          ++at;
        }
        return static_cast<std::uint8_t>(at - first);
      };
      bytes[size++] = pass(true);
      const std::size_t count = bytes[size++] = pass(false);
      std::memcpy(bytes.data() + size, words.data() + at - count, count * word_size);
      size += count * word_size;
    }
  }

  std::array<std::uint8_t, max_packed_size> bytes;
  std::size_t size = sizeof packed_mark;
};

/// The result is empty if the bytes end too soon, or describe too many words.
std::optional<CharacterState> unpack(ByteView bytes) {
  CharacterState state = blank_state();
  if (bytes.size() < sizeof packed_mark || std::memcmp(bytes.data(), &packed_mark, sizeof packed_mark) != 0) {
    NarrowState narrow_state;
    if (bytes.size() < narrow_state.size()) {
      return std::nullopt;
    }
    std::copy_n(bytes.begin(), narrow_state.size(), narrow_state.begin());
    return from_narrow(narrow_state);
  }
  bytes = bytes.subspan(sizeof packed_mark);
  for (std::size_t at = 0; at < word_count;) {
    if (bytes.size() < 2 || bytes.size() - 2 < bytes[1] * word_size ||
        at + bytes[0] + bytes[1] > word_count) {
      return std::nullopt;
    }
    const std::size_t count = bytes[1];
    at += bytes[0];
    std::memcpy(reinterpret_cast<char*>(&state) + at * word_size, bytes.data() + 2, count * word_size);
    at += count;
    bytes = bytes.subspan(2 + count * word_size);
  }
  return state;
}

sf_status hand_over_packed(PackedState& packed, void* state, uint32_t size) {
  // Equal states must give equal buffers.
  const std::size_t padded = std::max(packed.size, sizeof(NarrowState));
  std::fill(packed.bytes.data() + packed.size, packed.bytes.data() + padded, 0);
  return hand_over({packed.bytes.data(), padded}, state, size, &size);
}

}  // namespace

uint32_t sf_state_size() { return sizeof(NarrowState); }
uint32_t sf_max_state_size() { return max_packed_size; }

uint32_t sf_character_state_size(const sf_character* character) {
  return character != nullptr
             ? std::max(count_of(PackedState{character->get().state()}.size), sf_state_size())
             : 0;
}

sf_status sf_character_save(const sf_character* character, void* state, uint32_t size) {
  SF_REQUIRE(character, state);
  PackedState whole{character->get().state()};
  if (whole.size <= size || size < sf_state_size()) {
    return hand_over_packed(whole, state, size);
  }
  // The presentation has no effect on later ticks, and release 0.1.0 did not keep it either.
  CharacterState essential = character->get().state();
  essential.presentation = {};
  if (PackedState packed{essential}; packed.size <= size) {
    return hand_over_packed(packed, state, size);
  }
  if (const NarrowState narrow_state = to_narrow(essential);
      first_difference(essential, from_narrow(narrow_state)) == nullptr) {
    return hand_over(narrow_state, state, size, &size);
  }
  return fail(SF_ERROR_CAPACITY, "the buffer needs " + std::to_string(whole.size) +
                                     " bytes for this state, and sf_max_state_size is enough for any state");
}

sf_status sf_character_restore(sf_character* character, const void* state, uint32_t size) {
  SF_REQUIRE(character, state);
  SF_ARGUMENT(size >= sf_state_size(), "the size is less than sf_state_size");
  const std::optional<CharacterState> saved = unpack(view_of(state, size));
  // The buffer could hold anything, and validating it costs little compared with replaying a tick.
  const Status status =
      saved ? check_state(*saved, character->get().blueprint()) : Error{"they are cut short"};
  if (!saved || !status) {
    return fail(SF_ERROR_DATA, "these bytes are not a state of this character: " + status.error().message);
  }
  character->get().restore(*saved);
  return SF_OK;
}
