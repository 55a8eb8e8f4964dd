// The checks on what happened during a time range: events, refusals and goals.
#include <algorithm>

#include "scenario/checks.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using History = std::span<const Happening>;

/// Selects the log entries that a check counts.
struct Pattern {
  std::string type;
  std::string name;
  Range value{-HUGE_VAL, HUGE_VAL};

  bool operator()(const Happening& happening) const {
    return happening.type == type && (name.empty() || Name{happening.name} == Name{name}) &&
           happening.value >= value.min && happening.value <= value.max;
  }
  [[nodiscard]] std::string text() const { return name.empty() ? type : type + " " + name; }
};

template <class Enum>
Words names_up_to(Enum last) {
  Words names;
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    names.emplace_back(to_string(static_cast<Enum>(value)));
  }
  return names;
}

std::string place_of(const Assignment& check) { return check.origin + ": " + excerpt(check.key); }

/// Parses a pattern such as `landed` or `ability_started crouch`.
Pattern pattern_of(const std::string& words, const Assignment& check, Checks& out) {
  const std::size_t space = std::min(words.find(' '), words.size());
  Pattern pattern{words.substr(0, space), std::string{trimmed(words.substr(space))}};
  require_name(pattern.type, names_up_to(EventType::custom), "event", place_of(check));
  const bool of_ability = pattern.type.starts_with("ability_") || pattern.type == "jumped";
  if (!pattern.name.empty() && (of_ability || pattern.type.starts_with("overlay_"))) {
    out.names.push_back(
        {of_ability ? NameUse::Kind::ability : NameUse::Kind::overlay, pattern.name, place_of(check)});
  }
  return pattern;
}

void expect_in_order(std::vector<Pattern> patterns, Checks& out) {
  out.of_history.emplace_back([patterns = std::move(patterns)](History history) -> std::string {
    auto next = history.begin();
    for (std::size_t at = 0; at < patterns.size(); ++at, ++next) {
      next = std::find_if(next, history.end(), patterns[at]);
      if (next == history.end()) {
        return fmt::format("there was no \"{}\"{}", patterns[at].text(),
                           at == 0 ? "" : " after \"" + patterns[at - 1].text() + '"');
      }
    }
    return "";
  });
}

void expect_none(const Pattern& pattern, Checks& out) {
  out.of_history.emplace_back([pattern](History history) {
    const auto found = std::find_if(history.begin(), history.end(), pattern);
    return found == history.end() ? "" : fmt::format("at tick {}: {}", found->first_tick, found->sentence);
  });
}

void narrow_range(Range& range, const Assignment& check, double tolerance) {
  if (check.value.kind() != Value::Kind::number || !is_finite(check.value.number())) {
    refuse(check, "a number, or a range such as {min = 1, max = 2}");
  }
  const double number = check.value.number();
  range.min =
      check.key.ends_with(".max") ? range.min : number - (check.key.ends_with(".min") ? 0 : tolerance);
  range.max =
      check.key.ends_with(".min") ? range.max : number + (check.key.ends_with(".max") ? 0 : tolerance);
}

/// Compiles the table form: `event = {type = "landed", value = {min = 10}, count = 1}`.
void expect_event(const Assignment& type, const Expectation& expectation, Checks& out) {
  std::string words = joined(words_of(type), " ");
  Range value = Pattern{}.value;
  Range count{0, HUGE_VAL};
  bool counted = false;
  for (const Assignment& check : expectation.checks) {
    if (check.key == "event.name") {
      words += " " + joined(words_of(check), " ");
    } else if (check.key.starts_with("event.value")) {
      narrow_range(value, check, expectation.tolerance);
    } else if (check.key.starts_with("event.count")) {
      narrow_range(count, check, 0);
      counted = true;
    }
  }
  count.min = counted ? count.min : 1;
  Pattern pattern = pattern_of(words, type, out);
  pattern.value = value;
  out.of_history.emplace_back([pattern, count](History history) -> std::string {
    const auto found = static_cast<double>(std::count_if(history.begin(), history.end(), pattern));
    if (found >= count.min && found <= count.max) {
      return "";
    }
    Words values;
    for (const Happening& happening : history) {
      if (Pattern{pattern.type, pattern.name}(happening) && values.size() < 8) {
        values.push_back(to_string(Value{happening.value}));
      }
    }
    return fmt::format("{} \"{}\" events match{}", found, pattern.text(),
                       values.empty() ? "" : "; the values were " + joined(values));
  });
}

void expect_refusal(const Assignment& check, const std::string& ability, Checks& out) {
  const std::string reason = joined(words_of(check), " ");
  require_name(reason, names_up_to(Reason::custom), "reason", place_of(check));
  out.names.push_back({NameUse::Kind::ability, ability, place_of(check)});
  const Pattern pattern{"refused", ability};
  if (reason == "none") {
    expect_none(pattern, out);
    return;
  }
  out.of_history.emplace_back([pattern, reason](History history) -> std::string {
    std::string other = pattern.name + " was not refused";
    for (const Happening& happening : history) {
      if (pattern(happening) && reason == to_string(happening.refusal.reason)) {
        return "";
      }
      other = pattern(happening) ? happening.sentence : other;
    }
    return fmt::format("no refusal with {}: {}", reason, other);
  });
}

void expect_listed(const Assignment& check, Checks& out) {
  std::vector<Pattern> patterns;
  for (const std::string& words : words_of(check)) {
    if (check.key.ends_with("reached")) {
      out.names.push_back({NameUse::Kind::goal, words, place_of(check)});
    }
    patterns.push_back(check.key.ends_with("reached") ? Pattern{"reached", words}
                                                      : pattern_of(words, check, out));
  }
  if (patterns.empty()) {
    refuse(check, "at least one name");
  }
  if (!check.key.starts_with("no")) {
    expect_in_order(std::move(patterns), out);
    return;
  }
  for (const Pattern& pattern : patterns) {
    expect_none(pattern, out);
  }
}

}  // namespace

bool compile_history_check(const Assignment& check, const Expectation& expectation, Checks& out) {
  const std::string& key = check.key;
  const auto is_type = [](const Assignment& other) {
    return other.key == "event" || other.key == "event.type";
  };
  if (key == "events" || key == "no_events" || key == "reached" || key == "not_reached") {
    expect_listed(check, out);
  } else if (is_type(check)) {
    if (check.value.kind() != Value::Kind::text) {
      refuse(check, "one event's type (`events` takes a list)");
    }
    expect_event(check, expectation, out);
  } else if (key.starts_with("event.")) {
    require_name(key.substr(6),
                 {"type", "name", "value", "value.min", "value.max", "count", "count.min", "count.max"},
                 "key", place_of(check));
    if (std::none_of(expectation.checks.begin(), expectation.checks.end(), is_type)) {
      fail("{}: needs event.type beside it", place_of(check));
    }
  } else if (key.starts_with("refused.")) {
    expect_refusal(check, key.substr(8), out);
  } else if (key == "refused") {
    refuse(check, "abilities and reasons, as in {crouch = \"no_clearance\"}");
  } else {
    return false;
  }
  return true;
}

}  // namespace surefoot::io
