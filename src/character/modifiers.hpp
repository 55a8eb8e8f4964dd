#pragma once

#include "surefoot/context.hpp"

// Modifiers change one character's stats at run time. They are part of its state.
namespace surefoot::detail {

/// Carries out a `multiply` or `add` request.
Refusal apply_modifier(Context& context, CharacterState& state, const Request& request);
/// Returns whether there was a modifier of that name.
bool remove_modifiers(CharacterState& state, Name name);
/// Removes the modifiers whose time was up when the tick began.
void expire_modifiers(Context& context, CharacterState& state);
/// Whether some modifier will end by itself.
bool has_timed_modifier(const CharacterState& state);

}  // namespace surefoot::detail
