#include "body_pose.hpp"
#include "surefoot/presentation/ik.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_presenter {  // NOLINT(readability-identifier-naming): the C header gives the name.
  presentation::Presenter presenter;
};

static_assert(static_cast<int>(presentation::State::ride) == SF_POSE_RIDE);

namespace {

sf_forecast forecast_to_c(const presentation::Forecast& coming) {
  const presentation::Arrival landing = coming.landing.value_or(presentation::Arrival{});
  const presentation::Arrival stop = coming.stop.value_or(presentation::Arrival{});
  return {to_bool(coming.landing.has_value()),
          to_bool(coming.stop.has_value()),
          landing.time,
          stop.time,
          to_c(landing.position),
          to_c(stop.position)};
}

sf_limb limb_to_c(const presentation::Limb& limb) {
  return {to_c(Pose{limb.position, limb.rotation}), limb.weight, to_bool(limb.planted),
          to_bool(limb.touched_down), to_c(std::optional{Hit{.surface = limb.surface}}).surface};
}

}  // namespace

sf_body_pose surefoot::c::to_c(const presentation::BodyPose& pose) {
  const presentation::Description& now = pose.description;
  return {.state = static_cast<std::int32_t>(now.state),
          .gait = static_cast<std::int32_t>(now.gait),
          .stance = static_cast<std::int32_t>(now.stance),
          .ability = now.ability.hash(),
          .jump = now.jump,
          .turning_in_place = to_bool(now.turning_in_place),
          .time = now.time,
          .progress = now.progress,
          .velocity = to_c(now.velocity),
          .acceleration = to_c(now.acceleration),
          .lean_forward = now.lean_forward,
          .lean_right = now.lean_right,
          .turn_rate = now.turn_rate,
          .coming = forecast_to_c(now.coming),
          .root = to_c(pose.root),
          .pelvis = to_c(pose.pelvis),
          .pelvis_offset = to_c(pose.pelvis_offset),
          .left_foot = limb_to_c(pose.feet[0]),
          .right_foot = limb_to_c(pose.feet[1]),
          .left_hand = limb_to_c(pose.hands[0]),
          .right_hand = limb_to_c(pose.hands[1]),
          .chest = to_c(pose.chest)};
}

const char* sf_pose_state_name(int32_t state) {
  return state >= 0 && state <= SF_POSE_RIDE ? to_string(static_cast<presentation::State>(state)) : nullptr;
}

sf_status sf_presenter_create(const sf_proportions* proportions, sf_presenter** out) {
  SF_REQUIRE(out);
  SF_OPTIONAL(proportions);
  std::optional<presentation::Proportions> figure;
  if (proportions != nullptr) {
    const auto [size, reserved, leg, ankle, foot, torso, neck, arm, hips, shoulders] = read(proportions);
    for (const double one : {leg, ankle, foot, torso, neck, arm, hips, shoulders}) {
      SF_ARGUMENT(one > 0 && usable(one), "each size must be finite, and above 0");
    }
    figure = presentation::Proportions{leg, ankle, foot, torso, neck, arm, hips, shoulders};
  }
  *out = new sf_presenter{presentation::Presenter{figure}};
  return SF_OK;
}

void sf_presenter_destroy(sf_presenter* presenter) { delete presenter; }

sf_status sf_presenter_update(sf_presenter* presenter, const sf_character* character, const sf_world* world,
                              double dt, double fraction, const sf_animated_leg* legs, sf_body_pose* out) {
  SF_REQUIRE(presenter, character, world, out);
  SF_FRAME(dt, fraction);
  presentation::AnimatedLegs animated;
  for (std::size_t side = 0; legs != nullptr && side < animated.size(); ++side) {
    const sf_animated_leg& leg = legs[side];
    SF_ARGUMENT(usable(leg.hip) && usable(leg.ankle) && usable(leg.sole), "the legs must be finite");
    animated[side] = {from_c(leg.hip), from_c(leg.ankle), from_c(leg.sole),
                      leg.has_planted != 0 ? std::optional{leg.planted != 0} : std::nullopt};
  }
  return write(out, to_c(presenter->presenter.update(character->get(), world->source(), {dt, fraction},
                                                     legs != nullptr ? &animated : nullptr)));
}

sf_status sf_presenter_cut(sf_presenter* presenter) {
  SF_REQUIRE(presenter);
  presenter->presenter.cut();
  return SF_OK;
}

sf_status sf_character_predict(const sf_character* character, const sf_world* world, const sf_input* input,
                               double seconds, double dt, sf_trajectory_point* points, uint32_t count,
                               sf_forecast* out) {
  SF_REQUIRE(character, world);
  SF_OPTIONAL(input);
  SF_ARGUMENT(seconds >= 0 && seconds <= 10, "seconds must be from 0 to 10");
  SF_ARGUMENT(dt >= 0.001 && dt <= 1, "dt must be from 0.001 to 1");
  SF_ARGUMENT(count <= SF_MAX_TRAJECTORY_POINTS && (points != nullptr || count == 0),
              "there must be room for the points, and at most 64 of them");
  Input steady = presentation::held_input(character->get());
  if (input != nullptr) {
    steady = {};
    SF_TRY(from_c(input, steady));
  }
  std::array<presentation::TrajectoryPoint, SF_MAX_TRAJECTORY_POINTS> found;
  const presentation::Forecast coming = presentation::predict_trajectory(
      character->get(), world->source(), steady, seconds, {found.data(), count}, dt);
  for (std::uint32_t i = 0; i < count; ++i) {
    points[i] = {found[i].time, to_c(found[i].pose), to_c(found[i].velocity), to_bool(found[i].grounded)};
  }
  if (out != nullptr) {
    *out = forecast_to_c(coming);
  }
  return SF_OK;
}

sf_status sf_solve_two_bones(const sf_two_bones* limb, const sf_vec3* target, const sf_vec3* pole,
                             sf_two_bone_solution* out) {
  SF_REQUIRE(limb, target, out);
  const sf_vec3 bend = pole != nullptr ? *pole : sf_vec3{};
  for (const sf_vec3& one : {limb->root, limb->joint, limb->end, limb->hinge, *target, bend}) {
    SF_ARGUMENT(usable(one), "every vector must be finite");
  }
  const presentation::TwoBoneSolution solved = presentation::solve_two_bones(
      {from_c(limb->root), from_c(limb->joint), from_c(limb->end), from_c(limb->hinge)}, from_c(*target),
      from_c(bend));
  *out = {to_c(solved.joint), to_c(solved.end), to_c(solved.upper_turn), to_c(solved.lower_turn)};
  return SF_OK;
}
