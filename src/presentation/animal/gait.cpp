// Plain numbers here are the shape of a pose: fractions of a leg's length or of a stride, or degrees.
#include "presentation/animal/gait.hpp"

namespace surefoot::presentation {
namespace {

// Animals of all sizes move alike at the same Froude number, which is speed² / (gravity × hip height). The
// pace here is its square root.
constexpr double earth_gravity = 9.81;
/// The paces over which an animal starts to move, breaks into a trot, and breaks into a gallop.
constexpr std::array start_paces{0.01, 0.12};
constexpr std::array trot_paces{0.65, 0.85};
constexpr std::array gallop_paces{1.7, 2.1};
/// A foot on the ground sweeps at most this fraction of the hip's height.
constexpr double max_sweep = 0.8;
constexpr double gait_change_rate = 6;
constexpr double state_change_rate = 14;
constexpr double paddles_a_second = 1.4;

/// When each foot lands in a walk, a trot and a gallop, as a fraction of the stride.
constexpr std::array<std::array<std::array<double, 3>, 2>, 2> footfalls{{
    {{{0, 0, 0}, {0.5, 0.5, 0.12}}},
    {{{0.25, 0.5, 0.42}, {0.75, 1, 0.55}}},
}};

}  // namespace

Vec3 velocity_of_pair(const PairShape& pair, Vec3 velocity, double turn_rate) {
  constexpr double radians_a_degree = 3.14159265358979 / 180;
  return velocity + body_right * (pair.hip.z * turn_rate * radians_a_degree);
}

void AnimalStride::advance(const Stage& stage, const Description& now, const AnimalShape& shape,
                           Vec3 velocity, double stride_share) {
  for (std::size_t pair = 0; pair < 2; ++pair) {
    velocities_[pair] = velocity_of_pair(shape[pair], velocity, now.turn_rate);
  }
  const double height = shape[0].hip.y;
  const double speed = std::max(length(velocities_[0]), length(velocities_[1]));
  const double unit_speed = std::sqrt(earth_gravity * height);
  const double pace = speed / unit_speed;
  const auto ease = [&](double& value, double goal, double rate) {
    value = mix(value, goal, stage.share(rate));
  };
  ease(moving_, ramp(pace, start_paces[0], start_paces[1]), state_change_rate);
  ease(trotting_, pace > mix(trot_paces[1], trot_paces[0], trotting_) ? 1 : 0, gait_change_rate);
  ease(galloping_, pace > mix(gallop_paces[1], gallop_paces[0], galloping_) ? 1 : 0, gait_change_rate);
  period_ = height / unit_speed * mix(3.2, 1.5, std::sqrt(ramp(pace, 0.2, 3))) * stride_share;
  duty_ = std::min(mix(mix(0.65, 0.45, trotting_), 0.3, galloping_),
                   max_sweep * height / std::max(speed * period_, max_sweep * height));
  phase_ = cycle(phase_ + stage.dt / period_);

  const bool paddles =
      now.state == State::swim || now.state == State::underwater || now.state == State::ledge_grab;
  ease(aloft_, stage.grounded() && !paddles ? 0 : 1, state_change_rate * (stage.grounded() ? 2 : 1));
  ease(paddling_, paddles ? 1 : 0, state_change_rate);
  ease(rising_, ramp(now.velocity.y / unit_speed, -0.6, 0.6), state_change_rate);
  ease(fallen_, now.state == State::death ? 1 : 0, gait_change_rate);
  paddle_phase_ = cycle(paddle_phase_ + stage.dt * paddles_a_second);
}

void AnimalStride::walk(const AnimalShape& shape, std::size_t pair, PairPose& pose) const {
  const PairShape& rest = shape[pair];
  const Vec3 sweep = velocities_[pair] * (period_ * duty_);
  // The body rises and falls twice in a stride, except that in a gallop its two ends rock in turn.
  const double bounce = mix(0.008, 0.025, trotting_) * -wave(2 * phase_ - duty_).cos;
  const double rock = -0.05 * wave(phase_ - footfalls[pair][0][2] - duty_ / 2 - 0.06).cos;
  const double lift = (mix(bounce, rock, galloping_) - 0.02 - 0.03 * trotting_) * moving_ * rest.length;
  for (std::size_t side = 0; side < 2; ++side) {
    const auto& [in_walk, in_trot, in_gallop] = footfalls[pair][side];
    const double phase = cycle(phase_ - mix(mix(in_walk, in_trot, trotting_), in_gallop, galloping_));
    const double swing = ramp(phase, duty_, 1);
    // A swinging foot leaves and meets the ground while it moves backward.
    const double along =
        phase < duty_ ? 0.5 - phase / duty_ : smoothstep(swing) - 0.5 - wave(swing).sin * 0.2 * trotting_;
    const double height = arc(swing) * moving_ * mix(mix(0.11, 0.2, trotting_), 0.34, galloping_);
    pose.hips[side] = on_side(rest.hip, side) + body_up * lift;
    pose.feet[side] = {on_side(rest.sole, side) + sweep * along + body_up * (height * rest.length),
                       pitched(std::min(height * 350 * (1.3 - swing), 80.0))};
    pose.is_down[side] = phase < duty_ || moving_ < 0.2;
  }
}

/// In a leap, the front legs fold and the hind ones trail. They then reach for the ground.
Target AnimalStride::off_ground(const PairShape& shape, std::size_t pair, std::size_t side) const {
  const Vec3 rising = pair == 0 ? Vec3{0, 0.22, 0.45} : Vec3{0, 0.5, -0.2};
  const Vec3 falling = pair == 0 ? Vec3{0, 0.3, 0.05} : Vec3{0, 0.14, -0.32};
  const Vec3 leap = mix(falling, rising, rising_) + body_forward * (0.04 * side_sign(side));
  const SinCos stroke = wave(paddle_phase_ + (pair == side ? 0 : 0.5));
  const Vec3 paddle{0, 0.3 - 0.14 * stroke.cos, 0.25 * stroke.sin + (pair == 0 ? 0.1 : -0.1)};
  return {on_side(shape.sole, side) + mix(leap, paddle, paddling_) * shape.length,
          pitched(mix(pair == 0 ? 40 : 0, 70, rising_))};
}

AnimalPose AnimalStride::pose(const AnimalShape& shape) const {
  AnimalPose pose;
  const Quat fall = rotation_about(body_forward, 85 * fallen_);
  for (std::size_t pair = 0; pair < 2; ++pair) {
    walk(shape, pair, pose[pair]);
    const Vec3 girdle = without(shape[pair].hip, body_right);
    const Vec3 sinking = body_up * ((shape[pair].hip.x * 1.6 - girdle.y) * fallen_);
    const auto lay = [&](Vec3& point) { point = girdle + sinking + rotate(fall, point - girdle); };
    for (std::size_t side = 0; side < 2; ++side) {
      Target& foot = pose[pair].feet[side];
      const Target aloft = off_ground(shape[pair], pair, side);
      foot = {mix(foot.position, aloft.position, aloft_), fall * mix(foot.rotation, aloft.rotation, aloft_)};
      lay(foot.position);
      lay(pose[pair].hips[side]);
    }
  }
  return pose;
}

}  // namespace surefoot::presentation
