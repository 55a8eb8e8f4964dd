#include "formats/scene.hpp"
#include "scenario/checks.hpp"
#include "scenario/saved_hash.hpp"
#include "scenario/words.hpp"
#include "surefoot/io/scenario.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr Range times = at_least(0);
/// If `seconds` is absent, a run continues this long after the last time that the scenario names (s).
constexpr double trailing_time = 1;

void read_value(const Field& field, double& value) { value = field.number(); }
void read_value(const Field& field, Vec3& value) { value = field.vector(); }

void read_value(const Field& field, RootMotion& value) {
  const std::vector<double> v = field.numbers(4);
  value = {{v[0], v[1], v[2]}, v[3]};
}

void read_value(const Field& field, std::array<Vec3, 2>& value) {
  const std::vector<Field> ends = field.items("two points, or false");
  if (ends.size() != 2) {
    field.must_be("two points, or false");
  }
  value = {ends[0].vector(), ends[1].vector()};
}

/// Reads a persistent key, which the value `false` ends.
template <class T>
void read_value(const Field& field, std::optional<T>& value) {
  if (!field.is(TomlNode::Kind::flag) || field.flag()) {
    read_value(field, value.emplace());
  }
}

template <class T>
void read_if_given(const Field& field, std::optional<T>& value) {
  if (field) {
    read_value(field, value.emplace());
  }
}

void read_buttons(const Field& table, InputKey& key) {
  if (table["hold"]) {
    key.hold = table["hold"].words();
  }
  if (table["press"]) {
    key.press = table["press"].words();
  }
  if (table["axes"]) {
    key.axes.emplace();
    for (const Field& axis : table["axes"].members()) {
      key.axes->emplace_back(axis.node().key, axis.number());
    }
  }
  for (const Field& member : table.members()) {
    const auto* const word = std::find(action_words.begin(), action_words.end(), member.node().key);
    for (const std::string& target : word != action_words.end() ? member.words() : Words{}) {
      key.requests.emplace_back(static_cast<Action>(word - action_words.begin()), target);
    }
  }
}

InputKey read_input(const Field& table) {
  Words keys{"at",       "move",    "toward", "hold",    "press",       "turn",  "axes", "teleport",
             "velocity", "impulse", "up",     "respawn", "root_motion", "go_to", "nav"};
  for_each_plain_key([&](const char* name, auto /*member*/, auto /*field*/) { keys.emplace_back(name); });
  keys.insert(keys.end(), action_words.begin(), action_words.end());
  table.allow(keys);
  InputKey key{.at = table["at"].number_or(0, times), .origin = table.origin()};
  if (table["move"]) {
    const std::vector<double> stick = table["move"].numbers(2);
    key.move = Move{stick[0], stick[1]};
  }
  key.toward = table["toward"].optional_vector();
  key.go_to = table["go_to"].optional_vector();
  if (key.move && key.toward) {
    table.refuse("takes move or toward, but not both");
  }
  if (key.go_to && (key.move || key.toward)) {
    table.refuse("takes go_to in place of move or toward, and not beside them");
  }
  key.turn = table["turn"].optional_number({-1e6, 1e6});
  for_each_plain_key(
      [&](const char* name, auto member, auto /*field*/) { read_if_given(table[name], key.*member); });
  key.teleport = table["teleport"].optional_vector();
  key.velocity = table["velocity"].optional_vector();
  key.impulse = table["impulse"].optional_vector();
  key.up = table["up"].optional_vector();
  key.respawn = table["respawn"].flag_or(false);
  read_buttons(table, key);
  read_if_given(table["root_motion"], key.root_motion);
  return key;
}

