#include "scenario/script.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "scenario/checks.hpp"
#include "scenario/words.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// `toward` releases the stick within `arrived_within` of its target, and slows down within `slow_within` (m,
/// at a scale of 1).
constexpr double arrived_within = 0.02;
constexpr double slow_within = 0.4;

void hold_all(Input& input, const Words& buttons) {
  for (const std::string& button : buttons) {
    if (!input.hold(Name{button})) {
      fail("more than {} buttons are down at once", ButtonSet::capacity);
    }
  }
}

void apply_lasting(const InputKey& key, double hz, Input& input) {
  input.move = key.go_to ? Move{} : key.move.value_or(input.move);
  input.turn = key.turn ? *key.turn / hz : input.turn;
  for_each_plain_key([&](const char* /*name*/, auto member, auto field) {
    if constexpr (is_lasting_key<decltype(member)>) {
      input.*field = (key.*member).value_or(input.*field);
    }
  });
  if (key.root_motion) {
    const std::optional<RootMotion>& rate = *key.root_motion;
    input.root_motion =
        rate ? std::optional{RootMotion{rate->translation / hz, rate->yaw / hz}} : std::nullopt;
  }
  if (key.hold) {
    input.buttons = {};
    hold_all(input, *key.hold);
  }
  if (key.axes) {
    if (key.axes->size() > input.axes.size()) {
      fail("axes: a tick takes at most {}", input.axes.size());
    }
    input.axes = {};
    std::transform(key.axes->begin(), key.axes->end(), input.axes.begin(), [](const auto& axis) {
      return Axis{Name{axis.first}, static_cast<float>(axis.second)};
    });
  }
}

void apply_once(const InputKey& key, Cue& cue) {
  const auto replace = [](auto& old, const auto& given) { old = given ? given : old; };
  Input& input = cue.input;
  for_each_plain_key([&](const char* /*name*/, auto member, auto field) {
    if constexpr (!is_lasting_key<decltype(member)>) {
      replace(input.*field, key.*member);
    }
  });
  replace(cue.teleport, key.teleport);
  replace(cue.up, key.up);
  replace(cue.velocity, key.velocity);
  if (key.impulse) {
    cue.impulse = cue.impulse.value_or(Vec3{}) + *key.impulse;
  }
  cue.respawn = cue.respawn || key.respawn;
  hold_all(input, key.press);
  for (const auto& [action, target] : key.requests) {
    auto* const free = std::find_if(input.requests.data(), input.requests.data() + input.requests.size(),
                                    [](const Request& request) { return !request.target; });
    if (free == input.requests.data() + input.requests.size()) {
      fail("a tick takes at most {} requests", input.requests.size());
    }
    *free = {action, Name{target}};
  }
}

Move stick_toward(Vec3 point, const Cue& cue, const CharacterState& state, double scale) {
  const double view = cue.input.yaw.value_or(state.view_yaw) + cue.input.turn;
  const Quat frame = state.frame * rotation_about({0, 1, 0}, view);
  const Vec3 way =
      without(to_local({cue.teleport.value_or(state.position), frame}, point), {0, 1, 0}) / scale;
  const Vec3 stick = length(way) < arrived_within ? Vec3{} : way / std::max(length(way), slow_within);
  return {stick.x, 0 - stick.z};
}

Words reactions_of(const Blueprint& blueprint) {
  Words names;
  for (const Settings::Entry& entry : blueprint.settings().entries()) {
    const std::vector<std::string_view> steps = split(entry.key, ".");
    if (steps.size() == 3 && steps[0] == "reactions" && steps[2] == "target") {
      names.emplace_back(steps[1]);
    }
  }
  return names;
}

void check_names(const InputKey& key, const Blueprint& blueprint) {
  const auto check_buttons = [&](const Words& buttons, const char* word) {
    for (const std::string& button : buttons) {
      within(key.origin + ": " + word, [&] { must(blueprint.check_button(button)); });
    }
  };
  check_buttons(key.hold.value_or(Words{}), "hold");
  check_buttons(key.press, "press");
  for (const auto& [action, target] : key.requests) {
    const std::string place =
        fmt::format("{}: {}", key.origin, action_words[static_cast<std::size_t>(action)]);
    if (action == Action::react) {
      require_name(target, reactions_of(blueprint), "reaction", place);
      continue;
    }
    const bool overlay = action == Action::overlay_on || action == Action::overlay_off;
    const auto known = overlay ? blueprint.overlays() : blueprint.abilities();
    require_name(target, {known.begin(), known.end()}, overlay ? "overlay" : "ability", place);
  }
}

