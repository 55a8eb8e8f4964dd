#include "presentation/model.hpp"

#include <string>

#include "surefoot/presentation/ik.hpp"

namespace surefoot::presentation {
namespace {

// The usual proportions of a human, for what a skeleton does not show.
/// The heights of the head's joint, and of its centre above that, as fractions of the whole height.
constexpr double head_joint_level = 0.865;
constexpr double head_centre_level = 0.055;
/// From the wrist to the middle of the palm, and from there to its skin, as fractions of the arm.
constexpr double palm_length = 0.16;
constexpr double palm_thickness = 0.035;
/// An ankle that is higher than this fraction of the leg shows that the model's origin is not on the floor.
constexpr double max_ankle_level = 0.3;
/// A humanoid's head is within 35 degrees of straight above its feet.
constexpr double min_upright_cosine = 0.82;

Error bad_bone(const Bone& bone, const std::string& problem) {
  return {"the bone '" + bone.name + "' " + problem};
}

/// The bones, with each after its parent.
Result<std::vector<int>> parents_first(std::span<const Bone> bones) {
  const int count = static_cast<int>(bones.size());
  for (const Bone& bone : bones) {
    if (bone.parent < no_bone || bone.parent >= count) {
      return bad_bone(bone, "has a parent that is not in the list");
    }
    if (!is_finite_pose(bone.rest) || !is_finite(bone.scale) || bone.scale <= 0) {
      return bad_bone(bone, "needs a finite transform, and a scale above 0");
    }
  }
  std::vector<int> order;
  const auto add_children = [&](int parent) {
    for (int bone = 0; bone < count; ++bone) {
      if (bones[bone].parent == parent) {
        order.push_back(bone);
      }
    }
  };
  add_children(no_bone);
  for (std::size_t next = 0; next < order.size();) {
    add_children(order[next++]);
  }
  if (order.size() < bones.size()) {
    return Error{"a bone is its own ancestor"};
  }
  return order;
}

class Measurer {
 public:
  explicit Measurer(Model& model) : model_{model}, map_{model.humanoid} {}

  /// The map without the bones that cannot serve: those that do not exist or do not continue their limb, and
  /// a head that is not above the feet.
  [[nodiscard]] Humanoid sound_bones() const {
    const auto exists = [&](int bone) { return bone >= 0 && bone < std::ssize(model_.parents); };
    const auto keep_if_after = [&](int& bone, int from) {
      const bool follows =
          exists(bone) && (!exists(from) || (model_.descends(bone, from) && at(bone) != at(from)));
      bone = follows ? bone : no_bone;
    };
    Humanoid sound = map_;
    keep_if_after(sound.head, no_bone);
    for (std::size_t side = 0; side < 2; ++side) {
      for (LimbBones* limb : {&sound.arms[side], &sound.legs[side]}) {
        if (!exists(limb->upper) ||
            (exists(sound.head) && model_.common_ancestor(limb->upper, sound.head) == no_bone)) {
          limb->upper = no_bone;
        }
        keep_if_after(limb->lower, limb->upper);
        keep_if_after(limb->end, limb->lower);
      }
      keep_if_after(sound.toes[side], sound.legs[side].end);
    }
    if (sound.missing() == nullptr) {
      const Vec3 feet = mix(at(sound.legs[0].end), at(sound.legs[1].end), 0.5);
      sound.head = normalized(at(sound.head) - feet).y > min_upright_cosine ? sound.head : no_bone;
    }
    return sound;
  }

  void measure_humanoid() {
    const Vec3 right = at(map_.legs[1].upper) - at(map_.legs[0].upper);
    move_origin({{}, inverse(look_rotation(cross(body_up, right), body_up))});
    const double leg = span_of(map_.legs[0]);
    const double ankle = at(map_.legs[0].end).y;
    const Proportions usual;
    const bool stands_on_origin = ankle > 0 && ankle < leg * max_ankle_level;
    move_origin({body_up * (stands_on_origin ? 0 : leg * usual.ankle_height / usual.leg - ankle), {}});

    model_.hips =
        model_.common_ancestor(model_.common_ancestor(map_.legs[0].upper, map_.legs[1].upper), map_.head);
    for (int bone = model_.common_ancestor(map_.arms[0].upper, map_.arms[1].upper);
         bone != model_.hips && model_.descends(bone, model_.hips); bone = model_.parents[bone]) {
      model_.spine.insert(model_.spine.begin(), bone);
    }
    for (std::size_t side = 0; side < 2; ++side) {
      measure_leg(side);
      measure_arm(side);
    }
    model_.height = at(map_.head).y / head_joint_level;
    const Vec3 to_centre = body_up * (model_.height * head_centre_level);
    model_.head_offset = rotate(inverse(model_.bind[map_.head].rotation), to_centre);
    const double shoulders = at(map_.arms[0].upper).y;
    model_.figure = {leg,
                     -model_.legs[0].tip.y,
                     -model_.legs[0].tip.z,
                     shoulders - at(map_.legs[0].upper).y,
                     at(map_.head).y + to_centre.y - shoulders,
                     model_.arms[0].length * (1 + palm_length * 0.8),
                     length(right),
                     length(at(map_.arms[1].upper) - at(map_.arms[0].upper))};
  }

