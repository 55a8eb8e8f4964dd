#pragma once

#include <vector>

#include "rollback/bytes.hpp"

// The stored forms of inputs, movers and settings.
namespace surefoot::detail {

/// Only the parts that differ from `before`.
void write_input(Writer& out, const Input& input, const Input& before);
/// `input` holds the one before on entry.
void read_input(Reader& in, Input& input);

void write_mover_list(Writer& out, std::span<const MoverState> movers);
std::vector<MoverState> read_mover_list(Reader& in);
/// Fails unless it is a pose that a world could hold.
Pose read_sound_pose(Reader& in);

/// Every setting, defaults too, so that a later release's defaults and presets change nothing.
void write_settings(Writer& out, const Settings& settings);
std::vector<Settings::Entry> read_settings(Reader& in);

}  // namespace surefoot::detail
