#pragma once

#include <cstddef>

#include "math/prefetch.hpp"
#include "surefoot/character.hpp"

namespace surefoot::detail {

/// Loads parts of a character into the cache before they are needed. Cache lines that are requested together
/// cost only one wait. This is the only code that depends on the order of a Character's members.
class CharacterPrefetch {
 public:
  /// With `ahead` at 1, it loads the memory that would hold the next character of an array.
  explicit CharacterPrefetch(const Character& character, std::size_t ahead = 0)
      : character_{&character + ahead} {}

  /// The same as `Character::step`, for a caller that has prefetched the character itself.
  static const Events& step_loaded(Character& character, const GeometrySource& world, const Input& input,
                                   double dt);

  /// Loads nearly all that a tick reads.
  SUREFOOT_INLINE void for_tick() const {
    state();
    rest_of_tick();
  }
  // These two do the same in halves.
  SUREFOOT_INLINE void state() const {
    prefetch(character_, 0, start + offsetof(CharacterState, triggers) + sizeof(TriggerVisit));
    prefetch(character_, start + offsetof(CharacterState, hull_length),
             start + offsetof(CharacterState, ability_ages) + usual_ages);
    prefetch(character_, start + offsetof(CharacterState, button_ages), state_end);
  }
  SUREFOOT_INLINE void rest_of_tick() const {
    prefetch(character_, presentation, abilities_end);
    prefetch(character_, report, contacts + sizeof(Contact));
    prefetch(character_, contacts_end, report_end);
  }
  /// Loads nearly all that the hull, the settings and the condition are read from.
  SUREFOOT_INLINE void for_queries() const {
    prefetch(character_, 0, start + offsetof(CharacterState, triggers));
    prefetch(character_, start + offsetof(CharacterState, active));
    prefetch(character_, start + offsetof(CharacterState, hull_shape));
    prefetch(character_, start + sizeof(CharacterState), abilities + usual_abilities / 2);
  }

  // These touch only the first and last line of each range, so that the processor looks up its pages early.
  SUREFOOT_INLINE void pages_for_tick() const { touch_ends(report_end); }
  SUREFOOT_INLINE void pages_for_queries() const { touch_ends(abilities); }

 private:
  /// Most of a character is room that few characters use. A preset uses about this many bytes of its
  /// largest lists.
  static constexpr std::size_t usual_memory = 80;
  static constexpr std::size_t usual_ages = 16 * sizeof(Age);
  static constexpr std::size_t usual_abilities = 16 * sizeof(void*);

  // Offsets in a Character.
  static constexpr std::size_t start = sizeof(Character) - sizeof(Body);
  static constexpr std::size_t state_end = start + offsetof(CharacterState, memory) + usual_memory;
  static constexpr std::size_t presentation =
      start + offsetof(CharacterState, presentation) + offsetof(Presentation, move_right);
  static constexpr std::size_t report = sizeof(Character) - sizeof(Report);
  static constexpr std::size_t abilities = report - sizeof(Resolved::abilities);
  static constexpr std::size_t abilities_end = abilities + usual_abilities;
  static constexpr std::size_t events = sizeof(Character) - sizeof(Events) - sizeof(Report::refusals);
  static constexpr std::size_t report_end = events + sizeof(Event);
  static constexpr std::size_t contacts_end = events - sizeof(MoveResult::body_pitch);
  static constexpr std::size_t contacts = contacts_end - sizeof(MoveResult::contact_list);

  SUREFOOT_INLINE void touch_ends(std::size_t end) const {
    prefetch(character_);
    prefetch(character_, end - 1);
  }

  const Character* character_;
};

}  // namespace surefoot::detail
