#include "surefoot/presentation/camera.hpp"

#include <array>

#include "presentation/stage.hpp"
#include "surefoot/limits.hpp"

namespace surefoot::presentation {
namespace {

constexpr double max_camera_pitch = 89;
constexpr double max_camera_distance = 1000;
/// The lens's sphere is at most this fraction of the largest sphere in the hull, so it always starts free.
constexpr double max_lens_share = 0.7;
/// The sphere is this much larger than the near plane needs, for the tolerance of the sweeps.
constexpr double lens_margin = 1.1;
/// A sweep may end this far inside what it touches (m).
constexpr double sweep_depth = 1e-3;
/// The boom eases out, and lock-on turns, at these fractions of `camera.smoothing`.
constexpr double ease_out_share = 0.33;
constexpr double turn_share = 0.6;
// Distances from the eyes of a human-sized character to the lens (m).
/// A boom that is cut shorter than this swings to find more room.
constexpr double comfortable_boom = 1.3;
/// The model fades between these two.
constexpr double opaque_distance = 0.7;
constexpr double hidden_distance = 0.35;
/// How often a cramped camera looks for a better direction (s).
constexpr double search_interval = 0.15;

double given_or(const std::optional<double>& number, double fallback) {
  return number && is_finite(*number) ? *number : fallback;
}

double positive_or(double number, double fallback) {
  return is_finite(number) && number > 0 ? number : fallback;
}

}  // namespace

/// One frame of a camera.
class CameraUpdate {
 public:
  CameraUpdate(Camera& camera, Stage& stage, const CameraInput& input)
      : own_{camera}, view_{camera.view_}, stage_{stage}, input_{input} {}

  void run() {
    const unsigned teleports = teleport_count(stage_.character);
    view_.cut = !own_.started_ || teleports != own_.teleports_;
    own_.started_ = true;
    own_.teleports_ = teleports;
    ease_settings();
    fit_lens();
    start_ = free_start();
    eyes_ = reach(start_, wanted_eyes() - start_);
    aim();
    if (own_.settings_.distance > 0) {
      place_boom();
    } else {
      own_.swing_ = own_.swing_goal_ = {};
      view_.pose = {eyes_, rotation_for({})};
    }
    const double distance = length(view_.pose.position - eyes_) / stage_.size;
    view_.fade = 1 - ramp(distance, hidden_distance, opaque_distance);
  }

 private:
  using Swing = Camera::Swing;

  [[nodiscard]] double share(double of_smoothing = 1) const {
    const double rate = stage_.character.view().settings().camera.smoothing;
    return view_.cut || rate == 0 ? 1 : stage_.share(rate * of_smoothing);
  }

  void ease_settings() {
    CameraSettings goal = stage_.character.view().settings().camera;
    goal.distance = std::clamp(given_or(input_.distance, goal.distance), 0.0, max_camera_distance);
    if (goal.distance == 0) {
      goal.shoulder = goal.tilt = 0;
    }
    const double part = share();
    for (double CameraSettings::*key : {&CameraSettings::distance, &CameraSettings::shoulder,
                                        &CameraSettings::tilt, &CameraSettings::fov}) {
      // Easing never arrives, and first person needs a distance of exactly 0.
      constexpr double near_enough = 1e-4;
      const double eased = mix(own_.settings_.*key, goal.*key, part);
      own_.settings_.*key = std::abs(eased - goal.*key) < near_enough ? goal.*key : eased;
    }
    own_.frame_ = mix(own_.frame_, stage_.character.state().frame, share(turn_share));
    view_.fov = own_.settings_.fov;
  }

  /// Sizes the sphere about the lens that holds the corners of the near plane.
  void fit_lens() {
    const SinCos half = sin_cos_degrees(view_.fov / 2);
    const double tangent = half.sin / half.cos;
    const double aspect = positive_or(input_.aspect, CameraInput{}.aspect);
    radius_per_near_ = std::sqrt(1 + tangent * tangent * (1 + aspect * aspect)) * lens_margin;
    const double room = std::min(stage_.character.hull().radius, stage_.height / 2) * max_lens_share;
    set_radius(std::min(
        positive_or(input_.near_plane, CameraInput{}.near_plane) * radius_per_near_ + 2 * sweep_depth, room));
  }

  void set_radius(double radius) {
    radius_ = std::max(radius, limits::min_hull_radius);

    view_.near_plane = std::min((radius_ - sweep_depth) / radius_per_near_,
                                positive_or(input_.near_plane, CameraInput{}.near_plane));
  }

