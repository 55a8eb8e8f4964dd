#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "plot/panel.hpp"
#include "surefoot/io/plot.hpp"

namespace surefoot::io {

using Corners = std::array<Vec3, 3>;

/// A part at one time, in world space.
struct Body {
  const Part* part = nullptr;
  std::vector<Corners> triangles;
  /// True if this shows where a mover was earlier in the run.
  bool ghost = false;

  [[nodiscard]] bool convex() const {
    return part->kind != ShapeKind::mesh && part->kind != ShapeKind::height_field;
  }
};

/// The data that both views draw.
struct Subject {
  std::span<const PlotSample> samples;
  std::span<const Happening> happenings;
  std::span<const Goal> goals;
  double hz = 60;
  std::vector<Body> bodies;
};

/// Projects a point into a panel, given the index of the sample that it belongs to.
using Projection = std::function<Point(std::size_t, Vec3)>;

/// Each of these adds its panel to the page, and returns the panel's bottom edge.
double draw_from_above(const Subject& subject, double top, std::string& page);
double draw_from_side(const Subject& subject, double top, std::string& page);

/// Draws the path, the hull at intervals, the probes and the events.
void draw_run(const Subject& subject, const Projection& project, bool from_side, Panel& panel);
std::string legend(double baseline, const Subject& subject);

/// Intersects a triangle with a plane. Returns two points or none.
std::vector<Vec3> cut(const Corners& corners, Vec3 point, Vec3 normal);
/// The 2D convex hull of the points.
std::vector<Point> convex_outline(std::vector<Point> points);
/// The SVG style of a trigger or of a mover's ghost. Empty for a solid.
std::string see_through_style(const Body& body);
/// The label to draw on a part.
std::string caption_of(const Part& part);

}  // namespace surefoot::io
