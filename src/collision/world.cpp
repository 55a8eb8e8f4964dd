#include "surefoot/world.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>

#include "collision/collider_grid.hpp"
#include "collision/collider_tree.hpp"
#include "collision/id_map.hpp"
#include "collision/near_set.hpp"
#include "collision/shape_data.hpp"
#include "math/bounds.hpp"
#include "math/digest.hpp"
#include "math/paged_list.hpp"
#include "math/prefetch.hpp"
#include "math/sort.hpp"

namespace surefoot {
namespace {

using detail::ColliderTree;

/// Movers are kept in a separate tree so that they never disturb the tree of a large level, and can be asked
/// about alone.
enum Tier : std::uint8_t { fixed, mover, trigger, tier_count };

struct Entry {
  Shape shape;
  /// The start of the shape's tree, if it has one. It is kept here so that it can be prefetched with the
  /// shape.
  const detail::Node* root = nullptr;
  const detail::Leaf* leaves = nullptr;
  Collider collider;
  Tier tier = fixed;
  ColliderTree::Handle leaf = 0;
  /// Set for a fixed collider that the grid does not list.
  std::optional<ColliderTree::Handle> unlisted_leaf{};
  /// The pose at which the collider was added.
  Pose home{};
  Zone home_zone{};
};

/// Whether a tick is being set up: `begin_tick` has been called, and no character has stepped since. Only
/// then is a second move of a collider known to belong to the same tick, because calling `begin_tick` is
/// optional.
class TickSetup {
 public:
  TickSetup() = default;
  TickSetup(const TickSetup& other) : open_{other.is_open()} {}
  TickSetup(TickSetup&&) = delete;
  TickSetup& operator=(const TickSetup&) = delete;
  TickSetup& operator=(TickSetup&&) = delete;
  ~TickSetup() = default;

  [[nodiscard]] bool is_open() const { return open_.load(std::memory_order_relaxed); }
  void open() { open_.store(true, std::memory_order_relaxed); }
  /// Characters call it from any thread. It writes only once a tick, so the threads do not contend.
  void close() {
    if (is_open()) {
      open_.store(false, std::memory_order_relaxed);
    }
  }

