// OBJ is parsed here, because the common libraries read a malformed number as 0, report no line numbers, and
// round with the platform's `pow`.

#include <charconv>
#include <set>
#include <unordered_map>

#include "formats/formats.hpp"
#include "level/unreal_names.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

/// Triangulating a concave polygon takes cubic time at worst, so the number of corners is limited.
constexpr std::size_t max_corners = 4096;
constexpr std::size_t max_vertices = 3 * Shape::max_triangles;

using Tokens = std::span<const std::string_view>;

struct Face {
  std::size_t line = 0;
  std::size_t first_corner = 0;
  std::uint32_t corner_count = 0;
  std::uint32_t material = 0;
};

class ObjReader {
 public:
  explicit ObjReader(LevelBuilder& out) : out_{&out} {}

  void read_statement(Tokens words, std::size_t line) {
    const std::string keyword = lower_case(words[0]);
    words = words.subspan(1);
    if (keyword == "v") {
      read_vertex(words);
    } else if (keyword == "f") {
      read_face(words, line);
    } else if (keyword == "g") {
      read_groups(words);
    } else if (keyword == "o") {
      object_ = joined({words.begin(), words.end()}, " ");
      faces_ = nullptr;
    } else if (keyword == "usemtl") {
      material_ = out_->material(joined({words.begin(), words.end()}, " "));
    } else if (keyword == "surf") {
      out_->add_hint("it has free-form surfaces, which do not collide; export them as polygons");
    } else if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_2") != std::string::npos) {
      fail("\"{}\" is not an OBJ statement", excerpt(keyword));
    }
  }

  void finish() {
    if (vertices_.empty()) {
      fail("it has no vertices, so it is empty or is not an OBJ file");
    }
    std::vector<NamedMesh> names;
    for (const auto& group : groups_) {
      // Blender names a mesh with `o`, and Maya and 3ds Max with its first group.
      const auto& [object, tags] = group.first;
      names.push_back({object.empty() && !tags.empty() ? tags[0] : object});
    }
    std::set<std::string> replaced;
    for (const std::optional<std::size_t>& target : find_replaced_meshes(names, *out_)) {
      if (target) {
        replaced.insert(names[*target].name);
      }
    }
    auto name = names.begin();
    for (const auto& group : groups_) {
      const std::string& own = (name++)->name;
      const ColliderForm form =
          replaced.contains(own) ? ColliderForm::none : unreal_form(own).value_or(ColliderForm::mesh);
      Part style;
      std::tie(style.name, style.tags) = group.first;
      Mesh mesh = mesh_of(group.second);
      within(fmt::format("line {}", group.second[0].line),
             [&] { add_collider(*out_, std::move(mesh), form, {}, style); });
    }
  }

 private:
  /// OBJ allows any number of groups, and Maya gives one for each ancestor, with the nearest first.
  void read_groups(Tokens words) {
    group_.clear();
    faces_ = nullptr;
    for (const std::string_view word : words) {
      if (word == "default" || std::find(group_.begin(), group_.end(), word) != group_.end()) {
        continue;
      }
      if (group_.size() == NameSet::capacity) {
        out_->add_hint(fmt::format(
            "some faces are in more than {0} groups, and only the first {0} become tags", NameSet::capacity));
        break;
      }
      group_.emplace_back(word);
    }
  }

  void read_vertex(Tokens words) {
    if (words.size() < 3) {
      fail("a vertex needs 3 numbers, and this has {}; is the file truncated?", words.size());
    }
    if (vertices_.size() == max_vertices) {
      fail("it has more than {} vertices", max_vertices);
    }
    vertices_.push_back({coordinate(words[0]), coordinate(words[1]), coordinate(words[2])});
  }

  static double coordinate(std::string_view word) {
    // Some exporters write the decimal comma of their locale. Numbers are separated by spaces, so a comma is
    // unambiguous.
    std::string text{word};
    std::replace(text.begin(), text.end(), ',', '.');
    const std::optional<double> number = parse_number(text);
    if (!number) {
      fail("\"{}\" is not a finite number", excerpt(word));
    }
    return *number;
  }

  void read_face(Tokens words, std::size_t line) {
    if (words.size() < 3 || words.size() > max_corners) {
      fail("a face needs 3 to {} corners, and this has {}", max_corners, words.size());
    }
    check_triangle_count(triangles_ += words.size() - 2);
    if (faces_ == nullptr) {
      faces_ = &groups_[{object_, group_}];
    }
    faces_->push_back({line, corners_.size(), static_cast<std::uint32_t>(words.size()), material_});
    for (const std::string_view word : words) {
      corners_.push_back(vertex_index(word.substr(0, word.find('/'))));
    }
  }

  [[nodiscard]] std::uint32_t vertex_index(std::string_view word) const {
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size() || number == 0) {
      fail("\"{}\" is not a vertex number; they count from 1, or back from -1", excerpt(word));
    }
    const std::int64_t index = number > 0 ? number - 1 : static_cast<std::int64_t>(vertices_.size()) + number;
    if (index < 0) {
      fail("a face uses vertex {}, but only {} come before it", number, vertices_.size());
    }
    return static_cast<std::uint32_t>(index);
  }

  [[nodiscard]] Mesh mesh_of(const std::vector<Face>& faces) const {
    Mesh mesh;
    std::unordered_map<std::uint32_t, std::uint32_t> renumbered;
    std::vector<Vec3> polygon;
    for (const Face& face : faces) {
      const std::span corners{&corners_[face.first_corner], face.corner_count};
      polygon.clear();
      for (const std::uint32_t index : corners) {
        if (index >= vertices_.size()) {
          fail("line {}: a face uses vertex {}, but there are only {}", face.line, index + 1,
               vertices_.size());
        }
        polygon.push_back(vertices_[index]);
      }
      for (const std::uint32_t corner : triangulate(polygon)) {
        const auto [entry, fresh] =
            renumbered.try_emplace(corners[corner], static_cast<std::uint32_t>(mesh.vertices.size()));
        if (fresh) {
          mesh.vertices.push_back(polygon[corner]);
        }
        mesh.indices.push_back(entry->second);
      }
      mesh.materials.resize(mesh.indices.size() / 3, face.material);
    }
    return mesh;
  }

  LevelBuilder* out_;
  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> corners_;
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<Face>> groups_;
  /// The faces of the current object and group. Null until it has a face.
  std::vector<Face>* faces_ = nullptr;
  std::string object_;
  std::vector<std::string> group_;
  std::uint32_t material_ = 0;
  std::uint64_t triangles_ = 0;
};

}  // namespace

void read_obj(std::string_view bytes, LevelBuilder& out) {
  const std::string text = clean_text(bytes);
  ObjReader reader{out};
  std::vector<std::string_view> words;
  std::size_t line = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    std::string_view content = std::string_view{text}.substr(at, end - at);
    at = end + 1;
    ++line;
    content = trimmed(content.substr(0, content.find('#')));
    const bool continued = content.ends_with('\\') && at < text.size();
    const std::vector<std::string_view> more = split(content.substr(0, content.size() - (continued ? 1 : 0)));
    words.insert(words.end(), more.begin(), more.end());
    if (continued || words.empty()) {
      continue;
    }
    try {
      reader.read_statement(words, line);
    } catch (const BadInput& problem) {
      fail("line {}: {}", line, problem.what());
    }
    words.clear();
  }
  reader.finish();
}

}  // namespace surefoot::io
