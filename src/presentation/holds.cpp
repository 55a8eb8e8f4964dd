// Plain numbers here are the shape of a pose: fractions of a limb's length, or degrees.
#include "presentation/holds.hpp"

#include <utility>

#include "presentation/describer.hpp"
#include "presentation/wall.hpp"
#include "surefoot/presentation/ik.hpp"

namespace surefoot::presentation {
namespace {

/// A limb takes this long to reach its first hold, or to let go (s).
constexpr double grab_time = 0.1;
/// A limb moves on when the body has left it this far behind, in arm lengths.
constexpr double hold_slack = 0.25;
/// The body covers this many arm lengths while a limb moves to its next hold, within these times (s).
constexpr double reach_travel = 0.42;
constexpr double min_reach_time = 0.06;
constexpr double max_reach_time = 0.25;
constexpr double depth_rate = 10;
/// A limb that is between holds moves no faster than this, relative to the body (arm lengths a second).
constexpr double max_limb_speed = 20;
/// Standing up on a ledge takes at least this long, however fast the hull crosses the edge (s).
constexpr double min_stand_time = 0.25;

bool is_hand(std::size_t limb) { return limb < 2; }

}  // namespace

/// One frame of a hold. Positions are in the wall's space.
class Holds::HoldUpdate {
 public:
  HoldUpdate(Holds& holds, Stage& stage, const Proportions& figure, const Description& now,
             const Handhold& grip)
      : own_{holds},
        stage_{stage},
        figure_{figure},
        state_{now.state},
        wall_{stage, grip},
        to_body_{inverse(stage.root.rotation) * wall_.pose().rotation},
        facing_{state_ == State::ledge_grab ? Quat{} : inverse(to_body_)},
        velocity_{without(rotate(inverse(to_body_), now.velocity), body_forward)} {
    if (state_ == State::ledge_grab) {
      velocity_ = {0, std::max(velocity_.y, 0.0), rotate(inverse(to_body_), now.velocity).z};
    } else if (state_ == State::hang) {
      velocity_.y = 0;
    }
    reach_time_ = std::clamp(reach_travel * figure.arm / std::max(length(velocity_), 1e-9), min_reach_time,
                             max_reach_time);
  }

  Posture run(BodyPose& out) {
    place_torso();
    pose_.pelvis = compose({{}, facing_}, pose_.pelvis);
    pose_.head = facing_ * pose_.head;
    for (std::size_t limb = 0; limb < 4; ++limb) {
      Target& target = (is_hand(limb) ? pose_.hands : pose_.feet)[limb % 2];
      target = free_target(limb);
      step(limb);
      show(limb, target, (is_hand(limb) ? out.hands : out.feet)[limb % 2]);
      target = {rotate(to_body_, target.position), to_body_ * target.rotation,
                rotate(to_body_ * facing_, target.pole)};
    }
    pose_.pelvis = compose({{}, to_body_}, pose_.pelvis);
    pose_.head = to_body_ * pose_.head;
    return pose_;
  }

 private:
  [[nodiscard]] double hip_height() const { return figure_.leg + figure_.ankle_height; }

  /// The pelvis of a body that hangs from the edge with slightly bent arms.
  [[nodiscard]] Vec3 hanging_pelvis() const {
    return {0, wall_.grip().y - figure_.arm * 0.78 - figure_.torso,
            figure_.leg * 0.4 - length(without(wall_.grip(), body_up))};
  }

  void place_torso() {
    if (state_ == State::hang) {
      pose_ = {{hanging_pelvis(), pitched(10)}, pitched(-12)};
    } else if (state_ == State::ledge_grab) {
      place_over_edge();
    } else {
      double depth = 0;
      int count = 0;
      for (Grip& grip : own_.grips_) {
        if (const std::optional<Vec3> point = point_of(grip.hold)) {
          depth += point->z;
          ++count;
        }
      }
      const double usual = -stage_.character.hull().radius;
      own_.depth_ =
          mix(own_.depth_.value_or(usual), count > 0 ? depth / count : usual, stage_.share(depth_rate));
      pose_ = {{{0, hip_height() * 0.8, *own_.depth_ + figure_.leg * 0.5}, pitched(12)}, pitched(-10)};
    }
  }

