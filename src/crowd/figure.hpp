#pragma once

#include "surefoot/character.hpp"

namespace surefoot::detail {

/// A character as the others meet it. Every hull is a box, the core, with a radius around it.
struct Figure {
  Bounds box{};
  /// Of the hull's centre.
  Pose pose{};
  Vec3 core{};
  double radius = 0;
  ColliderId id = no_collider;
  Name layer{};
  /// Null when every layer is solid.
  const NameSet* solid_layers = nullptr;
  std::span<const ColliderId> ignored{};
  bool solid = true;
};

Figure figure_of(const Character& character, Vec3 feet, ColliderId id, Name layer);

/// Of all that `give` gives.
std::uint64_t hash(const Figure& figure);

/// Blocking is mutual: if either passes through the other, neither blocks.
bool block_each_other(const Figure& a, const Figure& b);

/// How far `own` must move to be free of `other` (m). Zero or less when it is.
double depth_in(const Figure& own, const Figure& other);

/// The level direction in which `own` leaves `other`. On one axis, their ids decide.
Vec3 way_out(const Figure& own, const Figure& other);

/// Gives the figure's hull, smaller all round by `inset`, as a collider.
void give(const Figure& figure, double inset, bool standable, Gatherer& out);

}  // namespace surefoot::detail