  /// A place in the hull where the lens is free. The drawn hull can cut a corner between two ticks, and a
  /// mover can crush it, so the lens may have to shrink or start elsewhere.
  Vec3 free_start() {
    const Character& character = stage_.character;
    const Pose before = character.previous_pose();
    const Vec3 drawn = stage_.centre();
    const double full = radius_;
    for (const Vec3 centre : {drawn, to_world(character.pose(), body_up * (stage_.height / 2)),
                              to_world(before, body_up * (stage_.height / 2))}) {
      for (const double part : {1.0, 0.5, 0.2, 0.0}) {
        set_radius(full * part);
        if (!stage_.overlap_sphere(centre, radius_)) {
          return centre;
        }
      }
    }
    Vec3 centre = drawn;
    for (int pushes = 0; pushes < 8; ++pushes) {
      const auto overlap = stage_.overlap_sphere(centre, radius_);
      if (!overlap) {
        break;
      }
      centre += overlap->normal * (overlap->depth + radius_);
    }
    return centre;
  }

  Vec3 wanted_eyes() {
    const Character& character = stage_.character;
    const double shrunk = view_.cut ? 0 : own_.hull_height_ - stage_.height;
    if (shrunk != 0 && !character.grounded()) {
      // A crouch in the air may lift the feet in place of lowering the head. The eyes must not jump with
      // them.
      const double rise = dot(character.position() - character.previous_pose().position, stage_.up);
      own_.tuck_ = std::abs(rise - shrunk) < std::abs(rise) ? shrunk : 0;
      own_.tuck_time_ = character.state().time;
      own_.eye_height_ -= own_.tuck_;
    }
    own_.hull_height_ = stage_.height;
    own_.eye_height_ = mix(own_.eye_height_, character.eye_height(), share());
    const double tuck = character.state().time == own_.tuck_time_ ? own_.tuck_ * (1 - stage_.fraction) : 0;
    return stage_.root.position + stage_.up * (own_.eye_height_ + tuck);
  }

  void aim() {
    const CharacterState& state = stage_.character.state();
    const Swing look{given_or(input_.yaw, state.view_yaw), given_or(input_.pitch, state.pitch)};
    const double part = share(turn_share);
    Swing& lock = own_.lock_;
    if (input_.lock_on && is_finite(*input_.lock_on)) {
      const Vec3 way = rotate(inverse(own_.frame_), *input_.lock_on - eyes_);
      const double level = length(without(way, body_up));
      // From behind the character, a target that is close overhead needs less pitch than from the eyes.
      const double pitch = atan2_degrees(way.y, level + own_.settings_.distance / 2);
      const double yaw = level > radius_ ? yaw_along(way) : view_.yaw;
      lock = {wrap_degrees(view_.yaw + wrap_degrees(yaw - view_.yaw) * part - look.yaw),
              mix(view_.pitch, pitch, part) - look.pitch};
    } else {
      // A game that feeds the view back has taken the turn over. Otherwise the view returns to the player's.
      const bool is_fed_back = std::abs(wrap_degrees(look.yaw - view_.yaw)) < std::abs(lock.yaw) / 2 ||
                               std::abs(look.pitch - view_.pitch) < std::abs(lock.pitch) / 2;
      lock = is_fed_back ? Swing{} : Swing{lock.yaw * (1 - part), lock.pitch * (1 - part)};
    }
    view_.yaw = wrap_degrees(look.yaw + lock.yaw);
    view_.pitch = std::clamp(look.pitch + lock.pitch, -90.0, 90.0);
  }

  [[nodiscard]] double boom_pitch() const { return view_.pitch - own_.settings_.tilt; }

  [[nodiscard]] Quat rotation_for(Swing swing) const {
    const double pitch = std::clamp(boom_pitch() + swing.pitch, -max_camera_pitch, max_camera_pitch);
    return own_.frame_ * rotation_about(body_up, view_.yaw + swing.yaw) * rotation_about(body_right, pitch);
  }

  /// The fraction of a move that the lens can make.
  double free_share(Vec3 from, Vec3 move) {
    const auto hit = stage_.sweep_sphere(from, radius_, move);
    return hit ? hit->fraction : 1;
  }
  Vec3 reach(Vec3 from, Vec3 move) { return from + move * free_share(from, move); }

  Vec3 pivot_for(Swing swing) {
    return swing.drop > 0 ? reach(shoulder_, (start_ - shoulder_) * swing.drop) : shoulder_;
  }

  static Swing between(Swing from, Swing to, double part) {
    return {mix(from.yaw, to.yaw, part), mix(from.pitch, to.pitch, part), mix(from.drop, to.drop, part)};
  }

  /// How much a swing disturbs the player, in degrees of pitch.
  static double cost_of(Swing swing) {
    return 2 * std::abs(swing.yaw) + std::abs(swing.pitch) + 10 * swing.drop;
  }

