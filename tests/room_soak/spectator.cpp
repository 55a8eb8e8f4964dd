#include "room_soak/spectator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "room_soak/host.hpp"
#include "support/mannequin.hpp"
#include "surefoot/limits.hpp"

namespace surefoot::room_soak {
namespace {

using presentation::CameraView;

checker::Body ball_at(Vec3 centre, double radius) {
  return {{HullShape::sphere, radius, 2 * radius}, centre - Vec3{0, radius, 0}};
}

/// The solids as one frame draws them.
struct DrawnSolids {
  checker::Surroundings& solids;
  double time;

  /// From a point to the nearest solid, up to `limit`.
  [[nodiscard]] double distance(Vec3 point, double limit) const {
    constexpr double speck = 1e-4;
    return solids.clearance_at(time, ball_at(point, speck), limit).distance + speck;
  }

  /// Whether a line crosses no surface. It is checked as a capsule that is as thin as a thread.
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    constexpr double thread = 1e-5;
    const checker::Body line{{HullShape::capsule, thread, length(to - from) + 3 * thread},
                             from,
                             rotation_between({0, 1, 0}, to - from)};
    return from == to || solids.clearance_at(time, line, 0.001).distance > 0;
  }
};

/// The radius of the sphere about the lens that holds the corners of the near plane.
double near_plane_radius(const CameraView& view, double aspect) {
  const SinCos half = sin_cos_degrees(view.fov / 2);
  const double top = view.near_plane * half.sin / half.cos;
  return length({top * aspect, top, view.near_plane});
}

/// Whether the lens sees some point of the hull's axis, or sees a shoulder that does.
bool has_way_to(const DrawnSolids& solids, const CameraView& view, const Pose& feet, double height,
                double reach) {
  const auto sees_axis = [&](Vec3 from) {
    const std::array levels{0.5, 0.9, 0.75, 0.99, 0.25};
    return std::any_of(levels.begin(), levels.end(), [&](double level) {
      return solids.is_clear(from, to_world(feet, {0, height * level, 0}));
    });
  };
  if (sees_axis(view.pose.position)) {
    return true;
  }
  // The way may bend once, at the place where the line of sight passes the character.
  const Vec3 forward = rotate(view.pose.rotation, {0, 0, -1});
  const double along = dot(to_world(feet, {0, height * 0.9, 0}) - view.pose.position, forward);
  for (int i = -10; i <= 10; ++i) {
    const Vec3 bend = view.pose.position + forward * std::max(along + reach * i / 10, 0.0);
    if (solids.is_clear(view.pose.position, bend) && sees_axis(bend)) {
      return true;
    }
  }
  return false;
}

bool is_finite_body(const presentation::BodyPose& pose) {
  Vec3 sum = pose.pelvis.position + pose.description.acceleration;
  for (const presentation::Limb& limb : {pose.feet[0], pose.feet[1], pose.hands[0], pose.hands[1]}) {
    sum += rotate(limb.rotation, limb.position);
  }
  return is_finite(sum);
}

/// A planted sole must be within 1 cm of a solid, and a holding hand within 2 cm, times a giant's size.
std::optional<Finding> check_limbs(const presentation::BodyPose& pose, const Room& room,
                                   const DrawnSolids& solids, double size) {
  for (const auto& [limb, allowed] :
       {std::pair{pose.feet[0], 0.01}, {pose.feet[1], 0.01}, {pose.hands[0], 0.02}, {pose.hands[1], 0.02}}) {
    const Collider* held = limb.planted ? room.world.collider(limb.surface.collider) : nullptr;
    // The checker measures neither of these kinds.
    if (held == nullptr || held->trigger || held->one_way) {
      continue;
    }
    if (const double gap = solids.distance(limb.position, size); gap > allowed * size) {
      return Finding{"limb_in_mid_air", fmt::format("a limb is {} m from collider {}, in the state {}", gap,
                                                    held->id, to_string(pose.description.state))};
    }
  }
  return std::nullopt;
}

}  // namespace

Spectator::Spectator(const Dice& dice)
    : dice_{dice}, frame_time_{1 / dice_.one_of({24.0, 47.0, 75.0, 144.0})} {
  static const presentation::Rig mannequin = test::animated_mannequin();
  if (dice_.chance(0.5)) {
    rig_ = mannequin;
  }
  input_.aspect = dice_.one_of({0.56, 16.0 / 9, 3.5});
  input_.near_plane = dice_.one_of({0.05, 0.1, 0.3});
}

void Spectator::look_about(const Character& hero) {
  input_.yaw = input_.yaw.value_or(0) + 120 * frame_time_;
  if (dice_.chance(frame_time_)) {
    input_.yaw = dice_.between(-180, 180);
    input_.pitch = dice_.between(-90, 90);
    input_.distance = dice_.one_of({0.0, 1.0, 3.0, 8.0}) * full_height(hero.hull()) / 1.8;
    input_.lock_on.reset();
    if (dice_.chance(0.2)) {
      input_.lock_on =
          hero.position() + Vec3{dice_.between(-5, 5), dice_.between(-5, 5), dice_.between(-5, 5)};
    }
  }
}

std::optional<Finding> Spectator::draw(const Character& hero, const Room& room, checker::Watch& watch,
                                       std::uint64_t& checked) {
  for (; next_frame_ <= room.dt(); next_frame_ += frame_time_) {
    const presentation::Frame frame{frame_time_, next_frame_ / room.dt()};
    look_about(hero);
    const CameraView& view = camera_.update(hero, room.world, frame, input_);
    const presentation::BodyPose& pose =
        rig_ ? rig_->update(hero, room.world, frame) : presenter_.update(hero, room.world, frame);
    if (!is_finite(rotate(view.pose.rotation, view.pose.position)) || !(view.near_plane > 0) ||
        !is_finite_body(pose)) {
      return Finding{"view_not_finite", ""};
    }
    const DrawnSolids solids{watch.surroundings(), frame.fraction};
    if (auto finding = check_limbs(pose, room, solids,
                                   std::max(full_height(hero.view().settings().motor.hull) / 1.8, 1.0))) {
      return finding;
    }
    const Pose feet = hero.pose_at(frame.fraction);
    const double height = full_height(hero.hull());
    const double free = 2 * limits::min_hull_radius;
    // A character whose own centre is drawn inside a solid has no free place to be seen from.
    if (solids.distance(to_world(feet, {0, height / 2, 0}), 2 * free) < free) {
      continue;
    }
    ++checked;
    const double radius = near_plane_radius(view, input_.aspect);
    if (const double room_left = solids.distance(view.pose.position, 2 * radius); room_left < radius) {
      return Finding{"near_plane_in_solid", fmt::format("the lens has {} m of {} m, at {} of the tick",
                                                        room_left, radius, frame.fraction)};
    }
    if (!has_way_to(solids, view, feet, height, height / 2)) {
      return Finding{"camera_behind_solid", fmt::format("the lens is at {}, at {} of the tick",
                                                        text(view.pose.position), frame.fraction)};
    }
  }
  next_frame_ -= room.dt();
  return std::nullopt;
}

}  // namespace surefoot::room_soak
