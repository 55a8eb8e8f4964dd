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
  /// Where a mover was earlier in the run.
  bool ghost = false;

  [[nodiscard]] bool convex() const {
    return part->kind != ShapeKind::mesh && part->kind != ShapeKind::height_field;
  }
};

/// All that the two views draw.
struct Subject {
  std::span<const PlotSample> samples;
  std::span<const Happening> happenings;
  std::span<const Goal> goals;
  double hz = 60;
  std::vector<Body> bodies;
};

/// Where a point goes, when it belongs with the sample at this place in the list.
using Projection = std::function<Point(std::size_t, Vec3)>;

/// Each adds its panel to the page, and gives the panel's bottom edge.
double draw_from_above(const Subject& subject, double top, std::string& page);
double draw_from_side(const Subject& subject, double top, std::string& page);

/// The path, the hull now and then, the probes and what happened.
void draw_run(const Subject& subject, const Projection& project, bool from_side, Panel& panel);
std::string legend(double baseline, const Subject& subject);

/// Where the triangle meets the plane, if it does: no points or two.
std::vector<Vec3> cut(const Corners& corners, Vec3 point, Vec3 normal);
/// The outline of the least convex shape around the points.
std::vector<Point> convex_outline(std::vector<Point> points);
/// For a trigger, or a mover's ghost. Empty for a solid.
std::string see_through_style(const Body& body);
/// What to write on a part.
std::string caption_of(const Part& part);

}  // namespace surefoot::io
