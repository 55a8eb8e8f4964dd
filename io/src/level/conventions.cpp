#include "level/conventions.hpp"

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Words = std::vector<std::string>;

/// In lower case, and without the number that an editor adds to a copy, as in `Wall-col.001`.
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
         suggestion(word, {"mesh", "box", "convex", "none"}));
  }
  return found->second;
}

/// False for a key that is not about colliders: a game keeps its own data in extras too.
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
  } else if (key == "one_way") {
    collider.one_way = flag(words);
  } else if (key == "standable") {
    collider.standable = flag(words);
  } else {
    return false;
  }
  return true;
}

}  // namespace

NodeRole role_of(std::string_view name, const Extras& extras, bool has_mesh) {
  const std::string stem = stem_of(name);
  NodeRole role;
  role.style.name = name;
  role.skipped = has_suffix(stem, "noimp");
  if (role.skipped) {
    return role;
  }
  const bool convex = has_suffix(stem, "convcol") || has_suffix(stem, "convcolonly");
  role.godot_collider = has_mesh && (convex || has_suffix(stem, "col") || has_suffix(stem, "colonly"));
  role.marked = role.godot_collider;
  role.form = convex ? ColliderForm::convex : ColliderForm::mesh;
  role.spawn = !has_mesh && (stem.starts_with("spawn") || stem.ends_with("spawn") || stem == "playerstart" ||
                             stem == "player_start" || stem == "info_player_start");
  role.goal = !has_mesh && stem.starts_with("goal");
  for (const auto& entry : extras) {
    within("extras." + entry.first, [&] {
      if (entry.first == "spawn") {
        role.spawn = flag(entry.second);
      } else if (entry.first == "goal") {
        role.goal = flag(entry.second);
      } else if (apply_collider_key(role, entry.first, entry.second)) {
        role.marked = true;
      }
    });
  }
  if (!role.style.zone.empty() && !extras.contains("trigger")) {
    role.style.collider.trigger = true;
  }
  // A spawn's or goal's mesh only shows the designer where it is.
  if ((role.spawn || role.goal) && !extras.contains("collider")) {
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
