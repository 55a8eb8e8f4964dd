#include <fmt/core.h>

#include <cmath>

#include "bridge.hpp"
#include "surefoot/io/runner.hpp"

namespace surefoot::js {

/// A scenario, with the level and the character that it names.
struct Loaded {
  io::Scenario scenario;
  SharedLevel level;
  Blueprint blueprint;
};

namespace {

Value value_of(const Json& json) {
  if (json.is_boolean()) {
    return json.get<bool>();
  }
  if (json.is_number()) {
    return json.get<double>();
  }
  if (!json.is_array()) {
    return json.is_string() ? Value{json.get<std::string>()} : Value{};
  }
  std::vector<Value> items;
  for (const Json& item : json) {
    items.push_back(value_of(item));
  }
  return items;
}

void apply_changes(const Json& changes, io::Scenario& scenario) {
  if (changes.contains("character")) {
    scenario.character = changes["character"];
    scenario.set.clear();
  }
  // The settings come as pairs, because an object would lose the order of ledge profiles.
  for (const Json& pair : changes.at("set")) {
    scenario.set.push_back({pair.at(0), value_of(pair.at(1)), ""});
  }
  if (changes.contains("spawn")) {
    scenario.spawn = vector_of(changes["spawn"]);
  }
  if (changes.contains("yaw")) {
    scenario.yaw = changes["yaw"].get<double>();
  }
  if (changes.contains("velocity")) {
    scenario.velocity = vector_of(changes["velocity"]);
  }
  if (changes.contains("scripted")) {
    scenario.inputs.clear();
  }
  scenario.hz = changes.value("hz", scenario.hz);
  scenario.start_tick = changes.value("startTick", scenario.start_tick);
  // The original's expectations do not apply to a variation, and its script may name abilities that the new
  // character lacks.
  scenario.expectations.clear();
  scenario.check_names = false;
}

io::InputKey key_of(const Json& json, double hz) {
  io::InputKey key{.at = json.at("tick").get<double>() / hz};
  if (json.contains("move")) {
    key.move = Move{json["move"].at("right"), json["move"].at("forward")};
  }
  if (json.contains("buttons")) {
    key.hold = json["buttons"].get<std::vector<std::string>>();
  }
  if (json.contains("lockOn")) {
    key.lock_on.emplace(json["lockOn"].is_object() ? std::optional{vector_of(json["lockOn"])} : std::nullopt);
  }
  if (json.contains("yaw")) {
    key.yaw = json["yaw"].get<double>();
  }
  if (json.contains("pitch")) {
    key.pitch = json["pitch"].get<double>();
  }
  key.respawn = json.value("respawn", false);
  return key;
}

/// A bit for each of the character's buttons that the input holds.
std::uint32_t held_buttons(const Input& input, const Blueprint& blueprint) {
  std::uint32_t held = 0;
  std::uint32_t bit = 1;
  for (const std::string& button : blueprint.buttons()) {
    held |= input.buttons.contains(Name{button}) ? bit : 0;
    bit <<= 1U;
  }
  return held;
}

/// Ends every lasting input of a script that a player cannot give.
io::InputKey handover_key(double at) {
  io::InputKey key{.at = at, .turn = 0};
  key.axes.emplace();
  key.root_motion.emplace();
  io::for_each_plain_key([&key](const char* /*name*/, auto member, auto /*field*/) {
    if constexpr (io::is_lasting_key<decltype(member)>) {
      (key.*member).emplace();
    }
  });
  key.lock_on.reset();  // The player's own first key sets it.
  return key;
}

io::Scenario recorded(const io::Runner& runner, const Character& character, const Json& run) {
  io::Scenario scenario = runner.scenario();
  const std::int64_t takeover = run.at("takeover");
  std::erase_if(scenario.inputs, [&](const io::InputKey& key) { return runner.tick_at(key.at) >= takeover; });
  if (!scenario.inputs.empty() && !run.at("keys").empty()) {
    scenario.inputs.push_back(handover_key(static_cast<double>(takeover) / scenario.hz));
  }
  for (const Json& key : run.at("keys")) {
    scenario.inputs.push_back(key_of(key, scenario.hz));
  }
  scenario.seconds = run.at("ticks").get<double>() / scenario.hz;
  scenario.saved_by = io::release_version;
  scenario.expectations = {{.name = "it ends as it was recorded"}};
  scenario.expectations[0].checks.push_back({"hash", fmt::format("{:016x}", hash(character.state())), ""});
  return scenario;
}

}  // namespace

SFJS_API const char* sfjs_scenario_load(const char* path, const char* options) {
  return reply([&] {
    const HostFiles files;
    if (io::extension_of(path) == "toml") {
      const io::Runner runner = must(io::Runner::start(must(io::load_scenario(path, files)), files));
      return address_of(std::make_unique<Loaded>(Loaded{runner.scenario(),
                                                        std::make_shared<const io::Level>(runner.level()),
                                                        runner.character().blueprint()}));
    }
    const io::Scenario scenario{.level = path, .level_options = level_options_from(options)};
    auto level = std::make_shared<const io::Level>(must(io::load_level(path, scenario.level_options, files)));
    return address_of(std::make_unique<Loaded>(
        Loaded{scenario, std::move(level), must(io::load_character(scenario.character))}));
  });
}

SFJS_API const char* sfjs_scenario_with(const Loaded* loaded, const char* changes) {
  return reply([&] {
    auto copy = std::make_unique<Loaded>(*loaded);
    io::Scenario& scenario = copy->scenario;
    apply_changes(Json::parse(changes), scenario);
    const bool file = io::names_a_file(scenario.character);
    const std::string character =
        file ? io::path_beside(scenario.path, scenario.character) : scenario.character;
    copy->blueprint = must(io::load_character(character, scenario.set, HostFiles{}));
    return address_of(std::move(copy));
  });
}

SFJS_API void sfjs_scenario_destroy(const Loaded* loaded) { delete loaded; }

SFJS_API const char* sfjs_scenario_describe(const Loaded* loaded) {
  return reply([&] {
    const io::Scenario& scenario = loaded->scenario;
    return Json{{"description", scenario.description},
                {"character", scenario.character},
                {"hz", scenario.hz},
                {"ticks", std::llround(scenario.seconds * scenario.hz)},
                {"startTick", scenario.start_tick},
                {"scripted", !scenario.inputs.empty()}};
  });
}

SFJS_API const char* sfjs_scenario_settings(const Loaded* loaded) {
  return reply([&] { return settings_handle(loaded->blueprint); });
}

SFJS_API const char* sfjs_scenario_level(const Loaded* loaded) {
  return reply([&] { return address_of(std::make_unique<SharedLevel>(loaded->level)); });
}

SFJS_API const char* sfjs_runner_create(const Loaded* loaded) {
  return reply([&] {
    return address_of(std::make_unique<io::Runner>(
        must(io::Runner::start(loaded->scenario, loaded->level, loaded->blueprint))));
  });
}

SFJS_API void sfjs_runner_destroy(const io::Runner* runner) { delete runner; }

/// Gives the character the runner's first state, and replies with a copy of the world.
SFJS_API const char* sfjs_runner_begin(const io::Runner* runner, sf_character* character) {
  return reply([&] {
    c::object_of(*character) = runner->character();
    return address_of(c::new_handle(runner->world()));
  });
}

/// The character that JavaScript holds is the real one, and is lent to the runner for the tick. With a null
/// input, the script gives it. `held` receives a bit for each button that was down.
SFJS_API sf_status sfjs_runner_step(sf_character* character, io::Runner* runner, double tick,
                                    const sf_input* input, bool respawn, std::uint32_t* held) {
  io::Cue cue;
  cue.respawn = respawn;
  if (const sf_status status = c::from_c(input, cue.input); status != SF_OK) {
    return status;
  }
  if (runner->tick() != static_cast<std::int64_t>(tick)) {
    runner->restore(static_cast<std::int64_t>(tick), c::object_of(*character).state());
  }
  c::clear_drawings(*character);
  runner->character() = c::object_of(*character);
  if (input == nullptr) {
    cue = runner->next_cue();
  }
  *held = held_buttons(cue.input, runner->character().blueprint());
  runner->step(cue);
  c::object_of(*character) = runner->character();
  return SF_OK;
}

SFJS_API void sfjs_runner_move(const io::Runner* runner, sf_world* world, double tick) {
  runner->move_world(c::object_of(*world), static_cast<std::int64_t>(tick));
}

SFJS_API const char* sfjs_runner_write(const io::Runner* runner, const sf_character* character,
                                       const char* run) {
  return reply([&] {
    return must(io::write_scenario(recorded(*runner, c::object_of(*character), Json::parse(run))));
  });
}

}  // namespace surefoot::js
