#include "presentation/feet.hpp"

#include <utility>

#include "surefoot/presentation/ik.hpp"

namespace surefoot::presentation {
namespace {

// The lengths and speeds here suit a human, and are scaled with the leg.
/// A sole that is slower and lower than these is planted (m/s, m).
constexpr double planted_speed = 0.15;
constexpr double planted_height = 0.04;
/// A lock breaks when the animation is this far from it (m, degrees).
constexpr double unlock_distance = 0.2;
constexpr double unlock_twist = 40;
/// The rate at which the foot then returns, which is a half-life of 0.1 s.
constexpr double unlock_rate = 6.931;
/// That return is a step of this length (s) and height (m).
constexpr double catch_up_time = 0.3;
constexpr double catch_up_lift = 0.06;
/// The ground is looked for this far above and below the root, and the pelvis drops this far at most, as
/// fractions of the leg.
constexpr double max_foot_rise = 0.75;
constexpr double max_pelvis_drop = 0.6;
constexpr double max_pelvis_rise = 0.2;
constexpr double max_anticipation = 0.08;
/// A foot over a drop moves to the edge at this speed (m/s), and by this fraction of the leg at most.
constexpr double seek_speed = 3;
constexpr double max_seek = 0.6;
/// Ground that is further than this from the plane under the ball of the foot is another step (m).
constexpr double step_tolerance = 0.03;
/// A foot that a conveyor has taken this far from the ground is no longer on it (m).
constexpr double belt_tolerance = 0.002;
/// A foot that is further above the ground than this comes down before it locks (m).
constexpr double max_snap = 0.08;
/// A swinging foot clears the ground that the body will cover in this time (s).
constexpr double swing_look_ahead = 0.07;
constexpr double max_tiptoe = 50;
constexpr double ground_rate = 30;
constexpr double pelvis_rate = 16;
/// An animal's body starts to rise this gently when a trailing foot lets go (legs/s²).
constexpr double max_rise_acceleration = 25;
/// The grade is measured over about two steps, at this rate. Feet that are nearer than this fraction of the
/// leg say little about it.
constexpr double grade_rate = 5;
constexpr double min_grade_run = 0.08;
/// The cadence grows by this fraction for a grade of 1, which is 45 degrees, and no further.
constexpr double cadence_per_grade = 1;
/// Between these speeds, the pelvis goes from following the lower foot to following the grade (m/s).
constexpr double still_speed = 0.1;
constexpr double walking_speed = 0.6;

}  // namespace

/// One foot in one frame. Positions are relative to the root, in the body's axes.
class FootPlacer::FootUpdate {
 public:
  FootUpdate(Stage& stage, const Proportions& figure, const AnimatedLeg& leg, Foot& foot, Limb& out,
             double max_drop)
      : stage_{stage},
        figure_{figure},
        leg_{leg},
        foot_{foot},
        out_{out},
        max_drop_{max_drop},
        size_{figure.leg / Proportions{}.leg},
        floor_{rotate(inverse(stage.root.rotation), stage.floor.normal)} {
    floor_ = floor_.y > min_ground_cosine ? floor_ : body_up;
  }

  /// A lock stretches `patience` times as far as usual before it breaks.
  void run(Vec3 velocity, double patience) {
    const bool wants_ground = is_down(velocity);
    foot_.step_time = wants_ground ? std::max(foot_.step_time - stage_.dt, 0.0) : 0;
    out_ = {.weight = 1};
    if (foot_.lock && !(wants_ground && hold(patience))) {
      foot_.lock.reset();
      foot_.step_time = wants_ground ? catch_up_time : 0;
    }
    if (!foot_.lock) {
      swing(velocity, wants_ground && foot_.step_time == 0);
    }
    out_.position = to_world(stage_.root, sole_);
    out_.rotation = stage_.root.rotation * rotation();
  }

  /// The height of the ground that the foot is on or over.
  [[nodiscard]] double ground_height() const { return plane_height(sole_) + foot_.rise; }

  [[nodiscard]] Vec3 sole() const { return sole_; }

  /// How far the hip must come down for the leg to reach the foot.
  [[nodiscard]] double needed_drop() const {
    const Vec3 way = leg_.hip - (sole_ + rotate(rotation(), leg_.ankle - leg_.sole));
    const double reach = figure_.leg * max_stretch;
    const double spare = reach * reach - way.x * way.x - way.z * way.z;
    return spare > 0 ? way.y - std::sqrt(spare) : figure_.leg;
  }

