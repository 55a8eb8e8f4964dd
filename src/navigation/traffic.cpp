#include <algorithm>

#include "navigation/avoidance.hpp"

namespace surefoot {
namespace {

constexpr std::uint32_t no_agent = 0xffffffffU;
/// The width of a cell, in the radii of the first agent. A follower's search then covers four cells at most.
constexpr double traffic_cell_radii = 10;

std::int64_t traffic_cell(double coordinate, double cell) {
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / cell, -1e15, 1e15)));
}

/// `count` is a power of two.
std::size_t traffic_bucket(std::int64_t x, std::int64_t z, std::size_t count) {
  // Neighbouring cells never share a bucket, so a search meets no agent twice.
  constexpr std::uint64_t row = 37;
  return static_cast<std::size_t>((static_cast<std::uint64_t>(x) + static_cast<std::uint64_t>(z) * row) &
                                  (count - 1));
}

}  // namespace

void NavTraffic::clear() {
  agents_.clear();
  next_.clear();
  std::fill(buckets_.begin(), buckets_.end(), no_agent);
}

void NavTraffic::link(std::uint32_t index) {
  const Vec3 at = agents_[index].position;
  std::uint32_t& head =
      buckets_[traffic_bucket(traffic_cell(at.x, cell_), traffic_cell(at.z, cell_), buckets_.size())];
  next_[index] = std::exchange(head, index);
}

void NavTraffic::add(const NavAgent& agent) {
  if (!is_finite(agent.position) || !is_finite(agent.velocity) || !is_finite(agent.wish) ||
      !is_finite(agent.radius) || agent.radius <= 0) {
    return;
  }
  cell_ = agents_.empty() ? traffic_cell_radii * agent.radius : cell_;
  agents_.push_back(agent);
  next_.push_back(no_agent);
  auto first = static_cast<std::uint32_t>(agents_.size() - 1);
  if (2 * agents_.size() > buckets_.size()) {
    buckets_.assign(std::max<std::size_t>(2 * buckets_.size(), 256), no_agent);
    first = 0;
  }
  for (; first < agents_.size(); ++first) {
    link(first);
  }
}

void NavTraffic::add(const Character& character) {
  const Vec3 velocity = detail::nav::flat(character.velocity());
  add({character.position(), velocity, velocity, character.hull().radius, full_height(character.hull()),
       detail::nav::first_rank});
}

std::size_t NavTraffic::near(Vec3 point, double range, std::span<const NavAgent*> out) const {
  std::size_t count = 0;
  if (agents_.empty() || !is_finite(point) || !is_finite(range)) {
    return count;
  }
  const auto consider = [&](const NavAgent& agent) {
    if (count < out.size() && length_squared(detail::nav::flat(agent.position - point)) < range * range) {
      out[count++] = &agent;
    }
  };
  if (range > 2 * cell_) {
    std::for_each(agents_.begin(), agents_.end(), consider);
    return count;
  }
  for (auto z = traffic_cell(point.z - range, cell_); z <= traffic_cell(point.z + range, cell_); ++z) {
    for (auto x = traffic_cell(point.x - range, cell_); x <= traffic_cell(point.x + range, cell_); ++x) {
      for (auto index = buckets_[traffic_bucket(x, z, buckets_.size())]; index != no_agent;
           index = next_[index]) {
        consider(agents_[index]);
      }
    }
  }
  return count;
}

}  // namespace surefoot
