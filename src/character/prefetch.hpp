#pragma once

#include <cstddef>

#include "math/prefetch.hpp"
#include "surefoot/character.hpp"

namespace surefoot::detail {

/// Loads parts of a character into the cache before they are needed. Cache lines that are requested together
/// cost only one wait. This is the only code that depends on the order of a Character's members.
class CharacterPrefetch {
 public:
  explicit CharacterPrefetch(const Character& character) : character_{&character} {}

  /// Loads nearly all that a tick reads.
  SUREFOOT_INLINE void for_tick() const { prefetch(character_, 0, tick_bytes); }
  // These two do the same in halves.
  SUREFOOT_INLINE void state() const { prefetch(character_, 0, sizeof(CharacterState)); }
  SUREFOOT_INLINE void rest_of_tick() const { prefetch(character_, sizeof(CharacterState), tick_bytes); }
  /// Loads nearly all that the hull, the settings and the condition are read from.
  SUREFOOT_INLINE void for_queries() const { prefetch(character_, 0, query_bytes); }

  // These touch only the first and last line of each range, so that the processor looks up its pages early.
  SUREFOOT_INLINE void pages_for_tick() const { touch_ends(tick_bytes); }
  SUREFOOT_INLINE void pages_for_queries() const { touch_ends(query_bytes); }

 private:
  static constexpr std::size_t query_bytes =
      sizeof(Character) - sizeof(Report) - sizeof(Resolved::abilities) / 2;
  static constexpr std::size_t tick_bytes =
      sizeof(Character) - sizeof(Events) - sizeof(Report::refusals) + sizeof(Event);

  SUREFOOT_INLINE void touch_ends(std::size_t bytes) const {
    prefetch(character_);
    prefetch(character_, bytes - 1);
  }

  const Character* character_;
};

}  // namespace surefoot::detail
