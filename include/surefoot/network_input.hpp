#pragma once

#include "surefoot/fields.hpp"
#include "surefoot/input.hpp"

// Prepares a client's input for the network, and for a server that does not trust it.
namespace surefoot {

/// Rounds the stick to 1/256, and angles to 1/256 of a degree, so that `write_inputs` stores each change in a
/// byte or two. Predict with the rounded input too.
Input quantized(Input input);

/// What a client's input may contain, beyond the stick, buttons, axes, view and lock-on target.
struct InputPolicy {
  /// The abilities, overlays and reactions that the client may request. It can never force an ability, apply
  /// a modifier or start a layered move.
  NameSet requests{};
  /// If true, those requests keep their point, direction, number and collider. The ability must then validate
  /// them.
  bool request_details = false;
  /// The furthest that root motion may move the character in one tick (m). With 0, root motion and
  /// `clip_time` are removed.
  double max_root_motion = 0;
  /// The heights that end caps may have (m). With a maximum of 0, end caps are removed.
  Range end_cap_heights{0, 0};
};

/// Removes what the policy does not allow, and any number that a tick would refuse. An honest input keeps its
/// bits.
Input made_safe(const Input& input, const InputPolicy& policy = {});

}  // namespace surefoot
