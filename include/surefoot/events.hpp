#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "surefoot/collider.hpp"
#include "surefoot/name.hpp"

namespace surefoot {

enum class EventType : std::uint8_t {
  landed,            ///< value: the impact speed; collider: the ground.
  left_ground,       ///< The character jumped, fell or was thrown off the ground.
  jumped,            ///< name: the ability; value: its speed.
  fell_out,          ///< The character went below the kill height.
  killed,            ///< collider: the `kill` zone.
  respawned,         ///< The character is back at its spawn point.
  ability_started,   ///< name: the ability.
  ability_stopped,   ///< name: the ability.
  overlay_on,        ///< name: the overlay.
  overlay_off,       ///< name: the overlay.
  height_adjusted,   ///< name: the ability; value: the change of height.
  trigger_entered,   ///< name: the zone's kind; collider: the trigger.
  trigger_left,      ///< name: the zone's kind; collider: the trigger.
  launched,          ///< collider: the jump pad; value: the speed.
  crushed,           ///< collider: the mover; other: what it presses against.
  stuck,             ///< The hull is inside a solid, with no way out.
  unknown_button,    ///< name: a button that is down and belongs to no ability.
  unknown_request,   ///< name: the target of a request, which the character does not have.
  input_refused,     ///< A number was not finite or was too large, or dt was negative. Nothing changed.
  custom,            ///< An event that a game's own ability raised. name: whatever the ability chose.
  memory_too_small,  ///< name: an ability whose `traits.memory` is too small; value: the bytes that it needs.
  limit_reached,     ///< name: `triggers`, `reactions`, `modifiers` or `layered_moves`; value: the limit.
  request_refused,   ///< name: a modifier or a layered move in `Input::requests`; value: the Reason, as a
                     ///< number.
  modifier_ended,    ///< name: the modifier, whose time is up.
  move_ended,        ///< name: the layered move; value: how far it ended from its destination, if it had one.
};

/// The enumerator's name, such as "landed".
const char* to_string(EventType type);

struct Event {
  EventType type = EventType::custom;
  /// `Blueprint::text` gives the name as text.
  Name name{};
  double value = 0;
  ColliderId collider = no_collider;
  ColliderId other = no_collider;
  friend bool operator==(const Event&, const Event&) = default;
};

/// The events of a tick, in the order in which they happened.
class Events {
 public:
  static constexpr std::size_t capacity = 32;

  [[nodiscard]] const Event* begin() const { return list_.data(); }
  [[nodiscard]] const Event* end() const { return list_.data() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Event& operator[](std::size_t index) const { return list_[index]; }
  /// The first event of a type, or null.
  [[nodiscard]] const Event* find(EventType type) const;
  /// The number of events that were lost because the list was full.
  [[nodiscard]] std::size_t dropped() const { return dropped_; }

  void add(const Event& event);
  /// Removes the oldest events. `count` must be no more than the size.
  void drop_first(std::size_t count);

 private:
  std::uint32_t size_ = 0;
  std::uint32_t dropped_ = 0;
  std::array<Event, capacity> list_{};
};

}  // namespace surefoot