  double room_for(Swing swing, double boom) {
    return boom * free_share(pivot_for(swing), rotate(rotation_for(swing), body_forward) * -boom);
  }

  /// The smallest swing that gives the boom its room, or else the one that gives it the most. A change of
  /// pitch comes first, because a change of yaw changes what the stick seems to do.
  Swing search(double boom) {
    const double level = -boom_pitch();
    const std::array<Swing, 18> swings{{{0, level / 2},
                                        {0, level},
                                        {0, level, 1},
                                        {0, level + 12},
                                        {0, level - 35},
                                        {0, level - 55},
                                        {0, level - 72},
                                        {0, level - 88},
                                        {0, level + 30},
                                        {30, level},
                                        {-30, level},
                                        {60, level},
                                        {-60, level},
                                        {90, level},
                                        {-90, level},
                                        {0, level + 80},
                                        {135, level},
                                        {180, level}}};
    Swing best = own_.swing_goal_;
    // The present choice has an advantage, so that the camera does not hunt between two that are alike.
    double most = room_for(best, boom) * 1.15;
    const double present = cost_of(best);
    const bool is_content = most >= boom;
    for (const Swing swing : swings) {
      // A place that has room is left only for a better one that the camera can ease to.
      if (is_content &&
          (cost_of(swing) >= present || room_for(between(own_.swing_, swing, 0.5), boom) < boom)) {
        continue;
      }
      const double room = room_for(swing, boom);
      if (room >= boom) {
        return swing;
      }
      if (room > most) {
        most = room;
        best = swing;
      }
    }
    return best;
  }

  void swing_by(double part) { own_.swing_ = between(own_.swing_, own_.swing_goal_, part); }

  /// Turns the boom out of a tight place, and returns the room that it then has.
  double swing(double boom) {
    const double wanted = std::min(boom, comfortable_boom * stage_.size);
    const double least = std::min(boom, opaque_distance * stage_.size);
    const double straight = room_for({}, boom);
    own_.search_wait_ -= stage_.dt;
    if (straight >= wanted) {
      own_.swing_goal_ = {};
    } else if (own_.search_wait_ <= 0 || view_.cut || room_for(own_.swing_goal_, wanted) < least) {
      own_.swing_goal_ = search(wanted);
      own_.search_wait_ = search_interval;
    }
    swing_by(share(turn_share));
    // Below this, a swing is too small to see (degrees).
    constexpr double no_swing = 0.01;
    if (cost_of(own_.swing_) < no_swing) {
      own_.swing_ = {};
      return straight;
    }
    // Easing gives way where it would put the lens so near that the character fades.
    double room = room_for(own_.swing_, boom);
    for (const double part : {0.1, 0.2, 0.35, 0.5, 1.0}) {
      if (room < least) {
        swing_by(part);
        room = room_for(own_.swing_, boom);
      }
    }
    return room;
  }

  /// A share that shrinks at once, and grows gently.
  void ease_out(double& shown, double free) const {
    shown = std::min(free, mix(shown, free, share(ease_out_share)));
  }

  void place_boom() {
    const double boom = own_.settings_.distance;
    const Vec3 right = rotate(own_.frame_ * rotation_about(body_up, view_.yaw), body_right);
    // A short boom takes less of the offset, so that the character stays in the picture.
    const double closeness = view_.cut ? 1 : mix(0.3, 1, own_.boom_share_);
    const Vec3 aside = right * own_.settings_.shoulder;
    // The lens keeps a gap to a wall beside it, which it would otherwise scrape as the view turns.
    ease_out(own_.shoulder_share_, std::min(ramp(free_share(eyes_, aside * 1.5), 1.0 / 3, 1), closeness));
    shoulder_ = eyes_ + aside * own_.shoulder_share_;
    const double free = swing(boom) / boom;
    ease_out(own_.boom_share_, free);
    own_.boom_share_ = std::max(own_.boom_share_, std::min(free, opaque_distance * stage_.size / boom));
    const Quat rotation = rotation_for(own_.swing_);
    view_.pose = {pivot_for(own_.swing_) - rotate(rotation, body_forward) * (boom * own_.boom_share_),
                  rotation};
  }

  Camera& own_;
  CameraView& view_;
  Stage& stage_;
  const CameraInput& input_;
  double radius_ = 0;
  double radius_per_near_ = 1;
  Vec3 start_{};
  Vec3 eyes_{};
  Vec3 shoulder_{};
};

const CameraView& Camera::update(const Character& character, const GeometrySource& world, const Frame& frame,
                                 const CameraInput& input) {
  Stage stage{character, world, frame};
  CameraUpdate{*this, stage, input}.run();
  return view_;
}

}  // namespace surefoot::presentation
