#pragma once

#include "rollback/state_codec.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::detail {

/// Finds the first number that differs, among the fields owner_name bits are set in `compared`. The caller
/// fills in the result's tick.
std::optional<Difference> find_difference(const CharacterState& recorded, const CharacterState& replayed,
                                          std::uint64_t compared, const Roster& roster);

}  // namespace surefoot::detail
