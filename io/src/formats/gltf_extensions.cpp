#include "formats/gltf_extensions.hpp"

#include <algorithm>
#include <set>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io::gltf {
namespace {

bool is_read(const std::string& name) {
  static const std::set<std::string> names{
      "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",  "KHR_collision_shapes",
      "KHR_draco_mesh_compression", "KHR_implicit_shapes",      "KHR_mesh_quantization",
      "KHR_meshopt_compression",    "KHR_physics_rigid_bodies", "OMI_collider",
      "OMI_physics_body",           "OMI_physics_shape",        "OMI_spawn_point"};
  return names.contains(name);
}

/// Extensions are named after their subject. These subjects cover appearance, sound, behaviour and metadata.
bool has_harmless_subject(const std::string& name) {
  static const std::set<std::string_view> subjects{
      "animation",     "articulations", "audio",       "behavior",   "billboard",    "blend",
      "camera",        "environment",   "features",    "gravity",    "hoverability", "image",
      "interactivity", "joint",         "link",        "lod",        "manifold",     "metadata",
      "outline",       "packing",       "personality", "root",       "seat",         "selectability",
      "splatting",     "techniques",    "vehicle",     "visibility", "xmp"};
  const std::string lower = lower_case(name);
  const std::vector<std::string_view> words = split(lower, "_");
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    return subjects.contains(word) || word.find("material") != std::string_view::npos ||
           word.find("texture") != std::string_view::npos || word.find("light") != std::string_view::npos;
  });
}

/// Collects the name of each extension that is used anywhere in `value`.
void collect_extensions(const Json& value, std::set<std::string>& names) {
  const Json& own = member(value, "extensions");
  for (auto entry = own.begin(); own.is_object() && entry != own.end(); ++entry) {
    names.insert(entry.key());
  }
  for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
    collect_extensions(*child, names);
  }
}

/// Whatever its name, an extension is harmless if the file uses it only on objects that this reader ignores.
std::set<std::string> used_only_for_display(const Json& root) {
  static const std::set<std::string> unread{"animations", "asset",    "cameras", "images",
                                            "materials",  "samplers", "textures"};
  std::set<std::string> for_display;
  std::set<std::string> elsewhere;
  for (auto entry = root.begin(); entry != root.end(); ++entry) {
    collect_extensions(*entry, unread.contains(entry.key()) ? for_display : elsewhere);
  }
  std::erase_if(for_display, [&](const std::string& name) {
    return elsewhere.contains(name) || member(root, "extensions").contains(name);
  });
  return for_display;
}

}  // namespace

void check_required_extensions(const File& file) {
  std::optional<std::set<std::string>> for_display;
  for (const Json& required : list(file.root(), "extensionsRequired")) {
    const std::string name = required.is_string() ? required.get<std::string>() : "";
    if (is_read(name) || has_harmless_subject(name)) {
      continue;
    }
    if (!for_display) {
      for_display = used_only_for_display(file.root());
    }
    if (!for_display->contains(name)) {
      fail(
          "it requires the extension \"{}\", which is not supported and may change its geometry; export it "
          "without that extension",
          excerpt(name));
    }
  }
}

}  // namespace surefoot::io::gltf
