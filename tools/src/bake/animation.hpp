#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/gltf_file.hpp"
#include "level/geometry.hpp"

namespace surefoot::io::gltf {

/// One animation of a glTF file, which gives the transform of each node at any time.
class Animation {
 public:
  /// `name` is the clip's name, in upper or lower case, or its index.
  Animation(File& file, const std::string& name);

  /// The times of all keys, in ascending order.
  [[nodiscard]] const std::vector<double>& times() const { return times_; }
  /// The nodes that have translation keys, with those nearest to the scene's root first.
  [[nodiscard]] std::vector<std::uint64_t> translated_nodes() const;
  [[nodiscard]] Affine to_world(std::uint64_t node, double time) const;

 private:
  struct Channel {
    std::string interpolation;
    std::size_t width = 3;
    std::vector<double> times;
    std::vector<double> values;

    [[nodiscard]] std::vector<double> at(double time) const;
  };

  void read_channel(const Json& clip, const Json& channel);
  /// The node, and then each of its ancestors.
  [[nodiscard]] std::vector<std::uint64_t> ancestors(std::uint64_t node) const;
  [[nodiscard]] std::vector<double> property(std::uint64_t node, const char* path,
                                             std::vector<double> fallback, double time) const;

  File* file_;
  std::map<std::uint64_t, std::uint64_t> parents_;
  std::map<std::pair<std::uint64_t, std::string>, Channel> channels_;
  std::vector<double> times_;
};

}  // namespace surefoot::io::gltf
