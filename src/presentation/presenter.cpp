#include "surefoot/presentation/presenter.hpp"

#include "presentation/poser.hpp"

namespace surefoot::presentation {
namespace {

/// The head's radius, as a fraction of the distance from the shoulders to its centre.
constexpr double head_share = 0.6;
constexpr double head_return_rate = 8;
/// The knees give way after a landing. The dip is deepest after this time (s), and is this deep for each m/s.
constexpr double dip_time = 0.08;
constexpr double dip_per_speed = 0.02;
constexpr double max_dip_share = 0.3;

/// Whether a sphere, at an offset from the hull's centre, lies in the hull and so needs no test.
bool is_in_hull(const Stage& stage, Vec3 offset, double radius) {
  const double hull_radius = std::min(stage.character.hull().radius, stage.height / 2);
  const double half_axis = stage.height / 2 - hull_radius;
  const Vec3 nearest = stage.up * std::clamp(dot(offset, stage.up), -half_axis, half_axis);
  return length(offset - nearest) + radius <= hull_radius;
}

bool is_usable(const Proportions& figure) {
  const std::array sizes{figure.leg,  figure.ankle_height, figure.foot,      figure.torso,
                         figure.neck, figure.arm,          figure.hip_width, figure.shoulder_width};
  return figure.leg > 0 && figure.arm > 0 &&
         std::all_of(sizes.begin(), sizes.end(), [](double size) { return is_finite(size) && size >= 0; });
}

bool is_usable(const AnimatedLegs& legs) {
  return std::all_of(legs.begin(), legs.end(), [](const AnimatedLeg& leg) {
    return is_finite(leg.hip) && is_finite(leg.ankle) && is_finite(leg.sole);
  });
}

}  // namespace

Proportions scaled(Proportions figure, double factor) {
  for (double* size : {&figure.leg, &figure.ankle_height, &figure.foot, &figure.torso, &figure.neck,
                       &figure.arm, &figure.hip_width, &figure.shoulder_width}) {
    *size *= factor;
  }
  return figure;
}

bool Poser::begin(Stage& stage, const Proportions& figure) {
  const Presentation& shown = stage.character.state().presentation;
  const bool is_cut = !started_ || teleports_ != teleport_count(stage.character);
  if (is_cut) {
    *this = {};
    started_ = true;
    teleports_ = teleport_count(stage.character);
  }
  landing_age_ += stage.dt;
  if (!is_cut && shown.landings != landings_) {
    landing_speed_ = shown.landing_speed;
    landing_age_ = 0;
  }
  landings_ = shown.landings;

  out.root = stage.root;
  out.description = describer_.update(stage);
  out.feet = out.hands = {};
  procedural_.advance(stage, out.description);
  is_standing_ = is_on_foot(stage, out.description);
  holding_ = holds_.update(stage, figure, out.description, out);
  return is_cut;
}

Posture Poser::posture(const Stage& stage, const Proportions& figure) const {
  return holding_ ? *holding_ : procedural_.posture(stage, figure, out.description);
}

Vec3 Poser::clear_head(Stage& stage, const Proportions& figure, Vec3 head) {
  const double age = landing_age_ / dip_time;
  const double depth = std::min(landing_speed_ * dip_per_speed, figure.leg * max_dip_share);
  // This curve peaks at 1 when the age is 1.
  const Vec3 dip = body_up * (is_standing_ && age < 12 ? -depth * age * decay(age) / decay(1) : 0);

  head_shift_ *= decay(head_return_rate * stage.dt);
  const double radius = std::min(figure.neck * head_share, stage.character.hull().radius * 0.9);
  const Vec3 from = stage.centre();
  // A second pass finds the other wall of a corner.
  for (int pass = 0; pass < 2; ++pass) {
    const Vec3 move = to_world(stage.root, head + dip + head_shift_) - from;
    if (is_in_hull(stage, move, radius)) {
      break;
    }
    const std::optional<Hit> hit = stage.sweep_sphere(from, radius, move);
    if (!hit) {
      break;
    }
    const double inside = -dot(move, hit->normal) * (1 - hit->fraction);
    head_shift_ += rotate(inverse(stage.root.rotation), hit->normal * inside);
  }
  return dip + head_shift_;
}

double Poser::place_feet(Stage& stage, const Proportions& figure, const AnimatedLegs& legs) {
  return is_standing_ ? feet_.place(stage, figure, out.description.velocity, legs, out.feet)
                      : feet_.release(stage);
}

struct Presenter::Contents {
  std::optional<Proportions> proportions;
  Poser poser{};
};

Presenter::Presenter(const std::optional<Proportions>& proportions)
    : contents_{std::make_unique<Contents>(
          Contents{proportions && is_usable(*proportions) ? proportions : std::nullopt})} {}
Presenter::Presenter(Presenter&& other) noexcept = default;
Presenter& Presenter::operator=(Presenter&& other) noexcept = default;
Presenter::~Presenter() = default;

const BodyPose& Presenter::pose() const { return contents_->poser.out; }
void Presenter::cut() { contents_->poser.cut(); }

const BodyPose& Presenter::update(const Character& character, const GeometrySource& world, const Frame& frame,
                                  const AnimatedLegs* legs) {
  Stage stage{character, world, frame};
  const Proportions figure = contents_->proportions.value_or(scaled({}, stage.size));
  Poser& poser = contents_->poser;
  BodyPose& out = poser.out;
  poser.begin(stage, figure);
  const Posture posture = poser.posture(stage, figure);
  Vec3 shift = poser.clear_head(stage, figure, posture.head_centre(figure));

  const bool is_animated = legs != nullptr && is_usable(*legs);
  AnimatedLegs animated;
  for (std::size_t side = 0; side < 2; ++side) {
    const Target& foot = posture.feet[side];
    const Vec3 ankle = foot.position + rotate(foot.rotation, {0, figure.ankle_height, figure.foot});
    animated[side] =
        is_animated ? (*legs)[side]
                    : AnimatedLeg{posture.hip(figure, side), ankle, foot.position, posture.is_down[side]};
    animated[side].hip += shift;
  }
  shift.y -= poser.place_feet(stage, figure, animated);

  const auto follow_body = [&](const Target& target, Limb& limb) {
    if (limb.weight == 0) {
      limb.position = to_world(stage.root, target.position + shift);
      limb.rotation = stage.root.rotation * target.rotation;
    }
  };
  for (std::size_t side = 0; side < 2; ++side) {
    if (poser.is_standing() && !is_animated) {
      out.feet[side].rotation = out.feet[side].rotation * posture.feet[side].rotation;
    }
    follow_body(posture.feet[side], out.feet[side]);
    follow_body(posture.hands[side], out.hands[side]);
  }
  out.pelvis = compose(stage.root,
                       {posture.pelvis.position + shift, lean_of(out.description) * posture.pelvis.rotation});
  out.pelvis_offset = rotate(stage.root.rotation, shift);
  return out;
}

}  // namespace surefoot::presentation
