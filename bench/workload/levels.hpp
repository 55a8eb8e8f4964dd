#pragma once

#include <cstddef>

#include "surefoot/io/level.hpp"

// Generated levels. Each is the same on every run, and has spawns all over it.
namespace surefoot::workload {

/// Rolling hills: one mesh of `cells` by `cells` square metres, two triangles each.
io::Level terrain(int cells);

/// One mesh of 100 by 100 m in square cells of this size (m), with bumps of about 10 cm.
io::Level bumpy_ground(double cell_size);

/// A level floor of 400 by 400 m, made of 8 triangles.
io::Level bare_floor();

/// A level floor with one prop for each 4.5 m². The props are boxes, balls, posts and rocks of 24 points, in
/// equal numbers. Each is a collider with a size and a heading of its own.
io::Level props(std::size_t count);

/// Streets with 5,000 instances of a few meshes, and 500 carts, lifts and turntables that move.
io::Level town();

}  // namespace surefoot::workload
