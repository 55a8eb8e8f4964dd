#include "presentation/clearance.hpp"

namespace surefoot::presentation {
namespace {

/// The head's radius, as a fraction of the distance from the shoulders to its centre.
constexpr double head_share = 0.6;
/// From the middle of the palm to the fingertips, as a fraction of the arm.
constexpr double finger_share = 0.15;
/// The knee's radius, as a fraction of the leg.
constexpr double knee_share = 0.08;
constexpr double return_rate = 8;

/// The point of the hull's axis that is nearest to a place, if a sphere there does not lie in the hull.
std::optional<Vec3> axis_beside(const Stage& stage, Vec3 place, double radius) {
  const double hull_radius = std::min(stage.character.hull().radius, stage.height / 2);
  const double half_axis = stage.height / 2 - hull_radius;
  const Vec3 nearest =
      stage.centre() + stage.up * std::clamp(dot(place - stage.centre(), stage.up), -half_axis, half_axis);
  return length(place - nearest) + radius > hull_radius ? std::optional{nearest} : std::nullopt;
}

/// The move, in the body's axes, that takes the end of a ray or a sweep back to the surface that it hit.
Vec3 way_back(const Stage& stage, const std::optional<Hit>& hit, Vec3 move) {
  return hit ? rotate(inverse(stage.root.rotation),
                      hit->normal * (-dot(move, hit->normal) * (1 - hit->fraction)))
             : Vec3{};
}

/// The move that brings a point to the hull's side of the first solid between them.
Vec3 way_out(Stage& stage, Vec3 point) {
  const Vec3 place = to_world(stage.root, point);
  const std::optional<Vec3> from = axis_beside(stage, place, 0);
  return from ? way_back(stage, stage.ray(*from, place - *from), place - *from) : Vec3{};
}

}  // namespace

void Clearance::relax(const Stage& stage) {
  const double left = decay(return_rate * stage.dt);
  // A smaller push cannot be seen, and would cost a limb its IK (m).
  constexpr double no_push = 1e-4;
  for (Vec3* push : {&head_, &hands_.front(), &hands_.back(), &feet_.front(), &feet_.back()}) {
    *push = length_squared(*push) > no_push * no_push ? *push * left : Vec3{};
  }
}

Vec3 Clearance::head(Stage& stage, const Proportions& figure, Vec3 centre) {
  const double radius = std::min(figure.neck * head_share, stage.character.hull().radius * 0.9);
  // A second pass finds the other wall of a corner.
  for (int pass = 0; pass < 2; ++pass) {
    const Vec3 place = to_world(stage.root, centre + head_);
    const Vec3 move = place - stage.centre();
    const std::optional<Hit> hit =
        axis_beside(stage, place, radius) ? stage.sweep_sphere(stage.centre(), radius, move) : std::nullopt;
    if (!hit) {
      break;
    }
    head_ += way_back(stage, hit, move);
  }
  return head_;
}

Vec3 Clearance::hand(Stage& stage, const Proportions& figure, std::size_t side, const Target& hand) {
  const Vec3 fingertips = hand.position + rotate(hand.rotation, body_forward) * (figure.arm * finger_share);
  return hands_[side] += way_out(stage, fingertips + hands_[side]);
}

Vec3 Clearance::foot(Stage& stage, const Proportions& figure, std::size_t side, const Target& foot,
                     const std::optional<Vec3>& knee) {
  Vec3& push = feet_[side];
  if (knee) {
    // A knee moves half as far as its foot.
    const Vec3 cap = *knee + normalized(without(*knee, body_up)) * (figure.leg * knee_share);
    push += without(way_out(stage, cap + push / 2), body_up) * 2;
  }
  for (const double ahead : {-heel_length(figure), toe_length(figure)}) {
    push += way_out(stage, foot.position + rotate(foot.rotation, body_forward) * ahead + push);
  }
  return push = limited(push, figure.leg);
}

Vec3 free_toes(Stage& stage, const Proportions& figure, Vec3 ankle, Vec3 ball, Vec3 along) {
  const double toes = toe_length(figure);
  const Vec3 move = rotate(stage.root.rotation, ball + along * toes - ankle);
  const Vec3 out = way_back(stage, stage.ray(to_world(stage.root, ankle), move), move);
  if (out == Vec3{}) {
    return along;
  }
  const Vec3 normal = normalized(out);
  // Toes bend until they lie along the surface, and no further.
  const double rise = std::clamp(dot(along + out / toes, normal), -1.0, std::max(dot(along, normal), 0.0));
  return normal * rise + normalized(without(along, normal)) * std::sqrt(std::max(1 - rise * rise, 0.0));
}

}  // namespace surefoot::presentation
