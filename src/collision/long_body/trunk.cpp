#include "collision/long_body/trunk.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "collision/cylinder.hpp"

namespace surefoot::detail {
namespace {

constexpr double no_distance = std::numeric_limits<double>::infinity();

/// The nearest points of two segments, as shares of their lengths. The first segment has a length.
std::array<double, 2> nearest_shares(Vec3 first, Vec3 along_first, Vec3 second, Vec3 along_second) {
  const Vec3 between = first - second;
  const double size_first = length_squared(along_first);
  const double size_second = length_squared(along_second);
  const double common = dot(along_first, along_second);
  const double span = size_first * size_second - common * common;
  const double free =
      span > 1e-12 * size_first * size_second
          ? (common * dot(along_second, between) - dot(along_first, between) * size_second) / span
          : 0.5;
  const double on_second =
      size_second > 0
          ? std::clamp((common * std::clamp(free, 0.0, 1.0) + dot(along_second, between)) / size_second, 0.0,
                       1.0)
          : 0;
  return {std::clamp((common * on_second - dot(along_first, between)) / size_first, 0.0, 1.0), on_second};
}

bool pierces(Vec3 from, Vec3 to, const std::array<Vec3, 3>& corners, Vec3 normal) {
  const double start = dot(from - corners[0], normal);
  const double end = dot(to - corners[0], normal);
  if (start * end >= 0) {
    return false;
  }
  const Vec3 point = from + (to - from) * (start / (start - end));
  const auto is_inside = [&](unsigned i) {
    return dot(cross(corners[(i + 1) % 3] - corners[i], point - corners[i]), normal) >= 0;
  };
  return is_inside(0) == is_inside(1) && is_inside(1) == is_inside(2);
}

Piece piece_of(const Batch& batch, unsigned column) {
  return {batch.owners[batch.owner[column]], batch.index[column], batch.material[column]};
}

void keep_earlier(const Cast& cast, const LocalHit& hit, LocalHit& best) {
  if (stops(cast, hit.piece.owner, hit.normal, hit.face_normal, hit.gap) &&
      beats(best, hit.order, hit.on_face, hit.normal, cast.move, hit.piece.owner.id, hit.piece.index)) {
    best = hit;
  }
}

}  // namespace

Trunk::Trunk(const Volume& volume, Float3 heading)
    : centre_{widen(volume.centre + vertical(belly_height(volume) / 2))},
      spine_{widen(heading * volume.spine)},
      half_height_{0, volume.half.y() - belly_height(volume) / 2, 0},
      radius_{volume.radius} {
  const Vec3 forward = normalized(Vec3{spine_.x, 0, spine_.z});
  const Vec3 across{-forward.z, 0, forward.x};
  axes_ = {across, normalized(cross(across, spine_)), forward};
}

double Trunk::reach(Vec3 along) const {
  return std::abs(dot(along, spine_)) + std::abs(along.y) * half_height_.y + radius_;
}

bool Trunk::passes(std::span<const Vec3> points, Vec3 move, double margin) const {
  return std::any_of(axes_.begin(), axes_.end(), [&](Vec3 axis) {
    double low = no_distance;
    double high = -no_distance;
    for (const Vec3 point : points) {
      low = std::min(low, dot(point, axis));
      high = std::max(high, dot(point, axis));
    }
    const double travel = dot(move, axis);
    return std::max(low - std::max(travel, 0.0), std::min(travel, 0.0) - high) >= reach(axis) + margin;
  });
}

std::optional<Trunk::Corners> Trunk::triangle_near(const Batch& batch, unsigned column, Vec3 move,
                                                   double depth) const {
  const Vec3 first = widen(batch.at(row_a, column)) - centre_;
  const Vec3 normal = widen(batch.at(row_normal, column));
  const double start = -dot(first, normal);
  const double end = start + dot(move, normal);
  if (std::max(std::min(start, end), -std::max(start, end)) >= reach(normal) - depth ||
      batch.owners[batch.owner[column]].one_way) {
    return std::nullopt;
  }
  const Corners corners{first, widen(batch.at(row_b, column)) - centre_,
                        widen(batch.at(row_c, column)) - centre_};
  return passes(corners, move, -depth) ? std::nullopt : std::optional{corners};
}

std::optional<double> Trunk::station_within(Vec3 point) const {
  const double station = dot(point, axes_[2]) / dot(spine_, axes_[2]);
  const bool is_within = std::abs(station) <= 1 && std::abs(point.y - spine_.y * station) <= half_height_.y;
  return is_within ? std::optional{station} : std::nullopt;
}

/// The nearest point of the core is on one of its four sides, or else faces an end of the segment.
Trunk::Gap Trunk::gap_to_segment(Vec3 from, Vec3 to) const {
  const Vec3 along = to - from;
  const double start = dot(from, axes_[0]);
  const double end = dot(to, axes_[0]);
  if (const Vec3 crossing = from + along * (start / (start - end)); start * end < 0) {
    if (const std::optional<double> station = station_within(crossing)) {
      return {-radius_, {}, crossing, *station};
    }
  }
  Gap nearest{no_distance};
  const auto consider = [&](Vec3 point, Vec3 other, double station) {
    if (const double squared = length_squared(point - other); squared < nearest.size) {
      nearest = {squared, point - other, point, station};
    }
  };
  for (const double side : {1.0, -1.0}) {
    const Vec3 back = half_height_ * side - spine_;
    const auto [lying, other] = nearest_shares(back, spine_ * 2, from, along);
    consider(back + spine_ * (2 * lying), from + along * other, 2 * lying - 1);
    if (half_height_.y > 0) {
      const Vec3 bottom = spine_ * side - half_height_;
      const auto [upright, beside] = nearest_shares(bottom, half_height_ * 2, from, along);
      consider(bottom + half_height_ * (2 * upright), from + along * beside, side);
    }
    const Vec3 tip = side > 0 ? from : to;
    if (const std::optional<double> station = station_within(tip)) {
      consider(without(tip, axes_[0]), tip, *station);
    }
  }
  const double distance = std::sqrt(nearest.size);
  nearest.size = distance - radius_;
  nearest.normal = distance > tolerance::seam ? nearest.normal / distance : Vec3{};
  return nearest;
}

Trunk::Gap Trunk::gap_to_rounded(const Rounded& shape, Vec3 shift) const {
  const Vec3 centre = centre_ + shift;
  if (!shape.is_cylinder) {
    Gap gap = gap_to_segment(to_vector(shape.end_a) - centre, to_vector(shape.end_b) - centre);
    gap.size -= shape.radius;
    return gap;
  }
  // The trunk is an upright capsule that slides along the spine. That capsule's gap is convex along the way,
  // so bisection finds the least.
  constexpr int halvings = 24;
  const Volume slice{{}, to_float(half_height_), static_cast<float>(radius_)};
  double station = 0;
  double step = 1;
  Separation apart = cylinder_separation(shape, slice, centre);
  for (int i = 0; i < halvings; ++i) {
    step /= 2;
    station += dot(apart.normal, spine_) > 0 ? -step : step;
    apart = cylinder_separation(shape, slice, centre + spine_ * station);
  }
  const bool is_at_an_end = 1 - std::abs(station) < 2 * step;
  const Vec3 point = cylinder_contact(shape, slice, centre + spine_ * station, apart.normal).point - centre;
  const Vec3 normal = is_at_an_end ? apart.normal : normalized(without(apart.normal, normalized(spine_)));
  return {apart.gap, normal, point + apart.normal * radius_, is_at_an_end ? 1 : station};
}

/// A face can come nearest only to a corner of the core, which belongs to an end.
Trunk::Gap Trunk::gap_to_triangle(const Corners& corners, Vec3 normal) const {
  if (pierces(half_height_ - spine_, half_height_ + spine_, corners, normal) ||
      pierces(-half_height_ - spine_, spine_ - half_height_, corners, normal)) {
    return {-radius_};
  }
  Gap nearest{no_distance};
  for (unsigned i = 0; i < 3; ++i) {
    const Gap gap = gap_to_segment(corners[i], corners[(i + 1) % 3]);
    nearest = gap.size < nearest.size ? gap : nearest;
  }
  return nearest;
}

Trunk::Gap Trunk::way_out(std::span<const Vec3> points, double margin, Vec3 normal) const {
  Gap shortest{-no_distance};
  for (const Vec3 axis : {axes_[1], normal, axes_[0]}) {
    for (const Vec3 way : {axis, -axis}) {
      double furthest = -no_distance;
      for (const Vec3 point : points) {
        furthest = std::max(furthest, dot(point, way));
      }
      const double size = -(furthest + margin + reach(way));
      shortest = size > shortest.size ? Gap{size, way} : shortest;
    }
  }
  return shortest;
}

/// The gap is a convex function of time, so Newton's method comes up to `depth` and never passes it.
template <class GapAt>
std::optional<LocalHit> Trunk::first_touch(Vec3 move, double depth, GapAt gap_at) const {
  constexpr int max_steps = 24;
  constexpr double close_enough = 1e-7;
  const double min_rate = (std::abs(move.x) + std::abs(move.y) + std::abs(move.z)) * tolerance::parallel;
  double time = 0;
  for (int step = 0; time <= 1; ++step) {
    const Gap gap = gap_at(move * time);
    const double rate = -dot(gap.normal, move);
    if (rate <= min_rate) {
      break;
    }
    if (gap.size + depth >= close_enough && step < max_steps) {
      time += (gap.size + depth) / rate;
      continue;
    }
    if (std::abs(gap.station) == 1) {
      break;
    }
    const double early = std::min(depth / rate, tolerance::edge_backoff / length(move));
    const Float3 normal = to_float(gap.normal);
    const Float3 point = to_float(centre_ + move * time + gap.point - gap.normal * (radius_ - depth));
    return LocalHit{.order = static_cast<float>(time),
                    .fraction = static_cast<float>(std::max(time - early, 0.0)),
                    .normal = normal,
                    .face_normal = normal,
                    .point = point,
                    .corners = {point, point, point}};
  }
  return std::nullopt;
}

void Trunk::sweep(const Batch& batch, const Cast& cast, LocalHit& best) const {
  constexpr double slop = tolerance::edge_slop;
  const Vec3 move = widen(cast.move);
  for (unsigned column = 0; column < batch.triangle_count; ++column) {
    const std::optional<Corners> corners = triangle_near(batch, column, move, slop);
    for (unsigned i = 0; corners && i < 3; ++i) {
      const std::array edge{(*corners)[i], (*corners)[(i + 1) % 3]};
      const auto gap_at = [&](Vec3 shift) { return gap_to_segment(edge[0] - shift, edge[1] - shift); };
      if (auto hit = passes(edge, move, -slop) ? std::nullopt : first_touch(move, slop, gap_at)) {
        const Float3 front = batch.at(row_normal, column);
        const bool is_behind = dot(front, hit->normal) < 0;
        hit->face_normal = is_behind ? -front : front;
        hit->piece = piece_of(batch, column);
        if (!(is_behind && hit->piece.owner.one_sided)) {
          keep_earlier(cast, *hit, best);
        }
      }
    }
  }
  for (const Rounded& shape : std::span{batch.rounded}.first(batch.rounded_count)) {
    const std::array axis{to_vector(shape.end_a) - centre_, to_vector(shape.end_b) - centre_};
    const Owner& owner = batch.owners[shape.owner];
    if (owner.one_way || passes(axis, move, shape.radius)) {
      continue;
    }
    if (auto hit = first_touch(move, slop, [&](Vec3 shift) { return gap_to_rounded(shape, shift); })) {
      hit->piece = {owner, 0, 0};
      keep_earlier(cast, *hit, best);
    }
  }
}

void Trunk::overlap(const Batch& batch, float min_depth, TrunkOverlap& best) const {
  const auto keep_deeper = [&](const Gap& gap, const Piece& piece) {
    const auto depth = static_cast<float>(-gap.size);
    const Float3 normal = to_float(gap.normal);
    if (depth > min_depth && std::abs(gap.station) < 1 &&
        beats(best, depth, normal, piece.owner.id, piece.index)) {
      best = {{depth, normal, piece, false}, static_cast<float>(gap.station)};
    }
  };
  for (unsigned column = 0; column < batch.triangle_count; ++column) {
    if (const std::optional<Corners> corners = triangle_near(batch, column, {}, min_depth)) {
      const Piece piece = piece_of(batch, column);
      const Vec3 front = widen(batch.at(row_normal, column));
      const Gap gap = gap_to_triangle(*corners, front);
      if (!piece.owner.one_sided || (dot(front, (*corners)[0]) < 0 && dot(front, gap.normal) >= 0)) {
        keep_deeper(gap.normal != Vec3{} ? gap : way_out(*corners, 0, front), piece);
      }
    }
  }
  for (const Rounded& shape : std::span{batch.rounded}.first(batch.rounded_count)) {
    const std::array axis{to_vector(shape.end_a) - centre_, to_vector(shape.end_b) - centre_};
    const Owner& owner = batch.owners[shape.owner];
    if (!owner.one_way && !passes(axis, {}, shape.radius)) {
      const Gap gap = gap_to_rounded(shape, {});
      keep_deeper(gap.normal != Vec3{} ? gap : way_out(axis, shape.radius, axes_[2]), {owner, 0, 0});
    }
  }
}

}  // namespace surefoot::detail