 private:
  struct Spot {
    Vec3 point{};
    Vec3 normal{};
    Surface surface{};

    [[nodiscard]] double height_of(Vec3 other) const { return dot(other - point, normal); }
  };

  bool is_down(Vec3 velocity) {
    const std::optional<Vec3> before = std::exchange(foot_.last_sole, leg_.sole);
    if (leg_.sole.y > planted_height * size_) {
      return false;
    }
    if (leg_.planted || !before || stage_.dt == 0) {
      return leg_.planted.value_or(foot_.lock.has_value());
    }
    // Once it is locked, the foot stays so until it lifts or the distance breaks the lock.
    const Vec3 over_ground = without((leg_.sole - *before) / stage_.dt + velocity, body_up);
    return length(over_ground) < planted_speed * size_ ||
           (foot_.lock && leg_.sole.y <= planted_height * size_ / 2);
  }

  [[nodiscard]] double plane_height(Vec3 point) const {
    return -(point.x * floor_.x + point.z * floor_.z) / floor_.y;
  }

  [[nodiscard]] Quat flat_rotation() const {
    const Vec3 heading =
        foot_.twist == 0 ? body_forward : rotate(rotation_about(body_up, foot_.twist), body_forward);
    return look_rotation(heading - body_up * (dot(heading, foot_.normal) / foot_.normal.y), foot_.normal);
  }
  [[nodiscard]] Quat rotation() const { return turn_ * pitched(foot_.tiptoe); }

  /// The height of the highest ground that a foot steps on. Anything higher is a wall.
  [[nodiscard]] double top_level() const {
    return std::min(figure_.leg * max_foot_rise, stage_.height * 0.9);
  }

  /// The move that takes the end of the foot that is further from the body out of a wall.
  Vec3 way_out_of_wall() {
    const Vec3 toes = sole_ + body_forward * toe_length(figure_);
    const Vec3 heel = sole_ - body_forward * heel_length(figure_);
    const Vec3 end = length_squared(toes) > length_squared(heel) ? toes : heel;
    const std::optional<Hit> hit =
        length(end) > stage_.character.hull().radius
            ? stage_.ray(stage_.floor.origin + stage_.up * top_level(), rotate(stage_.root.rotation, end))
            : std::nullopt;
    if (!hit || dot(hit->normal, stage_.up) >= min_ground_cosine) {
      return {};
    }
    const Vec3 out = normalized(without(rotate(inverse(stage_.root.rotation), hit->normal), body_up));
    return out * (-dot(end, out) * (1 - hit->fraction));
  }

  std::optional<Spot> ground_at(Vec3 point) {
    const double top = top_level();
    const Vec3 from = to_world(stage_.root, {point.x, top, point.z});
    const auto hit = stage_.ray(from, stage_.up * -(top + figure_.leg * max_pelvis_drop));
    if (!hit || dot(hit->face_normal, stage_.up) < min_ground_cosine) {
      return std::nullopt;
    }
    return Spot{to_local(stage_.root, hit->point), rotate(inverse(stage_.root.rotation), hit->face_normal),
                hit->surface};
  }

  /// Keeps the foot at its lock, and returns false if the lock must break.
  bool hold(double patience) {
    const std::optional<Pose> place = foot_.lock ? stage_.follow(*foot_.lock) : std::nullopt;
    if (!place || !foot_.lock) {
      return false;
    }
    sole_ = to_local(stage_.root, place->position);
    turn_ = inverse(stage_.root.rotation) * place->rotation;
    const Vec3 normal = rotate(turn_, body_up);
    const Vec3 gap = without(sole_ - leg_.sole, body_up);
    const double twist = yaw_along(rotate(turn_, body_forward));
    if (normal.y < min_ground_cosine || sole_.y > figure_.leg * max_foot_rise) {
      return false;
    }
    if (stage_.is_conveyor(foot_.lock->surface.collider)) {
      // A belt can carry a foot off its end.
      const std::optional<Spot> under = ground_at(sole_);
      if (!under || std::abs(under->height_of(sole_)) > belt_tolerance * size_) {
        return false;
      }
    }
    foot_.offset = limited(gap, 2 * unlock_distance * size_ + foot_.slack);
    foot_.twist = std::clamp(twist, -2 * unlock_twist, 2 * unlock_twist);
    foot_.rise = std::max(sole_.y, -figure_.leg * max_pelvis_drop) - plane_height(sole_);
    foot_.normal = normal;
    out_.surface = foot_.lock->surface;
    out_.planted = length(gap) <= unlock_distance * size_ * patience + foot_.slack &&
                   std::abs(twist) <= unlock_twist * patience && needed_drop() <= max_drop_;
    return out_.planted;
  }

