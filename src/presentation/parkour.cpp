// Plain numbers here are the shape of a pose: fractions of a limb's length, or degrees.
#include "presentation/parkour.hpp"

#include "presentation/describer.hpp"

namespace surefoot::presentation {
namespace {

/// A limb takes this long to reach what it touches, or to leave it (s).
constexpr double touch_time = 0.08;

/// One frame of a parkour move. Positions are relative to the root, in the body's axes.
class MovePose {
 public:
  /// What a limb's target is on.
  struct Contact {
    double weight = 0;
    /// The limb does not slide over the surface.
    bool is_fixed = false;
    Surface surface{};
  };

  MovePose(Stage& stage, const Proportions& figure, const Procedural& gait, const Description& now)
      : stage_{stage}, figure_{figure}, gait_{gait}, now_{now} {
    const Ability* ability =
        find_running(stage.character, [](const Ability& one) { return one.traits.has_handhold; });
    if (ability != nullptr) {
      const auto grip = ability->recall<Handhold>(stage.character.view());
      surface_.collider = grip.collider;
      // A point that travels with the character is as far behind in this frame as the character is.
      const bool travels = now.state == State::wall_run || now.state == State::zip_line;
      grip_ = to_local(stage.root, travels ? grip.point + stage.feet.position - stage.character.position()
                                           : stage.drawn(grip.collider, grip.point));
    }
  }

  Posture pose{};
  /// The left and right hands, and then the left and right feet.
  std::array<Contact, 4> contacts{};

  /// The legs swing past one side of the hand that is on the obstacle.
  void vault() {
    const double over = smoothstep(1 - ramp(grip_.y, 0, figure_.leg * 1.2)) * ramp(now_.progress, 0, 0.2) *
                        (1 - ramp(now_.progress, 0.7, 1));
    const Quat torso = rotation_about(body_forward, -40 * over) * pitched(10 + 20 * over);
    pose = {{{figure_.leg * 0.22 * over, mix(hip_height(figure_) * 0.95, figure_.leg * 0.3, over), 0}, torso},
            pitched(8)};
    for (std::size_t side = 0; side < 2; ++side) {
      const double sign = side_sign(side);
      const Vec3 running{sign * figure_.hip_width * 0.6, 0.04, 0.2 * sign};
      const Vec3 tucked{figure_.leg * (0.42 + 0.1 * sign), figure_.leg * (0.16 + 0.06 * sign),
                        -0.45 - 0.15 * -sign};
      const Vec3 place = mix(running, tucked, over);
      pose.feet[side] = {{place.x, place.y, place.z * figure_.leg}, pitched(20 - 30 * over), {0.2, 1, -1}};
    }
    put_hand(pose, figure_, 0, {0.15, -0.7, grip_.z < 0 ? -0.45 * ramp(-grip_.z, 0, figure_.arm) : 0});
    put_hand(pose, figure_, 1, {mix(0.3, 0.75, over), mix(-0.5, 0.1, over), -0.3});
    const double distance = length(grip_ - pose.shoulder(figure_, 0)) / figure_.arm;
    touch(0, {grip_, {}, {-1, 0, 0.5}}, {1 - ramp(distance, 0.95, 1.5), true, surface_});
  }

  /// The body runs as on the ground, and leans out so that its feet are on the wall.
  void wall_run() {
    const double sign = grip_.x < 0 ? -1 : 1;
    const Posture running = gait_.walk(stage_, figure_);
    const Quat lean = rotation_about(body_forward, -24 * sign);
    pose = turned(running, running.pelvis.position, lean);
    pose.head = running.head;
    for (std::size_t side = 0; side < 2; ++side) {
      const double lift = running.feet[side].position.y / figure_.leg;
      const Quat sole = rotation_about(body_forward, -55 * sign);
      touch_wall(2 + side, pose.feet[side].position, sign, {{}, sole, pose.feet[side].pole},
                 1 - ramp(lift, 0, 0.12));
    }
    const std::size_t inner = sign < 0 ? 0 : 1;
    touch_wall(inner, pose.shoulder(figure_, inner) + Vec3{0, -0.3, -0.35} * figure_.arm, sign,
               {{}, look_rotation({0, 0.5, -1}, {-sign, 0, 0}), {0, -1, 0.5}}, 1);
  }

