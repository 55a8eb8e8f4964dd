// Writes the samples of a new release. Give it a copy of the last release's folder of samples: it plays the
// runs there, and rewrites them, their trajectories, snapshots and recordings, and the settings.
#include <fmt/core.h>

#include <sstream>

#include "release/samples.hpp"
#include "surefoot/presets.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::release {
namespace {

void save(const std::string& path, std::string_view bytes) {
  if (const Status written = io::write_file(path, bytes); !written) {
    throw std::runtime_error{written.error().message};
  }
}

void save(const std::string& path, const Bytes& bytes) {
  save(path, std::string{bytes.begin(), bytes.end()});
}

void write_run(const std::string& folder, const std::string& name) {
  const std::string path = folder + "/runs/" + name;
  io::Runner runner = start_run(path + ".toml");
  Recorder recorder{runner.character(), runner.world()};
  std::string trajectory;
  while (true) {
    const Vec3 feet = runner.character().position();
    if (runner.tick() % trajectory_interval == 0) {
      trajectory += fmt::format("{} {:.5f} {:.5f} {:.5f}\n", runner.tick(), feet.x, feet.y, feet.z);
    }
    for (const Moment& moment : moments) {
      if (moment.run == name && moment.tick == runner.tick()) {
        save(folder + "/snapshots/" + moment.name + ".snapshot", write_snapshot(runner.character()));
      }
    }
    if (runner.finished()) {
      break;
    }
    const CharacterState before = runner.character().state();
    const io::Cue cue = runner.next_cue();
    runner.step(cue);
    recorder.add(before, runner.world(), cue.input, 1 / runner.scenario().hz, runner.character());
  }
  save(path + ".trajectory", trajectory);
  if (std::find(recorded_runs.begin(), recorded_runs.end(), name) != recorded_runs.end()) {
    save(folder + "/recordings/" + name + ".recording", value_of(recorder.bytes()));
  }
  // The playground saves a run in the same way.
  io::Scenario saved = runner.scenario();
  saved.saved_by = io::release_version;
  saved.expectations = {{.name = "it ends as it was recorded"}};
  saved.expectations[0].checks.push_back({"hash", fmt::format("{:016x}", hash(runner.character().state()))});
  save(path + ".toml", value_of(io::write_scenario(saved)));
}

/// Every key that starts with `prefix`, once with its default and once with each word that it takes.
std::string setting_lines(const std::vector<Settings::Entry>& given, const std::string& prefix) {
  Settings settings;
  if (const Status status = settings.set(given); !status) {
    throw std::runtime_error{status.error().message};
  }
  std::string lines;
  for (const Settings::Entry& entry : given) {
    lines += fmt::format("{} = {}\n", entry.key, io::to_toml(entry.value));
  }
  for (const Setting& row : settings.table()) {
    if (!row.key.starts_with(prefix) || row.key.ends_with(".type") || row.key == "movement.model") {
      continue;
    }
    std::string value = io::to_toml(row.value);
    std::erase(value, '\n');
    lines += fmt::format("{} = {}\n", row.key, value);
    for (const std::string& word : row.choices) {
      lines += word == row.value.text() ? "" : fmt::format("{} = \"{}\"\n", row.key, word);
    }
  }
  return lines + '\n';
}

/// One paragraph for the core and one for each kind. A key that several kinds share is listed with `idle`.
std::string setting_names() {
  std::string text = setting_lines({{"abilities.a.type", "idle"},
                                    {"hull.extra.a.radius", 0.1},
                                    {"overlays.a.priority", 1},
                                    {"reactions.a.target", "a"}},
                                   "");
  const Settings built_in;
  for (const MovementKind& kind : built_in.movement_kinds()) {
    text += setting_lines({{"movement.model", kind.name}}, "movement.");
  }
  const std::string shared = text;
  for (const AbilityKind& kind : built_in.ability_kinds()) {
    std::vector<Settings::Entry> given{{"abilities.a.type", kind.name}};
    if (kind.name == "stamina") {
      given.push_back({"abilities.a.costs.a.to_start", 1});
    }
    std::istringstream lines{setting_lines(given, "abilities.")};
    for (std::string line; std::getline(lines, line);) {
      const std::string key = line.substr(0, line.find(' '));
      const bool is_shared =
          !key.empty() && !key.ends_with(".type") && shared.find(key + " =") != shared.npos;
      text += is_shared ? "" : line + '\n';
    }
  }
  return text;
}

void write_samples(const std::string& folder) {
  for (const std::string& name : toml_files_in(folder + "/runs")) {
    write_run(folder, name);
  }
  for (const std::string name : {"competitive_shooter", "modern_platformer", "traversal_adventure"}) {
    save(folder + "/settings/" + name + ".toml", io::write_settings(value_of(presets::find(name))));
  }
  save(folder + "/settings/names.txt", setting_names());
  const std::string every_key = folder + "/scenes/every_key.toml";
  save(every_key, value_of(io::write_scenario(value_of(io::load_scenario(every_key)))));
}

}  // namespace
}  // namespace surefoot::release

int main(int count, char** arguments) {
  if (count != 2) {
    fmt::print(stderr, "usage: write_release_samples FOLDER\n");
    return 2;
  }
  try {
    surefoot::release::write_samples(arguments[1]);
  } catch (const std::exception& problem) {
    fmt::print(stderr, "{}\n", problem.what());
    return 1;
  }
}
