#include "presentation/animal/animal_rig.hpp"

#include "surefoot/presentation/ik.hpp"

namespace surefoot::presentation {
namespace {

constexpr double stand_in_rate = 16;
/// The neck and the tail go on with the spine's bend, and the neck takes back this share of the body's pitch.
constexpr double neck_bend_share = 1.5;
constexpr double neck_pitch_share = 0.6;
/// A head ducks at this rate, and keeps this fraction of the neck's length clear of a ceiling.
constexpr double duck_rate = 12;
constexpr double duck_margin = 0.1;
/// A leg that falls this far short of its target is not planted, as a fraction of its length.
constexpr double leg_reach_tolerance = 0.006;
/// No joint of a leg bends further than this (degrees).
constexpr double max_joint_angle = 150;
/// A leg shortens by bending each joint in proportion to its present angle, plus a little. A leg that is
/// lifted by the last fraction of its length gets the second figure, so its straight joints fold too
/// (degrees).
constexpr double loaded_flex = 12;
constexpr double lifted_flex = 90;
constexpr double lifted_level = 0.1;

const Chain& chain_of(const Model& model, std::size_t pair, std::size_t side) {
  return (pair == 0 ? model.legs : model.arms)[side];
}

Girdles girdles_of(const Model& model, const Skeleton& skeleton) {
  Girdles girdles;
  for (std::size_t leg = 0; leg < 4; ++leg) {
    girdles[leg / 2][leg % 2] = skeleton[chain_of(model, leg / 2, leg % 2).bones.upper].position;
  }
  return girdles;
}

Vec3 centre_of(const Girdles& girdles) {
  return (girdles[0][0] + girdles[0][1] + girdles[1][0] + girdles[1][1]) / 4;
}

/// Spreads a turn evenly over some bones.
void spread(Skeleton& skeleton, const std::vector<int>& bones, std::size_t count, const Quat& turn) {
  const Quat part = mix(Quat{}, turn, 1 / static_cast<double>(std::max<std::size_t>(count, 1)));
  for (const int bone : bones) {
    skeleton.turn(bone, part);
  }
}

void bend_trunk(const Quadruped& animal, const AnimalPlacer& placer, Skeleton& skeleton) {
  const std::size_t joints = animal.spine[0].size() + animal.spine[1].size();
  const double bend = placer.bend();
  spread(skeleton, animal.spine[0], joints, rotation_about(body_up, -2 * bend));
  spread(skeleton, animal.spine[1], joints, rotation_about(body_up, 2 * bend));
  spread(skeleton, animal.neck, animal.neck.size(),
         rotation_about(body_up, bend * neck_bend_share) * pitched(placer.pitch() * neck_pitch_share));
  spread(skeleton, animal.tail, animal.tail.size(), rotation_about(body_up, -bend * neck_bend_share));
  skeleton.update();
}

/// Moves the whole body so that its girdles are as near as they can be to the wanted ones.
void move_trunk(const Model& model, const Girdles& wanted, Skeleton& skeleton) {
  const Girdles present = girdles_of(model, skeleton);
  const Quat turn = trunk_rotation(wanted) * inverse(trunk_rotation(present));
  const Pose move{centre_of(wanted) - rotate(turn, centre_of(present)), turn};
  skeleton.set_place(model.hips, compose(move, skeleton[model.hips]));
  skeleton.update();
}

/// Lifts a paw that is out of reach straight up. Pulling it toward the hip could take it into a step.
Vec3 within_reach(Vec3 paw, Vec3 hip, double leg_length, Vec3 down) {
  const double reach = leg_length * (1 + max_stretch) / 2;
  const double spare = reach * reach - length_squared(without(paw - hip, down));
  return paw - down * std::max(dot(paw - hip, down) - std::sqrt(std::max(spare, 0.0)), 0.0);
}

/// IK for a leg of two or three segments. It folds or opens all the joints together, which keeps the leg's
/// animated shape, and then swings the leg to its goal.
class LegSolver {
 public:
  LegSolver(const Skeleton& skeleton, const LegJoints& leg, int end, Vec3 axis, double flex)
      : leg_{leg}, axis_{axis}, flex_{flex} {
    for (std::size_t i = 0; i < leg.segments; ++i) {
      segments_[i] =
          skeleton[i + 1 < leg.segments ? leg.bones[i + 1] : end].position - skeleton[leg.bones[i]].position;
      if (i > 0) {
        const Vec3 upper = without(segments_[i - 1], axis);
        const Vec3 lower = without(segments_[i], axis);
        angles_[i] = atan2_degrees(dot(cross(upper, lower), axis), dot(upper, lower));
      }
    }
  }