  /// The body leans back over one straight leg, and trails a hand on the ground.
  void sprint_slide() {
    pose = {{{0, figure_.leg * 0.2, 0}, rotation_about(body_forward, 12) * pitched(-48)}, pitched(-8)};
    put_hand(pose, figure_, 0, {0.45, -0.35, -0.55});
    put_hand(pose, figure_, 1, {0.5, -0.5, 0.4});
    pose.feet[0] = {
        {-figure_.hip_width * 0.6, figure_.foot * 0.7, -figure_.leg * 1.02}, pitched(-45), body_up};
    pose.feet[1] = {{figure_.hip_width * 0.8, 0, -figure_.leg * 0.62}, {}, {0.7, 1, -0.3}};
    pose = turned(pose, body_up * stage_.character.hull().radius,
                  rotation_between(body_up, gait_.ground_normal()));
    touch_ground(1);
    touch_ground(3);
  }

  /// The body hangs along the rope, and the legs lead the swing.
  void swing() {
    const Vec3 hands = body_up * (stage_.standing_height * 1.05);
    const Vec3 rope = normalized(grip_ - hands);
    hang_from(hands, 0.62, ramp(-now_.velocity.z / stage_.size, -4, 6));
    pose = turned(pose, hands, mix(Quat{}, rotation_between(body_up, rope), 0.7));
    for (std::size_t side = 0; side < 2; ++side) {
      const double sign = side_sign(side);
      touch(side,
            {hands + rope * (figure_.arm * 0.1 * sign),
             look_rotation({-sign, 0.3, -1}, {sign, 0, 0}),
             {sign, -1, 0}},
            {1, false, surface_});
    }
  }

  /// A line that is low is a rail, which the character stands on.
  void zip_line() {
    if (grip_.y > stage_.height / 2) {
      hang_from(grip_, 0.85, 0.7);
      for (std::size_t side = 0; side < 2; ++side) {
        const double sign = side_sign(side);
        touch(side, {grip_ + Vec3{sign * 0.12, -0.06, 0} * figure_.arm, pitched(-70), {sign, -0.3, -0.3}},
              {1, false, surface_});
      }
      return;
    }
    pose = {{grip_ + body_up * (hip_height(figure_) * 0.75), rotation_about(body_up, -50) * pitched(20)}, {}};
    for (std::size_t side = 0; side < 2; ++side) {
      put_hand(pose, figure_, side, {0.8, -0.35, -0.1});
      pose.feet[side] = {grip_ + body_forward * (figure_.leg * -0.3 * side_sign(side)),
                         rotation_about(body_up, -60),
                         {1, 0.2, -0.6}};
      touch(2 + side, pose.feet[side], {1, false, surface_});
    }
  }

  /// The hands hold the wing's bar, and the body trails behind them.
  void glide() {
    const Vec3 bar = body_up * (stage_.standing_height * 1.05);
    hang_from(bar, 0.75, 0.1);
    pose = turned(pose, bar, pitched(mix(5, 25, ramp(-now_.velocity.z / stage_.size, 0, 12))));
    for (std::size_t side = 0; side < 2; ++side) {
      const double sign = side_sign(side);
      touch(side, {bar + body_right * (sign * figure_.shoulder_width * 0.9), pitched(-70), {sign, -0.5, 0.3}},
            {1});
    }
  }

  /// The body walks, and leans into a push or away from a pull.
  void push() {
    pose = gait_.walk(stage_, figure_);
    const double effort = ramp(-gait_.velocity().z / stage_.size, -0.8, 1);
    pose.pelvis = {pose.pelvis.position + Vec3{0, -0.06, 0.04} * figure_.leg, pitched(mix(5, 24, effort))};
    for (std::size_t side = 0; side < 2; ++side) {
      const double sign = side_sign(side);
      put_hand(pose, figure_, side, {0.1, -0.45, -0.5});
      // A low block is held lower down.
      for (const double drop : {0.25, 0.55, 0.85}) {
        const Vec3 from = pose.shoulder(figure_, side) - body_up * (figure_.arm * drop);
        if (const auto face = cast({from.x, from.y, 0}, body_forward * (figure_.arm * 1.6))) {
          touch(side, {face->point, pitched(-90), {sign, -1, 0.3}}, {1, true, face->surface});
          break;
        }
      }
    }
  }

 private:
  std::optional<Hit> cast(Vec3 from, Vec3 move) {
    std::optional<Hit> hit = stage_.ray(to_world(stage_.root, from), rotate(stage_.root.rotation, move));
    if (hit) {
      hit->point = to_local(stage_.root, hit->point);
    }
    return hit;
  }

