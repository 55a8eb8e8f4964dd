#pragma once

#include <cstddef>

#include "surefoot/character.hpp"

namespace surefoot::detail {

/// A character's memory up to these two holds nearly all that a crowd's figure, and a tick, read of it.
inline constexpr std::size_t figure_bytes =
    sizeof(Character) - sizeof(Report) - sizeof(Resolved::abilities) / 2;
inline constexpr std::size_t tick_bytes =
    sizeof(Character) - sizeof(Events) - sizeof(Report::refusals) + sizeof(Event);

}  // namespace surefoot::detail
