#include "surefoot/presentation/rig.hpp"

#include <utility>

#include "presentation/animal/animal_rig.hpp"
#include "presentation/clips.hpp"
#include "presentation/poser.hpp"
#include "surefoot/presentation/ik.hpp"
#include "surefoot/presentation/inertializer.hpp"

namespace surefoot::presentation {
namespace {

/// The heights of a swimmer's head, and of the point that a diver turns about, as fractions of the hull.
constexpr double swim_head_level = 0.75;
constexpr double dive_pivot_level = 0.65;
/// A limb that falls this far short of its target is not planted (m).
constexpr double reach_tolerance = 0.005;
/// The half-lives of the blend into a state that starts with an impact, and into any other (s).
constexpr double quick_blend = 0.035;
constexpr double usual_blend = 0.07;

}  // namespace

class Rig::Contents {
 public:
  Contents(Model made, double fixed_scale)
      : model{std::make_shared<const Model>(std::move(made))},
        skeleton{*model},
        fixed_scale_{fixed_scale},
        inertializer_{model->rest.size()} {
    skeleton.scale = fixed_scale > 0 ? fixed_scale : 1;
  }

  void update(Stage& stage, std::span<const Pose> animated) {
    const bool is_animal = model->stands_on_four(stage.character);
    const bool is_cut = is_animal ? begin_animal(stage) : begin_upright(stage);
    if (is_cut) {
      player_ = {};
      inertializer_.reset();
    }
    is_down_ = {};
    stride_scale_ = 1;
    const bool is_given = animated.size() == skeleton.local.size() &&
                          std::all_of(animated.begin(), animated.end(), is_finite_pose);
    if (is_given) {
      std::copy(animated.begin(), animated.end(), skeleton.local.begin());
    }
    const Source source = is_given ? Source{.is_given = true} : animate(stage);
    if (source != std::exchange(source_, source)) {
      const bool is_impact = poser.is_holding() || (poser.is_standing() && !was_standing_);
      inertializer_.transition(is_impact ? quick_blend : usual_blend);
    }
    was_standing_ = poser.is_standing();
    inertializer_.apply(skeleton.local, stage.dt);
    if (model->is_humanoid) {
      skeleton.update();
      fit_to_world(stage);
    } else if (is_animal) {
      animal_.fit(stage, *model, is_given ? nullptr : &choice_, is_cut, poser, skeleton);
    } else {
      poser.out.root.rotation = stage.root.rotation * pitched(-stage.character.body_pitch_at(stage.fraction));
      poser.out.pelvis = poser.out.chest = poser.out.root;
    }
  }

  std::shared_ptr<const Model> model;
  Clips clips{};
  Skeleton skeleton;
  Poser poser{};

 private:
  /// Where a pose comes from. A change needs a blend.
  struct Source {
    bool is_given = false;
    std::optional<ClipRole> family{};
    /// For a procedural pose, the state and the stance. All that are on foot count as one.
    State state = State::idle;
    Stance stance = Stance::stand;
    bool is_tucked = false;

    friend bool operator==(const Source&, const Source&) = default;
  };

  bool begin_upright(Stage& stage) {
    const double own_scale = model->is_humanoid ? stage.standing_height / model->height : 1;
    skeleton.scale = fixed_scale_ > 0 ? fixed_scale_ : own_scale;
    skeleton.offset = {};
    figure_ = model->is_humanoid ? scaled(model->figure, skeleton.scale) : scaled({}, stage.size);
    return poser.begin(stage, figure_);
  }

  bool begin_animal(Stage& stage) {
    animal_.measure(*model, stage.character.hull(), fixed_scale_, skeleton);
    return poser.begin_animal(stage, animal_.shape());
  }