  /// The ground for a foot that lands at a point. The foot moves back from a riser that its toes would be in.
  std::optional<Spot> landing_spot(Vec3 point, const std::optional<Spot>& under) {
    if (!under) {
      return std::nullopt;
    }
    const Vec3 toes = rotate(turn_, body_forward) * toe_length(figure_);
    const std::optional<Spot> ahead = ground_at(point + toes);
    const bool is_blocked = ahead && under->height_of(ahead->point) > step_tolerance * size_;
    const std::optional<Spot> back = is_blocked ? ground_at(point - toes) : std::nullopt;
    return back ? back : under;
  }

  /// Moves a foot that is over a drop toward the ground that supports the hull.
  void seek_ground() {
    const Vec3 support = without(rotate(inverse(stage_.root.rotation), stage_.floor.support), body_up);
    const Vec3 goal = support + normalized(support) * (figure_.foot / 2);
    const Vec3 step =
        limited(goal - without(leg_.sole, body_up) - foot_.offset, seek_speed * size_ * stage_.dt);
    foot_.offset = limited(foot_.offset + step, figure_.leg * max_seek);
  }

  void swing(Vec3 velocity, bool may_lock) {
    const double left = decay(unlock_rate * stage_.dt);
    const bool was_seeking = foot_.is_seeking && may_lock;
    if (was_seeking) {
      seek_ground();
    } else {
      foot_.offset *= left;
    }
    foot_.slack = was_seeking ? length(foot_.offset) : 0;
    foot_.twist = std::abs(foot_.twist) > 0.01 ? foot_.twist * left : 0;
    sole_ = without(leg_.sole, body_up) + foot_.offset;
    const Vec3 push = way_out_of_wall();
    sole_ += push;
    foot_.slack += length(push);
    const std::optional<Spot> under = ground_at(sole_);
    foot_.is_seeking = may_lock && !under;
    const double part = stage_.share(ground_rate);
    foot_.normal = normalized(mix(foot_.normal, under ? under->normal : floor_, part));
    turn_ = flat_rotation();

    double goal = under ? under->point.y - plane_height(sole_) : 0;
    double tiptoe = 0;
    if (under) {
      const std::optional<Spot> heel = ground_at(sole_ - rotate(turn_, body_forward) * heel_length(figure_));
      const double step = heel ? under->height_of(heel->point) - std::max(leg_.sole.y, 0.0) : 0;
      tiptoe =
          step > step_tolerance * size_ ? std::min(atan2_degrees(step, heel_length(figure_)), max_tiptoe) : 0;
    }
    foot_.tiptoe = mix(foot_.tiptoe, tiptoe, part);
    if (!may_lock) {
      const Vec3 next = sole_ + limited(without(velocity, body_up) * swing_look_ahead, figure_.leg / 3);
      const std::optional<Spot> ahead = ground_at(next);
      goal = ahead ? std::max(goal, ahead->point.y - plane_height(next)) : goal;
    }
    foot_.rise = mix(foot_.rise, goal, part);
    const double lift =
        std::max(leg_.sole.y, 0.0) + arc(foot_.step_time / catch_up_time) * catch_up_lift * size_;
    sole_.y = ground_height() + lift;
    sole_.y = under ? std::max(sole_.y, under->point.y) : sole_.y;
    if (may_lock && foot_.rise - goal < max_snap * size_) {
      lock(landing_spot(sole_, under));
    }
  }

  void lock(const std::optional<Spot>& spot) {
    if (!spot) {
      return;
    }
    const Vec3 free = std::exchange(sole_, spot->point);
    foot_.normal = spot->normal;
    turn_ = flat_rotation();
    if (needed_drop() > max_drop_) {
      sole_ = free;
      return;
    }
    foot_.rise = sole_.y - plane_height(sole_);
    foot_.lock = stage_.anchor(compose(stage_.root, {sole_, turn_}), spot->surface);
    out_.planted = out_.touched_down = true;
    out_.surface = spot->surface;
  }

