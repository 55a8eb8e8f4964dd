#pragma once

#include <string>
#include <vector>

#include "surefoot/presentation.hpp"

namespace surefoot::test {

/// How far the pony's hoof bones are above its soles.
inline constexpr double pony_hoof = 0.1;

/// A four-legged skeleton in metres that faces +Z. It is 2.2 m from its nose to its hips, and its names say
/// nothing. Its hind legs have three segments and its front legs two. Each leg has a control bone on the
/// floor. The last four bones are the hooves: the hind pair and then the front one, each with the left first.
inline std::vector<presentation::Bone> pony_bones() {
  std::vector<presentation::Bone> bones{{.name = "Root"}};
  std::vector<Vec3> places{{}};
  const auto chain = [&](int parent, std::initializer_list<Vec3> points) {
    for (const Vec3 point : points) {
      bones.push_back({"Bone." + std::to_string(bones.size()), parent, {point - places[parent]}});
      places.push_back(point);
      parent = static_cast<int>(bones.size()) - 1;
    }
    return parent;
  };
  const int hips = chain(0, {{0, 1.2, -0.6}});
  const int chest = chain(hips, {{0, 1.2, -0.2}, {0, 1.2, 0.2}, {0, 1.2, 0.6}});
  chain(chest, {{0, 1.4, 0.9}, {0, 1.7, 1.2}, {0, 1.5, 1.6}});
  chain(hips, {{0, 1.2, -0.9}, {0, 0.8, -1.2}});
  std::vector<std::pair<int, Vec3>> hooves;
  for (const double x : {0.2, -0.2}) {
    hooves.emplace_back(chain(hips, {{x, 1.1, -0.6}, {x, 0.8, -0.45}, {x, 0.45, -0.7}}),
                        Vec3{x, pony_hoof, -0.65});
  }
  for (const double x : {0.2, -0.2}) {
    hooves.emplace_back(chain(chest, {{x, 1.1, 0.6}, {x, 0.55, 0.68}}), Vec3{x, pony_hoof, 0.6});
  }
  for (const auto& [leg, hoof] : hooves) {
    chain(0, {without(hoof, {0, 1, 0})});
  }
  for (const auto& [leg, hoof] : hooves) {
    chain(leg, {hoof});
  }
  return bones;
}

}  // namespace surefoot::test
