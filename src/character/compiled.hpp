#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/ability.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/settings.hpp"

namespace surefoot::detail {

template <class Mask = AbilityMask>
constexpr Mask bit(std::size_t place) {
  return static_cast<Mask>(Mask{1} << place);
}
/// A mask of the first `count` members, which may be all 64.
constexpr std::uint64_t first_bits(std::size_t count) {
  return count < 64 ? bit(count) - 1 : ~std::uint64_t{0};
}
/// The member of a mask that has the highest priority, and the one that has the lowest. The mask must not be
/// empty.
inline AbilityId highest(std::uint64_t mask) { return static_cast<AbilityId>(std::countr_zero(mask)); }
inline AbilityId lowest(std::uint64_t mask) { return static_cast<AbilityId>(63 - std::countl_zero(mask)); }

/// Iterates over the members of a mask, from the highest priority to the lowest.
struct Each {
  std::uint64_t mask;

  [[nodiscard]] Each begin() const { return *this; }
  [[nodiscard]] static Each end() { return {0}; }
  AbilityId operator*() const { return highest(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator!=(Each other) const { return mask != other.mask; }
};

/// Says which of a section's settings objects applies under each combination of overlays.
struct VariantIndex {
  OverlayMask relevant = 0;
  /// For each key that some overlay replaces, the overlays that replace it. No mask is listed twice.
  std::vector<OverlayMask> replacers;
  /// The result of `winners_of` that each object is for, in rising order.
  std::vector<OverlayMask> winners;

  /// The overlays that have the highest priority for at least one key.
  [[nodiscard]] OverlayMask winners_of(OverlayMask overlays) const;
  [[nodiscard]] std::size_t index_for(OverlayMask overlays) const;
};

/// One section's settings object for every combination of the overlays that affect it, so that switching an
/// overlay copies no settings. The first object has no overlay applied.
template <class T>
struct Variants : VariantIndex {
  std::vector<std::unique_ptr<T>> objects;

  [[nodiscard]] const T& under(OverlayMask overlays) const {
    return *objects[(overlays & relevant) == 0 ? 0 : index_for(overlays)];
  }
};

struct Reaction {
  Name name{};
  std::optional<EventType> on{};
  Name of{};
  double at_least = 0;
  Request request{};
};

/// Two parallel lists of names: their texts and their hashes.
struct NameList {
  std::vector<std::string> texts;
  std::vector<Name> names;

  [[nodiscard]] std::optional<std::size_t> find(Name name) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i] == name) {
        return i;
      }
    }
    return std::nullopt;
  }
  std::size_t add(std::string_view text);
};

struct Compiled {
  Settings settings;
  NameList ability_names;
  NameList overlay_names;
  NameList button_names;
  NameList other_names;

  Variants<CoreSettings> core;
  Variants<MovementModel> movement;
  std::vector<Variants<Ability>> abilities;
  /// Each ability's `tuning`, with no overlay on.
  std::vector<Value> tunings;
  AbilityMask exclusive = 0;
  AbilityMask with_overlay = 0;
  /// The abilities of the kinds `ride` and `saddle`.
  AbilityMask rides = 0;
  AbilityMask saddles = 0;
  /// For each overlay, the overlays that block it.
  std::vector<OverlayMask> overlay_blockers;
  /// The overlays that replace at least one setting.
  OverlayMask effective_overlays = 0;
  std::vector<Reaction> reactions;

  [[nodiscard]] Resolved resolve(OverlayMask overlays) const;
  /// Which overlays are on while these abilities run.
  [[nodiscard]] OverlayMask overlays_for(AbilityMask active, OverlayMask requested) const;
  [[nodiscard]] Hull hull_for(AbilityMask active, OverlayMask requested) const;
};

/// The hull with another height, clamped to the limits of its shape and of the motor.
Hull with_height(Hull hull, double height);

}  // namespace surefoot::detail
