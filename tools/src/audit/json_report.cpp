#include <cmath>
#include <nlohmann/json.hpp>

#include "surefoot/io/audit.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Json = nlohmann::ordered_json;

double to_millimetre(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

/// Flattens points into the list x, y, z, x, y, z, and so on.
Json flat(const std::vector<Vec3>& points) {
  std::vector<double> numbers;
  for (const Vec3 point : points) {
    numbers.insert(numbers.end(), {to_millimetre(point.x), to_millimetre(point.y), to_millimetre(point.z)});
  }
  return numbers;
}

/// A group that is added with its defaults has no value, and is an empty object.
Json json_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::none:
      return Json::object();
    case Value::Kind::flag:
      return value.flag();
    case Value::Kind::number:
      return value.number();
    case Value::Kind::text:
      return value.text();
    case Value::Kind::list:
      break;
  }
  Json list = Json::array();
  for (const Value& item : value.items()) {
    list.push_back(json_of(item));
  }
  return list;
}

Json json_of(const std::vector<Assignment>& assignments) {
  Json table = Json::object();
  for (const Assignment& given : assignments) {
    table[given.key] = json_of(given.value);
  }
  return table;
}

Json json_of(const std::vector<Landmark>& landmarks) {
  Json list = Json::array();
  for (const Landmark& one : landmarks) {
    list.push_back({{"name", one.name}, {"position", flat({one.position})}, {"reached", one.reached}});
  }
  return list;
}

Json json_of(const Finding& finding, const std::string& folder) {
  const std::optional<Scenario>& scenario = finding.scenario;
  return {
      {"kind", to_string(finding.kind)},
      {"position", flat({finding.position})},
      {"scenario", scenario ? Json(path_beside(folder.empty() ? "" : folder + "/", scenario->path)) : Json{}},
      {"message", finding.message},
      {"accepted", finding.accepted},
      {"scenario_text", scenario ? Json(must(write_scenario(*scenario))) : Json{}},
      {"points", flat(finding.points)}};
}

Json json_of(const Coverage& coverage) {
  return {{"ended", to_string(coverage.ended)},
          {"places", coverage.places},
          {"unexplored", coverage.unexplored},
          {"area", to_millimetre(coverage.area)},
          {"moves", coverage.moves},
          {"ticks", coverage.ticks}};
}

}  // namespace

Result<std::string> audit_json(const AuditReport& report, const std::string& folder) {
  return guarded([&] {
    Json findings = Json::array();
    for (const Finding& finding : report.findings) {
      findings.push_back(json_of(finding, folder));
    }
    Json stale = Json::array();
    for (const Accepted& entry : report.stale) {
      stale.push_back(
          {{"kind", to_string(entry.kind)}, {"position", flat({entry.position})}, {"note", entry.note}});
    }
    const LevelOptions& options = report.subject.level_options;
    const ReachedGround& ground = report.ground;
    const Json all{{"format", "surefoot-audit"},
                   {"version", audit_version},
                   {"level", report.subject.level},
                   {"map", options.map},
                   {"scale", options.scale ? Json(*options.scale) : Json{}},
                   {"up_axis", options.up ? Json(options.up == UpAxis::y ? "y" : "z") : Json{}},
                   {"character", report.subject.character},
                   {"set", json_of(report.subject.set)},
                   {"hz", report.subject.hz},
                   {"seed", report.seed},
                   {"passed", report.passed()},
                   {"coverage", json_of(report.coverage)},
                   {"spawns", json_of(report.spawns)},
                   {"goals", json_of(report.goals)},
                   {"findings", findings},
                   {"stale", stale},
                   {"ground",
                    {{"cell", to_millimetre(ground.cell)},
                     {"reached", flat(ground.reached)},
                     {"trapped", flat(ground.trapped)},
                     {"unexplored", flat(ground.unexplored)}}}};
    return all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  });
}

}  // namespace surefoot::io