  /// Turns the bones above the paw. Returns the turn that the paw has got from them, and where it now is.
  Pose solve(Skeleton& skeleton, Vec3 goal) const {
    constexpr int halvings = 16;
    const Vec3 top = skeleton[leg_.bones[0]].position;
    const double distance = length(goal - top);
    const bool folds = length(span(0)) > distance;
    double open = folds ? 0 : -1;
    double closed = folds ? max_joint_angle / flex_ : 0;
    for (int i = 0; i < halvings; ++i) {
      const double middle = (open + closed) / 2;
      (length(span(middle)) > distance ? open : closed) = middle;
    }
    const Vec3 reach = span(open);
    Quat turn = rotation_between(reach, goal - top);
    const Vec3 place = top + rotate(turn, reach);
    skeleton.turn(leg_.bones[0], turn);
    for (std::size_t i = 1; i < leg_.segments; ++i) {
      const Quat bend = rotation_about(axis_, change(i, open));
      skeleton.turn(leg_.bones[i], bend);
      turn = turn * bend;
    }
    return {place, turn};
  }

 private:
  /// How far a joint turns. An `amount` of -1 straightens it, 0 leaves it, and more folds it.
  [[nodiscard]] double change(std::size_t joint, double amount) const {
    const double bend = leg_.bend[joint];
    const double angle = angles_[joint] * bend;
    return bend * (amount < 0 ? amount * angle
                              : std::min(amount * (std::abs(angle) + flex_), max_joint_angle - angle));
  }

  [[nodiscard]] Vec3 span(double amount) const {
    Vec3 sum = segments_[0];
    double turn = 0;
    for (std::size_t i = 1; i < leg_.segments; ++i) {
      turn += change(i, amount);
      sum += rotate(rotation_about(axis_, turn), segments_[i]);
    }
    return sum;
  }

