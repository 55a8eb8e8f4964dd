#include "collision/collider_motion.hpp"

#include <cmath>

namespace surefoot::detail {

Pose Mover::pose_at(double time) const {
  if (time == 0 || time == 1) {
    return time == 0 ? from : to;
  }
  const Vec3 position = from.position + (to.position - from.position) * time;
  if (from.rotation == to.rotation) {
    return {position, to.rotation};
  }
  const Quat whole = to.rotation * inverse(from.rotation);
  const double share = whole.w < 0 ? -time : time;
  const Quat part{whole.x * share, whole.y * share, whole.z * share, 1 - time + whole.w * share};
  return {position, normalized(part) * from.rotation};
}

Vec3 Mover::carry(Vec3 point, double start, double end) const {
  return start == end || from == to ? point : to_world(pose_at(end), to_local(pose_at(start), point));
}

double Mover::turn() const {
  if (from.rotation == to.rotation) {
    return 0;
  }
  // The tangent of a quarter of the angle gives the rate in the middle of the turn, where it is fastest.
  const Quat whole = to.rotation * inverse(from.rotation);
  return 4 * length(Vec3{whole.x, whole.y, whole.z}) / (1 + std::abs(whole.w));
}

}  // namespace surefoot::detail
