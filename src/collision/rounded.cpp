#include "collision/rounded.hpp"

#include <algorithm>
#include <optional>

#include "collision/cylinder.hpp"
#include "collision/separation.hpp"

namespace surefoot::detail {
namespace {

/// Where along a segment it is nearest a box about the origin. The squared distance's slope rises along the
/// segment, and is linear between the places where the segment crosses the box's planes.
double nearest_place(const Vec3& from, const Vec3& along, const Vec3& half) {
  const auto slope = [&](double place) { return dot(beyond(from + along * place, half), along); };
  std::array<double, 2> place{0, 1};
  std::array<double, 2> slopes{slope(0), slope(1)};
  if (slopes[0] >= 0 || slopes[1] <= 0) {
    return slopes[0] >= 0 ? 0 : 1;
  }
  for (double Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    for (const double plane : {-(half.*axis), half.*axis}) {
      const double crossing = along.*axis != 0 ? (plane - from.*axis) / along.*axis : 0;
      if (crossing > place[0] && crossing < place[1]) {
        const double there = slope(crossing);
        place[there < 0 ? 0 : 1] = crossing;
        slopes[there < 0 ? 0 : 1] = there;
      }
    }
  }
  return place[0] + (place[1] - place[0]) * (slopes[0] / (slopes[0] - slopes[1]));
}

SUREFOOT_INLINE_LARGE Vec3 nearest_point(Vec3 from, Vec3 along, Vec3 half) {
  // An upright segment, as of another character, is nearest where it is most nearly level with the centre.
  if (along.x == 0 && along.z == 0) {
    return {from.x, std::clamp(0.0, std::min(from.y, from.y + along.y), std::max(from.y, from.y + along.y)),
            from.z};
  }
  // With these copies, the usual case need not keep the vectors in memory.
  return from + along * nearest_place({from.x, from.y, from.z}, {along.x, along.y, along.z},
                                      {half.x, half.y, half.z});
}

/// The axis runs through the volume's core. Any way across the axis leads out; prefer up, then sideways.
SUREFOOT_INLINE Vec3 way_across(Vec3 along, Vec3 nearest) {
  const Vec3 axis = normalized(along);
  return length(without(nearest, axis)) < tolerance::seam
             ? normalized(without(std::fabs(axis.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, axis))
             : normalized(without(-nearest, axis));
}

/// The result is written part by part. A copy of it would stall until those writes finish.
SUREFOOT_INLINE_LARGE void separate(const Rounded& shape, const Volume& volume, Vec3 centre,
                                    Separation& out) {
  if (shape.is_cylinder) [[unlikely]] {
    out = cylinder_separation(shape, volume, Vec3{centre.x, centre.y, centre.z});
    return;
  }
  const Vec3 along = to_vector(shape.end_b) - to_vector(shape.end_a);
  const Vec3 nearest = nearest_point(to_vector(shape.end_a) - centre, along, widen(volume.half));
  const Vec3 apart = -beyond(nearest, widen(volume.half));
  const double distance = length(apart);
  out.axis_point = nearest + centre;
  if (distance > tolerance::seam) [[likely]] {
    out.gap = distance - (shape.radius + volume.radius);
    out.normal = apart / distance;
  } else {
    out.normal = way_across(along, nearest);
    out.gap = -dot(nearest, out.normal) - volume.reach(to_float(out.normal)) - shape.radius;
  }
}

struct Touch {
  /// When the surfaces meet, and when they are as deep in each other as was asked for.
  double time;
  double deep_time;
  double start_gap;
  Separation at;
};

/// The gap is a convex function of time, so Newton's method comes up to its first zero and never passes it.
bool find_first_touch(const Rounded& shape, const Cast& cast, double depth, Touch& touch) {
  constexpr int max_steps = 24;
  constexpr double close_enough = 1e-7;
  const Vec3 move = widen(cast.move);
  const Vec3 start = widen(cast.volume.centre);
  const double min_rate = length(move) * tolerance::parallel;
  double time = 0;
  for (int step = 0;; ++step) {
    separate(shape, cast.volume, step == 0 ? start : start + move * time, touch.at);
    touch.start_gap = step == 0 ? touch.at.gap : touch.start_gap;
    const double rate = -dot(touch.at.normal, move);
    const double next = time + (touch.at.gap + depth) / rate;
    if (!(touch.start_gap > -tolerance::inside) || rate <= min_rate || next > 1) {
      return false;
    }
    if (touch.at.gap + depth < close_enough || step == max_steps) {
      touch.deep_time = time;
      touch.time = touch.start_gap < std::min<double>(depth, tolerance::touch)
                       ? 0
                       : std::max(time + touch.at.gap / rate, 0.0);
      return true;
    }
    time = next;
  }
}

/// A rim is an edge, and is swept with the same slop as the edges of triangles.
void sweep_cylinder(const Rounded& shape, const Owner& owner, const Cast& cast, Touch& touch,
                    LocalHit& best) {
  CylinderContact contact{};
  for (bool has_slop = false;; has_slop = true) {
    const Vec3 centre = widen(cast.volume.centre) + widen(cast.move) * touch.deep_time;
    contact = cylinder_contact(shape, cast.volume, centre, touch.at.normal);
    if (contact.on_face || has_slop || cast.volume.is_point()) {
      break;
    }
    if (!find_first_touch(shape, cast, tolerance::edge_slop, touch)) {
      return;
    }
  }
  const auto time = static_cast<float>(touch.time);
  const float order = contact.on_face ? time : static_cast<float>(touch.deep_time);
  const auto gap = static_cast<float>(touch.start_gap);
  const Float3 normal = to_float(touch.at.normal);
  const Float3 face = to_float(contact.face_normal);
  if (stops(cast, owner, normal, normal, gap) &&
      beats(best, order, contact.on_face, normal, cast.move, owner.id, 0)) {
    const Float3 point = to_float(contact.point);
    best = {order,  time, gap,   contact.on_face,       contact.on_side,
            normal, face, point, {point, point, point}, {owner, 0, 0}};
  }
}

}  // namespace

Vec3 nearest_on_segment(Vec3 from, Vec3 along, Vec3 half) { return nearest_point(from, along, half); }

void sweep_rounded(const Batch& batch, const Cast& cast, LocalHit& best) {
  const Region swept = cast.volume.swept_region(cast.move, 0);
  for (unsigned i = 0; i < batch.rounded_count; ++i) {
    const Rounded& shape = batch.rounded[i];
    Touch touch;
    if (!overlaps(shape.region, swept) ||
        !find_first_touch(shape, cast, cast.volume.is_point() ? 0 : tolerance::touch, touch)) {
      continue;
    }
    const Owner& owner = batch.owners[shape.owner];
    if (shape.is_cylinder) {
      sweep_cylinder(shape, owner, cast, touch, best);
      continue;
    }
    const auto time = static_cast<float>(touch.time);
    const auto gap = static_cast<float>(touch.start_gap);
    const Float3 normal = to_float(touch.at.normal);
    if (stops(cast, owner, normal, normal, gap) && beats(best, time, true, normal, cast.move, owner.id, 0)) {
      const Float3 point = to_float(touch.at.axis_point + touch.at.normal * shape.radius);
      best = {time, time, gap, true, true, normal, normal, point, {point, point, point}, {owner, 0, 0}};
    }
  }
}

void overlap_rounded(const Batch& batch, const Volume& volume, LocalOverlap& best) {
  const Region own = volume.swept_region({}, -min(tolerance::edge_slop, volume.radius));
  for (unsigned i = 0; i < batch.rounded_count; ++i) {
    const Rounded& shape = batch.rounded[i];
    const Owner& owner = batch.owners[shape.owner];
    if (owner.one_way || !overlaps(shape.region, own)) {
      continue;
    }
    Separation apart;
    separate(shape, volume, widen(volume.centre), apart);
    const auto depth = static_cast<float>(-apart.gap);
    if (depth > tolerance::overlap && beats(best, depth, to_float(apart.normal), owner.id, 0)) {
      const Float3 normal = to_float(apart.normal);
      best = {depth, normal, {owner, 0, 0}, depth > volume.reach(normal)};
    }
  }
}

}  // namespace surefoot::detail
