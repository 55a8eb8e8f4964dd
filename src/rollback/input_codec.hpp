#pragma once

#include "rollback/bytes.hpp"

// The stored form of an input.
namespace surefoot::detail {

/// A number that is a whole multiple of this is stored as a short difference. `quantized` rounds to it.
inline constexpr double input_step = 1.0 / 256;

/// Writes only the parts that differ from `before`.
void write_input(Writer& out, const Input& input, const Input& before);
/// Applies the stored differences to `input`, which must hold the previous input.
void read_input(Reader& in, Input& input);

}  // namespace surefoot::detail
