// The floors, shaded by height, with the walls at the height of the character's waist.
#include <algorithm>
#include <map>

#include "level/geometry.hpp"
#include "plot/views.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

constexpr double surroundings = 5;  // m
/// Floors are drawn up to this far above the highest floor on the path. Higher ones would hide the path (m).
constexpr double height_shown = 1.6;
/// The shading range extends this far below the lowest floor on the path (m).
constexpr double depth_shaded = 1.5;
constexpr int shades = 14;
constexpr std::size_t max_floors = 80'000;

struct Floor {
  double height = 0;
  std::vector<Point> outline;
  /// Set for a convex part, which is drawn as one outlined polygon.
  const Part* part = nullptr;
};

class AboveView {
 public:
  AboveView(const Subject& subject, double top)
      : subject_{&subject},
        path_{path_bounds(subject)},
        turned_{is_long_in_z(path_)},
        panel_{wanted(), top} {}

  double draw(std::string& page) {
    for (const PlotSample& sample : subject_->samples) {
      if (sample.mode != PlotSample::Mode::air || storeys_.empty()) {
        storeys_.push_back(sample.feet.y);
      }
    }
    std::sort(storeys_.begin(), storeys_.end());
    draw_floors();
    draw_walls();
    draw_overlays();
    draw_run(
        *subject_, [&](std::size_t, Vec3 point) { return project(point); }, false, panel_);
    page += turned_ ? panel_.finish("From above", {"z", -1}, {"x", -1})
                    : panel_.finish("From above", {"x"}, {"z", -1});
    return panel_.bottom();
  }

 private:
  static Bounds path_bounds(const Subject& subject) {
    Bounds box{subject.samples[0].feet, subject.samples[0].feet};
    for (const PlotSample& sample : subject.samples) {
      box = grown(box, sample.feet);
    }
    return box;
  }

  /// The page is wide, so the longer side of the path goes across it.
  static bool is_long_in_z(const Bounds& box) { return box.max.z - box.min.z > box.max.x - box.min.x; }

  [[nodiscard]] Point project(Vec3 p) const { return turned_ ? Point{-p.z, -p.x} : Point{p.x, -p.z}; }

  [[nodiscard]] Rectangle wanted() const {
    const Vec3 margin{surroundings, 0, surroundings};
    return around(std::array{project(path_.min - margin), project(path_.max + margin)});
  }

  [[nodiscard]] std::vector<Point> projected(std::span<const Vec3> corners) const {
    std::vector<Point> points;
    for (const Vec3 corner : corners) {
      points.push_back(project(corner));
    }
    return points;
  }

  [[nodiscard]] static std::vector<Vec3> corners_in(const Body& body) {
    std::vector<Vec3> all;
    for (const Corners& corners : body.triangles) {
      all.insert(all.end(), corners.begin(), corners.end());
    }
    return all;
  }

  void add_floor(std::span<const Vec3> corners, const Part* part, std::vector<Floor>& floors) const {
    const Bounds box = bounds_of(corners);
    const std::vector<Point> points = projected(corners);
    if (box.min.y < storeys_.back() + height_shown && around(points).touches(panel_.view())) {
      floors.push_back({part == nullptr ? centre_of(box).y : box.max.y, convex_outline(points), part});
    }
  }

  [[nodiscard]] std::string shade(double height) const {
    const double low = storeys_.front() - depth_shaded;
    const double share = std::clamp((height - low) / (storeys_.back() + height_shown - low), 0.0, 1.0);
    const auto level = static_cast<int>(std::lround(share * shades));
    return fmt::format("#{:02x}{:02x}{:02x}", 236 - 6 * level, 241 - 5 * level, 246 - 4 * level);
  }

  void draw_floors() {
    std::vector<Floor> floors;
    for (const Body& body : subject_->bodies) {
      if (!see_through_style(body).empty() || body.triangles.empty()) {
        continue;
      }
      if (body.convex()) {
        add_floor(corners_in(body), body.part, floors);
        continue;
      }
      for (const Corners& corners : body.triangles) {
        if (normalized(area_vector(corners)).y > 0.05 && floors.size() < max_floors) {
          add_floor(corners, nullptr, floors);
        }
      }
    }
    std::stable_sort(floors.begin(), floors.end(),
                     [](const Floor& a, const Floor& b) { return a.height < b.height; });
    for (const Floor& floor : floors) {
      const bool coloured = floor.part != nullptr && !floor.part->color.empty();
      const std::string fill = coloured ? xml_text(floor.part->color) : shade(floor.height);
      panel_.outline(floor.outline, true,
                     fmt::format(R"(fill="{}" stroke="{}" stroke-width=".7")", fill,
                                 floor.part == nullptr ? fill : "#64748b"));
    }
  }

  void draw_walls() {
    const Vec3 waist{0, storeys_[storeys_.size() / 2] + full_height(subject_->samples[0].hull) / 2, 0};
    for (const Body& body : subject_->bodies) {
      for (std::size_t at = 0; at < body.triangles.size() && !body.convex(); ++at) {
        panel_.outline(projected(cut(body.triangles[at], waist, {0, 1, 0})), false, R"(class="wall")");
      }
    }
  }

  void draw_overlays() {
    // The steps of a staircase have the same name, so they share one caption.
    std::map<std::string, Rectangle> captions;
    for (const Body& body : subject_->bodies) {
      if (body.triangles.empty() || !body.convex()) {
        continue;
      }
      const std::vector<Point> outline = convex_outline(projected(corners_in(body)));
      if (const std::string style = see_through_style(body); !style.empty()) {
        panel_.outline(outline, true, style);
      }
      if (!body.ghost && !outline.empty()) {
        const Rectangle box = around(outline);
        Rectangle& all = captions.try_emplace(caption_of(*body.part), box).first->second;
        if (all.touches({{box.min.u - 0.01, box.min.v - 0.01}, {box.max.u + 0.01, box.max.v + 0.01}})) {
          all = around(std::array{all.min, all.max, box.min, box.max});
        }
      }
    }
    for (const auto& [text, box] : captions) {
      panel_.label({(box.min.u + box.max.u) / 2, std::max(box.min.v, panel_.view().min.v)}, text, "#334155",
                   6);
    }
    for (const Goal& goal : subject_->goals) {
      panel_.mark(project(goal.position), "v-16l11 4l-11 4", R"(fill="#16a34a" stroke="#166534")", goal.name);
    }
  }

  const Subject* subject_;
  Bounds path_;
  bool turned_;
  Panel panel_;
  /// The heights at which the character stood, lowest first.
  std::vector<double> storeys_;
};

}  // namespace

double draw_from_above(const Subject& subject, double top, std::string& page) {
  return AboveView{subject, top}.draw(page);
}

}  // namespace surefoot::io
