#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/name.hpp"
#include "surefoot/settings.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

namespace detail {
struct Compiled;
}

/// Compiled settings. They never change and copies share them, so any number of characters, on any
/// threads, can use one.
class Blueprint {
 public:
  /// The settings that were compiled. Copy them to make a variation.
  [[nodiscard]] const Settings& settings() const;

  // Lists of names. A name's index is its bit in the state's masks. Abilities and overlays are in order of
  // falling priority.
  [[nodiscard]] std::span<const std::string> abilities() const;
  [[nodiscard]] std::span<const std::string> overlays() const;
  [[nodiscard]] std::span<const std::string> buttons() const;

  [[nodiscard]] std::optional<AbilityId> ability(Name name) const;
  /// The text of a name that the settings use, or of a built-in zone or limit. It is empty for any other
  /// name.
  [[nodiscard]] std::string_view text(Name name) const;
  /// Succeeds if some ability uses this button. Otherwise the error suggests the nearest name.
  [[nodiscard]] Status check_button(std::string_view button) const;
  /// Describes likely mistakes in the game's own abilities, such as an `observe` that is never called. Each
  /// message starts with the ability's key.
  [[nodiscard]] std::vector<std::string> warnings() const;

  [[nodiscard]] const detail::Compiled& compiled() const { return *compiled_; }

 private:
  friend class Settings;
  explicit Blueprint(std::shared_ptr<const detail::Compiled> compiled);

  std::shared_ptr<const detail::Compiled> compiled_;
};

}  // namespace surefoot
