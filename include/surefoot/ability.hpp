#pragma once

#include <array>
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

/// What starts an ability, and what stops it. docs/abilities/abilities.md explains each.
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
  /// The solid or trigger that is held.
  ColliderId collider = no_collider;
};

// The families of the built-in abilities, for `AbilityTraits::family`.
/// Abilities that change the hull's height, such as a crouch.
inline constexpr Name stance_family{"stance"};
/// Reactions to being hit, such as a knockback.
inline constexpr Name hit_family{"hit"};
/// Abilities that scale the speed, such as a sprint.
inline constexpr Name speed_change_family{"speed_change"};
/// Quick Start, Quick Stop and Quick Turn.
inline constexpr Name stored_input_family{"stored_input"};
/// The built-in parkour moves. A game's own kind may have the same name as one, and this tells them apart.
inline constexpr Name parkour_family{"parkour"};

/// Tells the scheduler how to treat an ability. Set the traits in the constructor, or in `prepare` if they
/// depend on settings.
struct AbilityTraits {
  /// Lets other abilities veto or stop a whole class of abilities, such as `stance_family`.
  Name family{};
  // Conditions for a start. The scheduler tests them before `can_start`, and supplies the refusal's reason.
  bool needs_ground = false;
  bool needs_air = false;
  bool needs_move = false;
  Name needs_zone{};
  /// The scheduler tries to start the ability on every tick, in addition to what `keys.start` says.
  bool also_automatic = false;
  /// The scheduler calls `observe`. `AbilityWithMemory` sets this for you. To observe only under some
  /// settings, assign true or false in `prepare`.
  bool observes = false;
  /// The ability attaches the character to something, such as a ladder. The character can jump from there.
  bool holds = false;
  /// The ability is a jump that may take over from an ability with `holds`.
  bool leaves_holds = false;
  /// Movers neither carry nor push the character while the ability runs.
  bool kinematic = false;
  /// The ability can start again while it is running.
  bool restartable = false;
  /// Abilities of lower priority can neither veto this ability nor refuse to stop for it.
  bool insists = false;
  /// If a button asks for a stop and the stop is refused, the scheduler tries again on each tick.
  bool retries_stop = false;
  /// How long a `button_down` press waits for the ability to be able to start (s). The maximum is 1.
  double buffer_time = 0;
  /// Added to the hull's height while the ability runs (m).
  double height_adjustment = 0;
  /// The height of the held ledge above the feet (m), which lets Ledge Grab climb from this ability. It is 0
  /// if the ability holds no ledge.
  double grip_height = 0;
  /// Buttons that the ability reads with `Context::axis`, and that neither start nor stop it.
  std::vector<std::string> reads;
  /// The bytes of character state that the ability needs. `AbilityWithMemory` sets this for you.
  std::size_t memory = 0;
  /// The ability needs its memory only while it runs, so exclusive abilities can share the same bytes. The
  /// bytes are zeroed before `start`.
  bool memory_while_running = false;
  /// `Character::change` hands the memory to the new ability of the same name and kind.
  bool memory_outlasts_change = false;
  /// The memory begins with a Handhold, whose collider is the reference frame while the ability runs. Each
  /// tick moves the handhold and the hull with that collider, and stops the ability if the hull has no room.
  bool has_handhold = false;
  /// A kind of zone, such as `water`. While the ability runs, the zone around the character is the reference
  /// frame.
  Name floats_in{};
  /// The ability's `height_adjustment` takes the hull through low gaps. However it is stopped, the hull grows
  /// back only as far as there is room.
  bool tucks = false;
  /// The ability does not work for a long body, so settings that combine the two are refused.
  bool needs_upright_hull = false;
};

/// An ability's place in its character. `Settings::compile` fills it in, after `prepare`.
struct AbilityLinks {
  AbilityId id = no_ability;
  Name name{};
  Name kind{};
  ButtonMask buttons = 0;
  OverlayMask overlay = 0;
  OverlayMask blocking_overlays = 0;
  AbilityMask blocking_abilities = 0;
  AbilityMask automatic_in = 0;
  /// The abilities that cannot run at the same time as this one, because they share its group or both are
  /// exclusive.
  AbilityMask rivals = 0;
  AbilityMask stops = 0;
  NameSet zones{};
  std::size_t memory_offset = 0;
  /// The ability's class overrides `observe`, but its constructor did not set `traits.observes`.
  bool observe_lacks_trait = false;
  /// The value of `body.scale`. Unlike the other members, it is filled in before `prepare`.
  double scale = 1;
};

