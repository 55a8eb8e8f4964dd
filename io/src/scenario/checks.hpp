#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/io/journal.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// A name in a scenario that the character or the level must have.
struct NameUse {
  enum class Kind : std::uint8_t { ability, overlay, goal };

  Kind kind = Kind::ability;
  std::string name;
  /// `file:line: key`.
  std::string place;
};

/// An expectation, ready to run. Each check says what is wrong, or nothing.
struct Checks {
  /// Of one tick.
  std::vector<std::function<std::string(const Runner&)>> of_state;
  /// Of all that happened in the expectation's time.
  std::vector<std::function<std::string(std::span<const Happening>)>> of_history;
  std::vector<NameUse> names;
};

/// Throws BadInput for a check that is unknown, or has the wrong kind of value.
Checks compile_checks(const Expectation& expectation);

/// Takes the checks on events, refusals and goals. False for any other.
bool compile_history_check(const Assignment& check, const Expectation& expectation, Checks& out);

/// What a check on one tick can ask about: a flag, a number, a text, or a list of three numbers.
struct Gauge {
  std::string key;
  Value::Kind kind = Value::Kind::number;
  Value (*read)(const Runner&) = nullptr;
};
const std::vector<Gauge>& gauges();

[[noreturn]] void refuse(const Assignment& check, std::string_view allowed);
/// A list of texts, or one, in lower case.
Words words_of(const Assignment& check);
/// Throws BadInput, with the nearest name, unless `name` is among `known`.
void require_name(const std::string& name, const Words& known, std::string_view what,
                  const std::string& place);

/// Its name or else its label, which may be empty.
std::string collider_name(const Runner& runner, ColliderId id);
Words active_abilities(const Runner& runner);
Words active_overlays(const Runner& runner);

}  // namespace surefoot::io