  /// The hull goes up and then forward. The body pulls up, folds over the edge, and stands.
  void place_over_edge() {
    const Vec3 edge = wall_.grip();
    const double below = std::max(edge.y, 0.0);
    const double over =
        ramp(edge.z, -stage_.character.hull().radius * 0.7, stage_.character.hull().radius * 1.2);
    own_.stood_ = approach(own_.stood_, over, stage_.dt / min_stand_time);
    const double stood = smoothstep(own_.stood_);
    const double fold =
        (1 - ramp(below, figure_.leg * 0.45, hip_height() + figure_.torso * 0.7)) * (1 - stood);
    // The hips wait near the edge while the hull's feet rise to it.
    const double highest = std::min(hip_height() * 0.95, stage_.height * 0.55);
    const double folded =
        std::min(highest, edge.y + figure_.leg * (0.42 - 0.3 * ramp(below, 0, hip_height())));
    const double hips = std::max(mix(folded, highest, stood), hanging_pelvis().y);
    const double out = std::min(edge.z + figure_.leg * 0.36, figure_.leg * 0.3);
    const double pitch = mix(10 * (1 - stood), 62, smoothstep(fold));
    pose_ = {{{0, hips, mix(out, 0, stood)}, pitched(pitch)}, pitched(pitch * 0.5 - 10 * (1 - stood))};
  }

  [[nodiscard]] Vec3 root_of(std::size_t limb) const {
    return is_hand(limb) ? pose_.shoulder(figure_, limb) : pose_.hip(figure_, limb % 2);
  }

  [[nodiscard]] bool can_reach(std::size_t limb, Vec3 point) const {
    if (is_hand(limb)) {
      // A character hangs by its hands, so they keep the edge even where a corner stretches an arm.
      return state_ == State::hang || length(point - root_of(limb)) <= figure_.arm * 1.02;
    }
    const Vec3 ankle = point + rotate(holding_rotation(limb, point), {0, figure_.ankle_height, figure_.foot});
    return length(ankle - root_of(limb)) <= figure_.leg * max_stretch;
  }

  /// How far a foot has swung from the wall to the top of the ledge, from 0 to 1. The right foot leads.
  [[nodiscard]] double top_share(std::size_t limb) const {
    const double above = (pose_.pelvis.position.y - wall_.grip().y) / figure_.leg;
    if (state_ != State::ledge_grab || is_hand(limb)) {
      return 0;
    }
    return limb == 3 ? ramp(above, 0, 0.4) : ramp(above, 0.25, 0.6);
  }
  [[nodiscard]] bool is_on_top(std::size_t limb) const { return top_share(limb) == 1; }

  /// Where a limb is when it holds nothing, and how it is turned when it does.
  [[nodiscard]] Target free_target(std::size_t limb) const {
    const double sign = side_sign(limb % 2);
    if (!is_hand(limb)) {
      const Vec3 dangling = root_of(limb) + Vec3{0, -hip_height() * 0.97, -figure_.foot * (0.5 + 0.4 * sign)};
      const double share = top_share(limb);
      const Vec3 top = share > 0 ? home_on_top(limb) : dangling;
      // The foot rises outside the wall, and only then goes over the edge.
      const double outside = share > 0 ? std::max(dangling.z, wall_.grip().z + figure_.foot) : dangling.z;
      return {{dangling.x, mix(dangling.y, top.y, smoothstep(ramp(share, 0, 0.8))),
               mix(outside, top.z, ramp(share, 0.7, 1))},
              pitched(mix(35, 10, share)),
              {sign * 0.55, 0.4, -1}};
    }
    return {root_of(limb) + Vec3{sign * 0.15, -0.75, -0.35} * figure_.arm,
            look_rotation({0, -1, -1}, {sign, 0, 0}),
            {sign * 0.8, -0.6, 0.6}};
  }