  Source animate(const Stage& stage) {
    const Description& now = poser.out.description;
    const ClipPlayer::Choice& choice = choice_ = player_.play(
        stage, *model, clips, now, poser.velocity() / skeleton.scale, poser.stride_share(), skeleton.local);
    if (!model->is_humanoid) {
      if (!choice.family) {
        std::copy(model->rest.begin(), model->rest.end(), skeleton.local.begin());
      }
      return {.family = choice.family, .is_tucked = choice.is_stand_in};
    }
    if (choice.family) {
      adapt_clip(stage, choice);
      const bool is_tipped =
          now.state == State::underwater || now.state == State::long_jump || now.state == State::dash;
      return {.family = choice.family, .state = is_tipped ? now.state : State::idle};
    }
    take_posture(poser.posture(stage, figure_));
    const State state = now.state == State::jump ? State::fall : now.state;
    return poser.is_standing() ? Source{}
                               : Source{.state = now.stance == Stance::crawl ? State::idle : state,
                                        .stance = now.stance,
                                        .is_tucked = is_tucked(now)};
  }

  /// Spreads a turn over the spine.
  void bend_spine(const Quat& turn) {
    const Quat part =
        mix(Quat{}, turn, 1 / static_cast<double>(std::max<std::size_t>(model->spine.size(), 1)));
    for (const int bone : model->spine) {
      skeleton.turn(bone, part);
    }
  }

  /// Turns a clip's legs to the direction of travel, leans its torso, and floats a swimmer at the surface.
  void adapt_clip(const Stage& stage, const ClipPlayer::Choice& choice) {
    const Description& now = poser.out.description;
    skeleton.update(model->trunk_bones);
    Pose move;
    if (poser.is_standing()) {
      is_down_ = {choice.is_down[0], choice.is_down[1]};
      stride_scale_ = choice.stride_scale;
      move.rotation = choice.heading == 0 ? Quat{} : rotation_about(body_up, choice.heading);
      const Quat back = inverse(move.rotation);
      bend_spine(back * lean_of(now) * tumble_of(now));
    } else if (choice.family == ClipRole::swim_idle) {
      move.position.y = stage.height * swim_head_level - choice.head.y * skeleton.scale;
      const Vec3 pivot = body_up * (stage.height * dive_pivot_level);
      const Quat dive = pitched(now.state == State::underwater ? dive_of(now) : 0);
      move = compose({pivot - rotate(dive, pivot), dive}, move);
    } else if (choice.family == ClipRole::fall) {
      const Vec3 pivot = skeleton[model->hips].position;
      move = {pivot - rotate(tumble_of(now), pivot), tumble_of(now)};
    }
    skeleton.set_place(model->hips, compose(move, skeleton[model->hips]));
  }

  /// Poses the skeleton by IK alone. The bones that IK does not reach, such as the fingers, are the idle's.
  void take_posture(const Posture& posture) {
    const Clip* idle = clips[static_cast<std::size_t>(ClipRole::idle)].get();
    std::copy_n((idle != nullptr ? idle->frames : model->rest).begin(), model->rest.size(),
                skeleton.local.begin());
    for (const int bone : model->key_bones) {
      skeleton.local[bone] = model->rest[bone];
    }
    skeleton.update();
    const Quat torso = lean_of(poser.out.description) * posture.pelvis.rotation;
    const Pose& hips = skeleton[model->hips];
    skeleton.set_place(model->hips, {posture.pelvis.position + rotate(torso, hips.position - pelvis()),
                                     torso * hips.rotation});
    skeleton.turn(model->humanoid.head, inverse(posture.pelvis.rotation) * posture.head);
    skeleton.update();
    for (std::size_t side = 0; side < 2; ++side) {
      skeleton.reach(model->legs[side], posture.feet[side]);
      skeleton.reach(model->arms[side], posture.hands[side]);
    }
    is_down_ = {posture.is_down[0], posture.is_down[1]};
  }

  [[nodiscard]] Vec3 pelvis() const {
    return mix(skeleton[model->legs[0].bones.upper].position, skeleton[model->legs[1].bones.upper].position,
               0.5);
  }

  [[nodiscard]] AnimatedLeg animated_leg(std::size_t side, Vec3 shift) const {
    const Chain& leg = model->legs[side];
    const Vec3 ankle = skeleton[leg.bones.end].position;
    const Vec3 heading = normalized(poser.velocity());
    const Vec3 longer = heading * (dot(ankle - pelvis(), heading) * (stride_scale_ - 1));
    return {skeleton[leg.bones.upper].position + shift, ankle + longer, skeleton.tip_of(leg) + longer,
            is_down_[side]};
  }