  void measure_other() {
    move_origin({{}, rotation_about(body_up, 180)});
    // A foot is the lowest bone that is off the middle, which leaves out a root on the floor.
    int foot = 0;
    double lowest = 0;
    for (const Pose& place : model_.bind) {
      model_.height = std::max(model_.height, place.position.y);
    }
    for (int bone = 0; bone < std::ssize(model_.bind); ++bone) {
      const bool is_aside = std::abs(at(bone).x) > model_.height / 100;
      if (const double level = at(bone).y + (is_aside ? 0 : model_.height); bone == 0 || level < lowest) {
        foot = bone;
        lowest = level;
      }
    }
    model_.legs[0] = model_.legs[1] = {.bones = {.end = foot}};
    model_.figure.leg = model_.height / 2;
  }

 private:
  [[nodiscard]] Vec3 at(int bone) const { return model_.bind[bone].position; }
  [[nodiscard]] double span_of(const LimbBones& limb) const {
    return length(at(limb.lower) - at(limb.upper)) + length(at(limb.end) - at(limb.lower));
  }

  void move_origin(const Pose& by) {
    model_.origin = compose(by, model_.origin);
    for (Pose& place : model_.bind) {
      place = compose(by, place);
    }
  }

  [[nodiscard]] Chain chain_of(const LimbBones& limb, Vec3 pole) const {
    const Vec3 hinge = normalized(cross(at(limb.end) - at(limb.upper), pole));
    return {limb,
            rotate(inverse(model_.bind[limb.upper].rotation), hinge),
            model_.bind[limb.end].rotation,
            {},
            span_of(limb)};
  }

  void measure_leg(std::size_t side) {
    Chain& leg = model_.legs[side] = chain_of(map_.legs[side], body_forward);
    const Vec3 ankle = at(leg.bones.end);
    const Proportions usual;
    const Vec3 ball = map_.toes[side] != no_bone
                          ? at(map_.toes[side])
                          : ankle + body_forward * (leg.length * usual.foot / usual.leg);
    leg.tip = without(ball, body_up) - ankle;
  }

  /// In a T-pose or an A-pose the palms face down, and the fingers continue the forearm.
  void measure_arm(std::size_t side) {
    Chain& arm = model_.arms[side] = chain_of(map_.arms[side], -body_forward);
    const Vec3 fingers = at(arm.bones.end) - at(arm.bones.lower);
    arm.neutral = inverse(look_rotation(fingers, {side_sign(side), 1, 0})) * arm.neutral;
    arm.tip = Vec3{0, -palm_thickness, -palm_length} * arm.length;
  }

