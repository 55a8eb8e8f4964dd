#include "abilities/traversal/ledge_profile.hpp"

#include <algorithm>

namespace surefoot::traversal {
namespace {

/// A clip that moves less than this along an axis cannot be scaled to fit along it (m).
constexpr double min_clip_travel = 0.02;
/// A warped clip comes down from the crest over this last share of the climb.
constexpr double settling_share = 0.1;
/// The length of a host's clip is not known in advance. Any shortfall is corrected over this last fraction of
/// the climb.
constexpr double host_correction_share = 0.4;

/// A smoothstep from 0 to 1 as `time` goes from `start` to `end`.
double ease(double time, double start, double end) {
  const double share = time >= end ? 1 : std::max(0.0, (time - start) / (end - start));
  return share * share * (3 - 2 * share);
}

/// Integrates a curve exactly, so that distances do not depend on the tick rate.
double area_under(const Curve& curve, double end) {
  double area = 0;
  double from = 0;
  const auto add_up_to = [&](double to) {
    area += (curve.at(from) + curve.at(to)) / 2 * (to - from);
    from = to;
  };
  for (const auto& point : curve.points) {
    if (point[0] > 0 && point[0] < end) {
      add_up_to(point[0]);
    }
  }
  add_up_to(end);
  return area;
}

}  // namespace

void LedgeProfile::declare(Fields& fields) {
  constexpr Range probe_length{0, longest_probe};
  fields.integer("enter_status", enter_status, {}, "The animator's `enter_status`: which clip to play.");
  fields.number("max_vertical_speed", max_vertical_speed, "m/s", at_least(0),
                "The profile applies only at or below this speed, up or down. 0 is no limit.");
  fields.text("last_state", last_state,
              "The profile applies only when the character is coming from this ability.");
  fields.flag("check_upwards", check_upwards,
              "Refuse the ledge if there is a roof between the head and the top ray.");
  fields.flag("only_grounded", only_grounded, "The profile applies only on the ground.");
  fields.number("forward_multiplier", forward_multiplier, "", {0.01, 10},
                "Multiplies the ability's `forward_length`.");
  fields.number("height", height, "m", {0.05, longest_probe},
                "The highest ledge above the feet, which is also the height of the top ray.");
  fields.number("ledge_exit_distance", ledge_exit_distance, "m", probe_length,
                "The lowest ledge is this far below `height`.");
  fields.number("min_ledge_depth", min_depth, "m", probe_length, "Added to the ability's `min_ledge_depth`.");
  fields.number("min_ledge_width", min_width, "m", probe_length, "Added to the ability's `min_ledge_width`.");
  fields.number("duration", duration, "s", {0.01, 60}, "The clip's length.");
  fields.number(
      "exit_time", exit_time, "", {0.01, 1},
      "At this normalized time the character is grounded again, and other abilities may take over.");
  fields.vector("align_offset", align_offset, "m",
                "Added to the position at which the character aligns: out from the wall, and up.");
  fields.flag("orient", orient, "Turn to face the wall squarely.");
  fields.number("orient_smoothness", orient_smoothness, "1/s", at_least(0),
                "How fast the character turns to face the wall.");
  fields.track(
      "root_motion", root_motion,
      "The clip's motion, stretched to the duration. With `none`, the climb follows a built-in path.");
  fields.flag("additive_position", additive_position, "Add the two curves' motion to the clip's.");
  fields.number("height_speed", height_speed, "m/s", {},
                "The added upward speed, which is multiplied by `height_curve`.");
  fields.number("forward_speed", forward_speed, "m/s", {},
                "The added forward speed, which is multiplied by `forward_curve`.");
  fields.curve("height_curve", height_curve, "A factor for the added speed, over normalized time.");
  fields.curve("forward_curve", forward_curve, "A factor for the added speed, over normalized time.");
  fields.flag("warp", warp,
              "Scale the motion so that the feet are on top by `exit_time`, whatever the ledge.");
}

RootMotion LedgeProfile::clip_at(double time) const {
  RootMotion moved;
  if (!root_motion.keys.empty()) {
    const RootMotion first = root_motion.at(0);
    const RootMotion now = root_motion.at(time * root_motion.keys.back()[0]);
    moved = {now.translation - first.translation, now.yaw - first.yaw};
  }
  if (additive_position) {
    moved.translation += Vec3{0, height_speed * area_under(height_curve, time),
                              -forward_speed * area_under(forward_curve, time)} *
                         duration;
  }
  return moved;
}

Vec3 LedgeProfile::root_at(const Route& route, double time, Vec3 from_host, double aligned_at) const {
  const Vec3 built_in = route.at(ease(time, aligned_at, exit_time));
  if (!has_clip()) {
    return built_in;
  }
  const Vec3 start = route.aligned.metres();
  const Vec3 moved = clip_at(time).translation + from_host;
  if (!warp) {
    return start + moved;
  }
  const Vec3 landing = route.landing.metres();
  const Vec3 needed = Vec3{landing.x, route.crest(), landing.z} - start;
  Vec3 root;
  if (root_motion.host) {
    const Vec3 scaled{moved.x, moved.y * needed.y / height, moved.z};
    root =
        start + scaled + (needed - scaled) * ease(time, exit_time * (1 - host_correction_share), exit_time);
  } else {
    const Vec3 whole = clip_at(exit_time).translation;
    root = {start.x + moved.x + (needed.x - whole.x) * ease(time, 0, exit_time),
            whole.y > min_clip_travel ? start.y + moved.y * needed.y / whole.y : built_in.y,
            whole.z < -min_clip_travel ? start.z + moved.z * needed.z / whole.z : built_in.z};
  }
  root.y -= (route.crest() - landing.y) * ease(time, exit_time * (1 - settling_share), exit_time);
  return root;
}

}  // namespace surefoot::traversal
