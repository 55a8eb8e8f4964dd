#include <algorithm>

#include "rollback/state_codec.hpp"

namespace surefoot {

Bytes write_snapshot(const Crowd& crowd, SnapshotForm form) {
  std::vector<ColliderId> ids(crowd.ids().begin(), crowd.ids().end());
  std::sort(ids.begin(), ids.end());
  detail::Writer out;
  out.u32(ids.size());
  for (const ColliderId id : ids) {
    out.u32(id);
    write_character(out, *crowd.character(id), form);
  }
  return seal(detail::Format::crowd, out.bytes);
}

Result<CrowdState> read_snapshot(ByteView bytes, const Crowd& crowd) {
  detail::Reader in = open(detail::Format::crowd, bytes);
  if (const std::size_t count = in.u32(); count != crowd.size()) {
    in.fail("it has " + std::to_string(count) + " members, and the crowd has " +
            std::to_string(crowd.size()));
  }
  CrowdState members;
  while (in.ok() && members.size() < crowd.size()) {
    const ColliderId id = in.u32();
    const Character* character = crowd.character(id);
    if (character == nullptr) {
      in.fail("the crowd has no member with id " + std::to_string(id));
    } else if (!members.empty() && id <= members.back().id) {
      in.fail("its members are not in rising order of id");
    } else {
      members.push_back({id, read_character(in, character->blueprint())});
    }
  }
  return in.finish() ? Result{std::move(members)} : in.error();
}

}  // namespace surefoot
