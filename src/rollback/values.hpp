#pragma once

#include <vector>

#include "rollback/bytes.hpp"

// The stored forms of inputs, movers and settings.
namespace surefoot::detail {

/// Writes only the parts that differ from `before`.
void write_input(Writer& out, const Input& input, const Input& before);
/// Applies the stored differences to `input`, which must hold the previous input.
void read_input(Reader& in, Input& input);

void write_mover_list(Writer& out, std::span<const MoverState> movers);
std::vector<MoverState> read_mover_list(Reader& in);
/// Reads a pose, and fails unless its position is in range and its rotation is a unit quaternion.
Pose read_valid_pose(Reader& in);

/// Writes every setting, including defaults, so that a change to a default or a preset does not affect a
/// replay.
void write_settings(Writer& out, const Settings& settings);
std::vector<Settings::Entry> read_settings(Reader& in);

}  // namespace surefoot::detail
