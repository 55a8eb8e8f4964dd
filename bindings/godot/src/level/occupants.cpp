#include "level/occupants.hpp"

#include "level/digest.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::godot {
namespace {

/// Hulls that penetrate by less than this only touch (m). It is just under the depth that the motor resolves.
constexpr double touching_depth = 0.0007;
/// A hull that has been shrunk to less than this is not a collider (m).
constexpr double min_shrunk_size = 0.01;
constexpr double head_slide_speed = 2;  // m/s

/// A hull is a box, its core, with a radius around it.
struct RoundedBox {
  Vec3 core;
  double radius;
};

RoundedBox rounded_box_of(const Hull& hull) {
  const double half_height = full_height(hull) / 2;
  if (hull.shape == HullShape::box) {
    return {{hull.radius, half_height, hull.radius}, 0};
  }
  return {{0, std::max(half_height - hull.radius, 0.0), 0}, hull.radius};
}

/// From `own`'s axis to `other`'s, in the space of `own`'s centre. A long body's axis is the one along its
/// spine that is nearest to the other hull, as seen from above.
Vec3 between_axes(const Occupant& own, const Occupant& other) {
  const Vec3 apart = to_local(own.centre, other.centre.position);
  if (own.front == Vec3{} && other.front == Vec3{}) [[likely]] {
    return apart;
  }
  const auto flat = [](Vec3 v) { return Vec3{v.x, 0, v.z}; };
  const auto nearest = [&](Vec3 half, Vec3 point) {
    return half *
           (half != Vec3{} ? std::clamp(dot(flat(point), half) / length_squared(flat(half)), -1.0, 1.0) : 0);
  };
  const Vec3 theirs = rotate(inverse(own.centre.rotation) * other.centre.rotation, other.front);
  Vec3 best = apart;
  for (const double station : {-1.0, 0.0, 1.0}) {
    const Vec3 to_their_point = apart + theirs * station;
    const Vec3 from_own_point = apart - own.front * station;
    for (const Vec3 way : {to_their_point - nearest(own.front, to_their_point),
                           from_own_point + nearest(theirs, -from_own_point)}) {
      best = length(flat(way)) < length(flat(best)) ? way : best;
    }
  }
  return best;
}

/// A long body's two ends, and a stack of capsules between them. A hull beside it touches them as it would a
/// flat flank.
void gather_long_body(const Occupant& body, Vec3 core, double radius, Gatherer& out) {
  out.capsule(body.front - core, body.front + core, radius);
  out.capsule(-body.front - core, core - body.front, radius);
  for (double level = core.y; level > -core.y; level -= body.hull.radius) {
    out.capsule(Vec3{0, level, 0} - body.front, Vec3{0, level, 0} + body.front, radius);
  }
}

/// It is zero or less if the hulls do not overlap. For hulls with different up directions it is an estimate.
double overlap_depth(const Occupant& own, const Occupant& other) {
  const RoundedBox a = rounded_box_of(own.hull);
  const RoundedBox b = rounded_box_of(other.hull);
  const Vec3 apart = between_axes(own, other);
  const Vec3 gaps = Vec3{std::abs(apart.x), std::abs(apart.y), std::abs(apart.z)} - a.core - b.core;
  const double widest = std::max({gaps.x, gaps.y, gaps.z});
  const Vec3 outside{std::max(gaps.x, 0.0), std::max(gaps.y, 0.0), std::max(gaps.z, 0.0)};
  return a.radius + b.radius - (widest > 0 ? length(outside) : widest);
}

/// The horizontal direction from `other` to `own`. If they share an axis, their ids decide it.
Vec3 direction_away(const Occupant& own, const Occupant& other) {
  constexpr double same_axis = 1e-4;  // m
  Vec3 away = -between_axes(own, other);
  away.y = 0;
  if (length(away) < same_axis) {
    const SinCos angle = sin_cos_degrees((own.id ^ other.id) % 360);
    away = Vec3{angle.cos, 0, angle.sin} * (own.id < other.id ? 1 : -1);
  }
  return rotate(own.centre.rotation, normalized(away));
}

bool outweighs(const Occupant& own, const Occupant& other) {
  return own.weight > 0 && own.weight >= 2 * other.weight;
}

}  // namespace

