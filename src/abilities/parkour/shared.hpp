#pragma once

#include <vector>

#include "abilities/moves.hpp"
#include "abilities/parkour/kinds.hpp"
#include "surefoot/grip.hpp"

// What the parkour moves have in common.
namespace surefoot::parkour {

/// The range of a length that a move probes (m).
inline constexpr Range probe_lengths{0.01, 10};
/// The range of a move's own speeds (m/s).
inline constexpr Range move_speeds{0.01, 200};
/// The rate at which the body turns to face the way that a move takes it (1/s).
inline constexpr double facing_rate = 15;

/// Both draw a test in green, or in red if it `hit` something, when the game has asked for debug drawing.
void draw_line(const Context& context, const char* label, Vec3 from, Vec3 to, bool hit);
void draw_hull(const Context& context, const char* label, const Hull& hull, Vec3 feet, bool hit);
/// Casts a ray, and draws it.
std::optional<Hit> cast_ray(const Context& context, const char* label, Vec3 from, Vec3 move);

/// The character's velocity relative to a handhold. Between ticks, the handhold is taken to move with the
/// character's reference frame.
Vec3 velocity_against(const Context& context, const Handhold& grip);

/// Whether the character is in a move that only a flight starts, such as a wall run or a glide.
bool is_in_aerial_move(const View& view);
/// Whether the character holds on to something. A wall run does not count, because it leaves the hands free.
inline bool has_hands_full(const View& view) { return view.held() && !is_in_aerial_move(view); }

/// Makes the whole velocity external, so that neither a jump nor the movement model takes it away.
void fly_off(Context& context);

/// The number of equal substeps into which a tick is cut, so that the result hardly depends on the tick rate.
int substep_count(const Context& context);

/// A character's stances, for a move that changes the hull's height too.
class Stances {
 public:
  void find(std::span<const std::string> names);
  /// Refuses with `blocked_by` if a stance is running that is lower than `hull`.
  [[nodiscard]] Refusal refuse_if_below(const Context& context, const Hull& hull) const;
  /// The stance that lasts while its button is held, if that button is down.
  [[nodiscard]] const Ability* held_down(const Context& context) const;
  /// The tallest enabled stance that has room where the character is, or null.
  [[nodiscard]] const Ability* tallest_with_room(const Context& context) const;

 private:
  /// Which abilities are stances is known only once they are all compiled, so this has every ability's name.
  std::vector<Name> names_;
};

/// The first zone of these kinds that is within `reach` of the hull, or that the hull has just passed
/// through.
std::optional<Collider> zone_in_reach(const Context& context, const NameSet& kinds, double reach);

/// The base of a move that hangs from something, and starts in the air near a zone. `T` begins with a
/// Handhold named `grip`, and has a byte named `has_let_go`.
template <class T>
class ZoneHold : public AbilityWithMemory<T> {
 public:
  ZoneHold() {
    this->keys.inputs = {"crouch"};
    this->keys.stop = Stop::button_toggle;
    this->keys.state = animator_state::hang;
    this->keys.cooldown = 0.3;
    this->traits.family = parkour_family;
    this->traits.holds = true;
    this->traits.has_handhold = true;
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    const bool is_unasked = context.cause() == Cause::zone || context.cause() == Cause::automatic;
    if (is_unasked && (context.grounded() || has_hands_full(context))) {
      return {Reason::not_airborne};
    }
    if (is_unasked && this->recall(context).has_let_go != 0) {
      return {Reason::just_let_go};
    }
    return this->can_be_forced(context);
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void stop(Context& context) const override {
    T memory{};
    memory.has_let_go = 1;
    this->remember(context, memory);
    fly_off(context);
  }

  /// After letting go, the character must land or leave the zone before it takes hold again.
  void observe(Context& context) const override {
    if (this->recall(context).has_let_go == 0) {
      return;
    }
    const bool is_clear =
        context.age(*this) >= this->keys.cooldown && !zone_in_reach(context, this->links.zones, reach);
    if (context.grounded() || is_clear) {
      this->remember(context, T{.grip = {.collider = 0}});
    }
  }

 protected:
  /// How far from the hull a zone is caught (m).
  double reach = 0.4;
};

}  // namespace surefoot::parkour