  Stage& stage_;
  const Proportions& figure_;
  const AnimatedLeg& leg_;
  Foot& foot_;
  Limb& out_;
  /// The foot is not planted where the pelvis would have to be lowered by more than this (m).
  double max_drop_;
  double size_;
  /// The normal of the floor that the character stands on.
  Vec3 floor_;
  Vec3 sole_{};
  /// The foot's rotation, without the tiptoe.
  Quat turn_{};
};

double FootPlacer::place(Stage& stage, const Proportions& figure, Vec3 velocity, const AnimatedLegs& legs,
                         std::array<Limb, 2>& out) {
  const Vec3 travel = without(velocity, body_up);
  double goal = -figure.leg * max_pelvis_rise;
  double needed = goal;
  const double max_jolt =
      max_jolt_ ? drop_ + figure.leg * *max_jolt_ * std::max(60 * stage.dt, 0.5) : figure.leg;
  const double max_drop = std::min(figure.leg * max_pelvis_drop, max_jolt);
  std::array<Vec3, 2> ground;
  for (std::size_t side = 0; side < 2; ++side) {
    FootUpdate foot{stage, figure, legs[side], feet_[side], out[side], max_drop};
    // One foot waits for the other's step to end, unless it is stretched much too far. A walking animal's
    // foot waits for its own, because its clips seldom move all four at one speed.
    const bool is_walking_animal = max_jolt_ && length(travel) / stage.size > walking_speed;
    foot.run(velocity, is_walking_animal ? 2 : (feet_[1 - side].step_time > 0 ? 1.75 : 1));
    ground[side] = {dot(foot.sole(), normalized(travel)), foot.ground_height(), 0};
    if (out[side].planted) {
      needed = std::max(needed, foot.needed_drop());
    } else if (dot(legs[side].sole - legs[side].hip, travel) > 0) {
      // The pelvis starts down before a foot lands on lower ground, so that it need not drop at once.
      goal =
          std::max(goal, std::min(foot.needed_drop(), figure.leg * max_anticipation - foot.ground_height()));
    }
  }
  // If both feet were forced to step, the one that is nearer to the end of its step comes down.
  if (feet_[0].step_time > 0 && feet_[1].step_time > 0) {
    feet_[feet_[0].step_time < feet_[1].step_time ? 0 : 1].step_time = 0;
  }
  // A body that stands is as low as its lower foot. One that walks follows the line of the slope or the
  // stairs.
  const double level = mix(std::min(feet_[0].rise, feet_[1].rise), fit_grade(stage, figure, ground),
                           ramp(length(travel) / stage.size, still_speed, walking_speed));
  goal = std::min(std::max({goal, needed, -level}), figure.leg * max_pelvis_drop);
  double next = std::max(needed, mix(drop_, goal, stage.share(pelvis_rate)));
  if (max_jolt_ && stage.dt > 0) {
    next = std::max(next, drop_ - (rise_speed_ + max_rise_acceleration * figure.leg * stage.dt) * stage.dt);
    rise_speed_ = std::max(drop_ - next, 0.0) / stage.dt;
  }
  drop_ = next;
  return drop_;
}

double FootPlacer::fit_grade(const Stage& stage, const Proportions& figure,
                             const std::array<Vec3, 2>& ground) {
  const Vec3 step = ground[1] - ground[0];
  const double part = stage.share(grade_rate);
  const double min_run = figure.leg * min_grade_run;
  run_squared_ = mix(run_squared_, step.x * step.x, part);
  run_by_rise_ = mix(run_by_rise_, step.x * step.y, part);
  grade_ = std::clamp(run_by_rise_ / (run_squared_ + min_run * min_run), -1.0, 1.0);
  const Vec3 middle = mix(ground[0], ground[1], 0.5);
  return middle.y - grade_ * middle.x;
}

double FootPlacer::stride_share() const { return 1 / (1 + cadence_per_grade * std::abs(grade_)); }

double FootPlacer::release(const Stage& stage) {
  feet_ = {};
  grade_ = run_squared_ = run_by_rise_ = 0;
  drop_ = mix(drop_, 0, stage.share(pelvis_rate));
  return drop_;
}

}  // namespace surefoot::presentation
