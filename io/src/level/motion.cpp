#include <cmath>

#include "surefoot/io/level.hpp"

namespace surefoot::io {
namespace {

/// The waypoints of one cycle of the path, from the starting position back to it.
std::vector<Vec3> round_of(const PartMotion& motion) {
  std::vector<Vec3> stops{Vec3{}};
  stops.insert(stops.end(), motion.path.begin(), motion.path.end());
  if (!motion.loop) {
    stops.insert(stops.end(), motion.path.rbegin() + 1, motion.path.rend());
  }
  stops.emplace_back();
  return stops;
}

Vec3 offset_on_path(const PartMotion& motion, double seconds) {
  const std::vector<Vec3> stops = round_of(motion);
  const auto travel_time = [&](std::size_t leg) {
    return length(stops[leg] - stops[leg - 1]) / motion.speed;
  };
  double period = 0;
  for (std::size_t leg = 1; leg < stops.size(); ++leg) {
    period += motion.wait + travel_time(leg);
  }
  if (!(period > 0)) {
    return {};
  }
  double left = seconds - std::floor(seconds / period) * period;
  for (std::size_t leg = 1; leg < stops.size(); ++leg) {
    left -= motion.wait;
    if (left <= 0) {
      return stops[leg - 1];
    }
    if (left < travel_time(leg)) {
      return stops[leg - 1] + (stops[leg] - stops[leg - 1]) * (left / travel_time(leg));
    }
    left -= travel_time(leg);
  }
  return {};
}

Pose turned(const Pose& pose, const Quat& turn, Vec3 pivot) {
  return {pivot + rotate(turn, pose.position - pivot), turn * pose.rotation};
}

/// Rotates a pose about the pivot by each sway in order, and then adds all their offsets.
Pose swayed(Pose pose, const PartMotion& motion, double seconds) {
  Vec3 offset{};
  for (const Sway& sway : motion.sway) {
    const double share = sin_cos_degrees(wrap_degrees(360 * (seconds / sway.period) + sway.phase)).sin;
    offset += sway.offset * share;
    if (sway.angle != Vec3{}) {
      pose = turned(pose, rotation_about(sway.angle, length(sway.angle) * share), motion.pivot);
    }
  }
  pose.position += offset;
  return pose;
}

}  // namespace

Pose pose_at(const Part& part, double seconds) {
  const PartMotion& motion = part.motion;
  Pose pose = motion.sway.empty() ? part.collider.pose : swayed(part.collider.pose, motion, seconds);
  if (motion.spin != 0) {
    pose = turned(pose, rotation_about({0, 1, 0}, wrap_degrees(motion.spin * seconds)), motion.pivot);
  }
  pose.position += motion.velocity * seconds;
  if (!motion.path.empty()) {
    pose.position += offset_on_path(motion, seconds);
  }
  return pose;
}

Status move_parts(const Level& level, World& world, std::int64_t tick, double hz) {
  for (const Part& part : level.parts) {
    if (!part.motion.moves()) {
      continue;
    }
    const auto now = static_cast<double>(tick);
    if (Status moved = world.move(part.collider.id, pose_at(part, now / hz), pose_at(part, (now + 1) / hz));
        !moved) {
      return moved;
    }
  }
  return {};
}

}  // namespace surefoot::io
