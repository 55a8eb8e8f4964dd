#pragma once

#include <vector>

#include "rollback/bytes.hpp"

// The stored forms of values, movers and settings.
namespace surefoot::detail {

void write_value(Writer& out, const Value& value);
/// `depth` is the number of lists that the value is inside.
Value read_value(Reader& in, int depth = 0);

void write_mover_list(Writer& out, std::span<const MoverState> movers);
std::vector<MoverState> read_mover_list(Reader& in);
/// Reads a pose, and fails unless its position is in range and its rotation is a unit quaternion.
Pose read_valid_pose(Reader& in);

/// Writes every setting, including defaults, so that a change to a default or a preset does not affect a
/// replay.
void write_settings(Writer& out, const Settings& settings);
std::vector<Settings::Entry> read_settings(Reader& in);

}  // namespace surefoot::detail
