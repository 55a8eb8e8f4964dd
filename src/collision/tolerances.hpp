#pragma once

#include "surefoot/limits.hpp"

// A hull rests exactly on what it touches. These depths, each larger than the last, keep that stable and
// stay inside the promised millimetre. All are in metres unless they say otherwise.
namespace surefoot::detail::tolerance {

/// A point this far outside a triangle is still on its face, so that no seam has a crack.
inline constexpr float seam = 1e-5F;
/// A move that ends less deep than this in a face has not hit it. It is above float rounding.
inline constexpr float touch = 2e-5F;
/// Edges and corners are swept with a hull this much smaller, so that a hull sliding over flush
/// geometry never meets the edges within it.
inline constexpr float edge_slop = 4e-4F;
/// A box that stays no deeper than this along some axis passes freely.
inline constexpr float graze = 6e-4F;
/// A hull deeper than this overlaps, and is moved out.
inline constexpr float overlap = 7.5e-4F;
/// A sweep that starts deeper than this in a face is inside it, and is not stopped by it.
inline constexpr float inside = 2e-3F;
/// Added around each query's box, to cover the depths above.
inline constexpr float margin = 5e-3F;

/// A move that nears a surface by less than this share of its length runs along it.
inline constexpr float parallel = 1e-5F;
/// A line that meets an edge at a smaller angle is a tangent, give or take rounding, and passes it (radians).
inline constexpr float tangent = 2e-3F;
/// A normal with less than this along an axis is square to it (a share of its unit length).
inline constexpr float square = 1e-4F;
/// The most that a hit on an edge is moved back to undo `edge_slop`. A grazing hit would ask for any amount.
inline constexpr float edge_backoff = 0.015F;

/// The tangent of `limits::max_body_pitch`, rounded down.
inline constexpr float max_spine_gradient = 2.144F;

/// A triangle thinner than this has no reliable normal, and is dropped.
inline constexpr double thinnest_triangle = 1e-6;
/// A triangle that reaches further than this from the local origin is cut up, to keep float rounding under
/// `touch`.
inline constexpr float far_vertex = 64;
/// Most queries stay this close to the local origin along each axis. For those, a far triangle is cut down
/// in a quicker way, which keeps less of it.
inline constexpr float close_range = 4;
/// Queries that start further than this from the local origin get a new one, and longer ones are cut up.
inline constexpr double local_range = limits::max_reach;

}  // namespace surefoot::detail::tolerance
