#include "level/loader.hpp"

#include "formats/formats.hpp"
#include "formats/scene.hpp"
#include "level/hints.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

constexpr double quake_unit = 0.0254;  // m
constexpr std::size_t max_scene_depth = 16;
constexpr std::size_t max_files = 20'000;

bool is_quake(const std::string& path) { return extension_of(path) == "bsp" || extension_of(path) == "pk3"; }

Affine units_of(const std::string& path, const LevelOptions& options) {
  const double scale = options.scale.value_or(is_quake(path) ? quake_unit : 1);
  if (!(scale >= 1e-6 && scale <= 1e6)) {
    fail("the scale is {}, and must be from 0.000001 to 1000000", scale);
  }
  if (options.up.value_or(is_quake(path) ? UpAxis::z : UpAxis::y) == UpAxis::z) {
    return {{scale, 0, 0}, {0, 0, -scale}, {0, scale, 0}};
  }
  return Affine::from({}, {scale, scale, scale});
}

}  // namespace

Level transformed(Level level, const Affine& affine) {
  LevelBuilder builder{affine};
  builder.add_level(std::move(level));
  return builder.finish();
}

Level LevelLoader::read(const std::string& path, std::string bytes, const LevelOptions& options) {
  const std::string extension = extension_of(path);
  if (bytes.empty()) {
    fail("the file is empty");
  }
  if (bytes.starts_with("version https://git-lfs")) {
    fail("it is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  if (!options.map.empty() && extension != "pk3") {
    fail("a map can be named only in a .pk3 file");
  }
  LevelBuilder builder{units_of(path, options)};
  if (extension == "gltf" || extension == "glb") {
    read_gltf(bytes, path, *files_, builder);
  } else if (extension == "obj") {
    read_obj(bytes, builder);
  } else if (is_quake(path)) {
    read_bsp(extension == "pk3" ? map_from_pk3(bytes, options.map) : std::move(bytes), builder);
  } else {
    fail("a level must be a .gltf, .glb, .obj, .bsp, .pk3 or .toml file");
  }
  Level level = builder.finish();
  if (!is_quake(path)) {
    const std::vector<std::string> hints = size_hints(level, options);
    level.hints.insert(level.hints.end(), hints.begin(), hints.end());
  }
  for (std::string& hint : name_hints(level)) {
    level.hints.push_back(std::move(hint));
  }
  for (std::string& hint : level.hints) {
    hint.insert(0, path + ": ");
  }
  return level;
}

Level LevelLoader::load(const std::string& path, const LevelOptions& options) {
  if (open_.size() == max_scene_depth || std::find(open_.begin(), open_.end(), path) != open_.end()) {
    fail("{}: it includes itself, or scenes are nested more than {} deep", path, max_scene_depth);
  }
  if (++loads_ > max_files) {
    fail("{}: the level includes more than {} files", path, max_files);
  }
  std::string bytes = must(files_->read(path));
  if (extension_of(path) == "toml") {
    open_.push_back(path);
    Level level = read_scene(bytes, path, *this);
    open_.pop_back();
    if (!options.scale && !options.up) {
      return level;
    }
    return within(path, [&] { return transformed(std::move(level), units_of(path, options)); });
  }
  return within(path, [&] { return read(path, std::move(bytes), options); });
}

Result<Level> load_level(const std::string& path, const LevelOptions& options, const FileSource& files) {
  return guarded([&] { return LevelLoader{files}.load(path, options); });
}

Result<std::vector<std::string>> list_maps(const std::string& path, const FileSource& files) {
  return guarded([&] {
    const std::string bytes = must(files.read(path));
    return within(path, [&] { return maps_in_pk3(bytes); });
  });
}

}  // namespace surefoot::io
