#include "motor/half_spaces.hpp"

#include <algorithm>

#include "collision/tolerances.hpp"

namespace surefoot::detail {
namespace {

/// Normals that span less area or volume than this are parallel or lie in one plane, to float rounding.
constexpr double min_span = 1e-6;

}  // namespace

bool HalfSpaces::add(const HalfSpace& half_space) {
  if (count_ == capacity) {
    return false;
  }
  list_[count_++] = half_space;
  return true;
}

void HalfSpaces::remove(ColliderId collider) {
  const auto is_its = [collider](const HalfSpace& half_space) { return half_space.collider == collider; };
  count_ =
      static_cast<std::size_t>(std::remove_if(list_.data(), list_.data() + count_, is_its) - list_.data());
}

// The nearest point of a convex region is on one of its faces, edges or corners, so each is tried.
std::optional<Vec3> HalfSpaces::solve(Vec3 goal) const {
  std::array<double, capacity> lack{};
  double worst = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    lack[i] = list_[i].shortfall(goal);
    worst = std::max(worst, lack[i]);
  }
  std::optional<Vec3> best;
  double longest = max_leverage * worst;
  const auto consider = [&](Vec3 change) {
    const double size = length(change);
    const double slack = size * tolerance::parallel / 8;
    bool allowed = size <= longest;
    for (std::size_t i = 0; i < count_ && allowed; ++i) {
      allowed = dot(list_[i].normal, change) >= lack[i] - slack;
    }
    if (allowed) {
      best = goal + change;
      longest = size;
    }
  };
  consider({});
  for (std::size_t i = 0; i < count_; ++i) {
    const Vec3 a = list_[i].normal;
    consider(a * lack[i]);
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 b = list_[j].normal;
      const Vec3 edge = cross(a, b);
      if (length(edge) < min_span) {
        continue;
      }
      consider((cross(b, edge) * lack[i] + cross(edge, a) * lack[j]) / length_squared(edge));
      for (std::size_t k = 0; k < j; ++k) {
        const Vec3 c = list_[k].normal;
        if (const double volume = dot(edge, c); std::abs(volume) > min_span) {
          consider((cross(b, c) * lack[i] + cross(c, a) * lack[j] + edge * lack[k]) / volume);
        }
      }
    }
  }
  return best;
}

}  // namespace surefoot::detail
