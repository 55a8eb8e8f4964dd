#include "level/unreal_names.hpp"

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t prefix_size = 4;

/// The names that a collider's name may refer to, in lower case and with the best first. `UCX_Rock_01.002`
/// may be for `Rock_01.002`, `Rock.002`, `Rock_01` or `Rock`.
std::vector<std::string> names_meant_by(std::string_view collider) {
  constexpr std::size_t max_suffixes = 4;
  std::string name = lower_case(trimmed(collider).substr(prefix_size));
  const std::size_t dot = name.find_last_not_of("0123456789");
  const std::string copy_number = dot != std::string::npos && name[dot] == '.' ? name.substr(dot) : "";
  name.resize(name.size() - copy_number.size());
  std::vector<std::string> stems{name};
  while (stems.size() <= max_suffixes && stems.back().find('_') != std::string::npos) {
    stems.push_back(stems.back().substr(0, stems.back().rfind('_')));
  }
  std::vector<std::string> names;
  names.reserve(2 * stems.size());
  for (const std::string& stem : stems) {
    names.push_back(stem + copy_number);
  }
  names.insert(names.end(), stems.begin(), stems.end());
  return names;
}

}  // namespace

std::optional<ColliderForm> unreal_form(std::string_view name) {
  static const std::map<std::string, ColliderForm> forms{{"ucx_", ColliderForm::convex_pieces},
                                                         {"ubx_", ColliderForm::oriented_box},
                                                         {"usp_", ColliderForm::sphere},
                                                         {"ucp_", ColliderForm::capsule}};
  const auto found = forms.find(lower_case(trimmed(name).substr(0, prefix_size)));
  return found == forms.end() ? std::nullopt : std::optional{found->second};
}

std::vector<std::optional<std::size_t>> find_replaced_meshes(const std::vector<NamedMesh>& meshes,
                                                             LevelBuilder& out) {
  std::map<std::string, std::vector<std::size_t>> by_name;
  for (std::size_t at = 0; at < meshes.size(); ++at) {
    if (!meshes[at].name.empty() && !unreal_form(meshes[at].name)) {
      by_name[lower_case(trimmed(meshes[at].name))].push_back(at);
    }
  }
  std::vector<std::optional<std::size_t>> replaced(meshes.size());
  bool hinted = false;
  for (std::size_t at = 0; at < meshes.size(); ++at) {
    if (!unreal_form(meshes[at].name)) {
      continue;
    }
    const auto distance = [&](std::size_t other) {
      return length_squared(meshes[other].position - meshes[at].position);
    };
    for (const std::string& name : names_meant_by(meshes[at].name)) {
      if (const auto found = by_name.find(name); found != by_name.end()) {
        replaced[at] =
            *std::min_element(found->second.begin(), found->second.end(),
                              [&](std::size_t a, std::size_t b) { return distance(a) < distance(b); });
        break;
      }
    }
    if (!replaced[at] && !std::exchange(hinted, true)) {
      out.add_hint(fmt::format("\"{}\" names no mesh in the file, so it collides and replaces nothing",
                               excerpt(meshes[at].name)));
    }
  }
  return replaced;
}

}  // namespace surefoot::io
