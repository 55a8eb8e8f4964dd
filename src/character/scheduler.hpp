#pragma once

#include "character/buttons.hpp"
#include "surefoot/ability.hpp"

namespace surefoot {

/// Decides which abilities run, and keeps the overlays and the hull in step. It knows none by name.
class Scheduler {
 public:
  explicit Scheduler(Context& context)
      : context_{context}, body_{*context.body_}, state_{context.body_->state} {}

  /// One tick's stops, then its starts, the highest first.
  void run(const Buttons& buttons);
  Refusal request(const Request& request);
  /// The same, and a refusal goes in the tick's report.
  void request_and_record(const Request& request);
  /// Fires the reactions to the events that they have not seen, and to those that this raises.
  void react();
  void force_stop(AbilityMask abilities);
  /// What a start would be refused with. It changes nothing.
  Refusal weigh_start(AbilityId id, Cause cause, bool forced = false);
  /// Whether time alone can change nothing that a tick with no input would ask of the abilities.
  [[nodiscard]] bool can_sleep() const;

 private:
  [[nodiscard]] const Ability& ability(AbilityId id) const { return *body_.resolved.abilities[id]; }
  [[nodiscard]] AbilityMask displaced_by(const Ability& next) const;
  [[nodiscard]] Refusal blocked_by(AbilityId id) const;
  [[nodiscard]] bool cooling(const Ability& next) const;
  [[nodiscard]] Refusal unmet_need(const Ability& next) const;
  [[nodiscard]] AbilityMask unfinished() const;
  [[nodiscard]] Refusal opposition(const Ability& next) const;
  [[nodiscard]] AbilityMask automatic_starts() const;
  [[nodiscard]] AbilityMask zone_starts() const;
  [[nodiscard]] AbilityMask button_starts(const Buttons& buttons) const;

  Refusal weigh(AbilityId id, Cause cause, bool forced);
  Refusal start(AbilityId id, Cause cause, bool forced = false);
  /// Starts the highest of them that can, and returns its bit, or 0.
  AbilityMask start_first_of(AbilityMask automatic);
  Refusal stop(AbilityId id);
  void switch_abilities(AbilityMask leaving, const Ability* next);
  void switch_overlays();
  void record(AbilityId id, const Refusal& refusal);

  /// Returns those whose stop by a press must wait for a higher ability's turn at the same press.
  AbilityMask run_stops(const Buttons& buttons);
  void read_release(const Ability& running, const Buttons& buttons);
  void stop_by_press(AbilityId id, const Buttons& buttons);
  void try_start(AbilityId id, const Buttons& buttons, AbilityMask by_zone, AbilityMask automatic);

  Context& context_;
  detail::Body& body_;
  CharacterState& state_;
};

}  // namespace surefoot