  [[nodiscard]] Quat holding_rotation(std::size_t limb, Vec3 point) const {
    if (!is_hand(limb)) {
      const double toes_up = state_ == State::climb ? 35 : 50;
      return pitched(is_on_top(limb) ? 10 : -toes_up);
    }
    // A hand hooks over a hold that is above the shoulder, and presses down on one that is below.
    const double above = ramp(point.y - root_of(limb).y, -figure_.arm / 2, figure_.arm / 2);
    return pitched(state_ == State::climb ? -60 : -60 * above);
  }

  [[nodiscard]] Vec3 home_on_top(std::size_t limb) const {
    return {side_sign(limb % 2) * figure_.hip_width * 0.7, wall_.grip().y,
            std::min(wall_.grip().z - figure_.foot / 2, pose_.pelvis.position.z - figure_.foot)};
  }

  /// Where a limb would like to be. The two sides differ, so that they take turns.
  [[nodiscard]] Vec3 home_of(std::size_t limb) const {
    const double sign = side_sign(limb % 2);
    const Vec3 root = root_of(limb);
    if (is_hand(limb)) {
      return state_ == State::climb ? Vec3{root.x, root.y + figure_.arm * 0.25, 0}
                                    : wall_.grip() + body_right * (sign * figure_.shoulder_width * 0.6);
    }
    const double x = sign * figure_.hip_width * 0.7;
    if (is_on_top(limb)) {
      return home_on_top(limb);
    }
    return {x, root.y - figure_.leg * (state_ == State::climb ? 0.68 : 0.76 - 0.06 * sign), 0};
  }

  std::optional<Wall::Hold> find(std::size_t limb, Vec3 near) {
    if (state_ == State::climb) {
      const std::optional<Wall::Hold> hold = wall_.rung(near);
      // At the top of a wall, the last hold is lower.
      return hold || !is_hand(limb) ? hold : wall_.rung(near - body_up * (figure_.arm / 2));
    }
    if (is_hand(limb)) {
      return wall_.edge(near.x - wall_.grip().x);
    }
    if (top_share(limb) > 0 && !is_on_top(limb)) {
      return std::nullopt;
    }
    near.y = is_on_top(limb) ? wall_.grip().y : std::min(near.y, wall_.grip().y - figure_.leg * 0.2);
    return is_on_top(limb) ? wall_.top(near) : wall_.face(near);
  }

  std::optional<Vec3> point_of(std::optional<Anchor>& anchor) {
    const std::optional<Pose> place = anchor ? stage_.follow(*anchor) : std::nullopt;
    return place ? std::optional{to_local(wall_.pose(), place->position)} : std::nullopt;
  }

  /// Whether a limb that holds `point` should look for another hold.
  [[nodiscard]] bool is_left_behind(std::size_t limb, Vec3 point) const {
    Vec3 gap = home_of(limb) - point;
    gap.z = is_on_top(limb) || (is_hand(limb) && state_ != State::climb) ? gap.z : 0;
    const double slack = hold_slack * figure_.arm;
    const bool is_partner_moving = own_.grips_[limb ^ 1U].progress < 1 && !is_on_top(limb);
    const bool is_approaching = dot(gap, velocity_) < 0 && length(gap) < 3 * slack;
    return !is_approaching && length(gap) > (is_partner_moving ? 2.5 * slack : slack);
  }

  /// Keeps a limb on its own side of its partner.
  Vec3 uncrossed(std::size_t limb, Vec3 point) {
    const double sign = side_sign(limb % 2);
    if (const std::optional<Vec3> partner = point_of(own_.grips_[limb ^ 1U].hold)) {
      point.x = sign * std::max(sign * point.x, sign * partner->x + figure_.hip_width * 0.8);
    }
    return point;
  }

  /// The hull crosses the top faster than feet can step, so they go with it once it has passed the edge.
  [[nodiscard]] bool is_carried_over(std::size_t limb) const {
    return is_on_top(limb) && wall_.grip().z > 0 &&
           -velocity_.z * min_reach_time > hold_slack * figure_.arm / 2;
  }

