#pragma once

#include <cstddef>

#include "collision/batch.hpp"
#include "crowd/crowd_tick.hpp"

// A large crowd does not fit in the caches, and takes its turns in another order than it is stored in.
namespace surefoot::detail {

/// Asks for the cache line of one byte of an object. It reads nothing, so the object may be gone, or null.
SUREFOOT_INLINE void prefetch([[maybe_unused]] const void* object, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__)
  __builtin_prefetch(static_cast<const char*>(object) + offset);
  __asm__ volatile("");  // Or gcc takes the caller for one that does nothing, and drops the call.
#endif
}

/// The same for the bytes from `first` up to `end`, of an object that is not null.
SUREFOOT_INLINE void prefetch(const void* object, std::size_t first, std::size_t end) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = first; offset < end; offset += cache_line) {
    prefetch(object, offset);
  }
  prefetch(object, end - 1);
}

/// A character's memory up to these two holds nearly all that a figure, and a tick, read of it.
inline constexpr std::size_t figure_bytes =
    sizeof(Character) - sizeof(Report) - sizeof(Resolved::abilities) / 2;
inline constexpr std::size_t tick_bytes =
    sizeof(Character) - sizeof(Events) - sizeof(Report::refusals) + sizeof(Event);

/// Fetches what the next character's turn will read, during this one. It goes in parts, since the processor
/// can wait for only so much at once.
class NextTurn {
 public:
  NextTurn(const CrowdRoster& roster, const CrowdScratch& scratch) : roster_{roster}, scratch_{scratch} {}

  /// Touches each page that these tiles' turns will. The processor looks up several pages at once, but only
  /// if it is asked for them together.
  void look_up_pages(std::span<const Tiles::Tile> tiles) const {
    for (const Tiles::Tile tile : tiles) {
      prefetch(scratch_.tiles.coarse_centres(tile));
      for (const Tiles::Entry& entry : scratch_.tiles.entries(tile)) {
        prefetch(&roster_.characters[entry.index]);
        prefetch(&roster_.characters[entry.index], tick_bytes - 1);
        prefetch(&roster_.inputs[entry.index]);
        prefetch(&scratch_.before[entry.index]);
        prefetch(&scratch_.after[entry.index]);
        const Trail& trail = scratch_.trails[entry.index];
        prefetch(trail.nodes[0]);
        prefetch(trail.nodes[1]);
        prefetch(trail.leaves[0]);
        prefetch(trail.leaves[1]);
      }
    }
  }

  void start(std::size_t index) {
    index_ = index;
    parts_done_ = 0;
    prefetch(&roster_.characters[index], 0, figure_bytes);
  }

  void fetch_part() {
    switch (parts_done_++) {
      case 0:
        prefetch(&roster_.characters[index_], figure_bytes, tick_bytes);
        break;
      case 1:
        fetch_trail(scratch_.trails[index_]);
        break;
      case 2:
        prefetch(&roster_.inputs[index_], 0, sizeof(Input));
        prefetch(&scratch_.before[index_], 0, sizeof(Figure));
        prefetch(&scratch_.after[index_], 0, sizeof(Figure));
        break;
      default:
        break;
    }
  }

 private:
  static void fetch_trail(const Trail& trail) {
    for (const Node* node : trail.nodes) {
      if (node != nullptr) {
        prefetch(node, 0, sizeof(Node));
      }
    }
    for (const Leaf* leaf : trail.leaves) {
      if (leaf != nullptr) {
        prefetch(leaf, 0, sizeof(Leaf));
      }
    }
  }

  const CrowdRoster& roster_;
  const CrowdScratch& scratch_;
  std::size_t index_ = 0;
  unsigned parts_done_ = 0;
};

}  // namespace surefoot::detail
