#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "surefoot/animator.hpp"
#include "surefoot/context.hpp"
#include "surefoot/fields.hpp"
#include "surefoot/settings.hpp"

namespace surefoot {

enum class Start : std::uint8_t {
  automatic,
  manual,
  button_down,
  button_held,
  double_press,
  long_press,
  tap,
  axis
};
enum class Stop : std::uint8_t { automatic, manual, button_up, button_down, button_toggle, long_press, axis };

/// The keys that every ability has. docs/reference/settings.md explains each.
struct AbilityKeys {
  bool enabled = true;
  int priority = 0;
  bool concurrent = false;
  std::string group;
  std::vector<std::string> inputs;
  Start start = Start::automatic;
  Stop stop = Stop::automatic;
  std::string overlay;
  int index = -1;
  int int_data = 0;
  int state = -1;
  std::vector<std::string> blocked_by;
  std::vector<std::string> automatic_in;
  std::vector<std::string> zones;
  double cooldown = 0;

  void declare(Fields& fields);
};

/// A point on a collider that a character holds, and the yaw that faces the collider there.
struct Handhold {
  Vec3 point{};
  float yaw = 0;
  /// A solid or a trigger.
  ColliderId collider = no_collider;
};

/// What the scheduler needs to know of a kind. Set them in the constructor, or in `prepare` if they depend
/// on settings.
struct AbilityTraits {
  /// Lets others veto or stop a whole class of abilities: `stance`, `speed_change`, `stored_input`.
  Name family{};
  // Conditions for a start that are tested with no call, and refused with the fitting reason.
  bool needs_ground = false;
  bool needs_air = false;
  bool needs_move = false;
  Name needs_zone{};
  /// It is tried on every tick, as well as by its `start`.
  bool also_automatic = false;
  /// `observe` is called.
  bool observes = false;
  /// It holds the character, as a ladder does: that is support for a jump, to which it allows exit.
  bool holds = false;
  /// It is such a jump.
  bool leaves_holds = false;
  /// Movers neither carry nor push the character while it runs.
  bool kinematic = false;
  /// It can start again while it runs.
  bool restartable = false;
  /// Lower abilities can neither veto its start nor refuse to stop for it.
  bool insists = false;
  /// A refused stop by a button is tried again on each tick.
  bool retries_stop = false;
  /// A `button_down` press is kept this long, up to 1 s, until it can be used.
  double buffer_time = 0;
  /// Added to the hull's height while it runs (m).
  double height_adjustment = 0;
  /// How far above the feet the ledge is that it holds, so that a climb can go on from it (m). 0: none.
  double grip_height = 0;
  /// Buttons that it reads with `Context::axis`, and that neither start nor stop it.
  std::vector<std::string> reads;
  /// The size of what `remember` keeps.
  std::size_t memory = 0;
  /// The memory is needed only while it runs, so exclusive abilities share the bytes. They are zeroed
  /// before `start`.
  bool memory_while_running = false;
  /// `Character::change` hands the memory to the new ability of the same name and kind.
  bool memory_outlasts_change = false;
  /// Its memory begins with a Handhold, whose collider is the reference frame while it runs. Each tick moves
  /// the handhold and the hull with that collider, and stops the ability when the hull has no room.
  bool has_handhold = false;
  /// While it runs, the trigger of this kind that the character is in is the reference frame.
  Name floats_in{};
};

/// Filled in when the character is compiled, after `prepare`.
struct AbilityLinks {
  AbilityId id = no_ability;
  Name name{};
  Name kind{};
  ButtonMask buttons = 0;
  OverlayMask overlay = 0;
  OverlayMask blocking_overlays = 0;
  AbilityMask blocking_abilities = 0;
  AbilityMask automatic_in = 0;
  /// Those that cannot run beside it, by group or because both are exclusive.
  AbilityMask rivals = 0;
  AbilityMask stops = 0;
  NameSet zones{};
  std::size_t memory_offset = 0;
};

/// What the running abilities mean for the rest of the game.
struct Condition {
  /// False: others should pass through its hull.
  bool solid = true;
  bool invulnerable = false;
  /// The share that is left, from 0 to 1.
  double stamina = 1;
};

/// The base of every ability, built in or a game's own. An object holds only settings: it is constant and
/// shared between characters. Whatever changes goes through `remember`, into the character's state.
class Ability {
 public:
  AbilityKeys keys;
  AbilityTraits traits;
  AbilityLinks links;

