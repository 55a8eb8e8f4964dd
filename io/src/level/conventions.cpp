#include "level/conventions.hpp"

#include "level/unreal_names.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/field.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// The name in lower case, without the number that an editor adds to a copy, as in `Wall-col.001`.
std::string stem_of(std::string_view name) {
  return lower_case(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
}

bool has_suffix(const std::string& stem, const std::string& suffix) {
  return stem.ends_with("-" + suffix) || stem.ends_with("_" + suffix) ||
         stem.find("$" + suffix) != std::string::npos;
}

bool flag(const Words& words) {
  const std::string word = lower_case(joined(words));
  if (word == "true" || word == "yes" || word == "false" || word == "no") {
    return word == "true" || word == "yes";
  }
  const std::optional<double> number = parse_number(word);
  if (!number) {
    fail("is \"{}\", and must be true or false", excerpt(word));
  }
  return *number != 0;
}

std::vector<double> numbers(const Words& words, std::size_t count) {
  const std::string text = joined(words);
  const std::vector<std::string_view> pieces = split(text, ", ");
  std::vector<double> values;
  for (const std::string_view piece : pieces) {
    if (const std::optional<double> number = parse_number(piece)) {
      values.push_back(*number);
    }
  }
  if (values.size() != count || pieces.size() != count) {
    fail("is \"{}\", and must be {}", excerpt(text), count == 1 ? "a number" : "three numbers");
  }
  return values;
}

Vec3 vector(const Words& words) {
  const std::vector<double> values = numbers(words, 3);
  return {values[0], values[1], values[2]};
}

ColliderForm form(const Words& words) {
  static const std::map<std::string, ColliderForm> forms{
      {"none", ColliderForm::none},    {"false", ColliderForm::none},   {"0", ColliderForm::none},
      {"mesh", ColliderForm::mesh},    {"true", ColliderForm::mesh},    {"1", ColliderForm::mesh},
      {"trimesh", ColliderForm::mesh}, {"box", ColliderForm::box},      {"cuboid", ColliderForm::box},
      {"hull", ColliderForm::convex},  {"convex", ColliderForm::convex}};
  const std::string word = lower_case(joined(words));
  const auto found = forms.find(word);
  if (found == forms.end()) {
    fail("is \"{}\", and must be mesh, box, convex or none{}", excerpt(word),
         suggestion(excerpt(word), {"mesh", "box", "convex", "none"}));
  }
  return found->second;
}

/// Returns false for a key that is not about colliders, because games also store their own data in extras.
bool apply_collider_key(NodeRole& role, const std::string& key, const Words& words) {
  Collider& collider = role.style.collider;
  if (key == "collider") {
    role.form = form(words);
  } else if (key == "layer") {
    role.style.layer = joined(words).empty() ? "default" : joined(words);
  } else if (key == "tags") {
    const std::string list = joined(words, ",");
    for (const std::string_view tag : split(list, ",;")) {
      role.style.tags.emplace_back(trimmed(tag));
    }
  } else if (key == "trigger") {
    collider.trigger = flag(words);
  } else if (key == "zone") {
    role.style.zone = lower_case(joined(words));
  } else if (key == "vector") {
    collider.zone.vector = vector(words);
  } else if (key == "friction") {
    collider.friction = numbers(words, 1)[0];
    if (collider.friction < 0) {
      fail("is {}, and must be at least 0", collider.friction);
    }
  } else if (key == "conveyor") {
    collider.conveyor = vector(words);
  } else if (key == "one_sided") {
    collider.one_sided = flag(words);
  } else if (key == "one_way") {
    collider.one_way = flag(words);
  } else if (key == "standable") {
    collider.standable = flag(words);
  } else {
    return false;
  }
  return true;
}

/// Godot takes the first of these that a node's name has.
std::string godot_suffix(const std::string& stem) {
  for (const char* suffix : {"colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occonly", "occ",
                             "vehicle", "wheel"}) {
    if (has_suffix(stem, suffix)) {
      return suffix;
    }
  }
  return "";
}

/// Returns the suffix that applies, which is the mesh's own if the node has none.
std::string apply_godot_suffix(NodeRole& role, const NodeFacts& node) {
  std::string suffix = godot_suffix(stem_of(node.name));
  for (const char* of_mesh : {"col", "convcol"}) {
    if (suffix.empty() && has_suffix(stem_of(node.mesh_name), of_mesh)) {
      suffix = of_mesh;
    }
  }
  role.skipped = suffix == "occonly";
  role.godot_collider = suffix.starts_with("col") || suffix.starts_with("convcol");
  role.asks_for_collider = role.godot_collider || suffix == "rigid";
  if (suffix.starts_with("convcol") || suffix == "rigid") {
    role.form = ColliderForm::convex;
  }
  return suffix;
}

/// The stem without its separators: `Spawn_Points` and `spawn points` are both `spawnpoints`.
std::string letters_of(std::string_view name) {
  std::string stem = stem_of(name);
  std::erase_if(stem, [](char letter) { return letter == '_' || letter == ' ' || letter == '-'; });
  return stem;
}

void apply_marker_name(NodeRole& role, const NodeFacts& node) {
  const std::string name = letters_of(node.name);
  role.spawn = name.starts_with("spawn") || name.ends_with("spawn") || name == "playerstart" ||
               name == "infoplayerstart" || node.in_spawn_folder;
  role.spawner = name.starts_with("spawner") || name.ends_with("despawn");
  role.goal = name.starts_with("goal");
  role.marker_by_name =
      (role.spawn && !node.extras.contains("spawn")) || (role.goal && !node.extras.contains("goal"));
}

}  // namespace

bool is_spawn_folder(std::string_view name) {
  const std::string letters = letters_of(name);
  return letters == "spawns" || letters == "spawnpoints";
}

NodeRole role_of(const NodeFacts& node) {
  NodeRole role;
  role.style.name = node.name;
  const std::string suffix = node.has_mesh ? apply_godot_suffix(role, node) : "";
  if (role.skipped || has_suffix(stem_of(node.name), "noimp")) {
    role.skipped = true;
    return role;
  }
  if (!node.has_mesh) {
    apply_marker_name(role, node);
  } else if (const std::optional<ColliderForm> form = unreal_form(node.unreal_name)) {
    role.form = *form;
    role.asks_for_collider = true;
  }
  const Extras& extras = node.extras;
  for (const auto& entry : extras) {
    within("extras." + entry.first, [&] {
      if (entry.first == "spawn") {
        role.spawn = flag(entry.second);
        role.spawner = false;
      } else if (entry.first == "goal") {
        role.goal = flag(entry.second);
      } else if (apply_collider_key(role, entry.first, entry.second)) {
        role.styled = true;
      }
    });
  }
  if (!role.style.zone.empty() && !extras.contains("trigger")) {
    role.style.collider.trigger = true;
  }
  role.has_friction = extras.contains("friction");
  role.asks_for_collider =
      role.asks_for_collider || role.style.collider.trigger || extras.contains("collider");
  role.marker_only = (role.spawn || role.goal) && !extras.contains("collider");
  if (suffix == "navmesh") {
    role.form = ColliderForm::none;
  }
  return role;
}

Extras inherited(Extras extras) {
  NodeRole unused;
  std::erase_if(extras,
                [&](const auto& entry) { return !apply_collider_key(unused, entry.first, entry.second); });
  return extras;
}

}  // namespace surefoot::io
