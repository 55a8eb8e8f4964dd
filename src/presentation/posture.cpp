// Procedural poses. Plain numbers here are the shape of a pose: fractions of a limb's length, or degrees.
#include "presentation/posture.hpp"

namespace surefoot::presentation {
namespace {

constexpr double gait_smoothing = 18;
/// The most of a cycle that a foot spends on the ground, and the most that it travels there, in leg lengths.
constexpr double max_duty = 0.6;
constexpr double max_stance_travel = 0.85;
/// Under this speed a human stands still (m/s).
constexpr double standing_speed = 0.1;
/// How long a flip takes (s).
constexpr double flip_time = 0.55;

/// Cycles of two steps a second, at a human's speed.
double cadence(double speed) { return std::min({0.8 + 0.2 * speed, 1.16 + 0.08 * speed, 2.4}); }

Posture in_air(const Stage& stage, const Proportions& figure, const Description& now) {
  const double rising = ramp(now.velocity.y / stage.size, -5, 5);
  const double tuck = 1 - ramp(stage.height / stage.standing_height, 0.55, 1);
  const double hips = hip_height(figure) * mix(1, 0.4, tuck);
  Posture pose{{{0, hips, 0}, pitched(8 + 30 * tuck)}, {}};
  put_foot(pose, figure, 0, mix(Vec3{0.03, mix(-0.85, -0.55, rising), -0.25}, {0.05, -0.4, -0.3}, tuck), 20);
  put_foot(pose, figure, 1, mix(Vec3{0.03, mix(-0.9, -0.85, rising), 0.18}, {0.05, -0.4, -0.2}, tuck), 40);
  put_hand(pose, figure, 0, {mix(0.65, 0.3, rising), mix(-0.2, -0.65, rising), 0.2});
  put_hand(pose, figure, 1, {mix(0.65, 0.25, rising), -0.2, -0.5});
  return pose;
}

Posture tucked(const Proportions& figure, double height) {
  Posture pose{{{0, height, figure.torso * 0.4}, pitched(45)}, pitched(80)};
  for (std::size_t side = 0; side < 2; ++side) {
    put_foot(pose, figure, side, {0.05, -0.3, -0.3}, 10);
    put_hand(pose, figure, side, {0.1, -0.55, -0.55});
  }
  return pose;
}

/// A rider sits astride a mount, and leans forward with its speed. On a seat, the knees are in front.
Posture seated(const Stage& stage, const Proportions& figure) {
  const bool is_astride = stage.character.animator().ability_int_data != 0;
  const double haste = ramp(length(stage.character.view().frame_velocity()) / stage.size, 3, 11);
  Posture pose{{{0, hip_height(figure) * (is_astride ? 0.8 : 0.56), figure.leg * 0.1},
                pitched(is_astride ? 6 + 22 * haste : 0)},
               {}};
  for (std::size_t side = 0; side < 2; ++side) {
    const double sign = side_sign(side);
    put_hand(pose, figure, side, {-0.12, -0.58 + 0.1 * haste, -0.5});
    pose.feet[side] = is_astride ? Target{Vec3{sign * 0.46, 0.04, -0.2} * figure.leg, {}, {sign, 0, -1}}
                                 : Target{Vec3{sign * 0.14, 0, -0.6} * figure.leg, {}, {0, 1, -1}};
  }
  return pose;
}

Posture against_wall(const Stage& stage, const Proportions& figure) {
  const double wall = -stage.character.hull().radius;
  Posture pose{{{0, hip_height(figure) * 0.9, figure.leg * 0.08}, {}}, {}};
  for (std::size_t side = 0; side < 2; ++side) {
    const double sign = side_sign(side);
    const Vec3 shoulder = pose.shoulder(figure, side);
    pose.hands[side] = {
        {shoulder.x, shoulder.y + figure.arm * (0.25 - 0.2 * sign), wall}, pitched(-90), {sign, -1, 0.3}};
    pose.feet[side] = {{sign * figure.hip_width * 0.7, figure.leg * (0.2 + 0.12 * sign), wall},
                       pitched(-35),
                       {sign * 0.6, 0.3, -1}};
  }
  return pose;
}

Posture lying(const Proportions& figure) {
  Posture pose{{{0, figure.ankle_height * 1.2, 0}, pitched(-90)}, pitched(-90)};
  for (std::size_t side = 0; side < 2; ++side) {
    put_foot(pose, figure, side, {0.15, -0.96, 0}, 30);
    put_hand(pose, figure, side, {0.6, -0.7, 0.1});
  }
  return pose;
}

}  // namespace

double hip_height(const Proportions& figure) { return figure.leg + figure.ankle_height; }

void put_hand(Posture& pose, const Proportions& figure, std::size_t side, Vec3 offset) {
  const double sign = side_sign(side);
  offset.x *= sign;
  const Quat& torso = pose.pelvis.rotation;
  const Vec3 forearm = normalized(offset + body_forward * ((1 - length(offset)) * 1.5));
  pose.hands[side] = {pose.shoulder(figure, side) + rotate(torso, offset * figure.arm),
                      torso * look_rotation(forearm, {sign, 0.4, 0}), rotate(torso, {sign * 0.4, -0.3, 1})};
}

void put_foot(Posture& pose, const Proportions& figure, std::size_t side, Vec3 offset, double toes_down) {
  offset.x *= side_sign(side);
  const Quat& torso = pose.pelvis.rotation;
  const Quat turn = torso * pitched(toes_down);
  const Vec3 ankle = pose.hip(figure, side) + rotate(torso, offset * figure.leg);
  pose.feet[side] = {ankle + rotate(turn, {0, -figure.ankle_height, -figure.foot}), turn,
                     rotate(torso, {side_sign(side) * 0.15, 0.3, -1})};
}

Posture turned(Posture pose, Vec3 pivot, const Quat& turn) {
  const Pose move{pivot - rotate(turn, pivot), turn};
  pose.pelvis = compose(move, pose.pelvis);
  pose.head = turn * pose.head;
  for (std::array<Target, 2>* pair : {&pose.feet, &pose.hands}) {
    for (Target& limb : *pair) {
      limb = {to_world(move, limb.position), turn * limb.rotation, rotate(turn, limb.pole)};
    }
  }
  return pose;
}

bool is_on_foot(const Stage& stage, const Description& now) {
  const bool stands = now.state == State::idle || now.state == State::locomotion ||
                      now.state == State::dash || now.state == State::knockback ||
                      now.state == State::ground_pound || now.state == State::custom ||
                      now.state == State::push;
  return stands && now.stance != Stance::crawl && stage.grounded();
}

Quat lean_of(const Description& now) {
  // The sine and the angle are nearly equal for a lean, and a quaternion holds half of the angle.
  constexpr double half_radian = 3.14159265358979 / 360;
  return unit({-now.lean_forward * half_radian, 0, -now.lean_right * half_radian, 1});
}

Quat tumble_of(const Description& now) {
  const double flip = 360 * smoothstep(ramp(now.time, 0, flip_time));
  switch (now.state) {
    case State::backflip:
      return pitched(-flip);
    case State::side_flip:
      return rotation_about(body_forward, flip);
    case State::roll:
      return pitched(360 * smoothstep(now.progress));
    case State::long_jump:
    case State::dash:
      return pitched(30);
    case State::knockback:
      return pitched(-25 * arc(now.progress));
    default:
      return {};
  }
}

void Procedural::advance(const Stage& stage, const Description& now, double stride_share) {
  const double part = height_ == 0 ? 1 : stage.share(gait_smoothing);
  velocity_ = mix(velocity_, without(now.velocity, body_up), part);
  height_ = mix(height_, stage.height, part);
  speed_ = length(velocity_) / stage.size;
  stride_share_ = stride_share;
  const Foothold& ground = stage.character.state().foothold;
  const Quat to_body = inverse(stage.root.rotation);
  const Vec3 normal = rotate(to_body, now.state == State::slide ? ground.normal : ground.tangent_normal);
  const bool touches = (ground.grounded || now.state == State::slide) && normal.y > 0;
  ground_normal_ = normalized(mix(ground_normal_, touches ? normal : body_up, part));
  contact_ = mix(contact_, touches ? rotate(to_body, ground.offset) : Vec3{}, part);
  const bool swims = now.state == State::swim || now.state == State::underwater;
  const double rate = swims ? 0.45 + 0.1 * speed_ : cadence(speed_) / stride_share;
  // A walk starts with the right foot lifting, so that the first step does not wait for its turn.
  phase_ = speed_ > standing_speed || swims ? cycle(phase_ + rate * stage.dt) : 0.15;
}

Posture Procedural::walk(const Stage& stage, const Proportions& figure) const {
  const double crouch = 1 - ramp(height_ / stage.standing_height, 0.5, 1);
  const double effort = ramp(speed_, standing_speed, 0.8);
  const double run = ramp(speed_, 1.8, 4.5);
  const double stride = speed_ * stage.size / cadence(speed_) * stride_share_;
  const double travel = std::min(stride * max_duty, figure.leg * max_stance_travel * stride_share_);
  const double duty = stride > 0 ? travel / stride : max_duty;
  const Vec3 heading = normalized(velocity_);

  // A walk is highest over the standing foot, and a run is highest between two steps.
  const double bob = wave(2 * phase_ - duty).cos * effort * mix(0.015, -0.03, run);
  const double hips = mix(0.975 - 0.03 * effort - 0.04 * run + bob, 0.45, crouch) * hip_height(figure);
  const double pitch = mix((3 * effort + 9 * run) * -heading.z, 58, crouch);
  Posture pose{{{0, hips, crouch * figure.torso * 0.5}, pitched(pitch)}, pitched(pitch * 0.4)};
  for (std::size_t side = 0; side < 2; ++side) {
    const double phase = cycle(phase_ + 0.5 * static_cast<double>(side));
    const double swing = ramp(phase, duty, 1);
    // The foot leaves and meets the ground while it still moves backward, as it does in the stance.
    const double overshoot = std::min((1 - duty) / duty, 2.5) * swing * (1 - swing) * (1 - 2 * swing);
    const double along = phase < duty ? 0.42 - phase / duty : smoothstep(swing) - 0.58 - overshoot;
    const double lift = arc(swing) * mix(1, 1.6 - 1.2 * swing, run) * effort * mix(0.1, 0.3, run) *
                        stride_share_ * (1 - crouch / 2);
    const double heel = phase < duty ? ramp(phase / duty, 0.55, 1) : 1 + arc(swing) * run - smoothstep(swing);
    const Vec3 home{side_sign(side) * figure.hip_width * 0.6, lift * figure.leg, -figure.foot * (1 - crouch)};
    pose.feet[side] = {home + heading * (along * travel),
                       pitched(heel * effort * 35 * std::max(-heading.z, 0.0)),
                       {side_sign(side) * 0.1, 0, -1}};
    pose.is_down[side] = phase < duty || speed_ <= standing_speed;
    const double arm = wave(phase).cos * effort * -heading.z;
    const double bend = std::max(run, crouch);
    put_hand(pose, figure, side,
             {0.1, mix(-0.92, -0.55 + 0.1 * -arm, bend),
              arm * mix(0.28, 0.38, run) - 0.06 - 0.2 * bend - 0.3 * crouch});
  }
  return pose;
}

Posture Procedural::crawl(const Stage& stage, const Proportions& figure) const {
  const double effort = ramp(speed_, standing_speed, 0.5);
  Posture pose{{{0, figure.leg * 0.24, figure.torso * 0.7}, pitched(76)}, pitched(50)};
  for (std::size_t side = 0; side < 2; ++side) {
    const double sign = side_sign(side);
    const SinCos stroke = wave(phase_ * (velocity_.z > 0 ? -1 : 1) + 0.5 * static_cast<double>(side));
    const Vec3 shoulder = pose.shoulder(figure, side);
    const double lift = std::max(-stroke.sin, 0.0) * effort * 0.1;
    pose.hands[side] = {
        {shoulder.x, figure.arm * (0.04 + lift), shoulder.z - figure.arm * (0.4 + 0.3 * stroke.cos * effort)},
        {},
        {sign, -0.2, 0.6}};
    const double behind = figure.leg * (0.85 + 0.17 * stroke.cos * effort);
    pose.feet[side] = {{sign * figure.hip_width, figure.foot * 0.55, pose.pelvis.position.z + behind},
                       pitched(100),
                       {sign, -0.3, 0}};
  }
  // The body lies along the floor, and so turns about the centre of the hull's round base.
  return turned(pose, body_up * stage.character.hull().radius, rotation_between(body_up, ground_normal_));
}

Posture Procedural::slide(const Proportions& figure) const {
  const Quat slope = rotation_between(body_up, ground_normal_);
  // The body leans back toward the slope, over a bent back leg. A round hull touches the slope beside its
  // feet.
  const Vec3 downhill = without(ground_normal_, body_up);
  Posture pose{{contact_ + body_up * (hip_height(figure) * 0.66) + downhill * (figure.leg * 0.1),
                pitched(6 + 14 * downhill.z)},
               {}};
  for (std::size_t side = 0; side < 2; ++side) {
    const Vec3 foot{side_sign(side) * figure.hip_width * 0.7, 0, figure.leg * (side == 0 ? -0.5 : -0.15)};
    pose.feet[side] = {contact_ + rotate(slope, foot), slope, body_forward};
    put_hand(pose, figure, side, {0.7, -0.45, side == 0 ? 0.2 : -0.3});
  }
  return pose;
}

Posture Procedural::swim(const Stage& stage, const Proportions& figure, const Description& now) const {
  const double prone = ramp(speed_, 0.2, 1.5);
  const double pitch = mix(12, 75, prone);
  Posture pose{{{}, pitched(pitch)}, pitched(pitch / 2)};
  pose.pelvis.position =
      body_up * (stage.height * 0.78) - pose.head_centre(figure) + body_forward * (prone * figure.torso);
  const SinCos stroke = wave(phase_);
  for (std::size_t side = 0; side < 2; ++side) {
    const double kick = wave(2 * phase_ + 0.5 * static_cast<double>(side)).sin;
    put_foot(pose, figure, side, {0.06, mix(-0.82, -0.93, prone), kick * 0.2}, 55);
    put_hand(pose, figure, side,
             {0.35 + 0.35 * stroke.sin, mix(-0.3, 0.35 + 0.5 * stroke.cos, prone), mix(-0.5, -0.25, prone)});
  }
  return now.state == State::swim ? pose
                                  : turned(pose, body_up * (stage.height * 0.65), pitched(dive_of(now)));
}

Posture Procedural::posture(const Stage& stage, const Proportions& figure, const Description& now) const {
  const Vec3 middle = body_up * (stage.height / 2);
  switch (now.state) {
    case State::swim:
    case State::underwater:
      return swim(stage, figure, now);
    case State::death:
      return lying(figure);
    case State::ride:
      return seated(stage, figure);
    case State::slide:
      return slide(figure);
    case State::wall_slide:
      return against_wall(stage, figure);
    case State::roll:
      return turned(tucked(figure, figure.leg * 0.5), body_up * (figure.leg * 0.6), tumble_of(now));
    case State::backflip:
    case State::side_flip:
      return turned(is_tucked(now) ? tucked(figure, middle.y) : in_air(stage, figure, now), middle,
                    tumble_of(now));
    default:
      break;
  }
  if (now.stance == Stance::crawl) {
    return crawl(stage, figure);
  }
  if (is_on_foot(stage, now)) {
    return walk(stage, figure);
  }
  return now.state == State::ground_pound ? tucked(figure, figure.leg * 0.5)
                                          : turned(in_air(stage, figure, now), middle, tumble_of(now));
}

bool is_tucked(const Description& now) {
  return (now.state == State::backflip || now.state == State::side_flip) && now.time < flip_time * 0.8;
}

double dive_of(const Description& now) {
  const double level = length(without(now.velocity, body_up));
  return std::clamp(atan2_degrees(-now.velocity.y, level + 1), -50.0, 70.0);
}

}  // namespace surefoot::presentation
