#include "formats/bsp_file.hpp"

#include <optional>

#include "bytes.hpp"
#include "text/text.hpp"

namespace surefoot::io::bsp {
namespace {

static_assert(sizeof(Shader) == 72 && sizeof(FilePlane) == 16 && sizeof(Model) == 40 && sizeof(Brush) == 12 &&
              sizeof(Side) == 8 && sizeof(Vertex) == 44 && sizeof(DrawSurface) == 104);

constexpr std::size_t lump_count = 17;
// Each limit is several times that of Quake 3 itself.
constexpr std::size_t max_entities = 16'384;
constexpr std::size_t max_brushes = 262'144;
constexpr std::size_t max_brush_sides = 1024;

std::string_view lump(std::string_view bytes, std::size_t number, std::string_view name) {
  const auto range = load<Range>(bytes, 8 + 8 * number);
  return range.count == 0 ? "" : slice(bytes, range.first, range.count, fmt::format("the {} lump", name));
}

template <class T>
std::vector<T> records(std::string_view bytes, std::size_t number, std::string_view name) {
  const std::string_view data = lump(bytes, number, name);
  if (data.size() % sizeof(T) != 0) {
    fail("the {} lump has {} bytes, which is not a whole number of {}-byte records", name, data.size(),
         sizeof(T));
  }
  std::vector<T> all(data.size() / sizeof(T));
  for (std::size_t at = 0; at < all.size(); ++at) {
    all[at] = load<T>(data, at * sizeof(T));
  }
  return all;
}

/// The next brace or quoted string, with its first quote.
std::optional<std::string_view> next_token(std::string_view& text) {
  for (text = trimmed(text); text.starts_with("//"); text = trimmed(text)) {
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
  if (text.empty()) {
    return std::nullopt;
  }
  const bool quoted = text[0] == '"';
  const std::size_t end = quoted ? text.find('"', 1) : 1;
  if (end == std::string_view::npos) {
    fail("the entity text ends inside a quoted string");
  }
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(end + (quoted ? 1 : 0));
  return token;
}

std::vector<Entity> parse_entities(std::string_view text) {
  text = text.substr(0, text.find('\0'));
  std::vector<Entity> entities;
  while (const auto opening = next_token(text)) {
    if (opening != "{") {
      fail("entity {} does not start with a brace", entities.size());
    }
    if (entities.size() == max_entities) {
      fail("it has more than {} entities", max_entities);
    }
    Entity& entity = entities.emplace_back();
    for (auto key = next_token(text); key != "}"; key = next_token(text)) {
      const auto value = next_token(text);
      if (!key || !value || !key->starts_with('"') || !value->starts_with('"')) {
        fail("entity {} is not a closed list of quoted keys and values", entities.size() - 1);
      }
      entity[lower_case(key->substr(1))] = as_utf8(value->substr(1));
    }
  }
  return entities;
}

void check_index(std::uint32_t index, std::size_t count, std::string_view user, std::string_view what) {
  if (index >= count) {
    fail("{} uses {} {}, but there are only {}", user, what, static_cast<std::int32_t>(index), count);
  }
}

/// Checks that no record is referenced twice, which keeps the loading time proportional to the file's size.
class Owners {
 public:
  Owners(std::size_t count, std::string_view what) : count_{count}, what_{what} {}

  void claim(Range range, std::string_view user) {
    claimed_ += range.count;
    if (range.first > count_ || range.count > count_ - range.first || claimed_ > count_) {
      fail("{} claims {} {} from number {}, but there are only {} in all", user,
           static_cast<std::int32_t>(range.count), what_, static_cast<std::int32_t>(range.first), count_);
    }
  }

 private:
  std::size_t count_;
  std::string_view what_;
  std::uint64_t claimed_ = 0;
};

void check_brushes(const File& file) {
  if (file.brushes.size() > max_brushes) {
    fail("it has {} brushes, and the limit is {}", file.brushes.size(), max_brushes);
  }
  Owners sides{file.sides.size(), "sides"};
  for (const Brush& brush : file.brushes) {
    check_index(brush.shader, file.shaders.size(), "a brush", "shader");
    sides.claim(brush.sides, "a brush");
    if (brush.sides.count > max_brush_sides) {
      fail("a brush has {} sides, and the limit is {}", brush.sides.count, max_brush_sides);
    }
  }
  for (const Side& side : file.sides) {
    check_index(side.plane, file.planes.size(), "a brush side", "plane");
    check_index(side.shader, file.shaders.size(), "a brush side", "shader");
    const FilePlane& plane = file.planes[side.plane];
    if (!(std::abs(length(plane.normal) - 1) < 0.01) || !is_finite(plane.offset)) {
      fail("plane {} is not finite, or its normal is not of length 1", side.plane);
    }
  }
}

void check_patches(const File& file) {
  Owners vertices{file.vertices.size(), "vertices"};
  for (const DrawSurface& patch : file.surfaces) {
    if (patch.type != patch_type) {
      continue;
    }
    check_index(patch.shader, file.shaders.size(), "a patch", "shader");
    vertices.claim(patch.vertices, "a patch");
    if (patch.columns < 3 || patch.rows < 3 || patch.columns % 2 == 0 || patch.rows % 2 == 0 ||
        std::uint64_t{patch.columns} * patch.rows != patch.vertices.count) {
      fail(
          "a patch of {} by {} has {} control points; its sides must be odd, at least 3, and match the count",
          patch.columns, patch.rows, patch.vertices.count);
    }
  }
}

}  // namespace

File parse(std::string_view bytes) {
  if (!bytes.starts_with("IBSP")) {
    fail("it is not a Quake 3 map: it starts with \"{}\", not \"IBSP\"", excerpt(bytes.substr(0, 4)));
  }
  slice(bytes, 0, 8 + 8 * lump_count, "the header");
  if (const auto version = load<std::int32_t>(bytes, 4); version != 46) {
    fail("it is BSP version {}, and only version 46 (Quake 3) is read", version);
  }
  for (std::size_t number = 0; number < lump_count; ++number) {
    lump(bytes, number, fmt::format("number {}", number));
  }
  File file{parse_entities(lump(bytes, 0, "entity")), records<Shader>(bytes, 1, "shader"),
            records<FilePlane>(bytes, 2, "plane"),    records<Model>(bytes, 7, "model"),
            records<Brush>(bytes, 8, "brush"),        records<Side>(bytes, 9, "brush side"),
            records<Vertex>(bytes, 10, "vertex"),     records<DrawSurface>(bytes, 13, "surface")};
  if (file.models.empty()) {
    fail("it has no models, not even the world");
  }
  Owners brushes{file.brushes.size(), "brushes"};
  Owners surfaces{file.surfaces.size(), "surfaces"};
  for (const Model& model : file.models) {
    brushes.claim(model.brushes, "a model");
    surfaces.claim(model.surfaces, "a model");
  }
  check_brushes(file);
  check_patches(file);
  return file;
}

}  // namespace surefoot::io::bsp
