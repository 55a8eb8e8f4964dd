#include <nlohmann/json.hpp>

#include "scenario/checks.hpp"
#include "surefoot/io/view_trace.hpp"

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

Json line_of(const Runner& runner) {
  Json line{{"tick", runner.tick()}, {"time", runner.time()}};
  for (const Observable& observable : observables()) {
    const std::size_t dot = observable.key.find('.');
    const Value value = observable.read(runner);
    if ((observable.key.starts_with("nav.") && runner.nav_graph() == nullptr) ||
        (observable.key == "hull.length" && value.number() == 0)) {
      continue;
    }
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
  return line;
}

std::string text_of(const Json& line) { return line.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json array_of(Vec3 v) { return {v.x, v.y, v.z}; }
Json array_of(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

Json array_of(const std::array<presentation::Limb, 2>& limbs) {
  Json list = Json::array();
  for (const presentation::Limb& limb : limbs) {
    Json& entry = list.emplace_back(Json{{"position", array_of(limb.position)}});
    entry["planted"] = limb.planted;
    entry["touched_down"] = limb.touched_down;
    entry["weight"] = limb.weight;
    if (limb.planted) {
      entry["collider"] = limb.surface.collider;
    }
  }
  return list;
}

Json arrival_of(const std::optional<presentation::Arrival>& arrival) {
  return arrival ? Json{{"time", arrival->time}, {"position", array_of(arrival->position)}} : Json{};
}

}  // namespace

std::string trace_line(const Runner& runner) { return text_of(line_of(runner)); }

std::string ViewTrace::line(const Runner& runner) {
  const presentation::Frame frame{.dt = 1 / runner.scenario().hz};
  Json line = line_of(runner);

  const presentation::CameraView& view =
      camera_.update(runner.character(), runner.world(), frame, {.lock_on = lock_on_});
  lock_on_ = runner.next_cue().input.lock_on;
  Json& camera = line["camera"];
  camera["position"] = array_of(view.pose.position);
  camera["rotation"] = array_of(view.pose.rotation);
  camera["fov"] = view.fov;
  camera["near_plane"] = view.near_plane;
  camera["fade"] = view.fade;
  camera["cut"] = view.cut;

  const presentation::BodyPose& body = presenter_.update(runner.character(), runner.world(), frame);
  const presentation::Description& now = body.description;
  Json& pose = line["pose"];
  pose["state"] = to_string(now.state);
  pose["gait"] = to_string(now.gait);
  pose["stance"] = to_string(now.stance);
  pose["progress"] = now.progress;
  pose["jump"] = now.jump;
  pose["turning_in_place"] = now.turning_in_place;
  pose["landing"] = arrival_of(now.coming.landing);
  pose["stop"] = arrival_of(now.coming.stop);
  pose["pelvis"] = array_of(body.pelvis.position);
  pose["feet"] = array_of(body.feet);
  pose["hands"] = array_of(body.hands);
  return text_of(line);
}

}  // namespace surefoot::io
