#include "presentation/animal/quadruped.hpp"

#include "presentation/model.hpp"

namespace surefoot::presentation {
namespace {

// These are fractions of the model's height.
/// A bone that is nearer to the middle than this belongs to the trunk.
constexpr double trunk_width = 0.01;
/// A leg ends below the first level, and starts above the second.
constexpr double max_toe_level = 0.15;
constexpr double min_girdle_level = 0.2;

/// The paw is the part of a leg that is below this fraction of the leg's height.
constexpr double paw_level = 0.22;
/// A bone at the top of a leg is a shoulder blade or a pelvis if it drops less than this for each metre.
constexpr double min_leg_slope = 0.8;
/// A joint that is straighter than the first angle is a twist bone's. One that is straighter than the second
/// does not show which way it bends (degrees).
constexpr double twist_bone_angle = 1;
constexpr double clear_bend_angle = 8;
/// The rump is this far behind the hips, as a fraction of their height.
constexpr double rump_depth = 0.25;

class QuadrupedFinder {
 public:
  explicit QuadrupedFinder(Model& model) : model_{model} {}

  std::optional<Quadruped> find() {
    std::array<std::array<std::vector<int>, 2>, 2> legs;
    for (std::size_t side = 0; side < 2; ++side) {
      if (!find_legs(side, legs[0][side], legs[1][side])) {
        return std::nullopt;
      }
    }
    const std::array branches{model_.common_ancestor(legs[0][0].front(), legs[0][1].front()),
                              model_.common_ancestor(legs[1][0].front(), legs[1][1].front())};
    const int hips = model_.common_ancestor(branches[0], branches[1]);
    Quadruped animal;
    std::array<std::array<Chain, 2>, 2> chains;
    for (std::size_t leg = 0; leg < 4; ++leg) {
      const std::size_t pair = leg / 2;
      if (hips == no_bone || branches[pair] == no_bone ||
          !measure_leg(legs[pair][leg % 2], pair, animal.legs[pair][leg % 2], chains[pair][leg % 2])) {
        return std::nullopt;
      }
    }
    model_.hips = hips;
    model_.legs = chains[0];
    model_.arms = chains[1];
    animal.spine = {path(hips, branches[0]), path(hips, branches[1])};
    const int nose = furthest(hips, body_forward);
    const Vec3 hip = at(chains[0][0].bones.upper);
    animal.nose = at(nose).z;
    animal.rump = hip.z + hip.y * rump_depth;
    animal.neck = trunk_part(path(branches[1], nose));
    animal.poll = furthest(animal.neck.empty() ? branches[1] : animal.neck.front(), body_up);
    animal.tail = trunk_part(path(branches[0], furthest(hips, -body_forward)));
    return animal;
  }

 private:
  [[nodiscard]] Vec3 at(int bone) const { return model_.bind[bone].position; }
  [[nodiscard]] bool is_on_side(int bone, std::size_t side) const {
    return bone != no_bone && at(bone).x * side_sign(side) > model_.height * trunk_width;
  }

  /// The bones from below `from` down to `to`. It is empty if `to` is not below `from`.
  [[nodiscard]] std::vector<int> path(int from, int to) const {
    std::vector<int> bones;
    for (; to != from && model_.descends(to, from); to = model_.parents[to]) {
      bones.insert(bones.begin(), to);
    }
    return bones;
  }

  /// The start of a path, as far as it stays in the middle, and without its last bone.
  [[nodiscard]] std::vector<int> trunk_part(std::vector<int> bones) const {
    const auto is_aside = [this](int bone) { return is_on_side(bone, 0) || is_on_side(bone, 1); };
    bones.erase(std::find_if(bones.begin(), bones.end() - (bones.empty() ? 0 : 1), is_aside), bones.end());
    return bones;
  }

  [[nodiscard]] int furthest(int root, Vec3 direction) const {
    int best = root;
    for (int bone = 0; bone < std::ssize(model_.bind); ++bone) {
      best = model_.descends(bone, root) && dot(at(bone) - at(best), direction) > 0 ? bone : best;
    }
    return best;
  }