/// What the running abilities mean for the rest of the game.
struct Condition {
  /// If false, other characters and projectiles should pass through the hull.
  bool solid = true;
  bool invulnerable = false;
  /// The fraction of stamina that is left, from 0 to 1.
  double stamina = 1;
};

/// The base class of every ability. An ability object holds only settings, because it is constant and shared
/// between characters. For values that change during play, derive from `AbilityWithMemory`.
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

  /// Declares the ability's own settings.
  virtual void declare(Fields& /*fields*/) {}
  /// Validates the settings once they are filled in. Start an error with the key at fault and a colon.
  virtual Status prepare() { return {}; }
  /// Resolves settings that name other abilities. `names` lists every ability, indexed by AbilityId.
  virtual Status find_others(std::span<const std::string> /*names*/) { return {}; }
  /// Validates this ability against another. It is called for each other ability, once all are linked.
  virtual Status check_beside(const Ability& /*other*/, const std::string& /*its_name*/) const { return {}; }

  /// Return `{}` to allow the start, or a Refusal that says why not.
  [[nodiscard]] virtual Refusal can_start(const Context& /*context*/) const { return {}; }
  /// Called instead of `can_start` when the start is forced. Refuse only what cannot be done at all.
  [[nodiscard]] virtual Refusal can_be_forced(const Context& /*context*/) const { return {}; }
  /// Return `{}` to allow the stop. It is not called when the stop is forced.
  [[nodiscard]] virtual Refusal can_stop(const Context& /*context*/) const { return {}; }
  /// Return true to stop the ability. The result is ignored if `keys.stop` is `manual`.
  [[nodiscard]] virtual bool finished(const Context& /*context*/) const { return false; }
  /// Whether `next`, an ability of lower priority that cannot run together with this one, may take over now.
  [[nodiscard]] virtual bool allows_exit(const Context& /*context*/, const Ability& next) const {
    return traits.holds && next.traits.leaves_holds;
  }
  /// Return true to keep `other` from starting while this ability runs, whatever its priority.
  [[nodiscard]] virtual bool vetoes(const View& /*view*/, const Ability& /*other*/) const { return false; }
  /// Whether starting this ability stops `other`. It is called when the settings are compiled.
  [[nodiscard]] virtual bool stops(const Ability& /*other*/) const { return false; }

  /// `start` and `stop` are called before the hull and the overlays change.
  virtual void start(Context& /*context*/) const {}
  virtual void stop(Context& /*context*/) const {}
  /// Called first in each tick, if the ability has `traits.holds` and the world has movers. `ride` is what
  /// the movers are about to do to the character, and the ability may change it. An ability with
  /// `traits.has_handhold` is carried automatically, and need not override this.
  virtual void ride_along(Context& /*context*/, RideResult& /*ride*/) const {}
  /// Called on each tick while the ability runs, before the move.
  virtual void update(Context& /*context*/, Motion& /*motion*/) const {}
  virtual void after_move(Context& /*context*/, const MoveResult& /*result*/) const {}
  /// Called at the end of every tick while the ability is enabled, even if it is not running. An ability that
  /// does not derive from `AbilityWithMemory` must set `traits.observes`.
  virtual void observe(Context& /*context*/) const {}
  /// Return true to let ticks be skipped while the character stands still with no input. The ability must
  /// then not depend on elapsed time, or on anything further away than the hull's height. Only abilities that
  /// a tick would call are asked.
  [[nodiscard]] virtual bool can_sleep(const View& /*view*/) const { return false; }

  /// `Character::animator` and `Character::condition` call these on each running ability, from the lowest
  /// priority to the highest.
  virtual void animate(const View& /*view*/, Animator& /*animator*/) const {}
  virtual void describe(const View& /*view*/, Condition& /*condition*/) const {}

  /// Validates the memory in a snapshot that is being read, whose bytes may be anything. Return false to
  /// reject the snapshot, for example if an index is out of range or a number is not finite.
  [[nodiscard]] virtual bool memory_is_sound(const View& /*view*/) const { return true; }

  /// The settings that give the memory its meaning, such as the size of a pool. A full snapshot stores the
  /// value.
  [[nodiscard]] virtual Value tuning() const { return {}; }
  /// Converts memory that was written under another `tuning`, when a snapshot is read or `Character::change`
  /// hands the memory on. An error refuses the snapshot.
  virtual Status retune(std::span<std::uint8_t> /*memory*/, const Value& /*old_tuning*/) const { return {}; }

  /// The ability's memory as bytes, for memory whose size depends on the settings.
  [[nodiscard]] std::span<const std::uint8_t> memory_bytes(const View& view) const {
    return {view.state().memory.data() + links.memory_offset, traits.memory};
  }
  [[nodiscard]] std::span<std::uint8_t> memory_bytes(Context& context) const {
    return {context.body_->state.memory.data() + links.memory_offset, traits.memory};
  }

  /// Reads the ability's memory, which starts as all zero bytes. `Memory` must have no pointers and no
  /// padding. If it is larger than `traits.memory`, the result is `Memory{}`.
  template <class Memory>
  [[nodiscard]] Memory recall(const View& view) const {
    static_assert(std::is_trivially_copyable_v<Memory>);
    Memory memory{};
    if (sizeof memory <= traits.memory) {
      std::memcpy(static_cast<void*>(&memory), &view.state().memory[links.memory_offset], sizeof memory);
    }
    return memory;
  }

  /// Writes the ability's memory. If `Memory` is larger than `traits.memory`, nothing is written, and the
  /// tick raises `memory_too_small`.
  template <class Memory>
  void remember(Context& context, const Memory& memory) const {
    static_assert(std::is_trivially_copyable_v<Memory>);
    if (sizeof memory <= traits.memory) {
      std::memcpy(&context.body_->state.memory[links.memory_offset], &memory, sizeof memory);
    } else {
      report_small_memory(context, sizeof memory);
    }
  }

 private:
  void report_small_memory(Context& context, std::size_t needed) const;
};

