#pragma once

#include <string>
#include <vector>

#include "surefoot/curve.hpp"
#include "surefoot/io/files.hpp"

namespace surefoot::io {

struct BakeOptions {
  /// The name of the root node. If empty, the highest node that the clip moves is used.
  std::string node;
  /// Metres in one unit of the file.
  double scale = 1;
  /// The horizontal direction that the model faces in the file. glTF's convention is +Z.
  Vec3 forward{0, 0, 1};
  /// The largest error allowed between the track and the clip (m).
  double tolerance = 0.001;
};

struct BakedMotion {
  /// Times and positions are relative to the root at the start of the clip.
  Track track;
  double duration = 0;
  /// The name of the node that the track follows.
  std::string node;
  /// Warnings for the user, such as that the clip stays in place.
  std::vector<std::string> hints;
};

/// Extracts the root motion of a clip in a .gltf or .glb file. The numbers are rounded, so writing them as
/// text does not change them.
Result<BakedMotion> bake_motion(const std::string& path, const std::string& clip,
                                const BakeOptions& options = {}, const FileSource& files = DiskFiles{});

/// Returns the keys `duration` and `root_motion` as TOML. If `table` is given, such as `abilities.roll`, they
/// go under that table's header.
std::string write_motion(const BakedMotion& motion, const std::string& table = {});

}  // namespace surefoot::io
