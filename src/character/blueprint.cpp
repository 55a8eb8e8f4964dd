#include "surefoot/blueprint.hpp"

#include <algorithm>

#include "character/compiled.hpp"
#include "character/long_body/settings.hpp"
#include "character/text.hpp"
#include "collision/near_set.hpp"
#include "surefoot/limits.hpp"

namespace surefoot {

Blueprint::Blueprint(std::shared_ptr<const detail::Compiled> compiled) : compiled_{std::move(compiled)} {}

const Settings& Blueprint::settings() const { return compiled_->settings; }
std::span<const std::string> Blueprint::abilities() const { return compiled_->ability_names.texts; }
std::span<const std::string> Blueprint::overlays() const { return compiled_->overlay_names.texts; }
std::span<const std::string> Blueprint::buttons() const { return compiled_->button_names.texts; }

std::optional<AbilityId> Blueprint::ability(Name name) const {
  const auto place = compiled_->ability_names.find(name);
  return place ? std::optional{static_cast<AbilityId>(*place)} : std::nullopt;
}

std::string_view Blueprint::text(Name name) const {
  for (const detail::NameList* list : {&compiled_->ability_names, &compiled_->overlay_names,
                                       &compiled_->button_names, &compiled_->other_names}) {
    if (const auto place = list->find(name)) {
      return list->texts[*place];
    }
  }
  return {};
}

Status Blueprint::check_button(std::string_view button) const {
  const detail::NameList& known = compiled_->button_names;
  if (known.find(Name{button})) {
    return {};
  }
  return Error{"no ability has a button named '" + std::string{button} + "' (this character has " +
               (known.texts.empty() ? "none" : detail::join(known.texts)) + ")" +
               suggestion(button, known.texts)};
}

namespace detail {

std::size_t NameList::add(std::string_view text) {
  const std::size_t place = add_once(texts, lower_case(text));
  names.resize(texts.size(), Name{text});
  return place;
}

OverlayMask VariantIndex::winners_of(OverlayMask overlays) const {
  OverlayMask won = 0;
  for (const OverlayMask of_key : replacers) {
    won |= (overlays & of_key) != 0 ? bit<OverlayMask>(highest(overlays & of_key)) : 0;
  }
  return won;
}

std::size_t VariantIndex::index_for(OverlayMask overlays) const {
  const OverlayMask won = winners_of(overlays);
  const auto found = std::lower_bound(winners.begin(), winners.end(), won);
  // Only a state from other settings has overlays on together that block each other.
  return found != winners.end() && *found == won ? static_cast<std::size_t>(found - winners.begin()) : 0;
}

Resolved Compiled::resolve(OverlayMask overlays) const {
  Resolved resolved;
  resolved.core = &core.under(overlays);
  resolved.movement = &movement.under(overlays);
  resolved.ability_count = static_cast<std::uint32_t>(abilities.size());
  resolved.button_count = static_cast<std::uint32_t>(button_names.names.size());
  for (std::size_t id = 0; id < abilities.size(); ++id) {
    const Ability& ability = abilities[id].under(overlays);
    const AbilityKeys& keys = ability.keys;
    const AbilityTraits& traits = ability.traits;
    const auto bit_if = [id](bool has) { return has ? bit(id) : 0; };
    resolved.abilities[id] = &ability;
    resolved.enabled |= bit_if(keys.enabled);
    resolved.automatic |= bit_if(keys.start == Start::automatic || traits.also_automatic);
    resolved.by_button |= bit_if(keys.start > Start::manual && ability.links.buttons != 0);
    resolved.by_zone |= bit_if(!keys.zones.empty());
    resolved.automatic_in_others |= bit_if(ability.links.automatic_in != 0);
    resolved.need_ground |= bit_if(traits.needs_ground);
    resolved.need_air |= bit_if(traits.needs_air);
    resolved.need_move |= bit_if(traits.needs_move);
    resolved.need_zone |= bit_if(static_cast<bool>(traits.needs_zone));
    resolved.observers |= bit_if(traits.observes && keys.enabled);
    resolved.holders |= bit_if(traits.holds);
    resolved.kinematic |= bit_if(traits.kinematic);
    resolved.restartable |= bit_if(traits.restartable);
    resolved.resizers |= bit_if(traits.height_adjustment != 0) | (has_long_bodies ? saddles : 0);
    resolved.with_handhold |= bit_if(traits.has_handhold && traits.memory >= sizeof(Handhold));
    resolved.floaters |= bit_if(static_cast<bool>(traits.floats_in));
  }
  return resolved;
}

OverlayMask Compiled::overlays_for(AbilityMask active, OverlayMask requested) const {
  for (const AbilityId id : Each{active & with_overlay}) {
    requested |= abilities[id].objects[0]->links.overlay;
  }
  OverlayMask on = 0;
  for (const std::size_t overlay : Each{requested}) {
    on |= (overlay_blockers[overlay] & requested) == 0 ? bit<OverlayMask>(overlay) : 0;
  }
  return on;
}

Hull Compiled::hull_for(AbilityMask active, OverlayMask requested) const {
  const OverlayMask overlays = overlays_for(active, requested);
  const Hull& base = core.under(overlays).motor.hull;
  double adjustment = 0;
  for (const AbilityId id : Each{active}) {
    adjustment += abilities[id].under(overlays).traits.height_adjustment;
  }
  return adjustment == 0 ? base : with_height(base, base.height + adjustment);
}

Hull with_height(Hull hull, double height) {
  // The shortest that a capsule's cylindrical part can become (m).
  constexpr double min_straight = 0.001;
  const double min_height =
      hull.shape == HullShape::capsule ? 2 * hull.radius + min_straight : limits::min_hull_height;
  hull.height =
      std::min(std::max(height, is_long(hull) ? min_long_height(hull) : min_height), limits::max_hull_height);
  if (hull.shape == HullShape::sphere) {
    hull.radius = hull.height / 2;
  }
  return hull;
}

}  // namespace detail
}  // namespace surefoot
