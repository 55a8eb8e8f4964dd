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

/// A compiled expectation. Each check returns a description of the failure, or an empty string.
struct Checks {
  /// Checks on the state of one tick.
  std::vector<std::function<std::string(const Runner&)>> of_state;
  /// Checks on the log entries in the expectation's time range.
  std::vector<std::function<std::string(std::span<const Happening>)>> of_history;
  std::vector<NameUse> names;
};

/// Throws BadInput for a check that is unknown, or has the wrong kind of value.
Checks compile_checks(const Expectation& expectation);

/// Compiles a check on events, refusals or goals. Returns false for any other kind of check.
bool compile_history_check(const Assignment& check, const Expectation& expectation, Checks& out);

/// A value that a check can read from one tick: a flag, a number, a string, or a list of three numbers.
struct Observable {
  std::string key;
  Value::Kind kind = Value::Kind::number;
  Value (*read)(const Runner&) = nullptr;
};
const std::vector<Observable>& observables();

[[noreturn]] void refuse(const Assignment& check, std::string_view allowed);
/// The check's value as a list of strings in lower case. A single string is accepted too.
Words words_of(const Assignment& check);
/// Throws BadInput, with the nearest name, unless `name` is among `known`.
void require_name(const std::string& name, const Words& known, std::string_view what,
                  const std::string& place);

/// The collider's name or, failing that, its label. It may be empty.
std::string collider_name(const Runner& runner, ColliderId id);
Words active_abilities(const Runner& runner);
Words active_overlays(const Runner& runner);

}  // namespace surefoot::io