Expectation read_expectation(const Field& table) {
  Expectation expectation{.name = table["name"].text_or(""), .origin = table.origin()};
  expectation.tolerance = table["tolerance"].number_or(expectation.tolerance, at_least(0));
  for (const Expectation::When when :
       {Expectation::When::at, Expectation::When::during, Expectation::When::within}) {
    const Field field = table[word_for(when)];
    if (!field) {
      continue;
    }
    if (expectation.when != Expectation::When::end) {
      table.refuse("takes only one of at, during and within");
    }
    const std::vector<double> span =
        when == Expectation::When::at ? std::vector<double>{0, field.number(times)} : field.numbers(2, times);
    if (span[0] > span[1]) {
      field.must_be("[from, to], the earlier first");
    }
    expectation.when = when;
    expectation.from = span[0];
    expectation.to = span[1];
  }
  expectation.checks = table.assignments();
  std::erase_if(expectation.checks, [](const Assignment& check) {
    return std::find(expectation_words.begin(), expectation_words.end(), check.key) !=
           expectation_words.end();
  });
  // The result is discarded. Compiling here reports errors in the checks when the file is loaded.
  compile_checks(expectation);
  return expectation;
}

double last_time(const Scenario& scenario) {
  double last = 0;
  for (const InputKey& key : scenario.inputs) {
    last = std::max(last, key.at);
  }
  for (const Expectation& expectation : scenario.expectations) {
    last = std::max(last, expectation.to);
  }
  return last;
}

Scenario read_scenario(std::string bytes, const std::string& path) {
  const TomlNode tree = parse_toml_file(bytes, path);
  const Field root{tree, path};
  check_scenario_keys(root);
  Scenario scenario{.path = path, .scene = std::move(bytes)};
  scenario.description = root["description"].text_or("");
  scenario.saved_by = read_saved_by(root["saved_by"]);
  scenario.level = root["level"].text_or("");
  scenario.level_options = level_options_of(root);
  scenario.character = trimmed(root["character"].text_or(scenario.character));
  if (root["set"]) {
    scenario.set = root["set"].assignments();
  }
  scenario.hz = root["hz"].number_or(scenario.hz, tick_rates);
  scenario.start_tick = root["start_tick"] ? root["start_tick"].integer(times) : 0;
  if (root["spawn"] && !is_scene_table(root["spawn"])) {
    scenario.spawn = root["spawn"].vector();
  }
  scenario.yaw = root["yaw"].optional_number();
  scenario.velocity = root["velocity"].vector_or({});
  scenario.nav = root["nav"].text_or("");
  for (const Field& table : root["input"].tables()) {
    scenario.inputs.push_back(read_input(table));
    if (table["nav"] && !scenario.nav.empty() && table["nav"].text_or("") != scenario.nav) {
      table["nav"].refuse("names a second graph, and a run has only one");
    }
    scenario.nav = table["nav"].text_or(scenario.nav);
  }
  for (const Field& table : root["expect"].tables()) {
    scenario.expectations.push_back(read_expectation(table));
  }
  scenario.seconds = root["seconds"].number_or(last_time(scenario) + trailing_time,
                                               {0, static_cast<double>(max_ticks) / scenario.hz});
  return scenario;
}

}  // namespace

std::string place_of(const Scenario& scenario, const char* key) {
  const TomlNode tree = parse_toml(scenario.scene, scenario.path);
  const Field field = Field{tree, scenario.path}[key];
  return fmt::format("{}: {}", field ? field.origin() : scenario.path, key);
}

Result<Scenario> load_scenario(const std::string& path, const FileSource& files) {
  return guarded([&] {
    std::string bytes = must(files.read(path));
    for (const char* level : {"glb", "gltf", "obj", "bsp", "pk3"}) {
      if (extension_of(path) == level) {
        fail("{}: is a level, not a scenario; name it in a .toml file, as in level = {}", path,
             toml_string(path));
      }
    }
    return read_scenario(std::move(bytes), path);
  });
}

Result<Level> load_level(const Scenario& scenario, const FileSource& files) {
  return guarded([&] {
    LevelLoader loader{files};
    Level level;
    try {
      level = scenario.level.empty()
                  ? Level{}
                  : loader.load(path_beside(scenario.path, scenario.level), scenario.level_options);
    } catch (const BadInput& problem) {
      fail("{}: {}", place_of(scenario, "level"), problem.what());
    }
    const TomlNode tree = parse_toml(scenario.scene, scenario.path);
    level = add_scene(std::move(level), Field{tree, scenario.path}, loader);
    if (level.parts.empty() && scenario.level.empty()) {
      level.hints.push_back(scenario.path +
                            ": it has no level and no shapes, so there is nothing to stand on");
    }
    return level;
  });
}

}  // namespace surefoot::io
