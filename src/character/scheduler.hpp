#pragma once

#include "character/buttons.hpp"
#include "surefoot/ability.hpp"

namespace surefoot {

/// Decides which abilities run, and updates the overlays and the hull to match. It knows no ability by name.
class Scheduler {
 public:
  explicit Scheduler(Context& context)
      : context_{context}, body_{*context.body_}, state_{context.body_->state} {}

  /// Runs one tick's stops and then its starts, each from the highest priority to the lowest.
  void run(const Buttons& buttons);
  Refusal request(const Request& request);
  /// Does the same as `request`, and records a refusal in the tick's report.
  void request_and_record(const Request& request);
  /// Fires the queued reactions, and any reactions to the events that those raise.
  void react();
  void force_stop(AbilityMask abilities);
  /// Why the ability could not start now. It changes nothing.
  Refusal evaluate_start(AbilityId id, Cause cause, bool forced = false);
  /// Whether every ability that an idle tick would call allows the character to sleep.
  [[nodiscard]] bool can_sleep() const;

 private:
  [[nodiscard]] const Ability& ability(AbilityId id) const { return *body_.resolved.abilities[id]; }
  [[nodiscard]] AbilityMask displaced_by(const Ability& next) const;
  [[nodiscard]] Refusal blocked_by(AbilityId id) const;
  [[nodiscard]] bool is_cooling_down(const Ability& next) const;
  [[nodiscard]] Refusal unmet_need(const Ability& next) const;
  [[nodiscard]] AbilityMask unfinished() const;
  [[nodiscard]] Refusal find_blocker(const Ability& next) const;
  [[nodiscard]] AbilityMask automatic_starts() const;
  [[nodiscard]] AbilityMask zone_starts() const;
  [[nodiscard]] AbilityMask button_starts(const Buttons& buttons) const;

  Refusal request_control(const Request& request);
  Refusal request_by_name(const Request& request);
  bool is_surely_refused(AbilityId id);
  Refusal start(AbilityId id, Cause cause, bool forced = false);
  /// Starts the highest-priority ability that can start, and returns its bit. Returns 0 if none can.
  AbilityMask start_first_of(AbilityMask automatic);
  Refusal stop(AbilityId id);
  void switch_abilities(AbilityMask leaving, const Ability* next);
  void switch_overlays();
  void record(AbilityId id, const Refusal& refusal);

  /// Returns the abilities whose stop is deferred, because an ability of higher priority may use the same
  /// press first.
  AbilityMask run_stops(const Buttons& buttons);
  void read_release(const Ability& running, const Buttons& buttons);
  void stop_by_press(AbilityId id, const Buttons& buttons);
  void try_start(AbilityId id, const Buttons& buttons, AbilityMask by_zone, AbilityMask automatic);

  Context& context_;
  detail::Body& body_;
  CharacterState& state_;
};

}  // namespace surefoot
