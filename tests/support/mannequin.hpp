#pragma once

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

#include "surefoot/presentation.hpp"

// A rigged figure for tests and benchmarks, laid out as Mixamo's are: 53 nodes in centimetres, in a T-pose
// that faces +Z. Its clips are computed, so their speeds are known exactly.
namespace surefoot::test {

inline constexpr double mannequin_shin = 42;
inline constexpr double mannequin_ankle = 9;

inline int bone_named(const std::vector<presentation::Bone>& bones, const std::string& name) {
  for (int i = 0; i < std::ssize(bones); ++i) {
    if (bones[i].name == "mixamorig:" + name) {
      return i;
    }
  }
  throw std::logic_error{"there is no bone named " + name};
}

inline std::vector<presentation::Bone> mannequin_bones() {
  std::vector<presentation::Bone> bones{{.name = "Armature", .scale = 0.01}};
  const auto add = [&](const std::string& name, int parent, Vec3 offset) {
    bones.push_back({"mixamorig:" + name, parent, {offset}});
    return static_cast<int>(bones.size()) - 1;
  };
  const int hips = add("Hips", 0, {0, 2 * mannequin_shin + mannequin_ankle, 0});
  const int chest = add("Spine2", add("Spine1", add("Spine", hips, {0, 10, 0}), {0, 12, 0}), {0, 14, 0});
  add("Head", add("Neck", chest, {0, 17, 0}), {0, 10, 0});
  for (const std::string side : {"Left", "Right"}) {
    const double x = side == "Left" ? 1 : -1;
    const int arm = add(side + "Arm", add(side + "Shoulder", chest, {6 * x, 13, 0}), {13 * x, 0, 0});
    const int hand = add(side + "Hand", add(side + "ForeArm", arm, {28 * x, 0, 0}), {27 * x, 0, 0});
    for (const char* finger : {"HandThumb", "HandIndex", "HandMiddle", "HandRing", "HandPinky"}) {
      for (int joint = 1, parent = hand; joint <= 3; ++joint) {
        parent = add(side + finger + std::to_string(joint), parent, {4 * x, 0, 0});
      }
    }
    const int shin = add(side + "Leg", add(side + "UpLeg", hips, {9 * x, 0, 0}), {0, -mannequin_shin, 0});
    add(side + "ToeBase", add(side + "Foot", shin, {0, -mannequin_shin, 0}), {0, -7, 14});
  }
  return bones;
}

/// One cycle of a gait at a speed (m/s), in which each foot is on the ground for the fraction `duty`. With
/// `travels`, the hips move forward as root motion does.
inline std::vector<Pose> mannequin_gait(double speed, double duration, double duty, bool travels = false) {
  constexpr int intervals = 40;
  constexpr double hips = 85;
  const std::vector<presentation::Bone> bones = mannequin_bones();
  const double travel = 100 * speed * duration * duty;
  const auto forward = [](double radians) {
    return rotation_about({1, 0, 0}, -radians * 180 / std::numbers::pi);
  };
  std::vector<Pose> frames;
  for (int frame = 0; frame <= intervals; ++frame) {
    const double time = static_cast<double>(frame) / intervals;
    const auto at = [&, first = frames.size()](const std::string& name) -> Pose& {
      return frames[first + bone_named(bones, name)];
    };
    for (const presentation::Bone& bone : bones) {
      frames.push_back(bone.rest);
    }
    at("Hips").position = {0, hips, travels ? 100 * speed * duration * time : 0};
    for (const std::string side : {"Left", "Right"}) {
      const double phase = std::fmod(time + (side == "Left" ? 0 : 0.5), 1);
      const double swing = phase > duty ? (phase - duty) / (1 - duty) : 0;
      const double ahead = travel * (phase > duty ? swing - 0.5 : 0.5 - phase / duty);
      const double down = hips - mannequin_ankle - 14 * std::sin(swing * std::numbers::pi);
      const double line = std::atan2(ahead, down);
      const double bend = std::acos(std::hypot(ahead, down) / (2 * mannequin_shin));
      at(side + "UpLeg").rotation = forward(line + bend);
      at(side + "Leg").rotation = forward(-2 * bend);
      at(side + "Foot").rotation = forward(bend - line);
      at(side + "Arm").rotation = rotation_about({0, 0, 1}, side == "Left" ? -75 : 75);
    }
  }
  return frames;
}

/// It has an idle, a walk at 1.2 m/s and a run at 4 m/s.
inline presentation::Rig animated_mannequin() {
  using presentation::ClipRole;
  Result<presentation::Rig> rig = presentation::Rig::create(mannequin_bones());
  if (!rig || !rig->set_clip(ClipRole::idle, 2, mannequin_gait(0, 2, 1)) ||
      !rig->set_clip(ClipRole::walk, 0.9, mannequin_gait(1.2, 0.9, 0.6)) ||
      !rig->set_clip(ClipRole::run, 0.6, mannequin_gait(4, 0.6, 0.28, true))) {
    throw std::logic_error{"the mannequin was refused"};
  }
  return *std::move(rig);
}

}  // namespace surefoot::test
