#include "crowd/figure.hpp"

#include <algorithm>
#include <cstring>

#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// Axes nearer than this are one, and their offset gives no direction (m).
constexpr double same_axis = 1e-4;
/// A hull that has been inset to less than this is left out (m).
constexpr double least_size = 0.01;

class Lone final : public GeometrySource {
 public:
  explicit Lone(const Figure& figure) : figure_{figure} {}
  void gather(const Bounds& /*box*/, Gatherer& out) const override { give(figure_, 0, false, out); }

 private:
  const Figure& figure_;
};

bool minds(const Figure& own, const Figure& other) {
  return (own.solid_layers == nullptr || own.solid_layers->contains(other.layer)) &&
         std::find(own.ignored.begin(), own.ignored.end(), other.id) == own.ignored.end();
}

/// For hulls with different ups, which have no closed form.
double tilted_depth_in(const Figure& own, const Figure& other) {
  const double half_height = own.core.y + own.radius;
  const Hull hull = own.radius > 0 ? Hull{HullShape::capsule, own.radius, 2 * half_height}
                                   : Hull{HullShape::box, own.core.x, 2 * half_height};
  const Vec3 feet = to_world(own.pose, {0, -half_height, 0});
  const Lone lone{other};
  const std::optional<Overlap> overlap = Probe{lone, feet, own.pose.rotation}.overlap(hull, feet);
  return overlap ? overlap->depth : 0;
}

}  // namespace

Figure figure_of(const Character& character, Vec3 feet, ColliderId id, Name layer) {
  const Hull hull = character.hull();
  const Quat& frame = character.state().frame;
  const double half_height = full_height(hull) / 2;
  const bool is_box = hull.shape == HullShape::box;
  const Pose pose{feet + rotate(frame, {0, half_height, 0}), frame};
  const Vec3 half{hull.radius, half_height, hull.radius};
  const NameSet& layers = character.view().settings().solid_layers;
  return {.box = placed({-half, half}, pose),
          .pose = pose,
          .core = is_box ? half : Vec3{0, std::max(half_height - hull.radius, 0.0), 0},
          .radius = is_box ? 0 : hull.radius,
          .id = id,
          .layer = layer,
          .solid_layers = layers.empty() ? nullptr : &layers,
          .ignored = character.ignored(),
          .solid = character.condition().solid};
}

std::uint64_t hash(const Figure& figure) {
  const auto& [at, turn] = figure.pose;
  std::uint64_t sum = std::uint64_t{figure.id} << 32U | figure.layer.hash();
  for (const double value :
       {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, figure.core.x, figure.core.y, figure.radius}) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    sum = (sum ^ bits) * 0x9e3779b97f4a7c15U;
    sum ^= sum >> 32U;
  }
  return sum;
}

bool block_each_other(const Figure& a, const Figure& b) {
  return a.solid && b.solid && minds(a, b) && minds(b, a);
}

double depth_in(const Figure& own, const Figure& other) {
  if (!overlaps(own.box, other.box)) {
    return 0;
  }
  if (own.pose.rotation != other.pose.rotation) {
    return tilted_depth_in(own, other);
  }
  const Vec3 gaps = magnitudes(to_local(own.pose, other.pose.position)) - own.core - other.core;
  const double widest = std::max({gaps.x, gaps.y, gaps.z});
  return own.radius + other.radius - (widest > 0 ? length(highest(gaps, {})) : widest);
}

Vec3 way_out(const Figure& own, const Figure& other) {
  Vec3 away = -to_local(own.pose, other.pose.position);
  away.y = 0;
  if (length_squared(away) < same_axis * same_axis) {
    // Steps of the golden angle spread any number of characters evenly.
    constexpr double golden_angle = 137.50776405003785;
    const SinCos turn = sin_cos_degrees(golden_angle * ((own.id + other.id) & 0xffffU));
    away = Vec3{turn.cos, 0, turn.sin} * (own.id < other.id ? 1 : -1);
  }
  return rotate(own.pose.rotation, normalized(away));
}

void give(const Figure& figure, double inset, bool standable, Gatherer& out) {
  const Vec3 half = figure.core - Vec3{inset, inset, inset};
  const double size = figure.radius > 0 ? figure.radius - inset : std::min(half.x, half.y);
  if ((inset > 0 && size < least_size) ||
      !out.begin({.id = figure.id, .pose = figure.pose, .layer = figure.layer, .standable = standable})) {
    return;
  }
  if (figure.radius > 0) {
    out.capsule(-figure.core, figure.core, size);
  } else {
    out.box({}, half);
  }
}

}  // namespace surefoot::detail
