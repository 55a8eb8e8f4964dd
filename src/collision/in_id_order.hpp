#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "collision/near_set.hpp"

namespace surefoot::detail {

/// Calls `visit(collider)` for each collider that the world gives for a box, in rising order of id, until a
/// call returns false. The box is relative to `origin`, in the near set's frame. Unlike `NearSet::describe`,
/// it lets `visit` make queries. It allocates nothing, because it asks the world again for each few
/// colliders. A visitor that needs only part of each collider can take a smaller `Item`.
template <class Item = Collider, class Visit>
void for_each_in_id_order(NearSet& set, Vec3 origin, const Box& box, const Question& question, Visit visit) {
  std::array<Item, 8> page;
  std::optional<ColliderId> last;
  for (std::size_t count = page.size(); count == page.size(); last = page.back().id) {
    count = 0;
    const Float3 local = set.start_at(origin);
    set.describe({box.min + local, box.max + local}, question, [&](const Collider& collider) {
      Item* const first = page.data();
      Item* const slot =
          std::partition_point(first, first + count, [&](const Item& one) { return one.id < collider.id; });
      const bool is_known =
          (last && collider.id <= *last) || (slot != first + count && slot->id == collider.id);
      if (!is_known && slot != first + page.size()) {
        count = std::min(count + 1, page.size());
        std::copy_backward(slot, first + count - 1, first + count);
        *slot = Item{collider};
      }
    });
    for (std::size_t i = 0; i < count; ++i) {
      if (!visit(page[i])) {
        return;
      }
    }
  }
}

}  // namespace surefoot::detail