  Ability() = default;
  Ability(const Ability&) = delete;
  Ability(Ability&&) = delete;
  Ability& operator=(const Ability&) = delete;
  Ability& operator=(Ability&&) = delete;
  virtual ~Ability() = default;

  /// Declares its own settings.
  virtual void declare(Fields& /*fields*/) {}
  /// Checks them once they are filled in. Start an error with the key at fault and a colon.
  virtual Status prepare() { return {}; }
  /// For settings that name other abilities. Each name is at the place of its AbilityId.
  virtual Status find_others(std::span<const std::string> /*names*/) { return {}; }
  /// Checks it against each other ability of the character, once all are linked.
  virtual Status check_beside(const Ability& /*other*/, const std::string& /*its_name*/) const { return {}; }

  [[nodiscard]] virtual Refusal can_start(const Context& /*context*/) const { return {}; }
  /// Asked instead of `can_start` when the start is forced. Refuse only what cannot be done at all.
  [[nodiscard]] virtual Refusal can_be_forced(const Context& /*context*/) const { return {}; }
  /// Not asked when the stop is forced.
  [[nodiscard]] virtual Refusal can_stop(const Context& /*context*/) const { return {}; }
  /// True stops it, unless its `stop` is `manual`.
  [[nodiscard]] virtual bool finished(const Context& /*context*/) const { return false; }
  /// Whether a lower rival may take over now.
  [[nodiscard]] virtual bool allows_exit(const Context& /*context*/, const Ability& next) const {
    return traits.holds && next.traits.leaves_holds;
  }
  /// While it runs: whether `other` may not start, whatever its rank.
  [[nodiscard]] virtual bool vetoes(const View& /*view*/, const Ability& /*other*/) const { return false; }
  /// Whether its start stops `other`. It is asked when the character is compiled.
  [[nodiscard]] virtual bool stops(const Ability& /*other*/) const { return false; }

  /// Both are called while the hull and the overlays are still as they were.
  virtual void start(Context& /*context*/) const {}
  virtual void stop(Context& /*context*/) const {}
  /// With `traits.holds`, first in each tick of a world with movers. `ride` is what movers are about to do to
  /// the character, and may be changed. An ability that sets `traits.has_handhold` is carried without it.
  virtual void ride_along(Context& /*context*/, RideResult& /*ride*/) const {}
  /// On each tick while it runs, before the move.
  virtual void update(Context& /*context*/, Motion& /*motion*/) const {}
  virtual void after_move(Context& /*context*/, const MoveResult& /*result*/) const {}
  /// With `traits.observes`: at the end of every tick, running or not, while it is enabled.
  virtual void observe(Context& /*context*/) const {}
  /// Asked when the character stands still with no input, if a tick calls this ability. True promises that
  /// its hooks will then heed no age, no time and nothing beyond the hull's height, so ticks that change
  /// nothing can be skipped.
  [[nodiscard]] virtual bool can_sleep(const View& /*view*/) const { return false; }

  /// Asked of the running abilities, the lowest first, when the host wants to know.
  virtual void animate(const View& /*view*/, Animator& /*animator*/) const {}
  virtual void describe(const View& /*view*/, Condition& /*condition*/) const {}

  /// Asked when a snapshot is read, whose bytes may be anything. False refuses it: say so for an index out
  /// of range or a number that is not finite.
  [[nodiscard]] virtual bool memory_is_sound(const View& /*view*/) const { return true; }

  /// Its memory in this character: all zero bytes at first. `Memory` must have no pointers and no padding,
  /// and fit in `traits.memory`.
  template <class Memory>
  [[nodiscard]] Memory recall(const View& view) const {
    static_assert(std::is_trivially_copyable_v<Memory>);
    Memory memory{};
    if (sizeof memory <= traits.memory) {
      std::memcpy(static_cast<void*>(&memory), &view.state().memory[links.memory_offset], sizeof memory);
    }
    return memory;
  }

  template <class Memory>
  void remember(Context& context, const Memory& memory) const {
    static_assert(std::is_trivially_copyable_v<Memory>);
    if (sizeof memory <= traits.memory) {
      std::memcpy(&context.body_->state.memory[links.memory_offset], &memory, sizeof memory);
    }
  }
};

template <class Derived>
AbilityKind ability_kind(std::string name, std::string help) {
  return {std::move(name), std::move(help), [] { return std::make_unique<Derived>(); }};
}

}  // namespace surefoot
