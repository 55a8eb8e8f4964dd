#include "formats/scene.hpp"
#include "scenario/words.hpp"
#include "surefoot/io/scenario.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

Value value_of(double number) { return number; }
Value value_of(Vec3 v) { return Value::list({v.x, v.y, v.z}); }
Value value_of(Move move) { return Value::list({move.right, move.forward}); }
Value value_of(const Words& words) { return std::vector<Value>(words.begin(), words.end()); }
Value value_of(const std::array<Vec3, 2>& ends) {
  return Value::list({value_of(ends[0]), value_of(ends[1])});
}
Value value_of(const RootMotion& motion) {
  return Value::list({motion.translation.x, motion.translation.y, motion.translation.z, motion.yaw});
}
template <class T>
Value value_of(const std::optional<T>& lasting) {
  return lasting ? value_of(*lasting) : Value{false};
}

class Writer {
 public:
  void heading(std::string_view text) { text_ += fmt::format("\n{}\n", text); }
  void line(std::string_view key, std::string_view toml) {
    text_ += fmt::format("{} = {}\n", toml_key(key), toml);
  }
  void put(std::string_view key, const Value& value) { line(key, to_toml(value)); }
  void put_text(std::string_view key, const std::string& text) {
    if (!text.empty()) {
      put(key, text);
    }
  }
  template <class T>
  void put_if(std::string_view key, const std::optional<T>& value) {
    if (value) {
      put(key, value_of(*value));
    }
  }
  /// TOML forbids duplicate keys, so a repeated key is written once, at its first position and with its last
  /// value.
  void put_all(const std::vector<Assignment>& assignments) {
    for (auto given = assignments.begin(); given != assignments.end(); ++given) {
      const auto same = [&](const Assignment& other) { return other.key == given->key; };
      if (std::none_of(assignments.begin(), given, same)) {
        put(given->key, std::find_if(assignments.rbegin(), assignments.rend(), same)->value);
      }
    }
  }

  std::string finish() { return std::move(text_); }

 private:
  std::string text_;
};

std::string with_slashes(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

bool expects_a_hash(const Expectation& expectation) {
  return std::any_of(expectation.checks.begin(), expectation.checks.end(),
                     [](const Assignment& check) { return check.key == "hash"; });
}

void write_head(const Scenario& scenario, Writer& out) {
  out.put("version", format_version);
  if (std::any_of(scenario.expectations.begin(), scenario.expectations.end(), expects_a_hash)) {
    out.put_text("saved_by", scenario.saved_by);
  }
  out.put_text("description", scenario.description);
  if (const LevelOptions& options = scenario.level_options; !scenario.level.empty()) {
    out.put("level", with_slashes(scenario.level));
    out.put_text("map", options.map);
    out.put_if("scale", options.scale);
    out.put_text("up_axis", !options.up ? "" : options.up == UpAxis::y ? "y" : "z");
  }
  out.put("character", with_slashes(scenario.character));
  out.put_text("nav", with_slashes(scenario.nav));
  out.put("hz", scenario.hz);
  out.put("seconds", scenario.seconds);
  if (scenario.start_tick != 0) {
    out.put("start_tick", static_cast<double>(scenario.start_tick));
  }
  out.put_if("spawn", scenario.spawn);
  out.put_if("yaw", scenario.yaw);
  if (scenario.velocity != Vec3{}) {
    out.put("velocity", value_of(scenario.velocity));
  }
  if (!scenario.set.empty()) {
    out.heading("[set]");
    out.put_all(scenario.set);
  }
}

void write_scene(const Scenario& scenario, Writer& out) {
  const TomlNode tree = parse_toml(scenario.scene, scenario.path);
  for (const SceneTable& table : scene_tables(Field{tree, scenario.path})) {
    if (table.kind == "spawn" && scenario.spawn) {
      continue;
    }
    out.heading("[[" + table.kind + "]]");
    for (const Field& member : table.field.members()) {
      out.line(member.node().key, toml_value(member.node()));
    }
  }
}

void write_input(const InputKey& key, Writer& out) {
  out.heading("[[input]]");
  out.put("at", key.at);
  out.put_if("move", key.move);
  out.put_if("toward", key.toward);
  out.put_if("go_to", key.go_to);
  for_each_plain_key([&](const char* name, auto member, auto /*field*/) { out.put_if(name, key.*member); });
  out.put_if("turn", key.turn);
  out.put_if("hold", key.hold);
  if (!key.press.empty()) {
    out.put("press", value_of(key.press));
  }
  if (key.axes) {
    TomlNode table;
    for (const auto& [name, value] : *key.axes) {
      table.children.push_back({.kind = TomlNode::Kind::number, .key = name, .number = value});
    }
    out.line("axes", toml_value(table));
  }
  std::vector<Assignment> requests;
  std::map<Action, Words> targets;
  for (const auto& [action, target] : key.requests) {
    targets[action].push_back(target);
    requests.push_back(
        {std::string{action_words[static_cast<std::size_t>(action)]}, value_of(targets[action])});
  }
  out.put_all(requests);
  out.put_if("root_motion", key.root_motion);
  if (key.respawn) {
    out.put("respawn", true);
  }
  out.put_if("teleport", key.teleport);
  out.put_if("up", key.up);
  out.put_if("velocity", key.velocity);
  out.put_if("impulse", key.impulse);
}

void write_expectation(const Expectation& expectation, Writer& out) {
  out.heading("[[expect]]");
  out.put_text("name", expectation.name);
  if (expectation.when != Expectation::When::end) {
    out.put(word_for(expectation.when), expectation.when == Expectation::When::at
                                            ? Value{expectation.to}
                                            : Value::list({expectation.from, expectation.to}));
  }
  if (expectation.tolerance != Expectation{}.tolerance) {
    out.put("tolerance", expectation.tolerance);
  }
  out.put_all(expectation.checks);
}

}  // namespace

Result<std::string> write_scenario(const Scenario& scenario) {
  return guarded([&] {
    Writer out;
    write_head(scenario, out);
    write_scene(scenario, out);
    for (const InputKey& key : scenario.inputs) {
      write_input(key, out);
    }
    for (const Expectation& expectation : scenario.expectations) {
      write_expectation(expectation, out);
    }
    return out.finish();
  });
}

}  // namespace surefoot::io
