#pragma once

#include <string>
#include <vector>

#include "surefoot/curve.hpp"
#include "surefoot/io/files.hpp"

namespace surefoot::io {

struct BakeOptions {
  /// The node that is the root. Empty: the highest one that the clip moves.
  std::string node;
  /// Metres in one unit of the file.
  double scale = 1;
  /// The way that the model faces in the file, along the ground. glTF's own is +Z.
  Vec3 forward{0, 0, 1};
  /// The track is this near to the clip at every moment (m).
  double tolerance = 0.001;
};

struct BakedMotion {
  /// In seconds from the clip's start, and from where the root is then.
  Track track;
  double duration = 0;
  /// The name of the node that it follows.
  std::string node;
  /// What the user should know, such as that the clip stays in place.
  std::vector<std::string> hints;
};

/// The root motion of a clip of a .gltf or .glb file. Its numbers are rounded, so that they are the same
/// after being written as text.
Result<BakedMotion> bake_motion(const std::string& path, const std::string& clip,
                                const BakeOptions& options = {}, const FileSource& files = DiskFiles{});

/// The keys `duration` and `root_motion` as TOML. With a `table`, such as `abilities.roll`, under its header.
std::string write_motion(const BakedMotion& motion, const std::string& table = {});

}  // namespace surefoot::io
