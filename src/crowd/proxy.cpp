#include "crowd/proxy.hpp"

#include <algorithm>
#include <cstring>

#include "character/kinematics.hpp"
#include "character/riding/riding.hpp"
#include "collision/near_set.hpp"
#include "crowd/long_proxy.hpp"
#include "math/bounds.hpp"

namespace surefoot::detail {
namespace {

/// Two hulls whose axes are closer than this have no direction between them (m).
constexpr double same_axis = 1e-4;
/// A hull that has been shrunk to less than this is not a collider (m).
constexpr double min_size = 0.01;

class SingleProxy final : public GeometrySource {
 public:
  explicit SingleProxy(const Proxy& proxy) : proxy_{proxy} {}
  void gather(const Bounds& /*box*/, Gatherer& out) const override { gather_proxy(proxy_, 0, false, out); }

 private:
  const Proxy& proxy_;
};

bool collides_with(const Proxy& own, const Proxy& other) {
  return (own.solid_layers == nullptr || own.solid_layers->contains(other.layer)) &&
         std::find(own.ignored.begin(), own.ignored.end(), other.id) == own.ignored.end();
}

/// The penetration depth of long bodies, or of hulls with different up directions. It has no closed form.
double probed_penetration(const Proxy& own, const Proxy& other) {
  const double half_height = own.core.y + own.radius;
  Hull hull = own.radius > 0 ? Hull{HullShape::capsule, own.radius, 2 * half_height}
                             : Hull{HullShape::box, own.core.x, 2 * half_height};
  const Vec3 feet = to_world(own.pose, {0, -half_height, 0});
  const SingleProxy single{other};
  Probe probe{single, feet, own.pose.rotation};
  if (own.is_long()) {
    const double half = length(Vec3{own.front.x, 0, own.front.z});
    hull.length = std::min(2 * (half + own.radius), limits::max_hull_length);
    probe.set().set_attitude({}, to_float(Vec3(own.front) / half));
  }
  const std::optional<Overlap> overlap = probe.overlap(hull, feet);
  return overlap ? overlap->depth : 0;
}

}  // namespace

Proxy proxy_of(const Hull& hull, const Pose& feet, ColliderId id, Name layer) {
  const double half_height = full_height(hull) / 2;
  const bool is_box = hull.shape == HullShape::box;
  const Pose pose{feet.position + rotate(feet.rotation, {0, half_height, 0}), feet.rotation};
  const Vec3 half{hull.radius, half_height, hull.radius};
  return {.box = placed({-half, half}, pose),
          .pose = pose,
          .core = is_box ? half : Vec3{0, std::max(half_height - hull.radius, 0.0), 0},
          .radius = is_box ? 0 : hull.radius,
          .id = id,
          .layer = layer};
}

Proxy proxy_of(const Character& character, const Input& input, Vec3 feet, ColliderId id, Name layer) {
  const CharacterState& state = character.state();
  const CoreSettings& settings = character.view().settings();
  Proxy proxy = proxy_of(character.hull(), {feet, state.frame}, id, layer);
  if (is_long(state)) {
    lengthen(proxy, state.hull(), state.attitude());
  }
  proxy.solid_layers = settings.solid_layers.empty() ? nullptr : &settings.solid_layers;
  proxy.ignored = character.ignored();
  const bool gives_way = settings.gives_way && input.move == Move{} && state.layered_move_count == 0;
  proxy.weight = gives_way ? 0 : static_cast<float>(settings.weight);
  proxy.velocity = narrow(state.velocity);
  proxy.solid = character.condition().solid;
  if (Riding::takes_part(character)) [[unlikely]] {
    proxy.mount = Riding::mount_of(character);
    proxy.is_rider = proxy.mount != no_collider || Riding::may_mount(character, input);
    // A mount's move input is its rider's, so it never gives way.
    proxy.weight = character.rider() != no_collider ? static_cast<float>(settings.weight) : proxy.weight;
  }
  return proxy;
}

std::uint64_t hash(const Proxy& proxy) {
  const auto& [at, spin] = proxy.pose;
  std::uint64_t sum = std::uint64_t{proxy.id} << 32U | proxy.layer.hash();
  const auto add = [&sum](std::initializer_list<double> values) {
    for (const double value : values) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &value, sizeof bits);
      sum = (sum ^ bits) * 0x9e3779b97f4a7c15U;
      sum ^= sum >> 32U;
    }
  };
  add({at.x, at.y, at.z, spin.x, spin.y, spin.z, spin.w, proxy.core.x, proxy.core.y, proxy.radius});
  if (proxy.is_long()) {
    add({proxy.front.x, proxy.front.y, proxy.front.z});
  }
  return sum;
}

bool block_each_other(const Proxy& a, const Proxy& b) {
  return a.solid && b.solid && collides_with(a, b) && collides_with(b, a);
}

double penetration(const Proxy& own, const Proxy& other) {
  if (!overlaps(own.box, other.box)) {
    return 0;
  }
  if (own.pose.rotation != other.pose.rotation) {
    return probed_penetration(own, other);
  }
  if (own.is_long() || other.is_long()) {
    const double width = own.radius + other.radius + 2 * (own.core.x + other.core.x);
    return length(between_spines(own, other)) > width ? 0 : probed_penetration(own, other);
  }
  const Vec3 gaps = magnitudes(to_local(own.pose, other.pose.position)) - own.core - other.core;
  const double widest = std::max({gaps.x, gaps.y, gaps.z});
  return own.radius + other.radius - (widest > 0 ? length(highest(gaps, {})) : widest);
}

Vec3 separation_direction(const Proxy& own, const Proxy& other) {
  Vec3 away = -to_local(own.pose, other.pose.position);
  away.y = 0;
  away = own.is_long() || other.is_long() ? way_off_spine(own, other) : away;
  if (length_squared(away) < same_axis * same_axis) {
    // Steps of the golden angle spread any number of characters evenly.
    constexpr double golden_angle = 137.50776405003785;
    const SinCos angle = sin_cos_degrees(golden_angle * ((own.id + other.id) & 0xffffU));
    away = Vec3{angle.cos, 0, angle.sin} * (own.id < other.id ? 1 : -1);
  }
  return rotate(own.pose.rotation, normalized(away));
}

Vec3 way_aside(const Proxy& own, const Proxy& heavier) {
  const Vec3 up = rotate(own.pose.rotation, {0, 1, 0});
  const Vec3 away = separation_direction(own, heavier);
  // A push along the heavier one's path would keep this character in front of it, and drive it down a
  // corridor.
  constexpr double min_speed = 0.01;  // m/s
  const Vec3 across = cross(up, heavier.velocity);
  if (length(across) < min_speed) {
    return away;
  }
  return normalized(across) * (dot(across, away) < 0 ? -1 : 1);
}

void gather_proxy(const Proxy& proxy, double inset, bool standable, Gatherer& out) {
  const Vec3 half = proxy.core - Vec3{inset, inset, inset};
  const double size = proxy.radius > 0 ? proxy.radius - inset : std::min(half.x, half.y);
  if ((inset > 0 && size < min_size) ||
      !out.begin({.id = proxy.id, .pose = proxy.pose, .layer = proxy.layer, .standable = standable})) {
    return;
  }
  if (proxy.is_long()) {
    gather_long_proxy(proxy, size, out);
  } else if (proxy.radius > 0) {
    out.capsule(-proxy.core, proxy.core, size);
  } else {
    out.box({}, half);
  }
}

}  // namespace surefoot::detail
