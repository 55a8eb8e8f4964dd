#include <fmt/core.h>

#include <map>

#include "shared.hpp"
#include "surefoot/io/motion_track.hpp"

namespace surefoot::cli {
namespace {

class BakeMotion final : public Command {
 public:
  std::vector<Option> options() override {
    return {{"MODEL", &path_, "A .gltf or .glb file"},
            {"CLIP", &clip_, "The name or number of one of its animations"},
            {"--node NAME", &options_.node, "The root; by default the highest node that the clip moves"},
            {"--forward AXIS", &forward_, "The way that the model faces: +z (glTF's own), -z, +x or -x"},
            {"--scale METRES", &options_.scale, "Metres in one unit of the file"},
            {"--tolerance METRES", &options_.tolerance, "How far the track may be from the clip (0.001)"},
            {"--table KEY", &table_, "Put it under a table's header, such as abilities.roll"},
            {"--out FILE", &out_, "Write to a file, and not to standard output"}};
  }

  int run() override {
    const std::map<std::string, Vec3> axes{{"+z", {0, 0, 1}}, {"z", {0, 0, 1}}, {"-z", {0, 0, -1}},
                                           {"+x", {1, 0, 0}}, {"x", {1, 0, 0}}, {"-x", {-1, 0, 0}}};
    if (!axes.contains(forward_)) {
      throw BadInput{"--forward: must be +z, -z, +x or -x, not \"" + forward_ + '"'};
    }
    options_.forward = axes.at(forward_);
    const io::BakedMotion baked = must(io::bake_motion(path_, clip_, options_));
    const std::string text = io::write_motion(baked, table_);
    if (out_.empty()) {
      fmt::print("{}", text);
    } else {
      must(io::write_file(out_, text));
    }
    const RootMotion whole = baked.track.at(baked.duration);
    fmt::print(stderr, "\"{}\" travels {:.2f} m and turns {:.0f} degrees in {:.2f} s: {} keys\n",
               printable(baked.node), length(whole.translation), whole.yaw, baked.duration,
               baked.track.keys.size());
    for (const std::string& hint : baked.hints) {
      fmt::print(stderr, "hint: {}\n", printable(hint));
    }
    return exit_done;
  }

 private:
  std::string path_;
  std::string clip_;
  std::string forward_ = "+z";
  std::string table_;
  std::string out_;
  io::BakeOptions options_;
};

const Register<BakeMotion> bake_motion_command{"bake-motion", "Print a clip's root motion as a track"};

}  // namespace
}  // namespace surefoot::cli
