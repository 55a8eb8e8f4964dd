#include "presentation/clips.hpp"

namespace surefoot::presentation {
namespace {

/// Above the fastest clip's speed, strides grow by up to this factor, and the rest is a faster cadence.
constexpr double max_stride_scale = 1.3;
/// The gait plays backward beyond the first angle from the body's forward, and forward again within the
/// second.
constexpr double reverse_angle = 115;
constexpr double forward_angle = 100;
constexpr double heading_rate = 10;
/// Below this share of the slowest gait, both feet count as standing.
constexpr double min_gait_weight = 0.3;
constexpr double gait_overlap = 0.08;
/// A human swimmer is prone at this speed (m/s).
constexpr double prone_speed = 1;
constexpr double swim_blend_rate = 5;

const Clip* clip_for(const Clips& clips, ClipRole role) {
  return clips[static_cast<std::size_t>(role)].get();
}

/// The clips from one role to another, if they have a clip for standing still and one for moving.
std::span<const std::shared_ptr<const Clip>> ladder_of(const Clips& clips, ClipRole first, ClipRole last) {
  const std::span ladder{&clips[static_cast<std::size_t>(first)], &clips[static_cast<std::size_t>(last)] + 1};
  const bool moves =
      std::any_of(ladder.begin() + 1, ladder.end(), [](const auto& clip) { return clip != nullptr; });
  return ladder.first(ladder[0] && moves ? ladder.size() : 0);
}

}  // namespace

ClipPlayer::Layer ClipPlayer::looped(const Clip* clip, double weight) const {
  return clip != nullptr ? Layer{clip, cycle(clock_ / clip->duration), weight} : Layer{};
}

// Every gait is played at the same phase, and the phase advances by the distance over the blended stride. A
// foot on the ground therefore moves back at the body's speed.
ClipPlayer::Layers ClipPlayer::by_speed(const Stage& stage,
                                        std::span<const std::shared_ptr<const Clip>> ladder, double speed,
                                        Choice& choice) {
  const Clip* slower = nullptr;
  const Clip* faster = nullptr;
  for (const std::shared_ptr<const Clip>& clip : ladder.subspan(1)) {
    if (clip && clip->speed <= speed && (slower == nullptr || clip->speed > slower->speed)) {
      slower = clip.get();
    } else if (clip && clip->speed > speed && (faster == nullptr || clip->speed < faster->speed)) {
      faster = clip.get();
    }
  }
  double weight = 0;
  double stride = 0;
  if (slower != nullptr && faster != nullptr) {
    weight = ramp(speed, slower->speed, faster->speed);
    // An animal's gaits have different footfalls, so they mix only near the speed at which it changes gait.
    weight = is_four_legged_ ? ramp(weight, 0.5 - gait_overlap, 0.5 + gait_overlap) : weight;
    stride = mix(slower->stride(), faster->stride(), weight);
  } else if (faster != nullptr) {
    // Slower than a walk, the strides and the cadence shrink alike.
    weight = std::sqrt(speed / faster->speed);
    stride = faster->stride() * weight;
  } else if (slower != nullptr) {
    choice.stride_scale = std::min(std::sqrt(speed / slower->speed), choice.stride_scale);
    stride = slower->stride() * choice.stride_scale;
  }
  choice.stride_scale = (faster != nullptr ? 1 : choice.stride_scale) * stride_share_;
  stride *= stride_share_;
  phase_ += stride > 0 ? (is_reversed_ ? -speed : speed) * stage.dt / stride : 0;

  const auto in_phase = [&](const Clip* clip, double share) {
    return clip != nullptr ? Layer{clip, cycle(clip->first_pass + phase_ / clip->cycles), share} : Layer{};
  };
  const Layers layers{slower != nullptr ? in_phase(slower, 1 - weight) : looped(ladder[0].get(), 1 - weight),
                      in_phase(faster, weight)};
  const Layer& leading = layers[weight > (slower != nullptr ? 0.5 : min_gait_weight) ? 1 : 0];
  if (leading.clip != nullptr) {
    choice.is_down =
        leading.clip->contacts[std::lround(leading.time * static_cast<double>(leading.clip->intervals))];
  }
  return layers;
}

ClipPlayer::Layers ClipPlayer::on_foot(const Stage& stage, const Model& model, const Clips& clips,
                                       const Description& now, Vec3 velocity, Choice& choice) {
  auto ladder = ladder_of(clips, ClipRole::crouch_idle, ClipRole::crouch_walk);
  choice.family = ClipRole::crouch_idle;
  if (now.stance == Stance::stand || (ladder.empty() && !model.is_humanoid)) {
    ladder = ladder_of(clips, ClipRole::idle, ClipRole::sprint);
    choice.family = ClipRole::idle;
  }
  if (ladder.empty()) {
    // An idle alone serves while a humanoid stands still, and always for a model with no procedural gait.
    const bool is_idle = !model.is_humanoid || (now.gait == Gait::still && now.stance == Stance::stand);
    choice.is_down = {true, true, true, true};
    choice.is_stand_in = now.gait != Gait::still || now.turning_in_place;
    return {looped(is_idle ? clip_for(clips, ClipRole::idle) : nullptr, 1)};
  }
  const double angle = now.gait == Gait::still ? 0 : yaw_along(velocity);
  is_reversed_ = std::abs(angle) > (is_reversed_ ? forward_angle : reverse_angle);
  heading_ = mix(heading_, is_reversed_ ? wrap_degrees(angle + 180) : angle, stage.share(heading_rate));
  // Less than this cannot be seen (degrees).
  constexpr double no_turn = 0.01;
  choice.heading = std::abs(heading_) > no_turn ? heading_ : 0;
  choice.stride_scale = model.is_humanoid || is_four_legged_ ? max_stride_scale : 1;
  return by_speed(stage, ladder, length(velocity), choice);
}

ClipPlayer::Layers ClipPlayer::off_foot(const Stage& stage, const Clips& clips, const Description& now,
                                        Choice& choice) {
  const auto once = [&](ClipRole role, auto time_of) {
    const Clip* clip = clip_for(clips, *(choice.family = role));
    return clip != nullptr ? Layers{Layer{clip, std::min(time_of(*clip), 1.0), 1}} : Layers{};
  };
  switch (now.state) {
    case State::roll:
      return once(ClipRole::roll, [&](const Clip& /*clip*/) { return now.progress; });
    case State::death:
      return once(ClipRole::death, [&](const Clip& clip) { return now.time / clip.duration; });
    case State::swim:
    case State::underwater: {
      const Clip* still = clip_for(clips, ClipRole::swim_idle);
      const Clip* moving = clip_for(clips, ClipRole::swim);
      const Vec3 effort = now.state == State::swim ? without(now.velocity, body_up) : now.velocity;
      swimming_ =
          mix(swimming_, ramp(length(effort) / stage.size, 0, prone_speed), stage.share(swim_blend_rate));
      choice.family = ClipRole::swim_idle;
      return {looped(still != nullptr ? still : moving, 1 - swimming_), looped(moving, swimming_)};
    }
    case State::climb:
    case State::ledge_grab:
    case State::hang:
    case State::slide:
    case State::wall_slide:
    case State::backflip:
    case State::side_flip:
    case State::ground_pound:
    case State::vault:
    case State::wall_run:
    case State::sprint_slide:
    case State::swing:
    case State::zip_line:
    case State::glide:
    case State::ride:
      return {};
    default:
      choice.family = ClipRole::fall;
      return {looped(now.stance == Stance::stand ? clip_for(clips, ClipRole::fall) : nullptr, 1)};
  }
}

void ClipPlayer::sample(const Layers& layers, std::span<Pose> pose) {
  // A layer with less weight than this changes nothing that can be seen.
  constexpr double no_weight = 1e-3;
  const bool is_blend = layers[1].clip != nullptr && layers[1].weight > no_weight;
  for (std::size_t i = 0; i < (is_blend ? 2U : 1U); ++i) {
    const Clip& clip = *layers[i].clip;
    const double place = layers[i].time * static_cast<double>(clip.intervals);
    const std::size_t frame = std::min(static_cast<std::size_t>(place), clip.intervals - 1);
    const double t = place - static_cast<double>(frame);
    const Pose* from = &clip.frames[frame * pose.size()];
    const Pose* to = from + pose.size();
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
      const Quat& a = from[bone].rotation;
      const Quat& b = to[bone].rotation;
      const Pose own{mix(from[bone].position, to[bone].position, t),
                     {mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t)}};
      if (i == 0) {
        pose[bone] = {own.position, is_blend ? own.rotation : unit(own.rotation)};
      } else {
        pose[bone] = {mix(pose[bone].position, own.position, layers[1].weight),
                      mix(pose[bone].rotation, own.rotation, layers[1].weight)};
      }
    }
  }
}

ClipPlayer::Choice ClipPlayer::play(const Stage& stage, const Model& model, const Clips& clips,
                                    const Description& now, Vec3 velocity, double stride_share,
                                    std::span<Pose> pose) {
  stride_share_ = stride_share;
  is_four_legged_ = model.stands_on_four(stage.character);
  clock_ += stage.dt;
  Choice choice;
  const bool stands = is_on_foot(stage, now);
  Layers layers = stands ? Layers{} : off_foot(stage, clips, now, choice);
  if (stands || (layers[0].clip == nullptr && !model.is_humanoid)) {
    layers = on_foot(stage, model, clips, now, stands || !is_four_legged_ ? velocity : Vec3{}, choice);
    // A clip of a straight walk cannot step sideways.
    choice.is_stand_in = choice.is_stand_in || !stands || now.turning_in_place;
  }
  if (layers[0].clip == nullptr) {
    return {};
  }
  sample(layers, pose);
  choice.head = layers[1].clip != nullptr ? mix(layers[0].clip->head, layers[1].clip->head, layers[1].weight)
                                          : layers[0].clip->head;
  return choice;
}

}  // namespace surefoot::presentation
