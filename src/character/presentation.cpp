// Keeps what a tick shows in the state, so that a restored or remote character animates correctly.
#include "character/compiled.hpp"
#include "character/kinematics.hpp"
#include "character/tick.hpp"

namespace surefoot {
namespace {

/// The marks in the order of `Presentation::marks`, and of the flags that say which are set.
constexpr std::array mark_members{&Marks::hit, &Marks::aim, &Marks::root};
constexpr unsigned mark_flags = Presentation::has_hit | Presentation::has_aim | Presentation::has_root;

}  // namespace

ColliderId Tick::frame_collider() const {
  if (const AbilityMask gripping = state_.active & body_.resolved.with_handhold) {
    return body_.resolved.abilities[detail::highest(gripping)]->recall<Handhold>(context_).collider;
  }
  if (const AbilityMask floating = state_.active & body_.resolved.floaters) {
    for (const TriggerVisit& visit : state_.visits()) {
      if (visit.zone == body_.resolved.abilities[detail::highest(floating)]->traits.floats_in) {
        return visit.collider;
      }
    }
  }
  return !detail::is_zero(state_.ground_velocity) ? state_.presentation.frame_collider : no_collider;
}

void Tick::store_presentation() {
  Presentation& shown = state_.presentation;
  const detail::Report& report = body_.report;
  shown.frame_collider = context_.grounded() ? state_.foothold.collider : frame_collider();
  if (report.ability_changed) [[unlikely]] {
    shown.flags |= Presentation::ability_changed;
    ++shown.ability_changes;
  }
  if (report.marks.hit || report.marks.aim || report.marks.root) [[unlikely]] {
    for (std::size_t i = 0; i < mark_members.size(); ++i) {
      const std::optional<Vec3>& mark = report.marks.*mark_members[i];
      if (mark && detail::usable(*mark)) {
        shown.marks[i] = *mark;
        shown.flags |= detail::bit<std::uint8_t>(i);
      }
    }
  }
}

void clear_presentation(Presentation& shown) {
  if ((shown.flags & mark_flags) != 0) {
    shown.marks = {};
  }
  shown.layered_speed = 0;
  shown.flags = 0;
}

void restore_presentation(detail::Body& body) {
  Presentation& shown = body.state.presentation;
  shown.animated = shown.animated == Presentation::not_stored ? animated_ability(body) : shown.animated;
  body.report.switched = true;
  body.report.ability_changed = shown.has(Presentation::ability_changed);
  for (std::size_t i = 0; i < mark_members.size(); ++i) {
    if ((shown.flags & detail::bit(i)) != 0) {
      body.report.marks.*mark_members[i] = shown.marks[i];
    }
  }
}

}  // namespace surefoot
