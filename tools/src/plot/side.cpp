// A vertical cross-section of the level along the path. A path that bends is unrolled into straight legs.
#include <algorithm>

#include "level/geometry.hpp"
#include "plot/views.hpp"
#include "text/bad_input.hpp"

namespace surefoot::io {
namespace {

constexpr Vec3 up{0, 1, 0};
/// How far the path may deviate from the section plane, unless that makes too many legs (m).
constexpr double straightness = 0.1;
constexpr std::size_t max_legs = 300;
/// How far the section extends past the ends of the path (m).
constexpr double overrun = 1000;
/// A mesh has no inside to fill, so it is shaded this deep under its floors (px).
constexpr double floor_depth = 7;

/// A straight segment of the path.
struct Leg {
  std::size_t first_sample = 0;
  Vec3 origin{};
  Vec3 direction{0, 0, -1};
  /// Horizontal positions in the panel: the leg's origin, and the start and end of its part of the section.
  double offset = 0;
  double from = 0;
  double to = 0;

  [[nodiscard]] Point project(Vec3 p) const { return {offset + dot(p - origin, direction), p.y}; }
  [[nodiscard]] Vec3 normal() const { return cross(direction, up); }
};

using Samples = std::span<const PlotSample>;

std::size_t furthest(Samples samples, std::size_t first, std::size_t last, const auto& distance) {
  const auto* found =
      std::max_element(samples.data() + first, samples.data() + last + 1,
                       [&](const auto& a, const auto& b) { return distance(a.feet) < distance(b.feet); });
  return static_cast<std::size_t>(found - samples.data());
}

/// Returns one leg for the whole path if the path stays on one line, in either direction.
std::optional<Leg> single_leg(Samples samples) {
  const Vec3 start = samples[0].feet;
  const std::size_t last = samples.size() - 1;
  const Vec3 far =
      samples[furthest(samples, 0, last, [&](Vec3 p) { return length(without(p - start, up)); })].feet;
  Leg leg{.origin = start};
  if (length(without(far - start, up)) > straightness) {
    leg.direction = normalized(without(far - start, up));
  }
  const auto stray = [&](Vec3 p) { return std::abs(dot(p - start, leg.normal())); };
  if (stray(samples[furthest(samples, 0, last, stray)].feet) > straightness) {
    return std::nullopt;
  }
  return leg;
}

/// The samples at which the path bends, and its two ends, by the Douglas-Peucker algorithm.
std::vector<std::size_t> bends(Samples samples, double tolerance) {
  std::vector<std::size_t> kept{0};
  for (std::vector<std::size_t> ends{samples.size() - 1}; !ends.empty() && kept.size() <= max_legs;) {
    const Vec3 start = samples[kept.back()].feet;
    const Vec3 chord = without(samples[ends.back()].feet - start, up);
    const auto stray = [&](Vec3 p) {
      const Vec3 along = normalized(chord);
      return length(without(p - start, up) - along * std::clamp(dot(p - start, along), 0.0, length(chord)));
    };
    const std::size_t worst = furthest(samples, kept.back(), ends.back(), stray);
    if (stray(samples[worst].feet) > tolerance && worst != kept.back() && worst != ends.back()) {
      ends.push_back(worst);
    } else {
      kept.push_back(ends.back());
      ends.pop_back();
    }
  }
  return kept.size() > max_legs ? bends(samples, tolerance * 2) : kept;
}

std::vector<Leg> legs_of(Samples samples) {
  std::vector<Leg> legs;
  if (const std::optional<Leg> leg = single_leg(samples)) {
    legs.push_back(*leg);
    legs[0].to = overrun * overrun;
  } else {
    const std::vector<std::size_t> corners = bends(samples, straightness);
    for (std::size_t at = 1; at < corners.size(); ++at) {
      const Vec3 start = samples[corners[at - 1]].feet;
      const Vec3 chord = without(samples[corners[at]].feet - start, up);
      const double offset = legs.empty() ? 0 : legs.back().to;
      legs.push_back({corners[at - 1], start, normalized(chord), offset, offset, offset + length(chord)});
    }
  }
  legs.front().from = -overrun;
  legs.back().to += overrun;
  return legs;
}

/// Clips a segment to the leg's range. Returns two points or none.
std::vector<Point> within_leg(const std::vector<Vec3>& ends, const Leg& leg) {
  if (ends.size() != 2) {
    return {};
  }
  const Point a = leg.project(ends[0]);
  const Point b = leg.project(ends[1]);
  if (std::max(a.u, b.u) < leg.from || std::min(a.u, b.u) > leg.to) {
    return {};
  }
  const auto clipped = [&](Point p) {
    const double u = std::clamp(p.u, leg.from, leg.to);
    return u == p.u ? p : Point{u, a.v + (b.v - a.v) * (u - a.u) / (b.u - a.u)};
  };
  return {clipped(a), clipped(b)};
}

void draw_convex(const Body& body, const Leg& leg, Panel& panel) {
  std::vector<std::vector<Point>> edges;
  std::vector<Point> points;
  for (const Corners& corners : body.triangles) {
    edges.push_back(within_leg(cut(corners, leg.origin, leg.normal()), leg));
    points.insert(points.end(), edges.back().begin(), edges.back().end());
  }
  if (const std::string style = see_through_style(body); !style.empty()) {
    panel.outline(convex_outline(points), true, style);
    return;
  }
  const std::string fill = body.part->color.empty() ? "#cbd5e1" : xml_text(body.part->color);
  panel.outline(convex_outline(points), true, fmt::format(R"(fill="{0}" stroke="{0}")", fill));
  for (const std::vector<Point>& edge : edges) {
    panel.outline(edge, false, R"(class="edge")");
  }
}

void draw_mesh(const Body& body, std::span<const Leg> legs, Panel& panel) {
  std::vector<std::vector<Point>> edges;
  for (const Corners& corners : body.triangles) {
    for (const Leg& leg : legs) {
      std::vector<Point> edge = within_leg(cut(corners, leg.origin, leg.normal()), leg);
      if (!edge.empty() && !body.ghost && area_vector(corners).y > 0) {
        const double depth = floor_depth / panel.scale();
        panel.outline(convex_outline(
                          {edge[0], edge[1], {edge[0].u, edge[0].v - depth}, {edge[1].u, edge[1].v - depth}}),
                      true, R"(fill="#cbd5e1")");
      }
      if (!edge.empty()) {
        edges.push_back(std::move(edge));
      }
    }
  }
  for (const std::vector<Point>& edge : edges) {
    panel.outline(edge, false, body.ghost ? see_through_style(body) : R"(class="wall")");
  }
}

}  // namespace

double draw_from_side(const Subject& subject, double top, std::string& page) {
  const std::vector<Leg> legs = legs_of(subject.samples);
  const Projection project = [&](std::size_t sample, Vec3 point) {
    const auto after = std::partition_point(legs.begin(), legs.end(),
                                            [&](const Leg& leg) { return leg.first_sample <= sample; });
    return std::prev(after)->project(point);
  };
  Rectangle wanted = around(std::array{project(0, subject.samples[0].feet)});
  for (std::size_t at = 0; at < subject.samples.size(); ++at) {
    const Point feet = project(at, subject.samples[at].feet);
    const double size = full_height(subject.samples[at].hull);
    wanted.grow({feet.u - 2 * size, feet.v - (subject.samples[at].up.y > 0.9 ? 0.8 : 1.5) * size});
    wanted.grow({feet.u + 2 * size, feet.v + 2.2 * size});
  }
  Panel panel{wanted, top};
  for (const Body& body : subject.bodies) {
    if (!body.convex()) {
      draw_mesh(body, legs, panel);
      continue;
    }
    for (const Leg& leg : legs) {
      draw_convex(body, leg, panel);
    }
  }
  draw_run(subject, project, true, panel);
  page += panel.finish("From the side, cut along the path", {"along the path"}, {"y"});
  return panel.bottom();
}

}  // namespace surefoot::io
