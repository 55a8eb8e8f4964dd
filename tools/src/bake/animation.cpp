#include "bake/animation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "surefoot/value.hpp"
#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io::gltf {
namespace {

constexpr std::size_t max_depth = 512;
/// If the dot product of two rotations is above this, linear interpolation is as accurate as slerp.
constexpr double nearly_equal = 0.9999;

const Json& find_clip(const File& file, const std::string& name) {
  const Json& clips = list(file.root(), "animations");
  if (clips.empty()) {
    fail("it has no animations");
  }
  std::vector<std::string> names;
  for (const Json& clip : clips) {
    names.push_back(text(clip, "name"));
  }
  auto found = std::find(names.begin(), names.end(), name);
  for (std::size_t i = 0; found == names.end() && i < names.size(); ++i) {
    if (lower_case(names[i]) == lower_case(name) || std::to_string(i) == name) {
      found = names.begin() + static_cast<std::ptrdiff_t>(i);
    }
  }
  if (found == names.end()) {
    std::transform(names.begin(), names.end(), names.begin(), excerpt);
    fail("there is no clip named \"{}\" (there are {}){}", excerpt(name), joined(names),
         suggestion(excerpt(name), names));
  }
  return clips[static_cast<std::size_t>(found - names.begin())];
}

/// The slerp weights of two rotations, along the shorter arc.
std::pair<double, double> slerp_weights(const double* a, const double* b, double share) {
  const double cosine = std::inner_product(a, a + 4, b, 0.0);
  const double sign = cosine < 0 ? -1 : 1;
  if (std::abs(cosine) > nearly_equal) {
    return {1 - share, sign * share};
  }
  const double angle = acos_degrees(std::abs(cosine));
  return {sin_cos_degrees(angle * (1 - share)).sin, sign * sin_cos_degrees(angle * share).sin};
}

}  // namespace

std::vector<double> Animation::Channel::at(double time) const {
  // A cubic key is three elements: the tangent before it, its value, and the tangent after it.
  const bool cubic = interpolation == "CUBICSPLINE";
  const auto value = [&](std::size_t key) { return &values[(cubic ? 3 * key + 1 : key) * width]; };
  const auto next =
      static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  const double* a = value(std::max<std::size_t>(next, 1) - 1);
  std::vector<double> out(a, a + width);
  if (next == 0 || next == times.size() || interpolation == "STEP") {
    return out;
  }
  const double* b = value(next);
  const double span = times[next] - times[next - 1];
  const double s = (time - times[next - 1]) / span;
  auto [of_a, of_b] = width == 4 ? slerp_weights(a, b, s) : std::pair{1 - s, s};
  if (cubic) {
    of_b = s * s * (3 - 2 * s);
    of_a = 1 - of_b;
  }
  for (std::size_t i = 0; i < width; ++i) {
    out[i] = a[i] * of_a + b[i] * of_b;
    out[i] += cubic ? span * s * (1 - s) * (a[i + width] * (1 - s) - *(b + i - width) * s) : 0;
  }
  return out;
}

Animation::Animation(File& file, const std::string& name) : file_{&file} {
  const Json& nodes = list(file.root(), "nodes");
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const Json& child : list(nodes[parent], "children")) {
      parents_[as_whole(child, "children")] = parent;
    }
  }
  const Json& clip = find_clip(file, name);
  for (const Json& channel : list(clip, "channels")) {
    within(fmt::format("clip \"{}\"", excerpt(name)), [&] { read_channel(clip, channel); });
  }
  std::sort(times_.begin(), times_.end());
  times_.erase(std::unique(times_.begin(), times_.end()), times_.end());
}

void Animation::read_channel(const Json& clip, const Json& channel) {
  const Json& target = member(channel, "target");
  const std::string path = text(target, "path");
  if (!target.contains("node") || (path != "translation" && path != "rotation" && path != "scale")) {
    return;
  }
  const Json& samplers = list(clip, "samplers");
  const std::uint64_t index = whole(channel, "sampler");
  if (index >= samplers.size()) {
    fail("a channel has sampler {}, but there are only {}", index, samplers.size());
  }
  const Json& sampler = samplers[index];
  Channel read{text(sampler, "interpolation"),
               path == "rotation" ? 4U : 3U,
               file_->read(whole(sampler, "input"), 1),
               {}};
  read.values = file_->read(whole(sampler, "output"), read.width);
  const std::size_t keys = read.values.size() / read.width;
  if (read.times.empty() || keys != read.times.size() * (read.interpolation == "CUBICSPLINE" ? 3 : 1)) {
    fail("sampler {} has {} times and {} values", index, read.times.size(), keys);
  }
  const auto finite = [](double number) { return std::isfinite(number); };
  if (!std::all_of(read.times.begin(), read.times.end(), finite) ||
      !std::is_sorted(read.times.begin(), read.times.end()) ||
      !std::all_of(read.values.begin(), read.values.end(), finite)) {
    fail("sampler {} has a number that is not finite, or times that do not rise", index);
  }
  times_.insert(times_.end(), read.times.begin(), read.times.end());
  channels_[{whole(target, "node"), path}] = std::move(read);
}

std::vector<std::uint64_t> Animation::ancestors(std::uint64_t node) const {
  std::vector<std::uint64_t> line{node};
  while (parents_.contains(line.back())) {
    if (line.size() == max_depth) {
      fail("node {} is in a cycle, or is nested more than {} deep", node, max_depth);
    }
    line.push_back(parents_.at(line.back()));
  }
  return line;
}

std::vector<std::uint64_t> Animation::translated_nodes() const {
  std::multimap<std::size_t, std::uint64_t> by_depth;
  for (const auto& [target, channel] : channels_) {
    if (target.second == "translation") {
      by_depth.emplace(ancestors(target.first).size(), target.first);
    }
  }
  std::vector<std::uint64_t> nodes(by_depth.size());
  std::transform(by_depth.begin(), by_depth.end(), nodes.begin(),
                 [](const auto& entry) { return entry.second; });
  return nodes;
}

std::vector<double> Animation::property(std::uint64_t node, const char* path, std::vector<double> fallback,
                                        double time) const {
  const auto channel = channels_.find({node, path});
  return channel != channels_.end() ? channel->second.at(time)
                                    : numbers(file_->item("nodes", node), path, std::move(fallback));
}

Affine Animation::to_world(std::uint64_t node, double time) const {
  Affine placed;
  for (const std::uint64_t index : ancestors(node)) {
    if (const Json& own = file_->item("nodes", index); own.contains("matrix")) {
      const std::vector<double> m = numbers(own, "matrix", std::vector<double>(16));
      placed =
          Affine{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}} * placed;
      continue;
    }
    const std::vector<double> t = property(index, "translation", {0, 0, 0}, time);
    const std::vector<double> r = property(index, "rotation", {0, 0, 0, 1}, time);
    const std::vector<double> s = property(index, "scale", {1, 1, 1}, time);
    placed =
        Affine::from({{t[0], t[1], t[2]}, normalized(Quat{r[0], r[1], r[2], r[3]})}, {s[0], s[1], s[2]}) *
        placed;
  }
  return placed;
}

}  // namespace surefoot::io::gltf