  /// A leg is a run of bones on one side that leads from the body down to the floor. So a control bone that
  /// lies on the floor is no leg.
  bool find_legs(std::size_t side, std::vector<int>& hind, std::vector<int>& front) const {
    std::vector<std::vector<int>> runs;
    for (int toe = 0; toe < std::ssize(model_.bind); ++toe) {
      std::vector<int> run;
      for (int bone = toe; is_on_side(bone, side); bone = model_.parents[bone]) {
        run.insert(run.begin(), bone);
      }
      if (run.size() >= 3 && at(toe).y < model_.height * max_toe_level &&
          at(run.front()).y > model_.height * min_girdle_level) {
        runs.push_back(run);
      }
    }
    for (const std::vector<int>& run : runs) {
      const auto replaces = [&](const std::vector<int>& best, double sign) {
        return best.empty() || (run.front() == best.front() ? run.size() > best.size()
                                                            : (at(run[1]).z - at(best[1]).z) * sign > 0);
      };
      hind = replaces(hind, 1) ? run : hind;
      front = replaces(front, -1) ? run : front;
    }
    return !runs.empty() && at(hind.back()).z - at(front.back()).z > at(hind.front()).y / 3;
  }

  /// The angle of a joint about the body's right. It is positive if the joint sticks out backward.
  [[nodiscard]] double angle_at(int above, int joint, int below) const {
    const Vec3 upper = without(at(joint) - at(above), body_right);
    const Vec3 lower = without(at(below) - at(joint), body_right);
    return atan2_degrees(cross(upper, lower).x, dot(upper, lower));
  }

  bool measure_leg(const std::vector<int>& run, std::size_t pair, LegJoints& leg, Chain& chain) const {
    const auto paw = std::find_if(run.begin(), run.end() - 1,
                                  [&](int bone) { return at(bone).y < at(run.front()).y * paw_level; });
    std::vector<int> joints{run.begin(), paw + 1};
    for (std::size_t i = 1; i + 1 < joints.size() && joints.size() > 3;) {
      const bool is_twist = std::abs(angle_at(joints[i - 1], joints[i], joints[i + 1])) < twist_bone_angle;
      is_twist ? static_cast<void>(joints.erase(joints.begin() + static_cast<std::ptrdiff_t>(i)))
               : static_cast<void>(++i);
    }
    const auto is_flat = [](Vec3 bone) { return -bone.y < min_leg_slope * length(without(bone, body_up)); };
    while (joints.size() > LegJoints::max_segments + 1 ||
           (joints.size() > 3 && is_flat(at(joints[1]) - at(joints[0])))) {
      joints.erase(joints.begin());
    }
    if (joints.size() < 3) {
      return false;
    }
    leg.segments = joints.size() - 1;
    // A leg is a zigzag. Its lowest joint is a hock, which sticks out backward, or a front knee.
    leg.bend[0] = (pair == 0) == (leg.segments % 2 == 1) ? 1 : -1;
    chain = {.bones = {joints.front(), joints[1], *paw}, .neutral = model_.bind[*paw].rotation};
    for (std::size_t i = 0; i < leg.segments; ++i) {
      leg.bones[i] = joints[i];
      chain.length += length(at(joints[i + 1]) - at(joints[i]));
      if (i > 0) {
        const double angle = angle_at(joints[i - 1], joints[i], joints[i + 1]);
        leg.bend[i] = std::abs(angle) > clear_bend_angle ? std::copysign(1.0, angle) : -leg.bend[i - 1];
      }
    }
    const Vec3 under = mix(at(*paw), at(run.back()), 0.6);
    chain.tip = Vec3{under.x, std::min(at(run.back()).y, 0.0), under.z} - at(*paw);
    return chain.length > 0;
  }

  Model& model_;
};

}  // namespace

std::optional<Quadruped> measure_quadruped(Model& model) { return QuadrupedFinder{model}.find(); }

}  // namespace surefoot::presentation
