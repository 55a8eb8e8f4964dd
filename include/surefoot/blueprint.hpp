#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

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
  /// What it was compiled from. Copy it to make a variation.
  [[nodiscard]] const Settings& settings() const;

  // Names, each at the place of its bit in the state's masks. Abilities and overlays come highest first.
  [[nodiscard]] std::span<const std::string> abilities() const;
  [[nodiscard]] std::span<const std::string> overlays() const;
  [[nodiscard]] std::span<const std::string> buttons() const;

  [[nodiscard]] std::optional<AbilityId> ability(Name name) const;
  /// The text of a name that the settings use, or of a built-in zone. Empty for any other.
  [[nodiscard]] std::string_view text(Name name) const;
  /// An error, with the nearest name, unless some ability has this button.
  [[nodiscard]] Status check_button(std::string_view button) const;

  [[nodiscard]] const detail::Compiled& compiled() const { return *compiled_; }

 private:
  friend class Settings;
  explicit Blueprint(std::shared_ptr<const detail::Compiled> compiled);

  std::shared_ptr<const detail::Compiled> compiled_;
};

}  // namespace surefoot
