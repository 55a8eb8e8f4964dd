#pragma once

#include <algorithm>
#include <cstddef>

#include "character/prefetch.hpp"
#include "collision/batch.hpp"
#include "crowd/crowd_tick.hpp"
#include "math/prefetch.hpp"

// A large crowd does not fit in the caches, and takes its turns in another order than it is stored in.
namespace surefoot::detail {

/// Fetches what the next character's turn will read, during this one. It goes in parts, since the processor
/// can wait for only so much at once.
class NextTurn {
 public:
  NextTurn(const CrowdRoster& roster, const CrowdScratch& scratch) : roster_{roster}, scratch_{scratch} {}

  /// Touches each page that these turns will. The processor looks up several pages at once, but only
  /// if it is asked for them together.
  void look_up_pages(Tiles::Turns turns) const {
    scratch_.tiles.prefetch_around(turns);
    for (Tiles::Turn turn = turns.first; turn < turns.end; ++turn) {
      const std::size_t index = scratch_.tiles.entries()[turn].index;
      CharacterPrefetch{roster_.characters[index]}.pages_for_tick();
      prefetch(&roster_.inputs[index]);
      const Trail& trail = scratch_.trails[index];
      prefetch(trail.nodes[0]);
      prefetch(trail.nodes[1]);
      prefetch(trail.leaves[0]);
      prefetch(trail.leaves[1]);
    }
  }

  /// The turns from `end` on are another job's, which may be writing their trails.
  void start(Tiles::Turn present, Tiles::Turn end) {
    turn_ = std::min(present + 1, end - 1);
    index_ = scratch_.tiles.entries()[turn_].index;
    parts_done_ = 0;
    prefetch(&roster_.inputs[index_], 0, sizeof(Input));
    CharacterPrefetch{roster_.characters[index_]}.state();
  }

  void fetch_part() {
    switch (parts_done_++) {
      case 0:
        CharacterPrefetch{roster_.characters[index_]}.rest_of_tick();
        break;
      case 1:
        fetch_trail(scratch_.trails[index_]);
        break;
      case 2:
        prefetch(&scratch_.before[turn_], 0, sizeof(Figure));
        prefetch(&scratch_.after[turn_], 0, sizeof(Figure));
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
  std::size_t turn_ = 0;
  std::size_t index_ = 0;
  unsigned parts_done_ = 0;
};

}  // namespace surefoot::detail
