#include "surefoot/adapters/engine_world.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "collision/collider_digest.hpp"
#include "fingerprint.hpp"
#include "surefoot/character.hpp"
#include "surefoot/movement.hpp"
#include "surefoot/push.hpp"

namespace surefoot {
namespace {

Vec3 magnitudes(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// An upper bound on how far any point within `reach` of the position moved.
double travel(const Pose& from, const Pose& to, double reach) {
  const Quat turn = to.rotation * inverse(from.rotation);
  return length(to.position - from.position) + 2 * reach * length({turn.x, turn.y, turn.z});
}

}  // namespace

Bounds bounds_in(const Pose& pose, const Bounds& box) {
  const Quat back = inverse(pose.rotation);
  const Vec3 size = (box.max - box.min) / 2;
  const Vec3 centre = to_local(pose, box.min + size);
  const Vec3 half = magnitudes(rotate(back, {size.x, 0, 0})) + magnitudes(rotate(back, {0, size.y, 0})) +
                    magnitudes(rotate(back, {0, 0, size.z}));
  return {centre - half, centre + half};
}

void EngineWorld::update() {
  fresh_tracks_.clear();
  has_triggers_ = survey(fresh_tracks_);
  std::sort(fresh_tracks_.begin(), fresh_tracks_.end(),
            [](const Track& a, const Track& b) { return a.id < b.id; });
  has_movers_ = false;
  travel_ = 0;
  for (Track& fresh : fresh_tracks_) {
    const Track* known = track(fresh.id);
    fresh.previous_pose =
        known != nullptr && known->generation == fresh.generation ? known->pose : fresh.pose;
    if (fresh.previous_pose != fresh.pose) {
      has_movers_ = true;
      fresh.teleported = std::count(teleports_.begin(), teleports_.end(), fresh.id) > 0;
      travel_ =
          std::max(travel_, fresh.teleported ? 0 : travel(fresh.previous_pose, fresh.pose, fresh.reach));
    }
  }
  tracks_.swap(fresh_tracks_);
  teleports_.clear();
}

const EngineWorld::Track* EngineWorld::track(ColliderId id) const {
  const auto found = std::partition_point(tracks_.begin(), tracks_.end(),
                                          [id](const Track& other) { return other.id < id; });
  return found != tracks_.end() && found->id == id ? &*found : nullptr;
}

Bounds EngineWorld::search_box(const Bounds& box, const Gatherer& out) const {
  const Vec3 extra = Vec3{1, 1, 1} * (out.wants_movers() ? travel_ : 0);
  return {box.min - extra, box.max + extra};
}

bool EngineWorld::is_asked_about(ColliderId id, const Gatherer& out) const {
  if (!out.wants_movers() || id == out.wanted_collider()) {
    return true;
  }
  const Track* known = track(id);
  return known != nullptr && known->previous_pose != known->pose;
}

void EngineWorld::add_motion(Collider& collider) const {
  const Track* known = has_movers_ ? track(collider.id) : nullptr;
  collider.moved = known != nullptr && known->previous_pose != known->pose;
  collider.teleported = collider.moved && known->teleported;
  collider.previous_pose = collider.moved ? known->previous_pose : collider.pose;
}

std::uint64_t EngineWorld::next_epoch() {
  static std::atomic<std::uint64_t> count{0};
  return detail::digest(detail::digest_start, ++count);
}

Bounds EngineWorld::Fingerprint::search_box() const {
  const Vec3 extra = Vec3{1, 1, 1} * world_->travel_;
  return {box_.min - extra, box_.max + extra};
}

bool EngineWorld::Fingerprint::counts(ColliderId id, const Bounds& body_box) {
  const Track* known = world_->has_movers_ ? world_->track(id) : nullptr;
  disturbed_ = disturbed_ || (known != nullptr && known->previous_pose != known->pose);
  return !disturbed_ && detail::boxes_touch(body_box, box_);
}

void EngineWorld::Fingerprint::add(const Collider& collider, std::uint64_t shape) {
  sum_ += detail::digest_collider(detail::digest_start, shape, collider);
}

void EngineWorld::push(const Character& character, double dt, const Strength& strength) {
  const View view = character.view();
  const Animator legs = character.animator();
  const Vec3 wish = view.from_local({legs.sideways, 0, -legs.forward}, character.yaw());
  push(character.last_move(), wish * view.movement().keys.speed, dt, strength, view.up());

  const std::optional<BlockPush> held = block_push(character);
  if (const auto body = held ? dynamics(held->block) : std::nullopt; held && body && body->inverse_mass > 0) {
    const Vec3 way = normalized(held->velocity);
    const double closing = dot(held->velocity + view.frame_velocity() - body->velocity, way);
    const double impulse = std::min(closing / body->inverse_mass, strength.max_force * dt);
    if (impulse > 0) {
      // The share that may be working against friction acts at the floor, so that a tall block does not tip.
      const double share = std::min(length(gravity()) * dt / body->inverse_mass / impulse, 1.0);
      const double height = dot(body->centre_of_mass - character.position(), view.up());
      add_impulse(held->block, way * impulse, body->centre_of_mass - view.up() * (height * share));
    }
  }
}

void EngineWorld::push(const MoveResult& move, Vec3 velocity, double dt, const Strength& strength, Vec3 up) {
  if (!is_finite(velocity * dt) || dt <= 0) {
    return;
  }
  const ColliderId ground = move.ground.grounded ? move.ground.collider : no_collider;
  if (ground != no_collider && dynamics(ground)) {
    add_impulse(ground, gravity() * (strength.mass * dt), move.ground.point);
  }
  double impulse_left = strength.max_force * dt;
  for (const Contact& contact : move.contacts()) {
    // A character cannot push the body that it stands on.
    const auto body = contact.collider != ground ? dynamics(contact.collider) : std::nullopt;
    if (!body) {
      continue;
    }
    // The push is horizontal and at the height of the centre of mass, so that a crate slides and does not tip
    // over.
    const Vec3 way = -normalized(without(contact.normal, up));
    const Vec3 arm = without(contact.point - body->centre_of_mass, up);
    const Vec3 lever = cross(arm, way);
    const auto& [x, y, z] = body->inverse_inertia;
    const double yield = body->inverse_mass + dot(lever, {dot(x, lever), dot(y, lever), dot(z, lever)});
    // A character that slides or dashes into a body hits it harder than its move input says.
    const double speed = std::max<double>(dot(velocity, way), contact.speed);
    const double closing = speed - dot(body->velocity + cross(body->spin, arm), way);
    if (closing > 0 && yield > 0 && impulse_left > 0) {
      const double impulse = std::min(closing / yield, impulse_left);
      add_impulse(contact.collider, way * impulse, body->centre_of_mass + arm);
      impulse_left -= impulse;
    }
  }
}

Hull EngineWorld::proxy_hull(const Hull& hull) {
  const double inset = std::min({proxy_inset, hull.radius / 2, full_height(hull) / 4});
  return {hull.shape, hull.radius - inset, full_height(hull) - 2 * inset};
}

Pose EngineWorld::centre_of(const Hull& hull, Vec3 feet, const Quat& frame) {
  return {feet + rotate(frame, {0, full_height(hull) / 2, 0}), frame};
}

void EngineWorld::hide(ColliderId id, bool hidden) {
  std::erase(hidden_, id);
  if (hidden) {
    hidden_.insert(std::lower_bound(hidden_.begin(), hidden_.end(), id), id);
  }
}

bool EngineWorld::is_hidden(ColliderId id) const {
  return std::binary_search(hidden_.begin(), hidden_.end(), id);
}

}  // namespace surefoot
