#include "surefoot/hitscan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "crowd/long_proxy.hpp"
#include "math/bounds.hpp"

namespace surefoot {
namespace {

CharacterCollider collider_of(const Crowd& crowd, std::size_t index) {
  const Character& member = crowd.characters()[index];
  return {crowd.ids()[index], crowd.layers()[index], member.hull(),
          member.position(),  member.state().frame,  member.state().attitude()};
}

}  // namespace

std::optional<Pose> ColliderPoses::operator()(ColliderId id) const {
  if (id == no_collider) {
    return std::nullopt;
  }
  if (const Collider* collider = world_ != nullptr ? world_->collider(id) : nullptr) {
    return collider->pose;
  }
  return function_ ? function_(id) : std::nullopt;
}

void list_colliders(const Crowd& crowd, std::vector<CharacterCollider>& out) {
  out.clear();
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    if (crowd.characters()[i].condition().solid) {
      out.push_back(collider_of(crowd, i));
    }
  }
}

void WorldWithCharacters::gather(const Bounds& box, Gatherer& out) const {
  world_->gather(box, out);
  if (out.wants_triggers()) {
    return;
  }
  for (const CharacterCollider& one : characters_) {
    // This test is cheaper than the hull's own bounds, and rules out most characters.
    if (detail::overlaps(detail::grown({one.feet, one.feet},
                                       full_height(one.hull) + 2 * (one.hull.radius + one.hull.length)),
                         box)) {
      detail::Proxy proxy = detail::proxy_of(one.hull, {one.feet, one.frame}, one.id, one.layer);
      if (detail::has_long_bodies && one.hull.length > 0) {
        lengthen(proxy, one.hull, one.attitude);
      }
      gather_proxy(proxy, 0, false, out);
    }
  }
}

CrowdHistory::CrowdHistory(std::uint32_t ticks) : frames_(std::clamp<std::uint32_t>(ticks, 1, 65536)) {}

const CrowdHistory::Frame* CrowdHistory::frame_at(std::uint32_t tick) const {
  const Frame& frame = frames_[tick % frames_.size()];
  return frame.tick == tick ? &frame : nullptr;
}

void CrowdHistory::record(std::uint32_t tick, const Crowd& crowd, const ColliderPoses& poses) {
  Frame& frame = frames_[tick % frames_.size()];
  frame.tick = tick;
  frame.entries.clear();
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    const Character& member = crowd.characters()[i];
    if (!member.condition().solid) {
      continue;
    }
    const Presentation& shown = member.state().presentation;
    const std::optional<Pose> mover = poses(shown.frame_collider);
    frame.entries.push_back({collider_of(crowd, i), mover ? shown.frame_collider : no_collider,
                             to_local(mover.value_or(Pose{}), member.position()),
                             static_cast<std::uint8_t>(shown.teleports + shown.respawns)});
  }
  std::sort(frame.entries.begin(), frame.entries.end(),
            [](const Entry& a, const Entry& b) { return a.collider.id < b.collider.id; });
}

bool CrowdHistory::list_colliders(double tick, std::vector<CharacterCollider>& out,
                                  const ColliderPoses& poses) const {
  out.clear();
  const bool is_a_tick = tick >= 0 && tick < std::numeric_limits<std::uint32_t>::max();
  const Frame* before = is_a_tick ? frame_at(static_cast<std::uint32_t>(tick)) : nullptr;
  if (before == nullptr) {
    return false;
  }
  const Frame* next = frame_at(static_cast<std::uint32_t>(tick) + 1);
  const std::vector<Entry>& after = (next != nullptr ? next : before)->entries;
  const auto feet_of = [&poses](const Entry& entry) {
    const std::optional<Pose> mover = poses(entry.mover);
    return mover ? to_world(*mover, entry.on_mover) : entry.collider.feet;
  };
  for (const Entry& entry : before->entries) {
    CharacterCollider& collider = out.emplace_back(entry.collider);
    collider.feet = feet_of(entry);
    const auto later = std::partition_point(
        after.begin(), after.end(), [&](const Entry& other) { return other.collider.id < collider.id; });
    if (later != after.end() && later->collider.id == collider.id && later->warps == entry.warps) {
      const double share = tick - std::floor(tick);
      const Attitude& to = later->collider.attitude;
      collider.feet += (feet_of(*later) - collider.feet) * share;
      collider.attitude.yaw += wrap_degrees(to.yaw - collider.attitude.yaw) * share;
      collider.attitude.pitch += (to.pitch - collider.attitude.pitch) * share;
    }
  }
  return true;
}

}  // namespace surefoot