 private:
  std::atomic<bool> open_ = false;
};

void give(const Entry& entry, detail::NearSet& set) {
  if (set.begin(entry.collider)) {
    set.add_shape(entry.shape.data());
  }
}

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

Bounds present_bounds(const Entry& entry) {
  return detail::placed(entry.shape.bounds(), entry.collider.pose);
}

/// The bounds of everywhere that the collider was in this tick. One that turns can reach beyond both its
/// poses.
Bounds swept_bounds(const Entry& entry, const Bounds& now) {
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

struct World::Contents {
  const detail::Kernels* kernels = &detail::active_kernels();
  detail::PagedList<std::optional<Entry>> entries;
  std::vector<std::uint32_t> free_entries;
  detail::IdMap by_id;
  std::array<ColliderTree, tier_count> trees;
  /// Each fixed collider is also in one of these two, which together answer a character's small queries.
  detail::ColliderGrid grid;
  ColliderTree unlisted;
  std::vector<ColliderId> moved;
  /// The colliders that have ever been moved, in rising order.
  std::vector<ColliderId> ever_moved;
  std::uint64_t revision = 0;
  /// A digest of every collider that has been added, removed, or moved for the first time.
  std::uint64_t fingerprint = detail::digest_start;
  bool has_moved_trigger = false;
  std::size_t conveyors = 0;
  std::size_t tagged_solids = 0;
  ColliderId next_id = 0;
  TickSetup setup;

  Entry* find(ColliderId id) {
    const std::uint32_t* slot = by_id.find(id);
    return slot != nullptr ? &*entries[*slot] : nullptr;
  }

  void index(Entry& entry, std::uint32_t slot) {
    const Bounds box = present_bounds(entry);
    entry.leaf = trees[entry.tier].insert(slot, box, box);
    if (entry.tier == fixed && !grid.insert(slot, ColliderTree::rounded(box))) {
      entry.unlisted_leaf = unlisted.insert(slot, box, box);
    }
  }

  void unindex(const Entry& entry, std::uint32_t slot) {
    trees[entry.tier].remove(entry.leaf);
    if (entry.tier == fixed && entry.unlisted_leaf) {
      unlisted.remove(*entry.unlisted_leaf);
    } else if (entry.tier == fixed) {
      grid.remove(slot, ColliderTree::rounded(detail::placed(entry.shape.bounds(), entry.home)));
    }
  }

  /// In a large level, little of a collider is in the caches. Lines that are requested together cost one
  /// wait.
  SUREFOOT_INLINE void prefetch(std::span<const std::uint32_t> slots, const void* list,
                                detail::Trail& trail) const {
    trail[detail::world_list] = list;
    for (const std::uint32_t slot : slots) {
      const Entry& entry = *entries[slot];
      trail[detail::world_colliders + 1] = std::exchange(trail[detail::world_colliders], &entry);
      trail[detail::world_shape] = &entry.shape.data();
      detail::prefetch(&entry, 0, sizeof(Shape) + sizeof(Collider));
      detail::prefetch(&entry.shape.data(), 0, sizeof(detail::ShapeData));
      if (entry.leaves != nullptr) {
        detail::prefetch(entry.root, 0, sizeof(detail::Node));
        detail::prefetch(entry.leaves, 0, 2 * sizeof(detail::Leaf));
      }
    }
  }

  SUREFOOT_NOINLINE void search(const ColliderTree& tree, const detail::Box& box,
                                detail::NearSet& set) const {
    tree.for_each_touching(set.kernels(), box, [&](std::span<const std::uint32_t> slots, const void* node) {
      if (node != nullptr && !slots.empty()) {
        prefetch(slots, node, set.trail());
      }
      for (const std::uint32_t slot : slots) {
        give(*entries[slot], set);
      }
    });
  }

  SUREFOOT_INLINE void gather_unlisted(const detail::Box& box, detail::NearSet& set) const {
    if (const std::uint32_t* slot = unlisted.only_item(box)) {
      give(*entries[*slot], set);
    } else {
      search(unlisted, box, set);
    }
  }

  SUREFOOT_NOINLINE void gather_with_grid(const detail::Box& box, detail::NearSet& set) const {
    if (!detail::ColliderGrid::can_answer(box)) [[unlikely]] {
      search(trees[fixed], box, set);
      return;
    }
    const std::span listed = grid.listed_near(box);
    detail::prefetch(listed.data(), 0, sizeof(detail::Node));
    gather_unlisted(box, set);
    std::array<std::uint32_t, detail::ColliderGrid::max_listed> slots;
    std::size_t count = 0;
    for (const auto& listing : listed) {
      slots[count] = listing.item;
      count += listing.touches(box) ? 1 : 0;
    }
    prefetch({slots.data(), count}, listed.data(), set.trail());
    for (const std::uint32_t slot : std::span{slots.data(), count}) {
      give(*entries[slot], set);
    }
  }

  [[nodiscard]] SUREFOOT_INLINE bool touches(Tier tier, const Bounds& box) const {
    return trees[tier].touches(*kernels, box);
  }

  Status place(ColliderId id, const Pose* from, const Pose& to, bool teleported) {
    Entry* entry = find(id);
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
    collider.moved = *start != *end;
    collider.teleported = (teleported || (continues && collider.teleported)) && collider.moved;
    collider.zone = collider.trigger ? move_zone(entry->home_zone, entry->home, *end) : collider.zone;
    if (collider.moved && !was_listed) {
      moved.push_back(id);
    } else if (!collider.moved && was_listed) {
      std::erase(moved, id);
    }

    const Bounds now = present_bounds(*entry);
    if (entry->tier == fixed) {
      unindex(*entry, *by_id.find(id));
      entry->tier = mover;
      entry->leaf = trees[mover].insert(*by_id.find(id), swept_bounds(*entry, now), now);
    } else {
      trees[entry->tier].update(entry->leaf, swept_bounds(*entry, now), now);
    }
    return {};
  }
};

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

  Entry entry{shape, shape.data().tree.nodes.data(), shape.data().tree.leaves.data(), collider,
              collider.trigger ? trigger : fixed};
  while (entry.collider.id == no_collider || contents.find(entry.collider.id) != nullptr) {
    entry.collider.id = contents.next_id++;
  }
  entry.home = entry.collider.pose = entry.collider.previous_pose = *pose;
  entry.home_zone = collider.zone;
  entry.collider.moved = entry.collider.teleported = false;

  if (contents.free_entries.empty()) {
    contents.free_entries.push_back(static_cast<std::uint32_t>(contents.entries.grow()));
  }
  const std::uint32_t slot = contents.free_entries.back();
  contents.free_entries.pop_back();
  contents.index(entry, slot);
  contents.by_id.insert({entry.collider.id, slot});
  ++contents.revision;
  contents.fingerprint = detail::digest(
      contents.fingerprint, shape.data().fingerprint, entry.collider.id, *pose, collider.layer, collider.tags,
      collider.trigger, collider.zone.kind, collider.zone.vector, collider.standable, collider.one_way,
      collider.friction, collider.conveyor, collider.one_sided);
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
  const Result<Shape> box = Shape::box((max - min) / 2);
  Collider centred = collider;
  centred.pose.position = to_world(collider.pose, (min + max) / 2);
  return box ? add(*box, centred) : box.error();
}

Status World::remove(ColliderId id) {
  Contents& contents = *contents_;
  const Entry* entry = contents.find(id);
  if (entry == nullptr) {
    return no_such(id);
  }
  const std::uint32_t slot = *contents.by_id.find(id);
  contents.unindex(*entry, slot);
  contents.conveyors -= is_conveyor(entry->collider) ? 1 : 0;
  contents.tagged_solids -= is_tagged_solid(entry->collider) ? 1 : 0;
  if (entry->tier != fixed) {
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
    Collider& collider = contents_->find(id)->collider;
    collider.previous_pose = collider.pose;
    collider.moved = collider.teleported = false;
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
    const Entry& entry = *contents_->find(id);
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
  const Entry* entry = contents_->find(id);
  return entry != nullptr ? &entry->collider : nullptr;
}

const Shape* World::shape(ColliderId id) const {
  const Entry* entry = contents_->find(id);
  return entry != nullptr ? &entry->shape : nullptr;
}

std::optional<Collider> World::collider_as_added(ColliderId id) const {
  const Entry* entry = contents_->find(id);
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

void World::gather(const Bounds& box, Gatherer& out) const {
  const Contents& contents = *contents_;
  detail::NearSet& set = out.set();
  const detail::Question& question = set.question();
  const detail::Box wanted = ColliderTree::rounded(box);
  if (question.triggers) [[unlikely]] {
    contents.search(contents.trees[trigger], wanted, set);
    return;
  }
  if (question.tagged && contents.tagged_solids == 0) [[unlikely]] {
    return;
  }
  if (question.only != no_collider || question.movers) [[unlikely]] {
    const Entry* named = question.only != no_collider ? contents_->find(question.only) : nullptr;
    if (named != nullptr && (named->tier == fixed || !question.movers)) {
      give(*named, set);
    }
    if (question.movers) {
      contents.search(contents.trees[mover], wanted, set);
    }
    return;
  }
  if (!contents.trees[mover].empty()) {
    contents.search(contents.trees[mover], wanted, set);
  }
  if (contents.grid.empty()) {
    contents.gather_unlisted(wanted, set);
  } else {
    contents.gather_with_grid(wanted, set);
  }
}

std::optional<Bounds> World::bounds() const {
  const std::optional<Bounds> still = contents_->trees[fixed].bounds();
  const std::optional<Bounds> movers = contents_->trees[mover].bounds();
  return still && movers ? detail::merged(*still, *movers) : (still ? still : movers);
}

std::uint64_t World::fingerprint(const Bounds& box) const {
  contents_->setup.close();
  const bool near_mover =
      contents_->touches(mover, box) || (contents_->has_moved_trigger && contents_->touches(trigger, box));
  return near_mover ? 0 : contents_->fingerprint;
}

bool World::may_have_triggers(const Bounds& box) const { return contents_->touches(trigger, box); }

bool World::may_have_movers() const {
  contents_->setup.close();
  return !contents_->moved.empty() || contents_->conveyors > 0;
}

}  // namespace surefoot