  static Target target_of(const Stage& stage, const Limb& limb) {
    return {to_local(stage.root, limb.position), inverse(stage.root.rotation) * limb.rotation};
  }

  /// Adds to `shift` whatever brings each holding hand within reach of its shoulder.
  void pull_to_hands(const Stage& stage, Vec3& shift) const {
    for (std::size_t pass = 0; pass < 4; ++pass) {
      const Chain& arm = model->arms[pass % 2];
      const Limb& hand = poser.out.hands[pass % 2];
      const Target target = target_of(stage, hand);
      const Vec3 wrist = target.position - rotate(target.rotation, arm.tip * skeleton.scale);
      const Vec3 way = wrist - (skeleton[arm.bones.upper].position + shift);
      shift += (way - limited(way, arm.length * skeleton.scale * max_stretch)) * hand.weight;
    }
  }

  [[nodiscard]] Target animated_tip(const Chain& chain) const {
    return {skeleton.tip_of(chain), skeleton.turn_of(chain)};
  }

  /// Moves a limb to its target by its weight, and by `push` for the rest. It then reports where the limb is.
  void place_limb(const Stage& stage, const Chain& chain, Limb& limb, Vec3 push, bool is_on_ground) {
    if (limb.weight > 0 || push != Vec3{}) {
      const Target own = animated_tip(chain);
      const Target target = limb.weight > 0 ? target_of(stage, limb) : own;
      skeleton.reach(chain, {mix(own.position + push, target.position, limb.weight),
                             is_on_ground ? target.rotation * own.rotation
                                          : mix(own.rotation, target.rotation, limb.weight)});
    }
    const Vec3 reached = to_world(stage.root, skeleton.tip_of(chain));
    limb.planted = limb.planted && length(reached - limb.position) <= reach_tolerance * stage.size;
    limb.position = reached;
    limb.rotation = stage.root.rotation * skeleton.turn_of(chain);
  }

  /// Bends the toes that `bend` gives a new direction to. A foot with no bone for its toes stays stiff.
  template <class Bend>
  void bend_toes(std::size_t side, Bend bend) {
    const int toes = model->humanoid.toes[side];
    const int foot = model->legs[side].bones.end;
    if (toes == no_bone || model->parents[toes] != foot) {
      return;
    }
    const Quat rotation = skeleton[foot].rotation * skeleton.local[toes].rotation;
    const Vec3 along = rotate(rotation * inverse(model->bind[toes].rotation), body_forward);
    if (const Vec3 bent = bend(along); bent != along) {
      skeleton.set_rotation(toes, rotation_between(along, bent) * rotation);
    }
  }

  /// `height` is that of the animated sole.
  void place_foot_on_ground(const Stage& stage, std::size_t side, double height) {
    const Chain& leg = model->legs[side];
    const Vec3 animated = skeleton.tip_of(leg);
    place_limb(stage, leg, poser.out.feet[side], {}, true);
    poser.clearance.keep_foot_offset(side, skeleton.tip_of(leg) - animated);
    // The toes of a foot whose heel is raised stay out of the floor.
    if (const double share = 1 - ramp(height, 0, figure_.foot / 2); share > 0) {
      const Vec3 floor =
          rotate(inverse(stage.root.rotation), stage.character.state().foothold.tangent_normal);
      bend_toes(side, [&](Vec3 along) { return along - floor * (std::min(dot(along, floor), 0.0) * share); });
    }
  }

  void place_foot_off_ground(Stage& stage, std::size_t side) {
    const Chain& leg = model->legs[side];
    Limb& foot = poser.out.feet[side];
    const std::optional<Vec3> knee =
        poser.is_holding() ? std::nullopt : std::optional{skeleton[leg.bones.lower].position};
    const Vec3 push =
        foot.weight < 1 ? poser.clearance.foot(stage, figure_, side, animated_tip(leg), knee) : Vec3{};
    place_limb(stage, leg, foot, push, false);
    if (foot.weight > 0) {
      bend_toes(side, [&](Vec3 along) {
        return free_toes(stage, figure_, skeleton[leg.bones.end].position, skeleton.tip_of(leg), along);
      });
    }
  }

