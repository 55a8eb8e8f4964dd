#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "collision/collider_grid.hpp"
#include "collision/collider_tree.hpp"
#include "collision/id_map.hpp"
#include "collision/near_set.hpp"
#include "math/digest.hpp"
#include "math/paged_list.hpp"
#include "surefoot/world.hpp"

namespace surefoot {
namespace detail {

/// Movers are kept in a separate tree so that they never disturb the tree of a large level, and can be asked
/// about alone.
enum Tier : std::uint8_t { fixed, mover, trigger, tier_count };

struct alignas(cache_line) WorldEntry {
  /// A fetch reads only this many bytes, which end with the collider's pose.
  static constexpr std::size_t fetched_size = 3 * cache_line;

  ShapeView view;
  /// This repeats parts of `collider`.
  Owner owner;
  Collider collider;
  Shape shape;
  Tier tier = fixed;
  ColliderTree::Handle leaf = 0;
  /// Set for a fixed collider that the grid does not list.
  std::optional<ColliderTree::Handle> unlisted_leaf{};
  /// The pose at which the collider was added.
  Pose home{};
  Zone home_zone{};
};
static_assert(sizeof(ShapeView) + sizeof(Owner) + offsetof(Collider, layer) <= WorldEntry::fetched_size);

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

}  // namespace detail

struct World::Contents {
  const detail::Kernels* kernels = &detail::active_kernels();
  detail::PagedList<std::optional<detail::WorldEntry>> entries;
  std::vector<std::uint32_t> free_entries;
  detail::IdMap by_id;
  std::array<detail::ColliderTree, detail::tier_count> trees;
  /// Each fixed collider is also in one of these two, which together answer a character's small queries.
  detail::ColliderGrid grid;
  detail::ColliderTree unlisted;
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
  detail::TickSetup setup;

  detail::WorldEntry* find(ColliderId id) {
    const std::uint32_t* slot = by_id.find(id);
    return slot != nullptr ? &*entries[*slot] : nullptr;
  }

  /// These two add an entry to, and remove it from, the trees and the grid.
  void index(detail::WorldEntry& entry, std::uint32_t slot);
  void unindex(const detail::WorldEntry& entry, std::uint32_t slot);
  Status place(ColliderId id, const Pose* from, const Pose& to, bool teleported);

  void prefetch(std::span<const std::uint32_t> slots, const void* list, detail::Trail& trail) const;
  void prefetch_meshes(std::span<const std::uint32_t> slots) const;
  void search(const detail::ColliderTree& tree, const detail::Box& box, detail::NearSet& set) const;
  bool answer_narrow_question(const detail::Box& box, detail::NearSet& set) const;
  void gather_unlisted(const detail::Box& box, detail::NearSet& set) const;
  void gather_with_grid(const detail::Box& box, detail::NearSet& set) const;
  [[nodiscard]] SUREFOOT_INLINE bool touches(detail::Tier tier, const Bounds& box) const {
    return trees[tier].touches(*kernels, box);
  }
};

}  // namespace surefoot
