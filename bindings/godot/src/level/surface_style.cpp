#include "level/surface_style.hpp"

#include <algorithm>
#include <bit>

#include "glue/names.hpp"

namespace surefoot::godot {
namespace {

constexpr std::string_view group_prefix = "surefoot_";
constexpr Name jump_pad_kind{"jump_pad"};
constexpr Name gravity_kind{"gravity"};
/// A jump pad with no target throws a character this far above the pad (m).
constexpr double default_pad_height = 4;

Variant metadata(const Variant& node, const char* key) {
  return node.call("has_meta", key).flag() ? node.call("get_meta", key) : Variant{};
}

/// The node's groups that start with the prefix, without it, and in alphabetical order.
std::vector<std::string> own_groups(const Variant& node) {
  std::vector<std::string> words;
  for (const std::string& group : node.call("get_groups").texts()) {
    if (group.starts_with(group_prefix)) {
      words.push_back(group.substr(group_prefix.size()));
    }
  }
  std::sort(words.begin(), words.end());
  return words;
}

Vec3 pad_target(const Variant& area) {
  for (const Variant& child : area.call("get_children").items()) {
    if (child.is_a("Marker3D")) {
      return child["position"].vector3();
    }
  }
  return {0, default_pad_height, 0};
}

void read_zone(const Variant& area, const std::vector<std::string>& groups, SurfaceStyle& style) {
  const Variant named = metadata(area, "surefoot_zone");
  if (named.is_null() && groups.empty()) {
    return;
  }
  const std::string kind = named.is_null() ? groups.front() : named.text();
  style.zone = remember_name(kind == "ladder" ? "climb" : kind);
  if (const Variant vector = metadata(area, "surefoot_vector"); !vector.is_null()) {
    style.vector = vector.vector3();
  } else if (style.zone == jump_pad_kind) {
    style.vector = pad_target(area);
  } else if (style.zone == gravity_kind && !area["gravity_point"].flag()) {
    style.vector = -area["gravity_direction"].vector3();
    style.vector_is_global = true;
  }
}

}  // namespace

SurfaceStyle read_style(const Variant& node, bool is_area) {
  SurfaceStyle style;
  const std::vector<std::string> groups = own_groups(node);
  if (is_area) {
    read_zone(node, groups, style);
    return style;
  }
  for (const std::string& group : groups) {
    if (group == "one_way") {
      style.one_way = true;
    } else if (group == "not_standable") {
      style.standable = false;
    } else {
      static_cast<void>(style.tags.insert(remember_name(group)));
    }
  }
  if (const Variant friction = metadata(node, "surefoot_friction"); !friction.is_null()) {
    // The world refuses a negative friction, and its error is logged with the node's path.
    const bool is_number = friction.type() == types::number || friction.type() == types::integer;
    style.friction = is_number && surefoot::is_finite(friction.number()) ? friction.number() : -1;
  }
  return style;
}

Zone zone_of(const SurfaceStyle& style, const Placement& placement) {
  if (style.zone == jump_pad_kind) {
    return {style.zone, to_world(placement.pose, placement.stretch * style.vector)};
  }
  return {style.zone, style.vector_is_global ? style.vector : rotate(placement.pose.rotation, style.vector)};
}

Name layer_name(std::uint32_t bits) {
  const std::string key = "layer_names/3d_physics/layer_" + std::to_string(std::countr_zero(bits) + 1);
  const std::string name = Variant::singleton("ProjectSettings").call("get_setting", key, "").text();
  return name.empty() ? default_layer : Name{name};
}

}  // namespace surefoot::godot