namespace detail {

/// This is a constant expression only if every byte of T belongs to a member, and no member is a pointer.
template <class T>
constexpr bool keeps_every_byte() {
  using Raw = std::array<signed char, sizeof(T)>;
  return __builtin_bit_cast(Raw, __builtin_bit_cast(T, Raw{})) == Raw{};
}

template <class Derived>
std::unique_ptr<Ability> make_ability() {
  // A pointer to `observe` converts to this type only if the class inherits the function from Ability.
  constexpr bool overrides = !requires(void(Ability::*inherited)(Context&) const) {
    inherited = &Derived::observe;
  };
  std::unique_ptr<Ability> ability = std::make_unique<Derived>();
  if constexpr (overrides) {
    ability->links.observe_lacks_trait = !ability->traits.observes;
  } else {
    ability->traits.observes = false;  // This saves a call on each tick.
  }
  return ability;
}

}  // namespace detail

/// A type that can be part of a character's state: plain data with no pointers and no padding.
template <class T>
concept AbilityMemory = std::is_trivially_copyable_v<T> && sizeof(T) <= ability_memory_bytes&& requires {
  typename std::bool_constant<detail::keeps_every_byte<T>()>;
};

/// An ability that keeps one `T` in each character's state, where it is saved, restored and hashed with the
/// rest. The memory starts as all zero bytes, whatever default values its members have. If the ability
/// overrides `observe`, the scheduler calls it.
///
/// To extend an ability that has memory already, pass its class as `Base`, and make its memory the first
/// member of `T`.
template <class T, class Base = Ability>
class AbilityWithMemory : public Base {
  static_assert(
      AbilityMemory<T>,
      "An ability's memory must be plain data of at most ability_memory_bytes, with no pointers and "
      "no padding. Fill any gap between or after its members with an unused member.");

 public:
  using Memory = T;

  AbilityWithMemory() {
    this->traits.memory = sizeof(Memory);
    this->traits.observes = true;
  }

  [[nodiscard]] Memory recall(const View& view) const { return Ability::recall<Memory>(view); }
  void remember(Context& context, const Memory& memory) const { Ability::remember(context, memory); }
};

/// Describes a class of ability for `Settings::add_kind`. `name` is what `abilities.NAME.type` takes.
template <class Derived>
AbilityKind ability_kind(std::string name, std::string help) {
  return {std::move(name), std::move(help), &detail::make_ability<Derived>};
}

}  // namespace surefoot