  void step(std::size_t limb) {
    Grip& grip = own_.grips_[limb];
    grip.progress = std::min(grip.progress + stage_.dt / reach_time_, 1.0);
    const std::optional<Vec3> held = point_of(grip.hold);
    const bool is_swinging_up = top_share(limb) > 0 && !is_on_top(limb);
    if (is_carried_over(limb)) {
      grip.hold.reset();
      return;
    }
    const bool is_lost = !held || is_swinging_up || (grip.progress == 1 && !can_reach(limb, *held));
    if (!is_lost && (grip.progress < 1 || !is_left_behind(limb, *held))) {
      return;
    }
    // A first hold is taken at once, so it is not led. A climber starts with one side higher.
    const double stagger = state_ == State::climb && (limb == 0 || limb == 3) ? figure_.arm * 0.3 : 0;
    const Vec3 lead = held ? limited(velocity_ * (1.5 * reach_time_), figure_.arm * 0.7) : body_up * stagger;
    const std::optional<Wall::Hold> next = find(limb, uncrossed(limb, home_of(limb) + lead));
    const Vec3 travel = held ? velocity_ * reach_time_ : Vec3{};
    if (!next || !(can_reach(limb, next->point - travel) || can_reach(limb, next->point))) {
      grip.hold = is_lost ? std::nullopt : grip.hold;
    } else if (!held || length(next->point - *held) > hold_slack * figure_.arm / 2) {
      grip.from = held ? grip.hold : std::nullopt;
      grip.progress = held ? 0 : 1;
      grip.weight = held ? grip.weight : 0;
      grip.hold = stage_.anchor({to_world(wall_.pose(), next->point), {}}, next->surface);
    } else if (is_lost) {
      grip.hold.reset();
    }
  }

  void show(std::size_t limb, Target& target, Limb& out) {
    Grip& grip = own_.grips_[limb];
    const std::optional<Vec3> held = point_of(grip.hold);
    grip.weight = std::clamp(grip.weight + (held ? stage_.dt : -stage_.dt) / grab_time, 0.0, 1.0);
    if (held) {
      const Vec3 from = grip.progress < 1 ? point_of(grip.from).value_or(*held) : *held;
      const Vec3 clear = Vec3{0, 0.05, 0.12} * (figure_.arm * arc(grip.progress));
      grip.last = mix(from, *held, smoothstep(grip.progress)) + clear;
    }
    const double weight = smoothstep(grip.weight);
    target.rotation = facing_ * mix(target.rotation, holding_rotation(limb, grip.last), weight);
    target.position = mix(target.position, grip.last, weight);
    bool planted = held && grip.weight == 1 && grip.progress == 1;
    if (grip.shown && !(planted && grip.was_planted)) {
      const Vec3 before = rotate(inverse(wall_.pose().rotation), *grip.shown);
      const double max_step = max_limb_speed * figure_.arm * stage_.dt;
      planted = planted && length(target.position - before) <= max_step;
      target.position = before + limited(target.position - before, max_step);
    }
    grip.shown = rotate(wall_.pose().rotation, target.position);
    const Pose place = compose(wall_.pose(), {target.position, target.rotation});
    out = {place.position,
           place.rotation,
           weight,
           planted,
           planted && !grip.was_planted,
           grip.hold ? grip.hold->surface : Surface{}};
    grip.was_planted = planted;
  }

  Holds& own_;
  Stage& stage_;
  const Proportions& figure_;
  State state_;
  Wall wall_;
  Quat to_body_;
  /// The way that the torso faces. At a corner the wall changes at once, and the body turns gradually.
  Quat facing_;
  /// The body's velocity along the wall.
  Vec3 velocity_;
  double reach_time_ = 0;
  Posture pose_{};
};

std::optional<Posture> Holds::update(Stage& stage, const Proportions& figure, const Description& now,
                                     BodyPose& out) {
  const bool holds = now.state == State::hang || now.state == State::climb || now.state == State::ledge_grab;
  const Ability* ability =
      holds ? find_running(stage.character, [](const Ability& one) { return one.traits.has_handhold; })
            : nullptr;
  if (ability == nullptr) {
    if (std::exchange(is_holding_, false)) {
      *this = {};
    }
    return std::nullopt;
  }
  is_holding_ = true;
  return HoldUpdate{*this, stage, figure, now, ability->recall<Handhold>(stage.character.view())}.run(out);
}

}  // namespace surefoot::presentation