  Target& target_of(std::size_t limb) { return (limb < 2 ? pose.hands : pose.feet)[limb % 2]; }

  void touch(std::size_t limb, const Target& target, const Contact& contact) {
    Target& own = target_of(limb);
    const double share = smoothstep(contact.weight);
    own = {mix(own.position, target.position, share), mix(own.rotation, target.rotation, share), target.pole};
    contacts[limb] = contact;
  }

  void touch_wall(std::size_t limb, Vec3 near, double sign, Target target, double weight) {
    const Vec3 from{0, near.y, near.z};
    if (const auto wall = cast(from, body_right * (sign * (std::abs(grip_.x) + figure_.arm / 3)))) {
      target.position = wall->point;
      touch(limb, target, {weight, false, wall->surface});
    }
  }

  void touch_ground(std::size_t limb) {
    Target target = target_of(limb);
    if (const auto ground =
            cast(target.position + body_up * (figure_.leg * 0.2), body_up * (figure_.leg * -0.55))) {
      target.position = ground->point;
      touch(limb, target, {1, false, ground->surface});
    }
  }

  /// Hangs the body under a point, with the arms stretched by `reach` and the legs raised by `kick`.
  void hang_from(Vec3 hands, double reach, double kick) {
    pose = {{hands + Vec3{0, -figure_.arm * reach - figure_.torso, figure_.arm * 0.2}, pitched(-6 * kick)},
            pitched(-8)};
    for (std::size_t side = 0; side < 2; ++side) {
      put_foot(pose, figure_, side,
               {0.02, mix(-0.9, -0.62, kick), mix(0.2, -0.55, kick) + 0.05 * side_sign(side)}, 35);
    }
  }

  Stage& stage_;
  const Proportions& figure_;
  const Procedural& gait_;
  const Description& now_;
  /// The point that the ability holds, and its collider.
  Vec3 grip_{};
  Surface surface_{};
};

}  // namespace

std::optional<Posture> ParkourPoser::update(Stage& stage, const Proportions& figure, const Procedural& gait,
                                            BodyPose& out) {
  constexpr std::array moves{&MovePose::vault, &MovePose::wall_run, &MovePose::sprint_slide,
                             &MovePose::swing, &MovePose::zip_line, &MovePose::glide,
                             &MovePose::push};
  const State state = out.description.state;
  const auto is_fading = [](const Touch& touch) { return touch.weight > 0; };
  if (state < State::vault || state > State::push) {
    // A hand fades from where it was. The feet belong to the ground again at once.
    touches_[2] = touches_[3] = {};
    if (std::none_of(touches_.begin(), touches_.end(), is_fading)) {
      return std::nullopt;
    }
  }
  MovePose move{stage, figure, gait, out.description};
  const bool is_parkour = state >= State::vault && state <= State::push;
  if (is_parkour) {
    (move.*moves[static_cast<std::size_t>(state) - static_cast<std::size_t>(State::vault)])();
  } else {
    move.pose = gait.posture(stage, figure, out.description);
  }
  for (std::size_t limb = 0; limb < touches_.size(); ++limb) {
    Touch& touch = touches_[limb];
    const MovePose::Contact& contact = move.contacts[limb];
    const Target& wanted = (limb < 2 ? move.pose.hands : move.pose.feet)[limb % 2];
    touch.weight = approach(touch.weight, contact.weight, stage.dt / touch_time);
    const double share = contact.weight > 0 ? 1 : 1 - touch.weight;
    touch.target = {mix(touch.target.position, wanted.position, share),
                    mix(touch.target.rotation, wanted.rotation, share)};
    const bool planted = contact.is_fixed && contact.weight == 1 && touch.weight == 1;
    const bool is_down = contact.weight == 1 && contact.surface.collider != no_collider;
    const Pose place = compose(stage.root, {touch.target.position, touch.target.rotation});
    if (touch.weight > 0) {
      (limb < 2 ? out.hands : out.feet)[limb % 2] = {
          place.position, place.rotation, touch.weight, planted, is_down && !touch.was_planted,
          contact.surface};
    }
    touch.was_planted = is_down;
  }
  return is_parkour ? std::optional{move.pose} : std::nullopt;
}

}  // namespace surefoot::presentation
