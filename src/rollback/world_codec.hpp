#pragma once

#include "rollback/bytes.hpp"

namespace surefoot::detail {

/// A recording is a list of records, each of which begins with one of these.
enum class Record : std::uint8_t { tick, character, state, ignored, shape, add, remove, move, dt };

void write_shape(Writer& out, const Shape& shape);
std::optional<Shape> read_shape(Reader& in);

/// Writes everything about a collider except its id and its poses.
void write_description(Writer& out, const Collider& collider);
Collider read_description(Reader& in);

}  // namespace surefoot::detail
