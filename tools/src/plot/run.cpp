// Draws the character's run, in either view.
#include <algorithm>
#include <map>

#include "plot/views.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

using Mode = PlotSample::Mode;

struct Look {
  const char* colour;
  const char* meaning;
};

/// In the order of Mode.
constexpr std::array<Look, 4> mode_looks{{{"#2563eb", "on the ground"},
                                          {"#0d9488", "in a stance"},
                                          {"#ea580c", "in the air"},
                                          {"#9333ea", "climbing, swimming or flying"}}};
/// In the order of Colour, and dark enough for a white page.
constexpr std::array probe_colours{"#64748b", "#16a34a", "#dc2626", "#ca8a04",
                                   "#d946ef", "#f97316", "#3b82f6"};

struct Symbol {
  const char* path;
  const char* style;
  const char* meaning;
};

constexpr Symbol start_symbol{"m-5 0a5 5 0 0 0 10 0a5 5 0 0 0 -10 0",
                              R"(fill="#fff" stroke="#0f172a" stroke-width="2")", "start"};
constexpr Symbol end_symbol{"m-4 -4h8v8h-8z", R"(fill="#0f172a")", "end"};
constexpr Symbol jump_symbol{"m-5 4l5 -9l5 9z", R"(fill="#ea580c" stroke="#fff")", "jump"};
constexpr Symbol land_symbol{"m-5 -4l5 9l5 -9z", R"(fill="#2563eb" stroke="#fff")", "landing"};
constexpr Symbol fault_symbol{"m-4 -4l8 8m0 -8l-8 8", R"(stroke="#dc2626" stroke-width="2.5")",
                              "refusal or harm"};
constexpr Symbol other_symbol{"m0 -5l5 5l-5 5l-5 -5z", R"(fill="#475569" stroke="#fff")", "ability"};

constexpr std::size_t max_marks = 600;
/// The minimum distance between two drawings of the hull (px).
constexpr double hull_gap = 46;

const char* colour_of(Mode mode) { return mode_looks[static_cast<std::size_t>(mode)].colour; }

/// The hull's outline in a view, where its axis runs from `feet` to `head`.
std::vector<Point> hull_outline(const Hull& hull, Point feet, Point head) {
  const double inset = hull.shape == HullShape::box ? 0 : hull.radius / full_height(hull);
  const bool upright = std::abs(head.v - feet.v) + std::abs(head.u - feet.u) > hull.radius;
  const Point side = upright
                         ? Point{(head.v - feet.v) / full_height(hull), (feet.u - head.u) / full_height(hull)}
                         : Point{1, 1};
  std::vector<Point> points;
  for (const double share : {inset, 1 - inset}) {
    const Point centre{feet.u + (head.u - feet.u) * share, feet.v + (head.v - feet.v) * share};
    for (int step = 0; step < 24; ++step) {
      const SinCos turn = sin_cos_degrees(15.0 * step + 7.5);
      const double u = hull.shape != HullShape::box ? turn.cos : std::copysign(1.0, turn.cos) * side.u;
      const double v = hull.shape != HullShape::box
                           ? turn.sin
                           : std::copysign(1.0, upright ? turn.cos : turn.sin) * side.v;
      points.push_back({centre.u + u * hull.radius, centre.v + v * hull.radius});
    }
  }
  return convex_outline(std::move(points));
}

class RunPainter {
 public:
  RunPainter(const Subject& subject, const Projection& project, Panel& panel)
      : subject_{&subject}, samples_{subject.samples}, project_{&project}, panel_{&panel} {}

  void hulls() {
    std::size_t last = 0;
    for (std::size_t at = 0; at < samples_.size(); ++at) {
      const PlotSample& sample = samples_[at];
      const double gap = std::max(std::abs(feet(at).u - feet(last).u), std::abs(feet(at).v - feet(last).v));
      if (at == 0 || at + 1 == samples_.size() ||
          gap > std::max(hull_gap / panel_->scale(), 3.5 * sample.hull.radius)) {
        hull(at, sample.hull, sample.feet,
             fmt::format(R"(fill="{0}" fill-opacity=".1" stroke="{0}" stroke-opacity=".45")",
                         colour_of(sample.mode)));
        last = at;
      }
    }
  }

  void probes() {
    for (std::size_t at = 0; at < samples_.size(); ++at) {
      for (const DebugShape& shape : samples_[at].probes) {
        const char* colour = probe_colours[static_cast<std::size_t>(shape.colour)];
        const std::string style = fmt::format(R"(class="probe" stroke="{}"{})", colour,
                                              shape.hit ? "" : R"( stroke-dasharray="3 2")");
        if (shape.form == DebugShape::Form::hull) {
          hull(at, shape.hull, shape.from, style);
        } else if (shape.form == DebugShape::Form::line) {
          panel_->outline(std::array{place(at, shape.from), place(at, shape.to)}, false, style);
        } else {
          panel_->mark(place(at, shape.from), "m-2 -2h4v4h-4z", fmt::format(R"(fill="{}")", colour),
                       shape.label);
        }
      }
    }
  }

  void path() {
    std::vector<Point> stretch{feet(0)};
    for (std::size_t at = 1; at <= samples_.size(); ++at) {
      const bool broken = at == samples_.size() || samples_[at].placed;
      if (broken || samples_[at].mode != samples_[at - 1].mode) {
        panel_->outline(stretch, false,
                        fmt::format(R"(class="path" stroke="{}")", colour_of(samples_[at - 1].mode)));
        stretch.erase(stretch.begin(), stretch.end() - (broken ? 0 : 1));
      }
      if (at < samples_.size()) {
        stretch.push_back(feet(at));
      }
    }
  }

  void marks(bool labelled) {
    std::size_t count = 0;
    for (const Happening& happening : subject_->happenings) {
      const auto [symbol, caption] = look_of(happening);
      if (symbol == nullptr || ++count > max_marks) {
        continue;
      }
      const auto sample =
          std::partition_point(samples_.begin(), samples_.end() - 1,
                               [&](const PlotSample& other) { return other.tick < happening.first_tick; });
      const Point point = place(static_cast<std::size_t>(sample - samples_.begin()), happening.position);
      panel_->mark(point, symbol->path, symbol->style,
                   fmt::format("{:.2f} s: {}", static_cast<double>(happening.first_tick) / subject_->hz,
                               happening.sentence));
      if (labelled) {
        panel_->label(point, caption, symbol == &fault_symbol ? "#b91c1c" : "#334155",
                      full_height(samples_[0].hull) * panel_->scale() + 12);
      }
    }
    panel_->mark(feet(0), start_symbol.path, start_symbol.style, start_symbol.meaning);
    panel_->mark(feet(samples_.size() - 1), end_symbol.path, end_symbol.style, end_symbol.meaning);
  }

 private:
  static std::pair<const Symbol*, std::string> look_of(const Happening& happening) {
    const std::string& type = happening.type;
    const std::string& name = happening.name;
    if (type == "jumped" || type == "launched" || type == "landed") {
      return {type == "landed" ? &land_symbol : &jump_symbol, name == "jump" ? "" : name};
    }
    if (type == "refused") {
      return {&fault_symbol, name + ": " + to_string(happening.refusal.reason)};
    }
    if (type == "fell_out" || type == "killed" || type == "crushed" || type == "stuck") {
      return {&fault_symbol, type};
    }
    const bool routine = name == "idle" || name == "locomotion" || name == "jump" || name == "fall";
    return {type == "ability_started" && !routine ? &other_symbol : nullptr, name};
  }

  [[nodiscard]] Point place(std::size_t at, Vec3 point) const { return (*project_)(at, point); }
  [[nodiscard]] Point feet(std::size_t at) const { return place(at, samples_[at].feet); }

  void hull(std::size_t at, const Hull& shape, Vec3 base, const std::string& style) {
    const Vec3 head = base + samples_[at].up * full_height(shape);
    panel_->outline(hull_outline(shape, place(at, base), place(at, head)), true, style);
  }

  const Subject* subject_;
  std::span<const PlotSample> samples_;
  const Projection* project_;
  Panel* panel_;
};

}  // namespace

void draw_run(const Subject& subject, const Projection& project, bool from_side, Panel& panel) {
  RunPainter painter{subject, project, panel};
  painter.hulls();
  painter.probes();
  painter.path();
  painter.marks(from_side);
}

std::string legend(double baseline, const Subject& subject) {
  std::string out;
  double left = page_margin + 10;
  const auto add = [&](std::string_view path, std::string_view style, std::string_view meaning) {
    out += fmt::format(
        "<path {} d=\"M{:.0f} {:.0f}{}\"/><text x=\"{:.0f}\" y=\"{:.0f}\" fill=\"#475569\">{}</text>\n",
        style, left, baseline - 4, path, left + 14, baseline, meaning);
    left += 42 + 6.2 * static_cast<double>(meaning.size());
  };
  for (std::size_t mode = 0; mode < mode_looks.size(); ++mode) {
    if (std::any_of(subject.samples.begin(), subject.samples.end(),
                    [&](const PlotSample& sample) { return sample.mode == static_cast<Mode>(mode); })) {
      add("m-9 0h18", fmt::format(R"(class="path" stroke="{}")", mode_looks[mode].colour),
          mode_looks[mode].meaning);
    }
  }
  for (const Symbol& symbol :
       {start_symbol, end_symbol, jump_symbol, land_symbol, other_symbol, fault_symbol}) {
    add(symbol.path, symbol.style, symbol.meaning);
  }
  add("m-9 0h18", R"(stroke="#16a34a" stroke-dasharray="3 2")", "probe (dashed: it met nothing)");
  return out;
}

}  // namespace surefoot::io