void check_name(const NameUse& use, const Blueprint& blueprint, const Level& level) {
  if (use.kind == NameUse::Kind::goal) {
    Words goals;
    for (const Goal& goal : level.goals) {
      goals.push_back(goal.name);
    }
    require_name(use.name, goals, "goal", use.place);
    return;
  }
  const bool overlay = use.kind == NameUse::Kind::overlay;
  const auto known = overlay ? blueprint.overlays() : blueprint.abilities();
  require_name(use.name, {known.begin(), known.end()}, overlay ? "overlay" : "ability", use.place);
}

}  // namespace

std::int64_t tick_of(double seconds, double hz) { return std::llround(seconds * hz); }

Script::Script(Scenario scenario) : scenario_{std::move(scenario)} {
  std::map<std::int64_t, std::vector<const InputKey*>> by_tick{{0, {}}};
  for (const InputKey& key : scenario_.inputs) {
    by_tick[tick_of(key.at, scenario_.hz)].push_back(&key);
  }
  Segment segment;
  for (const auto& [tick, keys] : by_tick) {
    for (const InputKey* key : keys) {
      within(key->origin, [&] { apply_lasting(*key, scenario_.hz, segment.lasting); });
      if (key->move || key->toward || key->go_to) {
        segment.toward = key->toward;
        segment.go_to = key->go_to;
      }
    }
    segment.first = {.input = segment.lasting};
    for (const InputKey* key : keys) {
      within(key->origin, [&] { apply_once(*key, segment.first); });
    }
    segments_.emplace(tick, segment);
  }
}

Cue Script::cue(std::int64_t tick, const Character& character) const {
  const auto& [start, segment] = *std::prev(segments_.upper_bound(std::max<std::int64_t>(tick, 0)));
  Cue cue = tick == start ? segment.first : Cue{.input = segment.lasting};
  if (segment.toward) {
    cue.input.move = stick_toward(*segment.toward, cue, character.state(), character.view().scale());
  }
  return cue;
}

std::optional<Vec3> Script::goal(std::int64_t tick) const {
  return std::prev(segments_.upper_bound(std::max<std::int64_t>(tick, 0)))->second.go_to;
}

void match_damaged_names(Scenario& scenario, const Blueprint& blueprint, const Level& level) {
  Words names = reactions_of(blueprint);
  for (const auto& more : {blueprint.abilities(), blueprint.overlays(), blueprint.buttons()}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  for (const Goal& goal : level.goals) {
    names.push_back(goal.name);
  }
  std::map<std::string, std::set<std::string>> by_outline;
  for (const std::string& name : names) {
    by_outline[ascii_outline(name)].insert(name);
  }
  const auto matched = [&](const std::string& name) {
    const auto found = by_outline.find(ascii_outline(name));
    const bool is_clear = found != by_outline.end() && found->second.size() == 1;
    return is_clear && has_lost_letters(name + *found->second.begin()) ? *found->second.begin() : name;
  };
  for (InputKey& key : scenario.inputs) {
    std::transform(key.press.begin(), key.press.end(), key.press.begin(), matched);
    if (key.hold) {
      std::transform(key.hold->begin(), key.hold->end(), key.hold->begin(), matched);
    }
    for (auto& request : key.requests) {
      request.second = matched(request.second);
    }
  }
  for (Expectation& expectation : scenario.expectations) {
    for (Assignment& check : expectation.checks) {
      const auto matched_value = [&](const Value& item) {
        return item.kind() == Value::Kind::text ? Value{matched(item.text())} : item;
      };
      std::vector<Value> items = check.value.items();
      std::transform(items.begin(), items.end(), items.begin(), matched_value);
      check.value = check.value.kind() == Value::Kind::list ? Value{items} : matched_value(check.value);
    }
  }
}

void check_scenario(const Scenario& scenario, const Blueprint& blueprint, const Level& level) {
  if (!(scenario.hz >= tick_rates.min && scenario.hz <= tick_rates.max)) {
    fail("{}: hz: must be a number from {} to {}, not {}", scenario.path, tick_rates.min, tick_rates.max,
         scenario.hz);
  }
  if (const double longest = static_cast<double>(max_ticks) / scenario.hz;
      !(scenario.seconds >= 0 && scenario.seconds <= longest)) {
    fail("{}: seconds: must be a number from 0 to {:g}, not {}", scenario.path, longest, scenario.seconds);
  }
  for (const Expectation& expectation : scenario.expectations) {
    if (tick_of(expectation.to, scenario.hz) > tick_of(scenario.seconds, scenario.hz)) {
      fail("{}: {}: {} s is after the end of the run, at {} s", expectation.origin,
           word_for(expectation.when), expectation.to, scenario.seconds);
    }
    for (const NameUse& use : compile_checks(expectation).names) {
      if (scenario.check_names || use.kind == NameUse::Kind::goal) {
        check_name(use, blueprint, level);
      }
    }
  }
  for (const InputKey& key : scenario.inputs) {
    if (scenario.check_names) {
      check_names(key, blueprint);
    }
  }
}

}  // namespace surefoot::io
