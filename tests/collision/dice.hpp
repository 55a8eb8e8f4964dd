#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "support/scene.hpp"

namespace surefoot::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_{seed} {}

  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_()) / 4294967296.0);
  }
  Vec3 within(double size) { return {between(-size, size), between(-size, size), between(-size, size)}; }
  /// On a coarse grid half of the time, where faces are flush and edges parallel.
  Vec3 place(double size) {
    const Vec3 v = within(size);
    return engine_() % 2 == 0 ? v : Vec3{std::round(v.x * 2), std::round(v.y * 2), std::round(v.z * 2)} / 2;
  }
  /// A third are off square by anything from rounding up, where edges are nearly but not quite parallel.
  Quat turn() {
    const std::array degrees{0.0, 180.0, std::pow(10, between(-7, -1))};
    return rotation_from_degrees(within(degrees.at(engine_() % 3)));
  }
  Hull hull() { return {static_cast<HullShape>(engine_() % 3), between(0.1, 0.5), between(1.1, 2)}; }

  Shape shape() {
    std::vector<Vec3f> points(engine_() % 16 == 0 ? 900 : 12);
    std::generate(points.begin(), points.end(), [&] { return narrow(place(1)); });
    std::vector<std::uint32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0U);
    std::vector<float> heights(16);
    std::generate(heights.begin(), heights.end(), [&] { return static_cast<float>(between(0, 1)); });
    switch (engine_() % 7) {
      case 0:
        return must(Shape::box({between(0.01, 1), 0.5, between(0.01, 3)}));
      case 1:
        return must(Shape::sphere(between(0.05, 1)));
      case 2:
        return must(Shape::capsule(between(0.05, 0.5), between(1.1, 4)));
      case 3:
        return must(Shape::convex_hull(points));
      case 4:
        return must(Shape::height_field(heights, 4, 0.5));
      case 5:
        return must(Shape::cylinder(between(0.05, 1), engine_() % 2 == 0 ? 1 : between(0.02, 3)));
      default:
        return must(Shape::mesh(points, indices));
    }
  }

 private:
  std::mt19937 engine_;
};

}  // namespace surefoot::test
