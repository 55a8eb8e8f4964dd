#include "abilities/parkour/shared.hpp"

#include <algorithm>

#include "surefoot/limits.hpp"

namespace surefoot::parkour {

void draw_line(const Context& context, const char* label, Vec3 from, Vec3 to, bool hit) {
  if (const DebugSink* debug = context.debug()) {
    (*debug)({label, DebugShape::Form::line, hit ? Colour::red : Colour::green, hit, from, to});
  }
}

void draw_hull(const Context& context, const char* label, const Hull& hull, Vec3 feet, bool hit) {
  if (const DebugSink* debug = context.debug()) {
    (*debug)({label, DebugShape::Form::hull, hit ? Colour::red : Colour::green, hit, feet, feet, hull});
  }
}

std::optional<Hit> cast_ray(const Context& context, const char* label, Vec3 from, Vec3 move) {
  const std::optional<Hit> hit = context.probe().ray(from, move);
  draw_line(context, label, from, hit ? hit->point : from + move, hit.has_value());
  return hit;
}

Vec3 velocity_against(const Context& context, const Handhold& grip) {
  return context.dt() > 0 ? context.velocity() + context.frame_velocity() -
                                traversal::velocity_of(context, grip.collider, grip.point)
                          : context.velocity();
}

bool is_in_aerial_move(const View& view) {
  const Ability* current = view.current();
  return current != nullptr && current->traits.family == parkour_family && current->traits.needs_air;
}

void fly_off(Context& context) {
  if (!on_jump_pad(context)) {
    const Vec3 velocity = context.velocity();
    context.set_velocity({});
    context.add_impulse(velocity);
  }
}

int substep_count(const Context& context) {
  constexpr double rate = 240;
  constexpr double max_count = 64;
  // The small bias keeps rounding from adding a substep at a rate that divides this one.
  return static_cast<int>(std::clamp(context.dt() * rate + 0.999, 1.0, max_count));
}

std::optional<Collider> zone_in_reach(const Context& context, const NameSet& kinds, double reach) {
  const Hull hull = context.hull();
  const double margin = std::min(reach, (limits::max_hull_height - full_height(hull)) / 2);
  const Hull wide{hull.shape, hull.radius + margin, hull.height + 2 * margin};
  for (const Name kind : kinds) {
    if (const auto zone = context.probe().zone(kind, wide, context.position() - context.up() * margin)) {
      return zone;
    }
  }
  for (const TriggerVisit& visit : context.state().visits()) {
    if (visit.zone && kinds.contains(visit.zone)) {
      return context.probe().trigger(visit.collider,
                                     context.position() + context.up() * (full_height(hull) / 2));
    }
  }
  return std::nullopt;
}

void Stances::find(std::span<const std::string> names) {
  names_.clear();
  for (const std::string& name : names) {
    names_.emplace_back(name);
  }
}

Refusal Stances::refuse_if_below(const Context& context, const Hull& hull) const {
  if (full_height(context.hull()) >= full_height(hull)) {
    return {};
  }
  for (const Name name : names_) {
    if (const Ability& stance = *context.ability(name);
        stance.traits.family == stance_family && context.running(stance)) {
      return {Reason::blocked_by, no_collider, context.text_of(stance)};
    }
  }
  return {};
}

const Ability* Stances::held_down(const Context& context) const {
  for (const Name name : names_) {
    if (const Ability& stance = *context.ability(name);
        stance.traits.family == stance_family && stance.keys.enabled && stance.keys.stop == Stop::button_up &&
        context.down(stance)) {
      return &stance;
    }
  }
  return nullptr;
}

const Ability* Stances::tallest_with_room(const Context& context) const {
  const Ability* best = nullptr;
  for (const Name name : names_) {
    const Ability& stance = *context.ability(name);
    if (stance.traits.family == stance_family && stance.keys.enabled &&
        (best == nullptr || stance.traits.height_adjustment > best->traits.height_adjustment) &&
        !context.clearance(context.hull_with(&stance), context.position())) {
      best = &stance;
    }
  }
  return best;
}

}  // namespace surefoot::parkour
