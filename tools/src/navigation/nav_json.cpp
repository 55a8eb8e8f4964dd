#include <algorithm>
#include <nlohmann/json.hpp>

#include "surefoot/io/navigation.hpp"

namespace surefoot::io {
namespace {

using NavJson = nlohmann::ordered_json;

NavJson point_json(Vec3 point) { return {point.x, point.y, point.z}; }

NavJson button_json(const NavGraph& graph, Name button) {
  return button ? NavJson(graph.blueprint().text(button)) : NavJson();
}

NavJson link_json(const NavGraph& graph, const NavLink& link) {
  return {{"kind", to_string(link.kind)},
          {"start", point_json(link.start)},
          {"take_off", point_json(link.take_off)},
          {"landing", point_json(link.landing)},
          {"heading", point_json(link.heading)},
          {"span", link.span},
          {"entry_speed", link.entry_speed},
          {"seconds", link.seconds},
          {"button", button_json(graph, link.inputs.button)},
          {"second_button", button_json(graph, link.inputs.second_button)}};
}

/// The members have the names and the layouts of those in `dtNavMeshCreateParams`.
NavJson detour_json(const NavGraph& graph) {
  NavJson out{{"offMeshConCount", graph.links().size()}};
  for (const char* list : {"Verts", "Rad", "Dir", "Areas", "Flags", "UserID"}) {
    out[std::string{"offMeshCon"} + list] = NavJson::array();
  }
  for (const NavLink& link : graph.links()) {
    for (const Vec3 end : {link.start, link.landing}) {
      for (const double coordinate : {end.x, end.y, end.z}) {
        out["offMeshConVerts"].push_back(coordinate);
      }
    }
    out["offMeshConRad"].push_back(std::max<double>(std::min(link.span[0], link.span[1]), graph.cell_size()));
    out["offMeshConDir"].push_back(0);
    out["offMeshConAreas"].push_back(static_cast<int>(link.kind) + 1);
    out["offMeshConFlags"].push_back(2U << static_cast<unsigned>(link.kind));
    out["offMeshConUserID"].push_back(out["offMeshConUserID"].size());
  }
  return out;
}

/// The members are properties of `NavigationLink3D`, whose costs are distances.
NavJson godot_json(const NavGraph& graph, const NavLink& link) {
  const double distance = length(link.landing - link.start);
  return {{"start_position", point_json(link.start)},
          {"end_position", point_json(link.landing)},
          {"bidirectional", false},
          {"enter_cost", std::max(link.seconds * graph.top_speed() - distance, 0.0)},
          {"travel_cost", 1.0}};
}

}  // namespace

std::string nav_json(const NavGraph& graph) {
  const std::size_t places = graph.places().size();
  NavJson out{{"format", "surefoot-nav"},
              {"version", nav_json_version},
              {"cell", graph.cell_size()},
              {"places", places},
              {"area", static_cast<double>(places) * graph.cell_size() * graph.cell_size()},
              {"links", NavJson::array()},
              {"detour", detour_json(graph)},
              {"godot", NavJson::array()}};
  for (const NavLink& link : graph.links()) {
    out["links"].push_back(link_json(graph, link));
    out["godot"].push_back(godot_json(graph, link));
  }
  return out.dump(-1, ' ', false, NavJson::error_handler_t::replace) + '\n';
}

}  // namespace surefoot::io
