#include "surefoot/presentation/presenter.hpp"

#include "character/compiled.hpp"
#include "presentation/poser.hpp"

namespace surefoot::presentation {
namespace {

/// The knees give way after a landing. The dip is deepest after this time (s), and is this deep for each m/s.
constexpr double dip_time = 0.08;
constexpr double dip_per_speed = 0.02;
constexpr double max_dip_share = 0.3;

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

/// An animal that fills a long body's hull.
Proportions animal_for(const Character& character) {
  const Hull& hull = character.view().settings().motor.hull;
  return {.leg = hull.height * 0.56,
          .ankle_height = hull.height * 0.06,
          .foot = hull.height * 0.02,
          .torso = (character.hull().length - 2 * hull.radius) * 0.8,
          .arm = hull.height * 0.56,
          .hip_width = hull.radius * 0.9,
          .shoulder_width = hull.radius * 0.9};
}

AnimalShape shape_of(const Proportions& figure) {
  // An animal stands with its legs a little bent.
  constexpr double standing_share = 0.95;
  const auto pair = [&](double leg, double width, double station) {
    const Vec3 ankle{width / 2, figure.ankle_height, station};
    return PairShape{
        ankle + body_up * (leg * standing_share), ankle, {width / 2, 0, station - figure.foot}, leg};
  };
  return {pair(figure.leg, figure.hip_width, figure.torso / 2),
          pair(figure.arm, figure.shoulder_width, -figure.torso / 2)};
}

/// The hull gets on and off a mount at once, and the model follows it.
std::optional<Vec3> root_of_a_rider(const Character& character) {
  const bool is_moved_by_hold = character.view().held() && character.seat() == no_collider;
  return character.blueprint().compiled().rides != 0 && !is_moved_by_hold ? character.marks().root
                                                                          : std::nullopt;
}

}  // namespace

Proportions scaled(Proportions figure, double factor) {
  for (double* size : {&figure.leg, &figure.ankle_height, &figure.foot, &figure.torso, &figure.neck,
                       &figure.arm, &figure.hip_width, &figure.shoulder_width}) {
    *size *= factor;
  }
  return figure;
}

bool Poser::describe(Stage& stage) {
  const Presentation& shown = stage.character.state().presentation;
  detail::LastShown last = last_;
  const bool is_cut = stage.is_cut(last);
  if (is_cut) {
    *this = {};
  }
  last_ = last;
  stage.root.rotation = stage.root.rotation * turn_lag_.follow(stage.root.rotation, stage.dt);
  if (const std::optional<Vec3> root = root_of_a_rider(stage.character)) {
    stage.root.position += *root - stage.character.position();
  }
  clearance.relax(stage);
  landing_age_ += stage.dt;
  if (!is_cut && shown.landings != landings_) {
    landing_speed_ = shown.landing_speed;
    landing_age_ = 0;
  }
  landings_ = shown.landings;

  out.root = stage.root;
  out.description = describer_.update(stage);
  out.feet = out.hands = {};
  procedural_.advance(stage, out.description, stride_share());
  is_standing_ = is_on_foot(stage, out.description);
  return is_cut;
}

bool Poser::begin(Stage& stage, const Proportions& figure) {
  const bool is_cut = describe(stage);
  holding_ = holds_.update(stage, figure, out.description, out);
  if (holding_) {
    parkour_ = {};
  } else {
    holding_ = parkour_.update(stage, figure, procedural_, out);
  }
  stage.fetch_surroundings();
  return is_cut;
}

Posture Poser::posture(const Stage& stage, const Proportions& figure) const {
  return holding_ ? *holding_ : procedural_.posture(stage, figure, out.description);
}

double Poser::landing_dip(double leg) const {
  const double age = landing_age_ / dip_time;
  const double depth = std::min(landing_speed_ * dip_per_speed, leg * max_dip_share);
  // This curve peaks at 1 when the age is 1.
  return is_standing_ && age < 12 ? depth * age * decay(age) / decay(1) : 0;
}

Vec3 Poser::clear_head(Stage& stage, const Proportions& figure, Vec3 head) {
  const Vec3 dip = body_up * -landing_dip(figure.leg);
  return dip + clearance.head(stage, figure, head + dip);
}

double Poser::place_feet(Stage& stage, const Proportions& figure, const AnimatedLegs& legs) {
  return is_standing_ ? feet_.place(stage, figure, out.description.velocity, legs, out.feet)
                      : feet_.release(stage);
}

bool Poser::begin_animal(Stage& stage, const AnimalShape& shape) {
  const bool is_cut = describe(stage);
  holding_.reset();
  placer.advance(stage, out.description, shape, is_cut);
  stride.advance(stage, out.description, shape, velocity(), stride_share());
  stage.fetch_surroundings();
  return is_cut;
}

Girdles Poser::place_animal(Stage& stage, const AnimalShape& shape, const AnimalPose& pose,
                            bool shows_stance) {
  const double sink = landing_dip(shape[1].length) + (shows_stance ? 0 : placer.crouch());
  return placer.place(stage, shape, pose, velocity(), is_standing_, sink, out);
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
  if (character.hull().length > 0) {
    const AnimalShape shape = shape_of(contents_->proportions.value_or(animal_for(character)));
    poser.begin_animal(stage, shape);
    poser.place_animal(stage, shape, poser.stride.pose(shape), false);
    return out;
  }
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

  for (std::size_t side = 0; side < 2; ++side) {
    Limb& foot = out.feet[side];
    Limb& hand = out.hands[side];
    if (poser.is_standing() && !is_animated) {
      foot.rotation = foot.rotation * posture.feet[side].rotation;
    }
    if (foot.weight == 0) {
      const Target free{posture.feet[side].position + shift, posture.feet[side].rotation};
      foot.position =
          to_world(stage.root, free.position + poser.clearance.foot(stage, figure, side, free, {}));
      foot.rotation = stage.root.rotation * free.rotation;
    }
    if (hand.weight == 0) {
      const Target free{posture.hands[side].position + shift, posture.hands[side].rotation};
      hand.position = to_world(stage.root, free.position + poser.clearance.hand(stage, figure, side, free));
      hand.rotation = stage.root.rotation * free.rotation;
    }
  }
  out.pelvis = compose(stage.root,
                       {posture.pelvis.position + shift, lean_of(out.description) * posture.pelvis.rotation});
  out.chest = compose(out.pelvis, {body_up * figure.torso});
  out.pelvis_offset = rotate(stage.root.rotation, shift);
  return out;
}

}  // namespace surefoot::presentation
