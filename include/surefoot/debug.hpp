#pragma once

#include <cstdint>
#include <functional>

#include "surefoot/hull.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

enum class Colour : std::uint8_t { white, green, red, yellow, magenta, orange, blue };

/// One thing that a tick looked at, for the host to draw.
struct DebugShape {
  enum class Form : std::uint8_t { line, point, hull };

  /// The test that the shape belongs to, such as "ground" or "clearance".
  const char* label = "";
  Form form = Form::line;
  Colour colour = Colour::white;
  /// Whether the test hit something.
  bool hit = false;
  /// A line's start, the point, or a hull's feet.
  Vec3 from{};
  Vec3 to{};
  Hull hull{};
};

using DebugSink = std::function<void(const DebugShape&)>;

}  // namespace surefoot