Bounds Occupant::bounds() const {
  const Vec3 half{hull.radius + std::abs(front.x), full_height(hull) / 2 + std::abs(front.y),
                  hull.radius + std::abs(front.z)};
  if (is_identity(centre.rotation)) [[likely]] {
    return {centre.position - half, centre.position + half};
  }
  return place_bounds({-half, half}, centre);
}

void Occupants::add(Occupant& occupant, std::uint32_t key) {
  do {
    occupant.id = Crowd::first_id + key++ % (no_collider - Crowd::first_id);
  } while (!by_id_.try_emplace(occupant.id, &occupant).second);
}

void Occupants::remove(Occupant& occupant) {
  index_.remove(&occupant, occupant.slot);
  by_id_.erase(std::exchange(occupant.id, no_collider));
}

const Occupant* Occupants::find(ColliderId id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : nullptr;
}

template <class Visit>
void Surroundings::for_each_blocker(const Bounds& box, const Visit& visit) const {
  others_->index().for_each_touching(box, [&](const Occupant& other) {
    if (&other != own_ && own_->solid && other.solid && (own_->mask & other.layer) != 0 &&
        !outweighs(*own_, other) && std::find(ignored_.begin(), ignored_.end(), other.id) == ignored_.end()) {
      visit(other);
    }
  });
}

void Surroundings::gather(const Bounds& box, Gatherer& out) const {
  View::gather(box, out);
  if (out.wants_triggers() || out.wants_movers() || out.wanted_collider() != no_collider) {
    return;
  }
  for_each_blocker(box, [&](const Occupant& other) {
    // A character that already overlaps this one is shrunk until the two only touch. The motor would
    // otherwise resolve the overlap in one tick, which could push the character upward.
    const double depth = overlap_depth(*own_, other);
    const double inset = depth > touching_depth ? depth : 0;
    is_overlapping_ = is_overlapping_ || inset > 0;
    const auto [core, radius] = rounded_box_of(other.hull);
    const Vec3 half = core - Vec3{inset, inset, inset};
    const double size = radius > 0 ? radius - inset : std::min(half.x, half.y);
    if ((inset > 0 && size < min_shrunk_size) ||
        !out.begin({.id = other.id, .pose = other.centre, .standable = false})) {
      return;
    }
    if (other.front != Vec3{}) {
      gather_long_body(other, core, size, out);
    } else if (radius > 0) {
      out.capsule(-core, core, size);
    } else {
      out.box({}, half);
    }
  });
}

std::uint64_t Surroundings::fingerprint(const Bounds& box) const {
  std::uint64_t sum = View::fingerprint(box);
  bool is_disturbed = sum == 0;
  for_each_blocker(box, [&](const Occupant& other) {
    sum += digest_of(other.id, other.centre, other.hull.radius, other.hull.height) +
           (other.front != Vec3{} ? digest_of(other.id, Pose{other.front}, 0.0, 0.0) : 0);
    is_disturbed = is_disturbed || overlap_depth(*own_, other) > touching_depth;
  });
  return is_disturbed ? 0 : sum;
}

Vec3 Surroundings::separation(double dt) const {
  const double speed = CrowdSettings{}.separation_speed;
  Vec3 push;
  Vec3 aside;
  for_each_blocker(own_->bounds(), [&](const Occupant& other) {
    const double depth = overlap_depth(*own_, other);
    if (depth <= touching_depth) {
      return;
    }
    const Vec3 away = direction_away(*own_, other);
    const Vec3 across = normalized(cross(rotate(own_->centre.rotation, {0, 1, 0}), other.velocity));
    if (outweighs(other, *own_) && across != Vec3{}) {
      // A push along the heavier one's path would keep this character in front of it.
      aside += across * std::copysign(std::max(speed, 2 * length(other.velocity)) * dt, dot(across, away));
    } else {
      push += away * depth;
    }
  });
  return normalized(push) * std::min(length(push), speed * dt) + aside;
}

Vec3 Surroundings::slide_off(ColliderId ground, double dt) const {
  const Occupant* below =
      ground >= Crowd::first_id && ground != no_collider ? others_->find(ground) : nullptr;
  return below != nullptr ? direction_away(*own_, *below) * (head_slide_speed * dt) : Vec3{};
}

}  // namespace surefoot::godot
