#include <algorithm>
#include <cmath>

#include "bake/animation.hpp"
#include "surefoot/fields.hpp"
#include "surefoot/io/motion_track.hpp"
#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

using Key = std::array<double, 5>;

/// The clip is also sampled at this rate between its keys, to follow curves and rotating parents (Hz).
constexpr double sample_rate = 120;
constexpr double longest_clip = 600;
/// Keys are rounded to this many steps per second, per metre and per degree.
constexpr double time_parts = 1e5;
constexpr double parts = 1e4;
/// When keys are simplified, an error of one degree of yaw counts as this distance (m).
constexpr double metres_per_degree = 0.01;
/// A root that ends nearer than this to where it began has stayed in place (m).
constexpr double in_place = 0.05;
/// The cosine of 20 degrees. A node that tilts further is a hip, and its rotation is not the character's
/// turning.
constexpr double min_upright = 0.94;
/// A clip faster than this is probably not in metres (m/s).
constexpr double suspect_speed = 50;

double rounded(double number, double per_unit) { return std::round(number * per_unit) / per_unit + 0.0; }

Vec3 place_of(const Key& key) { return {key[1], key[2], key[3]}; }

/// The sample times, from the start of the clip and rounded as they will be written.
std::vector<double> sample_times(const gltf::Animation& clip) {
  const double start = clip.times().front();
  const double duration = clip.times().back() - start;
  if (!(duration * time_parts >= 1 && duration <= longest_clip)) {
    fail("the clip is {:g} s long, and a track needs more than 0 and up to {:g}", duration, longest_clip);
  }
  std::vector<double> times;
  for (const double time : clip.times()) {
    times.push_back(rounded(time - start, time_parts));
  }
  for (int i = 0; i < duration * sample_rate; ++i) {
    times.push_back(rounded(i / sample_rate, time_parts));
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// Rotates a direction by the node's change of orientation from `first` to `now`.
Vec3 carried(const Affine& first, const Affine& now, Vec3 direction) {
  const auto part = [&](Vec3 axis) { return dot(direction, axis) / length_squared(axis); };
  return normalized(now.vector({part(first.x), part(first.y), part(first.z)}));
}

struct Path {
  std::vector<Key> keys;
  bool tips = false;
};

Path follow(const gltf::Animation& clip, std::uint64_t node, const BakeOptions& options) {
  const Vec3 up{0, 1, 0};
  const Vec3 forward = normalized(without(options.forward, up));
  const Vec3 right = cross(forward, up);
  const double start = clip.times().front();
  const Affine first = clip.to_world(node, start);
  const std::vector<double> times = sample_times(clip);
  Path path;
  double yaw = 0;
  for (const double time : times) {
    const Affine now = clip.to_world(node, time == times.back() ? clip.times().back() : start + time);
    const Vec3 moved = (now.origin - first.origin) * options.scale;
    const Vec3 facing = carried(first, now, forward);
    if (!(length(moved) < Range::limit)) {
      fail("the root moves too far at {:g} s", time);
    }
    path.tips = path.tips || !(carried(first, now, up).y >= min_upright);
    yaw += path.tips ? 0 : wrap_degrees(atan2_degrees(-dot(facing, right), dot(facing, forward)) - yaw);
    path.keys.push_back({time, rounded(dot(moved, right), parts), rounded(moved.y, parts),
                         rounded(-dot(moved, forward), parts), rounded(yaw, parts)});
  }
  for (Key& key : path.keys) {
    key[4] = path.tips ? 0 : key[4];
  }
  return path;
}

/// Simplifies the keys by the Douglas-Peucker algorithm.
std::vector<Key> simplified(const std::vector<Key>& keys, double tolerance) {
  std::vector<Key> kept{keys.front()};
  std::size_t from = 0;
  for (std::vector<std::size_t> ends{keys.size() - 1}; !ends.empty();) {
    const Track line{false, {keys[from], keys[ends.back()]}};
    std::size_t worst = from;
    double max_error = tolerance;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      const RootMotion guess = line.at(keys[i][0]);
      const double miss = std::max(length(guess.translation - place_of(keys[i])),
                                   std::abs(guess.yaw - keys[i][4]) * metres_per_degree);
      worst = miss > max_error ? i : worst;
      max_error = std::max(max_error, miss);
    }
    if (worst != from) {
      ends.push_back(worst);
    } else {
      from = ends.back();
      ends.pop_back();
      kept.push_back(keys[from]);
    }
  }
  return kept;
}

std::uint64_t named_node(const gltf::File& file, const std::string& name) {
  std::vector<std::string> names;
  for (const gltf::Json& node : gltf::list(file.root(), "nodes")) {
    names.push_back(gltf::text(node, "name"));
  }
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    fail("there is no node named \"{}\"{}", excerpt(name), suggestion(excerpt(name), names));
  }
  return static_cast<std::uint64_t>(found - names.begin());
}

