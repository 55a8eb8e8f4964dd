#include "collision/cylinder.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

/// Two directions whose sine is below this are parallel.
constexpr double parallel_sine = 1e-9;

double with_sign_of(double size, double other) { return other < 0 ? -size : size; }

struct Cylinder {
  Vec3 centre;
  Vec3 axis;
  double half_height;
  double radius;

  SUREFOOT_ONE_COPY Cylinder(const Rounded& shape, Vec3 origin)
      : centre{(to_vector(shape.end_a) + to_vector(shape.end_b)) / 2 - origin},
        axis{to_vector(shape.end_b) - to_vector(shape.end_a)},
        half_height{length(axis) / 2},
        radius{shape.radius} {
    axis = normalized(axis);
  }

  /// The unit vector that is square to the axis and nearest `direction`. If all are as near, it is any of
  /// them.
  [[nodiscard]] SUREFOOT_ONE_COPY Vec3 radial(Vec3 direction) const {
    const Vec3 across = without(direction, axis);
    const Vec3 any = std::fabs(axis.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    return normalized(without(length(across) > parallel_sine ? across : any, axis));
  }
  /// From the centre to the furthest point along a unit vector.
  [[nodiscard]] SUREFOOT_ONE_COPY double reach(Vec3 along) const {
    return half_height * std::fabs(dot(along, axis)) + radius * length(without(along, axis));
  }
};

/// The outward normal, not of unit length, of an ellipse with semi-axes a >= b at its nearest point to (x,
/// y). It is zero where that point is not unique.
std::array<double, 2> ellipse_normal(double a, double b, double x, double y) {
  constexpr int max_steps = 40;
  const double excess = a * a - b * b;
  // The normal is (x / (s + excess), y / s) at the root of a convex function that falls as s grows. Newton's
  // method starts below that root, and so never passes it.
  double s = std::max(b * std::fabs(y), a * std::fabs(x) - excess);
  if (!(s > 0)) {
    return {};
  }
  for (int step = 0; step < max_steps; ++step) {
    const double u = a * x / (s + excess);
    const double v = b * y / s;
    const double change = (u * u + v * v - 1) / (2 * (u * u / (s + excess) + v * v / s));
    if (!(change > s * 1e-13)) {
      break;
    }
    s += change;
  }
  return {x / (s + excess), y / s};
}

/// The distance between two convex shapes is their widest gap along any direction. This tries each direction
/// in which a face, an edge or a corner of the core can meet an end, a rim or the side.
class WidestGap {
 public:
  WidestGap(const Cylinder& cylinder, Vec3 half) : cylinder_{cylinder}, half_{half} {
    try_direction(cylinder.axis);
    for (const Vec3 edge : {Vec3{0, 1, 0}, Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
      try_direction(edge);
      if (dot(edge, half) > 0) {
        try_edges(edge);
      }
    }
    for_each_corner(half, [&](Vec3 corner) {
      const Vec3 offset = corner - cylinder.centre;
      const double height = dot(offset, cylinder.axis);
      const double outside = length(without(offset, cylinder.axis)) - cylinder.radius;
      const double above = std::fabs(height) - cylinder.half_height;
      const Vec3 radial = cylinder.radial(offset);
      try_direction(outside > 0 && above > 0 ? radial * outside + cylinder.axis * with_sign_of(above, height)
                                             : radial);
    });
  }

  Separation widest{-1e300, {}, {}};

 private:
  /// A box with no size along an axis has half as many corners.
  template <class Visit>
  static void for_each_corner(Vec3 half, Visit visit) {
    const unsigned flat = (half.x > 0 ? 0U : 1U) | (half.y > 0 ? 0U : 2U) | (half.z > 0 ? 0U : 4U);
    for (unsigned number = 0; number < 8; ++number) {
      if ((number & flat) == 0) {
        visit(Vec3{(number & 1U) != 0 ? half.x : -half.x, (number & 2U) != 0 ? half.y : -half.y,
                   (number & 4U) != 0 ? half.z : -half.z});
      }
    }
  }

  /// Seen along an edge, the edge is a point and each rim is an ellipse.
  void try_edges(Vec3 edge) {
    const Vec3 major = cylinder_.radial(cross(edge, cylinder_.axis));
    const Vec3 minor = cross(edge, major);
    const double radius = cylinder_.radius;
    const double squeeze = std::min(std::fabs(dot(edge, cylinder_.axis)), 1.0);
    try_direction(major);
    for_each_corner(without(half_, edge), [&](Vec3 corner) {
      for (const double end : {cylinder_.half_height, -cylinder_.half_height}) {
        const Vec3 offset = corner - cylinder_.centre - cylinder_.axis * end;
        const auto [x, y] = ellipse_normal(radius, radius * squeeze, dot(offset, major), dot(offset, minor));
        try_direction(major * x + minor * y);
      }
    });
  }

  /// An earlier direction wins a tie that only rounding would decide, so a flat end keeps its own normal.
  SUREFOOT_ONE_COPY void try_direction(Vec3 direction) {
    constexpr double rounding = 1e-12;
    const Vec3 normal = normalized(direction);
    const double apart = -dot(normal, cylinder_.centre);
    const double gap = std::fabs(apart) - cylinder_.reach(normal) - dot(magnitudes(normal), half_);
    if (gap > widest.gap + rounding && normal != Vec3{}) {
      widest = {gap, normal * with_sign_of(1, apart), {}};
    }
  }

  const Cylinder& cylinder_;
  Vec3 half_;
};

}  // namespace

Separation cylinder_separation(const Rounded& shape, const Volume& volume, Vec3 centre) {
  const Cylinder cylinder{shape, centre};
  Separation apart = WidestGap{cylinder, widen(volume.half)}.widest;
  apart.gap -= volume.radius;
  return apart;
}

CylinderContact cylinder_contact(const Rounded& shape, const Volume& volume, Vec3 centre, Vec3 normal) {
  const Cylinder cylinder{shape, centre};
  const Vec3 half = widen(volume.half);
  const double rise = dot(normal, cylinder.axis);
  const Vec3 end_normal = cylinder.axis * with_sign_of(1, rise);
  const Vec3 end = cylinder.centre + end_normal * cylinder.half_height;
  const Vec3 radial = cylinder.radial(normal);
  const Vec3 rim = end + radial * cylinder.radius;
  if (std::fabs(rise) < tolerance::square) {
    // The line is moved out a little, so that a box that has sunk in still has one nearest point.
    const Vec3 out = normal * tolerance::inside;
    const Vec3 point = nearest_on_segment(rim - out, end_normal * (-2 * cylinder.half_height), half) + out;
    return {point + centre, normal, !volume.is_box(), true};
  }
  if (length(without(normal, cylinder.axis)) > tolerance::square) {
    return {rim + centre, 2 * rise * rise > 1 ? end_normal : radial, false, false};
  }
  // A flat base may hang over the rim. The point then goes to and fro between the two until it is on both.
  constexpr int max_rounds = 12;
  const auto foremost = [](double along, double size) {
    return std::fabs(along) > tolerance::square ? with_sign_of(size, -along) : 0;
  };
  Vec3 point{foremost(normal.x, half.x), foremost(normal.y, half.y), foremost(normal.z, half.z)};
  const bool on_face = length(without(point - end, end_normal)) <= cylinder.radius + tolerance::seam;
  for (int round = 0; round < max_rounds; ++round) {
    const Vec3 offset = without(point - beyond(point, half) - end, end_normal);
    point = end + offset * std::min(1.0, cylinder.radius / length(offset));
    if (on_face) {
      break;
    }
  }
  return {point + centre, end_normal, on_face, false};
}

std::optional<CapTriangle> cap_triangle(const Rounded& shape, bool is_first_end, const Bounds& box) {
  // A larger end is cut down to this size about the box, so that its corners are exact enough as floats (m).
  constexpr double max_radius = 16;
  const Cylinder cylinder{shape, {}};
  const Vec3 normal = cylinder.axis * (is_first_end ? -1 : 1);
  const Vec3 end = to_vector(is_first_end ? shape.end_a : shape.end_b);
  const Vec3 half = (box.max - box.min) / 2;
  const Vec3 offset = box.min + half - end;
  const Vec3 radial = cylinder.radial(offset);
  const double from_axis = dot(offset, radial);
  if (std::fabs(dot(offset, normal)) > dot(magnitudes(normal), half) ||
      from_axis - cylinder.radius > dot(magnitudes(radial), half)) {
    return std::nullopt;
  }
  const double size = std::min(cylinder.radius, max_radius);
  const Vec3 tangent = end + radial * std::min(cylinder.radius, from_axis + max_radius);
  const Vec3 side = cross(normal, radial) * (size * 1.7321);
  return CapTriangle{{tangent - side, tangent + side, tangent - radial * (3 * size)}, normal};
}

}  // namespace surefoot::detail
