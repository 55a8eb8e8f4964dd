#include <nlohmann/json.hpp>

#include "scenario/checks.hpp"

namespace surefoot::io {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::flag:
      return value.flag();
    case Value::Kind::number:
      return value.number();
    case Value::Kind::text:
      return value.text();
    default:
      return {value.items()[0].number(), value.items()[1].number(), value.items()[2].number()};
  }
}

bool is_whole(const std::string& key) {
  return key.ends_with("_index") || key.ends_with("_int_data") || key.ends_with(".state") ||
         key.ends_with("_status");
}

Json events_of(const Runner& runner) {
  Json events = Json::array();
  for (const Event& event : runner.character().events()) {
    Json& entry = events.emplace_back(Json{{"type", to_string(event.type)}});
    if (event.name) {
      entry["name"] = runner.text(event.name);
    }
    entry["value"] = event.value;
    if (event.collider != no_collider) {
      entry["collider"] = event.collider;
    }
    if (event.other != no_collider) {
      entry["other"] = event.other;
    }
  }
  return events;
}

}  // namespace

std::string trace_line(const Runner& runner) {
  Json line{{"tick", runner.tick()}, {"time", runner.time()}};
  for (const Observable& observable : observables()) {
    const std::size_t dot = observable.key.find('.');
    const Value value = observable.read(runner);
    if (dot != std::string::npos) {
      line[observable.key.substr(0, dot)][observable.key.substr(dot + 1)] =
          is_whole(observable.key) ? Json(static_cast<int>(value.number())) : json_of(value);
    } else if (observable.key.size() > 1) {
      line[observable.key] = json_of(value);
    }
  }
  line["active"] = active_abilities(runner);
  line["overlays"] = active_overlays(runner);
  line["events"] = runner.tick() == 0 ? Json::array() : events_of(runner);
  Json& refused = line["refused"] = Json::object();
  for (const std::string& ability : runner.character().blueprint().abilities()) {
    if (const Refusal refusal = runner.character().refusal(Name{ability})) {
      refused[ability] = to_string(refusal.reason);
    }
  }
  if (runner.tick() == 0) {
    line["version"] = format_version;
  }
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace surefoot::io