  const LegJoints& leg_;
  Vec3 axis_;
  double flex_;
  std::array<Vec3, LegJoints::max_segments> segments_{};
  std::array<double, LegJoints::max_segments> angles_{};
};

}  // namespace

void AnimalRig::measure(const Model& model, const Hull& hull, double scale, Skeleton& skeleton) {
  const Quadruped& animal = model.animal;
  skeleton.scale = scale > 0 ? scale : hull.length / (animal.rump - animal.nose);
  skeleton.offset = body_forward * ((animal.rump + animal.nose) / 2 * skeleton.scale);
  const auto in_metres = [&](Vec3 point) { return point * skeleton.scale + skeleton.offset; };
  for (std::size_t pair = 0; pair < 2; ++pair) {
    const Chain& leg = chain_of(model, pair, 1);
    const Vec3 ankle = model.bind[leg.bones.end].position;
    shape_[pair] = {in_metres(model.bind[leg.bones.upper].position), in_metres(ankle),
                    in_metres(ankle + leg.tip), leg.length * skeleton.scale};
  }
}

AnimalPose AnimalRig::read_pose(const Model& model, const Skeleton& skeleton, const ClipPlayer::Choice* clip,
                                const Poser& poser) const {
  const AnimalPose gait = poser.stride.pose(shape_);
  const double longer = clip != nullptr && poser.is_standing() ? clip->stride_scale - 1 : 0;
  AnimalPose pose;
  for (std::size_t leg = 0; leg < 4; ++leg) {
    const std::size_t pair = leg / 2;
    const std::size_t side = leg % 2;
    const Chain& chain = chain_of(model, pair, side);
    Vec3 sole = skeleton.tip_of(chain);
    sole.z += (sole.z - shape_[pair].sole.z) * longer;
    const Target& other = gait[pair].feet[side];
    pose[pair].hips[side] = mix(skeleton[chain.bones.upper].position, gait[pair].hips[side], procedural_);
    pose[pair].feet[side] = {mix(sole, other.position, procedural_),
                             mix(skeleton.turn_of(chain), other.rotation, procedural_)};
    if (clip != nullptr) {
      pose[pair].is_down[side] = procedural_ > 0.5 ? gait[pair].is_down[side] : clip->is_down[leg];
    }
  }
  return pose;
}

void AnimalRig::duck(Stage& stage, const Quadruped& animal, const Pose& root, Skeleton& skeleton) {
  if (animal.neck.empty()) {
    return;
  }
  const Vec3 base = to_world(root, skeleton[animal.neck.front()].position);
  const Vec3 neck = to_world(root, skeleton.place_of(animal.poll).position) - base;
  const double reach = length(neck);
  const Vec3 forward = rotate(root.rotation, body_forward);
  double room = reach;
  for (const double ahead : {0.0, 0.6, 1.2, 1.8}) {
    // Each ray starts well below the top of the hull. One that meets a wall or a floor has found no ceiling.
    const Vec3 from = base + forward * (reach * ahead) - stage.up * (reach / 2);
    const std::optional<Hit> hit = stage.ray(from, stage.up * (reach * 1.5));
    if (hit && hit->fraction > 0 && dot(hit->normal, stage.up) < 0) {
      room = std::min(room, dot(hit->point - base, stage.up) - reach * duck_margin);
    }
  }
  const auto elevation = [reach](double height) {
    return acos_degrees(-std::clamp(height / reach, -1.0, 1.0));
  };
  const double excess = reach > 0 ? std::max(elevation(dot(neck, stage.up)) - elevation(room), 0.0) : 0;
  ducking_ = mix(ducking_, excess, stage.share(duck_rate));
  skeleton.turn(animal.neck.front(), pitched(ducking_));
}

void AnimalRig::fit(Stage& stage, const Model& model, const ClipPlayer::Choice* clip, bool is_cut,
                    Poser& poser, Skeleton& skeleton) {
  const bool lacks_clip = clip != nullptr && (!clip->family || clip->is_stand_in);
  procedural_ = mix(procedural_, lacks_clip ? 1 : 0, is_cut ? 1 : stage.share(stand_in_rate));
  skeleton.update();
  const AnimalPose pose = read_pose(model, skeleton, clip, poser);
  const bool shows_stance = clip == nullptr || clip->family == ClipRole::crouch_idle;
  Girdles wanted = poser.place_animal(stage, shape_, pose, shows_stance);
  BodyPose& out = poser.out;
  const auto limb_of = [&out](std::size_t leg) -> Limb& { return (leg < 2 ? out.feet : out.hands)[leg % 2]; };
  std::array<Pose, 4> paws;
  for (std::size_t leg = 0; leg < 4; ++leg) {
    const Quat turn = inverse(out.root.rotation) * limb_of(leg).rotation;
    const Vec3 tip = rotate(turn, chain_of(model, leg / 2, leg % 2).tip * skeleton.scale);
    paws[leg] = {to_local(out.root, limb_of(leg).position) - tip, turn};
    wanted[leg / 2][leg % 2] = to_local(out.root, wanted[leg / 2][leg % 2]);
  }

  bend_trunk(model.animal, poser.placer, skeleton);
  // The spine does not stretch, so a girdle may miss its place. It then comes down until its feet reach.
  constexpr int max_passes = 3;
  const Vec3 down = rotate(inverse(out.root.rotation), -stage.up);
  bool is_short = true;
  for (int pass = 0; pass < max_passes && is_short; ++pass) {
    move_trunk(model, wanted, skeleton);
    is_short = false;
    for (std::size_t leg = 0; leg < 4; ++leg) {
      const Chain& chain = chain_of(model, leg / 2, leg % 2);
      const double reach = chain.length * skeleton.scale;
      const double excess =
          length(paws[leg].position - skeleton[chain.bones.upper].position) - reach * max_stretch;
      if (limb_of(leg).planted && excess > reach * leg_reach_tolerance / 2) {
        is_short = true;
        for (Vec3& hip : wanted[leg / 2]) {
          hip += down * excess;
        }
      }
    }
  }

  duck(stage, model.animal, out.root, skeleton);

  const Girdles girdles = girdles_of(model, skeleton);
  for (std::size_t leg = 0; leg < 4; ++leg) {
    const std::size_t pair = leg / 2;
    const Chain& chain = chain_of(model, pair, leg % 2);
    const double lift = ramp(pose[pair].feet[leg % 2].position.y, 0, shape_[pair].length * lifted_level);
    const LegSolver solver{skeleton, model.animal.legs[pair][leg % 2], chain.bones.end,
                           normalized(girdles[pair][1] - girdles[pair][0]),
                           mix(loaded_flex, lifted_flex, lift)};
    const Pose reached = solver.solve(
        skeleton, within_reach(paws[leg].position, girdles[pair][leg % 2], shape_[pair].length, down));
    skeleton.set_rotation(chain.bones.end, inverse(reached.rotation) * paws[leg].rotation * chain.neutral);
    const Vec3 miss = reached.position - paws[leg].position;
    Limb& limb = limb_of(leg);
    limb.planted = limb.planted && length(miss) <= shape_[pair].length * leg_reach_tolerance;
    limb.position += rotate(out.root.rotation, miss);
  }
  out.pelvis.position = to_world(out.root, mix(girdles[0][0], girdles[0][1], 0.5));
  out.chest.position = to_world(out.root, mix(girdles[1][0], girdles[1][1], 0.5));
}

}  // namespace surefoot::presentation
