#pragma once

#include <string>

#include "surefoot/state.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// The release that a scenario's `saved_by` names, or nothing if the key is absent.
std::string read_saved_by(const Field& field);

/// What is wrong with a state that should have the hash `saved`, or nothing. The hash is in lower case.
std::string hash_problem(const CharacterState& state, const std::string& saved, const std::string& saved_by);

}  // namespace surefoot::io
