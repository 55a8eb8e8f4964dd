#pragma once

#include <vector>

#include "collision/batch.hpp"
#include "crowd/tiles.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::detail {

struct IndexEntry {
  ColliderId id;
  std::uint32_t index;
};

/// A crowd's characters, as parallel lists.
struct CrowdRoster {
  CrowdSettings settings;
  std::vector<Character> characters;
  std::vector<Input> inputs;
  std::vector<ColliderId> ids;
  std::vector<Name> layers;
  /// The index of each character in those lists, sorted by id.
  std::vector<IndexEntry> by_id;

  [[nodiscard]] std::optional<std::size_t> index_of(ColliderId id) const;
};

/// A tick's working memory. No result of the next tick depends on it.
struct CrowdScratch {
  /// Each character's proxy at the start of the tick, in roster order.
  std::vector<Proxy> proxies;
  /// Each proxy before and after its update, indexed by slot. In this order, neighbours are close in memory.
  std::vector<Proxy> before;
  std::vector<Proxy> after;
  /// The tree nodes that each character's last query visited, for prefetching.
  std::vector<Trail> trails;
  /// For each job, how far its characters' hulls extend from the positions at which they were sorted.
  std::vector<Vec3> reaches;
  /// For each batch of proxies, 1 if any of them is a rider.
  std::vector<std::uint8_t> has_riders;
  Tiles tiles;

  void resize(std::size_t characters);
};

void step_crowd(CrowdRoster& roster, CrowdScratch& scratch, const GeometrySource& world, double dt,
                JobSystem* jobs);

}  // namespace surefoot::detail
