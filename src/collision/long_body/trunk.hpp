#pragma once

#include <array>
#include <optional>
#include <span>

#include "collision/long_body/queries.hpp"

namespace surefoot::detail {

/// How far the underside of a long body's trunk is above the line between its feet.
inline float belly_height(const Volume& volume) { return min(volume.radius, 2 * volume.half.y()); }

/// The part of a long body that joins its two ends: all the points within the radius of an upright
/// parallelogram, its core. The core's two upright sides lie on the axes of the ends, so whatever touches the
/// trunk there touches an end too. Only edges and curved shapes can touch the trunk anywhere else. One-way
/// colliders never do.
class Trunk {
 public:
  Trunk(const Volume& volume, Float3 heading);

  // Each of these replaces `best` if a piece of the batch beats it.
  void sweep(const Batch& batch, const Cast& cast, LocalHit& best) const;
  void overlap(const Batch& batch, float min_depth, TrunkOverlap& best) const;

 private:
  // Positions in these functions are measured from the trunk's centre.
  using Corners = std::array<Vec3, 3>;

  struct Gap {
    /// The distance between the surfaces, which is negative if they overlap.
    double size = 0;
    /// The direction from the obstacle toward the trunk. It is zero if the obstacle meets the core.
    Vec3 normal{};
    /// The nearest point of the core, and its place along the spine from -1 to 1.
    Vec3 point{};
    double station = 0;
  };

  /// The distance from the centre to the furthest point along a unit vector.
  [[nodiscard]] double reach(Vec3 along) const;
  /// Whether the points stay clear of the trunk through a move, even if they are thickened by `margin`.
  [[nodiscard]] bool passes(std::span<const Vec3> points, Vec3 move, double margin) const;
  /// A triangle of the batch, unless it is certain that it stays less than `depth` inside the trunk.
  [[nodiscard]] std::optional<Corners> triangle_near(const Batch& batch, unsigned column, Vec3 move,
                                                     double depth) const;

  /// The station of a point of the core's plane, if the point is within the core.
  [[nodiscard]] std::optional<double> station_within(Vec3 point) const;
  [[nodiscard]] Gap gap_to_segment(Vec3 from, Vec3 to) const;
  /// The trunk is moved by `shift` first.
  [[nodiscard]] Gap gap_to_rounded(const Rounded& shape, Vec3 shift) const;
  [[nodiscard]] Gap gap_to_triangle(const Corners& corners, Vec3 normal) const;
  /// The shortest way to part the trunk from points whose hull meets its core.
  [[nodiscard]] Gap way_out(std::span<const Vec3> points, double margin, Vec3 normal) const;

  /// The first touch of a shape, given the gap to it after any share of the move.
  template <class GapAt>
  [[nodiscard]] std::optional<LocalHit> first_touch(Vec3 move, double depth, GapAt gap_at) const;

  Vec3 centre_;
  /// From the centre to the middle of the core's front side, and to the middle of its top side.
  Vec3 spine_;
  Vec3 half_height_;
  double radius_;
  /// Unit vectors: across the trunk, square to its underside, and level along it.
  std::array<Vec3, 3> axes_;
};

}  // namespace surefoot::detail
