#pragma once

#include "rollback/state_codec.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::detail {

/// The first number that differs, among the fields whose bits are in `compared`. Its tick is left at 0.
std::optional<Difference> find_difference(const CharacterState& recorded, const CharacterState& replayed,
                                          std::uint64_t compared, const Roster& roster);

}  // namespace surefoot::detail
