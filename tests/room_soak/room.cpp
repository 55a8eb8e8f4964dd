#include "room_soak/room.hpp"

#include <algorithm>

namespace surefoot::room_soak {
namespace {

Pose compose(const Pose& outer, const Pose& inner) {
  return {to_world(outer, inner.position), outer.rotation * inner.rotation};
}

}  // namespace

Pose Drive::pose_at(double time) const {
  const double half_cycle = stroke + rest;
  const double into = std::fmod(time + phase, 2 * half_cycle);
  const double share =
      into < half_cycle ? std::min(into / stroke, 1.0) : std::max(1 - (into - half_cycle) / stroke, 0.0);
  const double angle = swing * share + spin * (time + phase);
  return {travel * share, angle != 0 ? rotation_about(axis, angle) : Quat{}};
}

Room::Room(Vec3 up, double scale, double dt, bool has_cylinders, Dice& dice)
    : size{dice.within({3, 3, 3}, {9, 8, 9})}, scale_{scale}, dt_{dt} {
  origin_.rotation = up == Vec3{0, 1, 0} ? Quat{} : rotation_between({0, 1, 0}, up);
  if (dice.chance(0.3)) {
    origin_.rotation = origin_.rotation * rotation_about({0, 1, 0}, dice.between(0, 360));
  }
  origin_.position = dice.chance(0.15) ? dice.vector(1e3, 1e5) : Vec3{};
  if (dice.chance(0.1)) {
    velocity_ = dice.chance(0.8) ? dice.vector(0.5, 20) : Vec3{};
    if (dice.chance(0.5)) {
      sway_ = {.axis = dice.direction(), .swing = dice.between(0.5, 20), .stroke = dice.between(1, 4)};
    }
  }
  furnish(*this, has_cylinders, dice);
}

Pose Room::pose_at(double time) const {
  return compose({origin_.position + velocity_ * time, origin_.rotation}, sway_.pose_at(time));
}

Pose Room::pose_of(const Assembly& assembly, double time) const {
  const Pose driven = assembly.drive.pose_at(time);
  return compose(pose_at(time), {to_world(assembly.home, driven.position) * scale_,
                                 assembly.home.rotation * driven.rotation});
}

Vec3 Room::in_world(Vec3 point, double time) const { return to_world(pose_at(time), point * scale_); }

Vec3 Room::spot_of(const Assembly& assembly, double time) const {
  return to_world(pose_of(assembly, time), assembly.spot * scale_);
}

bool Room::holds(Vec3 point, double time) const {
  constexpr double surroundings = 30;
  return length(point - pose_at(time).position) < surroundings * scale_;
}

Assembly& Room::begin(const std::string& name, const Pose& home, const Drive& drive) {
  return assemblies.emplace_back(Assembly{name, home, drive});
}

void Room::add(const Shape& shape, Collider collider) {
  Assembly& assembly = assemblies.back();
  const Pose own{collider.pose.position * scale_, collider.pose.rotation};
  collider.pose = compose(pose_of(assembly, 0), own);
  assembly.parts.push_back({require(world.add(shape, collider)), own});
}

void Room::add_box(Vec3 min, Vec3 max, Collider collider) {
  collider.pose.position = to_world(collider.pose, (min + max) / 2);
  add(require(Shape::box((max - min) * (scale_ / 2))), collider);
}

void Room::advance(double time, bool in_two_calls) {
  world.begin_tick();
  const bool sails = velocity_ != Vec3{} || sway_.moves();
  for (const Assembly& assembly : assemblies) {
    if (!sails && !assembly.drive.moves()) {
      continue;
    }
    for (int call = in_two_calls ? 1 : 0; call >= 0; --call) {
      const Pose pose = pose_of(assembly, time - call * dt_ / 2);
      for (const Assembly::Part& part : assembly.parts) {
        require(world.move(part.id, compose(pose, part.pose)));
      }
    }
  }
}

void Room::teleport(Assembly& assembly, double time, double phase) {
  assembly.drive.phase = phase;
  for (const Assembly::Part& part : assembly.parts) {
    require(world.teleport(part.id, compose(pose_of(assembly, time), part.pose)));
  }
}

}  // namespace surefoot::room_soak