  void place_hand(Stage& stage, std::size_t side) {
    const Chain& arm = model->arms[side];
    Limb& hand = poser.out.hands[side];
    place_limb(stage, arm, hand,
               hand.weight == 0 ? poser.clearance.hand(stage, figure_, side, animated_tip(arm)) : Vec3{},
               false);
  }

  void fit_to_world(Stage& stage) {
    BodyPose& out = poser.out;
    Vec3 shift = poser.clear_head(stage, figure_, skeleton.head_centre());
    if (poser.is_holding()) {
      pull_to_hands(stage, shift);
    }
    const AnimatedLegs legs{animated_leg(0, shift), animated_leg(1, shift)};
    shift.y -= poser.place_feet(stage, figure_, legs);
    skeleton.shift(shift);
    for (std::size_t side = 0; side < 2; ++side) {
      if (poser.is_standing()) {
        place_foot_on_ground(stage, side, legs[side].sole.y);
      } else {
        place_foot_off_ground(stage, side);
      }
      place_hand(stage, side);
    }
    const int hips = model->hips;
    out.pelvis =
        compose(stage.root, {pelvis(), skeleton[hips].rotation * inverse(model->bind[hips].rotation)});
    out.chest = compose(out.pelvis, {body_up * figure_.torso});
    out.pelvis_offset = rotate(stage.root.rotation, shift);
  }

  double fixed_scale_;
  Proportions figure_{};
  ClipPlayer player_{};
  ClipPlayer::Choice choice_{};
  AnimalRig animal_{};
  Inertializer inertializer_;
  Source source_{};
  bool was_standing_ = false;
  std::array<std::optional<bool>, 2> is_down_{};
  double stride_scale_ = 1;
};

Rig::Rig(std::unique_ptr<Contents> contents) : contents_{std::move(contents)} {}
Rig::Rig(const Rig& other) : contents_{std::make_unique<Contents>(*other.contents_)} {}
Rig::Rig(Rig&& other) noexcept = default;
Rig& Rig::operator=(const Rig& other) { return *this = Rig{other}; }
Rig& Rig::operator=(Rig&& other) noexcept = default;
Rig::~Rig() = default;

Result<Rig> Rig::create(std::span<const Bone> bones, const RigOptions& options) {
  if (!is_finite(options.scale) || options.scale < 0) {
    return Error{"a rig's scale must be finite, and 0 or more"};
  }
  Result<Model> model = Model::make(bones, options.humanoid);
  if (!model) {
    return model.error();
  }
  return Rig{std::make_unique<Contents>(*std::move(model), options.scale)};
}

Status Rig::set_clip(ClipRole role, double duration, std::span<const Pose> frames) {
  Result<Clip> clip = Clip::make(*contents_->model, role, duration, frames);
  if (!clip) {
    return clip.error();
  }
  contents_->clips[static_cast<std::size_t>(role)] = std::make_shared<const Clip>(*std::move(clip));
  return {};
}

double Rig::clip_speed(ClipRole role) const {
  const Clip* clip = contents_->clips[static_cast<std::size_t>(role)].get();
  return clip != nullptr ? clip->speed : 0;
}

const BodyPose& Rig::update(const Character& character, const GeometrySource& world, const Frame& frame,
                            std::span<const Pose> animated) {
  Stage stage{character, world, frame};
  contents_->update(stage, animated);
  return pose();
}

const Humanoid& Rig::humanoid() const { return contents_->model->humanoid; }
bool Rig::is_quadruped() const { return contents_->model->is_quadruped; }
void Rig::cut() { contents_->poser.cut(); }
const BodyPose& Rig::pose() const { return contents_->poser.out; }
std::span<const Pose> Rig::bones() const { return contents_->skeleton.local; }
double Rig::model_scale() const { return contents_->skeleton.scale; }
Pose Rig::model_pose() const { return world_pose(no_bone); }

Pose Rig::world_pose(int bone) const {
  return compose(pose().root,
                 contents_->skeleton.place_of(bone >= 0 && bone < std::ssize(bones()) ? bone : no_bone));
}

}  // namespace surefoot::presentation
