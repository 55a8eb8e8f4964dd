#pragma once

#include <algorithm>
#include <cstddef>

#include "character/prefetch.hpp"
#include "collision/batch.hpp"
#include "crowd/crowd_tick.hpp"
#include "math/prefetch.hpp"

// A large crowd does not fit in the caches, and is not stepped in the order in which it is stored.
namespace surefoot::detail {

/// Prefetches the next character's data while the current character is being stepped. It does so in parts,
/// because the processor can wait for only a few cache lines at once.
class NextSlotPrefetch {
 public:
  NextSlotPrefetch(const CrowdRoster& roster, const CrowdScratch& scratch)
      : roster_{roster}, scratch_{scratch} {}

  /// Touches each memory page that these slots will use. The processor can look up several pages at once, but
  /// only if they are requested together.
  void look_up_pages(Tiles::SlotRange slots) const {
    scratch_.tiles.prefetch_around(slots);
    for (Tiles::Slot slot = slots.first; slot < slots.end; ++slot) {
      const std::size_t index = scratch_.tiles.entries()[slot].index;
      CharacterPrefetch{roster_.characters[index]}.pages_for_tick();
      prefetch(&roster_.inputs[index]);
      for (const void* part : scratch_.trails[index]) {
        prefetch(part);
      }
    }
  }

  /// The slots from `end` onward belong to another job, which may be writing their trails.
  void start(Tiles::Slot present, Tiles::Slot end) {
    slot_ = std::min(present + 1, end - 1);
    index_ = scratch_.tiles.entries()[slot_].index;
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
        prefetch_trail(scratch_.trails[index_]);
        break;
      case 2:
        prefetch(&scratch_.before[slot_], 0, sizeof(Proxy));
        prefetch(&scratch_.after[slot_], 0, sizeof(Proxy));
        break;
      default:
        break;
    }
  }

 private:
  const CrowdRoster& roster_;
  const CrowdScratch& scratch_;
  std::size_t slot_ = 0;
  std::size_t index_ = 0;
  unsigned parts_done_ = 0;
};

}  // namespace surefoot::detail
