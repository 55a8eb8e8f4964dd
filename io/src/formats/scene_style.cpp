#include "formats/scene_style.hpp"

#include "formats/scene_motion.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

void read_zone(const Field& table, Part& part) {
  Collider& collider = part.collider;
  part.zone = lower_case(trimmed(table["zone"].text_or(part.zone)));
  collider.trigger = table["trigger"].flag_or(collider.trigger || !part.zone.empty());
  if (!part.zone.empty() && !collider.trigger) {
    table["trigger"].refuse("cannot be false for a zone");
  }
  only_with(table, "up", part.zone == "gravity", "zone = \"gravity\"");
  only_with(table, "target", !part.zone.empty() && part.zone != "gravity", "a zone such as \"jump_pad\"");
  const bool needs_target = table["zone"] && (part.zone == "jump_pad" || part.zone == "teleport");
  if (needs_target || table["target"]) {
    collider.zone.vector = table["target"].vector();
  }
  collider.zone.vector = table["up"].vector_or(collider.zone.vector);
}

}  // namespace

void only_with(const Field& table, const char* key, bool allowed, std::string_view what) {
  if (table[key] && !allowed) {
    table[key].refuse(fmt::format("has a meaning only with {}", what));
  }
}

Words with_style_keys(Words keys) {
  keys.insert(keys.end(), {"rotation", "name", "label", "color", "layer", "tags", "trigger", "zone", "target",
                           "up", "friction", "conveyor", "one_way", "one_sided", "standable", "mover"});
  return with_motion_keys(std::move(keys));
}

void apply_style(const Field& table, Vec3 centre, Part& part) {
  part.name = table["name"].text_or(part.name);
  part.label = table["label"].text_or(part.label);
  part.color = lower_case(table["color"].text_or(part.color));
  if (!part.color.empty() && (part.color.size() != 7 || part.color[0] != '#' ||
                              part.color.find_first_not_of("0123456789abcdef", 1) != std::string::npos)) {
    table["color"].must_be("\"#rrggbb\"");
  }
  part.layer = trimmed(table["layer"].text_or(part.layer));
  if (part.layer.empty()) {
    table["layer"].must_be("a name");
  }
  if (table["tags"]) {
    const Words tags = table["tags"].words();
    if (tags.size() > NameSet::capacity) {
      table["tags"].must_be(fmt::format("up to {} names", NameSet::capacity));
    }
    // If there are too many tags, the scene's tags replace the last tags of the included file.
    part.tags.resize(std::min(part.tags.size(), NameSet::capacity - tags.size()));
    part.tags.insert(part.tags.end(), tags.begin(), tags.end());
  }
  Collider& collider = part.collider;
  collider.friction = table["friction"].number_or(collider.friction, {0, 1000});
  collider.conveyor = table["conveyor"] ? table["conveyor"].vector(speeds) : collider.conveyor;
  collider.one_sided = table["one_sided"].flag_or(collider.one_sided);
  collider.one_way = table["one_way"].flag_or(collider.one_way);
  collider.standable = table["standable"].flag_or(collider.standable);
  read_zone(table, part);
  read_motion(table, centre, part.motion);
}

}  // namespace surefoot::io
