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

SUREFOOT_INLINE void give(const WorldEntry& entry, detail::NearSet& set) {
  if (set.begin(entry.collider, entry.owner)) {
    set.add_shape(entry.view);
  }
}

SUREFOOT_NOINLINE SUREFOOT_FLATTEN void give_one_of_many(const WorldEntry& entry, detail::NearSet& set) {
  give(entry, set);
}

}  // namespace

/// In a large level, little of a collider is in the caches. Lines that are requested together cost one
/// wait.
SUREFOOT_INLINE void World::Contents::prefetch(std::span<const std::uint32_t> slots, const void* list,
                                               detail::Trail& trail) const {
  if (!detail::has_prefetch) {
    return;
  }
  trail[detail::world_list] = list;
  for (const std::uint32_t slot : slots) {
    const WorldEntry& entry = *entries[slot];
    trail[detail::world_colliders + 2] = trail[detail::world_colliders + 1];
    trail[detail::world_colliders + 1] = std::exchange(trail[detail::world_colliders], &entry);
    detail::prefetch(&entry, 0, WorldEntry::fetched_size - detail::cache_line + 1);
  }
}

SUREFOOT_INLINE void World::Contents::prefetch_meshes(std::span<const std::uint32_t> slots) const {
  for (const std::uint32_t slot : slots) {
    const detail::ShapeView& shape = entries[slot]->view;
    if (detail::has_prefetch && shape.nodes != nullptr && !shape.is_small_box) {
      detail::prefetch(shape.nodes, 0, sizeof(detail::Node) - detail::cache_line + 1);
      detail::prefetch(shape.leaves, 0, 2 * sizeof(detail::Leaf) - detail::cache_line + 1);
    }
  }
}

SUREFOOT_NOINLINE void World::Contents::search(const ColliderTree& tree, const detail::Box& box,
                                               detail::NearSet& set) const {
  tree.for_each_touching(set.kernels(), box, [&](std::span<const std::uint32_t> slots, const void* node) {
    if (node != nullptr && !slots.empty()) {
      prefetch(slots, node, set.trail());
      prefetch_meshes(slots);
    }
    for (const std::uint32_t slot : slots) {
      give_one_of_many(*entries[slot], set);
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
  detail::ColliderGrid::Found found;
  const auto [count, cell] = grid.find(box, found);
  const std::span slots{found.data(), count};
  prefetch(slots, cell, set.trail());
  if (const std::uint32_t* slot = unlisted.only_item(box)) {
    give_one_of_many(*entries[*slot], set);
  } else {
    search(unlisted, box, set);
  }
  prefetch_meshes(slots);
  for (const std::uint32_t slot : slots) {
    const WorldEntry& entry = *entries[slot];
    // A collider that is only near the box adds no geometry, but it must not be described as touching it.
    if (detail::likely(!set.is_describing()) || overlaps(trees[detail::fixed].reach(entry.leaf), box)) {
      give_one_of_many(entry, set);
    }
  }
}

/// Returns false if the question is about all the solids.
SUREFOOT_NOINLINE bool World::Contents::answer_narrow_question(const detail::Box& box,
                                                               detail::NearSet& set) const {
  const detail::Question& question = set.question();
  if (question.triggers) {
    search(trees[detail::trigger], box, set);
    return true;
  }
  if (question.tagged && tagged_solids == 0) {
    return true;
  }
  if (const std::uint32_t* slot = question.only != no_collider ? by_id.find(question.only) : nullptr;
      slot != nullptr && (entries[*slot]->tier == detail::fixed || !question.movers)) {
    give_one_of_many(*entries[*slot], set);
  }
  if (question.movers) {
    search(trees[detail::mover], box, set);
  }
  return question.movers || question.only != no_collider;
}

void World::gather(const Bounds& box, Gatherer& out) const {
  const Contents& contents = *contents_;
  detail::NearSet& set = out.set();
  const detail::Box wanted = ColliderTree::rounded(box);
  if (!set.takes_all_solids() && contents.answer_narrow_question(wanted, set)) [[unlikely]] {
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

bool World::may_have_tags() const { return contents_->tagged_solids > 0; }

void World::prefetch_near(const Vec3& feet) const {
  if (detail::has_prefetch && !contents_->grid.empty()) {
    // This is about where the box of a person's move begins.
    constexpr detail::Float3 to_corner{-0.35F, -0.05F, -0.35F};
    contents_->grid.prefetch_cell(detail::to_float(feet) + to_corner);
  }
}

bool World::may_have_movers() const {
  contents_->setup.close();
  return !contents_->moved.empty() || contents_->conveyors > 0;
}

}  // namespace surefoot
