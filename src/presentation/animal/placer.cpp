#include "presentation/animal/placer.hpp"

#include "presentation/describer.hpp"

namespace surefoot::presentation {
namespace {

constexpr double pitch_rate = 14;
constexpr double bend_rate = 8;
constexpr double crouch_rate = 10;
constexpr double offset_fade_rate = 16;
/// The spine follows the path that the body is on, by up to this much at each end (degrees).
constexpr double max_bend = 16;
/// In a turn on the spot, it bends as if the body covered its own length in this time (s).
constexpr double max_bend_time = 0.35;
/// A leaping body points along its flight, by this share of the flight's angle and up to this limit
/// (degrees).
constexpr double leap_pitch_share = 0.45;
constexpr double max_leap_pitch = 22;
/// A crouch shortens the legs by this fraction at most.
constexpr double max_crouch = 0.45;
/// The cadence grows by this fraction for a grade of 1.
constexpr double cadence_per_pitch = 1.3;
/// The length of a paw or a hoof in front of its middle, as a fraction of the leg.
constexpr double paw_length = 0.085;

Vec3 middle_of(const std::array<Vec3, 2>& hips) { return mix(hips[0], hips[1], 0.5); }

/// Holds a swinging paw back from a riser that its toes would be in, until it has risen above it.
Vec3 clear_of_riser(Stage& stage, Vec3 sole, double reach) {
  const Vec3 toes = rotate(stage.root.rotation, body_forward) * reach;
  const std::optional<Hit> hit = stage.ray(sole, toes);
  const bool is_riser = hit && std::abs(dot(hit->normal, stage.up)) < min_ground_cosine;
  return is_riser ? sole - toes * (1 - hit->fraction) : sole;
}

}  // namespace

Quat trunk_rotation(const Girdles& girdles) {
  const Vec3 forward = middle_of(girdles[1]) - middle_of(girdles[0]);
  const Vec3 right = normalized(girdles[0][1] - girdles[0][0]) + normalized(girdles[1][1] - girdles[1][0]);
  return look_rotation(forward, cross(right, forward));
}

void AnimalPlacer::advance(const Stage& stage, const Description& now, const AnimalShape& shape,
                           bool is_cut) {
  const auto ease = [&](double& value, double goal, double rate) {
    value = mix(value, goal, is_cut ? 1 : stage.share(rate));
  };
  const double span = shape[0].hip.z - shape[1].hip.z;
  const double speed = std::max(length(without(now.velocity, body_up)), span / max_bend_time);
  const bool leaps = now.state == State::jump || now.state == State::fall;
  const double flight = leaps ? atan2_degrees(now.velocity.y, speed) * leap_pitch_share : 0;
  ease(pitch_,
       stage.character.body_pitch_at(stage.fraction) + std::clamp(flight, -max_leap_pitch, max_leap_pitch),
       pitch_rate);
  const double turn = now.turn_rate * (span / 2) / speed * (now.velocity.z > 0 ? -1 : 1);
  ease(bend_, std::clamp(turn, -max_bend, max_bend), bend_rate);
  const Ability* stance =
      find_running(stage.character, [](const Ability& one) { return one.traits.family == stance_family; });
  const double lowering = stance != nullptr ? -stance->traits.height_adjustment : 0;
  ease(crouch_, std::clamp(lowering, 0.0, max_crouch * std::min(shape[0].length, shape[1].length)),
       crouch_rate);
}

double AnimalPlacer::stride_share() const {
  const SinCos line = sin_cos_degrees(std::min(std::abs(pitch_), 45.0));
  return 1 / (1 + cadence_per_pitch * line.sin / line.cos);
}

double AnimalPlacer::place_pair(Stage& stage, Pair& pair, const PairShape& shape, const PairPose& pose,
                                Vec3 velocity, bool is_standing, std::array<Limb, 2>& out) {
  AnimatedLegs legs;
  for (std::size_t side = 0; side < 2; ++side) {
    const Target& foot = pose.feet[side];
    const Vec3 ankle = foot.position + rotate(foot.rotation, on_side(shape.ankle - shape.sole, side));
    legs[side] = {pose.hips[side], ankle, foot.position, pose.is_down[side]};
  }
  const Proportions figure{
      .leg = shape.length, .ankle_height = shape.ankle.y, .foot = shape.length * paw_length};
  const double drop =
      is_standing ? pair.feet.place(stage, figure, velocity, legs, out) : pair.feet.release(stage);
  for (std::size_t side = 0; side < 2; ++side) {
    Limb& limb = out[side];
    Vec3& offset = pair.offsets[side];
    if (is_standing) {
      if (!limb.planted) {
        limb.position = clear_of_riser(stage, limb.position, figure.foot);
      }
      offset = to_local(stage.root, limb.position) - legs[side].sole;
    } else {
      offset *= decay(offset_fade_rate * stage.dt);
      const Vec3 hip = to_world(stage.root, legs[side].hip - body_up * drop);
      const Vec3 sole = to_world(stage.root, legs[side].sole + offset);
      const std::optional<Hit> solid = stage.ray(hip, sole - hip);
      limb = {solid ? solid->point : sole, stage.root.rotation};
    }
    limb.rotation = limb.rotation * pose.feet[side].rotation;
  }
  return drop;
}

Girdles AnimalPlacer::place(Stage& stage, const AnimalShape& shape, AnimalPose pose, Vec3 velocity,
                            bool is_standing, double sink, BodyPose& out) {
  const Pose level = stage.root;
  const Stage::Floor floor = stage.floor;
  const SinCos line = sin_cos_degrees(pitch_);
  const Quat lean = rotation_about(body_forward, out.description.lean_right);
  Girdles girdles;
  std::array<double, 2> drops{};
  for (std::size_t pair = 0; pair < 2; ++pair) {
    const double station = shape[pair].hip.z;
    const Quat turn = rotation_about(body_up, pair == 0 ? -bend_ : bend_);
    stage.root = compose(level, {Vec3{0, -line.sin, line.cos} * station, turn});
    stage.floor = {stage.root.position, rotate(level.rotation, {0, line.cos, line.sin}),
                   (level.position - stage.root.position) / 2};
    PairPose& own = pose[pair];
    for (std::size_t side = 0; side < 2; ++side) {
      own.hips[side] = rotate(lean, own.hips[side] - Vec3{0, sink, station});
      own.feet[side].position.z -= station;
    }
    const Vec3 travel =
        rotate(inverse(turn), velocity_of_pair(shape[pair], velocity, out.description.turn_rate));
    drops[pair] = place_pair(stage, pairs_[pair], shape[pair], own, travel, is_standing,
                             pair == 0 ? out.feet : out.hands);
    for (std::size_t side = 0; side < 2; ++side) {
      girdles[pair][side] = to_world(stage.root, own.hips[side] - body_up * drops[pair]);
    }
  }
  stage.root = level;
  stage.floor = floor;

  const Quat trunk = trunk_rotation(girdles);
  out.root = {level.position, level.rotation * pitched(-pitch_)};
  out.pelvis = {middle_of(girdles[0]), trunk * rotation_about(body_up, -bend_)};
  out.chest = {middle_of(girdles[1]), trunk * rotation_about(body_up, bend_)};
  out.pelvis_offset = stage.up * -(sink + drops[0]);
  return girdles;
}

}  // namespace surefoot::presentation
