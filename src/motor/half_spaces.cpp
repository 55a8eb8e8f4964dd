#include "motor/half_spaces.hpp"

#include <algorithm>

#include "collision/tolerances.hpp"

namespace surefoot::detail {

// The nearest point of a convex region is on one of its faces, edges or corners, so each is tried.
std::optional<Vec3> HalfSpaces::solve(Vec3 goal) const {
  // Normals that span less area or volume than this are parallel or lie in one plane, to float rounding.
  constexpr double min_span = 1e-6;
  const HalfSpaces& list = *this;
  std::array<double, capacity> lack{};
  double worst = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    lack[i] = list[i].shortfall(goal);
    worst = std::max(worst, lack[i]);
  }
  std::optional<Vec3> best;
  double longest = max_leverage * worst;
  const auto consider = [&](Vec3 change) {
    const double size = length(change);
    const double slack = size * tolerance::parallel / 8;
    bool allowed = size <= longest;
    for (std::size_t i = 0; i < list.size() && allowed; ++i) {
      allowed = dot(list[i].normal, change) >= lack[i] - slack;
    }
    if (allowed) {
      best = goal + change;
      longest = size;
    }
  };
  consider({});
  for (std::size_t i = 0; i < size(); ++i) {
    const Vec3 a = list[i].normal;
    consider(a * lack[i]);
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 b = list[j].normal;
      const Vec3 edge = cross(a, b);
      if (length(edge) < min_span) {
        continue;
      }
      consider((cross(b, edge) * lack[i] + cross(edge, a) * lack[j]) / length_squared(edge));
      for (std::size_t k = 0; k < j; ++k) {
        const Vec3 c = list[k].normal;
        if (const double volume = dot(edge, c); std::abs(volume) > min_span) {
          consider((cross(b, c) * lack[i] + cross(c, a) * lack[j] + edge * lack[k]) / volume);
        }
      }
    }
  }
  return best;
}

}  // namespace surefoot::detail
