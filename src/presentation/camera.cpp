#include "surefoot/presentation/camera.hpp"

#include <array>
#include <utility>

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
/// A swing or a lock-on turns no faster than this times `camera.smoothing` (degrees).
constexpr double max_turn = 30;
/// A larger jump of the boom is reported as a cut (degrees).
constexpr double min_cut_angle = 30;
// Distances from the eyes of a human-sized character to the lens (m).
/// A boom that is cut shorter than this swings to find more room.
constexpr double comfortable_boom = 1.3;
/// The model fades between these two.
constexpr double opaque_distance = 0.7;
constexpr double hidden_distance = 0.35;
/// How often the camera looks for a better direction, and how far ahead of the character it looks (s).
constexpr double search_interval = 0.1;
constexpr double swing_look_ahead_time = 0.35;
/// A wider picture than this would leave no distance for the near plane.
constexpr double max_aspect = 100;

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
    view_.cut = stage_.is_cut(own_.last_);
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
  /// The two free points between which the boom's pivot lies.
  struct Mount {
    Vec3 centre{};
    Vec3 shoulder{};
  };

  [[nodiscard]] double share(double of_smoothing = 1) const {
    const double rate = stage_.character.view().settings().camera.smoothing;
    return view_.cut || rate == 0 ? 1 : stage_.share(rate * of_smoothing);
  }

  /// The largest share of a turn (degrees) that the camera may make in this frame.
  [[nodiscard]] double max_share_of(double turn) const {
    const double rate = stage_.character.view().settings().camera.smoothing;
    const double most = max_turn * rate * stage_.dt;
    return view_.cut || rate == 0 || turn <= most ? 1 : most / turn;
  }

  static double angle_of(Swing turn) { return std::sqrt(turn.yaw * turn.yaw + turn.pitch * turn.pitch); }
  [[nodiscard]] double eased_share_of(Swing turn) const {
    return std::min(share(turn_share), max_share_of(angle_of(turn)));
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
    const double aspect = std::min(positive_or(input_.aspect, CameraInput{}.aspect), max_aspect);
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
    Swing& lock = own_.lock_;
    if (input_.lock_on && is_finite(*input_.lock_on)) {
      const Vec3 way = rotate(inverse(own_.frame_), *input_.lock_on - eyes_);
      const double level = length(without(way, body_up));
      // From behind the character, a target that is close overhead needs less pitch than from the eyes.
      const double pitch = atan2_degrees(way.y, level + own_.settings_.distance / 2);
      const double yaw = level > radius_ ? yaw_along(way) : view_.yaw;
      const Swing turn{wrap_degrees(yaw - view_.yaw), pitch - view_.pitch};
      const double part = eased_share_of(turn);
      lock = {wrap_degrees(view_.yaw + turn.yaw * part - look.yaw),
              view_.pitch + turn.pitch * part - look.pitch};
    } else {
      // A game that feeds the view back has taken the turn over. Otherwise the view returns to the player's.
      const bool is_fed_back = std::abs(wrap_degrees(look.yaw - view_.yaw)) < std::abs(lock.yaw) / 2 ||
                               std::abs(look.pitch - view_.pitch) < std::abs(lock.pitch) / 2;
      lock = is_fed_back ? Swing{} : between(lock, {}, eased_share_of(lock));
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

  Vec3 pivot_for(const Mount& mount, Swing swing) {
    return swing.drop > 0 ? reach(mount.shoulder, (mount.centre - mount.shoulder) * swing.drop)
                          : mount.shoulder;
  }

  /// Where the boom will soon be mounted, if the character keeps its speed and its stance.
  Mount mount_ahead() {
    const Character& character = stage_.character;
    Vec3 move = without(character.velocity(), stage_.up) * swing_look_ahead_time;
    if (const auto hit = stage_.probe().sweep(character.hull(), stage_.feet.position, move)) {
      move *= hit->fraction;
    }
    const Vec3 centre = start_ + move;
    const Vec3 eyes = reach(centre, stage_.up * (character.eye_height() - stage_.height / 2));
    return {centre, reach(eyes, mount_.shoulder - eyes_)};
  }

  static Swing between(Swing from, Swing to, double part) {
    return {mix(from.yaw, to.yaw, part), mix(from.pitch, to.pitch, part), mix(from.drop, to.drop, part)};
  }

  /// How much a swing disturbs the player, in degrees of pitch.
  static double cost_of(Swing swing) {
    return 2 * std::abs(swing.yaw) + std::abs(swing.pitch) + 10 * swing.drop;
  }

  double room_for(const Mount& mount, Swing swing, double boom) {
    return boom * free_share(pivot_for(mount, swing), rotate(rotation_for(swing), body_forward) * -boom);
  }
  double room_for(Swing swing, double boom) { return room_for(mount_, swing, boom); }

  /// The smallest swing that gives the boom its room now and just ahead, or else the one that gives it the
  /// most. A change of pitch comes first, because a change of yaw changes what the stick seems to do.
  Swing search(double boom) {
    const Mount ahead = mount_ahead();
    const auto lasting_room = [&](Swing swing) {
      return std::min(room_for(swing, boom), room_for(ahead, swing, boom));
    };
    if (lasting_room({}) >= boom) {
      return {};
    }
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
    double most = lasting_room(best) * 1.15;
    const double present = cost_of(best);
    const bool is_content = most >= boom;
    for (const Swing swing : swings) {
      // A place that has room is left only for a better one that the camera can ease to.
      if (is_content &&
          (cost_of(swing) >= present || room_for(between(own_.swing_, swing, 0.5), boom) < boom)) {
        continue;
      }
      const double room = lasting_room(swing);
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

  /// Lowers the pivot by as little as gives the boom its room, if lowering can. It turns nothing, so it is
  /// done at once.
  void lower_pivot(double boom) {
    Swing& swing = own_.swing_;
    if (room_for({swing.yaw, swing.pitch, 1}, boom) < boom) {
      return;
    }
    double too_high = std::exchange(swing.drop, 1);
    for (int halvings = 0; halvings < 6; ++halvings) {
      const double middle = (too_high + swing.drop) / 2;
      (room_for({swing.yaw, swing.pitch, middle}, boom) < boom ? too_high : swing.drop) = middle;
    }
  }

  /// Where no pitch has room, as in a duct, every gradual turn may pass through a wall. The swing then goes
  /// at once as far as the boom needs, and a long way counts as a cut.
  void hurry_swing(double boom) {
    const Swing from = own_.swing_;
    for (const double part : {0.1, 0.25, 0.5, 0.75, 1.0}) {
      const Swing swing = between(from, own_.swing_goal_, part);
      if (room_for(swing, boom) >= boom) {
        own_.swing_ = swing;
        view_.cut = view_.cut || angle_of({swing.yaw - from.yaw, swing.pitch - from.pitch}) > min_cut_angle;
        return;
      }
    }
  }

  /// Turns the boom out of a tight place, and returns the room that it then has.
  double swing(double boom) {
    const double wanted = std::min(boom, comfortable_boom * stage_.size);
    const double least = std::min(boom, opaque_distance * stage_.size);
    const Swing from = own_.swing_;
    const bool is_cramped = room_for(from, least) < least;
    own_.search_wait_ -= stage_.dt;
    if (own_.search_wait_ <= 0 || view_.cut || (is_cramped && room_for(own_.swing_goal_, least) < least)) {
      own_.swing_goal_ = search(wanted);
      own_.search_wait_ = search_interval;
    }
    const Swing goal = own_.swing_goal_;
    const Swing turn{goal.yaw - from.yaw, goal.pitch - from.pitch};
    // A lens that is so near that the character fades turns as fast as it may.
    own_.swing_ = between(from, goal, is_cramped ? max_share_of(angle_of(turn)) : eased_share_of(turn));
    // Below this, a swing is too small to see (degrees).
    constexpr double no_swing = 0.01;
    if (cost_of(goal) == 0 && cost_of(own_.swing_) < no_swing) {
      own_.swing_ = {};
    }
    double room = room_for(own_.swing_, boom);
    if (room < least) {
      if (std::max(std::abs(from.yaw), std::abs(goal.yaw)) > no_swing) {
        hurry_swing(least);
      } else {
        lower_pivot(least);
      }
      room = room_for(own_.swing_, boom);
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
    mount_ = {start_, eyes_ + aside * own_.shoulder_share_};
    const double free = swing(boom) / boom;
    ease_out(own_.boom_share_, free);
    own_.boom_share_ = std::max(own_.boom_share_, std::min(free, opaque_distance * stage_.size / boom));
    const Quat rotation = rotation_for(own_.swing_);
    view_.pose = {pivot_for(mount_, own_.swing_) - rotate(rotation, body_forward) * (boom * own_.boom_share_),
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
  Mount mount_{};
};

const CameraView& Camera::update(const Character& character, const GeometrySource& world, const Frame& frame,
                                 const CameraInput& input) {
  Stage stage{character, world, frame};
  CameraUpdate{*this, stage, input}.run();
  return view_;
}

}  // namespace surefoot::presentation