/// The highest node that travels or turns like a root. Failing that, the highest node that has keys.
std::uint64_t root_node(const gltf::Animation& clip, const BakeOptions& options) {
  const std::vector<std::uint64_t> nodes = clip.translated_nodes();
  if (nodes.empty()) {
    fail("the clip moves no node; name the root if it only turns");
  }
  // Deeper nodes are limbs, which travel in any clip that ends in a different pose.
  constexpr std::size_t trunk = 2;
  for (std::size_t i = 0; i < std::min(nodes.size(), trunk); ++i) {
    const Path path = follow(clip, nodes[i], options);
    const Key& last = path.keys.back();
    if (length(place_of(last)) >= in_place || (i == 0 && std::abs(last[4]) * metres_per_degree >= in_place)) {
      return nodes[i];
    }
  }
  return nodes.front();
}

BakedMotion bake(gltf::File& file, const std::string& name, const BakeOptions& options) {
  const gltf::Animation clip{file, name};
  if (clip.times().empty()) {
    fail("the clip \"{}\" moves no node", excerpt(name));
  }
  const std::uint64_t node = options.node.empty() ? root_node(clip, options) : named_node(file, options.node);
  const Path path = follow(clip, node, options);
  BakedMotion baked{{false, simplified(path.keys, options.tolerance)},
                    path.keys.back()[0],
                    gltf::text(file.item("nodes", node), "name"),
                    {}};
  const double travel = length(place_of(path.keys.back()));
  if (travel < in_place) {
    baked.hints.emplace_back("the clip ends where it began; was it exported in place?");
  }
  if (travel > suspect_speed * baked.duration) {
    baked.hints.push_back(
        fmt::format("it travels {:.0f} m; if the file is in centimetres, scale it by 0.01", travel));
  }
  if (path.tips) {
    baked.hints.push_back(
        fmt::format("\"{}\" tips over, as hips do, so the track has no yaw", excerpt(baked.node)));
  }
  return baked;
}

}  // namespace

Result<BakedMotion> bake_motion(const std::string& path, const std::string& clip, const BakeOptions& options,
                                const FileSource& files) {
  return guarded([&] {
    if (!(options.scale > 0 && options.scale < Range::limit) || !(options.tolerance >= 0)) {
      fail("the scale must be a number above 0, and the tolerance a number of at least 0");
    }
    if (!is_finite(options.forward) || (options.forward.x == 0 && options.forward.z == 0)) {
      fail("forward must be a direction along the ground");
    }
    const std::string bytes = must(files.read(path));
    return within(path, [&] {
      gltf::File file{bytes, path, files};
      return bake(file, clip, options);
    });
  });
}

std::string write_motion(const BakedMotion& motion, const std::string& table) {
  std::string text = table.empty() ? "" : fmt::format("[{}]\n", table);
  text += fmt::format(
      "duration = {}\n# Seconds; metres right, up and back; degrees to the left.\nroot_motion = [\n",
      motion.duration);
  for (const Key& key : motion.track.keys) {
    text += fmt::format("  [{}, {}, {}, {}, {}],\n", key[0], key[1], key[2], key[3], key[4]);
  }
  return text + "]\n";
}

}  // namespace surefoot::io
