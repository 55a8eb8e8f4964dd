// Measures a clip when it is added to a rig.
#include "presentation/clips.hpp"

#include <numeric>
#include <string>

namespace surefoot::presentation {
namespace {

/// A sole that is within this fraction of the leg of its lowest point may be on the ground.
constexpr double contact_level = 0.04;
/// It is on the ground if it also moves at the clip's speed, to within this fraction.
constexpr double contact_slip = 0.45;

/// The soles in each frame. The last two are a quadruped's front feet.
using Soles = std::vector<std::array<Vec3, 4>>;

bool is_gait(ClipRole role) {
  return role == ClipRole::walk || role == ClipRole::run || role == ClipRole::sprint ||
         role == ClipRole::crouch_walk;
}

/// Calls `visit(frame, skeleton)` for each frame, and keeps the changes that it makes.
template <class Visit>
void for_each_frame(const Model& model, Clip& clip, Visit visit) {
  Skeleton skeleton{model};
  for (std::size_t frame = 0; frame <= clip.intervals; ++frame) {
    Pose* stored = &clip.frames[frame * model.rest.size()];
    std::copy_n(stored, model.rest.size(), skeleton.local.begin());
    skeleton.update();
    visit(frame, skeleton);
    std::copy(skeleton.local.begin(), skeleton.local.end(), stored);
  }
}

void remove_root_motion(const Model& model, Clip& clip) {
  Vec3 first;
  Vec3 last;
  for_each_frame(model, clip, [&](std::size_t frame, Skeleton& skeleton) {
    (frame == 0 ? first : last) = skeleton[model.hips].position;
  });
  const Vec3 per_frame = without(last - first, body_up) / static_cast<double>(clip.intervals);
  for_each_frame(model, clip, [&](std::size_t frame, Skeleton& skeleton) {
    skeleton.shift(per_frame * -static_cast<double>(frame));
  });
}

/// Marks the frames in which each foot is low. Returns how far the highest foot stays above the floor.
double find_contacts(const Model& model, Clip& clip, const Soles& soles, std::size_t feet) {
  clip.contacts.resize(soles.size());
  double hover = 0;
  for (std::size_t foot = 0; foot < feet; ++foot) {
    const auto is_lower = [foot](const auto& a, const auto& b) { return a[foot].y < b[foot].y; };
    const double lowest = (*std::min_element(soles.begin(), soles.end(), is_lower))[foot].y;
    hover = std::max(hover, lowest);
    // The sole of a hoof that rolls forward goes below the floor, and that must not hide the rest of its
    // stance.
    const double floor = model.is_quadruped ? std::max(lowest, 0.0) : lowest;
    for (std::size_t frame = 0; frame < soles.size(); ++frame) {
      clip.contacts[frame][foot] = soles[frame][foot].y <= floor + model.figure.leg * contact_level;
    }
  }
  return hover;
}

/// How fast a foot moves backward between a frame and the next.
double back_speed(const Clip& clip, const Soles& soles, std::size_t frame, std::size_t side) {
  frame %= clip.intervals;
  return (soles[frame + 1][side].z - soles[frame][side].z) * static_cast<double>(clip.intervals) /
         clip.duration;
}

/// A foot on the ground moves back as fast as the body moves forward.
void measure_speed(Clip& clip, const Soles& soles, std::size_t feet) {
  std::vector<double> speeds;
  for (std::size_t i = 0; i < feet * clip.intervals; ++i) {
    const double speed = back_speed(clip, soles, i / feet, i % feet);
    if (clip.contacts[i / feet][i % feet] && clip.contacts[i / feet + 1][i % feet] && speed > 0) {
      speeds.insert(std::lower_bound(speeds.begin(), speeds.end(), speed), speed);
    }
  }
  if (speeds.empty()) {
    // A fast gait with few frames may touch the ground in only one of them.
    for (std::size_t frame = 0; frame < clip.intervals; ++frame) {
      clip.speed = std::max(clip.speed, clip.contacts[frame][0] ? back_speed(clip, soles, frame, 0) : 0);
    }
    return;
  }
  // Most clips of animals are not captured from life, and their feet move unevenly through a stance.
  const bool is_uneven = feet == 4;
  clip.speed = is_uneven
                   ? std::accumulate(speeds.begin(), speeds.end(), 0.0) / static_cast<double>(speeds.size())
                   : speeds[speeds.size() / 2];
  for (std::size_t i = 0; i < feet * clip.contacts.size(); ++i) {
    const auto slips = [&](std::size_t frame) {
      const double speed = back_speed(clip, soles, frame, i % feet);
      return is_uneven ? speed <= 0 : std::abs(speed - clip.speed) > clip.speed * contact_slip;
    };
    if (slips(i / feet) && slips(i / feet + clip.intervals - 1)) {
      clip.contacts[i / feet][i % feet] = false;
    }
  }
}

/// Finds where the left foot passes backward through the middle of its range.
void measure_cycles(Clip& clip, const Soles& soles) {
  const auto [front, back] = std::minmax_element(
      soles.begin(), soles.end(), [](const auto& a, const auto& b) { return a[0].z < b[0].z; });
  const double middle = ((*front)[0].z + (*back)[0].z) / 2;
  int passes = 0;
  for (std::size_t frame = 0; frame < clip.intervals; ++frame) {
    const double from = soles[frame][0].z;
    const double to = soles[(frame + 1) % clip.intervals][0].z;
    if (from < middle && to >= middle && passes++ == 0) {
      clip.first_pass =
          (static_cast<double>(frame) + ramp(middle, from, to)) / static_cast<double>(clip.intervals);
    }
  }
  clip.cycles = std::max(passes, 1);
}

}  // namespace

Result<Clip> Clip::make(const Model& model, ClipRole role, double duration, std::span<const Pose> frames) {
  const std::size_t bones = model.rest.size();
  const std::string name = std::string{"the "} + to_string(role) + " clip ";
  if (frames.size() % bones != 0 || frames.size() < 2 * bones ||
      frames.size() > Rig::max_clip_frames * bones) {
    return Error{name + "needs from 2 to " + std::to_string(Rig::max_clip_frames) + " frames of " +
                 std::to_string(bones) + " transforms each, and has " + std::to_string(frames.size()) +
                 " transforms"};
  }
  if (!is_finite(duration) || duration <= 0 || !std::all_of(frames.begin(), frames.end(), is_finite_pose)) {
    return Error{name + "needs finite transforms, and a duration above 0"};
  }
  Clip clip{duration, frames.size() / bones - 1, {frames.begin(), frames.end()}};
  for (std::size_t i = 0; i < clip.frames.size(); ++i) {
    // Each rotation gets the sign that is nearer to the frame before, so sampling needs no test.
    Quat& rotation = clip.frames[i].rotation;
    const double sign = i >= bones && dot(rotation, clip.frames[i - bones].rotation) < 0 ? -1 : 1;
    rotation = unit({rotation.x * sign, rotation.y * sign, rotation.z * sign, rotation.w * sign});
  }
  const bool has_legs = model.is_humanoid || model.is_quadruped;
  const std::size_t feet = model.is_quadruped ? 4 : 2;
  if (has_legs && role != ClipRole::death) {
    remove_root_motion(model, clip);
  }

  Soles soles;
  for_each_frame(model, clip, [&](std::size_t /*frame*/, Skeleton& skeleton) {
    auto& points = soles.emplace_back();
    for (std::size_t foot = 0; foot < feet; ++foot) {
      points[foot] = skeleton.tip_of((foot < 2 ? model.legs : model.arms)[foot % 2]);
    }
    clip.head +=
        model.is_humanoid ? skeleton.head_centre() / static_cast<double>(clip.intervals + 1) : Vec3{};
  });
  const double hover = find_contacts(model, clip, soles, feet);
  if (is_gait(role)) {
    measure_speed(clip, soles, feet);
    measure_cycles(clip, soles);
    if (!(clip.speed > 0)) {
      return Error{name + "has no foot that moves backward along the ground, so its speed is unknown"};
    }
  }
  if (has_legs && role <= ClipRole::crouch_walk) {
    for_each_frame(model, clip,
                   [&](std::size_t /*frame*/, Skeleton& skeleton) { skeleton.shift(body_up * -hover); });
  }
  return clip;
}

}  // namespace surefoot::presentation
