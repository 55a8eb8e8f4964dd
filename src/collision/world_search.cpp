// How the built-in world answers a probe.
#include <utility>

#include "collision/shape_data.hpp"
#include "collision/world_contents.hpp"
#include "math/bounds.hpp"
#include "math/hints.hpp"
#include "math/prefetch.hpp"

namespace surefoot {
namespace {

using detail::ColliderTree;
using detail::WorldEntry;

void give(const WorldEntry& entry, detail::NearSet& set) {
  if (set.begin(entry.collider)) {
    set.add_shape(entry.shape.data());
  }
}

}  // namespace

/// In a large level, little of a collider is in the caches. Lines that are requested together cost one
/// wait.
SUREFOOT_INLINE void World::Contents::prefetch(std::span<const std::uint32_t> slots, const void* list,
                                               detail::Trail& trail) const {
  trail[detail::world_list] = list;
  for (const std::uint32_t slot : slots) {
    const WorldEntry& entry = *entries[slot];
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

SUREFOOT_NOINLINE void World::Contents::search(const ColliderTree& tree, const detail::Box& box,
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

SUREFOOT_INLINE void World::Contents::gather_unlisted(const detail::Box& box, detail::NearSet& set) const {
  if (const std::uint32_t* slot = unlisted.only_item(box)) {
    give(*entries[*slot], set);
  } else {
    search(unlisted, box, set);
  }
}

SUREFOOT_NOINLINE void World::Contents::gather_with_grid(const detail::Box& box, detail::NearSet& set) const {
  if (!detail::ColliderGrid::can_answer(box)) [[unlikely]] {
    search(trees[detail::fixed], box, set);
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

void World::gather(const Bounds& box, Gatherer& out) const {
  const Contents& contents = *contents_;
  detail::NearSet& set = out.set();
  const detail::Question& question = set.question();
  const detail::Box wanted = ColliderTree::rounded(box);
  if (question.triggers) [[unlikely]] {
    contents.search(contents.trees[detail::trigger], wanted, set);
    return;
  }
  if (question.tagged && contents.tagged_solids == 0) [[unlikely]] {
    return;
  }
  if (question.only != no_collider || question.movers) [[unlikely]] {
    const WorldEntry* named = question.only != no_collider ? contents_->find(question.only) : nullptr;
    if (named != nullptr && (named->tier == detail::fixed || !question.movers)) {
      give(*named, set);
    }
    if (question.movers) {
      contents.search(contents.trees[detail::mover], wanted, set);
    }
    return;
  }
  if (!contents.trees[detail::mover].empty()) {
    contents.search(contents.trees[detail::mover], wanted, set);
  }
  if (contents.grid.empty()) {
    contents.gather_unlisted(wanted, set);
  } else {
    contents.gather_with_grid(wanted, set);
  }
}

std::optional<Bounds> World::bounds() const {
  const std::optional<Bounds> still = contents_->trees[detail::fixed].bounds();
  const std::optional<Bounds> movers = contents_->trees[detail::mover].bounds();
  return still && movers ? detail::merged(*still, *movers) : (still ? still : movers);
}

std::uint64_t World::fingerprint(const Bounds& box) const {
  contents_->setup.close();
  const bool near_mover = contents_->touches(detail::mover, box) ||
                          (contents_->has_moved_trigger && contents_->touches(detail::trigger, box));
  return near_mover ? 0 : contents_->fingerprint;
}

bool World::may_have_triggers(const Bounds& box) const { return contents_->touches(detail::trigger, box); }

bool World::may_have_movers() const {
  contents_->setup.close();
  return !contents_->moved.empty() || contents_->conveyors > 0;
}

}  // namespace surefoot
