#include "surefoot/world.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "collision/collider_digest.hpp"
#include "collision/shape_data.hpp"
#include "collision/world_contents.hpp"
#include "math/bounds.hpp"
#include "math/sort.hpp"

namespace surefoot {
namespace {

using detail::ColliderTree;
using detail::WorldEntry;

bool is_conveyor(const Collider& collider) { return collider.conveyor != Vec3{}; }

bool is_tagged_solid(const Collider& collider) { return !collider.trigger && !collider.tags.empty(); }

Error no_such(ColliderId id) { return {"there is no collider with id " + std::to_string(id)}; }

Result<Pose> checked(const Pose& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const double size_squared = x * x + y * y + z * z + w * w;
  if (!is_finite(pose.position) || !is_finite(size_squared) || size_squared == 0) {
    return Error{"a pose needs a finite position, and a finite rotation that is not all zeros"};
  }
  // A rotation that has unit length to within rounding keeps its bits, so that a pose read from the world can
  // be given back.
  constexpr double unit_rounding = 1e-14;
  return std::fabs(size_squared - 1) < unit_rounding ? pose : Pose{pose.position, normalized(pose.rotation)};
}

Bounds present_bounds(const WorldEntry& entry) {
  return detail::placed(entry.shape.bounds(), entry.collider.pose);
}

/// The box by which the grid lists a fixed collider. A turn does not enlarge that of a round shape.
SUREFOOT_ONE_COPY detail::Box listed_box(const WorldEntry& entry) {
  const detail::ShapeData& shape = entry.shape.data();
  const Vec3 axis = detail::magnitudes(rotate(entry.home.rotation, {0, shape.half_axis, 0}));
  const Bounds round =
      detail::grown(Bounds{entry.home.position - axis, entry.home.position + axis}, shape.reach);
  const Bounds square = detail::placed(shape.bounds, entry.home);
  return ColliderTree::rounded(
      {detail::highest(round.min, square.min), detail::lowest(round.max, square.max)});
}

/// The bounds of everywhere that the collider was in this tick. One that turns can reach beyond both its
/// poses.
Bounds swept_bounds(const WorldEntry& entry, const Bounds& now) {
  const Collider& collider = entry.collider;
  const Bounds own = entry.shape.bounds();
  if (!collider.moved) {
    return now;
  }
  const Quat turn = collider.pose.rotation * inverse(collider.previous_pose.rotation);
  const double arm = length(detail::highest(detail::magnitudes(own.min), detail::magnitudes(own.max)));
  const double bulge = arm * (1 - std::min(1.0, std::fabs(turn.w)));
  return detail::grown(detail::merged(now, detail::placed(own, collider.previous_pose)), bulge);
}

}  // namespace

void World::Contents::index(WorldEntry& entry, std::uint32_t slot) {
  const Bounds box = present_bounds(entry);
  entry.leaf = trees[entry.tier].insert(slot, box, box);
  if (entry.tier == detail::fixed && !grid.insert(slot, listed_box(entry))) {
    entry.unlisted_leaf = unlisted.insert(slot, box, box);
  }
}

void World::Contents::unindex(const WorldEntry& entry, std::uint32_t slot) {
  trees[entry.tier].remove(entry.leaf);
  if (entry.tier == detail::fixed && entry.unlisted_leaf) {
    unlisted.remove(*entry.unlisted_leaf);
  } else if (entry.tier == detail::fixed) {
    grid.remove(slot, listed_box(entry));
  }
}

Status World::Contents::place(ColliderId id, const Pose* from, const Pose& to, bool teleported) {
  WorldEntry* entry = find(id);
  if (entry == nullptr) {
    return no_such(id);
  }
  Collider& collider = entry->collider;
  const bool continues = from == nullptr && collider.moved && setup.is_open();
  const Result<Pose> start =
      from != nullptr ? checked(*from) : Result<Pose>{continues ? collider.previous_pose : collider.pose};
  const Result<Pose> end = checked(to);
  if (!start || !end) {
    return start ? end.error() : start.error();
  }
  if (const auto slot = std::lower_bound(ever_moved.begin(), ever_moved.end(), id);
      slot == ever_moved.end() || *slot != id) {
    ever_moved.insert(slot, id);
    fingerprint = detail::digest(fingerprint, id);
    has_moved_trigger = has_moved_trigger || collider.trigger;
  }
  const bool was_listed = collider.moved;
  collider.previous_pose = *start;
  collider.pose = *end;
  collider.moved = entry->owner.moved = *start != *end;
  collider.teleported = (teleported || (continues && collider.teleported)) && collider.moved;
  collider.zone = collider.trigger ? move_zone(entry->home_zone, entry->home, *end) : collider.zone;
  if (collider.moved && !was_listed) {
    moved.push_back(id);
  } else if (!collider.moved && was_listed) {
    std::erase(moved, id);
  }

  const Bounds now = present_bounds(*entry);
  if (entry->tier == detail::fixed) {
    unindex(*entry, *by_id.find(id));
    entry->tier = detail::mover;
    entry->leaf = trees[detail::mover].insert(*by_id.find(id), swept_bounds(*entry, now), now);
  } else {
    trees[entry->tier].update(entry->leaf, swept_bounds(*entry, now), now);
  }
  return {};
}

World::World() : contents_{std::make_unique<Contents>()} {}
World::World(const World& other)
    : GeometrySource{other}, contents_{std::make_unique<Contents>(*other.contents_)} {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) {
  if (this != &other) {
    *this = World{other};
  }
  return *this;
}
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<ColliderId> World::add(const Shape& shape, const Collider& collider) {
  Contents& contents = *contents_;
  const Result<Pose> pose = checked(collider.pose);
  if (!pose) {
    return pose.error();
  }
  if (!(collider.friction >= 0) || !is_finite(collider.friction)) {
    return Error{"a collider's friction must be finite, and 0 or more"};
  }
  if (!is_finite(collider.conveyor) || !is_finite(collider.zone.vector)) {
    return Error{"a collider's conveyor velocity and zone vector must be finite"};
  }
  if (contents.find(collider.id) != nullptr) {
    return Error{"there is already a collider with id " + std::to_string(collider.id)};
  }

  WorldEntry entry{detail::ShapeView{shape.data()},
                   {},
                   collider,
                   shape,
                   collider.trigger ? detail::trigger : detail::fixed};
  while (entry.collider.id == no_collider || contents.find(entry.collider.id) != nullptr) {
    entry.collider.id = contents.next_id++;
  }
  entry.home = entry.collider.pose = entry.collider.previous_pose = *pose;
  entry.home_zone = collider.zone;
  entry.collider.moved = entry.collider.teleported = false;
  detail::set_owner(entry.owner, entry.collider);

  if (contents.free_entries.empty()) {
    contents.free_entries.push_back(static_cast<std::uint32_t>(contents.entries.grow()));
  }
  const std::uint32_t slot = contents.free_entries.back();
  contents.free_entries.pop_back();
  contents.index(entry, slot);
  contents.by_id.insert({entry.collider.id, slot});
  ++contents.revision;
  contents.fingerprint =
      detail::digest_collider(contents.fingerprint, shape.data().fingerprint, entry.collider);
  contents.conveyors += is_conveyor(collider) ? 1 : 0;
  contents.tagged_solids += is_tagged_solid(collider) ? 1 : 0;
  return contents.entries[slot].emplace(std::move(entry)).collider.id;
}

Result<ColliderId> World::add_mesh(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices,
                                   const Collider& collider) {
  const Result<Shape> mesh = Shape::mesh(vertices, indices);
  return mesh ? add(*mesh, collider) : mesh.error();
}

Result<ColliderId> World::add_box(Vec3 min, Vec3 max, const Collider& collider) {
  if (max.x < min.x || max.y < min.y || max.z < min.z) {
    return Error{"a box needs a size above 0 along each axis, so its minimum corner comes first"};
  }
  const Result<Shape> box = Shape::box((max - min) / 2);
  Collider centred = collider;
  centred.pose.position = to_world(collider.pose, (min + max) / 2);
  return box ? add(*box, centred) : box.error();
}

Status World::remove(ColliderId id) {
  Contents& contents = *contents_;
  const WorldEntry* entry = contents.find(id);
  if (entry == nullptr) {
    return no_such(id);
  }
  const std::uint32_t slot = *contents.by_id.find(id);
  contents.unindex(*entry, slot);
  contents.conveyors -= is_conveyor(entry->collider) ? 1 : 0;
  contents.tagged_solids -= is_tagged_solid(entry->collider) ? 1 : 0;
  if (entry->tier != detail::fixed) {
    std::erase(contents.moved, id);
    std::erase(contents.ever_moved, id);
  }
  ++contents.revision;
  contents.fingerprint = detail::digest(contents.fingerprint, id, contents.revision);
  contents.entries[slot].reset();
  contents.free_entries.push_back(slot);
  contents.by_id.erase(id);
  return {};
}

void World::begin_tick() {
  for (const ColliderId id : contents_->moved) {
    WorldEntry& entry = *contents_->find(id);
    entry.collider.previous_pose = entry.collider.pose;
    entry.collider.moved = entry.collider.teleported = entry.owner.moved = false;
  }
  contents_->moved.clear();
  contents_->setup.open();
}

Status World::move(ColliderId id, const Pose& pose) { return contents_->place(id, nullptr, pose, false); }
Status World::move(ColliderId id, const Pose& from, const Pose& to) {
  return contents_->place(id, &from, to, false);
}
Status World::teleport(ColliderId id, const Pose& pose) { return contents_->place(id, nullptr, pose, true); }

void World::save_movers(std::vector<MoverState>& out) const {
  out.clear();
  for (const ColliderId id : contents_->ever_moved) {
    const WorldEntry& entry = *contents_->find(id);
    if (entry.collider.moved || entry.collider.pose != entry.home) {
      out.push_back({id, entry.collider.teleported, entry.collider.pose, entry.collider.previous_pose});
    }
  }
}

Status World::restore_movers(std::span<const MoverState> movers) {
  for (std::size_t i = 0; i < movers.size(); ++i) {
    if (i > 0 && movers[i].id <= movers[i - 1].id) {
      return Error{"saved movers must be in rising order of id"};
    }
    for (const Pose& pose : {movers[i].pose, movers[i].previous_pose}) {
      if (const Result<Pose> usable = checked(pose); !usable) {
        return usable.error();
      }
    }
  }
  for (const ColliderId id : contents_->ever_moved) {
    const auto saved = std::partition_point(movers.begin(), movers.end(),
                                            [id](const MoverState& mover) { return mover.id < id; });
    if (saved == movers.end() || saved->id != id) {
      const Pose home = contents_->find(id)->home;
      static_cast<void>(contents_->place(id, &home, home, false));
    }
  }
  for (const MoverState& mover : movers) {
    static_cast<void>(contents_->place(mover.id, &mover.previous_pose, mover.pose, mover.teleported));
  }
  contents_->setup.close();
  return {};
}

std::uint64_t World::revision() const { return contents_->revision; }

const Collider* World::collider(ColliderId id) const {
  const WorldEntry* entry = contents_->find(id);
  return entry != nullptr ? &entry->collider : nullptr;
}

const Shape* World::shape(ColliderId id) const {
  const WorldEntry* entry = contents_->find(id);
  return entry != nullptr ? &entry->shape : nullptr;
}

std::optional<Collider> World::collider_as_added(ColliderId id) const {
  const WorldEntry* entry = contents_->find(id);
  if (entry == nullptr) {
    return std::nullopt;
  }
  Collider collider = entry->collider;
  collider.pose = collider.previous_pose = entry->home;
  collider.zone = entry->home_zone;
  collider.moved = collider.teleported = false;
  return collider;
}

std::vector<ColliderId> World::ids() const {
  std::vector<ColliderId> ids;
  for (const auto& [id, slot] : contents_->by_id.items()) {
    if (id != no_collider) {
      ids.push_back(id);
    }
  }
  detail::sort_items(ids.begin(), ids.end());
  return ids;
}

}  // namespace surefoot
