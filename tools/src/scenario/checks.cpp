// The checks on the state of one tick.
#include "scenario/checks.hpp"

#include <algorithm>

#include "scenario/saved_hash.hpp"
#include "scenario/words.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Kind = Value::Kind;

/// The tolerance of a min or max check, because the hull's float dimensions do not equal round figures
/// exactly.
constexpr double rounding = 1e-5;

enum class Bound : std::uint8_t { near, min, max };

/// A check that a name is, or is not, in a set such as the active abilities.
struct SetCheck {
  std::string_view key;
  bool wanted;
  std::optional<NameUse::Kind> kind;
  Words (*read)(const Runner&);
};

Words zones(const Runner& runner) {
  Words names;
  for (const TriggerVisit& visit : runner.character().state().visits()) {
    if (visit.zone) {
      names.push_back(runner.text(visit.zone));
    }
  }
  return names;
}

constexpr std::array<SetCheck, 6> set_checks{{{"active", true, NameUse::Kind::ability, active_abilities},
                                              {"inactive", false, NameUse::Kind::ability, active_abilities},
                                              {"overlays", true, NameUse::Kind::overlay, active_overlays},
                                              {"no_overlays", false, NameUse::Kind::overlay, active_overlays},
                                              {"zones", true, std::nullopt, zones},
                                              {"no_zones", false, std::nullopt, zones}}};

void compile_set_check(const Assignment& check, const SetCheck& set, Checks& out) {
  const Words names = words_of(check);
  if (names.empty()) {
    refuse(check, "at least one name");
  }
  for (const std::string& name : names) {
    if (set.kind) {
      out.names.push_back({*set.kind, name, check.origin + ": " + check.key});
    }
    out.of_state.emplace_back([set, name](const Runner& runner) {
      const Words found = set.read(runner);
      const bool there = std::find(found.begin(), found.end(), name) != found.end();
      return there == set.wanted ? ""
                                 : fmt::format("{} is {}in [{}]", name, there ? "" : "not ", joined(found));
    });
  }
}

bool meets(const Value& found, const Value& wanted, Bound bound, double tolerance, bool angle) {
  if (found.kind() == Kind::list) {
    return std::equal(found.items().begin(), found.items().end(), wanted.items().begin(),
                      [&](const Value& a, const Value& b) { return meets(a, b, bound, tolerance, angle); });
  }
  if (found.kind() != Kind::number) {
    return found.flag() == wanted.flag() && lower_case(found.text()) == lower_case(wanted.text());
  }
  const double excess = found.number() - wanted.number();
  return bound == Bound::min   ? excess >= -rounding
         : bound == Bound::max ? excess <= rounding
                               : std::abs(angle ? wrap_degrees(excess) : excess) <= tolerance;
}

void check_kind(const Assignment& check, Kind kind) {
  const auto is_number = [](const Value& value) {
    return value.kind() == Kind::number && is_finite(value.number());
  };
  const std::vector<Value>& items = check.value.items();
  if (kind == Kind::list && (items.size() != 3 || !std::all_of(items.begin(), items.end(), is_number))) {
    refuse(check, "a list of 3 numbers");
  }
  if (kind == Kind::number && !is_number(check.value)) {
    refuse(check, "a number, or a range such as {min = 1, max = 2}");
  }
  if (kind != check.value.kind()) {
    refuse(check, kind == Kind::flag ? "true or false" : "text in quotes");
  }
}

Words known_keys() {
  Words keys{expectation_words.begin(), expectation_words.end()};
  keys.insert(keys.end(), {"event", "events", "no_events", "refused", "reached", "not_reached"});
  for (const SetCheck& set : set_checks) {
    keys.emplace_back(set.key);
  }
  for (const Observable& observable : observables()) {
    keys.push_back(observable.key);
  }
  return keys;
}

void compile_value_check(const Assignment& check, double tolerance, Checks& out) {
  const Bound bound = check.key.ends_with(".min")   ? Bound::min
                      : check.key.ends_with(".max") ? Bound::max
                                                    : Bound::near;
  const std::string key = check.key.substr(0, check.key.size() - (bound == Bound::near ? 0 : 4));
  const auto observable = std::find_if(observables().begin(), observables().end(),
                                       [&](const Observable& other) { return other.key == key; });
  if (observable == observables().end()) {
    fail("{}: {}: there is no such check (there are {}){}", check.origin, excerpt(check.key),
         joined(known_keys()), suggestion(excerpt(key), known_keys()));
  }
  const bool numeric = observable->kind == Kind::number || observable->kind == Kind::list;
  if (bound != Bound::near && !numeric) {
    fail("{}: {}: only numbers have a min and a max", check.origin, check.key);
  }
  check_kind(check, observable->kind);
  if (key == "hash") {
    out.of_state.emplace_back([saved = lower_case(check.value.text())](const Runner& runner) {
      return hash_problem(runner.character().state(), saved, runner.scenario().saved_by);
    });
    return;
  }
  const std::string wanted = (bound == Bound::min   ? "at least "
                              : bound == Bound::max ? "at most "
                                                    : "") +
                             to_string(check.value) +
                             (numeric && bound == Bound::near ? fmt::format(" within {}", tolerance) : "");
  out.of_state.emplace_back([=, read = observable->read, value = check.value](const Runner& runner) {
    const Value found = read(runner);
    return meets(found, value, bound, tolerance, key.ends_with("yaw"))
               ? ""
               : fmt::format("{} is {}, not {}", key, to_string(found), wanted);
  });
}

}  // namespace

void refuse(const Assignment& check, std::string_view allowed) {
  fail("{}: {}: must be {}, not {}", check.origin, excerpt(check.key), allowed,
       excerpt(to_toml(check.value)));
}

Words words_of(const Assignment& check) {
  Words words;
  for (const Value& item :
       check.value.kind() == Kind::list ? check.value.items() : std::vector{check.value}) {
    if (trimmed(item.text()).empty()) {
      refuse(check, "a name or a list of names");
    }
    words.push_back(lower_case(trimmed(item.text())));
  }
  return words;
}

void require_name(const std::string& name, const Words& known, std::string_view what,
                  const std::string& place) {
  if (std::none_of(known.begin(), known.end(),
                   [&](const std::string& other) { return Name{other} == Name{name}; })) {
    fail("{}: there is no {} \"{}\" (there are {}){}", place, what, excerpt(name),
         known.empty() ? "none" : joined(known),
         has_lost_letters(name + joined(known)) ? "; save the scenario and the files that it names as UTF-8"
                                                : suggestion(excerpt(name), known));
  }
}

Checks compile_checks(const Expectation& expectation) {
  Checks checks;
  for (const Assignment& check : expectation.checks) {
    const auto* const set = std::find_if(set_checks.begin(), set_checks.end(),
                                         [&](const SetCheck& other) { return other.key == check.key; });
    if (set != set_checks.end()) {
      compile_set_check(check, *set, checks);
    } else if (!compile_history_check(check, expectation, checks)) {
      compile_value_check(check, expectation.tolerance, checks);
    }
  }
  if (checks.of_state.empty() && checks.of_history.empty()) {
    fail("{}: expect: it checks nothing; add a key such as grounded or position", expectation.origin);
  }
  return checks;
}

}  // namespace surefoot::io