  Model& model_;
  const Humanoid& map_;
};

}  // namespace

bool is_finite_pose(const Pose& pose) {
  return is_finite(pose.position) && is_finite(dot(pose.rotation, pose.rotation));
}

bool Model::descends(int bone, int from) const {
  while (bone != no_bone && bone != from) {
    bone = parents[bone];
  }
  return bone != no_bone;
}

int Model::common_ancestor(int first, int second) const {
  while (first != no_bone && !descends(second, first)) {
    first = parents[first];
  }
  return first;
}

Result<Model> Model::make(std::span<const Bone> bones, const std::optional<Humanoid>& chosen) {
  if (bones.empty() || bones.size() > Rig::max_bones) {
    return Error{"a rig needs from 1 to " + std::to_string(Rig::max_bones) + " bones, not " +
                 std::to_string(bones.size())};
  }
  const Result<std::vector<int>> order = parents_first(bones);
  if (!order) {
    return order.error();
  }
  Model model;
  for (const Bone& bone : bones) {
    model.parents.push_back(bone.parent);
    model.rest.push_back({bone.rest.position, unit(bone.rest.rotation)});
  }
  model.units.assign(bones.size(), 1);
  model.bind = model.rest;
  for (const int bone : *order) {
    if (const int parent = model.parents[bone]; parent != no_bone) {
      model.units[bone] = model.units[parent] * bones[parent].scale;
      model.bind[bone] = compose(model.bind[parent],
                                 {model.rest[bone].position * model.units[bone], model.rest[bone].rotation});
    }
  }

  model.humanoid = chosen ? *chosen : find_humanoid(bones);
  const Humanoid& map = model.humanoid;
  Measurer measurer{model};
  const Humanoid sound = measurer.sound_bones();
  model.is_humanoid = sound.missing() == nullptr && (!chosen || sound.toes == chosen->toes);
  std::vector<int> ends;
  if (model.is_humanoid) {
    model.humanoid = sound;
    measurer.measure_humanoid();
    ends = {map.head,        map.arms[0].end, map.arms[1].end, map.legs[0].end,
            map.legs[1].end, map.toes[0],     map.toes[1]};
  } else if (chosen) {
    return Error{map.missing() != nullptr ? std::string{"the humanoid has no "} + map.missing()
                                          : "each bone of a humanoid's limb must descend from the one before "
                                            "it, and the figure must stand upright"};
  } else {
    model.humanoid = sound;
    measurer.measure_other();
    ends = {model.legs[0].bones.end};
    if (const std::optional<Quadruped> animal = measure_quadruped(model)) {
      model.animal = *animal;
      model.is_quadruped = true;
      ends = {model.legs[0].bones.end, model.legs[1].bones.end, model.arms[0].bones.end,
              model.arms[1].bones.end};
      ends.insert(ends.end(), animal->neck.begin(), animal->neck.end());
      ends.insert(ends.end(), animal->tail.begin(), animal->tail.end());
    }
  }
  for (const int bone : *order) {
    if (std::any_of(ends.begin(), ends.end(), [&](int end) { return model.descends(end, bone); })) {
      model.key_bones.push_back(bone);
    }
    if (model.descends(model.spine.empty() ? model.hips : model.spine.back(), bone)) {
      model.trunk_bones.push_back(bone);
    }
  }
  return model;
}

void Skeleton::update(std::span<const int> bones) {
  const Pose top = origin();
  for (const int bone : bones) {
    const int parent = model_->parents[bone];
    placed_[bone] = compose(parent == no_bone ? top : placed_[parent], in_metres(bone));
  }
}

Pose Skeleton::place_of(int bone) const {
  Pose place;
  for (; bone != no_bone; bone = model_->parents[bone]) {
    place = compose(in_metres(bone), place);
  }
  return compose(origin(), place);
}

void Skeleton::set_rotation(int bone, const Quat& rotation) {
  local[bone].rotation = unit(inverse(parent_of(bone).rotation) * rotation);
}

void Skeleton::set_place(int bone, const Pose& place) {
  local[bone].position = to_local(parent_of(bone), place.position) / (model_->units[bone] * scale);
  set_rotation(bone, place.rotation);
}

void Skeleton::shift(Vec3 by) {
  const int hips = model_->hips;
  local[hips].position += rotate(inverse(parent_of(hips).rotation), by) / (model_->units[hips] * scale);
  // Every key bone descends from the hips or is one of their ancestors, so the first kind comes last.
  const std::vector<int>& keys = model_->key_bones;
  for (auto bone = std::find(keys.begin(), keys.end(), hips); bone != keys.end(); ++bone) {
    placed_[*bone].position += by;
  }
}

Vec3 Skeleton::head_centre() const {
  return to_world(placed_[model_->humanoid.head], model_->head_offset * scale);
}

void Skeleton::reach(const Chain& chain, const Target& target) {
  const auto [upper, lower, end] = chain.bones;
  const Vec3 goal = target.position - rotate(target.rotation, chain.tip * scale);
  const TwoBoneSolution solved =
      solve_two_bones({placed_[upper].position, placed_[lower].position, placed_[end].position,
                       rotate(placed_[upper].rotation, chain.hinge)},
                      goal, target.pole);
  // A bone's parent may be a twist bone, which turns with the bone of the limb above it.
  turn(upper, solved.upper_turn);
  turn(lower, inverse(solved.upper_turn) * solved.lower_turn);
  const Quat rotation = target.rotation * chain.neutral;
  set_rotation(end, inverse(solved.lower_turn) * rotation);
  placed_[end] = {solved.end, rotation};
}

}  // namespace surefoot::presentation
